"""The wiring that planning and checking share."""

from typing import Any

from langgraph.graph import StateGraph
from langgraph.graph.state import CompiledStateGraph

from triflow_graph.domain.rows import LIVE_LOOKUPS, LiveLookup, Lookup
from triflow_graph.nodes import locating, retrieval
from triflow_graph.nodes.notes import note_on
from triflow_graph.runtime.binder import Binder
from triflow_graph.tools.lookups.receipts import LOOKUPS

StageGraph = CompiledStateGraph[Any, Any, Any, Any]
TOOL_NODES: tuple[Lookup | LiveLookup, ...] = (*LOOKUPS, *LIVE_LOOKUPS)


def add_lookups(graph: StateGraph[Any, Any, Any, Any], bind: Binder, state: type[Any]) -> None:
    """The tool nodes and their join, and the search for a city that the pack lacks."""
    for node in (locating.locate, retrieval.validate):
        graph.add_node(node.__name__, bind.node(node, "retrieval", note_on), input_schema=state)
    for name in TOOL_NODES:
        graph.add_node(name, bind.tool_node(name))
        graph.add_edge(name, "validate")
