"""When the party must be home."""

import datetime as dt
from typing import Literal

from triflow_graph.domain.clock import day_text
from triflow_graph.domain.rules.base import BaseRule, Clock


class HomeBy(BaseRule):
    """ "Back by": the journey home has ended by then, however long it takes."""

    topic = "Travel"

    kind: Literal["home_by"] = "home_by"
    date: dt.date
    time: Clock | None = None

    def words(self, currency: str) -> str:
        return f"being home by {f'{self.time:%H:%M} on ' if self.time else ''}{day_text(self.date)}"
