"""The rows of volumes and of colour tables."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import PyOpenColorIO as Ocio
import scipy.ndimage
import texq
import texq.ndimage
from scipy.spatial.transform import Rotation

from .case import HD, Array, Draw, Race, Rows, require, seconds
from .sharp import photograph

SIDE, ZOOMED = 192, 256
TURN = Rotation.from_rotvec(np.radians(30) * np.array([1, 2, 3]) / np.sqrt(14)).as_matrix()
OFFSET = (np.identity(3) - TURN) @ np.full(3, (SIDE - 1) / 2)


def noise() -> Array:
    return np.random.default_rng(1).random((SIDE,) * 3, np.float32)


def agree(name: str, ours: Array, theirs: Array) -> None:
    require(name, ours.shape == theirs.shape and np.abs(ours - theirs).max() < 1e-4)


def against_pytorch(name: str, volume: Array, argument: Array, ours: Draw) -> Iterator[Race]:
    with tempfile.TemporaryDirectory() as folder:
        job, result = Path(folder, "job.npz"), Path(folder, "result.npy")
        np.savez(job, volume=volume, argument=argument)
        script = Path(__file__).with_name("pytorch_peer.py")
        command = [os.environ["TEXQ_PYTORCH"], "-I", str(script), str(job), str(result)]

        def peer() -> float:
            return float(subprocess.check_output(command))

        peer()
        agree(name, ours(), np.load(result))
        yield Race(name, lambda: min(seconds(ours) for _ in range(3)), (peer,), 4)


def turn() -> Iterator[Race]:
    volume = noise()
    how = partial(texq.ndimage.affine_transform, order=1, mode="grid-constant")
    yield from against_pytorch("volume", volume, TURN, partial(how, volume, TURN, OFFSET))


def zoom() -> Iterator[Race]:
    volume = noise()
    ours = partial(texq.ndimage.zoom, volume, ZOOMED / SIDE, order=1, mode="nearest")
    yield from against_pytorch("volume-zoom", volume, np.array(ZOOMED), ours)


def cubic() -> Iterator[Race]:
    ours, peer = (
        partial(module.affine_transform, noise(), TURN, OFFSET)
        for module in (texq.ndimage, scipy.ndimage)
    )
    agree("volume-cubic", ours(), peer())
    yield Race("volume-cubic", partial(seconds, ours), (partial(seconds, peer),), 5)


def grades() -> Iterator[Race]:
    cube = np.random.default_rng(1).random((33, 33, 33, 3), np.float32)
    table = Ocio.Lut3DTransform(gridSize=len(cube), interpolation=Ocio.INTERP_TETRAHEDRAL)
    table.setData(cube.transpose(2, 1, 0, 3).ravel())
    processor = Ocio.Config.CreateRaw().getProcessor(table).getDefaultCPUProcessor()
    image = (photograph(HD) / 255).astype(np.float32)
    lut, out, theirs = texq.Lut(cube), np.empty_like(image), np.empty_like(image)

    def peer() -> float:
        # applyRGB() takes several times as long as this way. The copy is not timed.
        theirs[...] = image
        return seconds(partial(processor.apply, Ocio.PackedImageDesc(theirs, *HD, 3)))

    peer()
    agree("lut", lut.apply(image), theirs)
    yield Race("lut", partial(seconds, partial(lut.apply, image, out=out)), (peer,), 20)


ROWS: Rows = {
    ("volume",): turn,
    ("volume-cubic",): cubic,
    ("volume-zoom",): zoom,
    ("lut",): grades,
}
