"""A running cluster, and the putting of a Scenario's objects and policies into it."""

import re
import time
from contextlib import ExitStack

from . import rbac
from .barrier import PROBE_CRD, Barrier
from .client import STRICT, Reply
from .control_plane import ControlPlane
from .kyverno import Kyverno, read_chart
from .manifests import Json, crd, is_kyverno_config, make
from .processes import Processes
from .scenario import Scenario, Unrecordable
from .workloads import Workloads

# Nothing shows when a cache has read one of these, so the recorder pauses for it, in seconds.
_CACHED = {
    "GlobalContextEntry": 3.0,
    "PolicyException": 1.0,
    **dict.fromkeys(["ClusterRole", "ClusterRoleBinding", "RoleBinding", "LimitRange", "PriorityClass"], 0.5),
}
_APART = ("Namespace", "CustomResourceDefinition", "PolicyException")


class Cluster:
    """Its methods that take `undo` leave there the steps that restore the cluster."""

    def __init__(self, processes: Processes, scenarios: list[Scenario], stock: bool, pods: bool) -> None:
        chart = read_chart()
        plane = self._plane = ControlPlane(processes, "RBAC" if stock else "AlwaysAllow")
        self.api = plane.api
        # Kyverno reads discovery as it starts, so every kind has to be defined by then.
        self._define([PROBE_CRD, *(obj for obj in chart if obj["kind"] == "CustomResourceDefinition")])
        objects = [obj for each in scenarios for key in ("cluster", "resources") for obj in each.objects(key)]
        self._define([obj for each in scenarios for obj in each.objects("cluster") if obj["kind"] == PROBE_CRD["kind"]])
        custom = {(obj["apiVersion"], obj["kind"]): obj for obj in objects if "." in obj["apiVersion"]}
        self._define([crd(*kind) for kind, obj in custom.items() if not self.api.resource(obj)])
        self.kyverno = Kyverno(plane, [obj for obj in chart if obj["kind"] != PROBE_CRD["kind"]], exceptions=not stock)
        self.workloads = Workloads(plane) if pods else None
        self._barrier = Barrier(plane)
        self._barrier.wait()
        self.truth = f"recorded from kube-apiserver {plane.version} with Kyverno {self.kyverno.version}"
        self.setup: Json = {"kubernetes": ".".join(plane.version[1:].split(".")[:2])}
        if stock:
            self.truth += ", as its chart installs it"
        else:
            self.setup["kyverno"] = {"exceptions": True, "permissions": "all"}

    def _define(self, crds: list[Json]) -> None:
        named: dict[str, Json] = {}
        for definition in crds:
            if named.setdefault(name := definition["metadata"]["name"], definition) != definition:
                raise SystemExit(f"error: two Scenarios define {name} differently. Record them apart.")
        served = []
        for definition in named.values():
            spec = definition["spec"]
            self.api.must("POST", self.api.collection(definition), definition)
            version = next(version["name"] for version in spec["versions"] if version["served"])
            served.append(make(f"{spec['group']}/{version}", spec["names"]["kind"], ""))
        self._plane.processes.wait_for("the CRDs", lambda: all(map(self.api.resource, served)))

    def placed(self, objects: list[Json], scenario: Scenario) -> list[Json]:
        """Writes the request's namespace into each namespaced object that names none."""
        for obj in objects:
            if not (resource := self.api.resource(obj)):
                raise Unrecordable(f"the server does not serve {obj['apiVersion']} {obj['kind']}")
            if resource["namespaced"]:
                obj["metadata"].setdefault("namespace", scenario.request.get("namespace", "default"))
        return objects

    def store(self, scenario: Scenario, undo: ExitStack) -> None:
        """Stores what exists before the request, while no policy is there to change it."""
        self._barrier.wait()
        existing = self.placed(scenario.objects("cluster") + scenario.old_objects(), scenario)
        self._store_namespaces(scenario, existing)
        if any(obj["kind"] == "ClusterRole" for obj in existing):
            undo.callback(rbac.aggregate, self.api)
        plain = [obj for obj in existing if obj["kind"] not in _APART and not is_kyverno_config(obj)]
        # A GlobalContextEntry loads at once, so it comes after the data and the permissions.
        entries = [obj for obj in plain if obj["kind"] == "GlobalContextEntry"]
        for batch in ([obj for obj in plain if obj not in entries], entries):
            for obj in batch:
                self.api.create(obj)
                undo.callback(self.api.delete, obj)
            if any(obj["kind"] == "ClusterRole" for obj in batch):
                rbac.aggregate(self.api)
            _pause_for(batch)

    def _store_namespaces(self, scenario: Scenario, existing: list[Json]) -> None:
        resources = self.placed(scenario.objects("resources"), scenario)
        everything = existing + resources + self.placed(scenario.objects("policies"), scenario)
        names = {obj["metadata"]["namespace"] for obj in everything if "namespace" in obj["metadata"]}
        namespaces = {name: make("v1", "Namespace", name) for name in names}
        namespaces |= {obj["metadata"]["name"]: obj for obj in existing if obj["kind"] == "Namespace"}
        accounts = {"default", *re.findall(r"serviceAccountName'?: '?([\w.-]+)", "\n".join(map(repr, everything)))}
        accounts -= {obj["metadata"]["name"] for obj in existing if obj["kind"] == "ServiceAccount"}
        for name, namespace in namespaces.items():
            self.api.upsert(namespace)
            for account in accounts:
                self.api.call(
                    "POST", f"/api/v1/namespaces/{name}/serviceaccounts", make("v1", "ServiceAccount", account)
                )
        created = {obj["metadata"].get("name") for obj in resources if obj["kind"] == "Namespace"}
        for name in filter(None, created - namespaces.keys()):
            self.api.delete(make("v1", "Namespace", name))

    def install(self, scenario: Scenario, reverse: bool, undo: ExitStack) -> Reply | None:
        """Puts the policies and Kyverno's ConfigMap in force. Returns the refusal of a policy, if there is one."""
        cluster = self.placed(scenario.objects("cluster"), scenario)
        policies = self.placed(scenario.objects("policies"), scenario)
        policies += [obj for obj in cluster if obj["kind"] == "PolicyException"]
        config = next(filter(is_kyverno_config, cluster), None)
        undo.callback(self._barrier.wait)
        if config:
            undo.callback(self.kyverno.configure, self.kyverno.chart_config)
        for policy in reversed(policies) if reverse else policies:
            reply = self.api.call("POST", self.api.collection(policy) + STRICT, policy)
            if not reply.ok:
                return reply
            self._barrier.changed(policy)
            undo.callback(self._barrier.changed, policy)
            undo.callback(self.api.delete, policy)
        self._barrier.wait()
        # The ConfigMap comes last, because it may shut out the barrier's probe.
        if config:
            self.kyverno.configure(config)
            time.sleep(0.5)
        _pause_for(policies)
        return None


def _pause_for(objects: list[Json]) -> None:
    time.sleep(max((_CACHED.get(obj["kind"], 0) for obj in objects), default=0))
