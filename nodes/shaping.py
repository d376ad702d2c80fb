"""Settles what a request leaves to the planner, before a first plan is sought."""

from triflow_graph.domain.money import format_money
from triflow_graph.domain.result import Alternative
from triflow_graph.runtime.run import Run, receipts_of
from triflow_graph.solver.shaping.steps import leaves_the_place_open, shaped, trips_to_choose
from triflow_graph.state import Halt, PlanningState, Update
from triflow_graph.text.lists import joined
from triflow_graph.tools.lookups.receipts import rescoped


def settle(state: PlanningState, run: Run) -> Update:
    asked, atlas = state.reading.request, run.atlas(state)
    if asked is None:
        raise RuntimeError("planning began with no request")
    if not leaves_the_place_open(asked):
        request, notes = shaped(asked, atlas)
    elif not (choices := trips_to_choose(asked, atlas)):
        reason = "No city in the data has a trip that meets this request. Name a destination to see what is in the way."
        return {"halt": Halt(status="missing_data", reason=reason, diagnosable=False)}
    elif run.settings.assume or len(choices) == 1:
        request = choices[0].request
        alone = " No other city in the data has a trip like it that meets the request." * (len(choices) == 1)
        notes = (f"The destination was chosen for you: {choices[0].name}.{alone}",)
    else:
        question = f"Where would you like to go: {joined(map(_with_its_cost, choices), 'or')}?"
        reading = state.reading.model_copy(update={"questions": (question,)})
        return {"reading": reading, "halt": Halt(status="needs_input", reason=question, alternatives=choices)}
    if request is asked:
        return {"note": "The request leaves no dates, destination or outings for the planner to choose."}
    scope = run.scope_for(state, request)
    reading = state.reading.model_copy(update={"request": request, "assumptions": (*state.reading.assumptions, *notes)})
    return {"reading": reading, "scope": scope, "receipts": list(rescoped(receipts_of(state), scope))}


def _with_its_cost(choice: Alternative) -> str:
    return f"{choice.name} ({format_money(choice.itinerary.total, choice.itinerary.currency)})"
