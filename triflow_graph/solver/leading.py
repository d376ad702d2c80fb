"""Which of a large city's places are weighed first. The others wait for a proof, or for someone to ask for them."""

from collections.abc import Container

from triflow_graph.domain.marks import IN_GUIDE, PLAIN, SAVED
from triflow_graph.domain.places import Place, PlaceKind
from triflow_graph.domain.trip import Trip

# Several times what the quick search looks at, since hours and cuisine reorder them.
_MOST_LEADING = {"restaurant": 2000, "sight": 1500}
_BEYOND_PROMINENCE = frozenset({IN_GUIDE, SAVED, PLAIN})  # marks of a place whose worth may lie in something else


def leading_places(places: list[Place], kind: PlaceKind, trip: Trip, named: Container[str]) -> list[Place]:
    """The most prominent, those `named`, and any that more than the map speaks for. They keep their order."""
    most = _MOST_LEADING.get(kind, len(places))
    if len(places) <= most or _may_favour_the_obscure(trip, kind):
        return places
    by_prominence = sorted(places, key=lambda place: place.prominence or 0, reverse=True)
    kept = {place.id for place in by_prominence[:most]}
    return [place for place in places if place.id in kept or place.id in named or _has_other_merits(place)]


def _may_favour_the_obscure(trip: Trip, kind: PlaceKind) -> bool:
    """Whether the request asks for something that prominence says nothing of, such as a low price or a diet."""
    request = trip.request
    if request.budget is not None or request.rules:
        return True
    if kind == "sight":
        return bool(request.interests or request.children or trip.wished_in_parks)
    minds_the_price = request.meal_price or request.hotel_class == "economy"
    return bool(request.cuisines or request.diets or minds_the_price or trip.on_request)


def _has_other_merits(place: Place) -> bool:
    if place.price or place.rating or not place.dataset.startswith("osm:"):
        return True
    return bool(place.extra) and not _BEYOND_PROMINENCE.isdisjoint(place.extra)
