"""The sheets of streets in a pack."""

import sqlite3
import weakref
from functools import partial
from typing import TYPE_CHECKING

from triflow_graph.errors import InputError
from triflow_graph.tools.pack.reader import Pack

if TYPE_CHECKING:
    from triflow_graph.travel.streets.lines import Lines
    from triflow_graph.travel.streets.sheets import Bounds, MapSheet, SheetPart

_TABLE = """CREATE TABLE IF NOT EXISTS sheets (
    city TEXT NOT NULL, dataset TEXT NOT NULL, south REAL, west REAL, north REAL, east REAL,
    network BLOB NOT NULL, drawing BLOB NOT NULL)"""
_REPLACED_SHARE = 0.8


def add_sheet(
    connection: sqlite3.Connection, city: str, dataset: str, bounds: "Bounds", network: bytes, drawing: bytes
) -> None:
    """It replaces those of the city's sheets that lie almost wholly on its ground."""
    connection.execute(_TABLE)
    connection.execute(
        "DELETE FROM sheets WHERE city = ?1"
        " AND max(0, min(north, ?4) - max(south, ?2)) * max(0, min(east, ?5) - max(west, ?3))"
        " >= ?6 * (north - south) * (east - west)",
        (city, *bounds, _REPLACED_SHARE),
    )
    connection.execute("INSERT INTO sheets VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (city, dataset, *bounds, network, drawing))


def cities_with_streets(pack: Pack) -> frozenset[str]:
    """By name."""

    def read() -> frozenset[str]:
        if not pack.query("SELECT 1 FROM sqlite_master WHERE name = 'sheets'"):
            return frozenset()
        return frozenset(city for (city,) in pack.query("SELECT city FROM sheets"))

    return pack.remembered("cities with streets", read)


def sheets_in(pack: Pack) -> list["MapSheet"]:
    """The newest first."""
    return pack.remembered("sheets", lambda: _sheets(pack)) if cities_with_streets(pack) else []


def _sheets(pack: Pack) -> list["MapSheet"]:
    from triflow_graph.travel.streets.sheets import MapSheet

    rows = pack.query("SELECT rowid, dataset, south, west, north, east FROM sheets ORDER BY rowid DESC")
    return [MapSheet(row[1], row[2:], partial(_read, weakref.proxy(pack), row[0])) for row in rows]


def _read(pack: Pack, row: int, part: "SheetPart") -> "Lines":
    from triflow_graph.travel.streets.lines import Lines

    try:
        return Lines.unpacked(pack.query(f"SELECT {part} FROM sheets WHERE rowid = ?", row)[0][0])
    except ValueError as error:
        raise InputError(f"The streets in the pack {pack.path} are damaged: {error}. Import them again.") from error
