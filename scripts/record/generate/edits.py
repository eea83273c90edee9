"""The edits of edits.yaml, and plain policies that make them."""

import json
from pathlib import Path
from random import Random

from .. import policies
from ..manifests import Json, documents, dump
from .objects import VERSIONS

(_EDITS,) = documents(Path(__file__).with_suffix(".yaml").read_text())
DIALECTS = ["classic", "cel", "native"]


def _table(dialect: str, kind: str) -> Json:
    column = "classic" if dialect == "classic" else "cel"
    return {**_EDITS["any"][column], **_EDITS.get(kind, {}).get(column, {})}


def pick_edit(random: Random, dialect: str, kind: str) -> str:
    """`trail` is the likeliest, because it shows in what order and how often the policies ran."""
    return "trail" if random.random() < 0.2 else random.choice(list(_table(dialect, kind)))


def pick_own_edit(random: Random, dialect: str, topic: str) -> str:
    """One of the edits of a kind or a topic, without those that fit any object."""
    names: list[str] = list(_EDITS[topic]["classic" if dialect == "classic" else "cel"])
    return random.choice(names)


def edit(dialect: str, kind: str, name: str, policy: str) -> Json:
    """A `mutate` block for a classic policy, and a mutation for any other."""
    written = json.loads(json.dumps(_table(dialect, kind)[name]).replace("NAME", policy))
    if dialect != "classic":
        return policies.mutation(written)
    return {key: dump(value) if key == "patchesJson6902" else value for key, value in written.items()}


def constraints(kinds: list[str], operations: list[str]) -> Json:
    return {"resourceRules": [policies.resource_rule(VERSIONS[kind], kind, operations) for kind in kinds]}


def plain_policy(
    dialect: str, name: str, kinds: list[str], operations: list[str], change: Json, **spec: object
) -> list[Json]:
    """A policy that makes one change to every object of the kinds, with its binding if it needs one."""
    if dialect == "classic":
        rule = {"name": "edit", "match": policies.match(kinds=kinds, operations=operations), "mutate": change}
        return [policies.classic(name, [rule], "", **spec)]
    fields = {**spec, "matchConstraints": constraints(kinds, operations), "mutations": [change]}
    return [policies.mutating(name, fields)] if dialect == "cel" else policies.native(name, fields)


def annotate(dialect: str, key: str, expression: str) -> Json:
    """A change that writes the value of a JMESPath or CEL expression into an annotation."""
    if dialect == "classic":
        return {"patchStrategicMerge": {"metadata": {"annotations": {key: f"{{{{ {expression} }}}}"}}}}
    return policies.mutation(f"Object{{metadata: Object.metadata{{annotations: {{'{key}': string({expression})}}}}}}")
