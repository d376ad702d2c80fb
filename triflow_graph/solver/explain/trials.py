"""Solves the changed requests that explain a no. The work is bounded by counts, so any machine gives one answer."""

from collections.abc import Callable, Iterator
from statistics import median
from typing import NamedTuple

from triflow_graph.domain.itinerary import Check, Itinerary
from triflow_graph.domain.policy import Policy
from triflow_graph.domain.request import Request
from triflow_graph.domain.trip import Trip
from triflow_graph.domain.world import World
from triflow_graph.solver.completion import OUT_OF_TIME, complete
from triflow_graph.solver.deadline import SearchLimitError, is_late
from triflow_graph.solver.draft import Draft, Failure, Guide, Route
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.routing.search import RouteSearch
from triflow_graph.solver.score import Judged, judge

# A route's programme grows with the square of its days: this is 400 routes for 3 days, 25 for 12 and one for 60.
_ROUTE_ALLOWANCE = 3600
_PLAN_ALLOWANCE = 1200
_BRANCH_ALLOWANCE = 150_000  # ways to extend a part of a route
# Effort is counted in days planned. Reading this many places, or this many entries of the route tables, is one.
_PLACES_A_DAY = 1500
_ENTRIES_A_DAY = 8000
_USUAL_EFFORT = 100
_LONG_TRIP_DAYS = 14  # beyond this, one search for the cheapest plan takes longer than several plans
_THRIFT = 4  # the mark that a place of the usual price loses, where a wish that it meets gains 1


class _Allowance:
    """What one search may still do. Spending past it raises SearchLimitError, and the search gives what it has."""

    def __init__(self, trip: Trip) -> None:
        days = trip.request.days
        self._left = {
            "routes": max(1, _ROUTE_ALLOWANCE // days**2),
            "plans": max(3, _PLAN_ALLOWANCE // days**2),
            "branchings": _BRANCH_ALLOWANCE // (days * max(1, len(trip.stopovers))),
        }
        self.ran_out = False

    def spend(self, what: str) -> None:
        self._left[what] -= 1
        if self._left[what] < 0 or is_late():
            self.ran_out = True
            raise SearchLimitError


class _CountedProblem(Problem):
    """Every whole plan that a search tries is checked, so this is where they are counted."""

    allowance: _Allowance

    def check(self, itinerary: Itinerary) -> tuple[Check, ...]:
        self.allowance.spend("plans")
        return super().check(itinerary)


class _ShortSearch(RouteSearch):
    """Offers the planner's routes in the planner's order, and gives up sooner."""

    def __init__(self, problem: _CountedProblem) -> None:
        super().__init__(problem)
        self._allowance = problem.allowance

    def every(self, cap: Callable[[], int | None]) -> Iterator[Route]:
        def counted_cap() -> int | None:  # it is asked for at each branching
            self._allowance.spend("branchings")
            return cap()

        for route in super().every(counted_cap):
            self._allowance.spend("routes")
            yield route


class _Trial(NamedTuple):
    request: Request
    guide: Guide
    policy: Policy
    thrifty: bool = False


def _size(trip: Trip) -> float:
    """The effort of one plan."""
    request = trip.request
    entries = request.days**2 * (request.stops - 1) * len(trip.stopovers)
    return request.days + len(trip.world.places) / _PLACES_A_DAY + entries / _ENTRIES_A_DAY


def _marks_for_thrift(trip: Trip) -> dict[str, float]:
    """Ratings that mark each place down by its price."""
    places = [place for place in trip.world.places.values() if place.kind != "hub"]
    costs = {place.id: trip.cents(trip.price(place)) for place in places}
    usual = median([cost for cost in costs.values() if cost] or [1])
    marks = {one: -_THRIFT * cost / usual for one, cost in costs.items()}
    # Every table stays better than no meal. Otherwise the search is for ways to skip meals, which is slow.
    tables = [place.id for place in places if place.kind == "restaurant"]
    lowest = min((marks[one] for one in tables), default=0)
    return marks | {one: marks[one] - lowest for one in tables}


class Trials:
    """Each request is solved once. `world_for` retrieves the rows for one with other dates or cities."""

    def __init__(self, problem: Problem, world_for: Callable[[Request], World]) -> None:
        self._problem, self._world_for = problem, world_for
        self.trip, self.size = problem.trip, _size(problem.trip)
        self.is_long = self.trip.request.days > _LONG_TRIP_DAYS
        self._solved: list[tuple[_Trial, Judged | Failure, bool]] = []
        self._effort = 0.0
        self.gave_up = False  # whether the last search ran out of its allowance

    @property
    def has_effort_left(self) -> bool:
        """Whether more may be tried than a no must have."""
        return self._effort + self.size <= _USUAL_EFFORT

    def solve(self, request: Request, guide: Guide | None = None, policy: Policy | None = None) -> Judged | Failure:
        """A plan for the request, under the trip's own policy unless another is given."""
        return self._outcome(_Trial(request, guide or Guide(), policy or self.trip.given_policy))

    def any_plan(self, request: Request, policy: Policy | None = None) -> Judged | Failure:
        """As `solve`, with no work spent on making the days good."""
        # A long trip's budget is taken from a thrifty plan, so the one plan serves for both.
        thrifty = self.is_long and request.budget is None
        return self._outcome(_Trial(request, Guide(hurried=True), policy or self.trip.given_policy, thrifty))

    def thrifty_plan(self, request: Request) -> Judged | Failure:
        """A cheap plan, for no more work than any plan."""
        return self._outcome(_Trial(request, Guide(hurried=True), self.trip.given_policy, thrifty=True))

    def is_impossible(self, request: Request, policy: Policy | None = None) -> bool:
        """Whether the request is proved to have no plan."""
        outcome = self.any_plan(request, policy)
        return isinstance(outcome, Failure) and outcome.status != "search_limit"

    def judged(self, request: Request, draft: Draft) -> Judged:
        """A draft, priced and checked under the trip's own policy."""
        return judge(Problem(Trip(request, self.trip.given_policy, self._world(request)), self._problem.extra), draft)

    def _outcome(self, trial: _Trial) -> Judged | Failure:
        for earlier, outcome, gave_up in self._solved:
            if earlier == trial:
                self.gave_up = gave_up
                return outcome
        if is_late():
            return OUT_OF_TIME
        trip = Trip(trial.request, trial.policy, self._world(trial.request))
        ratings = _marks_for_thrift(trip) if trial.thrifty else self._problem.ratings
        problem = _CountedProblem(trip, self._problem.extra, ratings, seed=self._problem.seed)
        problem.allowance = _Allowance(trip)
        outcome = complete(problem, guide=trial.guide, routes=_ShortSearch(problem))
        self.gave_up = problem.allowance.ran_out
        self._effort += _size(trip)
        self._solved.append((trial, outcome, self.gave_up))
        return outcome

    def _world(self, request: Request) -> World:
        first = self.trip.request
        if (request.start, request.days, request.destinations) == (first.start, first.days, first.destinations):
            return self.trip.world
        return self._world_for(request)
