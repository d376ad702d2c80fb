"""The rows retrieved for one request."""

import datetime as dt
from collections import ChainMap, Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from triflow_graph.domain.estimates import Estimates, default_estimates
from triflow_graph.domain.facts import Moving
from triflow_graph.domain.hops import Hop
from triflow_graph.domain.journeys import TimetableWays, TownLinks
from triflow_graph.domain.marks import has_inferred_prominence
from triflow_graph.domain.money import Exchange
from triflow_graph.domain.places import City, Dataset, Leg, Place, PlaceKind, Point
from triflow_graph.domain.quotes import Quote
from triflow_graph.domain.travel import EstimatedTravel, Travel, VerifyRides
from triflow_graph.domain.weather import DayWeather


class LegsAndRides(Mapping[str, Leg]):
    """Lists the rows of tables, and also finds any ride of a stored timetable by its id."""

    def __init__(self, rows: Mapping[str, Leg], timetable: TimetableWays) -> None:
        self._rows, self._timetable = rows, timetable

    def __getitem__(self, leg_id: str) -> Leg:
        leg = self._rows.get(leg_id) or self._timetable.leg(leg_id)
        if leg is None:
            raise KeyError(leg_id)
        return leg

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)


@dataclass(frozen=True)
class LiveFacts:
    """What live services said beside their rows. Quotes are current or expired as of `as_of`."""

    weather: Mapping[tuple[str, dt.date], DayWeather]  # by city and date
    quotes: Mapping[str, Quote]  # by the id of the place or the leg
    steering: frozenset[str]  # the lookups that narrow the search
    as_of: dt.datetime
    withdrawn: Mapping[str, str]  # the ids that were not offered when asked for again, each with its lookup


@dataclass(frozen=True)
class World:
    """`set_aside` gives the cause for each id that failed an integrity check: still known, but never offered."""

    cities: Mapping[str, City]
    places: Mapping[str, Place]
    legs: Mapping[str, Leg]
    set_aside: Mapping[str, str] = field(default_factory=dict)
    exchange: Exchange = field(default_factory=Exchange)
    estimates: Estimates = field(default_factory=default_estimates)
    travel: Travel = field(default_factory=EstimatedTravel)
    trace_walk: Callable[[Point, Point, Moving], Hop] | None = None  # along the streets, however long it is
    verify_rides: VerifyRides | None = None  # where there are local lines
    locate_address: Callable[[str, str], tuple[float, float] | None] | None = None  # from a city and an address
    has_own_places: bool = False
    datasets: Mapping[str, Dataset] = field(default_factory=dict)
    junctions: Mapping[str, City] = field(default_factory=dict)  # towns and stations that legs only pass through
    timetable: TimetableWays | None = None
    live: LiveFacts | None = None

    @classmethod
    def of(cls, cities: Iterable[City], places: Iterable[Place], legs: Iterable[Leg] = ()) -> "World":
        return cls({c.name: c for c in cities}, {p.id: p for p in places}, {leg.id: leg for leg in legs})

    @cached_property
    def _shelves(self) -> dict[tuple[str, str], list[Place]]:
        shelves: dict[tuple[str, str], list[Place]] = {}
        for place in self.places.values():
            if place.id not in self.set_aside:
                shelves.setdefault((place.city, place.kind), []).append(place)
        return shelves

    @cached_property
    def mapped_lodgings(self) -> Counter[str]:
        """By city, those of a map or a guide. Their number tells how many people visit it."""
        shelves = (self.places_in(city, "lodging") for city in self.cities)
        return Counter(place.city for shelf in shelves for place in shelf if has_inferred_prominence(place))

    @cached_property
    def links(self) -> dict[tuple[str, str], list[Leg]]:
        """Usable legs by origin and destination."""
        links: dict[tuple[str, str], list[Leg]] = {}
        for leg in self.legs.values():
            if leg.id not in self.set_aside:
                links.setdefault((leg.origin, leg.destination), []).append(leg)
        return links

    @cached_property
    def quickest_minutes(self) -> dict[tuple[str, str, str], int]:
        """Of those legs that state their length, by origin, destination and mode."""
        timed = sorted((leg for legs in self.links.values() for leg in legs), key=lambda leg: -(leg.minutes or 0))
        return {(leg.origin, leg.destination, leg.mode): leg.minutes for leg in timed if leg.minutes}

    @cached_property
    def towns(self) -> Mapping[str, City]:
        """Wherever a leg may begin or end."""
        named = {**self.junctions, **self.cities}
        return ChainMap(named, self.timetable.towns) if self.timetable else named

    def legs_on(self, origin: str, destination: str, date: dt.date) -> list[Leg]:
        """The direct ones that run on that date."""
        running = [leg for leg in self.links.get((origin, destination), ()) if leg.runs_on(date)]
        return [*running, *self.timetable.direct(origin, destination, date)] if self.timetable else running

    def joins(self, origin: str, destination: str, most_changes: int) -> bool:
        """Whether legs lead from one city to the other, whatever their times."""
        if (origin, destination) in self.links or (self.timetable and self.timetable.joins(origin, destination)):
            return True
        return most_changes > 0 and self._network.joins(origin, destination, most_changes)

    @cached_property
    def _network(self) -> TownLinks:
        timetabled = [link for link, legs in self.links.items() if any(leg.depart is not None for leg in legs)]
        return TownLinks(self.towns, timetabled, self.timetable, self.cities)

    def places_in(self, city: str, kind: PlaceKind) -> list[Place]:
        return self._shelves.get((city, kind), [])
