import datetime as dt
from dataclasses import replace
from decimal import Decimal

import pytest

from support.travelplanner import good_plan, read_lines, row, write_database
from triflow_graph import plan
from triflow_graph.bench.travelplanner.audit import true_faults
from triflow_graph.bench.travelplanner.database import open_database
from triflow_graph.bench.travelplanner.figures import kept, rates
from triflow_graph.bench.travelplanner.naming import Nameable
from triflow_graph.bench.travelplanner.queries import Labels, read_queries
from triflow_graph.bench.travelplanner.scorer import score
from triflow_graph.bench.travelplanner.submission import plan_of, read_plans
from triflow_graph.tools.importers.travelplanner import import_travelplanner

OFFICIAL_NAMES = {
    "is_valid_information_in_sandbox": "Within sandbox",
    "is_not_absent": "Complete information",
    "is_valid_information_in_current_city": "Within current city",
    "is_reasonable_visiting_city": "Reasonable city route",
    "is_valid_restaurants": "Diverse restaurants",
    "is_valid_attractions": "Diverse attractions",
    "is_valid_transportation": "Non-conflicting transport",
    "is_valid_accommodation": "Minimum nights",
    "valid_cost": "Budget",
    "valid_room_rule": "Room rule",
    "valid_cuisine": "Cuisine",
    "valid_room_type": "Room type",
    "valid_transportation": "Transportation",
}
OFFICIAL_RATES = {
    "official_example": (89.4, 59.9, 1.7, 11.7, 8.3, 0.6),
    "aamas2024_iteration3": (100, 80.3, 20.6, 47.4, 30.0, 7.2),
    "evoagent_gpt4_direct": (100, 79.6, 14.4, 32.9, 21.7, 3.3),
}
LABELS = Labels("Ashby", "Elmwood", days=3, cities=1, people=1, budget=100_000, start=dt.date(2022, 3, 4))


@pytest.mark.parametrize("name", OFFICIAL_RATES)
def test_every_verdict_on_the_published_plans_is_the_official_one(name, shared_data, travelplanner_pack):
    folder, database = shared_data / "travelplanner", open_database(travelplanner_pack)
    queries = read_queries(folder / "validation.jsonl")
    plans = read_plans(folder / "plans" / f"{name}.jsonl", queries)
    ours = [score(days, query.labels, database) for days, query in zip(plans, queries, strict=True)]
    official = read_lines(folder / "plans" / f"{name}.verdicts.jsonl")
    assert len(official) == 180
    for mine, theirs in zip(ours, official, strict=True):
        expected = (theirs["commonsense"] or {}) | (theirs["hard"] or {})
        found = mine.commonsense | mine.hard
        for key, constraint in OFFICIAL_NAMES.items():
            assert found.get(constraint) == expected.get(key), (theirs["idx"], constraint)
    assert tuple(round(rate, 1) for rate in rates(ours)) == OFFICIAL_RATES[name]


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made-up")
    import_travelplanner(write_database(folder / "database"), folder / "pack")
    return open_database(folder / "pack")


def broken(days, labels, database):
    verdicts = score(days, labels, database)
    return [name for name, passed in (verdicts.commonsense | verdicts.hard).items() if passed is False]


@pytest.mark.parametrize(
    ("day", "changes", "expected"),
    [
        (1, {}, []),
        (1, {"lunch": "Nowhere, Elmwood"}, ["Within sandbox"]),
        (0, {"transportation": "Flight Number: F2, from Ashby to Elmwood"}, ["Within sandbox"]),
        (0, {"transportation": "Flight number F1, from Ashby to Elmwood"}, ["Within sandbox"]),
        (1, {"lunch": "-"}, ["Complete information"]),
        (0, {"attraction": "Oakford Tower, Oakford;"}, ["Within current city"]),
        (0, {"dinner": "Diner 0, Elmwood"}, ["Diverse restaurants"]),
        (2, {"attraction": "D Museum, Elmwood;"}, ["Diverse attractions"]),
        (2, {"transportation": "Self-driving, from Elmwood to Ashby"}, ["Non-conflicting transport"]),
        (0, {"accommodation": "Long stay, Elmwood"}, ["Minimum nights"]),
        # The official scorer's quirks: unchecked dates, text after the last semicolon, a name within another.
        (0, {"transportation": "Flight Number: F3, from Ashby to Elmwood"}, []),
        (1, {"attraction": "D Museum, Elmwood;Nowhere, Elmwood"}, []),
        (2, {"accommodation": "Loft, Elmwood"}, ["Within current city", "Budget"]),
    ],
)
def test_one_change_breaks_just_its_constraint(database, day, changes, expected):
    days = good_plan()
    days[day] |= changes
    assert broken(days, LABELS, database) == expected


@pytest.mark.parametrize(
    ("met", "unmet", "name"),
    [
        ({"budget": 45_000}, {"budget": 44_999}, "Budget"),
        ({"people": 3, "budget": 115_000}, {"people": 3, "budget": 114_999}, "Budget"),
        ({"house_rule": "pets"}, {"house_rule": "children"}, "Room rule"),
        ({"room_type": "not shared room"}, {"room_type": "entire room"}, "Room type"),
        ({"cuisines": ("French", "Tea")}, {"cuisines": ("French", "Mexican")}, "Cuisine"),
        ({"transport": "no self-driving"}, {"transport": "no flight"}, "Transportation"),
    ],
)
def test_hard_constraints_at_their_boundaries(database, met, unmet, name):
    assert broken(good_plan(), replace(LABELS, **met), database) == []
    assert broken(good_plan(), replace(LABELS, **unmet), database) == [name]


@pytest.mark.parametrize(
    "days", [[], [{}], [{"current_city": "from nowhere"}], [{"current_city": 7, "lunch": [1]}] * 3]
)
def test_a_garbled_plan_fails_without_an_error(database, days):
    assert {"Complete information", "Reasonable city route", "Budget"} <= set(score(days, LABELS, database).failed)


def test_the_planner_avoids_names_that_the_scorer_would_misread(database):
    options = {"data": database.pack.path, "policy": "travelplanner"}
    names = {item.name for item in plan(row()["query"], **options).itinerary.items()}
    assert "Corner Café" in names
    result = plan(row()["query"], constraints=[Nameable(database)], **options)
    assert not {"Corner Café", "Loft", "Mill; Old and New"} & {item.name for item in result.itinerary.items()}
    exact = replace(LABELS, budget=int(result.itinerary.total * 100))
    assert broken(plan_of(result), exact, database) == []
    assert broken(plan_of(result), replace(exact, budget=exact.budget - 1), database) == ["Budget"]


@pytest.fixture(scope="module")
def itinerary(database):
    return plan(row()["query"], data=database.pack.path, policy="travelplanner").itinerary


def with_first(itinerary, kind, **changes):
    target = next(itinerary.items(kind))
    days = [
        day.model_copy(update={"items": [i.model_copy(update=changes) if i is target else i for i in day.items]})
        for day in itinerary.days
    ]
    return itinerary.model_copy(update={"days": days})


@pytest.mark.parametrize(
    ("kind", "changes", "fault"),
    [
        ("leg", {"number": "F3"}, "on 2022-03-04 is not in the tables"),
        ("meal", {"start": dt.datetime(2022, 3, 4, 9)}, " starts during "),
        ("meal", {"cost": Decimal(0)}, "the stated cost is not the true cost"),
        ("stay", {"name": "Long stay", "source": "travelplanner:accommodation/3"}, "Long stay needs 5 nights"),
    ],
)
def test_the_audit_sees_what_the_official_scorer_cannot(database, itinerary, kind, changes, fault):
    assert true_faults(itinerary, LABELS, database) == []
    assert fault in "; ".join(true_faults(with_first(itinerary, kind, **changes), LABELS, database))


def test_the_audit_goes_by_the_labels(database, itinerary):
    other = replace(LABELS, start=dt.date(2022, 3, 5), budget=1, transport="no flight", cuisines=("Thai",))
    assert true_faults(itinerary, other, database) == [
        "the dates are not those asked for",
        "the true cost is over the budget",
        "a banned mode is used",
        "no meal is Thai",
    ]


def test_the_share_kept_counts_each_place_once(database):
    before, after = good_plan(), good_plan()
    before[0] |= {"lunch": "Nowhere, Elmwood", "dinner": "Diner 0, Elmwood(Illinois)"}
    after[1] |= {"dinner": "Diner 7, Elmwood"}
    assert kept([before], [after], database) == (5, 4, 3)
