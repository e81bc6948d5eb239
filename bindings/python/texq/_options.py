"""Keyword arguments to texq.h's option structs."""

import ctypes
import functools
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict, get_args

import numpy as np

from . import _header
from ._abi import TexqError, int32

# A name's place is its value in texq.h.
Color = Literal["linear", "srgb"]
Alpha = Literal["data", "straight", "premultiplied"]
Address = Literal["default", "wrap", "clamp", "mirror", "mirror-once", "border", "mirror-101"]
Kernel = Literal["box", "triangle", "mitchell", "lanczos3", "kaiser"]
Normals = Literal["none", "biased", "signed"]
Filter = Literal[
    "default",
    "nearest",
    "bilinear",
    "trilinear",
    "bicubic",
    "anisotropic",
    "sharp",
    "opencv-cubic",
    "opencv-lanczos4",
]
ResizeKernel = Literal[
    "sharp",
    "nearest",
    Kernel,
    "opencv-nearest",
    "opencv-linear",
    "opencv-cubic",
    "opencv-area",
    "opencv-lanczos4",
]
MipFilter = Literal["default", "none", "nearest", "linear"]
Horizon = Literal["centre", "positive", "both", "center"]
Result = Literal["texel", "float", "lod", "index"]
Projection = Literal[
    "flat", "equirect", "cube", "eac", "octahedral", "fisheye", "dual-fisheye", "view"
]
Compare = Literal["none", "less", "equal", "less-equal", "greater", "not-equal", "greater-equal"]
BlockFormat = Literal[
    "bc1",
    "bc2",
    "bc3",
    "bc4",
    "bc4-signed",
    "bc5",
    "bc5-signed",
    "bc6h",
    "bc6h-signed",
    "bc7",
    "etc2-rgb",
    "etc2-rgb-a1",
    "etc2-rgba",
    "eac-r11",
    "eac-r11-signed",
    "eac-rg11",
    "eac-rg11-signed",
]
Effort = Literal["default", "fast", "best"]


class Meaning(TypedDict, total=False):
    color: Color
    alpha: Alpha


class Edges(TypedDict, total=False):
    address: Address | tuple[Address, Address] | tuple[Address, Address, Address]
    border: float | Sequence[float]


class MipOptions(Edges, total=False):
    kernel: Kernel
    levels: int
    coverage: float
    normals: Normals


class Sampler(Edges, total=False):
    kernel: Kernel
    filter: Filter
    mag_filter: Filter
    min_filter: Filter
    mip_filter: MipFilter
    max_anisotropy: int
    lod_bias: float
    min_lod: float
    max_lod: float
    v_up: bool
    corner_aligned: bool
    texels: bool
    nan_outside: bool
    window: Sequence[int]


class MipArguments(Meaning, MipOptions):
    pass


class SamplerArguments(Meaning, Sampler):
    pass


class ResizeArguments(Meaning, Edges, total=False):
    kernel: ResizeKernel
    origin: Sequence[float]
    step: Sequence[float]
    coverage: float
    normals: Normals


_CHOICES = {
    "color": get_args(Color),
    "alpha": get_args(Alpha),
    "address": get_args(Address),
    "kernel": get_args(Kernel),
    "normals": get_args(Normals),
    "horizon": get_args(Horizon),
    "result": get_args(Result),
    "projection": get_args(Projection),
    "compare": get_args(Compare),
    "mip_filter": get_args(MipFilter),
    "effort": get_args(Effort),
    **dict.fromkeys(("filter", "mag_filter", "min_filter"), get_args(Filter)),
}
_RESIZE_KERNELS = get_args(ResizeKernel)
_FLAGS = {
    name: getattr(_header, f"SAMPLER_{name.upper()}")
    for name in ("min_lod", "max_lod", "v_up", "corner_aligned", "texels", "nan_outside")
}


def named(option: str, name: str | None, choices: tuple[str, ...] = ()) -> int:
    known = choices or _CHOICES[option]
    if name is not None and name not in known:
        raise TexqError(f"{option} is {name!r}; choose from {', '.join(known)}")
    return 0 if name is None else known.index(name)


@functools.cache
def _names_in(allowed: type) -> dict[str, object]:
    return dict(allowed.__annotations__)


def check_names(options: Mapping[str, Any], allowed: type) -> None:
    known = _names_in(allowed)
    for name in options:
        if name not in known:
            raise TypeError(f"there is no option {name!r}; choose from {', '.join(known)}")


def address_modes(address: str | Sequence[str]) -> tuple[int, int]:
    if not isinstance(address, str) and len(address) != 2:
        raise TexqError(f"address is {address}; it must be one mode, or 2")
    across, down = (address, address) if isinstance(address, str) else address
    return named("address", across), named("address", down)


def border_of(given: object, name: str = "border") -> "ctypes.Array[ctypes.c_float]":
    border = np.asarray(given, float)
    if border.ndim > 1 or border.size > 4:
        raise TexqError(f"{name} has {border.size} values; a texel has at most 4")
    return (ctypes.c_float * 4)(*(border.tolist() if border.ndim else [border.item()] * 4))


def _set_edges(
    to: _header.Sampler | _header.MipOptions | _header.ResizeOptions,
    options: Mapping[str, Any],
    allowed: type,
    has_w: bool = False,
) -> None:
    check_names(options, allowed)
    address = options.get("address", "border" if "border" in options else None)
    if address is not None:
        if has_w:
            modes = (address,) * 3 if isinstance(address, str) else address
            if len(modes) != 3:
                raise TexqError(f"address is {address}; it must be one mode, or 3")
            address, to.address_w = modes[:2], named("address", modes[2])
        to.address_u, to.address_v = address_modes(address)
    if "border" in options:
        to.border = border_of(options["border"])


def mip_options(options: Mapping[str, Any], allowed: type = MipArguments) -> _header.MipOptions:
    made = _header.MipOptions(
        levels=int32("levels", options.get("levels", 0)),
        kernel=named("kernel", options.get("kernel")),
        coverage=options.get("coverage", 0),
        normals=named("normals", options.get("normals")),
    )
    _set_edges(made, options, allowed)
    return made


def resize_options(options: Mapping[str, Any]) -> _header.ResizeOptions:
    made = _header.ResizeOptions(named("kernel", options.get("kernel"), _RESIZE_KERNELS))
    _set_edges(made, options, ResizeArguments)
    made.coverage = options.get("coverage", 0)
    made.normals = named("normals", options.get("normals"))
    for name in "origin", "step":
        if name in options:
            if np.shape(options[name]) != (2,):
                raise TexqError(f"{name} is {options[name]}; it must be (across, down)")
            setattr(made, name, tuple(options[name]))
    return made


def sampler(
    options: Mapping[str, Any],
    allowed: type = SamplerArguments,
    compare: int = 0,
    has_w: bool = False,
) -> bytes:
    """It goes through only the options that were given, since small calls feel every step."""
    made = _header.Sampler()
    made.compare = compare
    _set_edges(made, options, allowed, has_w)
    for name, value in options.items():
        if name.endswith("filter"):
            setattr(made, name, named(name, value))
        elif name == "kernel":
            made.mip_kernel = named(name, value)
        elif name == "max_anisotropy":
            made.max_anisotropy = int32(name, value)
        elif name == "window":
            if np.shape(value) != (4,):
                raise TexqError(f"window is {value}; it must be (left, top, width, height)")
            made.window = tuple(int32(name, each) for each in value)
        elif "lod" in name:
            setattr(made, name, value)
            made.flags |= _FLAGS.get(name, 0)
        elif name in _FLAGS and value:
            made.flags |= _FLAGS[name]
    return bytes(made)
