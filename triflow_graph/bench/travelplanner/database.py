"""The benchmark's tables, and how its official scorer finds the row that a plan's words mean."""

import re
from functools import lru_cache
from pathlib import Path

from triflow_graph.domain.places import Leg, Mode, Place, PlaceKind
from triflow_graph.errors import InputError
from triflow_graph.tools.importers.travelplanner import DATASET
from triflow_graph.tools.pack import schema
from triflow_graph.tools.pack.reader import Pack, open_pack

_BRACKETED = re.compile(r"\([^)]*\)")
_JOURNEY = re.compile(r"from\s+(.+?)\s+to\s+([^,]+)")


def without_state(city: str) -> str:
    """Plans often write "Austin(Texas)"."""
    return _BRACKETED.split(city, maxsplit=1)[0]


def journey(text: str) -> tuple[str, str] | None:
    """The two cities of "from A to B"."""
    match = _JOURNEY.search(text)
    return (without_state(match[1]), without_state(match[2])) if match else None


def name_and_city(entry: str) -> tuple[str, str] | None:
    """Splits "Name, City". Of a name on several lines, the official scorer sees only the last."""
    name, comma, city = entry.rpartition(",")
    return (name.rpartition("\n")[2].strip(), without_state(city.strip()).strip()) if comma and city else None


class Database:
    def __init__(self, pack: Pack) -> None:
        if DATASET.id not in pack.datasets:
            raise InputError(
                f"The pack {pack.path} does not hold the TravelPlanner database. Download it from {DATASET.url}, run "
                "`triflow data import travelplanner SOURCE --into PACK`, and give --data PACK."
            )
        self.pack = pack
        self.states = {name: city.region for name, city in pack.cities.items()}
        self.matches = lru_cache(maxsize=1 << 15)(self._matches)

    def _matches(self, kind: PlaceKind, entry: str) -> tuple[Place, ...]:
        """Every row of the city whose name contains the entry's. The official scorer goes by the first."""
        if not (parts := name_and_city(entry)):
            return ()
        name, city = parts
        return tuple(row for row in self.pack.places(city, kind) if name in row.name and row.dataset == DATASET.id)

    def legs(self, mode: Mode, origin: str, destination: str, number: str | None = None) -> list[Leg]:
        """On any date."""
        sql = "SELECT * FROM legs WHERE origin = ? AND destination = ? AND mode = ? AND number IS ? AND dataset = ?"
        return [schema.leg_from(row) for row in self.pack.query(sql, origin, destination, mode, number, DATASET.id)]


_over = lru_cache(maxsize=4)(Database)


def open_database(pack: str | Path | None) -> Database:
    return _over(open_pack(pack))
