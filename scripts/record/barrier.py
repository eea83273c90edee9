"""Waits until admission has seen every change to the policies.

Each kind of policy is watched in order. So once a marker of that kind, made after the change, has stamped or refused a
probe through a webhook of its own, the change is in force as well.
"""

from . import policies
from .control_plane import RECORDER, ControlPlane
from .manifests import Json, crd, make

PROBE_VERSION = "recorder.example/v1"
PROBE_CRD = crd(PROBE_VERSION, "Probe")
CLASSIC = {"ClusterPolicy", "Policy"}
VALIDATING = {"ValidatingPolicy", "NamespacedValidatingPolicy", "ValidatingAdmissionPolicy"}
KINDS = {*CLASSIC, *VALIDATING, "MutatingPolicy", "NamespacedMutatingPolicy", "MutatingAdmissionPolicy"}


def _marker(kind: str, name: str) -> list[Json]:
    only = policies.conditions(f"request.name == '{name}'")
    namespace = RECORDER if kind == "Policy" or kind.startswith("Namespaced") else ""
    own_name = f"{name}-{kind.lower()}"
    if kind in CLASSIC:
        probes = policies.match(kinds=["Probe"], names=[name])
        refused = policies.match(kinds=["Probe"], names=[name], annotations={"refuse": kind})
        rules: list[Json] = [
            {"name": "stamp", "match": probes, "mutate": {"patchStrategicMerge": {kind: name}}},
            {"name": "refuse", "match": refused, "validate": {"failureAction": "Enforce", "deny": {}}},
        ]
        return [policies.classic(own_name, rules, namespace, webhookConfiguration={"matchConditions": only})]
    spec: Json = {
        "matchConstraints": {"resourceRules": [policies.resource_rule(PROBE_VERSION, "Probe", ["CREATE"])]},
        "matchConditions": only,
    }
    if kind in VALIDATING:
        spec["validations"] = [{"expression": f"object.metadata.annotations.refuse != '{kind}'"}]
        if kind == "ValidatingAdmissionPolicy":
            return policies.native_validating(own_name, spec)
        return [policies.validating(own_name, spec, namespace)]
    spec["mutations"] = [policies.mutation(f"[JSONPatch{{op: 'add', path: '/{kind}', value: '{name}'}}]")]
    if kind == "MutatingAdmissionPolicy":
        return policies.native(own_name, spec)
    return [policies.mutating(own_name, spec, namespace)]


class Barrier:
    def __init__(self, plane: ControlPlane) -> None:
        self._plane, self._api = plane, plane.api
        self._serial = 0
        self._markers: list[Json] = []
        self._changed = set(KINDS)
        self._api.create(make("v1", "Namespace", RECORDER))

    def changed(self, policy: Json) -> None:
        self._changed |= {policy["kind"].removesuffix("Binding")} & KINDS

    def wait(self) -> None:
        if not self._changed:
            return
        self._serial += 1
        name = f"{RECORDER}-{self._serial}"
        for marker in self._markers:
            self._api.call("DELETE", self._api.url(marker))
        self._markers = [marker for kind in sorted(self._changed) for marker in _marker(kind, name)]
        for marker in self._markers:
            self._create(marker)
        self._plane.processes.wait_for("the policies to take effect", lambda: self._in_force(name), 120)
        self._changed = set()

    def _create(self, marker: Json) -> None:
        """Kyverno registers its webhooks for policies before it answers them."""
        path = self._api.collection(marker)
        self._plane.processes.wait_for("a marker to be taken", lambda: self._api.call("POST", path, marker).ok, 120)

    def _in_force(self, name: str) -> bool:
        def send(refuse: str) -> Json | None:
            probe = make(PROBE_VERSION, "Probe", name, {"namespace": RECORDER, "annotations": {"refuse": refuse}})
            reply = self._api.call("POST", self._api.collection(probe) + "?dryRun=All", probe)
            return reply.body if reply.ok else None

        stamped = send("none")
        if not stamped or any(stamped.get(kind) != name for kind in self._changed - VALIDATING):
            return False
        # A classic rule with targets is triggered by the validating webhook, which is registered separately.
        return not any(map(send, self._changed & (CLASSIC | VALIDATING)))
