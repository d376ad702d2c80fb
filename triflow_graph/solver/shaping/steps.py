"""Settles all that a request leaves open, or offers trips to choose among."""

from triflow_graph.domain.clock import day_text
from triflow_graph.domain.places import Place
from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Alternative
from triflow_graph.solver.gains import is_of_interest
from triflow_graph.solver.score import Judged
from triflow_graph.solver.shaping.base import Atlas, Shaped
from triflow_graph.solver.shaping.dates import home_in_time, within_window
from triflow_graph.solver.shaping.drives import with_stops_on_the_way
from triflow_graph.solver.shaping.home import without_unlinked_home
from triflow_graph.solver.shaping.own_journeys import with_own_journeys
from triflow_graph.text.lists import joined

_MOST_CHOICES, _HIGHLIGHTS = 3, 3


def shaped(request: Request, atlas: Atlas) -> tuple[Request, tuple[str, ...]]:
    """The request as it can be planned, and a sentence for each thing that was decided."""
    notes = []
    for step in (with_stops_on_the_way, without_unlinked_home, _own_journeys, within_window, home_in_time):
        if decided := step(request, atlas):
            request = decided.request
            notes.append(decided.note)
    return request, tuple(notes)


def _own_journeys(request: Request, atlas: Atlas) -> Shaped | None:
    return with_own_journeys(request)


def leaves_the_place_open(request: Request) -> bool:
    return request.anywhere and not request.destinations


def trips_to_choose(request: Request, atlas: Atlas) -> tuple[Alternative, ...]:
    """A solved trip to each of the best cities within reach, the best first."""
    solved = []
    avoid = tuple(words for words in request.avoid if words not in atlas.cities)  # those towns were not retrieved
    for city in atlas.problem_for(request).trip.bases:
        there = request.model_copy(
            update={"destinations": (city,), "anywhere": False, "region": None, "city_count": None, "avoid": avoid}
        )
        there, _ = shaped(there, atlas)
        if plan := atlas.plan_for(there):
            choice = Alternative(change=_in_a_line(there, plan, atlas), itinerary=plan.itinerary, request=there)
            solved.append(((there.origin is not None, -len(plan.unmet), plan.score.quality), choice))
    solved.sort(key=lambda pair: pair[0], reverse=True)
    # A trip that costs its journey cannot be compared with one that leaves it out.
    return tuple(choice for rank, choice in solved if rank[0] == solved[0][0][0])[:_MOST_CHOICES]


def _in_a_line(request: Request, plan: Judged, atlas: Atlas) -> str:
    """Where and when, with the sights that most suit the interests, or else the best known."""
    trip = atlas.problem_for(request).trip

    def draw(place: Place) -> tuple[bool, float]:
        return is_of_interest(place, trip), place.prominence or place.rating or 0

    seen = (trip.world.places[item.source] for item in plan.itinerary.items("visit") if item.source)
    best = [place.title or place.name for place in sorted(seen, key=draw, reverse=True)[:_HIGHLIGHTS]]
    sights = f", to see {joined(best)}" if best else ""
    left_out = f", without the journey from {request.home}" if request.home else ""
    return f"Go to {request.destinations[0]} on {day_text(request.start)}{sights}{left_out}"
