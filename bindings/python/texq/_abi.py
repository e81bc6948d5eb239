"""The library, through ctypes, which releases the GIL during every call."""

import ctypes
import struct
import sys
from collections.abc import Callable
from operator import index
from pathlib import Path
from typing import SupportsIndex

from . import _header

_SUFFIX = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")
library = ctypes.CDLL(str(Path(__file__).with_name(f"libtexq{_SUFFIX}")))
_header.declare(library)

# Every call packs one or two of these, which is far quicker than making a Structure.
IMAGE = struct.Struct("".join(field[1]._type_ for field in _header.Image._fields_))
MATRIX = struct.Struct("9d")


class TexqError(ValueError):
    """A refusal, whose message names the cause."""


# What a tiled texture's function last raised, by the message that stands for it in the library.
load_failures: dict[str, BaseException] = {}


def check(status: int, last_error: Callable[[], bytes] = library.texq_last_error) -> None:
    if status != _header.OK:
        message = last_error().decode(errors="replace")
        cause = load_failures.pop(message, None)
        if cause is not None and not isinstance(cause, Exception):
            raise cause
        raise (MemoryError if status == _header.ERROR_MEMORY else TexqError)(message) from cause


def version() -> str:
    return str(library.texq_version().decode())


def int32(name: str, value: SupportsIndex) -> int:
    """As a Python int. ctypes would wrap a larger one round without a word."""
    value = index(value)
    if ctypes.c_int32(value).value != value:
        raise TexqError(f"{name} is {value}, which is out of range")
    return value
