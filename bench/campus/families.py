"""The shapes that a building places many times. Each building has its own, of its own sizes."""

import math

from ifc_writer import Box, Family, Writer

DOOR_HEIGHT = 2.15
BEND = 0.08  # the radius of an elbow's centre line


class Families:
    def __init__(self, out: Writer) -> None:
        self.out = out
        self.pipe_radius = out.random.uniform(0.012, 0.03)
        self.window_width = out.random.uniform(1.8, 2.6)
        self.door = self.framed("Door", "Office door", 1.1, DOOR_HEIGHT, 0.1)
        self.store_door = self.framed("Door", "Store door", 0.8, DOOR_HEIGHT, 0.1)
        self.lift_door = self.framed("Door", "Landing door", 1.3, DOOR_HEIGHT, 0.1)
        self.entrance = self.framed("Door", "Entrance", 1.4, DOOR_HEIGHT, 0.3)
        self.window = self.framed("Window", "Window", self.window_width, 1.4, 0.1)
        self.desk = self.make_desk(out.random.uniform(1.2, 1.4))
        self.chair = self.make_chair(out.random.uniform(0.42, 0.48))
        cabinet: Box = (0, 0.45, 0, 0.8, 0, out.random.uniform(1, 2))
        self.cabinet = self.boxes("Furniture", "Cabinet", cabinet)
        fins: list[Box] = [(i / 10, i / 10 + 0.06, -0.1, 0, 0, 0.5) for i in range(10)]
        self.radiator = self.boxes("SpaceHeater", "Radiator", *fins)
        self.light = self.boxes("LightFixture", "Light", (0, 1.2, 0, 0.2, -0.06, 0))
        self.socket = self.boxes("Outlet", "Socket", (0, 0.03, 0, 0.08, 0, 0.08))
        self.diffuser = self.boxes("AirTerminal", "Diffuser", (-0.25, 0.25, 0, 0.5, 0, 0.25))
        head = out.bar(out.circle(0.02), (0, 0, -0.05), 2, 0.05)
        self.sprinkler = out.family("FireSuppressionTerminal", "Sprinkler", [head])
        self.elbow = self.make_elbow()

    def boxes(self, kind: str, name: str, *boxes: Box) -> Family:
        return self.out.family(kind, name, [self.out.box(box) for box in boxes])

    def framed(self, kind: str, name: str, width: float, height: float, depth: float) -> Family:
        """Jambs, a head, and a leaf or a pane between them."""
        return self.boxes(kind, name,
                          (0, 0.05, 0, depth, 0, height),
                          (width - 0.05, width, 0, depth, 0, height),
                          (0.05, width - 0.05, 0, depth, height - 0.05, height),
                          (0.053, width - 0.053, 0.03, 0.07, 0.005, height - 0.053))

    def make_desk(self, length: float) -> Family:
        legs: list[Box] = [(x, x + 0.04, y, y + 0.04, 0, 0.7)
                           for x in (0, length - 0.04) for y in (0, 0.66)]
        return self.boxes("Furniture", "Desk", (0, length, 0, 0.7, 0.7, 0.73), *legs)

    def make_chair(self, seat: float) -> Family:
        out = self.out
        return out.family("Furniture", "Chair", [
            out.bar(out.circle(0.25), (0, 0, 0), 2, 0.04),
            out.bar(out.circle(0.03), (0, 0, 0.04), 2, seat - 0.04),
            out.box((-0.22, 0.22, -0.22, 0.22, seat, seat + 0.06)),
            out.box((-0.22, 0.22, -0.22, -0.18, seat + 0.06, 0.95))])

    def make_elbow(self) -> Family:
        """It comes in along Y at the origin, and leaves along X."""
        out = self.out
        axis = out.add(f"AXIS1PLACEMENT({out.point((BEND, 0, 0))},{out.y})")
        section = out.axes((0, 0, 0), out.y, out.x)
        solid = f"{out.circle(self.pipe_radius)},{section},{axis},{math.pi / 2:.9f}"
        return out.family("PipeFitting", "Elbow", [out.add(f"REVOLVEDAREASOLID({solid})")])
