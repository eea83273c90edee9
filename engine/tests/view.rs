//! Diffs as they are drawn, with their blame.
#![cfg(test)]

use mutalab_engine::{
    report::ResourceResult,
    view::{Chunk, Line, Mark, around_step, author_of, diff, fold, quote, result_diff, step_label},
};
use mutalab_yaml::Source;
use serde_json::json;

fn drawn(lines: &[Line]) -> String {
    let draw = |line: &Line| {
        let sign = match line.mark {
            Mark::Same => ' ',
            Mark::Added => '+',
            Mark::Removed => '-',
            Mark::Moved => '>',
        };
        format!("{sign}{}{}\n", line.text, line.step.map(|step| format!(" #{step}")).unwrap_or_default())
    };
    lines.iter().map(draw).collect()
}

fn traced() -> ResourceResult {
    ResourceResult {
        submitted: Some(json!({"list": [{"name": "a"}, {"name": "b"}, {"name": "c"}]})),
        original: Some(json!({"list": [{"name": "a"}, {"name": "b"}, {"name": "c"}], "default": 1})),
        object: json!({"list": [{"name": "new"}, {"name": "c"}, {"name": "a", "tty": true}], "default": 1}),
        steps: serde_json::from_value(json!([
            {"id": 0, "kind": "server", "patch": [{"op": "add", "path": "/default", "value": 1}]},
            {"id": 1, "name": "policy", "steps": [
                {"id": 2, "name": "tty", "patch": [{"op": "add", "path": "/list/0/tty", "value": true}]},
                {"id": 3, "patch": [{"op": "add", "path": "/list/0", "value": {"name": "new"}}]},
                {"id": 4, "patch": [{"op": "remove", "path": "/list/2"}]},
                {"id": 5, "patch": [{"op": "move", "from": "/list/2", "path": "/list/1"}]},
            ]},
        ]))
        .unwrap(),
        ..ResourceResult::default()
    }
}

#[test]
fn each_line_names_its_step_though_indices_shift() {
    let lines = result_diff(&traced(), None);
    let expected =
        " list:\n+- name: new #3\n>- name: c #5\n - name: a\n+  tty: true #2\n-- name: b #4\n default: 1 #0\n";
    assert_eq!(drawn(&lines), expected);
    assert!(matches!(fold(&lines, 1).last(), Some(Chunk::Server([_]))));
    assert_eq!(author_of(&traced().steps, None, "/list/2").map(|step| step.id), Some(2));
    assert_eq!(author_of(&traced().steps, None, "/default"), None);
}

#[test]
fn a_step_has_a_label_and_the_object_around_it() {
    assert_eq!(step_label(&traced().steps, 2), "policy › tty");
    let (before, after) = around_step(&traced(), 1).unwrap();
    assert_eq!(before, json!({"list": [{"name": "a"}, {"name": "b"}, {"name": "c"}], "default": 1}));
    assert_eq!(after, traced().object);
}

#[test]
fn only_the_changed_lines_of_a_text_are_marked() {
    let lines = diff(&json!({"on": "a\nb\nc\n"}), &json!({"on": "a\nB\nc\n"}));
    assert_eq!(drawn(&lines), " \"on\": |\n   a\n-  b\n+  B\n   c\n");
}

#[test]
fn filling_an_empty_map_adds_only_its_members() {
    let lines = diff(&json!({"a": {}, "b": []}), &json!({"a": {"k": 1}, "b": {}}));
    assert_eq!(drawn(&lines), " a:\n+  k: 1\n-b: []\n+b: {}\n");
}

#[test]
fn folding_keeps_the_parents_of_a_change() {
    let object = |last| json!({"top": {"a": 1, "b": 2, "c": 3, "d": last}});
    let lines = diff(&object(4), &object(5));
    assert_eq!(fold(&lines, 1), [Chunk::Shown(&lines[..1]), Chunk::Unchanged(&lines[1..3]), Chunk::Shown(&lines[3..])]);
}

#[test]
fn folding_keeps_the_key_of_a_text_with_a_blank_line() {
    let object = |last| json!({"data": {"a": 1, "b": 2, "script": format!("1\n\n2\n3\n4\n{last}\n")}});
    let lines = diff(&object(5), &object(6));
    assert_eq!(lines[3].text, "  script: |");
    assert!(fold(&lines, 1).contains(&Chunk::Shown(&lines[3..4])));
}

#[test]
fn a_quote_stands_on_one_line_and_is_cut_short() {
    let source = Source::new("a: |\r\n  'é  b' +\r\n\r\n    c\r\n");
    let span = source.span(8..source.text().len());
    assert_eq!(quote(&source, span, 10), "'é  b' + c");
    assert_eq!(quote(&source, span, 2), "'é…");
}

#[test]
fn an_emptied_list_does_not_read_as_null() {
    let lines = diff(&json!({"a": ["x"], "b": {"k": 1}}), &json!({"a": [], "b": {}}));
    assert_eq!(drawn(&lines), " a: []\n-- x\n b: {}\n-  k: 1\n");
}

#[test]
fn every_line_of_a_renamed_item_names_the_step_that_renamed_it() {
    let result = ResourceResult {
        submitted: Some(json!({"list": [{"name": "a", "tty": true}]})),
        object: json!({"list": [{"name": "b", "tty": true}], "other": 1}),
        steps: serde_json::from_value(json!([
            {"id": 0, "patch": [{"op": "replace", "path": "/list/0/name", "value": "b"}]},
            {"id": 1, "patch": [{"op": "add", "path": "/other", "value": 1}]},
        ]))
        .unwrap(),
        ..ResourceResult::default()
    };
    let lines = result_diff(&result, None);
    let authors = lines.iter().filter(|line| line.text.contains("tty")).map(|line| line.step);
    assert_eq!(authors.collect::<Vec<_>>(), [Some(0); 2]);
}
