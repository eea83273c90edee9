//! Comparing, cutting and joining text.

use mutalab_go::case;

use super::{Arguments, Data, Found, Function, Type::*, function};

pub(super) const FUNCTIONS: &[Function] = &[
    function("starts_with", &[Text, Text], |call| Ok(call.text(0).starts_with(call.text(1)).into())),
    function("ends_with", &[Text, Text], |call| Ok(call.text(0).ends_with(call.text(1)).into())),
    // `compare` returns a Go int, so its result never equals the literal `0`, which is a float.
    function("compare", &[Text, Text], |call| Ok(Data::Int(call.text(0).cmp(call.text(1)) as i64))),
    function("equal_fold", &[Text, Text], |call| Ok(case::equal_fold(call.text(0), call.text(1)).into())),
    function("to_upper", &[Text], |call| Ok(case::to_upper(call.text(0)).into())),
    function("to_lower", &[Text], |call| Ok(case::to_lower(call.text(0)).into())),
    function("replace", &[Text, Text, Text, Number], |call| {
        replace(call, if call.number(3) <= -1.0 { usize::MAX } else { call.number(3) as usize })
    }),
    function("replace_all", &[Text, Text, Text], |call| replace(call, usize::MAX)),
    function("trim", &[Text, Text], |call| {
        call.search.charge_bytes(call.text(0).len().saturating_mul(call.text(1).len() / 64))?;
        Ok(call.text(0).trim_matches(|c| call.text(1).contains(c)).into())
    }),
    function("trim_prefix", &[Text, Text], |call| {
        Ok(call.text(0).strip_prefix(call.text(1)).unwrap_or(call.text(0)).into())
    }),
    function("truncate", &[Text, Number], |call| {
        Ok(call.text(0).chars().take(call.number(1) as usize).collect::<String>().into())
    }),
    function("split", &[Text, Text], split),
    function("join", &[Text, ArrayOf(&Text)], join),
    function("path_canonicalize", &[Text], |call| Ok(mutalab_go::path::clean(call.text(0)).into())),
];

fn replace<'a>(call: &Arguments<'_, 'a>, limit: usize) -> Found<'a> {
    let (text, old, new) = (call.text(0), call.text(1), call.text(2));
    call.search.charge_bytes(text.matches(old).take(limit).count().saturating_mul(new.len()))?;
    Ok(text.replacen(old, new, limit).into())
}

fn split<'a>(call: &Arguments<'_, 'a>) -> Found<'a> {
    let (text, separator) = (call.text(0), call.text(1));
    call.search.charge(text.matches(separator).count())?;
    // Go splits at an empty separator into the characters alone, whereas Rust adds an empty part at each end.
    Ok(text.split(separator).filter(|part| !separator.is_empty() || !part.is_empty()).map(Data::from).collect())
}

fn join<'a>(call: &Arguments<'_, 'a>) -> Found<'a> {
    let mut joined = String::new();
    for (index, item) in call.list(1)?.iter().enumerate() {
        let Data::Text(text) = item else { continue };
        call.search.charge_bytes(text.len() + call.text(0).len())?;
        joined.extend([if index > 0 { call.text(0) } else { "" }, &text]);
    }
    Ok(joined.into())
}
