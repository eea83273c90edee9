#!/usr/bin/env python3
"""Writes schemas.tsv and kinds.tsv in engine/layers/kube/data. docs/api-server.md says how to get the inputs.

A row of schemas.tsv is one struct: its name, its apiVersion if it is a kind, `atomic` or nothing, and then
a cell for each field. A cell is `name;type;traits…`, which engine/layers/kube/src/schema/table.rs reads.
"""

import argparse
import functools
import gzip
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

SCALARS = {"Quantity": "quantity", "IntOrString": "intOrString", "Time": "time", "MicroTime": "time"}
FORMATS = {"byte": "bytes", "int32": "int32", "int64": "int64"}
UNPREFIXED = {"core.v1", "meta.v1"}
IMPORTS = {"metav1": "io.k8s.apimachinery.pkg.apis.meta.v1", "corev1": "io.k8s.api.core.v1"}
GO_STRUCT = re.compile(r"^type (\w+) struct \{\n(.*?)^\}", re.MULTILINE | re.DOTALL)
GO_FIELD = re.compile(r'^\t(?:\w+\s+)?([\w.*\[\]]+)\s+`[^`]*?json:"([^"]*)"', re.MULTILINE)


@dataclass(frozen=True)
class GoField:
    type: str
    options: frozenset[str]


class GoTypes:
    """OpenAPI does not say which fields are pointers or `omitempty`. The struct tags do."""

    def __init__(self, modules: list[Path]) -> None:
        self.modules = {module.name.split("@")[0]: module for module in modules}
        self.structs = functools.cache(self.read_package)

    def read_package(self, package: str) -> dict[str, str]:
        module, *folders = package.removeprefix("io.k8s.").split(".")
        files = self.modules[module].joinpath(*folders).glob("*types*.go")
        return {name: body for file in files for name, body in GO_STRUCT.findall(file.read_text())}

    def fields(self, full_name: str) -> dict[str, GoField]:
        package, name = full_name.rsplit(".", 1)
        structs = self.structs(package)
        found: dict[str, GoField] = {}
        for go_type, tag in GO_FIELD.findall(structs[name]):
            key, *options = tag.split(",")
            if key:
                found[key] = GoField(go_type, frozenset(options))
            else:
                alias, _, embedded = go_type.rpartition(".")
                # A beta package embeds its group's v1 types, under an alias of the same name.
                own = package if embedded in structs else package.rsplit(".", 1)[0] + ".v1"
                found |= self.fields(f"{IMPORTS.get(alias, own)}.{embedded}")
        return found


def short_name(full_name: str) -> str:
    *_, group, version, name = full_name.split(".")
    return name if f"{group}.{version}" in UNPREFIXED else f"{group}.{version}.{name}"


def reference(schema: Json) -> str | None:
    target: str | None = schema.get("allOf", [schema])[0].get("$ref")
    return target and target.rsplit("/", 1)[1]


class Distiller:
    def __init__(self, schemas: dict[str, Json], go: GoTypes) -> None:
        self.schemas = schemas
        self.go = go

    def type_of(self, schema: Json, used: set[str]) -> str:
        if target := reference(schema):
            if "properties" not in self.schemas[target]:
                return SCALARS.get(target.rsplit(".", 1)[1], "any")
            used.add(target)
            return short_name(target)
        if "items" in schema:
            return "[" + self.type_of(schema["items"], used)
        if "additionalProperties" in schema:
            return "{" + self.type_of(schema["additionalProperties"], used)
        return FORMATS.get(schema.get("format", ""), str(schema["type"]))

    def encoding(self, kind: str, schema: Json, go: GoField) -> str | None:
        """How Go prints the field when it is not set; nothing stands for a plain `omitempty`."""
        if "omitzero" in go.options:
            return None
        is_pointer = go.type.startswith("*")
        is_struct = reference(schema) is not None
        if "omitempty" in go.options and (is_pointer or not is_struct):
            return "*" if is_pointer else None
        return "null" if is_pointer or kind[0] in "[{" or kind in ("time", "bytes", "any") else "zero"

    def traits(self, schema: Json) -> Iterator[str]:
        merge = schema.get("x-kubernetes-list-type") or schema.get("x-kubernetes-map-type")
        keys = ",".join(schema.get("x-kubernetes-list-map-keys", []))
        if merge == "map":
            yield f"keys={keys}"
        elif merge and (merge, schema.get("type")) != ("atomic", "array"):
            yield merge
        if values := schema.get("items", schema).get("enum"):
            yield "enum=" + ",".join(values)
        if schema.get("default", {}) != {}:
            yield "default=" + json.dumps(schema["default"])

    def row(self, full_name: str, used: set[str]) -> str:
        struct, go_fields = self.schemas[full_name], self.go.fields(full_name)
        cells = [short_name(full_name), api_version(struct), struct.get("x-kubernetes-map-type", "")]
        for name, schema in sorted(struct["properties"].items()):
            kind = self.type_of(schema, used)
            required = "required" if name in struct.get("required", []) else None
            words = [name, kind, self.encoding(kind, schema, go_fields[name]), required, *self.traits(schema)]
            cells.append(";".join(filter(None, words)))
        return "\t".join(cells)

    def rows(self) -> list[str]:
        """The kinds, but for lists of them, and every struct that they reach."""
        wanted = {name for name, struct in self.schemas.items() if api_version(struct) and not name.endswith("List")}
        rows: dict[str, str] = {}
        while missing := wanted - rows.keys():
            rows |= {name: self.row(name, wanted) for name in missing}
        return sorted(rows.values())


def api_version(struct: Json) -> str:
    """Of a kind. Options and events that every group shares are not kinds here."""
    match struct.get("x-kubernetes-group-version-kind"):
        case [only] if "metadata" in struct.get("properties", {}):
            return f"{only['group']}/{only['version']}".removeprefix("/")
        case _:
            return ""


def kind_row(kind: Json) -> str:
    scope = "Namespaced" if kind["namespaced"] else "Cluster"
    names = [kind[key] for key in ("group", "version", "kind", "plural")]
    return "\t".join([*names, scope, ",".join(kind["subresources"])])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openapi", type=Path, help="the cluster's OpenAPI v3 schemas, as one gzipped document")
    parser.add_argument("discovery", type=Path, help="its resources, as a JSON list")
    parser.add_argument("modules", type=Path, nargs="+", help="the folders of the k8s.io Go modules of that release")
    parser.add_argument("--out", type=Path, default=Path(__file__).parent.parent / "engine/layers/kube/data")
    args = parser.parse_args()

    schemas = json.loads(gzip.decompress(args.openapi.read_bytes()))["components"]["schemas"]
    tables = {
        "schemas.tsv": Distiller(schemas, GoTypes(args.modules)).rows(),
        "kinds.tsv": [kind_row(kind) for kind in json.loads(args.discovery.read_text())],
    }
    for name, rows in tables.items():
        (args.out / name).write_text("".join(f"{row}\n" for row in rows))


if __name__ == "__main__":
    main()
