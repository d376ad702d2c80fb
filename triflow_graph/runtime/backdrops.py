"""The maps that a result carries, so that its page can be drawn where the pack is not."""

from base64 import b64encode
from typing import Any

from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.places import Dataset
from triflow_graph.domain.result import Backdrop
from triflow_graph.tools.pack.reader import Pack
from triflow_graph.tools.pack.streets import cities_with_streets, sheets_in


def map_fields(pack: Pack, itinerary: Itinerary, sources: tuple[Dataset, ...]) -> dict[str, Any]:
    """A result's `maps`, one for each sheet of streets that has a stop, and its `sources` with their credit."""
    items = [item for item in itinerary.items() if item.kind != "leg" and item.city in cities_with_streets(pack)]
    waiting = list(dict.fromkeys((item.lat, item.lon) for item in items if item.lat and item.lon))
    if not waiting:
        return {}
    from triflow_graph.travel.streets.lines import COARSE

    maps = []
    for sheet in sheets_in(pack):
        if spots := [spot for spot in waiting if sheet.holds(*spot)]:
            bounds, lines = sheet.excerpt(spots)
            maps.append(Backdrop(bounds=bounds, lines=b64encode(lines.packed(COARSE)).decode()))
            sources += (pack.datasets[sheet.dataset],)
            waiting = [spot for spot in waiting if spot not in spots]
    return {"maps": tuple(maps), "sources": tuple(dict.fromkeys(sources))}
