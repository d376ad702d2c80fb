"""What the planner shows its agents, and what they answer. Ids in, ids out; code does the arithmetic."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol

from pydantic import Field

from triflow_graph.domain.itinerary import Check
from triflow_graph.domain.places import Meal, PlaceKind
from triflow_graph.domain.record import Record
from triflow_graph.domain.request import Request
from triflow_graph.domain.steering import Steer
from triflow_graph.domain.trace import Step
from triflow_graph.text.names import fold

Part = Literal["morning", "afternoon", "evening"]


class Reading(Record):
    """An interpreter's answer. `request` is None while there are questions or unknown cities."""

    request: Request | None = None
    unhandled: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()
    unknown_cities: tuple[str, ...] = ()
    default: Request | None = Field(None, description="The request, if every question takes its default answer")
    default_assumptions: tuple[str, ...] = Field((), description="What those answers are, in sentences")
    doubts: tuple[str, ...] = Field((), description="What the validator would have the interpreter look at again")
    answer: str = Field("", description="What a model wrote, kept only while it is doubted")
    language: str | None = Field(None, description="The traveller's, as an ISO 639-1 code, if a model told it")
    wording: dict[str, str] = Field({}, description="The summary's sentences in that language, by name")
    steer: Steer = Field(Steer(), description="What a change asks of the plan, beside its request")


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


def rows_for(alternatives: int) -> int:
    """How many places a model is shown of a search: a few, or within reason one for each alternative."""
    return max(8, min(alternatives, 16))


class Guidebook(Protocol):
    """What an agent may look up about the trip and the retrieved rows."""

    @property
    def words(self) -> str:
        """The traveller's own, or nothing for a structured request."""
        ...

    def outline(self) -> dict[str, str]:
        """For each day, its date and city, and what is settled for it."""
        ...

    def details(self, place_id: str, near: str | None = None) -> str:
        """A place's description, hours on the trip's days, and distance from the bed or from `near`.

        Nothing for any other id.
        """
        ...

    def sights(self) -> dict[str, list[str]]:
        """For each city, the names of the sights in the plan as it stands."""
        ...

    def place_ids(self) -> list[str]: ...

    def search(self, kind: PlaceKind | None, words: str, near: str | None = None, most: int | None = 8) -> list[Option]:
        """The `most` places that the words fit best, among all that the trip may use. None gives all that fit."""
        ...


@dataclass(frozen=True)
class Offer:
    step: Step
    request: Request
    currency: str
    questions: tuple[Question, ...]
    objection: str | None = None  # the validator's answer to the last suggestion
    attempt: int = 1
    guidebook: Guidebook | None = None


class Placement(Record):
    """A deliberate pick, with the day and the meal or the part of it that it is meant for. Days count from 0."""

    id: str
    day: int | None = None
    meal: Meal | None = None
    part: Part | None = None


class Choice(Record):
    """Ids in order of preference."""

    ids: tuple[str, ...]
    reason: str = ""
    by: str = "rules"
    placed: tuple[Placement, ...] = ()
    only: bool = Field(False, description="These sights are enough: add no others")


class Intent(Record):
    """What the agents meant, which a gain in score may not undo."""

    picks: tuple[Placement, ...] = ()
    enough: bool = Field(False, description="The plan has as many sights as the traveller wants")
    dropped: tuple[str, ...] = Field((), description="Places that were taken out for a wish")
    minutes: dict[str, int] = Field({}, description="A model's estimates of how long a visit takes")
    reasons: dict[str, str] = Field({}, description="An agent's own words for a pick, by place id")


class Ratings(Record):
    """A chooser's marks against the wishes, from -1 to 1, and its estimates of how long a visit takes, by place id."""

    marks: dict[str, float] = {}
    by_wish: dict[str, dict[str, float]] = Field({}, description="Those of the marks whose wish is known")
    minutes: dict[str, int] = {}


class Edit(Record):
    """`replace` needs old and new; `add` new and day; `move` old and day; `remove` old. Days count from 0."""

    action: Literal["replace", "add", "remove", "move"]
    old: str | None = None
    new: str | None = None
    day: int | None = None
    meal: Meal | None = None
    part: Part | None = Field(None, description="For a sight that comes in or moves")


class Proposal(Record):
    """Edits that are taken or refused together."""

    edits: tuple[Edit, ...]
    reason: str = ""
    wish: str | None = Field(None, description="The traveller's words that the edits serve")


class WishVerdict(Record):
    """A critic's word on one wish, for the plan as it stands. `by` are the ids of the places that meet it."""

    wish: str
    met: bool
    by: tuple[str, ...] = ()
    note: str = ""


def wish_meant(said: str, wishes: Iterable[str]) -> str | None:
    """The one wish that an agent's words stand for, though it may have copied less of it, or more."""
    words = fold(said)
    alike = [wish for wish in wishes if words and fold(wish) and (words in fold(wish) or fold(wish) in words)]
    return min(alike, key=lambda wish: abs(len(fold(wish)) - len(words)), default=None)


class Critique(Record):
    """A critic's whole answer. One that has no verdicts may give a list of proposals."""

    proposals: tuple[Proposal, ...] = ()
    verdicts: tuple[WishVerdict, ...] = ()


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
    round: int = 1
    guidebook: Guidebook | None = None
    favoured: tuple[Option, ...] = ()  # places that suit the wishes, and are not in the plan
    deliberate: frozenset[str] = frozenset()  # picks that only an edit for a wish may undo
    times: Mapping[str, str] = field(default_factory=dict)  # when each visit and meal starts and ends, by id
