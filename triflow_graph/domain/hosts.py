"""The better known sight in which a lesser one says that it lies."""

from collections.abc import Iterable, Iterator, Sequence

from triflow_graph.domain.names import is_called
from triflow_graph.domain.places import Place, km_between
from triflow_graph.text.names import fold

_WITHIN_KM = 3


def host_of(words: str, matches: Sequence[Place], sights: Iterable[Place]) -> Place | None:
    """For a word that is only a part of several sights' names: "Wild deer in Abbey Park" points to Abbey Park."""
    names = {fold(label): place for place in matches for label in (place.name, *place.aliases)}
    if len(matches) < 2 or len(fold(words).split()) > 1 or any(place.kind != "sight" for place in matches):
        return None
    holding = {f" {name} ": place for name, place in names.items() if fold(words) in name.split()[:-1]}
    if fold(words) in names or not holding:
        return None

    def is_named_by_one(sight: Place) -> bool:
        name = fold(sight.name)
        naming = (place for label, place in holding.items() if f" {name} " in label)
        return " " in name and any((km_between(sight, place) or 0) < _WITHIN_KM for place in naming)

    fame = max(place.prominence or 0 for place in matches)
    better_known = (sight for sight in sights if (sight.prominence or 0) > fame)
    return max(filter(is_named_by_one, better_known), key=lambda sight: sight.prominence or 0, default=None)


def spots_in_parks(wishes: Sequence[str], sights: Sequence[Place]) -> Iterator[Place]:
    """Such as "Wild ponies, Abbey Park" for a wish for ponies. The map has a point for what fills the park."""
    spots = (place for place in sights if place.category == "attraction" and not place.visit_minutes)
    for spot in (spot for spot in spots if any(is_called(spot, wish) for wish in wishes)):
        parks = (place.title or place.name for place in sights if place.category == "park")
        if any(" " in park and is_called(spot, park) for park in parks):
            yield spot
