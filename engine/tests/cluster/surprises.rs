//! Policies that the cluster accepts, and that do not do what their authors expect.

use super::*;

fn hints(scenario: &Scenario) -> Vec<Finding> {
    result(scenario).findings.into_iter().filter(|it| it.code == FindingCode::Hint).collect()
}

/// The one hint, which must hold these words and stand on a line that holds `at`.
#[track_caller]
fn hint(scenario: &Scenario, words: &str, at: &str) -> Finding {
    let [hint] = hints(scenario).try_into().unwrap_or_else(|all| panic!("{all:#?}"));
    assert!(hint.message.contains(words), "{}", hint.message);
    let line = scenario.policies.lines().nth(hint.span.unwrap().line as usize - 1).unwrap();
    assert!(line.contains(at), "{line}");
    hint
}

/// The result once the hint's fix is taken, which must leave no hint.
#[track_caller]
fn mended(scenario: &Scenario, words: &str, at: &str) -> ResourceResult {
    let mended = apply_fix(scenario, &hint(scenario, words, at).fixes[0]);
    assert_eq!(hints(&mended), [], "{}", mended.policies);
    result(&mended)
}

fn pod_of(containers: Value) -> Value {
    with(pod(), json!({"spec": {"containers": containers}}))
}

fn each_container(fields: Value) -> Value {
    merging(json!({"spec": {"containers": [with(json!({"(name)": "*"}), fields)]}}))
}

fn matching(selection: Value) -> Value {
    classic("p", json!({"match": selection, "mutate": labelling()["spec"]["rules"][0]["mutate"]}))
}

const LABELLING: &str = "Object{metadata: Object.metadata{labels: {'team': 'a'}}}";

pub fn rules(group: &str, version: &str, resource: &str) -> Value {
    json!({"resourceRules": [{"apiGroups": [group], "apiVersions": [version], "operations": ["CREATE"], "resources": [resource]}]})
}

fn cel_spec(constraints: Value, more: Value) -> Value {
    let mutation = json!({"patchType": "ApplyConfiguration", "applyConfiguration": {"expression": LABELLING}});
    json!({"spec": with(json!({"matchConstraints": constraints, "mutations": [mutation]}), more)})
}

pub fn mutating(constraints: Value, more: Value) -> Value {
    object("policies.kyverno.io/v1", "MutatingPolicy", json!({"name": "p"}), cel_spec(constraints, more))
}

fn config_map(namespace: &str, name: &str) -> Value {
    object("v1", "ConfigMap", json!({"name": name, "namespace": namespace}), json!({"data": {"k": "v"}}))
}

fn among(policy: Value, objects: &[Value]) -> Scenario {
    let setup = text("kyverno: {permissions: all}");
    Scenario { cluster: stream(objects), setup, ..scenario(&[policy], &config_map("shop", "settings")) }
}

#[test]
fn the_first_item_decides_a_nested_addition() {
    let policy = [each_container(json!({"resources": {"requests": {"+(memory)": "64Mi"}}}))];
    let sized = |name| json!({"name": name, "image": "a:1", "resources": {"requests": {"memory": "1Gi"}}});
    let bare = |name| json!({"name": name, "image": "a:1"});
    for (containers, words, sizes) in [
        (json!([sized("a"), bare("b")]), "is not added", ["1Gi", "64Mi"]),
        (json!([bare("a"), sized("b")]), "is overwritten", ["64Mi", "1Gi"]),
    ] {
        let object = mended(&scenario(&policy, &pod_of(containers)), words, "+(memory)").object;
        let size = |name| {
            let container = object["spec"]["containers"].as_array().unwrap().iter().find(|it| it["name"] == name);
            container.unwrap()["resources"]["requests"]["memory"].clone()
        };
        assert_eq!([size("a"), size("b")], sizes);
    }
    for alike in [json!([bare("a"), bare("b")]), json!([sized("a"), sized("b")])] {
        assert_eq!(hints(&scenario(&policy, &pod_of(alike))), []);
    }
}

#[test]
fn the_first_item_decides_an_addition_beside_the_anchor() {
    let containers = json!([{"name": "a", "image": "a:1"}, {"name": "b", "image": "a:1", "workingDir": "/own"}]);
    let scenario = scenario(&[each_container(json!({"+(workingDir)": "/app"}))], &pod_of(containers));
    let object = mended(&scenario, "is overwritten", "+(workingDir)").object;
    let mut folders =
        Vec::from_iter(object["spec"]["containers"].as_array().unwrap().iter().map(|it| it["workingDir"].to_string()));
    folders.sort();
    assert_eq!(folders, ["\"/app\"", "\"/own\""]);
}

#[test]
fn the_foreach_keeps_each_items_own_values_and_the_order() {
    let own = json!({"tty": false, "workingDir": "/own", "securityContext": {"runAsGroup": 5}, "resources": {"limits": {"memory": "1Gi"}}});
    let added = json!({"tty": true, "workingDir": "/x", "securityContext": {"runAsUser": 7}, "resources": {"limits": {"memory": "2Gi"}}});
    let container = |name, fields: &Value| with(json!({"name": name, "image": "a:1"}), fields.clone());
    let pod = pod_of(json!([container("a", &own), container("b", &json!({})), container("c", &own)]));
    for (item, keys) in [
        (json!({"(name)": "?*", "+(securityContext)": {"runAsUser": 7}}), &["securityContext"][..]),
        (json!({"(image)": "*", "+(workingDir)": "/x", "+(tty)": true}), &["workingDir", "tty"]),
        (json!({"(name)": "*", "resources": {"limits": {"+(memory)": "2Gi"}}}), &["resources"]),
    ] {
        let policy = merging(json!({"spec": {"containers": [item], "initContainers": [item]}}));
        // The API server would drop `tty: false` before any policy saw it.
        let scenario = Scenario { setup: text("engineOnly: true"), ..scenario(&[policy], &pod) };
        let object = mended(&scenario, "by the first", "+(").object;
        let gained = keys.iter().map(|key| (*key, added[key].clone())).collect();
        let containers = json!([container("a", &own), container("b", &gained), container("c", &own)]);
        assert_eq!(object["spec"], json!({"containers": containers}));
    }
}

#[test]
fn no_foreach_is_offered_for_a_list_that_does_not_merge_by_name() {
    let patch = json!({"spec": {"ports": [{"(name)": "*", "+(appProtocol)": "http"}]}});
    let selection = json!({"any": [{"resources": {"kinds": ["Service"]}}]});
    let policy = classic("p", json!({"match": selection, "mutate": {"patchStrategicMerge": patch}}));
    let ports = json!([{"name": "a", "port": 1, "appProtocol": "grpc"}, {"name": "b", "port": 2}]);
    let service = object("v1", "Service", json!({"name": "s"}), json!({"spec": {"ports": ports}}));
    assert_eq!(hint(&scenario(&[policy], &service), "by the first", "+(").fixes, []);
}

#[test]
fn labels_that_exclude_each_other_select_nothing() {
    let is = |value: &str| json!({"matchLabels": {"app": value}});
    let test = |operator: &str, values: &[&str]| json!({"matchExpressions": [{"key": "app", "operator": operator, "values": values}]});
    let all = |field: &str, pair: [Value; 2]| {
        let filters = pair.map(|it| json!({"resources": {"kinds": ["Pod"], field: it}}));
        scenario(&[matching(json!({"all": filters}))], &pod())
    };
    for field in ["selector", "namespaceSelector"] {
        for other in [is("b"), test("NotIn", &["a", "b"]), test("DoesNotExist", &[])] {
            hint(&all(field, [is("a"), other]), "selects nothing", field);
        }
        for other in [is("a"), is("*"), test("In", &["a", "b"]), test("NotIn", &["b"]), test("Exists", &[])] {
            assert_eq!(hints(&all(field, [is("a"), other])), []);
        }
    }
    hint(&all("annotations", [json!({"k": "a"}), json!({"k": "b"})]), "selects nothing", "annotations");
    assert_eq!(hints(&all("annotations", [json!({"k": "a"}), json!({"k": "*"})])), []);
    let both = with(is("a"), test("In", &["b"]));
    for policy in [
        matching(json!({"any": [{"resources": {"kinds": ["Pod"], "selector": both}}]})),
        mutating(with(rules("", "v1", "pods"), json!({"objectSelector": both})), json!({})),
        assigning("", &["Pod"], "spec.hostname", json!({"labelSelector": both})),
    ] {
        hint(&scenario(&[policy], &pod()), "selects nothing", "elector");
    }
}

#[test]
fn a_scope_or_kinds_that_rule_out_every_named_kind_match_nothing() {
    let scoped = |group, resource, scope: &str| {
        let mut constraints = rules(group, "v1", resource);
        constraints["resourceRules"][0]["scope"] = scope.into();
        scenario(&[mutating(constraints, json!({}))], &pod())
    };
    let assign = |kinds, selection| scenario(&[assigning("", kinds, "spec.hostname", selection)], &pod());
    for scenario in [scoped("", "pods", "Cluster"), assign(&["Pod"], json!({"scope": "Cluster"}))] {
        assert_eq!(mended(&scenario, "matches nothing", "scope").outcome, Outcome::Mutated);
    }
    hint(&scoped("", "namespaces", "Namespaced"), "matches nothing", "scope");
    let of_kind = |group: &str, kind: &str| json!({"kinds": [{"apiGroups": [group], "kinds": [kind]}]});
    hint(&assign(&["Pod"], of_kind("apps", "Deployment")), "selects nothing", "kinds");
    for sound in [
        scoped("", "pods", "Namespaced"),
        scoped("", "*", "Cluster"),
        scoped("example.com", "pods", "Cluster"),
        assign(&["Pod"], json!({"scope": "Cluster", "source": "Generated"})),
        assign(&["Pod", "Node"], json!({"scope": "Namespaced"})),
        assign(&["Pod", "Service"], of_kind("*", "Pod")),
    ] {
        assert_eq!(hints(&sound), []);
    }
}

#[test]
fn filters_under_all_that_exclude_each_other_select_nothing() {
    let all = |one: Value, other: Value| {
        let filters = [one, other].map(|more| json!({"resources": with(json!({"kinds": ["Pod"]}), more)}));
        scenario(&[matching(json!({"all": filters}))], &pod())
    };
    for (field, one, other) in [("kinds", "Secret", "v1/Pod"), ("namespaces", "shop", "bank-*"), ("names", "w*", "db*")]
    {
        let scenario = all(json!({field: [one]}), json!({field: [other]}));
        assert_eq!(mended(&scenario, "selects nothing", field).outcome, Outcome::Mutated);
    }
    for (field, one, other) in [("kinds", "Pod", "v1/Pod"), ("namespaces", "shop", "s*"), ("names", "w*", "*b")] {
        assert_eq!(hints(&all(json!({field: [one]}), json!({field: [other]}))), []);
    }
}

#[test]
fn a_misnamed_resource_is_mended_in_every_dialect() {
    let assign = |apply_to: Value, selection: Value| {
        let spec = json!({"applyTo": [apply_to], "match": selection, "location": "spec.hostname", "parameters": {"assign": {"value": "h"}}});
        object("mutations.gatekeeper.sh/v1", "Assign", json!({"name": "p"}), json!({"spec": spec}))
    };
    let kinds = |group: &str, kind: &str| json!({"groups": [group], "versions": ["v1"], "kinds": [kind], "operations": ["CREATE"]});
    let classic = |kind: &str| matching(json!({"any": [{"resources": {"kinds": [kind]}}]}));
    for (policy, at) in [
        (mutating(rules("", "v1", "pod"), json!({})), "pod"),
        (mutating(rules("*", "v1", "Pods"), json!({})), "Pods"),
        (mutating(rules("apps", "v1", "pods"), json!({})), "pods"),
        (mutating(rules("apps", "v1", "pod"), json!({})), "pod"),
        (mutating(rules("core", "v1", "pods"), json!({})), "pods"),
        (mutating(rules("", "v1beta1", "pods"), json!({})), "v1beta1"),
        (classic("pods"), "pods"),
        (classic("apps/v1/Pod"), "apps/v1/Pod"),
        (assign(kinds("", "pods"), json!({})), "pods"),
        (assign(kinds("apps", "Pod"), json!({})), "Pod"),
        (assign(kinds("", "Pod"), json!({"kinds": [{"apiGroups": ["apps"], "kinds": ["Pod"]}]})), "Pod"),
    ] {
        assert_eq!(mended(&scenario(&[policy], &pod()), "matches nothing", at).outcome, Outcome::Mutated);
    }
}

#[test]
fn a_custom_resource_may_share_a_built_in_name_but_not_be_singular() {
    let service = object("serving.knative.dev/v1", "Service", pod()["metadata"].clone(), json!({}));
    let naming = |resource| scenario(&[mutating(rules("serving.knative.dev", "v1", resource), json!({}))], &service);
    assert_eq!(hints(&naming("services")), []);
    assert_eq!(mended(&naming("service"), "matches nothing", "service").outcome, Outcome::Mutated);
}

fn changed_targets(result: &ResourceResult) -> Vec<String> {
    let changed = result.targets.iter().filter(|it| !it.patch.is_empty()).map(|it| &it.object["metadata"]);
    changed.map(|it| format!("{}/{}", it["namespace"].as_str().unwrap(), it["name"].as_str().unwrap())).collect()
}

fn targeting(target: Value, patch: Value) -> Value {
    let target = with(json!({"apiVersion": "v1", "kind": "ConfigMap", "name": "db"}), target);
    let selection = json!({"any": [{"resources": {"kinds": ["ConfigMap"], "names": ["settings"]}}]});
    classic("p", json!({"match": selection, "mutate": {"targets": [target], "patchStrategicMerge": patch}}))
}

#[test]
fn a_target_with_no_namespace_reaches_every_namespace() {
    let (objects, patch) = ([config_map("shop", "db"), config_map("bank", "db")], json!({"data": {"seen": "a"}}));
    let scenario = among(targeting(json!({}), patch.clone()), &objects);
    assert_eq!(changed_targets(&mended(&scenario, "changes ConfigMap `db` in `bank`", "apiVersion")), ["shop/db"]);
    assert_eq!(hints(&among(targeting(json!({"namespace": "*"}), patch.clone()), &objects)), []);
    assert_eq!(hints(&among(targeting(json!({}), patch), &objects[..1])), []);

    let existing = json!({"evaluation": {"mutateExisting": {"enabled": true}}, "targetMatchConstraints": rules("", "v1", "configmaps")});
    hint(
        &among(mutating(rules("", "v1", "configmaps"), existing), &objects),
        "every namespace",
        "targetMatchConstraints",
    );
}

#[test]
fn a_targets_error_is_not_told_as_the_triggers() {
    let policy = targeting(json!({"namespace": "bank"}), json!({"data": {"seen": "{{ target.data.absent }}"}}));
    let verdict = result(&among(policy, &[config_map("bank", "db")])).verdict.text;
    assert!(verdict.contains("on the existing ConfigMap db in bank, `r` failed"), "{verdict}");
}

#[test]
fn match_conditions_do_not_filter_targets() {
    let conditions = json!([{"name": "only-settings", "expression": "object.metadata.name == 'settings'"}]);
    let existing = json!({"evaluation": {"mutateExisting": {"enabled": true}}, "matchConditions": conditions});
    let scenario = among(mutating(rules("", "v1", "configmaps"), existing), &[config_map("shop", "db")]);
    assert!(changed_targets(&result(&scenario)).contains(&"shop/db".to_owned()));
    let mended = mended(&scenario, "`targetMatchConditions` filter the targets", "expression");
    assert!(!changed_targets(&mended).contains(&"shop/db".to_owned()));
}

#[test]
fn an_entry_before_the_variable_that_it_uses_is_not_expanded() {
    let pod = pod_of(json!([{"name": "app", "image": "a:1", "env": [{"name": "HOST", "value": "db"}]}]));
    let adding = |index: &str, value: &str| {
        let path = format!("/spec/containers/0/env/{index}");
        let patch = format!("[JSONPatch{{op: 'add', path: '{path}', value: {{'name': 'URL', 'value': '{value}'}}}}]");
        let mutations = json!({"mutations": [{"patchType": "JSONPatch", "jsonPatch": {"expression": patch}}]});
        scenario(&[mutating(rules("", "v1", "pods"), mutations)], &pod)
    };
    hint(&adding("0", "http://$(HOST)"), "`$(HOST)` stays text", "");
    for harmless in [adding("-", "http://$(HOST)"), adding("0", "$$(HOST)"), adding("0", "$(OTHER)")] {
        assert_eq!(hints(&harmless), []);
    }
}

fn assigning(group: &str, kinds: &[&str], location: &str, selection: Value) -> Value {
    let apply_to = json!([{"groups": [group], "versions": ["v1"], "kinds": kinds, "operations": ["CREATE"]}]);
    let spec = json!({"applyTo": apply_to, "match": selection, "location": location, "parameters": {"assign": {"value": "h"}}});
    object("mutations.gatekeeper.sh/v1", "Assign", json!({"name": "p"}), json!({"spec": spec}))
}

#[test]
fn the_template_of_an_owned_replica_set_is_its_deployments() {
    let policies = |kinds: &[&str]| {
        let patch = json!({"spec": {"template": {"spec": {"hostname": "h"}}}});
        let selection = json!({"any": [{"resources": {"kinds": kinds}}]});
        let expression = "[JSONPatch{op: 'add', path: '/spec/template/spec/hostname', value: 'h'}]";
        let mutations = json!({"mutations": [{"patchType": "JSONPatch", "jsonPatch": {"expression": expression}}]});
        let mut constraints = rules("apps", "v1", "");
        constraints["resourceRules"][0]["resources"] = kinds.iter().map(|kind| kind.to_lowercase() + "s").collect();
        [
            classic("p", json!({"match": selection, "mutate": {"patchStrategicMerge": patch}})),
            mutating(constraints, mutations),
            assigning("apps", kinds, "spec.template.spec.hostname", json!({})),
        ]
    };
    let alone = |policy, set: &Value| Scenario { setup: text("engineOnly: true"), ..scenario(&[policy], set) };
    let unowned = with(workloads::deployment(), json!({"kind": "ReplicaSet"}));
    let mut set = unowned.clone();
    set["metadata"]["ownerReferences"] =
        json!([{"apiVersion": "apps/v1", "kind": "Deployment", "name": "web", "uid": "1"}]);
    for policy in policies(&["ReplicaSet"]) {
        assert!(!result(&alone(policy.clone(), &unowned)).has(FindingCode::Disowned));
        let scenario = alone(policy, &set);
        let (advice, result) = (hint(&scenario, "or its Pods instead", "hostname"), result(&scenario));
        assert_eq!((finding(&result, FindingCode::Disowned).span, result.verdict.tone), (advice.span, Tone::Caution));
    }
    for policy in policies(&["ReplicaSet", "Deployment"]) {
        let result = result(&alone(policy, &set));
        assert_eq!((result.outcome, result.verdict.tone), (Outcome::Mutated, Tone::Success));
    }
}

#[test]
fn a_param_in_another_namespace_is_pointed_out() {
    const VERSION: &str = "admissionregistration.k8s.io/v1beta1";
    let more = json!({"reinvocationPolicy": "Never", "paramKind": {"apiVersion": "v1", "kind": "ConfigMap"}});
    let policy =
        object(VERSION, "MutatingAdmissionPolicy", json!({"name": "p"}), cel_spec(rules("", "v1", "pods"), more));
    for reference in [json!({"name": "teams"}), json!({"name": "teams", "namespace": "other"}), json!({"selector": {}})]
    {
        let spec = json!({"policyName": "p", "paramRef": with(reference, json!({"parameterNotFoundAction": "Allow"}))});
        let binding = object(VERSION, "MutatingAdmissionPolicyBinding", json!({"name": "p"}), json!({"spec": spec}));
        let cluster = config_map("platform", "teams").to_string();
        let scenario =
            Scenario { cluster, setup: text("kubernetes: '1.34'"), ..scenario(&[policy.clone(), binding], &pod()) };
        assert_eq!(mended(&scenario, "ConfigMap `teams` in `platform`", "paramRef").outcome, Outcome::Mutated);
    }
}

fn annotating(value: &str) -> Scenario {
    scenario(&[merging(json!({"metadata": {"annotations": {"a": value}}}))], &pod())
}

#[test]
fn helms_escapes_are_named_and_removed() {
    for escaped in [
        "{{`{{ request.object.metadata.name }}`}}",
        r#"{{ "{{" }} request.object.metadata.name {{ "}}" }}"#,
        r#"{{ printf "{{request.object.metadata.name}}" }}"#,
    ] {
        let scenario = annotating(escaped);
        let diagnostics = evaluate(&scenario).diagnostics;
        let warning = diagnostics.iter().find(|it| it.message.contains("Helm's escape")).unwrap();
        assert_eq!(result(&apply_fix(&scenario, &warning.fixes[0])).object["metadata"]["annotations"]["a"], "web");
    }
    assert_eq!(hints(&annotating("{{ to_upper('plain') }}")), []);
}

#[test]
fn fluxs_variables_are_named_where_nothing_else_would_expand_them() {
    hint(&annotating("${CLUSTER}"), "Flux's variable", "${CLUSTER}");
    assert_eq!(mended(&annotating("${env:=dev}-a"), "Flux", "${env").object["metadata"]["annotations"]["a"], "dev-a");
    let replacing = |group| annotating(&format!("{{{{ regex_replace_all('(w)', 'web', '{group}x') }}}}"));
    assert_eq!(mended(&replacing("$${1}"), "Flux's escape", "$${1}").object["metadata"]["annotations"]["a"], "wxeb");
    assert_eq!(hints(&replacing("${1}")), []);
    let settings = json!({"env": [{"name": "ENDPOINT", "value": "${POD_IP}:4317"}]});
    assert_eq!(hints(&scenario(&[each_container(settings)], &pod())), []);
    assert_eq!(hints(&scenario(&[each_container(json!({"args": ["echo ${HOME}"]}))], &pod())), []);
}

#[test]
fn fluxs_variables_are_named_in_a_container_that_has_no_shell() {
    let container = |fields| scenario(&[each_container(fields)], &pod());
    let env = |name: &str, value: &str| json!({"env": [{"name": name, "value": value}]});
    let appending = json!({"op": "add", "path": "/spec/containers/0/args", "value": ["--cluster=${CLUSTER}"]});
    for left in [
        container(env("CLUSTER", "${CLUSTER}")),
        container(env("FOLDER", "${HOME}/${CLUSTER}")),
        container(json!({"args": ["--cluster=${CLUSTER}"]})),
        container(json!({"command": ["/app", "${CLUSTER}"]})),
        scenario(&[patching(appending)], &pod()),
    ] {
        hint(&left, "`${CLUSTER}` is taken as it stands", "${CLUSTER}");
    }
    for sound in [
        container(json!({"command": ["/bin/sh", "-ec"], "args": ["run ${MODE}"]})),
        container(with(env("MODE", "a"), json!({"args": ["--mode=${MODE}"]}))),
        container(env("PATTERN", "${LEVEL:-%5p} $${MODE}")),
        annotating("sh -c \"kill -HUP ${PID}\""),
        scenario(&[merging(json!({"metadata": {"annotations": {"a.io/inject-command-db": "kill ${PID}"}}}))], &pod()),
    ] {
        assert_eq!(hints(&sound), []);
    }
}

#[test]
fn a_refused_setting_comes_with_its_fix() {
    let assign_image = |parameters: Value| {
        let apply_to = json!([{"groups": [""], "versions": ["v1"], "kinds": ["Pod"]}]);
        let spec = json!({"applyTo": apply_to, "location": "spec.containers[name:*].image", "parameters": parameters});
        object("mutations.gatekeeper.sh/v1alpha1", "AssignImage", json!({"name": "p"}), json!({"spec": spec}))
    };
    let mut outdated = labelling();
    outdated["spec"]["generateExistingOnPolicyUpdate"] = true.into();
    for (policy, image) in [
        (assign_image(json!({"assignDomain": "mirror.example/"})), "mirror.example/nginx:1.27"),
        (
            assign_image(json!({"assignDomain": "mirror.example/hub", "assignPath": "web"})),
            "mirror.example/hub/web:1.27",
        ),
        (outdated, "nginx:1.27"),
    ] {
        let scenario = scenario(&[policy], &pod());
        let result = result(&apply_fix(&scenario, &evaluate(&scenario).diagnostics[0].fixes[0]));
        assert_eq!(
            (result.outcome, &result.object["spec"]["containers"][0]["image"]),
            (Outcome::Mutated, &json!(image))
        );
    }
    let prefixed = evaluate(&scenario(&[assign_image(json!({"assignDomain": "mirror.example/hub"}))], &pod()));
    assert!(prefixed.diagnostics[0].message.contains("cannot put a prefix"));
}
