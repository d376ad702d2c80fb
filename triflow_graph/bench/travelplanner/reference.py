"""Sole-planning mode: a query is planned from the rows that its reference information lists, and no others."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from triflow_graph.bench.travelplanner.database import Database, without_state
from triflow_graph.bench.travelplanner.records import literal
from triflow_graph.domain.places import Mode, PlaceKind
from triflow_graph.errors import InputError
from triflow_graph.tools.importers.travelplanner import DATASET
from triflow_graph.tools.pack.writer import edit_pack

_KINDS: dict[str, PlaceKind] = {"Attractions": "sight", "Restaurants": "restaurant", "Accommodations": "lodging"}
_MODES: dict[str, Mode] = {"Flight": "flight", "Self-driving": "drive", "Taxi": "taxi"}
_TABLE = re.compile(rf"({'|'.join(_KINDS)}) in (.+)")
_WAY = re.compile(rf"({'|'.join(_MODES)}) from (.+?) to (.+?)(?: on [\d-]+)?")
_FLIGHT_NUMBER = re.compile(r"\bF\d+\b")


@dataclass(frozen=True)
class Reference:
    """Each table of places is a city's whole table, so the rows themselves come from the pack."""

    tables: tuple[tuple[str, PlaceKind], ...]
    legs: tuple[tuple[Mode, str, str, str | None], ...]  # mode, origin, destination, flight number


def read_reference(information: Any) -> Reference | None:
    """From a query's column or a line of a *_ref_info.jsonl file. None if it is neither."""
    try:
        sections = literal(information)
        if isinstance(sections, list):
            sections = {section["Description"]: section["Content"] for section in sections}
        headed = [(str(heading).strip(), str(content)) for heading, content in sections.items()]
    except (ValueError, KeyError, TypeError, AttributeError):
        return None
    tables, legs = [], []
    for heading, content in headed:
        if table := _TABLE.fullmatch(heading):
            tables.append((without_state(table[2]), _KINDS[table[1]]))
        elif way := _WAY.fullmatch(heading):
            numbers = _FLIGHT_NUMBER.findall(content) if way[1] == "Flight" else [None]
            legs += [(_MODES[way[1]], without_state(way[2]), without_state(way[3]), number) for number in numbers]
    return Reference(tuple(dict.fromkeys(tables)), tuple(dict.fromkeys(legs))) if tables else None


@contextmanager
def reference_pack(reference: Reference | None, database: Database) -> Iterator[Path]:
    """A temporary pack of those rows."""
    if reference is None:
        raise InputError("This row has no reference information that can be read.")
    whole = database.pack
    names = {city for city, _ in reference.tables} | {city for leg in reference.legs for city in leg[1:3]}
    with TemporaryDirectory(prefix="triflow-", ignore_cleanup_errors=True) as folder:
        path = Path(folder) / "reference.pack"
        with edit_pack(path) as writer:
            writer.begin_dataset(whole.datasets[DATASET.id])
            for name, city in whole.cities.items():
                if name in names:
                    writer.add_city(city)
            places = (place for table in reference.tables for place in whole.places(*table))
            writer.add_places(place for place in places if place.dataset == DATASET.id)
            writer.add_legs(row for leg in reference.legs for row in database.legs(*leg))
        yield path
