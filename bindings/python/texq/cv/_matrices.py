"""Matrices in OpenCV's convention. No step uses BLAS or libm, whose last bits vary by machine."""

# ruff: noqa: N802, N803

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from .._abi import TexqError
from .._arrays import Array, as_array
from .._drawing import Matrix, rotation
from ._images import into


def getRotationMatrix2D(center: Sequence[float], angle: float, scale: float) -> Matrix:
    x, y = np.asarray(center, np.float32).tolist()
    cosine, sine = (rotation(float(angle), (0, 0))[0, :2] * float(scale)).tolist()
    return np.array(
        [[cosine, sine, (1 - cosine) * x - sine * y], [-sine, cosine, sine * x + (1 - cosine) * y]]
    )


def _points(name: str, given: ArrayLike, count: int) -> list[list[Fraction]]:
    values = as_array(given).astype(np.float64)
    if values.size != 2 * count or values.shape[-1] != 2 or not np.isfinite(values).all():
        raise TexqError(f"{name} must be {count} finite points of x and y")
    return [list(map(Fraction, point)) for point in values.reshape(-1, 2).tolist()]


def _solved(equations: Sequence[Sequence[Fraction | int]]) -> list[float]:
    """Exactly, by elimination. Each equation ends in its right-hand side."""
    rows = [list(map(Fraction, equation)) for equation in equations]
    for column in range(len(rows)):
        rows[column:] = sorted(rows[column:], key=lambda row: row[column] == 0)
        if rows[column][column] == 0:
            raise TexqError("the points give no single matrix; three of them may lie on one line")
        pivot = [entry / rows[column][column] for entry in rows[column]]
        rows = [[a - row[column] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[column] = pivot
    return [float(row[-1]) for row in rows]


def getAffineTransform(src: ArrayLike, dst: ArrayLike) -> Matrix:
    pairs = list(zip(_points("src", src, 3), _points("dst", dst, 3), strict=True))
    return np.array([_solved([(x, y, 1, to[axis]) for (x, y), to in pairs]) for axis in (0, 1)])


def getPerspectiveTransform(src: ArrayLike, dst: ArrayLike, solveMethod: int = 0) -> Matrix:
    """The solution is exact, so `solveMethod` changes nothing."""
    equations: list[list[Fraction | int]] = []
    for (x, y), (u, v) in zip(_points("src", src, 4), _points("dst", dst, 4), strict=True):
        equations += [[x, y, 1, 0, 0, 0, -x * u, -y * u, u], [0, 0, 0, x, y, 1, -x * v, -y * v, v]]
    return np.array([*_solved(equations), 1]).reshape(3, 3)


def inverted(entries: Sequence[float]) -> list[float]:
    """Of a 3x3 matrix, with OpenCV's roundings. That of a singular one is all zeros."""
    a, b, c, d, e, f, g, h, i = entries
    if (g, h, i) == (0, 0, 1):
        scale = 1 / (a * e - b * d) if a * e != b * d else 0
        a, b, d, e = e * scale, -b * scale, -d * scale, a * scale
        return [a, b, -a * c - b * f, d, e, -d * c - e * f, 0, 0, 1]
    determinant = a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)
    adjugate = [
        *(e * i - f * h, c * h - b * i, b * f - c * e),
        *(f * g - d * i, a * i - c * g, c * d - a * f),
        *(d * h - e * g, b * g - a * h, a * e - b * d),
    ]
    return [entry * (1 / determinant) if determinant else 0 for entry in adjugate]


def invertAffineTransform(M: ArrayLike, iM: Array | None = None) -> Array:
    matrix = as_array(M)
    if matrix.shape != (2, 3):
        raise TexqError(f"M has shape {matrix.shape}; it must be 2x3")
    dtype = np.float32 if matrix.dtype == np.float32 else np.float64
    inverse = np.array(inverted([*matrix.ravel().tolist(), 0, 0, 1])[:6], dtype).reshape(2, 3)
    return into(iM, inverse)
