"""A GPU's texture unit for NumPy arrays, with the same bytes on every machine."""

from ._abi import TexqError, version
from ._blocks import compress, decompress
from ._channels import Measures, bleed, copy_channel, measure, pack_channels
from ._compositing import composite
from ._context import Context, backends, release_scratch
from ._cubes import arrange_cube
from ._drawing import Plan, corner_pin, identity_map, plan_remap, plan_warp, remap, rotation, warp
from ._files import Files, FileTexture, UdimSet
from ._lighting import brdf_table, harmonics, prefilter
from ._luts import Lut
from ._meshes import Mesh, displace, look_at, normal_map, render, render_stmap
from ._mips import mips
from ._panoramas import plan_reproject, reproject, sample_direction
from ._resizing import resize
from ._sampling import BoundSampler, sample
from ._texels import Nonfinite, convert, find_nonfinite, fix_nonfinite
from ._texture import Texture, Texture3D
from ._tiled import Cache, CacheCounts, PartialTexture, Piece, Survey, TiledTexture
from ._volumes import resample, resample_at

__version__ = version()
__all__ = [
    "BoundSampler",
    "Cache",
    "CacheCounts",
    "Context",
    "FileTexture",
    "Files",
    "Lut",
    "Measures",
    "Mesh",
    "Nonfinite",
    "PartialTexture",
    "Piece",
    "Plan",
    "Survey",
    "TexqError",
    "Texture",
    "Texture3D",
    "TiledTexture",
    "UdimSet",
    "arrange_cube",
    "backends",
    "bleed",
    "brdf_table",
    "composite",
    "compress",
    "convert",
    "copy_channel",
    "corner_pin",
    "decompress",
    "displace",
    "find_nonfinite",
    "fix_nonfinite",
    "harmonics",
    "identity_map",
    "look_at",
    "measure",
    "mips",
    "normal_map",
    "pack_channels",
    "plan_remap",
    "plan_reproject",
    "plan_warp",
    "prefilter",
    "release_scratch",
    "remap",
    "render",
    "render_stmap",
    "reproject",
    "resample",
    "resample_at",
    "resize",
    "rotation",
    "sample",
    "sample_direction",
    "warp",
]
