"""Rough travel penalties in bulk, and the anchor around which each day is laid out."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from triflow_graph.domain.places import Point
from triflow_graph.domain.travel import straight_km
from triflow_graph.solver.draft import Guide
from triflow_graph.solver.problem import Candidate, Problem

Floats = NDArray[np.float64]

_ANCHOR_POOL = 150


def is_mapped(problem: Problem, city: str) -> bool:
    """Whether enough beds and tables have positions for distance to guide the choice of them."""
    shelf = problem.leading(city, "restaurant") or problem.leading(city, "lodging")
    shelf = shelf or problem.leading(city, "sight")
    return 2 * sum(candidate.place.lat is not None for candidate in shelf[:50]) > len(shelf[:50])


def penalties(problem: Problem, origins: Sequence[Point], targets: Sequence[Point]) -> Floats:
    """A matrix that approximates the score lost by each hop."""
    trip = problem.trip
    minutes = trip.world.travel.matrix(origins, targets, trip.moving, trip.request.start)
    return trip.policy.minute_weight * minutes + trip.policy.km_weight * straight_km(origins, targets)


def places_of(candidates: Sequence[Candidate]) -> list[Point]:
    return [candidate.place for candidate in candidates]


def anchors(problem: Problem, city: str, quotas: dict[int, int], guide: Guide, base: Point | None) -> dict[int, Point]:
    """For each day, the sight with the best company near it that no fuller day has taken.

    `quotas` is how many sights each day has room for; `base` is the lodging, if it is settled.
    """
    shelf = [c for c in problem.leading(city, "sight", guide.prefer) if c.place.lat is not None]
    wanted = [c for c in shelf[_ANCHOR_POOL:] if c.place.id in problem.trip.requested or c.place.id in guide.prefer]
    sights = shelf[:_ANCHOR_POOL] + wanted
    if not sights:
        return {}
    ids = [c.place.id for c in sights]
    gains = np.array([c.gain for c in sights]) + [guide.prefer.get(one, 0) for one in ids]
    gains += [3.0 * (one in problem.trip.requested) for one in ids]
    between = penalties(problem, places_of(sights), places_of(sights))
    if base is None:
        best = np.sort(np.maximum(gains - 1.5 * between, 0), axis=1)[:, -max(1, sum(quotas.values())) :]
        base = sights[int(best.sum(axis=1).argmax())].place
    from_base = penalties(problem, [base], places_of(sights))[0]

    found: dict[int, Point] = {}
    for day, quota in sorted(quotas.items(), key=lambda pair: -pair[1]):
        here = gains * [bool(problem.starts(c.place, None, day)) for c in sights]
        here *= [guide.placed.get(one, (day,))[0] == day for one in ids]
        company = np.maximum(here - 1.3 * between, 0)
        take = max(1, quota)
        seed = int((np.sort(company, axis=1)[:, -take:].sum(axis=1) - 2 * from_base - 9 * (here <= 0)).argmax())
        found[day] = sights[seed].place
        gains[np.argsort(-company[seed], kind="stable")[:quota]] = 0
    return found
