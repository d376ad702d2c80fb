"""For a date that a feed does not cover, the date of the feed that is most like it."""

import datetime as dt
from functools import reduce
from operator import or_
from statistics import median_low

import numpy as np

from triflow_graph.travel.timetable.store import Edition, Timetable

_WEEK = 7
_WEEKS_COMPARED = 9
_FULL_SERVICE = 0.5  # of the busiest such weekday; calendars often tail off with a line or two


def stand_ins(timetable: Timetable, date: dt.date) -> dict[str, dt.timedelta]:
    """For each feed that does not cover the date, how far off the like date is."""
    covered = {edition.dataset for edition in timetable.editions if _covers(timetable, edition, date)}
    likes = {dataset: _like(timetable, dataset, date) for dataset in timetable.periods if dataset not in covered}
    return {dataset: like - date for dataset, like in likes.items() if like}


def _covers(timetable: Timetable, edition: Edition, date: dt.date) -> bool:
    if not edition.first <= date <= edition.last:
        return False
    first, last = regular_period(timetable, edition.dataset)
    return first <= date <= last or bool((timetable.running(date) & timetable.trips_in(edition.dataset)).any())


def regular_period(timetable: Timetable, dataset: str) -> tuple[dt.date, dt.date]:
    """A feed's first and last date, less the stray holidays that some list weeks beyond their service."""

    def work() -> tuple[dt.date, dt.date]:
        calendars = [timetable.calendars[one] for one in set(timetable.trips["calendar"][timetable.trips_in(dataset)])]
        first = min(days.first for days in calendars)
        bits = reduce(or_, (days.bits << (days.first - first) for days in calendars))
        days = first + np.flatnonzero([bit == "1" for bit in reversed(f"{bits:b}")])
        spells = np.split(days, np.flatnonzero(np.diff(days) > _WEEK) + 1)
        spells = [spell for spell in spells if spell[-1] - spell[0] >= _WEEK] or spells
        return dt.date.fromordinal(spells[0][0]), dt.date.fromordinal(spells[-1][-1])

    return timetable.remembered(("regular period", dataset), work)


def _like(timetable: Timetable, dataset: str, date: dt.date) -> dt.date | None:
    """The nearest date on the same weekday that has the usual number of trips, so that it is no holiday."""
    first, last = (day.toordinal() for day in regular_period(timetable, dataset))
    calendars, trips = np.unique(timetable.trips["calendar"][timetable.trips_in(dataset)], return_counts=True)
    services = [(timetable.calendars[one], count) for one, count in zip(calendars, trips.tolist(), strict=True)]

    def trips_on(day: int) -> int:
        return sum(count for days, count in services if days.has(day))

    same_weekday = range(first + (date.toordinal() - first) % _WEEK, last + 1, _WEEK)
    counts = timetable.remembered((dataset, date.weekday()), lambda: {day: trips_on(day) for day in same_weekday})
    least = max(1, _FULL_SERVICE * max(counts.values(), default=0))
    full = [day for day, count in counts.items() if count >= least]
    nearest = sorted(full, key=lambda day: abs(day - date.toordinal()))[:_WEEKS_COMPARED]
    if not nearest:
        return None
    usual = median_low(counts[day] for day in nearest)
    return dt.date.fromordinal(next(day for day in nearest if counts[day] == usual))
