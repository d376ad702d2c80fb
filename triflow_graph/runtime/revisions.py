"""Weighs what a revision loses, and says what it changed."""

import math
from collections.abc import Sequence

from triflow_graph.domain.changes import Change, changes_between
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.money import format_money
from triflow_graph.domain.result import Result
from triflow_graph.domain.trip import Trip
from triflow_graph.state import TripState
from triflow_graph.text.lists import listed


def _lost(before: Itinerary, after: Itinerary) -> set[str | None]:
    return {item.source for item in before.items("visit", "meal", "stay", "leg")} - {i.source for i in after.items()}


def loss(trip: Trip, before: Itinerary, after: Itinerary) -> tuple[int, float]:
    """How many items are gone, and then how well known they are."""
    lost = _lost(before, after)
    places = (trip.world.places[one] for one in lost if one and one in trip.world.places)
    return len(lost), math.fsum(place.prominence or 0 for place in places)


def shut_out(trip: Trip, before: Itinerary, after: Itinerary) -> list[str]:
    """Sights lost to one day's closure. Another day may have room, if its clock times give way."""
    dated = {place.id for closure in trip.request.closures if closure.date for place in trip.named(closure.place)}
    gone = dated & _lost(before, after)
    return [item.source for item in before.items("visit") if item.source and item.source in gone]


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


def as_revision(result: Result, saved: Result, state: TripState) -> Result:
    """The result, with what changed since `saved` and what that costs."""
    before, after = saved.itinerary, result.itinerary
    if before is None or result.status == "needs_input":
        return result
    if after is None:
        return result.model_copy(update={"message": f"The plan stays as it was. {result.message}"})
    changes = changes_between(before, after)
    lead = f"Made {len(changes)} change{'s' * (len(changes) > 1)}" if changes else "No stop had to move"
    if before.currency == after.currency and (more := after.total - before.total):
        lead += f", for {format_money(abs(more), after.currency)} {'more' if more > 0 else 'less'}"
    if state.reading.unhandled:
        lead += f"; not acted on: {listed([repr(phrase) for phrase in state.reading.unhandled])}"
    # Old wishes were weighed, or reported, when the plan was made.
    unhandled = (*state.reading.unhandled, *(phrase for phrase in saved.unhandled if phrase in result.unhandled))
    message = result.message if state.reading.wording else f"{lead}. {result.message}"
    update = {"changes": changes, "message": message, "unhandled": unhandled}
    update["assumptions"] = (*result.assumptions, *_on_the_budget(result, saved, changes))
    return result.model_copy(update=update).as_revision_of(saved)
