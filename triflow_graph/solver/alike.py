"""Which places a trip cannot tell apart. A large city has thousands of each sort, and one is weighed for all.

Whatever `place_gain` or a price reads of a place must be in its sort, or be a reason to tell places apart.
"""

from collections.abc import Hashable

from triflow_graph.domain.places import Place, PlaceKind
from triflow_graph.domain.trip import Trip


def tells_apart(trip: Trip, kind: PlaceKind) -> bool:
    """Whether the request asks for something that a place's name, id or features may show."""
    request = trip.request
    if request.wheelchair:
        return True
    if kind == "restaurant":
        return bool(request.cuisines or request.diets)
    if kind == "lodging":
        return bool(request.house_rules)
    return bool(request.interests or request.children or trip.wished_in_parks)


def sort_of(place: Place) -> Hashable:
    """Among one city's places of one kind. One that stands out is a sort of its own."""
    stands_out = place.extra or place.price or place.visit_minutes or not place.name.isascii()
    if stands_out or place.category == "beach":  # its season goes by its latitude
        return place.id
    return (
        place.dataset,
        place.category,
        place.tags,
        place.rating,
        place.prominence,
        place.hotel_class,
        place.room_type,
        place.hours and "known",
    )
