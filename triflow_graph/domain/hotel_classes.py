"""The class of hotel that stands in where a city has none of the one asked for."""

from collections.abc import Iterable
from typing import get_args

from triflow_graph.domain.places import OWN, HotelClass, Place

_CHEAPEST_FIRST: tuple[HotelClass, ...] = get_args(HotelClass)


def nearest_class(asked: HotelClass, beds: Iterable[Place]) -> HotelClass:
    """The one asked for, if any of the beds is of it or may be. Of two that are as near, the cheaper."""
    found = {bed.hotel_class for bed in beds if bed.dataset != OWN}
    if not found or None in found:
        return asked
    there = (one for one in _CHEAPEST_FIRST if one in found)
    return min(there, key=lambda one: abs(_CHEAPEST_FIRST.index(one) - _CHEAPEST_FIRST.index(asked)))
