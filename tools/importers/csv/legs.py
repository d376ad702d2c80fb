"""A user's row as a leg. Times are local at each end, as a ticket prints them."""

import datetime as dt
from dataclasses import replace

from triflow_graph.domain.clock import DAY, clock_text, in_zone, instant, minute_of, minutes_between, wall_minute
from triflow_graph.domain.places import EVERY_WEEKDAY, City, Leg, Mode, Point
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.csv.numbers import amount
from triflow_graph.tools.importers.csv.sheet import TableImport
from triflow_graph.tools.importers.csv.table import Row, RowError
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
_CLOCK_CHANGE = 60
_ANY_DATE = dt.date(2027, 1, 15)


def leg(sheet: TableImport, row: Row) -> Leg:
    origin, destination = sheet.cities[row["from"]], sheet.cities[row["to"]]
    if origin is destination:
        raise RowError(f"the leg starts and ends in {origin.name}; a leg joins two cities")
    mode = _mode(row, sheet.table.name)
    date, until = (read_date(row[name], sheet.date_order) if row[name] else None for name in ("date", "until"))
    minutes = read_length(row["duration"], row.units["duration"]) if row["duration"] else None
    depart = arrive = None
    if row["depart"]:
        leaves = read_moment(row["depart"], "departure", sheet.date_order)
        if leaves.days_later or leaves.minute == DAY:
            raise RowError(f"the departure {row['depart']!r} leaves its day in doubt. Write 00:00 and the date")
        if date and leaves.date and date != leaves.date:
            raise RowError(f"the departure is on {leaves.date}, and the date is {date}")
        leaves = leaves._replace(date=leaves.date or date)
        local = _local(leaves, origin)
        date, depart = local.date, local.minute
        if row["arrive"]:
            arrive, minutes = _arrival(sheet, row, mode, leaves, (origin, destination), minutes)
    elif row["arrive"] or mode not in ("drive", "taxi"):
        raise RowError(f"a {mode} needs a departure time")
    if arrive is None and minutes is None:
        raise RowError("a leg needs an arrival time or a duration")
    if minutes is not None and not 0 < minutes <= _LONGEST_LEG:
        raise RowError(f"a leg cannot take {minutes} minutes")
    if date and until and until < date:
        raise RowError(f"the last date, {until}, is before the first, {date}")
    weekdays = read_weekdays(row["days"])
    once = date is not None and not until and (not row["days"] or weekdays == 1 << date.weekday())
    number = row["number"] or row["name"] or None
    when = " ".join(map(str, filter(None, (date, depart is not None and clock_text(depart)))))
    made = Leg(
        id="/".join(filter(None, (f"csv:{mode}", number, origin.name, destination.name, when))),
        dataset=sheet.dataset,
        mode=mode,
        origin=origin.name,
        destination=destination.name,
        number=number,
        depart=depart,
        arrive=arrive,
        minutes=minutes,
        first_date=date,
        last_date=date if once else until,
        weekdays=EVERY_WEEKDAY if once else weekdays,
        km=float(amount(row["km"].lower().removesuffix("km").strip(), "distance", sheet.thousands))
        if row["km"]
        else None,
        start=Point(name=row["from_stop"]) if row["from_stop"] else None,
        end=Point(name=row["to_stop"]) if row["to_stop"] else None,
    )
    if made.km is not None and not 0 < made.km < 50_000:
        raise RowError(f"the distance {row['km']!r} is not possible")
    return replace(
        made, price=sheet.price(row, "vehicle" if mode in ("drive", "taxi") else "person", origin, destination)
    )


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


def _arrival(
    sheet: TableImport, row: Row, mode: Mode, leaves: CellTime, ends: tuple[City, City], stated: int | None
) -> tuple[int, int | None]:
    """The clock minute from the start of the departure's date, and the minutes on the way if they are fixed."""
    lands = read_moment(row["arrive"], "arrival", sheet.date_order)
    if row["arrival_date"]:
        lands = lands._replace(date=read_date(row["arrival_date"], sheet.date_order))
    if lands.date and not leaves.date:
        raise RowError("the arrival has a date, and the departure has none")
    if leaves.offset and lands.offset and leaves.date and lands.date:
        start, end = (instant(m.date or _ANY_DATE, m.minute, None).replace(tzinfo=m.offset) for m in (leaves, lands))
        stated = stated or minutes_between(start, end)
    leaves, lands = _local(leaves, ends[0]), _local(lands, ends[1])
    date, zoned = leaves.date or _ANY_DATE, all(city.zone for city in ends)

    def elapsed(arrive: int) -> int:
        return minutes_between(instant(date, leaves.minute, ends[0].zone), instant(date, arrive, ends[1].zone))

    marked = wall_minute(instant(lands.date, 0, None), date) // DAY if lands.date else lands.days_later
    if marked is not None and abs(marked) > _LONGEST_LEG // DAY:
        raise RowError(f"the arrival is {marked} days after the departure")
    options = [lands.minute + DAY * days for days in ((-1, 0, 1, 2) if marked is None else (marked,))]
    if stated is not None:
        arrive = min(options, key=lambda minute: abs(elapsed(minute) - stated))
        if zoned and abs(elapsed(arrive) - stated) > _CLOCK_CHANGE:
            raise RowError(f"the times give {elapsed(arrive)} minutes on the way, and the duration {stated}")
        return arrive, elapsed(arrive) if zoned and leaves.date and not row["until"] else stated
    arrive = next((minute for minute in options if elapsed(minute) > 0), options[0])
    no_zone = " and ".join(city.name for city in ends if not city.zone)
    zones = f"; or give the zone of {no_zone} (`from_zone`, `to_zone`)" if no_zone else ""
    if elapsed(arrive) <= 0:
        raise RowError(f"the leg arrives before it leaves. Check the times{zones}")
    if marked is None and arrive >= DAY > lands.minute:
        if elapsed(arrive) > _LONGEST_UNMARKED or (mode == "flight" and not zoned):
            raise RowError(f"the arrival {row['arrive']!r} is before the departure. If it is next day, add +1{zones}")
        sheet.remark(row, "the leg was taken to arrive on a later day")
    if mode == "flight" and not zoned:
        sheet.remark(row, "the zone of one end is unknown, so the time in the air is taken from the clock alone")
    # A leg that runs on many dates takes longer or shorter as the clocks change.
    return arrive, elapsed(arrive) if leaves.date and not (row["until"] or row["days"]) else None
