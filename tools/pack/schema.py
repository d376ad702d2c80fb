"""The layout of a pack, and rows to and from domain types.

A change that old code could misread needs a new PACK_FORMAT and a migration.
"""

import datetime as dt
import json
from copy import copy
from dataclasses import asdict, fields, make_dataclass
from functools import lru_cache
from typing import Any

from pydantic_core import from_json

from triflow_graph.domain.marks import PLAIN
from triflow_graph.domain.money import Price
from triflow_graph.domain.places import City, Leg, Place, Point

PACK_FORMAT = 2
APPLICATION_ID = 0x54724677  # "TrFw"
FIRST_DAY, LAST_DAY = 1, dt.date.max.toordinal()

TABLES = (
    "CREATE TABLE datasets (id TEXT PRIMARY KEY, record TEXT NOT NULL)",
    "CREATE TABLE cities (name TEXT PRIMARY KEY, record TEXT NOT NULL)",
    "CREATE TABLE rates (base TEXT, quote TEXT, record TEXT NOT NULL, PRIMARY KEY (base, quote))",
    """CREATE TABLE places (
        id TEXT NOT NULL, dataset TEXT NOT NULL, kind TEXT NOT NULL, city TEXT NOT NULL, name TEXT NOT NULL,
        lat REAL, lon REAL, rating REAL, prominence REAL, category TEXT, tags TEXT, hours TEXT,
        cents INTEGER, currency TEXT, basis TEXT, capacity INTEGER, estimated INTEGER, details TEXT)""",
    # first_day and last_day are date ordinals; they are equal for a leg that runs once.
    """CREATE TABLE legs (
        id TEXT NOT NULL, dataset TEXT NOT NULL, mode TEXT NOT NULL, origin TEXT NOT NULL,
        destination TEXT NOT NULL, first_day INTEGER NOT NULL, last_day INTEGER NOT NULL,
        weekdays INTEGER NOT NULL, number TEXT, depart INTEGER, arrive INTEGER, minutes INTEGER, km REAL,
        cents INTEGER, currency TEXT, basis TEXT, capacity INTEGER, estimated INTEGER, details TEXT)""",
    # Walking minutes from one place to others, as a JSON object by id.
    "CREATE TABLE streets (place TEXT PRIMARY KEY, minutes TEXT NOT NULL)",
)
TABLES_OF_FORMAT_2 = (
    # What guides, Wikidata and the traveller say of places, with the columns of `places`.
    "CREATE TABLE listings AS SELECT * FROM places WHERE 0",
    # The rows of `places` that listings made or changed, each with what it held before as JSON.
    "CREATE TABLE joined (place_row INTEGER PRIMARY KEY, before TEXT)",
    """CREATE TABLE addresses (
        city TEXT, street TEXT, number INTEGER, lat REAL, lon REAL, PRIMARY KEY (city, street, number)
    ) WITHOUT ROWID""",
    # One edition of a feed, as timetables.py packs it.
    """CREATE TABLE timetables (
        dataset TEXT NOT NULL, first_day INTEGER NOT NULL, last_day INTEGER NOT NULL, trips INTEGER NOT NULL,
        records BLOB NOT NULL, arrays BLOB NOT NULL)""",
)
TIMETABLES = "SELECT * FROM timetables"
PLACE_COLUMNS = (
    "id, dataset, kind, city, name, lat, lon, rating, prominence, category, tags, hours, "
    "cents, currency, basis, capacity, estimated, details"
)
INDEXES = {
    "places_by_city": "places (city, kind)",
    "places_by_id": "places (id)",
    # The second column lets a search for dated legs skip to its dates, and the rest be read whole.
    "legs_by_link": "legs (origin, destination, last_day - first_day > 0, first_day)",
}

SqlRow = tuple[Any, ...]

_PLACE_DETAILS = (
    "access_minutes",
    "last_entry_minutes",
    "visit_minutes",
    "features",
    "room_type",
    "hotel_class",
    "min_nights",
    "check_in",
    "aliases",
    "title",
    "description",
    "address",
    "url",
    "beds",
    "extra",
)
_BARE_PLACE = Place(name="", kind="sight", city="")
_OF_FORMAT_1 = {PLAIN: True}
_TAG_SEPARATOR = "\x1f"


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _price_columns(price: Price | None) -> SqlRow:
    return (price.cents, price.currency, price.basis, price.capacity, price.estimated) if price else (None,) * 5


@lru_cache(maxsize=1 << 12)
def _price(cents: int | None, currency: str, basis: Any, capacity: int, estimated: int) -> Price | None:
    return None if cents is None else Price(cents, currency, basis, capacity, bool(estimated))


def city_row(city: City) -> SqlRow:
    return city.name, to_json(asdict(city))


def city_from(record: str) -> City:
    fields = json.loads(record)
    return City(**fields | {"aliases": tuple(fields["aliases"])})


def place_row(p: Place) -> SqlRow:
    details = {name: value for name in _PLACE_DETAILS if (value := getattr(p, name)) != getattr(_BARE_PLACE, name)}
    if p.child_price:
        details["child_price"] = asdict(p.child_price)
    head = (p.id, p.dataset, p.kind, p.city, p.name, p.lat, p.lon, p.rating, p.prominence, p.category)
    return (
        *head,
        _TAG_SEPARATOR.join(p.tags),
        p.hours,
        *_price_columns(p.price),
        to_json(details) if details else None,
    )


def place_from(row: SqlRow) -> Place:
    return _place(row, from_json(row[17]) if row[17] else {})


@lru_cache(maxsize=1 << 12)
def _tags(column: str | None) -> tuple[str, ...]:
    return tuple(column.split(_TAG_SEPARATOR)) if column else ()


class _Filling(Place):
    """A place that is not yet frozen. A frozen class sets each field by a slow call, which a large city feels."""

    __slots__ = ()
    __setattr__, __delattr__ = object.__setattr__, object.__delattr__
    __init__ = vars(make_dataclass("Twin", [(one.name, one.type, copy(one)) for one in fields(Place)]))["__init__"]

    def frozen(self) -> Place:
        object.__setattr__(self, "__class__", Place)
        return self


def _place(row: SqlRow, details: dict[str, Any]) -> Place:
    if "aliases" in details:
        details["aliases"] = tuple(details["aliases"])
    if "child_price" in details:
        details["child_price"] = Price(**details["child_price"])
    filled: _Filling = _Filling(
        id=row[0],
        dataset=row[1],
        kind=row[2],
        city=row[3],
        name=row[4],
        lat=row[5],
        lon=row[6],
        rating=row[7],
        prominence=row[8],
        category=row[9],
        tags=_tags(row[10]),
        hours=row[11],
        price=None if row[12] is None else _price(*row[12:17]),
        **details,
    )
    return filled.frozen()


def place_from_format_1(row: SqlRow) -> Place:
    """That format kept a map place's English name as its description, and its site among the extras."""
    details = from_json(row[17]) if row[17] else {}
    if row[1].startswith("osm:"):
        site = details.get("extra", {}).get("website")
        details |= {"title": details.pop("description", None), "url": site, "extra": _OF_FORMAT_1}
    return _place(row, details)


def leg_row(leg: Leg) -> SqlRow:
    details = {"start": leg.start and asdict(leg.start), "end": leg.end and asdict(leg.end), "extra": leg.extra}
    details = {name: value for name, value in details.items() if value}
    first = leg.first_date.toordinal() if leg.first_date else FIRST_DAY
    last = leg.last_date.toordinal() if leg.last_date else LAST_DAY
    head = (leg.id, leg.dataset, leg.mode, leg.origin, leg.destination, first, last, leg.weekdays, leg.number)
    times = (leg.depart, leg.arrive, leg.minutes, leg.km)
    return (*head, *times, *_price_columns(leg.price), to_json(details) if details else None)


def leg_from(row: SqlRow) -> Leg:
    details = json.loads(row[18]) if row[18] else {}
    return Leg(
        id=row[0],
        dataset=row[1],
        mode=row[2],
        origin=row[3],
        destination=row[4],
        first_date=None if row[5] == FIRST_DAY else dt.date.fromordinal(row[5]),
        last_date=None if row[6] == LAST_DAY else dt.date.fromordinal(row[6]),
        weekdays=row[7],
        number=row[8],
        depart=row[9],
        arrive=row[10],
        minutes=row[11],
        km=row[12],
        price=_price(*row[13:18]),
        start=Point(**details["start"]) if "start" in details else None,
        end=Point(**details["end"]) if "end" in details else None,
        extra=details.get("extra", {}),
    )
