"""A campus as one IFC file: buildings on paved plots, over one terrain that grows with it.

It lies at map coordinates, and the whole and each building are turned, so that no box lies along
the axes. Run this file to keep one: site_plan.py ELEMENTS FILE.
"""

import math
import sys
from pathlib import Path
from typing import NamedTuple

from building import SLAB, Building
from ifc_writer import Element, Writer

ELEMENTS_PER_BUILDING = 5000  # and a few more
PLOT_X, PLOT_Y = 75.0, 40.0
TERRAIN_CELL, TERRAIN_RIM = 5.0, 20.0
EAST, NORTH, TURN = 4e5, 5e6, 0.4
NOT_ELEMENTS = ("Building", "BuildingStorey", "Space", "OpeningElement")

Plan = tuple[float, float]


class Campus(NamedTuple):
    """What a file holds."""

    elements: int
    rooms: int
    planted: dict[frozenset[str], str]  # the kind of clash, by the two GlobalIds
    middles: list[Plan]  # of each building's corridor


def terrain(out: Writer, length: float, width: float) -> str:
    """It rolls beneath the paving, and rises in a bank all round."""
    nx, ny = (round((side + 2 * TERRAIN_RIM) / TERRAIN_CELL) + 1 for side in (length, width))
    points = []
    for j in range(ny):
        for i in range(nx):
            x, y = i * TERRAIN_CELL - TERRAIN_RIM, j * TERRAIN_CELL - TERRAIN_RIM
            beyond = max(0, -x, x - length, -y, y - width)
            z = beyond / 5 - 0.6 + 0.2 * math.sin(x / 17) * math.cos(y / 23)
            points.append(f"({x:.1f},{y:.1f},{z:.4f})")
    corners = [1 + i + j * nx for j in range(ny - 1) for i in range(nx - 1)]
    faces = ",".join(f"({a},{a + 1},{a + nx + 1}),({a},{a + nx + 1},{a + nx})" for a in corners)
    listed = out.add(f"CARTESIANPOINTLIST3D(({','.join(points)}))")
    return out.body([out.add(f"TRIANGULATEDFACESET({listed},$,.F.,({faces}),$)")], "Tessellation")


def moved(point: Plan, turn: float, by: Plan) -> Plan:
    cos, sin = math.cos(turn), math.sin(turn)
    return by[0] + cos * point[0] - sin * point[1], by[1] + sin * point[0] + cos * point[1]


def plot(out: Writer, site: Element, building: Building, corner: Plan) -> str:
    """Writes a building in the middle of its plot, and the paving round it."""
    turn = out.random.uniform(-0.25, 0.25)
    origin = moved((-20, 0), turn, (PLOT_X / 2, PLOT_Y / 2))
    hole = [moved(point, turn, origin) for point in building.footprint()]
    outline = out.outline([(0, 0), (PLOT_X, 0), (PLOT_X, PLOT_Y), (0, PLOT_Y)], hole)
    placement = out.place(site.placement, (*corner, 0))
    out.element("Slab", "Paving", placement, out.body([out.bar(outline, (0, 0, -SLAB), 2, SLAB)]))
    out.contain(site)
    return building.write(out.place(placement, (*origin, 0), turn)).entity


def write(path: Path, elements: int) -> Campus:
    count = max(1, elements // ELEMENTS_PER_BUILDING)
    columns = math.ceil(math.sqrt(count * PLOT_Y / PLOT_X))
    planted: dict[frozenset[str], str] = {}
    corners = [(i % columns * PLOT_X, i // columns * PLOT_Y) for i in range(count)]
    with path.open("w", encoding="ascii") as file:
        out = Writer(file, seed=1)
        ground = terrain(out, columns * PLOT_X, math.ceil(count / columns) * PLOT_Y)
        placement = out.place("$", (EAST, NORTH, 0), TURN)
        site = out.product("Site", "Campus", placement, ground, "$,$,$,$,$,$,$")
        out.aggregate(out.project, [site.entity])
        written = [plot(out, site, Building(out, number, planted), corner)
                   for number, corner in enumerate(corners)]
        out.aggregate(site.entity, written)
        out.finish()
    solids = sum(number for kind, number in out.counts.items() if kind not in NOT_ELEMENTS)
    middles = [moved((x + PLOT_X / 2, y + PLOT_Y / 2), TURN, (EAST, NORTH)) for x, y in corners]
    return Campus(solids, out.counts["Space"], planted, middles)


if __name__ == "__main__":
    print(f"{write(Path(sys.argv[2]), int(sys.argv[1])).elements} elements")
