"""Whether the interests and cuisines that a query names appear in its plan.

Queries do not label them, so they are found by looking for the data's own tags in the text.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from triflow_graph.bench.triptailor.formats import QueryRow, TailorLabels
from triflow_graph.domain.places import Place, PlaceKind, km_between
from triflow_graph.tools.pack.reader import Pack

_JOINED = {"parks and gardens": ("parks", "gardens")}
_FARTHEST_KM = 150


class Theme(NamedTuple):
    name: str
    met: bool


@lru_cache(maxsize=8)
def _vocabulary(pack: Pack, kind: PlaceKind) -> re.Pattern[str]:
    rows = pack.query("SELECT DISTINCT tags FROM places WHERE kind = ?", kind)
    tags = {tag.lower() for (cell,) in rows for tag in cell.split("\x1f") if tag}
    tags |= {phrase for phrase, parts in _JOINED.items() if tags.intersection(parts)}
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(tags, key=len, reverse=True)))})\b")


def named_themes(text: str, pack: Pack, kind: PlaceKind) -> list[str]:
    return list(dict.fromkeys(_vocabulary(pack, kind).findall(text.lower())))


def _tags(places: Iterable[Place]) -> set[str]:
    return {tag.lower() for place in places for tag in place.tags}


def themes_met(text: str, labels: TailorLabels, entry: QueryRow, pack: Pack, kind: PlaceKind) -> list[Theme]:
    """Only those that the destination offers; for a cuisine, within the meal price range."""
    city = pack.cities.get(labels.destination_city)
    if city is None:
        return []
    low, high = labels.meal_price_range
    offered = _tags(
        place
        for place in pack.places(city.name, kind)
        if kind == "sight" or (place.price and low <= place.price.cents / 100 <= high)
        if (km_between(place, city) or 0) <= _FARTHEST_KM
    )
    group, column = ("attractions", "tagNameList") if kind == "sight" else ("restaurants", "small_cate")
    planned = {tag for row in entry[group] for tag in row[column].lower().split("; ")}
    wanted = {name: set(_JOINED.get(name, (name,))) for name in named_themes(text, pack, kind)}
    return [Theme(name, bool(tags & planned)) for name, tags in wanted.items() if tags & offered]
