"""Solves the choices that a traveller asks to see for one spot of a plan."""

from collections.abc import Iterator
from itertools import islice

from triflow_graph.agents.interfaces import Situation
from triflow_graph.domain.clock import day_text
from triflow_graph.domain.itinerary import Item, Itinerary
from triflow_graph.domain.money import format_money
from triflow_graph.domain.result import Alternative, Result
from triflow_graph.domain.steering import Leaning, Shopping
from triflow_graph.runtime.run import Run
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.repair.leanings import nearest
from triflow_graph.solver.repair.nearby import Earlier
from triflow_graph.solver.score import Judged
from triflow_graph.state import TripState
from triflow_graph.text.lists import counted


def with_choices(result: Result, plan: Itinerary, shopping: Shopping, state: TripState, run: Run) -> Result:
    """The result as it is, with a whole plan for each thing that could stand in the spot."""
    from triflow_graph.agents.changes.bookings import without_claims_on  # its patterns are slow to load

    spot = next((item for item in reversed(list(plan.items())) if item.source in shopping.instead_of), None)
    if spot is None:
        return result
    trip = run.problem(state).trip
    request, leaning = without_claims_on(shopping.instead_of, trip, plan, Situation(run.today, run.cities(state)))
    problem = run.problem_for(request, trip.world, result.trace.ratings)
    leaning = leaning.model_copy(update={"passed_over": (*shopping.instead_of, *shopping.passed_over)})
    offered = tuple(islice(_others(problem, plan, spot, leaning), shopping.count))
    return result.model_copy(update={"alternatives": offered, "message": _on_offer(result, plan, spot, offered)})


def _others(problem: Problem, plan: Itinerary, spot: Item, leaning: Leaning) -> Iterator[Alternative]:
    request, most_legs = problem.trip.request, None
    while isinstance(found := nearest(problem, Earlier(plan, request), leaning), Judged):
        newcomer = _stand_in(spot, plan, found.itinerary)
        if newcomer is None or newcomer.source is None:
            return
        # Once the direct ways are used up, what is left is a detour.
        legs = len(list(found.itinerary.items("leg")))
        if most_legs is not None and legs > most_legs:
            return
        most_legs = max(legs, len(list(plan.items("leg"))))
        name = newcomer.title or newcomer.name
        if newcomer.destination != spot.destination:
            name += ", with a change"
        yield Alternative(change=_in_words(newcomer, name), name=name, itinerary=found.itinerary, request=request)
        branches = (place.id for place in problem.trip.world.places.values() if place.name == newcomer.name)
        leaning = leaning.model_copy(update={"passed_over": (*leaning.passed_over, newcomer.source, *branches)})


def _stand_in(spot: Item, before: Itinerary, after: Itinerary) -> Item | None:
    held = {item.source for item in before.items()}
    role = (spot.meal, spot.origin or spot.city)
    alike = [item for item in after.items(spot.kind) if (item.meal, item.origin or item.city) == role]
    return next((item for item in alike if item.source not in held), None)


def _in_words(item: Item, name: str) -> str:
    when = f" on {day_text(item.start)} at {item.start:%H:%M}" if item.start else ""
    if item.kind == "stay":
        return f"Stay at {name}"
    if item.kind == "leg":
        return f"Take the {name[0].lower()}{name[1:]}{when}"
    return f"Have {item.meal} at {name}{when}" if item.meal else f"Visit {name}{when}"


def _on_offer(result: Result, plan: Itinerary, spot: Item, offered: tuple[Alternative, ...]) -> str:
    if not offered:
        return f"{result.message} Nothing else in the data can take the place of {spot.name}.".strip()
    lines = (f"({number}) {one.name}, {_beside(one.itinerary, plan)}" for number, one in enumerate(offered, 1))
    choices = f"{counted(len(offered), 'choice')} in place of {spot.name}: {'; '.join(lines)}."
    return f'{result.message} {choices} To take one, say "take the first".'.strip()


def _beside(other: Itinerary, plan: Itinerary) -> str:
    more = other.total - plan.total
    if not more:
        return "for the same total"
    return f"{format_money(abs(more), plan.currency)} {'more' if more > 0 else 'less'}"
