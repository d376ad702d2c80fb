import datetime as dt
import gzip
import json

import pytest

from support.command import triflow
from support.maps import LISBON, area, node, overpass_reply, places_of, town, write_map
from triflow_graph.domain.estimates import default_estimates
from triflow_graph.domain.money import Price
from triflow_graph.errors import InputError
from triflow_graph.tools.importers.osm import kinds as osm_kinds
from triflow_graph.tools.importers.osm.importer import import_osm
from triflow_graph.tools.pack.reader import open_pack

PORTO, VALENCIA, VALENCIA_VENEZUELA = (41.15, -8.61), (39.47, -0.376), (10.17, -68.0)

# The ways come before their nodes, as they do in many downloads.
XML = """<?xml version="1.0" encoding="UTF-8"?>
<osm version="0.6" generator="{generator}">
 <relation id="7"><member type="way" ref="5" role="outer"/><member type="way" ref="6" role="outer"/>
  <tag k="type" v="multipolygon"/><tag k="tourism" v="hotel"/><tag k="name" v="Pátio"/></relation>
 <way id="4"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="1"/>
  <tag k="tourism" v="museum"/><tag k="name" v="Museu"/></way>
 <way id="5"><nd ref="1"/><nd ref="2"/></way>
 <way id="6"><nd ref="1"/><nd ref="3"/><nd ref="2"/></way>
 <node id="1" lat="38.710" lon="-9.140"/><node id="2" lat="38.712" lon="-9.140"/>
 <node id="3" lat="38.712" lon="-9.142"/>
</osm>"""


@pytest.fixture
def pack(tmp_path):
    return tmp_path / "cities.pack"


@pytest.fixture
def add(tmp_path, pack):
    return lambda elements, city=None: import_osm(write_map(tmp_path / "map.json", elements), pack, city=city)


@pytest.fixture
def read(add, pack):
    def places(*elements):
        add([*town("Lisboa"), *elements])
        return places_of(pack, "Lisboa")

    return places


@pytest.mark.parametrize("generator", ["JOSM", "Overpass API 0.7.62"])
@pytest.mark.parametrize(
    "save", [bytes, gzip.compress, lambda text: b"\xef\xbb\xbf" + text], ids=["plain", "gz", "bom"]
)
def test_ways_and_relations_are_placed_whatever_the_file_is_called(tmp_path, pack, generator, save):
    (tmp_path / "export").write_bytes(save(XML.format(generator=generator).encode()))
    import_osm(tmp_path / "export", pack, city="Lisbon")
    found = {place.id: (name, place.lat, place.lon) for name, place in places_of(pack, "Lisbon").items()}
    assert found == {"osm:way/4": ("Museu", 38.711, -9.141), "osm:relation/7": ("Pátio", 38.711, -9.141)}


def test_overpass_centres_and_bounds_are_positions(read):
    tags = {"tourism": "museum"}
    bounds = {"minlat": 38.72, "minlon": -9.15, "maxlat": 38.73, "maxlon": -9.13}
    places = read(
        {"type": "way", "id": 1, "center": {"lat": 38.7, "lon": -9.1}, "nodes": [0], "tags": tags | {"name": "A"}},
        {"type": "relation", "id": 1, "bounds": bounds, "tags": tags | {"name": "B"}},
        {"type": "way", "id": 2, "nodes": [0], "tags": tags | {"name": "Nowhere"}},
    )
    assert [(places[name].lat, places[name].lon) for name in "AB"] == [(38.7, -9.1), (38.725, -9.14)]
    assert "Nowhere" not in places


def test_the_city_gets_its_zone_country_currency_names_and_credit(add, pack):
    tokyo = (35.68, 139.76)
    add([*town("東京", tokyo, name__en="Tokyo"), node("浅草寺", tokyo, tourism="attraction", name__en="Senso-ji")])
    city = open_pack(pack).cities["Tokyo"]
    assert (city.zone, city.country, city.currency, city.aliases) == ("Asia/Tokyo", "JP", "JPY", ("東京",))
    assert places_of(pack, "Tokyo")["Senso-ji"].aliases == ("浅草寺",)
    dataset = open_pack(pack).datasets[city.dataset]
    assert (dataset.licence, dataset.date) == ("ODbL", dt.date(2026, 11, 30))


@pytest.mark.parametrize(
    ("tags", "price"),
    [
        ({"fee": "no"}, Price(0, "EUR")),
        ({"fee": "yes"}, None),
        ({"charge": "6,50 €"}, Price(650, "EUR")),
        ({"charge": "EUR 12.5"}, Price(1250, "EUR")),
        ({"charge": "1,200 JPY/person"}, Price(120000, "JPY")),
        ({"charge": "8"}, Price(800, "EUR")),
        ({"charge": "0 EUR under 18; 10 EUR; 5 EUR reduced"}, Price(1000, "EUR", estimated=True)),
        ({"charge": "ask at the door"}, None),
    ],
)
def test_a_charge_is_a_price(read, tags, price):
    assert read(node("Museu", tourism="museum", **tags))["Museu"].price == price


def test_tags_become_features_and_silence_stays_unknown(read):
    places = read(
        node("Horta", amenity="restaurant", cuisine="Indian;fine_dining", diet__vegan="only", wheelchair="limited"),
        node("Grand", tourism="hotel", stars="4S", dog="no", smoking="outside", wheelchair="yes", check_in="14:30"),
        node("Museu de Arte", tourism="museum", opening_hours="Tu-Su 10:00-18:00"),
    )
    horta, grand, museum = places["Horta"], places["Grand"], places["Museu de Arte"]
    assert (horta.category, horta.tags, horta.hours) == ("fine_dining", ("indian", "fine dining"), None)
    assert horta.features == {"vegan": True, "vegetarian": True}
    assert (grand.hotel_class, grand.room_type, grand.check_in) == ("upscale", "private", 870)
    assert grand.features == {"wheelchair": True, "pets": False, "smoking": False}
    assert "art" in museum.tags and museum.hours == "Tu-Su 10:00-18:00"


def test_what_cannot_be_visited_is_left_out(read):
    zoo = (38.74, -9.17)
    places = read(
        node("Shut", tourism="museum", disused="yes"),
        node("Club", amenity="restaurant", access="private"),
        node("Metro", railway="station", station="subway"),
        node("School", amenity="school", building="yes", wikidata="Q1"),
        area("Zoo", zoo, tourism="zoo"),
        node("Lions", zoo, tourism="attraction"),
    )
    assert [name for name in places if not name.startswith("Lisboa")] == ["Zoo"]


def test_a_node_and_its_building_are_one_place_with_the_tags_of_both(read, pack):
    places = read(area("Sé", tourism="museum", wikidata="Q1"), node("Sé", tourism="museum", wheelchair="yes"))
    assert [place.name for place in open_pack(pack).places("Lisboa", "sight")].count("Sé") == 1
    assert places["Sé"].id.startswith("osm:way/") and places["Sé"].features["wheelchair"]


def test_a_part_does_not_lend_its_hours_to_the_whole(read):
    church = area("Sé", amenity="place_of_worship", building="cathedral", wikidata="Q1")
    places = read(church, node("Crypt", tourism="attraction", wikidata="Q1", opening_hours="Su 12:00-13:00"))
    assert (places["Sé"].hours, places["Sé"].aliases) == (None, ("Crypt",))


def test_every_category_has_an_estimate():
    estimates = default_estimates()
    tables = (osm_kinds.SIGHTS, osm_kinds.LESSER_SIGHTS, osm_kinds.NOTED_SIGHTS)
    sights = {category for table in tables for values in table.values() for category in values.values()}
    assert sights <= estimates.sight.keys() & estimates.visit_minutes.keys()
    assert {*osm_kinds.RESTAURANTS["amenity"].values()} <= estimates.restaurant.keys()
    assert {*osm_kinds.LODGINGS["tourism"].values()} <= estimates.lodging.keys()


def test_a_large_extract_is_cut_by_the_boundary(add, pack):
    boundary = area("Lisboa", degrees=0.02, boundary="administrative", admin_level="7")
    outside = [node("Beyond", north_km=3, tourism="museum"), node("Air", north_km=7, aeroway="aerodrome", iata="LIS")]
    add([*town("Lisboa", name__en="Lisbon"), boundary, *outside, *town("Porto", PORTO)], "lisbon")
    assert list(open_pack(pack).cities) == ["Lisbon"]
    assert {name for name in places_of(pack, "Lisbon") if not name.startswith("Lisboa")} == {"Air"}


def test_with_no_boundary_a_place_goes_to_the_nearer_town(add, pack):
    neighbour = town("Odivelas", (38.79, -9.14), place="town")
    add([*town("Lisboa"), node("Suburb", north_km=4, tourism="museum"), *neighbour], "Lisboa")
    assert set(places_of(pack, "Lisboa", "sight")) == {"Lisboa Museum", "Suburb"}


@pytest.mark.parametrize(("city", "cause"), [(None, "--city NAME"), ("Faro", "no city called Faro")])
def test_an_extract_of_several_cities_needs_one_of_their_names(add, pack, city, cause):
    with pytest.raises(InputError, match=cause) as error:
        add([*town("Lisboa"), *town("Porto", PORTO)], city)
    assert "Lisboa, Porto" in str(error.value) and not pack.exists()


def test_two_cities_of_one_name_stay_apart_and_repeats_change_nothing(add, pack):
    spanish, venezuelan = town("Valencia", VALENCIA), town("Valencia", VALENCIA_VENEZUELA)
    for elements in (spanish, venezuelan, spanish, venezuelan):
        add(elements)
    opened = open_pack(pack)
    assert {name: city.country for name, city in opened.cities.items()} == {
        "Valencia": "ES",
        "Valencia, Venezuela": "VE",
    }
    assert opened.cities["Valencia, Venezuela"].aliases == ("Valencia",)
    assert sum(opened.place_counts().values()) == 12


def test_a_newer_extract_replaces_only_the_ground_that_it_covers(add, pack):
    core = town("Lisboa")
    add([*core, node("Gone", north_km=0.15, tourism="museum"), node("Far", north_km=5, tourism="museum")])
    add(core)
    assert set(places_of(pack, "Lisboa", "sight")) == {"Lisboa Museum", "Far"}


WHOLE = json.dumps(overpass_reply(town("Lisboa", LISBON))).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"name,lat,lon\n", "not an OpenStreetMap file"),
        (b"<html><body>Busy</body></html>", "not a whole OpenStreetMap file"),
        (WHOLE[:300], "cut off"),
        (XML.encode()[:600], "cut off"),
        (b'{"type": "FeatureCollection"}', "not an Overpass reply"),
        (b'{"elements": [7]}', "malformed"),
        (b'{"elements": []}', "no named sight"),
        (WHOLE[:-1] + b', "remark": "runtime error: Query timed out"}', "partial"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_the_pack_is_untouched(add, pack, tmp_path, content, cause):
    add(town("Porto", PORTO))
    before = pack.read_bytes()
    (tmp_path / "bad").write_bytes(content)
    outcome = triflow("data", "import", "osm", tmp_path / "bad", "--into", pack, "--city", "Lisboa")
    assert outcome.status == 2 and cause in outcome.err
    assert pack.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "at", "expected"),
    [
        ("Hanoi", (21.03, 105.85), ("VN", "VND")),
        ("Ubon", (15.24, 104.85), ("TH", "THB")),
        ("Pristina", (42.66, 21.16), ("XK", "EUR")),
        ("Vranje", (42.55, 21.9), ("RS", "RSD")),
    ],
)
def test_a_city_in_a_neighbours_zone_keeps_its_own_country(tmp_path, name, at, expected):
    import_osm(write_map(tmp_path / "map.json", town(name, at)), tmp_path / "pack")
    found = open_pack(tmp_path / "pack").cities[name]
    assert (found.country, found.currency) == expected


def test_temporarily_closed_is_closed(tmp_path):
    shut = node("Tile Museum", tourism="museum", opening_hours="Temporarily closed")
    import_osm(write_map(tmp_path / "map.json", [*town("Lisbon"), shut]), tmp_path / "pack")
    assert places_of(tmp_path / "pack", "Lisbon")["Tile Museum"].hours == "off"


@pytest.mark.parametrize(
    ("at", "tags", "price"),
    [
        ((29.37, 47.98), {"charge": "2.500 KWD"}, Price(250, "KWD")),
        ((19.43, -99.13), {"charge": "US$15"}, Price(1500, "USD")),
        ((19.43, -99.13), {"charge": "$15"}, Price(1500, "MXN")),
        (LISBON, {"charge": "1.500 EUR"}, Price(150000, "EUR")),
        (LISBON, {"charge": "9 EUR", "fee__conditional": "no @ Su"}, Price(900, "EUR", estimated=True)),
        (LISBON, {"fee": "no", "fee__conditional": "yes @ (May-Sep)"}, None),
    ],
)
def test_a_charge_is_read_as_its_country_writes_it(add, pack, at, tags, price):
    add([*town("Town", at), node("Fort", at, 0.5, historic="fort", **tags)])
    assert places_of(pack, "Town")["Fort"].price == price


def test_a_place_has_a_readable_name_a_description_an_address_and_a_site(read):
    facts = {"addr__street": "Rua Nova", "addr__housenumber": "12", "start_date": "1884-06", "architect": "A. Silva"}
    places = read(
        node("Museu de Arte", tourism="museum", name__en="Art Museum", website="arte.example/visit", **facts),
        node("寿司", amenity="restaurant", name__ja_rm="Sushiya", cuisine="sushi", website="ask at the door"),
    )
    museum, sushi = places["Museu de Arte"], places["寿司"]
    assert (museum.title, museum.address, museum.url) == ("Art Museum", "Rua Nova 12", "https://arte.example/visit")
    assert museum.description == "Museum of art from 1884, by A. Silva"
    assert (sushi.title, sushi.description, sushi.url) == ("Sushiya", "Restaurant (sushi)", None)


def test_facilities_stairs_and_roofs_are_features(read):
    places = read(
        node("Spa", tourism="hotel", internet_access="wlan", sauna="yes", parking="underground", breakfast="no"),
        node("Lookout", tourism="viewpoint", man_made="tower", tower__type="observation", height="30"),
        node("Green", leisure="park"),
    )
    assert places["Spa"].features == {"wifi": True, "sauna": True, "parking": True, "breakfast": False}
    assert places["Lookout"].features["stairs"] and places["Green"].features == {"indoor": False}
    assert places["Lisboa Museum"].features == {"indoor": True}


def test_an_address_is_found_as_people_write_it(add, pack):
    houses = [("West 3rd Street", "10", 0.1), ("West 3rd Street", "80", 0.3), ("3rd Street", "10", 0.2)]
    add(
        [
            *town("Lisboa"),
            *(node("", north_km=km, addr__street=street, addr__housenumber=n) for street, n, km in houses),
        ]
    )

    def km_north(text):
        found = open_pack(pack).locate_address("Lisboa", text)
        return found and round((found[0] - LISBON[0]) * 111.2, 1)

    written = ("10 W 3rd St., Lisboa", "West Third Street 76", "3rd Street 10", "10 Mill Lane")
    assert list(map(km_north, written)) == [0.1, 0.3, 0.2, None]


def test_a_scattered_site_lies_at_its_largest_part(read):
    parts = [area("", (38.70, -9.14), 0.0002), area("", (38.72, -9.12), 0.0004)]
    members = [{"type": "way", "ref": one["id"], "role": "villa", "geometry": one["geometry"]} for one in parts]
    tags = {"type": "site", "tourism": "museum", "name": "Two Villas"}
    museum = read({"type": "relation", "id": 1, "members": members, "tags": tags})["Two Villas"]
    assert (museum.lat, museum.lon) == (38.72, -9.12)


def test_a_long_thin_city_keeps_its_far_end_and_loses_strays(add, pack):
    crowd = [node(f"Table {n}", north_km=n / 100, amenity="restaurant") for n in range(80)]
    avenue = [node(f"Museum {km}", north_km=km, tourism="museum") for km in range(1, 19)]
    add([*crowd, *avenue, node("Stray", north_km=-25, tourism="museum")], "Lisboa")
    assert set(places_of(pack, "Lisboa", "sight")) == {one["tags"]["name"] for one in avenue}


def test_a_metropolis_reaches_up_to_the_towns_around_it(add, pack):
    across = town("Almada", (38.79, -9.105), place="town")
    add([*town("Lisboa", population="8000000"), node("Uptown", north_km=9, tourism="museum"), *across], "Lisboa")
    assert set(places_of(pack, "Lisboa", "sight")) == {"Lisboa Museum", "Uptown"}


def test_a_site_that_is_made_of_points_alone_lies_at_one_of_them(read):
    members = [{"type": "node", "ref": n, "lat": 38.70 + n / 100, "lon": -9.14 + n / 100} for n in range(2)]
    tags = {"type": "site", "tourism": "museum", "name": "Two Rooms"}
    assert read({"type": "relation", "id": 1, "members": members, "tags": tags})["Two Rooms"].lat in (38.70, 38.71)


@pytest.mark.parametrize(
    ("at", "written"), [((40.75, -73.98), "12 Main"), ((48.86, 2.35), "12 Main"), (PORTO, "Main 12")]
)
def test_an_address_is_written_as_its_country_writes_it(add, pack, at, written):
    add([*town("Town", at), node("Fort", at, 0.5, historic="fort", addr__street="Main", addr__housenumber="12")])
    assert places_of(pack, "Town")["Fort"].address == written


def test_a_sight_and_its_own_museum_speak_for_each_other(read):
    known = {"tourism": "attraction", "heritage": "1", "wikidata": "Q5000", "wikipedia": "pt:Sé"}
    places = read(
        node("Sé", north_km=1, amenity="place_of_worship", building="cathedral", **known),
        node("Tesouro", north_km=1.05, tourism="museum"),
        node("Tesouro Real", north_km=2, tourism="museum"),
        node("Daion-ji", north_km=3, amenity="place_of_worship", religion="buddhist"),
        node("Daion-ji Museum", north_km=3.2, tourism="museum"),
        node("Shoun-ji", north_km=3.1, amenity="place_of_worship", religion="buddhist"),
    )
    assert places["Tesouro Real"].prominence < 0.5 < 0.75 < places["Tesouro"].prominence < places["Sé"].prominence
    assert places["Shoun-ji"].prominence < places["Daion-ji Museum"].prominence < places["Daion-ji"].prominence
    assert default_estimates().visit_length(places["Daion-ji"]) >= 60


def test_a_chain_s_article_is_not_its_outlet_s_and_what_says_it_is_shut_is_left_out(read):
    facts = {"amenity": "restaurant", "cuisine": "burger", "wikidata": "Q38000", "website": "https://table.example"}
    places = read(
        node("Burger Barn", brand="Burger Barn", **facts),
        node("Tasca", north_km=1, amenity="restaurant", cuisine="regional"),
        node("Star Walk", tourism="attraction", description="Closed due to construction"),
    )
    assert places["Burger Barn"].prominence < places["Tasca"].prominence and "Star Walk" not in places
