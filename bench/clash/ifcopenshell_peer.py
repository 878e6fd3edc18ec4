"""Hard and clearance clashes between two IFC files, as IfcClash asks IfcOpenShell for them.

Usage: ifcopenshell_peer.py A B TOLERANCE CLEARANCE. Prints JSON. The time leaves out starting
Python and importing the library.
"""

import importlib
import json
import sys
import time
from typing import Any

ifcopenshell: Any = importlib.import_module("ifcopenshell")
geom: Any = importlib.import_module("ifcopenshell.geom")


def add_elements(tree: Any, model: Any) -> list[Any]:
    elements = list(set(model.by_type("IfcElement")) - set(model.by_type("IfcFeatureElement")))
    shapes = geom.iterator(geom.settings(), model, 1, include=elements)
    more = shapes.initialize()
    while more:
        tree.add_element(shapes.get())
        more = shapes.next()
    return elements


def pairs(clashes: Any) -> list[list[str]]:
    return [[clash.a.get_argument(0), clash.b.get_argument(0)] for clash in clashes]


def main() -> None:
    start = time.perf_counter()
    tree = geom.tree()
    models = [ifcopenshell.open(path) for path in sys.argv[1:3]]
    a, b = (add_elements(tree, model) for model in models)
    # Without check_all it stops at a pair's first hit, which is its quickest.
    hard = tree.clash_intersection_many(a, b, tolerance=float(sys.argv[3]), check_all=False)
    near = tree.clash_clearance_many(a, b, clearance=float(sys.argv[4]), check_all=False)
    seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds, "hard": pairs(hard), "near": pairs(near)}))


if __name__ == "__main__":
    main()
