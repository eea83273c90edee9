//! Applying fixes to a Scenario's texts.
#![cfg(test)]

use mutalab_engine::{
    Scenario,
    assist::apply_fix,
    report::{Edit, Fix, Input},
    span::Span,
};
use serde_json::{Value, json};

fn merge(text: &str, fields: Value) -> String {
    let mut scenario = Scenario::default();
    scenario.set_text(Input::Mocks, text.to_owned());
    let fixed = apply_fix(&scenario, &Fix::new("", [Edit::Merge { input: Input::Mocks, fields }]));
    fixed.text(Input::Mocks).unwrap().to_owned()
}

#[test]
fn a_merge_keeps_comments() {
    let mock = json!({"http": [{"url": "/b"}]});
    assert_eq!(merge("# none yet", mock.clone()), "# none yet\nhttp:\n- url: /b\n");
    assert_eq!(
        merge("http:\n  - url: /a # first\nnow: x\n", mock.clone()),
        "http:\n  - url: /a # first\n  - url: /b\nnow: x\n"
    );
    assert_eq!(merge("http: []\n", mock.clone()), "http: [{url: \"/b\"}]\n");
    assert_eq!(merge("now: x # why\n", mock), "now: x # why\nhttp:\n- url: /b\n");
    assert_eq!(merge("a:\n  b: 1 # why\n", json!({"a": {"b": 2, "c": 3}})), "a:\n  b: 2 # why\n  c: 3\n");
}

#[test]
fn a_half_typed_text_still_takes_a_setting() {
    assert_eq!(merge("now: a\nhttp: [\n", json!({"now": "b"})), "http: [\nnow: b\n");
}

#[test]
fn spans_mean_the_text_before_any_edit() {
    let at = |column| Span { line: 1, column, end_line: 1, end_column: column + 1 };
    let fix = Fix::new("", [Edit::in_policy(at(1), "first"), Edit::in_policy(at(5), "third")]);
    let fixed = apply_fix(&Scenario { policies: "é b c".to_owned(), ..Scenario::default() }, &fix);
    assert_eq!(fixed.policies, "first b third");
}
