//! When the installation stops a policy, the verdict says so, `intended` shows the rest, and a fix makes the change.

use mutalab_engine::report::Input;

use super::*;

/// Checks all that, and gives the verdict's text.
fn stopped(scenario: &Scenario, code: FindingCode) -> String {
    let stopped = result(scenario);
    assert_ne!(stopped.verdict.tone, Tone::Success);
    for fix in &finding(&stopped, code).fixes {
        let mended = result(&apply_fix(scenario, fix));
        assert!(!mended.has(code), "{}: {}", fix.title, mended.verdict.text);
        assert_eq!(Some(&mended.object), stopped.intended.as_ref(), "{}", fix.title);
    }
    stopped.verdict.text
}

fn pod_in(namespace: &str) -> Value {
    with(pod(), json!({"metadata": {"name": "web", "namespace": namespace}}))
}

fn kyverno_config(data: Value) -> String {
    stream(&[object("v1", "ConfigMap", json!({"name": "kyverno", "namespace": "kyverno"}), json!({"data": data}))])
}

#[test]
fn each_of_kyvernos_filters_is_named_and_can_be_lifted() {
    let plain = scenario(&[labelling()], &pod());
    let configured = |data| Scenario { cluster: kyverno_config(data), ..plain.clone() };
    let selector = json!({"objectSelector": {"matchLabels": {"managed": "yes"}}}).to_string();
    let condition = json!([{"name": "c", "expression": "request.namespace != 'shop'"}]).to_string();
    for (scenario, what) in [
        (scenario(&[labelling()], &pod_in("kube-system")), "the namespace `kube-system`"),
        (scenario(&[labelling()], &pod_in("kube-public")), "`[*/*,kube-public,*]` in its `resourceFilters`"),
        (Scenario { request: text("userInfo: {groups: ['system:nodes']}"), ..plain.clone() }, "its `excludeGroups`"),
        (configured(json!({"excludeClusterRoles": "a, system:disc*"})), "its `excludeClusterRoles`"),
        (configured(json!({"webhooks": selector})), "objects that do not meet `managed=yes`"),
        (configured(json!({"matchConditions": condition})), "the `matchConditions` in its ConfigMap"),
    ] {
        let verdict = stopped(&scenario, FindingCode::Filtered);
        assert!(
            verdict.starts_with("Pod `web` is unchanged: Kyverno is installed to skip") && verdict.ends_with(what),
            "{verdict}"
        );
    }
}

#[test]
fn a_filter_that_makes_no_difference_is_not_reported() {
    let idle = merging(json!({"metadata": {"name": "web"}}));
    let result = result(&scenario(&[idle], &pod_in("kube-system")));
    assert_eq!((result.verdict.tone, result.findings.len(), result.intended), (Tone::Neutral, 0, None));
}

#[test]
fn gatekeeper_is_sent_only_what_its_chart_registers() {
    let assign = object(
        "mutations.gatekeeper.sh/v1",
        "AssignMetadata",
        json!({"name": "a"}),
        json!({"spec": {"location": "metadata.labels.team", "parameters": {"assign": {"value": "a"}}}}),
    );
    let own = scenario(std::slice::from_ref(&assign), &pod_in("gatekeeper-system"));
    assert!(
        stopped(&own, FindingCode::Filtered)
            .ends_with("Gatekeeper is installed to skip the namespace `gatekeeper-system`")
    );

    let through = |name: &str| Scenario {
        request: text(&format!("{{operation: UPDATE, subResource: {name}}}")),
        ..scenario(std::slice::from_ref(&assign), &pod())
    };
    assert!(stopped(&through("status"), FindingCode::Filtered).ends_with("the subresource `pods/status`"));
    assert!(!result(&through("ephemeralcontainers")).has(FindingCode::Filtered));
}

fn reading_a_secret() -> Scenario {
    let call = json!({"urlPath": "/api/v1/namespaces/shop/secrets/db", "jmesPath": "type"});
    let patch = json!({"metadata": {"labels": {"type": "{{ found }}"}}});
    let policy = classic(
        "p",
        json!({"context": [{"name": "found", "apiCall": call}], "mutate": {"patchStrategicMerge": patch}}),
    );
    let secret = object("v1", "Secret", json!({"name": "db", "namespace": "shop"}), json!({}));
    Scenario { cluster: stream(&[secret]), ..scenario(&[policy], &pod()) }
}

#[test]
fn a_forbidden_call_denies_and_the_offered_role_grants_it() {
    let verdict = stopped(&reading_a_secret(), FindingCode::Permission);
    assert!(verdict.ends_with("admission controller is installed without permission to get `secrets` in `shop`"));
    let denied = result(&reading_a_secret());
    assert_eq!(
        (denied.calls[0].status, &denied.intended.unwrap()["metadata"]["labels"]["type"]),
        (Some(403), &json!("Opaque"))
    );
}

#[test]
fn roles_count_by_aggregation_and_by_binding() {
    const RBAC: &str = "rbac.authorization.k8s.io/v1";
    let rules = |verb: &str| json!({"rules": [{"apiGroups": [""], "resources": ["secrets"], "verbs": [verb]}]});
    let labelled =
        |label: &str, verb| object(RBAC, "ClusterRole", json!({"name": "r", "labels": {label: "true"}}), rules(verb));
    let bound = |namespace: &str, role: &str| {
        let subject = json!({"kind": "ServiceAccount", "name": "kyverno-admission-controller", "namespace": "kyverno"});
        let fields = json!({"roleRef": {"kind": "ClusterRole", "name": role}, "subjects": [subject]});
        object(RBAC, "RoleBinding", json!({"name": "b", "namespace": namespace}), fields)
    };
    let aggregating = json!({"aggregationRule": {"clusterRoleSelectors": [{"matchLabels": {"own": "true"}}]}});
    let parent = object(RBAC, "ClusterRole", json!({"name": "parent"}), aggregating);
    for (objects, is_allowed) in [
        (vec![labelled("rbac.kyverno.io/aggregate-to-admission-controller", "get")], true),
        (vec![labelled("rbac.kyverno.io/aggregate-to-admission-controller", "list")], false),
        (vec![labelled("rbac.kyverno.io/aggregate-to-background-controller", "get")], false),
        (vec![labelled("rbac.authorization.k8s.io/aggregate-to-view", "*")], true),
        (vec![labelled("own", "get"), parent, bound("shop", "parent")], true),
        (vec![bound("shop", "edit")], true),
        (vec![bound("other", "edit")], false),
    ] {
        let mut scenario = reading_a_secret();
        scenario.cluster += &stream(&objects);
        assert_eq!(result(&scenario).outcome == Outcome::Mutated, is_allowed, "{objects:?}");
    }
}

#[test]
fn a_policy_whose_target_is_out_of_reach_is_refused_and_shows_what_it_would_do() {
    let target = json!({"apiVersion": "v1", "kind": "Secret", "name": "db", "namespace": "shop"});
    let policy = classic(
        "p",
        json!({"mutate": {"targets": [target], "patchStrategicMerge": {"metadata": {"labels": {"a": "b"}}}}}),
    );
    let scenario = Scenario { policies: stream(&[policy]), ..reading_a_secret() };
    let report = evaluate(&scenario);
    let refused = &report.results[0];
    assert!(report.has_errors() && refused.verdict.text.contains("without permission to update `secrets` in `shop`"));
    let intended = &finding(refused, FindingCode::Permission).patch;
    assert!(refused.targets[0].patch.is_empty() && !intended.is_empty());
    assert_eq!(&result(&apply_fix(&scenario, &report.diagnostics[0].fixes[0])).targets[0].patch, intended);
}

#[test]
fn an_exception_that_would_matter_is_pointed_out() {
    let exception = |name: &str| {
        let spec = json!({"exceptions": [{"policyName": "p", "ruleNames": ["r"]}], "match": {"any": [{"resources": {"kinds": ["Pod"], "names": [name]}}]}});
        object("kyverno.io/v2", "PolicyException", json!({"name": "e"}), json!({"spec": spec}))
    };
    let verdict = stopped(&scenario(&[labelling(), exception("web")], &pod()), FindingCode::ExceptionsOff);
    assert!(
        verdict.ends_with("but Kyverno is installed with exceptions off, so the PolicyException `e` does not count")
    );
    assert_eq!(result(&scenario(&[labelling(), exception("other")], &pod())).verdict.tone, Tone::Success);
}

#[test]
fn kyvernos_config_map_sets_the_default_registry() {
    let policy = merging(json!({"metadata": {"annotations": {"image": "{{ images.containers.app.reference }}"}}}));
    let image = |data| {
        let scenario = Scenario { cluster: kyverno_config(data), ..scenario(std::slice::from_ref(&policy), &pod()) };
        result(&scenario).object["metadata"]["annotations"]["image"].clone()
    };
    assert_eq!(image(json!({"defaultRegistry": "mirror.example"})), "mirror.example/nginx:1.27");
    assert_eq!(image(json!({"enableDefaultRegistryMutation": "false"})), "nginx:1.27");
}

#[test]
fn a_fault_in_the_setup_has_its_line_and_leaves_the_result_incomplete() {
    for (setup, line) in
        [("engineOnly: false\nkubernetes: '1.99'", 2), ("kyverno:\n  exceptions: true\n  permissions: some", 3)]
    {
        let report = evaluate(&Scenario { setup: text(setup), ..scenario(&[labelling()], &pod()) });
        assert_eq!((report.diagnostics[0].input, report.diagnostics[0].span.line), (Input::Setup, line));
        assert!(report.results[0].has(FindingCode::Incomplete));
    }
    for version in ["1.34", "'1.34.3'", "v1.34.2-eks-1"] {
        result(&Scenario { setup: text(&format!("kubernetes: {version}")), ..scenario(&[], &pod()) });
    }
}
