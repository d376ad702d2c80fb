"""Which places suit a party that cannot take stairs, on foot or in a wheelchair. One rule serves both."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from triflow_graph.domain.locating import data_places
from triflow_graph.domain.places import MAIN_SIGHT, Place
from triflow_graph.domain.terms import Favour, Filter, Term

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

Known = Callable[[Place], bool | None]  # what the data says of a place; None where it is silent

_CLIMBS = frozenset({"viewpoint", "tower", "castle", "ruins", "fort", "cave", "peak"})
_KNOWN_BED_OR_TABLE = 2.0
_KNOWN_SIGHT = 1.0
_UNKNOWN_LEADING_SIGHT = 0.5  # so that lesser sights do not crowd it out just by being known
_UNKNOWN_LESSER_SIGHT = -1.0


def is_free_of_stairs(place: Place) -> bool | None:
    if "stairs" in place.features:
        return not place.features["stairs"]
    return place.features.get("wheelchair")


def takes_a_wheelchair(place: Place) -> bool | None:
    return place.features.get("wheelchair")


def is_likely_stepped(place: Place, known: Known) -> bool:
    """Whether the data is silent on a place of a kind that is climbed."""
    if known(place) is not None or is_free_of_stairs(place):
        return False
    return place.category in _CLIMBS or is_free_of_stairs(place) is False


def access_terms(trip: "Trip", known: Known) -> Iterator[Term]:
    """Likely climbs are left out unless asked for. Places known to suit come first, then the leading sights."""
    yield Filter("sight", lambda place: not is_likely_stepped(place, known) or place.id in trip.requested)
    gains: dict[float, set[str]] = defaultdict(set)
    for place in data_places(trip):
        gains[_gain(place, known)].add(place.id)
    yield from (Favour(frozenset(ids), gain) for gain, ids in gains.items() if gain)


def _gain(place: Place, known: Known) -> float:
    if place.kind != "sight":
        return _KNOWN_BED_OR_TABLE if known(place) else 0
    if known(place):
        return _KNOWN_SIGHT
    return _UNKNOWN_LEADING_SIGHT if (place.prominence or 0) >= MAIN_SIGHT else _UNKNOWN_LESSER_SIGHT
