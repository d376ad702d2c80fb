"""Spending little, with no figure."""

from collections.abc import Iterator
from statistics import median
from typing import TYPE_CHECKING, Literal

from triflow_graph.domain.facts import Fact, Moving
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.rules.base import BaseRule, Finding, doubt, rows_in

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip


class Thrift(BaseRule):
    """As cheap as possible: a cheap bed, cheap meals and fares, and few tickets. It sets no limit."""

    topic = "Money"

    kind: Literal["thrift"] = "thrift"

    def words(self, currency: str) -> str:
        return "as cheap as is sensible"

    def facts(self, trip: "Trip") -> Iterator[Fact]:
        yield Moving(spares_fares=True)

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        """With no figure no plan fails, but a bed that is dearer than most is doubted."""
        for bed in rows_in(itinerary, trip, "stay"):
            usual = median(
                trip.cents(trip.price(other)) for other in trip.world.places_in(bed.city, "lodging") or [bed]
            )
            if trip.cents(trip.price(bed)) > usual:
                yield doubt(f"{bed.name} costs more than most lodgings in {bed.city}", bed.id)
