"""How much the listings of a travel guide matter, judged by how the guide treats them.

A guide has no ratings, but it writes at length about what people come for, and mentions it elsewhere.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from triflow_graph.domain.dining import cuisines_described
from triflow_graph.domain.places import Place
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.homes import middle, position
from triflow_graph.tools.importers.osm.prominence import MINOR
from triflow_graph.tools.importers.osm.shapes import LatLon

_FULL_DESCRIPTION = 800
_LESSER = frozenset({"library", "building", "theatre", "memorial", "fountain", "artwork"})
_BEARINGS = frozenset(
    {None, "square", "building", "viewpoint"}
)  # streets, districts, hills and halls, which a guide mentions to say where things are
_AS_A_BEARING, _BEYOND_A_BEARING = 0.16, 0.4  # their mentions count in full so far, and by this share beyond
_VENUE = re.compile(r"\bis an? (?:\w+ )?(?:convention|conference|exhibition|trade fair) cent(?:er|re)")
_A_DECK = re.compile(r"(?:observation|viewing) (?:deck|platform|floor)|observatory", re.IGNORECASE)
_TELLING_NAME, _AROUND_IT_KM = 7, 2  # letters, and how near its mentions must lie
_AROUND_A_PARK_KM = 4
_OPENING = 300  # characters, in which a listing says what the place is
_MOST_SEARCHED = 2_000_000
_HIGH, _HIGHEST = 0.9, 0.99
_OFTEN, _EXCURSION = 3, 0.55  # mentions that make an excursion a sight, and its standing before they count


class Entry(NamedTuple):
    """A place with the guide's section and whole text. `links` counts its picture and its encyclopaedia entry."""

    place: Place
    section: str
    text: str
    links: int = 0


def with_its_kind(entry: Entry) -> Entry:
    """What a name leaves open and its listing tells: a tower that is climbed, a museum, or what a table serves."""
    place, is_paid = entry.place, bool(entry.place.price and entry.place.price.cents)
    if place.kind == "restaurant" and not place.tags:
        return entry._replace(place=replace(place, tags=cuisines_described(place.name, entry.text[:_OPENING])))
    if place.kind != "sight" or fold(entry.section) == "do":
        return entry
    is_a_tower = place.category == "monument" and "tower" in fold(place.name).split()
    if is_a_tower and (is_paid or _A_DECK.search(entry.text)):
        return entry._replace(place=replace(place, category="tower"))
    if place.category is None and is_paid and "museum" in fold(entry.text.partition(". ")[0]).split():
        return entry._replace(place=replace(place, category="museum"))
    return entry


def with_bearings(entries: Sequence[Entry]) -> list[Entry]:
    """A guide may give a park or a pier no position. It is put amid the listings that mention it, if they agree."""
    placed = [
        (f" {fold(entry.place.address or '')} {fold(entry.text)} ", spot)
        for entry in entries
        if (spot := position(entry.place.lat, entry.place.lon))
    ]
    return [_amid_its_mentions(entry, placed) if _lacks_a_position(entry) else entry for entry in entries]


def _lacks_a_position(entry: Entry) -> bool:
    return entry.place.lat is None and fold(entry.section) == "see" and len(entry.place.name) >= _TELLING_NAME


def _amid_its_mentions(entry: Entry, placed: list[tuple[str, LatLon]]) -> Entry:
    name = f" {fold(entry.place.name)} "
    spots = [spot for text, spot in placed if name in text]
    centre = middle(spots)
    reach = _AROUND_A_PARK_KM if entry.place.category == "park" else _AROUND_IT_KM
    near = [spot for spot in spots if centre and spot.km_to(centre) <= reach]
    if centre is None or len(near) < _OFTEN or 2 * len(near) <= len(spots):
        return entry
    address = ", ".join(filter(None, (entry.place.address, "position approximate")))
    return entry._replace(place=replace(entry.place, lat=centre.lat, lon=centre.lon, address=address))


def standings(entries: Sequence[Entry]) -> list[float]:
    """The prominence of each."""
    prose = f" {fold(' '.join(entry.text for entry in entries)[:_MOST_SEARCHED])} "
    located = [entry.place.lat is not None for entry in entries]
    is_mapped = 2 * sum(located) > len(located)
    return [round(_standing(entry, prose, is_mapped), 3) for entry in entries]


def _standing(entry: Entry, prose: str, is_mapped: bool) -> float:
    place, is_activity = entry.place, fold(entry.section) == "do"
    # "Do" holds festivals, shows and tours, which are not there on any day one likes.
    if _is_excursion(place) and (mentions := _mentions(entry, prose)) >= _OFTEN:
        return _levelled(_EXCURSION + _fame(mentions))
    if (is_mapped and place.lat is None and not entry.links) or (is_activity and not place.hours):
        return MINOR
    length = min(1, len(entry.text) / _FULL_DESCRIPTION)
    if place.kind != "sight":
        return 0.55 + 0.15 * length + 0.03 * (place.price is not None)
    mentions = _mentions(entry, prose)
    mentioned = _fame(mentions)
    if not entry.text and mentions >= _OFTEN:
        length = 1  # the guide gives it a section of its own, and the listing only the particulars
    is_a_venue = bool(_VENUE.search(entry.text[:_OPENING]))
    if place.category in _BEARINGS and mentioned > _AS_A_BEARING:
        mentioned = _AS_A_BEARING + (0 if is_a_venue else _BEYOND_A_BEARING) * (mentioned - _AS_A_BEARING)
    score = 0.34 + 0.24 * length + 0.06 * entry.links + min(0.6, mentioned)
    is_lesser = place.category in _LESSER and not (length == 1 and mentions >= _OFTEN)
    score += 0.16 * (place.category in ("museum", "zoo", "aquarium")) + 0.1 * bool(place.price and place.price.cents)
    score -= 0.2 * (is_lesser or is_a_venue) + 0.12 * is_activity
    return _levelled(max(score, MINOR))


def _levelled(score: float) -> float:
    """The famous keep their order in place of all reaching the top."""
    room = _HIGHEST - _HIGH
    return score if score <= _HIGH else _HIGH + room * math.tanh((score - _HIGH) / room)


def _fame(mentions: int) -> float:
    return 0.15 * math.log2(1 + mentions)


def _is_excursion(place: Place) -> bool:
    """A boat or a tour with a quay and a fare. Some sights are listed only as the way to them."""
    return place.category == "excursion" and place.lat is not None and place.price is not None


def _mentions(entry: Entry, prose: str) -> int:
    """In the other listings. Those of an excursion are of where it goes. A short name would be found by chance."""
    name = fold(entry.place.name).removeprefix("the ")
    if _is_excursion(entry.place):
        name = name.rpartition(" ")[0]
        if name in fold(entry.place.city):
            return 0
    name = f" {name} "
    return max(0, prose.count(name) - f" {fold(entry.text)} ".count(name)) if len(name.strip()) >= _TELLING_NAME else 0
