"""Aggregation of ClusterRoles. The controller manager does the same, but does not say when it is done."""

from .client import Client
from .manifests import Json

CLUSTER_ROLES = "/apis/rbac.authorization.k8s.io/v1/clusterroles"


def aggregated_rules(role: Json, roles: list[Json]) -> list[Json]:
    selectors = [selector["matchLabels"].items() for selector in role["aggregationRule"]["clusterRoleSelectors"]]
    rules: list[Json] = []
    for other in roles:
        if other is not role and any(labels <= other["metadata"].get("labels", {}).items() for labels in selectors):
            rest = [each for each in roles if each is not role]
            rules += aggregated_rules(other, rest) if "aggregationRule" in other else other.get("rules") or []
    return rules


def aggregate(api: Client) -> None:
    roles = api.must("GET", CLUSTER_ROLES)["items"]
    for role in roles:
        if "aggregationRule" in role and (rules := aggregated_rules(role, roles)) != role.get("rules"):
            api.must("PUT", f"{CLUSTER_ROLES}/{role['metadata']['name']}", {**role, "rules": rules})
