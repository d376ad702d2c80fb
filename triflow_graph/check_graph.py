"""The wiring of a check. It takes its lookups from retrieval, and its report and checks from governance."""

from collections.abc import Hashable
from functools import lru_cache
from typing import cast

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Checkpointer

from triflow_graph.domain.result import Result
from triflow_graph.lookup_graph import TOOL_NODES, StageGraph, add_lookups
from triflow_graph.nodes import checking, governance, outcome
from triflow_graph.nodes.notes import note_on
from triflow_graph.runtime.binder import Binder
from triflow_graph.settings import Parts, Settings, Setup
from triflow_graph.state import CheckInput, CheckOutput, CheckRetrievalState, CheckState, Matched

CheckGraph = CompiledStateGraph[CheckState, Settings, CheckInput, CheckOutput]


def _retrieval(bind: Binder) -> StageGraph:
    graph = StateGraph(CheckRetrievalState, Settings, input_schema=CheckState, output_schema=Matched)
    for node in (checking.read_plan, checking.match):
        graph.add_node(node.__name__, bind.node(node, "retrieval", note_on), input_schema=CheckRetrievalState)
    add_lookups(graph, bind, CheckRetrievalState)
    onward: dict[Hashable, str] = {name: name for name in TOOL_NODES}
    graph.add_edge(START, "read_plan")
    graph.add_conditional_edges(
        "read_plan", bind.router(checking.look_up_or_stop), onward | {"unknown city": "locate", "cannot plan": END}
    )
    graph.add_edge("locate", "read_plan")
    graph.add_edge("validate", "match")
    graph.add_edge("match", END)
    return graph.compile(name="retrieval")


def wire_check(bind: Binder, checkpointer: Checkpointer = None) -> CheckGraph:
    graph = StateGraph(CheckState, Settings, input_schema=CheckInput, output_schema=CheckOutput)
    graph.add_node("begin", bind.entry(checking.begin), input_schema=CheckState)
    graph.add_node("retrieval", bind.stage(_retrieval(bind)))
    for node in (governance.report, governance.check, checking.repair):
        graph.add_node(node.__name__, bind.node(node, "governance", note_on), input_schema=CheckState)
    graph.add_node("answer", bind.node(checking.answer, None, note_on), input_schema=CheckState)
    graph.add_edge(START, "begin")
    graph.add_edge("begin", "retrieval")
    graph.add_conditional_edges("retrieval", outcome.after_retrieval, {"retrieved": "report", "no plan": "answer"})
    graph.add_edge("report", "check")
    graph.add_conditional_edges("check", checking.after_check, {"broken": "repair", "settled": "answer"})
    graph.add_conditional_edges("repair", checking.after_repair, {"repaired": "report", "beyond repair": "answer"})
    graph.add_edge("answer", END)
    return graph.compile(checkpointer=checkpointer, name="check")


def check_once(start: CheckInput, setup: Setup) -> Result:
    """Runs a check that no checkpointer keeps."""
    return cast(Result, _shared_graph().invoke(start, context=cast(Settings, setup))["result"])


@lru_cache(maxsize=1)
def _shared_graph() -> CheckGraph:
    return wire_check(Binder(Setup(Settings(), Parts())), checkpointer=False)
