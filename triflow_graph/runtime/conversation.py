"""What a turn was sent, and whether it is a new trip, an answer to a question, or a change."""

import uuid
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from pydantic import ValidationError

from triflow_graph.agents.changes.intent import is_another_trip, is_new_trip
from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.reading.interpreter import RuleInterpreter, read_fields
from triflow_graph.domain.dialogue import Intent, Reading
from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Result
from triflow_graph.domain.trace import Usage
from triflow_graph.errors import InputError, describe
from triflow_graph.limits import MAX_REQUEST_CHARACTERS
from triflow_graph.runtime.pasting import asks_for_a_fix, is_a_pasted_plan
from triflow_graph.runtime.run import Run, last_result
from triflow_graph.solver.draft import Commitments
from triflow_graph.state import TripState, Update

MOST_ANSWERS = 3
_CLEARED: Update = {
    "reading": Reading(),
    "scope": None,
    "receipts": [],
    "halt": None,
    "draft": None,
    "commitments": Commitments(),
    "ratings": None,
    "ratings_by_wish": {},
    "intent": Intent(),
    "verdicts": (),
    "doubts": (),
    "reviewing": False,
    "reviewed": None,
    "checking": False,
    "usage": Usage(),
    "retrievals": None,
    "decisions": None,
    "rounds": None,
    "rulings": None,
}


def new_turn(state: TripState, run: Run) -> Update:
    """Names the turn, and clears what the thread's last one left behind."""
    update: Update = {"turn": uuid.uuid4().hex, "own_tools": list(run.parts.tools)}
    return update | _CLEARED if state.turn else update


def checked(request: Any) -> str | Request:
    """Text of a usable length, or a structured request. Raises InputError."""
    if isinstance(request, Request):
        return request
    if isinstance(request, Mapping):
        try:
            return Request.model_validate(dict(request))
        except ValidationError as error:
            raise InputError(f"The request cannot be used: {describe(error)}.") from error
    if not isinstance(request, str):
        raise InputError(f"The request should be text or an object, not {type(request).__name__}.")
    if not request.strip():
        raise InputError('The request is empty. Say where and when, as in "Two days in Helsinki from 4 May".')
    if len(request) > MAX_REQUEST_CHARACTERS:
        raise InputError(f"The request has {len(request):,} characters; the limit is {MAX_REQUEST_CHARACTERS:,}.")
    return request


def received(state: TripState) -> str | Request:
    """The `request` field, or else the last message if a person wrote it."""
    if state.request not in ("", None):
        return checked(state.request)
    last = state.messages[-1] if state.messages else None
    if not isinstance(last, HumanMessage):
        raise InputError('The request is empty. Give the graph {"request": "Two days in Helsinki from 4 May"}.')
    return checked(str(last.text))


def fault_in(text: str, state: TripState, run: Run) -> str | None:
    """What makes the text impossible, such as a 30 February, as far as the rules can tell."""
    try:
        read_fields(text, Situation(run.today, run.cities(state), run.earlier.request if run.earlier else None))
    except InputError as error:
        return str(error)
    return None


def _asked_about(messages: list[AnyMessage], situation: Situation) -> str:
    """With no checkpointer the client sends the whole chat, so the text under question is found in it."""
    exchanges = list(pairwise(messages[:-1]))[-2 * (MOST_ANSWERS + 1) :]
    open_text = ""
    for asked, reply in exchanges:
        if isinstance(asked, HumanMessage) and isinstance(reply, AIMessage):
            text = f"{open_text}\n{asked.text}".strip()
            open_text = text if _drew_a_question(text, reply, situation) else ""
    return open_text


def _drew_a_question(text: str, reply: AIMessage, situation: Situation) -> bool:
    """Our replies carry their status. Where a client has dropped it, the rules read the text again."""
    if status := reply.response_metadata.get("status"):
        return bool(status == "needs_input")
    try:
        return bool(RuleInterpreter().read(text, situation).questions)
    except InputError:
        return False


def is_for_checking(said: str | Request, state: TripState, run: Run) -> bool:
    """In a conversation, a pasted plan is checked, and "fix it" then repairs it."""
    if isinstance(said, Request) or run.parts.saved or not (run.on_thread or state.messages):
        return False
    situation = Situation(run.today, run.cities(state))
    return asks_for_a_fix(said, last_result(run.parts, state)) or is_a_pasted_plan(said, situation)


def _is_a_recall(said: str, saved: Result) -> bool:
    from triflow_graph.agents.changes.recall import is_a_recall  # its patterns would slow every first plan

    return is_a_recall(said, saved)


def place_in_thread(said: str | Request, state: TripState, run: Run) -> tuple[str | Request, bool, int]:
    """The text to read, whether it is a change, and how many answers it holds."""
    if isinstance(said, Request):
        return said, False, 0
    if run.parts.saved:
        return said, True, 0
    situation = Situation(run.today, run.cities(state))
    earlier = state.unanswered if state.turn else _asked_about(state.messages, situation)
    saved = last_result(run.parts, state)
    if not earlier and saved is None:
        return said, False, 0
    if saved and _is_a_recall(said, saved):
        return said, True, 0
    if saved and saved.request and is_new_trip(said, saved.request, situation):
        return said, False, 0
    if not earlier or (saved is None and is_another_trip(said, earlier, situation)):
        return said, saved is not None, 0
    return checked(f"{earlier}\n{said}"), saved is not None, state.answers + 1
