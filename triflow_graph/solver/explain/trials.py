"""Solves the changed requests that explain a no. The work is bounded by counts, so any machine gives one answer."""

from collections.abc import Callable, Iterator

from triflow_graph.domain.policy import Policy
from triflow_graph.domain.request import Request
from triflow_graph.domain.trip import Trip
from triflow_graph.domain.world import World
from triflow_graph.solver.completion import complete
from triflow_graph.solver.draft import Draft, Failure, Guide, Route
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.routing.search import RouteSearch, SearchLimitError
from triflow_graph.solver.score import Judged, judge

# A route's programme grows with the square of its days: this is 400 routes for 3 days, 25 for 12 and one for 60.
_ROUTE_ALLOWANCE = 3600
_BRANCH_ALLOWANCE = 150_000  # ways to extend a part of a route
# Effort is counted in days planned. Reading this many places, or this many entries of the route tables, is one.
_PLACES_A_DAY = 1500
_ENTRIES_A_DAY = 8000
_USUAL_EFFORT = 150


class _ShortSearch(RouteSearch):
    """Offers the planner's routes in the planner's order, and gives up sooner."""

    def __init__(self, problem: Problem, has_time: Callable[[], bool]) -> None:
        super().__init__(problem)
        days = problem.trip.request.days
        self._has_time = has_time
        self._routes_left = max(1, _ROUTE_ALLOWANCE // days**2)
        self._branchings_left = _BRANCH_ALLOWANCE // (days * max(1, len(problem.trip.stopovers)))
        self.gave_up = False

    def _go_on(self, left: int) -> None:
        if left < 0 or not self._has_time():
            self.gave_up = True
            raise SearchLimitError

    def every(self, cap: Callable[[], int | None]) -> Iterator[Route]:
        def counted_cap() -> int | None:  # it is asked for at each branching
            self._branchings_left -= 1
            self._go_on(self._branchings_left)
            return cap()

        for route in super().every(counted_cap):
            self._routes_left -= 1
            self._go_on(self._routes_left)
            yield route


class Trials:
    """Each request is solved once. `world_for` retrieves the rows for one with other dates or cities."""

    def __init__(self, problem: Problem, world_for: Callable[[Request], World], has_time: Callable[[], bool]) -> None:
        self._problem, self._world_for, self.has_time = problem, world_for, has_time
        self.trip = problem.trip
        self._solved: list[tuple[tuple[Request, Guide, Policy], Judged | Failure, bool]] = []
        self._effort = 0.0
        self.gave_up = False  # whether the last search stopped with routes left to try

    @property
    def has_effort_left(self) -> bool:
        """Whether more may be tried than a no must have."""
        return self._effort + self._effort_of(self.trip) <= _USUAL_EFFORT

    def solve(self, request: Request, guide: Guide | None = None, policy: Policy | None = None) -> Judged | Failure:
        """A plan for the request, under the trip's own policy unless another is given."""
        guide, policy = guide or Guide(), policy or self.trip.policy
        for asked, outcome, gave_up in self._solved:
            if asked == (request, guide, policy):
                self.gave_up = gave_up
                return outcome
        if not self.has_time():
            return Failure("search_limit", "Time ran out.")
        problem = self._problem_of(request, policy)
        search = _ShortSearch(problem, self.has_time)
        outcome = complete(problem, guide=guide, routes=search)
        self.gave_up = search.gave_up
        self._effort += self._effort_of(problem.trip)
        self._solved.append(((request, guide, policy), outcome, search.gave_up))
        return outcome

    def any_plan(self, request: Request, policy: Policy | None = None) -> Judged | Failure:
        """As `solve`, with no work spent on making the days good."""
        return self.solve(request, Guide(hurried=True), policy)

    def is_impossible(self, request: Request, policy: Policy | None = None) -> bool:
        """Whether the request is proved to have no plan."""
        outcome = self.any_plan(request, policy)
        return isinstance(outcome, Failure) and outcome.status != "search_limit"

    def judged(self, request: Request, draft: Draft) -> Judged:
        """A draft, priced and checked under the trip's own policy."""
        return judge(self._problem_of(request, self.trip.policy), draft)

    def _problem_of(self, request: Request, policy: Policy) -> Problem:
        trip = Trip(request, policy, self._world(request))
        return Problem(trip, self._problem.extra, self._problem.ratings, seed=self._problem.seed)

    def _world(self, request: Request) -> World:
        first = self.trip.request
        if (request.start, request.days, request.destinations) == (first.start, first.days, first.destinations):
            return self.trip.world
        return self._world_for(request)

    @staticmethod
    def _effort_of(trip: Trip) -> float:
        request = trip.request
        entries = request.days**2 * (request.stops - 1) * len(trip.stopovers)
        return request.days + len(trip.world.places) / _PLACES_A_DAY + entries / _ENTRIES_A_DAY
