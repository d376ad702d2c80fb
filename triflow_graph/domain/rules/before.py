"""The order of two stops."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.locating import is_one_place, unmatched
from triflow_graph.domain.rules.base import BaseRule, Finding, doubt, stops_in
from triflow_graph.domain.terms import Cover, Order, Term

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip


class Before(BaseRule):
    """Both places are in the plan, and one comes before the other."""

    topic = "Sights"
    remedy = "retime"

    kind: Literal["before"] = "before"
    first: str = Field(min_length=1)
    then: str = Field(min_length=1)

    def words(self, currency: str) -> str:
        return f"{self.first} before {self.then}"

    def _ids(self, trip: "Trip") -> tuple[frozenset[str], frozenset[str]]:
        first, then = (frozenset(place.id for place in trip.named(words)) for words in (self.first, self.then))
        return (first - then, then) if then < first else (first, then - first)

    def asks_for(self, trip: "Trip") -> list[str]:
        named = (trip.named(words) for words in (self.first, self.then))
        return [place.id for places in named if is_one_place(places) for place in places]

    def terms(self, trip: "Trip") -> Iterator[Term]:
        for words, ids in zip((self.first, self.then), self._ids(trip), strict=True):
            yield Cover(words, ids) if ids else unmatched(trip, words)
        yield Order(*self._ids(trip))

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        stops, positions = [item for _, item in stops_in(itinerary)], []
        for words, ids in zip((self.first, self.then), self._ids(trip), strict=True):
            positions.append([position for position, item in enumerate(stops) if item.source in ids])
            if not positions[-1]:
                yield Finding(f"{words} is not in the plan") if ids else doubt(f"{words} is not in the data")
        firsts, thens = positions
        if firsts and thens and thens[0] < firsts[-1]:
            yield Finding(f"{stops[thens[0]].name} comes before {stops[firsts[-1]].name}", stops[thens[0]].source)
