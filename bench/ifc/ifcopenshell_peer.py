"""Usage: python3 ifcopenshell_peer.py REPEATS FILE

Times IfcOpenShell from a file to its triangles, on one thread. Prints the best seconds, then the
id and box of each element.
"""

import sys
import time
from typing import Any

import ifcopenshell
import ifcopenshell.geom


def load(path: str) -> list[tuple[str, Any, Any]]:
    model = ifcopenshell.open(path)
    settings = ifcopenshell.geom.settings()
    shapes = ifcopenshell.geom.iterator(settings, model, 1, exclude=["IfcOpeningElement"])
    return [(shape.guid, shape.transformation.matrix, shape.geometry.verts) for shape in shapes]


def main() -> None:
    best = float("inf")
    for _ in range(int(sys.argv[1])):
        start = time.perf_counter()
        shapes = load(sys.argv[2])
        best = min(best, time.perf_counter() - start)
    print(best)
    for guid, m, flat in shapes:
        points = list(zip(flat[0::3], flat[1::3], flat[2::3]))
        axes = [
            [m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12] for x, y, z in points]
            for row in range(3)
        ]
        if points:
            print(guid, *map(min, axes), *map(max, axes))


if __name__ == "__main__":
    main()
