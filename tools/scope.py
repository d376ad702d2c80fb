"""Which cities and dates the lookups are asked about, at each breadth of search."""

import datetime as dt
from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import Any, NamedTuple

from triflow_graph.domain.places import City, Leg
from triflow_graph.domain.record import Record
from triflow_graph.domain.request import Request
from triflow_graph.domain.rules import DayTrip
from triflow_graph.tools.pack.reader import Pack

WIDEST = 2
_FIRST_CITIES = 7


class DatedLink(NamedTuple):
    """From one city to another, leaving on any date from `first` to `last`."""

    origin: str
    destination: str
    first: dt.date
    last: dt.date


class Scope(Record):
    """`complete` is false while a region has cities that were left out."""

    stopovers: tuple[str, ...]
    origin: str | None = None
    first: dt.date
    last: dt.date
    complete: bool = True
    people: int = 1

    @classmethod
    def from_arguments(cls, given: Mapping[str, Any]) -> "Scope":
        """Of a call to a lookup. A call that an earlier release left waiting has the scope's own fields."""
        if "stopovers" in given:
            return cls.model_validate(given)
        fields = {"stopovers": given["cities"], "first": given["start"], "last": given["end"]}
        return cls.model_validate(fields | {"origin": given.get("origin"), "people": given.get("people", 1)})

    def arguments(self) -> dict[str, Any]:
        """As a lookup takes them."""
        dates = {"start": self.first.isoformat(), "end": self.last.isoformat()}
        return {"cities": list(self.stopovers), **dates, "people": self.people, "origin": self.origin}

    @property
    def cities(self) -> tuple[str, ...]:
        return (*self.stopovers, self.origin) if self.origin else self.stopovers

    def links(self) -> Iterator[DatedLink]:
        """Each way that the trip may go, with its dates: out on the first day, home on the last, and between on any."""
        for origin, destination in permutations(self.stopovers, 2):
            yield DatedLink(origin, destination, self.first, self.last)
        if self.origin:
            for city in self.stopovers:
                yield DatedLink(self.origin, city, self.first, self.first)
                yield DatedLink(city, self.origin, self.last, self.last)


def scope_for(pack: Pack, request: Request, breadth: int = WIDEST, cities: Mapping[str, City] | None = None) -> Scope:
    """Breadth 0 takes a region's best-connected cities, 1 three times as many, and WIDEST all of them.

    `cities` are those to choose from, if they are not just the pack's.
    """
    cities = cities or pack.cities
    outings = (rule.city for rule in request.rules if isinstance(rule, DayTrip) and rule.city in cities)
    named = [city for city in (*request.destinations, *outings, request.ends_in) if city and city != request.origin]
    is_open = request.anywhere and not (request.destinations or request.region)
    others = [
        name
        for name, city in cities.items()
        if is_open or (request.region and request.region in (city.region, city.country))
        if name != request.origin and name not in named and name not in request.avoid
    ]
    room = max(_FIRST_CITIES, 2 * request.stops) * 3**breadth
    # A named place may be in any of the cities, and only a look at them all can tell.
    complete = breadth >= WIDEST or len(others) <= room or bool(request.must_see or request.pinned)
    if not complete or (is_open and len(others) > room):
        others = sorted(others, key=lambda city: _remoteness(pack, request, city))[:room]
    return Scope(
        stopovers=tuple(dict.fromkeys((*named, *sorted(others)))),
        origin=request.origin,
        first=request.start,
        last=request.end,
        complete=complete or is_open,
        people=request.people,
    )


def _remoteness(pack: Pack, request: Request, city: str) -> tuple[float, ...]:
    """Cities with beds and tables that are quick to reach come first."""
    bare = not (pack.places(city, "lodging") and pack.places(city, "restaurant"))
    if request.origin is None:
        return bare, -len(pack.places(city, "sight"))
    journeys: list[tuple[Leg, ...]] = [
        (leg,) for leg in pack.leg_rows(request.origin, city, request.start, request.start)
    ]
    journeys += [(leg,) for leg in pack.leg_rows(city, request.origin, request.end, request.end)]
    if ways := pack.ways():
        journeys += [chain.legs for chain in ways.quickest(request.origin, city, request.start)]
    allowed = (legs for legs in journeys if all(leg.mode not in request.banned_modes for leg in legs))
    minutes = [sum(leg.minutes or 0 for leg in legs) for legs in allowed]
    return bare, min(minutes, default=float("inf"))
