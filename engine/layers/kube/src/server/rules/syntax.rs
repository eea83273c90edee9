//! The forms that strings must have, each with the words that explain it.

use std::net::Ipv6Addr;

use serde_json::Value;

use super::must;
use crate::{
    schema::names::{
        is_dns_label, is_dns_subdomain, is_label_value, is_letter_label, is_path_segment, is_qualified_name,
    },
    server::field_error::FieldErrors,
};

pub struct Syntax {
    pub accepts: fn(&str) -> bool,
    /// A phrase that reads after "must be".
    pub description: &'static str,
}

impl Syntax {
    pub fn check(&self, value: &Value, errors: &mut FieldErrors) {
        if value.as_str().is_some_and(|text| !(self.accepts)(text)) {
            must(value, &format!("be {}", self.description), errors);
        }
    }

    /// Checks the key of a map's entry, and places an error at the entry's value.
    pub fn check_key(&self, key: &str, value: &Value, errors: &mut FieldErrors) {
        if !(self.accepts)(key) {
            errors.at(value, &format!("has a key that is not {}", self.description));
        }
    }
}

pub const DNS_LABEL: Syntax = Syntax {
    accepts: is_dns_label,
    description: "a DNS label (up to 63 lower-case letters, digits and `-`, with no `-` at either end)",
};
pub const SUBDOMAIN: Syntax = Syntax {
    accepts: is_dns_subdomain,
    description: "a DNS name (up to 253 lower-case letters, digits, `-` and `.`, with a letter or digit at each end)",
};
/// The name of a class. A claim may give "" to ask for no class.
pub const CLASS_NAME: Syntax = Syntax { accepts: |text| text.is_empty() || is_dns_subdomain(text), ..SUBDOMAIN };
pub const DOMAIN_PATH: Syntax = Syntax {
    accepts: |text| text.split_once('/').is_some_and(|(domain, path)| is_dns_subdomain(domain) && !path.is_empty()),
    description: "a domain and a path, such as `example.com/controller`",
};
pub const HOST: Syntax = Syntax {
    accepts: |text| is_dns_subdomain(text.strip_prefix("*.").unwrap_or(text)),
    description: "a DNS name in lower case, which may begin with `*.`",
};
pub const SERVICE_NAME: Syntax = Syntax {
    accepts: is_letter_label,
    description: "a DNS label that begins with a letter (up to 63 lower-case letters, digits and `-`)",
};
pub const PATH_SEGMENT: Syntax = Syntax { accepts: is_path_segment, description: "a name without `/` or `%`" };
pub const LABEL_KEY: Syntax = Syntax {
    accepts: is_qualified_name,
    description: "a qualified name (an optional DNS prefix and `/`, then up to 63 letters, digits, `-`, `_` and `.`, \
                  with a letter or digit at each end)",
};
pub const LABEL_VALUE: Syntax = Syntax {
    accepts: is_label_value,
    description: "a label value (up to 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end)",
};
pub const PORT_NAME: Syntax = Syntax {
    accepts: |text| {
        text.len() <= 15
            && is_dns_label(text)
            && !text.contains("--")
            && text.contains(|c: char| c.is_ascii_lowercase())
    },
    description: "a port name (up to 15 lower-case letters, digits and single `-`, with at least one letter)",
};
pub const DATA_KEY: Syntax = Syntax {
    accepts: |text| {
        (1..=253).contains(&text.len())
            && text != "."
            && !text.starts_with("..")
            && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    },
    description: "a file name (letters, digits, `-`, `_` and `.`)",
};
pub const NO_BACKSTEPS: Syntax = Syntax { accepts: has_no_backsteps, description: "a path without `..`" };
pub const RELATIVE_PATH: Syntax = Syntax {
    accepts: |text| !text.starts_with('/') && has_no_backsteps(text),
    description: "a relative path without `..`",
};
pub const ABSOLUTE_PATH: Syntax = Syntax { accepts: |text| text.starts_with('/'), description: "an absolute path" };
pub const PERCENTAGE: Syntax =
    Syntax { accepts: |text| percentage(text).is_some(), description: "an integer, or a percentage such as `25%`" };
pub const IP: Syntax = Syntax { accepts: is_ip, description: "an IP address" };
pub const CIDR: Syntax = Syntax { accepts: is_cidr, description: "an IP range such as `10.0.0.0/8`" };

fn has_no_backsteps(path: &str) -> bool {
    path.split('/').all(|segment| segment != "..")
}

fn digits(text: &str) -> Option<i64> {
    text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()))
}

pub fn percentage(text: &str) -> Option<i64> {
    digits(text.strip_suffix('%')?)
}

/// Whether the text is an IP address. Leading zeros pass, because Kubernetes' older fields allow them.
pub fn is_ip(text: &str) -> bool {
    let is_octet = |part| digits(part).is_some_and(|number| number < 256);
    (text.split('.').count() == 4 && text.split('.').all(is_octet)) || text.parse::<Ipv6Addr>().is_ok()
}

pub fn is_cidr(text: &str) -> bool {
    let Some((address, bits)) = text.split_once('/') else { return false };
    is_ip(address) && digits(bits).is_some_and(|bits| bits <= if address.contains(':') { 128 } else { 32 })
}
