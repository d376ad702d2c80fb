"""Says which leading sights a plan does without for the sake of a rule, as nobody would guess the cause."""

from collections.abc import Iterable, Iterator

from triflow_graph.constraints.preference import Wheelchair
from triflow_graph.domain.access import Known, is_free_of_stairs, is_likely_stepped, takes_a_wheelchair
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.names import has_theme
from triflow_graph.domain.places import MAIN_SIGHT, Place
from triflow_graph.domain.rules import Event, NoStairs
from triflow_graph.domain.terms import Filter, Term
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.gains import WELL_KNOWN
from triflow_graph.solver.problem import Problem
from triflow_graph.text.lists import listed


def sights_ruled_out(problem: Problem, itinerary: Itinerary) -> Iterator[str]:
    trip = problem.trip
    if trip.policy.minds_comfort and (trip.request.rules or trip.request.wheelchair):
        yield from ruled_out(problem, _leading_and_absent(trip, itinerary))


def ruled_out(problem: Problem, sights: list[Place]) -> Iterator[str]:
    """A sentence for those of the sights that each rule bars, and one for those that it takes to be a climb."""
    for words, terms, known in _needs(problem) if sights else ():
        filters = [term for term in terms if isinstance(term, Filter) and term.kind == "sight"]
        dropped = [place for place in sights if not all(term.keep(place) for term in filters)]
        doubted = [place for place in dropped if known and is_likely_stepped(place, known)]
        if barred := [place for place in dropped if place not in doubted]:
            yield f'Left out, as "{words}" does not allow it: {_names(barred)}.'
        if doubted:
            advice = "Ask for a sight by name to have it all the same."
            yield f'Left out for "{words}", as such places mostly have steps: {_names(doubted)}. {advice}'
        sights = [place for place in sights if place not in dropped]


def _names(places: Iterable[Place]) -> str:
    return listed(place.title or place.name for place in places)


def _needs(problem: Problem) -> Iterator[tuple[str, list[Term], Known | None]]:
    """Each rule in words, with the terms by which it steers the search, and for access, what the data says."""
    trip = problem.trip
    for rule in trip.request.rules:
        if not (rule.is_outside(trip.dates) or isinstance(rule, Event)):  # its venue is seen during it
            known = is_free_of_stairs if isinstance(rule, NoStairs) else None
            yield rule.words(trip.currency), list(rule.terms(trip)), known
    for constraint in problem.constraints:
        if isinstance(constraint, Wheelchair):
            yield "wheelchair access", list(constraint.compile(trip)), takes_a_wheelchair


def _leading_and_absent(trip: Trip, itinerary: Itinerary) -> list[Place]:
    """The main sights of the plan's cities, and the well-known ones that suit an interest, if they are not avoided."""
    request, used = trip.request, {item.source for item in itinerary.items()}
    used.update(place.id for words in request.avoid for place in trip.named(words))
    cities = dict.fromkeys(item.city for item in itinerary.items("visit", "meal", "stay") if item.city)
    leading = [
        place
        for city in cities
        for place in trip.world.places_in(city, "sight")
        if (place.prominence or 0) >= WELL_KNOWN and place.id not in used
        if (place.prominence or 0) >= MAIN_SIGHT or any(has_theme(place, theme) for theme in request.interests)
    ]
    return sorted(leading, key=lambda place: -(place.prominence or 0))
