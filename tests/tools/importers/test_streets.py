"""Streets from extracts and downloads."""

import sqlite3
from contextlib import closing

import pytest
import shapely

from support.command import triflow
from support.maps import node, overpass_reply, places_of, service, write_map
from support.streets import places, point, river_town, spot, streets, way
from triflow_graph import InputError, plan
from triflow_graph.domain.facts import Moving
from triflow_graph.export.basemap import Basemap
from triflow_graph.tools.importers.osm import import_osm
from triflow_graph.tools.pack.reader import open_pack
from triflow_graph.tools.pack.streets import sheets_in
from triflow_graph.tools.pack.travel import walking_in
from triflow_graph.tools.services.overpass import add_city
from triflow_graph.travel.streets.lines import Drawn


def km_over_the_river(pack):
    km = walking_in(open_pack(pack)).walk(point(100, -10), point(100, 210), Moving()).way_km
    return km and round(km, 2)


def is_water(pack, x, y):
    (sheet,) = sheets_in(open_pack(pack))
    lines = sheet.read("drawing")
    water = lines.only(lines.kinds == Drawn.WATER)
    rings = shapely.linearrings(water.points, indices=water.owners)
    return shapely.contains_xy(shapely.polygons(rings), *spot(x, y)).sum() % 2 == 1


@pytest.fixture
def bare(tmp_path):
    import_osm(write_map(tmp_path / "places.json", places()), tmp_path / "bare.pack")
    return tmp_path / "bare.pack"


def as_xml(elements):
    """As an editor saves it: the nodes apart from the ways."""
    nodes, ways = {}, []
    for one in elements:
        refs = [nodes.setdefault((at["lat"], at["lon"]), len(nodes) + 1) for at in one["geometry"]]
        tags = "".join(f'<tag k="{key}" v="{value}"/>' for key, value in one["tags"].items())
        ways.append(f'<way id="{one["id"]}">' + "".join(f'<nd ref="{ref}"/>' for ref in refs) + f"{tags}</way>")
    points = "".join(f'<node id="{ref}" lat="{lat:.7f}" lon="{lon:.7f}"/>' for (lat, lon), ref in nodes.items())
    return f'<?xml version="1.0"?><osm version="0.6">{"".join(ways)}{points}</osm>'


@pytest.mark.parametrize("options", [(), ("--city", "lisbon")])
def test_an_extract_of_streets_alone_joins_its_city_and_leaves_the_places(bare, tmp_path, options):
    before = places_of(bare, "Lisbon")
    assert km_over_the_river(bare) is None
    (tmp_path / "streets.osm").write_text(as_xml(streets()))
    outcome = triflow("data", "import", "osm", tmp_path / "streets.osm", "--into", bare, *options)
    assert outcome.status == 0 and "1.6 km of streets" in outcome.err
    assert "Streets: Lisbon." in triflow("data", "info", bare).out
    assert (km_over_the_river(bare), places_of(bare, "Lisbon")) == (0.42, before)


def test_a_stray_sight_among_many_streets_does_not_replace_the_citys_places(bare, tmp_path):
    before = places_of(bare, "Lisbon")
    alleys = [way((n, -100), (n, -101), highway="footway") for n in range(600)]
    stray = node("Bridge View", spot(100, 210), tourism="viewpoint")
    import_osm(write_map(tmp_path / "streets.json", [*streets(), *alleys, stray]), bare, city="Lisbon")
    assert (km_over_the_river(bare), places_of(bare, "Lisbon")) == (0.42, before)


def test_streets_of_somewhere_else_are_refused(bare, tmp_path):
    far = write_map(tmp_path / "far.json", [way((0, 90_000), (500, 90_000), highway="residential")])
    with pytest.raises(InputError, match="not in Lisbon"):
        import_osm(far, bare, city="Lisbon")
    with pytest.raises(InputError, match=r"of no city in the pack.*--city"):
        import_osm(far, bare)


def test_importing_again_replaces_the_streets_and_places_alone_leave_them(tmp_path):
    river_town(tmp_path)
    pack = river_town(tmp_path, crossing={"highway": "construction"})
    import_osm(write_map(tmp_path / "places.json", places()), pack)
    assert (len(sheets_in(open_pack(pack))), km_over_the_river(pack)) == (1, 1.22)


def test_a_square_that_is_a_sight_makes_no_network(tmp_path):
    square = way((0, 0), (50, 0), (50, 50), (0, 0), highway="pedestrian", name="Grand Square", tourism="attraction")
    import_osm(write_map(tmp_path / "sights.json", [*places(), square]), tmp_path / "sights.pack")
    assert not sheets_in(open_pack(tmp_path / "sights.pack"))


@pytest.mark.parametrize("reach", [900, 650])
def test_the_sea_is_to_the_right_of_the_coast_even_where_that_stops_short(tmp_path, reach):
    shore = way(None, (-50, -50), (300, -40), (reach, -50), None, natural="coastline")
    island = way((200, -90), (260, -90), (260, -60), (200, -60), (200, -90), natural="coastline")
    pack = river_town(tmp_path, shore, island)
    assert [is_water(pack, *at) for at in ((400, -80), (230, -75), (400, -20), (400, 100))] == [
        True,
        False,
        False,
        True,
    ]


def test_a_lake_that_the_extract_cuts_is_closed(tmp_path):
    banks = [way((100, 230), (400, 230), None), way(None, (400, 290), (100, 290), (100, 230))]
    members = [{"type": "way", "ref": one["id"], "role": "outer", "geometry": one["geometry"]} for one in banks]
    lake = {"type": "relation", "id": 1, "members": members, "tags": {"type": "multipolygon", "natural": "water"}}
    pack = river_town(tmp_path, lake)
    assert (is_water(pack, 250, 260), is_water(pack, 500, 260)) == (True, False)


def test_a_large_map_is_thinned_away_from_the_stops(tmp_path, monkeypatch):
    monkeypatch.setattr("triflow_graph.travel.streets.sheets._MOST_POINTS", 3)
    paths = [way((x, 0), (x, -60), highway="footway") for x in (0, 600)]
    (sheet,) = sheets_in(open_pack(river_town(tmp_path, *paths)))
    layers = Basemap(*sheet.excerpt([spot(0, 0)])).layers
    assert (layers["path"].count("M"), layers["water"].count("M")) == (1, 1)


def test_a_download_brings_streets_and_addresses_in_one_query(tmp_path):
    with service((200, overpass_reply([*streets(), *places()]), {})) as (url, asked):
        add_city("Lisbon", tmp_path / "new.pack", url)
    (query,) = [request["form"]["data"][0] for request in asked]
    assert all(words in query for words in ('way["highway"]', '"coastline"', '"addr:housenumber"'))
    assert km_over_the_river(tmp_path / "new.pack") == 0.42
    assert open_pack(tmp_path / "new.pack").locate_address("Lisbon", "50 South Road")


def test_a_city_too_large_for_the_server_can_be_had_without_its_streets(tmp_path):
    replies = (200, overpass_reply([], remark="runtime error: out of memory"), {}), (200, overpass_reply(places()), {})
    with service(*replies) as (url, asked):
        command = ("data", "add-city", "Lisbon", "--no-guide", "--into", tmp_path / "new.pack", "--overpass-url", url)
        assert "--no-streets" in triflow(*command).err
        assert triflow(*command, "--no-streets").status == 0
    assert 'way["highway"]' not in asked[1]["form"]["data"][0]


def test_damaged_streets_are_named(tmp_path):
    pack = river_town(tmp_path)
    with closing(sqlite3.connect(pack)) as connection, connection:
        connection.execute("UPDATE sheets SET network = substr(network, 1, 30)")
    with pytest.raises(InputError, match=r"streets in the pack .* are damaged"):
        plan("One day in Lisbon on 4 May 2027", data=pack)
