"""The rows retrieved for one request."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from triflow_graph.domain.estimates import Estimates, default_estimates
from triflow_graph.domain.facts import Moving
from triflow_graph.domain.hops import Hop
from triflow_graph.domain.money import Exchange
from triflow_graph.domain.places import City, Dataset, Leg, Place, PlaceKind, Point
from triflow_graph.domain.travel import EstimatedTravel, Travel, VerifyRides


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
    def links(self) -> dict[tuple[str, str], list[Leg]]:
        """Usable legs by origin and destination."""
        links: dict[tuple[str, str], list[Leg]] = {}
        for leg in self.legs.values():
            if leg.id not in self.set_aside:
                links.setdefault((leg.origin, leg.destination), []).append(leg)
        return links

    def places_in(self, city: str, kind: PlaceKind) -> list[Place]:
        return self._shelves.get((city, kind), [])
