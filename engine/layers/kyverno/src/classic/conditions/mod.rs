//! Follows `pkg/engine/variables/evaluate.go` of Kyverno 1.19.0.
//!
//! This module evaluates preconditions, and the conditions of a `deny` or an exception.

mod operator;
mod sets;

use mutalab_model::span::Span;
use mutalab_yaml::Node;
pub use operator::{OPERATORS, Operator};
use serde_json::Value;
pub use sets::Membership;

use super::{
    autogen::Shift,
    ending::{Reason, RuleError, quoted},
    variables::{Scope, Template, TypedValue},
};

#[derive(Debug, Default)]
pub struct Conditions {
    pub any: Option<(Vec<Condition>, Span)>,
    pub all: Vec<Condition>,
    is_plain_list: bool,
}

#[derive(Debug)]
pub struct Condition {
    pub span: Span,
    pub key: Template,
    /// The key as written, if the key holds variables.
    key_text: Option<String>,
    pub operator: Option<Operator>,
    pub operator_text: String,
    pub value: Template,
    message: String,
}

/// What makes a block of conditions hold.
pub struct Grounds {
    /// The `message`s of the conditions that hold, joined as Kyverno joins them.
    pub message: String,
    pub span: Option<Span>,
    /// The conditions with their values, which only a traced run records.
    pub facts: Vec<String>,
}

/// Is told of each condition that holds, with its key and its value.
type Witness<'w> = &'w mut dyn FnMut(&Condition, &Value, &Value);

/// The outcome of a block of conditions. Only a traced run records the reason.
pub enum Check {
    Met,
    Unmet(Option<Reason>),
}

/// Every condition of a block, whether the block is a plain list or has `any` and `all`.
pub fn nodes(block: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    block.items().chain(block.list("any")).chain(block.list("all"))
}

impl Conditions {
    pub fn compile(block: Option<Node<'_>>, shift: Shift) -> Self {
        let Some(block) = block else { return Self::default() };
        let compile = |node| Condition::compile(node, shift);
        let mut conditions = Self {
            any: block.get("any").map(|any| (any.items().map(compile).collect(), any.key_span())),
            all: block.items().chain(block.list("all")).map(compile).collect(),
            is_plain_list: block.value.is_array(),
        };
        // Kyverno passes a generated rule through JSON, which leaves out an empty list.
        if shift != Shift::None {
            conditions.ignore_empty_any();
        }
        conditions
    }

    pub fn ignore_empty_any(&mut self) {
        self.any.take_if(|(any, _)| any.is_empty());
    }

    pub fn check(&self, scope: &mut Scope<'_>) -> Result<Check, RuleError> {
        self.check_before(&mut |_, _, _| {}, scope)
    }

    /// Why the block holds, if it does.
    pub fn grounds(&self, scope: &mut Scope<'_>) -> Result<Option<Grounds>, RuleError> {
        let (mut messages, mut span, mut facts, is_traced) = (Vec::new(), None, Vec::new(), scope.is_traced);
        let mut witness = |condition: &Condition, key: &Value, value: &Value| {
            messages.extend((!condition.message.is_empty()).then(|| condition.message.clone()));
            span = span.or(Some(condition.span));
            facts.extend(is_traced.then(|| format!("{} {} {}", quoted(key), condition.operator_text, quoted(value))));
        };
        let holds = matches!(self.check_before(&mut witness, scope)?, Check::Met);
        Ok(holds.then(|| Grounds { message: messages.join(if self.is_plain_list { ";" } else { "; " }), span, facts }))
    }

    /// Kyverno stops `any` and `all` at the first condition that decides them, but evaluates `all` even after `any` has
    /// failed.
    fn check_before(&self, witness: Witness<'_>, scope: &mut Scope<'_>) -> Result<Check, RuleError> {
        let mut outcome = Check::Met;
        if let Some((any, span)) = &self.any {
            outcome = any_holds(any, *span, witness, scope)?;
        }
        for condition in &self.all {
            if let unmet @ Check::Unmet(_) = condition.check(witness, scope)? {
                return Ok(if matches!(outcome, Check::Met) { unmet } else { outcome });
            }
        }
        Ok(outcome)
    }
}

fn any_holds(
    conditions: &[Condition],
    span: Span,
    witness: Witness<'_>,
    scope: &mut Scope<'_>,
) -> Result<Check, RuleError> {
    let mut first = None;
    for condition in conditions {
        match condition.check(witness, scope)? {
            Check::Met => return Ok(Check::Met),
            Check::Unmet(reason) => first = first.or(reason),
        }
    }
    Ok(Check::Unmet(match (conditions.len(), first) {
        (0, _) => Some(Reason::new(span, "an empty `any` never holds")),
        (1, only) => only,
        (count, first) => first.map(|it| {
            Reason::new(span, format!("none of the {count} under `any` holds; the first is that {}", it.text))
        }),
    }))
}

impl Condition {
    fn compile(node: Node<'_>, shift: Shift) -> Self {
        let side = |name| node.get(name).map_or(Template::Fixed(Value::Null), |side| Template::standalone(side, shift));
        let key = side("key");
        let key_text = node.get("key").and_then(Node::text).filter(|_| matches!(key, Template::Text(_)));
        Self {
            span: node.span(),
            key_text: key_text.map(|text| shift.text(text).as_str().trim().to_owned()),
            key,
            operator: Operator::parse(node.str("operator")),
            operator_text: node.str("operator").to_owned(),
            value: side("value"),
            message: shift.string(node.str("message")),
        }
    }

    fn check(&self, witness: Witness<'_>, scope: &mut Scope<'_>) -> Result<Check, RuleError> {
        let (key, value) = (operand(&self.key, scope)?, operand(&self.value, scope)?);
        let name = &self.operator_text;
        let operator = self.operator.ok_or_else(|| RuleError::new(self.span, format!("`{name}` is no operator")))?;
        if operator.panics_on(&key.value) {
            let message = format!("`{name}` is given a list key that holds something other than strings");
            scope.crash.get_or_insert(RuleError::new(self.span, message));
        }
        scope.spend(operator.work(&key.value, &value.value), self.span)?;
        let holds = operator.holds(&key, &value);
        scope.observe(self.span, &holds.into());
        if holds {
            witness(self, &key.value, &value.value);
        }
        Ok(if holds { Check::Met } else { Check::Unmet(scope.is_traced.then(|| self.explain(operator, &key, &value))) })
    }

    fn explain(&self, operator: Operator, key: &TypedValue, value: &TypedValue) -> Reason {
        let (name, left, right) = (&self.operator_text, quoted(&key.value), quoted(&value.value));
        let mut text = match &self.key_text {
            Some(written) => format!("the condition needs `{written}` {name} {right}, and it is {left}"),
            None => format!("the condition needs {left} {name} {right}"),
        };
        if let Some(obstacle) = operator.obstacle(key, value) {
            text += &format!("; {obstacle}");
        }
        Reason::new(self.span, text)
    }
}

/// Kyverno holds the whole numbers in a written list or map as int64, but a number by itself as a float.
fn operand(template: &Template, scope: &mut Scope<'_>) -> Result<TypedValue, RuleError> {
    let value = template.render(scope)?;
    let has_int64 = match template {
        Template::Fixed(_) => false,
        Template::Text(_) => scope.last_had_int64,
        Template::List(_) | Template::Map(_) => template.has_written_number() || scope.last_had_int64,
    };
    Ok(TypedValue { value, has_int64 })
}
