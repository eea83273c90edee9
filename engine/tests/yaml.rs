//! YAML in and out, and the places of things.
#![cfg(test)]

use mutalab_engine::report::{Diagnostic, DiagnosticCode, Diagnostics, Edit, Input};
use mutalab_yaml::{Document, Source, load, load_value, shape, to_inline, to_yaml};
use serde_json::{Value, json};

fn read(text: &str) -> (Vec<Document>, Vec<Diagnostic>) {
    let mut diagnostics = Diagnostics::new(Input::Policies);
    (load(text, &mut diagnostics), diagnostics.into_list())
}

fn values(text: &str) -> Vec<Value> {
    let (documents, diagnostics) = read(text);
    assert!(diagnostics.iter().all(|diagnostic| diagnostic.code == DiagnosticCode::Hint), "{diagnostics:?}");
    documents.into_iter().map(|document| document.value).collect()
}

fn edited(text: &str, edit: Edit) -> String {
    let Edit::Replace { span, text: new, .. } = edit else { panic!("not a replacement") };
    let mut text = text.to_owned();
    text.replace_range(Source::new(&text).range(span), &new);
    text
}

#[test]
fn plain_scalars_have_kubectls_types() {
    let text = "[y, No, yEs, ~, 0644, 0o644, 0888, 0x1F, -0b101, 1_000, 1e3, 1.0, 1.10, .5, 1:30, 1e400, 1.2.3, =, +inf, 'no', !!str 1, !!binary aGk=, !x 1]";
    let expected = json!([
        true, false, "yEs", null, 420, 420, 888, 31, -5, 1000, 1000, 1, 1.1, 0.5, "1:30", "1e400", "1.2.3", "=",
        "+inf", "no", "1", "hi", "1"
    ]);
    assert_eq!(values(text), [expected]);
    assert!(load_value("a: .inf").is_err());
}

#[test]
fn keys_are_typed_then_printed_and_the_last_wins() {
    assert_eq!(values("{yes: 1, 0644: 2, 1.50: 3, a: 4, a: 5}"), [json!({"true": 1, "420": 2, "1.5": 3, "a": 5})]);
}

#[test]
fn a_key_that_turns_into_a_boolean_is_pointed_out() {
    let text = "x: 1\ny: 2\nfalse: 3\n'on': 4";
    let (_, mut diagnostics) = read(text);
    assert_eq!(diagnostics.len(), 1);
    assert_eq!(edited(text, diagnostics.remove(0).fixes.remove(0).edits.remove(0)), text.replace('y', "\"y\""));
}

#[test]
fn a_merge_acts_where_it_stands() {
    let loaded = load_value("a: &a {k: 1}\nb: &b {k: 2, l: 2}\nc: {k: 0, <<: [*a, *b], l: 3, '<<': 4}").unwrap();
    assert_eq!(loaded["c"], json!({"k": 1, "l": 3, "<<": 4}));
}

#[test]
fn untidy_files_read_like_clean_ones() {
    let clean = [json!({"a": "x\ny\n"}), json!({"b": 1})];
    for text in [
        "\u{feff}a: |\r\n  x\r\n  y\r\n---\r\nb: 1\r\n",
        "---\n# nothing\n--- # more\na: |\n  x\n  y\n---\n\n---\nb: 1\n...\n",
        "{\n\t\"a\": \"x\\ny\\n\"\n}\n{\"b\":1}",
    ] {
        assert_eq!(values(text), clean, "{text}");
    }
}

#[test]
fn a_broken_document_names_its_cause_and_spares_the_others() {
    for (broken, cause) in [
        ("a:\n\tb: 1", "tab"),
        ("a:\n  b: {{ request.name }}", "quotes"),
        ("a:\n  b: {{ request.name }}-x", "quotes"),
        ("a:\n  b: {{ .Values.name }}", "Helm"),
        ("a: 1\n```", "fence"),
        ("a:\u{a0}1\nb: 2", "no-break"),
        ("// why\n{\"a\": 1}", "comment"),
        ("a: 1\n  b: 2", "indentation"),
        ("a: 1\nb: *missing", "anchor"),
    ] {
        let (documents, diagnostics) = read(&format!("x: 1\n---\n{broken}\n---\nz: 1"));
        assert_eq!(documents.len(), 2, "{broken}");
        assert_eq!(diagnostics[0].span.line, 4, "{broken}");
        assert!(diagnostics[0].message.contains(cause), "{}", diagnostics[0].message);
    }
}

#[test]
fn nesting_and_aliases_have_limits() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9));
    let bomb = format!("a0: &a0 x\n{}", (1..12).map(level).collect::<String>());
    for text in [bomb, "[".repeat(5000), "- ".repeat(200)] {
        assert_eq!(read(&text).1[0].code, DiagnosticCode::Limit);
    }
}

#[test]
fn a_part_of_a_string_is_found_in_every_style() {
    for text in [
        "k: é one\n  target two",
        "k: 'it''s\n\n  target two'",
        "k: \"a\\n\\u00e9\\\"\\\n  \\ target two\"",
        "k: |- # target\n  one\n\n    target two\n",
        "k: >\r\n  one\r\n  more target\r\n",
    ] {
        let string = read(text).0[0].root().get("k").unwrap().text().unwrap();
        let start = string.as_str().find("target").unwrap();
        let found = Source::new(text).range(string.span_of(start..start + 6));
        assert_eq!(found, text.rfind("target").map(|at| at..at + 6).unwrap(), "{text}");

        let changed = load_value(&edited(text, string.replace(start..start + 6, "\"a\": 'b'"))).unwrap();
        assert_eq!(changed["k"], string.as_str().replace("target", "\"a\": 'b'"));
    }
}

#[test]
fn a_block_ends_with_its_last_value() {
    let text = "a:\n  - b: 1\n    c:\n\n# next\nd: 2\n";
    let (documents, _) = read(text);
    assert_eq!(documents[0].root().get("a").unwrap().written(), "- b: 1\n    c:");
}

#[test]
fn setting_an_entry_keeps_comments() {
    for (before, after) in [
        ("m:\n- a: 1 # why\nz: 1", "m:\n- a: 1 # why\n  ops: [CREATE]\nz: 1"),
        ("m: [{a: 1}]", "m: [{a: 1, ops: [CREATE]}]"),
        ("x: &x 1\nm:\n- a: *x\n", "x: &x 1\nm:\n- a: *x\n  ops: [CREATE]\n"),
        ("x: &x 1\nm: [{a: *x, }]", "x: &x 1\nm: [{a: *x, ops: [CREATE], }]"),
        ("x: &x 1\nm:\n- ops: *x # why", "x: &x 1\nm:\n- ops: [CREATE] # why"),
        ("x: &x {ops: 1}\nm:\n- <<: *x", "x: &x {ops: 1}\nm:\n- <<: *x\n  ops: [CREATE]"),
        ("m:\n- ops:\n  - UPDATE\n  a: 1", "m:\n- ops: [CREATE]\n  a: 1"),
    ] {
        let edit = read(before).0[0].root().list("m").next().unwrap().set_entry("ops", &json!(["CREATE"]));
        assert_eq!(edited(before, edit), after);
    }
}

/// The answers here and in the next test are those of kubectl 1.34's decoder.
#[test]
fn what_kubectl_takes_is_taken() {
    for (text, expected) in [
        (r#"a: ["it\'s \\'", 'b\', "\'\'"]"#, json!(["it's \\'", "b\\", "''"])),
        ("a: \"one\\'\n  two\"#c\n", json!("one' two")),
        ("a: [kubectl, -f, -, {b: -}, [-]]#é", json!(["kubectl", "-f", "-", {"b": "-"}, ["-"]])),
        ("a: |#c\n  x\n", json!("x\n")),
        ("{\"a\": \"\\/ \\ud83d\\ude00 \u{7f} \u{92} \u{2028}\"}", json!("/ 😀 \u{7f} \u{92} \u{2028}")),
        (r#"a: "\\/""#, json!("\\/")),
        ("a:\tb\n  \t# c\n", json!("b")),
        ("a: |\n  b\n  \tc\n  \t\n", json!("b\n\tc\n\t\n")),
        ("a: |2\n  \tb\n", json!("\tb\n")),
        ("a: http://b/c?d", json!("http://b/c?d")),
    ] {
        assert_eq!(values(text), [json!({"a": expected})], "{text}");
    }
}

#[test]
fn what_kubectl_refuses_or_misreads_is_refused() {
    for (text, line, cause) in [
        (r#"a: "b\/c""#, 1, "only in JSON"),
        (r#"a: "\ud83d\ude00""#, 1, "only in JSON"),
        (r#"a: "\'\d""#, 1, "escape"),
        ("a: [http://b/c?d]", 1, "quotes"),
        ("a: {expression: b ? c}", 1, "quotes"),
        ("a: [?b]", 1, "quotes"),
        ("a: [::1]", 1, "quotes"),
        ("a: [system:, b]", 1, "part of the word"),
        ("a: 1\nexpression: !b.c && d", 2, "anchor"),
        ("a: b\u{2028}c", 1, "line break"),
        ("a: 1\n\t\nb: 2", 2, "tab"),
        ("a: 'b'\n  \t# c\nd: 2", 2, "tab"),
        ("a:\n  \tb: 1", 2, "tab"),
        ("a:\n-\tb", 2, "tab"),
        ("- - a\n  \t\n", 2, "tab"),
        ("a: |\n  \tb\n", 2, "tab"),
        ("a: |\n  b\n \t\nc: 1", 3, "tab"),
        ("a: 1\n--- {b: 2}", 2, "`---`"),
        ("a: 1\n...\nb: 2", 3, "ignores"),
    ] {
        let (documents, diagnostics) = read(text);
        assert_eq!((documents.len(), diagnostics[0].span.line), (0, line), "{text}");
        assert!(diagnostics[0].message.contains(cause), "{text}: {}", diagnostics[0].message);
    }
    assert_eq!(load_value("--- {a: 1}"), Ok(json!({"a": 1})));
}

#[test]
fn masking_has_a_limit() {
    let (_, diagnostics) = read(&format!("a: [{}]\n# {}", "-,".repeat(100), "x".repeat(1 << 20)));
    assert_eq!(diagnostics[0].code, DiagnosticCode::Limit);
}

#[test]
fn columns_count_characters_on_a_long_line() {
    let source = Source::new(&format!("é\n{}", "aé😀".repeat(1000)));
    for triples in [0, 146, 147, 500, 1000] {
        let span = source.span(3 + 7 * triples..3 + 7 * triples);
        assert_eq!((span.line, span.column as usize), (2, 3 * triples + 1));
        assert_eq!(source.range(span).start, 3 + 7 * triples);
    }
}

#[test]
fn a_long_list_of_words_is_cut() {
    assert_eq!(shape::both(&["a"; 60]), format!("{}`a` and 10 more", "`a`, ".repeat(49)));
}

#[test]
fn a_very_long_key_reads_back() {
    let value = json!({"k".repeat(2000): 1});
    assert_eq!(load_value(&to_yaml(&value)).as_ref(), Ok(&value));
    assert_eq!(load_value(&to_inline(&value)).as_ref(), Ok(&value));
}

#[test]
fn a_word_is_matched_with_names_of_about_its_length() {
    assert_eq!(shape::nearest("to_uper", ["to_lower", "to_upper"]), Some("to_upper"));
    assert_eq!(shape::nearest(&"to_upper".repeat(100_000), ["to_upper"; 1000]), None);
}
