"""Writes IFC4 as an authoring tool does: one entity a line, with types, property sets and voids."""

import math
import random
from collections import Counter, defaultdict
from typing import NamedTuple, Sequence, TextIO

GUID_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$"
GUID_PAIRS = [a + b for a in GUID_DIGITS for b in GUID_DIGITS]

# How many attributes follow Tag in the classes that have other than one.
TRAILING = {"Door": 5, "Window": 5, "StairFlight": 5}

Point = tuple[float, float, float]
Box = tuple[float, float, float, float, float, float]  # x0, x1, y0, y1, z0, z1
Ring = Sequence[tuple[float, float]]


class Element(NamedTuple):
    entity: str
    guid: str
    placement: str


class Family(NamedTuple):
    """A type with a shape, which its occurrences map."""

    kind: str
    name: str
    entity: str
    shape: str


def numbers(values: Sequence[float]) -> str:
    return "(" + ",".join([f"{value:.6f}" for value in values]) + ")"


class Writer:
    """References are text, such as "#12". Solids are in the axes of the element that has them."""

    def __init__(self, file: TextIO, seed: int) -> None:
        self.file = file
        self.random = random.Random(seed)
        self.last = 0
        self.counts: Counter[str] = Counter()
        self.contained: list[str] = []
        self.typed: defaultdict[str, list[str]] = defaultdict(list)
        self.values: dict[tuple[str, str], str] = {}
        file.write("ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\n")
        file.write("FILE_NAME('','',(''),(''),'','','');\nFILE_SCHEMA(('IFC4'));\nENDSEC;\nDATA;\n")
        self.x, self.y, self.z = map(self.direction, ((1, 0, 0), (0, 1, 0), (0, 0, 1)))
        self.origin = self.axes((0, 0, 0))
        zero = self.point((0, 0, 0))
        self.unmoved = self.add(f"CARTESIANTRANSFORMATIONOPERATOR3D($,$,{zero},$,$)")
        self.context = self.add(f"GEOMETRICREPRESENTATIONCONTEXT($,'Model',3,$,{self.origin},$)")
        units = [self.add(f"SIUNIT(*,.{unit}.,$,.{name}.)")
                 for unit, name in (("LENGTHUNIT", "METRE"), ("PLANEANGLEUNIT", "RADIAN"))]
        assigned = self.add(f"UNITASSIGNMENT(({','.join(units)}))")
        self.project = self.root("PROJECT", f"'Campus',$,$,$,$,({self.context}),{assigned}")

    def finish(self) -> None:
        for family, elements in self.typed.items():
            self.root("RELDEFINESBYTYPE", f"$,$,({','.join(elements)}),{family}")
        self.file.write("ENDSEC;\nEND-ISO-10303-21;\n")

    def add(self, text: str) -> str:
        self.last += 1
        self.file.write(f"#{self.last}=IFC{text};\n")
        return f"#{self.last}"

    def guid(self) -> str:
        bits = self.random.getrandbits(128)
        return "".join([GUID_PAIRS[bits >> shift & 4095] for shift in range(120, -1, -12)])

    def root(self, kind: str, attributes: str) -> str:
        return self.add(f"{kind}('{self.guid()}',$,{attributes})")

    def point(self, at: Sequence[float]) -> str:
        return self.add(f"CARTESIANPOINT({numbers(at)})")

    def direction(self, along: Point) -> str:
        return self.add(f"DIRECTION(({along[0]:.12f},{along[1]:.12f},{along[2]:.12f}))")

    def axes(self, at: Point, z: str = "$", x: str = "$") -> str:
        return self.add(f"AXIS2PLACEMENT3D({self.point(at)},{z},{x})")

    def place(self, parent: str, at: Point = (0, 0, 0), turn: float = 0) -> str:
        if turn:
            axes = self.axes(at, self.z, self.direction((math.cos(turn), math.sin(turn), 0)))
        else:
            axes = self.axes(at) if any(at) else self.origin
        return self.add(f"LOCALPLACEMENT({parent},{axes})")

    def extrude(self, profile: str, axes: str, depth: float) -> str:
        return self.add(f"EXTRUDEDAREASOLID({profile},{axes},{self.z},{depth:.6f})")

    def box(self, box: Box) -> str:
        x0, x1, y0, y1, z0, z1 = box
        profile = self.add(f"RECTANGLEPROFILEDEF(.AREA.,$,$,{x1 - x0:.6f},{y1 - y0:.6f})")
        return self.extrude(profile, self.axes(((x0 + x1) / 2, (y0 + y1) / 2, z0)), z1 - z0)

    def circle(self, radius: float) -> str:
        return self.add(f"CIRCLEPROFILEDEF(.AREA.,$,$,{radius:.6f})")

    def bar(self, profile: str, start: Point, axis: int, length: float) -> str:
        """Along X, Y or Z. The profile's Y is up, or along Y in an upright bar."""
        z, x = ((self.x, self.y), (self.y, self.direction((-1, 0, 0))), ("$", "$"))[axis]
        return self.extrude(profile, self.axes(start, z, x), length)

    def ring(self, corners: Ring) -> str:
        points = [self.point(corner) for corner in corners]
        return self.add(f"POLYLINE(({','.join(points)},{points[0]}))")

    def outline(self, outer: Ring, void: Ring = ()) -> str:
        if not void:
            return self.add(f"ARBITRARYCLOSEDPROFILEDEF(.AREA.,$,{self.ring(outer)})")
        rings = f"{self.ring(outer)},({self.ring(void)})"
        return self.add(f"ARBITRARYPROFILEDEFWITHVOIDS(.AREA.,$,{rings})")

    def representation(self, solids: Sequence[str], form: str) -> str:
        return self.add(f"SHAPEREPRESENTATION({self.context},'Body','{form}',({','.join(solids)}))")

    def body(self, solids: Sequence[str], form: str = "SweptSolid") -> str:
        return self.add(f"PRODUCTDEFINITIONSHAPE($,$,({self.representation(solids, form)}))")

    def product(self, kind: str, name: str, placement: str, body: str, rest: str) -> Element:
        guid = self.guid()
        self.counts[kind] += 1
        entity = self.add(f"{kind.upper()}('{guid}',$,'{name}',$,$,{placement},{body},{rest})")
        return Element(entity, guid, placement)

    def element(self, kind: str, name: str, placement: str, body: str, use: str = "") -> Element:
        """It goes into the storey that `contain` names next. `use` is its predefined type."""
        rest = f".{use}." if use else ",".join("$" * TRAILING.get(kind, 1))
        element = self.product(kind, name, placement, body, f"'{self.last}',{rest}")
        self.contained.append(element.entity)
        self.describe(element, f"Pset_{kind}Common", Reference=name, Status="NEW")
        return element

    def family(self, kind: str, name: str, solids: Sequence[str]) -> Family:
        mapped = self.representation(solids, "SweptSolid")
        shape = self.add(f"REPRESENTATIONMAP({self.origin},{mapped})")
        rest = {"Door": ".DOOR.,.SINGLE_SWING_LEFT.,$,$", "Window": ".WINDOW.,.NOTDEFINED.,$,$",
                "Furniture": ".NOTDEFINED.,$"}.get(kind, ".NOTDEFINED.")
        entity = self.root(f"{kind.upper()}TYPE", f"'{name}',$,$,$,({shape}),$,$,{rest}")
        return Family(kind, name, entity, shape)

    def occurrence(self, family: Family, placement: str) -> Element:
        item = self.add(f"MAPPEDITEM({family.shape},{self.unmoved})")
        body = self.body([item], "MappedRepresentation")
        element = self.element(family.kind, family.name, placement, body)
        self.typed[family.entity].append(element.entity)
        return element

    def describe(self, element: Element, name: str, **values: str) -> None:
        """Values that repeat are shared among sets, and each set has one that is its own."""
        for key in values.items():
            if key not in self.values:
                self.values[key] = self.value(*key)
        listed = [self.values[key] for key in values.items()] + [self.value("Mark", str(self.last))]
        group = self.root("PROPERTYSET", f"'{name}',$,({','.join(listed)})")
        self.root("RELDEFINESBYPROPERTIES", f"$,$,({element.entity}),{group}")

    def value(self, name: str, text: str) -> str:
        return self.add(f"PROPERTYSINGLEVALUE('{name}',$,IFCLABEL('{text}'),$)")

    def void(self, host: Element, box: Box, filling: Element | None = None) -> None:
        body = self.body([self.box(box)])
        opening = self.product("OpeningElement", "Opening", self.place(host.placement), body, "$,$")
        self.root("RELVOIDSELEMENT", f"$,$,{host.entity},{opening.entity}")
        if filling:
            self.root("RELFILLSELEMENT", f"$,$,{opening.entity},{filling.entity}")

    def aggregate(self, whole: str, parts: Sequence[str]) -> None:
        self.root("RELAGGREGATES", f"$,$,{whole},({','.join(parts)})")

    def contain(self, structure: Element) -> None:
        listed = ",".join(self.contained)
        self.root("RELCONTAINEDINSPATIALSTRUCTURE", f"$,$,({listed}),{structure.entity}")
        self.contained.clear()
