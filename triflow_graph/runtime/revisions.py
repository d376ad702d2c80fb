"""Weighs what a revision loses, and says what it changed."""

import math
from collections.abc import Iterator, Sequence

from triflow_graph.constraints.live import FairWeather
from triflow_graph.domain.changes import Change, changes_between
from triflow_graph.domain.history import history_after
from triflow_graph.domain.itinerary import Item, Itinerary
from triflow_graph.domain.money import format_money
from triflow_graph.domain.result import Alternative, Result
from triflow_graph.domain.rules import Table
from triflow_graph.domain.steering import Leaning
from triflow_graph.domain.trip import Trip
from triflow_graph.runtime.accounts import account_for
from triflow_graph.runtime.backdrops import map_fields
from triflow_graph.runtime.choices import with_choices
from triflow_graph.runtime.results import build_result
from triflow_graph.runtime.run import Run
from triflow_graph.solver.repair.leanings import nearest
from triflow_graph.solver.repair.nearby import Earlier
from triflow_graph.solver.score import Judged
from triflow_graph.state import TripState
from triflow_graph.text.lists import counted, joined, listed


def _lost(before: Itinerary, after: Itinerary) -> set[str | None]:
    return {item.source for item in before.items("visit", "meal", "stay", "leg")} - {i.source for i in after.items()}


def loss(trip: Trip, before: Itinerary, after: Itinerary) -> tuple[int, float]:
    """How many items are gone, and then how well known they are."""
    lost = _lost(before, after)
    places = (trip.world.places[one] for one in lost if one and one in trip.world.places)
    return len(lost), math.fsum(place.prominence or 0 for place in places)


def shut_out(trip: Trip, before: Itinerary, after: Itinerary) -> list[str]:
    """Sights lost to one day's closure or rain. Another day may have room, if its clock times give way."""
    dated = {place.id for closure in trip.request.closures if closure.date for place in trip.named(closure.place)}
    if FairWeather().applies(trip):
        dated.update(FairWeather().check(before, trip).items)
    gone = dated & _lost(before, after)
    return [item.source for item in before.items("visit") if item.source and item.source in gone]


def with_tables_traded(trip: Trip, plan: Itinerary) -> Itinerary:
    """The plan to stay close to. A restaurant that is asked for at another meal trades places with the one there."""
    request = trip.request
    is_same_trip = [day.date for day in plan.days[:1]] == [request.start]
    for rule in (one for one in request.rules if isinstance(one, Table) and one.date and is_same_trip):
        meals = [(day.date, item) for day in plan.days for item in day.of_kind("meal")]
        meals = [(date, item) for date, item in meals if not (request.progress and request.progress.holds(item))]
        asked = list(rule.asks_for(trip))
        moved = next((item for _, item in meals if item.source in asked), None)
        seated = [item for date, item in meals if moved and (date, item.meal) == (rule.date, rule.meal or moved.meal)]
        if moved and seated and seated[0] is not moved and not seated[0].pinned:
            plan = _traded(plan, moved, seated[0])
    return plan


def _traded(plan: Itinerary, first: Item, second: Item) -> Itinerary:
    def seat(item: Item) -> Item:
        other = second if item is first else first if item is second else None
        return other.model_copy(update={"meal": item.meal, "start": item.start, "end": item.end}) if other else item

    days = tuple(day.model_copy(update={"items": tuple(map(seat, day.items))}) for day in plan.days)
    return plan.model_copy(update={"days": days})


def _on_the_budget(result: Result, saved: Result, changes: Sequence[Change]) -> list[str]:
    """Nobody who asks for one more day expects another hotel, so the likely cause is named."""
    now, was, plan = result.request, saved.request, result.itinerary
    if not (now and was and plan) or now.budget is None or now.budget != was.budget:
        return []
    has_grown = now.days > was.days or now.people > was.people
    if not has_grown or not any(change.kind in ("replaced", "removed") for change in changes):
        return []
    limit = format_money(now.budget, now.currency or plan.currency)
    return [f"The budget is still {limit}. Giving a higher one with this change may keep more of the plan."]


def revised_result(latest: Result, state: TripState, run: Run) -> Result:
    """What follows `latest`: the changed plan or the reason why there is none, with the answers to any questions."""
    steer, saved = state.reading.steer, run.earlier or latest
    if steer.stands and not state.halt:
        result = _as_it_stands(saved, latest, state, run)
    else:
        result = _as_revision(build_result(state, run), latest, state, run)
    plan = result.itinerary
    if plan is None:
        return result
    accounts = (account_for(one, result, run.problem(state)) for one in steer.why)
    result = result.model_copy(update={"message": " ".join(filter(None, (result.message, *accounts)))})
    return with_choices(result, plan, steer.shopping, state, run) if steer.shopping else result


def _as_it_stands(saved: Result, latest: Result, state: TripState, run: Run) -> Result:
    """A plan that was gone back to, or only asked about, to the letter."""
    reading = state.reading
    turn = {"usage": state.usage, "unhandled": (*saved.unhandled, *reading.unhandled)}
    turn["assumptions"] = tuple(dict.fromkeys((*saved.assumptions, *reading.assumptions)))
    left = f"Not acted on: {listed(map(repr, reading.unhandled))}." if reading.unhandled else ""
    if not reading.steer.undo or saved.itinerary is None:
        return saved.model_copy(update=turn | {"message": left, "changes": ()})
    changes = changes_between(latest.itinerary, saved.itinerary) if latest.itinerary else ()
    total = format_money(saved.itinerary.total, saved.itinerary.currency)
    message = f"{_undid(latest, reading.steer.undo)} The plan is as it was before, at {total}. {left}".strip()
    turn |= map_fields(run.pack, saved.itinerary, saved.sources)
    return saved.model_copy(update=turn | {"message": message, "changes": changes}).as_revision_of(latest)


def _undid(latest: Result, steps: int) -> str:
    undone = [version.revised_by for version in reversed((*latest.history[1:], latest))][:steps]
    further = " No earlier plan is kept." if steps > len(latest.history) else ""
    return f"Undid {joined(repr(' '.join(words.split())) for words in undone)}.{further}"


def _as_revision(result: Result, latest: Result, state: TripState, run: Run) -> Result:
    """The result, with what changed since `latest` and what that costs."""
    saved = run.earlier if run.earlier and state.reading.steer.undo else latest
    result = result.model_copy(update={"history": history_after(saved), "revised_by": str(state.asked)})
    shown = latest if latest.itinerary or not latest.history else latest.history[-1]
    before, after = shown.itinerary, result.itinerary
    if before is None or result.status == "needs_input":
        return result
    if after is None:
        offered = tuple(_nearer(one, Earlier(before, shown.request), state, run) for one in result.alternatives)
        message = " ".join(("The plan stays as it was.", *_gone_without_them(before, result), result.message))
        return result.model_copy(update={"message": message, "alternatives": offered})
    changes = changes_between(before, after)
    lead = f"Made {counted(len(changes), 'change')}" if changes else "No stop had to move"
    if before.currency == after.currency and (more := after.total - before.total):
        lead += f", for {format_money(abs(more), after.currency)} {'more' if more > 0 else 'less'}"
    if state.reading.unhandled:
        lead += f"; not acted on: {listed([repr(phrase) for phrase in state.reading.unhandled])}"
    # Old wishes were weighed, or reported, when the plan was made.
    unhandled = (*state.reading.unhandled, *(phrase for phrase in saved.unhandled if phrase in result.unhandled))
    message = result.message if state.reading.wording else f"{lead}. {result.message}"
    update = {"changes": changes, "message": message, "unhandled": unhandled}
    update["assumptions"] = (*result.assumptions, *_on_the_budget(result, saved, changes))
    return result.model_copy(update=update).as_revision_of(shown)


def _gone_without_them(before: Itinerary, result: Result) -> Iterator[str]:
    progress = result.request.progress if result.request else None
    for leg in before.items("leg"):
        if progress and leg.start and not progress.holds(leg) and leg.start.replace(tzinfo=None) <= progress.free_from:
            yield f"{leg.name} at {leg.start:%H:%M} is missed."


def _nearer(offer: Alternative, earlier: Earlier, state: TripState, run: Run) -> Alternative:
    """An alternative is found from nothing, but whoever takes it wants to keep the plan that they have."""
    if run.out_of_time:
        return offer
    problem = run.problem_for(offer.request, run.world_for(state, offer.request))
    plan = nearest(problem, earlier, Leaning())
    return offer.model_copy(update={"itinerary": plan.itinerary}) if isinstance(plan, Judged) else offer
