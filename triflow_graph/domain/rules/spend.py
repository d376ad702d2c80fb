"""Money by kind."""

import datetime as dt
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triflow_graph.domain.facts import Fact, Moving
from triflow_graph.domain.itinerary import Item, ItemKind, Itinerary, total_cost
from triflow_graph.domain.money import Amount, Price, format_money, from_cents, to_cents
from triflow_graph.domain.places import Place
from triflow_graph.domain.rules.base import BaseRule, Finding, doubt, on_dates
from triflow_graph.domain.terms import CostCap, Filter, Term

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip


Expense = Literal[
    "food",
    "sights",
    "travel",
    "local_travel",
    "intercity_travel",
    "lodging",
    "all_but_journeys",
    "all_but_lodging",
    "all_but_journeys_and_lodging",
]

_IN_TOWN: frozenset[ItemKind] = frozenset({"meal", "visit", "transfer"})
_KINDS: dict[Expense, frozenset[ItemKind]] = {
    "food": frozenset({"meal"}),
    "sights": frozenset({"visit"}),
    "travel": frozenset({"leg", "transfer"}),
    "local_travel": frozenset({"transfer"}),
    "intercity_travel": frozenset({"leg"}),
    "lodging": frozenset({"stay"}),
    "all_but_journeys": _IN_TOWN | {"stay"},
    "all_but_lodging": _IN_TOWN | {"leg"},
    "all_but_journeys_and_lodging": _IN_TOWN,
}
_A_DOUBLE = Price(0, "EUR", "room_night", capacity=2, estimated=True)


class Spend(BaseRule):
    """The most to spend on one kind of thing, in the request's currency. `travel` is all fares, near and far."""

    topic = "Money"

    kind: Literal["spend"] = "spend"
    on: Expense
    most: Amount = Field(ge=0, lt=10**12)
    per: Literal["trip", "day"] = Field("trip", description="For lodging, a day is a night")
    each: Literal["party", "person", "room"] = "party"

    @property
    def is_a_budget(self) -> bool:
        """Whether it covers the whole trip but for something that is paid apart."""
        return self.on.startswith("all_but")

    def words(self, currency: str) -> str:
        each = "" if self.each == "party" else f" a {self.each}"
        period = "" if self.per == "trip" else " a night" if self.on == "lodging" else " a day"
        return f"at most {format_money(self.most, currency).strip()}{each}{period} on {self.on.replace('_', ' ')}"

    def _limit(self, trip: "Trip", lodging: Place | None = None) -> int:
        """In hundredths, for the whole party."""
        price = trip.price(lodging) if lodging else None
        rooms = trip.rooms(price if price and price.basis == "room_night" else _A_DOUBLE)
        return to_cents(self.most) * {"party": 1, "person": trip.request.people, "room": rooms}[self.each]

    def facts(self, trip: "Trip") -> Iterator[Fact]:
        if self.on == "local_travel":
            yield Moving(spares_fares=True) if self.most else Moving(walks_all_the_way=True)

    def terms(self, trip: "Trip") -> Iterator[Term]:
        if self.on == "lodging" and self.per == "day":
            yield Filter("lodging", lambda place: trip.cents(trip.price(place)) <= self._limit(trip, place))
        else:
            yield CostCap(_KINDS[self.on], self._limit(trip), daily=self.per == "day")

    def check(self, itinerary: Itinerary, trip: "Trip") -> Iterator[Finding]:
        by_day = [(day.date, [item for item in day.items if item.kind in _KINDS[self.on]]) for day in itinerary.days]
        everything = [item for _, items in by_day for item in items]
        for date, items in by_day if self.per == "day" else [(None, everything)]:
            yield from self._overspent(items, date, trip)
        if any(item.estimated or item.cost is None for item in everything):
            yield doubt(f"the cost of {self.on.replace('_', ' ')} rests on estimates")

    def _overspent(self, items: list[Item], date: dt.date | None, trip: "Trip") -> Iterator[Finding]:
        dearest = max(items, key=lambda item: item.cost or 0, default=None)
        lodging = trip.world.places.get(dearest.source or "") if dearest and self.per == "day" else None
        spent, limit = total_cost(items), from_cents(self._limit(trip, lodging))
        if dearest and spent > limit:
            amounts = f"{format_money(spent, trip.currency)}, over the limit of {format_money(limit, trip.currency)}"
            message = f"{self.on.replace('_', ' ')}{on_dates([date])} comes to {amounts}"
            yield Finding(message, None if dearest.kind == "transfer" else dearest.source, float(spent - limit))
