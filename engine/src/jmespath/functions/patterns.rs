//! Regular expressions, wildcards, labels and ranges of versions.

use super::{Call, Error, Function, Type, Type::*, function};
use crate::go::{
    regex::{self, Regex},
    semver::{Version, in_range},
    wildcard,
};

const SUBJECT: Type = Either(&Text, &Number);

pub(super) const FUNCTIONS: &[Function] = &[
    function("regex_match", &[Text, SUBJECT], |call| Ok(compiled(call)?.is_match(&call.printed(1)).into())),
    function("regex_replace_all", &[Text, SUBJECT, SUBJECT], |call| {
        Ok(compiled(call)?.replace_all(&call.printed(1), &call.printed(2)).map_err(Error::Limit)?.into())
    }),
    function("regex_replace_all_literal", &[Text, SUBJECT, SUBJECT], |call| {
        Ok(compiled(call)?.replace_all_literal(&call.printed(1), &call.printed(2)).map_err(Error::Limit)?.into())
    }),
    function("random", &[Text], |call| match call.text(0) {
        "" => Err(call.error("needs a pattern")),
        pattern => Ok(regex::random(pattern, call.search.outside.random()).map_err(refusal)?.into()),
    }),
    function("pattern_match", &[Text, SUBJECT], |call| {
        charge_matching(call, call.text(0).len() / 16)?;
        Ok(wildcard::matches(call.text(0), &call.printed(1)).into())
    }),
    function("label_match", &[Object, Object], |call| {
        call.search.charge_whole(call.any(0))?;
        Ok(call.map(0).is_within(&call.map(1)).into())
    }),
    function("semver_compare", &[Text, Text], |call| {
        Ok(in_range(&Version::parse(call.text(0)).unwrap_or(Version::ZERO), call.text(1))?.into())
    }),
];

fn compiled(call: &Call) -> Result<Regex, Error> {
    let regex = Regex::new(call.text(0)).map_err(refusal)?;
    call.search.charge(regex.size())?;
    charge_matching(call, regex.size())?;
    Ok(regex)
}

fn refusal(message: String) -> Error {
    if regex::is_limit(&message) { Error::Limit(message) } else { Error::Failed(message) }
}

/// At worst, each part of the pattern is tried at each place in the text.
fn charge_matching(call: &Call, parts: usize) -> Result<(), Error> {
    call.search.charge_bytes(call.text(1).len().saturating_mul(parts))
}
