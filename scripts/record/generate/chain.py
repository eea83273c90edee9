"""Scenarios about the admission chain: order, reinvocation, failure policies, defaults and plugins."""

import copy
from random import Random

from .. import policies
from ..manifests import Json, make
from ..workloads import WORKLOADS
from .draft import Draft, sometimes
from .edits import constraints, edit, pick_edit
from .objects import an_object, definitions, namespaces, updatable

RESOURCES = 8
# Names fix the order of webhooks, so they are drawn in no order.
NAMES = ["alder", "birch", "cedar", "elm", "fir", "oak", "pine", "yew"]
CONDITIONS = [
    "request.operation != 'CONNECT'",
    "has(object.metadata.labels) && 'team' in object.metadata.labels",
    "!has(object.metadata.annotations) || !('trail' in object.metadata.annotations)",
    "has(object.metadata.annotations) && 'trail' in object.metadata.annotations",
    "object.metadata.labels.team == 'a'",
]
OBJECT_SELECTORS = [{"matchLabels": {"team": "a"}}, {"matchExpressions": [{"key": "tier", "operator": "DoesNotExist"}]}]
NAMESPACE_SELECTORS = [{"matchLabels": {"env": "prod"}}, {"matchExpressions": [{"key": "env", "operator": "Exists"}]}]


def _classic(random: Random, name: str, kind: str, operations: list[str], namespace: str, failure: str) -> list[Json]:
    rules = []
    for index in range(random.choice([1, 1, 2, 3])):
        chosen = pick_edit(random, "classic", kind)
        narrowing = sometimes(
            random, 0.12, selector=random.choice(OBJECT_SELECTORS), namespaceSelector=random.choice(NAMESPACE_SELECTORS)
        )
        matched = policies.match(kinds=[kind], **sometimes(random, 0.7, operations=operations), **narrowing)
        rules.append({"name": f"{chosen}-{index}", "match": matched, "mutate": edit("classic", kind, chosen, name)})
    webhook = {
        "failurePolicy": failure,
        **sometimes(random, 0.3, matchConditions=policies.conditions(random.choice(CONDITIONS))),
        **sometimes(random, 0.15, timeoutSeconds=25),
    }
    return [policies.classic(name, rules, namespace, webhookConfiguration=webhook)]


def _cel_spec(random: Random, name: str, kind: str, operations: list[str], failure: str) -> Json:
    narrowing = sometimes(
        random,
        0.18,
        objectSelector=random.choice(OBJECT_SELECTORS),
        namespaceSelector=random.choice(NAMESPACE_SELECTORS),
        matchPolicy="Exact",
    )
    return {
        "failurePolicy": failure,
        **sometimes(random, 0.5, reinvocationPolicy="IfNeeded"),
        "matchConstraints": constraints([kind], operations) | narrowing,
        **sometimes(random, 0.25, matchConditions=policies.conditions(random.choice(CONDITIONS))),
        "mutations": [edit("cel", kind, pick_edit(random, "cel", kind), name) for _ in range(random.choice([1, 1, 2]))],
    }


def _add_policies(random: Random, draft: Draft, kind: str, operations: list[str]) -> None:
    # Two native policies run in a random order, and so mostly do two that agree in dialect and failure policy.
    slots = [(dialect, failure) for dialect in ("classic", "cel") for failure in ("Fail", "Ignore")]
    slots += [*random.sample(slots, 2), ("native", random.choice(["Fail", "Ignore"]))]
    count = random.choice([1, 2, 2, 3, 3, 3, 4, 5])
    chosen = random.sample(slots, count)
    if count > 1 and slots[-1] not in chosen and random.random() < 0.3:
        chosen[0] = slots[-1]
    for name, (dialect, failure) in zip(random.sample(NAMES, count), chosen, strict=True):
        namespace = "shop" if kind != "Namespace" and random.random() < 0.25 else ""
        if dialect == "classic":
            draft.policies += _classic(random, name, kind, operations, namespace, failure)
        elif dialect == "native":
            draft.policies += policies.native(name, _cel_spec(random, name, kind, operations, failure))
        else:
            spec = _cel_spec(random, name, kind, operations, failure)
            spec |= sometimes(random, 0.2, webhookConfiguration={"timeoutSeconds": 25})
            draft.policies.append(policies.mutating(name, spec, namespace))
        draft.words.append(dialect)


def _draft(random: Random, matched: str, sent: list[str], operation: str = "CREATE") -> Draft:
    draft = Draft([matched if sent == [matched] else "workloads", operation], request={"operation": operation})
    draft.cluster = namespaces() + definitions(sent)
    _add_policies(random, draft, matched, random.choice([[operation], sorted({"CREATE", "UPDATE", operation})]))
    for index in range(RESOURCES):
        namespace = random.choice(["shop", "shop", "shop", "lab"])
        draft.resources.append(an_object(random, random.choice(sent), f"item-{index}", namespace))
    return draft


def pods(random: Random) -> Draft:
    draft = _draft(random, "Pod", ["Pod"])
    if random.random() < 0.4:
        defaults = {"default": {"cpu": "500m", "memory": "128Mi"}, "defaultRequest": {"cpu": "100m"}}
        limits = [{"type": "Container", **defaults, **sometimes(random, 0.3, max={"memory": "200Mi"})}]
        draft.cluster.append(make("v1", "LimitRange", "limits", {"namespace": "shop"}, spec={"limits": limits}))
        draft.words.append("limits")
    if random.random() < 0.5:
        default = sometimes(random, 0.4, globalDefault=True)
        draft.cluster.append(make("scheduling.k8s.io/v1", "PriorityClass", "high", value=1000, **default))
        draft.resources[0]["spec"]["priorityClassName"] = "high"
        draft.words.append("priority")
    return draft


def workloads(random: Random) -> Draft:
    return _draft(random, "Pod", list(WORKLOADS))


def others(random: Random) -> Draft:
    kind = random.choice(["Deployment", "ConfigMap", "Service", "Namespace", "Widget"])
    return _draft(random, kind, [kind])


def updates(random: Random) -> Draft:
    kind = random.choice(["Pod", "Pod", "Deployment", "ConfigMap", "Service", "Namespace", "Widget"])
    operation = random.choice(["UPDATE", "UPDATE", "UPDATE", "DELETE"])
    draft = _draft(random, kind, [kind], operation)
    draft.resources = list(map(updatable, draft.resources))
    if operation == "UPDATE":
        draft.old_objects = copy.deepcopy(draft.resources)
        for obj in draft.resources[::2]:
            obj["metadata"].setdefault("labels", {})["release"] = "2"
    return draft
