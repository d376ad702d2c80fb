"""Somewhere of the traveller's own to sleep."""

from typing import Literal

from pydantic import Field

from triflow_graph.domain.money import Amount, format_money
from triflow_graph.domain.rules.base import BaseRule, Where


class OwnBed(BaseRule):
    """No hotel is needed: the party sleeps at a friend's, at home, or somewhere that it has booked."""

    topic = "Lodging"

    kind: Literal["own_bed"] = "own_bed"
    place: Where | None = None
    city: str | None = Field(None, description="None means the city that the place is in, or else every city")
    price: Amount | None = Field(None, ge=0, lt=10**12, description="For the party and one night")

    def words(self, currency: str) -> str:
        price = f" for {format_money(self.price, currency).strip()} a night" if self.price else ""
        where = f"staying at {self.place.label}" if self.place else "no hotel"
        return f"{where}{f' in {self.city}' if self.city else ''}{price}"
