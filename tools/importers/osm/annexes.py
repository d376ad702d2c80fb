"""Sights that have a museum of their own next door, such as a cathedral and its treasury.

The map seldom links the two, and often describes one far better than the other. Each speaks for the other.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from triflow_graph.domain.marks import HAS_FEE, HAS_MUSEUM, SMALL
from triflow_graph.domain.places import Place, km_between
from triflow_graph.domain.scripts import is_latin
from triflow_graph.text.lists import words
from triflow_graph.text.names import fold

_HOLY = frozenset({"church", "place_of_worship"})
_HOSTS = _HOLY | words("castle palace monument building ruins")
_ON_ITS_GROUNDS_KM, _NEXT_DOOR_KM = 0.3, 0.15
_ON_ITS_GROUNDS_DEGREES = 0.003  # of latitude, which is quicker to compare
_TREASURY = re.compile(r"treasur|schatzkammer|domschatz|tresor|tesor|tesour|schatkamer|skarbiec|宝物|国宝")
_SHORTEST_NAME = 3
_FAMOUS = 0.85  # in prominence
_SHARE_OF_ITS_FAME = 0.8  # of the way from a treasury's own prominence to that of its church
_ABOVE_ITS_MUSEUM, _HIGHEST_LENT = 0.4, 0.95


def with_annexes(places: list[Place]) -> list[Place]:
    """The same places, in order, with what such neighbours say of one another."""
    changed: dict[str, Place] = {}
    for host, museum in _neighbours(places):
        if _is_named_after(museum, host):
            changed[host.id] = _with_museum(host, museum)
        elif _is_treasury_of(museum, host) and (host.prominence or 0) > max(museum.prominence or 0, _FAMOUS):
            changed[museum.id] = _as_treasury(museum, host)
    return [changed.get(place.id, place) for place in places]


def _neighbours(places: list[Place]) -> Iterator[tuple[Place, Place]]:
    hosts = [place for place in places if place.category in _HOSTS]
    for museum in (place for place in places if place.category == "museum"):
        level = (host for host in hosts if abs((host.lat or 0) - (museum.lat or 0)) < _ON_ITS_GROUNDS_DEGREES)
        yield from ((host, museum) for host in level if (km_between(host, museum) or 0) <= _ON_ITS_GROUNDS_KM)


def _with_museum(host: Place, museum: Place) -> Place:
    """People come for the temple more than for its museum, however little the map says of it."""
    prominence = host.prominence or 0
    if host.category in _HOLY:
        prominence = max(prominence, round(min(_HIGHEST_LENT, (museum.prominence or 0) + _ABOVE_ITS_MUSEUM), 3))
    is_free = museum.price is not None and not museum.price.cents
    marks = {HAS_MUSEUM: True} if is_free else {HAS_MUSEUM: True, HAS_FEE: True}
    return replace(host, prominence=prominence, extra={**host.extra, **marks})


def _as_treasury(museum: Place, host: Place) -> Place:
    """It borrows fame, and an English name by which to ask for it."""
    own, called = museum.prominence or 0, host.title or host.name
    return replace(
        museum,
        prominence=round(own + _SHARE_OF_ITS_FAME * ((host.prominence or 0) - own), 3),
        aliases=(*museum.aliases, f"{called} Treasury"),
        description=f"Treasury of {called}",
        extra={**museum.extra, SMALL: True},
    )


def _names(place: Place) -> list[str]:
    return [fold(name) for name in (place.name, place.title, *place.aliases) if name]


def _is_named_after(museum: Place, host: Place) -> bool:
    """Some scripts put no space between words."""
    starts = tuple(f"{own} " if is_latin(own) else own for own in _names(host) if len(own) >= _SHORTEST_NAME)
    return any(name.startswith(starts) and name not in starts for name in _names(museum))


def _is_treasury_of(museum: Place, host: Place) -> bool:
    is_next_door = host.category in _HOLY and (km_between(host, museum) or 0) <= _NEXT_DOOR_KM
    return is_next_door and any(map(_TREASURY.search, _names(museum)))
