"""Why a place won its spot, in a line, from the same facts that scored it."""

from triflow_graph.domain.hops import Hop
from triflow_graph.domain.names import has_theme
from triflow_graph.domain.places import Place
from triflow_graph.solver.problem import Problem

_NEAR_MINUTES = 12


def _what_it_is(place: Place) -> str:
    """A foreign name says little, so the kind of place comes first."""
    if place.kind == "lodging":
        return " ".join(dict.fromkeys(filter(None, (place.hotel_class, place.category)))).replace("_", " ")
    kind = place.category if place.category not in ("attraction", "restaurant") else None
    tags = [tag.replace("_", " ") for tag in place.tags if tag.lower() != (kind or "").lower()][:3]
    return f"{kind.replace('_', ' ')} ({', '.join(tags)})" if kind and tags else kind or ", ".join(tags)


def place_reason(problem: Problem, place: Place, approach: Hop | None) -> str:
    trip, request = problem.trip, problem.trip.request
    reasons = [what] if (what := _what_it_is(place)) else []
    if place.id in trip.requested:
        reasons.append("you booked it" if place.id in trip.booked else "you asked for it")
    if problem.ratings.get(place.id, 0) > 0.3:
        reasons.append("suits your wishes")
    themes = request.cuisines if place.kind == "restaurant" else request.interests if place.kind == "sight" else ()
    reasons += [f"for {theme}" for theme in themes if has_theme(place, theme)][:2]
    needs = (*request.diets, *["wheelchair"] * request.wheelchair)
    reasons += [f"{need.replace('_', '-')} friendly" for need in needs if place.features.get(need)]
    if place.kind == "sight" and (place.prominence or 0) >= 0.85:
        reasons.append("one of the city's main sights")
    if place.rating:
        reasons.append(f"rated {place.rating:g} of 5")
    if approach and approach.km is not None and approach.minutes <= _NEAR_MINUTES:
        reasons.append("close by")
    if place.kind == "lodging" and place.lat is not None:
        reasons.append("well placed for these days")
    line = "; ".join(reasons) or "the best fit for the time and money left"
    return line[0].upper() + line[1:]
