"""A plan for map apps: GPX 1.1 and KML 2.2. Stops with no coordinates are named in the description."""

import datetime as dt
from collections.abc import Iterator
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from triflow_graph.domain.itinerary import Day, Item, Itinerary
from triflow_graph.domain.result import Result
from triflow_graph.export import wording
from triflow_graph.export.positions import Position, Waypoint, position, routes, stretches


def to_gpx(result: Result) -> str:
    plan = result.itinerary or Itinerary.of((), "")
    root = Element("gpx", version="1.1", creator="TriFlow", xmlns="http://www.topografix.com/GPX/1/1")
    _add(root, "metadata", name=wording.title(result), desc=_about(result, plan))
    days = list(_days(plan))
    for _, day, walks in days:
        for stop in _stops(walks):
            kind = stop.item.kind if stop.item else ""
            mark = _add(root, "wpt", name=_name(stop, plan), desc=_note(stop, day, plan), type=kind)
            mark.attrib.update(_lat_lon(stop.at))
    for number, day, walks in days:
        for walk in walks:
            if len(walk) > 1:
                route = _add(root, "rte", name=wording.day_title(number, day))
                for point in walk:
                    _add(route, "rtept", name=point.name).attrib.update(_lat_lon(point.at))
    for number, day, walks in days:
        if traced := [walk for walk in walks if any(way.is_real for way in stretches(walk))]:
            track = _add(root, "trk", name=wording.day_title(number, day))
            for walk in traced:
                segment = SubElement(track, "trkseg")
                segment.extend([Element("trkpt", _lat_lon(spot)) for spot in _path(walk)])
    return _document(root)


def to_kml(result: Result) -> str:
    plan = result.itinerary or Itinerary.of((), "")
    root = Element("kml", xmlns="http://www.opengis.net/kml/2.2")
    document = _add(root, "Document", name=wording.title(result), description=_as_html(_about(result, plan)))
    _add(SubElement(document, "Style", id="route"), "LineStyle", color="ff6e760f", width="3")
    for number, day, walks in _days(plan):
        folder = _add(document, "Folder", name=wording.day_title(number, day))
        for stop in _stops(walks):
            mark = _add(folder, "Placemark", name=_name(stop, plan), description=_as_html(_note(stop, day, plan)))
            if stop.item and stop.item.start and stop.item.end:
                _add(mark, "TimeSpan", begin=_moment(stop.item.start), end=_moment(stop.item.end))
            _add(mark, "Point", coordinates=_lon_lat(stop.at))
        for walk in walks:
            if len(walk) > 1:
                line = _add(folder, "Placemark", name=f"Day {number} route", styleUrl="#route")
                _add(line, "LineString", tessellate="1", coordinates=" ".join(map(_lon_lat, _path(walk))))
    return _document(root)


def _days(plan: Itinerary) -> Iterator[tuple[int, Day, list[list[Waypoint]]]]:
    for number, (day, walks) in enumerate(zip(plan.days, routes(plan), strict=True), 1):
        if walks:
            yield number, day, walks


def _stops(walks: list[list[Waypoint]]) -> Iterator[Waypoint]:
    return (
        point for walk in walks for point in walk if point.item and (point.item.kind != "transfer" or point.item.steps)
    )


def _path(walk: list[Waypoint]) -> list[Position]:
    """Along the streets and the lines where they are known, and straight elsewhere."""
    points = [spot for way in stretches(walk) for spot in way.points]
    moved = [spot for spot, _ in groupby(points)]
    return moved if len(moved) > 1 else points[:2]


def _add(parent: Element, tag: str, /, **children: str) -> Element:
    element = SubElement(parent, tag)
    for name, text in children.items():
        SubElement(element, name).text = wording.printable(text)
    return element


def _about(result: Result, plan: Itinerary) -> str:
    unplaced = dict.fromkeys(item.name for item in plan.items("visit", "meal", "stay", "event") if not position(item))
    missing = [f"Not on the map, for lack of coordinates: {'; '.join(unplaced)}."] * bool(unplaced)
    return " ".join([*missing, *wording.small_print(result)])


def _name(stop: Waypoint, plan: Itinerary) -> str:
    if stop.item is None:
        return stop.name
    is_a_hop = stop.item.kind == "transfer"
    return wording.hop_name(stop.item, wording.bed_titles(plan)) if is_a_hop else wording.full_name(stop.item)


def _note(stop: Waypoint, day: Day, plan: Itinerary) -> str:
    if (item := stop.item) is None:
        return ""
    when = f"{day.date:%a} {wording.date_text(day.date)} {wording.times(item, day.date)}".strip()
    what = wording.label(item) + (f", stop {stop.number}" if stop.number else "")
    cost, particulars = wording.price(item, plan.currency), " · ".join(wording.particulars(item))
    parts = (
        when,
        what,
        cost and f"Cost: {cost}",
        wording.about(item).removesuffix("."),
        _way_there(stop.approach, wording.bed_titles(plan)),
        particulars,
        wording.weather(day),
    )
    return ". ".join(filter(None, parts))


def _way_there(transfer: Item | None, titles: wording.Titles) -> str:
    """The steps of public transport, or what to expect of a ride. A walk shows on the map."""
    if transfer and transfer.steps:
        return f"Getting there: {'; '.join(wording.steps(transfer, titles))}"
    if transfer and transfer.mode == "ride":
        return f"Getting there: {', '.join(filter(None, (wording.hop_text(transfer), transfer.why)))}"
    return ""


def _as_html(text: str) -> str:
    """KML viewers render a description as HTML, so it is escaped once more."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _moment(moment: dt.datetime) -> str:
    return moment.isoformat(timespec="seconds")


def _lat_lon(spot: Position) -> dict[str, str]:
    return {"lat": f"{spot.lat:.7f}", "lon": f"{spot.lon:.7f}"}


def _lon_lat(spot: Position) -> str:
    return f"{spot.lon:.7f},{spot.lat:.7f}"


def _document(root: Element) -> str:
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
