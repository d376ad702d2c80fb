"""A day in another city."""

import datetime as dt
from typing import Literal

from pydantic import Field

from triflow_graph.domain.rules.base import BaseRule, on_dates


class DayTrip(BaseRule):
    """Out to another city and back on the same day, keeping the lodging. That city is not among the destinations."""

    topic = "Travel"

    kind: Literal["day_trip"] = "day_trip"
    city: str = Field(min_length=1)
    date: dt.date | None = None

    def words(self, currency: str) -> str:
        return f"a day trip to {self.city}{on_dates([self.date])}"
