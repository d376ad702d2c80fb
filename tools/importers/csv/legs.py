"""A user's row as a leg. Times are local at each end, as a ticket prints them."""

import datetime as dt
from typing import NamedTuple

from triflow_graph.domain.clock import DAY, clock_text, in_zone, instant, minute_of, minutes_between
from triflow_graph.domain.money import Basis
from triflow_graph.domain.places import EVERY_WEEKDAY, City, Leg, Mode, Point
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.csv.numbers import amount
from triflow_graph.tools.importers.csv.sheet import TableImport
from triflow_graph.tools.importers.csv.table import Row, RowError, name_of
from triflow_graph.tools.importers.csv.times import CellTime, read_date, read_length, read_moment, read_weekdays

_MODE_WORDS: dict[Mode, str] = {
    "flight": "flight flights plane air fly flug",
    "train": "train trains rail sleeper zug bahn",
    "coach": "coach coaches bus buses",
    "ferry": "ferry ferries boat ship fahre",
    "drive": "drive drives driving car auto",
    "taxi": "taxi taxis cab",
}
_MODES = {word: mode for mode, words in _MODE_WORDS.items() for word in words.split()}
_LONGEST_UNMARKED = 20 * 60  # longer than this, an arrival "before" the departure is more likely a slip
_LONGEST_LEG = 10 * DAY
_FARTHEST_KM = 50_000
_BY_ROAD = ("drive", "taxi")
_MAY_BE_FREE = ("drive", "ferry")
_CLOCK_CHANGE = 60
_ANY_DATE = dt.date(2027, 1, 15)


class _Timing(NamedTuple):
    """As in a Leg. `date` is that of the first departure."""

    date: dt.date | None
    depart: int | None
    arrive: int | None
    minutes: int | None


def leg(sheet: TableImport, row: Row) -> Leg:
    """Raises RowError."""
    origin, destination = sheet.cities[row["from"]], sheet.cities[row["to"]]
    if origin is destination:
        raise RowError(f"the leg starts and ends in {origin.name}; a leg joins two cities")
    mode = _mode(row, sheet.table.name)
    timing = _timing(sheet, row, mode, (origin, destination))
    last_date, weekdays = _repeats(sheet, row, timing.date)
    number = row["number"] or name_of(row) or None
    basis: Basis = "vehicle" if mode in _BY_ROAD else "person"
    return Leg(
        id="/".join(filter(None, (f"csv:{mode}", number, origin.name, destination.name, _when(timing)))),
        dataset=sheet.dataset,
        mode=mode,
        origin=origin.name,
        destination=destination.name,
        number=number,
        depart=timing.depart,
        arrive=timing.arrive,
        minutes=timing.minutes,
        first_date=timing.date,
        last_date=last_date,
        weekdays=weekdays,
        km=_distance(sheet, row),
        price=sheet.price(row, basis, origin, destination, is_sold=mode not in _MAY_BE_FREE),
        start=Point(name=row["from_stop"]) if row["from_stop"] else None,
        end=Point(name=row["to_stop"]) if row["to_stop"] else None,
    )


def _when(timing: _Timing) -> str:
    parts = [str(timing.date)] if timing.date else []
    if timing.depart is not None:
        parts.append(clock_text(timing.depart))
    return " ".join(parts)


def _date(sheet: TableImport, row: Row, column: str) -> dt.date | None:
    return read_date(row[column], sheet.date_order) if row[column] else None


def _distance(sheet: TableImport, row: Row) -> float | None:
    if not row["km"]:
        return None
    km = float(amount(row["km"].lower().removesuffix("km").strip(), "distance", sheet.thousands))
    if not 0 < km < _FARTHEST_KM:
        raise RowError(f"the distance {row['km']!r} is not possible")
    return km


def _repeats(sheet: TableImport, row: Row, first: dt.date | None) -> tuple[dt.date | None, int]:
    """The last date on which the leg runs, and its weekdays."""
    until, weekdays = _date(sheet, row, "until"), read_weekdays(row["days"])
    if first and until and until < first:
        raise RowError(f"the last date, {until}, is before the first, {first}")
    if first and not until and (not row["days"] or weekdays == 1 << first.weekday()):
        return first, EVERY_WEEKDAY  # one journey
    return until, weekdays


def _timing(sheet: TableImport, row: Row, mode: Mode, ends: tuple[City, City]) -> _Timing:
    date, depart, arrive = _date(sheet, row, "date"), None, None
    minutes = read_length(row["duration"], row.units["duration"]) if row["duration"] else None
    if row["depart"]:
        leaves = _departure(sheet, row, date)
        local = _local(leaves, ends[0])
        date, depart = local.date, local.minute
        if row["arrive"]:
            arrive, minutes = _arrival(sheet, row, mode, leaves, ends, minutes)
    elif row["arrive"] or mode not in _BY_ROAD:
        raise RowError(f"a {mode} needs a departure time")
    if arrive is None and minutes is None:
        raise RowError("a leg needs an arrival time or a duration")
    if minutes is not None and not 0 < minutes <= _LONGEST_LEG:
        raise RowError(f"a leg cannot take {minutes} minutes")
    return _Timing(date, depart, arrive, minutes)


def _departure(sheet: TableImport, row: Row, date: dt.date | None) -> CellTime:
    leaves = read_moment(row["depart"], "departure", sheet.date_order)
    if leaves.days_later or leaves.minute == DAY:
        raise RowError(f"the departure {row['depart']!r} leaves its day in doubt. Write 00:00 and the date")
    if date and leaves.date and date != leaves.date:
        raise RowError(f"the departure is on {leaves.date}, and the date is {date}")
    return leaves._replace(date=leaves.date or date)


def _mode(row: Row, file: str) -> Mode:
    said = row["kind"] or row["type"] or row["category"]
    modes = {_MODES[word] for word in fold(said or f"{row.units.get('number', '')} {file}").split() if word in _MODES}
    if len(modes) != 1:
        what = f"the mode {said!r} is not one of" if said else "there is no `mode`, which is one of"
        raise RowError(f"{what} {', '.join(_MODE_WORDS)}")
    return modes.pop()


def _local(moment: CellTime, city: City) -> CellTime:
    """A time given with an offset, such as one in UTC, as the city's clock shows it."""
    if moment.offset is None or moment.date is None or city.zone is None:
        return moment
    shown = in_zone(instant(moment.date, moment.minute, None).replace(tzinfo=moment.offset), city.zone)
    return CellTime(minute_of(shown), shown.date(), moment.days_later)


class _Journey(NamedTuple):
    """A departure and an arrival, each on its own city's clock."""

    leaves: CellTime
    lands: CellTime
    ends: tuple[City, City]

    @property
    def is_zoned(self) -> bool:
        return all(city.zone for city in self.ends)

    @property
    def marked_days(self) -> int | None:
        """How many days after the departure the row says that it lands."""
        if self.lands.date and self.leaves.date:
            return (self.lands.date - self.leaves.date).days
        return self.lands.days_later

    def arrivals(self) -> list[int]:
        """The minutes, from the start of the departure's date, that the arrival may mean."""
        marked = self.marked_days
        if marked is None:
            return [self.lands.minute + DAY * days for days in (-1, 0, 1, 2)]
        if abs(marked) > _LONGEST_LEG // DAY:
            raise RowError(f"the arrival is {marked} days after the departure")
        return [self.lands.minute + DAY * marked]

    def elapsed(self, arrive: int) -> int:
        date, (origin, destination) = self.leaves.date or _ANY_DATE, self.ends
        return minutes_between(instant(date, self.leaves.minute, origin.zone), instant(date, arrive, destination.zone))


def _arrival(
    sheet: TableImport, row: Row, mode: Mode, leaves: CellTime, ends: tuple[City, City], stated: int | None
) -> tuple[int, int | None]:
    """The clock minute from the start of the departure's date, and the minutes on the way if they are fixed."""
    lands = read_moment(row["arrive"], "arrival", sheet.date_order)
    lands = lands._replace(date=_date(sheet, row, "arrival_date") or lands.date)
    if lands.date and not leaves.date:
        raise RowError("the arrival has a date, and the departure has none")
    if stated is None:
        stated = _between_offsets(leaves, lands)
    journey = _Journey(_local(leaves, ends[0]), _local(lands, ends[1]), ends)
    # A leg that runs on many dates takes longer or shorter as the clocks change.
    is_dated = leaves.date is not None and not row["until"]
    if stated is not None:
        arrive = _arrival_after(journey, stated)
        return arrive, journey.elapsed(arrive) if is_dated and journey.is_zoned else stated
    arrive = _first_arrival(sheet, row, mode, journey)
    return arrive, journey.elapsed(arrive) if is_dated and not row["days"] else None


def _between_offsets(leaves: CellTime, lands: CellTime) -> int | None:
    """The minutes on the way, if both times are given with a date and an offset."""
    if not (leaves.offset and lands.offset and leaves.date and lands.date):
        return None
    start = instant(leaves.date, leaves.minute, None).replace(tzinfo=leaves.offset)
    return minutes_between(start, instant(lands.date, lands.minute, None).replace(tzinfo=lands.offset))


def _arrival_after(journey: _Journey, stated: int) -> int:
    """The arrival that agrees with a stated duration."""
    arrive = min(journey.arrivals(), key=lambda minute: abs(journey.elapsed(minute) - stated))
    if journey.is_zoned and abs(journey.elapsed(arrive) - stated) > _CLOCK_CHANGE:
        raise RowError(f"the times give {journey.elapsed(arrive)} minutes on the way, and the duration {stated}")
    return arrive


def _first_arrival(sheet: TableImport, row: Row, mode: Mode, journey: _Journey) -> int:
    """The first arrival that is after the departure, unless that is too much of a guess."""
    no_zone = " and ".join(city.name for city in journey.ends if not city.zone)
    hint = f"; or give the zone of {no_zone} (`from_zone`, `to_zone`)" if no_zone else ""
    arrive = next((minute for minute in journey.arrivals() if journey.elapsed(minute) > 0), None)
    if arrive is None:
        raise RowError(f"the leg arrives before it leaves. Check the times{hint}")
    may_cross_zones = mode == "flight" and not journey.is_zoned
    if journey.marked_days is None and arrive >= DAY > journey.lands.minute:
        if journey.elapsed(arrive) > _LONGEST_UNMARKED or may_cross_zones:
            raise RowError(f"the arrival {row['arrive']!r} is before the departure. If it is next day, add +1{hint}")
        sheet.remark(row, "the leg was taken to arrive on a later day")
    if may_cross_zones:
        sheet.remark(row, "the zone of one end is unknown, so the time in the air is taken from the clock alone")
    return arrive
