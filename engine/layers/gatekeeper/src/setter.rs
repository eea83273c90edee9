//! Follows `pkg/mutation/mutators` of Gatekeeper 3.23.
//!
//! A setter is what one kind of mutator does at the end of its location.

use std::collections::HashSet;

use mutalab_model::json;
use serde_json::Value;

use super::{
    error::SetterError,
    external::{ExternalData, Pending},
    image::ImageParts,
};

#[derive(Debug)]
pub enum Setter {
    Value(Value),
    /// The field that `fromMetadata` copies: `name` or `namespace`.
    Metadata(String),
    External(ExternalData),
    /// The values to merge, or `None` if there is no `fromList`.
    Merge(Option<Vec<Value>>),
    Prune(Vec<Value>),
    /// A ModifySet without `parameters`. Gatekeeper accepts such a mutator, and then fails every request that reaches
    /// its location.
    Unspecified,
    Image(ImageParts),
}

/// What a setter may need from outside the field.
pub struct SetterContext<'a, 'p> {
    pub metadata: &'a str,
    pub username: &'a str,
    pub pending: &'a mut Pending<'p>,
    /// The paths at which a merge with no `fromList` has written Go's nil list, which prints as null but is still a
    /// list.
    pub nil_lists: &'a mut HashSet<String>,
}

impl Setter {
    /// The field's new value, or `None` to leave it as it is.
    pub fn next<'p>(
        &'p self,
        current: Option<&Value>,
        context: &mut SetterContext<'_, 'p>,
    ) -> Result<Option<Value>, SetterError> {
        let wrong = |value: &Value, needed| SetterError::WrongType { found: json::describe(value), needed };
        Ok(Some(match (self, current) {
            (Self::Value(value), Some(current)) if value == current => return Ok(None),
            (Self::Value(value), _) => value.clone(),
            (Self::Metadata(_), _) => context.metadata.into(),
            (Self::External(source), None) => {
                context.pending.ask(source, if source.by_username { context.username } else { "" })
            }
            (Self::External(source), Some(Value::String(current))) => context.pending.ask(source, current),
            (Self::Merge(values), None) => values.clone().into(),
            (Self::Merge(values), Some(Value::Array(current))) => {
                let mut present: HashSet<&Value> = current.iter().collect();
                current.iter().chain(values.iter().flatten().filter(|value| present.insert(value))).cloned().collect()
            }
            (Self::Prune(_), None) => return Ok(None),
            (Self::Prune(values), Some(Value::Array(current))) => {
                let pruned: HashSet<&Value> = values.iter().collect();
                current.iter().filter(|item| !pruned.contains(item)).cloned().collect()
            }
            (Self::Merge(_) | Self::Prune(_), Some(other)) => return Err(wrong(other, "a list")),
            (Self::Unspecified, _) => return Err(SetterError::NoParameters),
            (Self::Image(parts), None) => parts.applied_to("").into(),
            (Self::Image(_), Some(current)) if context.pending.holds(current) => {
                return Err(SetterError::AwaitsExternalData);
            }
            (Self::Image(parts), Some(Value::String(current))) => parts.applied_to(current).into(),
            (Self::External(_) | Self::Image(_), Some(other)) => return Err(wrong(other, "a string")),
        }))
    }

    /// The work of `next`.
    pub fn work(&self, current: Option<&Value>) -> usize {
        let own = match self {
            Self::Value(value) => json::work(value),
            Self::Merge(Some(values)) | Self::Prune(values) => values.iter().map(json::weight).sum(),
            _ => 0,
        };
        2 * (own + current.map_or(0, json::weight))
    }

    /// Whether the setter discards the field's old value.
    pub fn overwrites(&self) -> bool {
        matches!(self, Self::Value(_) | Self::Metadata(_))
    }
}
