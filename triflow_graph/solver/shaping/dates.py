"""Chooses the dates of a trip: within a window, and so as to be home in time."""

import datetime as dt
import math
from collections.abc import Iterator
from itertools import islice

from triflow_graph.domain.clock import day_text
from triflow_graph.domain.hours import is_holiday
from triflow_graph.domain.request import DateWindow, Request
from triflow_graph.domain.rules import HomeBy
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.problem import Candidate, Problem
from triflow_graph.solver.shaping.base import Atlas, Shaped
from triflow_graph.solver.shaping.fares import fares_compared, lowest_fares

_BEST_SIGHTS = 20  # of each city, whose opening days are weighed
_HOLIDAY_LOSS = 0.3  # of a day's worth
_MOST_STARTS = 120
_MOST_SOLVED = 8


def within_window(request: Request, atlas: Atlas) -> Shaped | None:
    """The best start that has a plan: with the most sights open, no holiday, and near the window's middle."""
    if (window := request.window) is None:
        return None
    ranked = [_starting(request, start) for start in _ranked_starts(request, window, atlas)]
    fares = lowest_fares(ranked, atlas) if window.cheapest else {}
    if fares:  # the sort is stable, so the better dates win among equal fares
        ranked.sort(key=lambda one: (_rules_missed(one), fares.get(one.start, math.inf)))
    linked = (one for one in ranked if _has_legs(atlas.problem_for(one)))
    chosen = next((one for one in islice(linked, _MOST_SOLVED) if atlas.plan_for(one, hurried=True)), ranked[0])
    dates = " to ".join(dict.fromkeys(map(day_text, (chosen.start, chosen.end))))
    period = f"between {day_text(window.first)} and {day_text(window.last)}"
    note = f"The dates were chosen for you: {dates} {chosen.end.year}, from those {period}."
    if window.cheapest:
        note += f" {fares_compared(chosen.start, fares, atlas.problem_for(chosen).trip.currency)}"
        note += " The plan may pay more for a better hour, unless a budget stops it." * (chosen.start in fares)
    return Shaped(chosen, note)


def _rules_missed(request: Request) -> int:
    return sum(rule.is_outside(request.dates) for rule in request.rules)


def _starting(request: Request, start: dt.date) -> Request:
    return request.model_copy(update={"start": start, "window": None})


def _ranked_starts(request: Request, window: DateWindow, atlas: Atlas) -> list[dt.date]:
    length = dt.timedelta(days=request.days - 1)
    starts = [window.first + dt.timedelta(days=n) for n in range((window.last - length - window.first).days + 1)]
    starts = [start for start in starts if not any(start <= day <= start + length for day in window.barred)] or starts
    starts = [start for start in starts if start > atlas.today] or starts
    starts = [start for start in starts if window.weekday in (None, start.weekday())] or starts
    middle = starts[len(starts) // 2]
    starts = sorted(starts, key=lambda start: abs(start - middle))

    def rules_missed(start: dt.date) -> int:
        return _rules_missed(_starting(request, start))

    starts = sorted(starts, key=rules_missed)[:_MOST_STARTS]
    problem = atlas.problem_for(_starting(request, middle))
    sights = [c for city in problem.trip.bases for c in problem.leading(city, "sight")[:_BEST_SIGHTS]]
    dates = {date for start in starts for date in _starting(request, start).dates}
    worth = {date: _worth_of_day(problem.trip, sights, date) for date in dates}

    def appeal(start: dt.date) -> tuple[int, float]:
        # Rounded, so that one small museum does not pull the trip to an edge of the window.
        return -rules_missed(start), round(sum(worth[date] for date in _starting(request, start).dates), 1)

    return sorted(starts, key=appeal, reverse=True)


def _worth_of_day(trip: Trip, sights: list[Candidate], date: dt.date) -> float:
    """The share of the best sights that is open."""
    whole = sum(max(0, c.gain) for c in sights) or 1
    shut = sum(max(0, c.gain) for c in sights if trip.windows(c.place, date) == ())
    return 1 - shut / whole - _HOLIDAY_LOSS * any(is_holiday(trip.world.cities[city], date) for city in trip.bases)


def _has_legs(problem: Problem) -> bool:
    """Whether something leaves on the first day and returns on the last."""
    return _ways_out(problem) and _ways_home(problem)


def _ways_out(problem: Problem) -> bool:
    origin = problem.trip.request.origin
    return origin is None or any(problem.passages(origin, city, 0) for city in problem.trip.bases)


def _ways_home(problem: Problem) -> bool:
    request = problem.trip.request
    finish = request.finish
    return finish is None or any(problem.passages(city, finish, request.days - 1) for city in problem.trip.bases)


def home_in_time(request: Request, atlas: Atlas) -> Shaped | None:
    """Ends the stay sooner, if the journey home is too long to start on its last day."""
    deadline = next((rule for rule in request.rules if isinstance(rule, HomeBy)), None)
    if deadline is None or _ways_home(atlas.problem_for(request)):
        return None
    shorter = next((one for one in _shortened(request) if _ways_home(atlas.problem_for(one))), None)
    if shorter is None:
        return None
    return Shaped(shorter, f"For {deadline.words('')}, the journey back starts on {day_text(shorter.end)}.")


def _shortened(request: Request) -> Iterator[Request]:
    return (request.model_copy(update={"days": days}) for days in range(request.days - 1, 0, -1))
