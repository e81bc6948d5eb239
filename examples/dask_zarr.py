"""Turns a picture on a local Dask cluster, from Zarr to Zarr, and gets the single call's bytes."""

import tempfile

import dask.array as da
import numpy as np
import texq
import texq.dask
from distributed import Client

WIDTH, HEIGHT = 4096, 3072


def main(folder: str) -> None:
    image = np.random.default_rng(1).integers(0, 256, (HEIGHT, WIDTH, 3), np.uint8)
    da.from_array(image, (512, 512, 3)).to_zarr(f"{folder}/slide.zarr")
    matrix = texq.rotation(30, (WIDTH / 2, HEIGHT / 2))

    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None):
        slide = da.from_zarr(f"{folder}/slide.zarr")
        texq.dask.warp(slide, matrix, color="srgb").to_zarr(f"{folder}/turned.zarr")

    turned = da.from_zarr(f"{folder}/turned.zarr")
    print("the same bytes:", np.array_equal(turned, texq.warp(image, matrix, color="srgb")))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(temporary)
