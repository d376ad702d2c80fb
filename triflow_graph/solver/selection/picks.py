"""What passes between the integer programme and the scheduler."""

from dataclasses import dataclass, field
from typing import NamedTuple

from triflow_graph.domain.places import Meal
from triflow_graph.solver.draft import Guide, Route
from triflow_graph.solver.problem import Candidate
from triflow_graph.solver.routing.passages import Passage

KEEP_DAY_BONUS = 2.0
UNASKED_PENALTY = 6.0  # in a sparing search, more than any stop gains


class Slot(NamedTuple):
    """The meal, or with no meal the sights, of one day of one stay."""

    stay: int
    day: int
    meal: Meal | None


@dataclass
class Selection:
    route: Route
    passages: list[Passage | None]
    lodgings: list[Candidate | None]
    picks: dict[Slot, list[Candidate]]
    quotas: dict[tuple[int, int], int]  # by stay and day


class Cut(NamedTuple):
    """Places in slots, and passages or lodgings, that must not all be chosen together."""

    stops: tuple[tuple[Slot, str], ...]
    others: tuple[str, ...]


@dataclass
class Brief:
    """What one programme is asked for. `exhaustive` keeps every candidate that could matter."""

    required: frozenset[str]
    guide: Guide
    cap: int | None
    exhaustive: bool = False
    cuts: list[Cut] = field(default_factory=list)


def stop_bonus(guide: Guide, place_id: str, day: int, meal: Meal | None) -> float:
    unasked, kept = -UNASKED_PENALTY if guide.sparing else 0, guide.placed.get(place_id)
    if meal and kept and kept[0] != day and guide.sparing:
        return unasked  # or a hole would be filled with another day's table, and that day would get the newcomer
    bonus = guide.prefer.get(place_id, unasked)
    if kept and kept[0] == day:
        bonus += KEEP_DAY_BONUS * (1.5 if kept[1] == meal else 1)
    return bonus
