"""Nothing is lost: a pack is replaced whole or not at all."""

import shutil
import sqlite3
import subprocess
import sys
import weakref
from contextlib import closing
from dataclasses import FrozenInstanceError

import pytest

from support.worlds import city, leg, place, world_for, write_pack
from triflow_graph import InputError, plan
from triflow_graph.domain.money import Price
from triflow_graph.domain.places import Point
from triflow_graph.domain.request import Request
from triflow_graph.tools.pack import schema
from triflow_graph.tools.pack.home import BUNDLED_PACK
from triflow_graph.tools.pack.reader import open_pack
from triflow_graph.tools.pack.writer import edit_pack

TRIP = {"destinations": ["Amberport"], "start": "2027-05-04", "days": 2}


@pytest.fixture
def pack(tmp_path):
    return shutil.copyfile(BUNDLED_PACK, tmp_path / "a pack #1?.pack")


def test_rows_come_back_as_they_went_in():
    row = place("sight", "'; DROP TABLE places", "Ash", 5, tags=("a, b", "c"), aliases=("x",), features={"pets": False})
    train = leg("T1", "Ash", "Birch", 8, 9, start=Point(name="Ash Central", lat=1.0, lon=2.0), extra={"class": 2})
    assert schema.place_from(schema.place_row(row)) == row
    assert schema.leg_from(schema.leg_row(train)) == train


def test_a_failed_import_changes_nothing(pack):
    before = pack.read_bytes()
    with pytest.raises(InputError), edit_pack(pack) as writer:
        writer.add_city(city("Ash"))
        raise InputError("a bad row")
    assert pack.read_bytes() == before


def test_planning_works_during_an_import_and_a_killed_one_changes_nothing(pack):
    before = pack.read_bytes()
    code = (
        "import sys\nfrom triflow_graph.tools.pack.writer import edit_pack\n"
        "with edit_pack(sys.argv[1]) as writer:\n"
        "    writer.connection.execute('DELETE FROM places'); writer.connection.commit()\n"
        "    print('midway', flush=True); sys.stdin.read()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code, pack], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as importer:
        assert importer.stdout.readline().strip() == b"midway"
        assert plan(TRIP, data=pack).ok
        importer.kill()
    assert pack.read_bytes() == before
    write_pack(pack, [city("Ash")])
    assert {"Ash", "Amberport"} <= set(open_pack(pack).cities)


def test_repeating_an_import_adds_nothing_twice(pack):
    for _ in range(2):
        write_pack(pack, [city("Ash")], [place("sight", "Cave", "Ash")])
    assert len(open_pack(pack).places("Ash", "sight")) == 1


def test_a_newer_pack_is_refused_for_reading_and_for_writing(pack):
    with closing(sqlite3.connect(pack)) as connection:
        connection.execute(f"PRAGMA user_version = {schema.PACK_FORMAT + 1}")
    with pytest.raises(InputError, match="newer"):
        plan(TRIP, data=pack)
    with pytest.raises(InputError, match="newer"):
        write_pack(pack, [city("Ash")])


def test_a_file_that_is_no_pack_is_never_overwritten(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("my notes " * 100)
    with pytest.raises(InputError, match="not a TriFlow pack"):
        write_pack(notes, [city("Ash")])
    assert notes.read_text() == "my notes " * 100


def test_a_cut_off_pack_gets_a_message(pack):
    pack.write_bytes(pack.read_bytes()[:30_000])
    with pytest.raises(InputError, match="pack"):
        plan(TRIP, data=pack)


def test_a_childs_price_is_stored(tmp_path):
    zoo = place("sight", "Zoo", "Ashby", 20, child_price=Price(800, "EUR"))
    assert open_pack(write_pack(tmp_path / "pack", [city("Ashby")], [zoo])).place("Zoo") == zoo


def test_a_pack_that_is_replaced_is_freed_at_once(tmp_path):
    path = write_pack(tmp_path / "pack", [city("Ashby")], [place("sight", "Zoo", "Ashby")])
    request = Request(destinations=("Ashby",), start="2027-05-04", days=1)
    assert list(world_for(request, open_pack(path)).places) == ["Zoo"]
    old = weakref.ref(open_pack(path))
    write_pack(path, [city("Birchley")])
    assert len(open_pack(path).cities) == 2 and old() is None


def test_a_map_of_the_first_format_reads_the_same_before_and_after_an_import(shared_data, tmp_path):
    path = tmp_path / "monaco.pack"
    path.write_bytes((shared_data / "release-60edf01" / "monaco.pack").read_bytes())
    before = open_pack(path).places("Monaco", "sight")
    museum = next(one for one in before if one.name == "Musée Océanographique")
    assert (museum.title, museum.description, museum.url[:4]) == ("Oceanographic Museum", None, "http")
    write_pack(path, [city("Ashby")])
    assert open_pack(path).places("Monaco", "sight") == before


def test_a_place_that_is_read_has_every_default_and_is_frozen():
    bare = place("sight", "Well", "Ash")
    read = schema.place_from(schema.place_row(bare))
    assert (type(read), read) == (type(bare), bare)
    with pytest.raises(FrozenInstanceError):
        read.name = "Spring"
