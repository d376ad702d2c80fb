"""Opening hours, for a plan that may give no date, no clock time or no end to a visit."""

import datetime as dt
from collections.abc import Iterator

from triflow_graph.checking.eased import Eased
from triflow_graph.checking.findings import Placed, check_of, placed_items, with_items
from triflow_graph.constraints.base import Constraint, Fault
from triflow_graph.domain.clock import DAY, clock_text, day_text, minute_of, wall_minute
from triflow_graph.domain.hours import Windows
from triflow_graph.domain.itinerary import UNDATED, Check, Item, Itinerary
from triflow_graph.domain.places import Place
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.repair.slots import GRACE_MINUTES, least_minutes

# The clock minutes that a stop with no time must touch, by its meal or its part of the day.
_SPANS = {
    "breakfast": (360, 660),
    "lunch": (660, 900),
    "dinner": (1050, 1380),
    "morning": (360, 720),
    "afternoon": (720, 1080),
    "evening": (1080, 1380),
    "night": (1140, 1440),
}
_WEEKS_SAMPLED = (0, 9, 18, 27, 36, 45)  # so that seasonal hours and holidays cannot decide the matter


class OpenDoors(Eased):
    """With no date, a door is shut only if it is shut on every day that could be meant."""

    def __init__(self, rule: Constraint, *, dated: bool, weekdays: bool) -> None:
        super().__init__(rule)
        self._dated, self._weekdays = dated, weekdays

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        findings, shut = [], []
        for placed, place in _stops(itinerary, trip):
            date = placed.item.start.date() if placed.item.start else itinerary.days[placed.day].date
            if problem := self._problem(placed.item, place, date, trip):
                findings.append(placed.finding("fail", problem, self._advice(place, date, itinerary, trip)))
                shut.append(place.id)
        if not self._dated:
            otherwise = self.verdict("", doubts=[Fault(f"{UNDATED}, so opening hours cannot be verified")])
        else:
            otherwise = self.rule.check(with_items(itinerary, (() if shut else d.items for d in itinerary.days)), trip)
        return check_of(self.name, findings, otherwise, shut)

    def _problem(self, item: Item, place: Place, date: dt.date, trip: Trip) -> str | None:
        if self._dated and (check := self.on_only([item], date, trip)).breached:
            return check.message
        least = least_minutes(trip, place, item.meal) - GRACE_MINUTES
        if any(_may_be_open(item, place, trip.windows(place, one), least) for one in self._dates_meant(date)):
            return None
        usual = trip.windows(place, date)
        when = day_text(date) if self._dated else f"{date:%A}s" if self._weekdays else "any day"
        if not usual:
            return f"{place.name} is closed on {when}"
        if _may_be_open(item, place, usual, 0):
            return f"{place.name} closes too soon {_asked(item)} on {when} (open {_hours(usual)})"
        return f"{place.name} is closed {_asked(item)} on {when} (open {_hours(usual)})"

    def _dates_meant(self, date: dt.date) -> list[dt.date]:
        if self._dated:
            return [date]
        shifts = (7 * week + n for week in _WEEKS_SAMPLED for n in range(1 if self._weekdays else 7))
        return [date + dt.timedelta(days=shift) for shift in shifts]

    def _advice(self, place: Place, date: dt.date, itinerary: Itinerary, trip: Trip) -> str:
        if trip.windows(place, date):
            return "go within those hours"
        days = sorted((day.date for day in itinerary.days), key=lambda other: abs(other - date))
        for other in days:
            if windows := trip.windows(place, other):
                return f"go on {day_text(other) if self._dated else f'{other:%A}'}, when it is open {_hours(windows)}"
        return "choose another place, as it is shut on every day of the trip"


def _stops(itinerary: Itinerary, trip: Trip) -> Iterator[tuple[Placed, Place]]:
    for placed in placed_items(itinerary):
        place = trip.world.places.get(placed.item.source or "")
        if place and placed.item.kind in ("visit", "meal"):
            yield placed, place


def _may_be_open(item: Item, place: Place, windows: Windows | None, least: int) -> bool:
    """A stop with no stated end needs `least` minutes before the door shuts."""
    if windows is None:
        return True
    if item.start:
        start = minute_of(item.start)
        end = wall_minute(item.end, item.start.date()) if item.end else start + least
        return any(a <= start < b and end <= b and start <= b - place.last_entry_minutes for a, b in windows)
    earliest, latest = _SPANS.get(item.part or "") or _SPANS.get(item.meal or "") or (0, DAY)
    return any(opens < latest and closes > earliest for opens, closes in windows)


def _asked(item: Item) -> str:
    if item.start:
        return f"for a stop at {item.start:%H:%M}" + (f"-{item.end:%H:%M}" if item.end else "")
    return f"in the {item.part}" if item.part else f"for {item.meal or 'a visit'}"


def _hours(windows: Windows) -> str:
    return ", ".join(f"{clock_text(opens)}-{clock_text(closes)}" for opens, closes in windows)
