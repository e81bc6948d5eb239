"""The header, in each binding's language."""

from collections.abc import Iterator

from tools.bindings.header import Field, Header

NOTICE = "Made from the C header by `scripts/lint --fix`, and not to be edited."


def ctype(kind: str) -> str:
    special = {"void": "None", "pointer": "c.c_void_p", "text": "c.c_char_p"}
    return special.get(kind, f"c.c_{kind if kind == 'size_t' else kind.removesuffix('_t')}")


def python_lines(header: Header) -> Iterator[str]:
    yield f'"""{NOTICE}"""\n\nimport ctypes as c\n'
    for name, value in header.constants.items():
        yield f"{name} = {value}"
    yield "\n\nclass Tagged(c.Structure):"
    yield "    def __init__(self, *first: object, **named: object) -> None:"
    yield "        c.Structure.__init__(self, c.sizeof(self), *first, **named)"
    for name, fields in header.structs.items():
        yield f"\n\nclass {name.title().replace('_', '')}(Tagged):\n    _fields_ = ("
        for field in fields:
            times = f" * {field.count}" if field.count else ""
            yield f'        ("{field.name}", {ctype(field.kind)}{times}),'
        yield "    )"
    yield "\n\ndef declare(library: c.CDLL) -> None:"
    yield '    """Leaves out what ctypes assumes, since each type that it is given slows a call."""'
    for name, function in header.functions.items():
        if function.result not in ("int32_t", "void"):
            yield f"    library.texq_{name}.restype = {ctype(function.result)}"
        if {"float", "double", "size_t", "int64_t", "uint64_t"} & set(function.arguments):
            yield f"    library.texq_{name}.argtypes = ["
            yield from (f"        {ctype(kind)}," for kind in function.arguments)
            yield "    ]"


def wasm_layout(fields: list[Field]) -> tuple[list[int], int]:
    """The offsets and the size. In wasm32, each number is aligned to its own size."""
    sizes = {"int16_t": 2, "int64_t": 8, "uint64_t": 8, "double": 8}
    offsets, end = [], 0
    for field in fields:
        size = sizes.get(field.kind, 4)
        offsets.append(end + -end % size)
        end = offsets[-1] + size * (field.count or 1)
    return offsets, end + -end % max(sizes.get(field.kind, 4) for field in fields)


def typescript_lines(header: Header) -> Iterator[str]:
    yield f"// {NOTICE}\n\nexport const constants = {{"
    yield from (f"  {name}: {value}," for name, value in header.constants.items())
    yield "};\n\n/** In wasm32. A field has a kind and an offset, and an array a length too. */"
    yield "export const structs = {"
    for name, fields in header.structs.items():
        offsets, size = wasm_layout(fields)
        yield f"  {name}: {{\n    size: {size},\n    fields: {{"
        for field, offset in zip(fields, offsets, strict=True):
            length = f", {field.count}" if field.count else ""
            yield f'      {field.name}: ["{field.kind}", {offset}{length}],'
        yield "    },\n  },"
    yield "} as const;\n\nexport type FunctionName ="
    yield "\n".join(f'  | "{name}"' for name in header.functions) + ";"


def layout_check_lines(header: Header) -> Iterator[str]:
    """C, which compiles only if the compiler agrees with wasm_layout()."""
    yield "#include <texq/texq.h>"
    for name, fields in header.structs.items():
        offsets, size = wasm_layout(fields)
        yield f'_Static_assert(sizeof(texq_{name}) == {size}, "");'
        for field, offset in zip(fields, offsets, strict=True):
            yield f'_Static_assert(offsetof(texq_{name}, {field.name}) == {offset}, "");'
