import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

import wideberth as wb

ROOT = Path(__file__).resolve().parents[2]
BUILDING = str(ROOT / "examples" / "building.ifc")
CUBE_FACES = np.array([[0, 1, 3], [0, 3, 2], [4, 6, 7], [4, 7, 5], [0, 4, 5], [0, 5, 1],
                       [2, 3, 7], [2, 7, 6], [0, 2, 6], [0, 6, 4], [1, 5, 7], [1, 7, 3]])


def box(low, high):
    corners = [[x, y, z] for x in (low[0], high[0]) for y in (low[1], high[1])
               for z in (low[2], high[2])]
    return np.array(corners, float), CUBE_FACES


def command(*words):
    """What the command that was built beside the library prints."""
    program = Path(os.environ["WIDEBERTH_LIBRARY"]).with_name("wideberth")
    return subprocess.run([program, *map(str, words)], capture_output=True, text=True).stdout


@pytest.fixture(scope="session")
def building():
    return wb.load(BUILDING)


@pytest.fixture(scope="session")
def hall():
    """Two rooms, and between them a wall with a gap 1 m wide and 2.2 m high."""
    builder = wb.Builder()
    builder.add(*box((0, 0, -0.2), (10, 6, 0)), name="Floor", class_name="IfcSlab")
    builder.add(*box((4.9, 0, 0), (5.1, 2.5, 3)), name="<b>Süd</b>", class_name="IfcWall")
    builder.add(*box((4.9, 3.5, 0), (5.1, 6, 3)), name="<b>Nord</b>", class_name="IfcWall",
                properties={"Pset_WallCommon.FireRating": "F90"})
    builder.add(*box((0, 0, 0), (4.9, 6, 3)), name="West", class_name="IfcSpace", kind="room")
    builder.add(*box((5.1, 0, 0), (10, 6, 3)), name="East", class_name="IfcSpace", kind="room")
    builder.add(*box((4.9, 2.5, 2.2), (5.1, 3.5, 3)), name="Lintel", class_name="IfcBeam")
    return builder.finish()
