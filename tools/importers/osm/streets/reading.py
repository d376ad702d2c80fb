"""Reads the ways that streets and maps are made of, from a map file or an Overpass reply."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import osmium

from triflow_graph.errors import InputError
from triflow_graph.tools.importers.osm.extract import Tags, spot_of
from triflow_graph.tools.importers.osm.shapes import Box, LatLon
from triflow_graph.tools.importers.osm.streets.tags import KEYS, is_used

Run = list[LatLon]
_Spots = list[LatLon | None]  # None for a node that the file lacks


@dataclass(frozen=True, slots=True)
class MapWay:
    """A way, or the ways of a multipolygon. It is broken into `runs` wherever the file lacks a node."""

    tags: Tags
    runs: list[Run]

    def touches(self, box: Box) -> bool:
        """Whether the box around it does."""
        own = Box.around(spot for run in self.runs for spot in run)
        return own.south <= box.north and own.north >= box.south and own.west <= box.east and own.east >= box.west


def read_ways(source: Any, box: Box) -> tuple[list[MapWay], Box | None]:
    """Those that touch the box, and the ground that the file says it covers. `source` is an extract's."""
    if source is None:
        return [], None
    try:
        if isinstance(source, Mapping):
            return _touching(_in_reply(source), box), None
        return _touching(_in_file(source), box), _stated_ground(source)
    except (RuntimeError, KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"The streets of the map data are malformed ({error!r}).") from error


def _touching(ways: Iterable[tuple[Tags, list[_Spots]]], box: Box) -> list[MapWay]:
    found = (MapWay(tags, [run for spots in parts for run in _runs(spots)]) for tags, parts in ways)
    return [way for way in found if way.runs and way.touches(box)]


def _runs(spots: _Spots) -> list[Run]:
    runs = ([spot for spot in group if spot] for _, group in groupby(spots, key=bool))
    return [run for run in runs if len(run) > 1]


def _in_file(file: Any) -> Iterator[tuple[Tags, list[_Spots]]]:
    relations: Any = osmium.FileProcessor(file, osmium.osm.RELATION).with_filter(osmium.filter.KeyFilter(*KEYS))
    areas = [
        (tags, [member.ref for member in relation.members if member.type == "w"])
        for relation in relations
        if (tags := dict(relation.tags)).get("type") == "multipolygon" and is_used(tags)
    ]
    positions = osmium.NodeLocationsForWays(osmium.index.create_map("flex_mem"))
    positions.ignore_errors()
    with osmium.io.Reader(file, osmium.osm.NODE) as nodes:
        osmium.apply(nodes, positions)

    def ways(chosen: Any) -> Any:
        return osmium.FileProcessor(file, osmium.osm.WAY).with_filter(chosen).with_filter(positions)

    for way in ways(osmium.filter.KeyFilter(*KEYS)):
        if is_used(tags := dict(way.tags)):
            yield tags, [_spots(way)]
    members = {way.id: _spots(way) for way in ways(osmium.filter.IdFilter(_known_ids(areas)))}
    for tags, refs in areas:
        yield tags, [members[ref] for ref in refs if ref in members]


def _known_ids(areas: list[tuple[dict[str, str], list[int]]]) -> list[int]:
    """An editor gives negative ids to what is not uploaded yet, and the filter takes none."""
    return [ref for _, refs in areas for ref in refs if ref > 0]


def _spots(way: Any) -> _Spots:
    return [LatLon(at.lat, at.lon) if (at := node.location).valid() else None for node in way.nodes]


def _stated_ground(file: Any) -> Box | None:
    box = osmium.FileProcessor(file, osmium.osm.NOTHING).header.box()
    if not box.valid():
        return None
    return Box(box.bottom_left.lat, box.bottom_left.lon, box.top_right.lat, box.top_right.lon)


def _has_a_shape(element: Mapping[str, Any]) -> bool:
    return "lat" in element or any(map(element.get, ("geometry", "nodes", "members")))


def _in_reply(reply: Mapping[str, Any]) -> Iterator[tuple[Tags, list[_Spots]]]:
    """Takes `out geom`, and ways that come with their nodes."""
    known = {(one["type"], one["id"]): one for one in reply["elements"] if _has_a_shape(one)}

    def spots(way: Mapping[str, Any]) -> _Spots:
        points = way.get("geometry") or [known.get(("node", node)) for node in way.get("nodes", ())]
        return [spot_of(point) for point in points]

    for (kind, _), element in known.items():
        tags = {key: str(value) for key, value in (element.get("tags") or {}).items()}
        if kind == "way" and is_used(tags):
            yield tags, [spots(element)]
        elif tags.get("type") == "multipolygon" and is_used(tags):
            members = [member for member in element.get("members", ()) if member["type"] == "way"]
            yield tags, [spots(one if one.get("geometry") else known.get(("way", one["ref"]), {})) for one in members]
