"""Notes on the walks: the sights that are seen on the way, with no stop of their own."""

import math

import numpy as np
import polyline

from triflow_graph.domain.itinerary import Day, Item, Itinerary
from triflow_graph.domain.marks import BY_BOAT, has_inferred_prominence
from triflow_graph.domain.places import Place
from triflow_graph.solver.geography import Floats
from triflow_graph.solver.problem import Problem
from triflow_graph.text.lists import joined, words

_SEEN_FROM_THE_STREET = words(
    "square park church theatre monument memorial artwork fountain building library bridge palace"
) | {"place_of_worship"}
_WORTH_A_LOOK = 0.45  # in prominence
_BESIDE_THE_WAY_KM = 0.08
_MOST_ON_A_WALK = 2
_KM_A_DEGREE = 111.2


def with_passing_notes(problem: Problem, itinerary: Itinerary) -> Itinerary:
    """Each walk's `why` names what it passes. A day's notes depend on that day alone, so a revision leaves them be."""
    days, here = [], None
    for day in itinerary.days:
        days.append(_noted(problem, day, here))
        here = day.items[-1] if day.items else here
    return itinerary.model_copy(update={"days": tuple(days)})


def _noted(problem: Problem, day: Day, here: Item | None) -> Day:
    items, seen = [], {item.source for item in day.items}
    for item in day.items:
        if item.kind == "transfer" and item.mode == "walk" and here and here.name == item.origin:
            passed = [place for place in _beside(problem, here, item) if place.id not in seen][:_MOST_ON_A_WALK]
            seen.update(place.id for place in passed)
            if passed:
                item = item.model_copy(update={"why": f"Passes {joined(one.title or one.name for one in passed)}"})
        items.append(item)
        here = item
    return day.model_copy(update={"items": tuple(items)})


def _beside(problem: Problem, start: Item, walk: Item) -> list[Place]:
    """The sights near the walk's path, or else its straight line, most prominent first."""
    city = walk.city
    if city is None or start.lat is None or start.lon is None or walk.lat is None or walk.lon is None:
        return []
    sights, spots = problem.remembered(("passed by", city), lambda: _street_sights(problem, city))
    if not sights:
        return []
    scale = _KM_A_DEGREE * np.array([1, math.cos(math.radians(start.lat))])
    corners = polyline.decode(walk.path) if walk.path else [(start.lat, start.lon), (walk.lat, walk.lon)]
    return [sights[index] for index in np.flatnonzero(_are_beside(spots * scale, np.array(corners) * scale))]


def _are_beside(spots: Floats, corners: Floats) -> np.ndarray:
    """Whether each spot is level with some straight part of the way, and close to it. All in kilometres."""
    ways, offsets = np.diff(corners, axis=0), spots[:, None] - corners[:-1]
    along = (offsets * ways).sum(axis=2) / np.maximum(1e-9, (ways * ways).sum(axis=1))
    aside = np.linalg.norm(offsets - along[:, :, None] * ways, axis=2)
    return np.asarray(((along > 0) & (along < 1) & (aside < _BESIDE_THE_WAY_KM)).any(axis=1))


def _street_sights(problem: Problem, city: str) -> tuple[list[Place], Floats]:
    sights = [
        one.place
        for one in problem.leading(city, "sight")
        if one.place.category in _SEEN_FROM_THE_STREET and (one.place.prominence or 0) >= _WORTH_A_LOOK
        if has_inferred_prominence(one.place) and BY_BOAT not in one.place.extra
    ]
    sights.sort(key=lambda place: -(place.prominence or 0))
    return sights, np.array([(place.lat, place.lon) for place in sights], dtype=float).reshape(-1, 2)
