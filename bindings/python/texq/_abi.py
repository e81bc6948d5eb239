"""texq.h for ctypes, which releases the GIL during every call."""

import ctypes
import struct
from ctypes import c_char_p, c_double, c_float, c_int16, c_int32, c_int64, c_uint32, c_void_p
from operator import index
from pathlib import Path
from typing import SupportsIndex

library = ctypes.CDLL(str(Path(__file__).with_name("libtexq.so")))
for _name in ("version", "last_error", "backend_name", "context_backend"):
    getattr(library, f"texq_{_name}").restype = c_char_p
library.texq_rotation.argtypes = [c_double] * 5 + [c_void_p]
library.texq_corner_pin.argtypes = [c_double] * 2 + [c_void_p] * 2
library.texq_plan_bytes.restype = ctypes.c_size_t
library.texq_compressed_bytes.restype = ctypes.c_uint64
library.texq_sample_one.argtypes = [c_void_p, c_float, c_float, c_void_p, c_void_p, c_void_p]

_ERROR_MEMORY = 3


class TexqError(ValueError):
    """A refusal, whose message names the cause."""


def check(status: int) -> None:
    if status != 0:
        kind = MemoryError if status == _ERROR_MEMORY else TexqError
        raise kind(library.texq_last_error().decode(errors="replace"))


def version() -> str:
    return str(library.texq_version().decode())


def int32(name: str, value: SupportsIndex) -> int:
    """As a Python int. ctypes would wrap a larger one round without a word."""
    value = index(value)
    if c_int32(value).value != value:
        raise TexqError(f"{name} is {value}, which is out of range")
    return value


def _tagged(**fields: type) -> list[tuple[str, type]]:
    return [("struct_size", c_uint32), *fields.items()]


class Tagged(ctypes.Structure):
    def __init__(self, *first: object, **named: object) -> None:
        ctypes.Structure.__init__(self, ctypes.sizeof(self), *first, **named)


class ContextOptions(Tagged):
    _fields_ = _tagged(threads=c_int32, backend=c_char_p)


# Every call packs one or two of these, which is far quicker than making a Structure. An image is
# struct_size, width, height, channels, type, color, alpha, memory, pitch and pixels.
IMAGE = struct.Struct("I7iqP")
MATRIX = struct.Struct("9d")


class MipOptions(Tagged):
    _fields_ = _tagged(
        **dict.fromkeys(("levels", "kernel", "address_u", "address_v"), c_int32),
        border=c_float * 4,
        coverage=c_float,
        normals=c_int32,
    )


class ResizeOptions(Tagged):
    _fields_ = _tagged(
        **dict.fromkeys(("kernel", "address_u", "address_v"), c_int32),
        border=c_float * 4,
        origin=c_double * 2,
        step=c_double * 2,
        coverage=c_float,
        normals=c_int32,
    )


class TextureOptions(Tagged):
    _fields_ = _tagged(
        storage=c_int32, layers=c_int32, projection=c_int32, flags=c_uint32, fov=c_float
    )


class Sampler(Tagged):
    _fields_ = _tagged(
        **dict.fromkeys(("filter", "address_u", "address_v"), c_int32),
        border=c_float * 4,
        **dict.fromkeys(("mag_filter", "min_filter", "mip_filter", "max_anisotropy"), c_int32),
        **dict.fromkeys(("lod_bias", "min_lod", "max_lod"), c_float),
        flags=c_uint32,
        mip_kernel=c_int32,
        window=c_int32 * 4,
        compare=c_int32,
    )


class Batch(Tagged):
    _fields_ = _tagged(
        coordinate_type=c_int16,
        result_type=c_int16,
        count=c_int64,
        **dict.fromkeys(("u", "v", "lod", "results"), c_void_p),
        **dict.fromkeys(("u_stride", "v_stride", "lod_stride", "result_stride"), c_int64),
        derivatives=c_void_p,
        derivative_stride=c_int64,
        memory=c_int64,
        directions=c_void_p,
        direction_stride=c_int64,
        layers=c_void_p,
        layer_stride=c_int64,
        references=c_void_p,
        reference_stride=c_int64,
    )


class WarpOptions(Tagged):
    _fields_ = _tagged(direction=c_int32, left=c_int32, top=c_int32, horizon=c_int32)


class PrefilterOptions(Tagged):
    _fields_ = _tagged(kind=c_int32, spacing=c_int32)


class ReprojectOptions(Tagged):
    _fields_ = _tagged(
        projection=c_int32, **dict.fromkeys(("fov", "yaw", "pitch", "roll"), c_double)
    )


class BleedOptions(Tagged):
    _fields_ = _tagged(address_u=c_int32, address_v=c_int32)


class CompressOptions(Tagged):
    _fields_ = _tagged(effort=c_int32, coder=c_int32, flags=c_uint32, coverage=c_float)


class Measures(Tagged):
    _fields_ = _tagged(
        channels=c_int32, **dict.fromkeys(("least", "most", "mean_squared_error"), c_double * 4)
    )
