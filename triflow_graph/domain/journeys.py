"""Journeys with a change of vehicle: the time that a change needs, and the towns that one may go through."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise, permutations
from typing import Protocol

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.money import Price
from triflow_graph.domain.places import City, Leg, Mode, km_between
from triflow_graph.domain.policy import Policy
from triflow_graph.text.names import fold

TownPair = tuple[str, str]

LONGEST_WAIT = DAY
MOST_PATHS = 12  # between two cities, on which journeys are sought
MOST_PATHS_TRIED = 100
CLEAR_GAIN_MINUTES = 45  # of time in town, which a further change must bring
SAME_TERMINAL_KM = 0.4

_WALK_MINUTES_A_KM = 16
_RIDE_MINUTES, _RIDE_MINUTES_A_KM = 10, 2.5
_MOST_PATHS_RANKED = 2000
_UNKNOWN_KM = 5000
_NIGHT = (60, 5 * 60)
_WAIT_THROUGH_THE_NIGHT = 120


@dataclass(frozen=True, slots=True, eq=False)
class LegChain:
    """Legs taken one after another. `departs` are their local minutes from the start of the first one's date."""

    legs: tuple[Leg, ...]
    departs: tuple[int, ...]


class TimetableWays(Protocol):
    """The ways between towns that a stored timetable gives. They are too many to list, and are found on demand."""

    towns: dict[str, City]  # the cities that it serves, and its stations elsewhere
    modes: frozenset[Mode]
    datasets: frozenset[str]
    period: tuple[dt.date, dt.date]
    least_fares: list[Price]  # the lowest that it states, in each currency

    def joins(self, origin: str, destination: str) -> bool:
        """Whether its lines lead from one town to the other, on any date."""

    def leg(self, leg_id: str) -> Leg | None:
        """Any ride that runs, by its id."""

    def direct(self, origin: str, destination: str, date: dt.date, *, any_station: bool = False) -> Sequence[Leg]:
        """Each vehicle between its best stations in the two towns. With `any_station`, the others follow."""

    def with_changes(self, origin: str, destination: str, date: dt.date) -> Sequence[LegChain]:
        """The journeys from one city to another that are worth their changes."""

    def quickest(self, origin: str, destination: str, date: dt.date) -> Sequence[LegChain]:
        """By each mode, the one best journey of that date, with or without changes."""


def is_same_terminal(arrived: Leg, leaving: Leg) -> bool:
    """Where a row names no station or airport, it is the town's only one for that mode."""
    here, there = arrived.end, leaving.start
    if here is None or there is None:
        return arrived.mode == leaving.mode
    km = km_between(here, there)
    return fold(here.name) == fold(there.name) if km is None else km <= SAME_TERMINAL_KM


def least_change_minutes(policy: Policy, arrived: Leg, leaving: Leg) -> int:
    """From one vehicle's arrival to the next one's departure."""
    buffers = policy.buffer_after.get(arrived.mode, 0) + policy.buffer_before.get(leaving.mode, 0)
    if is_same_terminal(arrived, leaving):
        return policy.change_minutes.get(leaving.mode, buffers) if arrived.mode == leaving.mode else buffers
    km = km_between(arrived.end, leaving.start) if arrived.end and leaving.start else None
    if km is None:
        return buffers + max(policy.access_minutes.get(leg.mode, 0) for leg in (arrived, leaving))
    return buffers + minutes_across_town(km)


def minutes_across_town(km: float) -> int:
    """From one station to another that far away, on foot or by a ride."""
    return round(min(km * _WALK_MINUTES_A_KM, _RIDE_MINUTES + km * _RIDE_MINUTES_A_KM))


def is_overnight(arrives: int, wait: int) -> bool:
    """Whether a wait that begins at that clock minute takes up much of a night."""
    begins = arrives % DAY
    nights = ((_NIGHT[0] + shift, _NIGHT[1] + shift) for shift in (0, DAY))
    return any(min(end, begins + wait) - max(start, begins) >= _WAIT_THROUGH_THE_NIGHT for start, end in nights)


class TownLinks:
    """Which towns a timetabled leg joins.

    A stored timetable joins the ends of those legs to each other and to `cities`, making its own changes.
    """

    def __init__(
        self,
        towns: Mapping[str, City],
        links: Collection[TownPair],
        timetable: TimetableWays | None = None,
        cities: Iterable[str] = (),
    ) -> None:
        self._towns, self._links = towns, links
        routed = []
        if timetable and links:
            served = [town for town in {*cities, *(end for link in links for end in link)} if town in timetable.towns]
            routed = [pair for pair in permutations(served, 2) if timetable.joins(*pair)]
        self._onward: dict[str, list[str]] = defaultdict(list)
        self._inward: dict[str, list[str]] = defaultdict(list)
        for origin, destination in sorted({*links, *routed}):
            self._onward[origin].append(destination)
            self._inward[destination].append(origin)
        self._hops: dict[str, dict[str, int]] = {}

    def paths(self, origin: str, destination: str, most_changes: int) -> Iterator[tuple[str, ...]]:
        """The ways through other towns, ends included: the fewest changes first, and of those the shortest."""
        if not self._links:
            return
        for changes in range(1, most_changes + 1):
            found = islice(self._continued((origin,), destination, changes + 1), _MOST_PATHS_RANKED)
            yield from sorted(found, key=self._km)

    def joins(self, origin: str, destination: str, most_changes: int) -> bool:
        return self._hops_to(destination).get(origin, most_changes + 2) <= most_changes + 1

    def _continued(self, path: tuple[str, ...], destination: str, hops: int) -> Iterator[tuple[str, ...]]:
        if not hops:
            yield path
            return
        here, away = path[-1], self._hops_to(destination)
        came_routed = len(path) > 1 and (path[-2], here) not in self._links
        for town in self._onward.get(here, ()):
            if town in path or away.get(town, hops) >= hops or (town == destination and hops > 1):
                continue
            if not came_routed or (here, town) in self._links:
                yield from self._continued((*path, town), destination, hops - 1)

    def _hops_to(self, destination: str) -> dict[str, int]:
        """The fewest legs from each town that can reach it."""
        if destination not in self._hops:
            hops, reached = {destination: 0}, [destination]
            for town in reached:
                for earlier in self._inward.get(town, ()):
                    if earlier not in hops:
                        hops[earlier] = hops[town] + 1
                        reached.append(earlier)
            self._hops[destination] = hops
        return self._hops[destination]

    def _km(self, path: tuple[str, ...]) -> float:
        towns = [self._towns.get(name) or City(name=name) for name in path]
        return sum(km_between(here, there) or _UNKNOWN_KM for here, there in pairwise(towns))
