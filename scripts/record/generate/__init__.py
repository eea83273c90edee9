"""A seeded generator of Scenarios. A Scenario depends only on the seed and on its place in the series."""

from collections.abc import Iterator
from random import Random

from ..manifests import Json
from . import chain, installation, permissions, targets
from .draft import Family

CHAIN: list[Family] = [chain.pods, chain.pods, chain.workloads, chain.pods, chain.others, chain.updates]
STOCK: list[Family] = [
    installation.filters,
    permissions.lookups,
    targets.classic_targets,
    installation.config,
    targets.cel_targets,
    installation.users,
    permissions.lookups,
    installation.deletes,
    targets.readmitted,
    installation.config,
    permissions.lookups,
    targets.classic_targets,
    installation.exceptions,
    targets.cel_targets,
]


def generate(seed: int, count: int, stock: bool) -> Iterator[tuple[str, Json]]:
    """Yields a name and a Scenario, taking the families in turn."""
    families = STOCK if stock else CHAIN
    for index in range(count):
        family = families[index % len(families)]
        draft = family(Random(f"{seed}/{index}/{stock}"))
        yield "-".join([f"s{seed}", f"{index:03}", *draft.words]).lower(), draft.scenario()
