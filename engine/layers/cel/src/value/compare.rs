//! Equality and order.

use std::{cmp::Ordering, rc::Rc};

use super::{List, Origin, Value};
use crate::{error::EvalError, meter::Meter};

impl<'a> Value<'a> {
    /// CEL's equality. Values of different types are unequal, except that numbers compare by value.
    pub(crate) fn equals(&self, other: &Self, meter: &Meter) -> Result<bool, EvalError> {
        meter.steps(1 + self.text_bytes().min(other.text_bytes()) / 256)?;
        let both = |one: Option<&Self>, other: Option<&Self>| match (one, other) {
            (Some(one), Some(other)) => one.equals(other, meter),
            _ => Ok(one.is_none() && other.is_none()),
        };
        Ok(match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Object(one), Self::Object(other)) if Rc::ptr_eq(one, other) => true,
            (Self::List(one), Self::List(other)) if one.len() == other.len() && one.origin() == Origin::Unordered => {
                all(&mut other.iter().map(|item| Ok(item.position_in(&mut one.iter(), meter)?.is_some())))?
            }
            (Self::List(one), Self::List(other)) if one.len() == other.len() => {
                all(&mut one.iter().zip(other.iter()).map(|(one, other)| one.equals(&other, meter)))?
            }
            (Self::Map(one), Self::Map(other)) if one.len() == other.len() => {
                all(&mut one.iter().map(|(key, item)| both(Some(&item), other.get(&key).as_ref())))?
            }
            (Self::Object(one), Self::Object(other)) if one.fields.len() == other.fields.len() => {
                let alike = |item: &Self, twin: &&Self| one.is_json_patch() || item.is_held_like(twin);
                let same = |name, item| both(Some(item), other.field(name).filter(|twin| alike(item, twin)));
                *one.type_name == *other.type_name && all(&mut one.fields.iter().map(|(name, item)| same(name, item)))?
            }
            (Self::Optional(one), Self::Optional(other)) => both(one.as_deref(), other.as_deref())?,
            (Self::Type(one), Self::Type(other)) => **one == **other,
            (Self::Opaque(one), Self::Opaque(other)) => one.equals(&**other),
            _ => self.order(other) == Some(Ordering::Equal),
        })
    }

    /// Upstream compares the fields of objects as Go holds them. So `1` and `1.0` differ, and a list equals only itself.
    fn is_held_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(one), Self::List(other)) => one.is_same(other),
            _ => self.type_name() == other.type_name(),
        }
    }

    /// The order of two values, or `None` for NaN and for types that have no order between them.
    pub(crate) fn order(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Bool(one), Self::Bool(other)) => Some(one.cmp(other)),
            (Self::String(one), Self::String(other)) => Some(one.cmp(other)),
            (Self::Bytes(one), Self::Bytes(other)) => Some(one.cmp(other)),
            (Self::Duration(one), Self::Duration(other)) => Some(one.cmp(other)),
            (Self::Timestamp(one), Self::Timestamp(other)) => Some(one.cmp(other)),
            (Self::Double(_), _) | (_, Self::Double(_)) => self.as_double()?.partial_cmp(&other.as_double()?),
            _ => Some(self.as_whole()?.cmp(&other.as_whole()?)),
        }
    }

    pub(crate) fn as_double(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Uint(number) => Some(number as f64),
            Self::Double(number) => Some(number),
            _ => None,
        }
    }

    /// A number of any type, if it has no fraction.
    pub(crate) fn as_whole(&self) -> Option<i128> {
        match *self {
            Self::Int(number) => Some(number.into()),
            Self::Uint(number) => Some(number.into()),
            Self::Double(number) if number.fract() == 0.0 => Some(number as i128),
            _ => None,
        }
    }

    /// The position of the first of `items` that equals this value.
    pub(crate) fn position_in(
        &self,
        items: &mut dyn Iterator<Item = Value<'a>>,
        meter: &Meter,
    ) -> Result<Option<usize>, EvalError> {
        for (index, item) in items.enumerate() {
            if self.equals(&item, meter)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    pub(crate) fn is_in(&self, list: &List<'a>, meter: &Meter) -> Result<bool, EvalError> {
        Ok(self.position_in(&mut list.iter(), meter)?.is_some())
    }
}

fn all(answers: &mut dyn Iterator<Item = Result<bool, EvalError>>) -> Result<bool, EvalError> {
    for answer in answers {
        if !answer? {
            return Ok(false);
        }
    }
    Ok(true)
}
