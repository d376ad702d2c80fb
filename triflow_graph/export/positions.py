"""Where a day goes, and the numbers that its stops have on every map."""

from itertools import pairwise
from typing import NamedTuple

import polyline

from triflow_graph.domain.itinerary import Item, Itinerary, TransferStep
from triflow_graph.export.wording import Titles, bed_titles


class Position(NamedTuple):
    lat: float
    lon: float


class WayPart(NamedTuple):
    """A part of the way to a stop. Unless it `is_real`, it is only the straight line there."""

    points: list[Position]
    mode: str | None = None
    line: str | None = None
    colour: str | None = None
    is_real: bool = True

    @property
    def label(self) -> str:
        """As in "Metro D"."""
        return f"{(self.mode or '').capitalize()} {self.line or ''}".strip()


class Waypoint(NamedTuple):
    """`item` is None for a place that the day only starts from. Sights and meals have a `number`."""

    name: str
    at: Position
    item: Item | None = None
    number: int | None = None
    is_bed: bool = False
    approach: Item | None = None  # the transfer that leads to it


def position(item: Item) -> Position | None:
    if item.lat is None or item.lon is None or not (abs(item.lat) <= 90 and abs(item.lon) <= 180):
        return None
    return Position(item.lat, item.lon)


def stop_numbers(items: tuple[Item, ...]) -> list[int | None]:
    """For each item of a day, its number among the day's sights and meals."""
    numbers = iter(range(1, len(items) + 1))
    return [next(numbers) if item.kind in ("visit", "meal", "event") else None for item in items]


def _decoded(path: str | None) -> list[Position]:
    """Nothing for a path that is damaged."""
    try:
        points = [Position(*point) for point in polyline.decode(path or "")]
    except (IndexError, ValueError, OverflowError):
        return []
    return points if len(points) > 1 and all(abs(lat) <= 90 and abs(lon) <= 180 for lat, lon in points) else []


def _stretch_of(step: TransferStep) -> WayPart:
    """Beyond the streets, a walk to a stop has only its two ends."""
    points = _decoded(step.path)
    return WayPart(points, step.mode, step.line, step.colour, is_real=step.mode != "walk" or len(points) > 2)


def stretches_of(transfer: Item | None) -> list[WayPart]:
    """Its path, or those of its steps. Nothing if the way is not known."""
    if transfer is None:
        return []
    found = [_stretch_of(step) for step in transfer.steps]
    return [one for one in found or [WayPart(_decoded(transfer.path), transfer.mode)] if one.points]


def stretches(walk: list[Waypoint]) -> list[WayPart]:
    """The whole way through the waypoints."""
    found = []
    for before, point in pairwise(walk):
        found += stretches_of(point.approach) or [WayPart([before.at, point.at], is_real=False)]
    return found


def _setting_out(transfer: Item, beds: dict[str, Position]) -> list[Waypoint]:
    if transfer.origin in beds:
        return [Waypoint(transfer.origin, beds[transfer.origin], is_bed=True)]
    return [Waypoint(transfer.origin or "Start", way.points[0]) for way in stretches_of(transfer)[:1]]


def _titled(point: Waypoint, titles: Titles) -> Waypoint:
    return point._replace(name=titles.get(point.name, point.name)) if point.is_bed else point


def routes(plan: Itinerary) -> list[list[list[Waypoint]]]:
    """For each day, its walks about town. A leg between cities ends one walk, and the next begins after it."""
    beds = {item.name: spot for item in plan.items("stay") if (spot := position(item))}
    days, titles = [], bed_titles(plan)
    for day in plan.days:
        walks: list[list[Waypoint]] = [[]]
        for item, number in zip(day.items, stop_numbers(day.items), strict=True):
            walk, spot = walks[-1], position(item)
            if item.kind == "transfer" and not walk:
                walk += _setting_out(item, beds)
            if spot:
                approach = item if item.kind == "transfer" else None
                if walk and walk[-1].at == spot and walk[-1].item and walk[-1].item.kind == "transfer":
                    approach = walk.pop().item  # the transfer's end is this very stop
                name = (item.destination or item.name) if item.kind == "transfer" else item.name
                walk.append(Waypoint(name, spot, item, number, name in beds and number is None, approach))
            if item.kind == "leg":
                walks.append([])
        days.append([[_titled(point, titles) for point in walk] for walk in walks if walk])
    return days
