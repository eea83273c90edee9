"""The smallest policy of each dialect, for the barrier and the generator to fill in."""

from .manifests import Json, make, plural

NATIVE = "admissionregistration.k8s.io/v1beta1"


def classic(name: str, rules: list[Json], namespace: str = "", **spec: object) -> Json:
    kind, metadata = ("Policy", {"namespace": namespace}) if namespace else ("ClusterPolicy", None)
    return make("kyverno.io/v1", kind, name, metadata, spec={"background": False, **spec, "rules": rules})


def mutating(name: str, spec: Json, namespace: str = "") -> Json:
    kind, metadata = ("NamespacedMutatingPolicy", {"namespace": namespace}) if namespace else ("MutatingPolicy", None)
    return make("policies.kyverno.io/v1", kind, name, metadata, spec=spec)


def native(name: str, spec: Json) -> list[Json]:
    return [
        make(NATIVE, "MutatingAdmissionPolicy", name, spec={"reinvocationPolicy": "Never", **spec}),
        make(NATIVE, "MutatingAdmissionPolicyBinding", name, spec={"policyName": name}),
    ]


def validating(name: str, spec: Json, namespace: str = "") -> Json:
    kind, metadata = ("NamespacedValidatingPolicy", {"namespace": namespace}) if namespace else ("ValidatingPolicy", {})
    return make("policies.kyverno.io/v1", kind, name, metadata, spec={"validationActions": ["Deny"], **spec})


def native_validating(name: str, spec: Json, **binding: object) -> list[Json]:
    version, bound = "admissionregistration.k8s.io/v1", {"policyName": name, "validationActions": ["Deny"], **binding}
    return [
        make(version, "ValidatingAdmissionPolicy", name, spec=spec),
        make(version, "ValidatingAdmissionPolicyBinding", name, spec=bound),
    ]


def match(**resources: object) -> Json:
    return {"any": [{"resources": resources}]}


def resource_rule(api_version: str, kind: str, operations: list[str]) -> Json:
    group, _, version = api_version.rpartition("/")
    return {"apiGroups": [group], "apiVersions": [version], "operations": operations, "resources": [plural(kind)]}


def conditions(expression: str) -> list[Json]:
    return [{"name": "only", "expression": expression}]


def mutation(expression: str) -> Json:
    """An expression that starts with `Object` is an apply configuration, and any other is a JSON patch."""
    if expression.startswith("Object"):
        return {"patchType": "ApplyConfiguration", "applyConfiguration": {"expression": expression}}
    return {"patchType": "JSONPatch", "jsonPatch": {"expression": expression}}
