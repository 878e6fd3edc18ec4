"""Floors and headroom: at a point, or as a map of a level."""

import ctypes
import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from . import _structs
from ._errors import ArgumentError
from ._handles import Handle, save, written
from ._library import call
from ._model import Model
from ._values import FilePath, copied, decoded, encoded, link, one_row, suffix_of, unsigned

# x0, y0, x1, y1. None is the box of all floors.
Region = Sequence[float] | None


@dataclass(frozen=True)
class Floor:
    """A floor of a column. Items are indices into `Model.items`."""

    z: float
    headroom: float  # infinite under open sky
    kind: str
    cost: float
    item: int | None  # that carries it
    cover: int | None  # that limits the headroom


@dataclass(frozen=True)
class Level:
    """A band of heights, from `low` up to `high`, that is drawn as one map."""

    elevation: float
    low: float
    high: float
    area: float
    storey: int | None  # into `Model.items`


def _c_region(region: Region) -> _structs.Bounds | None:
    if region is None:
        return None
    corners = one_row("region", region, 4).reshape(2, 2)
    return _structs.Bounds((*corners.min(axis=0), 0), (*corners.max(axis=0), 0))


class HeadroomMap:
    """`floor[row, column]` is a floor's height, and `headroom` what is clear above it.

    Both are NaN where there is no floor. Rows go up in Y and columns in X, from `origin`.
    """

    def __init__(self, model: Model, handle: Handle) -> None:
        self._model, self._handle = model, handle
        made = handle.contents(_structs.HeadroomMap)
        self.origin: tuple[float, float] = made.x, made.y
        self.cell: float = made.cell
        shape = made.height, made.width
        self.floor = copied(made.floor, np.float32, math.prod(shape)).reshape(shape)
        self.headroom = copied(made.headroom, np.float32, math.prod(shape)).reshape(shape)
        self.edge = copied(made.edge, np.bool_, math.prod(shape)).reshape(shape)

    def svg(self, *, height: float = 0) -> str:
        """With a `height`, the colours tell how much there is to spare over it."""
        return written("headroom_svg", self._model._handle, self._handle,
                       _structs.PictureOptions(height=height)).decode()

    def _repr_svg_(self) -> str:
        return self.svg()

    def save(self, path: FilePath, *, height: float = 0) -> None:
        """Writes .svg, .png, or a ROS map for a robot of `height`: .yaml, and a .pgm beside it."""
        suffix = suffix_of(path)
        if suffix == "svg":
            save({path: self.svg(height=height).encode()})
        elif suffix == "png":
            save({path: written("headroom_png", None, self._handle,
                                _structs.PictureOptions(height=height))})
        elif suffix in ("yaml", "yml"):
            image = Path(path).with_suffix(".pgm")
            save({image: written("ros_map_image", None, self._handle, height),
                  path: written("ros_map_yaml", None, self._handle, encoded(image.name))})
        else:
            raise ArgumentError("the file's extension must be one of svg, png, yaml, yml")


class Grid:
    """The clearance grid of a site, as `Site.grid`. Its tiles are built as they are needed."""

    def __init__(self, model: Model, site: Handle, options: _structs.GridOptions) -> None:
        self._model, self._options = model, options
        self._handle = Handle("grid", "grid_create", site, options)

    def floors(self, x: float, y: float) -> list[Floor]:
        """Those of the column at a point, lowest first."""
        return [Floor(each.z, each.ceiling - each.z, decoded(call("floor_kind_name", each.kind)),
                      each.cost, link(each.item), link(each.cover))
                for each in self._listed(_structs.Floor, "grid_floors", x, y)]

    def levels(self, *, region: Region = None) -> list[Level]:
        """The storeys that have floors, lowest first; without storeys, the main heights."""
        return [Level(each.elevation, each.low, each.high, each.area, link(each.storey))
                for each in self._model._context.run(
                    lambda: self._listed(_structs.Level, "grid_levels", _c_region(region)))]

    def walkable_area(self, height: float, radius: float = 0, *, region: Region = None) -> float:
        """The area of floor on which an upright cylinder can stand."""
        area = ctypes.c_double()
        self._model._context.run(functools.partial(
            call, "grid_walkable_area", self._handle, _c_region(region), height, radius,
            ctypes.byref(area)))
        return area.value

    def headroom(self, level: Level, *, region: Region = None) -> HeadroomMap:
        band = _structs.Level(level.elevation, level.low, level.high, level.area,
                              unsigned("storey", level.storey))
        return HeadroomMap(self._model, self._model._context.run(lambda: Handle(
            "headroom_map", "headroom_map_create", self._handle, _c_region(region), band)))

    def _listed(self, struct: Any, function: str, *arguments: Any) -> list[Any]:
        count = ctypes.c_size_t(16)
        while True:
            found = (struct * count.value)()
            call(function, self._handle, *arguments, found, len(found), ctypes.byref(count))
            if count.value <= len(found):
                return list(found[:count.value])
