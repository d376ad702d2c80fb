"""A block is the part of one day that the party spends in one city."""

from dataclasses import dataclass, replace

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.facts import Busy
from triflow_graph.domain.gates import Gate, own_arrival, own_departure, terminal
from triflow_graph.domain.openings import EARLIEST_OPENING, starts_at_opening
from triflow_graph.domain.outings import is_far_out
from triflow_graph.domain.places import Meal, Place, Point
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.days.under_way import what_is_left
from triflow_graph.solver.draft import Draft, first_days
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.routing.passages import Passage

_TO_BED = 45  # after a night arrival, from the terminal to the lodging
_AT_RECEPTION = 15
_TO_A_GATE = 60
_EARLY_FOR_A_DAY_OUT, _FIRST_SIGHTS = 7 * 60 + 30, 3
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
    may_go_far: bool = False  # the stay has a sight that is a day out


def owes_meal(trip: Trip, meal: Meal, day: int, leg_day: bool, ready: int, due: int) -> bool:
    """`ready` and `due` are the trip minutes between which the party is in town."""
    span = trip.meal_span(meal, day)
    if span is None:
        return False
    return not leg_day if trip.policy.full_days_only else ready <= span[0] and span[1] <= due


def stay_blocks(
    problem: Problem, city: str, days: range, passages: tuple[Passage | None, Passage | None], lodging: Place | None
) -> list[Block]:
    stay = _Stay(problem, city, days, *passages, lodging)
    return [stay.block(day) for day in days]


class _Stay:
    """The days in one city, between the way in and the way out."""

    def __init__(
        self,
        problem: Problem,
        city: str,
        days: range,
        inbound: Passage | None,
        outbound: Passage | None,
        lodging: Place | None,
    ) -> None:
        self.problem, self.trip, self.city, self.lodging = problem, problem.trip, city, lodging
        self.first, self.last, self.inbound, self.outbound = days[0], days[-1], inbound, outbound
        self.may_go_far = _has_a_day_out(problem, city)
        self.entry, self.exit = self._entry(), self._exit()
        self.lands = self.first + (inbound.nights_on_board if inbound else 0)
        # Trip minutes between which the party is in town.
        self.ready = self.first * DAY + inbound.ready if inbound else -DAY
        self.due = self.last * DAY + outbound.due if outbound else (self.last + 2) * DAY

    def _entry(self) -> Gate | None:
        if self.inbound is None:
            return own_arrival(self.trip, self.city) if self.first == 0 else None
        leg = self.inbound.legs[-1]
        buffer = self.trip.policy.buffer_after.get(leg.mode, 0)
        return Gate(self.inbound.arrive + buffer, terminal(self.trip, leg, "end"))

    def _exit(self) -> Gate | None:
        if self.outbound is None:
            return own_departure(self.trip, self.city) if self.last == self.trip.request.days - 1 else None
        leg = self.outbound.legs[0]
        buffer = self.trip.policy.buffer_before.get(leg.mode, 0)
        return Gate(self.outbound.depart - buffer, terminal(self.trip, leg, "start"))

    def block(self, day: int) -> Block:
        trip = self.trip
        inbound = self.inbound if day == self.first else None
        outbound = self.outbound if day == self.last else None
        (start, opens), (end, closes) = self._beginning(day), self._ending(day)
        meals, sights = self._owed(day, leg_day=bool(inbound or outbound))
        busy = (b for b in trip.busy(day) if b.place_in(self.city) and self.ready <= day * DAY + b.start <= self.due)
        neighbours = (inbound and inbound.origin, outbound and outbound.destination)
        block = Block(
            day,
            self.city,
            start,
            end,
            opens if day >= self.lands else 3 * DAY,
            closes,
            arrives=bool(self.entry and day == self.lands),
            departs=bool(self.exit and day == self.last),
            in_town=day >= self.lands,
            meals_owed=meals,
            sights_owed=sights,
            lodging=self.lodging,
            busy=tuple(busy),
            is_split=any(other in trip.stopovers for other in neighbours),
            may_go_far=self.may_go_far,
        )
        if progress := trip.request.progress:
            departures = inbound.depart if inbound else None, outbound.depart if outbound else None
            return what_is_left(block, trip, progress, departures)
        return block

    def _beginning(self, day: int) -> tuple[Point | None, int]:
        """Where the party is, and the first minute at which it may leave."""
        opens = self.trip.widest_bounds[0]
        if _may_start_at_a_gate(self.problem, self.city, day):
            opens = min(opens, EARLIEST_OPENING - _TO_A_GATE)
        if self.may_go_far and not self.trip.request.not_before:
            opens = min(opens, _EARLY_FOR_A_DAY_OUT)
        if self.entry:
            arrival = self.entry.minute - (day - self.first) * DAY
            if day == self.lands:
                return self.entry.point, arrival
            opens = max(opens, arrival + _TO_BED)
        return self.lodging, min([opens, *(one - _BEFORE_A_FIXED_TIME for one in _fixed_starts(self.problem, day))])

    def _ending(self, day: int) -> tuple[Point | None, int]:
        """Where the party must be, and by when."""
        if day == self.last:
            return (self.exit.point, self.exit.minute) if self.exit else (None, 2 * DAY)
        closes = 2 * DAY
        if self.exit:
            closes = min(closes, self.exit.minute + (self.last - day) * DAY - _TO_BED)
        if self.trip.is_back_for_bedtime and not _is_out_late(self.problem, day):
            closes = min(closes, self.trip.day_bounds[1])
        return self.lodging, closes

    def _owed(self, day: int, *, leg_day: bool) -> tuple[frozenset[Meal], int]:
        """The meals, and the number of sights."""
        if not self.problem.has_quota:
            return frozenset(), 0
        meals = (one for one in self.trip.policy.meals if owes_meal(self.trip, one, day, leg_day, self.ready, self.due))
        return frozenset(meals), 0 if leg_day else self.trip.sights_owed(day)


def _may_start_at_a_gate(problem: Problem, city: str, day: int) -> bool:
    asked = (problem.trip.world.places[one] for one in problem.trip.requested)
    sights = (place for place in asked if place.city == city and place.kind == "sight")
    return any(starts_at_opening(problem.trip, place, problem.minutes(place, None, day)) for place in sights)


def _has_a_day_out(problem: Problem, city: str) -> bool:
    """Whether a sight that was asked for, or one of the very best, is so far out that it takes an early start."""
    trip = problem.trip
    if not trip.policy.minds_comfort:
        return False
    best = (candidate.place for candidate in problem.leading(city, "sight")[:_FIRST_SIGHTS])
    asked = (trip.world.places[one] for one in trip.requested)
    return any(place.city == city and is_far_out(trip, place) for place in (*best, *asked))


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
