"""One city of the pack as the benchmark sees it: rows by their exact names, and hops in its format."""

import datetime as dt
from typing import Any

from triflow_graph.domain.places import METRO_STATION, Leg, Place, PlaceKind, Point
from triflow_graph.errors import InputError
from triflow_graph.tools.importers.chinatravel.glossary import CITIES
from triflow_graph.tools.pack.reader import Pack
from triflow_graph.tools.pack.travel import TARIFF_DATASET, tariff_travel
from triflow_graph.travel.tariff import TownMode

Json = dict[str, Any]

MEALS = ("breakfast", "lunch", "dinner")
LEGS = {"train": "train", "airplane": "flight"}  # our mode for each of its types
TABLES: dict[str, PlaceKind] = {"attraction": "sight", "accommodation": "lodging"}
TABLES.update((meal, "restaurant") for meal in MEALS)

_ANY_DAY = dt.date(2025, 1, 1)  # every leg runs daily


def minute_in(text: str) -> int:
    hour, minute = text.split(":")
    return int(hour) * 60 + int(minute)


def running_clock(minute: int) -> str:
    """The benchmark's clock runs on past 24:00."""
    return f"{minute // 60:02d}:{minute % 60:02d}"


def yuan(row: Place | Leg) -> float:
    return row.price.cents / 100 if row.price else 0


def english(city: str) -> str:
    return CITIES.get(city, city)


def require_sandbox(pack: Pack) -> None:
    if TARIFF_DATASET not in pack.datasets:
        raise InputError(f"{pack.path} lacks the sandbox. Add it with `triflow data import chinatravel FOLDER`.")


class Sandbox:
    def __init__(self, pack: Pack, city: str) -> None:
        self.pack, self.city, self.travel = pack, city, tariff_travel(pack)
        self.rows: dict[PlaceKind, dict[str, Place]] = {
            kind: {
                place.name: place
                for place in pack.places(city, kind)
                if place.dataset == TARIFF_DATASET and place.category != METRO_STATION
            }
            for kind in ("sight", "restaurant", "lodging", "hub")
        }
        self.points = {name: place for table in self.rows.values() for name, place in table.items()}

    @classmethod
    def of(cls, pack: Pack, city: str) -> "Sandbox":
        """`city` is in Chinese or in English."""
        return pack.remembered(("sandbox", english(city)), lambda: cls(pack, english(city)))

    def legs(self, origin: str, destination: str) -> list[Leg]:
        legs = self.pack.leg_rows(english(origin), english(destination), _ANY_DAY, _ANY_DAY)
        return [leg for leg in legs if leg.dataset == TARIFF_DATASET]

    def transports(self, start: str, end: str, mode: TownMode, minute: int) -> list[Json]:
        """The segments of a hop that leaves then, each with its price but not its cost. Raises KeyError."""
        ends, written = (self.points[start], self.points[end]), []

        def name(point: Point) -> str:
            return point.name if point in ends else f"{point.name}-地铁站"

        for segment in self.travel.segments(*ends, mode):
            times = {"start_time": running_clock(minute), "end_time": running_clock(minute := minute + segment.minutes)}
            route = {"start": name(segment.start), "end": name(segment.end), "mode": segment.mode}
            written.append(route | times | {"distance": round(segment.km, 2), "price": segment.fare / 100})
        return written
