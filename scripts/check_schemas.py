#!/usr/bin/env python3
"""Holds schemas.tsv against the OpenAPI document that upstream publishes for one release, and prints what differs."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from distil_schemas import DATA, SCALARS, UNPREFIXED

Json = dict[str, Any]
Traits = dict[str, str]
FORMATS = {"byte": "bytes", "int32": "int32", "int64": "int64"}


def short_name(full_name: str) -> str:
    *_, group, version, name = full_name.split(".")
    return name if f"{group}.{version}" in UNPREFIXED else f"{group}.{version}.{name}"


def fields_in(cells: list[str], minor: int) -> dict[str, Traits]:
    fields = {}
    for name, kind, *words in (cell.split(";") for cell in cells):
        traits = {key: value for key, _, value in (word.partition("=") for word in words)} | {"type": kind}
        if int(traits.get("from", 0)) <= minor < int(traits.get("before", sys.maxsize)):
            fields[name] = traits
    return fields


def type_of(schema: Json, definitions: Json) -> str:
    if target := schema.get("$ref", "").rpartition("/")[2]:
        is_struct = "properties" in definitions[target]
        return short_name(target) if is_struct else SCALARS.get(target.rsplit(".", 1)[1], "any")
    if "items" in schema:
        return "[" + type_of(schema["items"], definitions)
    if "additionalProperties" in schema:
        return "{" + type_of(schema["additionalProperties"], definitions)
    return FORMATS.get(schema.get("format", ""), str(schema["type"]))


def differences(ours: Traits, schema: Json, definitions: Json) -> Iterator[str]:
    if ours["type"] != (kind := type_of(schema, definitions)):
        yield f"is {kind}"
    if ours.get("keys", "") != (keys := ",".join(schema.get("x-kubernetes-list-map-keys", []))):
        yield f"has the keys [{keys}]"
    if ("set" in ours) != (schema.get("x-kubernetes-list-type") == "set"):
        yield "differs in being a set"
    if ("atomic" in ours) != (schema.get("x-kubernetes-map-type") == "atomic"):
        yield "differs in being atomic"
    # The table holds the newest release's words, and rules refuse those that an older one lacks.
    if lacking := set(schema.get("items", schema).get("enum", [])) - set(ours.get("enum", "").split(",")):
        yield f"may also be {sorted(lacking)}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", help="such as 1.36")
    parser.add_argument("openapi", type=Path, help="that release's swagger.json")
    args = parser.parse_args()

    definitions = json.loads(args.openapi.read_text())["definitions"]
    published = {short_name(name): struct for name, struct in definitions.items() if "properties" in struct}
    faults, count = [], 0
    for name, _, _, *cells in (row.split("\t") for row in (DATA / "schemas.tsv").read_text().splitlines()):
        if name in published:
            ours, theirs = fields_in(cells, int(args.release.split(".")[1])), published[name]["properties"]
            faults += [f"{name}.{field} is on one side only" for field in ours.keys() ^ theirs.keys()]
            for field in ours.keys() & theirs.keys():
                faults += [f"{name}.{field} {fault}" for fault in differences(ours[field], theirs[field], definitions)]
                count += 1
    print(*sorted(faults), f"{count} fields compared, {len(faults)} differences", sep="\n")
    return int(bool(faults) or not count)


if __name__ == "__main__":
    sys.exit(main())
