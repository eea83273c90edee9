"""Reads the API types of one release of Kubernetes from its Go modules.

Upstream publishes its OpenAPI by reading the same declarations, and the `+markers` in their comments. The published
documents leave out the enums, and do not say which fields Go prints when they are empty.
"""

import functools
import re
from dataclasses import dataclass
from pathlib import Path

Markers = dict[str, list[str]]

COMMENT = r"((?:^\t?//.*\n|^\n)*)"
TYPE = re.compile(COMMENT + r"^type (\w+) (?:= )?(?:struct \{\n((?:.*\n)*?)\}|([^\s/]+))", re.MULTILINE)
FIELD = re.compile(COMMENT + r'^\t(?:\w+\s+)?([\w.*\[\]]+)\s+`[^`]*?json:"([^"]*)"', re.MULTILINE)
CONSTANT = re.compile(r'^(?:const |\t)(\w+)(?:\s+(\w+))?\s+= (?:(\w+)\()?(?:"(.*?)"|([\w.]+))', re.MULTILINE)
IMPORT = re.compile(r'^(?:import |\t)(?:(\w+) )?"(k8s\.io/[^"]+)"', re.MULTILINE)
MARKER = re.compile(r"^\t?// ?\+([\w:]+)(?:=(.*))?", re.MULTILINE)


@dataclass(frozen=True)
class Field:
    name: str
    type: str
    """As Go writes it, with each named type given by its full name, such as `[]k8s.io/api/core/v1.Volume`."""
    options: frozenset[str]
    markers: Markers
    package: str


@dataclass(frozen=True)
class Declaration:
    markers: Markers
    fields: list[Field]
    """An embedded struct is a field without a name."""
    underlying: str | None
    """Of a type that is no struct."""


@dataclass(frozen=True)
class Constant:
    type: str
    value: str
    same_as: str
    """The full name of another constant, if that gives the value."""


@dataclass(frozen=True)
class Package:
    types: dict[str, Declaration]
    constants: dict[str, Constant]


def markers_in(comment: str) -> Markers:
    found: Markers = {}
    for name, value in MARKER.findall(comment):
        found.setdefault(name, []).append(value.strip())
    return found


def qualified(written: str, package: str, imports: dict[str, str]) -> str:
    def full_name(match: re.Match[str]) -> str:
        return f"{imports.get(match[1], match[1]) if match[1] else package}.{match[2]}"

    return re.sub(r"(?:(\w+)\.)?\b([A-Z]\w*)", full_name, written)


class Release:
    def __init__(self, modules: dict[str, Path]) -> None:
        """`modules` gives the folder of each module by its path, such as `k8s.io/api`."""
        self.modules = modules
        self.package = functools.cache(self.read_package)

    def folder(self, package: str) -> Path:
        host, module, *folders = package.split("/")
        return self.modules[f"{host}/{module}"].joinpath(*folders)

    def read_package(self, package: str) -> Package:
        types, constants = {}, {}
        for file in sorted(self.folder(package).glob("*.go")):
            if "generated" in file.name or file.name.endswith("_test.go"):
                continue
            text = file.read_text()
            imports = {alias or path.rsplit("/", 1)[1]: path for alias, path in IMPORT.findall(text)}
            for name, ty, cast, value, other in CONSTANT.findall(text):
                constants[name] = Constant(ty or cast, value, qualified(other, package, imports))
            for comment, name, body, underlying in TYPE.findall(text):
                fields = []
                for field_comment, written, tag in FIELD.findall(body):
                    key, *options = tag.split(",")
                    full = qualified(written, package, imports)
                    fields.append(Field(key, full, frozenset(options), markers_in(field_comment), package))
                own = qualified(underlying, package, imports) or None
                types[name] = Declaration(markers_in(comment), [it for it in fields if it.name != "-"], own)
        return Package(types, constants)

    def declaration(self, full_name: str) -> Declaration:
        package, name = full_name.rsplit(".", 1)
        return self.package(package).types[name]

    def fields(self, full_name: str) -> list[Field]:
        """The fields of a struct, with those of the structs that it embeds."""
        declaration = self.declaration(full_name)
        if declaration.underlying:
            return self.fields(declaration.underlying)
        return [it for field in declaration.fields for it in ([field] if field.name else self.fields(field.type))]

    def constant(self, full_name: str) -> str:
        package, name = full_name.rsplit(".", 1)
        found = self.package(package).constants[name]
        return self.constant(found.same_as) if found.same_as else found.value

    def enum_values(self, full_name: str) -> list[str]:
        package, ty = full_name.rsplit(".", 1)
        constants = self.package(package).constants
        return sorted({self.constant(f"{package}.{name}") for name in constants if constants[name].type == ty})
