"""How much the listings of a travel guide matter, judged by how the guide treats them.

A guide has no ratings, but it writes at length about what people come for, and mentions it elsewhere.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from triflow_graph.domain.places import Place
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.csv.table import Row
from triflow_graph.tools.importers.osm.prominence import MINOR

_FULL_DESCRIPTION = 900
_LESSER = frozenset({"library", "building", "theatre", "memorial", "fountain", "artwork"})
_MOST_SEARCHED = 2_000_000


def ranked(listings: Sequence[tuple[Row, Place]]) -> list[Place]:
    """Rows that have no `section`, or have a rating, are left as they are."""
    prose = fold(" ".join(row["description"] for row, _ in listings if row["section"])[:_MOST_SEARCHED])
    mapped = 2 * sum(place.lat is not None for _, place in listings) > len(listings)
    return [
        replace(place, prominence=_prominence(row, place, prose, mapped))
        if row["section"] and place.rating is None
        else place
        for row, place in listings
    ]


def _prominence(row: Row, place: Place, prose: str, mapped: bool) -> float:
    # "Do" holds festivals, shows and tours, which are not there on any day one likes.
    if (mapped and place.lat is None) or (fold(row["section"]) == "do" and not place.hours):
        return MINOR
    length = min(1, len(row["description"]) / _FULL_DESCRIPTION)
    if place.kind != "sight":
        return round(0.55 + 0.15 * length + 0.03 * (place.price is not None), 3)
    name = fold(place.name).removeprefix("the ")
    mentions = prose.count(f" {name} ") - f" {fold(row['description'])} ".count(f" {name} ") if len(name) > 6 else 0
    score = 0.3 + 0.3 * length + min(0.24, 0.08 * math.log2(1 + max(0, mentions)))
    score += 0.12 * (place.category in ("museum", "zoo", "aquarium")) + 0.08 * bool(place.price and place.price.cents)
    score -= 0.2 * (place.category in _LESSER) + 0.12 * (fold(row["section"]) == "do")
    return round(min(max(score, MINOR), 1), 3)
