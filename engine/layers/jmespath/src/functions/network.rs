//! Image references and URLs.

use std::net::IpAddr;

use mutalab_kube::image::Image;
use mutalab_model::report::Finding;

use super::{Arguments, Found, Function, Type::*, function};

pub(super) const FUNCTIONS: &[Function] = &[
    function("image_normalize", &[Text], |call| {
        Ok(Image::kyverno(call.text(0), &call.search.outside.cluster.profile.kyverno.registry)?.to_string().into())
    }),
    function("is_external_url", &[Text], is_external_url),
];

fn is_external_url<'a>(call: &Arguments<'_, 'a>) -> Found<'a> {
    let url = call.text(0);
    let host = host(url).ok_or_else(|| call.error(&format!("finds no host in `{url}`")))?;
    let internal = match host.parse::<IpAddr>().map(|address| address.to_canonical()) {
        Ok(IpAddr::V4(address)) => address.is_loopback() || address.is_private(),
        Ok(IpAddr::V6(address)) => address.is_loopback() || address.is_unique_local(),
        Err(_) if host == "localhost" => true,
        Err(_) => {
            let internal = !host.contains('.') || host.ends_with(".svc") || host.ends_with(".local");
            call.search.outside.report(Finding::incomplete(format!(
                "`is_external_url` asks the cluster's DNS for `{host}`, which Mutalab cannot do; it was taken to be {}",
                if internal { "internal" } else { "external" }
            )));
            internal
        }
    };
    Ok((!internal).into())
}

fn host(url: &str) -> Option<&str> {
    let (scheme, rest) = url.split_once("//")?;
    let authority = rest.split(['/', '?', '#']).next()?.rsplit('@').next()?;
    let (host, port) = match authority.strip_prefix('[') {
        Some(bracketed) => bracketed.split_once(']').map(|(host, port)| (host, port.trim_start_matches(':')))?,
        None => authority.rsplit_once(':').unwrap_or((authority, "")),
    };
    let sound = (scheme.is_empty() || scheme.ends_with(':')) && port.bytes().all(|c| c.is_ascii_digit());
    (sound && !host.is_empty() && !host.contains(' ')).then_some(host)
}
