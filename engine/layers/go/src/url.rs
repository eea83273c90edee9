//! Follows `net/url/url.go` of Go 1.26.
//!
//! URLs as Go reads them. URL crates follow the browser standard instead, which takes other texts and rewrites them.

use std::{fmt, net::Ipv6Addr};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~')
    .remove(b'$')
    .remove(b'&')
    .remove(b'+')
    .remove(b',')
    .remove(b'/')
    .remove(b':')
    .remove(b';')
    .remove(b'=')
    .remove(b'@');

#[derive(Debug, Default, PartialEq)]
pub struct Url {
    pub scheme: String,
    user: String,
    /// The host, with its port.
    pub host: String,
    /// The path, in its escaped form.
    pub path: String,
    /// The text after the scheme, if that text is no path, as in `mailto:a@b`.
    opaque: String,
    pub query: String,
    fragment: String,
}

/// Whether the text could be the target of an HTTP request, in which `#` has no special meaning.
pub fn is_request_uri(text: &str) -> bool {
    Url::read(text, true).is_some()
}

impl Url {
    pub fn parse(text: &str) -> Option<Self> {
        let (before, fragment) = text.split_once('#').unwrap_or((text, ""));
        let url = Self::read(before, false).filter(|_| is_request_uri(text) && has_valid_escapes(fragment))?;
        Some(Self { fragment: fragment.to_owned(), ..url })
    }

    fn read(text: &str, in_request: bool) -> Option<Self> {
        if text.contains(|it: char| it.is_ascii_control()) {
            return None;
        }
        let is_scheme = |it: &str| it.starts_with(|first: char| first.is_ascii_alphabetic()) && is_made_of(it, "+-.");
        let (scheme, rest) = text.split_once(':').filter(|(scheme, _)| is_scheme(scheme)).unwrap_or(("", text));
        let (mut rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let mut url = Self { scheme: scheme.to_ascii_lowercase(), query: query.to_owned(), ..Self::default() };
        if !rest.starts_with('/') && text != "*" {
            return (!scheme.is_empty()).then(|| Self { opaque: rest.to_owned(), ..url });
        }
        if let Some(after) = rest.strip_prefix("//")
            && (!scheme.is_empty() || !(in_request || after.starts_with('/')))
        {
            let (authority, path) = after.split_at_checked(after.find('/').unwrap_or(after.len()))?;
            let (user, host) = authority.rsplit_once('@').unwrap_or(("", authority));
            if !is_made_of(user, "-._:~!$&'()*+,;=%@") || !has_valid_escapes(user) || !is_host(host) {
                return None;
            }
            (url.user, url.host, rest) = (user.to_owned(), decode(host), path);
        }
        url.path = if is_made_of(rest, "-_.~!$&'()*+,;=:@[]%/") {
            rest.to_owned()
        } else {
            percent_encode(&percent_decode_str(rest).collect::<Vec<u8>>(), ESCAPED_IN_PATH).to_string()
        };
        has_valid_escapes(rest).then_some(url)
    }

    /// The names and values in the query. Go drops the pairs that it cannot read.
    pub fn query_pairs(&self) -> impl Iterator<Item = (String, String)> {
        let pairs =
            self.query.split('&').filter(|pair| !pair.is_empty() && !pair.contains(';') && has_valid_escapes(pair));
        pairs.map(|pair| {
            let pair = pair.replace('+', " ");
            let (name, value) = pair.split_once('=').unwrap_or((&pair, ""));
            (decode(name), decode(value))
        })
    }

    pub fn hostname_and_port(&self) -> (&str, &str) {
        let (name, port) = self.host.rsplit_once(':').filter(|(_, port)| is_port(port)).unwrap_or((&self.host, ""));
        (name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name), port)
    }
}

fn is_made_of(text: &str, punctuation: &str) -> bool {
    text.chars().all(|it| it.is_ascii_alphanumeric() || punctuation.contains(it))
}

fn is_port(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_host(host: &str) -> bool {
    let has_valid_shape = match host.strip_prefix('[') {
        Some(rest) => rest.rsplit_once(']').is_some_and(|(address, port)| {
            let address = address.split_once("%25").map_or(address, |(address, _zone)| address);
            address.parse::<Ipv6Addr>().is_ok() && (port.is_empty() || port.strip_prefix(':').is_some_and(is_port))
        }),
        None => !host.contains('[') && host.rsplit_once(':').is_none_or(|(_, port)| is_port(port)),
    };
    // In a host, Go lets no ASCII character be escaped except `%` itself.
    let may_be_escaped = |after: &str| after.starts_with("25") || !after.starts_with(|digit| digit < '8');
    has_valid_shape
        && is_made_of(&host.replace(|it: char| !it.is_ascii(), ""), "-_.~!$&'()*+,;=:[]<>\"%")
        && has_valid_escapes(host)
        && host.split('%').skip(1).all(may_be_escaped)
}

fn has_valid_escapes(text: &str) -> bool {
    text.split('%')
        .skip(1)
        .all(|after| after.get(..2).is_some_and(|code| code.bytes().all(|it| it.is_ascii_hexdigit())))
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

impl fmt::Display for Url {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [("", &self.scheme, ":"), ("//", &self.host, ""), ("", &self.path, ""), ("", &self.opaque, "")];
        let parts = parts.into_iter().chain([("?", &self.query, ""), ("#", &self.fragment, "")]);
        parts
            .filter(|(_, part, _)| !part.is_empty())
            .try_for_each(|(before, part, after)| write!(out, "{before}{part}{after}"))
    }
}
