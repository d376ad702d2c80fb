"""Joins the rows of a table of legs into journeys with changes, and drops those that gain nothing.

A stored timetable has a router of its own, which knows no prices. Its journeys are
only joined to a table's rows here.
"""

import datetime as dt
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.journeys import (
    CLEAR_GAIN_MINUTES,
    LONGEST_WAIT,
    MOST_PATHS,
    MOST_PATHS_TRIED,
    LegChain,
    TownLinks,
    least_change_minutes,
)
from triflow_graph.domain.marks import JOURNEY
from triflow_graph.domain.money import MissingRateError
from triflow_graph.domain.places import Leg
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.routing.passages import Passage, joined_passage, make_passage

_FREQUENT = 8  # with this many direct legs in a day, no change is sought in a table
_FEW_WAYS_ON = 8
_BUSY = 30  # a stage with more ways in a day than this is thinned
_PLENTY, _MOST_TRIED = 300, 1000  # journeys after which no longer path is searched: if some are allowed, and if none is


class _Begun(NamedTuple):
    """A journey as far as some town. `arrive` is local there, from the start of the journey's date."""

    legs: tuple[Leg, ...]
    departs: tuple[int, ...]
    arrive: int
    cost: int


def _better_first(way: Passage) -> tuple[bool, int, int, int, str]:
    """No way comes before one that makes it needless."""
    return way.waits_overnight, len(way.legs), way.cost, way.ready - way.due, way.id


def _sooner(way: Passage) -> tuple[int, int]:
    return way.arrive, way.cost


def _cheaper(way: Passage) -> tuple[int, int]:
    return way.cost, way.arrive


class Connections:
    """`wanted` are the ids of legs that the traveller has booked, which no better journey may push out."""

    def __init__(self, trip: Trip, wanted: Collection[str]) -> None:
        self._trip, self._wanted = trip, frozenset(wanted)
        world, self._timetable = trip.world, trip.world.timetable
        self._routed = world.timetable.datasets if world.timetable else frozenset()
        links = {link for link, legs in world.links.items() if any(map(self._may_change_to, legs))}
        self._network = TownLinks(world.towns, links, world.timetable, world.cities)
        self._paths: dict[tuple[str, str], list[tuple[str, ...]]] = {}
        self._stages: dict[tuple[str, str, dt.date], list[Passage]] = {}

    def _may_change_to(self, leg: Leg) -> bool:
        return leg.depart is not None and self._trip.allows(leg.mode, self._trip.stopovers)

    def between(
        self, origin: str, destination: str, date: dt.date, direct: Sequence[Passage], allows: Callable[[Passage], bool]
    ) -> list[Passage]:
        """The allowed journeys with a change that leave on that date, and that no other way makes needless."""
        rivals = [way for way in direct if way.legs[0].depart is not None]
        try:
            found = list(filter(allows, self._from_timetable(origin, destination, date)))
            if len(rivals) < _FREQUENT or self._wanted:
                found += self._from_tables(origin, destination, date, allows)
        except MissingRateError:
            if direct:  # a town that the trip need not pass through may have another currency
                return []
            raise
        found = [way for way in found if not way.is_too_tight]
        kept: list[Passage] = []
        for way in sorted(found, key=_better_first):
            if not any(self._makes_needless(rival, way) for rival in rivals):
                rivals.append(way)
                kept.append(way)
        return kept

    def _makes_needless(self, rival: Passage, way: Passage) -> bool:
        takes_a_car = way.modes == {"ferry"} != rival.modes
        if rival.cost > way.cost or takes_a_car or not self._booked(way.legs) <= self._booked(rival.legs):
            return False
        if way.waits_overnight and not rival.waits_overnight:
            return True
        changes_saved = len(way.legs) - len(rival.legs)
        lost = max(0, way.due - rival.due) + max(0, rival.ready - way.ready)
        may_lose = 0 if self._trip.facts else CLEAR_GAIN_MINUTES * changes_saved  # around fixed times, minutes count
        return changes_saved >= 0 and lost <= may_lose

    def _booked(self, legs: tuple[Leg, ...]) -> frozenset[str]:
        return self._wanted and self._wanted.intersection(leg.id for leg in legs)

    def _from_timetable(self, origin: str, destination: str, date: dt.date) -> list[Passage]:
        chains = self._timetable.with_changes(origin, destination, date) if self._timetable else ()
        return [joined_passage(self._trip, chain, date) for chain in chains]

    def _from_tables(
        self, origin: str, destination: str, date: dt.date, allows: Callable[[Passage], bool]
    ) -> list[Passage]:
        if (origin, destination) not in self._paths:
            paths = self._network.paths(origin, destination, self._trip.policy.most_changes)
            self._paths[origin, destination] = list(islice(paths, MOST_PATHS_TRIED))
        on_paths = (list(self._along(path, date)) for path in self._paths[origin, destination])
        found: list[Passage] = []
        tried = 0
        for journeys in islice(filter(None, on_paths), MOST_PATHS):
            found += filter(allows, (joined_passage(self._trip, LegChain(j.legs, j.departs), date) for j in journeys))
            tried += len(journeys)
            if tried >= (_PLENTY if found else _MOST_TRIED) and not self._wanted:
                break
        return found

    def _along(self, path: tuple[str, ...], date: dt.date) -> Iterator[_Begun]:
        """For each first leg, the best ways on. Which first leg is best depends on the hours asked for."""
        for first in self._stage(path[0], path[1], date):
            begun = [_Begun(first.legs, first.departs, first.arrive, first.cost)]
            for here, there in pairwise(path[1:]):
                begun = self._best([longer for one in begun for longer in self._onward(one, here, there, date)])
            yield from begun

    def _stage(self, origin: str, destination: str, date: dt.date) -> list[Passage]:
        """The ways from one town of a path to the next."""
        if (origin, destination, date) not in self._stages:
            running = filter(self._may_change_to, self._trip.world.legs_on(origin, destination, date))
            ways = [make_passage(self._trip, leg, leg.depart or 0, date) for leg in running]
            ways += self._from_timetable(origin, destination, date)
            ways = [way for way in ways if all(map(self._may_change_to, way.legs))]
            self._stages[origin, destination, date] = self._thinned(ways) if len(ways) > _BUSY else ways
        return self._stages[origin, destination, date]

    def _thinned(self, ways: list[Passage]) -> list[Passage]:
        """Of those that leave in one hour between the same terminals, the first to arrive and the cheapest."""
        by_hour: dict[object, list[Passage]] = {}
        for way in ways:
            first, last = way.legs[0], way.legs[-1]
            ticket = first.extra.get(JOURNEY), self._booked(way.legs)
            by_hour.setdefault((way.depart // 60, way.modes, first.start, last.end, ticket), []).append(way)
        kept = {min(alike, key=by) for alike in by_hour.values() for by in (_sooner, _cheaper)}
        return [way for way in ways if way in kept]

    def _onward(self, begun: _Begun, here: str, there: str, date: dt.date) -> Iterator[_Begun]:
        policy, arrived = self._trip.policy, begun.legs[-1]
        for days in range(begun.arrive // DAY, (begun.arrive + LONGEST_WAIT) // DAY + 1):
            for way in self._stage(here, there, date + dt.timedelta(days=days)):
                wait, legs = days * DAY + way.depart - begun.arrive, begun.legs + way.legs
                if not 0 <= wait <= LONGEST_WAIT or len(legs) > policy.most_changes + 1:
                    continue
                if arrived.dataset in self._routed and way.legs[0].dataset in self._routed:
                    continue
                if arrived.extra.get(JOURNEY) != way.legs[0].extra.get(JOURNEY):
                    continue
                if wait >= least_change_minutes(policy, arrived, way.legs[0]):
                    departs = begun.departs + tuple(days * DAY + minute for minute in way.departs)
                    yield _Begun(legs, departs, days * DAY + way.arrive, begun.cost + way.cost)

    def _best(self, options: list[_Begun]) -> list[_Begun]:
        """At each terminal, those that no other beats on both arrival and cost.

        A few are all kept, since an earlier arrival may leave too long a wait.
        """
        if len(options) <= _FEW_WAYS_ON:
            return options
        cheapest: dict[object, int] = {}
        kept = []
        for option in sorted(options, key=lambda option: (option.arrive, option.cost)):
            last = option.legs[-1]
            alike = (last.mode, last.end, len(option.legs), self._booked(option.legs))
            if alike not in cheapest or option.cost < cheapest[alike]:
                cheapest[alike] = option.cost
                kept.append(option)
        return kept
