"""What texq.h declares, as the C compiler and a C parser read it."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pycparser import CParser, c_ast

HEADER = Path("runtime/include/texq/texq.h")
FILES_HEADER = Path("files/include/texq/files.h")
SCALARS = ("int16_t", "int32_t", "uint32_t", "int64_t", "uint64_t", "size_t")
# Only a host of the plugin has a use for these.
PLUGIN = {"api", "plugin_entry"}


@dataclass(frozen=True)
class Field:
    name: str
    kind: str
    count: int | None  # of an array


@dataclass(frozen=True)
class Function:
    result: str
    arguments: list[str]


@dataclass(frozen=True)
class Header:
    """Names have no prefix. A kind is one of SCALARS, float, double, void, text or pointer."""

    constants: dict[str, int]
    structs: dict[str, list[Field]]
    functions: dict[str, Function]

    def without(self, other: "Header") -> "Header":
        own = zip(vars(self).values(), vars(other).values(), strict=True)
        return Header(
            *({name: mine[name] for name in mine if name not in theirs} for mine, theirs in own)
        )


def kind_of(node: Any) -> str:
    if isinstance(node, c_ast.TypeDecl):
        (name,) = node.type.names
        return {"texq_status": "int32_t", "texq_load": "pointer"}.get(name, str(name))
    pointee = getattr(node.type, "type", None)
    return "text" if getattr(pointee, "names", None) == ["char"] else "pointer"


def field_of(member: Any) -> Field:
    if isinstance(member.type, c_ast.ArrayDecl):
        return Field(member.name, kind_of(member.type.type), int(member.type.dim.value))
    return Field(member.name, kind_of(member.type), None)


def read_header(source: str) -> Header:
    alone = re.sub(r"#include <.*>", "", source)
    code = subprocess.check_output(["cc", "-E", "-P", "-"], input=alone, text=True)
    limits = re.findall(r"#define TEXQ_(\w+) (\d+)", source)
    header = Header({name: int(value) for name, value in limits}, {}, {})
    for item in CParser().parse(f"typedef int {', '.join(SCALARS)};\n{code}").ext:
        name = (item.name or "").removeprefix("texq_")
        if name in PLUGIN:
            continue
        if isinstance(item.type, c_ast.Enum):
            for each in item.type.values.enumerators:
                header.constants[each.name.removeprefix("TEXQ_")] = int(each.value.value)
        elif isinstance(item.type, c_ast.FuncDecl):
            kinds = [kind_of(argument.type) for argument in item.type.args.params]
            header.functions[name] = Function(kind_of(item.type.type), kinds)
        elif members := getattr(item.type.type, "decls", None):
            header.structs[name] = [field_of(member) for member in members]
    return header
