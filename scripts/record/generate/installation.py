"""Scenarios about what Kyverno's chart decides: filters, its ConfigMap, users, exceptions and DELETE."""

import json
from random import Random

from .. import policies
from ..manifests import Json, make
from .draft import Draft, sometimes
from .edits import DIALECTS, annotate, edit, plain_policy
from .objects import RBAC, an_object, binding, namespaces, role, updatable

NAMESPACES = ["shop", "shop", "lab", "kube-system", "kyverno", "kube-public", "kube-node-lease"]
FILTERED_KINDS = ["ConfigMap", "Pod", "Deployment", "ReplicaSet", "Node", "Event", "Namespace", "ClusterRole", "Secret"]
FILTERED_NAMES = {
    "ClusterRole": ["kyverno:admission-controller:additional", "kyverno:other"],
    "Namespace": ["kube-system", "kube-public", "kyverno", "team-a"],
}
USERS: dict[str, Json] = {
    "person": {"username": "dev", "groups": ["developers"]},
    "admin": {"username": "admin", "groups": ["system:masters"]},
    "node": {"username": "system:node:node-1", "groups": ["system:nodes"]},
    **{
        name: {
            "username": f"system:serviceaccount:{namespace}:{name}",
            "groups": ["system:serviceaccounts", f"system:serviceaccounts:{namespace}"],
        }
        for namespace, name in [
            ("shop", "deployer"),
            ("kube-system", "operator"),
            ("kyverno", "kyverno-background-controller"),
            ("kyverno", "kyverno-admission-controller"),
        ]
    },
}
_TEAM_A = {"matchLabels": {"team": "a"}}
SETTINGS: dict[str, list[str]] = {
    "resourceFilters": [
        "[ConfigMap,shop,*]",
        "[*,lab,*] [Pod,*,item-1*]",
        "[*/*,sh?p,*][Event,*,*]",
        "[Pod]",
        "[v1/Pod,l*]",
    ],
    "excludeGroups": ["developers", "system:serviceaccounts:*,system:nodes", "system:*,!system:masters", "!developers"],
    "excludeUsernames": ["dev", "system:serviceaccount:*", "admin, system:node:*", "*,!dev"],
    "excludeRoles": ["shop:writer", "*:writer"],
    "excludeClusterRoles": ["writer", "cluster-admin"],
    "webhooks": [
        json.dumps({"namespaceSelector": {"matchLabels": {"env": "prod"}}}),
        json.dumps({"objectSelector": _TEAM_A}),
        json.dumps(
            {"namespaceSelector": {"matchExpressions": [{"key": "env", "operator": "NotIn", "values": ["dev"]}]}}
        ),
    ],
    "matchConditions": [
        json.dumps(policies.conditions("request.namespace != 'lab'")),
        json.dumps(policies.conditions("!('developers' in request.userInfo.groups)")),
        json.dumps(policies.conditions("has(object.metadata.labels)")),
    ],
    "defaultRegistry": ["registry.example", "mirror.example:5000"],
    "enableDefaultRegistryMutation": ["false"],
}
SUBJECTS: dict[str, Json] = {
    "user": {"subjects": [{"kind": "User", "name": "dev"}]},
    "any-user": {"subjects": [{"kind": "User", "name": "*"}]},
    "group": {"subjects": [{"kind": "Group", "name": "developers"}]},
    "authenticated": {"subjects": [{"kind": "Group", "name": "system:authenticated"}]},
    "account": {"subjects": [{"kind": "ServiceAccount", "name": "deployer", "namespace": "shop"}]},
    "role": {"roles": ["shop:writer"]},
    "cluster-role": {"clusterRoles": ["writer"]},
}


def _stamps(random: Random, draft: Draft, kinds: list[str], operation: str) -> None:
    """Adds a policy in each of some dialects. Each leaves its name on the objects that reach it."""
    for dialect in random.sample(DIALECTS, random.choice([2, 2, 3])):
        change = edit(dialect, "any", random.choice(["label", "trail"]), dialect)
        own_webhook = policies.conditions("request.operation != 'CONNECT'")
        spec = sometimes(random, 0.25, matchConditions=own_webhook)
        if dialect == "classic" and spec:
            spec = {"webhookConfiguration": spec}
        draft.policies += plain_policy(dialect, dialect, kinds, [operation], change, **spec)


def _send_as(random: Random, draft: Draft, name: str) -> None:
    """Sends the request as a user who may write everything, and who may also hold a Role in `shop`."""
    user = USERS[name]
    subjects = [{"apiGroup": RBAC, "kind": "User", "name": user["username"]}]
    rule = {"apiGroups": ["", "apps"], "resources": ["*"], "verbs": ["create", "update", "delete"]}
    everywhere, local = role("writer", rule), role("writer", rule, {"namespace": "shop"})
    draft.cluster += [everywhere, binding(everywhere, subjects)]
    draft.request |= {"userInfo": user, "clusterRoles": ["writer"]}
    if random.random() < 0.5:
        draft.cluster += [local, binding(local, subjects, "shop")]
        draft.request["roles"] = ["shop:writer"]
    draft.words.append(name)


def _spread(random: Random, kinds: list[str], count: int, among: list[str]) -> list[Json]:
    return [
        an_object(random, kinds[index % len(kinds)], f"item-{index}", random.choice(among)) for index in range(count)
    ]


def filters(random: Random) -> Draft:
    operation = random.choice(["CREATE", "CREATE", "UPDATE"])
    kinds = random.sample(FILTERED_KINDS, 5)
    draft = Draft(["filters", operation], request={"operation": operation})
    _stamps(random, draft, kinds, operation)
    draft.resources = list(map(updatable, _spread(random, kinds, 10, NAMESPACES)))
    for kind, names in FILTERED_NAMES.items():
        # The filtered Namespaces exist already.
        if kind != "Namespace" or operation == "UPDATE":
            of_kind = [obj for obj in draft.resources if obj["kind"] == kind]
            for obj, name in zip(of_kind, random.sample(names, len(of_kind)), strict=True):
                obj["metadata"]["name"] = name
    return draft


def config(random: Random) -> Draft:
    keys = random.sample(list(SETTINGS), random.choice([1, 1, 2]))
    data = {key: random.choice(SETTINGS[key]) for key in keys}
    draft = Draft(["config", *keys])
    draft.cluster = [*namespaces(), make("v1", "ConfigMap", "kyverno", {"namespace": "kyverno"}, data=data)]
    kinds = ["Pod", "ConfigMap", "ReplicaSet"]
    _stamps(random, draft, kinds, "CREATE")
    if any(key.startswith("exclude") or key == "matchConditions" for key in keys):
        _send_as(random, draft, random.choice(["person", "person", "admin", "node", "deployer"]))
    if any("Registry" in key for key in keys):
        image = random.choice(["images.containers.app.registry || 'none'", "images.containers.app.reference"])
        if random.random() < 0.3:
            image = "image_normalize(request.object.spec.containers[0].image)"
        draft.policies += plain_policy("classic", "image", ["Pod"], ["CREATE"], annotate("classic", "image", image))
    draft.resources = _spread(random, [*kinds, "Pod"], 6, ["shop", "shop", "lab", "lab", "kube-system"])
    return draft


def users(random: Random) -> Draft:
    draft = Draft(["users"])
    _send_as(random, draft, random.choice(list(USERS)))
    rules = []
    for name in random.sample(list(SUBJECTS), 4):
        config_maps, who = {"resources": {"kinds": ["ConfigMap"]}}, SUBJECTS[name]
        matching = {"match": {"any": [config_maps | who]}}
        excluding = {"match": {"any": [config_maps]}, "exclude": {"any": [who]}}
        chosen = random.choice([matching, matching, excluding])
        rules.append({"name": name, **chosen, "mutate": edit("classic", "any", "label", name)})
    draft.policies.append(policies.classic("by-subject", rules))
    for dialect in ("cel", "native"):
        change = annotate(dialect, dialect, "request.userInfo.username")
        draft.policies += plain_policy(dialect, dialect, ["ConfigMap"], ["CREATE"], change)
    draft.resources = [an_object(random, "ConfigMap", "settings", namespace) for namespace in ("shop", "lab")]
    return draft


def exceptions(random: Random) -> Draft:
    draft = Draft(["exceptions"])
    kind, where = random.choice(["Pod", "ConfigMap"]), {"namespace": random.choice(["shop", "kyverno"])}
    excepted = {
        "classic": make(
            "kyverno.io/v2",
            "PolicyException",
            "spare-classic",
            where,
            spec={
                "exceptions": [{"policyName": "classic", "ruleNames": ["edit"]}],
                "match": policies.match(kinds=[kind], names=["item-0", "item-1"]),
            },
        ),
        "cel": make(
            "policies.kyverno.io/v1",
            "PolicyException",
            "spare-cel",
            where,
            spec={
                "policyRefs": [{"name": "cel", "kind": "MutatingPolicy"}],
                "matchConditions": policies.conditions("object.metadata.name in ['item-0', 'item-2']"),
            },
        ),
    }
    for dialect in random.sample(list(excepted), random.choice([1, 2])):
        draft.policies += plain_policy(dialect, dialect, [kind], ["CREATE"], edit(dialect, kind, "label", dialect))
        random.choice([draft.policies, draft.cluster]).append(excepted[dialect])
        draft.words.append(dialect)
    draft.resources = _spread(random, [kind], 3, ["shop"])
    return draft


def deletes(random: Random) -> Draft:
    draft = Draft(["delete"], request={"operation": "DELETE"})
    kinds = random.sample(["ConfigMap", "Pod", "Deployment", "Secret"], 2)
    for dialect in random.sample(["classic", "cel"], random.choice([1, 1, 2])):
        old = "request.oldObject" if dialect == "classic" else "oldObject"
        changes = {name: edit(dialect, "any", name, dialect) for name in ("label", "fail-variable")}
        changes["reads-old"] = annotate(dialect, "was", f"{old}.metadata.labels.tier")
        changes["json-patch"] = edit(dialect, "any", "untier" if dialect == "classic" else "fail-path", dialect)
        name, failure = random.choice(list(changes)), random.choice(["Fail", "Fail", "Ignore"])
        operations = random.choice([["DELETE"], ["CREATE", "DELETE"]])
        draft.policies += plain_policy(dialect, dialect, kinds, operations, changes[name], failurePolicy=failure)
        draft.words += [dialect, name, failure]
    draft.resources = _spread(random, kinds, 4, ["shop", "shop", "shop", "kube-system"])
    return draft
