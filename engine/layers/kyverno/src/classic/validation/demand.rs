//! Follows `pkg/engine/handlers/validation/validate_resource.go` of Kyverno 1.19.0.
//!
//! These are the forms that a rule and an entry of its `foreach` can both have.

use mutalab_admission::Run;
use mutalab_model::span::Span;
use mutalab_yaml::Node;
use serde_json::Value;

use super::{
    foreach::{self, Foreach},
    outcome::{Judged, Objection, Outcome, explained},
    patterns::Patterns,
};
use crate::classic::{
    autogen::Shift,
    conditions::Conditions,
    variables::{Scope, Template, TypedValue},
};

pub enum Demand {
    Deny(Conditions, Span),
    Patterns(Patterns),
    Foreach(Vec<Foreach>),
}

/// What is judged, and by which rule.
#[derive(Clone, Copy)]
pub struct Subject<'s> {
    pub rule: &'s str,
    pub message: &'s str,
    /// The object, which a DELETE lacks.
    pub object: Option<&'s Value>,
    /// The element of a `foreach` that patterns are compared with, in place of the object.
    pub element: Option<&'s TypedValue>,
}

impl Demand {
    /// Autogen rewrites the variables for `shift`, and moves the patterns by `wrapping`.
    pub fn compile(owner: Node<'_>, rule: &Value, shift: Shift, wrapping: Shift) -> Self {
        match (owner.get("deny"), Patterns::compile(owner, shift, wrapping)) {
            (Some(deny), _) => Self::Deny(Conditions::compile(deny.get("conditions"), shift), deny.key_span()),
            (_, Some(patterns)) => Self::Patterns(patterns),
            _ => Self::Foreach(owner.list("foreach").map(|entry| Foreach::compile(entry, rule, shift)).collect()),
        }
    }

    pub fn judge<'a>(&'a self, subject: Subject<'_>, scope: &mut Scope<'a>, run: &mut Run<'_>) -> Judged {
        match self {
            Self::Deny(conditions, span) => deny(conditions, *span, subject, scope),
            Self::Patterns(patterns) => patterns.judge(subject, scope),
            Self::Foreach(entries) => foreach::judge_all(entries, subject, scope, run),
        }
    }
}

fn deny(conditions: &Conditions, span: Span, subject: Subject<'_>, scope: &mut Scope<'_>) -> Judged {
    let Some(grounds) = conditions.grounds(scope).map_err(|it| it.within("failed to check deny conditions"))? else {
        return Ok(Outcome::Pass);
    };
    let parts: Vec<&str> = [subject.message, &grounds.message].into_iter().filter(|it| !it.is_empty()).collect();
    let message = match filled_in(&parts.join("; "), span, scope)? {
        _ if parts.is_empty() => format!("validation error: rule {} failed", subject.rule),
        Some(Value::String(message)) => message,
        Some(_) => "the produced message didn't resolve to a string, check your policy definition.".to_owned(),
        None => grounds.message,
    };
    let explanation = explained(scope, || match grounds.facts.as_slice() {
        [] => "`deny` has no conditions".to_owned(),
        facts => format!("it holds that {}", facts.join(", and that ")),
    });
    Ok(Outcome::Fail(Objection { message, span: grounds.span.unwrap_or(span), explanation }))
}

/// A message with its variables filled in, or `None` if one of them fails.
pub fn filled_in(message: &str, span: Span, scope: &mut Scope<'_>) -> Judged<Option<Value>> {
    scope.spend(16 * message.len(), span)?;
    // Kyverno puts the message together before it substitutes, so the variables have no place to show their values at.
    let is_traced = std::mem::replace(&mut scope.is_traced, false);
    let filled = Template::typed(message).render(scope);
    scope.is_traced = is_traced;
    match filled {
        Err(mut error) if error.is_limit => {
            error.span = span;
            Err(error)
        }
        filled => Ok(filled.ok()),
    }
}
