"""What a ticket costs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

from triflow_graph.domain.money import Price

if TYPE_CHECKING:
    from triflow_graph.travel.timetable.rides import Ride


@dataclass(frozen=True)
class Ticket:
    """A fare and where it holds. A blank or missing condition fits anything."""

    price: Price
    agency: str = ""
    changes: int | None = None
    seconds: int | None = None  # from the first boarding to the last
    links: frozenset[tuple[str, str, str]] = frozenset()  # a route, with the first and the last fare zone
    zones: frozenset[str] = frozenset()  # all those that it passes through

    @cached_property
    def _ends(self) -> frozenset[tuple[str, str]]:
        return frozenset((origin, destination) for _, origin, destination in self.links)

    def joins(self, origin: str, destination: str) -> bool:
        """Whether it may hold from one fare zone to the other, on some route."""
        in_zones = not self.zones or {origin, destination} <= self.zones
        return in_zones and not (self.links and self._ends.isdisjoint(product(("", origin), ("", destination))))

    def covers(self, rides: Sequence["Ride"]) -> bool:
        """Whether this one ticket is good for all of the rides, in a row."""
        if self.changes is not None and len(rides) > self.changes + 1:
            return False
        if self.seconds is not None and (rides[-1].departs - rides[0].departs).total_seconds() > self.seconds:
            return False
        if self.zones and not {zone for ride in rides for zone in ride.fare_zones} <= self.zones:
            return False
        if any(self.agency not in ("", ride.line.agency_id) for ride in rides):
            return False
        origins, destinations = ("", rides[0].origin.fare_zone), ("", rides[-1].destination.fare_zone)
        return not self.links or not any(
            self.links.isdisjoint(product(("", ride.line.id), origins, destinations)) for ride in rides
        )


def cheapest_fare(rides: Sequence["Ride"]) -> Price | None:
    """For one person, by the cheapest tickets that cover the rides. None if the fare of any ride is unknown."""
    if not rides:
        return None
    totals = []
    for count in range(1, len(rides) + 1):
        if rides[count - 1].dataset != rides[0].dataset:
            break
        prices = [ticket.price for ticket in rides[0].line.tickets if ticket.covers(rides[:count])]
        if count == len(rides):
            totals += prices
        elif prices and (rest := cheapest_fare(rides[count:])):
            totals += [Price(one.cents + rest.cents, rest.currency) for one in prices if one.currency == rest.currency]
    return min(totals, key=lambda price: price.cents, default=None)
