"""A meal at a given place."""

import datetime as dt
from typing import Literal

from pydantic import Field

from triflow_graph.domain.places import Meal
from triflow_graph.domain.rules.base import BaseRule, Clock, Where, on_dates


class Table(BaseRule):
    """A meal at a given restaurant, or kind of restaurant, on a given day or at a given time."""

    topic = "Fixed times"

    kind: Literal["table"] = "table"
    place: Where = Field(description='A restaurant, or a kind such as "Finnish"')
    date: dt.date | None = None
    time: Clock | None = None
    meal: Meal | None = Field(None, description="None means the meal that the time suggests, or any")
    booked: bool = False

    def words(self, currency: str) -> str:
        time = f" at {self.time:%H:%M}" if self.time else ""
        return f"{self.meal or 'a table'} at {self.place.label}{on_dates([self.date])}{time}"
