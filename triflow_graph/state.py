"""The graph's state. It holds ids and small values. Of rows it keeps only those that no pack can give again."""

from collections.abc import Sequence
from typing import Annotated, Any, TypedDict, TypeVar

from langchain_core.messages import AnyMessage
from langgraph.channels import EphemeralValue
from langgraph.graph.message import add_messages
from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema

from triflow_graph.checking.submission import Submission
from triflow_graph.domain.dialogue import Choice, Intent, Proposal, Reading, WishVerdict
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.record import Record
from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Alternative, Result, Status
from triflow_graph.domain.trace import Decision, Retrieval, Round, Ruling, Usage
from triflow_graph.solver.draft import Commitments, Draft
from triflow_graph.tools.lookups.receipts import Receipt
from triflow_graph.tools.scope import Scope

T = TypeVar("T")


def append_new(log: Sequence[T], entries: Sequence[T] | None) -> list[T]:
    """None clears a log. A stage hands back the log it was given, which must not be added twice."""
    if entries is None:
        return []
    return list(entries) if list(entries[: len(log)]) == list(log) else [*log, *entries]


def latest(_: str, note: str) -> str:
    """The lookups run side by side, and each leaves a note."""
    return note


# Built once here, and not again inside each state that holds them. That saves a tenth of a command's start.
for _record in (Request, Itinerary, Result, Reading, Receipt):
    _record.model_rebuild()


class _Fields(BaseModel):
    model_config = ConfigDict(defer_build=True)  # a plan never needs the states of a check


class Halt(Record):
    """Why there is no plan. It is `diagnosable` if other requests are worth solving, to show what would work."""

    status: Status
    reason: str
    diagnosable: bool = True
    alternatives: tuple[Alternative, ...] = ()


class TripInput(_Fields):
    """A trip to plan, an answer to a question, or a change to the thread's plan."""

    # Shown as one text box, though a structured request is taken too. It lasts one step, so that
    # a refused request cannot shadow the thread's next message.
    request: Annotated[Any, WithJsonSchema({"type": "string"}), EphemeralValue] = Field(
        "", description='The trip in plain words, as in "Two days in Helsinki from 4 May, two of us, 600 euros"'
    )
    messages: Annotated[list[AnyMessage], add_messages] = Field([], description="For chat, in place of request")


class TripOutput(_Fields):
    result: Result | None = None
    messages: Annotated[list[AnyMessage], add_messages] = []


class Noted(_Fields):
    note: Annotated[str, latest] = Field("", description="What the last step did, in words")


class Evidence(Noted):
    """What retrieval hands on."""

    asked: str | Request = Field("", description="This turn's request, from either input field")
    reading: Reading = Field(default_factory=Reading)
    doubts: tuple[str, ...] = Field((), description="What the validator handed back to the interpreter")
    scope: Scope | None = None
    receipts: list[Receipt] = Field([], description="What the lookups answered. Planning sees no other rows.")
    retrievals: Annotated[list[Retrieval], append_new] = []
    halt: Halt | None = None
    usage: Usage = Usage()


class Planned(Noted):
    """What planning hands on. `draft` is the witness: a whole plan that extends the commitments."""

    reading: Reading = Field(default_factory=Reading)
    scope: Scope | None = None
    receipts: list[Receipt] = []
    draft: Draft | None = None
    commitments: Commitments = Commitments()
    ratings: dict[str, float] | None = None
    ratings_by_wish: dict[str, dict[str, float]] = Field({}, description="Those of the marks whose wish is known")
    intent: Intent = Field(default_factory=Intent)
    decisions: Annotated[list[Decision], append_new] = []
    halt: Halt | None = None
    usage: Usage = Usage()


class Governed(Noted):
    """What governance hands on."""

    draft: Draft | None = None
    verdicts: tuple[WishVerdict, ...] = ()
    rounds: Annotated[list[Round], append_new] = []
    rulings: Annotated[list[Ruling], append_new] = []
    usage: Usage = Usage()


class TripState(TripInput, TripOutput, Evidence, Planned, Governed):
    turn: str = Field("", description="Names this turn's rows in the process's cache")
    settings: dict[str, Any] = Field({}, description="What the turn's context set, for a resume that passes none")
    revising: bool = Field(False, description="Whether `asked` changes the thread's last result")
    checking: bool = Field(False, description="Whether `asked` is a plan to check, or a word to fix the last one")
    kept: Result | None = Field(None, description="The last good plan, while `result` is a change that was not made")
    unanswered: str = Field("", description="The text that an open question is about")
    own_tools: list[str] = Field([], description="The lookups that the turn began with tools of the user's for")
    answers: int = Field(0, description="How many questions this turn has had answered")
    reviewing: bool = Field(False, description="Whether the plan waits for a person's word")
    reviewed: Draft | None = Field(None, description="The draft of that plan, by which an edit to `draft` is noticed")


class RetrievalState(TripState):
    lookups: Annotated[list[AnyMessage], add_messages] = []
    dispatched: float = 0
    doubted: Reading | None = None
    attempt: int = 0


class PlanningState(TripState):
    choice: Choice | None = None
    attempt: int = 0
    objection: str | None = None
    accepted: tuple[str, ...] = ()
    candidate: Draft | None = None
    searches: Annotated[list[AnyMessage], add_messages] = []


class ReportState(TripState):
    report: str = ""


class GovernanceState(ReportState):
    proposals: tuple[Proposal, ...] = ()
    refused: tuple[tuple[Proposal, str], ...] = ()
    improved: bool = False


class CheckInput(_Fields):
    """A plan to check."""

    plan: Annotated[Any, WithJsonSchema({"type": "string"})] = Field(
        "", description="An itinerary as text, or the JSON of a saved result or of a benchmark's plan"
    )
    request: Annotated[Any, WithJsonSchema({"type": "string"}), EphemeralValue] = Field(
        "", description="What was asked for, in plain words. Without it, the plan speaks for itself."
    )
    fix: Annotated[bool, EphemeralValue] = Field(False, description="Repair the plan, changing as little as can be")


class CheckOutput(_Fields):
    result: Result | None = None


class Matched(Evidence):
    """What the retrieval of a check hands on."""

    submission: Submission | None = None


class CheckState(ReportState, CheckInput, Matched):
    saved: Result | None = Field(None, description="The plan, if it is a result of TriFlow's")
    fixing: bool = False
    repaired: Itinerary | None = None


class CheckRetrievalState(CheckState, RetrievalState):
    pass


class Update(TypedDict, total=False):
    """What a node may return. LangGraph drops a misspelt key in silence; the type checker does not."""

    messages: list[AnyMessage]
    result: Result | None
    note: str
    reviewing: bool
    reviewed: Draft | None
    doubts: tuple[str, ...]
    doubted: Reading | None
    intent: Intent
    searches: list[AnyMessage]
    verdicts: tuple[WishVerdict, ...]
    turn: str
    asked: str | Request
    settings: dict[str, Any]
    revising: bool
    checking: bool
    kept: Result | None
    unanswered: str
    answers: int
    reading: Reading
    scope: Scope | None
    receipts: list[Receipt]
    own_tools: list[str]
    retrievals: list[Retrieval] | None
    lookups: list[AnyMessage]
    dispatched: float
    halt: Halt | None
    usage: Usage
    draft: Draft | None
    commitments: Commitments
    ratings: dict[str, float] | None
    ratings_by_wish: dict[str, dict[str, float]]
    decisions: list[Decision] | None
    choice: Choice | None
    attempt: int
    objection: str | None
    accepted: tuple[str, ...]
    candidate: Draft | None
    rounds: list[Round] | None
    rulings: list[Ruling] | None
    report: str
    proposals: tuple[Proposal, ...]
    refused: tuple[tuple[Proposal, str], ...]
    improved: bool
    saved: Result | None
    fixing: bool
    submission: Submission | None
    repaired: Itinerary | None
