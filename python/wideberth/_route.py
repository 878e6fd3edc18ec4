"""The questions about a load: route, reach and maxload."""

import ctypes
import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, get_args

from numpy.typing import ArrayLike

from . import _structs
from ._errors import ArgumentError
from ._handles import Handle
from ._model import Model
from ._reports import Answer, MaxLoad, Reach, Route
from ._site import Site
from ._values import Floats, c_array, c_triangles, choice, encoded, rows, unsigned

# "room:NAME", "door:NAME", (x, y, z) or (x, y, z, heading).
Place = str | Sequence[float] | Floats
Dimension = Literal["length", "width", "height"]


@dataclass(frozen=True)
class Load:
    """What is moved. `skates` is how far skates or a trolley raise it."""

    length: float
    width: float
    height: float
    _: KW_ONLY
    skates: float = 0
    round: bool = False
    mesh: tuple[ArrayLike, ArrayLike] | None = None

    @classmethod
    def cylinder(cls, diameter: float, height: float, *, skates: float = 0) -> "Load":
        return cls(diameter, diameter, height, skates=skates, round=True)

    @classmethod
    def from_mesh(cls, vertices: ArrayLike, triangles: ArrayLike, *, skates: float = 0) -> "Load":
        """Its length lies along X."""
        points = rows("vertices", vertices, 3)
        length, width, height = points.max(axis=0) - points.min(axis=0)
        return cls(length, width, height, skates=skates, mesh=(points, triangles))


@dataclass(frozen=True, kw_only=True)
class RouteOptions:
    """How the load moves, and how hard to search. The options are those of the command."""

    margin: float = 0
    turn_radius: float | None = None  # makes it steered
    resolution: float = 0.005
    time_limit: float | None = None
    suggestions: int = 0  # how many sets of removals to look for when blocked
    accept_skipped: bool = False


AnyLoad = Load | Sequence[float] | Floats


def _c_load(load: AnyLoad) -> _structs.Load:
    if not isinstance(load, Load):
        if isinstance(load, str) or len(load) != 3:
            raise ArgumentError(f"a load is (length, width, height) or a Load, not {load!r}")
        load = Load(load[0], load[1], load[2])
    made = _structs.Load(shape=2 if load.mesh else int(load.round), length=load.length,
                         width=load.width, height=load.height, skates=load.skates)
    if load.mesh:
        made.mesh = ctypes.pointer(c_triangles(*load.mesh))
    return made


def _c_place(place: Place) -> _structs.Place:
    if isinstance(place, str):
        kind, colon, name = place.partition(":")
        if colon and kind.lower() in ("room", "door"):
            return _structs.Place(kind=2 if kind.lower() == "room" else 3, name=encoded(name))
    elif len(place) in (3, 4):
        return _structs.Place(kind=len(place) - 3, point=(place[0], place[1], place[2]),
                              heading=place[3] * math.pi / 180 if len(place) == 4 else 0)
    raise ArgumentError(f'{place!r} is no place; write (x, y, z), (x, y, z, heading), "room:NAME" '
                        'or "door:NAME"')


def _c_places(start: Place, via: Sequence[Place], goal: Place) -> Any:
    return c_array(_structs.Place,
                   map(_c_place, [start, *([via] if isinstance(via, str) else via), goal]))


def _c_options(site: Site, options: RouteOptions) -> _structs.RouteOptions:
    floor = site.grid._options
    return _structs.RouteOptions(
        margin=options.margin, step=floor.step, gap=floor.gap, slope=floor.slope,
        resolution=options.resolution, time_limit=options.time_limit or 0,
        turn_radius=options.turn_radius or 0, move=options.turn_radius is not None,
        suggestions=unsigned("suggestions", options.suggestions), grid=site.grid._handle.address,
        accept_skipped=bool(options.accept_skipped))


def _ask(kind: type[Answer], where: Site | Model, options: RouteOptions, *arguments: Any) -> Answer:
    site = where if isinstance(where, Site) else Site(where)
    answer = site.model._context.run(
        lambda: Handle(kind._name, f"{kind._name}_find", site._handle, *arguments,
                       _c_options(site, options), needs=site.grid._handle))
    return kind._from_library(site._handle, answer)


def route(where: Site | Model, load: AnyLoad, start: Place, goal: Place,
          options: RouteOptions = RouteOptions(), *, via: Sequence[Place] = ()) -> Route:
    """Finds a proved route for the load, or what stops it. No verdict is an exception."""
    places = _c_places(start, via, goal)
    return _ask(Route, where, options, _c_load(load), places, len(places))


def reach(where: Site | Model, load: AnyLoad, start: Place,
          options: RouteOptions = RouteOptions()) -> Reach:
    """Gives every room's verdict."""
    return _ask(Reach, where, options, _c_load(load), _c_place(start))


def maxload(where: Site | Model, load: AnyLoad, start: Place, goal: Place,
            options: RouteOptions = RouteOptions(), *, vary: Dimension,
            via: Sequence[Place] = ()) -> MaxLoad:
    """Finds the largest box or cylinder that fits. The load's size along `vary` is not read."""
    places, shape = _c_places(start, via, goal), _c_load(load)
    dimension = choice("vary", vary, get_args(Dimension))
    if shape.shape == 1 and vary == "width":
        dimension = 0  # a cylinder's diameter is its length
    return _ask(MaxLoad, where, options, shape, dimension, places, len(places))
