"""What the lodging must have."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.locating import data_places
from triflow_graph.domain.names import has_theme, ideas
from triflow_graph.domain.places import Place
from triflow_graph.domain.rules.base import BaseRule, Finding, doubt, rows_in
from triflow_graph.domain.terms import Favour, Filter, Term
from triflow_graph.text.lists import joined, table
from triflow_graph.text.names import fold

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

_SYNONYMS = table("wifi: wi fi, internet; lift: elevator; pool: swimming pool; air conditioning: ac, aircon")
_KNOWN_TO_HAVE = 10.0  # for each night: more than a ride across town and back, or a few stars


class HotelFeatures(BaseRule):
    """What every lodging must have, in plain English words: breakfast, wifi, parking, pool, sauna, gym, lift."""

    topic = "Lodging"

    kind: Literal["hotel_features"] = "hotel_features"
    features: tuple[str, ...] = Field(min_length=1, max_length=12)

    def words(self, currency: str) -> str:
        return f"lodging with {joined(self.features)}"

    def is_met_by(self, bed: Place) -> bool:
        """Whether it is known to have them all."""
        return all(_has(bed, feature) for feature in self.features)

    def terms(self, trip: "Trip") -> Iterator[Term]:
        if trip.policy.listed_features:
            best = self._best_listed(trip)
            yield Filter("lodging", lambda place: place.id in best)
            return
        yield Filter("lodging", lambda place: all(_has(place, feature) is not False for feature in self.features))
        for feature in self.features:
            known = frozenset(place.id for place in data_places(trip, "lodging") if _has(place, feature))
            yield Favour(known, _KNOWN_TO_HAVE)

    def _best_listed(self, trip: "Trip") -> frozenset[str]:
        """In each city, those that list the most of the features. One in the very words beats one like it."""

        def fit(place: Place) -> tuple[int, int]:
            tags = set(map(ideas, place.tags))
            return sum(bool(_has(place, one)) for one in self.features), sum(
                ideas(one) in tags for one in self.features
            )

        best: set[str] = set()
        for city in trip.stopovers:
            fits = {place.id: fit(place) for place in trip.world.places_in(city, "lodging")}
            most = max(fits.values(), default=None)
            best.update(one for one in fits if fits[one] == most)
        return frozenset(best)

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        for place in rows_in(itinerary, trip, "stay"):
            if lacking := [feature for feature in self.features if _has(place, feature) is False]:
                yield Finding(f"{place.name} has no {joined(lacking, 'or')}", place.id, len(lacking))
            elif unknown := [feature for feature in self.features if _has(place, feature) is None]:
                yield doubt(f"{place.name} is not known to have {joined(unknown, 'or')}", place.id)


def _has(place: Place, feature: str) -> bool | None:
    name = _SYNONYMS.get(fold(feature), fold(feature))
    return place.features.get(name, has_theme(place, name) or None)
