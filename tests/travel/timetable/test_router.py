"""The router against a search of every chain of rides, on tiny random feeds."""

import datetime as dt
import math
import random
from itertools import combinations, pairwise, permutations
from typing import NamedTuple
from zoneinfo import ZoneInfo

import pytest

from support.feeds import hms, stop_indexes, table, timetable_of, write_feed
from support.worlds import city, write_pack
from triflow_graph.domain.hops import walk_minutes
from triflow_graph.domain.places import Point, km_between
from triflow_graph.travel.timetable import router
from triflow_graph.travel.timetable.departures import Riding
from triflow_graph.travel.timetable.journeys import journeys_on
from triflow_graph.travel.timetable.rides import ride_by_id

ZONE = ZoneInfo("Europe/Berlin")
DATES = [dt.date(2027, 3, 26) + dt.timedelta(days=n) for n in range(5)]  # the clocks change on the 28th
STOPS = "abcdefgh"


class Hop(NamedTuple):
    trip: str
    origin: str
    destination: str
    departs: float
    arrives: float


class RandomFeed:
    """Trips overtake, loop, repeat, run past midnight and skip boarding. Some stops are a short walk apart."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.points = {s: Point(name=s, lat=50 + rng.randrange(7) / 50, lon=8 + rng.random() / 150) for s in STOPS}
        self.stated = {(rng.choice(STOPS), rng.choice(STOPS)): rng.choice([None, 0, 1800, 5400]) for _ in range(5)}
        self.barred = set(rng.sample(STOPS, 1))
        self.days = {service: rng.sample(DATES, 4) for service in "xyz"}
        self.trips, self.calls, self.repeats = {}, {}, {}
        for line in range(9):
            stops = rng.choices(STOPS, k=rng.randint(2, 5))
            flags = [(rng.random() < 0.1, rng.random() < 0.1) for _ in stops]
            for number in range(rng.randint(1, 4)):
                self._add_trip(f"{line}.{number}", stops, flags)

    def _add_trip(self, trip, stops, flags):
        rng = self.rng
        self.trips[trip], self.calls[trip] = (rng.choice("xyz"), rng.random() < 0.15), []
        minute = start = rng.choice([7, 8, 9, 10, 11, 12, 23, 25]) * 60 + rng.randrange(0, 60, 5)
        for stop, flag in zip(stops, flags, strict=True):
            wait = rng.choice([0, 0, 10]) if self.calls[trip] else 0
            self.calls[trip].append((stop, minute, minute + wait, *flag))
            minute += wait + rng.randrange(5, 90, 5)
        if rng.random() < 0.15:
            self.repeats[trip] = (start, start + 100, 45)

    def write(self, folder):
        return write_feed(
            folder,
            agency=f"agency_name,agency_timezone\nRail,{ZONE.key}\n",
            routes="route_id,route_type\nr,2\n",
            stops=table(
                "stop_id,stop_name,stop_lat,stop_lon,wheelchair_boarding",
                ((s, s, point.lat, point.lon, 2 * (s in self.barred)) for s, point in self.points.items()),
            ),
            trips=table(
                "route_id,trip_id,service_id,wheelchair_accessible",
                (("r", trip, service, 2 * has_steps) for trip, (service, has_steps) in self.trips.items()),
            ),
            stop_times=table(
                "trip_id,stop_id,stop_sequence,arrival_time,departure_time,pickup_type,drop_off_type",
                (
                    (trip, stop, order, hms(arrives), hms(departs), int(no_on), int(no_off))
                    for trip, calls in self.calls.items()
                    for order, (stop, arrives, departs, no_on, no_off) in enumerate(calls)
                ),
            ),
            calendar_dates=table(
                "service_id,date,exception_type",
                ((service, f"{day:%Y%m%d}", 1) for service, days in self.days.items() for day in days),
            ),
            frequencies=table(
                "trip_id,start_time,end_time,headway_secs",
                ((trip, hms(first), hms(last), every * 60) for trip, (first, last, every) in self.repeats.items()),
            ),
            transfers=table(
                "from_stop_id,to_stop_id,transfer_type,min_transfer_time",
                ((*pair, 3, "") if time is None else (*pair, 2, time) for pair, time in self.stated.items()),
            ),
        )

    def hops(self, wheelchair):
        """Every ride that there is, with its times as timestamps."""
        for trip, (service, has_steps) in self.trips.items():
            first = self.calls[trip][0][2]
            starts = range(*self.repeats[trip]) if trip in self.repeats else [first]
            noons = [dt.datetime.combine(day, dt.time(12), ZONE).timestamp() for day in self.days[service]]
            zeros = [noon + (start - first - 720) * 60 for noon in noons for start in starts]
            for (a, _, leaves, no_on, _), (b, arrives, _, _, no_off) in combinations(self.calls[trip], 2):
                if not (no_on or no_off or (wheelchair and (has_steps or {a, b} & self.barred))):
                    yield from (Hop(trip, a, b, zero + leaves * 60, zero + arrives * 60) for zero in zeros)

    def change_seconds(self, a, b, riding):
        km = km_between(self.points[a], self.points[b])
        walk = walk_minutes(km) * 60 if km <= riding.change_km else None
        needed = self.stated.get((a, b), walk)
        return math.inf if needed is None else max(needed, riding.change_minutes * 60)


def every_journey(feed, date, origins, ends, riding):
    """The departure from town, arrival in town and number of rides of each, unless it starts afresh on a later date."""
    hops, found = list(feed.hops(riding.wheelchair)), set()
    needed = {(a, b): feed.change_seconds(a, b, riding) for a in STOPS for b in STOPS}
    today = [h for h in hops if h.origin in origins and dt.datetime.fromtimestamp(h.departs, ZONE).date() == date]
    onward = [*today, *(hop for hop in hops if hop.origin not in origins)]
    reached = {(hop.departs - origins[hop.origin] * 60, hop.destination, hop.arrives) for hop in today}
    for rides in range(1, riding.changes + 2):
        found |= {(left, time + ends[stop] * 60, rides) for left, stop, time in reached if stop in ends}
        reached = {
            (left, hop.destination, hop.arrives)
            for left, stop, time in reached
            for hop in onward
            if time + needed[stop, hop.origin] <= hop.departs
        }
    return found


def matches(one, other):
    return one[0] >= other[0] and one[1] <= other[1] and one[2] <= other[2]


@pytest.mark.parametrize("seed", range(16))
def test_it_finds_just_the_journeys_that_no_other_beats(seed, tmp_path, monkeypatch):
    feed, rng = RandomFeed(seed), random.Random(seed)
    pack = write_pack(tmp_path / "a.pack", [city("Town", lat=50.05, lon=8.0)])
    timetable = timetable_of(feed.write(tmp_path / "feed"), pack)
    index = stop_indexes(timetable)
    if seed % 2:
        monkeypatch.setattr(router, "_MOST_LABELS", 100)  # a few searches at a time
    for date in DATES[1:4]:
        riding = Riding(changes=rng.randint(1, 3), change_minutes=rng.choice([0, 5, 20]), wheelchair=rng.random() < 0.3)
        *sources, one, two, three = rng.sample(STOPS, 5)
        origins = {stop: rng.choice([0, 25]) for stop in sources}
        towns = {"near": {one: 0}, "far": {two: 0, three: 40}}
        starts, *ends = ({index[stop]: time for stop, time in given.items()} for given in (origins, *towns.values()))
        found = journeys_on(timetable, date, ZONE.key, starts, dict(zip(towns, ends, strict=True)), riding, 12)
        hops = set(feed.hops(riding.wheelchair))
        for town, journeys in found.items():
            ways = []
            for rides in journeys:
                taken = [
                    Hop(r.trip, r.origin.id, r.destination.id, r.departs.timestamp(), r.arrives.timestamp())
                    for r in rides
                ]
                assert hops.issuperset(taken)
                assert [ride_by_id(timetable, ride.id) for ride in rides] == list(rides)
                for a, b in pairwise(taken):
                    assert a.arrives + feed.change_seconds(a.destination, b.origin, riding) <= b.departs
                leaves = taken[0].departs - origins[taken[0].origin] * 60
                ways.append((leaves, taken[-1].arrives + towns[town][taken[-1].destination] * 60, len(rides)))
            expected = every_journey(feed, date, origins, towns[town], riding)
            for way in (way for way in expected if way[1] - way[0] <= 12 * 3600):
                assert any(matches(one, way) for one in ways)
            assert not any(matches(one, other) for one, other in permutations(ways, 2))
