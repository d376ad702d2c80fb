"""Indoor sights only."""

import datetime as dt
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.names import has_theme
from triflow_graph.domain.places import Place
from triflow_graph.domain.rules.base import BaseRule, Finding, on_dates, stops_in
from triflow_graph.domain.terms import Term, TimeWindow
from triflow_graph.text import lists

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

_ROOFED = lists.words(
    "museum gallery church cathedral library aquarium palace spa sauna mall planetarium cinema market_hall"
) | {"place_of_worship"}


class Indoors(BaseRule):
    """Only sights that are under a roof."""

    topic = "Sights"

    kind: Literal["indoors"] = "indoors"
    dates: tuple[dt.date, ...] = Field((), description="Empty means every day")

    def words(self, currency: str) -> str:
        return f"indoor sights only{on_dates(self.dates)}"

    def _rules_out(self, place: Place, date: dt.date, trip: "Trip") -> bool:
        """What was asked for by name stays."""
        if place.kind != "sight" or (self.dates and date not in self.dates):
            return False
        return not self.has_a_roof(place) and place.id not in trip.requested

    @staticmethod
    def has_a_roof(place: Place) -> bool:
        return bool(place.features.get("indoor", place.category in _ROOFED or has_theme(place, "museum, indoor")))

    def terms(self, trip: "Trip") -> Iterator[Term]:
        yield TimeWindow(lambda place, date: () if self._rules_out(place, date, trip) else None)

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        for date, item in stops_in(itinerary):
            place = trip.world.places.get(item.source or "")
            if place and self._rules_out(place, date, trip):
                yield Finding(f"{place.name} is not known to be indoors", place.id)
