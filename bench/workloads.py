"""The inputs of the native benchmarks, as JSON values."""

from collections.abc import Iterable
from typing import Any

Json = dict[str, Any]


def pod(number: int, containers: int = 2) -> Json:
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": f"web-{number}", "namespace": f"team-{number % 7}", "labels": {"app": f"app-{number % 13}"}},
        "spec": {
            "containers": [
                {
                    "name": f"c{index}",
                    "image": f"docker.io/library/nginx:1.{index}",
                    "ports": [{"containerPort": 8000 + index}],
                    "env": [{"name": "MODE", "value": "serve"}],
                }
                for index in range(containers)
            ]
        },
    }


def deployment(number: int) -> Json:
    metadata, spec = pod(number)["metadata"], pod(number)["spec"]
    template = {"metadata": {"labels": metadata["labels"]}, "spec": spec}
    spec = {"selector": {"matchLabels": metadata["labels"]}, "template": template}
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": spec}


def cluster_policy(name: str, rule: Json) -> Json:
    match = {"any": [{"resources": {"kinds": ["Pod"]}}]}
    return {
        "apiVersion": "kyverno.io/v1",
        "kind": "ClusterPolicy",
        "metadata": {"name": name, "annotations": {"pod-policies.kyverno.io/autogen-controllers": "none"}},
        "spec": {"background": False, "rules": [{"name": "rule", "match": match, **rule}]},
    }


def policy(number: int, name: str = "request.object.metadata.name") -> Json:
    """One of five common forms, each writing a key of its own."""
    key = f"key-{number}"
    app = "{{ request.object.metadata.labels.app }}"
    env = {"name": "{{ element.name }}", "env": [{"name": f"VAR_{number}", "value": "{{ element.image }}"}]}
    rules: list[Json] = [
        {"mutate": {"patchStrategicMerge": {"metadata": {"labels": {f"+({key})": "set"}}}}},
        {"mutate": {"patchStrategicMerge": {"metadata": {"annotations": {key: "{{ to_upper(" + name + ") }}"}}}}},
        {"mutate": {"patchesJson6902": f"- op: add\n  path: /spec/tolerations/-\n  value: {{key: {key}, operator: Exists}}"}},
        {"mutate": {"foreach": [{"list": "request.object.spec.containers", "patchStrategicMerge": {"spec": {"containers": [env]}}}]}},
        {
            "preconditions": {"all": [{"key": app, "operator": "AnyIn", "value": ["app-1*", "app-2", "app-3"]}]},
            "mutate": {"patchStrategicMerge": {"spec": {"nodeSelector": {key: app}}}},
        },
    ]
    return cluster_policy(f"policy-{number:03}", rules[number % len(rules)])


def workload_policy(number: int) -> Json:
    """The same forms with autogen on. A template has no name, so these read a label instead."""
    written = policy(number, name="request.object.metadata.labels.app")
    return {**written, "metadata": {"name": written["metadata"]["name"]}}


def mutating_policy(number: int) -> Json:
    """The same forms as a MutatingPolicy."""
    key, app = f"key-{number}", "object.metadata.labels.app"
    variable = f"Object.spec.containers.env{{name: 'VAR_{number}', value: c.image}}"
    containers = f"object.spec.containers.map(c, Object.spec.containers{{name: c.name, env: [{variable}]}})"
    toleration = f"{{'key': '{key}', 'operator': 'Exists'}}"
    condition, expression = [
        (f"!('{key}' in object.metadata.labels)", f"Object{{metadata: Object.metadata{{labels: {{'{key}': 'set'}}}}}}"),
        ("", f"Object{{metadata: Object.metadata{{annotations: {{'{key}': object.metadata.name.upperAscii()}}}}}}"),
        (
            "",
            f"has(object.spec.tolerations) ? [JSONPatch{{op: 'add', path: '/spec/tolerations/-', value: {toleration}}}]"
            f" : [JSONPatch{{op: 'add', path: '/spec/tolerations', value: [{toleration}]}}]",
        ),
        ("", f"Object{{spec: Object.spec{{containers: {containers}}}}}"),
        (
            f"{app}.startsWith('app-1') || {app} in ['app-2', 'app-3']",
            f"[JSONPatch{{op: 'add', path: '/metadata/labels/{key}', value: {app}}}]",
        ),
    ][number % 5]
    rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE", "UPDATE"], "resources": ["pods"]}
    spec = {
        "autogen": {"podControllers": {"controllers": []}},
        "matchConstraints": {"resourceRules": [rule]},
        "matchConditions": [{"name": "condition", "expression": condition}] if condition else [],
        "mutations": [cel_mutation(expression)],
    }
    return {"apiVersion": "policies.kyverno.io/v1", "kind": "MutatingPolicy", "metadata": {"name": f"policy-{number:03}"}, "spec": spec}


def cel_mutation(expression: str) -> Json:
    if expression.startswith("Object{"):
        return {"patchType": "ApplyConfiguration", "applyConfiguration": {"expression": expression}}
    return {"patchType": "JSONPatch", "jsonPatch": {"expression": expression}}


def label_policy(number: int) -> Json:
    """Overwrites one label, so that the object stays the same size however many of these run."""
    return cluster_policy(f"policy-{number:03}", {"mutate": {"patchStrategicMerge": {"metadata": {"labels": {"last": f"p{number}"}}}}})


FOREACH_POLICY = cluster_policy(
    "each-container",
    {
        "mutate": {
            "foreach": [
                {
                    "list": "request.object.spec.containers",
                    "patchesJson6902": "- op: add\n  path: /spec/containers/{{ elementIndex }}/workingDir\n  value: /{{ element.name }}",
                }
            ]
        }
    },
)

ASSIGN: Json = {
    "apiVersion": "mutations.gatekeeper.sh/v1",
    "kind": "Assign",
    "metadata": {"name": "pull-always"},
    "spec": {
        "applyTo": [{"groups": [""], "versions": ["v1"], "kinds": ["Pod"]}],
        "location": "spec.containers[name: *].imagePullPolicy",
        "parameters": {"assign": {"value": "Always"}},
    },
}


def many_pods(count: int) -> tuple[Iterable[Json], Iterable[Json]]:
    return map(policy, range(20)), map(pod, range(count))


def many_policies(count: int) -> tuple[Iterable[Json], Iterable[Json]]:
    return map(policy, range(count)), map(pod, range(20))


def many_containers(count: int) -> tuple[Iterable[Json], Iterable[Json]]:
    return map(policy, range(20)), (pod(number, containers=count) for number in range(20))


def long_list(count: int) -> tuple[Iterable[Json], Iterable[Json]]:
    return [FOREACH_POLICY], [pod(0, containers=count)]
