//! Follows `pkg/cel/library/urls.go` of k8s.io/apiserver 0.34.

use indexmap::IndexMap;
use mutalab_go::url::{Url, is_request_uri};

use super::{Arguments, Offered, Topic};
use crate::{
    eval::Answer,
    value::{Entries, OpaqueType, Origin, Value},
};

pub const URL: Topic = Topic {
    title: "URLs",
    offered: Offered::Everywhere,
    functions: &[
        ("url(string) -> URL", |call| {
            let refusal = || format!("`{}` is not an absolute URL or path", call.value(0).preview());
            Ok(Value::opaque(Url::parse(call.scanned(0)?).ok_or_else(refusal)?))
        }),
        ("isURL(string) -> bool", |call| Ok(is_request_uri(call.str(0)).into())),
        ("<URL>.getScheme() -> string", |call| Ok(call.opaque::<Url>(0)?.scheme.as_str().into())),
        ("<URL>.getHost() -> string", |call| Ok(call.opaque::<Url>(0)?.host.as_str().into())),
        ("<URL>.getHostname() -> string", |call| Ok(call.opaque::<Url>(0)?.hostname_and_port().0.into())),
        ("<URL>.getPort() -> string", |call| Ok(call.opaque::<Url>(0)?.hostname_and_port().1.into())),
        ("<URL>.getEscapedPath() -> string", |call| Ok(call.opaque::<Url>(0)?.path.as_str().into())),
        ("<URL>.getQuery() -> map(string, list(string))", query),
    ],
};

/// The query's values by name.
fn query<'a>(call: &Arguments<'_, 'a>) -> Answer<'a> {
    let url = call.opaque::<Url>(0)?;
    call.meter.steps(url.query.len())?;
    let mut values = IndexMap::<String, Vec<Value<'a>>>::new();
    for (name, value) in url.query_pairs() {
        values.entry(name).or_default().push(value.into());
    }
    let lists = values.into_iter().map(|(name, values)| (name.into(), Value::list(Origin::Strings, values)));
    Ok(Entries::from_valid(lists).into_value(Origin::Literal))
}

impl OpaqueType for Url {
    const NAME: &str = "URL";
    const FULL_NAME: &str = "kubernetes.URL";
}
