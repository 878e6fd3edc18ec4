"""A campus in three discipline files, made of like bays so that its clashes can be counted."""

import math
from collections.abc import Iterator
from pathlib import Path

BAY, STOREY, STOREYS = 6.0, 3.5, 5
ELEMENTS_PER_BAY = 10
HARD_PER_BAY = 3  # the pipe and the duct in the partition, and the socket in the wall

Point = tuple[float, float, float]
Solid = tuple[list[Point], list[list[int]]]


def prism(section: list[tuple[float, float]], x0: float, x1: float) -> Solid:
    count = len(section)
    sides = [[i, (i + 1) % count, (i + 1) % count + count, i + count] for i in range(count)]
    ends = [list(range(count))[::-1], list(range(count, 2 * count))]
    return [(x, y, z) for x in (x0, x1) for y, z in section], sides + ends


def box(x0: float, x1: float, y0: float, y1: float, z0: float, z1: float) -> Solid:
    return prism([(y0, z0), (y1, z0), (y1, z1), (y0, z1)], x0, x1)


def pipe(y: float, z: float, radius: float) -> Solid:
    angles = [2 * math.pi * i / 16 for i in range(16)]
    return prism([(y + radius * math.cos(a), z + radius * math.sin(a)) for a in angles], 0, BAY)


DISCIPLINES: dict[str, dict[str, list[Solid]]] = {
    "structure": {
        "slab": [box(0, BAY, 0, BAY, -0.2, 0)],
        "column": [box(0, 0.3, 0, 0.3, 0, 3.3)],
        "beam": [
            box(0.3, BAY, 0.05, 0.25, 3.28, 3.3),
            box(0.3, BAY, 0.145, 0.155, 3.02, 3.28),
            box(0.3, BAY, 0.05, 0.25, 3.0, 3.02),
        ],
    },
    "architecture": {
        "wall": [box(0.3, BAY, 0.05, 0.15, 0, 3), box(0.3, BAY, 0.15, 0.25, 0, 3)],
        "partition": [box(0.1, 0.2, 0.3, BAY, 0, 3.3)],
        "ceiling": [box(0.3, BAY, 0.25, BAY, 2.6, 2.604)],
    },
    "services": {
        "pipe": [pipe(2, 2.9, 0.05)],
        "duct": [box(0, BAY, 3, 3.6, 2.7, 3.1)],
        "tray": [box(0.5, BAY - 0.5, 3.63, 3.9, 2.8, 2.85)],
        "socket": [box(2, 2.08, 0.21, 0.26, 0.3, 0.38)],
    },
}


def lines(elements: dict[str, list[Solid]], bays: int) -> Iterator[str]:
    """At map coordinates, and turned, so that no box lies along the axes."""
    side = math.ceil(math.sqrt(bays / STOREYS))
    cos, sin = math.cos(0.4), math.sin(0.4)
    for bay in range(bays):
        plot, storey = divmod(bay, STOREYS)
        for name, solids in elements.items():
            yield f"o {name}-{bay}\n"
            for points, faces in solids:
                for x, y, z in points:
                    x, y = x + BAY * (plot % side), y + BAY * (plot // side)
                    east, north = 4e5 + cos * x - sin * y, 5e6 + sin * x + cos * y
                    yield f"v {east:.6f} {north:.6f} {z + STOREY * storey:.6f}\n"
                for face in faces:
                    yield "f " + " ".join(str(i - len(points)) for i in face) + "\n"


def write(folder: Path, elements: int) -> list[Path]:
    paths = [folder / f"clash-{name}-{elements}.obj" for name in DISCIPLINES]
    for path, discipline in zip(paths, DISCIPLINES.values()):
        with path.open("w", encoding="utf-8") as file:
            file.writelines(lines(discipline, elements // ELEMENTS_PER_BAY))
    return paths
