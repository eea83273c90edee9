"""The workload controllers, and the first Pod that they make of a workload."""

from .control_plane import ControlPlane
from .judge import Answer, strip
from .manifests import Json, make
from .scenario import Scenario

WORKLOADS = {
    "Deployment": "apps/v1",
    "ReplicaSet": "apps/v1",
    "StatefulSet": "apps/v1",
    "DaemonSet": "apps/v1",
    "CronJob": "batch/v1",
    "Job": "batch/v1",
}
_MADE = {**WORKLOADS, "ControllerRevision": "apps/v1", "Pod": "v1", "Event": "v1"}


class Workloads:
    def __init__(self, plane: ControlPlane) -> None:
        self._plane, self._api = plane, plane.api
        node = make("v1", "Node", "node-1")
        self._api.create(node)
        # A new Node is tainted as not ready, which would keep a DaemonSet away.
        self._api.upsert({**self._api.get(node), "spec": {}})
        arguments = [
            f"--kubeconfig={plane.kubeconfig('manager', plane.token)}",
            "--secure-port=0",
            "--leader-elect=false",
            "--use-service-account-credentials",
            "--kube-api-qps=500",
            "--controllers=" + ",".join(WORKLOADS).lower(),
        ]
        plane.processes.start("MUTALAB_KUBE_CONTROLLER_MANAGER", arguments)

    def first_pod(self, workload: Json, scenario: Scenario) -> Answer:
        """Waits for what the controllers make of a stored workload."""
        name, namespace = workload["metadata"]["name"], workload["metadata"]["namespace"]

        def refusals() -> list[str]:
            return [
                event["message"]
                for event in self._list("Event", namespace)
                if event["reason"] == "FailedCreate" and event["involvedObject"]["name"].startswith(name)
            ]

        def pods() -> list[Json]:
            return [pod for pod in self._list("Pod", namespace) if pod["metadata"].get("ownerReferences")]

        # A CronJob that runs every minute takes that long.
        self._plane.processes.wait_for("a Pod", lambda: pods() or refusals(), 75)
        if not (made := pods()):
            return Answer({"refused": True}, f"no Pod: {refusals()[0]}")
        pod = strip(made[0], {}, scenario)
        metadata = {key: pod["metadata"].get(key, {}) for key in ("labels", "annotations")}
        return Answer({"metadata": metadata, "spec": pod["spec"]})

    def clear(self, namespace: str) -> None:
        """Stands in for the garbage collector."""
        for kind in _MADE:
            for obj in self._list(kind, namespace):
                if kind == "Event" or obj["metadata"].get("ownerReferences"):
                    self._api.delete(obj)

    def _list(self, kind: str, namespace: str) -> list[Json]:
        path = self._api.collection(make(_MADE[kind], kind, "", {"namespace": namespace}))
        return [{**obj, "apiVersion": _MADE[kind], "kind": kind} for obj in self._api.must("GET", path)["items"]]
