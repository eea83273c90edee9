"""The workload controllers, and the first Pod that they make of a workload."""

import time

from .control_plane import ControlPlane
from .manifests import Json, make

WORKLOADS = {
    "Deployment": "apps/v1",
    "ReplicaSet": "apps/v1",
    "StatefulSet": "apps/v1",
    "DaemonSet": "apps/v1",
    "CronJob": "batch/v1",
    "Job": "batch/v1",
}
POD_MAKERS = {**WORKLOADS, "ReplicationController": "v1"}
"""The kinds whose Pods are recorded. Only `WORKLOADS` are generated."""
NODE_LABELS = {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64"}
_MADE = {**POD_MAKERS, "ControllerRevision": "apps/v1", "Pod": "v1", "PersistentVolumeClaim": "v1"}
_PODS = "/api/v1/pods"
_REFUSALS = ("FailedCreate", "ReplicaSetCreateError")
_MOST_SECONDS = 40

FirstPod = Json | str
"""The Pod as it was created, or the message with which it, or something on the way to it, was refused."""


class Workloads:
    def __init__(self, plane: ControlPlane) -> None:
        self._api = plane.api
        node = make("v1", "Node", "node-1", {"labels": NODE_LABELS})
        self._api.create(node)
        # A new Node is tainted as not ready, which would keep a DaemonSet away.
        self._api.upsert({**self._api.get(node), "spec": {}})
        arguments = [
            f"--kubeconfig={plane.kubeconfig('manager', plane.token)}",
            "--secure-port=0",
            "--leader-elect=false",
            "--use-service-account-credentials",
            "--controllers=" + ",".join(POD_MAKERS).lower(),
        ]
        plane.processes.start("MUTALAB_KUBE_CONTROLLER_MANAGER", arguments)

    def position(self) -> str:
        return str(self._api.must("GET", _PODS)["metadata"]["resourceVersion"])

    def first_pods(self, stored: list[Json], position: str) -> dict[str, FirstPod]:
        """What comes of workloads that were stored after `position`, by their uid. Some may get no answer.

        The Pods are watched, because a controller may at once change or delete one that does not fit it.
        """
        for workload in stored:
            if workload["kind"] == "CronJob":
                self._make_due(workload)
        waiting = {workload["metadata"]["uid"]: workload for workload in stored}
        answers: dict[str, FirstPod] = {}
        deadline = time.monotonic() + _MOST_SECONDS
        while waiting and time.monotonic() < deadline:
            pods = self._api.changes(_PODS, position)
            between = self._list("ReplicaSet") + self._list("Job")
            events = self._api.must("GET", "/api/v1/events?fieldSelector=type=Warning")["items"]
            for uid, workload in list(waiting.items()):
                family = [workload, *(obj for obj in between if _owner(obj) == uid)]
                if answer := first_pod(family, pods, events):
                    answers[uid] = answer
                    del waiting[uid]
                    # A controller would go on for ever if its Pods are refused, or do not fit its selector.
                    for member in family:
                        self._api.call("DELETE", self._api.url(member) + "?propagationPolicy=Background")
        return answers

    def _make_due(self, cron_job: Json) -> None:
        """The controller makes up for a missed run at once."""
        metadata = {key: value for key, value in cron_job["metadata"].items() if key != "resourceVersion"}
        late = {**cron_job, "metadata": metadata, "status": {"lastScheduleTime": "2020-01-01T00:00:00Z"}}
        self._api.must("PUT", self._api.url(cron_job) + "/status", late)

    def clear(self, namespace: str) -> None:
        """Stands in for the garbage collector."""
        for kind in _MADE:
            for obj in self._list(kind, namespace):
                if _owner(obj) or kind in ("Pod", "PersistentVolumeClaim"):
                    self._api.delete(obj)
        self._api.call("DELETE", f"/api/v1/namespaces/{namespace}/events")

    def _list(self, kind: str, namespace: str = "") -> list[Json]:
        path = self._api.collection(make(_MADE[kind], kind, "", {"namespace": namespace}))
        return [{**obj, "apiVersion": _MADE[kind], "kind": kind} for obj in self._api.must("GET", path)["items"]]


def first_pod(family: list[Json], pods: list[Json], events: list[Json]) -> FirstPod | None:
    """`family` is a workload with those that it owns."""
    uids = {member["metadata"]["uid"] for member in family}
    made: list[FirstPod] = [pod for pod in pods if _owner(pod) in uids]
    refusals = [
        event["message"]
        for event in events
        if event["reason"] in _REFUSALS and event["involvedObject"].get("uid") in uids
    ]
    return next(iter(made + refusals), None)


def _owner(obj: Json) -> str | None:
    return next((owner["uid"] for owner in obj["metadata"].get("ownerReferences", [])), None)
