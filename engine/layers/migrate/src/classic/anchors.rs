//! The tests of `(key)` and `<(key)`.

use mutalab_go::{self as go, duration, wildcard::has_wildcard};
use mutalab_kube::quantity::Quantity;
use mutalab_kyverno::classic::model::{Anchor, Comparison, Template, is_range};
use serde_json::Value;

use super::{
    conditions::{compared_as_quantity, sign_of},
    scope::Scope,
};
use crate::{
    cel::Expr,
    notes::Translated,
    patterns::wildcard,
    term::{Sort, Term},
};

/// The characters, besides wildcards, that give a string pattern more meaning than equality.
const OPERATORS: [char; 5] = ['|', '&', '!', '<', '>'];

/// Whether a part of a patch holds an anchor of the wanted kind.
pub fn has_anchor(template: &Template, is_wanted: &dyn Fn(Anchor) -> bool) -> bool {
    match template {
        Template::Map(entries) => {
            entries.iter().any(|(key, _, value)| is_wanted(Anchor::parse(key).0) || has_anchor(value, is_wanted))
        }
        Template::List(items) => items.iter().any(|item| has_anchor(item, is_wanted)),
        Template::Fixed(_) | Template::Text(_) => false,
    }
}

pub fn is_test(anchor: Anchor) -> bool {
    matches!(anchor, Anchor::Condition | Anchor::Global)
}

/// Whether a pattern can match one string only.
pub fn is_exact(pattern: &Template) -> bool {
    let is_plain = |text: &str| !has_wildcard(text) && !text.contains(OPERATORS) && !is_range(text);
    match pattern {
        Template::Fixed(value) => value.as_str().is_none_or(is_plain),
        Template::Text(text) => !text.text.contains('*'),
        Template::List(_) | Template::Map(_) => false,
    }
}

impl Scope<'_> {
    /// Whether the value at `place` is there and matches the pattern.
    pub fn anchor_test(&mut self, pattern: &Template, place: &Term) -> Translated<Expr> {
        match pattern {
            Template::Map(entries) if matches!(place.sort(), Sort::Map | Sort::Unknown) => {
                let mut tests = Vec::new();
                for (key, computed, inner) in entries {
                    let (anchor, name) = Anchor::parse(key);
                    if computed.is_some() || has_wildcard(name) {
                        return self.refuse(format!("the key `{key}` of a test must be a literal"));
                    }
                    if anchor == Anchor::None && !matches!(inner, Template::Map(_)) && !is_exact(inner) {
                        self.differs(format!("Kyverno also merges the plain key `{key}` of a test, and so writes its pattern into the object"));
                    }
                    if anchor != Anchor::None && anchor != Anchor::Condition {
                        return self
                            .refuse(format!("`{key}` stands inside a test, where Kyverno also merges it as a patch"));
                    }
                    tests.push(self.anchor_test(inner, &place.field(name))?);
                }
                Ok(if tests.is_empty() { place.is_present() } else { Expr::all(tests) })
            }
            Template::Map(_) => Ok(Expr::FALSE),
            Template::List(_) => self.refuse("a test's value is a list, which Kyverno also merges as a patch"),
            Template::Fixed(value) => self.scalar_test(&go::json::sprint(value), place),
            Template::Text(_) => {
                let wanted = self.present(pattern)?;
                let printed = self.printed(&wanted)?;
                if let Some(pattern) = printed.as_text() {
                    return self.scalar_test(pattern, place);
                }
                if self.is_free_text(&printed) || self.own_texts(&printed).iter().any(|it| it.contains(OPERATORS)) {
                    return self.refuse("this pattern is computed, and may hold wildcards or operators");
                }
                self.mind_labels(place, &wanted);
                let (pattern, is_text) = (self.computed_pattern(&printed)?, place.sort() == Sort::Text);
                Ok(place.passes(&|own| pattern.matches(if is_text { own } else { own.stringified() })))
            }
        }
    }

    fn scalar_test(&mut self, pattern: &str, place: &Term) -> Translated<Expr> {
        match place.sort() {
            Sort::Map => return Ok(Expr::FALSE),
            Sort::List => return self.refuse("a list is tested against a single pattern"),
            Sort::Unknown => self.notes.warn(self.span, "the field that an anchor tests is taken to be a single value"),
            _ => {}
        }
        let path = place.expr.as_path().unwrap_or_default();
        let is_name =
            !place.expr.is_optional() && matches!(path.last().and_then(|it| it.as_text()), Some("name" | "image"));
        if pattern == "*" || (pattern == "?*" && (is_name || place.is_never_blank())) {
            return Ok(place.is_present());
        }
        let terms = || pattern.split(['|', '&']).map(str::trim);
        let holds_amounts = place.sort() == Sort::Int || place.ty.is_quantity();
        let is_duration = |term| match Comparison::split(term) {
            (Comparison::Equal | Comparison::NotEqual, "0") => false,
            (_, operand) => duration::parse(operand).is_ok() && !(holds_amounts && Quantity::parse(operand).is_ok()),
        };
        if terms().any(|term| is_range(&term.replacen("!-", "-", 1)) || is_duration(term)) {
            return self.refuse(format!("the pattern `{pattern}` has a range or a duration"));
        }
        let test = |own: Expr| {
            let all_of =
                |choice: &str| Expr::all(choice.split('&').map(|term| term_test(own.clone(), term.trim(), place)));
            Expr::any(pattern.split('|').map(all_of))
        };
        Ok(place.passes(&test))
    }
}

/// One comparison. Kyverno compares two quantities by amount, and anything else as text.
fn term_test(own: Expr, term: &str, place: &Term) -> Expr {
    let (comparison, operand) = Comparison::split(term);
    let (operand, sign) = (operand.trim(), sign_of(comparison));
    if let (Sort::Int, Ok(number)) = (place.sort(), operand.parse()) {
        return if sign == "==" { own.equals(Expr::int(number)) } else { own.compared(sign, Expr::int(number)) };
    }
    let text = if place.sort() == Sort::Text { own } else { own.stringified() };
    let is_amount = Quantity::parse(operand).is_ok() && text.constant().as_ref().and_then(Value::as_str) != Some("");
    let equals = match is_amount {
        true => compared_as_quantity(text.clone(), "==", operand, place.ty.is_quantity()),
        false => wildcard(text.clone(), operand),
    };
    match comparison {
        Comparison::Equal => equals,
        Comparison::NotEqual => equals.negated(),
        _ if is_amount => compared_as_quantity(text, sign, operand, place.ty.is_quantity()),
        _ => Expr::FALSE,
    }
}
