import errno
import json
import math
import os

import pytest

from support.command import triflow
from support.results import FORMATS, no_plan, over_budget, saved, saying_everywhere
from triflow_graph import InputError, Result
from triflow_graph.domain.itinerary import Check

TRIP = "2 days in Amberport from 4 May 2027, two of us, 600 euros"
NOWHERE = "3 days in Lisbon from 4 May 2027"


@pytest.mark.parametrize("original", [over_budget(), no_plan(), saying_everywhere("東京")], ids=["plan", "no", "full"])
def test_a_saved_result_loads_back_equal(original, tmp_path):
    original.save(tmp_path / "trip.json")
    assert Result.load(tmp_path / "trip.json") == original


def test_the_request_is_an_object_even_when_there_is_none(tmp_path):
    assert json.loads(saved(no_plan(), tmp_path, "json"))["request"] == {}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_loads_what_a_shell_or_an_editor_saved_again(encoding, tmp_path):
    (tmp_path / "again.json").write_text(saved(over_budget(), tmp_path, "json"), encoding, newline="\r\n")
    assert Result.load(tmp_path / "again.json") == over_budget()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "is empty"),
        ('{"format": 1, "sta', "not valid JSON"),
        ("[1]", "not a saved result"),
        ('{"days": []}', "not a saved result"),
        ('{"format": 3, "novelty": true}', "format 3, from a newer TriFlow"),
        ('{"format": "one"}', "format 'one'"),
        ('{"format": 0}', "format '0'"),
        ('{"format": 1, "status": "fine", "message": ""}', "status"),
        ('{"format": 1, "status": "planned", "message": "", "itinerary": {"total": "x"}}', "itinerary.total"),
        ("[" * 500, "nested deeper"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(text, cause, tmp_path):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(InputError, match=f"bad.json.*{cause}"):
        Result.load(tmp_path / "bad.json")


def test_the_command_writes_every_format_and_keeps_standard_output_for_json(tmp_path):
    outcome = triflow("plan", TRIP, "--json", *(f"-o{tmp_path}/trip.{one.upper()}" for one in FORMATS))
    assert outcome.status == 0
    assert Result.from_document(outcome.json) == Result.load(tmp_path / "trip.JSON")
    assert sorted(path.suffix[1:].lower() for path in tmp_path.iterdir()) == sorted(FORMATS)
    assert outcome.err.count("Saved") == len(FORMATS)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("trip.pdf", ".pdf is unknown. The formats are json, md, html, ics, gpx, kml, csv"),
        ("trip", "no extension"),
        ("absent/trip.md", "does not exist"),
        ("folder.md", "it is a folder"),
        ("x" * 300 + ".md", "too long"),
    ],
)
def test_a_bad_target_exits_2_and_nothing_is_written(name, cause, tmp_path):
    (tmp_path / "folder.md").mkdir()
    outcome = triflow("plan", TRIP, "-o", tmp_path / "good.json", "-o", tmp_path / name)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
    assert [path.name for path in tmp_path.iterdir()] == ["folder.md"]


def test_a_full_disk_leaves_the_old_file_and_still_shows_the_plan(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "trip.md").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    outcome = triflow("plan", TRIP, "-o", tmp_path / "trip.md")
    assert outcome.status == 2
    assert "No space left" in outcome.err
    assert "Day 2" in outcome.out
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_saving_again_keeps_a_link_and_the_permissions(tmp_path):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    real.touch(mode=0o600)
    link.symlink_to(real)
    over_budget().save(link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777, Result.load(real)) == (True, 0o600, over_budget())


@pytest.mark.parametrize("extension", FORMATS)
def test_no_plan_never_replaces_a_plan(extension, tmp_path):
    before = saved(over_budget(), tmp_path, extension)
    with pytest.raises(InputError, match="there is no plan"):
        no_plan().save(tmp_path / f"trip.{extension}")
    assert (tmp_path / f"trip.{extension}").read_bytes().decode("utf-8-sig") == before


@pytest.mark.parametrize("extension", ["json", "md", "html"])
def test_no_plan_replaces_an_earlier_no(extension, tmp_path):
    saved(no_plan(), tmp_path, extension)
    assert "Second try" in saved(no_plan(message="Second try"), tmp_path, extension)


def test_the_command_says_what_it_did_not_write_and_exits_1(tmp_path):
    over_budget().save(tmp_path / "trip.json")
    outcome = triflow("plan", NOWHERE, "-o", tmp_path / "trip.json", "-o", tmp_path / "trip.ics")
    assert outcome.status == 1
    assert "trip.json was left as it is" in outcome.err
    assert "trip.ics was not written" in outcome.err
    assert [Result.load(path) for path in tmp_path.iterdir()] == [over_budget()]


@pytest.mark.parametrize("extension", FORMATS)
def test_bytes_that_were_not_text_do_not_stop_a_save(extension, tmp_path):
    assert "tart" in saved(saying_everywhere("caf\udce9 tart"), tmp_path, extension)


def test_an_endless_breach_is_saved_as_strict_json_and_loads_back(tmp_path):
    endless = no_plan(checks=[Check(rule="mine", verdict="fail", message="never", amount=math.inf)])
    assert json.loads(saved(endless, tmp_path, "json"))["checks"][0]["amount"] == "Infinity"
    assert Result.load(tmp_path / "trip.json") == endless
