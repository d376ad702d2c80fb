"""The rows of a pack. A field that the source does not give is None, never a default."""

import datetime as dt
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from triflow_graph.domain.money import Price
from triflow_graph.domain.record import Record

PlaceKind = Literal["sight", "restaurant", "lodging", "hub"]
Mode = Literal["flight", "train", "coach", "ferry", "drive", "taxi"]
Vehicle = Literal["train", "coach", "bus", "ferry", "metro", "tram", "funicular", "cable car"]
Meal = Literal["breakfast", "lunch", "dinner", "coffee", "drinks"]
HotelClass = Literal["economy", "midscale", "upscale", "luxury"]

MAIN_SIGHT = 0.85  # the prominence of a town's leading sights
OWN = "own"  # the dataset of the traveller's own places
METRO_STATION = "metro_station"  # the category of such a hub
EVERY_WEEKDAY = 0b1111111


class Dataset(Record):
    """Where rows came from. `date` is the age of the data, not the day of the import."""

    id: str
    attribution: str
    licence: str | None = None
    date: dt.date | None = None
    url: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class City:
    """`name` is unique in a pack: a second Springfield is "Springfield, Ohio", with an alias."""

    name: str
    region: str | None = None
    country: str | None = None  # ISO 3166-1 alpha-2
    subdivision: str | None = None  # as the holidays package names it
    zone: str | None = None
    currency: str | None = None
    lat: float | None = None
    lon: float | None = None
    aliases: tuple[str, ...] = ()
    dataset: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Point:
    """Somewhere to be. `access_minutes` is a stated time to town, used in place of coordinates."""

    id: str = ""
    name: str
    lat: float | None = None
    lon: float | None = None
    access_minutes: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Place(Point):
    """A sight, restaurant, lodging, or hub (a station or an airport)."""

    kind: PlaceKind
    city: str
    dataset: str = ""
    price: Price | None = None
    rating: float | None = None  # 0 to 5
    prominence: float | None = None  # 0 to 1: how much the place matters to a visitor
    category: str | None = None  # such as "museum" or "hostel"; the key into the estimates
    tags: tuple[str, ...] = ()  # cuisines and themes
    hours: str | None = None  # OpenStreetMap opening_hours syntax
    last_entry_minutes: int = 0  # how long before closing the door shuts
    visit_minutes: int | None = None
    # pets, smoking, parties, children, visitors, wheelchair and diets; a missing key is unknown
    features: Mapping[str, bool] = field(default_factory=dict)
    room_type: Literal["entire", "private", "shared"] | None = None
    hotel_class: HotelClass | None = None
    min_nights: int = 1
    check_in: int | None = None  # minutes after midnight
    aliases: tuple[str, ...] = ()
    title: str | None = None  # its English name, where `name` is in another language
    description: str | None = None
    address: str | None = None
    url: str | None = None
    beds: int | None = None  # in a room
    child_price: Price | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)  # source columns that an adapter needs back


@dataclass(frozen=True, slots=True, kw_only=True)
class Leg:
    """A way between two cities: timetabled, or a road (`depart` is None) to take at any time.

    `depart` and `arrive` are local clock minutes after the departure date began, so a landing at
    07:30 next day is 1890. `minutes` is elapsed time.
    """

    id: str
    mode: Mode
    origin: str
    destination: str
    dataset: str = ""
    number: str | None = None
    depart: int | None = None
    arrive: int | None = None
    minutes: int | None = None
    first_date: dt.date | None = None
    last_date: dt.date | None = None
    weekdays: int = EVERY_WEEKDAY  # bit 0 is Monday
    km: float | None = None
    price: Price | None = None
    start: Point | None = None
    end: Point | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)

    def runs_on(self, date: dt.date) -> bool:
        in_period = (self.first_date or date) <= date <= (self.last_date or date)
        return in_period and bool(self.weekdays >> date.weekday() & 1)


def km_between(a: Point | City, b: Point | City) -> float | None:
    """Great-circle kilometres, or None if either position is unknown."""
    if a.lat is None or a.lon is None or b.lat is None or b.lon is None:
        return None
    lat_a, lat_b = math.radians(a.lat), math.radians(b.lat)
    across = math.cos(lat_a) * math.cos(lat_b) * math.sin(math.radians(b.lon - a.lon) / 2) ** 2
    return 12742.0 * math.asin(min(1.0, math.sqrt(math.sin((lat_b - lat_a) / 2) ** 2 + across)))
