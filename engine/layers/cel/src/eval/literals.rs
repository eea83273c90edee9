//! Building lists, maps and objects.

use super::{Answer, Evaluator, wrong_type};
use crate::{
    error::EvalError,
    expr::Expr,
    syntax::{Item, Literal},
    value::{Entries, JSON_PATCH, Object, Origin, Site, Str, Value},
};

pub(super) const LIST_COST: u64 = 10;
const MAP_COST: u64 = 30;
const OBJECT_COST: u64 = 40;

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn literal(&mut self, literal: &'a Literal) -> Answer<'a> {
        if let Literal::Bytes(bytes) = literal {
            self.meter.work(bytes.len())?;
        }
        Ok(Value::literal(literal))
    }

    pub(super) fn list(&mut self, items: &'a [Item<Expr>], is_constant: bool) -> Answer<'a> {
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            values.extend(self.item(item)?);
        }
        self.meter.charge(if is_constant { 0 } else { LIST_COST })?;
        Ok(Value::list(Origin::Literal, values))
    }

    pub(super) fn map(&mut self, written: &'a [(Expr, Item<Expr>)], is_constant: bool) -> Answer<'a> {
        let mut entries = Entries::default();
        for (key, item) in written {
            let key = self.eval(key)?;
            self.meter.steps(2 + key.text_bytes() / 256)?;
            match self.item(item)? {
                Some(value) => entries.insert(key, value)?,
                None => entries.remove(key),
            }
        }
        self.meter.charge(if is_constant { 0 } else { MAP_COST })?;
        Ok(entries.into_value(Origin::Literal))
    }

    pub(super) fn object(&mut self, site: &'a Site, items: &'a [Item<Expr>]) -> Answer<'a> {
        let written = site.initialiser();
        let mut fields: Vec<(Str<'a>, Value<'a>)> = Vec::with_capacity(items.len());
        for (field, item) in written.fields.iter().zip(items) {
            let value = self.item(item)?;
            self.meter.work(fields.len())?;
            fields.retain(|(earlier, _)| **earlier != field.name);
            let Some(value) = value else { continue };
            if written.type_name == JSON_PATCH {
                check_patch_field(&field.name, &value).map_err(|error| error.at(&field.value))?;
                // An empty string and an unset one are the same in a `JSONPatch`.
                if field.name != "value" && value.text_bytes() == 0 {
                    continue;
                }
            }
            value.note_whole_read(self.scope.bindings.outside);
            fields.push((Str::Borrowed(&field.name), value));
        }
        self.meter.charge(OBJECT_COST)?;
        Ok(Object::value(Str::Borrowed(&written.type_name), fields, site))
    }

    fn item(&mut self, item: &'a Item<Expr>) -> Result<Option<Value<'a>>, EvalError> {
        match self.eval(&item.value)? {
            value if !item.optional => Ok(Some(value)),
            Value::Optional(content) => Ok(content.as_deref().cloned()),
            other => Err(wrong_type("an optional", &other).at(&item.value.range)),
        }
    }
}

fn check_patch_field(name: &str, value: &Value<'_>) -> Result<(), EvalError> {
    match (name, value) {
        ("value", _) | ("op" | "path" | "from", Value::String(_)) => Ok(()),
        ("op" | "path" | "from", other) => Err(wrong_type(&format!("a string for `{name}`"), other)),
        _ => Err(format!("a JSONPatch has no field `{name}`").into()),
    }
}
