"""What a booked table and a timed visit share: a stop at a given place, on a given day, at a given time."""

import datetime as dt
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from triflow_graph.domain.clock import DAY, minute_of, minutes_between, wall_minute
from triflow_graph.domain.facts import Fact
from triflow_graph.domain.itinerary import Item, Itinerary
from triflow_graph.domain.locating import (
    by_kind,
    by_name,
    doubt_about,
    is_one_place,
    own_places,
    unmatched,
)
from triflow_graph.domain.places import OWN, Meal, Place, PlaceKind
from triflow_graph.domain.rules.base import BaseRule, Finding, Where, doubt, stops_in
from triflow_graph.domain.terms import Cover, StartWithin, Term
from triflow_graph.text.names import fold

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

_AT_TABLE = 75
_WAY_THERE = 60


@dataclass(frozen=True)
class Appointment:
    """`between` are the clock minutes in which it starts. `label` says all of it in words."""

    label: str
    where: Where
    kind: PlaceKind
    date: dt.date | None
    between: tuple[int, int] | None
    minutes: int | None = None
    meal: Meal | None = None
    booked: bool = False
    by: int | None = None  # the latest start
    until: int | None = None  # the earliest end

    @property
    def is_firm(self) -> bool:
        """Whether the traveller knows that it is on, whatever the data says."""
        return self.booked or bool(self.between and self.between[0] == self.between[1])

    def places(self, trip: "Trip") -> tuple[Place, ...]:
        """The data's, by name or by kind. Failing those, the traveller's own if there is enough to go on."""
        where, words = self.where, self.where.name
        found = [place for place in trip.named(words) if place.kind == self.kind] if self.kind == "sight" else []
        if words and not found:
            named, alike = by_name(trip, words, self.kind), by_kind(trip, words, self.kind)
            is_exact = any(fold(words) in (fold(place.name), fold(place.id)) for place in named)
            found = named if is_exact or (named and self.booked) or not alike else alike
        if found and not (is_one_place(found) and self._needs_its_own_copy(found, trip)):
            return tuple(found)
        if found:
            return (self._own_copy(found[0]),)
        if self.is_firm or where.address or where.near or where.lat is not None:
            return own_places(trip, where, self.label, name=words or where.label, kind=self.kind)
        return ()

    def _needs_its_own_copy(self, found: list[Place], trip: "Trip") -> bool:
        """A booking outranks the data's hours. And a second visit must not be refused as a repeat."""
        if any(place.id in ids for ids in trip.appointed for place in found):
            return True
        trip.appointed.append(frozenset(place.id for place in found))
        return self.booked and not any(self._is_open(place, trip) for place in found)

    def _is_open(self, place: Place, trip: "Trip") -> bool:
        earliest, latest = self.between or (0, DAY)
        hours = (trip.windows(place, date) for date in ([self.date] if self.date else trip.dates))
        needed = self.minutes or (_AT_TABLE if self.kind == "restaurant" else trip.world.estimates.visit_length(place))
        return any(day is None or any(a <= latest and max(a, earliest) + needed <= b for a, b in day) for day in hours)

    def _own_copy(self, place: Place) -> Place:
        return replace(
            place, id=f"{OWN}:{place.city}/{self.label}", dataset=OWN, hours=None, extra={"copy_of": place.id}
        )

    def terms(self, places: tuple[Place, ...], trip: "Trip") -> Iterator[Term]:
        if not places:
            yield unmatched(trip, self.where.label, self.kind)
            return
        ids, dates = frozenset(place.id for place in places), (self.date,) if self.date else ()
        yield Cover(self.label, ids, dates=dates, meal=self.meal)
        between, minutes = self.between, self.minutes
        if between is None and (self.by, self.until) != (None, None):
            between, minutes = self._around_its_bounds(places[0], trip)
        elif between and self.until is not None and self.kind == "sight" and not self.is_firm:
            late_enough = self.until - (minutes or trip.world.estimates.visit_length(places[0]))
            between = max(between[0], late_enough), max(between[1], late_enough)
        yield StartWithin(ids, between, minutes, dates, self.meal, only_then=is_one_place(places))

    def _around_its_bounds(self, place: Place, trip: "Trip") -> tuple[tuple[int, int], int]:
        """The starts and the length that keep `by` and `until`, as near to the usual as they allow."""
        meal = trip.policy.meals.get(self.meal) if self.meal else None
        minutes = self.minutes or (meal.minutes if meal else trip.world.estimates.visit_length(place))
        if self.by is not None and self.until is not None:
            minutes = max(minutes, self.until - self.by)
        earliest, latest = meal[:2] if meal else (trip.day_bounds[0], trip.day_bounds[1] - minutes)
        if self.until is not None:
            earliest, latest = (max(bound, self.until - minutes) for bound in (earliest, latest))
        if self.by is not None:
            latest = min(latest, self.by)
            is_first_thing = latest < trip.day_bounds[0] + _WAY_THERE  # a fixed start lets the day begin sooner
            earliest = latest if is_first_thing else min(earliest, latest)
        return (earliest, latest), minutes

    def check(self, places: tuple[Place, ...], itinerary: Itinerary, latest: int | None = None) -> Iterator[Finding]:
        """`latest` is the last start that is still right, where that is later than the planner aims for."""
        if not places:
            yield doubt(f"{self.where.label} is not in the data")
            return
        ids = {one for place in places for one in (place.id, place.extra.get("copy_of")) if one}
        own_names = {fold(place.name) for place in places if place.dataset == OWN}
        stops = [(date, i) for date, i in stops_in(itinerary) if i.source in ids or fold(i.name) in own_names]
        fitting = [item for date, item in stops if self._fits(date, item, latest)]
        if not fitting:
            yield Finding(f"the plan lacks {self.label}", stops[0][1].source if stops else None)
        elif (self.between or self.by or self.until) and not any(item.start for item in fitting):
            yield doubt(f"{fitting[0].name} has no clock time", fitting[0].source)
        if places[0].dataset == OWN and not places[0].extra.get("copy_of"):
            yield doubt(doubt_about(places[0], self.where) or f"{self.where.label} is not in the data")

    def _fits(self, date: dt.date, item: Item, latest: int | None) -> bool:
        if self.date not in (None, date) or (self.meal and item.meal not in (None, self.meal)):
            return False
        if item.start is None:
            return True
        if self.minutes and item.end and minutes_between(item.start, item.end) < self.minutes:
            return False
        if self.by is not None and wall_minute(item.start, date) > self.by:
            return False
        if self.until is not None and item.end and wall_minute(item.end, date) < self.until:
            return False
        return not self.between or self.between[0] <= wall_minute(item.start, date) <= (latest or self.between[1])


def bounds_text(by: dt.time | None, until: dt.time | None, minutes: int | None) -> str:
    """As in " by 11:00 until at least 12:30", to follow a phrase."""
    times = (f" {word} {time:%H:%M}" for word, time in (("by", by), ("until at least", until)) if time)
    return "".join(times) + (f" for {minutes} minutes" if minutes else "")


def minutes_of(*times: dt.time | None) -> list[int | None]:
    return [None if time is None else minute_of(time) for time in times]


class AppointmentRule(BaseRule):
    """A rule that asks for one appointment."""

    topic = "Fixed times"
    remedy = "retime"

    @abstractmethod
    def _appointment(self) -> Appointment: ...

    def _places(self, trip: "Trip") -> tuple[Place, ...]:
        return trip.settled(self, lambda: self._appointment().places(trip))

    def asks_for(self, trip: "Trip") -> list[str]:
        places = self._places(trip)
        return [place.id for place in places] if is_one_place(places) else []

    def terms(self, trip: "Trip") -> Iterator[Term]:
        return self._appointment().terms(self._places(trip), trip)

    def facts(self, trip: "Trip") -> Iterator[Fact]:
        yield from (place for place in self._places(trip) if place.dataset == OWN)
