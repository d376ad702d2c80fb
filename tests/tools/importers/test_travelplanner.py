import datetime as dt
import shutil

import pytest

from support.command import triflow
from support.travelplanner import TABLES, write_csv, write_database
from triflow_graph.tools.importers.travelplanner import import_travelplanner
from triflow_graph.tools.pack.reader import open_pack


def contents(path):
    return [open_pack(path).query(f"SELECT * FROM {table}") for table in ("cities", "places", "legs")]


@pytest.fixture
def folder(tmp_path):
    return write_database(tmp_path / "database")


def test_rows_take_the_benchmarks_prices_and_exclusions(folder, tmp_path):
    report = import_travelplanner(folder, tmp_path / "pack")
    assert +report.skipped == {"a blank cell": 1, "a drive of a day or more": 1}
    pack, day = open_pack(tmp_path / "pack"), dt.date(2022, 3, 6)
    legs = {leg.mode: leg for leg in pack.legs("Elmwood", "Ashby", day, day)}
    assert {mode: leg.price.for_party(5) for mode, leg in legs.items()} == {
        "flight": 60000,
        "drive": 6000,
        "taxi": 243800,
    }
    assert (legs["flight"].depart, legs["flight"].arrive) == (23 * 60, 25 * 60)
    room = pack.places("Elmwood", "lodging")[2]
    assert (room.name, room.min_nights, room.price.for_party(3)) == ("Sunny room,\nnear the park", 2, 20000)
    assert [rule for rule, allowed in room.features.items() if not allowed] == ["children"]


@pytest.mark.parametrize(
    "style", [{"delimiter": ";", "encoding": "utf-8-sig"}, {"delimiter": "\t", "encoding": "utf-16"}]
)
def test_a_zip_saved_again_by_a_spreadsheet_gives_the_same_pack(folder, tmp_path, style):
    import_travelplanner(folder, tmp_path / "plain")
    resaved = write_database(tmp_path / "resaved", **style)
    import_travelplanner(shutil.make_archive(tmp_path / "all", "zip", tmp_path, resaved.name), tmp_path / "zipped")
    assert contents(tmp_path / "zipped") == contents(tmp_path / "plain")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda raw: raw[:-12], "line 12: 3 cells, not 5"),
        (lambda raw: raw.replace(b",90,", b",dear,"), "line 2: cannot read the row"),
        (lambda raw: raw.replace(b"Cuisines", b"Food"), "lacks the column 'Cuisines'"),
        (lambda raw: raw.decode().encode("cp1252"), "not UTF-8"),
        (lambda raw: b"", "is empty"),
    ],
)
def test_a_damaged_table_is_named_and_changes_nothing(folder, tmp_path, damage, cause):
    pack, table = tmp_path / "pack", folder / "clean_restaurant_2022.csv"
    import_travelplanner(folder, pack)
    before = pack.read_bytes()
    table.write_bytes(damage(table.read_bytes()))
    outcome = triflow("data", "import", "travelplanner", folder, "--into", pack)
    assert outcome.status == 2
    assert table.name in outcome.err
    assert cause in outcome.err
    assert pack.read_bytes() == before


def test_rows_that_no_trip_could_use_are_reported(folder, tmp_path):
    write_csv(folder / "distance.csv", TABLES["distance.csv"][:1])
    rows = [("Typo", "Elmwod", "Tea", 5, 4.0), ("Unrated", "Elmwood", "Tea", 5, "NaN")]
    write_csv(folder / "clean_restaurant_2022.csv", [TABLES["clean_restaurant_2022.csv"][0], *rows])
    report = import_travelplanner(folder, tmp_path / "pack")
    assert report.notes == [
        "distance.csv has no rows.",
        "Some places are in cities that the city list lacks: 'Elmwod'.",
    ]
    assert report.added["restaurants"] == 1


def test_the_real_database_has_the_official_sandboxs_rows(travelplanner_pack):
    counts = open_pack(travelplanner_pack).place_counts()
    assert sum(count for (_, kind), count in counts.items() if kind == "lodging") == 4285
