"""A GPU's texture unit for NumPy arrays, with the same bytes on every machine."""

from ._abi import TexqError, version
from ._blocks import compress, decompress
from ._channels import Measures, bleed, measure, pack_channels
from ._compositing import composite
from ._context import Context, backends, release_scratch
from ._cubes import arrange_cube
from ._drawing import Plan, corner_pin, plan_remap, plan_warp, remap, rotation, warp
from ._lighting import brdf_table, harmonics, prefilter
from ._mips import mips
from ._panoramas import plan_reproject, reproject, sample_direction
from ._resizing import resize
from ._sampling import BoundSampler, sample
from ._texture import Texture

__version__ = version()
__all__ = [
    "BoundSampler",
    "Context",
    "Measures",
    "Plan",
    "TexqError",
    "Texture",
    "arrange_cube",
    "backends",
    "bleed",
    "brdf_table",
    "composite",
    "compress",
    "corner_pin",
    "decompress",
    "harmonics",
    "measure",
    "mips",
    "pack_channels",
    "plan_remap",
    "plan_reproject",
    "plan_warp",
    "prefilter",
    "release_scratch",
    "remap",
    "reproject",
    "resize",
    "rotation",
    "sample",
    "sample_direction",
    "warp",
]
