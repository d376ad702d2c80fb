"""Walks with no steps."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from triflow_graph.domain.facts import Fact, Moving
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.rules.base import BaseRule, Finding
from triflow_graph.domain.rules.ways import steps_on_walks

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip


class StepFree(BaseRule):
    """The walks between stops avoid steps, as for a pushchair. The stops themselves may have stairs."""

    topic = "Days"
    remedy = "replan"

    kind: Literal["step_free"] = "step_free"

    def words(self, currency: str) -> str:
        return "walks with no steps"

    def facts(self, trip: "Trip") -> Iterator[Fact]:
        yield Moving(slowly=True, step_free=True)

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        yield from steps_on_walks(itinerary, trip)
