"""What the tags of a way say: whether people may walk it, and how it is drawn."""

from collections.abc import Mapping

from triflow_graph.travel.streets.lines import Drawn, Footing

_Tags = Mapping[str, str]


def _values(text: str) -> frozenset[str]:
    return frozenset(text.split())


_MAIN = _values("motorway motorway_link trunk trunk_link primary primary_link secondary secondary_link")
_STREETS = _values("tertiary tertiary_link residential unclassified living_street pedestrian road")
_LANES = _values("service track")
_PATHS = _values("footway path steps cycleway bridleway platform elevator crossing trail")
_ONLY_IF_SIGNED = _values("motorway motorway_link bridleway corridor busway")
_ALLOWED = _values("yes designated permissive official destination")
_FORBIDDEN = _values("no private use_sidepath military permit")
_WITH_PAVEMENT = _values("both left right yes")
_FOR_CARS_ONLY = _values("drive-through emergency_access")
_PART_OF_A_STREET = _values("sidewalk crossing traffic_island link access_aisle")

# By key, the values of what is drawn besides the streets.
AREAS: dict[Drawn, dict[str, frozenset[str]]] = {
    Drawn.WATER: {
        "natural": _values("water"),
        "waterway": _values("riverbank dock"),
        "landuse": _values("reservoir basin"),
    },
    Drawn.PARK: {
        "leisure": _values("park garden common golf_course"),
        "landuse": _values("forest cemetery recreation_ground village_green"),
        "natural": _values("wood"),
    },
}
DRAWN: dict[Drawn, dict[str, frozenset[str]]] = {
    **AREAS,
    Drawn.RIVER: {"waterway": _values("river canal")},
    Drawn.RAIL: {"railway": _values("rail")},
}
KEYS = ("highway", "man_made", "natural", "waterway", "landuse", "leisure", "railway")


def is_coast(tags: _Tags) -> bool:
    """The sea lies to its right."""
    return tags.get("natural") == "coastline"


def is_used(tags: _Tags) -> bool:
    """For walking or for drawing."""
    return is_coast(tags) or footing(tags) is not None or drawn_as(tags) is not None


def footing(tags: _Tags) -> Footing | None:
    """None if the public may not walk there."""
    if not _is_walkable(tags):
        return None
    if _has_steps(tags):
        return Footing.STEPS
    is_apart = _is_underground(tags) or tags.get("bridge", "no") != "no"
    return Footing.THROUGH if is_apart else Footing.LEVEL


def _highway(tags: _Tags) -> str:
    return tags.get("highway", "footway" if tags.get("man_made") == "pier" else "").partition(";")[0]


def _is_walkable(tags: _Tags) -> bool:
    highway, foot = _highway(tags), tags.get("foot")
    if not any(highway in known for known in (_MAIN, _STREETS, _LANES, _PATHS, _ONLY_IF_SIGNED)):
        return False
    if foot in _ALLOWED or foot in _FORBIDDEN:
        return foot in _ALLOWED
    if tags.get("access") in _FORBIDDEN or tags.get("service") in _FOR_CARS_ONLY:
        return False
    if tags.get("sidewalk") in _WITH_PAVEMENT:
        return True
    is_road_tunnel = _is_underground(tags) and highway not in _PATHS and highway != "pedestrian"
    return not (highway in _ONLY_IF_SIGNED or tags.get("motorroad") == "yes" or is_road_tunnel)


def _has_steps(tags: _Tags) -> bool:
    if tags.get("highway") == "steps":
        return "yes" not in (tags.get("ramp:wheelchair"), tags.get("wheelchair"))
    return tags.get("wheelchair") == "no" and _highway(tags) in _PATHS


def _is_underground(tags: _Tags) -> bool:
    is_below = tags.get("location") == "underground" or tags.get("level", "").startswith("-")
    return is_below or tags.get("tunnel", "no") not in ("no", "building_passage")


def drawn_as(tags: _Tags) -> Drawn | None:
    """None for what a map of this scale leaves out, such as a tunnel or a pavement."""
    if _is_underground(tags) or tags.get("indoor", "no") != "no":
        return None
    highway = _highway(tags)
    if highway and (tags.get("area") == "yes" or tags.get("type") == "multipolygon"):
        return Drawn.SQUARE if highway in ("pedestrian", "footway") else None
    if highway:
        return _street_drawn_as(highway, tags)
    if "service" in tags:  # a siding
        return None
    for kind, values in DRAWN.items():
        if any(tags.get(key) in known for key, known in values.items()):
            return kind
    return None


def _street_drawn_as(highway: str, tags: _Tags) -> Drawn | None:
    if highway in _MAIN:
        return Drawn.MAIN
    if highway in _STREETS:
        return Drawn.STREET
    if not _is_walkable(tags) or tags.get("service") in ("parking_aisle", "driveway"):
        return None
    if highway in _LANES:
        return Drawn.LANE
    is_part = not _PART_OF_A_STREET.isdisjoint((tags.get("footway"), tags.get("cycleway"), highway))
    return None if is_part or highway in ("cycleway", "platform", "elevator") else Drawn.PATH
