"""Reads the named features of a map file: .pbf, .osm (also compressed) or an Overpass reply."""

import datetime as dt
import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import osmium

from triflow_graph.errors import InputError
from triflow_graph.text.documents import read_bytes
from triflow_graph.tools.importers.osm.shapes import Boundary, Box, LatLon
from triflow_graph.tools.pack.addresses import Address
from triflow_graph.tools.pack.writer import Progress

Tags = Mapping[str, str]
Wanted = Callable[[Tags], bool]

_FIRST_MAP_YEAR = 2004  # files without timestamps carry 1970
_OUTLINE_ROLES = ("outer", "inner", "outline", "")
_MAGIC = {b"\x1f\x8b": "osm.gz", b"BZh": "osm.bz2", b"<": "osm"}


@dataclass(frozen=True, slots=True)
class Feature:
    """`spot` is None when the file lacks the feature's nodes."""

    id: str
    tags: Tags
    spot: LatLon | None
    outline: Boundary | None = None
    hectares: float = 0  # of the box around it


@dataclass
class Extract:
    features: list[Feature] = field(default_factory=list)
    date: dt.date | None = None
    addresses: list[Address] = field(default_factory=list)
    source: Any = None  # Osmium's file or Overpass's reply, from which the streets are read once the city is known


def read_extract(source: Path, wanted: Wanted, progress: Progress) -> Extract:
    """Raises InputError for a file that is of another kind, or cut off."""
    try:
        with source.open("rb") as stream:
            head = stream.read(1024)
        start = head.removeprefix(b"\xef\xbb\xbf").lstrip()
        if b"OSMHeader" in head[:32]:
            return _read_with_osmium(source, "pbf", wanted, progress)
        if start.startswith((b"{", b"\xff\xfe{")):
            return from_overpass(json.loads(read_bytes(source)), wanted)
        if start.startswith(b"<") and b'generator="Overpass' in head:
            return from_overpass(_overpass_xml(source), wanted)
        for magic, format in _MAGIC.items():
            if start.startswith(magic):
                return _read_with_osmium(source, format, wanted, progress)
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror}.") from error
    except InputError as error:
        raise InputError(f"Cannot use {source}: {error}") from error
    except (RuntimeError, ValueError, ElementTree.ParseError, osmium.InvalidLocationError) as error:
        raise InputError(f"{source} is not a whole OpenStreetMap file; it may be cut off ({error}).") from error
    what = "is not an OpenStreetMap file" if head else "is empty"
    raise InputError(f"{source} {what}. Give a .osm.pbf, a .osm or an Overpass JSON file.")


def _shaped(key: str, tags: Tags, lines: list[list[LatLon]], whole: bool, spot: LatLon | None = None) -> Feature:
    if not any(lines):
        return Feature(key, tags, spot)
    outline = Boundary(lines, whole)
    is_area = outline.closed or not whole  # an area that the extract cuts through has lost its ring
    return Feature(key, tags, outline.middle, outline, outline.hectares if is_area else 0)


def _is_part(relation: Tags, member_type: str, role: str) -> bool:
    """An area is made of its outline, and a site of all its members."""
    if relation.get("type") == "site":
        return member_type[0] in "nw"
    return member_type[0] == "w" and role in _OUTLINE_ROLES


def _address(tags: Any, spot: Any) -> list[Address]:
    if "addr:housenumber" in tags and "addr:street" in tags:
        return [Address(tags["addr:street"], tags["addr:housenumber"], round(spot.lat, 5), round(spot.lon, 5))]
    return []


def _date(text: object) -> dt.date | None:
    try:
        return dt.date.fromisoformat(str(text)[:10])
    except ValueError:
        return None


def _read_with_osmium(source: Path, format: str, wanted: Wanted, progress: Progress) -> Extract:
    """One pass for each kind of object, so that their order in the file does not matter."""
    file = osmium.io.File(str(source.resolve()), format)
    locations = osmium.index.create_map("flex_mem")
    positions = osmium.NodeLocationsForWays(locations)
    positions.ignore_errors()
    named = osmium.filter.KeyFilter("name", "name:en", "addr:housenumber")
    features: list[Feature] = []
    addresses: list[Address] = []
    edits: set[dt.date] = set()

    def each(kind: osmium.osm.osm_entity_bits, step: int, *filters: Any) -> Iterator[Any]:
        progress(source.name, step, 3)
        processor = osmium.FileProcessor(file, kind)
        for one in filters:
            processor.with_filter(one)
        return iter(processor)

    def tags_of(item: Any) -> Tags | None:
        if "name" not in item.tags and "name:en" not in item.tags:
            return None
        edits.add(item.timestamp.date())
        return dict(item.tags) if wanted(item.tags) else None

    relations = [
        (relation.id, tags, [(m.type, m.ref) for m in relation.members if _is_part(tags, m.type, m.role)])
        for relation in each(osmium.osm.RELATION, 0, named)
        if (tags := tags_of(relation))
    ]
    for node in each(osmium.osm.NODE, 1, positions, named):
        if not node.location.valid():
            continue
        addresses += _address(node.tags, node.location)
        if tags := tags_of(node):
            features.append(Feature(f"osm:node/{node.id}", tags, LatLon(node.lat, node.lon)))
    members = {ref for _, _, parts in relations for kind, ref in parts if kind == "w"}
    lines: dict[int, tuple[list[LatLon], bool]] = {}
    for way in each(osmium.osm.WAY, 2, positions):
        if "addr:housenumber" in way.tags and len(way.nodes) and way.nodes[0].location.valid():
            addresses += _address(way.tags, way.nodes[0])
        if (tags := tags_of(way)) or way.id in members:
            line = [LatLon(node.lat, node.lon) for node in way.nodes if node.location.valid()]
            whole = len(line) == len(way.nodes)
            if way.id in members:
                lines[way.id] = line, whole
            if tags:
                features.append(_shaped(f"osm:way/{way.id}", tags, [line], whole))
    for key, tags, refs in relations:
        parts = [lines.get(ref, ([], False)) if kind == "w" else _point(locations, ref) for kind, ref in refs]
        features.append(_shaped(f"osm:relation/{key}", tags, [line for line, _ in parts], all(w for _, w in parts)))
    progress(source.name, 3, 3)
    stated = _date(osmium.FileProcessor(file, osmium.osm.NOTHING).header.get("osmosis_replication_timestamp"))
    last_edit = max((day for day in edits if day.year >= _FIRST_MAP_YEAR), default=None)
    return Extract(features, stated or last_edit, addresses, file)


def _point(locations: Any, node: int) -> tuple[list[LatLon], bool]:
    """A node as a line of one point, and whether the file has it."""
    try:
        location = locations.get(node)
    except KeyError:
        return [], False
    return [LatLon(location.lat, location.lon)], True


def from_overpass(reply: Any, wanted: Wanted) -> Extract:
    """Takes `out center`, `out bb`, `out geom`, and ways that come with their nodes."""
    if not isinstance(reply, dict) or not isinstance(reply.get("elements"), list):
        raise InputError("it is not an Overpass reply, which has a list of `elements`.")
    if reply.get("remark"):
        raise InputError(f"Overpass stopped early, so the reply is partial ({reply['remark']}).")
    try:
        known = {(one["type"], one["id"]): one for one in reply["elements"] if "lat" in one or "nodes" in one}
        features = {
            (one["type"], one["id"]): _element(one, tags, known)
            for one in reply["elements"]
            if (tags := {key: str(value) for key, value in (one.get("tags") or {}).items()})
            if ("name" in tags or "name:en" in tags) and wanted(tags)
        }
        addresses = [
            address
            for one in reply["elements"]
            if (spot := spot_of(one) or spot_of(one.get("center")))
            for address in _address({key: str(value) for key, value in (one.get("tags") or {}).items()}, spot)
        ]
        date = _date(reply.get("osm3s", {}).get("timestamp_osm_base"))
        return Extract(list(features.values()), date, addresses, reply)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"an element of the Overpass reply is malformed ({error!r}).") from error


def spot_of(point: Mapping[str, Any] | None) -> LatLon | None:
    if not point or point.get("lat") is None or point.get("lon") is None:
        return None
    spot = LatLon(float(point["lat"]), float(point["lon"]))
    return spot if abs(spot.lat) <= 90 and abs(spot.lon) <= 180 else None


def _element(element: Mapping[str, Any], tags: Tags, known: Mapping[tuple[str, Any], Any]) -> Feature:
    def line(way: Mapping[str, Any]) -> list[LatLon | None]:
        points = way.get("geometry") or [known.get(("node", node)) for node in way.get("nodes", ())]
        return [spot_of(point) for point in points] or [None]

    ways = [element] if element["type"] == "way" else []
    for member in element.get("members", ()):
        if not _is_part(tags, member["type"], member.get("role", "")):
            continue
        if member["type"] == "node":
            ways.append({"geometry": [member if "lat" in member else known.get(("node", member["ref"]))]})
        else:
            ways.append(member if member.get("geometry") else known.get(("way", member["ref"]), {}))
    lines = [line(way) for way in ways]
    key, whole = f"osm:{element['type']}/{element['id']}", all(None not in one for one in lines)
    spot = spot_of(element) or spot_of(element.get("center"))
    if not (lines and whole):
        if bounds := element.get("bounds"):
            box = Box(*(float(bounds[side]) for side in ("minlat", "minlon", "maxlat", "maxlon")))
            return Feature(key, tags, box.middle, hectares=box.hectares)
        if spot:
            return Feature(key, tags, spot)
    return _shaped(key, tags, [[point for point in one if point] for one in lines], whole, spot)


def _overpass_xml(source: Path) -> dict[str, Any]:
    """As Overpass's JSON. Osmium would refuse its `center` and overlook its `remark`."""

    def element(item: ElementTree.Element) -> dict[str, Any]:
        points = [child.attrib for child in item.findall("nd")]
        return {
            "type": item.tag,
            **item.attrib,
            **{child.tag: child.attrib for child in item if child.tag in ("center", "bounds")},
            "tags": {tag.get("k"): tag.get("v") for tag in item.findall("tag")},
            "nodes": [point.get("ref") for point in points],
            "geometry": points if any("lat" in point for point in points) else None,
            "members": [element(member) for member in item.findall("member")],
        }

    root = ElementTree.parse(source).getroot()
    meta = root.find("meta")
    return {
        "elements": [element(item) for item in root if item.tag in ("node", "way", "relation")],
        "remark": root.findtext("remark", "").strip(),
        "osm3s": {"timestamp_osm_base": None if meta is None else meta.get("osm_base")},
    }
