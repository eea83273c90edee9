"""The Scenarios of limits.py: large ones that people bring, and ones that ask for unbounded work."""

from collections.abc import Callable

import workloads
from builders import (
    CEL_LABEL, LABEL, POD_RULES, annotated, annotating, assign, cel_writing, classic, common, condition, config_maps,
    crd, exception, kubernetes, kyverno_cel, labelling, large_config_map, large_pod, link, long_expressions, loops,
    manifest, many_rules, merging, mutator, named, names, nested, one_container, patching, pod_with, pods, pulling,
    rewriting, scenario, text, waiting,
)
from workloads import Json, pod

# A Scenario, or the text of a link.
Inputs = dict[str, Callable[[], Json | str]]

ON = {"defaults": True, "plugins": True}
ALWAYS = {"spec": {"containers": [{"(name)": "*", "imagePullPolicy": "Always"}]}}
CEL_ALWAYS = "Object{spec: Object.spec{containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, tty: true})}}"
EACH_VARIABLE = {"spec": {"containers": [{"name": "c0", "env": [{"name": "{{ element.name }}", "value": "b"}]}]}}
MIRRORED = {"spec": {"containers": [{"name": "{{ element.name }}", "image": "mirror/{{ element.image }}"}]}}
AMOUNTS = {"cpu": "100m", "memory": "64Mi"}
TARGETS = [{"apiVersion": "v1", "kind": "ConfigMap"}]
CEL_TARGETS = {
    "evaluation": {"mutateExisting": {"enabled": True}},
    "targetMatchConstraints": {"resourceRules": [{**POD_RULES["resourceRules"][0], "apiGroups": [""], "resources": ["configmaps"]}]},
}

# These must give their result, with no `limit`.
REALISTIC: Inputs = {
    "1.5 MB Pod, Kyverno, anchors": lambda: scenario(merging(ALWAYS), large_pod()),
    "1.5 MB Pod, Kyverno, `foreach`": lambda: scenario([workloads.FOREACH_POLICY], large_pod()),
    "1.5 MB Pod, Kyverno, 20 policies": lambda: scenario(map(workloads.label_policy, range(20)), large_pod(), **ON),
    "1.5 MB Pod, Kyverno CEL": lambda: scenario(kyverno_cel([CEL_ALWAYS]), large_pod(), **ON),
    "1.5 MB Pod, Kyverno CEL, 20 policies": lambda: scenario(labelling(kyverno_cel, 20), large_pod()),
    "1.5 MB Pod, Kubernetes": lambda: scenario(kubernetes([CEL_ALWAYS]), large_pod(), **ON),
    "1.5 MB Pod, Kubernetes, 5 policies that each run twice": lambda: scenario(labelling(kubernetes, 5), large_pod()),
    "1.5 MB Pod, Gatekeeper, 20 mutators": lambda: scenario(pulling(20), large_pod(), **ON),
    "1.5 MB ConfigMap, Kyverno, 100 policies": lambda: scenario(classic(LABEL, 100, "ConfigMap"), large_config_map(), **ON),
    "1.5 MB ConfigMap, Kubernetes, 20 policies": lambda: scenario(labelling(kubernetes, 20), large_config_map(), **ON),
    "1.5 MB CRD as the resource": lambda: scenario(classic(LABEL, kind="CustomResourceDefinition"), crd("A"), **ON),
    "5 such CRDs in the cluster": lambda: scenario(
        labelling(kubernetes, 1), manifest("example.com/v1", "A", "a", spec={"n0": {}}), map(crd, "ABCDE"), **ON
    ),
    "A `foreach` that merges an image into 500 containers": lambda: scenario(
        classic({"foreach": [{"list": "request.object.spec.containers", "patchStrategicMerge": MIRRORED}]}),
        pod_with(containers=named(500, image="a", env=named(2, value="a"), resources={"requests": AMOUNTS, "limits": AMOUNTS})),
    ),
    "A merging `foreach` over 500 variables": lambda: scenario(
        classic({"foreach": [{"list": "request.object.spec.containers[0].env", "patchStrategicMerge": EACH_VARIABLE}]}),
        one_container(env=named(500, value="a")),
    ),
    "500 large Pods as targets": lambda: scenario(
        classic({"targets": [{"apiVersion": "v1", "kind": "Pod"}], **LABEL}),
        cluster=({**pod(n), "spec": {"containers": named(3, image="a", env=named(30, value="a"))}} for n in range(500)),
    )
    | {"setup": {"kyverno": {"permissions": "all"}}},
    "2,000 targets, Kyverno": lambda: scenario(classic({"targets": TARGETS, **LABEL}), cluster=config_maps(2000)),
    "2,000 targets, Kyverno CEL": lambda: scenario(kyverno_cel([CEL_LABEL % "a"], **CEL_TARGETS), cluster=config_maps(2000)),
    "1,000 policies": lambda: scenario(map(workloads.label_policy, range(1000))),
    "1,000 Pods in one Scenario, 20 policies": lambda: pods(common(20), 1000),
    "10,000 Pods in one Scenario": lambda: pods(common(1), 10_000),
}

ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))
ADD = {"op": "add", "path": "/spec/a", "value": [1]}
DOUBLING = [ADD, *[{"op": "copy", "from": "/spec/a", "path": "/spec/a/-"}] * 60]
CEL_DOUBLING = "[JSONPatch{op: 'add', path: '/spec/containers', value: object.spec.containers + object.spec.containers}]"
TEXT = "request.object.metadata.annotations.text"
CEL_TEXT = "object.metadata.annotations.text"
COSTLY = f"{list(range(300))}.all(a, {list(range(300))}.all(b, a + b >= 0))"
SELECTING = {"paramRef": {"selector": {}, "namespace": "default", "parameterNotFoundAction": "Deny"}}
CONFIG_MAPS = {"apiVersion": "v1", "kind": "ConfigMap"}
LISTING = [{"name": "all", "apiCall": {"urlPath": "/api/v1/configmaps?limit={{ element }}", "jmesPath": "length(items)"}}]
READING = {"preconditions": {"all": [{"key": "{{ all }}", "operator": "Equals", "value": -1}]}, **LABEL}
QUESTIONS = "*" + "a?" * 20_000 + "b*"

# These must meet a `limit`.
EXCESSIVE: Inputs = {
    "Text: 33 MiB": lambda: {"resources": "a: " + "x" * (33 << 20)},
    "Text: 3,000,000 numbers": lambda: {"resources": "a: [" + "1," * 3_000_000 + "]"},
    "Text: 1,500,000 maps": lambda: {"resources": "a: [" + "{a: 1}," * 1_500_000 + "]"},
    "Text: 100,000 levels": lambda: {"resources": "[" * 100_000},
    "Text: aliases that double": lambda: {"resources": ALIASES},
    "Text: every input just within its size": lambda: dict.fromkeys(
        ["policies", "resources", "cluster", "compare"], text([pod_with(a=[1] * 990_000)])
    ),
    "Text: one value too many, in block style": lambda: {"resources": ("---\n" + "- - a\n" * 62_499 + "- a\n") * 8 + "- a"},
    "Text: 190,000 resources": lambda: {"policies": text(common(1)), "resources": "---\n{apiVersion: v1, kind: Pod}\n" * 190_000},
    "Object: 990,000 numbers": lambda: scenario(classic(LABEL), pod_with(a=[1] * 990_000)),
    "Object: 100,000 containers, with defaults": lambda: scenario(classic(LABEL), pod_with(containers=[{}] * 100_000), **ON),
    "Link: 200 MB once inflated": lambda: link(b'{"title": "' + b" " * 200_000_000 + b'"}'),
    "Terraform: loops in loops": lambda: {
        "policies": 'resource "kubernetes_manifest" "a" {\n  manifest = ' + f"[for a in {list(range(100))} : " * 5 + "1" + "]" * 5 + "\n}\n"
    },
    "Kyverno: a variable that yields itself": lambda: scenario(annotating(f"{{{{ {TEXT} }}}}!"), annotated(f"{{{{ {TEXT} }}}}" * 2)),
    "Kyverno: a string that grows": lambda: scenario(annotating(f"{{{{ {TEXT} }}}}" * 100), annotated("x" * 1_000_000)),
    "Kyverno: copies that double": lambda: scenario(classic(patching(DOUBLING))),
    "Kyverno: five loops, patching": lambda: scenario(classic(loops(5, 20, patching([{**ADD, "value": "{{ element }}"}])))),
    "Kyverno: five loops, merging": lambda: scenario(classic(loops(5, 20, {"patchStrategicMerge": {"spec": {"a": "{{ element }}"}}}))),
    "Kyverno: a merge for each of 11,500 containers": lambda: scenario([workloads.policy(3)], large_pod()),
    "Kyverno: 3,000 policies on a 1.5 MB Pod": lambda: scenario(map(workloads.label_policy, range(3000)), large_pod()),
    "Kyverno: 100 policies that each rewrite its containers": lambda: scenario(map(rewriting, names(100)), large_pod()),
    "Kyverno: 1,000 Pods, each past a limit": lambda: pods(classic(loops(3, 70, patching([ADD]))), 1000),
    "Kyverno: JMESPath that doubles": lambda: scenario(annotating("{{ to_string([`1`]" + " | [@, @][]" * 60 + ") }}")),
    "Kyverno: a long expression": lambda: scenario(annotating("{{ request" + ".a" * 100_000 + " }}")),
    "Kyverno: a regex on a long text": lambda: scenario(
        annotating(f"{{{{ regex_match('(a*){{500}}b', {TEXT}) }}}}"), annotated("a" * 1_000_000)
    ),
    "Kyverno: a regex that rescans": lambda: scenario(
        annotating(f"{{{{ regex_replace_all('a*b|a', {TEXT}, '') }}}}"), annotated("a" * 200_000)
    ),
    "Kyverno: `?` in a condition": lambda: scenario(condition(f"{{{{ {TEXT} }}}}", "Equals", QUESTIONS), annotated("a" * 1_000_000)),
    "Kyverno: `?` in an anchor": lambda: scenario(
        merging({"metadata": {"annotations": {"(text)": QUESTIONS, "b": "c"}}}), annotated("a" * 1_000_000)
    ),
    "Kyverno: `?` in `match`": lambda: scenario(
        classic(LABEL, match={"resources": {"kinds": ["Pod"], "annotations": {"text": QUESTIONS}}}), annotated("a" * 1_000_000)
    ),
    "Kyverno: 20,000 patterns on 20,000 annotations": lambda: scenario(
        classic(LABEL, match={"resources": {"kinds": ["Pod"], "annotations": {f"*{name}": "*" for name in names(20_000)}}}),
        pod_with({"annotations": dict.fromkeys(names(20_000), "x")}),
    ),
    "Kyverno: two sets of 50,000": lambda: scenario(condition(names(50_000), "AnyIn", names(50_000, "m"))),
    "Kyverno: 5,000 anchors on 11,500 containers": lambda: scenario(
        merging({"spec": {"containers": [{"(name)": name, "tty": True} for name in names(5000)]}}), large_pod()
    ),
    "Kyverno: listing the cluster in a loop": lambda: scenario(
        classic(loops(1, 10_000, {"context": LISTING, **READING})), cluster=config_maps(5000)
    ),
    "Kyverno: 1,000 policies on 5,000 targets": lambda: scenario(classic({"targets": TARGETS, **LABEL}, 1000), cluster=config_maps(5000)),
    "Kyverno CEL: a long expression": lambda: scenario(kyverno_cel(cel_writing("1" + " + 1" * 50_000))),
    "Kyverno CEL: 2 MB of expressions": lambda: scenario(kyverno_cel(long_expressions(100))),
    "Kyverno CEL: lists that double": lambda: scenario(kyverno_cel(cel_writing("size([[1]]" + ".map(x, x + x)" * 60 + "[0])"))),
    "Kyverno CEL: objects that double": lambda: scenario(kyverno_cel([CEL_DOUBLING] * 60)),
    "Kyverno CEL: variables that each keep a long string": lambda: scenario(
        kyverno_cel(
            [cel_writing(f"size([variables.{name}])")[0] for name in names(100)],
            variables=named(100, expression=f"'0123456789'.replace('', {CEL_TEXT})"),
        ),
        annotated("x" * 1_000_000),
    ),
    "Kyverno CEL: 300 costly mutations": lambda: scenario(kyverno_cel(cel_writing(COSTLY) * 300)),
    "Kyverno CEL: those on 1,000 Pods": lambda: pods(kyverno_cel(cel_writing(COSTLY) * 300), 1000),
    "Kyverno CEL: 1,000 policies on a 1.5 MB Pod": lambda: scenario(labelling(kyverno_cel, 1000), large_pod()),
    "Kyverno CEL: 100 mutations that each rewrite its containers": lambda: scenario(
        kyverno_cel([CEL_ALWAYS.replace("tty: true", f"image: '{name}'") for name in names(100)]), large_pod()
    ),
    "Kyverno CEL: a huge regex": lambda: scenario(kyverno_cel(cel_writing(f"'a'.matches({CEL_TEXT})")), annotated("(a)" * 200)),
    "Kyverno CEL: a regex that rescans": lambda: scenario(
        kyverno_cel(cel_writing(f"size({CEL_TEXT}.findAll('a*b|a'))")), annotated("a" * 200_000)
    ),
    "Kyverno CEL: 5,000 costly targets": lambda: scenario(kyverno_cel(cel_writing(COSTLY), **CEL_TARGETS), cluster=config_maps(5000)),
    "Kubernetes: deep brackets": lambda: scenario(kubernetes(cel_writing("(" * 5000 + "1" + ")" * 5000))),
    "Kubernetes: objects that double": lambda: scenario(kubernetes([CEL_DOUBLING] * 60)),
    "Kubernetes: 1,000 mutations of a 1.5 MB Pod": lambda: scenario(kubernetes([CEL_LABEL % n for n in names(1000)]), large_pod(), **ON),
    "Kubernetes: 2,000 bindings of 2,000 params": lambda: scenario(
        kubernetes([CEL_LABEL % "a"], bindings=2000, binding=SELECTING, paramKind=CONFIG_MAPS), cluster=config_maps(2000)
    ),
    "Gatekeeper: a long location": lambda: scenario([assign("a", "spec" + ".a" * 100_000, 1)]),
    "Gatekeeper: a large value in each container": lambda: scenario([assign("a", "spec.containers[name: *].a", "x" * 100_000)], large_pod()),
    "Gatekeeper: 100 Pods that grow by 8 MB each": lambda: {
        "policies": text([assign("a", "spec.containers[name: *].workingDir", "x" * 80_000)]), "resources": text([pod(0, containers=100)] * 100)
    },
    "Gatekeeper: 100 smaller values in each container": lambda: scenario(
        [assign(name, f"spec.containers[name: *].{name}", "x" * 1000) for name in names(100)], large_pod()
    ),
    "Gatekeeper: 3,000 mutators on a 1.5 MB Pod": lambda: scenario(
        [assign(name, "spec.containers[name: *].image", name) for name in names(3000)], large_pod()
    ),
    "Gatekeeper: 1,000 mutators that wake one another": lambda: scenario(map(waiting, range(1000))),
    "Gatekeeper: a ModifySet of 50,000 in each container": lambda: scenario(
        [mutator("ModifySet", "a", "spec.containers[name: *].args", operation="prune", values={"fromList": names(50_000)})],
        pod_with(containers=named(10_000, args=["a"])),
    ),
}

# These would be slow if done in the plain way. They may end in a result or in a `limit`.
AWKWARD: Inputs = {
    "Kyverno: 20,000 removals from the front": lambda: scenario(
        classic(patching([{"op": "remove", "path": "/spec/a/0"}] * 20_000)), pod_with(a=[1] * 100_000)
    ),
    "30,000 containers, with defaults": lambda: scenario(classic(LABEL), pod_with(containers=named(30_000, image="a")), **ON),
    "An object just within its size, with each dialect": lambda: scenario(
        [*classic(LABEL), *labelling(kyverno_cel, 1), *labelling(kubernetes, 1), *pulling(2)], pod(0, containers=12_000), **ON, operation="UPDATE"
    ),
    "An object that the checks just take": lambda: scenario(
        [*common(3), *labelling(kyverno_cel, 2), *labelling(kubernetes, 1), *pulling(2)], pod(0, containers=12_500)
    ),
    "A 27 MB string": lambda: scenario(common(3), annotated("x" * 27_000_000)),
    "Small maps in every input": lambda: {
        **dict.fromkeys(["resources", "cluster", "oldObject"], text([pod_with(a=[nested(50, 1)] * 90)] * 27)),
        "policies": text(merging({"spec": {"a": [nested(50, 2)] * 90}}, 18)),
    },
    "30,000 containers of one name": lambda: scenario(merging(ALWAYS), pod_with(containers=[{"name": "a"}] * 30_000), **ON),
    "30,000 init containers, reversed": lambda: scenario(
        merging({"spec": {"initContainers": named(30_000)[::-1]}}), pod_with(initContainers=named(30_000, image="a"))
    ),
    "30,000 containers, reversed by an apply merge": lambda: scenario(
        kubernetes(["Object{spec: Object.spec{containers: object.spec.a.map(n, Object.spec.containers{name: n})}}"]),
        pod_with(containers=named(30_000, image="a"), a=names(30_000)[::-1]),
    ),
    "30,000 variables that refer to the last": lambda: scenario(
        classic(LABEL), one_container(env=[{"name": f"n{n}", "value": f"$(n{n - 1})"} for n in range(30_000)])
    ),
    "30,000 protocols of one port": lambda: scenario(
        classic(LABEL), one_container(ports=[{"containerPort": 1, "protocol": name} for name in names(30_000)])
    ),
    "20,000 volumes, all mounted": lambda: scenario(
        classic(LABEL),
        pod_with(volumes=named(20_000), containers=[{"name": "a", "volumeMounts": [{"name": n, "mountPath": n} for n in names(20_000)]}]),
        **ON,
    ),
    "100,000 arguments, reversed": lambda: scenario(
        merging({"spec": {"containers": [{"name": "c0", "args": names(100_000)[::-1]}]}}), one_container(args=names(100_000))
    ),
    "50,000 labels, removed": lambda: scenario(
        merging({"metadata": {"labels": dict.fromkeys(names(50_000))}}), pod_with({"labels": dict.fromkeys(names(50_000), "x")})
    ),
    "50,000 labels, each behind an anchor": lambda: scenario(merging({"metadata": {"labels": {f"+({n})": "x" for n in names(50_000)}}})),
    "50,000 unknown fields, with defaults": lambda: scenario(classic(LABEL), pod_with(**dict.fromkeys(names(50_000), 1)), **ON),
    "50,000 unknown fields in a policy": lambda: scenario(classic(LABEL, **dict.fromkeys(names(50_000), 1))),
    "50,000 variables in one string": lambda: scenario(annotating("{{ request.name }}" * 50_000)),
    "A long list, 90 levels down": lambda: scenario(
        merging({"spec": nested(90, {"b": 1})}), pod_with(a=nested(89, {"list": [1] * 100_000}))
    ),
    "50,000 changes below long keys": lambda: scenario(
        merging({"spec": {"a": nested(50, dict.fromkeys(names(50_000), 1), "k" * 1000)}}), pod_with(a=nested(50, {}, "k" * 1000))
    ),
    "5,000 rules in one policy": lambda: scenario(many_rules(5000)),
    "10,000 context entries": lambda: scenario(
        annotating("".join(f"{{{{ {n} }}}}" for n in names(10_000)), context=named(10_000, variable={"value": 1}))
    ),
    "5,000 CEL variables": lambda: scenario(
        kyverno_cel([f"[JSONPatch{{op: 'add', path: '/spec/a', value: variables.{n}}}]" for n in names(5000)], variables=named(5000, expression="1"))
    ),
    "100 KB of CEL": lambda: scenario(kyverno_cel(long_expressions(5))),
    "5,000 regexes": lambda: scenario(kyverno_cel(cel_writing(f"{list(range(5000))}.exists(n, 'a'.matches('\\\\pL{{20}}' + string(n)))"))),
    "5,000 mutators in conflict": lambda: scenario(assign(n, f"spec.a[{n}: *].b", 1) for n in names(5000)),
    "10,000 Pods in one Scenario, 20 policies": lambda: pods(common(20), 10_000),
    "5,000 Pods in one Scenario, 20 policies": lambda: pods(common(20), 5000),
    "3,000 policies for other kinds": lambda: scenario(
        workloads.cluster_policy(name, classic(LABEL, kind=name.upper())[0]["spec"]["rules"][0]) for name in names(3000)
    ),
    "3,000 policies and no resource": lambda: {"policies": text(map(workloads.label_policy, range(3000)))},
    "2,500 policies, each with a binding": lambda: scenario(labelling(kubernetes, 2500)),
    "2,000 exceptions for 2,000 rules": lambda: scenario([*many_rules(2000), *(exception(name) for name in names(2000))]),
    "3,000 rules under autogen": lambda: scenario(many_rules(3000), manifest("apps/v1", "Deployment", "a", spec={"template": pod(0)})),
    "5,000 calls that nothing uses": lambda: scenario(classic(LABEL, context=named(5000, apiCall={"urlPath": "/api"}))),
    "20,000 references": lambda: scenario(merging({"spec": {"a": dict.fromkeys(names(20_000), "$(./../b)"), "b": "x" * 10_000}})),
    "20,000 names, matched and excluded": lambda: scenario(
        classic(LABEL, match={"resources": {"kinds": ["Pod"], "names": names(20_000)}}, exclude={"resources": {"names": names(20_000, "m")}})
    ),
    "10,000 filters": lambda: scenario(
        classic(LABEL, **{key: {"any": [{"resources": {"kinds": ["Pod"], "name": n}} for n in names(10_000, key)]} for key in ("match", "exclude")})
    ),
    "A large pinned variable, in a loop": lambda: {
        **scenario(classic(loops(1, 10_000, {"context": named(1, variable={"value": 1}), **LABEL}))), "mocks": {"variables": {"n0": [1] * 200_000}}
    },
    "A large Namespace, 3,000 selectors": lambda: scenario(
        classic(LABEL, 3000, match={"resources": {"kinds": ["Pod"], "namespaceSelector": {"matchLabels": {"a": "b"}}}}),
        cluster=[{**manifest("v1", "Namespace", "a"), "metadata": {"name": "team-0", "labels": dict.fromkeys(names(50_000), "x")}}],
    ),
    "1,000 mutators, each for 10,000 kinds": lambda: scenario(
        {**it, "spec": {**it["spec"], "applyTo": [{"groups": names(20), "versions": names(20), "kinds": names(25, it["metadata"]["name"])}]}}
        for it in pulling(1000)
    ),
    "5,000 CRDs and 20,000 objects": lambda: scenario(common(5), cluster=[*(crd(n.upper(), 0) for n in names(5000)), *config_maps(20_000)]),
    "5,000 targets, each spoilt": lambda: scenario(
        classic({"targets": TARGETS, "patchStrategicMerge": {"data": {"key": {"$patch": "delete"}, "a b": 1}}}), cluster=config_maps(5000)
    ),
    "20,000 hints": lambda: scenario(
        merging({"spec": {"containers": [{"(name)": "*", "args": ["b"]}]}}), pod_with(containers=named(20_000, image="a", args=["a"]))
    ),
    "External data for 11,500 containers": lambda: scenario(
        [mutator("Assign", "a", "spec.containers[name: *].image", assign={"externalData": {"provider": "a", "dataSource": "ValueAtLocation"}})],
        large_pod(),
        [manifest("externaldata.gatekeeper.sh/v1beta1", "Provider", "a", spec={"url": "https://a.example"})],
    ),
    "50,000 syntax errors": lambda: {"resources": "---\na: [\n" * 50_000},
    "35,000 empty policies": lambda: scenario(manifest("kyverno.io/v1", "ClusterPolicy", name) for name in names(35_000)),
    "30,000 cluster objects": lambda: scenario(common(20), cluster=config_maps(30_000)),
}
