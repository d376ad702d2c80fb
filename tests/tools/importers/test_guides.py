"""Wikivoyage and Wikidata from files, joined to a map."""

import json
from itertools import permutations
from xml.sax.saxutils import escape

import pytest

from support.command import triflow
from support.guides import CITY_PAGE, DISTRICT_PAGE, ENTITIES, mapped_city
from support.maps import places_of, town, write_map
from triflow_graph import plan
from triflow_graph.domain.dining import cuisines_described
from triflow_graph.domain.money import Price
from triflow_graph.tools.importers.blurbs import one_line
from triflow_graph.tools.importers.osm import import_osm
from triflow_graph.tools.importers.wikidata import import_wikidata
from triflow_graph.tools.importers.wikivoyage import import_wikivoyage
from triflow_graph.tools.pack.reader import open_pack


@pytest.fixture
def pack(tmp_path):
    return tmp_path / "cities.pack"


@pytest.fixture
def steps(tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages" / "Lisbon.wiki").write_text(CITY_PAGE, encoding="utf-8")
    (tmp_path / "pages" / "baixa.wiki").write_text(DISTRICT_PAGE, encoding="utf-16")
    (tmp_path / "items.json").write_text(json.dumps(ENTITIES))
    write_map(tmp_path / "map.json", mapped_city())
    return {
        "map": lambda pack: import_osm(tmp_path / "map.json", pack, city="Lisbon"),
        "guide": lambda pack: import_wikivoyage(tmp_path / "pages", pack),
        "wikidata": lambda pack: import_wikidata(tmp_path / "items.json", pack),
    }


def test_listings_join_the_map_by_id_then_by_position_and_name(steps, pack):
    steps["map"](pack)
    before = places_of(pack, "Lisbon")
    steps["guide"](pack)
    after = places_of(pack, "Lisbon")
    assert after.keys() - before.keys() == {"Hidden Garden", "Pensão Sol"}

    museum, mapped = after["Museu do Azulejo"], before["Museu do Azulejo"]
    assert (museum.id, museum.lat, museum.title) == (mapped.id, mapped.lat, "Tile Museum")
    assert (museum.price, museum.hours) == (Price(800, "EUR"), "Tu-Su 10:00-18:00")
    assert museum.description == "Five centuries of tiles, in a convent by the river, with a long panorama."
    assert museum.prominence > mapped.prominence
    assert after["Lisboa Table 2"].price == Price(1500, "EUR", estimated=True)
    assert before["Elevador"].prominence < 0.5 < 0.8 <= after["Elevador"].prominence
    assert (after["Pensão Sol"].hotel_class, after["Pensão Sol"].price.basis) == ("economy", "room_night")


def test_wikidata_names_places_and_measures_their_fame(steps, pack):
    for step in steps.values():
        report = step(pack)
    places = places_of(pack, "Lisbon")
    assert report.added["Wikidata items"] == 2
    assert places["Museu do Azulejo"].title == "National Tile Museum"
    assert (places["River Tower"].lat, places["River Tower"].lon) == (38.705, -9.15)
    assert places["River Tower"].prominence > places["Hidden Garden"].prominence


def test_neither_the_order_of_imports_nor_repeats_change_the_result(steps, tmp_path):
    orders = [(*order, "wikidata") for order in permutations(("map", "guide"))] + [(*steps, "guide", "map")]
    results = []
    for number, order in enumerate(orders):
        for name in order:
            steps[name](tmp_path / f"{number}.pack")
        results.append(
            (places_of(tmp_path / f"{number}.pack", "Lisbon"), open_pack(tmp_path / f"{number}.pack").place_counts())
        )
    assert results[0] == results[1] == results[2]


def test_a_newer_page_takes_back_what_the_older_said(steps, pack, tmp_path):
    steps["map"](pack)
    steps["guide"](pack)
    (tmp_path / "baixa.wiki").write_text("{{see|name=New Bridge|lat=38.7|long=-9.14}}")
    import_wikivoyage(tmp_path / "baixa.wiki", pack)
    places = places_of(pack, "Lisbon")
    assert "New Bridge" in places and "Hidden Garden" not in places and places["Museu do Azulejo"].price is None
    assert places["Elevador"].prominence >= 0.8  # the city's own page was not imported again


@pytest.mark.parametrize("extension", ["md", "html", "ics", "gpx", "kml", "csv", "json"])
def test_every_export_credits_a_guide_that_only_added_to_the_maps_rows(steps, pack, tmp_path, extension):
    steps["map"](pack)
    (tmp_path / "page.wiki").write_text("{{see|name=Lisboa Museum|lat=38.711|long=-9.14|content=Maps of old.}}")
    import_wikivoyage(tmp_path / "page.wiki", pack)
    result = plan("One day in Lisbon on 4 May 2027", data=pack)
    result.save(tmp_path / f"trip.{extension}")
    saved = (tmp_path / f"trip.{extension}").read_text(encoding="utf-8").replace("\n ", "")
    assert "Wikivoyage contributors" in saved and "CC BY-SA" in saved and "OpenStreetMap" in saved


def test_a_mediawiki_export_gives_its_pages_and_their_date(pack, tmp_path):
    pages = "".join(
        f"<page><title>{title}</title><revision><timestamp>2026-03-01T09:00:00Z</timestamp>"
        f"<text>{escape(text)}</text></revision></page>"
        for title, text in (("Lisbon/Baixa", DISTRICT_PAGE), ("Lisbon", CITY_PAGE))
    )
    export = tmp_path / "export.xml"
    export.write_text(f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{pages}</mediawiki>', "utf-8")
    import_wikivoyage(export, pack)
    opened = open_pack(pack)
    assert (opened.cities["Lisbon"].zone, str(opened.datasets["wikivoyage:Lisbon"].date)) == (
        "Europe/Lisbon",
        "2026-03-01",
    )


@pytest.mark.parametrize(
    ("format", "content", "options", "cause"),
    [
        ("wikivoyage", "<html>A page as a browser saves it</html>", (), "no Wikivoyage listings"),
        ("wikivoyage", "<mediawiki><page>", (), "cut off"),
        ("wikivoyage", DISTRICT_PAGE, ("--city", "Porto"), "km from Porto"),
        ("wikivoyage", DISTRICT_PAGE, ("--skip-bad-rows",), "does not apply"),
        ("wikidata", "[1, 2]", (), "not a reply from Wikidata"),
    ],
)
def test_a_bad_file_is_named_and_the_pack_is_untouched(pack, tmp_path, format, content, options, cause):
    import_osm(write_map(tmp_path / "map.json", town("Porto", (41.15, -8.61))), pack)
    before = pack.read_bytes()
    (tmp_path / "bad").write_text(content, encoding="utf-8")
    outcome = triflow("data", "import", format, tmp_path / "bad", "--into", pack, *options)
    assert outcome.status == 2 and cause in outcome.err and pack.read_bytes() == before


@pytest.mark.parametrize(
    ("file", "city", "place", "fact"),
    [
        ("tokyo-roppongi.wiki", "Tokyo", "Roppongi Crossing", ("lat", 35.6633)),
        ("fr-thouars.wiki", "Thouars", "Château des ducs de La Trémoille", ("price", Price(0, "EUR"))),
        ("de-karwendel.wiki", "Karwendel", "Pleisenspitze", ("lon", 11.34184)),
    ],
)
def test_real_pages_of_three_editions(shared_data, pack, file, city, place, fact):
    import_wikivoyage(shared_data / "world" / "wikivoyage" / file, pack)
    places = places_of(pack, city)
    assert getattr(places[place], fact[0]) == fact[1]
    assert not [one for one in places.values() if {*"{}[]"} & {*f"{one.name}{one.description}"}]


def test_a_boat_to_a_place_that_the_guide_keeps_naming_is_a_main_sight(tmp_path):
    rows = ["section,name,lat,lon,price,content"]
    rows += [f"Do,{name} Cruises,38.70,-9.1{n},20 EUR,Book ahead." for n, name in enumerate(("Gullrock", "Sunset"))]
    story = "It has a fine view of Gullrock from its long terrace by the water. " + "It is old. " * 9
    rows += [f"See,Terrace {n},38.71,-9.1{n},,{story}" for n in range(6)]
    (tmp_path / "guide.csv").write_text("\n".join(rows))
    assert (
        triflow("data", "import", "csv", tmp_path / "guide.csv", "--city", "Lisbon", "--into", tmp_path / "p").status
        == 0
    )
    places = places_of(tmp_path / "p", "Lisbon")
    assert places["Sunset Cruises"].prominence < places["Terrace 1"].prominence < places["Gullrock Cruises"].prominence
    assert places["Terrace 1"].description == "It has a fine view of Gullrock from its long terrace by the water."


def test_a_bare_listing_that_the_guide_keeps_naming_outranks_a_long_one_for_a_convention_centre(tmp_path):
    story = "It looks out on Harbour Bridge, and is near Tagus Forum. " + "It is old. " * 60
    rows = ["section,name,lat,lon,content", "See,Harbour Bridge,38.70,-9.1,"]
    rows += [f"See,Tagus Forum,38.70,-9.2,The Forum is a major convention centre. {'It is big. ' * 80}"]
    rows += [f'See,Terrace {n},38.71,-9.1{n},"{story}"' for n in range(7)]
    (tmp_path / "guide.csv").write_text("\n".join(rows))
    triflow("data", "import", "csv", tmp_path / "guide.csv", "--city", "Lisbon", "--into", tmp_path / "p")
    places = places_of(tmp_path / "p", "Lisbon")
    assert places["Harbour Bridge"].prominence > 0.95 and places["Tagus Forum"].prominence < 0.6


def test_a_pointer_to_a_website_is_no_description():
    assert one_line("Information on the island can be found on the park's website.") is None
    assert one_line("A fort. See their website for tours. It has a moat.") == "A fort. It has a moat."


def test_a_sight_with_no_position_lies_amid_its_mentions_if_they_agree(tmp_path):
    rows = ["section,name,lat,lon,hours,content", "See,Long Pier,,,,A pier.", "See,Royal Park,,,,A park."]
    rows += [f"See,Booth {n},38.70{n},-9.1,,It is on Long Pier." for n in range(3)]
    rows += [f"See,Lookout {n},38.{6 + n},-9.2,,It has a view of Royal Park." for n in range(3)]
    rows += ["See,Tile Museum,38.7,-9.15,Currently closed for major renovations until the spring,Tiles."]
    (tmp_path / "guide.csv").write_text("\n".join(rows))
    triflow("data", "import", "csv", tmp_path / "guide.csv", "--city", "Lisbon", "--into", tmp_path / "p")
    places = places_of(tmp_path / "p", "Lisbon")
    assert (places["Long Pier"].lat, places["Long Pier"].address) == (38.701, "position approximate")
    assert (places["Royal Park"].lat, places["Tile Museum"].hours) == (None, "off")


def test_a_page_of_highlights_alone_is_not_planned_as_an_empty_day(tmp_path):
    (tmp_path / "Lisbon.wiki").write_text("{{geo|38.71|-9.14}}\n==See==\nDo not miss the '''Great Statue'''.\n")
    report = import_wikivoyage(tmp_path / "Lisbon.wiki", tmp_path / "p", city="Lisbon")
    assert "cannot be planned yet" in report.notes[0]
    result = plan({"destinations": ["Lisbon"], "start": "2027-05-04", "days": 1}, data=tmp_path / "p")
    assert (result.status, "no places in Lisbon" in result.message) == ("missing_data", True)


@pytest.mark.parametrize(
    ("name", "opening", "cuisines"),
    [
        ("Harbour House", "Fresh seafood and Italian home cooking.", ("seafood", "italian")),
        ("Jade Hall", "Chinese food, with dim sum from carts.", ("chinese", "dim sum")),
        ("Taqueria Sol", "Huge burritos, but no curry.", ("tacos", "burrito")),
        ("Thai Kitchen", "Small and busy.", ("thai",)),
        ("The Garden Room", "French doors open on a terrace on Russian Hill.", ()),
    ],
)
def test_a_listing_tells_what_a_restaurant_serves(name, opening, cuisines):
    assert cuisines_described(name, opening) == cuisines


def test_a_table_given_as_a_guides_page_is_pointed_to_its_own_importer(tmp_path):
    (table := tmp_path / "listings.csv").write_text("section,name\nSee,Old Mill\n")
    outcome = triflow("data", "import", "wikivoyage", table, "--into", tmp_path / "pack")
    assert outcome.status == 2 and "triflow data import csv" in outcome.err
