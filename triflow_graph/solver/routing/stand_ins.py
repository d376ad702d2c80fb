"""What the route search weighs in place of the journeys with changes between two stays.

To find those for every pair of cities on every day is slow. They are found only for the routes that are tried.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from triflow_graph.constraints.temporal import role_of
from triflow_graph.domain.clock import DAY
from triflow_graph.domain.journeys import TownPair
from triflow_graph.domain.money import MissingRateError, Price
from triflow_graph.domain.places import Leg, Mode
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.routing.passages import Passage, joined_passage, make_passage
from triflow_graph.text.clock import NOON

_FEW_CITY_DAYS = 8
_DAWN = 5 * 60
_AFTER_ROUNDING = 0.98  # of an estimate for the whole way, the least that those of its legs add up to


class StandIns:
    """The ways out from home and back are always the real ones."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self._trip, self._timetable = problem, problem.trip, problem.trip.world.timetable
        self._middle = len(self._trip.dates) // 2
        self._typical: dict[TownPair, list[Passage]] = {}
        self._floors: dict[TownPair, list[Passage]] = {}
        self._fares_from: dict[str, dict[str, int]] = {}

    @classmethod
    def of(cls, problem: Problem) -> "StandIns | None":
        """None where the real journeys are few enough to find."""
        trip = problem.trip
        if not (trip.policy.most_changes or trip.world.timetable):
            return None
        if trip.request.stops < 2 or len(trip.bases) * trip.request.days <= _FEW_CITY_DAYS:
            return None
        return problem.remembered("stand-ins", lambda: cls(problem))

    def likely(self, origin: str, destination: str, day: int) -> list[Passage]:
        """A table's direct legs, and the best ways in the middle of the trip in place of that day's others."""
        if role_of(self._trip.request, origin, destination) != "between":
            return self._problem.passages(origin, destination, day)
        rows = self._rows(origin, destination, day)
        if any(way.legs[0].depart is not None for way in rows) and not self._is_routed(origin, destination):
            return rows
        if (origin, destination) not in self._typical:
            self._typical[origin, destination] = self._on_the_middle_day(origin, destination)
        if typical := self._typical[origin, destination]:
            return [*typical, *rows]
        return self._problem.passages(origin, destination, day)

    def cheapest(self, origin: str, destination: str, day: int) -> list[Passage]:
        """A table's direct legs, and made-up ways that no other real one undercuts."""
        if role_of(self._trip.request, origin, destination) != "between":
            return self._problem.passages(origin, destination, day)
        return [*self._floor(origin, destination), *self._rows(origin, destination, day)]

    def most_nights(self, origin: str, destination: str, day: int) -> int:
        """That may be spent on the way. An overnight change is offered only if it is cheaper than every other way."""
        likely = self.likely(origin, destination, day)
        nights = max((way.nights_on_board for way in likely), default=0)
        if role_of(self._trip.request, origin, destination) != "between" or not self._floor(origin, destination):
            return nights
        least = min(way.cost for way in self._floor(origin, destination))
        rows = (way for way in self._rows(origin, destination, day) if way.legs[0].depart is not None)
        is_surely_by_day = any(way.cost <= least for way in rows) and not self._runs_at_night
        return nights if is_surely_by_day else max(nights, 1)

    @cached_property
    def _runs_at_night(self) -> bool:
        """Whether a vehicle may be under way in the small hours."""
        legs = (leg for leg in self._trip.world.legs.values() if leg.depart is not None)
        spans = ((leg.depart or 0, leg.arrive or (leg.depart or 0) + (leg.minutes or 0)) for leg in legs)
        return self._timetable is not None or any(leaves < _DAWN or arrives > DAY for leaves, arrives in spans)

    def _is_routed(self, origin: str, destination: str) -> bool:
        return self._timetable is not None and self._timetable.joins(origin, destination)

    def _rows(self, origin: str, destination: str, day: int) -> list[Passage]:
        return self._problem.direct_rows(origin, destination, day)

    def _on_the_middle_day(self, origin: str, destination: str) -> list[Passage]:
        if self._timetable is None or not self._is_routed(origin, destination):
            return [way for way in self._problem.passages(origin, destination, self._middle) if len(way.legs) > 1]
        date = self._trip.dates[self._middle]
        chains = self._timetable.quickest(origin, destination, date)
        ways = (joined_passage(self._trip, chain, date) for chain in chains)
        return [way for way in ways if way.modes <= self._modes]

    def _floor(self, origin: str, destination: str) -> list[Passage]:
        """One for each mode, of which only the cost means anything. Empty if direct rows are all that there is."""
        if (origin, destination) not in self._floors:
            legs = (Leg(id="", mode=mode, origin=origin, destination=destination, minutes=1) for mode in self._modes)
            ways = [make_passage(self._trip, leg, NOON, self._trip.request.start) for leg in legs]
            least = self._least_cost(origin, destination, ways) if ways else None
            self._floors[origin, destination] = [] if least is None else [replace(way, cost=least) for way in ways]
        return self._floors[origin, destination]

    def _least_cost(self, origin: str, destination: str, estimated: list[Passage]) -> int | None:
        """On a timetable, no estimate is below that for the straight line, and no stated fare below the least."""
        world = self._trip.world
        if self._timetable is None:
            return self._with_changes_from(origin).get(destination)
        if not world.joins(origin, destination, self._trip.policy.most_changes):
            return None
        stated = [self._least_of(self._timetable.least_fares)] if self._timetable.least_fares else []
        stated += (fare for fares in self._link_fares.values() for fare in fares.values())
        return min([*stated, *(int(_AFTER_ROUNDING * way.cost) for way in estimated)])

    def _with_changes_from(self, origin: str) -> dict[str, int]:
        """To each town, the least sum of fares over two legs or more, whatever their times."""
        if origin not in self._fares_from:
            reached, least = self._link_fares.get(origin, {}), dict[str, int]()
            for _ in range(self._trip.policy.most_changes):
                onward: dict[str, int] = {}
                for town, spent in reached.items():
                    for there, fare in self._link_fares.get(town, {}).items():
                        if there != origin and spent + fare < least.get(there, spent + fare + 1):
                            least[there] = onward[there] = spent + fare
                reached = onward
            self._fares_from[origin] = least
        return self._fares_from[origin]

    @cached_property
    def _link_fares(self) -> dict[str, dict[str, int]]:
        """From each town to the next, the least fare of a table's allowed legs."""
        fares: dict[str, dict[str, int]] = defaultdict(dict)
        for (origin, destination), legs in self._trip.world.links.items():
            alike = {(leg.mode, leg.price, leg.km): leg for leg in legs if leg.depart is not None}
            if prices := [self._trip.price(leg) for leg in alike.values() if leg.mode in self._modes]:
                fares[origin][destination] = self._least_of(prices)
        return dict(fares)

    @cached_property
    def _modes(self) -> frozenset[Mode]:
        """The timetabled ones that the party may take between its stays."""
        modes = {leg.mode for leg in self._trip.world.legs.values() if leg.depart is not None}
        modes |= self._timetable.modes if self._timetable else set()
        return frozenset(mode for mode in modes if self._trip.allows(mode, ()))

    def _least_of(self, fares: Iterable[Price | None]) -> int:
        try:
            return min(map(self._trip.cents, fares))
        except MissingRateError:  # it may be the fare of a line that this trip has no use for
            return 0
