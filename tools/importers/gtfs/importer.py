"""Imports the direct trains, coaches and ferries between a pack's cities from a GTFS feed."""

import datetime as dt
import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from zoneinfo import ZoneInfo

from triflow_graph.domain.clock import minute_of, wall_minute
from triflow_graph.domain.money import Price
from triflow_graph.domain.places import City, Dataset, Leg
from triflow_graph.errors import InputError
from triflow_graph.text.lists import counted, listed
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.archive import Archive
from triflow_graph.tools.importers.gtfs.feed import Feed
from triflow_graph.tools.importers.gtfs.rows import ServiceRun, StopCall
from triflow_graph.tools.importers.gtfs.stations import FARTHEST_KM, Station, match_stops
from triflow_graph.tools.pack import schema
from triflow_graph.tools.pack.writer import ImportReport, PackWriter, Progress, edit_pack, no_progress

_NOON = dt.time(12)
_ADD_CITIES = "Add the cities first, with `triflow data add-city` or `triflow data import osm`."


def import_gtfs(
    source: str | Path, pack: str | Path, progress: Progress = no_progress, *, skip_bad_rows: bool = False
) -> ImportReport:
    """Adds one leg for each pair of cities on each date that a trip runs.

    A bad row refuses the feed. With `skip_bad_rows` it is left out, and the report lists it.
    """
    feed = Feed(Archive(source), progress, skip_bad_rows=skip_bad_rows)
    with edit_pack(pack) as writer:
        timetable = _Timetable(feed, writer)
        kept = timetable.earlier_rows_to_keep()
        writer.begin_dataset(timetable.dataset)
        writer.add_legs(timetable.legs())
        added = writer.report.added["legs"]
        if not added and feed.bad_rows:
            raise feed.bad_rows.refusal(others_are_usable=False)
        if not added:
            raise InputError(
                f"No train, coach or ferry in {source} runs directly between two of the pack's cities "
                f"({', '.join(timetable.served)})."
            )
        writer.add_leg_rows(kept)
        writer.report.added["legs"] = added
        feed.bad_rows.tell(writer.report)
        writer.report.notes += timetable.notes(len(kept))
    return writer.report


def _dataset(feed: Feed, first: dt.date) -> Dataset:
    """Known by its agencies and publisher: half the feeds in the world are called gtfs.zip."""
    names = list(dict.fromkeys(agency.name for agency in feed.agencies.values()))
    publisher, url = feed.publisher()
    digest = hashlib.sha256("\n".join((publisher, *sorted(names))).encode()).hexdigest()[:4]
    operators = ", ".join(names[:3]) + (" and others" if len(names) > 3 else "")
    credits = ", ".join(dict.fromkeys(filter(None, (publisher, *feed.credited()))))
    return Dataset(
        id=f"gtfs:{fold(names[0])[:24].strip().replace(' ', '-')}-{digest}",
        attribution=f"Timetable of {operators}" + (f" ({credits})" if credits else ""),
        date=first,
        url=url or next(iter(feed.agencies.values())).url or None,
    )


def _placed(city: City, writer: PackWriter) -> City:
    """A city with no position of its own is where its places are."""
    if city.lat is not None:
        return city
    sql = "SELECT avg(lat), avg(lon) FROM places WHERE city = ?"
    lat, lon = writer.connection.execute(sql, (city.name,)).fetchone()
    return replace(city, lat=lat, lon=lon)


def _rides(calls: list[StopCall], stations: Mapping[str, Station]) -> Iterator[tuple[StopCall, StopCall]]:
    """Where to get on and off for each pair of cities: the best station that allows it, by the shortest ride."""
    visits = [(city, list(group)) for city, group in groupby(calls, lambda call: stations[call.stop].city)]

    def best(options: list[StopCall]) -> StopCall | None:
        return min(options, key=lambda call: stations[call.stop].rank, default=None)

    for index, (origin, here) in enumerate(visits):
        on, reached = best([call for call in here if call.departs is not None]), {origin}
        for destination, there in visits[index + 1 :]:
            if on is None or (destination == origin and any(call.departs is not None for call in there)):
                break
            if destination not in reached and (off := best([call for call in there if call.arrives is not None])):
                reached.add(destination)
                yield on, off


class _Timetable:
    def __init__(self, feed: Feed, writer: PackWriter) -> None:
        self._feed, self._writer, self._cities = feed, writer, writer.cities()
        self._stops = feed.stops()
        self._unlisted: list[str] = []  # trips with times and no row of their own
        hubs = map(schema.place_from, writer.connection.execute("SELECT * FROM places WHERE kind = 'hub'"))
        self._stations = match_stops(self._stops, [_placed(city, writer) for city in self._cities.values()], hubs)
        self.served = sorted({station.city for station in self._stations.values()})
        if len(self.served) < 2:
            which = f"only {self.served[0]}" if self.served else "none"
            raise InputError(
                f"Of the pack's cities, {which} lies within {FARTHEST_KM} km of a stop in the feed. {_ADD_CITIES}"
            )
        self._days, self._fares = feed.service_days(), feed.fares()
        if not any(self._days.values()):
            raise InputError("The feed's calendars have no day of service.")
        self._first = min(min(days) for days in self._days.values() if days)
        self._last = max(max(days) for days in self._days.values() if days)
        self.dataset = _dataset(feed, self._first)

    def earlier_rows_to_keep(self) -> list[schema.SqlRow]:
        """A new edition of a feed replaces the old one only on the dates and in the cities that it covers."""
        rows = self._writer.connection.execute("SELECT * FROM legs WHERE dataset = ?", (self.dataset.id,))
        served, kept = set(self.served), []
        for row in rows:
            leg = schema.leg_from(row)
            service_day = dt.date.fromisoformat(leg.id.rpartition("/")[2])
            if not (self._first <= service_day <= self._last and {leg.origin, leg.destination} <= served):
                kept.append(row)
        return kept

    def legs(self) -> Iterator[Leg]:
        skipped, seen = self._writer.report.skipped, set()
        calls, starts = self._feed.calls(self._stations, self._stops)
        rides = {trip: found for trip in calls if (found := list(_rides(calls[trip], self._stations)))}
        runs, headways = self._feed.runs(rides), self._feed.headways()
        for trip, pairs in rides.items():
            if (run := runs.get(trip)) is None:
                self._leave_out(trip)
                continue
            if run.mode is None or not self._days.get(run.service):
                skipped["trips by tram, metro or the like" if run.mode is None else "trips with no service day"] += 1
                continue
            shifts = [start - starts[trip] for start in headways.get(trip, [starts[trip]])]
            for on, off in pairs:
                if (off.arrives or 0) - (on.departs or 0) < 60:
                    skipped["rides that arrive no later than they leave"] += 1
                    continue
                for leg in self._dated(trip, run, on, off, shifts):
                    # Feeds list a train twice where it splits on the way.
                    key = (leg.number, leg.first_date, leg.depart, leg.arrive, leg.start, leg.end)
                    if key not in seen:
                        seen.add(key)
                        yield leg

    def _leave_out(self, trip: str) -> None:
        if not self._feed.skip_bad_rows:
            raise InputError(
                f"stop_times.txt has the trip {trip!r}, which is not in trips.txt. Is it cut off? "
                "Give --skip-bad-rows to import the other trips."
            )
        self._unlisted.append(trip)

    def _dated(self, trip: str, run: ServiceRun, on: StopCall, off: StopCall, shifts: list[int]) -> Iterator[Leg]:
        start, end, agency = self._stations[on.stop], self._stations[off.stop], self._feed.agencies[run.agency]
        from_zone, to_zone = self._zone(on, agency.zone), self._zone(off, agency.zone)
        price = self._fare(run, on, off)
        for day in sorted(self._days[run.service]):
            # Not midnight: the two differ on the day that the clocks change.
            zero = dt.datetime.combine(day, _NOON, agency.zone).astimezone(dt.UTC) - dt.timedelta(hours=12)
            for shift in shifts:
                departs, arrives = ((on.departs or 0) + shift) // 60, -(-((off.arrives or 0) + shift) // 60)
                leaves = (zero + dt.timedelta(minutes=departs)).astimezone(from_zone)
                lands = (zero + dt.timedelta(minutes=arrives)).astimezone(to_zone)
                repeat = f"+{shift}" if shift else ""
                yield Leg(
                    id=f"{self.dataset.id}/{trip}{repeat}/{on.sequence}-{off.sequence}/{day}",
                    dataset=self.dataset.id,
                    mode=run.mode or "train",
                    origin=start.city,
                    destination=end.city,
                    number=run.number,
                    first_date=leaves.date(),
                    last_date=leaves.date(),
                    depart=minute_of(leaves),
                    arrive=wall_minute(lands, leaves.date()),
                    minutes=arrives - departs,
                    price=price,
                    start=start.point,
                    end=end.point,
                )

    def _zone(self, call: StopCall, agency_zone: ZoneInfo) -> ZoneInfo:
        """The city's, since a leg's clock times are read in it. A city that has none takes the stop's."""
        city: City = self._cities[self._stations[call.stop].city]
        if city.zone is None:
            zone = self._stops[call.stop].zone or agency_zone
            city = self._cities[city.name] = self._writer.add_city(replace(city, zone=zone.key))
        return ZoneInfo(str(city.zone))

    def _fare(self, run: ServiceRun, on: StopCall, off: StopCall) -> Price | None:
        facts = (run.agency, run.route, self._stops[on.stop].fare_zone, self._stops[off.stop].fare_zone)
        fitting = (f.price for f in self._fares if all(n in ("", fact) for n, fact in zip(f[1:], facts, strict=True)))
        return min(fitting, key=lambda price: price.cents, default=None)

    def notes(self, kept: int) -> list[str]:
        notes = [f"The timetable runs from {self._first} to {self._last}, with stops in {', '.join(self.served)}."]
        if self._unlisted:
            notes.append(f"Left out the trips that have no usable row in trips.txt: {listed(self._unlisted, 100)}.")
        if self._feed.interpolated:
            stops = counted(self._feed.interpolated, "stop")
            notes.append(f"The feed gives no time for {stops} of its trips, so times were set by distance.")
        if self._feed.untimed:
            stops = counted(self._feed.untimed, "stop")
            notes.append(f"Left out {stops} with no time, at the start or the end of a trip.")
        if not self._fares and self._feed.has_fares_v2:
            notes.append("Its fares are in the Fares v2 form, which is not supported, so plans estimate them.")
        elif not self._fares:
            notes.append("It gives no fares, so plans estimate them.")
        if kept:
            notes.append(f"Kept {kept:,} legs of an earlier edition, on dates or in cities that this one lacks.")
        return notes
