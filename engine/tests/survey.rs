//! A text is refused on its survey, so the survey must never count more than the parser finds.
#![cfg(test)]

mod support;

use mutalab_engine::report::{Diagnostics, Input};
use mutalab_model::json;
use mutalab_yaml::{Node, Survey, load, split_documents};
use serde_json::{Value, json};

fn survey(text: &str) -> Survey {
    Survey::of(text, 0..text.len())
}

/// Keys and values as the limit counts them, but for the values that are not written.
fn written_values(node: Node<'_>) -> usize {
    match node.value {
        Value::Object(_) => 2 + node.entries().map(|(_, child)| 1 + written_values(child)).sum::<usize>(),
        Value::Array(_) => 1 + node.items().map(written_values).sum::<usize>(),
        _ => usize::from(!node.written().is_empty()),
    }
}

#[test]
fn only_structure_counts_and_not_what_stands_in_strings_or_comments() {
    for (text, values) in [
        ("", 0),
        ("# a: [1, 2]\n", 0),
        ("a: 1 # b: [2]\n", 4),
        ("a: x, y, [z]\n", 4),
        ("a: http://b:80/c#d\n", 4),
        ("a: 'it''s: [1, 2]'\nb: \"\\\": [1,\n  2]\"\n", 6),
        ("a: |\n  b: [1, 2]\n\n  - c\nd: >-\n  e: f\n", 6),
        ("a: one\n  - two\n  \"three\nb: 1\n", 6),
        ("a:\n- b: 1\n  c: 2\n- - 3\nd: 4\n", 14),
        ("a:\r\n  b:\r\n    c: 1\r\n  d: 2\r\n", 12),
        ("a: &x !!str 1\nb: *x\n", 6),
        ("{\"a\":[1,\"b,c\",{\"d\":null}],e: two\n words}", 12),
    ] {
        assert_eq!(survey(text).values(), values, "{text:?}");
    }
}

#[test]
fn the_envelope_is_that_of_the_document_itself() {
    let expected = json!({"apiVersion": "v1", "kind": "A"});
    for text in [
        "apiVersion: v1 # c\r\nspec:\r\n  kind: B\r\nkind: 'A'\r\n",
        r#"{"apiVersion":"v1","kind":"A","b":{"kind":"B"}}"#,
    ] {
        assert_eq!(Value::from(survey(text).envelope), expected);
    }
}

#[test]
fn the_survey_of_every_case_is_at_most_what_is_parsed_and_nearly_all_of_it() {
    let (mut surveyed, mut parsed) = (0, 0);
    for (name, case) in support::all_cases() {
        let texts = [&case.scenario.policies, &case.scenario.resources, &case.scenario.cluster];
        for text in
            texts.into_iter().flat_map(|text| split_documents(text).into_iter().map(|part| text.get(part).unwrap()))
        {
            let Some(document) = load(text, &mut Diagnostics::new(Input::Resources)).pop() else { continue };
            let (survey, values) = (survey(text), written_values(document.root()));
            assert!(survey.values() <= values, "{name}: {} > {values}", survey.values());
            assert!(survey.footprint() <= json::footprint(&document.value), "{name}");
            (surveyed, parsed) = (surveyed + survey.values(), parsed + values);
        }
    }
    assert!(surveyed * 1000 >= parsed * 999, "{surveyed} of {parsed}");
}
