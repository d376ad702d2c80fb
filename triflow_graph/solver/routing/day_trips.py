"""A day trip is a stay of no nights between two parts of one stay. It is put into a route once that is found."""

from collections.abc import Iterator, Sequence

from triflow_graph.domain.trip import Trip
from triflow_graph.solver.draft import Route, first_days
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.routing.presence import Whereabouts

_SIGHTS_OF_A_DAY = 6


def is_day_trip(route: Route, index: int) -> bool:
    return 0 < index < len(route) - 1 and route[index][1] == 0 and route[index - 1][0] == route[index + 1][0]


def parts_of_stay(route: Route, index: int) -> range:
    """The stays that only day trips keep apart from this one, and so share its lodging."""
    first = last = index
    while is_day_trip(route, first - 1):
        first -= 2
    while is_day_trip(route, last + 1):
        last += 2
    return range(first, last + 1, 2)


def without_day_trips(trip: Trip, route: Route) -> Route | None:
    """None unless the route has each day trip that was asked for."""
    for city, date in sorted(trip.day_trips, key=lambda pair: pair[1] is None):
        days = first_days(route)
        outings = (index for index, (name, _) in enumerate(route) if name == city and is_day_trip(route, index))
        index = next((i for i in outings if date is None or (date - trip.request.start).days == days[i]), None)
        if index is None:
            return None
        (base, before), (_, after) = route[index - 1], route[index + 1]
        route = (*route[: index - 1], (base, before + after), *route[index + 2 :])
    return route


def with_day_trips(problem: Problem, route: Route, due: Whereabouts) -> Iterator[Route]:
    """Every way to add those that were asked for, the most promising first."""
    trip = problem.trip
    asked = [(city, (date - trip.request.start).days if date else None) for city, date in trip.day_trips]
    return _spliced(problem, route, due, sorted(asked, key=lambda pair: pair[1] is None))


def _spliced(
    problem: Problem, route: Route, due: Whereabouts, asked: Sequence[tuple[str, int | None]]
) -> Iterator[Route]:
    if not asked:
        yield route
        return
    (city, fixed_day), firsts = asked[0], first_days(route)
    taken = {firsts[index] for index in range(len(route)) if is_day_trip(route, index)}
    options = [
        (index, day)
        for index, (base, _) in enumerate(route)
        for day in range(firsts[index], firsts[index + 1] + 1)
        if fixed_day in (None, day) and day not in taken and base != city
        if problem.passages(base, city, day) and problem.passages(city, base, day)
    ]

    def appeal(option: tuple[int, int]) -> tuple[float, ...]:
        index, day = option
        called_there = sum(cities == {city} for cities in due.get(day, ()))
        kept_away = sum(city not in cities for cities in due.get(day, ())) + len(problem.trip.busy(day))
        is_whole_day = firsts[index] < day < firsts[index + 1]
        sights = [c.gain for c in problem.handy(city, "sight")[:_SIGHTS_OF_A_DAY] if problem.starts(c.place, None, day)]
        return called_there, -kept_away, is_whole_day, sum(sights), -abs(2 * day - firsts[index] - firsts[index + 1])

    for index, day in sorted(options, key=appeal, reverse=True):
        base = route[index][0]
        parts = ((base, day - firsts[index]), (city, 0), (base, firsts[index + 1] - day))
        yield from _spliced(problem, (*route[:index], *parts, *route[index + 1 :]), due, asked[1:])
