//! Follows `pkg/validation/strfmt` of the k8s.io/kube-openapi in Kubernetes 1.34.
//!
//! The `format`s of strings that the API server checks in a custom resource. CEL's `format` library shares some.

use std::{net::Ipv6Addr, sync::LazyLock};

use mutalab_go::{
    duration::{self, SECOND},
    mail,
    regex::Regex,
    time::Time,
    url,
};

use super::names;
use crate::server::{is_cidr, is_ip};

/// The formats that a pattern decides. A `card` is the number of a credit card, before its checksum is tested.
const PATTERNS: [(&str, &str); 11] = [
    ("bsonobjectid", "(?i)[0-9a-f]{24}"),
    (
        "card",
        r"4\d{12}(\d{3})?|5[1-5]\d{14}|6(011|5\d\d)\d{12}|3[47]\d{13}|3(0[0-5]|[68]\d)\d{11}|(2131|1800|35\d{3})\d{11}",
    ),
    ("clock", r"(?i)([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[+-]\d\d:\d\d)"),
    ("hexcolor", "(?i)#?([0-9a-f]{3}){1,2}"),
    ("hostletters", r"[0-9\p{S}\p{L}.-]+"),
    ("rgbcolor", r"rgb\((\s*(1?[1-9]?\d|10\d|2[0-4]\d|25[0-5])\s*,){2}\s*(1?[1-9]?\d|10\d|2[0-4]\d|25[0-5])\s*\)"),
    ("ssn", r"\d{3}[- ]\d\d[- ]\d{4}"),
    ("uuid", "(?i)[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}"),
    ("uuid3", "(?i)[0-9a-f]{8}-?[0-9a-f]{4}-?3[0-9a-f]{3}-?[0-9a-f]{4}-?[0-9a-f]{12}"),
    ("uuid4", "(?i)[0-9a-f]{8}-?[0-9a-f]{4}-?4[0-9a-f]{3}-?[89ab][0-9a-f]{3}-?[0-9a-f]{12}"),
    ("uuid5", "(?i)[0-9a-f]{8}-?[0-9a-f]{4}-?5[0-9a-f]{3}-?[89ab][0-9a-f]{3}-?[0-9a-f]{12}"),
];

/// The units of a duration that Go itself cannot read: the exact names, the start of the long name, and nanoseconds.
const UNITS: [(&[&str], &str, i64); 8] = [
    (&["ns"], "nano", 1),
    (&["us", "\u{b5}s"], "micro", 1_000),
    (&["ms"], "milli", 1_000_000),
    (&["s"], "sec", SECOND),
    (&["m"], "min", 60 * SECOND),
    (&["h", "hr"], "hour", 3_600 * SECOND),
    (&["d"], "day", 86_400 * SECOND),
    (&["w", "wk"], "week", 604_800 * SECOND),
];

/// Whether a text has a format. The server ignores dashes in a format's name, and lets an unknown format pass.
pub fn has_format(text: &str, format: &str) -> bool {
    match format.replace('-', "").as_str() {
        "byte" => is_base64(text),
        "cidr" => is_cidr(text),
        "creditcard" => is_card_number(text),
        "date" => parse_date(text).is_some(),
        "datetime" => {
            let mut parts = text.split(['t', 'T']);
            parts.next().and_then(parse_date).is_some() && parts.next().is_some_and(|clock| matches("clock", clock))
        }
        "duration" => parse_duration(text).is_some(),
        "email" => mail::is_address(text),
        "hostname" => is_hostname(text),
        "ipv4" => is_ip(text) && text.contains('.'),
        "ipv6" => text.parse::<Ipv6Addr>().is_ok(),
        "isbn" => is_isbn(text, 10) || is_isbn(text, 13),
        "isbn10" => is_isbn(text, 10),
        "isbn13" => is_isbn(text, 13),
        "k8slongname" => names::is_dns_subdomain(text),
        "k8sshortname" => names::is_dns_label(text),
        "mac" => is_mac(text),
        "uri" => url::is_request_uri(text),
        name @ ("bsonobjectid" | "hexcolor" | "rgbcolor" | "ssn" | "uuid" | "uuid3" | "uuid4" | "uuid5") => {
            matches(name, text)
        }
        _ => true,
    }
}

fn matches(name: &str, text: &str) -> bool {
    static COMPILED: LazyLock<[Option<Regex>; PATTERNS.len()]> =
        LazyLock::new(|| PATTERNS.map(|(_, pattern)| Regex::new(&format!("^(?:{pattern})$")).ok()));
    let regex = PATTERNS.iter().zip(COMPILED.iter()).find(|((known, _), _)| *known == name);
    regex.and_then(|(_, regex)| regex.as_ref()).is_some_and(|regex| regex.is_match(text))
}

pub fn parse_date(text: &str) -> Option<Time> {
    Time::parse("2006-01-02", text).ok()
}

/// Reads Go's durations. Failing that, it adds up each whole number that has a known unit, and ignores all other text.
pub fn parse_duration(text: &str) -> Option<i64> {
    if let Ok(nanos) = duration::parse(text) {
        return Some(nanos);
    }
    let (mut rest, mut total) = (text, None);
    while let Some((_, number)) = rest.find(|it: char| it.is_ascii_digit()).and_then(|at| rest.split_at_checked(at)) {
        let after_number = number.trim_start_matches(|it: char| it.is_ascii_digit());
        let word = after_number.trim_ascii_start();
        rest = word.trim_start_matches(|it: char| it.is_ascii_alphabetic() || it == '\u{b5}');
        let unit = word.strip_suffix(rest)?.to_ascii_lowercase();
        if !unit.is_empty() {
            let count: i64 = number.strip_suffix(after_number)?.parse().ok()?;
            let known =
                UNITS.iter().find(|(names, start, _)| names.contains(&unit.as_str()) || unit.starts_with(start));
            total = known.map(|(.., nanos)| count.wrapping_mul(*nanos).wrapping_add(total.unwrap_or(0))).or(total);
        }
    }
    total
}

fn is_base64(text: &str) -> bool {
    let body = text.trim_end_matches('=');
    !body.is_empty()
        && text.len().is_multiple_of(4)
        && text.len() - body.len() <= 2
        && body.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte))
}

/// A name without dots may have a dash only as its second character. Any other name ends in two or more letters.
fn is_hostname(text: &str) -> bool {
    let is_label = |label: &str| (1..=63).contains(&label.len()) && !label.starts_with('-');
    let has_shape = match text.rsplit_once('.') {
        None => is_label(text) && !text.chars().skip(2).any(|it| it == '-'),
        Some((start, top)) => {
            start.split('.').all(|label| is_label(label) && !label.ends_with('-'))
                && is_label(top)
                && top.chars().count() >= 2
                && top.chars().all(char::is_alphabetic)
        }
    };
    text.len() <= 255 && has_shape && matches("hostletters", text)
}

/// Whether the text is 6, 8 or 20 bytes in hex, in groups of one that `:` or `-` join, or of two that `.` joins.
fn is_mac(text: &str) -> bool {
    [(':', 2), ('-', 2), ('.', 4)].into_iter().any(|(separator, digits)| {
        text.split(separator).all(|group| group.len() == digits && group.bytes().all(|it| it.is_ascii_hexdigit()))
            && [12, 16, 40].contains(&(text.split(separator).count() * digits))
    })
}

fn is_card_number(text: &str) -> bool {
    let number = text.replace(|it: char| !it.is_ascii_digit(), "");
    let luhn = |(digit, place): (u8, usize)| {
        let value = usize::from(digit - b'0') << (place % 2);
        value / 10 + value % 10
    };
    matches("card", &number) && number.bytes().rev().zip(0..).map(luhn).sum::<usize>().is_multiple_of(10)
}

fn is_isbn(text: &str, length: usize) -> bool {
    let number = text.replace(|it: char| it == '-' || it.is_ascii_whitespace(), "");
    let term = |(digit, place): (char, u32)| match length {
        10 if (digit, place) == ('X', 9) => Some(100),
        10 => Some(digit.to_digit(10)? * (place + 1)),
        _ => Some(digit.to_digit(10)? * (1 + place % 2 * 2)),
    };
    let sum = || number.chars().zip(0..).map(term).sum::<Option<u32>>();
    number.len() == length && sum().is_some_and(|sum| sum.is_multiple_of(if length == 10 { 11 } else { 10 }))
}
