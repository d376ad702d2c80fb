"""The ChinaTravel authors' database, as a folder or a zip. Prices are in yuan."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from triflow_graph.domain.places import METRO_STATION, City, Dataset, Leg, Mode, Place
from triflow_graph.errors import InputError
from triflow_graph.text.documents import decode, parse_json
from triflow_graph.tools.importers.archive import Archive
from triflow_graph.tools.importers.chinatravel import rows
from triflow_graph.tools.importers.chinatravel.glossary import CITIES
from triflow_graph.tools.importers.chinatravel.wholes import with_gates_marked, with_parts_marked
from triflow_graph.tools.pack.travel import TARIFF_DATASET
from triflow_graph.tools.pack.writer import ImportReport, PackWriter, Progress, edit_pack, no_progress

DATASET = Dataset(
    id=TARIFF_DATASET,
    attribution="The sandbox of ChinaTravel (Shao et al., 2024)",
    url="https://github.com/LAMDA-NeSy/ChinaTravel",
)


def import_chinatravel(source: str | Path, pack: str | Path, progress: Progress = no_progress) -> ImportReport:
    archive = Archive(source)
    cities = {chinese: name for chinese, name in CITIES.items() if archive.has(f"{name}/attractions.csv")}
    if not cities:
        raise InputError(f"{source} is not ChinaTravel's database: it has no attractions/CITY/attractions.csv.")
    with edit_pack(pack) as writer:
        writer.begin_dataset(DATASET)
        sandbox = _Sandbox(archive, writer, cities)
        for done, (chinese, name) in enumerate(cities.items()):
            progress("Cities", done, len(cities))
            sandbox.add_city(name, chinese)
        writer.add_legs(sandbox.legs())
        writer.add_places(sandbox.terminals.values())
    return writer.report


@contextmanager
def _reading(where: str) -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise InputError(f"{where} lacks {error}.") from error
    except (ValueError, TypeError, AttributeError) as error:
        raise InputError(f"{where} cannot be read: {error}.") from error


class _Sandbox:
    def __init__(self, archive: Archive, writer: PackWriter, cities: dict[str, str]) -> None:
        self._archive, self._writer, self._cities, self._skipped = archive, writer, cities, writer.report.skipped
        self._metros = parse_json(self._text("subways.json"), "subways.json")
        self._positions: dict[str, dict[str, tuple[float, float]]] = {}
        self.terminals: dict[str, Place] = {}

    def _text(self, name: str) -> str:
        with self._archive.open(name) as stream:
            text, encoding = decode(stream.read())
        if not text.strip():
            raise InputError(f"{name} is empty.")
        if not (encoding or "").startswith("utf"):  # no Western code page has its Chinese names
            raise InputError(f"{name} is not UTF-8 text. Save it as UTF-8.")
        return text

    def add_city(self, city: str, chinese: str) -> None:
        folder = city.lower()
        with _reading(name := f"{folder}/poi.json"):
            points = ((point["name"], *point["position"]) for point in parse_json(self._text(name), name))
            self._positions[city] = {point.strip(): rows.position(lat, lon) for point, lat, lon in points}
        sights = with_parts_marked([*self._table(city, f"{folder}/attractions.csv", rows.SIGHT_COLUMNS, rows.sight)])
        tables = [*self._table(city, f"{folder}/restaurants_{folder}.csv", rows.RESTAURANT_COLUMNS, rows.restaurant)]
        places = [
            *sights,
            *with_gates_marked(tables, sights),
            *self._table(city, f"{folder}/accommodations.csv", rows.HOTEL_COLUMNS, rows.hotel),
        ]
        if not places:
            raise InputError(f"The tables of {city} have no rows.")
        with _reading("subways.json"):
            self._writer.add_places([*places, *self._stations(city)])
        # The median, because some rows lie hundreds of kilometres from their city.
        lat, lon = median(place.lat or 0 for place in places), median(place.lon or 0 for place in places)
        where: dict[str, Any] = {"country": "CN", "zone": "Asia/Shanghai", "currency": "CNY", "lat": lat, "lon": lon}
        self._writer.add_city(City(name=city, aliases=(chinese,), dataset=DATASET.id, **where))

    def _table(self, city: str, name: str, columns: Sequence[str], build: Callable[..., Place]) -> Iterator[Place]:
        seen = set()
        tidy = ((line, [cell.strip() for cell in cells]) for line, cells in self._archive.rows(name, columns))
        for number, (line, cells) in enumerate((line, cells) for line, cells in tidy if any(cells)):
            if cells[0] in seen:
                self._skipped["a name that an earlier row has"] += 1
                continue
            seen.add(cells[0])
            with _reading(f"{name}, line {line},"):
                place = build(city, number, *cells)
            yield place

    def _stations(self, city: str) -> Iterator[Place]:
        stops = (stop for line in self._metros[city.lower()] for stop in line["stations"])
        for number, (name, position) in enumerate(dict.fromkeys((stop["name"], stop["position"]) for stop in stops)):
            lon, lat = position.split(",")
            yield rows.place("hub", city, number, name, lat, lon, category=METRO_STATION)

    def legs(self) -> Iterator[Leg]:
        for name in self._archive.names_in("train", ".json"):
            with _reading(name):
                yield from self._legs("train", parse_json(self._text(name), name))
        with _reading(name := "airplane.jsonl"):
            lines = enumerate(self._text(name).splitlines(), 1)
            yield from self._legs(
                "flight", [parse_json(line, f"{name}, line {n},") for n, line in lines if line.strip()]
            )

    def _legs(self, mode: Mode, table: list[dict[str, Any]]) -> Iterator[Leg]:
        for row in table:
            start, end = self._terminal(row["From"], mode), self._terminal(row["To"], mode)
            if start is None or end is None:
                self._skipped["a leg whose terminal has no position"] += 1
            elif row["Cost"] is None:
                self._skipped["a leg with no fare"] += 1
            else:
                yield rows.leg(mode, row, start, end)

    def _terminal(self, name: str, mode: Mode) -> Place | None:
        """Its name holds its city's."""
        name = name.strip()
        city = next((city for chinese, city in self._cities.items() if chinese in name), None)
        if name not in self.terminals and city and (position := self._positions[city].get(name)):
            category = "station" if mode == "train" else "airport"
            self.terminals[name] = rows.place("hub", city, name, name, *position, category=category)
        return self.terminals.get(name)
