"""The journeys of one date that are worth taking."""

import datetime as dt
from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple, TypeVar
from zoneinfo import ZoneInfo

import numpy as np

from triflow_graph.travel.timetable.departures import Departures, Riding
from triflow_graph.travel.timetable.ragged import Array, spread
from triflow_graph.travel.timetable.rides import Ride
from triflow_graph.travel.timetable.router import NEVER, Rounds, Waiting, searches_at_once
from triflow_graph.travel.timetable.store import Timetable

Key = TypeVar("Key", bound=Hashable)

_USUAL = Riding()


class _Way(NamedTuple):
    """Seconds from town to town, and the row of the router's last round."""

    leaves: int
    arrives: int
    rides: int
    row: int


def journeys_on(
    timetable: Timetable,
    date: dt.date,
    zone: str,
    origins: Mapping[int, float],
    destinations: Mapping[Key, Mapping[int, float]],
    riding: Riding = _USUAL,
    longest_hours: int = 30,
) -> dict[Key, list[tuple[Ride, ...]]]:
    """To each destination, in order of departure, the journeys whose first ride leaves on that date in that zone.

    Stops are given with the minutes between them and town. A journey is left out if another leaves town no sooner,
    reaches town no later and has no more rides.
    """
    start, end = (dt.datetime.combine(day, dt.time(), ZoneInfo(zone)) for day in (date, date + dt.timedelta(days=1)))
    day_seconds, longest = int(end.timestamp() - start.timestamp()), longest_hours * 3600
    departures = Departures(timetable, start, day_seconds + longest, riding)
    stops, times, leaves = _first_departures(departures, origins, day_seconds)
    starts = np.unique(leaves)

    found: dict[Key, list[tuple[Ride, ...]]] = {key: [] for key in destinations}
    best = {key: [NEVER] * (riding.changes + 1) for key in destinations}  # of later starts, by the most changes
    at_once = searches_at_once(departures)
    for high in range(len(starts), 0, -at_once):
        some = starts[max(0, high - at_once) : high]
        own = np.isin(leaves, some)
        waiting = Waiting(np.searchsorted(some, leaves[own]), stops[own], times[own])
        rounds = Rounds(departures, waiting, len(some), departures.seconds, in_order=True)
        for key, ends in destinations.items():
            for way in sorted(_ways(rounds, some, ends), key=lambda way: (-way.leaves, way.rides, way.arrives)):
                if way.arrives < min(best[key][: way.rides]) and way.arrives - way.leaves <= longest:
                    best[key][way.rides - 1] = way.arrives
                    found[key].append(rounds.rides(rounds.stretches(way.rides, way.row)))
    return {key: sorted(ways, key=lambda rides: (rides[0].departs, len(rides))) for key, ways in found.items()}


def _seconds_by_stop(minutes: Mapping[int, float]) -> tuple[Array, Array]:
    seconds = [round(one * 60) for one in minutes.values()]
    return np.array(list(minutes), dtype=np.int64), np.array(seconds, dtype=np.int64)


def _first_departures(departures: Departures, origins: Mapping[int, float], before: int) -> tuple[Array, Array, Array]:
    """The stop and the time of each departure of the day, and when one must leave town for it."""
    stops, access = _seconds_by_stop(origins)
    slots, owners = departures.slots_at(stops)
    events, rows = spread(departures.first_event[slots], departures.runs[slots])
    owners, times = np.unique(np.vstack((owners[rows], departures.departs[events])), axis=1)
    today = (times >= 0) & (times < before)
    return stops[owners[today]], times[today], (times - access[owners])[today]


def _ways(rounds: Rounds, starts: Array, ends: Mapping[int, float]) -> Iterator[_Way]:
    stops, seconds = _seconds_by_stop(ends)
    to_town = np.full(len(rounds.departures.timetable.stops), NEVER, dtype=np.int64)
    to_town[stops] = seconds
    for rides, reached in enumerate(rounds.reached, 1):
        rows = np.flatnonzero(to_town[reached.stop] < NEVER)
        leaves, arrives = starts[reached.search[rows]], reached.time[rows] + to_town[reached.stop[rows]]
        for left, arrived, row in zip(leaves.tolist(), arrives.tolist(), rows.tolist(), strict=True):
            yield _Way(left, arrived, rides, row)
