"""Keyword arguments to texq.h's option structs."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict, get_args

import numpy as np

from . import _abi
from ._abi import TexqError, int32

# A name's place is its value in texq.h.
Color = Literal["linear", "srgb"]
Alpha = Literal["data", "straight", "premultiplied"]
Address = Literal["default", "wrap", "clamp", "mirror", "mirror-once", "border"]
Kernel = Literal["box", "triangle", "mitchell", "lanczos3", "kaiser"]
Normals = Literal["none", "biased", "signed"]
Filter = Literal["default", "nearest", "bilinear", "trilinear", "bicubic", "anisotropic"]
MipFilter = Literal["default", "none", "nearest", "linear"]
Result = Literal["texel", "float", "lod", "index"]


class Meaning(TypedDict, total=False):
    color: Color
    alpha: Alpha


class Edges(TypedDict, total=False):
    address: Address | tuple[Address, Address]
    border: float | Sequence[float]
    kernel: Kernel


class MipOptions(Edges, total=False):
    levels: int
    coverage: float
    normals: Normals


class Sampler(Edges, total=False):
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


class MipArguments(Meaning, MipOptions):
    pass


class SamplerArguments(Meaning, Sampler):
    pass


def named(option: str, names: object, name: str | None) -> int:
    known = get_args(names)
    if name is not None and name not in known:
        raise TexqError(f"{option} is {name!r}; choose from {', '.join(known)}")
    return 0 if name is None else known.index(name)


def _edges(options: Mapping[str, Any], allowed: type) -> dict[str, Any]:
    for name in options.keys() - allowed.__annotations__.keys():
        raise TypeError(
            f"there is no option {name!r}; choose from {', '.join(allowed.__annotations__)}"
        )
    address = options.get("address", "border" if "border" in options else None)
    across, down = address if isinstance(address, tuple | list) else (address, address)
    border = np.asarray(options.get("border", 0), float)
    if border.ndim > 1 or border.size > 4:
        raise TexqError(f"border has {border.size} values; a texel has at most 4")
    return {
        "address_u": named("address", Address, across),
        "address_v": named("address", Address, down),
        "border": tuple(border if border.ndim else [border.item()] * 4),
    }


def mip_options(options: Mapping[str, Any], allowed: type = MipArguments) -> _abi.MipOptions:
    return _abi.MipOptions(
        **_edges(options, allowed),
        levels=int32("levels", options.get("levels", 0)),
        kernel=named("kernel", Kernel, options.get("kernel")),
        coverage=options.get("coverage", 0),
        normals=named("normals", Normals, options.get("normals")),
    )


def sampler(options: Mapping[str, Any]) -> _abi.Sampler:
    flags = ["min_lod" in options, "max_lod" in options]
    flags += [bool(options.get(name)) for name in ("v_up", "corner_aligned", "texels")]
    return _abi.Sampler(
        **_edges(options, SamplerArguments),
        **{
            name: named(name, Filter, options.get(name))
            for name in ("filter", "mag_filter", "min_filter")
        },
        **{name: options.get(name, 0) for name in ("lod_bias", "min_lod", "max_lod")},
        mip_filter=named("mip_filter", MipFilter, options.get("mip_filter")),
        max_anisotropy=int32("max_anisotropy", options.get("max_anisotropy", 0)),
        flags=sum(flag << bit for bit, flag in enumerate(flags)),
        mip_kernel=named("kernel", Kernel, options.get("kernel")),
    )
