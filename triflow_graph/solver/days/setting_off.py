"""A road has no timetable, so the party sets off when its last stop is over."""

from collections.abc import Iterator
from itertools import pairwise

from triflow_graph.domain.clock import minutes_between
from triflow_graph.domain.itinerary import Day, Itinerary
from triflow_graph.domain.rules.drive_limit import ROAD_MODES
from triflow_graph.solver.days.blocks import draft_passages
from triflow_graph.solver.draft import Draft, first_days
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.routing.passages import make_passage

_TO_THE_CAR = 10  # minutes
_STEP = 5
_WORTH_MOVING = 15


def sooner_departures(problem: Problem, draft: Draft, itinerary: Itinerary) -> Iterator[tuple[int, str]]:
    """For each drive that the party would wait for, its position in the draft and the passage with no such wait."""
    trip = problem.trip
    if not (trip.policy.minds_comfort and any(leg.mode in ROAD_MODES for leg in itinerary.items("leg"))):
        return
    passages = zip(draft_passages(problem, draft), first_days(draft.route), strict=True)
    for position, (passage, day) in enumerate(passages):
        if passage is None or passage.legs[0].depart is not None:
            continue
        road = passage.legs[0]
        sooner = (_wait_for(road.id, itinerary.days[day]) - _TO_THE_CAR) // _STEP * _STEP
        if sooner >= _WORTH_MOVING and passage.depart - sooner >= trip.free_minute(day):
            yield position, make_passage(trip, road, passage.depart - sooner, trip.dates[day]).id


def _wait_for(leg_id: str, day: Day) -> int:
    """The idle minutes between the day's last stop and that leg. There are none if the day begins with it."""
    idle = 0
    for before, item in pairwise(day.items):
        if before.kind != "transfer":
            idle = 0
        if before.end and item.start:
            idle += minutes_between(before.end, item.start)
        if item.source == leg_id:
            return idle
    return 0
