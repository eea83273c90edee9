//! Follows `pkg/engine/utils/foreach.go` of Kyverno 1.19.0.
//!
//! What an entry of a `foreach` has in both a mutate and a validate rule: a list, and the scope of each element.

use mutalab_admission::Run;
use mutalab_model::{json, span::Span};
use mutalab_yaml::Node;
use serde_json::Value;

use super::{
    autogen::Shift,
    conditions::{Check, Conditions},
    ending::RuleError,
    variables::{ContextEntry, Query, Scope, TypedValue},
};

pub struct Elements {
    pub span: Span,
    pub list: Query,
    pub list_span: Span,
    /// The span of the key `list`, where the trace shows the current element.
    element_span: Span,
    pub context: Vec<ContextEntry>,
    pub preconditions: Conditions,
}

impl Elements {
    pub fn compile(entry: Node<'_>, rule: &Value, shift: Shift) -> Self {
        let list = entry.get("list").and_then(Node::text).map(|text| shift.text(text));
        Self {
            span: entry.span(),
            list: Query { is_list: true, ..Query::new(list.as_ref().map_or("", |text| text.as_str())) },
            element_span: entry.get("list").unwrap_or(entry).key_span(),
            list_span: list.map_or(entry.key_span(), |text| text.span()),
            context: ContextEntry::compile_all(entry, rule, shift),
            preconditions: Conditions::compile(entry.get("preconditions"), shift),
        }
    }

    /// The elements, with the nulls among them. A value that is no list is the only element.
    pub fn read(&self, scope: &mut Scope<'_>, run: &mut Run<'_>) -> Result<Vec<TypedValue>, RuleError> {
        scope.offer(run);
        let TypedValue { value, has_int64 } = scope.query(&self.list, self.list_span)?;
        let values = match value {
            Value::Array(items) => items,
            single => vec![single],
        };
        Ok(values.into_iter().map(|value| TypedValue { has_int64: has_int64 && !value.is_number(), value }).collect())
    }

    /// Runs `work` with the element bound and the entry's context declared. `work` gets what the preconditions come to.
    pub fn with_element<'a, T>(
        &'a self,
        index: usize,
        element: TypedValue,
        scope: &mut Scope<'a>,
        run: &mut Run<'_>,
        work: impl FnOnce(Result<Check, RuleError>, &mut Scope<'a>, &mut Run<'_>) -> T,
    ) -> T {
        scope.reload_entries();
        scope.observe_as(self.element_span, || format!("element {index}: {}", json::preview(&element.value)));
        scope.elements.push((index, element));
        let answer = scope.with_entries(&self.context, |scope| {
            scope.offer(run);
            work(self.preconditions.check(scope), scope, run)
        });
        scope.elements.pop();
        answer
    }
}
