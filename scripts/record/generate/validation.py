"""Scenarios about validating admission: Pod Security and validating policies, alone and after mutation."""

import copy
from pathlib import Path
from random import Random

from .. import policies
from ..manifests import Json, documents, make
from .chain import NAMESPACE_SELECTORS, RESOURCES
from .controllers import (
    TEMPLATED,
    Subject,
    add_mutators,
    cel_scope,
    classic_scope,
    pod_subject,
    vary_autogen,
    workload_draft,
)
from .draft import Draft, sometimes
from .objects import VERSIONS, WIDGET_CRD, an_object, definitions, namespaces, updatable

(_CHECKS,) = documents(Path(__file__).with_name("checks.yaml").read_text())
_VERSIONS = ["latest", "v1.0", "v1.18", "v1.21", "v1.24", "v1.26", "v1.28", "v1.30", "v1.33", "v1.34"]
_PODS = ["Pod"] * 4


def _checks(random: Random, column: str, topic: str) -> Json:
    """One or two checks by their names, mostly of the topic itself."""
    table = _CHECKS[topic if topic in _CHECKS and random.random() < 0.75 else "any"][column]
    return {name: table[name] for name in random.sample(list(table), random.choice([1, 1, 2]))}


def _failure_policy(random: Random) -> str:
    return random.choice(["Fail", "Fail", "Ignore"])


def _classic(random: Random, name: str, subject: Subject, operations: list[str]) -> list[Json]:
    kinds, topic = subject
    blocks = _checks(random, "classic", topic)
    if random.random() < 0.2:
        blocks = {key: {"cel": {"expressions": [check]}} for key, check in _checks(random, "cel", topic).items()}
    action, other = random.choice([("Enforce", "Audit")] * 3 + [("Audit", "Enforce")])
    overrides = sometimes(random, 0.2, failureActionOverrides=[{"action": other, "namespaces": ["la*"]}])
    settings = {"failureAction": action, **overrides, **sometimes(random, 0.2, allowExistingViolations=False)}
    spec: Json = {"webhookConfiguration": {"failurePolicy": _failure_policy(random)}}
    if not overrides and random.random() < 0.2:
        spec["validationFailureAction"] = settings.pop("failureAction")
    rules = [
        {"name": key, **classic_scope(random, kinds, operations), "validate": {**settings, **block}}
        for key, block in blocks.items()
    ]
    policy = policies.classic(name, rules, "shop" if not overrides and random.random() < 0.15 else "", **spec)
    made = [vary_autogen(random, policy) if kinds == ["Pod"] else policy]
    if random.random() < 0.3:
        key = next(iter(blocks))
        full_name = "/".join(filter(None, [policy["metadata"].get("namespace"), name]))
        excepted = {"policyName": full_name, "ruleNames": random.choice([[key], [key, f"autogen-{key}"], ["*"]])}
        spared = random.choice([{"names": ["item-1*", "item-2", "item-3*"]}, {"namespaces": ["shop"]}])
        matched = policies.match(kinds=sorted({*kinds, "Deployment", "StatefulSet", "Job"}), **spared)
        made.append(_exception("kyverno.io/v2", name, exceptions=[excepted], match=matched))
    return made


def _cel_spec(random: Random, subject: Subject, operations: list[str]) -> Json:
    kinds, topic = subject
    validations = list(_checks(random, "cel", topic).values())
    spec: Json = {"failurePolicy": _failure_policy(random), **cel_scope(random, kinds, operations)}
    if random.random() < 0.25:
        spec["variables"] = [{"name": "fine", "expression": validations[0]["expression"]}]
        validations[0] = {**validations[0], "expression": "variables.fine"}
    return {**spec, "validations": validations}


def _actions(random: Random) -> list[str]:
    return random.choice([["Deny"], ["Deny"], ["Deny"], ["Deny", "Audit"], ["Audit"], ["Warn"]])


def _cel(random: Random, name: str, subject: Subject, operations: list[str]) -> list[Json]:
    spec = {**_cel_spec(random, subject, operations), "validationActions": _actions(random)}
    policy = policies.validating(name, spec, "shop" if random.random() < 0.15 else "")
    made = [vary_autogen(random, policy) if subject[0] == ["Pod"] else policy]
    if random.random() < 0.3:
        spared = random.choice(["object.metadata.name.matches('^item-[0-3]')", "request.kind.kind != 'Pod'"])
        references = [{"name": name, "kind": policy["kind"]}]
        made.append(
            _exception(policy["apiVersion"], name, policyRefs=references, matchConditions=policies.conditions(spared))
        )
    return made


def _exception(version: str, name: str, **spec: object) -> Json:
    return make(version, "PolicyException", f"spare-{name}", {"namespace": "shop"}, spec=spec)


def _native(random: Random, draft: Draft, name: str, subject: Subject, operations: list[str]) -> list[Json]:
    spec = _cel_spec(random, subject, operations)
    binding = sometimes(random, 0.2, matchResources={"namespaceSelector": random.choice(NAMESPACE_SELECTORS)})
    if random.random() < 0.35:
        # Only `shop` has the parameters, so a request in `lab` finds none.
        spec["paramKind"] = {"apiVersion": VERSIONS["Widget"], "kind": "Widget"}
        spec["validations"].append({"expression": "size(object.metadata.?labels.orValue({})) <= params.spec.size"})
        ways: list[Json] = [{"name": f"{name}-0"}, {"selector": {"matchLabels": {"for": name}}}]
        binding["paramRef"] = {**random.choice(ways), "parameterNotFoundAction": random.choice(["Allow", "Deny"])}
        metadata = {"namespace": "shop", "labels": {"for": name}}
        draft.cluster += [] if WIDGET_CRD in draft.cluster else [WIDGET_CRD]
        for index, size in enumerate([5, 3]):
            draft.cluster.append(make(VERSIONS["Widget"], "Widget", f"{name}-{index}", metadata, spec={"size": size}))
    return policies.native_validating(name, spec, validationActions=_actions(random), **binding)


def _add_validators(random: Random, draft: Draft, subjects: list[Subject], operations: list[str]) -> None:
    for index, subject in enumerate(subjects):
        name, dialect = f"check-{index}", random.choice(["rule", "rule", "vpol", "vap"])
        if dialect == "vap":
            draft.policies += _native(random, draft, name, subject, operations)
        else:
            draft.policies += (_classic if dialect == "rule" else _cel)(random, name, subject, operations)
        draft.words.append(dialect)


def _add_pod_security(random: Random, draft: Draft) -> None:
    for namespace in (obj for obj in draft.cluster if obj["kind"] == "Namespace"):
        mode = random.choice(["enforce"] * 5 + ["warn"])
        level = random.choice(["baseline", "baseline", "restricted", "restricted", "privileged"])
        labels = {mode: level, **sometimes(random, 0.7, **{f"{mode}-version": random.choice(_VERSIONS)})}
        namespace["metadata"]["labels"] |= {f"pod-security.kubernetes.io/{key}": value for key, value in labels.items()}


def _checked(random: Random) -> Subject:
    return (["Pod"], "Pod") if random.random() < 0.8 else (random.sample(TEMPLATED, 3), "template")


def _mutated(random: Random) -> list[Subject]:
    return [(["Pod"], "checked"), *([pod_subject(random)] if random.random() < 0.4 else [])]


def pod_security(random: Random) -> Draft:
    draft = workload_draft(random, "pod-security", _PODS)
    _add_pod_security(random, draft)
    add_mutators(random, draft, _mutated(random))
    return draft


def alone(random: Random) -> Draft:
    draft = workload_draft(random, "alone", _PODS)
    _add_validators(random, draft, [_checked(random)], ["CREATE", "UPDATE"])
    return draft


def after_mutation(random: Random) -> Draft:
    draft = workload_draft(random, "after", _PODS)
    add_mutators(random, draft, _mutated(random))
    _add_validators(random, draft, [_checked(random)], ["CREATE"])
    return draft


def together(random: Random) -> Draft:
    draft = workload_draft(random, "together", _PODS)
    if random.random() < 0.5:
        _add_pod_security(random, draft)
    add_mutators(random, draft, _mutated(random))
    _add_validators(random, draft, [_checked(random), _checked(random)], ["CREATE", "UPDATE"])
    return draft


def other_requests(random: Random) -> Draft:
    """Other kinds than Pods and workloads, and other operations than CREATE."""
    kind = random.choice(["Pod", "Service", "Widget", "ConfigMap"])
    operation = random.choice(["UPDATE", "UPDATE", "DELETE", *(["CREATE"] if kind != "Pod" else [])])
    draft = Draft([kind, operation], cluster=namespaces() + definitions([kind]), request={"operation": operation})
    for index in range(RESOURCES):
        draft.resources.append(updatable(an_object(random, kind, f"item-{index}", random.choice(["shop", "lab"]))))
    if operation == "UPDATE":
        draft.old_objects = copy.deepcopy(draft.resources)
        for obj in draft.resources:
            obj["metadata"].setdefault("labels", {}).update(sometimes(random, 0.4, release="2", team="b"))
    if operation != "DELETE":
        add_mutators(random, draft, [([kind], "any" if kind == "Pod" else kind)])
    _add_validators(random, draft, [([kind], kind)] * random.choice([1, 2]), sorted({"CREATE", operation}))
    return draft
