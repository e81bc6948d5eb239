"""A GPU's texture unit for NumPy arrays, with the same bytes on every machine."""

from ._abi import TexqError, version
from ._compositing import composite
from ._context import Context, backends, release_scratch
from ._drawing import Plan, corner_pin, plan_remap, plan_warp, remap, rotation, warp
from ._mips import mips
from ._resizing import resize
from ._sampling import BoundSampler, sample
from ._texture import Texture

__version__ = version()
__all__ = [
    "BoundSampler",
    "Context",
    "Plan",
    "TexqError",
    "Texture",
    "backends",
    "composite",
    "corner_pin",
    "mips",
    "plan_remap",
    "plan_warp",
    "release_scratch",
    "remap",
    "resize",
    "rotation",
    "sample",
    "warp",
]
