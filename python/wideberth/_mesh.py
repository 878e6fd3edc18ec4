"""Triangle meshes, and batches of exact queries on them."""

import math
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _structs
from ._handles import Handle, shared_context
from ._index import Hits
from ._library import call
from ._values import (IDENTITY, Floats, Integers, c_triangles, copied_indices, copied_pairs,
                      corners_of, links, pose_rows, records, rows)


class RayHits(NamedTuple):
    t: Floats  # in lengths of the direction; infinite for a miss
    triangle: Integers  # -1 for a miss
    uv: Floats
    front: NDArray[np.bool_]


class Nearest(NamedTuple):
    distance: Floats  # infinite beyond the limit
    point: Floats
    triangle: Integers  # -1 beyond the limit


class Gaps(NamedTuple):
    distance: Floats  # infinite beyond the limit
    point_a: Floats
    point_b: Floats
    triangle_a: Integers
    triangle_b: Integers


class Impacts(NamedTuple):
    time: Floats  # from 0 to 1; infinite if they never touch
    gap: Gaps


def _gaps(found: Any) -> Gaps:
    return Gaps(found["distance"], found["point_a"], found["point_b"],
                links(found["triangle_a"]), links(found["triangle_b"]))


class Mesh:
    """A surface of triangles. Each query takes a row for each question, and gives one back.

    A pose is a row of x, y, z and a quaternion x, y, z, w. One pose serves a whole batch.
    """

    def __init__(self, vertices: ArrayLike, triangles: ArrayLike, *, threads: int = 0) -> None:
        self._handle = Handle("mesh", "mesh_create", shared_context(threads),
                              c_triangles(vertices, triangles))
        self._idle = threading.Condition()
        self._queries = 0

    @property
    def bounds(self) -> Floats:
        """The least and greatest corners, as (2, 3)."""
        return corners_of(self._query("mesh_bounds"))

    def refit(self, vertices: ArrayLike) -> None:
        """Moves all the vertices, once no query is running."""
        points = rows("vertices", vertices, 3)
        with self._idle:
            self._idle.wait_for(lambda: self._queries == 0)
            call("mesh_refit", self._handle, points, len(points), 0)

    def raycast(self, origins: ArrayLike, directions: ArrayLike, *,
                limit: float = math.inf) -> RayHits:
        """The first triangle along each ray, from either side."""
        start, along = np.broadcast_arrays(rows("origins", origins, 3),
                                           rows("directions", directions, 3))
        rays = rows("rays", np.column_stack([start, along, np.full(len(start), limit)]), 7)
        hits = records(_structs.MeshHit, len(rays))
        self._query("mesh_raycast_batch", rays, len(rays), hits)
        return RayHits(hits["t"], links(hits["triangle"]),
                       np.column_stack([hits["u"], hits["v"]]), hits["front"])

    def closest(self, points: ArrayLike, *, limit: float = math.inf) -> Nearest:
        """The point of the surface nearest to each point."""
        array = rows("points", points, 3)
        found = records(_structs.MeshPoint, len(array))
        self._query("mesh_closest_batch", array, len(array), limit, found)
        return Nearest(found["distance"], found["point"], links(found["triangle"]))

    def side(self, points: ArrayLike, *, tolerant: bool = False) -> Integers:
        """For each point: 0 outside, 1 on the surface, 2 inside. `tolerant` suits small holes."""
        return self._sides("mesh_inside_batch", rows("points", points, 3), tolerant)

    def box_side(self, boxes: ArrayLike, *, tolerant: bool = False) -> Integers:
        """The same for solid boxes, as rows of six: 1 means that a triangle meets the box."""
        return self._sides("mesh_box_inside_batch", rows("boxes", boxes, 6), tolerant)

    def overlapping(self, boxes: ArrayLike) -> Hits:
        """For each box, the triangles whose bounding boxes meet it."""
        array = rows("boxes", boxes, 6)
        lists = (_structs.TriangleList * len(array))()
        try:
            self._query("mesh_query_box_batch", array, len(array), lists)
            found = [copied_indices(each.triangles, each.count) for each in lists]
        finally:
            for each in lists:
                call("triangle_list_free", each)
        return Hits(np.concatenate([np.empty(0, np.int64), *found]),
                    np.cumsum([0, *map(len, found)], dtype=np.int64))

    def intersects(self, other: "Mesh", poses: ArrayLike = IDENTITY,
                   other_poses: ArrayLike = IDENTITY) -> NDArray[np.bool_]:
        """Whether the surfaces share a point. One that lies wholly within the other does not."""
        ours, theirs = pose_rows(poses, other_poses)
        found = np.zeros(len(ours), np.bool_)
        self._query("mesh_intersects_batch", ours, other, theirs, len(ours), found)
        return found

    def pairs(self, other: "Mesh", poses: ArrayLike = IDENTITY,
              other_poses: ArrayLike = IDENTITY) -> list[Integers]:
        """For each pose, the pairs of triangles that share a point, as (n, 2)."""
        ours, theirs = pose_rows(poses, other_poses)
        lists = (_structs.Pairs * len(ours))()
        try:
            self._query("mesh_pairs_batch", ours, other, theirs, len(ours), lists)
            return [copied_pairs(each.data, each.count) for each in lists]
        finally:
            for each in lists:
                call("pairs_free", each)

    def distance(self, other: "Mesh", poses: ArrayLike = IDENTITY,
                 other_poses: ArrayLike = IDENTITY, *, limit: float = math.inf) -> Gaps:
        """The least distance between the surfaces. A small limit is quicker."""
        ours, theirs = pose_rows(poses, other_poses)
        found = records(_structs.MeshGap, len(ours))
        self._query("mesh_distance_batch", ours, other, theirs, len(ours), limit, found)
        return _gaps(found)

    def sweep(self, other: "Mesh", start: ArrayLike, end: ArrayLike, *,
              other_start: ArrayLike = IDENTITY, other_end: ArrayLike | None = None,
              tolerance: float = 1e-4) -> Impacts:
        """The first contact as this mesh moves. Without `other_end` the other stands still."""
        poses = pose_rows(start, end, other_start, other_start if other_end is None else other_end)
        ours, theirs = np.hstack(poses[:2]), np.hstack(poses[2:])
        found = records(_structs.MeshImpact, len(ours))
        self._query("mesh_sweep_batch", ours, other, theirs, len(ours), tolerance, found)
        return Impacts(found["time"], _gaps(found["gap"]))

    def _sides(self, function: str, queries: Floats, tolerant: bool) -> Integers:
        sides = np.zeros(len(queries), np.intc)
        self._query(function, queries, len(queries), bool(tolerant), sides)
        return sides.astype(np.int64)

    def _count_queries(self, change: int) -> None:
        with self._idle:
            self._queries += change
            self._idle.notify_all()

    def _query(self, function: str, *arguments: Any) -> Any:
        with unchanged(each for each in (self, *arguments) if isinstance(each, Mesh)):
            return call(function, self._handle,
                        *(each._handle if isinstance(each, Mesh) else each for each in arguments))


@contextmanager
def unchanged(meshes: Iterable[Mesh | None]) -> Iterator[None]:
    """Makes a refit of any of the meshes wait."""
    with ExitStack() as stack:
        for mesh in filter(None, meshes):
            mesh._count_queries(1)
            stack.callback(mesh._count_queries, -1)
        yield
