"""Finds the place that a listing speaks of: by id, then by position and name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from triflow_graph.domain.marks import SAVED, WIKIDATA
from triflow_graph.domain.places import Place, km_between
from triflow_graph.text.lists import words
from triflow_graph.tools.pack.likeness import Likeness, labels, likeness

# Sights may be as large as a park. A restaurant of the same name two streets away is another branch.
_SAME_NAME_KM = {"sight": 1.5, "restaurant": 0.25, "lodging": 0.3, "hub": 0.5}
_WIDE_GROUND_KM = 3.0
_WIDE_GROUNDS = words("park beach neighbourhood street")
_LIKE_SIGHT_KM, _NEXT_DOOR_KM, _SAME_BUILDING_KM, _SAME_SPOT_KM = 0.3, 0.12, 0.06, 0.015
_OTHER_KIND_KM = {Likeness.SAME: _NEXT_DOOR_KM, Likeness.CLOSE: _NEXT_DOOR_KM, Likeness.START: _SAME_BUILDING_KM}
_WORTH_A_PIN = 0.5  # in prominence
_CELLS_A_DEGREE = 150


def _cell(lat: float, lon: float) -> tuple[int, int]:
    return round(lat * _CELLS_A_DEGREE), round(lon * _CELLS_A_DEGREE)


def _km(listing: Place, place: Place) -> float:
    return km_between(listing, place) or 0


def _is_of_unknown_kind(listing: Place) -> bool:
    """A saved place is taken for a sight when neither its name nor its folder says what it is."""
    return SAVED in listing.extra and listing.kind == "sight" and listing.category is None


def _can_be(listing: Place, place: Place) -> bool:
    return place.kind == listing.kind or _is_of_unknown_kind(listing)


def _same_name_km(place: Place) -> float:
    return _WIDE_GROUND_KM if place.category in _WIDE_GROUNDS else _SAME_NAME_KM[place.kind]


def _reach_km(listing: Place, place: Place, like: Likeness) -> float:
    """How far apart the two may be and still be one. The less alike they are, the nearer they must be."""
    if not _can_be(listing, place):
        # A folder may be wrong about the kind: a market is saved under "Food".
        return _NEXT_DOOR_KM if SAVED in listing.extra and like == Likeness.SAME else -1
    if place.kind != listing.kind:
        return _OTHER_KIND_KM.get(like, -1)
    if like == Likeness.FIRST_WORD:
        return _SAME_SPOT_KM
    if like >= Likeness.CLOSE:
        return _LIKE_SIGHT_KM if place.kind == "sight" else _NEXT_DOOR_KM
    return _NEXT_DOOR_KM if place.kind == "sight" else _SAME_BUILDING_KM


class PlaceIndex:
    """The places of one city. It answers with ids."""

    def __init__(self, places: Iterable[Place]) -> None:
        self._by_wikidata: dict[str, list[Place]] = defaultdict(list)
        self._by_label: dict[str, list[Place]] = defaultdict(list)
        self._by_cell: dict[tuple[int, int], list[Place]] = defaultdict(list)
        for place in places:
            self.add(place)

    def add(self, place: Place) -> None:
        """Makes the place one that later listings can find."""
        if WIKIDATA in place.extra:
            self._by_wikidata[place.extra[WIKIDATA]].append(place)
        for label in labels(place):
            self._by_label[label].append(place)
        if place.lat is not None and place.lon is not None:
            self._by_cell[_cell(place.lat, place.lon)].append(place)

    def find(self, listing: Place) -> str | None:
        """The id of the place, or None if the listing is of a new one."""

        def distance(place: Place) -> tuple[float, str]:
            # A sight comes before the café at its door that bears its name.
            return _km(listing, place) + _SAME_BUILDING_KM * (place.kind != listing.kind), place.id

        for search in (self._same_id, self._same_name, self._like_name_nearby, self._under_the_pin):
            if found := search(listing):
                return min(found, key=distance).id
        return None

    def _same_id(self, listing: Place) -> list[Place]:
        linked = self._by_wikidata.get(listing.extra.get(WIKIDATA, ""), [])
        return [place for place in linked if _can_be(listing, place)]

    def _same_name(self, listing: Place) -> list[Place]:
        named = {place.id: place for label in labels(listing) for place in self._by_label.get(label, ())}
        found = [place for place in named.values() if _can_be(listing, place)]
        if listing.lat is not None:
            return [place for place in found if _km(listing, place) <= _same_name_km(place)]
        of_its_kind = [place for place in found if place.kind == listing.kind] or found
        return of_its_kind if len(of_its_kind) == 1 else []

    def _like_name_nearby(self, listing: Place) -> list[Place]:
        """Of the places nearby, those with the most like name. Two ids that differ are two places."""
        alike: dict[Likeness, list[Place]] = defaultdict(list)
        for place in self._around(listing):
            if WIKIDATA in listing.extra and WIKIDATA in place.extra:
                continue
            like = likeness(listing, place)
            if like and _km(listing, place) <= _reach_km(listing, place, like):
                alike[like].append(place)
        return alike[max(alike)] if alike else []

    def _under_the_pin(self, listing: Place) -> list[Place]:
        """People name a pin in their own words or language. One that stands right on a known sight is that sight."""
        if SAVED not in listing.extra or listing.kind != "sight":
            return []
        nearest = min(self._around(listing), key=lambda place: _km(listing, place), default=None)
        if nearest is None or nearest.kind != "sight" or SAVED in nearest.extra:
            return []
        fits = listing.category in (None, nearest.category) and (nearest.prominence or 0) >= _WORTH_A_PIN
        return [nearest] if fits and _km(listing, nearest) <= _SAME_SPOT_KM else []

    def _around(self, listing: Place) -> Iterator[Place]:
        if listing.lat is None or listing.lon is None:
            return
        row, column = _cell(listing.lat, listing.lon)
        for cell in ((row + up, column + right) for up in (-1, 0, 1) for right in (-1, 0, 1)):
            yield from (place for place in self._by_cell.get(cell, ()) if _km(listing, place) <= _LIKE_SIGHT_KM)
