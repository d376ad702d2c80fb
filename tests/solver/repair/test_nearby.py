"""The nearest valid plan to a given one, and the account of what changed."""

import datetime as dt
from decimal import Decimal

import pytest

from support.worlds import world_for
from triflow_graph.domain.changes import changes_between
from triflow_graph.domain.itinerary import Day, Item, Itinerary
from triflow_graph.domain.policy import REALISTIC
from triflow_graph.domain.request import Closure, Request
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.completion import complete
from triflow_graph.solver.draft import Failure
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.repair.nearby import stay_close
from triflow_graph.tools.pack.reader import open_pack

START = dt.date(2027, 5, 5)
REQUEST = Request(destinations=("Helsinki",), start=START, days=2, people=2)


def problem_for(request):
    pack = open_pack()
    return Problem(Trip(request, REALISTIC, world_for(request, pack)))


@pytest.fixture(scope="module")
def baseline():
    return complete(problem_for(REQUEST)).itinerary


def changed(baseline, request=REQUEST, **update):
    plan = stay_close(problem_for(request.model_copy(update=update)), baseline, request)
    assert not plan.breaches
    assert sum(c.cost for c in changes_between(baseline, plan.itinerary)) == plan.itinerary.total - baseline.total
    return plan.itinerary


def timetable(day):
    return [(item.source, item.start.time()) for item in day.items if item.kind in ("visit", "meal")]


def test_nothing_moves_when_nothing_must(baseline):
    assert changed(baseline) == baseline
    assert {change.kind for change in changes_between(baseline, changed(baseline, people=4))} == {"repriced"}


def test_a_shut_sight_is_replaced_and_the_other_day_is_untouched(baseline):
    lost = baseline.days[0].of_kind("visit")[0]
    after = changed(baseline, closures=(Closure(place=lost.source),))
    assert timetable(after.days[1]) == timetable(baseline.days[1])
    assert len(after.days[0].of_kind("visit")) == len(baseline.days[0].of_kind("visit"))
    assert lost.source not in {item.source for item in after.items()}


@pytest.mark.parametrize(("start", "old_days"), [(START, slice(0, 2)), (START - dt.timedelta(days=1), slice(1, 3))])
def test_a_new_day_is_filled_and_the_old_ones_keep_their_dates(baseline, start, old_days):
    after = changed(baseline, start=start, days=3)
    assert [timetable(day) for day in after.days[old_days]] == [timetable(day) for day in baseline.days]
    assert all(len(day.of_kind("visit")) >= 3 and len(day.of_kind("meal")) == 2 for day in after.days)


def test_a_shorter_trip_keeps_its_first_day(baseline):
    assert timetable(changed(baseline, days=1).days[0]) == timetable(baseline.days[0])


def test_a_lower_budget_gets_the_likest_lodging_and_not_the_cheapest():
    request = Request(origin="Dovewick", destinations=("Amberport",), start=START, days=4, people=2)
    problem = problem_for(request)
    before = complete(problem).itinerary
    after = changed(before, request, budget=before.total - 60)
    assert after.total < before.total
    assert next(after.items("stay")).cost * 100 > min(bed.cost for bed in problem.lodgings("Amberport", 3))
    assert [item.source for item in after.items("visit", "leg")] == [i.source for i in before.items("visit", "leg")]


def test_a_slower_pace_only_drops_sights(baseline):
    kinds = {change.kind for change in changes_between(baseline, changed(baseline, pace="relaxed"))}
    assert kinds - {"repriced"} == {"removed"}


def test_an_impossible_change_is_a_failure(baseline):
    assert isinstance(stay_close(problem_for(REQUEST.model_copy(update={"budget": Decimal(1)})), baseline), Failure)


def itinerary(*days):
    def item(kind, name, cost, hour=None):
        start = hour and dt.datetime(2027, 5, 5, hour)
        return Item(kind=kind, name=name, source=name, cost=cost, start=start, meal="lunch" if kind == "meal" else None)

    dated = (Day(date=START + dt.timedelta(days=n), items=[item(*one) for one in day]) for n, day in enumerate(days))
    return Itinerary.of(dated, "EUR")


def test_each_kind_of_change_has_its_sentence_and_its_cost():
    before = itinerary(
        [("visit", "Zoo", 10), ("visit", "Park", 0, 9), ("meal", "Inn", 20), ("stay", "Hotel", 50)],
        [("visit", "Tower", 5), ("meal", "Grill", 30)],
    )
    after = itinerary(
        [("visit", "Park", 0, 11), ("meal", "Café", 15), ("stay", "Hotel", 50)],
        [("visit", "Zoo", 10), ("visit", "Tower", 7), ("stay", "Hotel", 50)],
        [("visit", "Dom", 3)],
    )
    assert {(change.kind, change.text, change.cost) for change in changes_between(before, after)} == {
        ("moved", "Moved Park from 09:00 to 11:00 on day 1.", 0),
        ("moved", "Moved Zoo from day 1 to day 2.", 0),
        ("replaced", "Replaced Inn with Café for lunch on day 1.", -5),
        ("added", "Added 1 night at Hotel.", 50),
        ("added", "Added Dom on day 3.", 3),
        ("repriced", "Tower costs 7.00 EUR, not 5.00 EUR.", 2),
        ("removed", "Removed Grill, which was for lunch on day 2.", -30),
    }
