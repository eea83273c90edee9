"""Ways to grant Kyverno a permission, and Scenarios whose policies read the cluster."""

from random import Random

from .. import policies
from ..manifests import Json, make, plural
from .draft import Draft
from .edits import annotate, plain_policy
from .objects import CLUSTER_SCOPED, RBAC, VERSIONS, an_object, binding, definitions, role

# The chart lets Kyverno read most built-in kinds, so the two that it does not come up more often.
KINDS = ["Secret", "Secret", "Secret", "Widget", "Widget", "Deployment", "Pod", "ConfigMap", "Namespace"]
FIELDS = {
    "Secret": "type",
    "Widget": "spec.size",
    "Deployment": "spec.revisionHistoryLimit",
    "Pod": "spec.dnsPolicy",
    "ConfigMap": "data.mode",
    "Namespace": "metadata.name",
}
WAYS = [
    "ungranted",
    "aggregated",
    "aggregated",
    "aggregated",
    "component-labels",
    "component-label-alone",
    "view-label",
    "other-controller",
    "cluster-binding",
    "group-binding",
    "role-binding",
    "role",
]


def grant(random: Random, draft: Draft, controller: str, kind: str, verbs: list[str], ways: list[str] = WAYS) -> None:
    """Adds objects that give the controller some, all or none of the verbs on the kind."""
    way = random.choice(ways)
    draft.words.append(way)
    if way == "ungranted":
        return
    rule = policies.resource_rule(VERSIONS[kind], kind, [])
    rule = {"apiGroups": rule["apiGroups"], "resources": rule["resources"], "verbs": verbs}
    limits: dict[str, Json] = {
        **{f"no-{verb}": {"verbs": [other for other in verbs if other != verb]} for verb in verbs if verb != "watch"},
        "named": {"resourceNames": ["first"]},
        "wildcard": {"verbs": ["*"], "resources": ["*"]},
    }
    if len(ways) > 1 and random.random() < 0.4:
        draft.words.append(limit := random.choice(list(limits)))
        rule |= limits[limit]
    other = "background" if controller == "admission" else "admission"
    component = {"app.kubernetes.io/component": f"{controller}-controller"}
    labels = {
        "aggregated": {f"rbac.kyverno.io/aggregate-to-{controller}-controller": "true"},
        "other-controller": {f"rbac.kyverno.io/aggregate-to-{other}-controller": "true"},
        "component-labels": component | {f"app.kubernetes.io/{key}": "kyverno" for key in ("instance", "part-of")},
        "component-label-alone": component,
        "view-label": {f"{RBAC}/aggregate-to-view": "true"},
    }
    if way in labels:
        draft.cluster.append(role("extra", rule, {"labels": labels[way]}))
        return
    subject = {"kind": "ServiceAccount", "name": f"kyverno-{controller}-controller", "namespace": "kyverno"}
    if way == "group-binding":
        subject = {"apiGroup": RBAC, "kind": "Group", "name": "system:serviceaccounts:kyverno"}
    granted = role("extra", rule, {"namespace": "shop"} if way == "role" else None)
    draft.cluster += [granted, binding(granted, [subject], "shop" if way.startswith("role") else "")]


def stored(random: Random, kind: str) -> list[Json]:
    """Objects named `first` and `second` in `shop`, and `first` in `lab`."""
    places = [("first", "shop"), ("second", "shop"), ("first", "lab")][: 2 if kind in CLUSTER_SCOPED else 3]
    return definitions([kind]) + [an_object(random, kind, name, namespace) for name, namespace in places]


def _classic_read(way: str, kind: str) -> tuple[Json, str]:
    """A context entry, and the expression that uses it."""
    version, name = VERSIONS[kind], "{{ request.object.data.source }}"
    scope = "" if kind in CLUSTER_SCOPED else "/namespaces/{{ request.namespace }}"
    path = f"/{'apis' if '/' in version else 'api'}/{version}{scope}/{plural(kind)}"
    get = {"urlPath": f"{path}/{name}", "jmesPath": f"to_string({FIELDS[kind]})"}
    entries: dict[str, Json] = {
        "get": {"apiCall": get},
        "get-default": {"apiCall": get | {"default": "fallback"}},
        "list": {"apiCall": {"urlPath": path, "jmesPath": "join(',', items[].metadata.name)"}},
        "global": {"globalReference": {"name": "shared", "jmesPath": "join(',', sort([].metadata.name))"}},
        "config-map": {"configMap": {"name": name, "namespace": "{{ request.namespace }}"}},
    }
    return {"name": "found", **entries[way]}, "found.data.mode" if way == "config-map" else "found"


def _cel_read(way: str, kind: str) -> str:
    namespace = "''" if kind in CLUSTER_SCOPED else "object.metadata.namespace"
    arguments = f"'{VERSIONS[kind]}', '{plural(kind)}', {namespace}"
    return {
        "get": f"resource.Get({arguments}, object.data.source).{FIELDS[kind]}",
        "list": f"size(resource.List({arguments}).items)",
        "global": "size(globalContext.Get('shared', ''))",
    }[way]


def lookups(random: Random) -> Draft:
    dialect = random.choice(["classic", "cel"])
    way = random.choice(["get", "get", "list", "global"] + ["get-default", "config-map"] * (dialect == "classic"))
    # A cluster has Namespaces that no Scenario names, so they are not listed.
    kinds = [kind for kind in KINDS if kind not in CLUSTER_SCOPED or way.startswith("get")]
    kind = "ConfigMap" if way == "config-map" else random.choice(kinds)
    draft = Draft(["lookup", dialect, way, kind], cluster=stored(random, kind))
    grant(random, draft, "admission", kind, ["get", "list", "watch"])
    if way == "global":
        group, _, version = VERSIONS[kind].rpartition("/")
        resource = {"group": group, "version": version, "resource": plural(kind), "namespace": "shop"}
        draft.cluster.append(
            make("kyverno.io/v2", "GlobalContextEntry", "shared", spec={"kubernetesResource": resource})
        )
    if dialect == "classic":
        entry, expression = _classic_read(way, kind)
    else:
        entry, expression = {}, _cel_read(way, kind)
    failure = random.choice(["Fail", "Fail", "Ignore"])
    change = annotate(dialect, "found", expression)
    draft.policies = plain_policy(dialect, "reader", ["ConfigMap"], ["CREATE"], change, failurePolicy=failure)
    if entry:
        draft.policies[0]["spec"]["rules"][0]["context"] = [entry]
    sources = [("first", "shop"), ("first", "lab"), ("second", "shop"), ("absent", "shop")]
    for source, namespace in sources[: 2 if way in ("list", "global") else 4]:
        draft.resources.append(
            make("v1", "ConfigMap", f"reads-{source}", {"namespace": namespace}, data={"source": source})
        )
    return draft
