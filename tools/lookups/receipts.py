"""What a lookup answers with: a handle on rows that the pack can give again, or else the rows themselves."""

import uuid
from collections.abc import Iterable
from typing import TYPE_CHECKING, get_args

from pydantic import Field

from triflow_graph.domain.places import City, Leg, Place, PlaceKind
from triflow_graph.domain.policy import Policy
from triflow_graph.domain.record import Record
from triflow_graph.domain.rows import LIVE_LOOKUPS, KeptRows, LiveLookup, Lookup
from triflow_graph.tools.lookups.connecting import with_connecting_links
from triflow_graph.tools.pack import Pack
from triflow_graph.tools.scope import Scope

if TYPE_CHECKING:
    from triflow_graph.tools.pack.timetable_ways import PackWays

LOOKUPS: tuple[Lookup, ...] = get_args(Lookup)
DESCRIPTIONS: dict[str, str] = {
    "cities": "The cities, with their stations and airports.",
    "flights": "Flights, trains and other timetabled legs between the cities, direct or by way of other towns.",
    "distances": "Road distances between the cities, by car and by taxi.",
    "lodging": "Places to sleep in the cities.",
    "restaurants": "Places to eat in the cities.",
    "attractions": "Sights in the cities.",
    "weather": "Each day's forecast, or what that time of year is usually like.",
    "live_rooms": "Rooms with their prices, for the party and the dates.",
    "live_flights": "Flights with their fares, for the party and the dates.",
    "live_transit": "Trains and coaches between cities that no timetable in the pack links.",
}
PLACE_KINDS: dict[str, PlaceKind] = {
    "attractions": "sight",
    "restaurants": "restaurant",
    "lodging": "lodging",
    "cities": "hub",
}


class Receipt(Record):
    """The `kept` rows, and with `from_pack` the pack's for whatever of `scope` those were not asked about."""

    lookup: Lookup | LiveLookup
    scope: Scope
    from_pack: bool = True
    kept: KeptRows | None = None
    id: str = Field(default_factory=lambda: uuid.uuid4().hex)

    @property
    def is_live(self) -> bool:
        """Its rows join those of the other lookups, and replace none."""
        return self.lookup in LIVE_LOOKUPS

    def is_in_pack(self, *cities: str) -> bool:
        """Whether it is the pack that speaks for this city, or for the way between these two."""
        return self.from_pack and not (self.kept and set(cities) <= set(self.kept.asked))

    def cities(self, pack: Pack) -> list[City]:
        if self.is_live and self.kept:
            return [
                city for city in self.kept.cities if city.name in self.scope.cities and city.name not in pack.cities
            ]
        if self.lookup != "cities":
            return []
        known = {name: pack.cities.get(name) for name in self.scope.cities if self.is_in_pack(name)}
        if self.kept:
            known |= {city.name: city for city in self.kept.cities}
        return [city for name in self.scope.cities if (city := known.get(name))]

    def places(self, pack: Pack, city: str) -> tuple[Place, ...]:
        if self.lookup not in PLACE_KINDS or city not in self.scope.stopovers:
            return ()
        if self.is_in_pack(city):
            return pack.places(city, PLACE_KINDS[self.lookup])
        return tuple(place for place in self.kept.places if place.city == city) if self.kept else ()

    def legs(self, pack: Pack, policy: Policy) -> list[Leg]:
        """Between the cities, and to and from the towns in which the policy lets a journey change."""
        if self.lookup in PLACE_KINDS:
            return []
        by_road = self.lookup == "distances"
        links = [link for link in self.scope.links() if self.is_in_pack(link.origin, link.destination)]
        if policy.most_changes and links and not by_road:
            links = with_connecting_links(pack, links, policy.most_changes)
        rows = [leg for link in links for leg in pack.leg_rows(*link) if (leg.depart is None) == by_road]
        return [*(self.kept.legs if self.kept else ()), *rows]

    def ways(self, pack: Pack, policy: Policy) -> "PackWays | None":
        """The handle on the pack's stored timetable, if the pack speaks for some way between the cities."""
        if self.lookup == "flights" and any(self.is_in_pack(*link[:2]) for link in self.scope.links()):
            return pack.ways(policy)
        return None

    def count(self, pack: Pack, policy: Policy) -> int:
        if self.lookup == "cities":
            return len(self.cities(pack))
        if self.is_live and self.kept:
            return len(self.kept.weather) + len(self.kept.places) + len(self.kept.legs)
        ways = self.ways(pack, policy)
        trips = ways.count_trips(self.scope.first, self.scope.last) if ways else 0
        return trips + len(self.legs(pack, policy)) + sum(len(self.places(pack, city)) for city in self.scope.stopovers)


def pack_receipts(scope: Scope) -> tuple[Receipt, ...]:
    """As the pack would answer every lookup."""
    return tuple(Receipt(lookup=lookup, scope=scope, id=lookup) for lookup in LOOKUPS)


def with_earlier(receipts: Iterable[Receipt], earlier: Iterable[KeptRows]) -> tuple[Receipt, ...]:
    """Where no tool answered afresh, the rows that an earlier result kept stand in front of the pack's."""
    kept = {rows.lookup: rows for rows in earlier}
    found = [one if one.kept else one.model_copy(update={"kept": kept.get(one.lookup)}) for one in receipts]
    live = (rows for lookup, rows in kept.items() if lookup in LIVE_LOOKUPS)
    return (*found, *(live_receipt(rows, found[0].scope) for rows in live))


def live_receipt(kept: KeptRows, scope: Scope) -> Receipt:
    return Receipt(lookup=kept.lookup, scope=scope, from_pack=False, kept=kept)


def rescoped(receipts: Iterable[Receipt], scope: Scope) -> tuple[Receipt, ...]:
    """The same sources, for other dates or cities. A user's tool is not asked again, so its rows stay as they are."""
    return tuple(receipt.model_copy(update={"scope": scope}) for receipt in receipts)
