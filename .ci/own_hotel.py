"""Plans the README's trip, from an installed package, with a hotel that only a tool knows."""

import sys
from typing import Any

from langchain_core.tools import tool

from triflow_graph import plan


@tool
def lodging(cities: list[str]) -> list[dict[str, Any]]:
    """Our own rooms."""
    return [{"name": "Harbour Inn", "city": "Helsinki", "lat": 60.167, "lon": 24.953, "price": 95, "currency": "EUR"}]


result = plan("Two days in Helsinki from 4 May 2027, two of us, 600 euros", tools=[lodging])
stays = [stay.name for stay in result.itinerary.items("stay")] if result.itinerary else []
if stays != ["Harbour Inn"]:
    sys.exit(f"The plan sleeps at {stays}: {result.message}")
