//! What the server refuses, or puts back, of that which a policy writes.

use mutalab_engine::report::ReasonCode;

use super::*;

fn for_kind(kind: &str, patch: Value) -> Value {
    classic(
        "p",
        json!({"match": {"any": [{"resources": {"kinds": [kind]}}]}, "mutate": {"patchStrategicMerge": patch}}),
    )
}

fn paths(result: &ResourceResult) -> Vec<&str> {
    result.patch.iter().map(|operation| operation.path().as_str()).collect()
}

fn through(sub_resource: &str, patch: Value) -> ResourceResult {
    let request = text(&format!("{{operation: UPDATE, subResource: {sub_resource}}}"));
    result(&Scenario { request, ..scenario(&[for_kind(&format!("Pod/{sub_resource}"), patch)], &pod()) })
}

#[test]
fn a_subresource_stores_only_its_own_part() {
    let labels = json!({"metadata": {"labels": {"a": "b"}}});
    for sub_resource in ["ephemeralcontainers", "resize"] {
        let result = through(sub_resource, labels.clone());
        assert_eq!((result.outcome, result.verdict.tone), (Outcome::Unchanged, Tone::Caution));
        assert_eq!(finding(&result, FindingCode::Pruned).path.as_deref(), Some("metadata.labels"));
    }
    assert_eq!(paths(&through("status", labels)), ["/metadata/labels"]);
    assert!(through("status", json!({"metadata": {"labels": {"a": "b b"}}})).is_refused());
}

#[test]
fn the_servers_own_metadata_cannot_be_written() {
    let writing = |metadata| result(&scenario(&[merging(json!({"metadata": metadata}))], &pod()));
    let overwritten = writing(json!({"uid": "a", "generation": 7, "labels": {"a": "b"}}));
    assert_eq!(paths(&overwritten), ["/metadata/labels"]);
    assert!(overwritten.has(FindingCode::Pruned));
    assert!(writing(json!({"resourceVersion": "7"})).is_refused());
}

#[test]
fn fields_that_only_the_server_or_another_kind_of_container_may_have_are_refused() {
    let is_refused = |patch, request| {
        result(&Scenario { request: text(request), ..scenario(&[merging(patch)], &pod()) }).is_refused()
    };
    assert!(is_refused(json!({"spec": {"overhead": {"cpu": "1"}}}), "{}"));
    assert!(is_refused(json!({"metadata": {"finalizers": ["orphan", "foregroundDeletion"]}}), "{}"));
    assert!(is_refused(json!({"metadata": {"deletionTimestamp": "2026-01-01T00:00:00Z"}}), "operation: UPDATE"));
    for (fields, is_refused) in [(json!({}), false), (json!({"resources": {"limits": {"cpu": "1"}}}), true)] {
        let debugger = with(json!({"name": "debug", "image": "busybox:1"}), fields);
        let result = through("ephemeralcontainers", json!({"spec": {"ephemeralContainers": [debugger]}}));
        assert_eq!(result.is_refused(), is_refused, "{}", result.verdict.text);
    }
}

#[test]
fn a_change_that_decoding_undoes_is_not_shown_beside_another() {
    let policy = merging(json!({"metadata": {"labels": {"a": "b"}}, "spec": {"serviceAccount": "other"}}));
    assert_eq!(paths(&result(&scenario(&[policy], &pod()))), ["/metadata/labels"]);
}

#[test]
fn a_default_that_outlives_its_source_is_pointed_out() {
    let untagged = with(pod(), json!({"spec": {"containers": [{"name": "app", "image": "nginx"}]}}));
    let policy = merging(json!({"spec": {"containers": [{"name": "app", "image": "nginx:1.27"}]}}));
    let result = result(&scenario(&[policy], &untagged));
    assert_eq!(finding(&result, FindingCode::Hint).path.as_deref(), Some("spec.containers[0].imagePullPolicy"));
}

#[test]
fn an_object_that_a_policy_names_may_not_exist() {
    let naming = |spec| scenario(&[merging(json!({"spec": spec}))], &pod());
    let sandboxed = naming(json!({"runtimeClassName": "gvisor"}));
    assert!(result(&sandboxed).has(FindingCode::Incomplete));
    let class = object("node.k8s.io/v1", "RuntimeClass", json!({"name": "gvisor"}), json!({"handler": "runsc"}));
    assert!(result(&Scenario { cluster: stream(&[class]), ..sandboxed }).succeeded());

    let account = result(&naming(json!({"serviceAccountName": "worker"})));
    assert_eq!(finding(&account, FindingCode::Hint).path.as_deref(), Some("spec.serviceAccountName"));
}

#[test]
fn nothing_is_created_in_a_terminating_namespace() {
    let namespace = object("v1", "Namespace", json!({"name": "shop"}), json!({"status": {"phase": "Terminating"}}));
    let creation = Scenario { cluster: stream(&[namespace]), ..scenario(&[labelling()], &pod()) };
    assert!(result(&creation).is_refused());
    assert!(!result(&Scenario { request: text("operation: UPDATE"), ..creation }).is_refused());
}

#[test]
fn a_controller_has_its_own_cluster_role() {
    let exclusion = json!({"any": [{"clusterRoles": ["system:controller:replicaset-controller"]}]});
    let mutate = json!({"patchStrategicMerge": {"metadata": {"labels": {"a": "b"}}}});
    let plain = scenario(&[classic("p", json!({"exclude": exclusion, "mutate": mutate}))], &pod());
    let sent_by = |account: &str| {
        let request = text(&format!("userInfo: {{username: 'system:serviceaccount:kube-system:{account}'}}"));
        result(&Scenario { request, ..plain.clone() }).outcome
    };
    assert_eq!([sent_by("replicaset-controller"), sent_by("job-controller")], [Outcome::Unchanged, Outcome::Mutated]);
}

/// A Pod sets off these policies, with the ConfigMaps `a` and `b` in the cluster.
fn with_targets(policies: &[Value]) -> ResourceResult {
    let existing = ["a", "b"]
        .map(|name| object("v1", "ConfigMap", json!({"name": name, "namespace": "shop"}), json!({"data": {"n": "x"}})));
    result(&Scenario { cluster: stream(&existing), ..scenario(policies, &pod()) })
}

fn targeting(name: &str, trigger: &str, target: &str) -> Value {
    let targets = json!([{"apiVersion": "v1", "kind": "ConfigMap", "name": target, "namespace": "shop"}]);
    let mutate = json!({"targets": targets, "patchStrategicMerge": {"data": {name: "set"}}});
    let selection = json!({"any": [{"resources": {"kinds": [trigger]}}]});
    classic(name, json!({"match": selection, "mutate": mutate, "skipBackgroundRequests": false}))
}

#[test]
fn a_targets_update_that_a_policy_denies_is_a_failure() {
    let failing = for_kind("ConfigMap", json!({"data": {"b": "{{ request.object.nope }}"}}));
    let result = with_targets(&[targeting("one", "Pod", "a"), failing]);
    assert_eq!((result.verdict.tone, finding(&result, FindingCode::TargetDenied).target), (Tone::Failure, Some(0)));
}

#[test]
fn validating_admission_judges_a_target_as_an_update() {
    let refusing = |operation: &str| {
        let selection = json!({"any": [{"resources": {"kinds": ["ConfigMap"], "operations": [operation]}}]});
        let validate = json!({"failureAction": "Enforce", "allowExistingViolations": false, "deny": {}});
        let policy = classic("no", json!({"match": selection, "validate": validate, "skipBackgroundRequests": false}));
        with_targets(&[targeting("one", "Pod", "a"), policy]).has(FindingCode::TargetDenied)
    };
    assert_eq!(["UPDATE", "CREATE"].map(refusing), [true, false]);
}

#[test]
fn only_an_update_that_changes_a_further_target_is_incomplete() {
    let with_next = |data: Value| {
        let mut next = targeting("next", "ConfigMap", "b");
        next["spec"]["rules"][0]["mutate"]["patchStrategicMerge"]["data"] = data;
        with_targets(&[targeting("one", "Pod", "a"), next])
    };
    assert_eq!(finding(&with_next(json!({"n": "y"})), FindingCode::Incomplete).target, Some(0));
    assert!(!with_next(json!({"n": "x"})).has(FindingCode::Incomplete));
}

#[test]
fn updates_of_targets_that_are_not_simulated_make_the_result_incomplete() {
    let (one, two) = (targeting("one", "Pod", "a"), targeting("two", "Pod", "a"));
    let appending = for_kind("ConfigMap", json!({"data": {"n": "{{ request.object.data.n }}x"}}));
    let setting = for_kind("ConfigMap", json!({"data": {"n": "y"}}));
    for (policies, is_complete) in [
        (vec![one.clone(), appending.clone()], true),
        (vec![one.clone(), two.clone(), setting], true),
        (vec![one.clone(), two, appending], false),
        (vec![one, targeting("next", "ConfigMap", "b")], false),
    ] {
        assert_eq!(!with_targets(&policies).has(FindingCode::Incomplete), is_complete, "{policies:?}");
    }
}

#[test]
fn kyvernos_configuration_is_found_in_any_namespace() {
    let filters = json!({"data": {"resourceFilters": "[Pod,shop,*]"}});
    let config = object("v1", "ConfigMap", json!({"name": "kyverno", "namespace": "policy"}), filters);
    assert!(
        result(&Scenario { cluster: stream(&[config]), ..scenario(&[labelling()], &pod()) }).has(FindingCode::Filtered)
    );
}

fn on_widget(policies: &[Value], spec: Value) -> ResourceResult {
    let widget = object("example.com/v1", "Widget", json!({"name": "w"}), json!({"spec": spec}));
    let cluster = widget_crd(&json!({"type": "object", "properties": {"size": {"type": "integer"}}})).to_string();
    result(&Scenario { cluster, ..scenario(policies, &widget) })
}

#[test]
fn a_custom_resource_keeps_an_unknown_field_until_it_is_stored() {
    let mut writing = for_kind("Widget", json!({"spec": {"colour": "red"}}));
    (writing["metadata"]["name"], writing["spec"]["failurePolicy"]) = ("q".into(), "Ignore".into());
    let reading = json!({"metadata": {"labels": {"saw": "{{ request.object.spec.colour || 'nothing' }}"}}});
    let object = on_widget(&[writing, for_kind("Widget", reading)], json!({"size": 1})).object;
    assert_eq!((&object["metadata"]["labels"]["saw"], &object["spec"]), (&json!("red"), &json!({"size": 1})));
}

#[test]
fn the_server_is_said_to_undo_only_a_change_that_it_takes_back_whole() {
    let is_undone = |patch, spec| {
        let result = on_widget(&[for_kind("Widget", patch)], spec);
        steps(&result, StepKind::Server).iter().any(|step| step.reason_code == Some(ReasonCode::Undone))
    };
    assert!(is_undone(json!({"spec": {"colour": "red"}}), json!({"size": 1})));
    assert!(!is_undone(json!({"spec": {"colour": "red", "size": 2}}), json!({"size": 1})));
    assert!(!is_undone(json!({"spec": {"size": 1}}), json!({"size": 1, "colour": "red"})));
}

#[test]
fn a_status_that_the_author_wrote_stays_and_a_policys_change_to_it_is_pruned() {
    let running = with(pod(), json!({"status": {"phase": "Running"}}));
    let policy = merging(json!({"metadata": {"labels": {"a": "b"}}, "status": {"phase": "Failed", "reason": "a"}}));
    for setup in ["engineOnly: false", "engineOnly: true"] {
        let scenario = scenario(std::slice::from_ref(&policy), &running);
        let result = result(&Scenario { setup: text(setup), request: text("defaults: hidden"), ..scenario });
        assert_eq!(result.object["status"], running["status"], "{setup}");
        let pruned = result.findings.iter().filter(|it| it.code == FindingCode::Pruned);
        assert_eq!(pruned.map(|it| it.path.as_deref()).collect::<Vec<_>>(), [Some("status")], "{setup}");
    }
}

/// Holds Mutalab to answers of kube-apiserver 1.34.3. A row has the `spec` of an object, and the end of the path at
/// which that is `refused`, if it is. `old` makes the request an update, which may go `through` a subresource. A Pod or
/// template has one container, whose fields are under `app`.
fn assert_answers(api_version: &str, kind: &str, rows: &str) {
    let build = |row: &Value, key: &str| {
        let (mut spec, name) = (row[key].clone(), row.get("name").unwrap_or(&json!("web")).clone());
        let kind = row["kind"].as_str().unwrap_or(kind);
        let mut metadata = json!({"labels": {"app": "a"}, "annotations": row["annotations"]});
        if matches!(kind, "Pod" | "Deployment") {
            let fields = spec.as_object_mut().unwrap().remove("app").unwrap_or(json!({}));
            spec["containers"] = json!([with(json!({"name": "app", "image": "nginx:1"}), fields)]);
        }
        if kind == "Deployment" {
            spec = json!({"selector": {"matchLabels": {"app": "a"}}, "template": {"metadata": metadata, "spec": spec}});
        }
        metadata["name"] = name;
        object(if kind == "Deployment" { "apps/v1" } else { api_version }, kind, metadata, json!({"spec": spec}))
    };
    for row in mutalab_yaml::load_value(rows).unwrap().as_array().unwrap() {
        let mut request = json!({"subResource": row["through"].as_str().unwrap_or_default()});
        if row.get("old").is_some() {
            request = with(request, json!({"operation": "UPDATE", "oldObject": build(row, "old").to_string()}));
        }
        let (request, setup) = (text(&request.to_string()), text("kubernetes: '1.34'"));
        let result =
            result(&Scenario { request, setup, ..scenario(&[for_kind("Node", json!({}))], &build(row, "spec")) });
        let refusals =
            result.findings.iter().filter(|it| matches!(it.code, FindingCode::Schema | FindingCode::Immutable));
        let paths: Vec<_> = refusals.filter_map(|it| it.path.as_deref()).collect();
        let is_right = match row["refused"].as_str() {
            Some(place) => paths.iter().any(|path| path.ends_with(place)),
            None => paths.is_empty(),
        };
        assert!(is_right, "{row}: {:?}", result.findings);
    }
}

#[test]
fn a_label_key_may_be_in_its_selector_only_once() {
    let rows = "
- spec: &twice
    topologySpreadConstraints:
    - {maxSkew: 1, topologyKey: a, whenUnsatisfiable: DoNotSchedule,
       labelSelector: {matchLabels: {app: a}}, matchLabelKeys: [app]}
  refused: matchLabelKeys[0]
- {kind: Deployment, spec: *twice}
- spec: &absent
    affinity:
      podAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: a, labelSelector: {matchLabels: {tier: a}}, matchLabelKeys: [tier], mismatchLabelKeys: [app]}
- {old: *absent, spec: *absent}
- kind: Deployment
  spec:
    affinity:
      podAntiAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 1, podAffinityTerm: {topologyKey: a, labelSelector: {}, matchLabelKeys: [a], mismatchLabelKeys: [a]}}
  refused: matchLabelKeys[0]
";
    assert_answers("v1", "Pod", rows);
}
#[test]
fn the_fields_of_a_pod_must_agree_with_each_other() {
    let rows = r#"
- {spec: {hostIPC: true, securityContext: {sysctls: [{name: kernel.shmmax, value: '1'}]}}, refused: name}
- {spec: {hostIPC: true, securityContext: {sysctls: [{name: kernel.domainname, value: a}]}}}
- {spec: {securityContext: &process {windowsOptions: {hostProcess: true}}}, refused: hostNetwork}
- {spec: {hostNetwork: true, securityContext: *process, initContainers: &init [{name: init, image: a}]}}
- spec: {hostNetwork: true, app: {securityContext: *process}, initContainers: *init}
  refused: initContainers[0].securityContext
- {spec: {securityContext: {windowsOptions: {runAsUserName: a@b}}}, refused: runAsUserName}
- {spec: {securityContext: {windowsOptions: {runAsUserName: 'NT AUTHORITY\SYSTEM'}}}}
- {spec: {securityContext: {appArmorProfile: {type: Localhost, localhostProfile: ''}}}, refused: localhostProfile}
- annotations: &unconfined {container.apparmor.security.beta.kubernetes.io/app: unconfined}
  spec: &confined {securityContext: {appArmorProfile: {type: RuntimeDefault}}}
- {kind: Deployment, annotations: *unconfined, spec: *confined, refused: 'app"]'}
- {annotations: {seccomp.security.alpha.kubernetes.io/pod: localhost//a}, spec: {}, refused: 'pod"]'}
- {spec: {volumes: &disk [{name: a, persistentVolumeClaim: {claimName: a}}],
          app: {volumeDevices: &device [{name: a, devicePath: /a}]}}}
- {spec: {hostUsers: false, volumes: *disk, app: {volumeDevices: *device}}, refused: volumeDevices}
- {spec: {volumes: *disk, app: {volumeDevices: *device, volumeMounts: [{name: a, mountPath: /b}]}}, refused: name}
- {spec: {volumes: [{name: a, csi: {driver: a, nodePublishSecretRef: {}}}]}, refused: nodePublishSecretRef.name}
- spec:
    app: {ports: [&port {containerPort: 80, hostPort: 80}]}
    initContainers: [{name: a, image: a, ports: [*port]}]
- {spec: {initContainers: [{name: a, image: a, ports: [*port, *port]}]}, refused: hostPort}
- spec:
    resourceClaims: &claims [{name: a, resourceClaimName: a}]
    app: {resources: {claims: [{name: a, request: one}, {name: a, request: two}]}}
- {spec: {resourceClaims: *claims, app: {resources: {claims: [{name: a, request: one}, {name: a}]}}}, refused: name}
- {spec: {resourceClaims: *claims, app: {resources: {claims: [{name: a, request: One}]}}}, refused: request}
- spec: {resources: {limits: {cpu: 1, hugepages-2Mi: 2Mi}}, app: {resources: {limits: {cpu: 1, hugepages-2Mi: 4Mi}}}}
  refused: limits.hugepages-2Mi
"#;
    assert_answers("v1", "Pod", rows);
}
#[test]
fn a_resize_changes_only_amounts_of_cpu_and_memory() {
    let rows = "
- through: resize
  old: {app: &one {resources: {requests: {cpu: 1}}}}
  spec: {app: &two {resources: {requests: {cpu: 2}}}}
- {through: resize, old: {app: *one}, spec: {app: {image: other, resources: {requests: {cpu: 2}}}}}
- {through: resize, old: {}, spec: {app: *one}, refused: spec}
- {through: resize, old: {app: *one}, spec: {app: {resources: {requests: {memory: 1Gi}}}}, refused: requests.cpu}
- through: resize
  old: {app: *one}
  spec: {app: {resources: {requests: {cpu: 1, ephemeral-storage: 1Gi}}}}
  refused: ephemeral-storage
- through: resize
  old: {app: *one}
  spec: {app: *one, initContainers: &init [{name: a, image: a, resources: {requests: {cpu: 1}}}]}
  refused: initContainers
- through: resize
  old: {initContainers: *init}
  spec: {initContainers: [{name: a, image: a, resources: {requests: {cpu: 2}}}]}
  refused: requests.cpu
- {through: resize, old: {os: {name: windows}, app: *one}, spec: {os: {name: windows}, app: *two}, refused: spec}
- through: resize
  old: {resources: &whole {requests: {cpu: 4}}, app: *one}
  spec: {resources: *whole, app: *two}
  refused: spec.resources
";
    assert_answers("v1", "Pod", rows);
}

#[test]
fn an_ephemeral_container_mounts_whole_volumes_and_targets_a_container() {
    let rows = "
- {through: ephemeralcontainers, old: {}, spec: {ephemeralContainers: [{name: a, image: a, targetContainerName: app}]}}
- through: ephemeralcontainers
  old: {}
  spec: {ephemeralContainers: [{name: a, image: a, targetContainerName: b}]}
  refused: targetContainerName
- through: ephemeralcontainers
  old: {volumes: [{name: a}]}
  spec:
    volumes: [{name: a}]
    ephemeralContainers: [{name: a, image: a, volumeMounts: [{name: a, mountPath: /a, subPath: a}]}]
  refused: subPath
";
    assert_answers("v1", "Pod", rows);
}
#[test]
fn a_services_addresses_and_families_must_agree() {
    let rows = "
- {spec: {ports: &ports [{port: 80}], clusterIPs: [None]}, refused: clusterIPs}
- {spec: {ports: *ports, clusterIP: None, clusterIPs: [None]}}
- {spec: {ports: *ports, ipFamilies: [IPv4, IPv4], ipFamilyPolicy: PreferDualStack}, refused: ipFamilies}
- {spec: {ports: *ports, ipFamilies: [IPv4, IPv6]}, refused: ipFamilyPolicy}
- old: {ports: *ports, ipFamilyPolicy: SingleStack}
  spec: {ports: *ports, ipFamilies: [IPv4, IPv6]}
  refused: ipFamilyPolicy
- {old: {ports: *ports, clusterIP: None}, spec: {ports: *ports, type: NodePort}, refused: type}
";
    assert_answers("v1", "Service", rows);
}

#[test]
fn an_ingress_names_its_backend_and_a_network_policy_has_two_types_at_most() {
    let rows = "
- {spec: {defaultBackend: {resource: {apiGroup: a.io, kind: Bucket}}}, refused: resource.name}
- {spec: {defaultBackend: {resource: {apiGroup: a.io/v1, kind: Bucket, name: a}}}, refused: apiGroup}
- {kind: NetworkPolicy, spec: {policyTypes: [Ingress, Egress, Egress]}, refused: policyTypes}
- {kind: NetworkPolicy, spec: {policyTypes: [Egress, Egress]}}
";
    assert_answers("networking.k8s.io/v1", "Ingress", rows);
}

#[test]
fn an_autoscaler_needs_whole_metrics_but_their_selectors_are_free() {
    let rows = "
- {spec: {maxReplicas: 2, scaleTargetRef: {kind: Deployment, name: a}}, refused: apiVersion}
- spec:
    maxReplicas: 2
    scaleTargetRef: &target {apiVersion: apps/v1, kind: Deployment, name: a}
    metrics:
    - type: External
      external: {metric: {name: a, selector: {matchLabels: {queue: a/b}}}, target: {type: Value, value: 1}}
- spec:
    maxReplicas: 2
    scaleTargetRef: *target
    metrics: [{type: External, external: {metric: {name: a}, target: {type: Value, value: 0}}}]
  refused: target.value
- spec:
    maxReplicas: 2
    scaleTargetRef: *target
    metrics: [{type: Pods, pods: {metric: {name: a}, target: {type: Value, value: 1}}}]
  refused: target
- spec:
    maxReplicas: 2
    scaleTargetRef: *target
    metrics: [{type: resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}]
  refused: type
";
    assert_answers("autoscaling/v2", "HorizontalPodAutoscaler", rows);
}

#[test]
fn a_claim_template_is_named_like_a_volume() {
    let rows = "
- spec:
    selector: {matchLabels: {app: a}}
    template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
    volumeClaimTemplates:
    - {metadata: {name: a.b}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  refused: metadata.name
";
    assert_answers("apps/v1", "StatefulSet", rows);
}

#[test]
fn a_job_fits_its_indexes_and_keeps_its_generated_labels() {
    let rows = "
- spec: &indexed
    completionMode: Indexed
    completions: 2
    template: &template {spec: &pod {restartPolicy: Never, containers: [{name: a, image: a}]}}
- {name: a.b, spec: *indexed, refused: metadata.name}
- spec: {completionMode: Indexed, completions: 2, maxFailedIndexes: 1, template: *template}
  refused: backoffLimitPerIndex
- spec: {completionMode: Indexed, completions: 2, successPolicy: {rules: [{succeededCount: 3}]}, template: *template}
  refused: succeededCount
- old: {suspend: true, template: {metadata: {labels: {job-name: web}}, spec: *pod}}
  spec: {suspend: true, template: {metadata: {labels: {team: a}}, spec: *pod}}
  refused: labels.job-name
";
    assert_answers("batch/v1", "Job", rows);
}
