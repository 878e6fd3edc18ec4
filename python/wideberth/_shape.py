"""Convex shapes and meshes, any against any."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _structs
from ._handles import Handle, shared_context
from ._library import call
from ._mesh import Mesh, unchanged
from ._values import (IDENTITY, Floats, Integers, corners_of, links, one_row, pose_rows, records,
                      rows)


class Separations(NamedTuple):
    distance: Floats  # minus the depth where convex shapes overlap; infinite beyond the limit
    point_a: Floats
    point_b: Floats
    normal: Floats  # the way to move b to part them soonest
    triangle_a: Integers  # -1 unless the point is on a mesh
    triangle_b: Integers


def separations(found: Any) -> Separations:
    return Separations(found["distance"], found["point_a"], found["point_b"], found["normal"],
                       links(found["triangle_a"]), links(found["triangle_b"]))


class Shape:
    """Made by its class methods, and centred on the position of each pose that it is given.

    Poses and batches are as for `Mesh`. Capsules and cylinders lie along Z.
    """

    def __init__(self, kind: str, *arguments: Any, mesh: Mesh | None = None) -> None:
        self._mesh = mesh
        with unchanged([mesh]):
            self._handle = Handle("shape", f"shape_create_{kind}", None, *arguments)

    @classmethod
    def sphere(cls, radius: float) -> "Shape":
        return cls("sphere", radius)

    @classmethod
    def box(cls, half: ArrayLike, *, aligned: bool = False) -> "Shape":
        """`half` is half its size along each axis. An aligned box never turns."""
        return cls("aligned_box" if aligned else "box", _structs.Vec3(*one_row("half", half, 3)[0]))

    @classmethod
    def capsule(cls, radius: float, half_length: float) -> "Shape":
        return cls("capsule", radius, half_length)

    @classmethod
    def cylinder(cls, radius: float, half_height: float) -> "Shape":
        return cls("cylinder", radius, half_height)

    @classmethod
    def hull(cls, points: ArrayLike) -> "Shape":
        array = rows("points", points, 3)
        return cls("hull", array, len(array), 0)

    @classmethod
    def from_mesh(cls, mesh: Mesh, *, solid: bool = False, tolerant: bool = False) -> "Shape":
        """Its surface or, if solid, all that `Mesh.side` finds inside. It follows a refit."""
        if solid:
            return cls("solid_mesh", mesh._handle, bool(tolerant), mesh=mesh)
        return cls("mesh", mesh._handle, mesh=mesh)

    def bounds(self, pose: ArrayLike = IDENTITY) -> Floats:
        """The least and greatest corners of a box that holds it, as (2, 3)."""
        found = _structs.Bounds()
        with unchanged([self._mesh]):
            call("shape_bounds", self._handle, one_row("pose", pose, 7), found)
        return corners_of(found)

    def intersects(self, other: "Shape", poses: ArrayLike = IDENTITY,
                   other_poses: ArrayLike = IDENTITY, *, threads: int = 0) -> NDArray[np.bool_]:
        """Whether the shapes share a point."""
        pairs = self._pairs(other, poses, other_poses)
        found = np.zeros(len(pairs), np.bool_)
        with unchanged([self._mesh, other._mesh]):
            call("shape_intersects_batch", shared_context(threads), pairs, len(pairs), found)
        return found

    def distance(self, other: "Shape", poses: ArrayLike = IDENTITY,
                 other_poses: ArrayLike = IDENTITY, *, limit: float = math.inf,
                 threads: int = 0) -> Separations:
        """The distance or, between convex shapes, the depth."""
        pairs = self._pairs(other, poses, other_poses)
        found = records(_structs.Separation, len(pairs))
        with unchanged([self._mesh, other._mesh]):
            call("shape_distance_batch", shared_context(threads), pairs, len(pairs), limit, found)
        return separations(found)

    def _pairs(self, other: "Shape", poses: ArrayLike, other_poses: ArrayLike) -> Any:
        ours, theirs = pose_rows(poses, other_poses)
        pairs = records(_structs.ShapePair, len(ours))
        pairs["a"], pairs["pose_a"] = self._handle.address, ours
        pairs["b"], pairs["pose_b"] = other._handle.address, theirs
        return pairs
