//! Regular expressions, wildcards, labels and ranges of versions.

use mutalab_go::{
    regex::{self, Regex},
    semver::{Version, in_range},
    wildcard,
};

use super::{Arguments, Error, Function, Type, Type::*, function};

const SUBJECT: Type = Either(&Text, &Number);

pub(super) const FUNCTIONS: &[Function] = &[
    function("regex_match", &[Text, SUBJECT], |call| Ok(compiled(call)?.is_match(&call.printed(1)).into())),
    function("regex_replace_all", &[Text, SUBJECT, SUBJECT], |call| {
        Ok(for_every_match(call)?.replace_all(&call.printed(1), &call.printed(2))?.into())
    }),
    function("regex_replace_all_literal", &[Text, SUBJECT, SUBJECT], |call| {
        Ok(for_every_match(call)?.replace_all_literal(&call.printed(1), &call.printed(2))?.into())
    }),
    function("random", &[Text], |call| match call.text(0) {
        "" => Err(call.error("needs a pattern")),
        pattern => Ok(regex::random(pattern, call.search.outside.random(), &call.search.outside.fuel)?.into()),
    }),
    function("pattern_match", &[Text, SUBJECT], |call| {
        call.search.charge_work(wildcard::looks(call.text(0)).saturating_mul(call.text(1).len()))?;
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

fn compiled(call: &Arguments) -> Result<Regex, Error> {
    let regex = Regex::new(call.text(0))?;
    call.search.charge_work(regex.compiling_work().saturating_add(regex.work(call.text(1))))?;
    Ok(regex)
}

fn for_every_match(call: &Arguments) -> Result<Regex, Error> {
    let regex = compiled(call)?;
    call.search.charge_work(regex.rereading_work(call.text(1), call.search.work_left()))?;
    Ok(regex)
}
