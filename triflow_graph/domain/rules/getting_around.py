"""The modes of travel within a city."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triflow_graph.domain.facts import Fact, Moving
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.rules.base import BaseRule, Finding
from triflow_graph.domain.rules.ways import ways_in
from triflow_graph.domain.terms import HopCap, Term
from triflow_graph.text.lists import joined

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

_ROUND_THE_CORNER = 6  # minutes that anyone walks, since no ride would be shorter
_LONGEST_WALK_KM = 4.5

TownMode = Literal["walk", "transit", "taxi"]
_WORDS = {"walk": "on foot", "transit": "by public transport", "taxi": "by taxi"}


class GettingAround(BaseRule):
    """The only ways in which to get around within a city. "No taxis" leaves walk and transit. "By metro" is transit
    alone, since the way to a stop is always walked."""

    topic = "Days"

    kind: Literal["getting_around"] = "getting_around"
    modes: tuple[TownMode, ...] = Field(min_length=1)

    def words(self, currency: str) -> str:
        return f"getting around {joined((_WORDS[mode] for mode in self.modes), 'or')}"

    def facts(self, trip: "Trip") -> Iterator[Fact]:
        by_taxi = "taxi" in self.modes and "transit" not in self.modes
        yield Moving(
            longest_walk_minutes=math.inf if "walk" in self.modes else _ROUND_THE_CORNER,
            walks_all_the_way=set(self.modes) == {"walk"},
            by_taxi=by_taxi,
            by_transit="transit" in self.modes and "taxi" not in self.modes,
            rides_all_the_way="walk" not in self.modes and not (by_taxi and trip.policy.minds_comfort),
        )

    def terms(self, trip: "Trip") -> Iterator[Term]:
        if set(self.modes) == {"walk"}:
            yield HopCap(km=_LONGEST_WALK_KM)

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        for way in (way for day in itinerary.days for way in ways_in(itinerary, trip, day)):
            if set(self.modes) == {"walk"} and (way.mode in ("ride", "transit") or way.km > _LONGEST_WALK_KM + 0.01):
                yield Finding(f"{way.label} is not walked: it is {way.km:.1f} km", way.to)
            elif "transit" not in self.modes and way.mode == "transit":
                yield Finding(f"{way.label} is by public transport", way.to)
            elif "walk" not in self.modes and way.mode == "walk" and way.minutes > _ROUND_THE_CORNER:
                yield Finding(f"{way.label} is a walk of {way.minutes} minutes", way.to)
