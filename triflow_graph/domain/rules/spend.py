"""Money by kind."""

from typing import Literal

from pydantic import Field

from triflow_graph.domain.money import Amount, format_money
from triflow_graph.domain.rules.base import BaseRule

Expense = Literal["food", "sights", "travel", "local_travel", "lodging"]


class Spend(BaseRule):
    """The most to spend on one kind of thing, in the request's currency. `travel` is all fares, near and far."""

    topic = "Money"

    kind: Literal["spend"] = "spend"
    on: Expense
    most: Amount = Field(ge=0, lt=10**12)
    per: Literal["trip", "day"] = Field("trip", description="For lodging, a day is a night")
    each: Literal["party", "person", "room"] = "party"

    def words(self, currency: str) -> str:
        each = "" if self.each == "party" else f" a {self.each}"
        period = "" if self.per == "trip" else " a night" if self.on == "lodging" else " a day"
        return f"at most {format_money(self.most, currency).strip()}{each}{period} on {self.on.replace('_', ' ')}"
