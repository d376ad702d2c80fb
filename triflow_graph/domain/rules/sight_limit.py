"""How many sights a day may hold."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triflow_graph.domain.clock import day_text
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.rules.base import BaseRule, Finding
from triflow_graph.domain.terms import SightCap, Term
from triflow_graph.text.lists import counted

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip


class SightLimit(BaseRule):
    """The most sights in one day, however brief they are."""

    topic = "Days"
    remedy = "replan"

    kind: Literal["sight_limit"] = "sight_limit"
    most: int = Field(ge=1, le=20)

    def words(self, currency: str) -> str:
        return f"at most {counted(self.most, 'sight')} a day"

    def terms(self, trip: "Trip") -> Iterator[Term]:
        yield SightCap(self.most)

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        for day in itinerary.days:
            visits = list(day.of_kind("visit"))
            if (extra := len(visits) - self.most) > 0:
                free = [visit.source for visit in visits if visit.source not in trip.requested]
                yield Finding(f"{day_text(day.date)} has {len(visits)} sights", free[-1] if free else None, extra)
