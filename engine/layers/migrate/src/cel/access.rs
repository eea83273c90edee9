//! Paths and optionals.

use super::{Access, Expr, Field};

/// The name that an optional's value has inside `optMap`.
const FOUND: &str = "found";

impl Expr {
    pub fn none() -> Self {
        Self::call("optional.none", [])
    }

    pub fn some(self) -> Self {
        if self.is_optional() { self } else { Self::call("optional.of", [self]) }
    }

    pub fn is_optional(&self) -> bool {
        match self {
            Self::Select { access, .. } => *access == Access::Optional,
            Self::Call { name, .. } => {
                name.starts_with("optional.")
                    || matches!(*name, "optMap" | "optFlatMap" | "or" | "regex.extract" | "last")
            }
            Self::Choice(parts) => parts.iter().skip(1).all(Self::is_optional),
            _ => false,
        }
    }

    /// A path of fields that are all known to be there.
    pub fn path(root: &str, fields: &[&str]) -> Self {
        fields.iter().fold(Self::name(root), |from, field| from.field(field, Access::Sure))
    }

    pub fn field(self, name: &str, access: Access) -> Self {
        self.select(Self::text(name), true, access)
    }

    /// Selecting from an optional gives an optional. A risky key is still an error there, if the optional has a value.
    pub fn select(self, key: Self, is_field: bool, access: Access) -> Self {
        if self.is_optional() && access == Access::Risky {
            return self.map_value(|found| found.select(key, is_field, access));
        }
        let is_field = is_field && key.as_text().is_some_and(is_identifier);
        let access = if self.is_optional() { Access::Optional } else { access };
        match self {
            _ if self == Self::none() => self,
            Self::Fields(_, fields)
                if fields.iter().any(|field| field.key == key) || is_ruled_out(&fields, &key, access) =>
            {
                fields.into_iter().find(|field| field.key == key).map_or_else(Self::none, |field| field.value)
            }
            from => Self::Select { from: Box::new(from), key: Box::new(key), is_field, access },
        }
    }

    /// Applies `change` to the value, or to the value inside an optional.
    pub fn map_value(self, change: impl FnOnce(Self) -> Self) -> Self {
        if !self.is_optional() {
            return change(self);
        }
        if let Some((condition, value)) = self.as_provided().filter(|(_, value)| value.is_plainly_some()) {
            return change(value.clone().unwrapped(Access::Sure)).provided(condition.clone());
        }
        match change(Self::name(FOUND)) {
            changed if changed == Self::name(FOUND) || self == Self::none() => self,
            changed => {
                self.method(if changed.is_optional() { "optFlatMap" } else { "optMap" }, [Self::name(FOUND), changed])
            }
        }
    }

    pub fn is_present(&self) -> Self {
        if let Some((from, _)) = self.as_method("optMap").filter(|_| !self.may_fail()) {
            return from.is_present();
        }
        if let Some((condition, _)) = self.as_provided().filter(|(_, value)| value.is_plainly_some()) {
            return condition.clone();
        }
        match self {
            _ if !self.is_optional() || (self.is_plainly_some() && !self.may_fail()) => Self::TRUE,
            _ if *self == Self::none() => Self::FALSE,
            Self::Select { from, is_field: true, .. } if !from.is_optional() => {
                Self::call("has", [self.clone().unwrapped(Access::Sure)])
            }
            optional => optional.clone().method("hasValue", []),
        }
    }

    /// The value inside an optional. `access` says whether it is known to be there.
    pub fn unwrapped(self, access: Access) -> Self {
        if let Some((from, [_, value])) = self.as_method("optMap") {
            return value.clone().with(FOUND, &from.clone().unwrapped(access));
        }
        if let Some((_, value)) = self.as_provided().filter(|_| access == Access::Sure) {
            return value.clone().unwrapped(access);
        }
        match self {
            _ if !self.is_optional() => self,
            Self::Select { from, key, is_field, .. } => from.unwrapped(access).select(*key, is_field, access),
            Self::Call { name: "optional.of", mut arguments, .. } => arguments.pop().unwrap_or_else(Self::none),
            // A sure value needs no `value()`, which would count as a risk.
            optional if access == Access::Sure => optional.method("orValue", [Self::call("dyn", [Self::text("")])]),
            optional => optional.method("value", []),
        }
    }

    pub fn or_value(self, default: Self) -> Self {
        if let Some((from, [_, value])) = self.as_method("optMap")
            && default == Self::List(Vec::new())
            && value.is_loop_over(FOUND)
        {
            return value.clone().with(FOUND, &from.clone().or_value(default));
        }
        if let Some((condition, value)) = self.as_provided().filter(|(_, value)| value.is_plainly_some()) {
            return condition.clone().choose(value.clone().unwrapped(Access::Sure), default);
        }
        match self {
            _ if !self.is_optional() => self,
            _ if self == Self::none() => default,
            Self::Call { name: "optional.ofNonZeroValue", mut arguments, .. } if default.as_text() == Some("") => {
                arguments.pop().unwrap_or(default)
            }
            // Kyverno evaluates the argument of `orValue` even when it is not needed.
            _ if default.may_fail() => self.is_present().choose(self.unwrapped(Access::Sure), default),
            optional => optional.method("orValue", [default]),
        }
    }

    /// The first of two optionals that has a value.
    pub fn or(self, other: Self) -> Self {
        match &other {
            Self::Call { name: "or", receiver: Some(first), .. } if **first == self => other,
            _ if other == Self::none() || other == self => self,
            _ => self.method("or", [other]),
        }
    }

    /// The optionals that `or` chooses from.
    pub fn alternatives(&self) -> Vec<&Self> {
        match self.as_method("or") {
            Some((first, [second])) => [first.alternatives(), second.alternatives()].concat(),
            _ => vec![self],
        }
    }

    /// An index into untyped data is untyped too, and the checker crashes on a `?` before that.
    pub fn typed_as_optional(self) -> Self {
        match &self {
            Self::Select { is_field: false, access: Access::Optional, from, .. } if !from.is_optional() => {
                self.method("or", [Self::none()])
            }
            _ => self,
        }
    }

    pub fn or_empty(self) -> Self {
        self.or_value(Self::List(Vec::new()))
    }

    /// This value where `condition` holds, and otherwise nothing.
    pub fn provided(self, condition: Self) -> Self {
        match condition {
            Self::TRUE => self,
            Self::FALSE => Self::none(),
            _ => Self::Choice(Box::new([condition, self.some(), Self::none()])),
        }
    }

    /// The condition and the value, if [`Self::provided`] has made this.
    pub fn as_provided(&self) -> Option<(&Self, &Self)> {
        let Self::Choice(parts) = self else { return None };
        let [condition, value, otherwise] = &**parts;
        (*otherwise == Self::none()).then_some((condition, value))
    }

    fn is_plainly_some(&self) -> bool {
        matches!(self, Self::Call { name: "optional.of", .. })
    }

    fn is_loop_over(&self, list: &str) -> bool {
        let inner = self.as_method("map").or_else(|| self.as_method("filter"));
        inner.is_some_and(|(from, _)| *from == Self::name(list) || from.is_loop_over(list))
    }

    /// The root and the keys of a plain path, however each key is accessed. A default of `[]` is looked through.
    pub fn as_path(&self) -> Option<Vec<&Self>> {
        match self {
            Self::Name(_) => Some(vec![self]),
            Self::Select { from, key, .. } => from.as_path().map(|path| [path, vec![&**key]].concat()),
            _ => match self.as_method("orValue")? {
                (from, [Self::List(items)]) if items.is_empty() => from.as_path(),
                _ => None,
            },
        }
    }

    pub fn is_same_path(&self, other: &Self) -> bool {
        self.as_path().is_some_and(|path| Some(path) == other.as_path())
    }
}

/// Whether a literal map is sure to lack a key that is asked for without risk.
fn is_ruled_out(fields: &[Field], key: &Expr, access: Access) -> bool {
    access == Access::Optional && key.as_text().is_some() && fields.iter().all(|field| field.key.as_text().is_some())
}

pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !matches!(text, "in" | "true" | "false" | "null")
}
