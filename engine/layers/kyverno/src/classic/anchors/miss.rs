//! Where and why an object misses a pattern, in Kyverno's words and in ours.

use mutalab_go as go;
use mutalab_model::json;
use serde_json::Value;

use crate::classic::ending::quoted;

#[derive(Debug)]
pub struct Miss {
    pub effect: Effect,
    pub fault: Fault,
    /// The keys and indices that lead to the fault, the innermost first.
    pub route: Vec<String>,
    /// Whether Kyverno calls a mismatch an error. It does once the key of some `(…)` or `^(…)` was never found.
    pub is_error: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Mismatch,
    /// An anchor directly in this map does not apply.
    Anchor,
    /// No anchor below this value applies.
    Inapplicable,
}

#[derive(Debug, PartialEq)]
pub enum Fault {
    NoMap,
    NoList,
    /// The value does not fit this scalar pattern.
    Unlike(Value),
    Absent,
    /// The key of an `X(…)` is there.
    Forbidden,
    /// No item fits a `^(…)`.
    NoItem,
    /// A list has fewer items than a pattern that is a list of lists.
    TooFew,
    /// The pattern is an empty list.
    Unmatchable,
}

impl From<Fault> for Miss {
    fn from(fault: Fault) -> Self {
        Self { effect: Effect::Mismatch, fault, route: Vec::new(), is_error: false }
    }
}

impl Miss {
    pub(super) fn with(self, effect: Effect) -> Self {
        Self { effect, ..self }
    }

    pub(super) fn below(mut self, segment: &str) -> Self {
        self.route.push(segment.to_owned());
        self
    }

    /// The path as Kyverno prints it. For an absent key, it ends at the map that lacks the key.
    pub fn path(&self) -> String {
        let segments = self.route.iter().skip(usize::from(self.fault == Fault::Absent)).rev();
        segments.fold("/".to_owned(), |path, segment| path + segment + "/")
    }

    /// The field as `spec.containers[0].image`, and its value in `root`.
    fn field<'v>(&self, root: &'v Value) -> (String, Option<&'v Value>) {
        let (mut name, mut value) = (String::new(), Some(root));
        for segment in self.route.iter().rev() {
            if let Some(Value::Array(items)) = value {
                name += &format!("[{segment}]");
                value = segment.parse().ok().and_then(|index: usize| items.get(index));
            } else {
                name += &format!("{}{segment}", if name.is_empty() { "" } else { "." });
                value = value.and_then(|map| map.get(segment));
            }
        }
        (name, value)
    }

    /// Kyverno's own account of the fault, which it gives only with an error.
    pub fn message(&self, root: &Value) -> String {
        let (path, value) = (self.path(), self.field(root).1.unwrap_or(&Value::Null));
        match &self.fault {
            Fault::NoMap => {
                let found = match value {
                    Value::Null => "<nil>",
                    Value::Bool(_) => "bool",
                    Value::Number(number) if number.is_f64() => "float64",
                    Value::Number(_) => "int64",
                    Value::String(_) => "string",
                    _ => "[]interface {}",
                };
                let start = "pattern and resource have different structures";
                format!("{start}. Path: {path}. Expected map[string]interface {{}}, found {found}")
            }
            Fault::NoList => {
                format!("validation rule failed at path {path}, resource does not satisfy the expected overlay pattern")
            }
            Fault::Unlike(pattern) => {
                let (value, pattern) = (go::json::sprint(value), go::json::sprint(pattern));
                format!("resource value '{value}' does not match '{pattern}' at path {path}")
            }
            Fault::Absent => format!("{path}/{} not found", self.route.first().map_or("", String::as_str)),
            Fault::Forbidden => format!("negation anchor matched in resource: {path} is not allowed"),
            Fault::NoItem => format!("existence anchor validation failed at path {path}"),
            Fault::TooFew => "validate Array failed, array length mismatch".to_owned(),
            Fault::Unmatchable => "pattern Array empty".to_owned(),
        }
    }

    /// The fault as a clause that names the field and its value.
    pub fn explain(&self, root: &Value) -> String {
        let (name, value) = self.field(root);
        let field = if name.is_empty() { "the object".to_owned() } else { format!("`{name}`") };
        let actual = |describe: fn(&Value) -> String| value.map_or_else(|| "missing".to_owned(), describe);
        let kind = || actual(|value| json::describe(value).to_owned());
        match &self.fault {
            Fault::NoMap => format!("{field} is {}, and the pattern needs a map", kind()),
            Fault::NoList => format!("{field} is {}, and the pattern needs a list", kind()),
            Fault::Unlike(pattern) => {
                format!("{field} is {}, and the pattern needs {}", actual(quoted), quoted(pattern))
            }
            Fault::Absent => format!("{field} is missing"),
            Fault::Forbidden => format!("{field} is there, and `X(…)` forbids it"),
            Fault::NoItem => format!("{field} has no item that fits `^(…)`"),
            Fault::TooFew => format!("{field} has fewer items than the pattern"),
            Fault::Unmatchable => format!("the pattern of {field} is an empty list, which nothing fits"),
        }
    }
}
