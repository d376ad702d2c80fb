"""Which branch a plan means, where several places share a name."""

import datetime as dt

from triflow_graph.checking.outline import Outline, PlanEntry
from triflow_graph.domain.places import Place, Point, km_between
from triflow_graph.domain.trip import Trip

_LESS_KNOWN = 0.3  # of prominence


def choose_branches(outline: Outline, trip: Trip, start: dt.date | None) -> None:
    """By the stated position or length of the hop, or else one that is open then and near the stop before."""
    previous: Place | None = None
    hop_km: float | None = None
    for index, day in enumerate(outline.days):
        date = start and start + dt.timedelta(days=index)
        for position, entry in enumerate(day.mentions):
            if len(entry.branches) > 1:
                later = (one.place for one in day.mentions[position + 1 :] if one.place and not one.branches)
                entry.place = _likeliest(entry, trip, date, previous or next(later, None), hop_km)
            previous, hop_km = entry.place or previous, entry.km


def _is_a_branch_of(meant: Place, other: Place) -> bool:
    """A sight of another sort, or one far less known, only shares the name, however near or open it is."""
    is_as_known = (other.prominence or 0) >= (meant.prominence or 0) - _LESS_KNOWN
    return meant.kind != "sight" or (other.category == meant.category and is_as_known)


def _likeliest(entry: PlanEntry, trip: Trip, date: dt.date | None, beside: Place | None, hop_km: float | None) -> Place:
    def km_off(place: Place) -> float:
        if entry.position:
            return km_between(place, Point(name="", lat=entry.position[0], lon=entry.position[1])) or 0
        km = trip.hop(beside, place).stated_km if hop_km else beside and km_between(place, beside)
        return abs((km or 0) - (hop_km or 0))

    def is_shut(place: Place) -> bool:
        windows = trip.windows(place, date) if date and not entry.position else None
        if windows is None or entry.start is None:
            return windows == ()
        return not any(opens <= entry.start < closes and (entry.end or 0) <= closes for opens, closes in windows)

    is_located = bool(entry.position or hop_km)
    branches = [one for one in entry.branches if is_located or not entry.place or _is_a_branch_of(entry.place, one)]
    return min(branches, key=lambda place: (is_shut(place), km_off(place)))
