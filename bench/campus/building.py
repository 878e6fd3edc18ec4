"""An office block: rooms on both sides of a corridor along X, and a core at its west end.

Nothing in it overlaps but the clashes that are planted. The last room of each storey is a store,
whose door is narrower than the others.
"""

import math

from families import BEND, DOOR_HEIGHT, Families
from ifc_writer import Box, Element, Family, Point, Ring, Writer

STOREYS, BAYS = 5, 10
ROOMS = 2 * BAYS
STOREY, SLAB, FINISH, CEILING = 3.5, 0.25, 0.01, 2.6
CLEAR = STOREY - SLAB
CORE = 9.0  # its length
HALL = 1.2  # from the corridor's middle to its wall
INNER = HALL + 0.1  # and to the rooms
OUTER_WALL = 0.3
DUCT_UNDERSIDE = 2.65
LIFT_WELL: Box = (-3, -0.6, INNER, 4.2, -SLAB, 0)
STAIR_WELL: Box = (-7.2, -1.8, -3.8, -2.6, -SLAB, 0)


def room_name(building: int, storey: int, room: int) -> str:
    return f"{building}.{storey}.{room}"


class Building:
    def __init__(self, out: Writer, number: int, planted: dict[frozenset[str], str]) -> None:
        self.out, self.number, self.planted = out, number, planted
        self.families = Families(out)
        self.bay = out.random.uniform(4.6, 5.2)
        self.depth = out.random.uniform(6.4, 7.2)  # from the corridor's middle to the outer wall
        self.length = BAYS * self.bay
        self.frame = "$"  # the placement of the storey or room that is being written

    def footprint(self) -> Ring:
        x0, x1, y = -CORE - OUTER_WALL, self.length + OUTER_WALL, self.depth + OUTER_WALL
        return [(x0, -y), (x1, -y), (x1, y), (x0, y)]

    def write(self, placement: str) -> Element:
        out = self.out
        building = out.product("Building", f"Block {self.number}", placement, "$", "$,$,$,$,$")
        out.aggregate(building.entity, [self.storey(placement, i) for i in range(STOREYS)])
        return building

    def solid(self, kind: str, name: str, solid: str, use: str = "") -> Element:
        return self.out.element(kind, name, self.out.place(self.frame), self.out.body([solid]), use)

    def box(self, kind: str, name: str, box: Box, use: str = "") -> Element:
        return self.solid(kind, name, self.out.box(box), use)

    def wall(self, name: str, x0: float, x1: float, y0: float, y1: float) -> Element:
        wall = self.box("Wall", name, (x0, x1, y0, y1, 0, CLEAR))
        self.out.describe(wall, "Construction", FireRating="60", Finish="Plaster", Phase="New")
        return wall

    def put(self, family: Family, at: Point, turn: float = 0) -> Element:
        return self.out.occurrence(family, self.out.place(self.frame, at, turn))

    def pipe(self, start: Point, axis: int, length: float) -> Element:
        section = self.out.circle(self.families.pipe_radius)
        return self.solid("PipeSegment", "Pipe", self.out.bar(section, start, axis, length))

    def space(self, name: str, long_name: str, box: Box) -> str:
        body = self.out.body([self.out.box(box)])
        rest = f"'{long_name}',$,$,$"
        return self.out.product("Space", name, self.out.place(self.frame), body, rest).entity

    def plant(self, a: Element, b: Element, kind: str) -> None:
        self.planted[frozenset((a.guid, b.guid))] = kind

    def storey(self, parent: str, level: int) -> str:
        out = self.out
        self.frame = placement = out.place(parent, (0, 0, level * STOREY))
        rest = f"$,$,{level * STOREY:.6f}"
        storey = out.product("BuildingStorey", f"Level {level}", placement, "$", rest)
        self.shell(level)
        self.core(level)
        self.mains()
        hall: Box = (-CORE, self.length, -HALL, HALL, 0, CEILING)
        rooms = [self.space(f"{self.number}.{level}.C", "Corridor", hall)]
        for room in range(ROOMS):
            bay, south = divmod(room, 2)
            self.frame = out.place(placement, ((bay + south) * self.bay, 0, 0), south * math.pi)
            rooms.append(self.room(room_name(self.number, level, room), room))
        out.aggregate(storey.entity, rooms)
        out.contain(storey)
        return storey.entity

    def slab(self, name: str, top: float) -> Element:
        out = self.out
        solid = out.bar(out.outline(self.footprint()), (0, 0, top - SLAB), 2, SLAB)
        return self.solid("Slab", name, solid)

    def shell(self, level: int) -> None:
        slab = self.slab("Floor", 0)
        if level > 0:
            self.out.void(slab, LIFT_WELL)
            self.out.void(slab, STAIR_WELL)
        if level == STOREYS - 1:
            self.slab("Roof", STOREY)
        side = self.depth + OUTER_WALL
        self.wall("Gable", self.length, self.length + OUTER_WALL, -side, side)
        front = self.wall("Gable", -CORE - OUTER_WALL, -CORE, -side, side)
        if level == 0:
            door = self.put(self.families.entrance, (-CORE, -0.7, 0), math.pi / 2)
            self.out.void(front, (-CORE - OUTER_WALL, -CORE, -0.7, 0.7, 0, DOOR_HEIGHT), door)
        self.wall("Outer wall", -CORE, 0, self.depth, side)
        self.wall("Outer wall", -CORE, 0, -side, -self.depth)
        self.wall("Partition", -0.1, 0, -self.depth, -HALL)

    def core(self, level: int) -> None:
        x0, x1, y0, y1 = LIFT_WELL[:4]
        front = self.wall("Shaft wall", x0 - 0.2, x1 + 0.2, HALL, y0)
        door = self.put(self.families.lift_door, (x0 + 0.55, HALL, 0))
        self.out.void(front, (x0 + 0.55, x0 + 1.85, HALL, y0, 0, DOOR_HEIGHT), door)
        self.wall("Shaft wall", x0 - 0.2, x0, y0, y1)
        self.wall("Shaft wall", x1, x1 + 0.2, y0, y1)
        self.wall("Shaft wall", x0 - 0.2, x1 + 0.2, y1, y1 + 0.2)
        if level == 0:
            car: Box = (x0 + 0.2, x1 - 0.2, y0 + 0.05, y1 - 0.3, 0, 2.3)
            self.box("TransportElement", f"Lift {self.number}", car, "ELEVATOR")
        if level < STOREYS - 1:
            self.stair()

    def stair(self) -> None:
        x0, x1, y0, y1 = STAIR_WELL[:4]
        risers = 20
        going, rise = (x1 - x0) / risers, STOREY / risers
        steps = [(-x0 - going * (i + k), rise * (i + 1)) for i in range(risers) for k in (0, 1)]
        side = self.out.outline([(-x0, 0), *steps, (-x1, STOREY - SLAB), (-x0 - going, 0)])
        self.solid("StairFlight", "Stair", self.out.bar(side, (0, y0, 0), 1, y1 - y0))

    def mains(self) -> None:
        """The services above the corridor, in lengths of one bay."""
        for bay in range(BAYS):
            x0, x1 = bay * self.bay, (bay + 1) * self.bay
            self.box("DuctSegment", "Main duct", (x0, x1, -0.3, 0.3, DUCT_UNDERSIDE, 3.05))
            self.box("CableCarrierSegment", "Tray", (x0, x1, 0.5, 0.8, 3.0, 3.06))
            self.pipe((x0, -0.6, 3.05), 0, self.bay)
            self.pipe((x0, -0.8, 3.05), 0, self.bay)

    def room(self, name: str, number: int) -> str:
        is_store = number == ROOMS - 1
        partition = self.enclose(is_store)
        beam = self.frame_and_finish()
        desk = self.furnish()
        self.serve()
        if number % 5 == 0:
            self.plant(self.pipe((1, 4.3, 3.1), 0, self.bay - 2), beam, "hard")
        if number % 5 == 1:
            self.plant(self.put(self.families.cabinet, (0.06, 5, FINISH)), partition, "hard")
        if number % 10 == 2:
            self.plant(self.put(self.families.desk, self.desk_place(0)), desk, "duplicate")
        inside: Box = (0.1, self.bay, INNER, self.depth, 0, CEILING)
        return self.space(name, "Store" if is_store else "Office", inside)

    def enclose(self, is_store: bool) -> Element:
        out, families = self.out, self.families
        front = self.wall("Corridor wall", 0, self.bay, HALL, INNER)
        x = out.random.uniform(0.7, 1.1)
        family, width = (families.store_door, 0.8) if is_store else (families.door, 1.1)
        out.void(front, (x, x + width, HALL, INNER, 0, DOOR_HEIGHT), self.put(family, (x, HALL, 0)))
        out.void(front, (2.9, 3.9, HALL, INNER, 2.65, 2.93))
        y0, y1 = self.depth, self.depth + OUTER_WALL
        back = self.wall("Outer wall", 0, self.bay, y0, y1)
        window = self.put(families.window, (1.2, y0 + 0.1, 0.9))
        out.void(back, (1.2, 1.2 + families.window_width, y0, y1, 0.9, 2.3), window)
        return self.wall("Partition", 0, 0.1, INNER, self.depth)

    def frame_and_finish(self) -> Element:
        out, edge = self.out, self.depth - 0.3
        self.box("Column", "Column", (0.1, 0.4, edge, self.depth, 0, CLEAR))
        plan = [(0.1, INNER), (self.bay, INNER), (self.bay, self.depth), (0.4, self.depth),
                (0.4, edge), (0.1, edge)]
        for name, z, use in (("Carpet", 0.0, "FLOORING"), ("Ceiling", CEILING, "CEILING")):
            self.solid("Covering", name, out.bar(out.outline(plan), (0, 0, z), 2, FINISH), use)
        section = out.add("ISHAPEPROFILEDEF(.AREA.,$,$,0.15,0.3,0.008,0.012,0.015,$,$)")
        start = (self.bay / 2, INNER, CLEAR - 0.15)
        return self.solid("Beam", "Beam", out.bar(section, start, 1, self.depth - INNER))

    def desk_place(self, number: int) -> Point:
        row, column = divmod(number, 2)
        return self.bay - 0.1 - 1.45 * (1 + column), self.depth - 1 - 1.6 * row, FINISH

    def furnish(self) -> Element:
        families, desks = self.families, []
        for number in range(4):
            x, y, z = self.desk_place(number)
            desks.append(self.put(families.desk, (x, y, z)))
            self.put(families.chair, (x + 0.6, y - 0.4, z), self.out.random.uniform(-0.6, 0.6))
            self.put(families.light, (x, y, CEILING))
        for number in range(6):
            self.put(families.socket, (0.1, 1.6 + 0.25 * number, 0.3))
        for y in (3.2, 4.05):
            self.put(families.cabinet, (0.1, y, FINISH))
        self.put(families.radiator, (1.5, self.depth, 0.2))
        return desks[0]

    def serve(self) -> None:
        """Runs of lengths that no other room has, from the corridor to above the ceiling."""
        out, families = self.out, self.families
        end = out.random.uniform(2.5, 3.5)
        duct = out.bar(out.circle(0.1), (3.1, 0.3, 2.79), 1, end - 0.3)
        self.solid("DuctSegment", "Branch duct", duct)
        self.put(families.diffuser, (3.1, end, 2.665))
        for x, y in ((3.5, 5.6), (3.7, 5.0)):
            y += out.random.uniform(0, 0.3)
            self.pipe((x, 0.9, 2.8), 1, y - 0.9)
            self.put(families.elbow, (x, y, 2.8))
            self.pipe((x + BEND, y + BEND, 2.8), 0, self.bay - x - 0.3)
            self.put(families.sprinkler, (x - 2.5, y - 2, CEILING))
        self.box("CableCarrierSegment", "Tray", (0.6, 0.8, INNER, end + 2, 2.8, 2.85))
        for hanger in range(4):
            rod = out.bar(out.circle(0.005), (0.7, 1.5 + hanger * end / 3, 2.85), 2, CLEAR - 2.85)
            self.solid("DiscreteAccessory", "Hanger", rod)
        self.pipe((1.7, self.depth - 0.05, FINISH), 2, 0.19)
        self.pipe((2.3, self.depth - 0.05, FINISH), 2, 0.19)
