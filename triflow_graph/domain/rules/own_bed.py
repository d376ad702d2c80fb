"""Somewhere of the traveller's own to sleep."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triflow_graph.domain.facts import Fact
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.locating import doubt_about, own_places
from triflow_graph.domain.money import Amount, Price, format_money, to_cents
from triflow_graph.domain.places import OWN, Place
from triflow_graph.domain.rules.base import BaseRule, Finding, Where, doubt, rows_in
from triflow_graph.domain.terms import Filter, Term
from triflow_graph.text.names import fold

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip


def _as_theirs(name: str) -> str:
    """ "An apartment" that is booked is "Your apartment". A name such as "A Casa" stays."""
    return re.sub(r"^(?:an?|our|my) |^(?:An?|Our|My) (?=[a-z])", "Your ", name)


class OwnBed(BaseRule):
    """No hotel is needed: the party sleeps at a friend's, at home, or somewhere that it has booked."""

    topic = "Lodging"

    kind: Literal["own_bed"] = "own_bed"
    place: Where | None = None
    city: str | None = Field(None, description="None means the city that the place is in, or else every city")
    price: Amount | None = Field(None, ge=0, lt=10**12, description="For the party and one night")

    def words(self, currency: str) -> str:
        price = f" for {format_money(self.price, currency).strip()} a night" if self.price else ""
        where = f"staying at {self.place.label}" if self.place else "no hotel"
        return f"{where}{f' in {self.city}' if self.city else ''}{price}"

    def _beds(self, trip: "Trip") -> tuple[Place, ...]:
        return trip.settled(self, lambda: self._find_beds(trip))

    def _find_beds(self, trip: "Trip") -> tuple[Place, ...]:
        """With no price given it costs nothing, even where it is a hotel of the data's."""
        said = self.place.name or self.place.label if self.place else "Your own lodging"
        name = _as_theirs(said)
        price = Price(to_cents(self.price or 0), trip.currency, "party")
        beds = own_places(trip, self.place, said, name=name, kind="lodging", price=price)
        if self.city is None:
            return beds
        there = [bed for bed in beds if fold(bed.city) == fold(self.city)]
        anywhere = own_places(trip, None, said, name=name, kind="lodging", price=price)
        return tuple(there or (bed for bed in anywhere if fold(bed.city) == fold(self.city)))

    def asks_for(self, trip: "Trip") -> list[str]:
        return [bed.id for bed in self._beds(trip)]

    @property
    def is_booked(self) -> bool:
        return True

    def facts(self, trip: "Trip") -> Iterator[Fact]:
        yield from self._beds(trip)

    def terms(self, trip: "Trip") -> Iterator[Term]:
        cities = {bed.city for bed in self._beds(trip)}
        yield Filter("lodging", lambda place: place.dataset == OWN or place.city not in cities)

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        beds = {bed.city: bed for bed in self._beds(trip)}
        for place in rows_in(itinerary, trip, "stay"):
            if place.city in beds and fold(_as_theirs(place.name)) != fold(beds[place.city].name):
                yield Finding(f"the plan sleeps at {place.name}, though no hotel is needed", place.id)
        if self.place and beds and (said := doubt_about(next(iter(beds.values())), self.place)):
            yield doubt(said)
