//! Reading and building lists and maps.

use mutalab_go::float;
use mutalab_model::sort::SharedSort;

use super::{super::data, Arguments, Crash, Data, Found, Function, Type::*, function};

pub(super) const FUNCTIONS: &[Function] = &[
    function("length", &[Either(&Text, &Either(&Array, &Object))], |call| {
        Ok(Data::Float(match call.any(0) {
            Data::List(list) => list.count(),
            Data::Map(map) => {
                call.search.note_whole_read(map);
                map.count()
            }
            _ => call.text(0).chars().count(),
        } as f64))
    }),
    function("contains", &[Either(&Array, &Text), Any], contains),
    function("reverse", &[Either(&Array, &Text)], |call| match call.any(0) {
        Data::Text(text) => Ok(text.chars().rev().collect::<String>().into()),
        _ => Ok(call.list(0)?.iter().rev().collect()),
    }),
    function("map", &[Expression, Array], |call| call.list(1)?.iter().map(|item| call.apply(0, &item)).collect()),
    function("keys", &[Object], |call| Ok(call.search.walk(&call.map(0)).map(|(key, _)| Data::Text(key)).collect())),
    function("values", &[Object], |call| Ok(call.search.walk(&call.map(0)).map(|(_, item)| item).collect())),
    function("merge", &[Many(&Object)], merge),
    function("lookup", &[Either(&Object, &Array), Either(&Text, &Number)], lookup),
    function("items", &[Either(&Object, &Array), Text, Text], items),
    function("object_from_lists", &[Array, Array], object_from_lists),
];

fn contains<'a>(call: &Arguments<'_, 'a>) -> Found<'a> {
    let wanted = call.any(1);
    if let Data::Text(text) = call.any(0) {
        return Ok(matches!(wanted, Data::Text(part) if text.contains(&**part)).into());
    }
    for item in call.list(0)?.iter() {
        if item.is_collection() && item.describe() == wanted.describe() {
            return Err(Crash::Uncomparable { kind: item.describe() }.into());
        }
        if item.equals(wanted) {
            return Ok(true.into());
        }
    }
    Ok(false.into())
}

fn merge<'a>(call: &Arguments<'_, 'a>) -> Found<'a> {
    let mut entries = Vec::new();
    for argument in &call.values {
        let Data::Map(map) = argument else {
            return Err(Crash::MergeOfNoMap { found: argument.describe() }.into());
        };
        entries.extend(map.entries());
    }
    Ok(entries.into())
}

fn lookup<'a>(call: &Arguments<'_, 'a>) -> Found<'a> {
    let found = match (call.any(0), call.any(1)) {
        (Data::Map(map), Data::Text(key)) => call.search.field(map, key),
        (Data::Map(_), _) => return Err(call.error("needs a string as the key of a map")),
        (_, Data::Float(index)) if index.fract() == 0.0 => {
            call.checked_list(0)?.get(*index as usize).filter(|_| *index >= 0.0)
        }
        _ => return Err(call.error("needs a whole number as the index of a list")),
    };
    Ok(found.unwrap_or(Data::Null))
}

fn items<'a>(call: &Arguments<'_, 'a>) -> Found<'a> {
    let pairs: Vec<(Data, Data)> = if let Data::Map(map) = call.any(0) {
        call.search.note_whole_read(map);
        let mut entries = map.entries();
        entries.shared_sort_by(|(left, _), (right, _)| str::cmp(left, right));
        entries.into_iter().map(|(key, item)| (Data::Text(key), item)).collect()
    } else {
        (0..).map(|index| Data::Float(f64::from(index))).zip(call.checked_list(0)?.iter()).collect()
    };
    call.search.charge(pairs.len().saturating_mul(8))?;
    let [key_name, value_name] = [1, 2].map(|index| data::Str::Made(call.text(index).into()));
    let entry = |(key, value)| Data::from(vec![(key_name.clone(), key), (value_name.clone(), value)]);
    Ok(Data::List(data::List::Items(pairs.into_iter().map(entry).collect())))
}

fn object_from_lists<'a>(call: &Arguments<'_, 'a>) -> Found<'a> {
    let values = call.checked_list(1)?;
    let entries = call.checked_list(0)?.iter().enumerate().map(|(index, key)| {
        let key = match key {
            Data::Text(key) => key,
            Data::Float(number) => data::Str::Made(float::format_f32(number).into()),
            Data::Bool(flag) => data::Str::Made(flag.to_string().into()),
            other => return Err(call.error(&format!("cannot take {} as a key", other.describe()))),
        };
        Ok((key, values.get(index).unwrap_or(Data::Null)))
    });
    entries.collect::<Result<Vec<_>, _>>().map(Data::from)
}
