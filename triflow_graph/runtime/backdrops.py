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
    city_at = {
        (item.lat, item.lon): item.city
        for item in itinerary.items("visit", "meal", "stay", "event")
        if item.lat is not None and item.lon is not None and item.city in cities_with_streets(pack)
    }
    if not city_at:
        return {}
    from triflow_graph.travel.streets.lines import COARSE

    maps, waiting = [], set(city_at)
    for sheet in sheets_in(pack):
        if held := {spot for spot in waiting if sheet.holds(*spot)}:
            waiting -= held
            cities = {city_at[spot] for spot in held}
            bounds, lines = sheet.excerpt([spot for spot, city in city_at.items() if city in cities])
            maps.append(Backdrop(bounds=bounds, lines=b64encode(lines.packed(COARSE)).decode()))
            sources += (pack.datasets[sheet.dataset],)
    return {"maps": tuple(maps), "sources": tuple(dict.fromkeys(sources))}
