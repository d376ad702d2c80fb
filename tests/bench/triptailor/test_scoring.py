"""Each check is given a sound plan with one thing wrong."""

import copy
import datetime as dt
import json

import pytest

from support.command import triflow
from support.triptailor_tables import write_tables
from triflow_graph.bench.triptailor.distance import geodesic_km, route_distances
from triflow_graph.bench.triptailor.formats import TailorLabels, TailorPlan, read_queries
from triflow_graph.bench.triptailor.matching import match, partial_score, whole_score
from triflow_graph.bench.triptailor.official import allowed_minutes, official_checks
from triflow_graph.bench.triptailor.scoring import mark, qualities
from triflow_graph.bench.triptailor.strict import strict_faults
from triflow_graph.bench.triptailor.submission import place_records
from triflow_graph.domain.result import Result
from triflow_graph.tools.importers.triptailor.importer import import_triptailor
from triflow_graph.tools.pack.reader import open_pack

MONDAY = dt.date(2027, 3, 1)
TEXT = (
    "I want a 3-day trip from Beijing to Xi'an, departing on Monday morning and returning on Wednesday evening, "
    "with a budget of ¥2500. I prefer midscale hotels and restaurants with meal costs from ¥50 to ¥100. "
    "I'm interested in museums."
)
ROW = {
    "pid": 7,
    "departure_city": "Beijing",
    "destination_city": "Xi'an",
    "day": 3,
    "budget": 2500,
    "meal_price_range": [50, 100],
    "query": TEXT,
    "asked": {"weekday": "Monday", "leave": ["04:00", "12:00"], "back": ["18:00", "23:59"], "hotel_class": "Midscale"},
}
LABELS = TailorLabels.model_validate(ROW)
SOUND = {
    "hotel": [{"day": 1, "name": "Gate Hotel", "price_per_night": 300}],
    "transportation": [
        {"day": 1, "mode": "Train", "number": "G1/G4", "time": "07:00-11:30", "price": 515.5},
        {"day": 3, "mode": "Flight", "number": "XX2", "time": "19:00-20:55", "price": 450},
    ],
    "itinerary": {
        "day_1": [],
        "day_2": [
            {"time": "09:00-12:00", "location": "Clay Museum", "price": 30, "action": "sightseeing"},
            {"time": "12:30–13:30", "location": "Table A", "price": 50, "action": "dining"},
            {"time": "14:00-15:30", "location": "Old Wall", "price": 54, "action": "sightseeing"},
            {"time": "18:30-19:30", "location": "Table B", "price": 51, "action": "dining"},
        ],
        "day_3": [],
    },
}
DAY_2 = ("itinerary", "day_2")


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = write_tables(tmp_path_factory.mktemp("tables"))
    import_triptailor(folder, folder / "pack")
    return open_pack(folder / "pack")


@pytest.fixture(scope="module")
def entry(pack):
    places = place_records(p for kind in ("sight", "lodging", "restaurant") for p in pack.places("Xi'an", kind))
    out, back = {"train_options": [{"Train_Number": "G1/G4"}]}, {"flight_options": [{"Flight Number": "XX2"}]}
    return places | {"transport_otd": out, "transport_dto": back}


def changed(path, value):
    plan = part = copy.deepcopy(SOUND)
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = part[path[-1]] | value if isinstance(value, dict) else value
    return TailorPlan.model_validate(plan)


@pytest.mark.parametrize(
    ("path", "value", "official", "strict"),
    [
        (("hotel", 0), {}, [], []),
        (("hotel", 0), {"name": "gate hotel xian"}, [], ["Exact names", "Hotel class"]),
        (("hotel", 0), {"name": "Nowhere Lodge"}, ["Within Sandbox"], ["Exact names", "Hotel class"]),
        (("hotel", 0), {"price_per_night": 674.75}, [], ["True prices"]),
        (("hotel", 0), {"price_per_night": 675}, ["Defined Budget Limit"], ["True prices"]),
        (("hotel", 0), {"name": "Palace Hotel"}, [], ["True prices", "Hotel class"]),
        (("transportation", 0), {"number": "G4"}, [], ["Exact names"]),
        (("transportation", 0), {"mode": "Flight"}, ["Within Sandbox"], ["Exact names"]),
        (("transportation", 1), {"time": ""}, ["Complete Information"], ["Exact names"]),
        ((*DAY_2, 3), {"location": "TABLE A", "price": 50}, ["Diverse Restaurants"], ["Exact names"]),
        ((*DAY_2, 0), {"location": "Old Wall", "price": 54}, ["Diverse Attractions"], []),
        ((*DAY_2, 1), {"price": 49}, ["Reasonable Meal Prices"], ["True prices"]),
        ((*DAY_2, 0), {"time": "09:00-11:00"}, [], []),
        ((*DAY_2, 0), {"time": "09:00-10:59"}, ["Appropriate Visit Duration"], []),
        ((*DAY_2, 0), {"time": "08:30-12:00"}, [], ["Opening hours"]),  # the winter season
        ((*DAY_2, 2), {"time": "16:01-17:00"}, [], ["Opening hours"]),  # after the last admission
        ((*DAY_2, 2), {"time": "13:00-14:30"}, [], ["No overlaps"]),
        ((*DAY_2, 1), {"time": "12:02-13:00"}, [], ["Time to travel"]),
        ((*DAY_2, 3), {"time": "15:45-16:30"}, [], ["Full days"]),
        (DAY_2, [], [], ["Full days"]),
        (
            ("itinerary", "day_3"),
            [{"time": "17:00-17:50", "location": "Table C", "price": 52, "action": "dining"}],
            [],
            ["Time to travel"],
        ),
    ],
)
def test_one_fault_fails_its_own_checks(pack, entry, path, value, official, strict):
    plan = changed(path, value)
    assert [name for name, passed in official_checks(plan, LABELS, entry).items() if not passed] == official
    assert list(dict(strict_faults(plan, LABELS, LABELS.asked, MONDAY, pack))) == strict


def test_legs_are_held_to_the_weekday_and_the_window(pack):
    plan, tuesday = TailorPlan.model_validate(SOUND), MONDAY + dt.timedelta(days=1)
    assert [why for _, why in strict_faults(plan, LABELS, LABELS.asked, tuesday, pack)] == [
        "the trip starts on Tuesday, not Monday",
        "Flight XX2 is not taken on a Thursday on which it runs",
    ]
    late = LABELS.asked.model_copy(update={"leave": (dt.time(7, 1), dt.time(12))})
    assert list(dict(strict_faults(plan, LABELS, late, MONDAY, pack))) == ["Legs in the asked windows"]


def test_an_empty_plan_fails_without_a_crash(entry):
    checks = official_checks(TailorPlan(), LABELS, entry)
    assert (checks["Within Sandbox"], checks["Complete Information"]) == (False, False)
    assert route_distances(TailorPlan(), entry) is None


def test_name_matching():
    assert (whole_score("abcd", "abcx"), whole_score("", "a"), partial_score("wall", "the old wall park")) == (
        75,
        0,
        100,
    )
    rows = [{"name_en": "Old Wall Park", "poiName": "x"}, {"name_en": "Old Wall"}, {"name_en": "old wall"}]
    assert match("OLD WALL", {"attractions": rows}, "attractions") is rows[1]
    assert match("Cold Hill", {"attractions": rows}, "attractions") is rows[1]
    assert match("Cold Hill", {"restaurants": rows}, "restaurants") is None


def test_recommended_lengths():
    texts = ("30-45 minutes", "1.5 hours", "Under 2 hours", "Over 1 day", "0.5 - 1 days", "1–2 Hours")
    bounds = [(30, 105), (30, 150), (-60, 180), (300, float("inf")), (120, 1440), None]
    assert list(map(allowed_minutes, texts)) == bounds


def test_route_distances():
    assert geodesic_km((0, 0), (0, 1)) == pytest.approx(111.3195, abs=0.001)
    assert geodesic_km((0, 0), (1, 0)) == pytest.approx(110.5744, abs=0.002)
    east = {"Gate Hotel": 0, "Clay Museum": 1, "Table A": 2, "Old Wall": 4, "Table B": 3}
    rows = [{"name": name, "poiName": name, "latitude": 0, "longitude": lon} for name, lon in east.items()]
    distances = route_distances(
        TailorPlan.model_validate(SOUND), dict.fromkeys(("hotel", "attractions", "restaurants"), rows)
    )
    # Five hops of 8 degrees in all, and a hop of nothing for each of two empty days.
    assert distances == pytest.approx([111.3195 * degrees for degrees in (8 / 7, 4 / 3, 3)], abs=0.01)


def bench(pack, folder, rows, *more):
    (folder / "test.json").write_text(json.dumps(rows))
    files = ("--queries", folder / "test.json", "--out", folder / "out.json", "--results", folder / "results.jsonl")
    return triflow("bench", "triptailor", "--data", pack.path, "--today", "2027-02-28", *files, *more)


def test_the_command_writes_plans_that_pass_against_its_own_candidates(pack, tmp_path):
    row = ROW | {"final_plan_json": json.dumps(SOUND)}
    outcome = bench(pack, tmp_path, [row, ROW | {"pid": 8, "query": "Hello"}])
    assert outcome.status == 0, outcome.err
    first, second = json.loads((tmp_path / "out.json").read_text(encoding="utf-8"))
    candidates = json.loads((tmp_path / "out.candidates.json").read_text(encoding="utf-8"))
    plan = TailorPlan.model_validate_json(first["triflow_plan_json"])
    assert first["triflow_direct_plan_json"] == first["triflow_plan_json"]
    assert first["triflow_direct_plan"] == first["triflow_plan"]
    assert (first.items() >= row.items(), second["pid"], list(candidates)) == (True, 8, ["7", "8"])
    assert all(official_checks(plan, LABELS, candidates["7"]).values())
    assert strict_faults(plan, LABELS, LABELS.asked, MONDAY, pack) == []
    assert candidates["7"]["transport_dto"]["flight_options"][0]["Estimated Arrival Time"] == "21:10"
    lines = [line.split() for line in outcome.out.splitlines()]
    assert ["Final", "pass", "rate", "50.0", "-", "50.0"] in lines
    assert "pid 8 failed. needs_input" in outcome.out

    query = read_queries(tmp_path / "test.json")[0]
    result = Result.model_validate_json((tmp_path / "results.jsonl").read_text(encoding="utf-8").splitlines()[0])
    marks = mark(query, LABELS, result, pack)
    ratio = marks.distances.hotel_to_hotel / marks.reference.hotel_to_hotel
    assert qualities([marks])["Ratio to reference, hotel to hotel"] == pytest.approx(ratio)
    assert marks.interests == [("museums", True)]


def test_a_file_with_no_labels_is_planned_and_not_scored(pack, tmp_path):
    outcome = bench(pack, tmp_path, [{"query": TEXT}])
    assert (outcome.status, outcome.out) == (0, "")
    assert "not scored" in outcome.err
    assert "Gate Hotel" in json.loads((tmp_path / "out.json").read_text(encoding="utf-8"))[0]["triflow_plan_json"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [([], "no queries"), ([{"pid": 1}], "row 1"), ([ROW, ROW], "used twice"), ([ROW | {"day": "x"}], "day")],
)
def test_unusable_queries(pack, tmp_path, rows, cause):
    outcome = bench(pack, tmp_path, rows)
    assert (outcome.status, cause in outcome.err) == (2, True)


def test_stand_in_queries_pass_both_sets_of_checks(shared_data, tmp_path):
    folder = shared_data / "triptailor-standin"
    import_triptailor(folder, tmp_path / "pack")
    rows = json.loads((folder / "test.json").read_text(encoding="utf-8"))[::20]
    outcome = bench(open_pack(tmp_path / "pack"), tmp_path, rows)
    assert ["Official", "and", "strict", *["100.0"] * 3] in [line.split() for line in outcome.out.splitlines()]
