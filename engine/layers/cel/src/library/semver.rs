//! Follows `pkg/cel/library/semverlib.go` of k8s.io/apiserver 0.34.
//!
//! Semantic versions.

use std::cmp::Ordering;

use mutalab_go::semver::{Version, VersionError};

use super::{Arguments, Offered, Topic};
use crate::{
    error::EvalError,
    value::{OpaqueType, Value},
};

impl OpaqueType for Version {
    const NAME: &str = "Semver";
    const FULL_NAME: &str = "kubernetes.Semver";
}

pub const SEMVER: Topic = Topic {
    title: "Semantic versions",
    offered: Offered::Everywhere,
    functions: &[
        ("semver(string) -> Semver", |call| Ok(Value::opaque(parse(call)?.map_err(EvalError::failed)?))),
        ("semver(string, bool) -> Semver", |call| Ok(Value::opaque(parse(call)?.map_err(EvalError::failed)?))),
        ("isSemver(string) -> bool", |call| Ok(parse(call)?.is_ok().into())),
        ("isSemver(string, bool) -> bool", |call| Ok(parse(call)?.is_ok().into())),
        ("<Semver>.major() -> int", |call| Ok(call.opaque::<Version>(0)?.major.cast_signed().into())),
        ("<Semver>.minor() -> int", |call| Ok(call.opaque::<Version>(0)?.minor.cast_signed().into())),
        ("<Semver>.patch() -> int", |call| Ok(call.opaque::<Version>(0)?.patch.cast_signed().into())),
        ("<Semver>.isLessThan(Semver) -> bool", |call| Ok(order(call)?.is_lt().into())),
        ("<Semver>.isGreaterThan(Semver) -> bool", |call| Ok(order(call)?.is_gt().into())),
        ("<Semver>.compareTo(Semver) -> int", |call| Ok((order(call)? as i64).into())),
    ],
};

/// Parses the first argument, normalising it first if the second is true. Unlike blang/semver's tolerant parser,
/// Kubernetes does not trim the text.
fn parse(call: &Arguments<'_, '_>) -> Result<Result<Version, VersionError>, EvalError> {
    let text = call.scanned(0)?;
    let normalises = matches!(call.value(1), Value::Bool(true)) && text.trim() == text;
    Ok(if normalises { Version::parse_tolerant(text) } else { Version::parse(text) })
}

fn order(call: &Arguments<'_, '_>) -> Result<Ordering, EvalError> {
    Ok(call.opaque::<Version>(0)?.cmp(call.opaque(1)?))
}
