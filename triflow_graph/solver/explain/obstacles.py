"""Reasons for having no plan that can be seen without a search."""

from triflow_graph.domain.clock import day_text
from triflow_graph.solver.draft import Failure
from triflow_graph.solver.problem import Problem
from triflow_graph.text.lists import listed


def find_obstacle(problem: Problem) -> Failure | None:
    reason = _gap_in_data(problem)
    if reason:
        return Failure("missing_data", reason)
    reason = _shut_door(problem)
    return Failure("infeasible", reason) if reason else None


def _gap_in_data(problem: Problem) -> str | None:
    trip, request, world = problem.trip, problem.trip.request, problem.trip.world
    if len(trip.stopovers) < request.stops:
        return f"The data has {len(trip.stopovers)} cities in {request.region}, and the trip needs {request.stops}."
    if request.days > request.stops:
        for city in request.destinations:
            if not world.places_in(city, "lodging") and not world.legs:
                return f"The data has no lodging in {city}. Add some with `triflow data import csv`."
    if request.origin or request.stops > 1:
        period = f"between {request.start} and {request.end}"
        hint = "Add legs with `triflow data import gtfs` or `triflow data import csv`"
        ends = {end for link in world.links for end in link}
        if request.origin and not any(origin == request.origin for origin, _ in world.links):
            where = request.region or listed(request.destinations)
            return f"The data has no way from {request.origin} to {where} {period}. {hint}, or leave out the origin."
        if request.origin and not any(destination == request.origin for _, destination in world.links):
            return f"The data has no way back to {request.origin} {period}. {hint}."
        if cut_off := [city for city in request.destinations if city not in ends]:
            return f"The data has no way to or from {listed(cut_off)} {period}. {hint}."
    if (
        request.days > 2
        and len(request.destinations) == request.stops == 1
        and not world.places_in(request.destinations[0], "lodging")
    ):
        return f"The data has no lodging in {request.destinations[0]}. Add some with `triflow data import csv`."
    if absent := [cover.label for cover in problem.covers if cover.required and not cover.ids]:
        return f"Unmet: the data has nothing for {listed(absent)} in {request.region or listed(request.destinations)}."
    return None


def _shut_door(problem: Problem) -> str | None:
    trip = problem.trip
    for cover in problem.covers:
        places = [trip.world.places.get(one) for one in cover.ids] if cover.required and len(cover.ids) < 10 else []
        if places and all(place and trip.windows(place, date) == () for place in places for date in trip.dates):
            named = any(place and place.name == cover.label for place in places)
            what = cover.label if named else f"Every place for {cover.label}"
            return f"{what} is closed on {listed(day_text(date) for date in trip.dates)}."
    return None
