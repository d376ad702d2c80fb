"""A day as a text states it."""

import datetime as dt
from dataclasses import dataclass

from triflow_graph.agents.reading.sheet import Span


@dataclass(frozen=True)
class StatedDay:
    """A day as far as it was stated. `closes` marks the second half of "4 to 6 May"."""

    span: Span
    day: int | None = None
    month: int | None = None
    year: int | None = None
    weekday: int | None = None
    closes: bool = False
    guess: str = ""  # what was assumed to get it
    nth: int | None = None  # a day of the trip: 1 is the first, and -1 the last
    excepted: bool = False  # every day is meant but this one

    @classmethod
    def on(cls, date: dt.date, span: Span, guess: str = "") -> "StatedDay":
        return cls(span, date.day, date.month, date.year, guess=guess)

    def next_date(self, earliest: dt.date) -> dt.date | None:
        """In its own year, or else the first from then on. None if it has no month, or there is no such date."""
        if not (self.day and self.month):
            return None
        year = self.year or earliest.year + ((self.month, self.day) < (earliest.month, earliest.day))
        try:
            return dt.date(year, self.month, self.day)
        except ValueError:
            return None


def spoken(date: dt.date) -> str:
    return f"{date:%A} {date.day} {date:%B %Y}"


def next_weekday(after: dt.date, weekday: int) -> dt.date:
    return after + dt.timedelta(days=(weekday - after.weekday() - 1) % 7 + 1)
