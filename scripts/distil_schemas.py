#!/usr/bin/env python3
"""Writes schemas.tsv in engine/layers/kube/data, and adds the new kinds to kinds.tsv. It needs `go`.

A row of schemas.tsv is one struct: its name, its apiVersion if it is a kind, `atomic` or nothing, and then
a cell for each field. A cell is `name;type;traits…`, which engine/layers/kube/src/schema/table.rs reads.
The table holds all releases at once: a cell that only some of them have ends in `from=MINOR`, `before=MINOR` or both.
"""

import argparse
import itertools
import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from go_types import Field, Release

DATA = Path(__file__).parent.parent / "engine/layers/kube/data"
MODULES = ["api", "apimachinery", "apiextensions-apiserver", "kube-aggregator"]
META = "k8s.io/apimachinery/pkg/apis/meta/v1"
OTHER_PACKAGES = [
    "k8s.io/api/autoscaling/v2",
    "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1",
    "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1",
]
BETA = "k8s.io/api/admissionregistration/v1beta1"
OTHER_KINDS = [f"{META}.Status", f"{BETA}.MutatingAdmissionPolicy", f"{BETA}.MutatingAdmissionPolicyBinding"]
UNSERVED = {"PodStatusResult", "RangeAllocation", "JobTemplate"}
UNPREFIXED = {"core.v1", "meta.v1"}

PRIMITIVES = {"bool": "boolean", "[]byte": "bytes", "float64": "number", "int": "int32"}
# These types write their own JSON.
SCALARS = {"Quantity": "quantity", "IntOrString": "intOrString", "Time": "time", "MicroTime": "time"}
OPAQUE = re.compile(r"RawExtension|FieldsV1|JSON|JSONSchemaPropsOr\w+|CustomResourceSubresourceStatus")
ENUM = re.compile(r";enum=[^;]*")
ZEROS = {"string": '""', "boolean": "false", "int32": "0", "int64": "0", "number": "0"}

Row = tuple[str, str, dict[str, str]]
"""A struct's apiVersion, its map type, and its cells by their fields' names."""


def download(version: str) -> Release:
    wanted = [f"k8s.io/{module}@v0.{version.split('.', 1)[1]}" for module in MODULES]
    listing = subprocess.run(["go", "mod", "download", "-json", *wanted], check=True, capture_output=True, text=True)
    found = json.loads("[" + listing.stdout.replace("}\n{", "},{") + "]")
    return Release({module["Path"]: Path(module["Dir"]) for module in found})


def short_name(full_name: str) -> str:
    *_, group, versioned = full_name.split("/")
    version, name = versioned.split(".")
    return name if f"{group}.{version}" in UNPREFIXED else f"{group}.{versioned}"


class Distiller:
    def __init__(self, release: Release) -> None:
        self.release = release
        stable = sorted(release.folder("k8s.io/api").glob("*/v1"))
        packages = [f"k8s.io/api/{folder.parent.name}/v1" for folder in stable] + OTHER_PACKAGES
        self.kinds = [name for package in packages for name in self.kinds_in(package)] + OTHER_KINDS
        self.wanted = set(self.kinds)

    def kinds_in(self, package: str) -> Iterator[str]:
        for name, declaration in self.release.package(package).types.items():
            if {f"{META}.TypeMeta", f"{META}.ObjectMeta"} <= {field.type for field in declaration.fields}:
                yield from [] if name in UNSERVED else [f"{package}.{name}"]

    def api_version(self, kind: str) -> str:
        package = kind.rsplit(".", 1)[0]
        group = "" if package == META else self.release.constant(f"{package}.GroupName")
        return f"{group}/{package.rsplit('/', 1)[1]}".removeprefix("/")

    def type_of(self, go_type: str) -> tuple[str, list[str]]:
        """A type as the table writes it, and the values of its enum or of its items' enum."""
        go_type = go_type.lstrip("*")
        name = go_type.rsplit(".", 1)[-1]
        if go_type in PRIMITIVES or go_type.isalnum():
            return PRIMITIVES.get(go_type, go_type), []
        if go_type.startswith(("[]", "map[")):
            element, values = self.type_of(go_type.split("]", 1)[1])
            return ("[" + element, values) if go_type[0] == "[" else ("{" + element, [])
        if name in SCALARS or OPAQUE.fullmatch(name):
            return SCALARS.get(name, "any"), []
        declaration = self.release.declaration(go_type)
        if declaration.underlying:
            kind, values = self.type_of(declaration.underlying)
            is_enum = declaration.markers.keys() & {"enum", "k8s:enum"}
            return kind, self.release.enum_values(go_type) if is_enum else values
        self.wanted.add(go_type)
        return short_name(go_type), []

    def default(self, field: Field, kind: str) -> str | None:
        match field.markers.get("default"):
            case [written] if reference := re.fullmatch(r"ref\((\w+)\)", written):
                return json.dumps(self.release.constant(f"{field.package}.{reference[1]}"))
            case [written]:
                return None if written == "{}" else json.dumps(json.loads(written))
        return None if "omitempty" in field.options or field.type.startswith("*") else ZEROS.get(kind)

    def cell(self, field: Field) -> str:
        kind, values = self.type_of(field.type)
        markers = field.markers
        is_optional = "required" not in markers and ("optional" in markers or "omitempty" in field.options)
        words = [field.name, kind, encoding(field, kind), None if is_optional else "required"]
        # A marker on a type of another shape means nothing.
        match markers.get("listType") if kind[0] == "[" else markers.get("mapType") or markers.get("structType"):
            case ["map"]:
                words.append("keys=" + ",".join(markers["listMapKey"]))
            case [merge] if (merge, kind[0]) != ("atomic", "["):
                words.append(merge)
        default = self.default(field, kind)
        words += [values and "enum=" + ",".join(values) or None, default and f"default={default}"]
        return ";".join(filter(None, words))

    def rows(self) -> dict[str, Row]:
        """The kinds, and every struct that they reach."""
        rows: dict[str, Row] = {}
        while missing := self.wanted - rows.keys():
            for name in missing:
                map_type = self.release.declaration(name).markers.get("structType", [""])[0]
                cells = {field.name: self.cell(field) for field in self.release.fields(name)}
                rows[name] = (self.api_version(name) if name in self.kinds else "", map_type, cells)
        return {short_name(name): row for name, row in rows.items()}

    def discovery_rows(self) -> Iterator[list[str]]:
        """What discovery says of each kind that has a client. Subresources other than `status` are not declared."""
        for kind in self.kinds:
            markers, name = self.release.declaration(kind).markers, kind.rsplit(".", 1)[1]
            if "genclient" in markers and "genclient:noVerbs" not in markers:
                group, _, version = self.api_version(kind).rpartition("/")
                plural = re.sub("ys$", "ies", re.sub("ss$", "ses", name.lower() + "s"))
                scope = "Cluster" if "genclient:nonNamespaced" in markers else "Namespaced"
                has_status = any(field.name == "status" for field in self.release.fields(kind))
                yield [group, version, name, plural, scope, "status" if has_status else ""]


def encoding(field: Field, kind: str) -> str | None:
    """How Go prints the field when it is not set; nothing stands for a plain `omitempty`."""
    if "omitzero" in field.options:
        return None
    is_pointer = field.type.startswith("*")
    is_struct = kind[0] not in "[{" and kind not in (*ZEROS, "bytes")
    if "omitempty" in field.options and (is_pointer or not is_struct):
        return "*" if is_pointer else None
    return "null" if is_pointer or kind[0] in "[{" or kind in ("time", "bytes", "any") else "zero"


def with_enum(cell: str, enum: str) -> str:
    head, mark, default = ENUM.sub("", cell).partition(";default=")
    return cell and head + enum + mark + default


def merged_row(name: str, by_minor: dict[int, Row]) -> str:
    """One row for a struct, from its row in each release that has it.

    Where `required` alone changes, upstream has mended its markers and not its server, so the older cell stays.
    An enum has the newest release's words in all. Most new ones are behind a gate, and rules refuse those.
    """
    minors = list(by_minor)
    api_version, map_type, _ = by_minor[minors[-1]]
    cells = [name, api_version, map_type]
    for field in sorted({field for _, _, own in by_minor.values() for field in own}):
        history = [(minor, own.get(field, "")) for minor, (_, _, own) in by_minor.items()]
        newest = ENUM.search(next(cell for _, cell in reversed(history) if cell))
        history = [(minor, with_enum(cell, newest[0] if newest else "")) for minor, cell in history]
        for _, group in itertools.groupby(history, lambda entry: entry[1].replace(";required", "")):
            run = list(group)
            (first, cell), (last, _) = run[0], run[-1]
            bounds = [f"from={first}"] * (first != minors[0]) + [f"before={last + 1}"] * (last != minors[-1])
            cells += [";".join([cell, *bounds])] if cell else []
    return "\t".join(cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("versions", nargs="+", help="a patch of each release, oldest first, such as 1.34.13 1.35.12")
    parser.add_argument("--out", type=Path, default=DATA)
    args = parser.parse_args()

    structs: dict[str, dict[int, Row]] = {}
    kinds = [line.split("\t") for line in (DATA / "kinds.tsv").read_text().splitlines()]
    for version in args.versions:
        minor, distiller = int(version.split(".")[1]), Distiller(download(version))
        for name, row in distiller.rows().items():
            structs.setdefault(name, {})[minor] = row
        listed = [kind[:3] for kind in kinds]
        kinds += [[*kind, str(minor)] for kind in distiller.discovery_rows() if kind[:3] not in listed]
    tables = {
        "schemas.tsv": sorted(merged_row(name, by_minor) for name, by_minor in structs.items()),
        "kinds.tsv": ["\t".join(kind) for kind in kinds],
    }
    for name, rows in tables.items():
        (args.out / name).write_text("".join(f"{row}\n" for row in rows))


if __name__ == "__main__":
    main()
