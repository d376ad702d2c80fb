"""What a feed replaces in a pack: an earlier edition of itself, on the dates that it covers."""

import datetime as dt
import hashlib
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import count

from triflow_graph.domain.places import Dataset
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.gtfs.feed import Feed
from triflow_graph.tools.pack import schema
from triflow_graph.tools.pack.timetables import timetable_from, timetable_row
from triflow_graph.tools.pack.writer import PackWriter
from triflow_graph.travel.timetable.store import Edition, Timetable, TimetableLine, TimetableStop

_A_DAY = dt.timedelta(days=1)


def dataset_of(feed: Feed, stops: Sequence[TimetableStop], writer: PackWriter) -> Dataset:
    """Known by its agencies, publisher and stops: half the feeds in the world are called gtfs.zip.

    An operator may have one feed for its metro and another for its buses, which share few stops or few lines.
    """
    names = list(dict.fromkeys(agency.name for agency in feed.agencies.values()))
    publisher, url = feed.publisher()
    digest = hashlib.sha256("\n".join((publisher, *sorted(names))).encode()).hexdigest()[:4]
    operators = ", ".join(names[:3]) + (" and others" if len(names) > 3 else "")
    credits = ", ".join(dict.fromkeys(filter(None, (publisher, *feed.credited()))))
    stem = f"gtfs:{fold(names[0])[:24].strip().replace(' ', '-')}-{digest}"
    ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    lines = [line for line in feed.lines(stem).values() if line]
    return Dataset(
        id=next(one for one in ids if _is_same_network(stops, lines, _stored(writer, one))),
        attribution=f"Timetable of {operators}" + (f" ({credits})" if credits else ""),
        url=url or next(iter(feed.agencies.values())).url or None,
    )


def _stored(writer: PackWriter, dataset: str) -> list[Timetable]:
    return [
        timetable_from(row) for row in writer.connection.execute(f"{schema.TIMETABLES} WHERE dataset = ?", (dataset,))
    ]


def _is_same_network(stops: Sequence[TimetableStop], lines: Sequence[TimetableLine], editions: list[Timetable]) -> bool:
    """An id that is not in use will do too."""
    if not editions:
        return True
    earlier = editions[-1]
    same_stops = _mostly_shared((one.name for one in stops), (one.name for one in earlier.stops)) or _mostly_shared(
        ((one.lat, one.lon) for one in stops), ((one.lat, one.lon) for one in earlier.stops)
    )
    return same_stops and _mostly_shared((one.name for one in lines), (one.name for one in earlier.lines))


def _mostly_shared(these: Iterable[Hashable], those: Iterable[Hashable]) -> bool:
    fewer, more = sorted((set(these), set(those)), key=len)
    return 2 * len(fewer & more) >= len(fewer)


def store_edition(writer: PackWriter, dataset: Dataset, timetable: Timetable, cities: Collection[str]) -> bool:
    """Returns whether anything of an earlier edition is kept."""
    (edition,) = timetable.editions
    earlier = [kept for one in _stored(writer, dataset.id) if (kept := _outside(one, edition))]
    legs = _legs_outside(writer, edition, cities)
    writer.begin_dataset(dataset.model_copy(update={"date": edition.first}))
    writer.connection.executemany(f"INSERT INTO legs VALUES ({','.join('?' * 19)})", legs)
    writer.connection.execute("DELETE FROM timetables WHERE dataset = ?", (dataset.id,))
    writer.connection.executemany(
        "INSERT INTO timetables VALUES (?,?,?,?,?,?)", map(timetable_row, (*earlier, timetable))
    )
    return bool(earlier or legs)


def _outside(timetable: Timetable, new: Edition) -> Timetable | None:
    """The timetable on the dates that the new edition does not cover. None if there are none."""
    calendars = [days.without(new.first, new.last) for days in timetable.calendars]
    if not any(days.bits for days in calendars):
        return None
    (old,) = timetable.editions
    first = new.last + _A_DAY if new.first <= old.first <= new.last else old.first
    last = new.first - _A_DAY if new.first <= old.last <= new.last else old.last
    return replace(timetable, calendars=calendars, editions=[old._replace(first=first, last=last)])


def _legs_outside(writer: PackWriter, new: Edition, cities: Collection[str]) -> list[schema.SqlRow]:
    """The first release stored a feed as dated legs."""
    kept = []
    for row in writer.connection.execute("SELECT * FROM legs WHERE dataset = ?", (new.dataset,)):
        leg = schema.leg_from(row)
        service_day = dt.date.fromisoformat(leg.id.rpartition("/")[2])
        if not (new.first <= service_day <= new.last and leg.origin in cities and leg.destination in cities):
            kept.append(row)
    return kept
