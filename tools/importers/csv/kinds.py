"""What a row is: a sight, a restaurant, a lodging, a hub or a leg."""

import re
from pathlib import PurePath
from typing import Literal, NamedTuple

from triflow_graph.domain.places import PlaceKind
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.csv.columns import NAMES
from triflow_graph.tools.importers.csv.table import Row, RowError

# By kind, then by category of the estimates; "" is a word for the kind alone.
_WORDS: dict[PlaceKind, dict[str, str]] = {
    "sight": {
        "": "sight, sightseeing, attraction, see, do, visit, activity, poi, tour, sehenswurdigkeit",
        "museum": "museum, museo, musee",
        "gallery": "gallery, galleries, art gallery",
        "theme_park": "theme park, amusement park",
        "church": "church, churches, cathedral, basilica, chapel",
        "place_of_worship": "temple, mosque, synagogue, shrine, monastery",
        "viewpoint": "viewpoint, view, lookout, hill, peak",
        "square": "square, plaza, street, step, promenade, pier",
        "market": "market, shop, shopping",
        "monument": "monument, landmark, tower",
        "bridge": "bridge",
        "excursion": "cruise, excursion",
        "artwork": "artwork, mural, statue, sculpture",
        "theatre": "theatre, theater",
        "castle": "castle, fort",
        "ruins": "ruin",
        **{one: one for one in ("palace", "zoo", "aquarium", "spa", "garden", "park", "beach", "memorial")},
        **{one: one for one in ("fountain", "library")},
        "building": "building, hall",
    },
    "restaurant": {
        "": "restaurant, eat, food, meal, dining, lunch, dinner, bistro, essen",
        "cafe": "cafe, coffee, coffee shop, bakery",
        "fast_food": "fast food, street food",
        **{"bar": "bar", "pub": "pub", "fine_dining": "fine dining"},
    },
    "lodging": {
        "": "lodging, sleep, stay, accommodation, unterkunft",
        "hotel": "hotel, resort, inn, ryokan",
        "guest_house": "guest house, guesthouse, b b, bnb, bed and breakfast, pension",
        "apartment": "apartment, flat, airbnb",
        **{"hostel": "hostel", "motel": "motel"},
    },
    "hub": {"station": "station, train station", "airport": "airport", "coach stop": "bus station", "port": "port"},
}
_GUIDE_SECTIONS = ("buy", "drink", "connect", "get in", "get around", "learn", "work", "cope", "go next", "listing")


class RowKind(NamedTuple):
    kind: PlaceKind | Literal["leg"]
    category: str | None = None


_KINDS = {
    word + plural: RowKind(kind, category or None)
    for kind, categories in _WORDS.items()
    for category, words in categories.items()
    for word in words.split(", ")
    for plural in ("", "s")
}
_BY_COLUMN: dict[PlaceKind, tuple[str, ...]] = {
    "lodging": ("hotel", "check_in", "sleeps", "beds", "min_nights", "room", "class"),
    "restaurant": ("restaurant", "cuisine"),
    "sight": ("sight",),
}


def kind_of(row: Row, file: str) -> RowKind | str | None:
    """A string is the section of a travel guide that trips make no use of. None if nothing says."""
    if row["from"] or row["to"] or not row.cells.keys() & {*NAMES}:
        return RowKind("leg")
    said = [fold(row[column]) for column in ("kind", "section", "type", "category") if row[column]]
    named = [_KINDS[word] for word in said if word in _KINDS]
    if said and said[0] not in _KINDS and (said[0] in _GUIDE_SECTIONS or (row["section"] and not row["kind"])):
        return row["section"] or said[0]
    if row["kind"] and said[0] not in _KINDS:
        raise RowError(f"the kind {row['kind']!r} is not sight, restaurant or hotel, and a leg needs `from` and `to`")
    if named:
        return RowKind(
            named[0].kind, next((one.category for one in named if one.kind == named[0].kind and one[1]), None)
        )
    hinted = {_KINDS[word].kind for word in fold(PurePath(file).stem).split() if word in _KINDS and len(word) > 4}
    shown = [kind for kind, columns in _BY_COLUMN.items() if any(row[column] for column in columns)]
    if "night" in row.units.get("price", "").lower():
        shown.append("lodging")
    if len(hinted) == 1 or shown:
        return RowKind(hinted.pop() if len(hinted) == 1 else shown[0])
    if "kind" in row.cells or "type" in row.cells:
        raise RowError(f"the kind {row['type']!r} is not sight, restaurant or hotel")
    return None


def category_in_name(name: str, kind: PlaceKind) -> str | None:
    """A museum is one wherever its name says so; otherwise the last telling word decides."""
    words = fold(re.sub(r"\(.*", "", name)).split()
    found = [one.category for word in words if (one := _KINDS.get(word)) and one.kind == kind and one.category]
    return "museum" if "museum" in found else found[-1] if found else None
