"""The moves from which every repair is made: a critic's edit, the restoring of a revised plan, and `check --fix`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.dialogue import Part
from triflow_graph.domain.places import PlaceKind
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.days.blocks import draft_blocks
from triflow_graph.solver.days.model import EVENING, DayModel, keeps_pace
from triflow_graph.solver.draft import Draft, Stop, with_stay
from triflow_graph.solver.problem import Candidate, Problem
from triflow_graph.solver.routing.day_trips import parts_of_stay
from triflow_graph.text.names import fold

T = TypeVar("T")
StayDay = tuple[int, int]  # a stay, and a day within it

SHIFT_PENALTY = 1.5  # for each stop that a newcomer pushes off its time
_PARTS: dict[Part, range] = {
    "morning": range(12 * 60),
    "afternoon": range(13 * 60, EVENING),
    "evening": range(EVENING, 2 * DAY),
}
_RESTED_BY = 17 * 60


def inserted(order: Sequence[T], position: int, newcomer: T) -> list[T]:
    return [*order[:position], newcomer, *order[position:]]


def unused(problem: Problem, city: str, kind: PlaceKind, used_names: Iterable[str]) -> list[Candidate]:
    """The places that could come into a plan, best first."""
    used = set(map(fold, used_names))
    return [candidate for candidate in problem.candidates(city, kind) if fold(candidate.place.name) not in used]


def within_pace(problem: Problem, visit_minutes: Iterable[int]) -> bool:
    """Whether a day with visits of these lengths keeps to the traveller's pace."""
    return keeps_pace(problem, list(visit_minutes), problem.most_sights)


def day_models(problem: Problem, draft: Draft) -> dict[StayDay, DayModel]:
    """For each day of each stay on which the party is in town."""
    return {
        (index, offset): DayModel(problem, block)
        for index, blocks in enumerate(draft_blocks(problem, draft))
        for offset, block in enumerate(blocks)
        if block.in_town
    }


def stops_on(draft: Draft, day: StayDay) -> list[Stop]:
    return list(draft.stays[day[0]].days[day[1]])


def visit_minutes(model: DayModel, stops: Sequence[Stop]) -> list[int]:
    return [node.minutes for node in model.nodes(stops) if node.is_visit]


def with_stops(draft: Draft, day: StayDay, stops: Sequence[Stop]) -> Draft:
    """Makes these the day's stops, and leaves the other days alone."""
    stay = draft.stays[day[0]]
    days = (*stay.days[: day[1]], tuple(stops), *stay.days[day[1] + 1 :])
    return with_stay(draft, day[0], stay.model_copy(update={"days": days}))


def without_places(draft: Draft, places: set[str]) -> Draft:
    """Takes the visits and meals at these places out of every day."""
    for index, stay in enumerate(draft.stays):
        days = tuple(tuple(stop for stop in day if stop.place not in places) for day in stay.days)
        draft = with_stay(draft, index, stay.model_copy(update={"days": days}))
    return draft


def with_lodging(draft: Draft, index: int, lodging: str) -> Draft:
    """For that stay, and for the rest of it beyond a day trip."""
    for part in parts_of_stay(draft.route, index):
        draft = with_stay(draft, part, draft.stays[part].model_copy(update={"lodging": lodging}))
    return draft


def starts_in(trip: Trip, day: int, part: Part) -> range:
    """The minutes at which a visit in that part of the day may start. An afternoon begins after a midday rest."""
    starts = _PARTS[part]
    rests = (busy.end for busy in trip.busy(day) if part == "afternoon" and busy.at_lodging and busy.end <= _RESTED_BY)
    return range(max([starts.start, *rests]), starts.stop)


def best_insertion(
    model: DayModel, stops: Sequence[Stop], stop: Stop, part: Part | None = None
) -> tuple[float, list[Stop]] | None:
    """The best order that has room for the stop, with its worth less the upset to the others' times."""
    within = starts_in(model.trip, model.block.day, part) if part else None
    if within and within.start:
        stop = stop.model_copy(update={"at": within.start})  # or it would start as early as it can
    return max(_insertions(model, stops, stop, within), key=lambda pair: pair[0], default=None)


def _insertions(
    model: DayModel, stops: Sequence[Stop], stop: Stop, within: range | None
) -> Iterator[tuple[float, list[Stop]]]:
    *nodes, node = model.nodes([*stops, stop])
    for position in range(len(stops) + 1):
        order = inserted(stops, position, stop)
        trial, wanted = model.chain(inserted(nodes, position, node), [one.at for one in order])
        if outcome := model.evaluate(trial):
            starts = model.timetable(trial, wanted)
            shifted = sum(wish not in (None, start) for wish, start in zip(wanted, starts, strict=True))
            if within is None or starts[trial.index(node)] in within:
                yield outcome.value - SHIFT_PENALTY * shifted, order
