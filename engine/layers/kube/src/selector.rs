//! Follows `pkg/labels/selector.go` of k8s.io/apimachinery 0.34.
//!
//! Reads and matches label selectors.

use std::fmt;

use mutalab_model::json::Lookup;
use mutalab_yaml::shape::{STRING_MAP, STRINGS, Shape, optional, required};
use serde_json::{Map, Value};
use thiserror::Error;

use super::schema::names;

pub static SHAPE: Shape = Shape::Struct(&[
    optional("matchLabels", &STRING_MAP),
    optional(
        "matchExpressions",
        &Shape::List(&Shape::Struct(&[
            required("key", &Shape::String),
            required("operator", &Shape::String),
            optional("values", &STRINGS),
        ])),
    ),
]);

/// A label selector. All of its requirements must hold, so an empty selector selects everything.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selector {
    pub requirements: Vec<Requirement>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Requirement {
    pub key: String,
    pub operator: Operator,
    pub values: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    In,
    NotIn,
    Exists,
    DoesNotExist,
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum SelectorError {
    #[error("`{0}` is no selector operator; use `In`, `NotIn`, `Exists` or `DoesNotExist`")]
    UnknownOperator(String),
    #[error("`{operator:?}` on `{key}` needs values")]
    MissingValues { key: String, operator: Operator },
    #[error("`{operator:?}` on `{key}` takes no values")]
    UnwantedValues { key: String, operator: Operator },
    #[error("`{0}` is not a valid label key")]
    InvalidKey(String),
    #[error("`{0}` is not a valid label value")]
    InvalidValue(String),
}

impl Selector {
    /// Reads a LabelSelector, and refuses what Kubernetes refuses when it first uses one.
    pub fn parse(selector: &Value) -> Result<Self, SelectorError> {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let labels = selector.get("matchLabels").and_then(Value::as_object).into_iter().flatten();
        let labels = labels.map(|(key, value)| Requirement::new(key, Operator::In, vec![text(value)]));
        let expressions = selector.list_at(&["matchExpressions"]).iter().map(|expression| {
            let operator = match expression.str_at(&["operator"]) {
                "In" => Operator::In,
                "NotIn" => Operator::NotIn,
                "Exists" => Operator::Exists,
                "DoesNotExist" => Operator::DoesNotExist,
                other => return Err(SelectorError::UnknownOperator(other.to_owned())),
            };
            Requirement::new(
                expression.str_at(&["key"]),
                operator,
                expression.list_at(&["values"]).iter().map(text).collect(),
            )
        });
        Ok(Self { requirements: labels.chain(expressions).collect::<Result<_, _>>()? })
    }

    /// Reads the form that a URL carries: `app=web,tier in (a,b),!canary`.
    pub fn parse_query(query: &str) -> Result<Self, SelectorError> {
        let mut in_brackets = false;
        let terms = query.split(|c| {
            in_brackets = (in_brackets || c == '(') && c != ')';
            c == ',' && !in_brackets
        });
        let terms = terms.map(str::trim).filter(|term| !term.is_empty());
        Ok(Self { requirements: terms.map(Requirement::parse_term).collect::<Result<_, _>>()? })
    }

    pub fn matches(&self, labels: Option<&Map<String, Value>>) -> bool {
        self.requirements.iter().all(|requirement| requirement.holds(labels))
    }

    pub(crate) fn unmet<'a>(&'a self, labels: Option<&'a Map<String, Value>>) -> impl Iterator<Item = &'a Requirement> {
        self.requirements.iter().filter(move |requirement| !requirement.holds(labels))
    }

    /// Says why the labels do not match, as in "needs `team=a`, and the label is `b`". Labels that match give `None`.
    pub fn explain_mismatch(&self, labels: Option<&Map<String, Value>>) -> Option<String> {
        let unmet = self.unmet(labels).next()?;
        Some(match unmet.label_in(labels) {
            Some(value) => format!("needs `{unmet}`, and the label is `{value}`"),
            None => format!("needs `{unmet}`, and there is no label `{}`", unmet.key),
        })
    }

    /// Labels that this selector accepts.
    pub fn sample_labels(&self) -> Map<String, Value> {
        let needed = self.requirements.iter().filter(|it| matches!(it.operator, Operator::In | Operator::Exists));
        needed.map(|it| (it.key.clone(), it.values.first().map_or("example", String::as_str).into())).collect()
    }
}

impl Requirement {
    fn new(key: &str, operator: Operator, values: Vec<String>) -> Result<Self, SelectorError> {
        let takes_values = matches!(operator, Operator::In | Operator::NotIn);
        if takes_values == values.is_empty() {
            let key = key.to_owned();
            return Err(if takes_values {
                SelectorError::MissingValues { key, operator }
            } else {
                SelectorError::UnwantedValues { key, operator }
            });
        }
        if !names::is_qualified_name(key) {
            return Err(SelectorError::InvalidKey(key.to_owned()));
        }
        if let Some(value) = values.iter().find(|value| !names::is_label_value(value)) {
            return Err(SelectorError::InvalidValue(value.clone()));
        }
        Ok(Self { key: key.to_owned(), operator, values })
    }

    fn parse_term(term: &str) -> Result<Self, SelectorError> {
        use Operator::{DoesNotExist, Exists, In, NotIn};
        for (sign, operator) in [("!=", NotIn), ("==", In), ("=", In), (" notin", NotIn), (" in", In)] {
            if let Some((key, values)) = term.split_once(sign) {
                let values = values.trim().trim_matches(['(', ')']).split(',');
                return Self::new(key.trim(), operator, values.map(|value| value.trim().to_owned()).collect());
            }
        }
        let (key, operator) = term.strip_prefix('!').map_or((term, Exists), |key| (key.trim(), DoesNotExist));
        Self::new(key, operator, Vec::new())
    }

    fn label_in<'a>(&self, labels: Option<&'a Map<String, Value>>) -> Option<&'a str> {
        Some(labels?.get(&self.key)?.as_str().unwrap_or_default())
    }

    fn holds(&self, labels: Option<&Map<String, Value>>) -> bool {
        let label = self.label_in(labels);
        let is_listed = || label.is_some_and(|label| self.values.iter().any(|value| value == label));
        match self.operator {
            Operator::In => is_listed(),
            Operator::NotIn => !is_listed(),
            Operator::Exists => label.is_some(),
            Operator::DoesNotExist => label.is_none(),
        }
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = &self.key;
        match (self.operator, self.values.as_slice()) {
            (Operator::In, [value]) => write!(out, "{key}={value}"),
            (Operator::In, values) => write!(out, "{key} in ({})", values.join(", ")),
            (Operator::NotIn, values) => write!(out, "{key} notin ({})", values.join(", ")),
            (Operator::Exists, _) => write!(out, "{key}"),
            (Operator::DoesNotExist, _) => write!(out, "!{key}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_query_selects_and_explains() {
        let selector = Selector::parse_query("app=web, tier in (a,b),!canary").unwrap();
        assert!(selector.matches(json!({"app": "web", "tier": "b"}).as_object()));
        assert!(selector.matches(Some(&selector.sample_labels())));
        let mismatch = selector.explain_mismatch(json!({"app": "web", "tier": "c"}).as_object());
        assert_eq!(mismatch.unwrap(), "needs `tier in (a, b)`, and the label is `c`");
    }

    #[test]
    fn in_without_values_is_refused() {
        let selector = json!({"matchExpressions": [{"key": "a", "operator": "In"}]});
        assert_eq!(Selector::parse(&selector).unwrap_err().to_string(), "`In` on `a` needs values");
    }
}
