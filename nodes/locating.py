"""Finds the cities that a request names and the pack lacks."""

from triflow_graph.runtime.lookups import look_up
from triflow_graph.runtime.run import Run
from triflow_graph.state import RetrievalState, Update
from triflow_graph.tools.scope import Scope


def understood(state: RetrievalState, run: Run) -> str:
    if state.reading.unknown_cities and "cities" in run.parts.tools and not state.receipts:
        return "unknown city"
    return "cannot plan" if state.halt else "understood"


def locate(state: RetrievalState, run: Run) -> Update:
    """Asks the user's `cities` tool about names that the pack lacks. The request is then read again."""
    request = state.reading.request
    first, last = (request.start, request.end) if request else (run.today, run.today)
    scope = Scope(stopovers=state.reading.unknown_cities, first=first, last=last)
    return {"receipts": [look_up("cities", scope, state, run)], "halt": None}
