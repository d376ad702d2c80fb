"""A large city's obscure places are weighed only when something needs them."""

from dataclasses import replace

import pytest

from support.worlds import city, place
from triflow_graph.domain.marks import IN_GUIDE
from triflow_graph.domain.policy import REALISTIC
from triflow_graph.domain.request import Request
from triflow_graph.domain.trip import Trip
from triflow_graph.domain.world import World
from triflow_graph.solver import leading
from triflow_graph.solver.completion import complete
from triflow_graph.solver.draft import Commitments, Guide
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.routing.search import route_search

TABLES, LEADING = 40, 10
OBSCURE = "table 39"


@pytest.fixture(autouse=True)
def _a_small_city_counts_as_large(monkeypatch):
    monkeypatch.setattr(leading, "_MOST_LEADING", {"restaurant": LEADING, "sight": LEADING})


def mapped(kind, name, rank, **fields):
    spot = {"lat": 50 + rank / 10_000, "lon": 6}
    return place(kind, name, "A", dataset="osm:A", prominence=0.9 - rank / 100, **spot, **fields)


def problem_with(obscure=None, ratings=None, **asked):
    """`obscure` are fields of the least prominent table."""
    tables = [mapped("restaurant", f"table {n}", n, category="restaurant") for n in range(TABLES)]
    tables = [*tables[:-1], replace(tables[-1], **obscure or {})]
    sights = [mapped("sight", f"sight {n}", n, category="park") for n in range(20)]
    world = World.of([city("A", lat=50, lon=6)], [*tables, *sights, mapped("lodging", "bed", 0)])
    request = Request(**{"destinations": ["A"], "start": "2027-05-04", "days": 3, "people": 1} | asked)
    return Problem(Trip(request, REALISTIC, world), ratings=ratings)


def ids(shelf):
    return {candidate.place.id for candidate in shelf}


def eaten(plan):
    return {item.source for item in plan.itinerary.items("meal")}


def test_a_plain_plan_weighs_only_the_most_prominent(monkeypatch):
    problem, weighed = problem_with(), set()
    weigh_one = problem._as_candidate
    monkeypatch.setattr(problem, "_as_candidate", lambda one: weighed.add(one.id) or weigh_one(one))
    assert eaten(complete(problem))
    assert weighed == {"bed", *(f"{kind} {n}" for kind in ("table", "sight") for n in range(LEADING))}


def test_the_whole_shelf_holds_every_place_and_changes_no_gain():
    problem = problem_with()
    first = {candidate: candidate.gain for candidate in problem.leading("A", "restaurant")}
    whole = problem.candidates("A", "restaurant")
    assert len(whole) == TABLES
    assert {candidate: candidate.gain for candidate in whole[:LEADING]} == first
    assert problem.candidate(OBSCURE) is whole[-1]


@pytest.mark.parametrize(
    "given",
    [
        {"budget": 900},
        {"cuisines": ["thai"]},
        {"diets": ["vegan"]},
        {"pinned": [OBSCURE]},
        {"ratings": {OBSCURE: 1}},
        {"obscure": {"extra": {IN_GUIDE: True}}},
        {"obscure": {"rating": 4.9}},
    ],
    ids=str,
)
def test_an_obscure_table_leads_when_something_may_favour_it(given):
    assert OBSCURE in ids(problem_with(**given).leading("A", "restaurant"))


def test_an_obscure_table_can_be_chosen():
    assert OBSCURE in eaten(complete(problem_with(), Commitments(ids=(OBSCURE,))))


def test_the_cheapest_plan_and_the_bound_on_its_cost_know_every_price(monkeypatch):
    def least_costs():
        problem = problem_with(obscure={"category": "fast_food"})
        plan = complete(problem, guide=Guide(cheapest=True))
        assert OBSCURE in eaten(plan)
        return plan.itinerary.total, route_search(problem, cheapest=True).promising[0][1]

    in_a_large_city = least_costs()
    monkeypatch.setattr(leading, "_MOST_LEADING", {})
    assert in_a_large_city == least_costs()
