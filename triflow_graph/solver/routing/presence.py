"""Where the party must be on certain days, for its events, tickets and tables."""

from collections import defaultdict

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.draft import Route, first_days
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.routing.passages import Passage

Whereabouts = dict[int, list[frozenset[str]]]  # by day: sets of cities, one of each of which the party is in


def whereabouts(problem: Problem) -> Whereabouts:
    trip, places = problem.trip, problem.trip.world.places
    found: Whereabouts = defaultdict(list)
    for day, date in enumerate(trip.dates):
        for busy in trip.busy(day):
            if not busy.if_in_town:
                found[day].append(frozenset(place.city for place in busy.places))
        for cover in problem.covers:
            if cover.required and cover.dates == (date,) and all(one in places for one in cover.ids):
                found[day].append(frozenset(places[one].city for one in cover.ids))
    return dict(found)


def leaves_time_for_events(trip: Trip, route: Route, position: int, passage: Passage) -> bool:
    """Whether each event during the leg at that position is over before it, or begins after it, in the right city."""
    firsts = first_days(route)
    leaves = firsts[position]
    for day in range(leaves, leaves + passage.ready // DAY + 1):
        stays = [index for index in range(len(route)) if firsts[index] <= day <= firsts[index + 1]]
        offset = (day - leaves) * DAY
        for busy in (busy for busy in trip.busy(day) if not busy.if_in_town):
            hosts = [index for index in stays if busy.place_in(route[index][0])]
            is_over = offset + busy.start <= passage.due and offset + busy.end <= passage.depart
            is_before = is_over and any(index < position for index in hosts)
            is_after = offset + busy.start >= passage.ready and any(index >= position for index in hosts)
            if not (is_before or is_after):
                return False
    return True
