//! Follows `extensions/cel/libs/http` of the kyverno/sdk that Kyverno 1.19.0 pins.
//!
//! `http.…`: calls to services, answered by the mocks.

use std::net::IpAddr;

use mutalab_go::url::Url;
use mutalab_model::report::Finding;
use serde_json::Value as Json;

use super::{as_protobuf, decoded};
use crate::{
    error::EvalError,
    eval::Answer,
    library::{Arguments, Offered, Topic},
    value::{Entries, Origin, Str, Value},
};

pub const HTTP: Topic = Topic {
    title: "HTTP",
    offered: Offered::KyvernoClusterWide,
    functions: &[
        ("<http>.Get|get(string) -> any", |call| send(call, "GET", Json::Null)),
        ("<http>.Get|get(string, map(string, string)) -> any", |call| send(call, "GET", Json::Null)),
        ("<http>.Post|post(string, any) -> any", |call| send(call, "POST", as_protobuf(call, 2)?)),
        ("<http>.Post|post(string, any, map(string, string)) -> any", |call| send(call, "POST", as_protobuf(call, 2)?)),
        ("<http>.Client|client(string) -> http", |call| match call.str(1) {
            bundle if bundle.is_empty() || bundle.contains("-----BEGIN CERTIFICATE-----") => Ok(call.value(0).clone()),
            _ => Err("the CA bundle holds no PEM certificate".into()),
        }),
    ],
};

/// The work that one outside call counts for, since the report keeps every call.
pub const CALL_BYTES: usize = 16 << 10;

/// Kyverno treats no status as an error. It adds `statusCode` to a body that is a map, and returns any other body as
/// `body` beside `statusCode`.
fn send<'a>(call: &Arguments<'_, 'a>, method: &str, body: Json) -> Answer<'a> {
    let (url, outside) = (call.str(1), call.outside()?);
    call.meter.work(CALL_BYTES + url.len())?;
    if is_blocked_by_default(url) {
        outside.report(Finding::hint(format!(
            "a default Kyverno installation refuses to call `{url}`; see its `--httpBlocklist` flag"
        )));
    }
    let reply = outside.http(method, url, body).map_err(EvalError::failed)?;
    let status = Value::Int(reply.status.into());
    let Value::Map(map) = decoded(call, &reply.body)? else {
        return Ok(Value::record([("body", decoded(call, &reply.body)?), ("statusCode", status)]));
    };
    let mut entries = Entries::from_valid(map.iter());
    entries.set(Str::Borrowed("statusCode"), status);
    Ok(entries.into_value(Origin::Data))
}

fn is_blocked_by_default(url: &str) -> bool {
    const HOSTS: [&str; 4] = ["localhost", "metadata.google.internal", "169.254.169.254", "169.254.169.253"];
    Url::parse(url).is_some_and(|url| {
        let (host, _) = url.hostname_and_port();
        HOSTS.contains(&host) || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
    })
}
