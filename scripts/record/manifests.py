"""Kubernetes objects as plain data, and their YAML."""

import re
from collections.abc import Iterable
from typing import Any

import yaml

Json = dict[str, Any]


class _Loader(yaml.CSafeLoader):
    """Leaves timestamps as strings, as kubectl does."""


class _Dumper(yaml.SafeDumper):
    """Writes texts as literal blocks, and never uses anchors."""

    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_text(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)
_Dumper.add_representer(str, _represent_text)
# kubectl reads these as booleans and numbers where PyYAML does not, so they need quotes.
for _tag, _pattern, _first in [("bool", "[yYnN]$", "yYnN"), ("float", r"[-+]?[0-9.]+[eE][-+]?\d+$", "-+0123456789.")]:
    _Dumper.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(_pattern), list(_first))


def documents(text: str) -> list[Json]:
    return [document for document in yaml.load_all(text, _Loader) if document]


def dump(value: object) -> str:
    return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1000)


def dump_all(objects: Iterable[Json]) -> str:
    return "---\n".join(map(dump, objects))


def make(api_version: str, kind: str, name: str, metadata: Json | None = None, **fields: object) -> Json:
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, **(metadata or {})}, **fields}


def is_kyverno_config(obj: Json) -> bool:
    metadata = obj["metadata"]
    return (obj["kind"], metadata.get("namespace"), metadata["name"]) == ("ConfigMap", "kyverno", "kyverno")


def crd(api_version: str, kind: str, schema: Json | None = None) -> Json:
    """A namespaced CRD with a regular plural. Without a schema it keeps every field."""
    group, version = api_version.split("/")
    schema = schema or {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
    spec = {
        "group": group,
        "scope": "Namespaced",
        "names": {"kind": kind, "plural": plural(kind)},
        "versions": [{"name": version, "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}],
    }
    # The server asks for this annotation in the groups that Kubernetes owns.
    approval = {"annotations": {"api-approved.kubernetes.io": "unapproved"}} if group.endswith("k8s.io") else None
    return make("apiextensions.k8s.io/v1", "CustomResourceDefinition", f"{plural(kind)}.{group}", approval, spec=spec)


def plural(kind: str) -> str:
    return re.sub(r"([^aeiou])ys$", r"\1ies", re.sub(r"(s|x|ch|sh)s$", r"\1es", kind.lower() + "s"))
