"""The start and the end of a turn, its questions, and the routes between stages."""

from collections.abc import Callable, Mapping

from langchain_core.messages import AIMessage, HumanMessage
from langgraph.types import interrupt

from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Result
from triflow_graph.errors import InputError
from triflow_graph.runtime.cache import clear_away
from triflow_graph.runtime.conversation import (
    MOST_ANSWERS,
    checked,
    fault_in,
    is_for_checking,
    new_turn,
    place_in_thread,
    received,
)
from triflow_graph.runtime.drafts import refuse_a_bad_edit
from triflow_graph.runtime.live import require_live_keys
from triflow_graph.runtime.pasting import asks_for_a_fix, wants_it_fixed
from triflow_graph.runtime.results import build_result
from triflow_graph.runtime.revisions import revised_result
from triflow_graph.runtime.run import Run, last_result
from triflow_graph.runtime.wishes import wishes_to_weigh
from triflow_graph.settings import Setup
from triflow_graph.state import TripState, Update
from triflow_graph.text.lists import words
from triflow_graph.text.names import fold

Checker = Callable[[Result | str, bool, Setup], Result]  # the plan, and whether to fix it

_APPROVING = words("ok okay yes yep true approve approved good great fine perfect lovely lgtm ahead")
_COURTESIES = words("that this it its thats is looks sounds all very thanks thank you please go to me the plan")
_REVIEW = 'Reply "ok" to approve this plan, or say what to change.'
_TO_APPROVE = 'To approve the plan as it is, reply "ok".'


def _opening(said: str | Request, state: TripState, run: Run) -> Update:
    if is_for_checking(said, state, run):
        return new_turn(state, run) | {
            "asked": said,
            "revising": False,
            "checking": True,
            "note": "Took a plan to check.",
        }
    asked, revising, answers = place_in_thread(said, state, run)
    note = "Took an answer." if answers else "Took a change to the plan." if revising else "Took a new request."
    return new_turn(state, run) | {"asked": asked, "revising": revising, "answers": answers, "note": note}


def _is_approval(said: str | Request) -> bool:
    """As in "ok" or "Looks good, thanks!", with no word that could ask for something."""
    if not isinstance(said, str) or "?" in said:
        return False
    meant = set(fold(said).split()) - _COURTESIES
    return bool(meant) and meant <= _APPROVING


def _approved(state: TripState) -> Update:
    """The plan under review stands, though the last change to it may have failed."""
    return {"result": state.kept or state.result, "kept": None, "reviewing": False, "asked": "", "note": "Approved."}


def after_opening(state: TripState) -> str:
    if state.checking:
        return "pasted plan"
    return "to read" if state.asked else "approved"


def begin(state: TripState, run: Run) -> Update:
    """Takes this turn's request, and clears what the thread's last turn left behind."""
    said = received(state)
    _ = run.pack, run.policy  # a bad one is refused before any model is paid
    require_live_keys(run)
    update = _approved(state) if state.reviewing and _is_approval(said) else _opening(said, state, run)
    if run.on_thread and state.request and isinstance(said, str):
        update["messages"] = [HumanMessage(said)]
    return update


def check_pasted(check: Checker, state: TripState, run: Run) -> Update:
    """The checked plan becomes the thread's, so that it can be fixed or changed."""
    text, latest = str(state.asked), last_result(run.parts, state)
    is_a_follow_up = asks_for_a_fix(text, latest)
    result = check(latest if latest and is_a_follow_up else text, is_a_follow_up or wants_it_fixed(text), run.setup)
    offer = '\nSay "fix it" to have it repaired.\n' * (result.status == "violations" and not is_a_follow_up)
    return {
        "result": result,
        "note": result.message,
        "checking": False,
        "unanswered": "",
        "kept": latest if result.itinerary is None else None,
        "messages": [AIMessage(result.to_markdown() + offer, response_metadata={"status": result.status})],
    }


def after_retrieval(state: TripState) -> str:
    return "no plan" if state.halt else "retrieved"


def after_planning(state: TripState, run: Run) -> str:
    """Retrieval is complete at its widest, which bounds this loop.

    A revised plan passed every check already, so it goes to governance only for a wish that is new or lost.
    """
    if state.halt:
        return "revised, or no plan" if state.retrievals[-1].complete else "widen"
    if state.reading.steer.stands:
        return "revised, or no plan"
    refuse_a_bad_edit(state, run)  # an edit to a paused run is routed here before it is saved
    is_revised = run.earlier and run.earlier.itinerary
    return "revised, or no plan" if is_revised and not (run.has_critic and wishes_to_weigh(state, run)) else "planned"


def answer(state: TripState, run: Run) -> Update:
    if run.on_thread and state.draft and not state.halt:
        refuse_a_bad_edit(state, run)
    saved = last_result(run.parts, state) if state.revising else None
    if saved and state.reading.steer.approves and not state.halt:  # as a model read it
        clear_away(state.turn)
        return _approved(state) | {
            "result": saved.model_copy(update={"usage": state.usage}),
            "messages": [AIMessage("Approved.")],
        }
    result = revised_result(saved, state, run) if saved else build_result(state, run)
    clear_away(state.turn)
    # A change that nothing understood is asked for again whole, so there is no text to add an answer to.
    is_open = result.status == "needs_input" and state.answers < MOST_ANSWERS and not (saved and result.unhandled)
    stands = saved and not result.itinerary and (saved.itinerary or not result.request)
    has_plan = bool(result.itinerary or (saved and stands and saved.itinerary))
    is_reviewed = run.settings.review and run.on_thread and has_plan
    if is_reviewed and result.status == "needs_input" and not is_open:
        result = result.model_copy(update={"message": f"{result.message} {_TO_APPROVE}"})
    reply = result.to_markdown() if state.messages and result.status != "needs_input" else result.message
    return {
        "result": result,
        "note": result.message,
        "reviewing": is_reviewed,
        "reviewed": state.draft if run.settings.review else None,
        "kept": _still_offering(saved, result) if saved and stands and not run.parts.saved else None,
        "unanswered": state.asked if is_open and isinstance(state.asked, str) else "",
        "messages": [AIMessage(reply, response_metadata={"status": result.status})],
    }


def _still_offering(saved: Result, refused: Result) -> Result:
    """The last good plan, from which an alternative to the change that failed can be taken."""
    return saved.model_copy(update={"alternatives": refused.alternatives}) if refused.alternatives else saved


def after_answer(state: TripState, run: Run) -> str:
    """An edit to a plan under review is routed here too, and goes back to be checked and shown."""
    if state.unanswered and run.on_thread:
        return "question"
    if not state.reviewing:
        return "done"
    if state.reviewed is None or state.halt:
        if state.draft != state.reviewed:
            raise InputError(
                "The last message made no new plan, so there is no draft to edit. Say the change in words."
            )
        return "to review"
    refuse_a_bad_edit(state, run)
    return "to review" if state.draft == state.reviewed else "edited"


def review(state: TripState, run: Run) -> Update:
    """Waits with the plan for `Command(resume="ok")`, or for a change in words."""
    shown = "\n".join(one.to_markdown() for one in (state.result, state.kept) if one)  # a refusal, and what stands
    said = _as_text(interrupt(f"{shown}\n{_REVIEW}"))
    while not _is_approval(said) and (fault := _fault_in_change(said, state, run)):
        said = _as_text(interrupt(f"{fault} {_REVIEW}"))
    return (_approved(state) if _is_approval(said) else _opening(said, state, run)) | {"messages": [HumanMessage(said)]}


def _fault_in_change(said: str, state: TripState, run: Run) -> str | None:
    if not said:
        return "The reply is empty."
    try:
        checked(said)
    except InputError as error:
        return str(error)
    return fault_in(said, state, run)


def ask(state: TripState, run: Run) -> Update:
    """Waits for `Command(resume=answer)`. A new message on the thread answers too, by way of `begin`."""
    question = state.result.message if state.result else ""
    said = _as_text(interrupt(question))
    # A failed step would be retried with the same answer for ever, so a bad one is refused here.
    for _ in range(MOST_ANSWERS):
        if (fault := fault_in(f"{state.unanswered}\n{said}", state, run)) is None:
            break
        said = _as_text(interrupt(f"{fault} {question}"))
    update = _opening(said, state, run)
    if update.get("answers"):
        update["usage"] = state.usage  # the caps on a model hold for the whole exchange
    return update | {"messages": [HumanMessage(said)] if said else []}


def _as_text(reply: object) -> str:
    parts = reply.values() if isinstance(reply, Mapping) else reply if isinstance(reply, list) else [reply]
    return "\n".join(str(part) for part in parts if part is not None).strip()
