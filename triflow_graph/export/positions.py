"""Where a day goes, and the numbers that its stops have on every map."""

from typing import NamedTuple

from triflow_graph.domain.itinerary import Item, Itinerary


class Position(NamedTuple):
    lat: float
    lon: float


class Waypoint(NamedTuple):
    """`item` is None for a place that the day only starts from. Sights and meals have a `number`."""

    name: str
    at: Position
    item: Item | None = None
    number: int | None = None
    is_bed: bool = False


def position(item: Item) -> Position | None:
    if item.lat is None or item.lon is None or not (abs(item.lat) <= 90 and abs(item.lon) <= 180):
        return None
    return Position(item.lat, item.lon)


def stop_numbers(items: tuple[Item, ...]) -> list[int | None]:
    """For each item of a day, its number among the day's sights and meals."""
    numbers = iter(range(1, len(items) + 1))
    return [next(numbers) if item.kind in ("visit", "meal", "event") else None for item in items]


def routes(plan: Itinerary) -> list[list[list[Waypoint]]]:
    """For each day, its walks about town. A leg between cities ends one walk, and the next begins after it."""
    beds = {item.name: spot for item in plan.items("stay") if (spot := position(item))}
    days = []
    for day in plan.days:
        walks: list[list[Waypoint]] = [[]]
        for item, number in zip(day.items, stop_numbers(day.items), strict=True):
            walk, spot = walks[-1], position(item)
            if item.kind == "transfer" and not walk and item.origin and item.origin in beds:
                walk.append(Waypoint(item.origin, beds[item.origin], is_bed=True))
            if spot:
                if walk and walk[-1].at == spot and walk[-1].item and walk[-1].item.kind == "transfer":
                    walk.pop()  # the transfer's end is this very stop
                name = (item.destination or item.name) if item.kind == "transfer" else item.name
                walk.append(Waypoint(name, spot, item, number, name in beds and number is None))
            if item.kind == "leg":
                walks.append([])
        days.append([walk for walk in walks if walk])
    return days
