"""The journeys of one date that are worth taking."""

import datetime as dt
from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple, TypeVar
from zoneinfo import ZoneInfo

import numpy as np

from triflow_graph.travel.timetable.departures import Departures, Riding
from triflow_graph.travel.timetable.ragged import Array, spread
from triflow_graph.travel.timetable.rides import Ride
from triflow_graph.travel.timetable.router import NEVER, Rounds, Stretch, Waiting, rides_of, searches_at_once
from triflow_graph.travel.timetable.store import Timetable

Key = TypeVar("Key", bound=Hashable)

_USUAL = Riding()


class _Way(NamedTuple):
    """Seconds from town to town, and the row of the router's last round."""

    leaves: int
    arrives: int
    rides: int
    row: int


class DayOfDepartures(NamedTuple):
    """A journey of the day leaves within the first `seconds`."""

    departures: Departures
    seconds: int


class FoundWay(NamedTuple):
    """A journey, with its seconds from town to town."""

    leaves: int
    arrives: int
    stretches: list[Stretch]
    departures: Departures

    @property
    def changes(self) -> int:
        return len(self.stretches) - 1

    def rides(self) -> tuple[Ride, ...]:
        """With each change made where it is easiest."""
        return rides_of(self.departures, self.stretches)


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
    found = ways_from(day_of_departures(timetable, date, zone, riding, longest_hours), origins, destinations)
    journeys = {key: [way.rides() for way in ways] for key, ways in found.items()}
    return {key: sorted(ways, key=lambda rides: (rides[0].departs, len(rides))) for key, ways in journeys.items()}


def day_of_departures(
    timetable: Timetable, date: dt.date, zone: str, riding: Riding, longest_hours: int = 30
) -> DayOfDepartures:
    """What runs on that date in that zone, and for as long after it as a journey may take."""
    start, end = (dt.datetime.combine(day, dt.time(), ZoneInfo(zone)) for day in (date, date + dt.timedelta(days=1)))
    seconds = int(end.timestamp() - start.timestamp())
    return DayOfDepartures(Departures(timetable, start, seconds + longest_hours * 3600, riding), seconds)


def ways_from(
    day: DayOfDepartures, origins: Mapping[int, float], destinations: Mapping[Key, Mapping[int, float]]
) -> dict[Key, list[FoundWay]]:
    """The journeys of `journeys_on`, the latest first, before the slow work of spelling out their rides."""
    departures, longest = day.departures, day.departures.seconds - day.seconds
    stops, times, leaves = _first_departures(departures, origins, day.seconds)
    starts = np.unique(leaves)

    found: dict[Key, list[FoundWay]] = {key: [] for key in destinations}
    best = {key: [NEVER] * (departures.riding.changes + 1) for key in destinations}  # of later starts, by changes
    at_once = searches_at_once(departures)
    for high in range(len(starts), 0, -at_once):
        some = starts[max(0, high - at_once) : high]
        own = np.isin(leaves, some)
        waiting = Waiting(np.searchsorted(some, leaves[own]), stops[own], times[own])
        rounds = Rounds(departures, waiting, np.full(len(some), departures.seconds), in_order=True)
        for key, ends in destinations.items():
            for way in sorted(_ways(rounds, some, ends), key=lambda way: (-way.leaves, way.rides, way.arrives)):
                if way.arrives < min(best[key][: way.rides]) and way.arrives - way.leaves <= longest:
                    best[key][way.rides - 1] = way.arrives
                    stretches = rounds.stretches(way.rides, way.row)
                    found[key].append(FoundWay(way.leaves, way.arrives, stretches, departures))
    return found


def direct_rides(
    day: DayOfDepartures, origins: Mapping[int, float], ends: Mapping[int, float], *, any_stop: bool = False
) -> list[Ride]:
    """Every vehicle of the day from one town to the other, slow or not, between its two stops nearest to town.

    With `any_stop`, the rides between its other stops in the two towns follow.
    """
    departures, stretches = day.departures, []
    boardings = departures.slots_at(np.array(list(origins), dtype=np.int64))[0]
    alightings = np.flatnonzero(np.isin(departures.stop, list(ends)) & departures.alights)
    on, off = np.nonzero((boardings[:, None] < alightings) & (alightings <= departures.last_slot[boardings][:, None]))

    def awkwardness(pair: tuple[int, int]) -> tuple[float, int]:
        return origins[int(departures.stop[pair[0]])] + ends[int(departures.stop[pair[1]])], pair[1] - pair[0]

    lanes_seen = set()
    for first, last in sorted(zip(boardings[on].tolist(), alightings[off].tolist(), strict=True), key=awkwardness):
        if any_stop or departures.lane[first] not in lanes_seen:
            lanes_seen.add(departures.lane[first])
            times = departures.departs[departures.first_event[first] :][: departures.runs[first]]
            stretches += [(rank, first, last) for rank in np.flatnonzero((times >= 0) & (times < day.seconds)).tolist()]
    rides = [departures.ride(*stretch) for stretch in stretches]
    return rides if any_stop else sorted(rides, key=lambda ride: ride.departs)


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
