"""Reads the pins in a KML, KMZ, GPX or GeoJSON file, whatever it is called."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from triflow_graph.errors import InputError
from triflow_graph.text.documents import decode, parse_json, read_bytes
from triflow_graph.tools.importers.homes import middle, position
from triflow_graph.tools.importers.osm.shapes import LatLon

_LARGEST_BYTES = 200 * 1024**2  # once unpacked
_NAME_KEYS = ("name", "title", "business name")
_NOTE_KEYS = ("description", "desc", "comment", "note")
_SORT_KEYS = ("kind", "type", "category", "amenity", "tourism")
_POSITION_IN_LINK = re.compile(r"[?&]q=(-?[\d.]+),(-?[\d.]+)")


class Pin(NamedTuple):
    """`sort` is whatever the file says of the kind of place, such as its folder."""

    name: str
    spot: LatLon | None
    note: str = ""
    sort: str = ""
    address: str = ""


def read_pins(source: Path) -> list[Pin]:
    """Lines and tracks are not places, and are left out. Raises InputError."""
    text = decode(_unpacked(source)).text.lstrip()
    if text.startswith("{"):
        return _geojson(parse_json(text, str(source)), source)
    if text.startswith("<"):
        try:
            root = ElementTree.fromstring(text)
        except ElementTree.ParseError as error:
            raise InputError(f"{source} is not a whole KML or GPX file; it may be cut off ({error}).") from error
        if _tag(root) == "gpx":
            return list(map(_waypoint, root.iterfind("{*}wpt")))
        if _tag(root) == "kml":
            return list(_placemarks(root))
    raise InputError(f"{source} {'is not a KML, GPX or GeoJSON file' if text else 'is empty'}.")


def _unpacked(source: Path) -> bytes:
    raw = read_bytes(source, _LARGEST_BYTES)
    try:
        if raw.startswith(b"\x1f\x8b"):
            raw = gzip.GzipFile(fileobj=io.BytesIO(raw)).read(_LARGEST_BYTES + 1)
        elif raw.startswith(b"PK"):
            archive = zipfile.ZipFile(io.BytesIO(raw))
            inside = [name for name in archive.namelist() if name.lower().endswith(".kml")]
            if not inside:
                raise InputError(
                    f"{source} is an archive with no KML file in it. Unpack it, and give the file of places."
                )
            raw = archive.open(inside[0]).read(_LARGEST_BYTES + 1)
    except (OSError, EOFError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise InputError(f"{source} cannot be unpacked; it may be cut off ({error}).") from error
    if len(raw) > _LARGEST_BYTES:
        raise InputError(f"{source} is larger than the limit of {_LARGEST_BYTES // 1024**2} MiB.")
    return raw


def _tag(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def _text(element: ElementTree.Element, path: str) -> str:
    return " ".join(element.findtext(f"{{*}}{path}", "").split())


def _waypoint(point: ElementTree.Element) -> Pin:
    spot = position(point.get("lat"), point.get("lon"))
    return Pin(_text(point, "name"), spot, _text(point, "desc") or _text(point, "cmt"), _text(point, "type"))


def _placemarks(root: ElementTree.Element) -> Iterator[Pin]:
    for parent in root.iter():
        folder = _text(parent, "name") if _tag(parent) == "Folder" else ""
        for mark in parent.iterfind("{*}Placemark"):
            shape = next((one for one in mark.iter() if _tag(one) in ("Point", "Polygon")), None)
            if shape is None and any(_tag(one) in ("LineString", "Track") for one in mark.iter()):
                continue
            written = "" if shape is None else shape.findtext(".//{*}coordinates", "")
            corners = (f"{corner},".split(",") for corner in re.sub(r"\s*,\s*", ",", written).split())
            spot = middle([spot for lon, lat, *_ in corners if (spot := position(lat, lon))])
            yield Pin(_text(mark, "name"), spot, _text(mark, "description"), folder, _text(mark, "address"))


def _geojson(document: Mapping[str, Any], source: Path) -> list[Pin]:
    features = [document] if document.get("type") == "Feature" else document.get("features")
    if not isinstance(features, list):
        raise InputError(f"{source} is not GeoJSON, which has a list of `features`.")
    try:
        return [_feature(one) for one in features if "Line" not in (one.get("geometry") or {}).get("type", "")]
    except (AttributeError, TypeError, ValueError, IndexError, KeyError) as error:
        raise InputError(f"A feature in {source} is malformed ({error}).") from error


def _feature(feature: Mapping[str, Any]) -> Pin:
    facts = {key.lower(): value for key, value in (feature.get("properties") or {}).items()}
    # Google Takeout keeps the name and the address one level down, and sometimes the position only in its link.
    if isinstance(facts.get("location"), dict):
        facts = {key.lower(): value for key, value in facts["location"].items()} | facts

    def first(*keys: str) -> str:
        return next(
            (" ".join(facts[key].split()) for key in keys if facts.get(key) and isinstance(facts[key], str)), ""
        )

    corners: Any = [(feature.get("geometry") or {}).get("coordinates") or (0, 0)]
    while isinstance(corners[0][0], list):
        corners = corners[0]
    spot = middle([spot for lon, lat, *_ in corners if (spot := position(lat, lon))])
    if spot is None and (linked := _POSITION_IN_LINK.search(first("google_maps_url", "google maps url"))):
        spot = position(*linked.groups())
    return Pin(first(*_NAME_KEYS), spot, first(*_NOTE_KEYS), first(*_SORT_KEYS), first("address"))
