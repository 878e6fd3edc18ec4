"""Collision detection and clearance: routes for loads, clashes, and spatial queries.

Lengths are metres, Z is up, and angles are degrees. Every call into the library releases the GIL.
"""

from ._clash import Clash, Clashes, ClashTest, clash, clash_shard, merge
from ._errors import (ArgumentError, Cancelled, Error, FileError, FormatError, LimitError,
                      ModelWarning, OutOfMemory, UnsupportedError)
from ._index import Hits, Index
from ._library import version
from ._mesh import Gaps, Impacts, Mesh, Nearest, RayHits
from ._model import Builder, Item, Model, load
from ._reports import Element, Finding, MaxLoad, Reach, Report, Room, Route
from ._route import Load, Motion, maxload, reach, route
from ._site import Lift, Site

__version__ = version()

__all__ = [
    "ArgumentError", "Builder", "Cancelled", "Clash", "ClashTest", "Clashes", "Element", "Error",
    "FileError", "Finding", "FormatError", "Gaps", "Hits", "Impacts", "Index", "Item", "Lift",
    "LimitError", "Load", "MaxLoad", "Mesh", "Model", "ModelWarning", "Motion", "Nearest",
    "OutOfMemory", "RayHits", "Reach", "Report", "Room", "Route", "Site", "UnsupportedError",
    "clash", "clash_shard", "load", "maxload", "merge", "reach", "route",
]
