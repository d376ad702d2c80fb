import json

import pytest

from support.command import triflow
from support.maps import node, places_of, write_map
from support.saved_places import gpx, kml, kmz, takeout
from triflow_graph import plan
from triflow_graph.domain.marks import SAVED
from triflow_graph.tools.importers.osm import import_osm
from triflow_graph.tools.importers.saved import import_saved
from triflow_graph.tools.pack import open_pack
from triflow_graph.tools.pack.home import BUNDLED_PACK

# An art dealer that the bundled map has and ranks low, and a place that it lacks.
KNOWN, NEW = "G12 Galleria", ("Secret Sauna Terrace", 60.1701, 24.9502)


@pytest.fixture
def pack(tmp_path):
    (tmp_path / "my.pack").write_bytes(BUNDLED_PACK.read_bytes())
    return tmp_path / "my.pack"


@pytest.fixture
def save(tmp_path, pack):
    def run(format, content, *options):
        (tmp_path / "saved").write_bytes(content)
        return triflow("data", "import", format, tmp_path / "saved", "--into", pack, *options)

    return run


@pytest.mark.parametrize(("format", "write"), [("kml", kml), ("kml", kmz), ("gpx", gpx), ("geojson", takeout)])
def test_saved_places_are_joined_or_added_and_then_visited(save, pack, format, write):
    before = places_of(pack, "Helsinki")
    outcome = save(format, write([(KNOWN, before[KNOWN].lat + 0.0003, before[KNOWN].lon), NEW, ("Far", 10, 10)]))
    assert "Added 2 saved places" in outcome.err and "Skipped 1: not near a city" in outcome.err
    assert places_of(pack, "Helsinki").keys() - before.keys() == {NEW[0]}
    visits = plan("Two days in Helsinki from 4 May 2027", data=pack).itinerary.items("visit")
    assert {visit.name for visit in visits if "saved places" in visit.why} == {KNOWN, NEW[0]}


def test_a_saved_restaurant_is_a_meal_and_a_new_file_replaces_the_old(save, pack):
    save("kml", kml([NEW]))
    save("kml", kml([("Trattoria Nonna", *NEW[1:])]))
    places = places_of(pack, "Helsinki")
    assert NEW[0] not in places and places["Trattoria Nonna"].description == "Go early"
    meals = plan("One day in Helsinki on 4 May 2027", data=pack).itinerary.items("meal")
    assert "Trattoria Nonna" in [meal.name for meal in meals]


def test_a_named_city_is_made_if_the_pack_lacks_it(save, pack):
    assert save("gpx", gpx([("Old Fort", 58.38, 26.72)]), "--city", "Tartu").status == 0
    assert list(places_of(pack, "Tartu")) == ["Old Fort"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"name,lat\n", "not a KML, GPX or GeoJSON"),
        (kml([NEW])[:150], "cut off"),
        (kmz([NEW])[:150], "cut off"),
        (kml([]), "no named places"),
        (kml([("Far", 10, 10)]), "--city NAME"),
        (b'{"features": [7]}', "malformed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_the_pack_is_untouched(save, pack, content, cause):
    outcome = save("kml", content)
    assert outcome.status == 2 and cause in outcome.err and pack.read_bytes() == BUNDLED_PACK.read_bytes()


MAP = [
    node("Lisboa", place="city"),
    node("Sky Tower", north_km=1, tourism="attraction", wikidata="Q5", wikipedia="en:Sky Tower"),
    node("Budget Inn Old Harbour", north_km=2, tourism="hotel"),
    node("House of", north_km=3, amenity="restaurant"),
    node("Miradouro", north_km=4, amenity="restaurant"),
    node("Miradouro", north_km=5, tourism="viewpoint"),
    node("Sanzenin temple", north_km=6, amenity="place_of_worship"),
    node("Royal Park", north_km=7, leisure="park"),
    node("Meridian Lisboa Downtown", north_km=8, tourism="hotel"),
    node("Pier 39", north_km=10, tourism="attraction"),
    node("Ribeira Market", north_km=11, amenity="marketplace"),
]


@pytest.mark.parametrize(
    ("name", "north_km", "folder", "joined"),
    [
        ("Sky Tower Lisboa", 1.2, "", ("sight", "Sky Tower")),
        ("Himmelsturm", 1.005, "", ("sight", "Sky Tower")),
        ("Sky Tower Hotel", 1.05, "", None),
        ("Grill at Sky Tower", 1.05, "", None),
        ("Sky Tower Post Office", 1.2, "", None),
        ("Old Harbour", 2.05, "", None),
        ("Pork Chop House", 3.03, "Food", None),
        ("Miradouro", 4.01, "", ("restaurant", "Miradouro")),
        ("Sanzen-in", 6.2, "", ("sight", "Sanzenin temple")),
        ("Royal Park", 9, "", ("sight", "Royal Park")),
        ("Meridian Hotel & Towers", 8.005, "", ("lodging", "Meridian Lisboa Downtown")),
        ("Pier 33", 10.1, "", None),
        ("Ribeira Market", 11.05, "Food", ("sight", "Ribeira Market")),
    ],
)
def test_a_pin_is_joined_to_the_place_that_it_means_and_to_no_neighbour(tmp_path, name, north_km, folder, joined):
    pack, spot = tmp_path / "city.pack", node(name, north_km=north_km)
    import_osm(write_map(tmp_path / "map.json", MAP), pack)
    pin = {"geometry": {"coordinates": [spot["lon"], spot["lat"]]}, "properties": {"name": name, "category": folder}}
    (tmp_path / "pins").write_text(json.dumps({"features": [pin]}))
    import_saved(tmp_path / "pins", pack)
    places = (one for kind in ("sight", "restaurant", "lodging") for one in open_pack(pack).places("Lisboa", kind))
    [saved] = [place for place in places if SAVED in place.extra]
    assert ((saved.kind, saved.name) if saved.id.startswith("osm:") else None) == joined
