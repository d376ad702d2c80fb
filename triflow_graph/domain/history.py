"""A result's earlier versions, and the way back to them."""

from triflow_graph.domain.result import Result
from triflow_graph.domain.steering import Steer
from triflow_graph.limits import MAX_UNDO_STEPS


def history_after(earlier: Result) -> tuple[Result, ...]:
    """The history of a result that follows `earlier`. A change that was not made is no step in it."""
    if earlier.itinerary is None:
        return earlier.history
    # Maps are most of a result's size, and are drawn again from the pack.
    version = earlier.model_copy(update={"history": (), "alternatives": (), "rows": (), "maps": ()})
    return (*earlier.history, version)[-MAX_UNDO_STEPS:]


def starting_from(latest: Result, steer: Steer) -> Result:
    """The result that a turn changes: the latest, an earlier version, or one of the alternatives."""
    if steps := min(steer.undo, len(latest.history)):
        return latest.history[-steps].model_copy(update={"history": latest.history[:-steps], "rows": latest.rows})
    if steer.take is not None and steer.take < len(latest.alternatives):
        chosen = latest.alternatives[steer.take]
        return latest.model_copy(update={"request": chosen.request, "itinerary": chosen.itinerary})
    return latest
