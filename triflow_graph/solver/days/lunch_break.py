"""An hour kept free at midday, for a lunch whose table is not yet chosen or is not in the data."""

from collections.abc import Sequence

from triflow_graph.domain.long_visits import is_long
from triflow_graph.domain.policy import MealTime
from triflow_graph.solver.days.model import DayModel, Node

_TO_LUNCH_MINUTES = 10


def starts_around(
    model: DayModel, order: Sequence[Node], ways: Sequence[int], lunch: MealTime | None, *, is_prompt: bool = False
) -> list[int] | None:
    """When each stop starts, with a break for any `lunch`. None if they do not fit. `ways` are in minutes.

    The break is put off as long as it can be, unless it `is_prompt`.
    """
    now, starts = model.block.opens, []
    for node, way in zip(order, ways, strict=False):
        start = node.start_after(now + way)
        if lunch and start is not None:
            is_last_chance = start + node.minutes + _TO_LUNCH_MINUTES > lunch.latest
            if is_last_chance or (is_prompt and now >= lunch.earliest):
                start = node.start_after(max(now + _TO_LUNCH_MINUTES, lunch.earliest) + lunch.minutes + way)
                lunch = None
        if start is None:
            return None
        starts.append(start)
        now = start + node.minutes
    return starts if not order or now + ways[-1] <= model.block.closes else None


def starts_with_free_lunch(model: DayModel, order: Sequence[Node]) -> list[int] | None:
    """For a day that has a `free_lunch`. None if its stops leave no time for it, and empty if they need no break."""
    if any(node.meal == "lunch" or is_long(model.trip, node.minutes) for node in order):
        return []
    ways, lunch = [link.minutes for link in model.links(order)], model.free_lunch
    return starts_around(model, order, ways, lunch, is_prompt=True) or starts_around(model, order, ways, lunch)
