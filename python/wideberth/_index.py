"""Spatial indexes over boxes."""

import ctypes
import math
import threading
from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _structs
from ._errors import ArgumentError
from ._handles import Handle, shared_context
from ._library import call
from ._values import (Floats, Integers, choice, copied, copied_indices, copied_pairs, indices, rows,
                      unsigned)

IndexKind = Literal["auto", "brute", "bvh", "bvh-median", "octree", "quadtree", "kdtree", "grid",
                    "sweep"]


@dataclass(frozen=True, eq=False)
class Hits:
    """The answers to a batch. `hits[i]` is `handles[starts[i]:starts[i + 1]]`."""

    handles: Integers
    starts: Integers
    distances: Floats | None = None  # for each handle, from rays and nearest

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, query: int) -> Integers:
        query = range(len(self))[query]
        return self.handles[self.starts[query]:self.starts[query + 1]]


class Index:
    """Boxes in 2D or 3D, each a row of its least corner and then its greatest.

    Box i gets the handle i. Boxes are held as float32; others are rounded outward, so that an
    overlap is never lost. Points and rays are rounded to the nearest float32.
    """

    def __init__(self, boxes: ArrayLike, kind: IndexKind = "auto", *, threads: int = 0) -> None:
        shape = np.shape(boxes)
        if shape[-1:] not in ((4,), (6,)):
            raise ArgumentError(f"boxes must have the shape (n, 4) or (n, 6), not {shape}")
        self.dimensions = shape[-1] // 2
        options = _structs.IndexOptions(kind=choice("kind", kind, get_args(IndexKind)),
                                        dimensions=self.dimensions)
        self._handle = Handle("index", "index_create", shared_context(threads), options)
        self._lock = threading.RLock()  # no query may run during a change
        array = self._boxes(boxes)
        self._call("index_build", array, len(array), 0)

    def __len__(self) -> int:
        return int(self._call("index_count"))

    def insert(self, box: ArrayLike) -> int:
        """Adds one box, and gives its handle."""
        array, handle = self._boxes(box), ctypes.c_uint32()
        if len(array) != 1:
            raise ArgumentError(f"insert takes one box, not {len(array)}")
        self._call("index_insert", array, ctypes.byref(handle))
        return handle.value

    def remove(self, handle: int) -> None:
        self._call("index_remove", unsigned("handle", handle))

    def move(self, boxes: ArrayLike, handles: ArrayLike | None = None) -> None:
        """Moves `handles[i]` to box i; without `handles`, handle i."""
        array = self._boxes(boxes)
        moved = None if handles is None else indices("handles", handles)
        if moved is not None and moved.size != len(array):
            raise ArgumentError(f"there are {moved.size} handles for {len(array)} boxes")
        self._call("index_move_batch", moved, array, len(array), 0)

    def pairs(self, other: "Index | None" = None) -> Integers:
        """The handles of overlapping boxes, as (n, 2): within this index, or with the other."""
        found = _structs.Pairs()
        try:
            if other is None:
                self._call("index_pairs", found)
            else:
                first, second = sorted((self._lock, other._lock), key=id)
                with first, second:
                    self._call("index_pairs_between", other._handle, found)
            return copied_pairs(found.data, found.count)
        finally:
            call("pairs_free", found)

    def overlapping(self, boxes: ArrayLike) -> Hits:
        """For each box, those that overlap or touch it, in no set order."""
        return self._query("index_query_box_batch", self._boxes(boxes))

    def within(self, points: ArrayLike, radius: float) -> Hits:
        """For each point, the boxes no further than `radius`, in no set order."""
        return self._query("index_query_radius_batch", self._points("points", points), radius)

    def nearest(self, points: ArrayLike, most: int = 1) -> Hits:
        """For each point, the nearest boxes, nearest first."""
        return self._query("index_query_nearest_batch", self._points("points", points),
                           unsigned("most", most), measured=True)

    def raycast(self, origins: ArrayLike, directions: ArrayLike, *, length: float = math.inf,
                most: int | None = 1) -> Hits:
        """For each ray, the first boxes or, with None, all. Distances are in directions."""
        rays = np.hstack(np.broadcast_arrays(self._points("origins", origins),
                                             self._points("directions", directions)))
        return self._query("index_query_ray_batch", np.ascontiguousarray(rays), length,
                           unsigned("most", most), measured=True)

    def _call(self, function: str, *arguments: Any) -> Any:
        with self._lock:
            return call(function, self._handle, *arguments)

    def _points(self, name: str, points: ArrayLike) -> NDArray[np.float32]:
        return rows(name, points, self.dimensions, np.float32)

    def _boxes(self, boxes: ArrayLike) -> NDArray[np.float32]:
        width = 2 * self.dimensions
        if np.asarray(boxes).dtype == np.float32:
            return rows("boxes", boxes, width, np.float32)
        exact = rows("boxes", boxes, width)
        rounded: NDArray[np.float32] = exact.astype(np.float32)
        outward = np.repeat(np.array([-np.inf, np.inf], np.float32), self.dimensions)
        shrunk = np.where(outward < 0, rounded > exact, rounded < exact)
        np.nextafter(rounded, outward, out=rounded, where=shrunk)
        return rounded

    def _query(self, function: str, queries: NDArray[np.float32], *limits: float,
               measured: bool = False) -> Hits:
        hits = _structs.Hits()
        try:
            self._call(function, queries, len(queries), 0, *limits, hits)
            starts = copied(hits.starts, np.uintp, len(queries) + 1).astype(np.int64)
            starts[0] = 0  # an empty batch may have no array
            return Hits(copied_indices(hits.handles, hits.count), starts,
                        copied(hits.distances, np.float64, hits.count) if measured else None)
        finally:
            call("hits_free", hits)
