"""Pictures of the directions round a point: samples of them, and other projections of them."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from operator import index
from typing import Any, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _header, _options
from ._abi import TexqError, library
from ._arrays import Array, as_array, check_size, deliver, workspace
from ._context import Context
from ._cubes import (
    Layout,
    arrange_cube,
    as_column,
    for_projection,
    grid_of,
    layout_of,
    refuse_grey_faces,
)
from ._drawing import Plan, draw_into
from ._options import Compare, Meaning, Projection, Result, Sampler, SamplerArguments, named
from ._sampling import Columns, Extras, sample_with
from ._texture import Source, Texture, View, layers_of

_CUBES = "cube", "eac"


class Origin(TypedDict, total=False):
    """What an array shows. By default it is an equirect if it is 2:1, or a cube's faces."""

    from_projection: Projection
    from_fov: float
    from_layout: Layout


class SkyArguments(Meaning, Origin):
    pass


class PanoramaArguments(SamplerArguments, Origin):
    pass


class PlanArguments(Sampler, Origin):
    pass


def _projection_of(width: int, height: int, options: Mapping[str, Any]) -> str:
    if "from_projection" in options:
        return str(options["from_projection"])
    if height == 6 * width or "from_layout" in options:
        return "cube"
    if width != 2 * height:
        raise TexqError(f"the image is {width}x{height}, which is not 2:1; give from_projection")
    return "equirect"


def _layout_of(width: int, height: int, projection: str, options: Mapping[str, Any]) -> Layout:
    if projection in _CUBES:
        return for_projection(options.get("from_layout") or layout_of(width, height), projection)
    if "from_layout" in options:
        raise TexqError(f"from_layout is for cube and eac, not {projection}")
    return "column"


def _arrangement(projection: str, options: Mapping[str, Any], layers: int = 1) -> bytes:
    kind = named("projection", projection)
    return bytes(_header.TextureOptions(1, layers, kind, 0, options.get("from_fov", 0)))


def panorama_of(
    source: Source, options: Mapping[str, Any], context: Context | None = None
) -> AbstractContextManager[Texture]:
    if isinstance(source, Texture):
        for name in options.keys() & SkyArguments.__annotations__.keys():
            raise TexqError(f"{name} is for arrays; a Texture has its own")
        return nullcontext(source)
    given = as_array(source)
    array = as_column(given)
    height, width = array.shape[:2]
    layers = 1
    if given.ndim == 4:
        is_square = given.shape[1] == width and len(given) % 6 == 0
        is_cube = options.get("from_projection", "cube" if is_square else "") in _CUBES
        layers = max(len(given) // (6 if is_cube else 1), 1)
        height //= layers
    projection = _projection_of(width, height, options)
    if (layout := _layout_of(width, height, projection, options)) not in ("column", "faces"):
        array = arrange_cube(array, "column", from_layout=layout)
    meaning = named("color", options.get("color")), named("alpha", options.get("alpha"))
    return View(array, meaning, context, _arrangement(projection, options, layers))


def _sampling(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name not in Origin.__annotations__}


def sample_direction(
    source: Source,
    directions: ArrayLike,
    *,
    lod: ArrayLike | None = None,
    derivatives: ArrayLike | None = None,
    layer: ArrayLike | None = None,
    compare: Compare | None = None,
    reference: ArrayLike | None = None,
    result: Result = "texel",
    out: Array | None = None,
    **options: Unpack[PanoramaArguments],
) -> Array:
    """As sample(), for directions whose last axis is x, y and z. +Y is up, and +Z is ahead.

    The last axis of `derivatives` has those of x, y and z across, and then down.
    """
    extras = Extras(lod, derivatives, layer, compare, reference)
    with panorama_of(source, options) as texture:
        if extras.reads_mips() and texture is not source:
            texture.build_mips(kernel=options.get("kernel", "box"))
        places: Columns = {"directions": (as_array(directions), np.float32, 3)}
        return sample_with(
            texture, _sampling(options), _header.Batch(), places, extras, result, out
        )


class _Target:
    """The picture that a reprojection makes."""

    def __init__(
        self,
        to: Projection,
        size: int | Sequence[int],
        layout: Layout | None,
        angles: tuple[float, float, float, float],
    ) -> None:
        self.options = bytes(_header.ReprojectOptions(named("projection", to), *angles))
        if to == "flat":
            raise TexqError("to is 'flat', which shows no directions")
        if layout is not None and to not in _CUBES:
            raise TexqError(f"layout is for cube and eac, not {to}")
        width, height = map(index, np.broadcast_to(size, 2))
        if to in ("equirect", "dual-fisheye") and np.ndim(size) == 0:
            height = (width + 1) // 2
        if to in _CUBES and width != height:
            raise TexqError(f"size is {width}x{height}, and a cube's is that of one square face")
        self.size = width, 6 * height if to in _CUBES else height
        check_size("the result", *self.size)
        self.layout = for_projection(layout or "faces", to) if to in _CUBES else None
        grid_of(self.layout or "faces")

    def arranged(self, column: Array, out: Array | None) -> Array:
        if self.layout == "faces":
            made = column.reshape(6, column.shape[1], column.shape[1], -1)
        else:
            made = arrange_cube(column, self.layout or "column", from_layout="column")
        workspace(out, made.shape, made.dtype, ())
        return deliver(made, out)


def reproject(
    source: Source,
    to: Projection,
    size: int | Sequence[int],
    *,
    yaw: float = 0,
    pitch: float = 0,
    roll: float = 0,
    fov: float = 0,
    layout: Layout | None = None,
    result: Result = "texel",
    out: Array | None = None,
    **options: Unpack[PanoramaArguments],
) -> Array:
    """Draws a panorama in another projection, by default with the sharp filter.

    `size` is (width, height), or the width of a square or of a projection that is 2:1. A cube's is
    one face's, and it has the shape (6, N, N, C) unless `layout` says otherwise. Yaw turns right
    and pitch looks up, in degrees.
    `fov` is the angle across a view, by default 90, or across a fisheye, by default 180.
    """
    target = _Target(to, size, layout, (fov, yaw, pitch, roll))
    if not isinstance(source, Texture):
        refuse_grey_faces(source := as_array(source))
    if layers := layers_of(source, options):
        how: dict[str, Any] = {"yaw": yaw, "pitch": pitch, "roll": roll, "fov": fov}
        how |= {"layout": layout, "result": result}
        drawn = layers.draw(lambda part, own: reproject(part, to, size, **how, **own), "border")
        return layers.join(drawn, out, result)
    with panorama_of(source, options) as texture:
        arguments = texture, _options.sampler(_sampling(options)), target.options
        into = None if target.layout else out
        made = draw_into(texture, target.size, result, into, [], library.texq_reproject, *arguments)
    return target.arranged(made, out) if target.layout else made


class _ReprojectionPlan(Plan):
    def __init__(
        self,
        source_size: Sequence[int],
        target: _Target,
        options: Mapping[str, Any],
        context: Context | None,
    ) -> None:
        width, height = source_size
        projection = _projection_of(width, height, options)
        if projection in _CUBES:
            if width != height:
                width //= grid_of(_layout_of(width, height, projection, options))[0]
            height = 6 * width
        arrangement = _arrangement(projection, options)

        def make(owner: Context, width: int, height: int, *rest: object) -> int:
            return int(library.texq_plan_reproject(owner, width, height, arrangement, *rest))

        mapping = target.options, *target.size
        super().__init__(make, (width, height), target.size, _sampling(options), context, *mapping)
        self._origin = {name: options[name] for name in options.keys() & Origin.__annotations__}
        self._target = target

    def _texture_of(self, source: Source, meaning: Meaning) -> AbstractContextManager[Texture]:
        origin = {} if isinstance(source, Texture) else self._origin
        return panorama_of(source, {**meaning, **origin}, self.context)

    def __call__(
        self,
        source: Source,
        *,
        result: Result = "texel",
        out: Array | None = None,
        **meaning: Unpack[Meaning],
    ) -> Array:
        if self._target.layout is None:
            return super().__call__(source, result=result, out=out, **meaning)
        return self._target.arranged(super().__call__(source, result=result, **meaning), out)


def plan_reproject(
    source_size: Sequence[int],
    to: Projection,
    size: int | Sequence[int],
    *,
    yaw: float = 0,
    pitch: float = 0,
    roll: float = 0,
    fov: float = 0,
    layout: Layout | None = None,
    context: Context | None = None,
    **options: Unpack[PlanArguments],
) -> Plan:
    """Works out a reproject() once, for any number of sources of `source_size`, (width, height).

    A cube's may be that of one face.
    """
    target = _Target(to, size, layout, (fov, yaw, pitch, roll))
    return _ReprojectionPlan(source_size, target, options, context)
