"""The parts that limit_inputs.py makes its Scenarios of."""

import base64
import json
import zlib
from collections.abc import Callable, Iterable
from typing import Any

import workloads
from workloads import Json, pod

POD_RULES = {"resourceRules": [{"apiGroups": ["*"], "apiVersions": ["v1"], "operations": ["CREATE", "UPDATE"], "resources": ["*"]}]}
LABEL = {"patchStrategicMerge": {"metadata": {"labels": {"seen": "yes"}}}}
CEL_LABEL = "Object{metadata: Object.metadata{labels: {'%s': 'yes'}}}"


def text(documents: Iterable[Json]) -> str:
    return "".join(f"---\n{json.dumps(document, separators=(',', ':'))}\n" for document in documents)


def scenario(policies: Iterable[Json] = (), resource: Json | None = None, cluster: Iterable[Json] = (), **request: Any) -> Json:
    return {"policies": text(policies), "resources": text([resource or pod(0)]), "cluster": text(cluster), "request": request}


def manifest(api_version: str, kind: str, name: str, **fields: Any) -> Json:
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, **fields}


def classic(mutate: Json, copies: int = 1, kind: str = "Pod", **rule: Any) -> list[Json]:
    rule = {"match": {"any": [{"resources": {"kinds": [kind]}}]}, "mutate": mutate, **rule}
    return [workloads.cluster_policy(f"p{number}", rule) for number in range(copies)]


def merging(patch: Json, copies: int = 1, **rule: Any) -> list[Json]:
    return classic({"patchStrategicMerge": patch}, copies, **rule)


def patching(operations: list[Json]) -> Json:
    return {"patchesJson6902": json.dumps(operations)}


def annotating(value: str, **rule: Any) -> list[Json]:
    return merging({"metadata": {"annotations": {"result": value}}}, **rule)


def condition(key: Any, operator: str, value: Any) -> list[Json]:
    return classic(LABEL, preconditions={"all": [{"key": key, "operator": operator, "value": value}]})


def loops(depth: int, length: int, body: Json) -> Json:
    for _ in range(depth):
        body = {"foreach": [{"list": f"`{list(range(length))}`", **body}]}
    return body


def cel_spec(expressions: Iterable[str], fields: Json) -> Json:
    return {"matchConstraints": POD_RULES, "mutations": [*map(workloads.cel_mutation, expressions)], **fields}


def kyverno_cel(expressions: list[str], name: str = "p", **fields: Any) -> list[Json]:
    return [manifest("policies.kyverno.io/v1", "MutatingPolicy", name, spec=cel_spec(expressions, fields))]


def kubernetes(expressions: list[str], name: str = "p", bindings: int = 1, binding: Json | None = None, **fields: Any) -> list[Json]:
    version, spec = "admissionregistration.k8s.io/v1beta1", cel_spec(expressions, {"reinvocationPolicy": "IfNeeded", **fields})
    bound = {"policyName": name, **(binding or {})}
    bindings_ = [manifest(version, "MutatingAdmissionPolicyBinding", f"{name}-{n}", spec=bound) for n in range(bindings)]
    return [manifest(version, "MutatingAdmissionPolicy", name, spec=spec), *bindings_]


def cel_writing(value: str) -> list[str]:
    return [f"[JSONPatch{{op: 'add', path: '/metadata/labels/result', value: string({value})}}]"]


def long_expressions(count: int) -> list[str]:
    """Of 20 KB each."""
    return [cel_writing(f"size([{number}{', 1' * 6600}])")[0] for number in range(count)]


def mutator(kind: str, name: str, location: str, **parameters: Any) -> Json:
    spec = {"applyTo": workloads.ASSIGN["spec"]["applyTo"], "location": location, "parameters": parameters}
    return manifest("mutations.gatekeeper.sh/v1", kind, name, spec=spec)


def assign(name: str, location: str, value: Any) -> Json:
    return mutator("Assign", name, location, assign={"value": value})


def names(count: int, prefix: str = "n") -> list[str]:
    return [f"{prefix}{number}" for number in range(count)]


def named(count: int, **fields: Any) -> list[Json]:
    return [{"name": name, **fields} for name in names(count)]


def pod_with(metadata: Json | None = None, **spec: Any) -> Json:
    return {**pod(0), "metadata": {**pod(0)["metadata"], **(metadata or {})}, "spec": {**pod(0)["spec"], **spec}}


def one_container(**fields: Any) -> Json:
    return pod_with(containers=[{"name": "c0", "image": "nginx", **fields}])


def annotated(value: str) -> Json:
    return pod_with({"annotations": {"text": value}})


def config_maps(count: int) -> list[Json]:
    return [manifest("v1", "ConfigMap", name, data={"key": "value"}) for name in names(count)]


def large_pod() -> Json:
    """1.5 MB of JSON, in small values."""
    return pod(0, containers=11_500)


def large_config_map() -> Json:
    return manifest("v1", "ConfigMap", "large", data=dict.fromkeys(names(1000), "x" * 1500))


def crd(kind: str, levels: int = 4) -> Json:
    """At four levels, of the size of Kyverno's ClusterPolicy CRD, with five times its fields."""

    def schema(depth: int) -> Json:
        fields = {"type": "object", "properties": {name: schema(depth - 1) for name in names(11)}} if depth else {"type": "string"}
        return {"description": "What this field is for. " * 2, **fields}

    root = {"type": "object", "properties": {"spec": schema(levels)}}
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": root}}
    plural = f"{kind.lower()}s"
    spec = {"group": "example.com", "scope": "Namespaced", "names": {"kind": kind, "plural": plural}, "versions": [version]}
    return manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", f"{plural}.example.com", spec=spec)


def many_rules(count: int) -> list[Json]:
    rule = classic(LABEL)[0]["spec"]["rules"][0]
    return [manifest("kyverno.io/v1", "ClusterPolicy", "p", spec={"rules": [{**rule, "name": name} for name in names(count)]})]


def exception(name: str) -> Json:
    spec = {"exceptions": [{"policyName": "p", "ruleNames": ["*"]}], "match": {"any": [{"resources": {"names": [name]}}]}}
    return manifest("kyverno.io/v2", "PolicyException", name, spec=spec)


def labelling(dialect: Callable[..., list[Json]], count: int) -> list[Json]:
    return [document for name in names(count) for document in dialect([CEL_LABEL % name], name)]


def pulling(count: int) -> list[Json]:
    return [workloads.ASSIGN, *(assign(name, f"spec.nodeSelector.{name}", "yes") for name in names(count - 1))]


def rewriting(image: str) -> Json:
    return workloads.cluster_policy(image, {"mutate": {"patchStrategicMerge": {"spec": {"containers": [{"(name)": "*", "image": image}]}}}})


def waiting(number: int) -> Json:
    """Runs only once the next one has, which takes a pass for each."""
    name, label = f"n{number:04}", {"key": f"n{number + 1:04}", "operator": "Exists"}
    match = {"labelSelector": {"matchExpressions": [label]}} if number < 999 else {}
    spec = {"match": match, "location": f"metadata.labels.{name}", "parameters": {"assign": {"value": "yes"}}}
    return manifest("mutations.gatekeeper.sh/v1", "AssignMetadata", name, spec=spec)


def common(count: int) -> list[Json]:
    return [workloads.policy(number) for number in range(count)]


def pods(policies: Iterable[Json], count: int) -> Json:
    return {"policies": text(policies), "resources": text(map(pod, range(count)))}


def link(data: bytes) -> str:
    deflated = zlib.compress(data, 9, wbits=-15)
    return f"https://example.com/#v1={base64.urlsafe_b64encode(deflated).decode().rstrip('=')}"


def nested(depth: int, value: Any, key: str = "a") -> Any:
    for _ in range(depth):
        value = {key: value}
    return value
