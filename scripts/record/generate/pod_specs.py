"""Pods and workloads with the settings that controllers and Pod Security look at."""

import copy
from random import Random

from ..manifests import Json
from ..workloads import WORKLOADS
from .draft import sometimes
from .objects import an_object

_TOLERATION = {"key": "node.kubernetes.io/not-ready", "operator": "Exists", "effect": "NoExecute"}
_LINUX = {"matchExpressions": [{"key": "kubernetes.io/os", "operator": "In", "values": ["linux"]}]}
_SCHEDULING: Json = {
    "nodeSelector": {"kubernetes.io/os": "linux"},
    "affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [_LINUX]}}},
    "tolerations": [{**_TOLERATION, "tolerationSeconds": 60}],
    "hostname": "fixed",
    "subdomain": "own",
    "serviceAccountName": "runner",
}
# Each of these is allowed by some levels or versions of Pod Security, and refused by others.
_POD_RISKS: list[Json] = [
    {"hostNetwork": True},
    {"hostPID": True},
    {"hostUsers": False, "securityContext": {"runAsUser": 0, "runAsNonRoot": False}},
    {"os": {"name": "linux"}},
    {"volumes": [{"name": "host", "hostPath": {"path": "/var/log"}}]},
    {"volumes": [{"name": "share", "nfs": {"server": "files.example", "path": "/"}}]},
    {"securityContext": {"runAsUser": 0}},
    {"securityContext": {"seccompProfile": {"type": "Unconfined"}}},
    {"securityContext": {"appArmorProfile": {"type": "Unconfined"}}},
    {"securityContext": {"seLinuxOptions": {"type": "container_engine_t"}}},
    {"securityContext": {"sysctls": [{"name": "net.ipv4.tcp_keepalive_time", "value": "60"}]}},
    {"securityContext": {"sysctls": [{"name": "net.ipv4.ip_local_reserved_ports", "value": "80"}]}},
]
_CONTAINER_RISKS: list[Json] = [
    {"ports": [{"containerPort": 80, "hostPort": 80}]},
    {"ports": [{"containerPort": 80}]},
    {"livenessProbe": {"httpGet": {"host": "db.example", "port": 80}}},
    {"resources": {"limits": {"memory": "256Mi"}}},
    {"securityContext": {"privileged": True, "allowPrivilegeEscalation": True}},
    {"securityContext": {"runAsNonRoot": False}},
    {"securityContext": {"capabilities": {"add": ["NET_BIND_SERVICE"], "drop": ["ALL"]}}},
    {"securityContext": {"capabilities": {"add": ["CHOWN"], "drop": ["ALL"]}}},
    {"securityContext": {"capabilities": {"add": ["NET_ADMIN"]}}},
    {"securityContext": {"capabilities": {"drop": ["all"]}}},
]


def _add(holder: Json, settings: Json) -> None:
    context = {**holder.get("securityContext", {}), **settings.get("securityContext", {})}
    holder |= copy.deepcopy(settings) | ({"securityContext": context} if context else {})


def _vary_security(random: Random, spec: Json) -> None:
    containers = spec["containers"] + spec.get("initContainers", [])
    if random.random() < 0.55:
        seccomp = sometimes(random, 0.85, seccompProfile={"type": "RuntimeDefault"})
        spec["securityContext"] = {"runAsNonRoot": True, **seccomp}
        for container in containers:
            container["securityContext"] = {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}
    if random.random() < 0.35:
        _add(spec, random.choice(_POD_RISKS))
    if random.random() < 0.35:
        _add(random.choice(containers), random.choice(_CONTAINER_RISKS))


def _vary_controller(random: Random, kind: str, spec: Json) -> None:
    """Each workload keeps to one first Pod, and to one claim, because the controllers order several at random."""
    match kind:
        case "Deployment" | "ReplicaSet":
            spec |= sometimes(random, 0.25, replicas=2, minReadySeconds=5)
            if random.random() < 0.2:
                spec["selector"] = {"matchExpressions": [{"key": "app", "operator": "Exists"}]}
        case "StatefulSet":
            storage = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
            storage |= sometimes(random, 0.5, storageClassName="fast")
            claim = {"metadata": {"name": random.choice(["data", "data", "cache"])}, "spec": storage}
            spec |= sometimes(random, 0.65, serviceName="web", volumeClaimTemplates=[claim])
            spec |= sometimes(random, 0.2, ordinals={"start": 3}, replicas=2)
        case "Job" if random.random() < 0.35:
            spec |= {"completionMode": "Indexed", "completions": 2, **sometimes(random, 0.4, backoffLimitPerIndex=1)}
        case "CronJob":
            spec["jobTemplate"] |= sometimes(random, 0.4, metadata={"labels": {"team": "a"}})
            _vary_controller(random, "Job", spec["jobTemplate"]["spec"])


def a_pod_or_workload(random: Random, kind: str, name: str, namespace: str) -> Json:
    obj = an_object(random, kind, name, namespace)
    template = obj
    if kind in WORKLOADS:
        _vary_controller(random, kind, obj["spec"])
        template = obj["spec"].get("jobTemplate", obj)["spec"]["template"]
        template["metadata"] |= sometimes(random, 0.5, annotations={"owner": "dev"})
    template["spec"] |= sometimes(random, 0.1, **_SCHEDULING)
    _vary_security(random, template["spec"])
    return obj
