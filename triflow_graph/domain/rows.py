"""Rows that no pack can give again, and so are kept with a run and its result."""

import datetime as dt
from typing import Literal

from pydantic import Field

from triflow_graph.domain.money import Rate
from triflow_graph.domain.places import City, Dataset, Leg, Place
from triflow_graph.domain.quotes import Quote
from triflow_graph.domain.record import Record, is_empty
from triflow_graph.domain.weather import DayWeather

Lookup = Literal["cities", "flights", "distances", "lodging", "restaurants", "attractions"]
LiveLookup = Literal["weather", "live_rooms", "live_flights", "live_transit"]  # run only when they are asked for
LiveService = Literal["weather", "rooms", "flights", "transit"]

LIVE_LOOKUPS: dict[LiveLookup, LiveService] = {
    "weather": "weather",
    "live_rooms": "rooms",
    "live_flights": "flights",
    "live_transit": "transit",
}


def way_searched(origin: str | None, destination: str | None, date: dt.date) -> str:
    """How `answered` names a search for journeys. One for rooms is named by its city."""
    return f"from {origin} to {destination} on {date}"


class KeptRows(Record):
    """What one source answered to one lookup."""

    lookup: Lookup | LiveLookup
    source: Dataset
    asked: tuple[str, ...] = Field(description="The cities that it was asked about")
    first: dt.date
    last: dt.date
    cities: tuple[City, ...] = ()
    places: tuple[Place, ...] = ()
    legs: tuple[Leg, ...] = ()
    remarks: tuple[str, ...] = Field((), description="Rows that were refused or read in part, with the cause")
    weather: tuple[DayWeather, ...] = Field((), exclude_if=is_empty)
    quotes: dict[str, Quote] = Field({}, exclude_if=is_empty, description="By the id of the place or the leg")
    rates: tuple[Rate, ...] = Field((), exclude_if=is_empty, description="Fetched for these prices")
    answered: tuple[str, ...] = Field((), exclude_if=is_empty, description="The live searches that did not fail")
    gave_way: bool = Field(False, exclude_if=is_empty, description="There was no plan until they stopped steering it")
