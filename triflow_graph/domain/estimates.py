"""Stand-ins for the prices and visit lengths that open data lacks."""

import tomllib
from collections.abc import Hashable
from functools import lru_cache
from importlib import resources

import numpy as np
from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt

from triflow_graph.domain.dining import price_class
from triflow_graph.domain.marks import (
    BY_BOAT,
    HAS_FEE,
    HAS_MUSEUM,
    IN_GRAND_HOTEL,
    IN_GUIDE,
    NOTED,
    PLAIN,
    SAVED,
    SMALL,
    has_inferred_prominence,
)
from triflow_graph.domain.money import Basis, Price
from triflow_graph.domain.places import Leg, Place
from triflow_graph.domain.record import Record
from triflow_graph.text.lists import words
from triflow_graph.text.names import fold

_shared_price = lru_cache(maxsize=1 << 12)(Price)  # a city's thousands of places have few estimates between them

_GUESTS_PER_ROOM = 2
_SEATS_PER_CAR = 4
# By a sight's prominence, what multiplies the usual visit and the usual entry fee of its category.
_PROMINENCE = (0.5, 0.8, 0.9, 0.98)
_DEARER_WITH_FAME = (0.6, 0.75, 1.0, 1.5)
_LONG_VISIT, _SHORT_VISIT, _BRIEF_LOOK = (0.45, 0.6, 1.0, 1.4), (0.55, 0.8, 1.0, 1.25), (0.75, 1.0, 1.2, 2.0)
_SHORT_MINUTES, _BRIEF_MINUTES = 60, 30
_DEAR_TICKET = 12  # euros
_A_GUIDE_S_SIGHT, _MUCH_WRITTEN_OF = 45, 0.65  # minutes at least, from such a prominence
_OWN_MUSEUM_MINUTES = 50
_BY_BOAT_MINUTES = 75  # to queue, and to wait for the boat both ways
_IN_A_SMALL_BUILDING = 0.6  # at most
# By the lodgings on its map, the most first: how much dearer a bed is in a much-visited city than in its country.
_DEARER_WITH_VISITORS = ((400, 1.7), (200, 1.4), (100, 1.2))
_OF_ITS_OWN_SORT = frozenset({NOTED, BY_BOAT, IN_GUIDE, SAVED})
_SHOPS = words("shop shops store stores bookshop bookstore books boutique mall outlet records")
_ALWAYS_LONG = frozenset({"theme_park", "spa", "beach", "tower"})


class Estimates(Record):
    """The tables of data/estimates.toml. Amounts are euros, scaled by `price_level` elsewhere.

    The usual figures are fitted to each place's fame and country. A figure that the user gave in their place is not.
    """

    price_level: dict[str, PositiveFloat]
    sight: dict[str, NonNegativeFloat]
    restaurant: dict[str, NonNegativeFloat]
    lodging: dict[str, NonNegativeFloat]
    per_km: dict[str, NonNegativeFloat]
    local: dict[str, NonNegativeFloat]
    visit_minutes: dict[str, PositiveInt]
    country_level: dict[str, PositiveFloat] = {}
    light_meal: dict[str, NonNegativeFloat] = {}

    def _price(self, euros: float, currency: str | None, basis: Basis = "person", capacity: int = 1) -> Price:
        currency = currency if currency in self.price_level else "EUR"
        return _shared_price(round(euros * self.price_level[currency] * 10) * 10, currency, basis, capacity, True)

    def _is_usual(self, table: str, entry: str) -> bool:
        return bool(getattr(self, table)[entry] == getattr(default_estimates(), table).get(entry))

    def _class_or_category(self, place: Place) -> str:
        """The user's own figure for a sort of lodging other than a hotel holds whatever its stars."""
        sort = place.category or ""
        is_given = sort != "hotel" and sort in self.lodging and not self._is_usual("lodging", sort)
        return sort if is_given else place.hotel_class or sort

    def _table_entry(self, place: Place) -> str:
        """The user's own figure for a category holds for all of it, unless the class has one too."""
        entry = place.category if place.category and place.category in self.restaurant else "default"
        finer = table_class(place)
        if finer is None or finer not in self.restaurant:
            return entry
        return finer if self._is_usual("restaurant", entry) or not self._is_usual("restaurant", finer) else entry

    def _price_entry(self, place: Place, table: dict[str, float]) -> str:
        if place.kind == "restaurant":
            return self._table_entry(place)
        entry = "hostel" if place.category == "hostel" else self._class_or_category(place)
        if NOTED in place.extra and entry == "hotel":
            entry = "noted"
        elif HAS_FEE in place.extra and not table.get(entry):
            entry = "with_fee"
        elif _is_a_saved_shop(place):
            entry = "market"
        elif _has_no_door(place):
            entry = "monument"
        if BY_BOAT in place.extra and table.get(entry, 0) < table.get("by_boat", 0):
            entry = "by_boat"
        return entry if entry in table else "default"

    def place_price(self, place: Place, currency: str | None, country: str | None = None, lodgings: int = 0) -> Price:
        """For a person, or for a room for two. `lodgings` is how many the city's map or guide has."""
        if PLAIN in place.extra:
            return self.plain_price(place, currency)
        name = "sight" if place.kind == "hub" else place.kind
        table: dict[str, float] = getattr(self, name)
        entry = self._price_entry(place, table)
        euros = table[entry]
        if not self._is_usual(name, entry):
            return self._for_its_kind(place, euros, currency)
        demand = _by_visitors(lodgings) if place.kind == "lodging" else _by_fame(place, _DEARER_WITH_FAME)
        euros = round(euros * self.country_level.get(country or "", 1) * demand)
        if entry == "hostel" and place.room_type == "shared":
            return self._price(euros / _GUESTS_PER_ROOM, currency)
        return self._for_its_kind(place, euros, currency)

    def light_price(self, meal: str, currency: str | None, country: str | None) -> Price:
        """Of a breakfast, a coffee or drinks, for a person."""
        euros = self.light_meal[meal]
        if self._is_usual("light_meal", meal):
            euros = round(euros * self.country_level.get(country or "", 1))
        return self._price(euros, currency)

    def plain_price(self, place: Place, currency: str | None) -> Price:
        """By class or category alone, which is the estimate that a result of format 1 holds."""
        table: dict[str, float] = getattr(self, "sight" if place.kind == "hub" else place.kind)
        return self._for_its_kind(place, table.get(self._class_or_category(place), table["default"]), currency)

    def _for_its_kind(self, place: Place, euros: float, currency: str | None) -> Price:
        if place.kind == "lodging":
            return self._price(euros, currency, "room_night", _GUESTS_PER_ROOM)
        return self._price(euros, currency)

    def leg_price(self, leg: Leg, km: float, currency: str | None) -> Price:
        euros = km * self.per_km.get(leg.mode, self.per_km["default"])
        if leg.mode in ("drive", "taxi"):
            return self._price(euros, currency, "vehicle", _SEATS_PER_CAR)
        return self._price(euros, currency)

    def ride_fare(self, currency: str | None) -> Price:
        return self._price(self.local["ride"], currency)

    def visit_length(self, place: Place) -> int:
        """In minutes, with the wait for any boat."""
        return place.visit_minutes or self.minutes_there(place) + _BY_BOAT_MINUTES * (BY_BOAT in place.extra)

    def minutes_there(self, place: Place) -> int:
        """A great museum takes an afternoon, and a small one under an hour."""
        if place.visit_minutes:
            return place.visit_minutes
        entry = place.category if place.category and place.category in self.visit_minutes else "default"
        if _has_no_door(place) and PLAIN not in place.extra and self._is_usual("visit_minutes", entry):
            entry = "monument"
        minutes = self.visit_minutes[entry]
        if entry in _ALWAYS_LONG or PLAIN in place.extra or not self._is_usual("visit_minutes", entry):
            return minutes
        factors = _LONG_VISIT if minutes > _SHORT_MINUTES else _SHORT_VISIT if minutes > _BRIEF_MINUTES else _BRIEF_LOOK
        factor = _by_fame(place, factors)
        if SMALL in place.extra:
            factor = min(factor, _IN_A_SMALL_BUILDING)
        elif SAVED in place.extra or self._has_dear_ticket(place):
            factor = max(factor, 1)
        in_its_museum = _OWN_MUSEUM_MINUTES * _by_fame(place, _LONG_VISIT) if HAS_MUSEUM in place.extra else 0
        least = _A_GUIDE_S_SIGHT if _is_dwelt_on(place) else 0
        return max(least, 5 * round((minutes * factor + in_its_museum) / 5))

    def _has_dear_ticket(self, place: Place) -> bool:
        """Nobody asks the price of a large museum for half an hour, however little the data says of its fame."""
        if place.price is None or not has_inferred_prominence(place):
            return False
        return place.price.cents >= 100 * _DEAR_TICKET * self.price_level.get(place.price.currency, float("inf"))


def price_sort(place: Place) -> Hashable:
    """Places with the same sort have the same estimated price. A large city has thousands to each."""
    if place.kind == "restaurant":
        return place.city, place.category, table_class(place), PLAIN in place.extra
    if place.category in ("attraction", "hostel") or not _OF_ITS_OWN_SORT.isdisjoint(place.extra):
        return place.id
    fame = place.prominence if place.kind == "sight" and has_inferred_prominence(place) else None
    return place.city, place.kind, place.category, place.hotel_class, fame, HAS_FEE in place.extra, PLAIN in place.extra


def table_class(place: Place) -> str | None:
    """The entry of the estimates that says more of a meal's price than the place's category does."""
    if place.category in ("fine_dining", "fast_food"):
        return None
    if IN_GRAND_HOTEL in place.extra:
        return "upmarket"
    if place.category not in (None, "restaurant"):
        return None
    by_food = price_class(place.tags)
    return "noted" if NOTED in place.extra and by_food != "cheap_food" else by_food


def _by_visitors(lodgings: int) -> float:
    """In steps, so that a newer map seldom changes what a saved plan costs."""
    return next((factor for least, factor in _DEARER_WITH_VISITORS if lodgings >= least), 1)


def _is_a_saved_shop(place: Place) -> bool:
    """Only its name tells what a saved place is, where the map lacks it."""
    is_unknown = SAVED in place.extra and place.kind == "sight" and place.category is None
    return is_unknown and not _SHOPS.isdisjoint(fold(place.name).split())


def _is_dwelt_on(place: Place) -> bool:
    """Where a guide says much of a pier, a street or a hall, there is more to it than a look in passing."""
    is_somewhere_to_be = place.category in ("square", "street", "building")
    return is_somewhere_to_be and IN_GUIDE in place.extra and (place.prominence or 0) >= _MUCH_WRITTEN_OF


def _has_no_door(place: Place) -> bool:
    """A sight of no known sort, for which a map or a guide gives neither hours nor a fee, is a thing to look at."""
    if place.category is None:
        is_vague = place.kind == "sight" and IN_GUIDE in place.extra and not (place.price and place.price.cents)
    else:
        is_vague = place.category == "attraction" and place.dataset.startswith("osm:")
    return is_vague and not (place.hours or HAS_FEE in place.extra)


def _by_fame(place: Place, factors: tuple[float, ...]) -> float:
    """1 for anything but a sight that is known by its prominence alone."""
    if place.kind != "sight" or not has_inferred_prominence(place):
        return 1
    return _between(place.prominence or 0, factors)


@lru_cache(maxsize=1 << 12)
def _between(prominence: float, factors: tuple[float, ...]) -> float:
    return float(np.interp(prominence, _PROMINENCE, factors))


@lru_cache(maxsize=1)
def default_estimates() -> Estimates:
    text = resources.files("triflow_graph.data").joinpath("estimates.toml").read_text(encoding="utf-8")
    return Estimates.model_validate(tomllib.loads(text))
