"""Compares the starts of a window by their fares, which are the only prices that the data ties to a date."""

import datetime as dt
from collections.abc import Iterable, Mapping
from contextlib import suppress

from triflow_graph.domain.clock import day_text
from triflow_graph.domain.money import MissingRateError, format_money, from_cents
from triflow_graph.domain.request import Request
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.shaping.base import Atlas


def lowest_fares(requests: Iterable[Request], atlas: Atlas) -> dict[dt.date, int]:
    """For each start that has its journeys, the least that the party pays for the way out and the way home."""
    fares = {}
    for request in requests:
        with suppress(MissingRateError):  # planning says which rate is lacking
            if (fare := _lowest_fare(atlas.problem_for(request))) is not None:
                fares[request.start] = fare
    return fares


def _lowest_fare(problem: Problem) -> int | None:
    """None if the trip has no journey to pay for, or one of them does not run."""
    request, bases = problem.trip.request, problem.trip.bases
    firsts, lasts = (request.destinations[:1], request.destinations[-1:]) if request.ordered else (bases, bases)
    journeys = []
    if request.origin:
        journeys.append([way.cost for city in firsts for way in problem.passages(request.origin, city, 0)])
    if request.finish:
        last_day = request.days - 1
        journeys.append([way.cost for city in lasts for way in problem.passages(city, request.finish, last_day)])
    return sum(map(min, journeys)) if journeys and all(journeys) else None


def fares_compared(chosen: dt.date, fares: Mapping[dt.date, int], currency: str) -> str:
    """How the start that was taken stands among the others."""

    def money(start: dt.date) -> str:
        return format_money(from_cents(fares[start]), currency)

    if chosen not in fares:
        return "No date is known to be cheaper than another, as there are no fares to compare."
    cheapest, dearest = min(fares, key=fares.__getitem__), max(sorted(fares), key=fares.__getitem__)
    if len(fares) == 1:
        return f"No other start has its journeys. The fares begin at {money(chosen)}."
    if fares[cheapest] == fares[dearest]:
        return f"None is cheaper than another: on all {len(fares)} starts, the fares begin at {money(chosen)}."
    if fares[chosen] > fares[cheapest]:
        lower = f"They begin at {money(cheapest)} from {day_text(cheapest)}, but those dates do not meet the request."
        return f"The fares begin at {money(chosen)}. {lower}"
    return (
        f"Of the {len(fares)} starts compared, none has lower fares: they begin at {money(chosen)}, "
        f"against {money(dearest)} from {day_text(dearest)}, the dearest. Other prices do not change with the date."
    )
