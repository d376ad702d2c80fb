"""Adds to a pack. The work is done on a copy, which replaces the pack only when it is whole."""

import shutil
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, fields, replace
from itertools import chain, islice
from pathlib import Path

from triflow_graph.atomic import replacing
from triflow_graph.domain.money import Rate
from triflow_graph.domain.places import EVERY_WEEKDAY, City, Dataset, Leg, Mode, Place
from triflow_graph.errors import InputError
from triflow_graph.tools.pack import listings, schema
from triflow_graph.tools.pack.addresses import Address, house_number, street_key
from triflow_graph.tools.pack.home import BUNDLED_PACK, own_pack
from triflow_graph.tools.pack.reader import check_format

_LEGS_A_STATEMENT = 90  # an old SQLite binds at most 999 values

Progress = Callable[[str, int, int | None], None]  # what is being read, how much is done, and of how much


def no_progress(what: str, done: int, total: int | None) -> None:
    """For callers that show none."""


@dataclass
class ImportReport:
    added: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)  # by cause
    notes: list[str] = field(default_factory=list)


class PackWriter:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.report = ImportReport()

    def cities(self) -> dict[str, City]:
        return {name: schema.city_from(record) for name, record in self.connection.execute("SELECT * FROM cities")}

    def begin_dataset(self, dataset: Dataset) -> None:
        """Clears what an earlier import of the same dataset added, which makes importing safe to repeat."""
        self.connection.execute(
            "INSERT OR REPLACE INTO datasets VALUES (?, ?)", (dataset.id, dataset.model_dump_json())
        )
        self.connection.execute("DELETE FROM places WHERE dataset = ?", (dataset.id,))
        self.connection.execute("DELETE FROM legs WHERE dataset = ?", (dataset.id,))

    def add_city(self, city: City) -> City:
        """What the pack already knows of the city is kept where the new record is silent."""
        found = self.connection.execute("SELECT record FROM cities WHERE name = ?", (city.name,)).fetchone()
        if found:
            known = schema.city_from(found[0])
            kept = {f.name: getattr(known, f.name) for f in fields(City) if getattr(city, f.name) is None}
            city = replace(city, **kept, aliases=tuple(dict.fromkeys((*known.aliases, *city.aliases))))
        self.connection.execute("INSERT OR REPLACE INTO cities VALUES (?, ?)", schema.city_row(city))
        self.report.added["cities"] += not found
        return city

    def add_places(self, places: Iterable[Place]) -> None:
        def rows() -> Iterator[schema.SqlRow]:
            for place in places:
                self.report.added[f"{place.kind}s"] += 1
                yield schema.place_row(place)

        self.connection.executemany(f"INSERT INTO places VALUES ({','.join('?' * 18)})", rows())

    def listings(self, dataset: str) -> list[Place]:
        """Those that earlier imports of the dataset added."""
        rows = self.connection.execute("SELECT * FROM listings WHERE dataset = ?", (dataset,))
        return [schema.place_from(row) for row in rows]

    def set_listings(self, dataset: Dataset, listed: Iterable[Place]) -> None:
        """Replaces the dataset's listings. They are joined to the places when the edit ends."""
        self.begin_dataset(dataset)
        self.connection.execute("DELETE FROM listings WHERE dataset = ?", (dataset.id,))
        self.connection.executemany(
            f"INSERT INTO listings VALUES ({','.join('?' * 18)})", map(schema.place_row, listed)
        )

    def add_addresses(self, city: str, addresses: Iterable[Address]) -> None:
        rows = ((city, street_key(one.street), house_number(one.number), one.lat, one.lon) for one in addresses)
        self.connection.executemany(
            "INSERT OR REPLACE INTO addresses VALUES (?, ?, ?, ?, ?)", (row for row in rows if row[2] is not None)
        )

    def add_legs(self, legs: Iterable[Leg]) -> None:
        self.add_leg_rows(map(schema.leg_row, legs))

    def add_leg_rows(self, rows: Iterable[schema.SqlRow]) -> None:
        cursor = self.connection.executemany(f"INSERT INTO legs VALUES ({','.join('?' * 19)})", rows)
        self.report.added["legs"] += max(0, cursor.rowcount)

    def add_dated_legs(self, rows: Iterable[schema.SqlRow], dataset: str, mode: Mode, currency: str) -> None:
        """For tables of millions, where a Leg or even a whole row for each would double the time.

        A row has an id, origin, destination, date ordinal, number, departure, arrival, minutes, km and cents a person.
        """
        waiting = iter(rows)
        while batch := list(islice(waiting, _LEGS_A_STATEMENT)):
            values = ",".join(["(?,?,?,?,?,?,?,?,?,?)"] * len(batch))
            self.connection.execute(
                "INSERT INTO legs SELECT column1, ?, ?, column2, column3, column4, column4, ?, column5, column6,"
                f" column7, column8, column9, column10, ?, 'person', 1, 0, NULL FROM (VALUES {values})",
                [dataset, mode, EVERY_WEEKDAY, currency, *chain.from_iterable(batch)],
            )
            self.report.added["legs"] += len(batch)

    def add_rates(self, rates: Iterable[Rate]) -> None:
        for rate in rates:
            self.connection.execute("DELETE FROM rates WHERE base = ? AND quote = ?", (rate.quote, rate.base))
            self.connection.execute(
                "INSERT OR REPLACE INTO rates VALUES (?, ?, ?)", (rate.base, rate.quote, rate.model_dump_json())
            )
            self.report.added["rates"] += 1

    def add_street_minutes(self, place_id: str, minutes: Mapping[str, int]) -> None:
        self.connection.execute("INSERT OR REPLACE INTO streets VALUES (?, ?)", (place_id, schema.to_json(minutes)))


@contextmanager
def edit_pack(path: str | Path) -> Iterator[PackWriter]:
    """Creates the pack if need be. If the block fails or the process dies, the pack is as it was."""
    from filelock import FileLock  # slow to load, and a plan needs none

    pack = Path(path).expanduser().resolve()
    working = pack.with_name(f".{pack.name}.partial")  # always the same, so that a killed import leaves no litter
    try:
        pack.parent.mkdir(parents=True, exist_ok=True)
        with (
            FileLock(pack.with_name(f".{pack.name}.lock")),
            replacing(pack, working),
            closing(_working_copy(pack, working)) as connection,
        ):
            listings.undo_join(connection)
            yield PackWriter(connection)
            listings.join(connection)
            for name, columns in schema.INDEXES.items():
                connection.execute(f"CREATE INDEX {name} ON {columns}")
            connection.commit()
    except (OSError, sqlite3.Error, OverflowError) as error:
        raise InputError(f"Nothing was added to {path}: {error}") from error


def _working_copy(pack: Path, working: Path) -> sqlite3.Connection:
    exists = pack.exists() and (pack.is_dir() or pack.stat().st_size > 0)
    if exists:
        shutil.copyfile(pack, working)
    elif pack == own_pack().resolve():
        shutil.copyfile(BUNDLED_PACK, working)
        exists = True
    connection = sqlite3.connect(working)
    try:
        version = check_format(connection, pack) if exists else 1
        # The copy is thrown away on any failure, so it needs no journal.
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -65536")
        connection.execute("PRAGMA threads = 2")  # for sorting an index
        if not exists:
            connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            for table in schema.TABLES:
                connection.execute(table)
        if version == 1:
            _upgrade_format_1(connection)
        for name in schema.INDEXES:
            connection.execute(f"DROP INDEX IF EXISTS {name}")
    except BaseException:
        connection.close()
        raise
    return connection


def _upgrade_format_1(connection: sqlite3.Connection) -> None:
    for table in schema.TABLES_OF_FORMAT_2:
        connection.execute(table)
    mapped = connection.execute("SELECT rowid, * FROM places WHERE dataset LIKE 'osm:%'").fetchall()
    details = ((schema.place_row(schema.place_from_format_1(row[1:]))[-1], row[0]) for row in mapped)
    connection.executemany("UPDATE places SET details = ? WHERE rowid = ?", details)
    connection.execute(f"PRAGMA user_version = {schema.PACK_FORMAT}")
