"""What each stage did, kept for inspection."""

from typing import Literal

from pydantic import Field

from triflow_graph.domain.money import Amount
from triflow_graph.domain.record import Record

Stage = Literal["retrieval", "planning", "governance"]
Step = Literal["route", "transport", "lodging", "meals", "activities"]

CLEAR_GAIN = 0.05


class Retrieval(Record):
    """One round of lookups. `complete` is false if a wider pass could find more."""

    breadth: int
    cities: tuple[str, ...]
    found: dict[str, int]
    dropped: dict[str, int] = Field(description="Rows set aside, by cause")
    complete: bool


class Decision(Record):
    """One turn of a planning step: what was suggested, and what the validator made of it."""

    step: Step
    attempt: int
    suggested: tuple[str, ...]
    objection: str | None = None
    committed: tuple[str, ...] = Field((), description="Empty while the step is still open")
    why: str | None = None


class Score(Record):
    """Compared in the order of its fields."""

    violations: int
    shortfall: float = Field(description="The summed size of the violations")
    unmet_wishes: int
    quality: float = Field(description="Worth of the places, less travel and idle time")
    cost: Amount

    def clearly_beats(self, other: "Score") -> bool:
        mine = (self.violations, self.shortfall, self.unmet_wishes)
        theirs = (other.violations, other.shortfall, other.unmet_wishes)
        if mine != theirs:
            return mine < theirs
        if self.quality >= other.quality + CLEAR_GAIN:
            return True
        return self.quality >= other.quality and self.cost < other.cost


class Ruling(Record):
    """Governance's answer to one proposal. `after` is None if the edits could not be applied."""

    round: int
    proposal: str
    accepted: bool
    reason: str
    before: Score
    after: Score | None = None


class WishReport(Record):
    """Whether the plan meets a wish, and the names of the places that meet it."""

    wish: str
    met: bool
    by: tuple[str, ...] = ()
    note: str = ""


class Round(Record):
    """The report with which a governance round opens."""

    number: int
    score: Score
    report: str


class Trace(Record):
    retrieval: tuple[Retrieval, ...] = ()
    planning: tuple[Decision, ...] = ()
    rounds: tuple[Round, ...] = ()
    governance: tuple[Ruling, ...] = ()
    ratings: dict[str, float] = Field({}, description="A model's marks against the wishes, from -1 to 1, by place id")
    minutes: dict[str, int] = Field({}, description="A model's estimates of how long a visit takes, by place id")
    doubts: tuple[str, ...] = Field((), description="What the validator handed back to the interpreter")


class StageUsage(Record):
    calls: int = 0
    tokens: int = 0
    input_tokens: int = 0
    output_tokens: int = Field(0, description="Reasoning included")
    fallbacks: int = 0
    outages: int = Field(0, description="Fall-backs because the server gave no answer")
    stalls: int = Field(0, description="Those of the outages in which it timed out")
    seconds: float = 0

    def __add__(self, other: "StageUsage") -> "StageUsage":
        sums = {name: value + getattr(other, name) for name, value in vars(self).items()}
        return StageUsage(**sums | {"seconds": round(sums["seconds"], 4)})


class Usage(Record):
    """Model calls, tokens, fall-backs to the rules, and seconds, by stage."""

    retrieval: StageUsage = StageUsage()
    planning: StageUsage = StageUsage()
    governance: StageUsage = StageUsage()
    fallbacks: tuple[str, ...] = Field((), description="Why each fall-back happened")

    @property
    def total(self) -> StageUsage:
        return self.retrieval + self.planning + self.governance

    def plus(self, stage: Stage, spent: StageUsage, fallbacks: tuple[str, ...] = ()) -> "Usage":
        return self.model_copy(update={stage: getattr(self, stage) + spent, "fallbacks": self.fallbacks + fallbacks})

    def after(self, stage: Stage, seconds: float) -> "Usage":
        """With only time spent, as in most steps."""
        spent: StageUsage = getattr(self, stage)
        return self.model_copy(update={stage: spent.model_copy(update={"seconds": round(spent.seconds + seconds, 4)})})
