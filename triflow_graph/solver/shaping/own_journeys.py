"""What the traveller said of a journey that the plan leaves to them."""

import datetime as dt

from triflow_graph.domain.places import Mode
from triflow_graph.domain.request import OwnTravel, Request, TimeRange
from triflow_graph.domain.rules import HomeBy
from triflow_graph.solver.shaping.base import Shaped
from triflow_graph.text.modes import going_by

_HOURS_HOME = 3
_THERE_AND_BACK: tuple[Mode, ...] = ("drive", "ferry")  # whoever comes this way leaves this way


def with_own_journeys(request: Request) -> Shaped | None:
    notes = []
    for step in (_with_own_hours, _with_time_to_get_home, _with_own_modes):
        if decided := step(request):
            request = decided.request
            notes.append(decided.note)
    return Shaped(request, " ".join(notes)) if notes else None


def _with_own_hours(request: Request) -> Shaped | None:
    """With no leg to keep them, the hours for getting there and for heading home bound the stay itself."""
    update: dict[str, object] = {}
    said = []
    if request.arrive_by and not request.origin and (arrival := _moved(request.arrival, request.arrive_by)):
        update |= {"arrival": arrival, "arrive_by": None}
        said.append(f"starts when you arrive at {arrival.time:%H:%M}")
    window = request.return_window
    has_deadline = window and window.latest < TimeRange().latest and not request.finish
    if window and has_deadline and (departure := _moved(request.departure, window.latest)):
        update |= {"departure": departure, "return_window": None}
        said.append(f"ends when you leave at {departure.time:%H:%M}")
    return Shaped(request.model_copy(update=update), f"The plan {' and '.join(said)}.") if said else None


def _with_time_to_get_home(request: Request) -> Shaped | None:
    """The data cannot time the journey to a home that it lacks, so an allowance stands in."""
    on_the_last_day = (rule.time for rule in request.rules if isinstance(rule, HomeBy) and rule.date == request.end)
    deadline = next(filter(None, (request.home_by, *on_the_last_day)), None)
    if deadline is None or request.departure or not request.home:
        return None
    leaves = deadline.replace(hour=max(0, deadline.hour - _HOURS_HOME))
    allowed = f"To be home by {deadline:%H:%M}, {_HOURS_HOME} hours are allowed for the journey"
    note = f"{allowed}, so you leave at {leaves:%H:%M}. Say when you leave to change that."
    return Shaped(request.model_copy(update={"departure": OwnTravel(time=leaves)}), note)


def _moved(travel: OwnTravel | None, time: dt.time) -> OwnTravel | None:
    """None for a flight, a train or the like, whose own time stands."""
    if travel is None:
        return OwnTravel(time=time)
    return travel.model_copy(update={"time": time}) if travel.mode in (None, "drive") else None


def _with_own_modes(request: Request) -> Shaped | None:
    """Or a party that drives in would be met at the railway station."""
    ends = {"arrival": request.arrival, "departure": request.departure}
    unsaid = {name: travel for name, travel in ends.items() if travel and travel.mode is None}
    modes: list[Mode] = [mode for mode in _THERE_AND_BACK if any(one and one.mode == mode for one in ends.values())]
    if not (modes or request.origin or request.stops > 1):
        modes = list(request.modes)
    if not unsaid or len(modes) != 1:
        return None
    update = {name: travel.model_copy(update={"mode": modes[0]}) for name, travel in unsaid.items()}
    verbs = " and ".join({"arrival": "arrive", "departure": "leave"}[name] for name in unsaid)
    return Shaped(request.model_copy(update=update), f"It is assumed that you {verbs} {going_by(*modes)}.")
