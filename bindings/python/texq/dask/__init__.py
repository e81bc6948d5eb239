"""texq's calls for chunked Dask arrays, with the bytes of the same calls in memory."""

from ._calls import mips, remap, resize, warp

__all__ = ["mips", "remap", "resize", "warp"]
