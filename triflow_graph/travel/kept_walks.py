"""Lets a plan that was made without streets keep its times when it is revised with them."""

import datetime as dt
from collections.abc import Mapping, Sequence

from triflow_graph.domain.clock import minutes_between
from triflow_graph.domain.facts import Moving
from triflow_graph.domain.hops import ESTIMATED, Hop
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.places import Point
from triflow_graph.domain.travel import EstimatedTravel, Travel
from triflow_graph.travel.walking import Floats

_Ends = tuple[str | None, str | None]  # the names of a walk's origin and destination


class KeptWalks:
    """An estimated walk stands where the real one would move a stop, unless the party must avoid steps."""

    def __init__(self, travel: Travel, minutes_left: Mapping[_Ends, int]) -> None:
        self._travel, self._minutes_left = travel, minutes_left

    def hop(self, start: Point, end: Point, moving: Moving, at: dt.date | None = None) -> Hop:
        left = None if moving.step_free else self._minutes_left.get((start.name, end.name))
        if left is not None and self._travel.hop(start, end, moving, at).minutes > left:
            estimate = EstimatedTravel().hop(start, end, moving)
            if estimate.minutes <= left:
                return estimate
        return self._travel.hop(start, end, moving, at)

    def matrix(
        self, starts: Sequence[Point], ends: Sequence[Point], moving: Moving, at: dt.date | None = None
    ) -> Floats:
        return self._travel.matrix(starts, ends, moving, at)


def keeping_walks(travel: Travel, earlier: Itinerary) -> Travel:
    """`travel` itself if the earlier plan has no estimated walk."""
    minutes_left = {}
    for day in earlier.days:
        for before, walk, after in zip((None, *day.items), day.items, day.items[1:], strict=False):
            free = before.end if before else walk.start
            if walk.mode == "walk" and walk.source == ESTIMATED and after.kind != "stay" and free and after.start:
                minutes_left[walk.origin, walk.destination] = minutes_between(free, after.start)
    return KeptWalks(travel, minutes_left) if minutes_left else travel
