"""Settles what a request leaves to the planner, before a first plan is sought."""

from triflow_graph.runtime.run import Run
from triflow_graph.state import PlanningState, Update


def settle(state: PlanningState, run: Run) -> Update:
    request = state.reading.request
    if request is None or request.window is None:
        return {}
    return {"reading": state.reading.model_copy(update={"request": request.model_copy(update={"window": None})})}


def is_settled(state: PlanningState) -> str:
    return "choices" if state.halt else "settled"
