"""Links that open a transfer's directions in a map app."""

from itertools import pairwise
from urllib.parse import urlencode

from triflow_graph.domain.itinerary import Item, Itinerary
from triflow_graph.export.positions import Position, position, routes

_ADDRESS = "https://www.google.com/maps/dir/"  # opens the app on a phone that has it, and a page elsewhere


def directions_links(plan: Itinerary) -> dict[int, str]:
    """By the `id` of each transfer. An end with no position is given by its name."""
    walks = (walk for day in routes(plan) for walk in day)
    starts = {
        id(point.approach): before
        for walk in walks
        for before, point in pairwise(walk)
        if point.approach and point.approach.origin in (None, before.name)
    }
    links = {}
    for transfer in plan.items("transfer"):
        start = starts.get(id(transfer))
        ends = {
            "origin": _end(start.at if start else None, transfer.origin, transfer),
            "destination": _end(position(transfer), transfer.destination, transfer),
        }
        if ends["destination"]:
            mode = "walking" if transfer.mode == "walk" else "transit"
            query = {"api": 1, **{name: end for name, end in ends.items() if end}, "travelmode": mode}
            links[id(transfer)] = f"{_ADDRESS}?{urlencode(query, safe=',', errors='replace')}"
    return links


def _end(spot: Position | None, name: str | None, transfer: Item) -> str | None:
    if spot:
        return f"{spot.lat:.6f},{spot.lon:.6f}"
    return name and ", ".join(filter(None, (name, transfer.city)))
