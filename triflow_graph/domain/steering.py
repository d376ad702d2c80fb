"""What a message asks of a plan, beside any change to its request. None of it outlives the turn."""

import datetime as dt

from pydantic import Field

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.record import Record
from triflow_graph.limits import MAX_CHOICES

USUAL_CHOICES = 3


class Redeparture(Record):
    """The journey that leaves a city on a date is to leave between two clock minutes, both included."""

    origin: str
    date: dt.date
    earliest: int = 0
    latest: int = DAY


class Leaning(Record):
    """Which of the plans that meet the request will do. Places and legs are given by id."""

    passed_over: tuple[str, ...] = Field((), description="Not to be used, as a cheaper or a better one is wanted")
    held: dict[str, dt.date] = Field({}, description="To be used on that date only, as a booked stop is")
    kept: tuple[str, ...] = Field((), description="To stay in the plan")
    swapped: tuple[dt.date, dt.date] | None = Field(None, description="Two days that trade their stops")
    lightened: tuple[dt.date, ...] = Field((), description="Days that are to lose their lesser sights")
    vacated: tuple[str, ...] = Field((), description="Sights that go, with nothing in their place")
    leaving: Redeparture | None = None

    @property
    def asks_for_a_change(self) -> bool:
        """What is `held` may only be staying where it is."""
        return bool(self.passed_over or self.swapped or self.lightened or self.leaving)


class Shopping(Record):
    """A wish to see what else could stand in one spot of the plan."""

    instead_of: tuple[str, ...]
    count: int = Field(USUAL_CHOICES, ge=1, le=MAX_CHOICES)
    passed_over: tuple[str, ...] = ()


class Steer(Record):
    """`undo` and `take` say which plan the turn starts from, if not the latest."""

    undo: int = Field(0, ge=0, description="How many changes to take back")
    take: int | None = Field(None, ge=0, description="The index of one of the alternatives")
    leaning: Leaning = Leaning()
    shopping: Shopping | None = None
    why: tuple[str, ...] = Field((), description="The places and legs to account for")
    approves: bool = Field(False, description="The traveller accepts the plan, and asks for nothing")
    stands: bool = Field(False, description="Nothing is to be solved: the plan that it starts from is the answer")
