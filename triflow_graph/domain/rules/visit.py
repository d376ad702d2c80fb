"""A visit at a given time."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triflow_graph.domain.clock import CHILDREN_TIRE, DAY, minute_of
from triflow_graph.domain.daylight import sunset
from triflow_graph.domain.facts import Busy, Sitting
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.marks import AFTER_DARK
from triflow_graph.domain.mealtimes import has_young_child
from triflow_graph.domain.places import Place
from triflow_graph.domain.record import is_empty
from triflow_graph.domain.rules.appointments import Appointment, AppointmentRule, bounds_text, minutes_of
from triflow_graph.domain.rules.base import Clock, Finding, Where, on_dates
from triflow_graph.domain.terms import Term

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

# When the planner starts a visit in each part of the day, and the last start that is still in that part.
_STARTS = {"morning": (8 * 60, 11 * 60), "afternoon": (12 * 60, 17 * 60), "evening": (17 * 60, 21 * 60)}
_LAST_START = {"morning": 12 * 60 - 1, "afternoon": 18 * 60 - 1, "evening": DAY}
_WAY_THERE, _RIDE_OUT, _LEEWAY = 20, 60, 15
_AN_EVENING, _A_CHILD_S_EVENING = 120, 60  # minutes
_FIRST_GATES, _PARKS_CLOSE = 8 * 60 + 30, 21 * 60 + 30
_DARK_AT_NIGHT = frozenset({"park", "garden", "beach"})


def _is_a_free_evening(trip: "Trip", date: dt.date) -> bool:
    """Whether neither the way home nor a fixed time claims it."""
    request = trip.request
    if date not in trip.dates or (date == trip.dates[-1] and (request.finish or request.departure)):
        return False
    is_booked = any(one.date == date and one.minute is not None for one in trip.facts_of(Sitting))
    return not is_booked and all(busy.end <= _STARTS["evening"][0] for busy in trip.busy(trip.dates.index(date)))


class Visit(AppointmentRule):
    """A sight on a given day, in a part of the day, at a ticket's time, or for so long."""

    kind: Literal["visit"] = "visit"
    place: Where = Field(description='A sight, or a kind such as "a sauna"')
    date: dt.date | None = None
    part: Literal["morning", "afternoon", "evening"] | None = None
    time: Clock | None = Field(None, description="When it starts")
    minutes: int | None = Field(None, ge=5, le=720, description="How long it lasts")
    by: Clock | None = Field(None, description="The latest start")
    until: Clock | None = Field(None, description="The earliest end")
    booked: bool = False
    all_day: bool = Field(False, exclude_if=is_empty, description="At a theme park, it then lasts into the evening")

    def words(self, currency: str) -> str:
        when = f" at {self.time:%H:%M}" if self.time else f" in the {self.part}" if self.part else ""
        length = " for the whole day" if self.all_day else bounds_text(self.by, self.until, self.minutes)
        return f"a visit to {self.place.label}{on_dates([self.date])}{when}{length}"

    def _appointment(self) -> Appointment:
        between = (minute_of(self.time),) * 2 if self.time else _STARTS.get(self.part or "")
        by, until = minutes_of(self.by, self.until)
        return Appointment(
            self.words(""), self.place, "sight", self.date, between, self.minutes, None, self.booked, by, until
        )

    def terms(self, trip: "Trip") -> Iterator[Term]:
        appointment, places = self._appointment(), self._places(trip)
        if not places or self.time or self.by:
            return appointment.terms(places, trip)
        if self.part == "evening":
            appointment = replace(appointment, minutes=self._evening_minutes(places[0], trip))
        if self.part == "evening" and not self.until:
            appointment = replace(appointment, between=self._after_sunset(places, trip) or appointment.between)
        elif self.all_day and (hours := self._whole_day(places[0], trip)):
            first, last = hours
            appointment = replace(appointment, between=(first, first + _LEEWAY), minutes=last - first - _LEEWAY)
        return appointment.terms(places, trip)

    def may_be_at(self, place: Place, trip: "Trip") -> bool:
        """Whether it is the sight that is named, or one of that kind."""
        return any(one.id == place.id for one in self._places(trip))

    def _evening_minutes(self, place: Place, trip: "Trip") -> int | None:
        """An evening is shorter than a day, and a young child's more so. A show or a night tour keeps its length."""
        if self.minutes or not trip.policy.minds_comfort:
            return self.minutes
        usual = trip.world.estimates.visit_length(place)
        if has_young_child(trip.request.child_ages):
            return min(_A_CHILD_S_EVENING, usual)
        return _AN_EVENING if usual > _AN_EVENING and AFTER_DARK not in place.extra else None

    def _whole_day(self, place: Place, trip: "Trip") -> tuple[int, int] | None:
        """The start and the end of a day at a theme park. None for another sight, or if no day is free for it."""
        request = trip.request
        has_a_way_in = request.origin or request.arrival
        dates = [date for date in ([self.date] if self.date else trip.dates) if _is_a_free_evening(trip, date)]
        dates = [date for date in dates if not (has_a_way_in and date == request.start)]
        hours = next(filter(None, (trip.windows(place, date) for date in dates)), None)
        if place.category != "theme_park" or not hours or len(trip.stopovers) > 1 or trip.facts_of(Busy):
            return None
        first, last = hours[0][0], min(hours[0][1], _PARKS_CLOSE)
        if has_young_child(request.child_ages):
            first, last = max(first, trip.policy.day_start), min(last, CHILDREN_TIRE)
        first = max(first, trip.day_bounds[0] + _RIDE_OUT if request.not_before else _FIRST_GATES)
        last = min(last, trip.day_bounds[1] - _RIDE_OUT * bool(request.not_after))
        return (first, last) if last - first - _LEEWAY > (self.minutes or 0) else None

    def _after_sunset(self, places: tuple[Place, ...], trip: "Trip") -> tuple[int, int] | None:
        """The starts from sunset on. None unless each evening visit can have such an evening to itself."""
        first, last = _STARTS["evening"]
        dates = [self.date] if self.date else trip.dates
        first = max(first, *(sunset(trip.world.cities[places[0].city], date) for date in dates))
        first += -first % 5
        evenings = (rule for rule in trip.rules if isinstance(rule, Visit) and rule.part == "evening")
        rivals = sum(not self.date or rule.date in (None, self.date) for rule in evenings)
        free = (date for date in dates if _is_a_free_evening(trip, date))
        fitting = sum(any(self._fits(place, date, (first, last), trip) for place in places) for date in free)
        return (first, last) if fitting >= rivals else None

    def _fits(self, place: Place, date: dt.date, starts: tuple[int, int], trip: "Trip") -> bool:
        """Whether its hours and the party's hold the visit, with dinner before or after it."""
        minutes = self.minutes or trip.world.estimates.visit_length(place)
        (first, last), dinner = starts, trip.meal_time("dinner", trip.dates.index(date))
        if dinner and first + minutes + _WAY_THERE > dinner.latest:
            first = max(first, dinner.earliest + dinner.minutes + _WAY_THERE)
        if trip.request.not_after:
            last = min(last, trip.day_bounds[1] - minutes - _WAY_THERE)
        hours, needed = trip.windows(place, date), max(minutes, place.last_entry_minutes)
        if hours is None:
            return first <= last and place.category not in _DARK_AT_NIGHT
        return any(max(first, opens) <= min(last, closes - needed) for opens, closes in hours)

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        latest = None if self.time else _LAST_START.get(self.part or "")
        yield from self._appointment().check(self._places(trip), itinerary, latest)
        ids = self.asks_for(trip)
        for item in itinerary.items("visit"):
            if self.part and item.source in ids and item.part not in (None, self.part):
                yield Finding(f"{item.name} is in the {item.part}, not the {self.part}", item.source)
