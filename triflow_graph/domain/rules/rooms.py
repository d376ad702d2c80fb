"""Rooms and beds."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field, model_validator

from triflow_graph.domain.facts import Fact, RoomsTaken
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.locating import data_places
from triflow_graph.domain.marks import MOST_GUESTS
from triflow_graph.domain.places import Place
from triflow_graph.domain.rules.base import BaseRule, Finding, doubt, rows_in
from triflow_graph.domain.terms import Favour, Filter, Term
from triflow_graph.text.lists import counted

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

COT_AGE = 4  # a child below this needs no bed


class Rooms(BaseRule):
    """How many rooms the party takes, or how many beds each room has."""

    topic = "Lodging"

    kind: Literal["rooms"] = "rooms"
    count: int | None = Field(None, ge=1, le=100)
    beds: int | None = Field(None, ge=1, le=12, description="In each room: 1 for a double, 2 for a twin")

    @model_validator(mode="after")
    def _counts_something(self) -> Self:
        if self.count is None and self.beds is None:
            raise ValueError("give a count of rooms or of beds")
        return self

    def words(self, currency: str) -> str:
        rooms = counted(self.count, "room") if self.count else "rooms"
        return f"{rooms} with {counted(self.beds, 'bed')}" if self.beds else rooms

    def _suits(self, place: Place, trip: "Trip") -> bool | None:
        price = trip.price(place)
        if price and self.count and price.basis == "room_night" and not price.estimated:
            in_cots = sum(age < COT_AGE for age in trip.request.child_ages)
            if self.count * place.extra.get(MOST_GUESTS, price.capacity) < trip.request.people - in_cots:
                return False
        if self.beds is None:
            return True
        return None if place.beds is None else place.beds == self.beds

    def facts(self, trip: "Trip") -> Iterator[Fact]:
        if self.count:
            yield RoomsTaken(self.count)

    def terms(self, trip: "Trip") -> Iterator[Term]:
        yield Filter("lodging", lambda place: self._suits(place, trip) is not False)
        yield Favour(frozenset(p.id for p in data_places(trip, "lodging") if self.beds and self._suits(p, trip)), 1)

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        for place in rows_in(itinerary, trip, "stay"):
            if self._suits(place, trip) is False:
                yield Finding(f"{place.name} cannot put the party up in {self.words('')}", place.id)
            elif self._suits(place, trip) is None:
                yield doubt(f"the beds at {place.name} are not known", place.id)
