//! What Kyverno's CLI cannot show of JMESPath: positions, limits, and what comes from outside.
#![cfg(test)]

use mutalab_engine::{report::FindingCode, scenario::Mocks};
use mutalab_jmespath::{Data, Error, Expression, LazyMap, signatures};
use mutalab_kube::{Cluster, Outside};
use proptest::prelude::*;
use serde_json::{Value, json};

fn search_in(root: Data, text: &str) -> (Result<Value, Error>, Vec<FindingCode>) {
    let mocks = Mocks { now: Some("2026-03-01T12:00:00+01:00".to_owned()), ..Mocks::default() };
    let cluster = Cluster::default();
    let outside = Outside::new(&cluster, &mocks);
    let found = Expression::parse(text).and_then(|expression| expression.search(root, &outside));
    (found, outside.take_findings().iter().map(|finding| finding.code).collect())
}

fn search(text: &str) -> Result<Value, Error> {
    search_in(Data::json(&json!({"a": [1, "b", {"a": null}]})), text).0
}

#[test]
fn a_syntax_error_has_its_offset() {
    for (text, expected) in [("a.", 2), ("'é' b", 5), ("add(a, 1)", 7), ("a[?b = c]", 5), ("a || 'b", 5), ("", 0)] {
        assert!(matches!(search(text), Err(Error::Syntax { offset, .. }) if offset == expected), "{text}");
    }
}

#[test]
fn a_misspelt_function_is_given_the_nearest() {
    assert_eq!(
        search("to_uper('a')").unwrap_err().to_string(),
        "there is no function `to_uper`; did you mean `to_upper`?"
    );
}

#[test]
fn there_are_25_standard_functions_and_51_of_kyverno() {
    let names: std::collections::BTreeMap<&str, String> = signatures().collect();
    assert_eq!(names.len(), 25 + 51);
    assert_eq!(names["lookup"], "lookup(object|array, string|number)");
}

#[test]
fn what_grows_without_bound_meets_a_limit() {
    let doubled = |step: &str| format!("'ab'{}", format!(" | {step}").repeat(60));
    for text in [
        "(".repeat(1000),
        "a.".repeat(1000) + "a",
        "a.".repeat(100_000) + "a",
        doubled("[@, @]"),
        doubled("join('', [@, @])"),
        doubled("replace_all(@, '', @)"),
        format!("to_string({})[]", doubled("[@, @]")),
        format!("({0}) == ({0})", doubled("[@, @]")),
    ] {
        assert!(matches!(search(&text), Err(Error::Limit(_))), "{text:.40}");
    }
}

#[test]
fn the_clock_and_chance_come_from_outside() {
    assert_eq!(search("time_now()"), Ok(json!("2026-03-01T11:00:00Z")));
    assert_eq!(search("time_since('2006-01-02', '2026-03-01', '')"), Ok(json!("11h0m0s")));
    let drawn = search("[random('[a-z]{12}'), random('[a-z]{12}')]").unwrap();
    assert_ne!(drawn[0], drawn[1]);
    assert_eq!(search("random('[a-z]{12}')").unwrap(), drawn[0]);
}

#[test]
fn only_a_host_name_leaves_a_url_in_doubt() {
    let external = |url: &str| search_in(Data::Null, &format!("is_external_url('{url}')"));
    assert_eq!(external("http://10.1.2.3:80/a"), (Ok(json!(false)), vec![]));
    assert_eq!(external("https://user@[2001:db8::1]"), (Ok(json!(true)), vec![]));
    assert_eq!(external("https://example.com"), (Ok(json!(true)), vec![FindingCode::Incomplete]));
    assert!(external("example.com").0.is_err());
}

#[test]
fn an_int64_is_named_as_the_cause() {
    let object = json!({"n": 2, "list": [{"n": 2}, {"n": 1}]});
    let search = |text| search_in(Data::unstructured(&object), text);
    for text in ["add(n, `1`)", "abs(n)", "max(list[*].n)", "to_number(n)"] {
        assert!(matches!(search(text).0, Err(Error::Int64(_))), "{text}");
    }
    assert_eq!(search("n == `2`"), (Ok(json!(false)), vec![FindingCode::Hint]));
    assert_eq!(search("n == `3`"), (Ok(json!(false)), vec![]));
    assert_eq!(search("sort_by(list, &to_string(n))[0].n"), (Ok(json!(1)), vec![FindingCode::Incomplete]));
}

#[test]
fn a_lazy_map_is_asked_only_for_what_is_read() {
    struct Asked(std::cell::RefCell<Vec<String>>);
    impl LazyMap for Asked {
        fn get(&self, name: &str) -> Option<Data<'_>> {
            self.0.borrow_mut().push(name.to_owned());
            (name != "absent").then(|| Data::text("found"))
        }

        fn names(&self) -> Vec<&str> {
            vec!["present", "unused"]
        }
    }
    let scope = Asked(Default::default());
    assert_eq!(search_in(Data::lazy_map(&scope), "absent || present || unused").0, Ok(json!("found")));
    assert_eq!(scope.0.take(), ["absent", "present"]);
}

proptest! {
    #[test]
    fn no_call_panics(
        name in proptest::sample::select(signatures().map(|(name, _)| name).collect::<Vec<_>>()),
        arguments in proptest::collection::vec("a|@|&a|`-?1e(0|19|308)`|'[-0-9.eihm{(*\\[\\\\é]{0,6}'|a\\[-?9{1,18}::-?9{1,18}\\]", 0..4),
    ) {
        let text = format!("{name}({})", arguments.join(", "));
        // An error may hold NaN, which equals nothing, so the answers are compared as text.
        prop_assert_eq!(format!("{:?}", search(&text)), format!("{:?}", search(&text)));
    }
}
