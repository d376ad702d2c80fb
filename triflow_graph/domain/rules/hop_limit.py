"""How far apart two stops may be."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field, model_validator

from triflow_graph.domain.facts import Fact, Moving
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.rules.base import BaseRule, Finding
from triflow_graph.domain.rules.ways import ways_in
from triflow_graph.domain.terms import HopCap, Term
from triflow_graph.text.lists import joined

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

_ROUNDING_KM = 0.01


class HopLimit(BaseRule):
    """The longest way from one stop to the next within a city."""

    topic = "Days"

    kind: Literal["hop_limit"] = "hop_limit"
    minutes: int | None = Field(None, ge=1, le=600)
    km: float | None = Field(None, gt=0, le=500)
    walks_only: bool = Field(False, description="Only walks are limited, and a longer way is ridden")

    @model_validator(mode="after")
    def _limits_something(self) -> Self:
        if self.minutes is None and self.km is None:
            raise ValueError("a hop limit needs minutes or km")
        return self

    def words(self, currency: str) -> str:
        limits = [f"{limit:g} {unit}" for limit, unit in ((self.minutes, "minutes"), (self.km, "km")) if limit]
        return f"no {'walk' if self.walks_only else 'way between stops'} of more than {joined(limits, 'or')}"

    def facts(self, trip: "Trip") -> Iterator[Fact]:
        if self.walks_only:
            yield Moving(self.minutes or math.inf, self.km or math.inf)
        elif self.minutes:  # a ride may keep to a limit that the walk would break
            yield Moving(longest_walk_minutes=self.minutes)

    def terms(self, trip: "Trip") -> Iterator[Term]:
        if not self.walks_only:
            yield HopCap(self.minutes or math.inf, self.km or math.inf)

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        ways = [way for day in itinerary.days for way in ways_in(itinerary, trip, day)]
        if self.walks_only:
            ways = [walk for way in ways for walk in way.on_foot]
        for way in ways:
            if way.minutes > (self.minutes or math.inf) or way.km > (self.km or math.inf) + _ROUNDING_KM:
                yield Finding(f"{way.label} is {way.km:.1f} km and takes {way.minutes} minutes", way.to)
