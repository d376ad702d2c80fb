"""A block is the part of one day that the party spends in one city."""

from dataclasses import dataclass, replace

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.facts import Busy
from triflow_graph.domain.gates import Gate, own_arrival, own_departure, terminal
from triflow_graph.domain.openings import EARLIEST_OPENING, starts_at_opening
from triflow_graph.domain.places import Meal, Place, Point
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.days.under_way import what_is_left
from triflow_graph.solver.draft import Draft, first_days
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.routing.passages import Passage

_TO_BED = 45  # after a night arrival, from the terminal to the lodging
_AT_RECEPTION = 15
_TO_A_GATE = 60
_BEFORE_A_FIXED_TIME = 120  # how early the party will set out for one


@dataclass(slots=True, frozen=True)
class Block:
    """The party may leave `start` at clock minute `opens`, and must be at `end` by `closes`."""

    day: int
    city: str
    start: Point | None
    end: Point | None
    opens: int
    closes: int
    arrives: bool  # starts at a terminal
    departs: bool  # ends at a terminal
    in_town: bool  # false while the party is still on board
    meals_owed: frozenset[Meal]
    sights_owed: int
    lodging: Place | None = None
    busy: tuple[Busy, ...] = ()
    is_split: bool = False  # another city has a part of the same day
    came_from: Gate | None = None  # the terminal, if the block starts once the bags are at the lodging
    walked_km: float = 0  # earlier that day, on a trip that is under way


def owes_meal(trip: Trip, meal: Meal, day: int, leg_day: bool, ready: int, due: int) -> bool:
    """`ready` and `due` are the trip minutes between which the party is in town."""
    span = trip.meal_span(meal, day)
    if span is None:
        return False
    return not leg_day if trip.policy.full_days_only else ready <= span[0] and span[1] <= due


def stay_blocks(
    problem: Problem, city: str, days: range, passages: tuple[Passage | None, Passage | None], lodging: Place | None
) -> list[Block]:
    trip, (inbound, outbound) = problem.trip, passages
    policy, first, last = trip.policy, days[0], days[-1]
    entry = own_arrival(trip, city) if first == 0 else None
    if inbound:
        arrived = inbound.legs[-1]
        entry = Gate(inbound.arrive + policy.buffer_after.get(arrived.mode, 0), terminal(trip, arrived, "end"))
    leaving = own_departure(trip, city) if last == trip.request.days - 1 else None
    if outbound:
        buffer = policy.buffer_before.get(outbound.legs[0].mode, 0)
        leaving = Gate(outbound.depart - buffer, terminal(trip, outbound.legs[0], "start"))
    lands = first + (inbound.nights_on_board if inbound else 0)
    ready = first * DAY + inbound.ready if inbound else -DAY
    due = last * DAY + outbound.due if outbound else (last + 2) * DAY

    blocks = []
    for day in days:
        start: Point | None = lodging
        end: Point | None = lodging if day < last else None
        opens, closes = trip.widest_bounds[0], 2 * DAY
        if _may_start_at_a_gate(problem, city, day):
            opens = min(opens, EARLIEST_OPENING - _TO_A_GATE)
        if entry and day == lands:
            start, opens = entry.point, entry.minute - (day - first) * DAY
        elif entry:
            opens = max(opens, entry.minute - (day - first) * DAY + _TO_BED)
        if leaving and day == last:
            end, closes = leaving.point, leaving.minute
        elif leaving:
            closes = min(closes, leaving.minute + (last - day) * DAY - _TO_BED)
        if not (entry and day == lands) and (fixed := _fixed_starts(problem, day)):
            opens = min(opens, min(fixed) - _BEFORE_A_FIXED_TIME)
        if trip.is_back_for_bedtime and day < last and not _is_out_late(problem, day):
            closes = min(closes, trip.day_bounds[1])
        busy = [b for b in trip.busy(day) if b.place_in(city) and ready <= day * DAY + b.start <= due]
        neighbours = (
            inbound and day == first and inbound.origin,
            outbound and day == last and outbound.destination,
        )
        leg_day = bool((inbound and day == first) or (outbound and day == last))
        owed = [meal for meal in policy.meals if owes_meal(trip, meal, day, leg_day, ready, due)]
        blocks.append(
            Block(
                day,
                city,
                start,
                end,
                opens if day >= lands else 3 * DAY,
                closes,
                arrives=bool(entry and day == lands),
                departs=bool(leaving and day == last),
                in_town=day >= lands,
                meals_owed=frozenset(owed if problem.has_quota else ()),
                sights_owed=trip.sights_owed(day) if problem.has_quota and not leg_day else 0,
                lodging=lodging,
                busy=tuple(busy),
                is_split=any(other in trip.stopovers for other in neighbours),
            )
        )
    if progress := trip.request.progress:
        for index, block in enumerate(blocks):
            arriving = inbound.depart if inbound and block.day == first else None
            departing = outbound.depart if outbound and block.day == last else None
            blocks[index] = what_is_left(block, trip, progress, (arriving, departing))
    return blocks


def _may_start_at_a_gate(problem: Problem, city: str, day: int) -> bool:
    asked = (problem.trip.world.places[one] for one in problem.trip.requested)
    sights = (place for place in asked if place.city == city and place.kind == "sight")
    return any(starts_at_opening(problem.trip, place, problem.minutes(place, None, day)) for place in sights)


def _fixed_starts(problem: Problem, day: int) -> list[int]:
    """Of the day's events, tickets and booked tables."""
    date = problem.trip.dates[day]
    spans = (term.between for term in problem.timings if term.between and date in (term.dates or (date,)))
    return [busy.start for busy in problem.trip.busy(day)] + [first for first, last in spans if first == last]


def _is_out_late(problem: Problem, day: int) -> bool:
    """Whether a fixed time keeps the party out until bedtime or beyond."""
    ends = [start + _BEFORE_A_FIXED_TIME for start in _fixed_starts(problem, day)]
    return (
        max([*ends, *(busy.end + _TO_BED for busy in problem.trip.busy(day))], default=0) > problem.trip.day_bounds[1]
    )


def after_dropping_bags(trip: Trip, block: Block) -> Block:
    """The block that is left if the party goes to its lodging first. The same one, unless it arrives to stay."""
    if not block.arrives or block.departs or block.lodging is None or block.start is None:
        return block
    opens = block.opens + trip.hop(block.start, block.lodging).minutes + _AT_RECEPTION
    return replace(block, start=block.lodging, opens=opens, came_from=Gate(block.opens, block.start))


def draft_passages(problem: Problem, draft: Draft) -> list[Passage | None]:
    days = first_days(draft.route)
    return [problem.passage(one, day) if one else None for one, day in zip(draft.passages, days, strict=True)]


def draft_blocks(problem: Problem, draft: Draft) -> list[list[Block]]:
    """For each stay, one block for each of its days."""
    passages, days = draft_passages(problem, draft), first_days(draft.route)
    found = []
    for index, stay in enumerate(draft.stays):
        lodging = problem.trip.world.places[stay.lodging] if stay.lodging else None
        span = range(days[index], days[index + 1] + 1)
        blocks = stay_blocks(problem, stay.city, span, (passages[index], passages[index + 1]), lodging)
        found.append([after_dropping_bags(problem.trip, block) for block in blocks] if stay.drops_bags else blocks)
    return found
