from support.worlds import city, place, world_for, write_pack
from triflow_graph import Request, plan
from triflow_graph.domain.policy import policy_named
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.draft import Guide
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.selection.model import select
from triflow_graph.solver.selection.picks import Brief
from triflow_graph.tools.pack.reader import open_pack

BEDS = [place("lodging", "Fine", "Town", 100, rating=5), place("lodging", "Plain", "Town", 40, rating=3)]


def selected(tmp_path, tables, euros=None, required=()):
    places = [*BEDS, *(place("restaurant", f"Table {n}", "Town", 10) for n in range(tables))]
    pack = open_pack(write_pack(tmp_path / f"{euros}.pack", [city("Town")], places))
    request = Request(destinations=["Town"], start="2027-05-04", days=2, budget=euros)
    problem = Problem(Trip(request, policy_named("realistic"), world_for(request, pack)))
    return select(problem, (("Town", 1),), Brief(frozenset(required), Guide(), problem.cap, exhaustive=True))


def meals(selection):
    return [one.place.name for slot, picks in selection.picks.items() if slot.meal for one in picks]


def test_the_bed_is_the_best_that_the_meals_leave_money_for(tmp_path):
    assert selected(tmp_path, 4, euros=140).lodgings[0].place.name == "Fine"
    assert selected(tmp_path, 4, euros=139).lodgings[0].place.name == "Plain"
    assert selected(tmp_path, 4, euros=79) is None


def test_what_is_committed_is_taken_or_there_is_no_selection(tmp_path):
    assert selected(tmp_path, 4, euros=500, required=["Plain"]).lodgings[0].place.name == "Plain"
    assert selected(tmp_path, 4, euros=139, required=["Fine"]) is None


def test_a_meal_goes_without_only_when_every_table_is_used(tmp_path):
    assert sorted(meals(selected(tmp_path, 3, euros=70))) == ["Table 0", "Table 1", "Table 2"]
    assert selected(tmp_path, 3, euros=69) is None


def test_the_budget_that_a_long_trip_is_offered_can_be_planned():
    (raised, *_) = plan("45 days in Helsinki from 4 May 2027, two of us, 1000 euros").alternatives
    assert plan(raised.request).ok
