"""Indoor sights only."""

import datetime as dt
from typing import Literal

from pydantic import Field

from triflow_graph.domain.rules.base import BaseRule, on_dates


class Indoors(BaseRule):
    """Only sights that are under a roof."""

    topic = "Sights"

    kind: Literal["indoors"] = "indoors"
    dates: tuple[dt.date, ...] = Field((), description="Empty means every day")

    def words(self, currency: str) -> str:
        return f"indoor sights only{on_dates(self.dates)}"
