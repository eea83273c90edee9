//! Follows `ext/strings.go` of cel-go 0.26 and 0.30, and `pkg/cel/library/jsonpatch.go` of k8s.io/apiserver 0.34.
//!
//! Strings. Positions count characters, not bytes.

use mutalab_kube::profile::Feature;

use super::{Arguments, Offered, Topic};
use crate::{error::EvalError, eval::Answer, meter::scan_cost, value::Value};

pub const STRINGS: Topic = Topic {
    title: "Strings",
    offered: Offered::Everywhere,
    functions: &[
        ("<string>.contains(string) -> bool", |call| {
            call.charge(scan_cost(call.size(0)) * scan_cost(call.size(1)))?;
            Ok(call.str(0).contains(call.str(1)).into())
        }),
        ("<string>.startsWith(string) -> bool", |call| Ok(call.str(0).starts_with(affix(call)?).into())),
        ("<string>.endsWith(string) -> bool", |call| Ok(call.str(0).ends_with(affix(call)?).into())),
        ("<string>.charAt(int) -> string", |call| {
            Ok(call.str(0).get(byte_at(call, 1)?..).unwrap_or_default().chars().take(1).collect::<String>().into())
        }),
        ("<string>.indexOf|lastIndexOf(string) -> int", index_of),
        ("<string>.indexOf|lastIndexOf(string, int) -> int", index_of),
        ("<string>.lowerAscii() -> string", |call| Ok(call.scanned(0)?.to_ascii_lowercase().into())),
        ("<string>.upperAscii() -> string", |call| Ok(call.scanned(0)?.to_ascii_uppercase().into())),
        ("<string>.replace(string, string) -> string", replace),
        ("<string>.replace(string, string, int) -> string", replace),
        ("<string>.split(string) -> list(string)", split),
        ("<string>.split(string, int) -> list(string)", split),
        ("<string>.substring(int) -> string", substring),
        ("<string>.substring(int, int) -> string", substring),
        ("<string>.trim() -> string", |call| Ok(call.scanned(0)?.trim().into())),
        ("<list(string)>.join() -> string", join),
        ("<list(string)>.join(string) -> string", join),
        ("strings.quote(string) -> string", |call| Ok(quoted(call.scanned(0)?, |it| it.to_string()).into())),
    ],
};

pub const JSON_PATCH: Topic = Topic {
    title: "JSON Patch",
    offered: Offered::WithPatchTypes,
    functions: &[("jsonpatch.escapeKey(string) -> string", |call| {
        Ok(mutalab_model::json::child_pointer("", call.scanned(0)?).split_off(1).into())
    })],
};

/// The prefix or suffix to test for. Kubernetes charges for the whole text, and Kyverno for the affix.
fn affix<'c>(call: &Arguments<'c, '_>) -> Result<&'c str, EvalError> {
    call.scanned(call.is_kyverno().into())?;
    Ok(call.str(1))
}

/// An optional count, where a negative one means no limit.
pub fn at_most(call: &Arguments<'_, '_>, index: usize) -> usize {
    call.int_if_given(index).and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX)
}

/// The text in double quotes, with short escapes such as `\n`. `other` writes every other character.
pub fn quoted(text: &str, other: fn(char) -> String) -> String {
    const SHORT: [(char, &str); 9] = [
        ('\x07', "\\a"),
        ('\x08', "\\b"),
        ('\x0c', "\\f"),
        ('\n', "\\n"),
        ('\r', "\\r"),
        ('\t', "\\t"),
        ('\x0b', "\\v"),
        ('\\', "\\\\"),
        ('"', "\\\""),
    ];
    let escape =
        |it| SHORT.iter().find(|(known, _)| *known == it).map_or_else(|| other(it), |(_, short)| (*short).to_owned());
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// The byte at which a character begins. The end of the text counts as a position.
fn byte_of(text: &str, position: i64) -> Option<usize> {
    text.char_indices().map(|(byte, _)| byte).chain([text.len()]).nth(position.try_into().ok()?)
}

fn byte_at(call: &Arguments<'_, '_>, index: usize) -> Result<usize, EvalError> {
    call.meter.work(call.str(0).len())?;
    byte_of(call.str(0), call.int(index)).ok_or_else(|| out_of_range(call, index))
}

fn out_of_range(call: &Arguments<'_, '_>, index: usize) -> EvalError {
    format!("index out of range: {}; the size of `{}` is {}", call.int(index), call.value(0).preview(), call.size(0))
        .into()
}

fn index_of<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let (text, sought, backwards) = (call.str(0), call.str(1), call.name() == "lastIndexOf");
    call.charge(text.len() as u64 / 10)?;
    let size = call.size(0) as i64;
    let from =
        call.int_if_given(2).unwrap_or(if backwards { size - i64::from(!sought.is_empty() && size > 0) } else { 0 });
    // cel-go 0.26 finds the empty string at any position at all.
    if sought.is_empty() && !(0..=size).contains(&from) && !call.has(Feature::LaterCelGo) {
        return Ok(from.into());
    }
    if from < 0 {
        return Err(out_of_range(call, 2));
    }
    if sought.is_empty() {
        return Ok(from.min(size).into());
    }
    let found = byte_of(text, from).filter(|_| from < size).and_then(|start| {
        if backwards {
            text.get(..text.floor_char_boundary(start + sought.len()))?.rfind(sought)
        } else {
            Some(start + text.get(start..)?.find(sought)?)
        }
    });
    Ok(found.and_then(|byte| text.get(..byte)).map_or(Value::Int(-1), |before| before.chars().count().into()))
}

fn replace<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    call.charge(scan_cost(2 * call.size(0)))?;
    let (text, old, new, count) = (call.str(0), call.str(1), call.str(2), at_most(call, 3));
    call.meter.work(text.matches(old).take(count).count().saturating_mul(new.len()))?;
    Ok(text.replacen(old, new, count).into())
}

fn split<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    call.charge(scan_cost(2 * call.size(0)))?;
    let (text, separator, count) = (call.str(0), call.str(1), at_most(call, 2));
    if separator.is_empty() && count > 0 {
        // Rust sees an empty separator before the first character and after the last, and Go does not.
        return call.strings(&mut text.splitn(count.saturating_add(1), "").filter(|part| !part.is_empty()));
    }
    call.strings(&mut text.splitn(count, separator))
}

fn substring<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let text = call.scanned(0)?;
    let end = if call.int_if_given(2).is_some() { byte_at(call, 2)? } else { text.len() };
    let part = text.get(byte_at(call, 1)?..end);
    Ok(part.ok_or_else(|| format!("the substring starts at {}, after its end at {}", call.int(1), call.int(2)))?.into())
}

fn join<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let mut joined = String::new();
    for (index, item) in call.list(0).iter().enumerate() {
        let text = item.as_str().ok_or_else(|| call.mismatch())?;
        call.meter.work(8 + text.len() + call.str(1).len())?;
        joined.extend([if index == 0 { "" } else { call.str(1) }, text]);
    }
    call.charge(scan_cost(2 * joined.chars().count()))?;
    Ok(joined.into())
}
