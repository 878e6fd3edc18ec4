"""Bodies that move from step to step, and which of them touch."""

import ctypes
import operator
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import get_args

import numpy as np
from numpy.typing import ArrayLike

from . import _structs
from ._errors import ArgumentError
from ._handles import Handle, shared_context
from ._index import IndexKind
from ._library import call
from ._mesh import Mesh, unchanged
from ._shape import Separations, Shape, separations
from ._values import (IDENTITY, Integers, choice, copied_pairs, indices, one_row, records, rows,
                      unsigned)

EVERY_BIT = 2**64 - 1


@dataclass(frozen=True, eq=False)
class Step:
    """Pairs of bodies as (n, 2), the lower first, in order."""

    contacts: Integers  # all that touch now
    begun: Integers
    persisting: Integers
    ended: Integers


def _bits(name: str, value: int) -> int:
    if not 0 <= operator.index(value) <= EVERY_BIT:
        raise ArgumentError(f"{name} must be from 0 to 2**64 - 1, not {value}")
    return operator.index(value)


class World:
    """Two bodies are tested only if the `groups` of each share a bit with the other's `mask`."""

    def __init__(self, index: IndexKind = "auto", *, cache: bool = True, threads: int = 0) -> None:
        options = _structs.WorldOptions(index=choice("index", index, get_args(IndexKind)),
                                        cache=bool(cache))
        self._shapes: dict[int, Shape] = {}
        self._meshes: Counter[Mesh | None] = Counter()
        self._handle = Handle("world", "world_create", shared_context(threads), options,
                              needs=self._shapes)
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._shapes)

    def add(self, shape: Shape, pose: ArrayLike = IDENTITY, *, static: bool = False,
            groups: int = 1, mask: int = EVERY_BIT) -> int:
        """Gives the body's number. Static bodies are not tested against each other."""
        options = _structs.BodyOptions(kind=bool(static), pose=tuple(one_row("pose", pose, 7)[0]),
                                       groups=_bits("groups", groups), mask=_bits("mask", mask))
        body = ctypes.c_uint32()
        with self._lock, unchanged([shape._mesh]):
            call("world_add", self._handle, shape._handle, options, ctypes.byref(body))
            self._shapes[body.value] = shape
            self._meshes[shape._mesh] += 1
        return body.value

    def remove(self, body: int) -> None:
        with self._lock:
            call("world_remove", self._handle, unsigned("body", body))
            mesh = self._shapes.pop(body)._mesh
            self._meshes[mesh] -= 1
            if not self._meshes[mesh]:
                del self._meshes[mesh]

    def move(self, poses: ArrayLike, bodies: ArrayLike | None = None) -> None:
        """Puts `bodies[i]` at pose i; without `bodies`, body i."""
        array = rows("poses", poses, 7)
        moved = None if bodies is None else indices("bodies", bodies)
        if moved is not None and moved.size != len(array):
            raise ArgumentError(f"there are {moved.size} bodies for {len(array)} poses")
        with self._alone():
            call("world_move_batch", self._handle, moved, array, len(array), 0)

    def set_filter(self, body: int, groups: int, mask: int) -> None:
        with self._lock:
            call("world_set_filter", self._handle, unsigned("body", body), _bits("groups", groups),
                 _bits("mask", mask))

    def step(self) -> Step:
        """Finds which bodies touch where they are now."""
        address = ctypes.POINTER(_structs.Step)()
        with self._alone():
            call("world_step", self._handle, ctypes.byref(address))
            found = address[0]
            return Step(copied_pairs(found.contacts, found.contact_count),
                        copied_pairs(found.begun, found.begun_count),
                        copied_pairs(found.persisting, found.persisting_count),
                        copied_pairs(found.ended, found.ended_count))

    def distance(self, pairs: ArrayLike) -> Separations:
        """`Shape.distance` for pairs of bodies, such as a step's contacts."""
        array = rows("pairs", indices("pairs", pairs), 2, np.uint32)
        found = records(_structs.Separation, len(array))
        with self._alone():
            for i, (a, b) in enumerate(array.tolist()):
                call("world_distance", self._handle, a, b, found[i:])
        return separations(found)

    @contextmanager
    def _alone(self) -> Iterator[None]:
        with self._lock, unchanged(self._meshes):
            yield
