//! The version of Kubernetes: how it is written and pinned, and what is said of the others.

use mutalab_engine::{
    Kubernetes, Prepared,
    assist::with_version_pinned,
    link,
    report::{DiagnosticCode, Input, Relation, Severity},
};

use super::*;

fn on(version: &str, scenario: Scenario) -> Scenario {
    Scenario { setup: text(&format!("kubernetes: {version}")), ..scenario }
}

/// A MutatingAdmissionPolicy for Pods that adds one value, and its binding.
fn adding(version: &str, path: &str, value: &str) -> Vec<Value> {
    let api_version = format!("admissionregistration.k8s.io/{version}");
    let rule = json!({"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"]});
    let expression = format!("[JSONPatch{{op: 'add', path: '{path}', value: {value}}}]");
    let spec = json!({
        "matchConstraints": {"resourceRules": [rule]},
        "reinvocationPolicy": "Never",
        "mutations": [{"patchType": "JSONPatch", "jsonPatch": {"expression": expression}}],
    });
    let document = |kind, spec| object(&api_version, kind, json!({"name": "p"}), json!({"spec": spec}));
    vec![
        document("MutatingAdmissionPolicy", spec),
        document("MutatingAdmissionPolicyBinding", json!({"policyName": "p"})),
    ]
}

fn panicking() -> Scenario {
    panicking_in("v1")
}

fn panicking_in(version: &str) -> Scenario {
    scenario(&adding(version, "/spec/imagePullSecrets", "[Object.spec.imagePullSecrets{name: 'login'}]"), &pod())
}

fn notes(result: &ResourceResult) -> Vec<&Finding> {
    result.findings.iter().filter(|finding| finding.code == FindingCode::VersionNote).collect()
}

#[test]
fn a_version_is_read_as_tools_and_providers_write_it() {
    let spellings = [
        ("1.36", "1.36"),
        ("v1.36", "1.36"),
        ("1.36+", "1.36"),
        ("1.36.x", "1.36"),
        (" 1.36.2 ", "1.36.2"),
        ("v1.36.2-eks-1", "1.36.2"),
        ("v1.35.7-gke.1200", "1.35.7"),
        ("v1.34.1+k3s1", "1.34.1"),
        ("", "1.37"),
    ];
    for (written, meant) in spellings {
        assert_eq!(written.parse::<Kubernetes>().unwrap().to_string(), meant);
    }
    for written in ["1.33", "1.38", "2.36", "1", "1.3", "1.360", "1.36.", "1.36.2.1", "1.+36", "latest", "v"] {
        assert!(written.parse::<Kubernetes>().is_err(), "{written}");
    }
}

#[test]
fn a_version_that_is_lacking_is_answered_with_those_that_are_there() {
    for (key, written) in [("kubernetes", "1.33"), ("kubernetes", "1.40"), ("compareKubernetes", "v1.38.0")] {
        let setup = text(&format!("engineOnly: false\n{key}: {written}"));
        let report = evaluate(&Scenario { setup, ..scenario(&[], &pod()) });
        let [error] = report.diagnostics.as_slice() else { panic!("{:?}", report.diagnostics) };
        assert_eq!((error.input, error.span.line), (Input::Setup, 2));
        assert_eq!(error.message, format!("Mutalab knows Kubernetes 1.34, 1.35, 1.36 and 1.37, and not `{written}`"));
    }
}

#[test]
fn a_note_names_the_releases_that_would_answer_otherwise() {
    let newest = result(&panicking());
    let [note] = notes(&newest)[..] else { panic!("{:?}", newest.findings) };
    assert!(note.message.starts_with("on Kubernetes 1.34, the result differs") && note.message.contains("panics"));
    assert_eq!((newest.verdict.tone, note.severity), (Tone::Success, Severity::Note));

    let oldest = result(&on("1.34", panicking_in("v1beta1")));
    let [note] = notes(&oldest)[..] else { panic!("{:?}", oldest.findings) };
    assert!(note.message.starts_with("on Kubernetes 1.35, 1.36 and 1.37,"), "{}", note.message);
    assert_eq!(
        json!(note.patch),
        json!([{"op": "add", "path": "/spec/imagePullSecrets", "value": [{"name": "login"}]}])
    );

    let unpatched = result(&on("1.36.4", panicking()));
    assert!(notes(&unpatched)[0].message.contains("1.36 and 1.37 with their newest patches"));
}

#[test]
fn a_note_shows_the_field_that_another_release_drops() {
    let scenario = scenario(&[merging(json!({"spec": {"hostnameOverride": "web"}}))], &pod());
    let newest = result(&scenario);
    assert_eq!(json!(notes(&newest)[0].patch), json!([{"op": "remove", "path": "/spec/hostnameOverride"}]));
    let oldest = result(&on("1.34", scenario));
    assert_eq!(
        json!(notes(&oldest)[0].patch),
        json!([{"op": "add", "path": "/spec/hostnameOverride", "value": "web"}])
    );
}

#[test]
fn a_note_points_at_what_another_release_refuses_in_a_policy() {
    let result = result(&scenario(&adding("v1", "/spec/containers/0/args", "['b', 'a'].sort()"), &pod()));
    let [note] = notes(&result)[..] else { panic!("{:?}", result.findings) };
    assert!(note.message.starts_with("on Kubernetes 1.34, a policy is refused") && note.span.is_some());
}

#[test]
fn no_other_release_is_run_for_a_request_that_meets_no_difference() {
    let fuel = |scenario: &Scenario| {
        let prepared = Prepared::new(scenario, &Options::default());
        prepared.admit(&prepared.requests()[0]).fuel
    };
    // With a compared version there are exactly two runs, and no search for a note.
    let twice = |scenario: &Scenario| fuel(&Scenario { setup: text("compareKubernetes: 1.37"), ..scenario.clone() });
    let labelled = scenario(&[labelling()], &pod());
    assert_eq!(2 * fuel(&labelled), twice(&labelled));
    assert!(2 * fuel(&panicking()) > twice(&panicking()));
}

#[test]
fn a_compared_version_gives_the_relation() {
    let compared = |own: &str, other: &str, scenario: Scenario| {
        let setup = text(&format!("kubernetes: {own}\ncompareKubernetes: {other}"));
        let comparison = result(&Scenario { setup, ..scenario }).comparison.unwrap();
        assert_eq!(comparison.kubernetes.as_deref(), Some(other));
        comparison.relation
    };
    assert_eq!(compared("1.34", "1.37", panicking_in("v1beta1")), Relation::NewlyAdmitted);
    assert_eq!(compared("1.37", "1.35.7", panicking_in("v1beta1")), Relation::NewlyRefused);
    assert_eq!(compared("1.35", "1.37", panicking_in("v1beta1")), Relation::Same);
    assert_eq!(compared("1.37", "1.35", panicking()), Relation::Unknown);
    let gated = scenario(&[merging(json!({"spec": {"hostnameOverride": "web"}}))], &pod());
    assert_eq!(compared("1.34", "1.35", gated), Relation::Changed);
    let sorting = scenario(&adding("v1", "/spec/containers/0/args", "['b', 'a'].sort()"), &pod());
    assert_eq!(compared("1.37", "1.34", sorting), Relation::Unknown);
}

#[test]
fn the_compared_policies_run_on_the_compared_version() {
    let mended = adding("v1beta1", "/spec/imagePullSecrets", "[{'name': 'login'}]");
    let scenario = Scenario { compare: stream(&mended), setup: text("compareKubernetes: 1.34"), ..panicking() };
    assert!(result(&scenario).comparison.unwrap().same);
}

#[test]
fn an_admission_policy_is_told_what_its_cluster_needs() {
    let told = |kubernetes, version| {
        let scenario = on(kubernetes, scenario(&adding(version, "/spec/hostname", "'web'"), &pod()));
        (evaluate(&scenario).diagnostics, scenario)
    };
    assert_eq!(told("1.36", "v1").0, []);
    let (diagnostics, _) = told("1.35", "v1beta1");
    assert!(diagnostics[0].message.contains("--feature-gates=MutatingAdmissionPolicy=true") && diagnostics.len() == 1);
    for (kubernetes, version, severity, left) in
        [("1.35", "v1", Severity::Warning, 1), ("1.36", "v1beta1", Severity::Note, 0)]
    {
        let (diagnostics, scenario) = told(kubernetes, version);
        assert_eq!(diagnostics[0].severity, severity);
        let fixed = evaluate(&apply_fix(&scenario, &diagnostics[0].fixes[0])).diagnostics;
        assert!(fixed.len() == left && fixed.iter().all(|diagnostic| diagnostic.fixes.is_empty()));
    }
}

#[test]
fn a_policy_that_the_cluster_does_not_accept_is_run_and_is_no_success() {
    let run = |kubernetes, version, value| {
        result(&on(kubernetes, scenario(&adding(version, "/spec/hostname", value), &pod())))
    };
    for (kubernetes, version, value, why) in [
        ("1.34", "v1", "'web'", "not in `v1`, but in `v1beta1`"),
        ("1.35", "v1", "'web'", "not in `v1`, but in `v1beta1`"),
        ("1.37", "v1alpha1", "'web'", "in `v1alpha1` only with"),
        ("1.37", "v1", "string(['a'].includes('a'))", "--min-compatibility-version"),
    ] {
        let result = run(kubernetes, version, value);
        assert_eq!((result.outcome, result.verdict.tone), (Outcome::Mutated, Tone::Caution));
        assert!(finding(&result, FindingCode::Incomplete).message.contains(why) && !result.succeeded());
    }
    assert!(notes(&run("1.34", "v1", "'web'"))[0].message.starts_with("on Kubernetes 1.36 and 1.37,"));
    for (kubernetes, version) in [("1.34", "v1beta1"), ("1.34", "v1alpha1"), ("1.37", "v1beta1"), ("1.36", "v1")] {
        let result = run(kubernetes, version, "'web'");
        assert_eq!((result.verdict.tone, notes(&result).len()), (Tone::Success, 0));
    }
}

#[test]
fn cluster_policies_get_one_note_of_their_deprecation() {
    let policies = [labelling(), classic("q", json!({"mutate": {"patchStrategicMerge": {"spec": {"hostname": "a"}}}}))];
    let report = evaluate(&Scenario { compare: stream(&policies), ..scenario(&policies, &pod()) });
    let [note] = report.diagnostics.as_slice() else { panic!("{:?}", report.diagnostics) };
    assert_eq!((note.code, note.severity), (DiagnosticCode::Deprecated, Severity::Note));
}

#[test]
fn pinning_names_the_newest_release_and_keeps_what_is_written() {
    let pinned = |setup| json!(with_version_pinned(&Scenario { setup, ..Scenario::default() }).setup);
    assert_eq!(pinned(Section::default()), json!({"kubernetes": "1.37"}));
    assert_eq!(pinned(text("engineOnly: true # why\n")), "engineOnly: true # why\nkubernetes: \"1.37\"\n");
    for kept in ["kubernetes: v1.35.2-eks-1", "kubernetes: 1.20", "kyverno: ["] {
        assert_eq!(pinned(text(kept)), kept);
    }
    let scenario = with_version_pinned(&scenario(&[labelling()], &pod()));
    let fragment = link::readable_fragment(&scenario, &link::View::default()).unwrap();
    assert!(fragment.ends_with("&kubernetes=1.37"));
    assert!(matches!(link::parse(&fragment).unwrap().content, link::Content::Scenario(opened) if *opened == scenario));
}

#[test]
fn versions_are_not_compared_by_an_incomplete_result() {
    let setup = text("kubernetes: 1.37\ncompareKubernetes: 1.35");
    let comparison = result(&Scenario { setup, ..panicking() }).comparison.unwrap();
    assert_eq!(comparison.text, "Kubernetes 1.35 cannot be compared: a result is incomplete");
}

#[test]
fn a_condition_that_kyverno_takes_and_the_server_refuses_is_no_success() {
    let run = |kubernetes, condition: &str| {
        let rule = json!({"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"]});
        let patch = json!({"expression": "[JSONPatch{op: 'add', path: '/spec/hostname', value: 'web'}]"});
        let spec = json!({
            "matchConstraints": {"resourceRules": [rule]},
            "matchConditions": [{"name": "test", "expression": condition}],
            "mutations": [{"patchType": "JSONPatch", "jsonPatch": patch}],
        });
        let policy = json!({"apiVersion": "policies.kyverno.io/v1", "kind": "MutatingPolicy", "metadata": {"name": "p"}, "spec": spec});
        result(&on(kubernetes, scenario(&[policy], &pod())))
    };
    let flat = "[[1]].flatten() == [1]";
    assert!(finding(&run("1.34", flat), FindingCode::Incomplete).message.contains("refuses Kyverno's webhooks"));
    assert!(run("1.35", flat).succeeded() && notes(&run("1.35", flat))[0].message.contains("1.34"));
    assert!(run("1.34", &format!("{flat} && sha256('a') != ''")).succeeded());
}
