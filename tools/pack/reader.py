"""Reads a pack: one SQLite file, opened read-only."""

import datetime as dt
import json
import sqlite3
import threading
import weakref
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from triflow_graph.bulk import bulk_loading
from triflow_graph.domain.money import Rate
from triflow_graph.domain.places import City, Dataset, Leg, Place, PlaceKind
from triflow_graph.domain.policy import REALISTIC, Policy
from triflow_graph.errors import InputError
from triflow_graph.tools.pack import schema
from triflow_graph.tools.pack.addresses import house_number, street_key
from triflow_graph.tools.pack.home import default_pack

if TYPE_CHECKING:
    from triflow_graph.tools.pack.timetable_ways import PackWays
    from triflow_graph.travel.timetable.store import Timetable

T = TypeVar("T")

_LINK = "SELECT * FROM legs WHERE origin = ?1 AND destination = ?2 AND (last_day - first_day > 0)"
_DATED_LEGS = (
    f"{_LINK} = 0 AND first_day BETWEEN ?3 AND ?4 UNION ALL {_LINK} = 1 AND first_day <= ?4 AND last_day >= ?3"
)
# Steps through the index from one town to the next, where DISTINCT would read millions of rows.
_TIMETABLED_LINKS = """
    WITH RECURSIVE links (a, b) AS (
        SELECT name, '' FROM cities
        UNION ALL
        SELECT a, (SELECT min(destination) FROM legs WHERE origin = a AND destination > b) FROM links WHERE b NOT NULL
    )
    SELECT a, b FROM links WHERE EXISTS (SELECT 1 FROM legs WHERE origin = a AND destination = b AND depart NOT NULL)
"""


def check_format(connection: sqlite3.Connection, path: Path) -> int:
    """The pack's format. Raises InputError if it is no pack, or one of a later format."""
    try:
        application, version = (
            connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
    except sqlite3.DatabaseError as error:
        raise InputError(f"{path} is not a TriFlow pack ({error}). Make one with `triflow data import`.") from error
    if application != schema.APPLICATION_ID:
        raise InputError(f"{path} is not a TriFlow pack. Make one with `triflow data import`.")
    if version > schema.PACK_FORMAT:
        raise InputError(
            f"{path} has pack format {version}, which is newer than this TriFlow reads ({schema.PACK_FORMAT}). "
            "Upgrade TriFlow."
        )
    return int(version)


class Pack:
    """A snapshot: imports replace the file, so an open pack never changes and its answers are cached."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        try:
            self._connection = sqlite3.connect(
                f"{path.as_uri()}?mode=ro&immutable=1", uri=True, check_same_thread=False
            )
        except sqlite3.Error as error:
            raise InputError(f"Cannot open the pack {path}: {error}.") from error
        weakref.finalize(self, self._connection.close)
        self._format = check_format(self._connection, path)
        self._place_from = schema.place_from_format_1 if self._format == 1 else schema.place_from
        self._memory: dict[Hashable, Any] = {}
        # The caches do not hold the pack, so that it is freed as soon as nothing else does.
        me = weakref.proxy(self)
        self._cached_places = lru_cache(maxsize=512)(partial(Pack._places, me))
        self._cached_legs = lru_cache(maxsize=8192)(partial(Pack._legs, me))
        self._cached_streets = lru_cache(maxsize=4096)(partial(Pack._street_minutes, me))

    def remembered(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result of `work`, done once and freed with the pack."""
        if key not in self._memory:
            self._memory[key] = work()
        return cast(T, self._memory[key])

    def query(self, sql: str, *values: object) -> list[schema.SqlRow]:
        with self._reading():
            return self._connection.execute(sql, values).fetchall()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.DatabaseError as error:
            raise InputError(f"The pack {self.path} is damaged: {error}.") from error

    @cached_property
    def cities(self) -> dict[str, City]:
        return {name: schema.city_from(record) for name, record in self.query("SELECT * FROM cities ORDER BY name")}

    @cached_property
    def datasets(self) -> dict[str, Dataset]:
        return {
            one: Dataset.model_validate_json(text) for one, text in self.query("SELECT * FROM datasets ORDER BY id")
        }

    @cached_property
    def rates(self) -> tuple[Rate, ...]:
        return tuple(
            Rate.model_validate_json(row[0]) for row in self.query("SELECT record FROM rates ORDER BY base, quote")
        )

    @cached_property
    def has_timed_walks(self) -> bool:
        return bool(self.query("SELECT 1 FROM streets LIMIT 1"))

    @cached_property
    def has_timetable(self) -> bool:
        """Loads none of it."""
        has_table = self.query("SELECT 1 FROM sqlite_master WHERE name = 'timetables'")
        return bool(has_table and self.query("SELECT 1 FROM timetables LIMIT 1"))

    @cached_property
    def timetable(self) -> "Timetable | None":
        """All of the pack's feeds as one."""
        if not self.has_timetable:
            return None
        from triflow_graph.tools.pack.timetables import timetable_from
        from triflow_graph.travel.timetable.store import Timetable

        with bulk_loading():
            return Timetable.joined([timetable_from(row) for row in self.query(schema.TIMETABLES)])

    def places(self, city: str, kind: PlaceKind) -> tuple[Place, ...]:
        return self._cached_places(city, kind)

    def _places(self, city: str, kind: PlaceKind) -> tuple[Place, ...]:
        """Row by row, so that a large city is not in memory twice."""
        sql = "SELECT * FROM places WHERE city = ? AND kind = ? ORDER BY rowid"
        with self._reading(), bulk_loading():
            return tuple(map(self._place_from, self._connection.execute(sql, (city, kind))))

    def listings(self, city: str) -> list[Place]:
        """What guides and the traveller say of the city's places, as it was before it was joined to them."""
        rows = self.query("SELECT * FROM listings WHERE city = ?", city) if self._format > 1 else []
        return list(map(schema.place_from, rows))

    def place(self, place_id: str) -> Place | None:
        rows = self.query("SELECT * FROM places WHERE id = ? LIMIT 1", place_id)
        return self._place_from(rows[0]) if rows else None

    def named(self, name: str) -> list[Place]:
        """Up to two places of that very name: enough to tell whether it is the only one."""
        return [self._place_from(row) for row in self.query("SELECT * FROM places WHERE name = ? LIMIT 2", name)]

    def legs(self, origin: str, destination: str, first: dt.date, last: dt.date) -> tuple[Leg, ...]:
        """The direct ones that may run on some date from `first` to `last`, of a table or of the timetable."""
        rows, ways = self.leg_rows(origin, destination, first, last), self.ways()
        if ways is None or not ways.joins(origin, destination):
            return rows
        return (*rows, *(leg for date in ways.dates(first, last) for leg in ways.direct(origin, destination, date)))

    def leg_rows(self, origin: str, destination: str, first: dt.date, last: dt.date) -> tuple[Leg, ...]:
        """Those of the tables alone."""
        return self._cached_legs(origin, destination, first, last)

    def ways(self, policy: Policy = REALISTIC) -> "PackWays | None":
        """The timetable's ways between towns, with that policy's changes. None unless it serves two cities."""
        if not self.has_timetable or len(self.cities) < 2:
            return None
        from triflow_graph.tools.pack.timetable_ways import ways_of

        return ways_of(self, policy)

    def _legs(self, origin: str, destination: str, first: dt.date, last: dt.date) -> tuple[Leg, ...]:
        rows = self.query(_DATED_LEGS, origin, destination, first.toordinal(), last.toordinal())
        return tuple(map(schema.leg_from, rows))

    def timetabled_links(self) -> set[tuple[str, str]]:
        """Each origin and destination that a leg with a departure time joins."""
        return set(self.query(_TIMETABLED_LINKS))

    def has_departure(self, origin: str, destination: str, first: dt.date, last: dt.date) -> bool:
        """Whether `leg_rows` has one with a departure time."""
        sql = f"SELECT 1 FROM ({_DATED_LEGS}) WHERE depart NOT NULL LIMIT 1"
        return bool(self.query(sql, origin, destination, first.toordinal(), last.toordinal()))

    def _street_minutes(self, place_id: str) -> Mapping[str, int]:
        rows = self.query("SELECT minutes FROM streets WHERE place = ?", place_id)
        return json.loads(rows[0][0]) if rows else {}

    def street_minutes(self, place_id: str) -> Mapping[str, int]:
        """Walking minutes from a place to others, by id."""
        return self._cached_streets(place_id)

    def locate_address(self, city: str, text: str) -> tuple[float, float] | None:
        """The latitude and longitude of the house, or else of the nearest number on its street, or of its middle."""
        if self._format == 1:
            return None
        written = f" {street_key(text)} "
        streets = self.query("SELECT DISTINCT street FROM addresses WHERE city = ?", city)
        street = max((one for (one,) in streets if one and f" {one} " in written), key=len, default=None)
        if street is None:
            return None
        sql = "SELECT number, lat, lon FROM addresses WHERE city = ? AND street = ? ORDER BY number"
        houses, number = self.query(sql, city, street), house_number(written.replace(f" {street} ", " "))
        house = houses[len(houses) // 2] if number is None else min(houses, key=lambda one: abs(one[0] - number))
        return house[1], house[2]

    def place_counts(self) -> dict[tuple[str, str], int]:
        """By city and kind."""
        return {
            (city, kind): n for city, kind, n in self.query("SELECT city, kind, count(*) FROM places GROUP BY 1, 2")
        }

    def leg_counts(self) -> dict[str, int]:
        """By mode."""
        return dict(self.query("SELECT mode, count(*) FROM legs GROUP BY 1"))


@lru_cache(maxsize=8)
def _opener(path: Path) -> Callable[[tuple[int, ...]], Pack]:
    """Keeps only the latest version of the file open."""
    return lru_cache(maxsize=1)(lambda _version: Pack(path))


def open_pack(path: str | Path | None = None) -> Pack:
    """The pack as it now is; by default the user's own, or else the bundled one. Raises InputError."""
    try:
        location = (default_pack() if path is None else Path(path).expanduser()).resolve()
        if not location.is_file():
            what = "is a folder, not a pack" if location.is_dir() else "does not exist"
            raise InputError(f"The pack {path} {what}. Make one with `triflow data import FORMAT SOURCE --into PACK`.")
        status = location.stat()
    except OSError as error:
        raise InputError(f"Cannot open the pack {path}: {error.strerror}.") from error
    return _opener(location)((status.st_ino, status.st_mtime_ns, status.st_size))
