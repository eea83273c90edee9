"""A seeded generator of Scenarios. A Scenario depends only on the seed and on its place in the series."""

from collections.abc import Iterator
from random import Random

from ..manifests import Json
from . import chain, controllers, installation, permissions, targets, validation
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
PODS: list[Family] = [
    controllers.pod_policies,
    validation.pod_security,
    validation.alone,
    controllers.workload_policies,
    validation.after_mutation,
    validation.together,
    controllers.both,
    validation.after_mutation,
    validation.other_requests,
]
SERIES = {"chain": CHAIN, "stock": STOCK, "pods": PODS}


def generate(seed: int, count: int, series: str) -> Iterator[tuple[str, Json]]:
    """Yields a name and a Scenario, taking the families in turn."""
    families = SERIES[series]
    for index in range(count):
        family = families[index % len(families)]
        draft = family(Random(f"{seed}/{index}/{series}"))
        yield "-".join([f"s{seed}", f"{index:03}", *draft.words]).lower(), draft.scenario()
