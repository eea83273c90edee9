//! Applying fixes to a Scenario's texts.
#![cfg(test)]

mod support;

use std::collections::BTreeSet;

use mutalab_engine::{
    Scenario,
    assist::{apply_fix, text_of},
    evaluate,
    report::{Diagnostics, Edit, Fix, Input},
    span::Span,
};
use mutalab_hcl as hcl;
use mutalab_yaml::{self as yaml, Document, Node, Reader};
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
    assert_eq!(merge("http:\n- url: /a\n", mock.clone()), "http:\n- url: /a\n- url: /b\n");
    assert_eq!(merge("http: []\n", mock.clone()), "http: [{url: \"/b\"}]\n");
    assert_eq!(merge("now: x # why\n", mock), "now: x # why\nhttp:\n- url: /b\n");
    assert_eq!(merge("a:\n  b: 1 # why\n", json!({"a": {"b": 2, "c": 3}})), "a:\n  b: 2 # why\n  c: 3\n");
    assert_eq!(merge("a: [1, # one\n  ] # all", json!({"a": [2]})), "a: [1, 2, # one\n  ] # all");
    assert_eq!(merge("{ # none\n}", json!({"a": 1})), "{a: 1 # none\n}");
    assert_eq!(merge("a: # why\n  1\nb: 2", json!({"a": 3})), "# why\na: 3\nb: 2");
}

#[test]
fn a_half_typed_text_still_takes_a_setting() {
    assert_eq!(merge("now: a\nhttp: [\n", json!({"now": "b"})), "http: [\nnow: b\n");
    assert_eq!(merge("now: a # why\nhttp: [\n", json!({"now": "b"})), "# why\nhttp: [\nnow: b\n");
}

#[test]
fn spans_mean_the_text_before_any_edit() {
    let at = |column| Span { line: 1, column, end_line: 1, end_column: column + 1 };
    let fix = Fix::new("", [Edit::in_policy(at(1), "first"), Edit::in_policy(at(5), "third")]);
    let fixed = apply_fix(&Scenario { policies: "é b c".to_owned(), ..Scenario::default() }, &fix);
    assert_eq!(fixed.policies, "first b third");
}

const INPUTS: [Input; 8] = [
    Input::Policies,
    Input::Compare,
    Input::Resources,
    Input::OldObject,
    Input::Cluster,
    Input::Request,
    Input::Mocks,
    Input::Setup,
];

fn offered(scenario: &Scenario) -> Vec<Fix> {
    let report = evaluate(scenario);
    let of_findings = report.results.into_iter().flat_map(|result| result.findings).map(|finding| finding.fixes);
    let of_diagnostics = report.diagnostics.into_iter().map(|diagnostic| diagnostic.fixes);
    of_diagnostics.chain(of_findings).chain(report.offers.into_iter().map(|offer| offer.fixes)).flatten().collect()
}

fn load(text: &str) -> Option<Vec<Document>> {
    let read = |found: &mut Diagnostics| match hcl::is_terraform(text) {
        true => hcl::load(text, found),
        false => yaml::load_as(Reader::Mutalab, text, found),
    };
    Diagnostics::new(Input::Policies).accept(read)
}

fn values(scenario: &Scenario) -> [Option<Vec<Value>>; 8] {
    INPUTS.map(|input| Some(load(&text_of(scenario, input))?.into_iter().map(|document| document.value).collect()))
}

/// The lines that a string runs over, where a `#` would be text.
fn string_lines(node: Node<'_>, lines: &mut BTreeSet<u32>) {
    let span = node.span();
    if node.as_str().is_some() && (span.line < span.end_line || node.style() == yaml::Style::Block) {
        lines.extend(span.line..=span.end_line + 1);
    }
    node.children().for_each(|child| string_lines(child, lines));
}

/// The Scenario with a comment above and beside each line that can take one, and those comments.
fn commented(scenario: &Scenario) -> (Scenario, Vec<String>) {
    let (mut scenario, mut comments) = (scenario.clone(), Vec::new());
    for input in INPUTS {
        let (old, mut new, mut taken) = (text_of(&scenario, input), String::new(), BTreeSet::new());
        load(&old).into_iter().flatten().for_each(|document| string_lines(document.root(), &mut taken));
        for (line, number) in old.lines().zip(1..) {
            let [above, beside] = ["above", "beside"].map(|place| format!("# {place} {input:?} {number}."));
            if taken.contains(&number) || line.contains("<<") {
                new += &format!("{line}\n");
            } else {
                new += &format!("{above}\n{line} {beside}\n");
                comments.extend([above, beside]);
            }
        }
        scenario.set_text(input, new);
    }
    (scenario, comments)
}

/// Most cases are in flow style, where a list has no line for a comment.
fn in_block_style(scenario: &Scenario) -> Scenario {
    let mut scenario = scenario.clone();
    for (input, documents) in INPUTS.into_iter().zip(values(&scenario)) {
        if let Some(documents) = documents {
            scenario.set_text(input, documents.iter().map(yaml::to_yaml).collect::<Vec<_>>().join("---\n"));
        }
    }
    scenario
}

#[test]
fn every_fix_keeps_every_comment_and_does_what_it_does_without_them() {
    let pasted: Vec<Scenario> = serde_yaml::from_str(include_str!("data/fixable.yaml")).unwrap();
    assert!(pasted.iter().all(|scenario| !offered(scenario).is_empty()));
    let cases = support::all_cases().into_iter().map(|(_, case)| case.scenario);
    let mut tried = BTreeSet::new();
    for (scenario, is_pasted) in pasted.into_iter().map(|it| (it, true)).chain(cases.map(|it| (it, false))) {
        // One case for each title is enough.
        let new_titles = offered(&scenario).into_iter().filter(|fix| tried.insert(fix.title.clone())).count();
        if new_titles == 0 && !is_pasted {
            continue;
        }
        for plain in [in_block_style(&scenario), scenario] {
            let (scenario, comments) = commented(&plain);
            let (fixes, plain_fixes) = (offered(&scenario), offered(&plain));
            assert_eq!(fixes.len(), plain_fixes.len(), "{}", yaml::to_yaml(&json!(scenario)));
            for (fix, plain_fix) in fixes.iter().zip(&plain_fixes) {
                let fixed = apply_fix(&scenario, fix);
                let all = INPUTS.map(|input| text_of(&fixed, input)).join("\n");
                let lost: Vec<&String> = comments.iter().filter(|comment| !all.contains(*comment)).collect();
                assert!(lost.is_empty(), "{} loses {lost:?}:\n{all}", fix.title);
                assert_eq!(values(&fixed), values(&apply_fix(&plain, plain_fix)), "{}:\n{all}", fix.title);
            }
        }
    }
    for title in ["Remove the server's own fields", "Spread it", "Convert to YAML", "Wrap it", "Remove DELETE", "Sort"]
    {
        assert!(tried.iter().any(|tried| tried.starts_with(title)), "{title} is not among {tried:?}");
    }
}

#[test]
fn a_comment_stays_with_its_key() {
    let fixed = |input: Input, text: &str| {
        let mut scenario = Scenario::default();
        scenario.set_text(input, text.to_owned());
        text_of(&apply_fix(&scenario, &offered(&scenario)[0]), input)
    };
    let exported = "# Mine.\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  uid: a # gone\n  name: a # why\ndata:\n  # A script.\n  a: |\n    # text\n";
    assert_eq!(fixed(Input::Resources, exported), exported.replace("uid: a ", ""));

    let terraform = "// Mine.\nresource \"kubectl_manifest\" \"a\" {\n  /* Two\n  lines. */\n  yaml_body = <<EOT\n\
                     apiVersion: v1 # old\nkind: ConfigMap\ndata:\n  a: |\n    # text\nEOT\n}\n";
    let expected = "# Mine.\n# Two\n#  lines.\napiVersion: v1 # old\nkind: ConfigMap\ndata:\n  a: |\n    # text\n";
    assert_eq!(fixed(Input::Policies, terraform), expected);
}
