"""Retrieval: read the request, look up the rows in parallel, and validate them."""

import time
from collections import Counter
from collections.abc import Mapping

from langchain_core.messages import AIMessage, ToolMessage
from langgraph.types import Send

from triflow_graph.domain.dialogue import Reading
from triflow_graph.domain.rows import LIVE_LOOKUPS
from triflow_graph.domain.trace import Retrieval, StageUsage
from triflow_graph.nodes.locating import understood
from triflow_graph.runtime.conversation import checked
from triflow_graph.runtime.live import linked_home, live_calls, rooms_after_a_night_on_board, with_live_answers
from triflow_graph.runtime.readings import after_validation, situation_for
from triflow_graph.runtime.run import Run
from triflow_graph.runtime.vetting import named_cities
from triflow_graph.state import Halt, RetrievalState, TripState, Update
from triflow_graph.text.lists import listed
from triflow_graph.tools.lookups.receipts import LOOKUPS, Receipt, pack_receipts, with_earlier
from triflow_graph.tools.scope import WIDEST


def why_called(state: TripState) -> str:
    return "wider" if state.retrievals else "change" if state.revising else "new request"


def interpret(state: RetrievalState, run: Run) -> Update:
    asked = checked(state.request or state.asked)  # a fork may have put another request in its place
    if isinstance(asked, str):
        reading = run.agents.interpreter.read(asked, situation_for(state, run))
    else:
        reading = Reading(request=asked)
    return after_validation(reading, state, run) | {"asked": asked}


def after_reading(state: RetrievalState, run: Run) -> str:
    return "doubt" if state.reading.doubts else understood(state, run)


def hand_back(state: RetrievalState, run: Run) -> Update:
    """The validator's objections go back to whoever read the text."""
    doubts = state.reading.doubts
    note = f"Handed back: {' '.join(doubts)}"
    return {"doubted": state.reading, "attempt": state.attempt + 1, "doubts": (*state.doubts, *doubts), "note": note}


def dispatch(state: RetrievalState, run: Run) -> Update:
    request = state.reading.request
    # A plan being revised may run through any city of its region.
    scope = run.scope_for(state, request, WIDEST if state.revising else len(state.retrievals)) if request else None
    note = f"Looking up {listed(scope.stopovers)}, from {scope.first} to {scope.last}." if scope else ""
    return {"scope": scope, "halt": None, "dispatched": time.time(), "note": note}


def fan_out(state: RetrievalState, run: Run) -> list[Send]:
    """One call to each tool node, all at once. A live one is called only if it was asked for."""
    arguments = state.scope.arguments() if state.scope else {}
    located = [receipt.model_dump(mode="json") for receipt in state.receipts if receipt.lookup == "cities"]
    shown = {"settings": state.settings, "own_tools": state.own_tools, "receipts": located}
    shown["usage"] = state.usage.model_dump(mode="json")
    asked = {str(name): arguments for name in LOOKUPS} | live_calls(state, run)
    calls = ({"name": name, "args": args, "id": name} for name, args in asked.items())
    return [Send(str(call["name"]), {"lookups": [AIMessage("", tool_calls=[call])], **shown}) for call in calls]


def validate(state: RetrievalState, run: Run) -> Update:
    """Joins the tools' answers into the world that planning sees, and sets bad rows aside."""
    scope = state.scope
    if scope is None:
        raise RuntimeError("the lookups ran with no scope")
    artifacts = (message.artifact for message in state.lookups if isinstance(message, ToolMessage))
    answers = {one["lookup"]: Receipt.model_validate(one) for one in artifacts if "lookup" in one}
    # An earlier release's tool nodes answered from the pack, with a bare count.
    receipts = list(with_earlier((answers.get(one.lookup, one) for one in pack_receipts(scope)), run.earlier_rows))
    update: Update = {"receipts": receipts}
    waited = max(0, min(60, time.time() - state.dispatched))
    if live := [answers[name] for name in LIVE_LOOKUPS if name in answers]:
        update["receipts"] = with_live_answers(receipts, live, run)
        update |= linked_home(state, scope, update["receipts"], run)
        update["receipts"] = rooms_after_a_night_on_board(state.model_copy(update=update), run.patience - waited, run)
    receipts, world = update["receipts"], run.world(state.model_copy(update=update))
    retrieval = Retrieval(
        breadth=len(state.retrievals),
        cities=tuple(city for city in scope.stopovers if city in world.cities),
        found={receipt.lookup: receipt.count(run.pack, run.policy) for receipt in receipts},
        dropped=Counter(world.set_aside.values()),
        complete=scope.complete,
    )
    usage = state.usage.plus("retrieval", StageUsage(seconds=waited))
    update |= {"retrievals": [retrieval], "usage": usage}
    update["note"] = f"Rows found: {_counts(retrieval.found)}. Set aside: {_counts(retrieval.dropped) or 'none'}."
    if lacking := [city for city in named_cities(state.reading) if city not in world.cities]:
        reason = f"The lookup of cities returned nothing for {listed(lacking)}."
        update["halt"] = Halt(status="missing_data", reason=reason, diagnosable=False)
    return update


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts.items())
