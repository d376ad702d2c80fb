"""The pack's lookups as LangChain tools for use outside the graph. Rows have the CSV importer's column names."""

from pathlib import Path
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool
from pydantic import BaseModel, Field, ValidationError

from triflow_graph.domain.clock import DAY, clock_text
from triflow_graph.domain.marks import CHAIN
from triflow_graph.domain.money import Price
from triflow_graph.domain.places import EVERY_WEEKDAY, City, Leg, Place
from triflow_graph.domain.rows import Lookup
from triflow_graph.errors import InputError, describe
from triflow_graph.text.calendar import WEEKDAYS
from triflow_graph.text.lists import listed
from triflow_graph.text.names import fold
from triflow_graph.tools.lookups.receipts import DESCRIPTIONS, LOOKUPS, Receipt
from triflow_graph.tools.pack import Pack, open_pack
from triflow_graph.tools.scope import Scope

ToolRow = dict[str, Any]

_PER = {"person": "person", "room_night": "room", "vehicle": "vehicle", "party": "party"}


class _Arguments(BaseModel):
    cities: list[str] = Field(description="The names of the cities")
    start: str | None = Field(None, description="The first day, as YYYY-MM-DD")
    end: str | None = Field(None, description="The last day, as YYYY-MM-DD")
    people: int = Field(1, description="The size of the party")
    origin: str | None = Field(None, description="The city from which the trip starts, and to which it returns")
    limit: int | None = Field(
        None, ge=1, description="The most rows to return. The best known places come first, and chains last."
    )


def lookup_tools(data: str | Path | None = None) -> list[BaseTool]:
    """The six lookups over a pack, the bundled one by default, to call or to bind to any agent. Raises InputError."""
    open_pack(data)
    return [_tool(lookup, data) for lookup in LOOKUPS]


def _tool(lookup: Lookup, data: str | Path | None) -> BaseTool:
    def look_up(**arguments: Any) -> list[ToolRow]:
        pack, asked = open_pack(data), _Arguments(**arguments)
        receipt = Receipt(lookup=lookup, scope=_scope(pack, asked))
        places = [place for city in receipt.scope.stopovers for place in receipt.places(pack, city)]
        places.sort(key=lambda place: (CHAIN in place.extra, -(place.prominence or 0), -(place.rating or 0)))
        rows = [*map(_city_row, receipt.cities(pack)), *map(_place_row, places), *map(_leg_row, receipt.legs(pack))]
        return [{name: cell for name, cell in row.items() if cell not in (None, "")} for row in rows[: asked.limit]]

    return StructuredTool.from_function(look_up, name=lookup, description=DESCRIPTIONS[lookup], args_schema=_Arguments)


def _scope(pack: Pack, asked: _Arguments) -> Scope:
    names = {fold(alias): name for name, city in pack.cities.items() for alias in (*city.aliases, name)}
    cities = [names.get(fold(city), city) for city in asked.cities]
    origin = asked.origin and names.get(fold(asked.origin), asked.origin)
    dates = {"start": asked.start or "1900-01-01", "end": asked.end or asked.start or "2200-01-01"}
    if cities and pack.cities.keys().isdisjoint(cities):
        raise InputError(f"The pack has no data for {listed(cities)}. It has {listed(pack.cities, 12)}.")
    try:
        return Scope.from_arguments({"cities": cities, "origin": origin, **dates})
    except ValidationError as error:
        raise InputError(f"Give `start` and `end` as YYYY-MM-DD: {describe(error)}.") from error


def _city_row(city: City) -> ToolRow:
    return {name: getattr(city, name) for name in ("name", "region", "country", "zone", "currency", "lat", "lon")}


def _price_cells(price: Price | None) -> ToolRow:
    if price is None:
        return {}
    amount = f"about {price.cents / 100:.2f}" if price.estimated else price.cents / 100
    sharing = price.capacity if price.basis in ("room_night", "vehicle") else None
    return {"price": amount, "currency": price.currency, "per": _PER[price.basis], "sleeps": sharing}


def _place_row(place: Place) -> ToolRow:
    as_they_are = ("id", "name", "city", "category", "lat", "lon", "rating", "prominence", "hours", "description")
    return {
        **{name: getattr(place, name) for name in as_they_are},
        **_price_cells(place.price),
        **place.features,
        "duration": place.visit_minutes and f"{place.visit_minutes} min",
        "tags": ";".join(place.tags),
        "alias": ";".join(place.aliases),
        "class": place.hotel_class,
        "room": place.room_type,
        "min_nights": place.min_nights if place.min_nights > 1 else None,
        "check_in": place.check_in and clock_text(place.check_in),
    }


def _leg_row(leg: Leg) -> ToolRow:
    row: ToolRow = {"id": leg.id, "mode": leg.mode, "from": leg.origin, "to": leg.destination, "number": leg.number}
    row |= {"from_stop": leg.start and leg.start.name, "to_stop": leg.end and leg.end.name, "km": leg.km}
    row |= {"date": leg.first_date and str(leg.first_date), "until": leg.last_date and str(leg.last_date)}
    if leg.weekdays != EVERY_WEEKDAY:
        row["days"] = ",".join(name for bit, name in enumerate(WEEKDAYS) if leg.weekdays >> bit & 1)
    if leg.depart is not None:
        row["depart"] = clock_text(leg.depart)
    if leg.arrive is not None:
        row["arrive"] = clock_text(leg.arrive % DAY) + (f"{leg.arrive // DAY:+d}" if leg.arrive // DAY else "")
    return row | _price_cells(leg.price) | {"duration": leg.minutes and f"{leg.minutes} min"}
