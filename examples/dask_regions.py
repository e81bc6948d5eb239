"""Splits a large warp into bands over a local Dask cluster, and gets the single call's bytes."""

import numpy as np
import texq
from distributed import Client
from numpy.typing import NDArray

WIDTH, HEIGHT, BAND = 4096, 3072, 512
CORNERS = [(1500, 200), (2600, 100), (WIDTH, HEIGHT), (0, 2900)]


def draw(image: NDArray[np.uint8], top: int, rows: int) -> NDArray[np.uint8]:
    matrix = texq.corner_pin(image.shape[1::-1], CORNERS)
    return texq.warp(image, matrix, (WIDTH, rows), origin=(0, top), color="srgb")


def main() -> None:
    image = np.random.default_rng(1).integers(0, 256, (2048, 2048, 3), np.uint8)
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        shared = client.scatter(image, broadcast=True)
        bands = [client.submit(draw, shared, top, BAND) for top in range(0, HEIGHT, BAND)]
        joined = np.vstack(client.gather(bands))
    print("the same bytes:", np.array_equal(joined, draw(image, 0, HEIGHT)))


if __name__ == "__main__":
    main()
