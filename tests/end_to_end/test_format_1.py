"""What was stored in format 1 opens whole. These fixtures are never regenerated."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from triflow_graph import InputError, Result, check, plan, revise
from triflow_graph.tools.pack.reader import open_pack

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FIXTURES, tmp_path / "copy"))


def holds(new, old):
    """Whether everything in `old` is in `new`, which may have gained fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_the_pack_opens_with_every_kind_of_row():
    pack = open_pack("towns.pack")
    assert pack.place_counts() == {("Ashby", "lodging"): 1, ("Ashby", "restaurant"): 6, ("Ashby", "sight"): 4}
    assert pack.leg_counts() == {"drive": 1, "train": 2}
    assert (pack.rates[0].rate, pack.street_minutes("Harbour Inn")) == (160, {"Clock Museum": 7})
    assert pack.place("Harbour Inn").features == {"pets": True}
    assert plan("Two days in Ashby from Homefield, from 4 May 2027", data="towns.pack").ok


@pytest.mark.parametrize("name", ["trip.json", "no.json", "checked.json", "revised.json", "undated.json"])
def test_a_saved_result_loads_whole(name):
    assert holds(json.loads(Result.load(name).model_dump_json()), json.loads(Path(name).read_text(encoding="utf-8")))


def test_a_saved_result_can_be_checked_and_revised():
    assert check(Path("trip.json"), data="towns.pack").ok
    assert len(revise("trip.json", "a day less", data="towns.pack").itinerary.days) == 2


def test_a_stored_thread_takes_another_message():
    assert len(plan("one more day", data="towns.pack", thread="may", store="threads.sqlite").itinerary.days) == 3


def test_a_newer_result_is_refused():
    Path("later.json").write_text(json.dumps({"format": 99, "status": "planned"}))
    with pytest.raises(InputError, match="newer"):
        Result.load("later.json")


def test_the_timetable_keeps_its_trains_and_the_day_on_which_they_rest():
    def numbers(start):
        request = {"origin": "Homefield", "destinations": ["Ashby"], "start": start, "days": 1, "arrive_by": "09:00"}
        result = plan(request | {"modes": ["train"]}, data="timetable.pack")
        return result.itinerary and next(result.itinerary.items("leg")).number

    assert (numbers("2027-05-05"), numbers("2027-05-06")) == ("SR 1", None)


@pytest.mark.parametrize("thread", ["reading", "lookups", "validation", "planning", "governance"])
def test_a_thread_stopped_in_any_stage_finishes_as_a_fresh_run_would(thread, caplog):
    text = "Two days in Ashby from Homefield, from 4 May 2027, two of us, 600 euros"
    result = plan(None, thread=thread, store="stopped.sqlite")
    assert result.ok and result.request == plan(text, data="towns.pack").request
    assert [item.name for item in result.itinerary.items("stay")] == ["Harbour Inn"]
    assert result.trace.retrieval[0].found["restaurants"] == 6
    assert caplog.text == ""


def test_a_thread_waiting_on_a_question_takes_its_answer():
    result = plan("from 4 May 2027", thread="question", store="stopped.sqlite")
    assert result.ok and (result.request.people, str(result.request.start)) == (2, "2027-05-04")


def test_a_checked_result_is_checked_the_same_again():
    saved = Result.load("checked.json")
    failed = {one.rule for one in check(saved, data="towns.pack").checks if one.verdict == "fail"}
    assert failed == {one.rule for one in saved.checks if one.verdict == "fail"} == {"within_sandbox", "opening_hours"}


def test_a_revised_result_keeps_its_calendar_through_another_revision():
    saved = Result.load("revised.json")
    again = revise(saved, "we are three now", data="timetable.pack")
    assert (again.lineage.trip, again.lineage.revision) == (saved.lineage.trip, 2)


def test_an_undated_result_stays_undated_and_loose():
    again = check(Path("undated.json"), data="towns.pack")
    verdicts = {one.rule: one.verdict for one in again.checks}
    assert again.ok
    assert [verdicts[rule] for rule in ("dates", "complete_information", "within_sandbox")] == ["unverified"] * 3
    with pytest.raises(InputError, match="no date"):
        again.save("trip.ics")
    assert revise("undated.json", "one more day", data="towns.pack").status == "needs_input"


def test_a_program_written_for_the_first_release_still_runs():
    done = subprocess.run([sys.executable, "program.py"], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_plan_from_the_bundled_pack_passes_and_keeps_its_times_though_the_estimates_have_changed():
    saved = Result.load(FIXTURES / "family.json")
    checked, revised = check(saved), revise(saved, "a budget of 1000 euros")
    assert checked.ok and checked.itinerary.total == saved.itinerary.total
    stops = [[(i.name, i.start, i.end) for i in one.itinerary.items("visit", "meal")] for one in (saved, revised)]
    assert stops[0] == stops[1]
