"""The questions about a load: route, reach and maxload."""

import ctypes
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from numpy.typing import ArrayLike

from . import _structs
from ._errors import ArgumentError
from ._handles import Handle, written
from ._model import Model
from ._reports import MaxLoad, Reach, Route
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
    skates: float = 0
    round: bool = False
    mesh: tuple[ArrayLike, ArrayLike] | None = None

    @classmethod
    def cylinder(cls, diameter: float, height: float, *, skates: float = 0) -> "Load":
        return cls(diameter, diameter, height, skates, round=True)

    @classmethod
    def from_mesh(cls, vertices: ArrayLike, triangles: ArrayLike, *, skates: float = 0) -> "Load":
        """Its length lies along X."""
        points = rows("vertices", vertices, 3)
        length, width, height = points.max(axis=0) - points.min(axis=0)
        return cls(length, width, height, skates, mesh=(points, triangles))


@dataclass(frozen=True)
class Motion:
    """How the load moves, and how hard to search. The options are those of the command."""

    margin: float = 0
    turn_radius: float | None = None  # makes it steered
    resolution: float = 0.005
    time_limit: float | None = None
    suggestions: int = 0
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


def _ask(question: str, where: Site | Model, motion: Motion,
         *arguments: Any) -> tuple[str, str, tuple[Handle, Handle]]:
    site = where if isinstance(where, Site) else Site(where)
    options = _structs.RouteOptions(
        margin=motion.margin, step=site._floor.step, gap=site._floor.gap, slope=site._floor.slope,
        resolution=motion.resolution, time_limit=motion.time_limit or 0,
        turn_radius=motion.turn_radius or 0, move=motion.turn_radius is not None,
        suggestions=unsigned("suggestions", motion.suggestions), grid=site._grid.address,
        accept_skipped=bool(motion.accept_skipped))
    answer = site.model._context.run(
        lambda: Handle(question, f"{question}_find", site._handle, *arguments, options,
                       needs=site._grid))
    return (written(f"{question}_json", answer).decode(),
            written(f"{question}_summary", answer).decode(errors="replace"), (site._handle, answer))


def route(where: Site | Model, load: AnyLoad, start: Place, goal: Place,
          motion: Motion = Motion(), *, via: Sequence[Place] = ()) -> Route:
    """Finds a proved route for the load, or what stops it. No verdict is an exception."""
    places = _c_places(start, via, goal)
    return Route(*_ask("route", where, motion, _c_load(load), places, len(places)))


def reach(where: Site | Model, load: AnyLoad, start: Place, motion: Motion = Motion()) -> Reach:
    """Gives every room's verdict."""
    return Reach(*_ask("reach", where, motion, _c_load(load), _c_place(start)))


def maxload(where: Site | Model, load: AnyLoad, start: Place, goal: Place,
            motion: Motion = Motion(), *, vary: Dimension, via: Sequence[Place] = ()) -> MaxLoad:
    """Finds the largest box or cylinder that fits. The load's size along `vary` is not read."""
    places, shape = _c_places(start, via, goal), _c_load(load)
    dimension = choice("vary", vary, get_args(Dimension))
    if shape.shape == 1 and vary == "width":
        dimension = 0  # a cylinder's diameter is its length
    return MaxLoad(*_ask("maxload", where, motion, shape, dimension, places, len(places)))
