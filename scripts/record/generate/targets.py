"""Scenarios whose policies mutate objects that exist already."""

from random import Random

from .. import policies
from ..manifests import Json, plural
from .draft import Draft, sometimes
from .edits import DIALECTS, constraints, edit, plain_policy
from .objects import CLUSTER_SCOPED, VERSIONS, an_object
from .permissions import WAYS, grant, stored

KINDS = ["Secret", "Deployment", "Deployment", "Pod", "ConfigMap", "Namespace", "Widget"]
VERBS = ["get", "list", "watch", "update"]
# Edits that show the target's defaults, before or after the change.
EDITS = {
    "classic": {"Deployment": ["replicas-if-absent", "merge-sidecar"], "Widget": ["size-if-absent", "add-engine"]},
    "cel": {"Deployment": ["reads-strategy", "append-sidecar"], "Widget": ["color", "add-engine"]},
}


def _classic_policy(random: Random, kind: str, operation: str, change: Json) -> Json:
    target = {"apiVersion": VERSIONS[kind], "kind": kind, "name": "first"}
    if kind not in CLUSTER_SCOPED:
        target["name"] = random.choice(["first", "first", "second", "*"])
        target["namespace"] = random.choice(["shop", "shop", "lab", "{{ request.namespace }}"])
    matched = policies.match(kinds=["Service"], names=["trigger"], operations=[operation])
    namespace = "shop" if target.get("namespace") == "shop" and random.random() < 0.3 else ""
    rule = {"name": "existing", "match": matched, "mutate": {"targets": [target], **change}}
    return policies.classic("existing", [rule], namespace)


def _cel_policy(random: Random, kind: str, operation: str, change: Json) -> Json:
    namespace = "" if kind in CLUSTER_SCOPED else "shop"
    by_rule = constraints([kind], ["CREATE", "UPDATE"])
    by_rule["resourceRules"][0]["resourceNames"] = ["first"]
    by_expression = {"expression": f"resource.Get('{VERSIONS[kind]}', '{plural(kind)}', '{namespace}', 'first')"}
    spec = {
        "evaluation": {"mutateExisting": {"enabled": True}},
        "matchConstraints": constraints(["Service"], [operation]),
        "targetMatchConstraints": random.choice([by_rule, by_rule, by_expression]),
        # Without this the policy would change its targets as soon as it is created.
        "targetMatchConditions": policies.conditions("request.name == 'trigger'"),
        "mutations": [change],
    }
    return policies.mutating("existing", spec, namespace if random.random() < 0.2 else "")


def _draft(random: Random, dialect: str, kind: str, ways: list[str]) -> Draft:
    operation = random.choice(["CREATE", "CREATE", "UPDATE", "DELETE"])
    name = random.choice(["label", *EDITS[dialect].get(kind, [])])
    draft = Draft(["targets", dialect, operation, kind, name], request={"operation": operation})
    draft.cluster = stored(random, kind)
    grant(random, draft, "background", kind, VERBS, ways)
    build = _classic_policy if dialect == "classic" else _cel_policy
    draft.policies = [build(random, kind, operation, edit(dialect, kind, name, "existing"))]
    draft.resources = [an_object(random, "Service", "trigger")]
    return draft


def classic_targets(random: Random) -> Draft:
    return _draft(random, "classic", random.choice(KINDS), WAYS)


def cel_targets(random: Random) -> Draft:
    return _draft(random, "cel", random.choice(KINDS), WAYS)


def readmitted(random: Random) -> Draft:
    """The update of a target is a request too, which other policies may change or deny."""
    kind = random.choice(KINDS)
    draft = _draft(random, random.choice(["classic", "cel"]), kind, ["aggregated"])
    draft.words[0] = "readmitted"
    for dialect in random.sample(DIALECTS, random.choice([1, 2, 3])):
        change = edit(dialect, kind, random.choice(["trail", "trail", "label", "fail-variable"]), dialect)
        added = plain_policy(dialect, dialect, [kind], ["UPDATE"], change)
        if dialect == "classic":
            added[0]["spec"]["rules"][0] |= sometimes(random, 0.5, skipBackgroundRequests=False)
        elif dialect == "cel":
            added[0]["spec"] |= sometimes(random, 0.5, evaluation={"skipBackgroundRequests": False})
        draft.policies += added
        draft.words.append(dialect)
    return draft
