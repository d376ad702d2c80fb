"""Breakfasts, coffee stops and evenings out."""

import datetime as dt
from typing import Literal

from pydantic import Field

from triflow_graph.domain.rules.base import BaseRule, on_dates

_WORDS = {"breakfast": "breakfast out", "coffee": "a coffee stop", "evening": "an evening out"}


class Extra(BaseRule):
    """A stop that plans leave out unless asked: breakfast at a café, a coffee in the afternoon, or a bar at night."""

    topic = "Food"

    kind: Literal["extra"] = "extra"
    what: Literal["breakfast", "coffee", "evening"]
    dates: tuple[dt.date, ...] = Field((), description="Empty means every day")
    once: bool = Field(False, description="On just one of those days, whichever suits")

    def words(self, currency: str) -> str:
        return f"{_WORDS[self.what]}{on_dates(self.dates, 'on one day' if self.once else 'every day')}"
