"""What the route search weighs in place of a stored timetable's journeys between two stays.

To find those for every pair of cities on every day is slow. They are found only for the routes that are tried.
"""

from dataclasses import replace

from triflow_graph.constraints.temporal import role_of
from triflow_graph.domain.journeys import TimetableWays
from triflow_graph.domain.money import MissingRateError
from triflow_graph.domain.places import Leg
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.routing.passages import Passage, joined_passage, make_passage
from triflow_graph.text.clock import NOON

_FEW_CITY_DAYS = 8
_AFTER_ROUNDING = 0.98  # of an estimate for the whole way, the least that those of its legs add up to


class StandIns:
    """The ways out from home and back are always the real ones."""

    def __init__(self, problem: Problem, timetable: TimetableWays) -> None:
        self._problem, self._trip, self._timetable = problem, problem.trip, timetable
        self._typical: dict[tuple[str, str], list[Passage]] = {}
        self._floors: dict[tuple[str, str], list[Passage]] = {}
        fares = [self._trip.price(leg) for leg in self._trip.world.legs.values() if leg.depart is not None]
        fares += timetable.least_fares
        try:
            self._least_fare = min(map(self._trip.cents, fares), default=None)
        except MissingRateError:  # it may be the fare of a line that this trip has no use for
            self._least_fare = 0

    @classmethod
    def of(cls, problem: Problem) -> "StandIns | None":
        """None where the real journeys are few enough to find."""
        trip, timetable = problem.trip, problem.trip.world.timetable
        if timetable is None or trip.request.stops < 2 or len(trip.bases) * trip.request.days <= _FEW_CITY_DAYS:
            return None
        return problem.remembered("stand-ins", lambda: cls(problem, timetable))

    def likely(self, origin: str, destination: str, day: int) -> list[Passage]:
        """The best way in the middle of the trip stands for those of every day, if there is one."""
        if not self._stands_in(origin, destination):
            return self._problem.passages(origin, destination, day)
        if (origin, destination) not in self._typical:
            date = self._trip.dates[len(self._trip.dates) // 2]
            chains = self._timetable.quickest(origin, destination, date)
            self._typical[origin, destination] = self._allowed(
                [joined_passage(self._trip, one, date) for one in chains]
            )
        if not (typical := self._typical[origin, destination]):
            return self._problem.passages(origin, destination, day)
        return [*typical, *self._rows(origin, destination, day)]

    def cheapest(self, origin: str, destination: str, day: int) -> list[Passage]:
        """By each mode, a way that no real one undercuts. Only its cost means anything."""
        if not self._stands_in(origin, destination):
            return self._problem.passages(origin, destination, day)
        if (origin, destination) not in self._floors:
            modes = self._timetable.modes | {
                leg.mode for leg in self._trip.world.legs.values() if leg.depart is not None
            }
            legs = (Leg(id="", mode=mode, origin=origin, destination=destination, minutes=1) for mode in sorted(modes))
            self._floors[origin, destination] = self._allowed([self._at_the_least_fare(leg) for leg in legs])
        return [*self._floors[origin, destination], *self._rows(origin, destination, day)]

    def _stands_in(self, origin: str, destination: str) -> bool:
        is_between = role_of(self._trip.request, origin, destination) == "between"
        return is_between and self._timetable.joins(origin, destination)

    def _at_the_least_fare(self, leg: Leg) -> Passage:
        """No estimate is below that for the straight line, and no stated fare below the least."""
        way = make_passage(self._trip, leg, NOON, self._trip.request.start)
        estimate = int(_AFTER_ROUNDING * way.cost)
        return replace(way, cost=estimate if self._least_fare is None else min(estimate, self._least_fare))

    def _allowed(self, ways: list[Passage]) -> list[Passage]:
        return [way for way in ways if all(self._trip.allows(one, (way.origin, way.destination)) for one in way.modes)]

    def _rows(self, origin: str, destination: str, day: int) -> list[Passage]:
        running = (
            leg for leg in self._trip.world.links.get((origin, destination), ()) if leg.runs_on(self._trip.dates[day])
        )
        return [way for leg in running for way in self._problem.ways_by(leg, day)]
