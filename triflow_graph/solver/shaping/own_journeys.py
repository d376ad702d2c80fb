"""What the traveller said of a journey that the plan leaves to them."""

from triflow_graph.domain.places import Mode
from triflow_graph.domain.request import OwnTravel, Request, TimeRange
from triflow_graph.solver.shaping.base import Atlas, Shaped

_THERE_AND_BACK: tuple[Mode, ...] = ("drive", "ferry")  # whoever comes this way leaves this way
_WAYS = {"drive": "by car", "flight": "by air"}


def with_own_hours(request: Request, atlas: Atlas) -> Shaped | None:
    """With no leg to keep them, the hours for getting there and for heading home bound the stay itself."""
    update: dict[str, object] = {}
    said = []
    if request.arrive_by and not (request.origin or request.arrival):
        update |= {"arrival": OwnTravel(time=request.arrive_by), "arrive_by": None}
        said.append(f"starts when you arrive at {request.arrive_by:%H:%M}")
    window = request.return_window
    if window and window.latest < TimeRange().latest and not (request.finish or request.departure):
        update |= {"departure": OwnTravel(time=window.latest), "return_window": None}
        said.append(f"ends when you leave at {window.latest:%H:%M}")
    return Shaped(request.model_copy(update=update), f"The plan {' and '.join(said)}.") if said else None


def with_own_modes(request: Request, atlas: Atlas) -> Shaped | None:
    """Or a party that drives in would be met at the railway station."""
    ends = {"arrival": request.arrival, "departure": request.departure}
    unsaid = {name: travel for name, travel in ends.items() if travel and travel.mode is None}
    kept = [travel.mode for travel in ends.values() if travel and travel.mode in _THERE_AND_BACK]
    modes = kept or ([] if request.origin or request.stops > 1 else list(request.modes))
    if not unsaid or len(modes) != 1 or (mode := modes[0]) is None:
        return None
    update = {name: travel.model_copy(update={"mode": mode}) for name, travel in unsaid.items()}
    note = (
        f"Your {' and '.join(unsaid)} {'are' if len(unsaid) > 1 else 'is'} taken to be {_WAYS.get(mode, f'by {mode}')}."
    )
    return Shaped(request.model_copy(update=update), note)
