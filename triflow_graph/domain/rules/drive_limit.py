"""The most driving in a day."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.rules.base import BaseRule, Finding
from triflow_graph.domain.terms import LegFilter, Term

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

ROAD_MODES = ("drive", "taxi")


class DriveLimit(BaseRule):
    """The most hours on the road in one day. A longer drive is broken by nights on the way."""

    topic = "Travel"
    remedy = "replan"

    kind: Literal["drive_limit"] = "drive_limit"
    hours: float = Field(gt=0, le=24)

    def words(self, currency: str) -> str:
        return f"at most {self.hours:g} hours' driving a day"

    def terms(self, trip: "Trip") -> Iterator[Term]:
        yield LegFilter(lambda taken: taken.leg.mode not in ROAD_MODES or (taken.leg.minutes or 0) <= 60 * self.hours)

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        for number, day in enumerate(itinerary.days, 1):
            legs = [trip.world.legs.get(item.source or "") for item in day.of_kind("leg")]
            roads = [leg for leg in legs if leg and leg.mode in ROAD_MODES]
            if (minutes := sum(leg.minutes or 0 for leg in roads)) > 60 * self.hours:
                message = f"day {number} has {minutes / 60:.1f} hours on the road, over the limit of {self.hours:g}"
                yield Finding(message, roads[-1].id, minutes - 60 * self.hours)
