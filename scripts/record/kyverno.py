"""Kyverno's admission and background controllers, run with the arguments of its rendered chart."""

import json
import secrets

from . import rbac
from .control_plane import ControlPlane
from .manifests import Json, documents, is_kyverno_config, make
from .processes import HOST, free_port, path_from

UPDATE_REQUESTS = "/apis/kyverno.io/v2/namespaces/kyverno/updaterequests"
WEBHOOKS = "/apis/admissionregistration.k8s.io/v1/{0}webhookconfigurations/kyverno-{1}-{0}-webhook-cfg"
BACKGROUND_LEASE = "/apis/coordination.k8s.io/v1/namespaces/kyverno/leases/kyverno-background-controller"
MOST_SECONDS_IN_BACKGROUND = 30


def read_chart() -> list[Json]:
    paths = sorted(path_from("MUTALAB_KYVERNO_CHART").rglob("*.yaml"))
    return [obj for path in paths for obj in documents(path.read_text())]


class Kyverno:
    def __init__(self, plane: ControlPlane, chart: list[Json], exceptions: bool) -> None:
        self._plane, self._api = plane, plane.api
        self.chart_config = next(filter(is_kyverno_config, chart))
        self._api.create(make("v1", "Namespace", "kyverno"))
        for obj in chart:
            self._api.must("POST", self._api.collection(obj), obj)
        rbac.aggregate(self._api)
        containers = {
            obj["metadata"]["name"]: obj["spec"]["template"]["spec"]["containers"][0]
            for obj in chart
            if obj["kind"] == "Deployment"
        }
        self.version: str = containers["kyverno-admission-controller"]["image"].rsplit(":", 1)[1]
        shared = ["--enablePolicyException=true", "--exceptionNamespace=*"] if exceptions else []
        port = free_port()
        webhook = [
            f"--serverIP={HOST}:{port}",
            f"--webhookServerHost={HOST}",
            f"--webhookServerPort={port}",
            "--webhookTimeout=30",
            "--admissionReports=false",
        ]
        self._start("admission", containers["kyverno-admission-controller"], shared + webhook)
        self._start("background", containers["kyverno-background-controller"], shared)
        for path in (WEBHOOKS.format("validating", "policy"), BACKGROUND_LEASE):
            self._await(path)

    def _start(self, role: str, container: Json, extra: list[str]) -> None:
        account = f"/api/v1/namespaces/kyverno/serviceaccounts/kyverno-{role}-controller"
        token = self._api.must("POST", account + "/token", {"spec": {"expirationSeconds": 86400}})["status"]["token"]
        # The values that the chart takes from the Pod are its namespace and its name.
        environment = {entry["name"]: entry.get("value", "kyverno") for entry in container["env"]}
        arguments = [
            *container["args"],
            f"--kubeconfig={self._plane.kubeconfig(role, token)}",
            # The helpers would ask a cloud's metadata service for credentials.
            "--registryCredentialHelpers=",
            # The metrics server listens even when metrics are off.
            "--disableMetrics=true",
            f"--metricsHost={HOST}",
            f"--metricsPort={free_port()}",
            "--controllerRuntimeMetricsAddress=0",
            "--enableReporting=",
            "--clientRateLimitQPS=1000",
            "--clientRateLimitBurst=1000",
            # A controller exits when it loses its lease, which a busy machine would cause.
            "--leaderElectionRetryPeriod=20s",
            *extra,
        ]
        environment["TUF_ROOT"] = str(self._plane.processes.folder)
        self._plane.processes.start(f"MUTALAB_KYVERNO_{role.upper()}", arguments, environment)

    def _await(self, path: str, annotation: str = "") -> None:
        def there() -> bool:
            reply = self._api.call("GET", path)
            return reply.ok and (not annotation or annotation in reply.body["metadata"].get("annotations", {}))

        self._plane.processes.wait_for(path, there, 300)

    def configure(self, config: Json) -> None:
        """Replaces Kyverno's ConfigMap. An annotation that it asks for on the webhooks shows when it is in force."""
        stamp = f"recorder-{secrets.token_hex(4)}"
        stamped = {**config, "data": {**config.get("data", {}), "webhookAnnotations": json.dumps({stamp: ""})}}
        # A policy that was just deleted may still refuse the update.
        self._plane.processes.wait_for(
            "the ConfigMap", lambda: self._api.call("PUT", self._api.url(config), stamped).ok
        )
        for kind in ("mutating", "validating"):
            self._await(WEBHOOKS.format(kind, "resource"), stamp)

    def background_position(self) -> str:
        return str(self._api.must("GET", UPDATE_REQUESTS)["metadata"]["resourceVersion"])

    def finish_background(self, position: str) -> list[str]:
        """Waits until the work that was queued after `position` is over, and returns its errors."""
        errors: dict[str, None] = {}
        # Work is queued some time after the reply, so silence counts for less until there has been some.
        quiet_seconds_left = 3
        for _ in range(MOST_SECONDS_IN_BACKGROUND):
            changes = self._api.changes(UPDATE_REQUESTS, position)
            for change in changes:
                position = change["metadata"]["resourceVersion"]
                errors[change.get("status", {}).get("message", "")] = None
            quiet_seconds_left = 1 if changes else quiet_seconds_left - 1
            if quiet_seconds_left <= 0 and not self._api.must("GET", UPDATE_REQUESTS)["items"]:
                return list(filter(None, errors))
        self._api.call("DELETE", UPDATE_REQUESTS)
        raise TimeoutError(f"the background controller does not come to rest: {list(errors)}")
