"""Prints the seconds that PyTorch takes for a job, and saves its result.

PyTorch has a Python of its own. The job's argument is a rotation, or the side to zoom to.
"""

import sys
import timeit
from functools import partial

import numpy as np
import torch
from torch.nn import functional


def main(job: str, result: str) -> None:
    torch.set_num_threads(1)
    given = np.load(job)
    volume, argument = torch.from_numpy(given["volume"])[None, None], given["argument"]
    if argument.ndim:
        # Its grids have x first.
        matrix = torch.tensor(np.column_stack([argument[::-1, ::-1], np.zeros(3)]))
        grid = functional.affine_grid(matrix[None], volume.shape, align_corners=True).float()
        work = partial(functional.grid_sample, volume, grid, align_corners=True)
    else:
        side = int(argument)
        work = partial(functional.interpolate, volume, side, mode="trilinear", align_corners=True)
    np.save(result, work()[0, 0].numpy())
    print(min(timeit.repeat(work, repeat=3, number=1)))


main(*sys.argv[1:])
