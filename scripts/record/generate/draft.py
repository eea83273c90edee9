"""A Scenario in the making."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from ..manifests import Json, dump_all


@dataclass
class Draft:
    words: list[str]
    """They say what the Scenario is about, and make its name."""
    policies: list[Json] = field(default_factory=list)
    resources: list[Json] = field(default_factory=list)
    old_objects: list[Json] = field(default_factory=list)
    cluster: list[Json] = field(default_factory=list)
    request: Json = field(default_factory=dict)

    def scenario(self) -> Json:
        parts = {
            "policies": self.policies,
            "resources": self.resources,
            "oldObject": self.old_objects,
            "cluster": self.cluster,
        }
        return {**{key: dump_all(objects) for key, objects in parts.items() if objects}, "request": self.request}


Family = Callable[[Random], Draft]


def sometimes(random: Random, chance: float, **fields: object) -> Json:
    """Each of the fields, with that chance."""
    return {key: value for key, value in fields.items() if random.random() < chance}
