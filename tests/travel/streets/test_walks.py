"""Walks along the streets of made-up towns."""

import itertools
import math
import random
import subprocess
import sys

import polyline
import pytest

from support.maps import write_map
from support.streets import places, point, river_town, way
from triflow_graph.domain.facts import Moving
from triflow_graph.domain.places import Point, km_between
from triflow_graph.tools.importers.osm import import_osm
from triflow_graph.tools.pack.reader import open_pack
from triflow_graph.tools.pack.travel import travel_in, walking_in

HOTEL, MUSEUM = point(100, -10), point(100, 210)
BY_THE_STEPS, BY_THE_BRIDGE = 0.42, 1.22


def walk(pack, start, end, **moving):
    return walking_in(open_pack(pack)).walk(start, end, Moving(**moving), traced=True)


def km_along(path):
    points = [Point(name="", lat=lat, lon=lon) for lat, lon in polyline.decode(path)]
    return sum(itertools.starmap(km_between, itertools.pairwise(points)))


@pytest.mark.parametrize(("step_free", "km", "minutes"), [(False, BY_THE_STEPS, 6), (True, BY_THE_BRIDGE, 16)])
def test_a_walk_crosses_the_river_where_the_party_can(tmp_path, step_free, km, minutes):
    hop = walk(river_town(tmp_path), HOTEL, MUSEUM, step_free=step_free)
    assert (hop.minutes, hop.source) == (minutes, "streets")
    assert [hop.way_km, km_along(hop.path)] == pytest.approx([km, km], abs=0.004)


@pytest.mark.parametrize(
    ("crossing", "usual", "step_free"),
    [
        ({"highway": "footway"}, BY_THE_STEPS, BY_THE_STEPS),
        ({"highway": "steps", "ramp__wheelchair": "yes"}, BY_THE_STEPS, BY_THE_STEPS),
        ({"highway": "path", "wheelchair": "no"}, BY_THE_STEPS, BY_THE_BRIDGE),
        ({"highway": "motorway"}, BY_THE_BRIDGE, BY_THE_BRIDGE),
        ({"highway": "primary", "foot": "no"}, BY_THE_BRIDGE, BY_THE_BRIDGE),
        ({"highway": "primary", "tunnel": "yes"}, BY_THE_BRIDGE, BY_THE_BRIDGE),
        ({"highway": "service", "access": "private"}, BY_THE_BRIDGE, BY_THE_BRIDGE),
        ({"highway": "service", "access": "private", "foot": "yes"}, BY_THE_STEPS, BY_THE_STEPS),
        ({"highway": "construction"}, BY_THE_BRIDGE, BY_THE_BRIDGE),
    ],
)
def test_the_tags_say_who_may_take_a_way(tmp_path, crossing, usual, step_free):
    pack = river_town(tmp_path, crossing=crossing)
    found = [walk(pack, HOTEL, MUSEUM, step_free=one).way_km for one in (False, True)]
    assert found == pytest.approx([usual, step_free], abs=0.004)


def test_ways_that_cross_with_no_shared_node_do_not_meet(tmp_path):
    flyover = way((100, -60), (100, 260), highway="footway", bridge="yes")
    assert walk(river_town(tmp_path, flyover), HOTEL, MUSEUM).way_km == pytest.approx(BY_THE_STEPS, abs=0.004)


def test_a_scrap_of_path_that_joins_nothing_is_not_a_places_way_out(tmp_path):
    scrap = way((90, -11), (110, -11), highway="footway")
    assert walk(river_town(tmp_path, scrap), HOTEL, MUSEUM).way_km == pytest.approx(BY_THE_STEPS, abs=0.004)


def test_a_bank_that_only_steps_reach_is_ridden_to_with_a_wheelchair(tmp_path):
    stairs = way((600, 200), (600, 400), highway="steps")
    pack = river_town(tmp_path, stairs, way((600, 400), (500, 400), highway="footway"))
    travel, top = travel_in(open_pack(pack), ["Lisbon"]), point(520, 405)
    modes = [travel.hop(MUSEUM, top, Moving(step_free=one, usual_walk_minutes=25)).mode for one in (False, True)]
    assert modes == ["walk", "ride"]
    assert travel.hop(MUSEUM, top, Moving(step_free=True)).note == "an estimate; the map has no way without steps"


def test_a_ride_between_neighbours_says_how_far_round_the_walk_is(tmp_path):
    hop = travel_in(open_pack(river_town(tmp_path)), ["Lisbon"]).hop(
        HOTEL, MUSEUM, Moving(step_free=True, usual_walk_minutes=10)
    )
    assert (hop.mode, hop.note) == ("ride", "an estimate; the way without steps is 1.2 km")


def test_beyond_the_streets_the_estimate_stands(tmp_path):
    hop = walk(river_town(tmp_path), HOTEL, point(100, -1010))
    assert (hop.minutes, hop.source, hop.way_km, hop.path) == (17, "estimate:travel-time", None, None)


@pytest.mark.parametrize("seed", range(4))
def test_walks_paths_and_the_matrix_agree_with_brute_force_on_a_broken_grid(tmp_path, seed):
    rng, corners = random.Random(seed), list(itertools.product(range(0, 3000, 500), repeat=2))
    sides = [(a, b) for a, b in itertools.combinations(corners, 2) if math.dist(a, b) == 500]
    sides = [(a, b) for a, b in sides if a[1] == b[1] or a[0] == 0 or rng.random() < 0.4]
    metres = {(a, b): 0 if a == b else math.inf for a in corners for b in corners}
    metres |= {pair: 500 for side in sides for pair in (side, side[::-1])}
    for via, a, b in itertools.product(corners, repeat=3):
        metres[a, b] = min(metres[a, b], metres[a, via] + metres[via, b])
    far = {"type": "node", "id": 1, "lat": point(2500, 2500).lat, "lon": point(2500, 2500).lon}
    elements = [*places(), far | {"tags": {"name": "Far", "amenity": "cafe"}}]
    grid = write_map(tmp_path / "grid.json", [*elements, *(way(*side, highway="residential") for side in sides)])
    import_osm(grid, tmp_path / "grid.pack")

    chosen = [(side, rng.uniform(0.1, 0.9)) for side in rng.sample(sides, 8)]
    spots = [point(a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])) for (a, b), t in chosen]
    exits = [((a, 500 * t), (b, 500 * (1 - t))) for (a, b), t in chosen]
    walking = walking_in(open_pack(tmp_path / "grid.pack"))
    hops = {(i, j): walking.walk(spots[i], spots[j], Moving(), traced=True) for i in range(8) for j in range(i)}
    table = walking.minutes(spots, spots, Moving(), 200)
    for (i, j), hop in hops.items():
        km = min(out + metres[a, b] + back for a, out in exits[i] for b, back in exits[j]) / 1000
        assert [hop.way_km, km_along(hop.path)] == pytest.approx([km, km], rel=0.005, abs=0.003)
        assert math.ceil(table[i, j]) == math.ceil(table[j, i]) == hop.minutes


def test_a_plan_in_a_town_with_no_streets_loads_none_of_this():
    program = (
        "import sys, triflow_graph\n"
        "assert triflow_graph.plan('Two days in Amberport from 4 May 2027').ok\n"
        "assert not [name for name in sys.modules if name.startswith(('scipy', 'shapely'))]\n"
        "assert 'triflow_graph.travel.streets' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
