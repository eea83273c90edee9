//! What the expressions of one webhook call can see, and what they leave for the trace.

use std::{cell::OnceCell, rc::Rc};

use mutalab_admission::{Quirk, Run};
use mutalab_jmespath::{self as jmespath, Data, Expression, MapOrder};
use mutalab_kube::{AdmissionRequest, Outside};
use mutalab_model::{
    json,
    report::{Finding, Observed},
    scenario::Operation,
    sort::SharedSort,
    span::Span,
};
use serde_json::{Map, Value};

use super::{Resolver, Template, builtins, context::Slot, root::Root, scan};
use crate::classic::ending::RuleError;

/// The work of a query, however small its value.
const QUERY_BYTES: usize = 512;
/// The work of looking for one name in a short query.
const NAME_BYTES: usize = 64;
const SHOWN_CHARACTERS: usize = 200;

/// A JMESPath expression. An expression that does not parse fails only when it is evaluated.
#[derive(Debug)]
pub struct Query {
    pub text: String,
    pub parsed: Result<Expression, jmespath::Error>,
    /// Whether the expression is the `list` of a `foreach`.
    pub is_list: bool,
}

/// A value, and whether Kyverno holds its whole numbers as int64 rather than float64.
#[derive(Clone, Debug)]
pub struct TypedValue {
    pub value: Value,
    pub has_int64: bool,
}

#[derive(Clone)]
pub struct Scope<'a> {
    pub outside: &'a Outside<'a>,
    pub request: &'a AdmissionRequest,
    pub is_traced: bool,
    /// Whether the trace keeps the values of expressions too.
    has_room_for_values: bool,
    /// The namespace of the running Policy, or "" for a ClusterPolicy.
    pub policy_namespace: &'a str,
    /// The value of `request.object`.
    pub object: Rc<Value>,
    /// Whether the whole numbers of `object` are int64, as they are once Kyverno has put a patched object there.
    pub object_has_int64: bool,
    /// The object as the webhook got it.
    pub submitted: Rc<Value>,
    /// Whether Kyverno before 1.18 would read `submitted` here in place of `object`.
    pub was_stale: bool,
    pub target: Option<Rc<Value>>,
    /// The index and the element of each running `foreach`, outermost first.
    pub elements: Vec<(usize, TypedValue)>,
    /// Whether the last variable's value held int64.
    pub last_had_int64: bool,
    /// The first error on which Kyverno would panic.
    pub crash: Option<RuleError>,
    /// Whether the variables of a patch are being filled in.
    pub is_filling_patch: bool,
    /// Whether `object` is an UPDATE's old object, while the context entries were loaded from the new one.
    pub has_swapped_object: bool,
    pub(super) slots: Vec<Slot<'a>>,
    /// The number of slots that a query may load. An entry that is being loaded may load only earlier entries.
    pub(super) loadable: usize,
    pub(super) loading_depth: usize,
    pub(super) previewed: Vec<Span>,
    pub(super) pins: Rc<Value>,
    pub(super) request_fields: OnceCell<Map<String, Value>>,
    pub(super) images: Option<Option<Value>>,
    observed: Vec<Observed>,
    sightings: Vec<(Quirk, Span, String)>,
}

impl Query {
    pub fn new(text: &str) -> Self {
        Self { text: text.trim().to_owned(), parsed: Expression::parse(text.trim()), is_list: false }
    }

    /// The expression for a message: in backticks, and cut short if it is long.
    fn shown(&self) -> String {
        let more = if self.text.chars().nth(SHOWN_CHARACTERS).is_some() { "…" } else { "" };
        format!("`{:.SHOWN_CHARACTERS$}{more}`", self.text.replace('\n', " "))
    }
}

impl<'a> Scope<'a> {
    pub fn new(run: &Run<'a>, object: &Rc<Value>) -> Self {
        let pins = builtins::pins(&run.outside.mocks.variables);
        run.outside.fuel.affords(2 * json::weight(&pins));
        Self {
            outside: run.outside,
            request: run.request,
            is_traced: run.trace.is_on(),
            has_room_for_values: run.trace.wants_values(),
            policy_namespace: "",
            object: Rc::clone(object),
            object_has_int64: false,
            submitted: Rc::clone(object),
            was_stale: false,
            target: None,
            elements: Vec::new(),
            last_had_int64: false,
            crash: None,
            is_filling_patch: false,
            has_swapped_object: false,
            slots: Vec::new(),
            loadable: usize::MAX,
            loading_depth: 0,
            previewed: Vec::new(),
            pins: pins.into(),
            request_fields: OnceCell::new(),
            images: None,
            observed: Vec::new(),
            sightings: Vec::new(),
        }
    }

    /// The words that tell a nested step from its namesakes in other iterations, as in " of item 2".
    pub fn nesting(&self) -> String {
        let outer = self.elements.iter().rev().filter(|_| self.is_traced);
        outer.map(|(index, _)| format!(" of item {index}")).collect()
    }

    pub fn refresh_object(&mut self, object: &Rc<Value>) {
        (self.object, self.object_has_int64, self.was_stale) = (Rc::clone(object), true, false);
    }

    /// Loads the context entries that the expression mentions, and then evaluates the expression.
    pub fn query(&mut self, query: &Query, span: Span) -> Result<TypedValue, RuleError> {
        let names = 1 + self.slots.len() + self.outside.mocks.variables.len();
        self.spend(names.saturating_mul(NAME_BYTES + query.text.len()), span)?;
        let draws = self.outside.draws();
        let found = self.load_mentioned(&query.text, span).and_then(|()| self.search(None, query, span));
        let is_random = self.outside.draws() != draws || self.mentions_random_entry(&query.text);
        if self.is_traced && self.has_room_for_values {
            let value = found.as_ref().map_or_else(|error| error.message.clone(), |it| json::preview(&it.value));
            self.observed.push(Observed { span, value, failed: found.is_err(), random: is_random });
        }
        let found = found?;
        self.spend(2 * json::weight(&found.value), span)?;
        if self.was_stale && !is_random && query.text.contains("request.object") {
            self.compare_with_stale(query, span, &found.value);
        }
        Ok(found)
    }

    /// Evaluates an expression on a context entry's own data, or else on the scope.
    pub(super) fn search(&mut self, data: Option<&Value>, query: &Query, span: Span) -> Result<TypedValue, RuleError> {
        self.spend(QUERY_BYTES, span)?;
        let (mut order, draws) = (MapOrder::default(), self.outside.draws());
        let run = |order: &mut MapOrder| match data {
            Some(data) => search(query, Data::json(data), self.outside, order),
            None => search(query, Data::lazy_map(&Root::new(self, &self.object, &query.text)), self.outside, order),
        };
        let found = run(&mut order);
        if let Some(found) = found.as_ref().ok().filter(|_| order.has_walked_map && self.outside.draws() == draws) {
            order.is_backwards = true;
            if !run(&mut order).is_ok_and(|other| self.is_as_good(&found.value, &other.value)) {
                let message = format!(
                    "{} may give another value on each request, since Kyverno takes the entries of a map in random order; `sort(…)` or `items(…)` settles it",
                    query.shown()
                );
                self.outside.report(Finding::hint(message).at(span));
            }
        }
        found.map_err(|error| self.rule_error(query, span, error))
    }

    /// Whether two results count as the same. The order of a list matters only while a patch is being filled in.
    fn is_as_good(&self, value: &Value, other: &Value) -> bool {
        let sorted = |list: &Value| {
            let mut items: Vec<String> = list.as_array()?.iter().map(Value::to_string).collect();
            items.shared_sort();
            Some(items)
        };
        value == other || (!self.is_filling_patch && value.is_array() && sorted(value) == sorted(other))
    }

    /// Counts work that handles this many bytes.
    pub fn spend(&self, bytes: usize, span: Span) -> Result<(), RuleError> {
        self.outside.fuel.spend(bytes).map_err(|message| RuleError::limit(span, message))
    }

    pub fn observe(&mut self, span: Span, value: &Value) {
        self.observe_as(span, || json::preview(value));
    }

    pub fn observe_as(&mut self, span: Span, text: impl FnOnce() -> String) {
        if self.is_traced && self.has_room_for_values {
            self.observed.push(Observed { span, value: text(), failed: false, random: false });
        }
    }

    /// Moves the values and quirks that expressions have recorded since the last call into the open step.
    pub fn hand_over(&mut self, run: &mut Run<'_>) {
        self.observed.drain(..).for_each(|observed| run.trace.observe(observed));
        self.sightings.drain(..).for_each(|(quirk, span, detail)| run.sight(quirk, Some(span), detail, None));
    }

    /// Lets the page's scratch line evaluate in the open step. The line may hold an expression, or a string with
    /// variables.
    pub fn offer(&self, run: &mut Run<'_>) {
        run.trace.offer_scope(|text| {
            let value = match scan::variables(text).is_empty() {
                true => self.clone().resolve(&Query::new(text), Span::TOP),
                false => Template::typed(text.trim()).render(&mut self.clone()),
            };
            value.map_err(|error| error.message)
        });
    }

    fn load_mentioned(&mut self, query: &str, span: Span) -> Result<(), RuleError> {
        if self.images.is_none() && scan::mentions(query, "images") {
            let images = builtins::images(&self.submitted, &self.outside.cluster.profile.kyverno.registry, span);
            self.images = Some(images.map_err(|error| error.within("`images` cannot be built"))?);
        }
        self.load_entries(query)
    }

    fn compare_with_stale(&mut self, query: &Query, span: Span, fresh: &Value) {
        let root = Root::new(self, &self.submitted, &query.text);
        // Only a traced run knows whether earlier patches undid each other, so this second search must not count.
        let again = || search(query, Data::lazy_map(&root), self.outside, &mut MapOrder::default());
        let stale = self.outside.fuel.uncounted(again);
        if !stale.is_ok_and(|stale| stale.value == *fresh) {
            let detail = format!("`{}` reads what an earlier policy has changed", query.text);
            self.sightings.push((Quirk::StaleRequestObject, span, detail));
            self.was_stale = false;
        }
    }

    fn rule_error(&mut self, query: &Query, span: Span, cause: jmespath::Error) -> RuleError {
        let text = query.shown();
        let mut error = RuleError::new(span, format!("{text}: {cause}"));
        match cause {
            jmespath::Error::UnknownKey(key) => {
                let advice =
                    if query.is_list { "`[]` after it lets the list be absent" } else { "`|| ''` gives it a default" };
                error.is_missing_key = true;
                error.message = format!("{text} reads the key `{key}`, which is missing; {advice}");
            }
            jmespath::Error::Limit(_) => error.is_limit = true,
            jmespath::Error::Panic(_) => self.crash(error.clone()),
            jmespath::Error::Int64(_) => {
                let detail = format!("{text} is given a number that Kyverno holds as an integer");
                self.sightings.push((Quirk::IntegerArithmetic, span, detail));
            }
            _ => {}
        }
        error
    }
}

fn search(
    query: &Query,
    root: Data<'_>,
    outside: &Outside<'_>,
    order: &mut MapOrder,
) -> Result<TypedValue, jmespath::Error> {
    let data = query.parsed.as_ref().map_err(Clone::clone)?.search_data(root, outside, order)?;
    Ok(TypedValue { value: data.to_value(), has_int64: data.holds_int64() })
}

impl Resolver for Scope<'_> {
    fn resolve(&mut self, query: &Query, span: Span) -> Result<Value, RuleError> {
        let found = if self.request.operation == Operation::Delete && query.text.contains("request.object") {
            self.query(&Query::new(&query.text.replace("request.object", "request.oldObject")), span)?
        } else {
            self.query(query, span)?
        };
        self.last_had_int64 = found.has_int64;
        if self.is_filling_patch {
            self.outside.note_whole_value(&found.value);
        }
        Ok(found.value)
    }

    fn own_root(&self) -> &'static str {
        if self.target.is_some() { "target" } else { "request.object" }
    }

    fn crash(&mut self, error: RuleError) {
        self.crash.get_or_insert(error);
    }
}
