"""The query of `add-city` on a real Overpass engine, over a made-up country.

    TRIFLOW_OVERPASS_HOME=FOLDER pytest benchmarks/overpass_engine.py

No package registry has the engine, so this is outside the test suite. FOLDER holds its programs.
"""

import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.maps import area, node, places_of, service, town
from triflow_graph.tools.pack.reader import open_pack
from triflow_graph.tools.services.overpass import add_city, city_query

HOME = os.environ["TRIFLOW_OVERPASS_HOME"]

COLOGNE, NAMESAKE = (50.94, 6.96), (48.0, 2.0)
MAKE_AREAS = """<osm-script><query type="relation"><has-kv k="boundary"/></query><foreach into="one">
<union><recurse type="relation-way" from="one"/><recurse type="way-node"/></union><make-area pivot="one"/>
</foreach></osm-script>"""
ELEMENTS = [
    *town("Köln", COLOGNE, population="1100000"),
    *town("Köln", NAMESAKE, population="90000"),
    area("Dom", COLOGNE, 0.001, amenity="place_of_worship", tourism="attraction", wikidata="Q5", wikipedia="de:Dom"),
    node("Side Chapel", COLOGNE, 0.05, amenity="place_of_worship", wikidata="Q70000000"),
    node("Far Palace", COLOGNE, 15, tourism="museum", wikidata="Q6"),
    node("Far Snack", COLOGNE, 15, amenity="fast_food"),
    node("Airfield", COLOGNE, 30, aeroway="aerodrome", iata="AAA"),
]
BOUNDARIES = [
    area("Deutschland", COLOGNE, 1, **{"name:en": "Germany", "ISO3166-1": "DE", "admin_level": "2"}),
    area("Nordrhein-Westfalen", COLOGNE, 0.8, **{"ISO3166-2": "DE-NW", "admin_level": "4"}),
    area("France", NAMESAKE, 1, **{"ISO3166-1": "FR", "admin_level": "2"}),
]


def map_xml():
    """Nodes, then ways, then relations, as the engine wants them."""
    nodes, ways, relations = [], [], []

    def element(kind, into, tags=(), **attributes):
        into.append(ElementTree.Element(kind, id=str(len(into) + 1), **attributes))
        into[-1].extend(ElementTree.Element("tag", k=key, v=value) for key, value in dict(tags).items())
        return into[-1]

    def point(spot, tags=()):
        return element("node", nodes, tags, lat=str(spot["lat"]), lon=str(spot["lon"])).get("id")

    def ring(corners, tags=()):
        refs, way = [point(corner) for corner in corners[:-1]], element("way", ways, tags)
        way.extend(ElementTree.Element("nd", ref=ref) for ref in (*refs, refs[0]))
        return way.get("id")

    for one in ELEMENTS:
        point(one, one["tags"]) if one["type"] == "node" else ring(one["geometry"], one["tags"])
    for one in BOUNDARIES:
        relation = element("relation", relations, one["tags"] | {"type": "boundary", "boundary": "administrative"})
        ElementTree.SubElement(relation, "member", type="way", ref=ring(one["geometry"]), role="outer")
    root = ElementTree.Element("osm", version="0.6")
    root.extend([*nodes, *ways, *relations])
    return ElementTree.tostring(root)


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("overpass")

    def run(program, text, *options):
        command = [Path(HOME) / program, f"--db-dir={folder}/", *options]
        return subprocess.run(command, input=text, capture_output=True, check=True).stdout

    run("update_database", map_xml())
    run("osm3s_query", MAKE_AREAS.encode(), "--rules")
    return lambda query: run("osm3s_query", query.encode())


@pytest.fixture
def download(engine, tmp_path):
    def downloaded(city, within=""):
        with service((200, engine(city_query(city, within)), {})) as (url, _):
            name, _ = add_city(f"{city}, {within}" if within else city, tmp_path / "pack", url)
        return open_pack(tmp_path / "pack").cities[name], places_of(tmp_path / "pack", name)

    return downloaded


def test_the_largest_namesake_comes_with_its_region_its_outlines_and_its_far_sights(download):
    city, places = download("koln")
    assert (city.name, city.subdivision) == ("Köln", "NW")
    assert {"Far Palace", "Airfield", "Köln Hotel"} <= places.keys() and "Far Snack" not in places
    assert places["Side Chapel"].prominence <= 0.15


@pytest.mark.parametrize(("within", "country"), [("France", "FR"), ("fr", "FR"), ("Germany", "DE")])
def test_a_country_chooses_between_namesakes(download, within, country):
    assert download("Köln", within)[0].country == country
