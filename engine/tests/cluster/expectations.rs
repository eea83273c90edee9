//! A case fails when its result comes about for another reason than the one that it states.

use super::*;

fn faults(expect: &str, policies: &[Value]) -> Vec<String> {
    serde_yaml::from_str::<Expectation>(expect).unwrap().faults(&evaluate(&scenario(policies, &pod())))
}

/// The first policy is invalid at line 1, and the second has a syntax error further down.
fn refused(expect: &str) -> Vec<String> {
    let policies = format!("{}\n---\n{}", patching(json!({"op": "squash", "path": "/a"})), "kind: [");
    let report = evaluate(&Scenario { policies, ..scenario(&[], &pod()) });
    serde_yaml::from_str::<Expectation>(&format!("{{invalid: true, {expect}}}")).unwrap().faults(&report)
}

#[test]
fn one_error_must_have_the_code_the_line_and_the_words() {
    for met in ["", "diagnostic: {code: syntax}", "diagnostic: {code: invalid, line: 1}, reason: squash"] {
        assert_eq!(refused(met), [""; 0], "{met}");
    }
    for unmet in [
        "diagnostic: {code: limit}",
        "diagnostic: {code: invalid, line: 3}",
        "diagnostic: {code: syntax}, reason: squash",
        "reason: no such words",
    ] {
        assert_eq!(refused(unmet).len(), 1, "{unmet}");
    }
}

#[test]
fn the_verdict_must_give_the_reason() {
    let replacing = [patching(json!({"op": "replace", "path": "/spec/absent/field", "value": 1}))];
    assert_eq!(faults("{outcome: failed, reason: replace /spec/absent}", &replacing), [""; 0]);
    assert_eq!(faults("{outcome: failed, reason: /spec/other}", &replacing).len(), 1);
}

#[test]
fn a_diagnostic_that_refuses_nothing_can_be_expected() {
    let spec = json!({"spec": {"policyName": "absent"}});
    let stray = object("admissionregistration.k8s.io/v1", "MutatingAdmissionPolicyBinding", json!({"name": "b"}), spec);
    assert_eq!(faults("diagnostic: {code: hint}", &[stray]), [""; 0]);
    assert_eq!(faults("diagnostic: {code: hint}", &[labelling()]).len(), 1);
}
