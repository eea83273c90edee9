//! Why a CEL value cannot become a part of a patch.

use mutalab_admission::{Quirk, Run};
use mutalab_model::{limits, span::Span};

use super::Stop;

#[derive(Debug, thiserror::Error)]
#[error("{}{problem}", field.as_ref().map(|name| format!("`{name}`: ")).unwrap_or_default())]
pub struct ConvertError {
    problem: Problem,
    /// The innermost field of an initialiser that holds the value.
    field: Option<String>,
    span: Option<Span>,
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("the value is an empty optional; give it a default with `orValue`")]
    EmptyOptional,
    #[error(
        "inside `Object{{…}}`, a list of strings made by a function such as `split` cannot be converted; add `.map(s, s)`"
    )]
    StringList,
    #[error("null cannot stand inside `Object{{…}}`; to remove a field, use a JSONPatch")]
    NullInApplyConfiguration,
    #[error("null cannot stand inside `Object{{…}}`; leave the field out")]
    NullInPatchValue,
    #[error("a list or map that holds a null cannot stand inside `Object{{…}}` from Kubernetes 1.37 on")]
    NullInData,
    #[error("a list or map that is read from a built-in object cannot stand here in the patch")]
    Reflected,
    #[error("a uint cannot stand in an apply configuration; wrap it in `int()`")]
    Uint,
    #[error("bytes cannot stand in an apply configuration; write them as a base64 string")]
    Bytes,
    #[error("a duration or timestamp cannot stand inside `Object{{…}}`; wrap it in `string()`")]
    Time,
    #[error(
        "inside `Object{{…}}`, a plain list cannot stand in another list or map; make its parent an `Object.…{{}}`"
    )]
    NestedList,
    #[error(
        "inside `Object{{…}}`, a plain map cannot stand in another list or map; write it, or its parent, as an `Object.…{{}}`"
    )]
    NestedMap,
    #[error("JSON has no number `{0}`")]
    NotFinite(f64),
    #[error("a value of type `{type_name}` cannot be written as JSON")]
    NoJsonForm { type_name: String },
    #[error("the key `{preview}` is no string, as JSON needs it to be")]
    KeyNotString { preview: String },
    #[error("`{name}` must be named `{expected}`, after the field that it stands in")]
    Misnamed { name: String, expected: String },
    #[error("the patch is larger than the limit of {} MiB", limits::GROWTH_BYTES >> 20)]
    TooLarge,
    #[error("the patch is nested deeper than the limit of {} levels", limits::NESTING)]
    TooDeep,
}

impl From<Problem> for ConvertError {
    fn from(problem: Problem) -> Self {
        Self { problem, field: None, span: None }
    }
}

impl ConvertError {
    pub fn at(problem: Problem, span: Span) -> Self {
        Self { span: Some(span), ..problem.into() }
    }

    /// Blames a field, unless an inner one is blamed already. A limit is about the whole patch, so it names no field.
    pub fn in_field(self, name: &str, span: Span) -> Self {
        if self.span.is_some() || self.is_limit() {
            return self;
        }
        Self { field: Some(name.to_owned()), span: Some(span), ..self }
    }

    /// Ends the open step with this error. `whole` is the place to blame if the error has none of its own.
    pub fn stop(self, whole: Span, run: &mut Run<'_>) -> Stop {
        if matches!(self.problem, Problem::Reflected) {
            run.sight(Quirk::ReflectedValue, self.span.or(Some(whole)), self.to_string(), None);
        }
        let end = if self.is_limit() { Stop::limit } else { Stop::failed };
        end(self.span.unwrap_or(whole), self.to_string(), run)
    }

    fn is_limit(&self) -> bool {
        matches!(self.problem, Problem::TooLarge | Problem::TooDeep)
    }
}
