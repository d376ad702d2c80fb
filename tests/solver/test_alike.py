"""One place is weighed for all of its sort, which must change nothing."""

from dataclasses import replace
from itertools import product

import pytest

from support.worlds import world_for
from triflow_graph.domain.policy import REALISTIC
from triflow_graph.domain.request import Request
from triflow_graph.domain.trip import Trip
from triflow_graph.solver import problem
from triflow_graph.solver.alike import sort_of
from triflow_graph.tools.pack.home import BUNDLED_PACK
from triflow_graph.tools.pack.reader import open_pack

TRIP = {"destinations": ["Helsinki"], "start": "2027-05-04", "days": 2, "people": 3}
KINDS = ("sight", "restaurant", "lodging")
NAMES = ("Sushi Corner", "Toy House", "Vegan Garden", "Старый дом")
FEATURES = ({}, {"wheelchair": True, "vegan": True, "pets": True})


def with_lookalikes(world):
    """Adds copies of some places, which differ only in name, position and features."""
    places = dict(world.places)
    originals = [place for kind in KINDS for place in world.places_in("Helsinki", kind)[::9]]
    for number, (place, name, features) in enumerate(product(originals, NAMES, FEATURES)):
        changes = {"name": name, "title": None, "lat": 60 + number / 10_000, "features": features, "extra": {}}
        places[f"copy{number}"] = replace(place, id=f"copy{number}", **changes)
    return replace(world, places=places)


def shelves(trip):
    found = problem.Problem(trip)
    return [(one.place.id, one.cost, one.gain) for kind in KINDS for one in found.candidates("Helsinki", kind)]


@pytest.mark.parametrize(
    "asked",
    [
        {},
        {"budget": 400, "pace": "relaxed"},
        {"children": 1, "child_ages": [4]},
        {"interests": ["toy"]},
        {"must_see": ["Toy House"]},
        {"cuisines": ["sushi"]},
        {"diets": ["vegan"]},
        {"wheelchair": True},
        {"house_rules": ["pets"]},
        {"hotel_class": "midscale", "room_type": "private"},
    ],
    ids=str,
)
def test_the_shelves_are_as_if_each_place_were_weighed_alone(asked, monkeypatch):
    request = Request(**TRIP, **asked)
    trip = Trip(request, REALISTIC, with_lookalikes(world_for(request, open_pack(BUNDLED_PACK))))
    tables = trip.world.places_in("Helsinki", "restaurant")
    assert len(set(map(sort_of, tables))) < len(tables)

    by_sort = shelves(trip)
    monkeypatch.setattr(problem, "tells_apart", lambda *_: True)
    assert by_sort == shelves(trip)
