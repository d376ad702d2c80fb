"""What the planner shows its agents, and what they answer. Ids in, ids out; code does the arithmetic."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from triflow_graph.domain.itinerary import Check
from triflow_graph.domain.places import Meal
from triflow_graph.domain.record import Record
from triflow_graph.domain.request import Request
from triflow_graph.domain.trace import Step


class Reading(Record):
    """An interpreter's answer. `request` is None while there are questions or unknown cities."""

    request: Request | None = None
    unhandled: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()
    unknown_cities: tuple[str, ...] = ()
    default: Request | None = Field(None, description="The request, if every question takes its default answer")
    default_assumptions: tuple[str, ...] = Field((), description="What those answers are, in sentences")


@dataclass(frozen=True)
class Option:
    """`cost` is in hundredths, for the party. `gain` is arbitration's mark, or an edit's likely gain."""

    id: str
    label: str
    cost: int = 0
    gain: float = 0


@dataclass(frozen=True)
class Question:
    """Pick `take` of the options, which come in arbitration's order."""

    title: str
    take: int
    options: tuple[Option, ...]


@dataclass(frozen=True)
class Offer:
    step: Step
    request: Request
    currency: str
    questions: tuple[Question, ...]
    objection: str | None = None  # the validator's answer to the last suggestion


class Choice(Record):
    """Ids in order of preference."""

    ids: tuple[str, ...]
    reason: str = ""
    by: str = "rules"


class Edit(Record):
    """`replace` needs old and new; `add` new and day; `move` old and day; `remove` old. Days count from 0."""

    action: Literal["replace", "add", "remove", "move"]
    old: str | None = None
    new: str | None = None
    day: int | None = None
    meal: Meal | None = None


class Proposal(Record):
    """Edits that are taken or refused together."""

    edits: tuple[Edit, ...]
    reason: str = ""


@dataclass(frozen=True)
class Spot:
    """A part of the plan, or with no `current` a gap in it, and what could go there.

    The cost and gain of each spare are the changes that taking it would bring.
    """

    day: int
    role: str  # leg, stay, visit, or the name of a meal
    current: Option | None
    spares: tuple[Option, ...]
    pinned: bool = False


@dataclass(frozen=True)
class Review:
    """A governance round's report. `money_left` is None with no budget, and negative when over it."""

    request: Request
    currency: str
    report: str
    money_left: int | None
    breaches: tuple[Check, ...]
    spots: tuple[Spot, ...]
    refused: tuple[tuple[Proposal, str], ...]  # earlier proposals, and why they were refused
