//! Conditions, and the loops over a list.

use super::{Access, Expr, is_identifier};

const OPPOSITES: [(&str, &str); 3] = [("==", "!="), ("<", ">="), (">", "<=")];

impl Expr {
    pub fn flag(holds: bool) -> Self {
        Self::Scalar(holds.into())
    }

    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::joined("&&", true, &mut conditions.into_iter())
    }

    pub fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::joined("||", false, &mut conditions.into_iter())
    }

    /// CEL lets a deciding operand hide the error of an earlier one. The engines that we translate stop at the error,
    /// so an operand that may fail becomes the condition of a choice.
    fn joined(sign: &'static str, neutral: bool, conditions: &mut dyn Iterator<Item = Self>) -> Self {
        let mut kept: Vec<Self> = Vec::new();
        for condition in conditions {
            for operand in condition.operands(sign) {
                if *operand != Self::flag(neutral) && !kept.contains(operand) {
                    kept.push(operand.clone());
                }
            }
        }
        if let Some(decided) = kept.iter().position(|it| *it == Self::flag(!neutral)) {
            kept.truncate(decided + 1);
            if !kept.iter().any(Self::may_fail) {
                return Self::flag(!neutral);
            }
        }
        if let Some(risky) = kept.iter().position(Self::may_fail).filter(|at| at + 1 < kept.len()) {
            let rest = Self::joined(sign, neutral, &mut kept.split_off(risky + 1).into_iter());
            if let Some(first) = kept.pop() {
                let (yes, no) = if neutral { (rest, Self::FALSE) } else { (Self::TRUE, rest) };
                kept.push(Self::Choice(Box::new([first, yes, no])));
            }
        }
        if kept.len() > 1 { Self::Chain(sign, kept) } else { kept.pop().unwrap_or(Self::flag(neutral)) }
    }

    /// Whether the checker knows this boolean for one, which it does not for a field of the object.
    pub fn is_condition(&self) -> bool {
        match self {
            Self::Call { name, .. } => !self.is_optional() && *name != "orValue" && *name != "value",
            _ => matches!(self, Self::Scalar(_) | Self::Not(_) | Self::Chain(..)),
        }
    }

    pub fn negated(self) -> Self {
        let opposite = |sign: &str| {
            OPPOSITES.iter().find_map(|&(one, other)| (sign == one).then_some(other).or((sign == other).then_some(one)))
        };
        match self {
            Self::TRUE => Self::FALSE,
            Self::FALSE => Self::TRUE,
            Self::Not(inner) => *inner,
            Self::Chain(sign, operands) => match opposite(sign) {
                Some(opposite) => Self::Chain(opposite, operands),
                None => Self::Not(Box::new(Self::Chain(sign, operands))),
            },
            other => Self::Not(Box::new(other)),
        }
    }

    pub fn negated_if(self, is_negated: bool) -> Self {
        if is_negated { self.negated() } else { self }
    }

    pub fn choose(self, yes: Self, no: Self) -> Self {
        match self {
            Self::TRUE => yes,
            Self::FALSE => no,
            Self::Not(inner) => inner.choose(no, yes),
            condition => Self::Choice(Box::new([condition, yes, no])),
        }
    }

    /// Joins two operands with a comparison or with arithmetic.
    pub fn compared(self, sign: &'static str, other: Self) -> Self {
        let number = |side: &Self| side.constant()?.as_i64();
        match (sign, number(&self).zip(number(&other))) {
            ("<", Some((left, right))) => Self::flag(left < right),
            ("<=", Some((left, right))) => Self::flag(left <= right),
            (">", Some((left, right))) => Self::flag(left > right),
            (">=", Some((left, right))) => Self::flag(left >= right),
            _ => Self::Chain(sign, vec![self, other]),
        }
    }

    pub fn equals(self, other: Self) -> Self {
        match self.constant().zip(other.constant()) {
            Some((left, right)) => Self::flag(left == right),
            None if self == other && !self.may_fail() => Self::TRUE,
            None => Self::Chain("==", vec![self, other]),
        }
    }

    pub fn is_in(&self, list: Self) -> Self {
        match (&list, self.constant().zip(list.constant())) {
            (_, Some((item, items))) => Self::flag(items.as_array().is_some_and(|items| items.contains(&item))),
            (Self::List(items), _) if items.len() < 2 => {
                Self::any(items.iter().map(|it| self.clone().equals(it.clone())))
            }
            _ => match list.as_method("map") {
                Some((map, [key, same])) if key == same => match self.as_text().filter(|key| is_identifier(key)) {
                    Some(field) => map.clone().field(field, Access::Optional).is_present(),
                    None => Self::Chain("in", vec![self.clone(), map.clone()]),
                },
                _ => Self::Chain("in", vec![self.clone(), list]),
            },
        }
    }

    /// Calls a method of a string that gives a bool.
    pub fn text_test(self, method: &'static str, part: Self) -> Self {
        match (method, self.as_text().zip(part.as_text())) {
            ("startsWith", Some((text, part))) => Self::flag(text.starts_with(part)),
            ("endsWith", Some((text, part))) => Self::flag(text.ends_with(part)),
            ("contains", Some((text, part))) => Self::flag(text.contains(part)),
            _ => self.method(method, [part]),
        }
    }

    pub fn size(self) -> Self {
        match &self {
            Self::List(items) if !self.may_fail() => Self::Scalar(items.len().into()),
            Self::Fields(_, fields) if fields.is_empty() => Self::int(0),
            _ => match self.as_text() {
                Some(text) => Self::Scalar(text.chars().count().into()),
                None => Self::call("size", [self]),
            },
        }
    }

    pub fn has_items(self) -> Self {
        self.size().compared(">", Self::int(0))
    }

    pub fn filter(self, item: &str, condition: Self) -> Self {
        if condition == Self::TRUE { self } else { self.method("filter", [Self::name(item), condition]) }
    }

    pub fn map(self, item: &str, condition: Self, value: Self) -> Self {
        match condition {
            _ if value == Self::name(item) => self.filter(item, condition),
            Self::TRUE => self.method("map", [Self::name(item), value]),
            _ => self.method("map", [Self::name(item), condition, value]),
        }
    }

    pub fn exists(self, item: &str, condition: Self) -> Self {
        match condition {
            Self::FALSE if !self.may_fail() => Self::FALSE,
            _ if self == Self::List(Vec::new()) => Self::FALSE,
            Self::TRUE => self.has_items(),
            // `exists` would hide one item's error behind another item's match.
            _ if condition.may_fail() => self.filter(item, condition).has_items(),
            _ => self.method("exists", [Self::name(item), condition]),
        }
    }
}
