"""Either-or."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.locating import is_one_place
from triflow_graph.domain.rules.base import BaseRule, Finding, doubt, stops_in
from triflow_graph.domain.terms import Cap, Cover, Term
from triflow_graph.text.lists import joined, listed

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip


class AnyOf(BaseRule):
    """Either-or: one of these places, or kinds of place, is in the plan."""

    topic = "Sights"

    kind: Literal["any_of"] = "any_of"
    places: tuple[str, ...] = Field(min_length=2, max_length=12)
    only_one: bool = Field(True, description="False allows more than one")

    def words(self, currency: str) -> str:
        return f"{'either' if self.only_one else 'at least one of'} {joined(self.places, 'or')}"

    def _is_exclusive(self, trip: "Trip") -> bool:
        """ "A museum or a park" does not forbid a second museum."""
        return self.only_one and all(is_one_place(found) for words in self.places if (found := trip.named(words)))

    def _ids(self, trip: "Trip") -> frozenset[str]:
        return frozenset(place.id for words in self.places for place in trip.named(words))

    def terms(self, trip: "Trip") -> Iterator[Term]:
        ids = self._ids(trip)
        yield Cover(self.words(""), ids, required=bool(ids))
        if self._is_exclusive(trip):
            yield Cap(1, weight=lambda place: place.id in ids)

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        ids = self._ids(trip)
        used = [item for _, item in stops_in(itinerary) if item.source in ids]
        used += {stay.source: stay for stay in itinerary.items("stay") if stay.source in ids}.values()
        if unknown := [words for words in self.places if not trip.named(words)]:
            yield doubt(f"the data has nothing for {listed(unknown)}")
        if ids and not used:
            yield Finding(f"the plan has none of {joined(self.places)}")
        if len(used) > 1 and self._is_exclusive(trip):
            yield Finding(f"the plan has {listed(item.name for item in used)}, not one", used[-1].source, len(used) - 1)
