"""Puts another journey in the place of one that an itinerary has, and leaves the rest as it is."""

from collections.abc import Iterator

from triflow_graph.domain.clock import DAY, minute_of, wall_minute
from triflow_graph.domain.itinerary import Item, Itinerary
from triflow_graph.solver.days.render import journey_items
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.routing.passages import Passage
from triflow_graph.text.clock import NOON

_MUCH_LATER = 6 * 60


def with_other_journeys(problem: Problem, plan: Itinerary, leg: Item) -> Iterator[list[list[Item]]]:
    """The plan's days with each other way for the journey that `leg` is part of, the likest first."""
    old = next(legs for legs in plan.journeys() if leg in legs)
    origin, destination, start = old[0].origin, old[-1].destination, old[0].start
    if origin is None or destination is None or leg.unidentified:
        return
    day, position = next(
        (d, n) for d, one in enumerate(plan.days) for n, item in enumerate(one.items) if item is old[0]
    )
    modes, sources, wanted = {one.mode for one in old}, {one.source for one in old}, minute_of(start) if start else NOON

    arrives = wall_minute(old[-1].end, plan.days[day].date) if old[-1].end else DAY

    def unlikeness(way: Passage) -> tuple[int, ...]:
        return (
            max(0, way.arrive - arrives) // _MUCH_LATER,
            way.modes != modes,
            -len(sources.intersection(way.ids)),
            abs(way.depart - wanted),
            len(way.legs),
        )

    for way in sorted(problem.passages(origin, destination, day), key=unlikeness):
        days = [[item for item in one.items if item not in old] for one in plan.days]
        for listed, item in reversed(list(journey_items(problem.trip, way, day))):
            days[listed].insert(position if listed == day else 0, item)
        yield days
