//! Functions that tell a value's type or convert it.

use mutalab_go::{float, json};

use super::{Arguments, Data, Error, Found, Function, Type::*, function};

pub(super) const FUNCTIONS: &[Function] = &[
    function("type", &[Any], type_name),
    function("not_null", &[Many(&Any)], |call| {
        Ok(call.values.iter().find(|argument| !argument.is_null()).cloned().unwrap_or(Data::Null))
    }),
    function("to_array", &[Any], |call| {
        Ok(if call.checked_list(0).is_ok() { call.any(0).clone() } else { Data::from_iter([call.any(0).clone()]) })
    }),
    function("to_string", &[Any], |call| match call.any(0) {
        text @ Data::Text(_) => Ok(text.clone()),
        other => {
            call.search.charge_whole(other)?;
            let value = other.to_value();
            call.search.outside.note_whole_value(&value);
            Ok(json::to_string(&value).into())
        }
    }),
    function("to_number", &[Any], |call| match call.any(0) {
        Data::Text(text) => Ok(float::parse(text).map_or(Data::Null, Data::Float)),
        Data::Float(number) => Ok((*number).into()),
        _ => type_name(call).map(|_| Data::Null),
    }),
    function("to_boolean", &[Text], |call| match call.text(0).to_lowercase().parse::<bool>() {
        Ok(flag) => Ok(flag.into()),
        Err(_) => Err(call.error(&format!("takes `true` or `false`, not `{}`", call.text(0)))),
    }),
];

fn type_name<'a>(call: &Arguments<'_, 'a>) -> Found<'a> {
    Ok(Data::text(match call.any(0) {
        Data::Null => "null",
        Data::Bool(_) => "boolean",
        Data::Float(_) => "number",
        Data::Text(_) => "string",
        Data::List(_) => call.checked_list(0).map(|_| "array")?,
        Data::Map(_) => "object",
        Data::Int(_) => return Err(Error::Int64(call.name)),
        Data::Reference(_) => return Err(call.error("cannot take an `&expression`")),
    }))
}
