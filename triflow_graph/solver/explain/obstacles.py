"""Reasons for having no plan that can be seen without a search."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from triflow_graph.domain.clock import DAY, clock_text, day_text
from triflow_graph.domain.journeys import TimetableWays, TownLinks
from triflow_graph.domain.request import Request
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.draft import Failure
from triflow_graph.solver.problem import Problem
from triflow_graph.text.lists import joined, listed
from triflow_graph.text.modes import going_by


def find_obstacle(problem: Problem) -> Failure | None:
    reason = _gap_in_data(problem)
    if reason:
        return Failure("missing_data", reason)
    reason = _double_booking(problem.trip) or _shut_door(problem)
    return Failure("infeasible", reason) if reason else None


def _gap_in_data(problem: Problem) -> str | None:
    trip, request, world = problem.trip, problem.trip.request, problem.trip.world
    if request.region and len(trip.bases) < request.stops:
        return f"The data has {len(trip.bases)} cities in {request.region}, and the trip needs {request.stops}."
    if not (world.places or world.legs or world.timetable or request.rules):
        city = listed(request.destinations)
        return f"The data has no places in {city}. Add its map with `triflow data add-city` or `--fetch`."
    if request.days > request.stops and not (world.legs or world.timetable) and (gap := _no_lodging(trip)):
        return gap
    if (request.origin or request.finish or request.stops > 1 or trip.day_trips) and (gap := _no_way(trip)):
        return gap
    # A night on board might stand in for one bed, but not for two.
    if request.days > 2 and len(request.destinations) == request.stops == 1 and (gap := _no_lodging(trip)):
        return gap
    if absent := [cover.label for cover in problem.covers if cover.required and not cover.ids]:
        return f"Unmet: the data has nothing for {listed(absent)} in {request.region or listed(request.destinations)}."
    return None


def _no_lodging(trip: Trip) -> str | None:
    city = next((city for city in trip.request.destinations if not trip.world.places_in(city, "lodging")), None)
    return city and f"The data has no lodging in {city}. Add some with `triflow data import csv`."


def _no_way(trip: Trip) -> str | None:
    request, world, changes = trip.request, trip.world, trip.policy.most_changes
    period = f"between {request.start} and {request.end}"
    hint = "Add legs with `triflow data import gtfs` or `triflow data import csv`"
    if (timetable := world.timetable) and not _is_in_period(timetable, request):
        hint = "Its timetable runs from {} to {}. {}".format(*timetable.period, hint)
        world = replace(world, timetable=None)
    if request.origin and not any(world.joins(request.origin, city, changes) for city in trip.stopovers):
        where = request.region or listed(request.destinations)
        return f"The data has no way from {request.origin} to {where} {period}. {hint}, or leave out the origin."
    if request.finish and not any(world.joins(city, request.finish, changes) for city in trip.stopovers):
        return f"The data has no way {'on' if request.ends_in else 'back'} to {request.finish} {period}. {hint}."
    linked = {end for link in world.links for end in link}
    linked.update(city for city in world.cities if world.timetable and city in world.timetable.towns)
    for cities in ([city for city, _ in trip.day_trips], request.destinations):
        if cut_off := [city for city in cities if city not in linked]:
            return f"The data has no way to or from {listed(cut_off)} {period}. {hint}."
    return None


def _is_in_period(timetable: TimetableWays, request: Request) -> bool:
    """Whether the timetable has the days on which the party must leave and come home, or else any of the trip's."""
    first, last = timetable.period
    fixed = [date for date, city in ((request.start, request.origin), (request.end, request.finish)) if city]
    return request.start <= last and first <= request.end and all(first <= date <= last for date in fixed)


def unmade_connection(problem: Problem) -> str:
    """A sentence to add, if two cities of the trip have only legs by way of other towns, and those do not meet."""
    trip = problem.trip
    needed = [(starts[0], ends[0], days) for starts, ends, days in _journeys(trip) if len(starts) == len(ends) == 1]
    network = TownLinks(trip.world.towns, trip.world.links)
    for here, there, days in needed:
        if here == there or (here, there) in trip.world.links:
            continue
        path = next(network.paths(here, there, trip.policy.most_changes), None)
        if path and not any(problem.passages(here, there, day) for day in days):
            when = f"on {day_text(trip.dates[days[0]])}" if len(days) == 1 else "on those days"
            return f" The legs from {here} to {there} by way of {listed(path[1:-1])} do not connect {when}."
    return ""


def journeys_with_no_way(problem: Problem) -> str:
    """Sentences to add, naming each journey that none of the allowed modes makes, and what the data has for it."""
    trip, lacking, instead = problem.trip, [], ""
    by_road = trip.request.modes == ("drive",)  # a road is the same on every date
    for starts, ends, days in _journeys(trip):
        pairs = [(here, there) for here in starts for there in ends if here != there]
        if pairs and not any(problem.passages(*pair, day) for pair in pairs for day in days):
            when = f" on {day_text(trip.dates[days[0]])}" if len(days) == 1 and not by_road else ""
            lacking.append(f"from {joined(starts, 'or')} to {joined(ends, 'or')}{when}")
            instead += _what_runs(trip, *pairs[0])
    modes = [mode for mode in trip.request.modes if mode not in trip.request.banned_modes]
    way = f"way {going_by(*modes)}" if modes else "other way" if trip.request.banned_modes else "such way"
    return f" The data has no {way} {', nor '.join(lacking)}.{instead}" if lacking else ""


def _what_runs(trip: Trip, here: str, there: str) -> str:
    """A sentence on the modes that the request rules out, and one on an allowed road that is too long for a day."""
    legs, limit, said = trip.world.links.get((here, there), ()), trip.policy.longest_drive_minutes, ""
    too_long = [leg for leg in legs if leg.depart is None and limit and (leg.minutes or 0) > limit]
    ruled_out = (leg for leg in legs if leg not in too_long and not trip.allows(leg.mode, (here, there)))
    if modes := dict.fromkeys(leg.mode for leg in ruled_out):
        said += f" From {here} to {there} it has a way {going_by(*modes)}."
    if roads := [leg.minutes or 0 for leg in too_long if trip.allows(leg.mode, (here, there))]:
        said += f" The road to {there} takes {min(roads) // 60} h {min(roads) % 60:02d}, which is too long for a day."
    return said


def _journeys(trip: Trip) -> Iterator[tuple[Sequence[str], Sequence[str], Sequence[int]]]:
    """Those that any route must make: from one of some cities, to one of some others, on one of some days."""
    request, every_day, cities = trip.request, range(trip.request.days), trip.request.destinations
    if len(cities) != request.stops:
        return
    if request.origin:
        yield [request.origin], cities[:1] if request.ordered else cities, every_day[:1]
    if request.ordered:
        yield from (([here], [there], every_day) for here, there in pairwise(cities))
    for city, date in trip.day_trips:
        days = [day for day in every_day if date in (None, trip.dates[day])]
        yield trip.bases, [city], days
        yield [city], trip.bases, days
    if request.finish:
        yield cities[-1:] if request.ordered else cities, [request.finish], every_day[-1:]


def no_time_there(problem: Problem) -> str:
    """A sentence to add, if every way back from a one-day trip leaves before the party can have got there."""
    request = problem.trip.request
    if request.days > 1 or len(request.destinations) != 1 or not (request.origin and request.finish):
        return ""
    (city,) = request.destinations
    first = min((way.arrive for way in problem.passages(request.origin, city, 0)), default=None)
    last = max((way.depart for way in problem.passages(city, request.finish, 0)), default=None)
    if first is None or last is None or not last < first < DAY:
        return ""
    return f" The first way there arrives at {clock_text(first)}, and the last way back leaves at {clock_text(last)}."


def _double_booking(trip: Trip) -> str | None:
    for day, date in enumerate(trip.dates):
        for one, other in pairwise(trip.busy(day)):
            if other.start < one.end:
                spans = (f"{busy.title} ({clock_text(busy.start)}-{clock_text(busy.end)})" for busy in (one, other))
                return f"{' and '.join(spans)} overlap on {day_text(date)}."
    return None


def _shut_door(problem: Problem) -> str | None:
    trip = problem.trip
    for cover in problem.covers:
        places = [trip.world.places.get(one) for one in cover.ids] if cover.required and len(cover.ids) < 10 else []
        dates = cover.dates or trip.dates
        if places and all(place and trip.windows(place, date) == () for place in places for date in dates):
            names = {place.name for place in places if place}
            is_named = cover.label in names or (cover.dates and len(names) == 1)
            what = (min(names) if cover.dates else cover.label) if is_named else f"Every place for {cover.label}"
            return f"{what} is closed on {listed(map(day_text, dates))}."
    return None
