import pickle

import pytest

import wideberth as wb
from conftest import BUILDING, box, command

CRATE, WEST, EAST = (1, 0.8, 1), (1, 1, 0, 0), (9, 1, 0, 0)


def corridor(*obstacles):
    """A floor 2 m wide, with something across it for each name."""
    builder = wb.Builder()
    builder.add(*box((0, 0, -0.2), (10, 2, 0)), name="Floor", class_name="IfcSlab")
    builder.add(*box((0, 0, 1.1), (10, 2, 1.3)), name="Soffit", class_name="IfcBeam")
    for name in obstacles:
        builder.add(*box((5, 0, 0), (5.5, 2, 1)), name=name, class_name="IfcFurniture")
    return builder.finish()


def test_a_route_holds_until_something_is_put_in_its_way():
    route = pickle.loads(pickle.dumps(wb.route(corridor(), CRATE, WEST, EAST)))
    assert wb.verify(corridor(), route).verdict == "fits"
    assert wb.verify(corridor(), route, margin=0.15).blockers[0].element.name == "Soffit"
    later = wb.verify(corridor("Desk"), route)
    assert later.verdict == "blocked" and later.blockers[0].element.name == "Desk"
    assert wb.verify(wb.Site(corridor("Desk"), ignore="name:Desk"), route).verdict == "fits"


def test_a_model_is_set_up_as_the_routes_site_was():
    route = wb.route(wb.Site(corridor("Desk"), ignore="name:Desk"), CRATE, WEST, EAST)
    assert wb.verify(corridor("Desk"), route).verdict == "fits"
    assert wb.verify(wb.Site(corridor("Desk")), route).verdict == "blocked"
    with pytest.warns(wb.ModelWarning, match="name:Desk"):
        assert wb.verify(corridor("Chest"), route).verdict == "blocked"


def test_a_route_that_was_blocked_is_refused():
    with pytest.raises(wb.Error, match="fit"):
        wb.verify(corridor(), wb.route(corridor("Desk"), CRATE, WEST, EAST))


def test_the_answer_is_that_of_the_command(building, tmp_path):
    site = wb.Site(building, door_states={"name:Goods entrance": "leaf-off"}, forbid="name:Office",
                   costs={"ramp": 2}, protect="class:IfcWall")
    saved = tmp_path / "route.json"
    wb.route(site, (2, 0.8, 1.9), "room:Loading bay", "room:Plant room").save(saved)
    checked = wb.verify(building, saved)
    assert checked.verdict == "fits"
    assert checked.json == command("verify", saved, BUILDING, "--json")
