"""Reads what a user's tool returned, as the CSV importer reads a file. A bad row is refused with its cause."""

import json
import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import BaseModel

from triflow_graph.domain.places import City, Dataset, Leg, Place
from triflow_graph.domain.rows import KeptRows, Lookup
from triflow_graph.errors import ServiceError
from triflow_graph.limits import MAX_TOOL_ROWS
from triflow_graph.text.currencies import currency_meant
from triflow_graph.text.lists import listed
from triflow_graph.tools.importers.csv.cities import Cities
from triflow_graph.tools.importers.csv.columns import column_for
from triflow_graph.tools.importers.csv.numbers import position
from triflow_graph.tools.importers.csv.rows import build, distinct, sort_rows
from triflow_graph.tools.importers.csv.sheet import TableImport
from triflow_graph.tools.importers.csv.table import CsvTable, Row, RowError, clean_cell
from triflow_graph.tools.lookups.connecting import connecting_rows
from triflow_graph.tools.lookups.receipts import PLACE_KINDS
from triflow_graph.tools.pack.writer import no_progress
from triflow_graph.tools.scope import Scope

T = TypeVar("T", Place, Leg)

_HUBS = ("station", "airport", "coach stop", "port")
_OF_TOOLS_ONLY = ("id", "prominence")
_FAULTS_SHOWN = 5


def read_rows(lookup: Lookup, answer: object, scope: Scope, known: Mapping[str, City]) -> KeptRows:
    """Rows about other cities are passed over. Raises ServiceError if the answer is not a list of rows at all."""
    given, source = as_list(lookup, answer), Dataset(id=f"tool:{lookup}", attribution=f"Your tool {lookup}")
    cities = Cities(known, mapped=known)
    unused: set[str] = set()
    reading = TableImport(_table(lookup, given, unused), source.id, cities)
    city_rows = _hear_cities(reading) if lookup == "cities" else []
    only_city = scope.stopovers[0] if len(scope.stopovers) == 1 else None
    rows = [
        (row, kind) for row, kind in sort_rows(reading, only_city) if _is_of_lookup(reading, row, kind.kind, lookup)
    ]
    cities.settle([])
    places, legs = build(reading, rows, only_city, no_progress)
    refused = {line for line, _ in reading.table.faults}
    built = [given[row.line - 1] for row, _ in rows if row.line not in refused]
    places, legs = _identified(places, built), _identified(legs, built)
    legs = _of_use(legs, cities.settled, scope)
    passed = {end for leg in legs for end in (leg.origin, leg.destination)} - {*known, *scope.cities}
    return KeptRows(
        lookup=lookup,
        source=source,
        asked=scope.cities,
        first=scope.first,
        last=scope.last,
        cities=(*(_city(cities, row) for row in city_rows), *(cities[name] for name in sorted(passed))),
        places=tuple(place for place in places if place.city in scope.stopovers),
        legs=tuple(legs),
        remarks=tuple(_remarks(reading, lookup, unused)),
    )


def _of_use(legs: list[Leg], towns: Mapping[str, City], scope: Scope) -> list[Leg]:
    """Those between the trip's cities, and those on a way between them through other towns."""
    connecting = {leg.id for leg in connecting_rows(legs, towns, scope.links())}
    return [leg for leg in legs if leg.id in connecting or {leg.origin, leg.destination} <= {*scope.cities}]


def as_list(lookup: str, answer: object) -> list[Any]:
    if isinstance(answer, str):
        try:
            answer = json.loads(answer)
        except (ValueError, RecursionError):
            raise ServiceError(f"The tool `{lookup}` returned text, not a list of rows: {answer[:120]!r}") from None
    if not isinstance(answer, list | tuple):
        raise ServiceError(f"The tool `{lookup}` returned {type(answer).__name__}, not a list of rows.")
    if len(answer) > MAX_TOOL_ROWS:
        raise ServiceError(f"The tool `{lookup}` returned {len(answer):,} rows; the limit is {MAX_TOOL_ROWS:,}.")
    return [row.model_dump() if isinstance(row, BaseModel) else row for row in answer]


def _table(lookup: Lookup, given: list[Any], unused: set[str]) -> CsvTable:
    """The importer tells a row's kind from the table's name, where the row does not say. Adds to `unused`."""
    table = CsvTable({"distances": "driving", "cities": "stations"}.get(lookup, lookup))
    for line, row in enumerate(given, 1):
        if not isinstance(row, Mapping):
            table.faults.append((line, f"it is {type(row).__name__}, not a dictionary"))
            continue
        named = [(column, value) for key, value in row.items() if (column := column_for(str(key)))]
        cells = {column.name: clean_cell(column, _cell(value)) for column, value in named}
        unused.update(str(key) for key in row if not column_for(str(key)) and key not in _OF_TOOLS_ONLY)
        blank = {"name": ""} if lookup in PLACE_KINDS else {}
        table.rows.append(Row(line, blank | cells, {column.name: column.unit for column, _ in named}))
    return table


def _cell(value: object) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float):  # never three decimals, which could be read as thousands
        return f"{value:.0f}" if value.is_integer() else f"{value:.7f}"
    if isinstance(value, list | tuple):
        return ";".join(map(_cell, value))
    return str(value)


def _hear_cities(reading: TableImport) -> list[Row]:
    """Takes the rows that are cities out of the table, and leaves their stations and airports."""
    heard, hubs = [], []
    for row in reading.table.rows:
        if row["category"] in _HUBS or row["kind"] in _HUBS:
            hubs.append(row)
            continue
        with reading.reading(row):
            if row["currency"] and not currency_meant(row["currency"], None):
                raise RowError(f"{row['currency']!r} is not a currency")
            facts = {name: row[name] for name in ("zone", "country", "region")}
            reading.cities.hear(row["name"] or row["city"], position=position(row), **facts)
            heard.append(row)
    reading.table.rows = hubs
    return heard


def _city(cities: Cities, row: Row) -> City:
    city = cities[row["name"] or row["city"]]
    return replace(
        city, currency=currency_meant(row["currency"], city.currency) or city.currency, dataset="tool:cities"
    )


def _is_of_lookup(reading: TableImport, row: Row, kind: str, lookup: Lookup) -> bool:
    wanted = PLACE_KINDS.get(lookup, "leg")
    if kind != wanted:
        reading.table.faults.append((row.line, f"it is a {kind}, not a {wanted}"))
    return kind == wanted


def _identified(rows: list[T], given: list[Mapping[str, Any]]) -> list[T]:
    """With the `id` and the `prominence` that each was given, which a file has no column for."""
    found = []
    for row, cells in zip(rows, given, strict=False):
        row = replace(row, id=str(cells.get("id") or f"tool:{row.id.removeprefix('csv:')}"))
        fame = cells.get("prominence")
        if isinstance(row, Place) and isinstance(fame, int | float) and 0 <= fame <= 1:
            row = replace(row, prominence=fame)
        found.append(row)
    return list(distinct(found, {}, Counter()))


def on_faults(lookup: str, faults: list[tuple[int, str]]) -> Iterator[str]:
    """Each fault is a row's number and a cause."""
    for line, cause in sorted(faults)[:_FAULTS_SHOWN]:
        yield f"Row {line} from the tool `{lookup}` was not used: {cause[:300].rstrip('.')}."
    if len(faults) > _FAULTS_SHOWN:
        yield f"Nor were {len(faults) - _FAULTS_SHOWN:,} more of its rows."


def _remarks(reading: TableImport, lookup: Lookup, unused: set[str]) -> Iterator[str]:
    if unused:
        names = listed(sorted(name[:40] for name in unused), 8)
        yield f"These columns from the tool `{lookup}` were not used: {names}."
    yield from on_faults(lookup, reading.table.faults)
    for what, lines in reading.remarks.items():
        more = f" and {len(lines) - 1:,} more" if len(lines) > 1 else ""
        yield f"In row {lines[0]}{more} from the tool `{lookup}`, {what}."
