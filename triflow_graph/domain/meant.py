"""Which of a trip's places the traveller means by a name or by a theme."""

from typing import TYPE_CHECKING

from triflow_graph.domain.dining import FINE_DINING, dearest_tables, serves_as_local
from triflow_graph.domain.names import find_named, has_theme, is_called, is_named_after, of_that_kind
from triflow_graph.domain.places import Place, PlaceKind
from triflow_graph.text.names import fold

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

_VISITABLE: tuple[PlaceKind, ...] = ("sight", "restaurant", "lodging")


def places_named(trip: "Trip", words: str) -> list[Place]:
    places = [p for city in trip.stopovers for kind in _VISITABLE for p in trip.world.places_in(city, kind)]
    exact = [place for place in places if fold(place.name) == fold(words) != fold(place.category or "")]
    found = exact or of_that_kind(words, places)
    found = found or find_named(words, places)
    # A sight often lends its name to the café inside it and the hotel next door.
    sights = [place for place in found if place.kind == "sight"]
    return [place for place in sights if not is_named_after(place, words)] if sights else found


def ids_with_theme(trip: "Trip", kind: PlaceKind, theme: str) -> frozenset[str]:
    places = [place for city in trip.stopovers for place in trip.world.places_in(city, kind)]
    fitting = [place for place in places if has_theme(place, theme)]
    if kind == "restaurant":
        fitting += [p for p in places if serves_as_local(p, theme, trip.world.cities[p.city].country)]
    if not fitting and kind == "restaurant" and fold(theme) == FINE_DINING:
        fitting = [p for city in trip.stopovers for p in dearest_tables(trip.world.places_in(city, kind))]
    if not fitting and kind == "sight":  # a cathedral may be tagged only as a church
        fitting = [place for place in places if is_called(place, theme)]
    # Where a tag has the traveller's very phrase, a near synonym is not what was meant.
    exact = [place for place in fitting if " " in theme and fold(theme) in map(fold, place.tags)]
    return frozenset(place.id for place in exact or fitting)
