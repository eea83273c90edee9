//! From what people paste to an answer, by following what is offered.
#![cfg(test)]

mod support;

use mutalab_engine::{
    Report, Scenario,
    assist::apply_fix,
    evaluate,
    report::{FindingCode, Input, OfferKind, Outcome, Status, StepKind, walk_steps},
    scenario::Operation,
};
use serde_json::{Value, json};

const POD: &str =
    "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  containers:\n  - {name: app, image: a}\n";

const CLEAN_UP: &str = "# why
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: clean-up}
spec:
  background: false
  rules:
  - name: mark
    match: {any: [{resources: {kinds: [ConfigMap], names: [trigger], operations: [DELETE]}}]}
    mutate:
      targets: [{apiVersion: v1, kind: ConfigMap, name: index, namespace: default}]
      patchStrategicMerge: {data: {trigger: gone}}
";

fn config_map(name: &str) -> String {
    format!("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name} # kept\n")
}

fn scenario(policies: &str, resources: &str) -> Scenario {
    Scenario { policies: policies.to_owned(), resources: resources.to_owned(), ..Scenario::default() }
}

/// Takes the first fix of each of these offers in turn.
fn follow(mut scenario: Scenario, kinds: &[OfferKind]) -> (Scenario, Report) {
    for kind in kinds {
        let offer =
            evaluate(&scenario).offers.into_iter().next().unwrap_or_else(|| panic!("no offer for {scenario:#?}"));
        assert_eq!(offer.kind, *kind);
        scenario = apply_fix(&scenario, &offer.fixes[0]);
    }
    let report = evaluate(&scenario);
    assert!(!report.has_errors(), "{:?} in\n{}", report.diagnostics, scenario.policies);
    assert!(report.offers.iter().all(|offer| offer.kind == OfferKind::Skeleton), "{:?}", report.offers);
    (scenario, report)
}

#[test]
fn a_fragment_is_wrapped_and_then_given_a_resource() {
    let expression = "Object{metadata: Object.metadata{labels: {'a': 'b'}}}";
    for fragment in [
        format!("  mutations: # why\n  - patchType: ApplyConfiguration\n    applyConfiguration:\n      expression: >\n        {expression}\n"),
        format!("- patchType: ApplyConfiguration # why\r\n  applyConfiguration: {{expression: \"{expression}\"}}\r\n"),
        format!("{expression} // # why"),
        format!("true ? {expression} :\nObject{{}} // # why"),
        format!("expression: > # why\n  {expression}"),
        format!("applyConfiguration: # why\n  expression: >\n    {expression}"),
        "- name: r # why\n  mutate: {patchStrategicMerge: {metadata: {labels: {a: b}}}}".to_owned(),
        "- name: r # why\n  match: {any: [{resources: {kinds: [Secret]}}]}\n  mutate: {patchStrategicMerge: {metadata: {labels: {a: b}}}}".to_owned(),
        "name: r # why\n      mutate:\n        patchStrategicMerge: {metadata: {labels: {a: b}}}".to_owned(),
        "    mutate: # why\n      patchStrategicMerge:\n        metadata: {labels: {a: b}}".to_owned(),
        "patchStrategicMerge: # why\n  metadata: {labels: {a: b}}".to_owned(),
        "- op: add # why\n  path: /metadata/labels/a\n  value: b".to_owned(),
        "spec:\n  location: metadata.labels.a # why\n  parameters: {assign: {value: b}}".to_owned(),
    ] {
        let (scenario, report) = follow(scenario(&fragment, ""), &[OfferKind::Fragment, OfferKind::Sample]);
        assert_eq!(report.results[0].object["metadata"]["labels"]["a"], "b", "{}", scenario.policies);
        assert!(scenario.policies.contains("# why"), "{}", scenario.policies);
    }
}

#[test]
fn mutations_can_become_a_native_policy_too() {
    let fragment = scenario("[JSONPatch{op: 'add', path: '/spec/hostname', value: 'h'}]", POD);
    let wrapped = apply_fix(&fragment, &evaluate(&fragment).offers[0].fixes[1]);
    let report = evaluate(&wrapped);
    assert_eq!((report.dialects[0].as_str(), report.results[0].outcome), ("Kubernetes", Outcome::Mutated));
}

#[test]
fn lost_indentation_is_named() {
    let flattened: String = CLEAN_UP
        .replace("{name: clean-up}", "\nname: clean-up")
        .lines()
        .map(|line| format!("{}\n", line.trim()))
        .collect();
    assert_eq!(evaluate(&scenario(&flattened, POD)).offers[0].kind, OfferKind::Flattened);
    let (mended, _) = follow(scenario("", &POD.replace("\n  ", "\n\u{a0}\u{a0}")), &[OfferKind::Flattened]);
    assert_eq!(mended.resources, POD);
}

#[test]
fn a_bundle_is_sorted_and_then_given_its_operation() {
    let bundle = [config_map("index"), CLEAN_UP.to_owned(), config_map("trigger")].join("---\n");
    let trigger_with_target = [config_map("index"), config_map("trigger")].join("---\n");
    for pasted in [scenario(&bundle, ""), scenario("", &bundle), scenario(CLEAN_UP, &trigger_with_target)] {
        let (sorted, report) = follow(pasted, &[OfferKind::Sort, OfferKind::Operation]);
        assert_eq!(
            [sorted.policies, sorted.resources, sorted.cluster],
            [CLEAN_UP.to_owned(), config_map("trigger"), config_map("index")]
        );
        assert_eq!(report.results[0].operation, Operation::Delete);
        assert_eq!(report.results[0].targets[0].object["data"]["trigger"], "gone");
    }
}

#[test]
fn a_target_that_is_matched_too_goes_to_the_cluster() {
    let policy = CLEAN_UP.replace("names: [trigger], ", "");
    let pasted = scenario(&[policy, config_map("index"), config_map("trigger")].join("---\n"), "");
    let sorted = apply_fix(&pasted, &evaluate(&pasted).offers[0].fixes[0]);
    assert_eq!([sorted.resources, sorted.cluster], [config_map("trigger"), config_map("index")]);
}

#[test]
fn a_namespace_that_no_policy_matches_goes_to_the_cluster() {
    let namespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}\n";
    let pasted = scenario(&format!("{namespace}---\n{POD}"), "");
    let sorted = apply_fix(&pasted, &evaluate(&pasted).offers[0].fixes[0]);
    assert_eq!([sorted.resources, sorted.cluster], [POD, namespace]);
}

#[test]
fn an_update_is_offered_its_old_object() {
    let mut update = scenario("", POD);
    update.set_text(Input::Request, "operation: UPDATE".to_owned());
    assert_eq!(follow(update, &[OfferKind::OldObject]).0.old_object, POD);
}

#[test]
fn a_review_brings_its_own_request() {
    let object = |data| {
        format!(
            r#"{{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {{"name": "c"}}, "data": {{"a": "{data}"}}}}"#
        )
    };
    let request = format!(
        r#"{{"operation": "UPDATE", "userInfo": {{"username": "ci"}}, "object": {}, "oldObject": {}}}"#,
        object("new"),
        object("old")
    );
    let policy = "{apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {name: p}, spec: {background: false, rules: [{name: r,
        match: {resources: {kinds: [ConfigMap]}}, mutate: {patchStrategicMerge: {data: {b: '{{request.oldObject.data.a}} {{request.userInfo.username}}'}}}}]}}";
    for pasted in [
        format!(r#"{{"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": {request}}}"#),
        request,
    ] {
        let direct = evaluate(&scenario(policy, &pasted));
        assert_eq!(direct.results[0].object["data"]["b"], "old ci");
        assert_eq!(
            follow(scenario(policy, &pasted), &[OfferKind::Review]).1.results[0].object,
            direct.results[0].object
        );
    }
}

#[test]
fn an_exported_object_is_noted() {
    let exported =
        POD.replace("name: web", "name: web\n  uid: abc\n  resourceVersion: '7'") + "status: {phase: Running}\n";
    let (_, report) = follow(scenario("", &exported), &[OfferKind::Exported]);
    assert_eq!(report.results[0].object, evaluate(&scenario("", POD)).results[0].object);
}

#[test]
fn the_sample_for_each_example_is_matched() {
    for (name, case) in support::all_cases().into_iter().filter(|(name, _)| name.starts_with("examples/")) {
        let bare = scenario(&case.scenario.policies, "");
        let Some(offer) = evaluate(&bare).offers.into_iter().find(|offer| offer.kind == OfferKind::Sample) else {
            assert!(case.expect.invalid, "{name}: no sample");
            continue;
        };
        let mut is_matched = false;
        walk_steps(&evaluate(&apply_fix(&bare, &offer.fixes[0])).results[0].steps, &mut |path| {
            is_matched |=
                path.last().is_some_and(|step| step.kind == StepKind::Policy && step.status != Status::Unmatched);
        });
        assert!(is_matched, "{name}");
    }
}

#[test]
fn a_spec_in_flow_style_is_wrapped_whole() {
    let fragment = scenario("spec: {location: metadata.labels.a, parameters: {assign: {value: b}}}\n", POD);
    assert_eq!(follow(fragment, &[OfferKind::Fragment]).1.results[0].object["metadata"]["labels"]["a"], "b");
}

#[test]
fn a_first_line_that_lost_its_margin_is_aligned() {
    let selected = POD.trim_end().replace('\n', "\n    ") + "\n";
    assert_eq!(follow(scenario("", &selected), &[OfferKind::Flattened]).0.resources, POD);
}

#[test]
fn a_list_of_policies_and_resources_is_taken_apart() {
    let list = "{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: c}},
        {apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {name: p},
         spec: {location: metadata.labels.a, parameters: {assign: {value: b}}}}]}";
    assert_eq!(follow(scenario(list, ""), &[OfferKind::Sort]).1.results[0].outcome, Outcome::Mutated);
}

#[test]
fn a_sample_follows_a_comment_and_lies_in_the_selected_namespace() {
    let policy = "{apiVersion: mutations.gatekeeper.sh/v1, kind: AssignMetadata, metadata: {name: p}, spec: {
        match: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}},
        location: metadata.labels.a, parameters: {assign: {value: b}}}}";
    let (sampled, report) = follow(scenario(policy, "# to do\n"), &[OfferKind::Sample]);
    assert!(sampled.resources.starts_with("# to do\n"));
    assert_eq!(report.results[0].outcome, Outcome::Mutated);
}

#[test]
fn a_sample_is_of_a_kind_that_a_cluster_serves() {
    let policy = "{apiVersion: mutations.gatekeeper.sh/v1, kind: Assign, metadata: {name: p}, spec: {
        applyTo: [{groups: [extensions, apps], versions: [v1beta1, v1], kinds: [Deployment]}],
        location: spec.replicas, parameters: {assign: {value: 7}}}}";
    let (_, report) = follow(scenario(policy, ""), &[OfferKind::Sample]);
    let result = &report.results[0];
    assert_eq!((&result.object["apiVersion"], result.outcome), (&json!("apps/v1"), Outcome::Mutated));
}

#[test]
fn a_review_without_a_request_is_an_error() {
    let report = evaluate(&scenario("", "{apiVersion: admission.k8s.io/v1, kind: AdmissionReview, response: {}}"));
    assert!(report.results.is_empty() && report.diagnostics[0].message.contains("needs a `request`"));
}

#[test]
fn an_offered_mock_holds_what_the_policy_reads() {
    let classic = |narrowing: &str, read: &str| {
        format!(
            "{{apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {{name: p}}, spec: {{background: false, rules: [{{
  name: r, match: {{resources: {{kinds: [Pod]}}}},
  context: [{{name: unused, apiCall: {{service: {{url: 'https://budget.example/other'}}, jmesPath: other}}}},
    {{name: budget, apiCall: {{service: {{url: 'https://budget.example/of/{{{{request.namespace}}}}'}}{narrowing}}}}}],
  mutate: {{patchStrategicMerge: {{metadata: {{labels: {{budget.io/a: '{{{{ {read} }}}}'}}}}}}}}}}]}}}}"
        )
    };
    let cel = "{apiVersion: policies.kyverno.io/v1, kind: MutatingPolicy, metadata: {name: p}, spec: {
  matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]},
  variables: [{name: budget, expression: \"http.Get('https://budget.example/').data\"}],
  mutations: [{patchType: JSONPatch, jsonPatch: {
    expression: \"[JSONPatch{op: 'add', path: '/spec/hostname', value: variables.budget.team.lowerAscii()}]\"}}]}}";
    for (policy, body) in [
        (classic("", "budget.costCentre"), json!({"costCentre": "fill-me-in"})),
        (classic("", "budget[0]"), json!(["fill-me-in"])),
        (classic(", jmesPath: 'items[0]'", "budget.name"), json!({"items": [{"name": "fill-me-in"}]})),
        (classic(", jmesPath: 'items[].name | [0]'", "budget"), json!({"items": [{"name": "fill-me-in"}]})),
        (cel.to_owned(), json!({"data": {"team": "fill-me-in"}})),
    ] {
        let lacking = scenario(&policy, POD);
        let report = evaluate(&lacking);
        let fix = report.results[0].findings.iter().find_map(|it| it.fixes.first()).expect(&policy);
        let mocked = apply_fix(&lacking, fix);
        let mocks: Value = serde_yaml::from_str(mocked.text(Input::Mocks).unwrap()).unwrap();
        assert_eq!(mocks["http"][0]["body"], body);
        let result = evaluate(&mocked).results.remove(0);
        assert_eq!((result.outcome, result.succeeded()), (Outcome::Mutated, false), "{policy}");
    }
}

#[test]
fn an_exception_that_counts_in_the_cluster_is_left_there() {
    let cluster = "{apiVersion: kyverno.io/v2, kind: PolicyException, metadata: {name: e}, spec: {
  exceptions: [{policyName: clean-up, ruleNames: [mark]}], match: {any: [{resources: {kinds: [Pod]}}]}}}";
    assert_eq!(evaluate(&Scenario { cluster: cluster.to_owned(), ..scenario(CLEAN_UP, POD) }).offers, []);
}

#[test]
fn a_flattened_policy_or_fragment_is_indented() {
    let fragment = "mutations:\n- patchType: JSONPatch\njsonPatch:\nexpression: |\n[\nJSONPatch{\nop: \"add\",\npath: \"/spec/hostname\",\nvalue: \"h\"\n}\n]\n- patchType: ApplyConfiguration\napplyConfiguration:\nexpression: >\nObject{metadata: Object.metadata{labels: {'a': 'b'}}}\n";
    let whole = format!(
        "apiVersion: policies.kyverno.io/v1\nkind: MutatingPolicy\nmetadata:\nname: p\nlabels:\nteam: a\nspec:\nmatchConstraints:\nresourceRules:\n- apiGroups:\n- ''\napiVersions: [v1]\noperations:\n- CREATE\nresources: [pods]\n{fragment}"
    );
    for (text, offers) in
        [(fragment, &[OfferKind::Flattened, OfferKind::Fragment][..]), (&whole, &[OfferKind::Flattened])]
    {
        let object = follow(scenario(text, POD), offers).1.results.remove(0).object;
        assert_eq!((&object["spec"]["hostname"], &object["metadata"]["labels"]["a"]), (&json!("h"), &json!("b")));
    }
}

#[test]
fn a_call_from_a_bug_report_is_completed_until_its_body_shows() {
    let call = r#"api_call = { method = "POST" service = { url = "https://a.example" } data = [{ key = "n" value = jsonencode(3) }] }"#;
    let rule = "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nmetadata: {name: p}\nspec:\n  rules:\n  - name: r\n    context:\n    - name: x\n      apiCall: {method: POST, service: {url: 'https://a.example'}, data: [{key: 'n', value: 3}]}\n";
    for text in [
        format!("{{ name = \"x\" {call} }}"),
        format!("name = \"r\"\ncontext = [{{\n  name = \"x\"\n  {call}\n}}]\n"),
        rule.to_owned(),
    ] {
        let errors = evaluate(&scenario(&text, POD)).diagnostics;
        assert_eq!(errors[0].message.contains("piece of Terraform"), text != rule, "{errors:?}");
        let (_, report) = follow(scenario(&text, POD), &[OfferKind::Fragment]);
        assert_eq!(json!(report.results[0].calls[0])["body"], json!({"n": 3}), "{text}");
    }
}

#[test]
fn each_skeleton_changes_the_resource() {
    let empty = scenario("", &config_map("settings"));
    let [offer] = evaluate(&empty).offers.try_into().unwrap();
    let dialects = offer.fixes.iter().map(|fix| {
        let report = evaluate(&apply_fix(&empty, fix));
        assert_eq!(report.results[0].object["metadata"]["labels"]["team"], "payments", "{}", fix.title);
        report.dialects
    });
    assert_eq!(dialects.collect::<std::collections::HashSet<_>>().len(), 4);
}

const READS_CONFIG_MAP: &str = "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nmetadata: {name: p}\nspec:\n  rules:\n  - name: r\n    match: {any: [{resources: {kinds: [Pod]}}]}\n    context: [{name: it, configMap: {name: web, namespace: default}}]\n    mutate:\n      patchStrategicMerge: {metadata: {annotations: {a: '{{ it.data.registry }}', b: '{{ it.data.\"pull-policy\" }}'}}}\n";

#[test]
fn an_offered_config_map_has_the_keys_that_are_read_and_counts_once_it_is_filled() {
    let lacking = scenario(READS_CONFIG_MAP, POD);
    let result = evaluate(&lacking).results.remove(0);
    let mut offered = apply_fix(&lacking, result.findings.iter().flat_map(|it| &it.fixes).next().unwrap());
    let object: Value = serde_yaml::from_str(&offered.cluster).unwrap();
    assert_eq!(object["data"], json!({"registry": "fill-me-in", "pull-policy": "fill-me-in"}));
    assert!(!evaluate(&offered).succeeded());
    offered.cluster = offered.cluster.replace("fill-me-in", "mine");
    assert!(evaluate(&offered).succeeded());
}

#[test]
fn a_computed_key_is_offered_as_its_value_or_else_must_be_filled_in() {
    for (computed, key) in
        [("request.namespace", "default"), ("request.object.metadata.name", "web"), ("to_upper('a')", "fill-me-in")]
    {
        let policy = READS_CONFIG_MAP.replace("pull-policy", &format!("{{{{ {} }}}}", computed.replace('\'', "''")));
        let lacking = scenario(&policy, POD);
        let result = evaluate(&lacking).results.remove(0);
        let offered = apply_fix(&lacking, result.findings.iter().flat_map(|it| &it.fixes).next().unwrap());
        let object: Value = serde_yaml::from_str(&offered.cluster).unwrap();
        assert_eq!(object["data"], json!({"registry": "fill-me-in", key: "fill-me-in"}));
    }
}

#[test]
fn a_variable_of_the_kubelet_is_escaped_in_each_style_of_string() {
    let head = READS_CONFIG_MAP.split("    context").next().unwrap();
    for mutation in [
        r#"{patchStrategicMerge: {metadata: {annotations: {a: "$(A) and $(B)"}}}}"#,
        "{patchStrategicMerge: {metadata: {annotations: {a: '$(A) and $(B)'}}}}",
        "\n      patchesJson6902: |\n        - op: add\n          path: /metadata/annotations\n          value: {a: $(A) and $(B)}",
    ] {
        let refused = scenario(&format!("{head}    mutate: {mutation}\n"), POD);
        let report = evaluate(&apply_fix(&refused, &evaluate(&refused).diagnostics[0].fixes[0]));
        assert_eq!(report.results[0].object["metadata"]["annotations"]["a"], "$(A) and $(B)", "{mutation}");
    }
}

#[test]
fn a_flattened_folded_expression_is_indented() {
    let fragment = "mutations:\n- patchType: ApplyConfiguration\napplyConfiguration:\nexpression: >-\nObject{\nspec: Object.spec{hostname: 'h'}\n}\n";
    let (_, report) = follow(scenario(fragment, POD), &[OfferKind::Flattened, OfferKind::Fragment]);
    assert_eq!(report.results[0].object["spec"]["hostname"], "h");
}

#[test]
fn rendered_objects_stay_where_they_are_unless_a_policy_misses_one() {
    let rendered =
        format!("{POD}---\n{}---\n{{apiVersion: v1, kind: Namespace, metadata: {{name: shop}}}}", config_map("web"));
    let naming = "{apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {name: p}, spec: {rules: [{name: r, match: {any: [{resources: {kinds: [Pod]}}]}, mutate: {patchStrategicMerge: {metadata: {labels: {tier: web}}}}}]}}";
    assert_eq!(evaluate(&scenario(naming, &rendered)).offers, []);
    assert_eq!(
        follow(scenario(READS_CONFIG_MAP, &rendered), &[OfferKind::Sort]).0.cluster.matches("ConfigMap").count(),
        1
    );
}

fn reading(context: &str, read: &str) -> String {
    format!(
        "{{apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {{name: p}}, spec: {{rules: [{{name: r,
  match: {{resources: {{kinds: [Pod]}}}}, context: [{context}],
  mutate: {{patchStrategicMerge: {{metadata: {{annotations: {{a: 'is {{{{ {read} }}}}'}}}}}}}}}}]}}}}"
    )
}

fn calling(path: &str, narrowing: &str) -> String {
    format!("{{name: it, apiCall: {{urlPath: '{path}', jmesPath: '{narrowing}'}}}}")
}

#[test]
fn an_offered_object_holds_what_is_read_and_counts_once_it_is_filled() {
    const DEPLOYMENT: &str = "/apis/apps/v1/namespaces/default/deployments/x";
    const MAPS: &str = "/api/v1/namespaces/default/configmaps";
    let image = json!({"template": {"spec": {"containers": [{"image": "fill-me-in"}]}}});
    let registry = json!({"registry": "fill-me-in"});
    let aliased = "{name: c, configMap: {name: x, namespace: default}}, {name: it, variable: {jmesPath: c.data}}";
    let cel = "{apiVersion: policies.kyverno.io/v1, kind: MutatingPolicy, metadata: {name: p}, spec: {
  matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]},
  variables: [{name: it, expression: \"resource.Get('apps/v1', 'deployments', string('default'), 'x').spec\"},
    {name: pod, expression: variables.it.template.spec}],
  mutations: [{patchType: JSONPatch, jsonPatch: {
    expression: \"[JSONPatch{op: 'add', path: '/spec/hostname', value: variables.pod.containers[0].image}]\"}}]}}";
    for (policy, place, fields) in [
        (reading(&calling(DEPLOYMENT, "spec.template.spec.containers[0].image"), "it"), "/spec", &image),
        (reading(&calling(DEPLOYMENT, "to_upper(spec.template.spec.containers[0].image)"), "it"), "/spec", &image),
        (cel.to_owned(), "/spec", &image),
        (
            reading(&calling(DEPLOYMENT, "metadata"), "it.labels.\"a.io/b\""),
            "/metadata/labels",
            &json!({"a.io/b": "fill-me-in"}),
        ),
        (
            reading(&calling(DEPLOYMENT, "to_string(@)"), "it"),
            "/metadata/annotations",
            &json!({"fill-me-in": "fill-me-in"}),
        ),
        (
            reading(&calling("/api/v1/namespaces/default/services/x", "spec.ports[0].port"), "it"),
            "/spec",
            &json!({"ports": [{"port": "fill-me-in"}]}),
        ),
        (reading(&calling(&format!("{MAPS}/x"), "data"), "it.registry"), "/data", &registry),
        (reading(aliased, "it.registry"), "/data", &registry),
        (reading(&calling(MAPS, "items[0].data"), "it.registry || `1`"), "/data", &registry),
    ] {
        let lacking = scenario(&policy, POD);
        let result = evaluate(&lacking).results.remove(0);
        let mut offered = apply_fix(&lacking, result.findings.iter().flat_map(|it| &it.fixes).next().expect(&policy));
        let object: Value = serde_yaml::from_str(&offered.cluster).unwrap();
        assert_eq!(object.pointer(place), Some(fields), "{policy}");
        assert!(evaluate(&offered).results[0].has(FindingCode::Incomplete), "{policy}");
        offered.cluster = offered.cluster.replace("port: fill-me-in", "port: 80").replace("fill-me-in", "mine");
        assert!(evaluate(&offered).succeeded(), "{policy}");
    }
}

#[test]
fn a_selector_that_finds_nothing_gets_a_hint() {
    let policy = reading(&calling("/api/v1/configmaps?labelSelector=a", "length(items)"), "it");
    assert!(evaluate(&scenario(&policy, POD)).results[0].has(FindingCode::Hint));
}

#[test]
fn what_is_written_for_a_pod_works_on_a_deployment() {
    let deployment =
        "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {a: b}},
  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: app, image: a}]}}}}";
    let empty = scenario("", POD);
    let skeletons = evaluate(&empty).offers.remove(0).fixes.into_iter().map(|fix| apply_fix(&empty, &fix).policies);
    let (_, landing) = support::all_cases().into_iter().find(|(name, _)| name.contains("first-policy")).unwrap();
    for policies in skeletons.chain([landing.scenario.policies]) {
        let report = evaluate(&scenario(&policies, deployment));
        assert!(report.succeeded(), "{policies}");
        assert_eq!(report.results[0].pod.as_ref().unwrap().object["metadata"]["labels"]["team"], "payments");
    }
}

#[test]
fn a_rule_with_only_a_context_is_wrapped_so_that_its_call_is_made() {
    let call = "apiCall: {method: POST, service: {url: 'https://a.example'}, data: [{key: k, value: 3}]}";
    let terraform =
        r#"api_call = { method = "POST", service = { url = "https://a.example" }, data = [{ key = "k", value = 3 }] }"#;
    for text in [
        format!("- name: r\n  context:\n  - name: owner-info\n    {call}\n"),
        format!(
            "- name: r\n  match: {{any: [{{resources: {{kinds: [Pod]}}}}]}}\n  context:\n  - name: x\n    {call}\n"
        ),
        format!("context:\n- name: x\n  {call}\n- name: after\n  variable: {{value: 1}}\n"),
        format!("- name: x\n  {call}\n"),
        format!("{call}\n"),
        format!("context = [\n  {{\n    name = \"x\"\n    {terraform}\n  }},\n]"),
    ] {
        let (wrapped, report) = follow(scenario(&text, POD), &[OfferKind::Fragment]);
        assert_eq!(json!(report.results[0].calls)[0]["body"], json!({"k": 3}), "{}", wrapped.policies);
        assert!(report.results[0].has(FindingCode::Incomplete), "{}", wrapped.policies);
    }
}
