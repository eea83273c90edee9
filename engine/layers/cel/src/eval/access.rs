//! Follows `interpreter/attributes.go` of cel-go 0.26 and 0.30.
//!
//! Reading names, fields, keys and items.

use mutalab_model::json::{self, Lookup};

use super::{Answer, Evaluator};
use crate::{
    error::{EvalError, excerpt},
    expr::{Access, Expr, Global, Holder, Op, Select},
    library::service,
    value::{Entries, Origin, Str, Value},
};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn global(&mut self, global: Global) -> Answer<'a> {
        self.meter.charge(1)?;
        let bindings = &self.scope.bindings;
        Ok(match global {
            Global::Object | Global::OldObject => {
                let object = if global == Global::Object { bindings.object } else { bindings.old_object };
                match bindings.schema {
                    Some(schema) => self.meter.work(json::weight(object)).map(|()| Value::typed(object, schema))?,
                    None => Value::borrowed(object),
                }
            }
            Global::NamespaceObject => Value::borrowed(bindings.namespace_object),
            Global::Params => Value::borrowed(bindings.params),
            Global::Exceptions => {
                let strings = |name| bindings.exceptions.list_at(&[name]).iter().map(Value::borrowed).collect();
                let lists =
                    ["allowedImages", "allowedValues"].map(|name| (name, Value::list(Origin::Strings, strings(name))));
                self.meter.steps(lists.iter().filter_map(|(_, list)| list.size()).sum())?;
                Value::record(lists)
            }
            Global::Request => match (Value::borrowed(bindings.request), bindings.request_objects) {
                (Value::Map(request), Some((object, old_object))) => {
                    self.meter.steps(request.len())?;
                    let mut entries = Entries::from_valid(request.iter());
                    entries.set(Str::Borrowed("object"), Value::borrowed(object));
                    entries.set(Str::Borrowed("oldObject"), Value::borrowed(old_object));
                    entries.into_value(Origin::Data)
                }
                (request, _) => request,
            },
            Global::Service(name) => service(name),
            Global::TypeName(name) => Value::Type(Str::Borrowed(name)),
            Global::Variables => return Err(EvalError::unsupported("`variables` as a whole is not simulated")),
            Global::Authorizer => {
                return Err(EvalError::unsupported("`authorizer` is not simulated: it asks the cluster's RBAC rules"));
            }
        })
    }

    fn variable(&mut self, name: &str) -> Answer<'a> {
        self.meter.charge(1)?;
        let variable = self.scope.variables.and_then(|variables| variables.get(name));
        let Some((index, Some(program))) = variable.map(|(index, variable)| (index, &variable.program)) else {
            return Err(format!("no such key: `{name}`").into());
        };
        self.scope.known(index).unwrap_or_else(|| {
            let answer = Evaluator::run(program, self.scope, self.meter, self.trace, self.depth);
            self.scope.keep(index, answer.clone());
            answer
        })
    }

    pub(super) fn select(&mut self, select: &'a Select) -> Answer<'a> {
        let Select { operand, field, access, holder } = select;
        if matches!(operand.op, Op::Global(Global::Variables)) {
            self.meter.charge(1)?;
            let value = self.variable(field)?;
            return Ok(self.accessed(Some(value), *access));
        }
        let (container, access) = self.container(operand, *access)?;
        self.meter.charge(u64::from(access != Access::Presence))?;
        let key = Value::String(Str::Borrowed(field));
        // An optional read finds no field in an initialiser. In cel-go 0.26 a plain step after an optional one does.
        let is_optional = || {
            select.access == Access::Optional
                || (access == Access::Optional && self.program.environment.has_later_cel_go())
        };
        let found = match (holder, &container) {
            (Holder::Object, Some(whole @ Value::Object(object))) if !is_optional() => {
                whole.weigh(self.meter)?;
                object.field(field).map(Value::as_read_from_object)
            }
            (Holder::GoStruct, Some(Value::Map(fields))) if access != Access::Plain => {
                fields.get(&key).filter(|value| value.size() != Some(0))
            }
            _ => return self.read(container, operand, &key, access),
        };
        Ok(self.accessed(found, access))
    }

    pub(super) fn index(&mut self, [operand, key]: &'a [Expr; 2], optional: bool) -> Answer<'a> {
        let (container, access) = self.container(operand, if optional { Access::Optional } else { Access::Plain })?;
        let key = self.eval(key)?;
        self.meter.charge(1)?;
        self.meter.work(key.text_bytes() / 8)?;
        if key.as_double().is_none() && !matches!(key, Value::String(_) | Value::Bool(_)) {
            return Err(format!("a value of type `{}` cannot be a key or an index", key.type_name()).into());
        }
        self.read(container, operand, &key, access)
    }

    /// Evaluates the operand of a field or index, and says how to read from it. Once one step of a path is optional,
    /// all later steps are. An optional that a plain step merely finds, as in `variables.x`, is an ordinary value with
    /// no keys.
    fn container(&mut self, operand: &'a Expr, access: Access) -> Result<(Option<Value<'a>>, Access), EvalError> {
        let is_step = matches!(operand.op, Op::Select(_) | Op::Index { .. });
        // Upstream charges one more for a path that begins at anything but a name.
        self.meter.charge(u64::from(!is_step && !matches!(operand.op, Op::Global(_) | Op::Local(_))))?;
        Ok(match self.eval(operand)? {
            Value::Optional(content) if !is_step || self.last_access == Access::Optional => {
                (content.as_deref().cloned(), if access == Access::Plain { Access::Optional } else { access })
            }
            other => (Some(other), access),
        })
    }

    fn read(&mut self, container: Option<Value<'a>>, written: &Expr, key: &Value<'a>, access: Access) -> Answer<'a> {
        let Some(container) = container else { return Ok(self.accessed(None, access)) };
        let found = find(&container, key, access)?;
        if let Some(key) = key.as_str() {
            let text = found.as_ref().filter(|_| access != Access::Presence).and_then(Value::as_str);
            self.scope.bindings.outside.note_key(key, text);
        }
        match found {
            None if access == Access::Plain => Err(self.missing(&container, written, key)),
            found => Ok(self.accessed(found, access)),
        }
    }

    fn accessed(&mut self, found: Option<Value<'a>>, access: Access) -> Value<'a> {
        self.last_access = access;
        match access {
            Access::Plain => found.unwrap_or(Value::Null),
            Access::Optional => Value::optional(found),
            Access::Presence => found.is_some().into(),
        }
    }

    fn missing(&self, container: &Value<'a>, written: &Expr, key: &Value<'a>) -> EvalError {
        let written = excerpt(self.program.text().as_str(), &written.range);
        let key = key.preview();
        let bare = key.trim_matches('"');
        EvalError::from(match container {
            Value::List(list) => format!("index out of bounds: {key}; the size of `{written}` is {}", list.len()),
            Value::Map(_) => {
                format!("no such key: `{bare}` in `{written}`; test for it first, or read it as an optional")
            }
            Value::Optional(_) => format!("no such key: `{bare}`, because `{written}` is an optional; unwrap it first"),
            Value::Null => format!("no such key: `{bare}`, because `{written}` is null"),
            other => format!("no such key: `{bare}`, because `{written}` is of type `{}`", other.type_name()),
        })
    }
}

/// Looks up a key or an index. A scalar simply lacks every key, but a list fails for a key that is no whole number.
fn find<'a>(container: &Value<'a>, key: &Value<'a>, access: Access) -> Result<Option<Value<'a>>, EvalError> {
    match container {
        Value::Map(map) => Ok(map.get(key)),
        Value::List(list) => match key.as_whole() {
            Some(index) => Ok(index.try_into().ok().and_then(|index| list.get(index))),
            None => Err(format!("a list has no key `{}`; it takes a whole number", key.preview()).into()),
        },
        Value::Object(patch) if patch.is_json_patch() => {
            let name = key.as_str().unwrap_or_default();
            let unset = match name {
                "op" | "path" | "from" => Some("".into()),
                "value" => Some(Value::Null),
                _ => None,
            };
            Ok(patch.field(name).cloned().or(unset.filter(|_| access == Access::Plain)))
        }
        _ => Ok(None),
    }
}
