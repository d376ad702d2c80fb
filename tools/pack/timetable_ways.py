"""The trains, coaches and ferries of a pack's timetable, as legs and journeys between towns."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, permutations

from triflow_graph.domain.clock import DAY, in_zone, minute_of, minutes_between, wall_minute
from triflow_graph.domain.journeys import CLEAR_GAIN_MINUTES, LegChain
from triflow_graph.domain.places import City, Leg, Mode, km_between
from triflow_graph.domain.policy import Policy
from triflow_graph.tools.pack.reader import Pack
from triflow_graph.tools.pack.stations import city_stations
from triflow_graph.tools.pack.towns import StopTowns
from triflow_graph.travel.timetable.departures import Riding
from triflow_graph.travel.timetable.journeys import (
    DayOfDepartures,
    FoundWay,
    day_of_departures,
    direct_rides,
    ways_from,
)
from triflow_graph.travel.timetable.rides import Ride, ride_by_id
from triflow_graph.travel.timetable.store import Timetable

_SLOWEST, _SLOWEST_SLACK_SECONDS = 1.4, 3600  # a journey with changes, against the day's quickest
_DAYS_UNDER_WAY = dt.timedelta(days=3)  # a trip of the last service day may still leave a stop so much later


class PackWays:
    """What it has found is kept, since an open pack never changes."""

    def __init__(self, timetable: Timetable, stops: StopTowns, policy: Policy) -> None:
        self._timetable, self._stops = timetable, stops
        self.towns: dict[str, City] = stops.towns
        self.modes = frozenset(line.mode for line in timetable.lines if line.mode)
        self.datasets = frozenset(line.dataset for line in timetable.lines if line.mode)
        firsts, lasts = zip(*(timetable.periods[dataset] for dataset in self.datasets), strict=True)
        self.period: tuple[dt.date, dt.date] = min(firsts), max(lasts)
        feeds = {line.dataset: line.tickets for line in timetable.lines if line.mode}
        fares = sorted((ticket.price for tickets in feeds.values() for ticket in tickets), key=lambda fare: -fare.cents)
        self.least_fares = list({fare.currency: fare for fare in fares}.values())
        self._ridings = list(_ridings(timetable, self.modes, policy))
        self._departures = lru_cache(maxsize=64)(lambda *day: day_of_departures(timetable, *day))
        self._legs = lru_cache(maxsize=1 << 16)(self._leg_of_id)
        self._direct = lru_cache(maxsize=1 << 13)(self._find_direct)
        self._searches = lru_cache(maxsize=512)(self._search)
        self._chains = lru_cache(maxsize=1 << 13)(self._find_chains)

    def joins(self, origin: str, destination: str) -> bool:
        return self._stops.are_joined(origin, destination)

    def leg(self, leg_id: str) -> Leg | None:
        return self._legs(leg_id) if leg_id.partition("/")[0] in self.datasets else None

    def direct(self, origin: str, destination: str, date: dt.date, *, any_station: bool = False) -> Sequence[Leg]:
        return self._direct(origin, destination, date, any_station) if self._may_run(origin, destination, date) else ()

    def with_changes(self, origin: str, destination: str, date: dt.date) -> Sequence[LegChain]:
        return self._chains(origin, destination, date) if self._may_run(origin, destination, date) else ()

    def quickest(self, origin: str, destination: str, date: dt.date) -> Sequence[LegChain]:
        if not self._may_run(origin, destination, date):
            return ()
        found = (search.get(destination) for search in self._searches(origin, date))
        best = (self._chain(min(ways, key=_effort)) for ways in found if ways)
        return [chain for chain in best if chain and self._is_on(chain, date)]

    def dates(self, first: dt.date, last: dt.date) -> Iterator[dt.date]:
        """Those from `first` to `last` on which something may leave."""
        first, last = max(first, self.period[0] - dt.timedelta(days=1)), min(last, self.period[1] + _DAYS_UNDER_WAY)
        return map(dt.date.fromordinal, range(first.toordinal(), last.toordinal() + 1))

    def count_trips(self, first: dt.date, last: dt.date) -> int:
        """How many trains, coaches and ferries run on those dates."""
        between_cities = self._timetable.lines_where(lambda line: bool(line.mode))[self._timetable.trip_lines]
        return sum(int((between_cities & self._timetable.running(date)).sum()) for date in self.dates(first, last))

    def _may_run(self, origin: str, destination: str, date: dt.date) -> bool:
        return self.joins(origin, destination) and any(self.dates(date, date))

    def _day(self, town: str, date: dt.date, riding: Riding) -> DayOfDepartures:
        return self._departures(date, self._zone(town), riding)

    def _zone(self, town: str) -> str:
        return self.towns[town].zone or self._timetable.stops[next(iter(self._stops.minutes[town]))].zone

    def _find_direct(self, origin: str, destination: str, date: dt.date, any_station: bool) -> list[Leg]:
        ends = self._stops.minutes[origin], self._stops.minutes[destination]
        rides = direct_rides(self._day(origin, date, self._ridings[0]), *ends, any_stop=any_station)
        # Feeds list a train twice where it splits on the way.
        legs = {(leg.number, leg.depart, leg.arrive, leg.start, leg.end): leg for leg in map(self._leg_of, rides)}
        return [leg for leg in legs.values() if leg.minutes]

    def _search(self, origin: str, date: dt.date) -> list[Mapping[str, list[FoundWay]]]:
        """To every city at once, for each way of riding."""
        minutes = self._stops.minutes
        cities = {city: minutes[city] for city in self._stops.cities if self.joins(origin, city)}
        return [ways_from(self._day(origin, date, riding), minutes[origin], cities) for riding in self._ridings]

    def _find_chains(self, origin: str, destination: str, date: dt.date) -> list[LegChain]:
        found = (search.get(destination, []) for search in self._searches(origin, date))
        chains = (self._chain(way) for ways in found for way in _worth_their_changes(ways))
        usable = (chain for chain in chains if chain and len(chain.legs) > 1 and self._is_on(chain, date))
        return list({tuple(leg.id for leg in chain.legs): chain for chain in usable}.values())

    @staticmethod
    def _is_on(chain: LegChain, date: dt.date) -> bool:
        return chain.legs[0].first_date == date

    def _chain(self, way: FoundWay) -> LegChain | None:
        """A ride within a town is left to the traveller. None if a change leaves its town, or one is reached twice."""
        legs = [leg for leg in map(self._leg_of, way.rides()) if leg.origin != leg.destination]
        if not legs or any(before.destination != after.origin for before, after in pairwise(legs)):
            return None
        if len({legs[0].origin, *(leg.destination for leg in legs)}) <= len(legs):
            return None
        days = [leg.first_date.toordinal() for leg in legs if leg.first_date]
        departs = ((day - days[0]) * DAY + (leg.depart or 0) for day, leg in zip(days, legs, strict=True))
        return LegChain(tuple(legs), tuple(departs))

    def _leg_of_id(self, leg_id: str) -> Leg | None:
        ride = ride_by_id(self._timetable, leg_id)
        return self._leg_of(ride) if ride and ride.line.mode else None

    def _leg_of(self, ride: Ride) -> Leg:
        """On the clocks of its two towns, to the whole minute. Between cities, its length is that between them."""
        stops, on, off = self._stops, ride.stops[0], ride.stops[-1]
        origin, destination, start, end = stops.of_stop[on], stops.of_stop[off], stops.point(on), stops.point(off)
        departs = in_zone(ride.departs.replace(second=0), self._zone(origin))
        arrives = in_zone(ride.arrives + dt.timedelta(seconds=-ride.arrives.second % 60), self._zone(destination))
        is_placed = km_between(self.towns[origin], self.towns[destination]) is not None
        return Leg(
            id=ride.id,
            dataset=ride.dataset,
            mode=ride.line.mode or "train",
            origin=origin,
            destination=destination,
            number=ride.number,
            first_date=departs.date(),
            last_date=departs.date(),
            depart=minute_of(departs),
            arrive=wall_minute(arrives, departs.date()),
            minutes=minutes_between(departs, arrives),
            km=None if is_placed else km_between(start, end),
            price=ride.fare,
            start=start,
            end=end,
        )


def ways_of(pack: Pack, policy: Policy) -> PackWays | None:
    """Made once for a pack and a set of rules for changes."""
    timetable, stations = pack.timetable, city_stations(pack)
    if timetable is None or len(stations) < 2:
        return None
    stops = pack.remembered(StopTowns, lambda: StopTowns(timetable, stations, pack.cities))
    rules = repr((policy.most_changes, policy.change_minutes, policy.buffer_before, policy.buffer_after))
    return pack.remembered((PackWays, rules), lambda: PackWays(timetable, stops, policy))


def _ridings(timetable: Timetable, modes: frozenset[Mode], policy: Policy) -> Iterator[Riding]:
    """All modes together, and then each alone, since a party may refuse the others and a change needs less time."""

    def riding(allowed: frozenset[Mode]) -> Riding:
        mixed = (policy.buffer_after.get(a, 0) + policy.buffer_before.get(b, 0) for a, b in permutations(allowed, 2))
        minutes = max([*mixed, *(policy.change_minutes.get(mode, 0) for mode in allowed)])
        vehicles = frozenset(line.vehicle for line in timetable.lines if line.mode in allowed)
        return Riding(vehicles=vehicles, changes=policy.most_changes, change_minutes=minutes)

    yield riding(modes)
    if len(modes) > 1:
        yield from (riding(frozenset({mode})) for mode in sorted(modes))


def _effort(way: FoundWay) -> int:
    return way.arrives - way.leaves + 60 * CLEAR_GAIN_MINUTES * way.changes


def _worth_their_changes(ways: list[FoundWay]) -> Iterator[FoundWay]:
    """Those with a change that are not far slower than the day's quickest, as a detour or a night on a platform is."""
    longest = _SLOWEST * min((way.arrives - way.leaves for way in ways), default=0) + _SLOWEST_SLACK_SECONDS
    return (way for way in ways if way.changes and way.arrives - way.leaves <= longest)
