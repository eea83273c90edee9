//! Policies that read the metadata which the API server writes.

use super::*;

const NOW: &str = "2026-01-01T00:00:00Z";

fn cel_policy(api_version: &str, kind: &str, fields: Value) -> Vec<Value> {
    let rule = json!({"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"]});
    let spec = with(json!({"matchConstraints": {"resourceRules": [rule]}}), fields);
    let mut documents = vec![object(api_version, kind, json!({"name": "p"}), json!({"spec": spec}))];
    if kind.ends_with("AdmissionPolicy") {
        let actions = if kind.starts_with("Validating") { json!({"validationActions": ["Deny"]}) } else { json!({}) };
        let spec = with(json!({"policyName": "p"}), actions);
        documents.push(object(api_version, &format!("{kind}Binding"), json!({"name": "p"}), json!({"spec": spec})));
    }
    documents
}

fn mutations(patches: &str) -> Value {
    json!({"mutations": [{"patchType": "JSONPatch", "jsonPatch": {"expression": patches}}]})
}

fn native(kind: &str, fields: Value) -> Vec<Value> {
    let fields = if kind == "Mutating" { with(fields, json!({"reinvocationPolicy": "Never"})) } else { fields };
    cel_policy("admissionregistration.k8s.io/v1", &format!("{kind}AdmissionPolicy"), fields)
}

fn kyverno(kind: &str, fields: Value) -> Vec<Value> {
    cel_policy("policies.kyverno.io/v1", &format!("{kind}Policy"), fields)
}

/// The condition in each place where CEL can stand.
fn with_condition(condition: &str) -> Vec<Vec<Value>> {
    let patch = "[JSONPatch{op: 'add', path: '/spec/hostname', value: 'h'}]";
    let conditions = json!([{"name": "c", "expression": condition}]);
    let matching = with(mutations(patch), json!({"matchConditions": conditions}));
    let validations = json!({"validations": [{"expression": condition}]});
    let mut gated = labelling();
    gated["spec"]["webhookConfiguration"] = json!({"matchConditions": conditions});
    let source = json!([{"engine": "K8sNativeValidation", "source": validations}]);
    let targets = json!([{"target": "admission.k8s.gatekeeper.sh", "code": source}]);
    let template = json!({"spec": {"crd": {"spec": {"names": {"kind": "Check"}}}, "targets": targets}});
    vec![
        native("Mutating", matching.clone()),
        native("Validating", validations.clone()),
        kyverno("Mutating", matching),
        kyverno("Mutating", mutations(&format!("{condition} ? {patch} : []"))),
        kyverno("Validating", validations.clone()),
        vec![gated],
        vec![classic("p", json!({"validate": {"cel": {"expressions": validations["validations"]}}}))],
        vec![
            object("templates.gatekeeper.sh/v1", "ConstraintTemplate", json!({"name": "check"}), template),
            object("constraints.gatekeeper.sh/v1beta1", "Check", json!({"name": "c"}), json!({"spec": {}})),
        ],
    ]
}

fn annotating(query: &str) -> Vec<Value> {
    vec![merging(json!({"metadata": {"annotations": {"a": format!("{{{{ to_string({query}) }}}}")}}}))]
}

fn validating(fields: Value) -> Vec<Value> {
    vec![classic("p", json!({"validate": with(json!({"failureAction": "Enforce"}), fields)}))]
}

/// The Pod's labels look like the metadata of a cluster-scoped object of its name.
fn run(policies: &[Value], setup: &str) -> ResourceResult {
    let mut pod = pod();
    pod["metadata"]["labels"] = json!({"name": "web"});
    result(&Scenario { mocks: text(&format!("now: '{NOW}'")), setup: text(setup), ..scenario(policies, &pod) })
}

#[track_caller]
fn assert_incomplete(sets: impl IntoIterator<Item = Vec<Value>>, wanted: bool) {
    for policies in sets {
        assert_eq!(run(&policies, "").has(FindingCode::Incomplete), wanted, "{}", stream(&policies));
    }
}

#[test]
fn cel_that_reads_managed_fields_is_incomplete() {
    let conditions = [
        "has(object.metadata.managedFields)",
        "!has(object.metadata.managedFields)",
        "object.metadata[?'managed' + 'Fields'].orValue([]).size() == 0",
        "!('managedFields' in dyn(object.metadata))",
        "dyn(object.metadata).all(key, !key.startsWith('managed'))",
        "size(dyn(object.metadata)) > 0",
    ];
    assert_incomplete(conditions.into_iter().flat_map(with_condition), true);
    let writes = [
        "[JSONPatch{op: 'remove', path: '/metadata/managedFields'}]",
        "[JSONPatch{op: 'add', path: '/spec/copy', value: object.metadata}]",
        "[JSONPatch{op: 'add', path: '/metadata/annotations', value: {'a': json.marshal(object)}}]",
    ];
    assert_incomplete(writes.map(|patches| kyverno("Mutating", mutations(patches))), true);
}

#[test]
fn a_classic_rule_that_reads_managed_fields_is_incomplete() {
    let queries = [
        "request.object.metadata.managedFields[0].manager || 'none'",
        "lookup(request.object.metadata, 'managedFields')",
        "sort(keys(request.object.metadata))",
        "length(request.object.metadata)",
        "items(request.object.metadata, 'k', 'v')[0].k",
        "request.object",
    ];
    assert_incomplete(queries.map(annotating), true);
    let patches = [
        merging(json!({"metadata": {"(managedFields)": [{"manager": "helm"}], "labels": {"a": "b"}}})),
        merging(json!({"metadata": {"annotations": {"a": "is {{ request.object.metadata }}"}}})),
        patching(json!({"op": "copy", "from": "/metadata/managedFields/0/manager", "path": "/spec/hostname"})),
    ];
    assert_incomplete(patches.map(|policy| vec![policy]), true);
    assert_incomplete([validating(json!({"pattern": {"=(metadata)": {"X(managedFields)": "null"}}}))], true);
}

#[test]
fn a_policy_that_does_not_reach_managed_fields_is_complete() {
    let conditions = [
        "true || has(object.metadata.managedFields)",
        "'labels' in dyn(object.metadata) && object.metadata != null",
        "object.metadata.labels.all(key, key != 'managedFields') && size(object.metadata.labels) == 1",
    ];
    assert_incomplete(conditions.into_iter().flat_map(with_condition), false);
    let queries = ["keys(request.object.metadata.labels)", "request.object.spec", "request.name || managedFields"];
    assert_incomplete(queries.map(annotating), false);
    let context = json!([{"name": "meta", "variable": {"jmesPath": "request.object.metadata"}}]);
    let mutate = json!({"patchStrategicMerge": {"spec": {"hostname": "{{ meta.name }}"}}});
    assert_incomplete([vec![classic("p", json!({"context": context, "mutate": mutate}))]], false);
    assert!(run(&annotating("request.object.metadata.managedFields || ''"), "engineOnly: true").succeeded());
}

#[test]
fn the_creation_time_of_a_new_object_is_a_read_of_the_clock() {
    let checking = |expression: &str| native("Validating", json!({"validations": [{"expression": expression}]}));
    let condition =
        json!({"key": "{{ request.object.metadata.creationTimestamp }}", "operator": "Equals", "value": ""});
    let readers = [
        checking("timestamp(object.metadata.creationTimestamp).getHours() < 17"),
        validating(json!({"deny": {"conditions": {"all": [condition]}}})),
        validating(json!({"pattern": {"metadata": {"creationTimestamp": "2026-*"}}})),
    ];
    for policies in readers {
        assert_eq!(run(&policies, "").clock.as_deref(), Some(NOW), "{}", stream(&policies));
    }
    // Mutating admission comes before the server sets the time.
    for policies in [
        checking("has(object.metadata.creationTimestamp)"),
        annotating("request.object.metadata.creationTimestamp || ''"),
    ] {
        assert_eq!(run(&policies, "").clock, None, "{}", stream(&policies));
    }
}
