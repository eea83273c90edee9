//! Follows `pkg/engine/handlers/validation/validate_resource.go` of Kyverno 1.19.0.
//!
//! This module judges by a `pattern` or an `anyPattern`.

use mutalab_model::{json, span::Span};
use mutalab_yaml::Node;
use serde_json::Value;

use super::{
    demand::{Subject, filled_in},
    outcome::{Judged, Objection, Outcome, explained},
};
use crate::classic::{
    anchors::{Anchor, Effect, Miss, note_metadata_keys, pattern},
    autogen::Shift,
    ending::{Reason, RuleError},
    variables::{Scope, Template},
};

pub struct Patterns {
    template: Template,
    /// Whether the template is the list of an `anyPattern`.
    is_choice: bool,
    wrapping: Shift,
    span: Span,
    /// The place of each pattern.
    places: Vec<Place>,
}

/// Where a part of a pattern is written. A list has the keys of its items.
struct Place {
    span: Span,
    keys: Vec<(String, Place)>,
}

impl Place {
    fn of(node: Node<'_>) -> Self {
        let entries = node.entries().chain(node.items().flat_map(Node::entries));
        let keys: Vec<_> = entries.map(|(key, child)| (Anchor::parse(key).1.to_owned(), Self::of(child))).collect();
        Self { span: if keys.is_empty() { node.entry_span() } else { node.key_span() }, keys }
    }
}

impl Patterns {
    pub fn compile(owner: Node<'_>, shift: Shift, wrapping: Shift) -> Option<Self> {
        let is_choice = owner.get("pattern").is_none();
        let node = owner.get("pattern").or(owner.get("anyPattern"))?;
        let places = if is_choice { node.items().map(Place::of).collect() } else { vec![Place::of(node)] };
        Some(Self { template: Template::standalone(node, shift), is_choice, wrapping, span: node.key_span(), places })
    }

    pub fn judge(&self, subject: Subject<'_>, scope: &mut Scope<'_>) -> Judged {
        let filled = self.template.render(scope).map_err(|error| error.within("variable substitution failed"))?;
        scope.spend(2 * json::weight(&filled), self.span)?;
        let has_int64 = subject.element.is_none_or(|element| element.has_int64);
        let Some(object) = subject.element.map(|element| &element.value).or(subject.object) else {
            return Ok(Outcome::silent(scope, || Reason::new(self.span, "a `DELETE` has no object for a pattern")));
        };
        let patterns = match (self.is_choice, filled) {
            (false, pattern) => vec![pattern],
            (true, Value::Array(patterns)) => patterns,
            (true, _) => {
                return Err(RuleError::new(self.span, "failed to deserialize anyPattern, expected type array"));
            }
        };

        let (mut mismatches, mut inapplicable) = (Vec::new(), None);
        for (index, pattern) in patterns.into_iter().enumerate() {
            let pattern = self.wrapping.wrap(pattern);
            note_metadata_keys(&pattern, object, scope.outside);
            let fit = pattern::compare(object, &pattern, has_int64, &scope.outside.fuel);
            scope.spend(0, self.span)?;
            match fit {
                Ok(()) => return Ok(Outcome::Pass),
                Err(miss) if miss.effect == Effect::Mismatch => mismatches.push((index, miss)),
                Err(miss) => inapplicable = inapplicable.or(Some((index, miss))),
            }
        }
        match inapplicable {
            _ if !mismatches.is_empty() => self.object_to(&mismatches, object, subject, scope),
            Some((index, miss)) => Ok(Outcome::skip(scope, || {
                Reason::new(self.span_of(index, &miss), format!("an anchor does not apply: {}", miss.explain(object)))
            })),
            None => Ok(Outcome::Pass),
        }
    }

    fn object_to(
        &self,
        mismatches: &[(usize, Miss)],
        object: &Value,
        subject: Subject<'_>,
        scope: &mut Scope<'_>,
    ) -> Judged {
        let rule = subject.rule;
        let account = |(index, miss): &(usize, Miss)| match (self.is_choice, miss.is_error) {
            (false, false) => format!("rule {rule} failed at path {}", miss.path()),
            (false, true) => format!("rule {rule} execution error: {}", miss.message(object)),
            (true, false) => format!("rule {rule}[{index}] failed at path {}", miss.path()),
            (true, true) => format!("rule {rule}[{index}] failed: {}", miss.message(object)),
        };
        let mut accounts = Vec::new();
        for mismatch in mismatches {
            accounts.push(account(mismatch));
            scope.spend(accounts.last().map_or(0, String::len), self.span)?;
        }
        let accounts = accounts.join(" ");
        let only = mismatches.first().filter(|_| !self.is_choice).map(|(_, miss)| miss);
        let span = only.map_or(self.span, |miss| self.span_of(0, miss));

        let message = match filled_in(subject.message, span, scope)? {
            _ if subject.message.is_empty() => accounts,
            Some(Value::String(text)) => format!("{}. {accounts}", text.strip_suffix('.').unwrap_or(&text)),
            Some(other) => {
                let error = RuleError::new(span, format!("`message` comes to {}", json::describe(&other)));
                return Err(scope.crash.get_or_insert(error).clone());
            }
            None => {
                let cause = only.map_or(accounts, |miss| miss.message(object));
                format!("variables substitution error in rule {rule} execution error: {cause}")
            }
        };
        let message = format!("validation error: {message}");
        if only.is_some_and(|miss| miss.is_error) {
            return Err(RuleError::new(span, message));
        }
        let explanation =
            explained(scope, || mismatches.iter().map(|(_, miss)| miss.explain(object)).collect::<Vec<_>>().join("; "));
        Ok(Outcome::Fail(Objection { message, span, explanation }))
    }

    /// The deepest part of a pattern that lies on the way to a miss.
    fn span_of(&self, index: usize, miss: &Miss) -> Span {
        let Some(mut place) = self.places.get(index) else { return self.span };
        for segment in miss.route.iter().rev().skip(self.wrapping.template_path().len()) {
            place = place.keys.iter().find(|(key, _)| key == segment).map_or(place, |(_, below)| below);
        }
        place.span
    }
}
