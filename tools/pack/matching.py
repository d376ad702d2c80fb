"""Finds the place that a listing speaks of: by id, then by position and name."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import fuzz

from triflow_graph.domain.marks import SAVED, WIKIDATA
from triflow_graph.domain.places import Place, km_between
from triflow_graph.text.lists import words
from triflow_graph.text.names import fold

# Sights may be as large as a park. A restaurant of the same name two streets away is another branch.
_SAME_NAME_KM = {"sight": 1.5, "restaurant": 0.25, "lodging": 0.3, "hub": 0.5}
_LIKE_NAME_KM = 0.12
_LIKE_NAME = 85
_CELLS_A_DEGREE = 200
_FILLER = words("the a of and de la le hotel hotelli hostel restaurant ristorante ravintola cafe bar")
_ASIDE = re.compile(r"\(.*?\)")


def _labels(place: Place) -> set[str]:
    names = (fold(_ASIDE.sub("", name)) for name in (place.name, place.title or "", *place.aliases))
    return {" ".join(word for word in name.split() if word not in _FILLER) or name for name in names if name}


def _cell(lat: float, lon: float) -> tuple[int, int]:
    return round(lat * _CELLS_A_DEGREE), round(lon * _CELLS_A_DEGREE)


def _can_be(listing: Place, place: Place) -> bool:
    """A saved place does not say what kind it is."""
    return place.kind == listing.kind or SAVED in listing.extra


class PlaceIndex:
    """The places of one city. It answers with ids."""

    def __init__(self, places: Iterable[Place]) -> None:
        self._by_wikidata: dict[str, list[Place]] = defaultdict(list)
        self._by_label: dict[str, list[Place]] = defaultdict(list)
        self._by_cell: dict[tuple[int, int], list[Place]] = defaultdict(list)
        for place in places:
            self.add(place)

    def add(self, place: Place) -> None:
        if WIKIDATA in place.extra:
            self._by_wikidata[place.extra[WIKIDATA]].append(place)
        for label in _labels(place):
            self._by_label[label].append(place)
        if place.lat is not None and place.lon is not None:
            self._by_cell[_cell(place.lat, place.lon)].append(place)

    def find(self, listing: Place) -> str | None:
        """The id of the place, or None if the listing is of a new one."""
        for search in (self._same_id, self._same_name, self._like_name_nearby):
            if found := [place for place in search(listing) if _can_be(listing, place)]:
                return min(found, key=lambda p: (p.kind != listing.kind, km_between(listing, p) or 0, p.id)).id
        return None

    def _same_id(self, listing: Place) -> list[Place]:
        return self._by_wikidata.get(listing.extra.get(WIKIDATA, ""), [])

    def _same_name(self, listing: Place) -> list[Place]:
        named = {place.id: place for label in _labels(listing) for place in self._by_label.get(label, ())}
        found = [place for place in named.values() if _can_be(listing, place)]
        if listing.lat is None:
            return found if len(found) == 1 else []
        return [place for place in found if (km_between(listing, place) or 0) <= _SAME_NAME_KM[place.kind]]

    def _like_name_nearby(self, listing: Place) -> list[Place]:
        """Of the places next door, those with the most like name. Two ids that differ are two places."""
        if listing.lat is None or listing.lon is None:
            return []
        row, column = _cell(listing.lat, listing.lon)
        cells = ((row + up, column + right) for up in (-1, 0, 1) for right in (-1, 0, 1))
        likeness = [
            (_likeness(listing, place), place)
            for cell in cells
            for place in self._by_cell.get(cell, ())
            if _can_be(listing, place) and (km_between(listing, place) or 0) <= _LIKE_NAME_KM
            if not (WIKIDATA in listing.extra and WIKIDATA in place.extra)
        ]
        best = max((score for score, _ in likeness), default=0)
        return [place for score, place in likeness if score == best >= _LIKE_NAME]


def _likeness(listing: Place, place: Place) -> float:
    """Up to 100. A name that holds every word of the other is like it, and one spelt the same more so."""
    pairs = ((ours, theirs) for ours in _labels(listing) for theirs in _labels(place))
    return max((max(fuzz.ratio(a, b), 0.9 * fuzz.token_set_ratio(a, b)) for a, b in pairs), default=0)
