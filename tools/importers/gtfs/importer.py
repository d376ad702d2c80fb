"""Imports a GTFS feed as a timetable, for rides in town and between cities."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from triflow_graph.errors import InputError
from triflow_graph.text.lists import counted, listed
from triflow_graph.tools.importers.archive import Archive
from triflow_graph.tools.importers.gtfs.compaction import Compaction
from triflow_graph.tools.importers.gtfs.editions import dataset_of, store_edition
from triflow_graph.tools.importers.gtfs.feed import Feed
from triflow_graph.tools.pack.stations import FARTHEST_KM, match_stops, placed_cities
from triflow_graph.tools.pack.writer import ImportReport, PackWriter, Progress, edit_pack, no_progress
from triflow_graph.travel.timetable.like_days import regular_period
from triflow_graph.travel.timetable.store import Timetable, TimetableStop

_ADD_CITIES = "Add the cities first, with `triflow data add-city` or `triflow data import osm`."
_MENDED = {
    "interpolated": "The feed gives no time for {} of its trips, so times were set by distance.",
    "untimed": "Left out {} with no time, at the start or the end of a trip.",
    "backwards": "Left out {} that a trip would reach before it left the one before.",
}


def import_gtfs(
    source: str | Path, pack: str | Path, progress: Progress = no_progress, *, skip_bad_rows: bool = False
) -> ImportReport:
    """Stores the whole feed, which must have a stop near one of the pack's cities.

    A bad row refuses the feed. With `skip_bad_rows` it is left out, and the report lists it.
    """
    feed = Feed(Archive(source), progress, skip_bad_rows=skip_bad_rows)
    with edit_pack(pack) as writer:
        stops = feed.stops()
        cities = _cities_served(stops, writer)
        dataset = dataset_of(feed, stops, writer)
        compaction = Compaction(feed, stops, dataset.id)
        timetable = compaction.timetable()
        if timetable is None and feed.bad_rows:
            raise feed.bad_rows.refusal(others_are_usable=False)
        if timetable is None:
            causes = "".join(f" Skipped {count:,}: {cause}." for cause, count in compaction.skipped.items())
            raise InputError(f"{source} has no trip that can be ridden.{causes}")
        keeps_earlier = store_edition(writer, dataset, timetable, cities)

        report = writer.report
        report.added.update(lines=len(timetable.lines), trips=len(timetable.trips))
        report.skipped.update(compaction.skipped)
        feed.bad_rows.tell(report)
        report.notes += _notes(feed, compaction, timetable, cities)
        if keeps_earlier:
            report.notes.append("Kept an earlier edition for the dates that this one lacks.")
    return report


def _cities_served(stops: Sequence[TimetableStop], writer: PackWriter) -> list[str]:
    """In order of name. One that has no zone takes that of its stops."""
    cities = writer.cities()
    placed = placed_cities(cities.values(), lambda sql: writer.connection.execute(sql).fetchall())
    stations = match_stops({index: stop.point for index, stop in enumerate(stops)}, placed, ())
    zones = {station.city: stops[index].zone for index, station in stations.items()}
    if not zones:
        raise InputError(
            f"Of the pack's cities, none lies within {FARTHEST_KM} km of a stop in the feed. {_ADD_CITIES}"
        )
    for name, zone in zones.items():
        if cities[name].zone is None:
            writer.add_city(replace(cities[name], zone=zone))
    return sorted(zones)


def _notes(feed: Feed, compaction: Compaction, timetable: Timetable, cities: list[str]) -> list[str]:
    first, last = regular_period(timetable, timetable.editions[0].dataset)
    notes = [f"The timetable runs from {first} to {last}, with stops in {', '.join(cities)}."]
    if compaction.unlisted:
        notes.append(f"Left out the trips that have no usable row in trips.txt: {listed(compaction.unlisted, 100)}.")
    notes += [note.format(counted(count, "stop")) for key, note in _MENDED.items() if (count := compaction.mended[key])]
    if feed.particular_transfers:
        rules = counted(feed.particular_transfers, "rule")
        notes.append(
            f"Left out {rules} of transfers.txt for particular routes or trips; the usual time to change holds."
        )
    if not timetable.lines[0].tickets and feed.has_fares_v2:
        notes.append("Its fares are in the Fares v2 form, which is not supported, so plans estimate them.")
    elif not timetable.lines[0].tickets:
        notes.append("It gives no fares, so plans estimate them.")
    return notes
