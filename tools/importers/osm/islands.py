"""Which places are reached by boat: a small group, cut off from all others, that the map puts on an island.

The shore is not used, since many downloads lack it and it does not tell an island with a bridge from one without.
"""

import re
from collections.abc import Sequence

import numpy as np

from triflow_graph.text.names import fold
from triflow_graph.tools.importers.osm.extract import Feature, Tags
from triflow_graph.tools.importers.osm.kinds import classify
from triflow_graph.tools.importers.osm.shapes import KM_PER_DEGREE, LatLon

ISLANDS = ("island", "islet")  # values of `place`

_ISLAND = re.compile(r"\b(?:island|isle|islet|ile|ilot|isla|ilha|isola|ostrov|otok|wyspa)\b|(?:insel|eiland|saari)\b")
_TELLING_KEYS = ("name", "name:en", "alt_name", "addr:place", "operator")
_WATER_KM = 0.4  # with no place in it
_WIDE_WATER_KM = 0.7  # where no quay can bear it out
_LARGEST_KM, _LARGEST_HECTARES, _LARGEST_SHARE = 2.0, 600, 0.2
_CROWDED = 500  # places to eat. In a thinner map, a gap says nothing.


def is_island(tags: Tags) -> bool:
    return tags.get("place") in ISLANDS


def over_water(places: Sequence[Feature], islands: Sequence[Feature], region: str) -> dict[str, str]:
    """For the id of each such place, an id that all on its island share. A `region` may itself be called an island."""
    sorts = [classify(one.tags) or ("", "") for one in places]
    hubs = np.array([category if kind == "hub" else "" for kind, category in sorts])
    has_hubs = bool((hubs != "").any())
    if not has_hubs and sum(kind == "restaurant" for kind, _ in sorts) < _CROWDED:
        return {}
    spots = np.array([one.spot for one in places], dtype=float)
    seeds = [one for one in islands if one.hectares < _LARGEST_HECTARES]
    seeds += [one for one, (kind, _) in zip(places, sorts, strict=True) if _speaks_of_island(one.tags, kind, region)]
    found: dict[str, str] = {}
    for spot in (one.spot for one in seeds if one.spot and one.id not in found):
        group = _cut_off(spots, spot, _WATER_KM if has_hubs else _WIDE_WATER_KM)
        # A station means a bridge or a tunnel.
        if not has_hubs or set(hubs[group]) - {""} == {"port"}:
            ids = [places[index].id for index in group]
            found |= dict.fromkeys(ids, min(ids, default=""))
    return found


def _speaks_of_island(tags: Tags, kind: str, region: str) -> bool:
    if kind not in ("sight", "hub"):
        return False
    said = fold(" ".join(tags.get(key, "") for key in _TELLING_KEYS))
    return bool(_ISLAND.search(said.replace(fold(region), "")))


def _cut_off(spots: np.ndarray, start: LatLon, gap_km: float) -> list[int]:
    """The indices of the spots that short steps lead to from `start`, unless they lead far or to much of the city."""
    offsets = (spots - start) * KM_PER_DEGREE * (1, np.cos(np.radians(start.lat)))
    unseen = np.flatnonzero(np.hypot(*offsets.T) < _LARGEST_KM + gap_km)
    group: list[int] = []
    ahead = [np.zeros(2)]
    while ahead:
        here = ahead.pop()
        if np.hypot(*here) > _LARGEST_KM or len(group) > _LARGEST_SHARE * len(spots):
            return []
        is_near = np.hypot(*(offsets[unseen] - here).T) < gap_km
        group += unseen[is_near].tolist()
        ahead += list(offsets[unseen[is_near]])
        unseen = unseen[~is_near]
    return group
