"""Spending little, with no figure."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal

from triflow_graph.domain.facts import Fact, Moving
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.rules.base import BaseRule, Finding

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

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterable[Finding]:
        """It is weighed in the score, and no plan breaks it."""
        return ()
