"""A small client of the Kubernetes API."""

import http.client
import json
import ssl
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from .manifests import Json
from .processes import HOST

STRICT = "?fieldValidation=Strict"


class ApiError(Exception):
    """The server refused something that the recorder needs."""


@dataclass(frozen=True)
class Reply:
    status: int
    """It is 0 when the connection broke."""
    body: Json

    @property
    def ok(self) -> bool:
        return self.status // 100 == 2

    @property
    def message(self) -> str:
        return "" if self.ok else str(self.body.get("message", ""))


class Client:
    def __init__(self, port: int, certificate: Path, token: str) -> None:
        context = ssl.create_default_context(cafile=certificate)
        self._connection = http.client.HTTPSConnection(HOST, port, context=context, timeout=90)
        self._token = token
        self._resources: dict[tuple[str, str], Json] = {}

    def _exchange(self, method: str, path: str, body: Json | None, user: Json | None) -> tuple[int, str]:
        data = b"" if body is None else json.dumps(body).encode()
        headers = [
            ("Authorization", f"Bearer {self._token}"),
            ("Content-Type", "application/json"),
            ("Content-Length", str(len(data))),
            *_impersonation(user or {}),
        ]
        try:
            self._connection.putrequest(method, path)
            for name, value in headers:
                self._connection.putheader(name, value)
            self._connection.endheaders(data)
            response = self._connection.getresponse()
            return response.status, response.read().decode()
        except (OSError, http.client.HTTPException) as error:
            self._connection.close()
            return 0, f"no reply: {error!r}"

    def call(self, method: str, path: str, body: Json | None = None, user: Json | None = None) -> Reply:
        status, text = self._exchange(method, path, body, user)
        try:
            return Reply(status, json.loads(text))
        except ValueError:
            return Reply(status, {"message": text.strip()})

    def must(self, method: str, path: str, body: Json | None = None) -> Json:
        reply = self.call(method, path, body)
        if not reply.ok:
            raise ApiError(f"{method} {path}: {reply.status} {reply.message}")
        return reply.body

    def changes(self, path: str, since: str) -> list[Json]:
        """Each state that the objects of a collection take, from a resource version until a second from now."""
        status, text = self._exchange("GET", f"{path}?watch=1&timeoutSeconds=1&resourceVersion={since}", None, None)
        events = [json.loads(line) for line in text.splitlines()] if status == 200 else []
        if status != 200 or any(event["type"] == "ERROR" for event in events):
            raise ApiError(f"cannot watch {path}: {text}")
        return [event["object"] for event in events]

    def resource(self, obj: Json) -> Json | None:
        """What discovery says of the object's kind."""
        key = obj["apiVersion"], obj["kind"]
        if key not in self._resources:
            for entry in self.call("GET", _prefix(obj["apiVersion"])).body.get("resources", []):
                if "/" not in entry["name"]:
                    self._resources[obj["apiVersion"], entry["kind"]] = entry
        return self._resources.get(key)

    def collection(self, obj: Json) -> str:
        """An empty namespace stands for all of them."""
        entry = self.resource(obj)
        if entry is None:
            raise ApiError(f"the server does not serve {obj['apiVersion']} {obj['kind']}")
        namespace = obj["metadata"]["namespace"] if entry["namespaced"] else ""
        scope = f"/namespaces/{namespace}" if namespace else ""
        return f"{_prefix(obj['apiVersion'])}{scope}/{entry['name']}"

    def url(self, obj: Json) -> str:
        return f"{self.collection(obj)}/{obj['metadata']['name']}"

    def get(self, obj: Json) -> Json:
        return self.must("GET", self.url(obj))

    def create(self, obj: Json) -> None:
        self.must("POST", self.collection(obj) + STRICT, obj)

    def upsert(self, obj: Json) -> None:
        if self.call("GET", self.url(obj)).ok:
            self.must("PUT", self.url(obj), obj)
        else:
            self.create(obj)

    def delete(self, obj: Json) -> None:
        """Removes the object if it is there. No controller runs to clear its finalizers, so this does."""
        url = self.url(obj)
        self.call("DELETE", url + "?gracePeriodSeconds=0&propagationPolicy=Background")
        left = self.call("GET", url)
        if left.ok:
            left.body["metadata"].pop("finalizers", None)
            if obj["kind"] == "Namespace":
                self.must("PUT", url + "/finalize", {**left.body, "spec": {}})
            else:
                self.must("PUT", url, left.body)


def _prefix(api_version: str) -> str:
    return f"/apis/{api_version}" if "/" in api_version else f"/api/{api_version}"


def _impersonation(user: Json) -> Sequence[tuple[str, str]]:
    return [
        *((f"Impersonate-{name}", user[key]) for name, key in [("User", "username"), ("Uid", "uid")] if user.get(key)),
        *(("Impersonate-Group", group) for group in user.get("groups", [])),
        *(
            ("Impersonate-Extra-" + quote(key, safe=""), value)
            for key, values in user.get("extra", {}).items()
            for value in values
        ),
    ]
