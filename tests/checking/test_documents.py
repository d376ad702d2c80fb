"""Checking saved results and the benchmarks' formats, and the command."""

import copy
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.checked_towns import stops, verdicts, write_towns
from support.command import triflow
from triflow_graph import InputError, check, plan

REQUEST = {
    "origin": "Marburg",
    "destinations": ["Lindau"],
    "start": "2027-03-02",
    "days": 2,
    "people": 2,
    "budget": 500,
}
DAYS = [
    {
        "day": 1,
        "current_city": "from Marburg to Lindau",
        "transportation": "Train Number: RE1, from Marburg to Lindau, Departure Time: 08:00, Arrival Time: 09:30",
        "breakfast": "-",
        "attraction": "Couven-Museum, Lindau;St. Peter's Gate, Lindau;",
        "lunch": "Zum Löwen, Lindau (Average Cost: 1)",
        "dinner": "Story, Average Cost: 30, Cuisines: Tea, Pizza",
        "accommodation": "Hotel Adler, Lindau (Bavaria)",
    },
    {
        "day": 2,
        "current_city": "from Lindau to Marburg",
        "transportation": "Train Number: RE2, from Lindau to Marburg",
        "attraction": "Elisengarten, Lindau",
        "lunch": "Osteria Nova, Lindau",
        "accommodation": "- (back home)",
    },
]
TIMETABLE = {
    "hotel": [{"day": 1, "name": "Pension Rosa", "price_per_night": 50}],
    "transportation": [
        {"day": 1, "mode": "Train", "route": "Marburg to Lindau", "number": "RE1", "time": "08:00-09:30", "price": 25},
        {"day": 2, "mode": "Train", "route": "Lindau to Marburg", "number": "RE2", "time": "17:00-18:30", "price": 25},
    ],
    "itinerary": {
        "day_1": [{"time": "10:30–12:00", "location": "Couven-Museum", "price": 6, "action": "sightseeing"}],
        "day_2": [{"time": "12:00-13:00", "location": "Story", "price": 30, "action": "dining"}],
    },
}


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return write_towns(tmp_path_factory.mktemp("towns") / "towns.pack")


@pytest.fixture(scope="module")
def planned(pack):
    return plan(REQUEST, data=pack)


def first(document, kind):
    return next(item for day in document["itinerary"]["days"] for item in day["items"] if item["kind"] == kind)


def test_our_own_plan_passes_unchanged(pack, planned):
    again = check(planned.model_dump(mode="json"), data=pack, fix=True)
    assert (again.status, again.itinerary, again.changes) == ("planned", planned.itinerary, ())


@pytest.fixture(scope="module")
def with_rides_and_branches():
    trip = plan({"destinations": ["Amberport"], "start": "2027-05-04", "days": 3, "people": 3, "budget": 2000})
    assert any(item.cost for item in trip.itinerary.items("transfer"))
    return [trip, plan("Five days in Helsinki from 11 March 2027, four of us")]


@pytest.mark.parametrize("extension", ["md", "csv", "ics"])
def test_each_export_gives_the_same_rows_verdicts_and_total(
    pack, planned, with_rides_and_branches, tmp_path, extension
):
    def facts(result):
        rows = [(item.source, item.start) for item in result.itinerary.items("leg", "visit", "meal")]
        return rows, {one.rule: one.verdict for one in result.checks}, result.itinerary.total, result.request.people

    for trip, data in [(planned, pack), *((one, None) for one in with_rides_and_branches)]:
        trip.save(tmp_path / f"trip.{extension}")
        read = check(tmp_path / f"trip.{extension}", data=data)
        assert (facts(read), read.unhandled) == (facts(trip), ())


@pytest.mark.parametrize("extension", ["html", "gpx", "kml"])
def test_an_export_that_holds_too_little_is_refused_by_name(pack, planned, tmp_path, extension):
    planned.save(tmp_path / f"trip.{extension}")
    with pytest.raises(InputError, match=r"Check the plan as \.json"):
        check(tmp_path / f"trip.{extension}", data=pack)


def test_a_row_added_to_our_markdown_by_hand_is_checked(pack, planned):
    edited = planned.to_markdown().replace("## Day 2", "- 23:30 Hilltop Zoo\n\n## Day 2")
    assert "Hilltop Zoo" in verdicts(check(edited, data=pack))["opening_hours"]


def test_the_travellers_own_bed_and_fixed_time_survive_a_check(pack):
    concert = {"kind": "event", "title": "Concert", "dates": ["2027-03-02"], "start": "15:00"}
    trip = plan({**REQUEST, "rules": [concert, {"kind": "own_bed", "price": 40}]}, data=pack)
    assert [item.name for item in trip.itinerary.items("event")] == ["Concert"]
    again = check(trip.model_dump(mode="json"), data=pack)
    assert (again.status, again.itinerary) == ("planned", trip.itinerary)


def test_two_places_in_one_meals_field_are_one_meal(pack):
    days = copy.deepcopy(DAYS)
    days[1]["lunch"] = "Osteria Nova, Lindau; Café de Paris, Lindau"
    assert "lunch on day 2 names 2 places" in verdicts(check(days, REQUEST, data=pack))["as_stated"]
    fixed = check(days, {**REQUEST, "cuisines": ["French"]}, data=pack, fix=True, policy="travelplanner")
    meals = [(day.date, item.meal) for day in fixed.itinerary.days for item in day.of_kind("meal")]
    assert fixed.ok and len(meals) == len(set(meals))
    assert "Café de Paris" in {item.name for item in fixed.itinerary.items()}


@pytest.mark.parametrize(
    ("kind", "edit", "rule"),
    [
        ("stay", {"cost": 1}, "as_stated"),
        ("visit", {"name": "Sky Canyon"}, "within_sandbox"),
        ("visit", {"source": "made-up"}, "within_sandbox"),
        ("meal", {"start": "2027-03-02T03:00:00+01:00", "end": "2027-03-02T04:00:00+01:00"}, "opening_hours"),
        ("leg", {"end": "2027-03-02T08:30:00+01:00"}, "as_stated"),
        ("leg", {"start": "2027-03-02T07:00:00+01:00"}, "within_sandbox"),
    ],
)
def test_tampering_is_caught_and_undone(pack, planned, kind, edit, rule):
    document = planned.model_dump(mode="json")
    first(document, kind).update(edit)
    assert rule in verdicts(check(document, data=pack))
    fixed = check(document, data=pack, fix=True)
    assert fixed.ok
    assert fixed.changes
    assert fixed.itinerary.days[1] == planned.itinerary.days[1]


def test_a_false_total_cannot_hide_an_overspend(pack, planned):
    document = planned.model_dump(mode="json")
    document["itinerary"]["total"] = document["request"]["budget"] = 100
    result = check(document, data=pack)
    assert set(verdicts(result)) == {"budget", "as_stated"}
    assert result.itinerary.total == planned.itinerary.total


def test_a_saved_plan_is_repriced_for_another_party(pack, planned):
    result = check(planned, "we are four", data=pack)
    assert result.itinerary.total == 2 * planned.itinerary.total
    assert list(verdicts(result)) == ["budget"]


def test_a_plan_that_cannot_be_fixed_is_returned_with_the_reason(pack, planned):
    result = check(planned, {**REQUEST, "budget": 10}, data=pack, fix=True)
    assert (result.status, result.itinerary, result.changes) == ("violations", planned.itinerary, ())
    assert "could not be fixed" in result.message
    assert not result.trace.governance[0].accepted


@pytest.mark.parametrize(
    "given_as",
    [lambda: DAYS, lambda: {"idx": 1, "plan": DAYS}, lambda: "// days\n" + "\n".join(map(json.dumps, DAYS))],
    ids=["days", "row", "lines"],
)
def test_a_travelplanner_plan_is_priced_from_the_pack(pack, given_as):
    result = check(given_as(), REQUEST, data=pack)
    assert stops(result) == [
        ["08:00 Train RE1 from Marburg to Lindau", "Couven-Museum", "St. Peter's Gate", "Zum Löwen", "Story",
         "Hotel Adler"],
        ["Elisengarten", "Osteria Nova", "17:00 Train RE2 from Lindau to Marburg"],
    ]  # fmt: skip
    assert (result.status, result.itinerary.total) == ("planned", 2 * (50 + 6 + 20 + 30 + 16) + 100)


def test_a_row_brings_its_own_query(pack):
    row = {"query": "Two days from Marburg to Lindau from 1 March 2027", "plan": DAYS}
    assert "closed on Monday" in verdicts(check(row, data=pack))["opening_hours"]


def test_a_day_list_is_held_to_its_fields(pack):
    days = copy.deepcopy(DAYS)
    days[0] |= {"attraction": "Café de Paris, Lindau;", "accommodation": "-"}
    assert verdicts(check(days, REQUEST, data=pack)) == {
        "complete_information": "night 1 has no lodging",
        "within_sandbox": "Café de Paris (as a sight) is not in the data",
    }
    fixed = check(days, REQUEST, data=pack, fix=True)
    assert fixed.ok
    assert {"Zum Löwen", "Story", "Osteria Nova", "Elisengarten"} <= {item.name for item in fixed.itinerary.items()}


def test_a_triptailor_plan_is_not_believed_on_prices(pack):
    result = check({"pid": 1, "some_direct_plan_json": json.dumps(TIMETABLE)}, REQUEST, data=pack, policy="triptailor")
    assert (result.status, result.itinerary.total) == ("planned", 2 * (50 + 6 + 30) + 50)
    cheap = copy.deepcopy(TIMETABLE)
    cheap["hotel"][0]["price_per_night"] = 5
    result = check(cheap, REQUEST, data=pack, policy="triptailor")
    assert verdicts(result) == {"as_stated": "Pension Rosa costs 50.00 EUR, not 5.00"}


@pytest.mark.parametrize(
    ("document", "words"),
    [
        ({"format": 99, "status": "planned"}, "newer"),
        ({"format": 1, "status": "infeasible", "message": ""}, "no plan to check"),
        ({"hello": 1}, "not a plan that TriFlow knows"),
        ({"plan": None}, "empty plan"),
        ([{"plan": DAYS}, {"plan": DAYS}], "one plan at a time"),
        ([{"lunch": 3}], "should be text"),
        ({"itinerary": {"first": []}}, "is not a day"),
    ],
)
def test_unusable_documents_are_refused_with_their_cause(pack, document, words):
    with pytest.raises(InputError, match=words):
        check(document, data=pack)


_ODD = [None, "", "-", 0, -1, 1e300, "x" * 50, [], {}, [[]], "9999-12-31", "0001-01-01T00:00:00+01:00", "Lindau", "leg"]


def _holders(node):
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, child in children:
        yield node, key
        yield from _holders(child)


@settings(max_examples=80)
@given(st.integers())
def test_any_damaged_document_gives_a_result_or_a_clear_error(pack, planned, seed):
    rng = random.Random(seed)
    saved = planned.model_dump(mode="json", include={"format", "status", "message", "request", "itinerary"})
    document = copy.deepcopy(rng.choice([DAYS, TIMETABLE, saved]))
    holder, key = rng.choice(list(_holders(document)))
    if rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = rng.choice(_ODD)
    try:
        result = check(document, rng.choice([None, REQUEST]), data=pack, fix=True)
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert result.ok == (result.status == "planned")


def test_the_command_reports_fixes_and_saves(pack, tmp_path):
    text = "Day 1: Monday 1 March 2027\n- 11:00 Couven-Museum\n- Lunch at Story\n"
    source, fixed = tmp_path / "trip.md", tmp_path / "fixed.json"
    source.write_text(text, encoding="utf-16")
    shown = triflow("check", source, "--data", pack)
    assert shown.status == 1
    assert "Couven-Museum is closed on Monday 1 March" in shown.out
    piped = triflow("check", "-", "--data", pack, "--fix", "--json", "-o", fixed, stdin=text)
    assert (piped.status, [change["kind"] for change in piped.json["changes"]]) == (0, ["replaced"])
    assert triflow("check", fixed, "--data", pack).status == 0
    assert source.read_text(encoding="utf-16") == text
    missing = triflow("check", tmp_path / "absent")
    assert (missing.status, "Cannot read" in missing.err) == (2, True)


def test_published_plans_are_repaired_and_mostly_kept(shared_data, travelplanner_pack):
    lines = (shared_data / "travelplanner" / "plans" / "evoagent_gpt4_direct.jsonl").read_text().splitlines()[::20]
    given_stops = kept = 0
    for line in lines:
        before, after = (check(line, data=travelplanner_pack, policy="travelplanner", fix=fix) for fix in (False, True))
        assert after.ok
        held = {item.source for item in after.itinerary.items()}
        given_stops += len(list(before.itinerary.items("visit", "meal")))
        kept += sum(item.source in held for item in before.itinerary.items("visit", "meal"))
    assert kept >= 0.6 * given_stops


def test_a_path_that_no_file_can_have_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="Cannot read"):
        check(tmp_path / "a\0b.md")
