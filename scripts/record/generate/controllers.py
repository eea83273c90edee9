"""Scenarios about the way from a workload to its first Pod: autogen, and what the controllers add."""

from random import Random

from .. import policies
from ..manifests import Json, make, plural
from ..workloads import WORKLOADS
from .chain import NAMES, NAMESPACE_SELECTORS, OBJECT_SELECTORS
from .draft import Draft, sometimes
from .edits import constraints, edit, pick_edit, pick_own_edit
from .objects import namespaces
from .pod_specs import a_pod_or_workload

TEMPLATED = [kind for kind in WORKLOADS if kind != "CronJob"]
Subject = tuple[list[str], str]
"""The kinds that a policy matches, and the section of edits.yaml or checks.yaml that it draws from."""

_CONDITIONS = [
    "has(object.metadata.ownerReferences)",
    "!has(object.metadata.generateName)",
    "object.metadata.name.startsWith('item-')",
    "!request.userInfo.username.startsWith('system:serviceaccount:kube-system:')",
    "object.metadata.?labels.?team.orValue('') == 'a'",
]
_EXCLUSIONS: list[Json] = [
    {"subjects": [{"kind": "ServiceAccount", "name": "replicaset-controller", "namespace": "kube-system"}]},
    {"subjects": [{"kind": "Group", "name": "system:serviceaccounts:kube-system"}]},
    {"resources": {"namespaces": ["lab"]}},
    {"resources": {"selector": {"matchExpressions": [{"key": "job-name", "operator": "Exists"}]}}},
]
_PRECONDITIONS = [
    {"key": "{{ request.object.metadata.labels.team || '' }}", "operator": "Equals", "value": "a"},
    {"key": "{{ request.object.metadata.ownerReferences[0].kind || '' }}", "operator": "NotEquals", "value": "Job"},
]


def classic_scope(random: Random, kinds: list[str], operations: list[str]) -> Json:
    """The part of a classic rule that says where it applies. Names, selectors and annotations turn autogen off."""
    narrowing = sometimes(
        random,
        0.08,
        names=[random.choice(["item-*", "item-?", "*-0"])],
        selector=random.choice(OBJECT_SELECTORS),
        namespaceSelector=random.choice(NAMESPACE_SELECTORS),
        annotations={"owner": "*"},
    )
    return {
        "match": policies.match(kinds=kinds, **sometimes(random, 0.6, operations=operations), **narrowing),
        **sometimes(
            random,
            0.14,
            exclude={"any": [random.choice(_EXCLUSIONS)]},
            preconditions={"all": [random.choice(_PRECONDITIONS)]},
        ),
    }


def cel_scope(random: Random, kinds: list[str], operations: list[str]) -> Json:
    narrowing = sometimes(
        random,
        0.1,
        objectSelector=random.choice(OBJECT_SELECTORS),
        namespaceSelector=random.choice(NAMESPACE_SELECTORS),
    )
    matched = constraints(kinds, operations) | narrowing
    matched["resourceRules"][0] |= sometimes(random, 0.06, resourceNames=["item-0", "item-1", "item-2-0", "item-3-0"])
    conditions = policies.conditions(random.choice(_CONDITIONS))
    return {"matchConstraints": matched, **sometimes(random, 0.2, matchConditions=conditions)}


def vary_autogen(random: Random, policy: Json) -> Json:
    """Leaves a Kyverno policy's autogen as it is, turns it off, or keeps it to some kinds."""
    if random.random() < 0.5:
        return policy
    kinds = random.sample(list(WORKLOADS), random.choice([0, 0, 2, 3]))
    if "rules" in policy["spec"]:
        policy["metadata"]["annotations"] = {"pod-policies.kyverno.io/autogen-controllers": ",".join(kinds) or "none"}
    else:
        policy["spec"]["autogen"] = {"podControllers": {"controllers": list(map(plural, kinds))}}
    return policy


def _mutator(random: Random, name: str, dialect: str, failure: str, subject: Subject) -> list[Json]:
    kinds, topic = subject
    pick = pick_edit if random.random() < 0.25 else pick_own_edit
    chosen = list(dict.fromkeys(pick(random, dialect, topic) for _ in range(random.choice([1, 2, 2]))))
    operations = random.choice([["CREATE"], ["CREATE", "UPDATE"]])
    namespace = "shop" if random.random() < 0.15 else ""
    if dialect == "classic":
        rules = [
            {"name": each, **classic_scope(random, kinds, operations), "mutate": edit(dialect, topic, each, name)}
            for each in chosen
        ]
        policy = policies.classic(name, rules, namespace, webhookConfiguration={"failurePolicy": failure})
    else:
        spec = {
            "failurePolicy": failure,
            **sometimes(random, 0.3, reinvocationPolicy="IfNeeded"),
            **cel_scope(random, kinds, operations),
            "mutations": [edit(dialect, topic, each, name) for each in chosen],
        }
        if dialect == "native":
            return policies.native(name, spec)
        policy = policies.mutating(name, spec, namespace)
    return [vary_autogen(random, policy) if kinds == ["Pod"] else policy]


def add_mutators(random: Random, draft: Draft, subjects: list[Subject]) -> None:
    """Adds a policy for each subject. No two share a webhook, in which their order would be random."""
    slots = [(dialect, failure) for dialect in ("classic", "cel") for failure in ("Fail", "Ignore")]
    slots.append(("native", random.choice(["Fail", "Fail", "Ignore"])))
    count = len(subjects)
    for name, slot, subject in zip(random.sample(NAMES, count), random.sample(slots, count), subjects, strict=True):
        draft.policies += _mutator(random, name, *slot, subject)
        draft.words.append(slot[0])


def workload_draft(random: Random, word: str, extra: list[str]) -> Draft:
    """A draft that sends each kind of workload, and the `extra` kinds."""
    draft = Draft([word], cluster=namespaces())
    for namespace in ("shop", "lab"):
        draft.cluster.append(make("v1", "ServiceAccount", "runner", {"namespace": namespace}))
    kinds = [*WORKLOADS, *extra]
    for index, kind in enumerate(random.sample(kinds, len(kinds))):
        namespace = random.choice(["shop", "shop", "shop", "lab"])
        draft.resources.append(a_pod_or_workload(random, kind, f"item-{index}", namespace))
    return draft


def pod_subject(random: Random) -> Subject:
    return ["Pod"], random.choice(["controlled", "controlled", "Pod"])


def _workload_subject(random: Random) -> Subject:
    if random.random() < 0.55:
        return random.sample(TEMPLATED, random.choice([3, 4, 5])), "template"
    kind = random.choice(["Deployment", "StatefulSet", "Job", "Job", "CronJob", "PersistentVolumeClaim"])
    return [kind], kind


def pod_policies(random: Random) -> Draft:
    draft = workload_draft(random, "pod-policies", ["Deployment", "StatefulSet"])
    add_mutators(random, draft, [pod_subject(random) for _ in range(random.choice([1, 2, 3]))])
    if random.random() < 0.3:
        limits = [{"type": "Container", "default": {"memory": "128Mi"}, "max": {"memory": "200Mi"}}]
        draft.cluster.append(make("v1", "LimitRange", "limits", {"namespace": "shop"}, spec={"limits": limits}))
        draft.words.append("limits")
    return draft


def workload_policies(random: Random) -> Draft:
    draft = workload_draft(random, "workload-policies", ["StatefulSet", "CronJob"])
    add_mutators(random, draft, [_workload_subject(random) for _ in range(random.choice([2, 3]))])
    return draft


def both(random: Random) -> Draft:
    draft = workload_draft(random, "both", ["Deployment", "CronJob"])
    add_mutators(random, draft, [_workload_subject(random), pod_subject(random), pod_subject(random)])
    return draft
