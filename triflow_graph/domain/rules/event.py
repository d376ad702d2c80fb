"""The traveller's own fixed time."""

import datetime as dt
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triflow_graph.domain.clock import DAY, day_text, minute_of, wall_minute
from triflow_graph.domain.facts import Busy, Fact
from triflow_graph.domain.itinerary import Day, Itinerary
from triflow_graph.domain.locating import data_places, doubt_about, names_in_town, own_places
from triflow_graph.domain.places import Meal, Place
from triflow_graph.domain.rules.base import BaseRule, Clock, Finding, Where, doubt, on_dates
from triflow_graph.domain.terms import Filter, Term
from triflow_graph.text.names import fold

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

_USUAL_MINUTES = 120
_TO_TOWN = 40  # the most by which the allowance for a terminal may be too long


class Event(BaseRule):
    """A time that is taken: a meeting, a concert, a nap or free time. Not a restaurant, and not a visit to a sight."""

    topic = "Fixed times"
    remedy = "retime"

    kind: Literal["event"] = "event"
    title: str = Field(min_length=1, max_length=200, description='A few words, such as "Meetings"')
    dates: tuple[dt.date, ...] = Field((), description="Empty means every day")
    start: Clock
    end: Clock | None = Field(None, description="None means two hours after the start")
    place: Where | None = Field(None, description="None means wherever the party is")
    at_lodging: bool = Field(False, description="It takes place where the party sleeps, as a nap does")
    meal: Meal | None = Field(None, description="A meal that is had there, so that no other is planned")

    def words(self, currency: str) -> str:
        where = " at the lodging" if self.at_lodging else f" at {self.place.label}" if self.place else ""
        when = f"from {self.start:%H:%M} to {self.end:%H:%M}" if self.end else f"at {self.start:%H:%M}"
        eaten = f", with {self.meal}" if self.meal and self.meal not in self.title.lower() else ""
        return f"{self.title}{where} {when}{on_dates(self.dates, 'every day')}{eaten}"

    def span(self) -> tuple[int, int]:
        """In clock minutes. An end before the start is after midnight."""
        start = minute_of(self.start)
        return start, start + ((minute_of(self.end) - start) % DAY or DAY if self.end else _USUAL_MINUTES)

    def _places(self, trip: "Trip") -> tuple[Place, ...]:
        return trip.settled(self, lambda: self._find_places(trip))

    def _find_places(self, trip: "Trip") -> tuple[Place, ...]:
        where = None if self.at_lodging else self.place or self._sight_in_title(trip)
        name, key = where.label if where else self.title, f"{self.title}/{where.label if where else ''}"
        return own_places(trip, where, key, name=name, kind="hub")

    def _sight_in_title(self, trip: "Trip") -> Where | None:
        """An event that is called by a sight's very name takes place there, and so does a "Cathedral tour"."""
        title = fold(self.title)
        toured = title.removesuffix(" tour")
        sights = data_places(trip, "sight")
        if any(fold(place.name) == title for place in sights):
            return Where(name=self.title)
        meant = [place for place in sights if toured != title and toured in names_in_town(place)]
        best = max(meant, key=lambda place: place.prominence or 0, default=None)
        return Where(name=best.title or best.name) if best else None

    def facts(self, trip: "Trip") -> Iterator[Fact]:
        yield from self._places(trip)
        for date in trip.dates:
            if date in self.dates or not self.dates:
                places = self._places(trip)
                yield Busy(self.title, date, *self.span(), places, self.at_lodging, not self.dates, self.meal)

    def terms(self, trip: "Trip") -> Iterator[Term]:
        """Nobody goes sightseeing at the hall where they are to hear a concert."""
        venues = {place.extra.get("placed_by") for place in self._places(trip)}
        if not (self.place and self.place.near):
            yield Filter("sight", lambda place: place.name not in venues or place.id in trip.requested)

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        (start, end), itinerary = self.span(), itinerary.end_to_end()
        for day in itinerary.days:
            if day.date in self.dates or not self.dates:
                yield from self._overlaps(day, trip, start, end)
            if day.date in self.dates and not self._is_in_town(itinerary, trip, day.date, start):
                yield Finding(f"the party is elsewhere for {self.title} on {day_text(day.date)}")
        if self.place and not self.at_lodging and (said := doubt_about(self._places(trip)[0], self.place)):
            yield doubt(said)

    def _overlaps(self, day: Day, trip: "Trip", start: int, end: int) -> Iterator[Finding]:
        kinds = ("visit", "meal", "leg") if self.dates else ("visit", "meal")  # a habit gives way to a journey
        for item in (item for item in day.items if item.kind in kinds):
            if item.start is None:
                yield doubt(f"{item.name} has no clock time, so it may clash with {self.title}", item.source)
                continue
            begins = wall_minute(item.start, day.date)
            ends = wall_minute(item.end, day.date) if item.end else begins + 1
            if item.kind == "leg":  # checking in and getting out take time too
                begins -= next((n for mode, n in trip.policy.buffer_before.items() if mode == item.mode), 0)
                ends += next((n for mode, n in trip.policy.buffer_after.items() if mode == item.mode), 0)
            if (overlap := min(end, ends) - max(start, begins)) > 0:
                yield Finding(f"{item.name} clashes with {self.title} on {day_text(day.date)}", item.source, overlap)

    def _is_in_town(self, itinerary: Itinerary, trip: "Trip", date: dt.date, start: int) -> bool:
        (ready, due), minute = trip.own_hours, (date - trip.request.start).days * DAY + start
        if not ready - _TO_TOWN <= minute <= due + _TO_TOWN:
            return False
        legs = [(day.date, leg) for day in itinerary.days for leg in day.of_kind("leg")]
        if not legs or not all(leg.start for _, leg in legs):
            return True
        gone = [leg for _, leg in legs if leg.start and wall_minute(leg.start, date) <= start]
        city = gone[-1].destination if gone else legs[0][1].origin
        return any(place.city == city for place in self._places(trip))
