"""Gives a bed to a party that arrives by itself in the small hours."""

import datetime as dt

from triflow_graph.domain.clock import TOO_LATE_FOR_BED, day_text
from triflow_graph.domain.request import Request
from triflow_graph.limits import MAX_DAYS
from triflow_graph.solver.shaping.base import Atlas, Shaped


def with_a_bed_on_arriving(request: Request, atlas: Atlas) -> Shaped | None:
    """A hotel counts that night from the day before, so the trip starts then. It gives way to a tight budget."""
    arrival = request.arrival
    if arrival is None or arrival.minute >= TOO_LATE_FOR_BED or request.origin:
        return None
    if not 1 < request.days < MAX_DAYS or request.nights or not atlas.problem_for(request).trip.policy.minds_comfort:
        return None
    eve = request.start - dt.timedelta(days=1)
    after_midnight = arrival.model_copy(update={"after_midnight": True})
    longer = request.model_copy(update={"start": eve, "days": request.days + 1, "arrival": after_midnight})
    if not atlas.plan_for(longer, hurried=True):
        return None
    when = f"{arrival.time:%H:%M} on {day_text(request.start)}"
    return Shaped(longer, f"You arrive at {when}, so the plan starts with a room for the night of {day_text(eve)}.")
