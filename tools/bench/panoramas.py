"""The rows of cubes, 360 views and lighting."""

import filecmp
import os
import resource
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np
import py360convert
import texq

from .case import HD, Array, Case, Race, Rows, portable, require, seconds
from .sharp import photograph

PANORAMA = 4000, 2000
FOV, YAW, PITCH = 90, 30, 20
FOV_DOWN = float(np.degrees(2 * np.arctan(np.tan(np.radians(FOV / 2)) * HD[1] / HD[0])))


def view_directions() -> Array:
    """They reach three faces of a cube."""
    across, down = np.meshgrid(*((np.arange(side) + 0.5) * 2 - side for side in HD))
    ahead = HD[0] / np.tan(np.radians(FOV / 2))
    (cy, cp), (sy, sp) = np.cos(np.radians([YAW, PITCH])), np.sin(np.radians([YAW, PITCH]))
    y, level = sp * ahead - cp * down, cp * ahead + sp * down
    return np.dstack([cy * across + sy * level, y, cy * level - sy * across]).astype(np.float32)


def cube() -> Iterator[Case]:
    """The peer reads one flat face, at the place that each direction has on its own."""
    faces = np.random.default_rng(1).integers(0, 256, (6, 1024, 1024, 4), np.uint8)
    ours = texq.Texture(faces, projection="cube").build_mips()
    slowest = portable(faces, projection="cube").build_mips()
    flat = texq.Texture(faces[0]).build_mips()
    directions = view_directions()
    centres = (np.arange(1024, dtype=np.float32) + 0.5) / 1024
    places = np.stack([np.dstack(np.meshgrid(centres, centres))] * 6)
    u, v = np.moveaxis(texq.sample_direction(places, directions, filter="nearest"), -1, 0).copy()
    out = np.empty((*u.shape, 4), np.uint8)
    for level in 0, 0.5:
        lod = np.full_like(u, level)
        yield Case(
            f"cube/LOD {level}",
            partial(texq.sample_direction, ours, directions, lod=lod, out=out),
            (partial(texq.sample, flat, u, v, lod=lod, out=out),),
            partial(texq.sample_direction, slowest, directions, lod=lod),
        )


def view_of(source: Array | texq.Texture, yaw: float, out: Array | None = None) -> Array:
    return texq.reproject(
        source, "view", HD, fov=FOV, yaw=yaw, pitch=PITCH, filter="bilinear", out=out
    )


def checked_view(row: str, panorama: Array, ours: Array, peers: Array) -> None:
    exact = view_of(portable(panorama, projection="equirect"), YAW)
    require(row, np.array_equal(ours, exact) and np.abs(peers.astype(int) - ours).mean() < 2)


def view() -> Iterator[Race]:
    panorama = photograph(PANORAMA)
    out = np.empty((*HD[::-1], 3), np.uint8)

    def peer(yaw: float) -> Array:
        return np.asarray(py360convert.e2p(panorama, (FOV, FOV_DOWN), yaw, PITCH, HD[::-1]))

    checked_view("view", panorama, view_of(panorama, YAW), peer(YAW))
    # The peer keeps the maps of angles that it has seen.
    yaws = count(YAW + 1)
    yield Race(
        "view/rgb8",
        lambda: seconds(lambda: view_of(panorama, next(yaws), out)),
        (lambda: seconds(lambda: peer(next(yaws))),),
        10,
    )


def view_prepared() -> Iterator[Race]:
    panorama = photograph(PANORAMA)
    plan = texq.plan_reproject(
        PANORAMA, "view", HD, fov=FOV, yaw=YAW, pitch=PITCH, filter="bilinear"
    )
    out = plan(panorama)

    def v360(frames: int) -> Array:
        """Only the last frame is converted from planes, and only the first into them."""
        angles = f"h_fov={FOV}:v_fov={FOV_DOWN}:yaw={YAW}:pitch={PITCH}"
        filters = f"format=gbrp,loop={frames - 1}:1,v360=e:flat:w={HD[0]}:h={HD[1]}:{angles}"
        filters += f",trim=start_frame={frames - 1},setpts=0"
        raw = ["-f", "rawvideo", "-pix_fmt", "rgb24"]
        command = ["ffmpeg", "-v", "error", "-filter_threads", "1", *raw]
        command += ["-s", "{}x{}".format(*PANORAMA), "-i", "-", "-vf", filters, *raw, "-"]
        drawn = subprocess.check_output(command, input=panorama.tobytes())
        return np.frombuffer(drawn, np.uint8).reshape(out.shape)

    checked_view("view-prepared", panorama, out, v360(2))
    start_up = min(seconds(partial(v360, 1)) for _ in range(3))
    yield Race(
        "view-prepared/rgb8",
        lambda: seconds(lambda: [plan(panorama, out=out) for _ in range(100)]) / 100,
        (lambda: (seconds(partial(v360, 101)) - start_up) / 100,),
        3,
    )


def cpu_seconds(*command: str | Path) -> float:
    """cmgen moves its threads to every core, whatever it is pinned to."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.check_call(command)
    return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


def prefilter() -> Iterator[Race]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sky = os.environ.get("TEXQ_SKY") or folder / "sky.exr"
        if not os.environ.get("TEXQ_SKY"):
            drawn = folder / "sky.png"
            subprocess.check_call(["texq", "demo", "sky", drawn])
            subprocess.check_call(["texq", "resize", "-q", drawn, sky, "--size", "1024x512"])
        ours = partial(cpu_seconds, "texq", "prefilter", "-q", "--ggx", "--size", "256", sky)
        flags = "-q", "-s", "256", "--no-mirror", "-f", "exr", f"--ibl-ld={folder}"
        peer = partial(cpu_seconds, "cmgen", *flags, sky)
        yield Race("prefilter/half", partial(ours, folder / "ours.ktx2"), (peer,), 3)
        ours(folder / "exact.ktx2", "--backend", "portable")
        require("prefilter", filecmp.cmp(folder / "ours.ktx2", folder / "exact.ktx2", False))


ROWS: Rows = {
    ("cube",): cube,
    ("view",): view,
    ("view-prepared",): view_prepared,
    ("prefilter",): prefilter,
}
