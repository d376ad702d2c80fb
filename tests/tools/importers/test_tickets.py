"""Sights that look free in the data and are not: decks, towers and islands."""

import pytest

from support.maps import LISBON, area, node, places_of, town, write_map
from triflow_graph import plan
from triflow_graph.domain.estimates import default_estimates
from triflow_graph.domain.marks import BY_BOAT
from triflow_graph.domain.money import Price
from triflow_graph.tools.importers.osm import import_osm
from triflow_graph.tools.importers.wikivoyage import import_wikivoyage

OFFSHORE = (LISBON[0] - 0.03, LISBON[1])
MAINLAND = [*town("Lisboa"), *(node(f"Inn {n}", north_km=n / 20, amenity="restaurant") for n in range(30))]
STATUE = node("Great Statue", OFFSHORE, tourism="attraction", historic="monument", fee="no")
ISLET = area("Pedra", OFFSHORE, place="islet")
QUAY = node("Pedra Quay", OFFSHORE, 0.1, amenity="ferry_terminal")


@pytest.fixture
def pack(tmp_path):
    return tmp_path / "city.pack"


@pytest.fixture
def mapped(tmp_path, pack):
    def imported(*elements):
        import_osm(write_map(tmp_path / "map.json", [*MAINLAND, *elements]), pack, city="Lisboa")
        return places_of(pack, "Lisboa")

    return imported


@pytest.mark.parametrize(
    ("tags", "is_paid"),
    [
        ({"website": "https://www.cloudterracelisboa.example/"}, True),
        ({"level": "52"}, True),
        ({"location": "roof", "opening_hours": "10:00-22:00"}, True),
        ({"description": "An observation deck", "website": "https://tickets.example/"}, True),
        ({}, False),
        ({"website": "https://parks.example/cloud-terrace"}, False),
        ({"natural": "peak", "website": "https://cloudterrace.example/"}, False),
    ],
)
def test_a_viewpoint_on_a_building_has_a_ticket_and_one_on_a_hill_has_none(mapped, tags, is_paid):
    place = mapped(node("Cloud Terrace", tourism="viewpoint", **tags))["Cloud Terrace"]
    assert (default_estimates().place_price(place, "EUR").cents > 0) == is_paid
    assert (default_estimates().visit_length(place) >= 60) == is_paid
    assert not place.features.get("stairs") or "natural" in tags


def test_a_viewpoint_within_a_high_rise_is_its_deck(mapped):
    block = area("Bank House", degrees=0.0003, building="office", height="250", wikidata="Q90000000")
    places = mapped(block, node("Summit", tourism="viewpoint"), node("Bench", north_km=0.2, tourism="viewpoint"))
    assert (places["Summit"].category, places["Bench"].category) == ("tower", "viewpoint")


def test_a_free_sight_on_an_island_costs_the_boat_and_the_plan_says_so(mapped, pack):
    mapped(STATUE, ISLET, QUAY, node("Pedra Grill", OFFSHORE, 0.05, amenity="restaurant"))
    result = plan(
        {"destinations": ["Lisboa"], "start": "2027-05-04", "days": 1, "must_see": ["Great Statue"]}, data=pack
    )
    (visit,) = (item for item in result.itinerary.items("visit") if item.name == "Great Statue")
    assert visit.estimated and visit.cost > 0 and (visit.end - visit.start).seconds >= 90 * 60
    assert visit.description == "Monument, reached by boat"
    assert any(note.startswith("The ferry to Great Statue") for note in result.confirm)
    assert "Pedra Grill" not in [meal.name for meal in result.itinerary.items("meal") if meal.meal == "dinner"]


@pytest.mark.parametrize(
    ("around", "is_by_boat"),
    [
        ([ISLET, QUAY], True),
        ([node("Pedra Island", OFFSHORE, 0.1, amenity="ferry_terminal")], True),
        ([QUAY], False),  # a village on the far shore
        ([ISLET, node("Central", railway="station")], False),  # no boat calls
        ([ISLET, QUAY, node("Pedra Halt", OFFSHORE, 0.2, railway="station")], False),
        ([ISLET, QUAY, *(node(f"Stall {n}", OFFSHORE, 0.3 * n, amenity="cafe") for n in range(1, 11))], False),
    ],
)
def test_an_island_needs_a_boat_only_if_one_calls_and_nothing_else_leads_there(mapped, around, is_by_boat):
    places = mapped(STATUE, *around)
    assert (BY_BOAT in places["Great Statue"].extra) == is_by_boat
    assert BY_BOAT not in places["Lisboa Museum"].extra


def test_a_real_map_with_no_quays_and_no_shore(shared_data, pack):
    import_osm(shared_data / "world" / "osm" / "manhattan-2023.json", pack, city="New York")
    sights = places_of(pack, "New York", "sight")
    by_boat = {name for name, place in sights.items() if BY_BOAT in place.extra}
    assert {"Statue of Liberty", "Ellis Island Immigration Museum", "Fort Jay"} <= by_boat
    assert max(sights[name].lat for name in by_boat) < 40.7  # nothing on Manhattan itself
    assert sights["Statue of Liberty"].price is None and sights["Top of the Rock"].category == "tower"


def test_what_a_guide_says_of_towers_museums_and_islands(mapped, pack, tmp_path):
    mapped(STATUE, ISLET, QUAY)
    (tmp_path / "Lisboa.wiki").write_text(
        f"""==See==
* {{{{see|name=Great Statue|lat={OFFSHORE[0]}|long={OFFSHORE[1]}|price=Free}}}}
* {{{{see|name=Fire Tower|lat=38.72|long=-9.14|price=€7 for the lift (€2 children); the rest is free}}}}
* {{{{see|name=Clock Tower|lat=38.73|long=-9.14|content=It strikes the hours.}}}}
* {{{{see|name=Academy|lat=38.74|long=-9.14|price=€20|content=A fine museum of stones. Go early.}}}}
""",
        encoding="utf-8",
    )
    import_wikivoyage(tmp_path / "Lisboa.wiki", pack, city="Lisboa")
    places = places_of(pack, "Lisboa")
    assert places["Great Statue"].price is None
    assert places["Fire Tower"].price == Price(700, "EUR")
    assert [places[name].category for name in ("Fire Tower", "Clock Tower", "Academy")] == [
        "tower",
        "monument",
        "museum",
    ]


@pytest.mark.parametrize(
    ("others", "link"),
    [
        ({"contact__website": "art.example", "email": "info@art.example"}, "https://art.example"),
        ({"contact__website": "art.example"}, "https://www.hall.example/"),
    ],
)
def test_of_links_that_disagree_the_one_borne_out_is_taken(mapped, others, link):
    assert (
        mapped(node("Art House", tourism="museum", website="https://www.hall.example/", **others))["Art House"].url
        == link
    )


@pytest.mark.parametrize(("fee", "is_paid"), [({}, True), ({"fee": "no"}, False)])
def test_a_temple_that_is_seen_with_its_museum_costs_what_that_may(mapped, fee, is_paid):
    temple = node("Lotus Temple", north_km=1, amenity="place_of_worship", religion="buddhist", architect="山田")
    place = mapped(temple, node("Lotus Temple Museum", north_km=1.1, tourism="museum", **fee))["Lotus Temple"]
    assert (default_estimates().place_price(place, "EUR").cents > 0) == is_paid
    assert place.description == "Buddhist temple"
