"""A damaged file is refused and changes nothing, or is imported and leaves a pack that plans and exports."""

import gzip
import json
import random

import pytest

from support.damage import SEEDS, damaged
from support.feeds import write_feed
from support.guides import CITY_PAGE, DISTRICT_PAGE, ENTITIES
from support.maps import overpass_reply
from support.metro_town import feed_tables, metro_pack
from support.saved_places import gpx, kml, takeout
from support.streets import places, river_town, streets
from triflow_graph import InputError, plan
from triflow_graph.tools.importers.gtfs import import_gtfs
from triflow_graph.tools.importers.osm import import_osm
from triflow_graph.tools.importers.saved import import_saved
from triflow_graph.tools.importers.wikidata import import_wikidata
from triflow_graph.tools.importers.wikivoyage import import_wikivoyage

PINS = [("Secret Terrace", 38.711, -9.141), ("Bank Museum", 38.712, -9.139)]
FILES = {
    "kml": (import_saved, kml(PINS).decode()),
    "gpx": (import_saved, gzip.decompress(gpx(PINS)).decode("utf-16").replace("UTF-16", "UTF-8")),
    "geojson": (import_saved, takeout(PINS).decode("utf-8-sig")),
    "wiki": (import_wikivoyage, CITY_PAGE + DISTRICT_PAGE),
    "wikidata": (import_wikidata, json.dumps(ENTITIES)),
    "json": (import_osm, json.dumps(overpass_reply([*places(), *streets()]))),
}


def outcome(importer, source, pack, city):
    before = pack.read_bytes()
    try:
        importer(source, pack)
    except InputError:
        return "refused" if pack.read_bytes() == before else "refused, but the pack changed"
    result = plan(f"One day in {city} on 11 May 2027", data=pack)
    for extension in ("json", "html", "ics", "gpx"):
        result.save(pack.with_name(f"trip.{extension}"))
    return result.status


@pytest.mark.parametrize("form", FILES)
def test_the_whole_file_is_imported(tmp_path, form):
    importer, text = FILES[form]
    (tmp_path / f"Lisbon.{form}").write_text(text, encoding="utf-8")
    assert outcome(importer, tmp_path / f"Lisbon.{form}", river_town(tmp_path), "Lisbon") == "planned"


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("form", FILES)
def test_a_damaged_file(tmp_path, form, seed):
    importer, text = FILES[form]
    source = tmp_path / f"Lisbon.{form}"
    source.write_text(damaged(text, seed), encoding="utf-8")
    assert outcome(importer, source, river_town(tmp_path), "Lisbon") in ("refused", "planned", "missing_data")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_feed(tmp_path, seed):
    tables = feed_tables(every=480)
    name = random.Random(seed).choice(list(tables))
    pack = metro_pack(tmp_path, **tables)
    feed = write_feed(tmp_path / "feed", **tables | {name: damaged(tables[name], seed)})
    assert outcome(import_gtfs, feed, pack, "Linton") in ("refused", "planned")


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_its_limit_is_refused_before_it_is_read(name, tmp_path):
    importer, text = FILES[name]
    source = tmp_path / f"huge.{name}"
    with source.open("wb") as file:
        file.write(text.encode())
        file.truncate(600 * 1024**2)
    with pytest.raises(InputError, match="has 629,145,600 bytes; the limit is"):
        importer(source, tmp_path / "new.pack")
