"""Stand-ins for the prices and visit lengths that open data lacks."""

import tomllib
from functools import lru_cache
from importlib import resources

from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt

from triflow_graph.domain.money import Basis, Price
from triflow_graph.domain.places import Leg, Place
from triflow_graph.domain.record import Record

_GUESTS_PER_ROOM = 2
_SEATS_PER_CAR = 4


class Estimates(Record):
    """The tables of data/estimates.toml. Amounts are euros, scaled by `price_level` elsewhere."""

    price_level: dict[str, PositiveFloat]
    sight: dict[str, NonNegativeFloat]
    restaurant: dict[str, NonNegativeFloat]
    lodging: dict[str, NonNegativeFloat]
    per_km: dict[str, NonNegativeFloat]
    local: dict[str, NonNegativeFloat]
    visit_minutes: dict[str, PositiveInt]

    def _price(self, euros: float, currency: str | None, basis: Basis = "person", capacity: int = 1) -> Price:
        currency = currency if currency in self.price_level else "EUR"
        return Price(round(euros * self.price_level[currency] * 10) * 10, currency, basis, capacity, True)

    def place_price(self, place: Place, currency: str | None) -> Price:
        if place.kind == "lodging":
            euros = self.lodging.get(place.hotel_class or place.category or "", self.lodging["default"])
            return self._price(euros, currency, "room_night", _GUESTS_PER_ROOM)
        table = self.restaurant if place.kind == "restaurant" else self.sight
        return self._price(table.get(place.category or "", table["default"]), currency)

    def leg_price(self, leg: Leg, km: float, currency: str | None) -> Price:
        euros = km * self.per_km.get(leg.mode, self.per_km["default"])
        if leg.mode in ("drive", "taxi"):
            return self._price(euros, currency, "vehicle", _SEATS_PER_CAR)
        return self._price(euros, currency)

    def ride_fare(self, currency: str | None) -> Price:
        return self._price(self.local["ride"], currency)

    def visit_length(self, place: Place) -> int:
        return place.visit_minutes or self.visit_minutes.get(place.category or "", self.visit_minutes["default"])


@lru_cache(maxsize=1)
def default_estimates() -> Estimates:
    text = resources.files("triflow_graph.data").joinpath("estimates.toml").read_text(encoding="utf-8")
    return Estimates.model_validate(tomllib.loads(text))
