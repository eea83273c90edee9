"""Valid objects of the kinds that Scenarios send and store."""

from random import Random

from ..manifests import Json, crd, make
from ..workloads import WORKLOADS
from .draft import sometimes

RBAC = "rbac.authorization.k8s.io"
VERSIONS = {
    **WORKLOADS,
    **dict.fromkeys(["Pod", "ConfigMap", "Secret", "Service", "Namespace", "Node", "Event"], "v1"),
    "PersistentVolumeClaim": "v1",
    "ClusterRole": f"{RBAC}/v1",
    "Widget": "example.com/v1",
}
CLUSTER_SCOPED = ("Namespace", "Node", "ClusterRole")
IMAGES = ["nginx:1.27", "nginx", "ghcr.io/acme/api:latest", "acme/worker:2"]

_WIDGET_SPEC = {
    "size": {"type": "integer", "default": 1},
    "color": {"type": "string"},
    "tags": {"type": "array", "items": {"type": "string"}},
    "engine": {"type": "object", "properties": {"mode": {"type": "string", "default": "auto"}}},
}
WIDGET_CRD = crd(
    VERSIONS["Widget"],
    "Widget",
    {"type": "object", "properties": {"spec": {"type": "object", "properties": _WIDGET_SPEC}}},
)


def definitions(kinds: list[str]) -> list[Json]:
    return [WIDGET_CRD] if "Widget" in kinds else []


def _container(random: Random, name: str) -> Json:
    optional = sometimes(
        random,
        0.25,
        args=["--port=80"],
        env=[{"name": "MODE", "value": "live"}],
        imagePullPolicy="Never",
        resources={"requests": {"cpu": "50m"}},
    )
    return {"name": name, "image": random.choice(IMAGES), **optional}


def _pod_spec(random: Random) -> Json:
    return {
        "containers": [_container(random, name) for name in ["app", "proxy"][: random.choice([1, 1, 2])]],
        **sometimes(
            random,
            0.15,
            initContainers=[_container(random, "setup")],
            tolerations=[{"key": "gpu", "operator": "Exists"}],
            volumes=[{"name": "cache", "emptyDir": {}}],
            automountServiceAccountToken=False,
        ),
    }


def _workload_spec(random: Random, kind: str, metadata: Json) -> Json:
    labels = {"app": "web", **metadata.get("labels", {})}
    template: Json = {"metadata": {"labels": labels}, "spec": _pod_spec(random)}
    if WORKLOADS[kind] == "apps/v1":
        return {"selector": {"matchLabels": {"app": "web"}}, "template": template}
    template["spec"]["restartPolicy"] = "Never"
    job = {"template": template}
    return job if kind == "Job" else {"schedule": "* * * * *", "jobTemplate": {"spec": job}}


def _body(random: Random, kind: str, metadata: Json) -> Json:
    match kind:
        case "Pod":
            return {"spec": _pod_spec(random)}
        case _ if kind in WORKLOADS:
            return {"spec": _workload_spec(random, kind, metadata)}
        case "ConfigMap":
            return {"data": {"mode": random.choice(["live", "test"]), **sometimes(random, 0.5, level="1")}}
        case "Secret":
            return {"data": {"mode": "bGl2ZQ=="}}
        case "Service":
            optional = sometimes(random, 0.3, type="NodePort", selector={"app": "web"})
            return {"spec": {"ports": [{"name": "http", "port": 80}], **optional}}
        case "Widget":
            return {"spec": sometimes(random, 0.5, size=3, color="red", tags=["a"])}
        case "Event":
            subject = {"kind": "Pod", "name": "web", "namespace": metadata["namespace"]}
            return {"involvedObject": subject, "reason": "Started"}
        case "ClusterRole":
            return {"rules": [{"apiGroups": [""], "resources": ["pods"], "verbs": ["get"]}]}
    return {}


def an_object(random: Random, kind: str, name: str, namespace: str = "shop") -> Json:
    metadata: Json = {} if kind in CLUSTER_SCOPED else {"namespace": namespace}
    if labels := sometimes(random, 0.6, team=random.choice(["a", "a", "b"]), tier="front"):
        metadata["labels"] = labels
    metadata |= sometimes(random, 0.7, annotations={"owner": "ops"})
    return make(VERSIONS[kind], kind, name, metadata, **_body(random, kind, metadata))


def updatable(obj: Json) -> Json:
    """A Pod's manifest is a valid update of itself only if the ServiceAccount plugin added nothing to it."""
    if obj["kind"] == "Pod":
        obj["spec"] |= {"serviceAccountName": "default", "automountServiceAccountToken": False}
    return obj


def namespaces() -> list[Json]:
    return [make("v1", "Namespace", name, {"labels": {"env": env}}) for name, env in [("shop", "prod"), ("lab", "dev")]]


def role(name: str, rule: Json, metadata: Json | None = None) -> Json:
    kind = "Role" if "namespace" in (metadata or {}) else "ClusterRole"
    return make(f"{RBAC}/v1", kind, name, metadata, rules=[rule])


def binding(granted: Json, subjects: list[Json], namespace: str = "") -> Json:
    kind, metadata = ("RoleBinding", {"namespace": namespace}) if namespace else ("ClusterRoleBinding", None)
    name = granted["metadata"]["name"]
    reference = {"apiGroup": RBAC, "kind": granted["kind"], "name": name}
    return make(f"{RBAC}/v1", kind, name, metadata, roleRef=reference, subjects=subjects)
