"""Leanings on the days of the sights that were asked for. The scheduler cannot move these to another day."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from triflow_graph.domain.names import serves_dish
from triflow_graph.domain.outings import is_far_out
from triflow_graph.domain.places import Place, km_between
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.dishes import wished_food
from triflow_graph.solver.grounds import is_one_to_a_day, site_of
from triflow_graph.solver.problem import Candidate
from triflow_graph.solver.rhythm import best_by, is_wanted_by_day, is_wanted_first
from triflow_graph.solver.selection.program import sum_of
from triflow_graph.solver.selection.variables import Variables

Sights = Mapping[int, Candidate]  # by variable
Minutes = Mapping[int | None, int]  # by the variable of a leg

_TOO_MUCH_FOR_A_DAY, _A_SECOND_DAY_THERE, _TOO_LATE_IN_THE_DAY = 8.0, 6.0, 6.0
_ACROSS_TOWN = ((4, 12), (0, 4))  # by the kilometres between two stops of one day, their penalty


def share_out(model: Variables, by_day: Mapping[int, Sights], times: Mapping[int, tuple[Minutes, Minutes]]) -> None:
    """For one stay. `times` has, for each day, when the party is ready and when it is due."""
    trip = model.problem.trip
    if model.brief.guide.cheapest or not trip.policy.minds_comfort:
        return
    # Where any of a kind will do, the pairs would be very many.
    named = {day: {v: c for v, c in sights.items() if c.place.id in trip.requested} for day, sights in by_day.items()}
    for day, sights in by_day.items():
        _part_ill_matched_sights(model, named[day])
        _eat_dishes_nearby(model, day, named[day])
        _arrive_in_time(model, day, sights, times[day][0])
    _keep_sites_together(model, named)


def _penalise_both(model: Variables, one: int, any_of: list[int], penalty: float) -> None:
    """At most one of `any_of` can be chosen."""
    ill_placed = model.program.variable(-penalty)
    model.program.require([(one, 1), *sum_of(any_of), (ill_placed, -1)], high=1)


def _part_ill_matched_sights(model: Variables, sights: Sights) -> None:
    for one, other in combinations(sights, 2):
        if penalty := _on_one_day(model.problem.trip, sights[one].place, sights[other].place):
            _penalise_both(model, one, [other], penalty)


def _on_one_day(trip: Trip, one: Place, other: Place) -> float:
    """The penalty for two long walks, for a day out and a sight in town, or for sights far apart."""
    are_long_walks = is_one_to_a_day(trip, one) and is_one_to_a_day(trip, other)
    if are_long_walks or is_far_out(trip, one) != is_far_out(trip, other):
        return _TOO_MUCH_FOR_A_DAY
    return _across_town(one, other)


def _across_town(one: Place, other: Place) -> float:
    return float(np.interp(km_between(one, other) or 0, *_ACROSS_TOWN))


def _eat_dishes_nearby(model: Variables, day: int, sights: Sights) -> None:
    """The table for a wished dish stays put too, so it must not draw the day away from its sights."""
    dishes = wished_food(model.problem.trip)
    for slot, table, candidate in model.stops() if sights and dishes else ():
        if slot.day == day and slot.meal and any(serves_dish(candidate.place, dish) for dish in dishes):
            for variable, sight in sights.items():
                if penalty := _across_town(candidate.place, sight.place):
                    _penalise_both(model, table, [variable], penalty)


def _arrive_in_time(model: Variables, day: int, sights: Sights, ready: Minutes) -> None:
    problem = model.problem
    for variable, sight in sights.items():
        if is_wanted_by_day(problem.trip, sight.place) or is_wanted_first(problem.trip, sight.place):
            last = best_by(problem.trip, day, sight.place, None, problem.minutes(sight.place, None, day))
            if too_late := [leg for leg, minute in ready.items() if leg is not None and minute > last]:
                _penalise_both(model, variable, too_late, _TOO_LATE_IN_THE_DAY)


def _keep_sites_together(model: Variables, by_day: Mapping[int, Sights]) -> None:
    trip = model.problem.trip
    at_sites = [
        (day, v, c.place) for day, sights in by_day.items() for v, c in sights.items() if site_of(trip, c.place)
    ]
    for (day, one, first), (other_day, other, second) in combinations(at_sites, 2):
        if day != other_day and first is not second and site_of(trip, first) == site_of(trip, second):
            _penalise_both(model, one, [other], _A_SECOND_DAY_THERE)
