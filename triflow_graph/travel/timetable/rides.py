"""One vehicle, from getting on to getting off."""

import datetime as dt
import re
from dataclasses import dataclass
from zoneinfo import ZoneInfo

import numpy as np

from triflow_graph.domain.clock import in_zone
from triflow_graph.domain.money import Price
from triflow_graph.travel.timetable.fares import cheapest_fare
from triflow_graph.travel.timetable.store import NOT_STEP_FREE, STEP_FREE, Timetable, TimetableLine, TimetableStop

_NOON = dt.time(12)
_ID = re.compile(r"(?P<dataset>[^/]+)/(?P<trip>.+)/(?P<on>\d{1,18})-(?P<off>\d{1,18})/(?P<day>\d{4}-\d\d-\d\d)", re.S)


@dataclass(frozen=True)
class Ride:
    """Times are in each stop's own zone. A `typical` ride has the clock times of `service_day`, on another date."""

    id: str
    trip: str
    service_day: dt.date
    typical: bool
    line: TimetableLine
    number: str | None
    headsign: str
    origin: TimetableStop
    destination: TimetableStop
    departs: dt.datetime
    arrives: dt.datetime
    stops: tuple[int, ...]  # every one, from boarding to alighting
    fare_zones: frozenset[str]
    pattern: int
    step_free: bool | None  # the vehicle and both stops; None if the feed does not say of them all

    @property
    def dataset(self) -> str:
        return self.line.dataset

    @property
    def fare(self) -> Price | None:
        """For one person, if the feed gives it."""
        return cheapest_fare([self])


def day_begins(day: dt.date, zone: str) -> dt.datetime:
    """When a service day's times count from. Not midnight: the two differ on the day that the clocks change."""
    return dt.datetime.combine(day, _NOON, ZoneInfo(zone)).astimezone(dt.UTC) - dt.timedelta(hours=12)


def ride_of(timetable: Timetable, trip: int, on: int, off: int, service_day: dt.date, taken_on: dt.date) -> Ride:
    """The trip between two of its calls, counted from 0. `taken_on` is the date that `service_day` stands for."""
    row, texts = timetable.trips[trip], timetable.texts
    calls, times = timetable.calls_of(trip)
    line = timetable.lines[timetable.trip_lines[trip]]
    stops = tuple(calls["stop"][on : off + 1].tolist())
    origin, destination = timetable.stops[stops[0]], timetable.stops[stops[-1]]
    starts = day_begins(taken_on, line.zone) + dt.timedelta(seconds=int(row["start"]))
    name = _trip_name(texts[row["id"]], int(row["shift"]))
    access = {origin.step_free, destination.step_free, int(row["step_free"])}
    return Ride(
        id=f"{line.dataset}/{name}/{calls['sequence'][on]}-{calls['sequence'][off]}/{service_day}",
        trip=texts[row["id"]],
        service_day=service_day,
        typical=taken_on != service_day,
        line=line,
        number=_number(line.name, texts[row["name"]]),
        headsign=texts[row["headsign"]] or timetable.stops[calls["stop"][-1]].name,
        origin=origin,
        destination=destination,
        departs=in_zone(starts + dt.timedelta(seconds=int(times["departs"][on])), origin.zone),
        arrives=in_zone(starts + dt.timedelta(seconds=int(times["arrives"][off])), destination.zone),
        stops=stops,
        fare_zones=frozenset(filter(None, (timetable.stops[stop].fare_zone for stop in stops))),
        pattern=int(row["pattern"]),
        step_free=False if NOT_STEP_FREE in access else access == {STEP_FREE} or None,
    )


def _trip_name(trip: str, shift: int) -> str:
    return f"{trip}+{shift}" if shift else trip


def _number(line: str, trip: str) -> str | None:
    """What a departure board shows, such as "Surf 564"."""
    if line.isalpha() and trip.isdecimal():
        return f"{line} {trip}"
    return trip or line or None


def ride_by_id(timetable: Timetable, ride_id: str, taken_on: dt.date | None = None) -> Ride | None:
    """None unless the trip runs on the id's service day, and one may get on and off at those calls."""
    parts = _ID.fullmatch(ride_id)
    if parts is None:
        return None
    try:
        day = dt.date.fromisoformat(parts["day"])
    except ValueError:
        return None
    for trip in _trips_named(timetable, parts["trip"], day):
        calls, _ = timetable.calls_of(trip)
        on = np.flatnonzero((calls["sequence"] == int(parts["on"])) & calls["boards"])
        off = np.flatnonzero((calls["sequence"] == int(parts["off"])) & calls["alights"])
        is_of_the_feed = timetable.lines[timetable.trip_lines[trip]].dataset == parts["dataset"]
        if is_of_the_feed and len(on) and len(off) and on[0] < off[-1]:
            return ride_of(timetable, trip, int(on[0]), int(off[-1]), day, taken_on or day)
    return None


def _trips_named(timetable: Timetable, name: str, day: dt.date) -> list[int]:
    """Those that run on the service day. Feeds, and editions of one, may use the same name."""
    texts, trips = timetable.texts, timetable.trips
    hashes = timetable.remembered("hashes", lambda: np.array([hash(text) for text in texts])[trips["id"]])
    alike = (hashes == hash(name)) | (hashes == hash(name.rpartition("+")[0]))
    found = np.flatnonzero(alike & timetable.running(day)).tolist()
    return [trip for trip in found if _trip_name(texts[trips["id"][trip]], int(trips["shift"][trip])) == name]
