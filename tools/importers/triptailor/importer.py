"""The TripTailor authors' five tables, as a folder or a zip. Prices are in yuan, for one traveller."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

from triflow_graph.domain.places import City, Dataset, Place, Point, km_between
from triflow_graph.errors import InputError
from triflow_graph.text.documents import decode
from triflow_graph.text.names import fold
from triflow_graph.tools.importers.archive import Archive
from triflow_graph.tools.importers.triptailor import legs, places
from triflow_graph.tools.pack.writer import ImportReport, PackWriter, Progress, edit_pack, no_progress

T = TypeVar("T")

DATASET = Dataset(
    id=places.DATASET_ID,
    attribution="Tables in the format of TripTailor (Wang et al., 2025)",
    url="https://github.com/swxkfm/TripTailor",
)
_FAR_KM = 150
_QUERY_CITY = re.compile(r'"departure_city"\s*:\s*"([^"\\]+)"')


def import_triptailor(source: str | Path, pack: str | Path, progress: Progress = no_progress) -> ImportReport:
    if Path(source).suffix.lower() == ".7z":
        raise InputError(f"Unpack {source} first (7z x), and give the folder.")
    archive = Archive(source)
    with edit_pack(pack) as writer:
        writer.begin_dataset(DATASET)
        tables = _Tables(archive, writer, progress)
        # Flights come first because their spelling of a city is the one that queries use.
        writer.add_legs(tables.read("Flight_Schedule.csv", legs.FLIGHT_COLUMNS, legs.flight, cities=2))
        sights = list(tables.read("attractions.csv", places.SIGHT_COLUMNS, places.sight))
        writer.add_places(tables.locate(iter(sights)))
        for name, build in (("accommodations.csv", places.lodging), ("restaurants.csv", places.restaurant)):
            writer.add_places(tables.locate(tables.read(name, places.VENUE_COLUMNS, build, whole=True)))
        tables.learn_origins()
        stops = tables.read("Train_Schedule.csv", legs.TRAIN_COLUMNS, legs.train_stop, cities=0)
        writer.add_legs(legs.trains(stops, list(tables.cities.values()), writer.report.skipped))
        tables.add_cities()
        if unread := sum(bool(sight.extra["opening_hours"]) and not sight.hours for sight in sights):
            writer.report.notes.append(f"{unread:,} attractions have hours that give no clear times; they are unknown.")
    return writer.report


class _Tables:
    def __init__(self, archive: Archive, writer: PackWriter, progress: Progress) -> None:
        self._archive, self._writer, self._progress = archive, writer, progress
        self._positions: dict[str, list[tuple[float, float]]] = defaultdict(list)
        self.cities: dict[str, str] = {}  # each city's one spelling, by its folded name

    def _city(self, spelling: str) -> str:
        name = spelling.strip()
        return self.cities.setdefault(fold(name), name[:1].upper() + name[1:])

    def read(
        self, name: str, columns: Sequence[str], build: Callable[..., T], *, cities: int = 1, whole: bool = False
    ) -> Iterator[T]:
        """The first `cities` columns name cities. A `whole` table loses rows with a blank, as in the benchmark."""
        skipped, read, fault = self._writer.report.skipped, 0, None
        for number, (line, row) in enumerate(self._archive.rows(name, columns, progress=self._progress)):
            if "" in (row if whole else row[: cities + 1]):
                skipped["a blank cell"] += 1
                continue
            cells: list[Any] = [*map(self._city, row[:cities]), *row[cities:]]
            try:
                built = build(number, *cells)
            except (ValueError, ArithmeticError) as error:
                skipped[f"a row of {name} that cannot be read"] += 1
                fault = fault or f"{name}, line {line}: {error}."
                continue
            read += 1
            yield built
        if fault and not read:
            raise InputError(f"No row could be read. {fault}")
        self._writer.report.notes += [f"The first unreadable row: {fault}"] if fault else []

    def locate(self, rows: Iterator[Place]) -> Iterator[Place]:
        for place in rows:
            if place.lat is not None and place.lon is not None:
                self._positions[place.city].append((place.lat, place.lon))
            yield place

    def learn_origins(self) -> None:
        """A city that only trains serve is named nowhere but in the queries."""
        for name in filter(self._archive.has, ("test.json", "train.json")):
            with self._archive.open(name) as stream:
                for origin in _QUERY_CITY.findall(decode(stream.read()).text):
                    self._city(origin)

    def add_cities(self) -> None:
        far = 0
        for name in self.cities.values():
            positions = self._positions[name]
            # The median, because some rows lie hundreds of kilometres from their city.
            lat, lon = map(median, zip(*positions, strict=True)) if positions else (None, None)
            city = City(
                name=name, country="CN", zone="Asia/Shanghai", currency="CNY", lat=lat, lon=lon, dataset=DATASET.id
            )
            self._writer.add_city(city)
            far += sum((km_between(city, Point(name="", lat=a, lon=b)) or 0) > _FAR_KM for a, b in positions)
        if far:
            note = f"{far:,} places lie over {_FAR_KM} km from their city; planning sets them aside."
            self._writer.report.notes.append(note)
