//! Follows `pkg/cel/library/regex.go` of k8s.io/apiserver 0.34, and `ext/regex.go` of cel-go 0.30.
//!
//! Regular expressions, in Go's syntax.

use mutalab_go::regex::Regex;

use super::{Arguments, Offered, Topic, strings::at_most};
use crate::{error::EvalError, eval::Answer, value::Value};

pub const REGEX: Topic = Topic {
    title: "Regular expressions",
    offered: Offered::Everywhere,
    functions: &[
        ("<string>.matches(regex) -> bool", matches),
        ("matches(string, regex) -> bool", matches),
        ("<string>.find(regex) -> string", |call| Ok(call.regex()?.find_all(call.str(0)).next().unwrap_or("").into())),
        ("<string>.findAll(regex) -> list(string)", find_all),
        ("<string>.findAll(regex, int) -> list(string)", find_all),
    ],
};

pub const REPLACING: Topic = Topic {
    title: "Regular expressions",
    offered: Offered::Kyverno,
    functions: &[
        ("regex.replace(string, regex, string) -> string", replace),
        ("regex.replace(string, regex, string, int) -> string", replace),
        ("regex.extract(string, regex) -> optional(string)", |call| {
            let regex = with_one_group_at_most(call.regex()?)?;
            Ok(Value::optional(regex.captures_all(call.str(0)).next().and_then(extracted).map(Value::from)))
        }),
        ("regex.extractAll(string, regex) -> list(string)", |call| {
            call.strings(
                &mut with_one_group_at_most(call.regex_for_all()?)?.captures_all(call.str(0)).filter_map(extracted),
            )
        }),
    ],
};

fn matches<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    Ok(call.regex()?.is_match(call.str(0)).into())
}

fn find_all<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    call.strings(&mut call.regex_for_all()?.find_all(call.str(0)).take(at_most(call, 2)))
}

fn with_one_group_at_most(regex: Regex) -> Result<Regex, EvalError> {
    if regex.groups() > 1 { Err("the pattern may have one capturing group at most".into()) } else { Ok(regex) }
}

/// What a match extracts: the whole match if the pattern has no group, and otherwise the group unless it is empty.
fn extracted(captures: Vec<&str>) -> Option<&str> {
    captures.last().copied().filter(|found| captures.len() == 1 || !found.is_empty())
}

fn replace<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let count = at_most(call, 3);
    if count == 0 {
        return Ok(call.value(0).clone());
    }
    // Upstream notices a bad replacement only if something matches.
    let mut outcome = Ok(());
    let replaced = call.regex_for_all()?.replace_with(call.str(0), count, &mut |groups, out| {
        if outcome.is_ok() {
            outcome = expand(call, groups, out);
        }
    });
    outcome?;
    Ok(replaced?.into())
}

/// Appends the replacement for one match. In the replacement, `\1` is a group and `$1` is plain text.
fn expand(call: &Arguments<'_, '_>, groups: &[&str], out: &mut String) -> Result<(), EvalError> {
    call.meter.work(call.str(2).len())?;
    let mut characters = call.str(2).chars();
    while let Some(character) = characters.next() {
        match (character == '\\').then(|| characters.next()) {
            None | Some(Some('\\')) => out.push(character),
            Some(next) => {
                let group = next.and_then(|digit| groups.get(digit.to_digit(10)? as usize));
                let group =
                    group.ok_or("in the replacement, `\\` must be followed by `\\` or by the number of a group")?;
                call.meter.work(group.len())?;
                out.push_str(group);
            }
        }
    }
    Ok(())
}
