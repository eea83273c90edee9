"""A Scenario as the recorder reads it, and the case files that come of it."""

import re
from dataclasses import dataclass

from .control_plane import RECORDER
from .manifests import Json, documents, dump

_CALLS_OUT = re.compile(
    r"""\bservice["']?\s*:|imageRegistry|verifyImages|ImageValidating|\bhttp\s*\.\s*\w+\s*\(|[gG]etMetadata"""
    r"|is_external_url|WebhookConfiguration|clientConfig|/proxy\b"
)
_CHANGES = re.compile(r"random\(|time_now|time_since|\bnow\(")


class Unrecordable(Exception):
    """The cluster's answer would not be the answer to the Scenario, or is not always the same."""


@dataclass(frozen=True)
class Scenario:
    fields: Json

    def objects(self, key: str) -> list[Json]:
        return documents(self.fields.get(key) or "")

    @property
    def request(self) -> Json:
        request = self.fields.get("request") or {}
        return next(iter(documents(request)), {}) if isinstance(request, str) else request

    @property
    def operation(self) -> str:
        return str(self.request.get("operation", "CREATE"))

    @property
    def user(self) -> Json | None:
        """The user to impersonate, with the group that the server adds."""
        user = self.request.get("userInfo") or {}
        if not user.get("username"):
            return None
        return {**user, "groups": list(dict.fromkeys([*user.get("groups", []), "system:authenticated"]))}

    @property
    def has_targets(self) -> bool:
        return bool(re.search(r"\b(targets|mutateExisting)\"?:", self.fields["policies"]))

    @property
    def looks_up(self) -> bool:
        """Whether a policy can see what other requests have stored."""
        return bool(re.search(r"apiCall|global(Reference|Context)|\bresource\s*\.", self.fields["policies"]))

    def old_objects(self) -> list[Json]:
        """What is stored before an UPDATE or a DELETE, by position. By default it is the resource itself."""
        if self.operation == "CREATE":
            return []
        given = self.objects("oldObject") or documents(self.request.get("oldObject") or "")
        return given + self.objects("resources")[len(given) :]

    def check(self) -> None:
        # The objects are written out again, so that no YAML escape hides a word.
        text = dump(self.objects("policies") + self.objects("cluster") + self.objects("resources"))
        if self.fields.get("mocks") or _CALLS_OUT.search(text):
            raise Unrecordable("it has mocks, or calls out")
        if _CHANGES.search(text):
            raise Unrecordable("it reads the clock or a random value")
        if self.operation not in ("CREATE", "UPDATE", "DELETE"):
            raise Unrecordable(f"{self.operation} cannot be sent")
        if (self.request.get("roles") or self.request.get("clusterRoles")) and "RoleBinding" not in text:
            raise Unrecordable("its roles need bindings in `cluster`")

    def split(self) -> list["Scenario"]:
        """One Scenario for each resource."""
        resources, olds = self.objects("resources"), self.old_objects()
        if len(resources) == 1:
            return [self]
        request = {key: value for key, value in self.request.items() if key != "oldObject"}
        shared = {key: value for key, value in self.fields.items() if key != "oldObject"} | {"request": request}
        parts = [{**shared, "resources": dump(resource)} for resource in resources]
        for part, resource, old in zip(parts, resources, olds, strict=False):
            if old != resource:
                part["oldObject"] = dump(old)
        return list(map(Scenario, parts))

    def as_recorded(self, setup: Json) -> Json:
        """The fields, with all that the cluster decided written out."""
        user = self.user or {"username": RECORDER, "groups": ["system:masters", "system:authenticated"]}
        request = {**self.request, "defaults": True, "plugins": True, "userInfo": user}
        return {**self.fields, "request": request, "setup": setup}
