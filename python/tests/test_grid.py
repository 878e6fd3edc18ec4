import math

import numpy as np
import pytest

import wideberth as wb
from conftest import BUILDING, command


def test_a_column_has_its_floor_and_what_covers_it(hall):
    grid = wb.Site(hall).grid
    under_lintel, = grid.floors(5.05, 3.05)
    assert (under_lintel.z, under_lintel.headroom) == pytest.approx((0, 2.2), abs=1e-3)
    assert [hall.items[i].name for i in (under_lintel.item, under_lintel.cover)] == [
        "Floor", "Lintel"]
    assert grid.floors(2, 2)[0].headroom == math.inf and grid.floors(2, 2)[0].cover is None
    assert grid.floors(-5, 2) == []
    assert grid.walkable_area(2, region=(3.95, 2.95, 1.05, 1.05)) == pytest.approx(3 * 2)


def test_a_map_has_a_row_for_each_y(hall):
    grid = wb.Site(hall).grid
    level, = grid.levels()
    drawn = grid.headroom(level)
    assert np.isfinite(drawn.floor).sum() * drawn.cell**2 == pytest.approx(10 * 6)
    for y, headroom in (3.05, 2.2), (1.05, 0):
        column, row = ((np.array([5.05, y]) - drawn.origin) // drawn.cell).astype(int)
        assert drawn.headroom[row, column] == pytest.approx(headroom, abs=1e-3)


def test_maps_are_those_of_the_command(building, tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    ours.mkdir(), theirs.mkdir()
    command("grid", BUILDING, "--level=1", "--height=2", f"--png={theirs}/map.png",
            f"--ros={theirs}/map.yaml")
    grid = wb.Site(building).grid
    drawn = grid.headroom(grid.levels()[0])
    for name in "map.png", "map.yaml", "map.svg":
        drawn.save(ours / name, height=2)
    for name in "map.png", "map.yaml", "map.pgm":
        assert (ours / name).read_bytes() == (theirs / name).read_bytes()
    assert "Loading bay" in (ours / "map.svg").read_text()
    with pytest.raises(wb.ArgumentError, match="height"):
        drawn.save(ours / "robot.yaml")
