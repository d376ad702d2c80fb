"""The TravelPlanner authors' database, as a folder or a zip.

The benchmark's sandbox leaves out rows with a blank and drives of a day or more, and so does this.
"""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.money import Price, to_cents
from triflow_graph.domain.places import City, Dataset, Leg, Place
from triflow_graph.errors import InputError
from triflow_graph.text.documents import decode
from triflow_graph.tools.importers.archive import Archive
from triflow_graph.tools.pack.schema import SqlRow
from triflow_graph.tools.pack.writer import ImportReport, PackWriter, Progress, edit_pack, no_progress

T = TypeVar("T")

DATASET = Dataset(
    id="travelplanner",
    attribution="TravelPlanner database (Xie et al., ICML 2024)",
    date=dt.date(2022, 12, 31),
    url="https://github.com/OSU-NLP-Group/TravelPlanner",
)
LODGING_COLUMNS = (
    "NAME",
    "room type",
    "price",
    "minimum nights",
    "review rate number",
    "house_rules",
    "maximum occupancy",
    "city",
)
RESTAURANT_COLUMNS = ("Name", "City", "Cuisines", "Average Cost", "Aggregate Rating")
SIGHT_COLUMNS = ("Name", "Latitude", "Longitude", "Address", "Phone", "Website", "City")
ROAD_COLUMNS = ("origin", "destination", "duration", "distance")
FLIGHT_COLUMNS = (
    "Flight Number",
    "Price",
    "DepTime",
    "ArrTime",
    "ActualElapsedTime",
    "FlightDate",
    "OriginCityName",
    "DestCityName",
    "Distance",
)

_ROOM_TYPES: dict[str, Any] = {"Entire home/apt": "entire", "Private room": "private", "Shared room": "shared"}
_HOUSE_RULES = ("pets", "smoking", "parties", "children", "visitors")
_UNIT_MINUTES = {"day": DAY, "hour": 60, "min": 1}
_BLANKS = frozenset({"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"})  # as pandas reads them
_KM_PER_MILE = 1.609344


def import_travelplanner(source: str | Path, pack: str | Path, progress: Progress = no_progress) -> ImportReport:
    archive = Archive(source)
    with edit_pack(pack) as writer:
        writer.begin_dataset(DATASET)
        read = _Tables(archive, writer, progress).read
        sights = list(read("attractions.csv", SIGHT_COLUMNS, sight))
        _add_cities(archive, writer, sights)
        writer.add_places(sights)
        writer.add_places(read("clean_accommodations_2022.csv", LODGING_COLUMNS, lodging))
        writer.add_places(read("clean_restaurant_2022.csv", RESTAURANT_COLUMNS, restaurant))
        ways: dict[str, Leg] = {}
        for legs in read("distance.csv", ROAD_COLUMNS, roads):
            writer.report.skipped["a drive of a day or more"] += not legs
            ways |= {leg.id: leg for leg in legs if leg.id not in ways}
        writer.add_legs(ways.values())
        writer.add_dated_legs(read("clean_Flights_2022.csv", FLIGHT_COLUMNS, flight_row), DATASET.id, "flight", "USD")
        strays = writer.connection.execute(
            "SELECT DISTINCT city FROM places WHERE dataset = ? AND city NOT IN (SELECT name FROM cities)", [DATASET.id]
        ).fetchall()
        if strays:
            shown = ", ".join(repr(city) for (city,) in strays[:5])
            writer.report.notes.append(f"Some places are in cities that the city list lacks: {shown}.")
    return writer.report


class _Tables:
    def __init__(self, archive: Archive, writer: PackWriter, progress: Progress) -> None:
        self._archive, self._skipped, self._progress = archive, writer.report.skipped, progress
        self._notes = writer.report.notes

    def read(self, name: str, columns: Sequence[str], build: Callable[..., T]) -> Iterator[T]:
        number = -1
        for number, (line, cells) in enumerate(self._archive.rows(name, columns, progress=self._progress)):
            if not _BLANKS.isdisjoint(cells):
                self._skipped["a blank cell"] += 1
                continue
            try:
                yield build(number, *cells)
            except (ValueError, ArithmeticError, KeyError) as error:
                raise InputError(f"{name}, line {line}: cannot read the row {', '.join(cells)[:200]!r}.") from error
        if number < 0:
            self._notes.append(f"{name} has no rows.")


def _add_cities(archive: Archive, writer: PackWriter, sights: list[Place]) -> None:
    positions = defaultdict(list)
    for place in sights:
        positions[place.city].append((place.lat or 0, place.lon or 0))
    with archive.open("citySet_with_states.txt") as stream:
        for line in filter(str.strip, decode(stream.read()).text.splitlines()):
            name, _, state = line.strip().partition("\t")
            lat, lon = map(median, zip(*positions[name], strict=True)) if positions[name] else (None, None)
            writer.add_city(City(name=name, region=state or None, currency="USD", lat=lat, lon=lon, dataset=DATASET.id))


def sight(number: int, name: str, lat: str, lon: str, address: str, _phone: str, _website: str, city: str) -> Place:
    return Place(
        id=f"travelplanner:attraction/{number}",
        dataset=DATASET.id,
        kind="sight",
        name=name,
        city=city.strip(),
        lat=float(lat),
        lon=float(lon),
        price=Price(0, "USD"),  # the benchmark charges nothing for sights
        description=address,
    )


def lodging(
    number: int, name: str, room: str, price: str, nights: str, stars: str, rules: str, beds: str, city: str
) -> Place:
    return Place(
        id=f"travelplanner:accommodation/{number}",
        dataset=DATASET.id,
        kind="lodging",
        name=name,
        city=city.strip(),
        price=Price(to_cents(price), "USD", "room_night", int(float(beds))),
        rating=float(stars),
        features={rule: f"No {rule}" not in rules for rule in _HOUSE_RULES},
        room_type=_ROOM_TYPES[room],
        min_nights=int(float(nights)),
    )


def restaurant(number: int, name: str, city: str, cuisines: str, cost: str, rating: str) -> Place:
    return Place(
        id=f"travelplanner:restaurant/{number}",
        dataset=DATASET.id,
        kind="restaurant",
        name=name,
        city=city.strip(),
        price=Price(to_cents(cost), "USD"),
        rating=float(rating),
        tags=tuple(cuisine.strip() for cuisine in cuisines.split(",")),
    )


def roads(_number: int, origin: str, destination: str, duration: str, distance: str) -> list[Leg]:
    if "day" in duration:
        return []
    origin, destination = origin.strip(), destination.strip()
    km = float(distance.removesuffix("km").replace(",", ""))
    fares: dict[Any, Price] = {
        "drive": Price(int(km * 0.05) * 100, "USD", "vehicle", 5),
        "taxi": Price(int(km) * 100, "USD", "vehicle", 4),
    }
    return [
        Leg(
            id=f"travelplanner:{mode}/{origin}/{destination}",
            dataset=DATASET.id,
            mode=mode,
            origin=origin,
            destination=destination,
            minutes=_minutes(duration),
            km=km,
            price=price,
        )
        for mode, price in fares.items()
    ]


def flight_row(
    _number: int,
    flight: str,
    price: str,
    leaves: str,
    lands: str,
    elapsed: str,
    date: str,
    origin: str,
    destination: str,
    miles: str,
) -> SqlRow:
    depart, arrive, minutes = _clock(leaves) % DAY, _clock(lands), _minutes(elapsed)
    # The table has no arrival date: take the one that fits the flying time best.
    arrive += (depart + minutes - arrive + DAY // 2) // DAY * DAY
    row_id, day = f"travelplanner:flight/{flight}", _ordinal(date)
    return row_id, origin.strip(), destination.strip(), day, flight, depart, arrive, minutes, _km(miles), _cents(price)


_cents = lru_cache(maxsize=1 << 14)(to_cents)


@lru_cache(maxsize=1 << 14)
def _km(miles: str) -> int:
    return round(float(miles) * _KM_PER_MILE)


@lru_cache(maxsize=1 << 12)
def _clock(text: str) -> int:
    hours, minutes, *_ = text.split(":")
    return int(hours) * 60 + int(minutes)


@lru_cache(maxsize=1 << 12)
def _minutes(text: str) -> int:
    parts = re.findall(r"(\d+)\s*(day|hour|min)", text)
    if not parts:
        raise ValueError(text)
    return sum(int(count) * _UNIT_MINUTES[unit] for count, unit in parts)


@lru_cache(maxsize=1 << 12)
def _ordinal(text: str) -> int:
    return dt.date.fromisoformat(text).toordinal()
