"""Settles all that a request leaves open, or offers trips to choose among."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from triflow_graph.domain.clock import day_text
from triflow_graph.domain.places import Place
from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Alternative
from triflow_graph.solver.gains import is_of_interest
from triflow_graph.solver.score import Judged
from triflow_graph.solver.shaping.base import Atlas, Shaped
from triflow_graph.solver.shaping.dates import home_in_time, within_window
from triflow_graph.solver.shaping.drives import with_stops_on_the_way
from triflow_graph.solver.shaping.early_bed import with_a_bed_on_arriving
from triflow_graph.solver.shaping.home import without_unlinked_home
from triflow_graph.solver.shaping.own_journeys import with_own_journeys
from triflow_graph.text.lists import joined

_MOST_CHOICES, _HIGHLIGHTS = 3, 3


def shaped(request: Request, atlas: Atlas) -> tuple[Request, tuple[str, ...]]:
    """The request as it can be planned, and a sentence for each thing that was decided."""
    notes = []
    for step in (
        with_stops_on_the_way,
        without_unlinked_home,
        _own_journeys,
        within_window,
        home_in_time,
        with_a_bed_on_arriving,
    ):
        if decided := step(request, atlas):
            request = decided.request
            notes.append(decided.note)
    return request, tuple(notes)


def _own_journeys(request: Request, atlas: Atlas) -> Shaped | None:
    return with_own_journeys(request)


def leaves_the_place_open(request: Request) -> bool:
    return request.anywhere and not request.destinations


class _Solved(NamedTuple):
    """A trip to `city`. Its request may have gained other cities, where a long road is broken by nights."""

    city: str
    request: Request
    plan: Judged

    @property
    def standing(self) -> tuple[bool, bool]:
        """Whether it costs its journey, and whether it stays in the city and does not just turn round there."""
        stays = any(night.city == self.city for night in self.plan.itinerary.items("stay"))
        return self.request.origin is not None, stays or len(self.request.destinations) == 1

    @property
    def name(self) -> str:
        on_the_way = [city for city in dict.fromkeys(self.request.destinations) if city != self.city]
        return f"{self.city} by way of {joined(on_the_way)}" if on_the_way else self.city


def trips_to_choose(request: Request, atlas: Atlas) -> tuple[Alternative, ...]:
    """A solved trip to each of the best cities within reach, the best first. No two go to the same cities."""
    solved = list(_trips_within_reach(request, atlas))
    best_standing = max((one.standing for one in solved), default=None)
    comparable = [one for one in solved if one.standing == best_standing]
    comparable.sort(key=lambda one: (-len(one.plan.unmet), one.plan.score.quality), reverse=True)
    distinct: dict[frozenset[str], _Solved] = {}
    for one in comparable:
        distinct.setdefault(frozenset(one.request.destinations), one)
    return tuple(
        Alternative(change=_in_a_line(one, atlas), name=one.name, itinerary=one.plan.itinerary, request=one.request)
        for one in islice(distinct.values(), _MOST_CHOICES)
    )


def _trips_within_reach(request: Request, atlas: Atlas) -> Iterator[_Solved]:
    avoid = tuple(words for words in request.avoid if words not in atlas.cities)  # those towns were not retrieved
    for city in atlas.problem_for(request).trip.bases:
        there = request.model_copy(
            update={"destinations": (city,), "anywhere": False, "region": None, "city_count": None, "avoid": avoid}
        )
        there, _ = shaped(there, atlas)
        if plan := atlas.plan_for(there):
            yield _Solved(city, there, plan)


def _in_a_line(solved: _Solved, atlas: Atlas) -> str:
    """Where and when, with the sights that most suit the interests, or else the best known."""
    request, plan = solved.request, solved.plan
    trip = atlas.problem_for(request).trip

    def draw(place: Place) -> tuple[bool, float]:
        return is_of_interest(place, trip), place.prominence or place.rating or 0

    seen = (trip.world.places[item.source] for item in plan.itinerary.items("visit") if item.source)
    best = [place.title or place.name for place in sorted(seen, key=draw, reverse=True)[:_HIGHLIGHTS]]
    sights = f", to see {joined(best)}" if best else ""
    left_out = f", without the journey from {request.home}" if request.home else ""
    return f"Go to {solved.name} on {day_text(request.start)}{sights}{left_out}"
