"""The wiring: retrieval, planning and governance, as in the paper's figure."""

from collections.abc import Hashable
from contextvars import Context
from functools import partial
from typing import Any, get_args

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Checkpointer

from triflow_graph.domain.result import Result
from triflow_graph.domain.trace import Step
from triflow_graph.lookup_graph import TOOL_NODES, StageGraph, add_lookups
from triflow_graph.nodes import governance, outcome, planning, retrieval, revision, shaping, wishes
from triflow_graph.nodes.notes import note_on
from triflow_graph.runtime.binder import Binder
from triflow_graph.runtime.drafts import with_names
from triflow_graph.settings import Settings, Setup
from triflow_graph.state import (
    CheckInput,
    Evidence,
    GovernanceState,
    Governed,
    Planned,
    PlanningState,
    RetrievalState,
    TripInput,
    TripOutput,
    TripState,
)

TripGraph = CompiledStateGraph[TripState, Settings, TripInput, TripOutput]


def _check(plan: Result | str, fix: bool, setup: Setup) -> Result:
    from triflow_graph.check_graph import check_once  # slow to load, and seldom needed

    # In a context of its own, or it would take on the thread's checkpointing.
    return Context().run(check_once, CheckInput(plan=plan, fix=fix), setup)


def _retrieval(bind: Binder) -> StageGraph:
    graph = StateGraph(RetrievalState, Settings, input_schema=TripState, output_schema=Evidence)
    for node in (retrieval.interpret, revision.read_change, retrieval.hand_back, retrieval.dispatch):
        graph.add_node(node.__name__, bind.node(node, "retrieval"), input_schema=RetrievalState)
    add_lookups(graph, bind, RetrievalState)
    readers: dict[Hashable, str] = {"new request": "interpret", "change": "read_change"}
    graph.add_conditional_edges(START, retrieval.why_called, readers | {"wider": "dispatch"})
    for reader in readers.values():
        graph.add_conditional_edges(
            reader,
            bind.router(retrieval.after_reading),
            {"understood": "dispatch", "doubt": "hand_back", "unknown city": "locate", "cannot plan": END},
        )
    for detour in ("hand_back", "locate"):
        graph.add_conditional_edges(detour, retrieval.why_called, readers)
    graph.add_conditional_edges("dispatch", bind.router(retrieval.fan_out), list(TOOL_NODES))
    graph.add_edge("validate", END)
    return graph.compile(name="retrieval")


def _planning(bind: Binder) -> StageGraph:
    graph = StateGraph(PlanningState, Settings, input_schema=TripState, output_schema=Planned)
    graph.add_node("settle", bind.node(shaping.settle, "planning", note_on), input_schema=PlanningState)
    for node in (planning.find_witness, planning.start_empty, wishes.rate_wishes):
        graph.add_node(node.__name__, bind.node(with_names(node), "planning"), input_schema=PlanningState)
    graph.add_node("stay_close", bind.node(with_names(revision.replan), "planning"), input_schema=PlanningState)
    graph.add_node("search_places", bind.search_node(), input_schema=PlanningState)
    graph.add_conditional_edges(
        START,
        bind.router(revision.starting_point),
        {"from nothing": "settle", "from a plan": "stay_close", "as it stands": END},
    )
    graph.add_conditional_edges(
        "settle",
        bind.router(planning.method),
        {"with a witness": "find_witness", "step by step": "start_empty", "choices": END},
    )
    onward: dict[Hashable, str] = {"found": _add_steps(graph, bind), "done": END}
    for start in ("find_witness", "start_empty", "stay_close"):
        graph.add_conditional_edges(start, bind.router(wishes.after_first_plan), onward | {"wishes": "rate_wishes"})
    graph.add_conditional_edges("rate_wishes", bind.router(wishes.after_rating), onward | {"search": "search_places"})
    graph.add_edge("search_places", "rate_wishes")
    return graph.compile(name="planning")


def _add_steps(graph: StateGraph[Any, Any, Any, Any], bind: Binder) -> str:
    """The five loops of suggest, validate and normalise. Returns the name of the first node."""
    steps = get_args(Step)
    for step, following in zip(steps, (*steps[1:], None), strict=True):
        suggest, validate, normalise = (f"{verb}_{step}" for verb in ("suggest", "validate", "normalise"))
        for name, node in ((suggest, planning.suggest), (validate, planning.validate), (normalise, planning.normalise)):
            graph.add_node(name, bind.node(with_names(partial(node, step)), "planning"), input_schema=PlanningState)
        graph.add_edge(suggest, validate)
        graph.add_conditional_edges(validate, planning.verdict, {"objection": suggest, "accepted": normalise})
        graph.add_edge(normalise, f"suggest_{following}" if following else END)
    return f"suggest_{steps[0]}"


def _governance(bind: Binder) -> StageGraph:
    graph = StateGraph(GovernanceState, Settings, input_schema=TripState, output_schema=Governed)
    for node in (governance.report, governance.check, governance.propose, governance.accept_or_refuse):
        graph.add_node(node.__name__, bind.node(with_names(node), "governance"), input_schema=GovernanceState)
    graph.add_conditional_edges(START, bind.router(governance.has_rounds), {"review": "report", "no rounds": END})
    graph.add_edge("report", "check")
    graph.add_edge("check", "propose")
    graph.add_edge("propose", "accept_or_refuse")
    graph.add_conditional_edges(
        "accept_or_refuse", bind.router(governance.go_on), {"improved": "report", "settled": END}
    )
    return graph.compile(name="governance")


def wire(bind: Binder, checkpointer: Checkpointer = None) -> TripGraph:
    graph = StateGraph(TripState, Settings, input_schema=TripInput, output_schema=TripOutput)
    graph.add_node("begin", bind.entry(outcome.begin), input_schema=TripState)
    graph.add_node("retrieval", bind.stage(_retrieval(bind)))
    graph.add_node("planning", bind.stage(_planning(bind)))
    graph.add_node("governance", bind.stage(_governance(bind)))
    graph.add_node("answer", bind.node(outcome.answer, None), input_schema=TripState)
    graph.add_node("ask", bind.node(outcome.ask, None), input_schema=TripState)
    graph.add_node("review", bind.node(outcome.review, None), input_schema=TripState)
    graph.add_node("check_pasted", bind.node(partial(outcome.check_pasted, _check), None), input_schema=TripState)
    graph.add_edge(START, "begin")
    onward: dict[Hashable, str] = {"to read": "retrieval", "pasted plan": "check_pasted"}
    for opening in ("begin", "review"):
        graph.add_conditional_edges(opening, outcome.after_opening, onward | {"approved": END})
    graph.add_conditional_edges("retrieval", outcome.after_retrieval, {"retrieved": "planning", "no plan": "answer"})
    graph.add_conditional_edges(
        "planning",
        bind.router(outcome.after_planning),
        {"planned": "governance", "widen": "retrieval", "revised, or no plan": "answer"},
    )
    graph.add_edge("governance", "answer")
    graph.add_conditional_edges(
        "answer",
        bind.router(outcome.after_answer),
        {"question": "ask", "to review": "review", "edited": "answer", "done": END},
    )
    graph.add_conditional_edges("ask", outcome.after_opening, onward)
    graph.add_edge("check_pasted", END)
    return graph.compile(checkpointer=checkpointer, name="triflow")
