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


def cluster_policy(name: str, rule: Json) -> Json:
    match = {"any": [{"resources": {"kinds": ["Pod"]}}]}
    return {
        "apiVersion": "kyverno.io/v1",
        "kind": "ClusterPolicy",
        "metadata": {"name": name, "annotations": {"pod-policies.kyverno.io/autogen-controllers": "none"}},
        "spec": {"background": False, "rules": [{"name": "rule", "match": match, **rule}]},
    }


def policy(number: int) -> Json:
    """One of five common forms, each writing a key of its own."""
    key = f"key-{number}"
    app = "{{ request.object.metadata.labels.app }}"
    env = {"name": "{{ element.name }}", "env": [{"name": f"VAR_{number}", "value": "{{ element.image }}"}]}
    rules: list[Json] = [
        {"mutate": {"patchStrategicMerge": {"metadata": {"labels": {f"+({key})": "set"}}}}},
        {"mutate": {"patchStrategicMerge": {"metadata": {"annotations": {key: "{{ to_upper(request.object.metadata.name) }}"}}}}},
        {"mutate": {"patchesJson6902": f"- op: add\n  path: /spec/tolerations/-\n  value: {{key: {key}, operator: Exists}}"}},
        {"mutate": {"foreach": [{"list": "request.object.spec.containers", "patchStrategicMerge": {"spec": {"containers": [env]}}}]}},
        {
            "preconditions": {"all": [{"key": app, "operator": "AnyIn", "value": ["app-1*", "app-2", "app-3"]}]},
            "mutate": {"patchStrategicMerge": {"spec": {"nodeSelector": {key: app}}}},
        },
    ]
    return cluster_policy(f"policy-{number:03}", rules[number % len(rules)])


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
    return map(label_policy, range(count)), map(pod, range(100))


def long_list(count: int) -> tuple[Iterable[Json], Iterable[Json]]:
    return [FOREACH_POLICY], [pod(0, containers=count)]
