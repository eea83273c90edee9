//! The small languages that are written inside one string. An input's first byte chooses one.

use base64::{Engine, prelude::BASE64_STANDARD};
use fastrand::Rng;
use mutalab_engine::{Options, Scenario, evaluate_with};
use mutalab_go::{
    duration, float,
    regex::{self, Regex},
    semver::{self, Version},
    time::Time,
    wildcard, x509,
};
use mutalab_kube::{
    image::{self, Image},
    profile::Registry,
    quantity::{Quantity, QuantityError},
    selector::Selector,
};
use mutalab_model::fuel::Fuel;
use serde_json::json;

use crate::{joined, seeds, texts};

pub fn run(input: &[u8]) {
    let Some((language, rest)) = input.split_first() else { return };
    let [first, second, third] = &texts(rest);
    match language {
        b'c' => certificate(rest),
        b'd' => durations(first),
        b'f' => drop(float::parse(first).map(|number| (float::format(number), float::format_f32(number)))),
        b'i' => images(first),
        b'l' => location(first, second),
        b'q' => drop(quantities(first, second)),
        b'r' => regexes(first, second, third),
        b's' => selectors(first),
        b't' => times(first, second, third),
        b'v' => versions(first, second),
        b'w' => drop(wildcard::matches(first, second)),
        _ => {}
    }
}

fn certificate(der: &[u8]) {
    for label in ["CERTIFICATE", "CERTIFICATE REQUEST"] {
        let pem = format!("-----BEGIN {label}-----\n{}\n-----END {label}-----\n", BASE64_STANDARD.encode(der));
        drop((x509::decode(&pem), x509::decode_summary(&pem)));
    }
    drop(x509::decode(&String::from_utf8_lossy(der)));
}

fn durations(text: &str) {
    if let Ok(nanos) = duration::parse(text) {
        assert_eq!(duration::parse(&duration::format(nanos)), Ok(nanos));
    }
}

fn images(text: &str) {
    image::default_pull_policy(text);
    for image in [Image::kyverno(text, &Registry::default()), Image::registry_client(text)].into_iter().flatten() {
        image.info();
    }
}

/// Parses a Gatekeeper location, which can only be reached through a mutator.
fn location(location: &str, sub_path: &str) {
    let tests = if sub_path.is_empty() { json!([]) } else { json!([{"subPath": sub_path, "condition": "MustExist"}]) };
    let assign = json!({"apiVersion": "mutations.gatekeeper.sh/v1", "kind": "Assign", "metadata": {"name": "a"}, "spec": {
        "applyTo": [{"groups": [""], "versions": ["v1"], "kinds": ["Pod"]}],
        "location": location,
        "parameters": {"assign": {"value": "new"}, "pathTests": tests},
    }});
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: app}]}}";
    let scenario = Scenario { policies: assign.to_string(), resources: pod.to_owned(), ..Scenario::default() };
    evaluate_with(&scenario, &Options { checks: false, ..Options::default() });
}

fn quantities(left: &str, right: &str) -> Result<(), QuantityError> {
    drop(Quantity::stored(left));
    let (left, right) = (Quantity::parse(left)?, Quantity::parse(right)?);
    let results = [left.plus(right), left.minus(right), left.times(right), left.divided_by(right)];
    for result in results.into_iter().flatten().chain([left, left.round_up(-3)]) {
        drop((result.to_string(), result.as_i64(), result.to_f64(), result.cmp(&right)));
    }
    Ok(())
}

fn regexes(pattern: &str, text: &str, template: &str) {
    // With all the fuel, nested repeats would take most of the fuzzer's time.
    let fuel = Fuel::default();
    fuel.affords(fuel.left() - 100_000);
    drop(regex::random(pattern, Rng::with_seed(1), &fuel));
    if let Ok(regex) = Regex::new(pattern) {
        assert_eq!(regex.is_match(text), regex.captures_all(text).count() > 0);
        drop(regex.replace_all(text, template));
    }
}

fn selectors(text: &str) {
    let written = serde_json::from_str(text).unwrap_or_default();
    for selector in [Selector::parse_query(text), Selector::parse(&written)].into_iter().flatten() {
        let labels = selector.sample_labels();
        assert_eq!(selector.matches(Some(&labels)), selector.explain_mismatch(Some(&labels)).is_none());
    }
}

fn times(text: &str, layout: &str, step: &str) {
    let step = duration::parse(step).unwrap_or_default();
    for time in [Time::parse_rfc3339(text), Time::parse(layout, text)].into_iter().flatten() {
        for moved in [time.utc(), time.truncate(step)].into_iter().chain(time.add_nanos(step)) {
            drop((moved.rfc3339_nano(), moved.cron(), moved.unix(), moved.since(time)));
        }
    }
}

fn versions(text: &str, range: &str) {
    for version in [Version::parse(text), Version::parse_tolerant(text)].into_iter().flatten() {
        drop(semver::in_range(&version, range));
    }
}

const SAMPLES: [&[&str]; 20] = [
    &["d-1h30m0.5s20ms3µs"],
    &["f-1.5e21"],
    &["f0x1.8p-2"],
    &["iregistry.example.com:5000/a/b_c:1.2@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"],
    &["i[::1]:80/nginx"],
    &["lspec.containers[name: *].ports[containerPort: 80].'a\\'b'.\"c\"", "spec.containers[name: *]"],
    &["q1.5Gi", "-100m"],
    &["q12e6", "0.001Ki"],
    &["r(?i)^(?P<a>[a-z\\d_]+?)\\.(b|\\pL{2,5}|[[:^alpha:]])*$", "Ab1.éb", "${a}$2$$"],
    &["r(?sm:\\A.\\b)\\Q.\\E\\x{e9}\\101[^\\P{Greek}-]\\z", "a.éAβ", "$0"],
    &["r[0-9a-f]{8}(-x?){3}", "", ""],
    &["sa=b,c!=d,e in (f, g),!h,example.com/i notin (j),k>1"],
    &[r#"s{"matchLabels":{"a":"b"},"matchExpressions":[{"key":"c","operator":"NotIn","values":["d"]}]}"#],
    &["t2024-02-29T23:59:59.123456789+05:30", "2006-01-02T15:04:05.999999999Z07:00", "90m"],
    &["tMonday, 02-Jan-06 3:04:05 PM GMT+3", "Monday, 02-Jan-06 3:04:05 PM MST", "-1h"],
    &["tMon January  2 060 9999 -070000 ,000", "Mon January _2 002 2006 -070000 ,000", "1ns"],
    &["t1702691171", "1702691171", "24h"],
    &["v1.2.3-rc.1+build", ">=1.0.0 <2.x || !=3.1.x"],
    &["vv01.2", "1.2.0"],
    &["wa*b?c*", "aXXbYc"],
];

pub fn seeds(scenarios: &[Scenario]) -> Vec<Vec<u8>> {
    let mut found: Vec<Vec<u8>> = SAMPLES.into_iter().map(joined).collect();
    for text in scenarios.iter().flat_map(|scenario| [&scenario.policies, &scenario.resources]) {
        for (language, key) in [("l", "location"), ("i", "image"), ("q", "memory"), ("q", "cpu")] {
            let strings = seeds::strings(text, |found| found == key);
            found.extend(strings.into_iter().map(|string| [language, &string].concat().into()));
        }
        let blocks = text.split("-----").map(|block| block.replace("\\n", "").split_whitespace().collect::<String>());
        let certificates = blocks.filter(|block| block.starts_with("MI")).flat_map(|it| BASE64_STANDARD.decode(it));
        found.extend(certificates.map(|der| [vec![b'c'], der].concat()));
    }
    found
}
