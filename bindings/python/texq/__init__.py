"""A GPU's texture unit for NumPy arrays, with the same bytes on every machine."""

from ._abi import TexqError, version
from ._calls import corner_pin, mips, remap, rotation, sample, warp
from ._context import Context, backends
from ._texture import Texture

__version__ = version()
__all__ = [
    "Context",
    "TexqError",
    "Texture",
    "backends",
    "corner_pin",
    "mips",
    "remap",
    "rotation",
    "sample",
    "warp",
]
