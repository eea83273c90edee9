//! Go's details that no case file shows. The answers are those of Go 1.26 and apimachinery.
#![cfg(test)]

use mutalab_go::{
    duration, float, json,
    regex::{self, PatternProblem, Regex, RegexError},
    semver::Version,
    time::Time,
    wildcard,
};
use mutalab_kube::{
    image::{Image, default_pull_policy},
    quantity::Quantity,
};
use mutalab_model::fuel::Fuel;
use proptest::prelude::*;
use serde_json::json;

fn quantity(text: &str) -> Quantity {
    Quantity::parse(text).unwrap()
}

#[test]
fn floats_print_with_an_exponent_from_a_million() {
    let printed = [999_999.0, 1e6, 1_234_567.0, 0.0001, 0.00001, f64::NEG_INFINITY].map(float::format);
    assert_eq!(printed, ["999999", "1e+06", "1.234567e+06", "0.0001", "1e-05", "-Inf"]);
    assert_eq!(json::sprint(&json!({"b": [1_000_000, null], "a": "x"})), "map[a:x b:[1e+06 <nil>]]");
    assert_eq!(["1_0.5", "1__0", "_1", "1_e1"].map(float::parse), [Some(10.5), None, None, None]);
    assert_eq!(["1e999", "-nan", "0x10", "-Inf"].map(float::parse), [None, None, None, Some(f64::NEG_INFINITY)]);
}

#[test]
fn a_quantity_is_stored_in_canonical_form_unless_it_looks_canonical() {
    for (written, stored) in [
        ("0.5", "500m"),
        ("1.5Gi", "1536Mi"),
        ("1024Mi", "1Gi"),
        ("0.5Ki", "512"),
        ("1000", "1k"),
        ("12e4", "120e3"),
        ("0.0000000001", "1n"),
        ("16Ei", "9223372036854775807"),
        ("1.500", "1.500"),
        ("+1", "+1"),
    ] {
        assert_eq!(Quantity::stored(written).as_deref(), Ok(stored));
    }
    for text in ["", "1K", "1 Gi", "1e", "1.2.3", "1e99999999999"] {
        assert!(Quantity::parse(text).is_err(), "{text}");
    }
}

#[test]
fn quantities_compare_by_amount() {
    assert_eq!(quantity("1Ki"), quantity("1024000m"));
    assert!(quantity("-1e900") < quantity("1n") && quantity("1n") < quantity("1e900"));
    assert_eq!(["2k", "1000m", "1.0"].map(|text| quantity(text).as_i64()), [Some(2000), None, None]);
    assert_eq!(quantity("1500u").round_up(-3).to_string(), "2m");
    assert_eq!(quantity("1e900").plus(quantity("1")), None);
}

#[test]
fn only_latest_is_always_pulled() {
    let digest = format!("@sha256:{}", "a".repeat(64));
    for (image, policy) in [
        ("nginx".to_owned(), "Always"),
        ("localhost:5000/app".to_owned(), "Always"),
        (format!("nginx:latest{digest}"), "Always"),
        (format!("nginx{digest}"), "IfNotPresent"),
        ("nginx:1".to_owned(), "IfNotPresent"),
        ("Nginx".to_owned(), "IfNotPresent"),
        ("a".repeat(64), "IfNotPresent"),
    ] {
        assert_eq!(default_pull_policy(&image), policy, "{image}");
    }
}

#[test]
fn the_registry_client_fills_in_more_than_kyverno() {
    assert_eq!(Image::kyverno("nginx", &Default::default()).unwrap().to_string(), "docker.io/nginx:latest");
    assert_eq!(Image::registry_client("docker.io/nginx").unwrap().to_string(), "index.docker.io/library/nginx:latest");
    assert_eq!(Image::registry_client(&format!("a.b/app:1@sha256:{}", "0".repeat(64))).unwrap().tag, "");
    assert!(Image::registry_client("app:").is_err());
}

#[test]
fn a_tolerant_version_may_be_short() {
    assert_eq!(Version::parse_tolerant(" v01.2 ").unwrap().to_string(), "1.2.0");
    assert!(Version::parse_tolerant("1.2-rc").is_err());
    assert_eq!(Version::parse("1.0.0+a"), Version::parse("1.0.0+b"));
}

#[test]
fn a_time_keeps_its_offset_and_equals_the_same_instant() {
    let time = Time::parse_rfc3339("1969-12-31T23:59:59.250-01:30").unwrap();
    assert_eq!(time.rfc3339_nano(), "1969-12-31T23:59:59.25-01:30");
    assert_eq!((time.unix(), time.utc()), (5399, time));
    assert_eq!(Time::parse_rfc3339("9999-12-31T23:59:59Z").unwrap().add_nanos(duration::SECOND), None);
}

#[test]
fn a_bad_pattern_says_what_is_wrong_and_where() {
    for (pattern, offset, problem) in [
        ("é)b", 2, PatternProblem::UnopenedGroup),
        ("(ab", 3, PatternProblem::UnclosedGroup),
        ("[z-a]", 4, PatternProblem::BackwardRange),
    ] {
        let error = Regex::new(pattern).unwrap_err();
        assert_eq!(error, RegexError::Syntax { pattern: pattern.to_owned(), offset, problem });
        assert!(!error.is_limit());
    }
}

#[test]
fn an_oversized_pattern_is_refused() {
    for pattern in ["(".repeat(5000), "(a{1000}){2}".to_owned(), "\\pL".repeat(5000), "\\pL{1000}".repeat(20)] {
        assert!(Regex::new(&pattern).is_err(), "{pattern:.20}");
    }
    assert!(Regex::new(&format!("{}a{}", "(".repeat(50), ")*".repeat(50))).is_ok());
    assert!(Regex::new("").unwrap().replace_all(&"a".repeat(5000), &"b".repeat(5000)).is_err());
    assert!(regex::random(r"(\pL+)+", fastrand::Rng::with_seed(1), &Fuel::default()).is_err());
}

#[test]
fn what_is_repeated_no_times_costs_nothing() {
    let work = |depth| {
        let pattern = (0..depth).fold("a".to_owned(), |inner, _| format!("(?:(?:{inner}){{0}}){{1000}}"));
        Regex::new(&format!("{pattern}b")).unwrap().work("b")
    };
    assert_eq!(work(8), work(1));
}

proptest! {
    #[test]
    fn a_printed_duration_reads_back(nanos: i64, shift in 0..63) {
        prop_assert_eq!(duration::parse(&duration::format(nanos >> shift)), Ok(nanos >> shift));
    }

    #[test]
    fn a_wildcard_agrees_with_its_regex(pattern in "[aé*?]{0,6}", text in "[aéb]{0,6}") {
        let regex = Regex::new(&format!("^{}$", pattern.replace('?', ".").replace('*', ".*"))).unwrap();
        prop_assert_eq!(wildcard::matches(&pattern, &text), regex.is_match(&text));
    }

    #[test]
    fn a_random_text_matches_its_pattern(seed: u64) {
        let pattern = r"^[0-9a-f]{4}-(x|\pL{2,3})\.?$";
        let text = regex::random(pattern, fastrand::Rng::with_seed(seed), &Fuel::default()).unwrap();
        prop_assert!(Regex::new(pattern).unwrap().is_match(&text), "{}", text);
    }

    #[test]
    fn the_canonical_form_keeps_the_amount(text in "-?[0-9]{1,9}(\\.[0-9]{1,12})?(|m|k|G|Ki|Gi|e-?[0-9])") {
        prop_assert_eq!(quantity(&quantity(&text).to_string()), quantity(&text));
    }
}
