"""One block as a sequence of stops: whether it can be walked, when each starts, and what it is worth."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise
from typing import NamedTuple

from triflow_graph.domain.facts import Busy
from triflow_graph.domain.hops import NO_SERVICE, Hop, ride_over
from triflow_graph.domain.hours import Windows
from triflow_graph.domain.long_visits import is_long, meals_during
from triflow_graph.domain.openings import has_short_days
from triflow_graph.domain.outings import is_far_out
from triflow_graph.domain.places import Meal, Place, Point
from triflow_graph.domain.policy import MealTime
from triflow_graph.solver.adjoining import sequel_gain
from triflow_graph.solver.days.blocks import Block
from triflow_graph.solver.days.meals import around_the_journey
from triflow_graph.solver.days.punctuality import (
    haste_penalty,
    margin_for_booking,
    margin_for_event,
    margin_for_leaving,
)
from triflow_graph.solver.draft import Stop
from triflow_graph.solver.gains import (
    hop_penalty,
    idle_penalty,
)
from triflow_graph.solver.problem import Candidate, Problem
from triflow_graph.solver.rhythm import (
    NEVER_LATE,
    best_by,
    closing_day_penalty,
    hurried_meal_penalty,
    lateness_penalty,
    urgency,
    wrong_table_penalty,
)
from triflow_graph.solver.variety import Menu, kind_that_palls, like_sight_penalty

_ORDERING_STEPS = 20_000
BRIEF_MINUTES = 25
EVENING = 18 * 60  # a visit that is wanted from then on may end after the usual hours for sights
# A way that breaks a limit is dear and not impossible, so that the search can mend it with a stop on the way.
_BARRED = 60.0
_OFF_THE_LINES = 5.0  # for a party that goes by public transport, a way that the timetable does not serve
_BEFORE_BREAKFAST = 3.0
_A_THIRD_SIGHT, _WITH_A_JOURNEY = 20.0, 25.0  # on a day out; each more than a sight gains
_SETTLING_IN = 45  # minutes after an arrival in which no stop is late
_MOST_BLOCKS_A_DAY = 3
_MORE_ON_A_THIN_DAY, _THIN_DAY_MINUTES = 2, 255
_SHORT_DAY_MINUTES = 300  # of visits


def keeps_pace(problem: Problem, visit_minutes: Sequence[int], most: int) -> bool:
    """Two brief stops count as one sight, or a day of squares and statues would be over by lunch.

    A visit that takes most of the day is its only one.
    """
    if problem.sight_cap and len(visit_minutes) > problem.sight_cap:
        return False
    if len(visit_minutes) > 1 and is_long(problem.trip, max(visit_minutes)):
        return False
    if len(visit_minutes) > 1 and sum(visit_minutes) > _SHORT_DAY_MINUTES and has_short_days(problem.trip):
        return False
    brief = sum(minutes <= BRIEF_MINUTES for minutes in visit_minutes)
    beyond = len(visit_minutes) - most - min(brief, most) // 2
    return beyond <= 0 or (beyond <= _MORE_ON_A_THIN_DAY and _is_thin(problem, visit_minutes, most))


def _is_thin(problem: Problem, visit_minutes: Sequence[int], most: int) -> bool:
    """Whether a pace that nobody asked for would end a day of short visits in the early afternoon."""
    trip = problem.trip
    is_assumed = trip.policy.minds_comfort and trip.pace is None and most == problem.most_sights
    return is_assumed and sum(visit_minutes) <= _THIN_DAY_MINUTES


class Link(NamedTuple):
    minutes: int
    penalty: float
    fare: int
    hop: Hop


@dataclass(slots=True, eq=False)
class Node:
    """A stop that the day might make, one of the traveller's own events, or one of the day's two ends."""

    point: Point | None
    key: str = ""
    meal: Meal | None = None
    minutes: int = 0
    starts: Windows = ()
    gain: float = 0
    cost: int = 0
    kind: str | None = None  # like sights share a kind
    is_visit: bool = False
    event: Busy | None = None
    is_far_out: bool = False
    best_by: int = NEVER_LATE
    urgency: float = 1
    margin: int = 0  # how many minutes early the party likes to be there
    links: dict["Node", Link] = field(default_factory=dict)
    sameness: float = 0  # what `gain` has lost to like stops on other days

    def weigh_against(self, sameness: float) -> None:
        self.gain, self.sameness = self.gain + self.sameness - sameness, sameness

    def expect_early(self, margin: int) -> None:
        """A fixed start is then always past `best_by`, so that other stops need no test for a margin."""
        if margin:
            self.margin, self.best_by = margin, self.starts[0][0] - margin

    def penalty_if_late(self, arrival: int, start: int) -> float:
        if self.margin:
            return haste_penalty(self.margin, start - arrival)
        return self.urgency * lateness_penalty(start - self.best_by)

    def start_after(self, arrival: int) -> int | None:
        """When the stop opens, or else the first five-minute mark at which it can start."""
        for earliest, latest in self.starts:
            if arrival <= earliest:
                return earliest
            if (marked := arrival + -arrival % 5) <= latest:
                return marked
        return None

    def last_start(self, limit: int) -> int:
        """The latest arrival that lets the stop start by `limit`; very early if there is none."""
        for earliest, latest in reversed(self.starts):
            if earliest <= limit:
                return max(earliest, min(latest, limit) // 5 * 5)
        return -10_000


class Outcome(NamedTuple):
    value: float
    cost: int


def _lasting(node: Node, minutes: int | None) -> Node:
    if minutes is None or minutes == node.minutes:
        return node
    longer = max(0, minutes - node.minutes)
    starts = tuple((first, last - longer) for first, last in node.starts if first <= last - longer)
    return replace(node, minutes=minutes, starts=starts)


def _walked(link: Link) -> float:
    return link.hop.walked_km


class DayModel:
    """An order of nodes must hold all of `events`. A draft does not list them; `chain` puts them in."""

    def __init__(self, problem: Problem, block: Block) -> None:
        self.problem, self.block, self.trip = problem, block, problem.trip
        self.first, self.last = Node(block.start), Node(block.end, margin=margin_for_leaving(self.trip, block))
        self._best_over_by = block.closes - self.last.margin
        self._fare = self.trip.cents(self.trip.ride_fare(block.city))
        self._day_opens = max(block.opens, self.trip.day_bounds[0])
        self._date = self.trip.dates[block.day]
        self.with_bags = self._link_by(self.trip.hop(block.came_from.point if block.came_from else None, block.start))
        self._alike: dict[tuple[Node, Node], float] = {}
        self._sequels: dict[tuple[Node, Node], float] = {}
        self.walk_km = problem.walk_cap
        if self.walk_km is not None:
            self.walk_km = self.walk_km / (_MOST_BLOCKS_A_DAY if block.is_split else 1) - _walked(self.with_bags)
            self.walk_km -= block.walked_km
        self._moved = {meal: around_the_journey(self.trip, block, meal) for meal in self.trip.policy.meals}
        self.events = [node for node in map(self._event, block.busy) if self._is_held(node)]
        self.free_lunch = self._free_lunch()

    def _free_lunch(self) -> MealTime | None:
        """Where the data has nowhere to eat, the time to keep free for lunch."""
        trip, block = self.trip, self.block
        if not (trip.policy.minds_comfort and "lunch" in trip.policy.meals):
            return None
        time = None if trip.world.places_in(block.city, "restaurant") else trip.meal_time("lunch", block.day)
        return time if time and block.opens <= time.earliest else None

    def _event(self, busy: Busy) -> Node:
        place = (self.block.lodging if busy.at_lodging else None) or busy.place_in(self.block.city)
        key, at = f"event/{busy.title}/{busy.start}", (busy.start, busy.start)
        node = Node(place, key, None, busy.end - busy.start, (at,), event=busy)
        node.expect_early(margin_for_event(self.trip, busy, place))
        return node

    def _is_held(self, event: Node) -> bool:
        """A daily habit gives way to a journey."""
        return not (event.event and event.event.if_in_town) or self.evaluate([event]) is not None

    def node(self, candidate: Candidate, meal: Meal | None, bonus: float = 0) -> Node:
        place, problem, day = candidate.place, self.problem, self.block.day
        starts, minutes = problem.starts(place, meal, day, self.moved_hours(meal)), problem.minutes(place, meal, day)
        kind = None if meal else kind_that_palls(self.trip, place)
        gain = candidate.gain + bonus - closing_day_penalty(self.trip, place, day)
        gain -= wrong_table_penalty(self.trip, place, meal) + hurried_meal_penalty(self.trip, place, meal, day)
        cost = problem.cost(candidate, meal)
        node = Node(place, candidate.key, meal, minutes, starts, gain, cost, kind, is_visit=meal is None)
        node.is_far_out = self.block.may_go_far and is_far_out(self.trip, place)
        if node.is_far_out and (self.block.arrives or self.block.departs):
            node.gain -= _WITH_A_JOURNEY
        node.best_by = max(best_by(self.trip, day, place, meal, minutes), self.block.opens + _SETTLING_IN)
        node.urgency = 1 if meal else urgency(self.trip, place)
        if meal == "lunch" and self.block.may_go_far and not self.block.arrives:  # it is late only for want of better
            node.best_by = min(node.best_by, (self.trip.meal_time(meal, day) or self.trip.policy.meals[meal]).latest)
        node.expect_early(margin_for_booking(self.trip, place, starts))
        return node

    def moved_hours(self, meal: Meal | None) -> MealTime | None:
        return self._moved.get(meal) if meal else None

    def nodes(self, stops: Sequence[Stop]) -> list[Node]:
        return [self._node_of(stop) for stop in stops]

    def _node_of(self, stop: Stop) -> Node:
        candidate = self.problem.candidate(stop.place)
        node = self.node(candidate, stop.meal)
        if stop.at is not None and (not node.starts if stop.meal else stop.at >= EVENING):
            moved = self.moved_hours(stop.meal)
            node.starts = self.problem.find_starts(candidate.place, stop.meal, self.block.day, moved, is_kept=True)
        return _lasting(node, stop.minutes)

    def chain(self, nodes: Sequence[Node], wanted: Sequence[int | None]) -> tuple[list[Node], list[int | None]]:
        """The stops with the events among them, and the minute wanted for each."""
        order: list[tuple[Node, int | None]] = []
        waiting = list(self.events)
        for node, wish in zip(nodes, wanted, strict=True):
            while waiting and not self._goes_first([one for one, _ in order], node, wish, waiting[0]):
                order.append((waiting.pop(0), None))
            order.append((node, wish))
        order += [(event, None) for event in waiting]
        return [node for node, _ in order], [wish for _, wish in order]

    def _goes_first(self, done: list[Node], node: Node, wish: int | None, event: Node) -> bool:
        is_wanted_later = wish is not None and wish >= event.starts[0][0]
        return not is_wanted_later and self.evaluate([*done, node, event]) is not None

    def _link_by(self, hop: Hop) -> Link:
        fare = self._fare if hop.mode == "ride" and hop.km is not None else 0
        if hop.mode == "transit" or hop.fare:
            fare = self.trip.cents(self.trip.transit_fare(self.block.city, hop.fare))
        is_unwanted = hop.note == NO_SERVICE and self.trip.moving.by_transit
        return Link(hop.minutes, hop_penalty(hop, self.trip.policy) + _OFF_THE_LINES * is_unwanted, fare, hop)

    def link(self, before: Node, after: Node) -> Link:
        link = before.links.get(after)
        if link is None:
            link = self._link_by(self.trip.hop(before.point, after.point, self._date))
            if self.problem.hop_caps and self.is_too_long(link.hop) and not self._touches_terminal(before, after):
                link = link._replace(penalty=link.penalty + _BARRED)
            before.links[after] = link
        return link

    def is_too_long(self, hop: Hop) -> bool:
        """Whether it breaks a limit on the way between two stops."""
        caps = self.problem.hop_caps
        return hop.km is not None and any(hop.minutes > cap.minutes or hop.length_km > cap.km for cap in caps)

    def _touches_terminal(self, before: Node, after: Node) -> bool:
        block = self.block
        return (before is self.first and block.arrives and not block.came_from) or (
            after is self.last and block.departs
        )

    def links(self, nodes: Sequence[Node]) -> list[Link]:
        """To each stop and then to the day's end. Past the day's limit on walking, the longest walks are ridden."""
        links, before = [], self.first
        for node in (*nodes, self.last):
            links.append(before.links.get(node) or self.link(before, node))
            before = node
        while self.walk_km is not None and sum(map(_walked, links)) > max(0, self.walk_km):
            longest = max(range(len(links)), key=lambda index: _walked(links[index]))
            ride = self._link_by(ride_over(links[longest].hop.km or 0))
            is_barred = self.trip.moving.walks_all_the_way or links[longest].penalty > _BARRED
            links[longest] = ride._replace(penalty=ride.penalty + _BARRED * is_barred)
        return links

    def _breaks_an_order(self, nodes: Sequence[Node]) -> bool:
        ids = [node.point.id for node in nodes if node.point and not node.event]
        pairs = list(combinations(ids, 2))
        return any(a in order.then and b in order.first for order in self.problem.orders for a, b in pairs)

    def evaluate(self, nodes: Sequence[Node]) -> Outcome | None:
        """None if the stops cannot be made in this order."""
        if self.problem.orders and self._breaks_an_order(nodes):
            return None
        now, free, value, cost = self.block.opens, self._day_opens, 0.0, self.with_bags.fare
        kinds: list[str] = []
        table: Node | None = None
        links, policy = self.links(nodes), self.trip.policy
        for node, (minutes, penalty, fare, _) in zip(nodes, links, strict=False):
            start = node.start_after(now + minutes)
            if start is None:
                return None
            idle = start - minutes - (now if now > free else free)
            value += node.gain - penalty - idle_penalty(idle, node.meal, policy)
            if start > node.best_by:
                value -= node.penalty_if_late(now + minutes, start)
            if node.kind:
                value -= like_sight_penalty(node.kind, kinds.count(node.kind), policy)
                kinds.append(node.kind)
            elif node.meal and node.point and policy.minds_comfort:
                value -= self._repeats(table, node) if table else 0
                table = node
            cost += node.cost + fare
            now = start + node.minutes
        minutes, penalty, fare, _ = links[-1]
        if nodes and now + minutes > self._best_over_by:
            if now + minutes > self.block.closes:
                return None
            value -= haste_penalty(self.last.margin, self.block.closes - now - minutes)
        if self.trip.on_request:
            value -= _BEFORE_BREAKFAST * next((i for i, node in enumerate(nodes) if node.meal == "breakfast"), 0)
        if self.block.may_go_far:
            value -= self.weariness(nodes)
        return Outcome(value - penalty + self.coherence(nodes), cost + fare)

    def coherence(self, nodes: Sequence[Node]) -> float:
        """How well each sight follows the one before."""
        value, known = 0.0, self._sequels
        for pair in pairwise([node for node in nodes if node.is_visit]):
            if pair not in known:
                sights = [node.point for node in pair if isinstance(node.point, Place)]
                known[pair] = sequel_gain(self.problem, *sights)
            value += known[pair]
        return value

    def weariness(self, nodes: Sequence[Node]) -> float:
        """A day with a far sight has room for one more."""
        if not (self.block.may_go_far and any(node.is_far_out for node in nodes)):
            return 0
        return _A_THIRD_SIGHT * max(0, sum(node.is_visit for node in nodes) - 2)

    def _repeats(self, meal: Node, then: Node) -> float:
        """What a meal loses for being like the one before it."""
        if (meal, then) not in self._alike:
            first, second = (self.problem.candidate(node.point.id).place for node in (meal, then) if node.point)
            self._alike[meal, then] = Menu(self.problem, [first]).penalty(second)
        return self._alike[meal, then]

    def meals_lacking(self, nodes: Sequence[Node]) -> frozenset[Meal]:
        """Those owed that a feasible order has neither at a table nor during a long visit."""
        lacking = self.block.meals_owed.difference([node.meal for node in nodes])
        if lacking and any(is_long(self.trip, node.minutes) for node in nodes):
            for node, start in zip(nodes, self.timetable(nodes), strict=True):
                if node.is_visit:
                    lacking -= meals_during(self.trip, self.block.day, start, start + node.minutes)
        return lacking

    def latest_starts(self, nodes: Sequence[Node]) -> list[int]:
        """For each stop, and then the day's end, the last time at which the party may get there."""
        latest = [self.block.closes]
        for node, onward in zip(reversed(nodes), reversed(self.links(nodes)), strict=False):
            latest.append(node.last_start(latest[-1] - onward.minutes - node.minutes))
        return latest[::-1]

    def timetable(self, nodes: Sequence[Node], wanted: Sequence[int | None] = ()) -> list[int]:
        """Start minutes for a feasible order: early, or at the `wanted` minute where the day allows."""
        starts: list[int] = []
        now, latest = self.block.opens, self.latest_starts(nodes) if wanted else []
        for index, (node, link) in enumerate(zip(nodes, self.links(nodes), strict=False)):
            start = node.start_after(now + link.minutes)
            if start is None:
                raise ValueError("the stops cannot be made in this order")
            if index < len(wanted) and (wish := wanted[index]) is not None:
                delayed = node.start_after(max(now + link.minutes, wish))
                start = delayed if delayed is not None and delayed <= latest[index] else start
            starts.append(start)
            now = start + node.minutes
        return starts

    def any_order(self, nodes: Sequence[Node]) -> tuple[list[Node] | None, bool]:
        """A feasible order of all the stops, and whether the answer is certain."""
        seen: dict[tuple[frozenset[Node], Node], int] = {}
        by_deadline = sorted(nodes, key=lambda node: node.starts[-1][1] if node.starts else 0)
        steps = 0

        def extend(order: list[Node], now: int) -> list[Node] | None:
            nonlocal steps
            before = order[-1] if order else self.first
            if len(order) == len(nodes):
                return order if self.evaluate(order) else None
            steps += 1
            state = (frozenset(order), before)
            if steps > _ORDERING_STEPS or seen.get(state, now + 1) <= now:
                return None
            seen[state] = now
            left = [node for node in by_deadline if node not in order]
            if any(node.start_after(now) is None for node in left):
                return None
            for node in left:
                if self.problem.orders and any(self._breaks_an_order([node, other]) for other in left):
                    continue
                start = node.start_after(now + self.link(before, node).minutes)
                if start is not None and (found := extend([*order, node], start + node.minutes)):
                    return found
            return None

        found = extend([], self.block.opens)
        is_proof = steps <= _ORDERING_STEPS and self.walk_km is None  # which walks are ridden depends on the others
        return found, found is not None or is_proof

    def best_insertion(self, order: Sequence[Node], node: Node) -> list[Node] | None:
        trials = ([*order[:position], node, *order[position:]] for position in range(len(order) + 1))
        scored = [(outcome.value, trial) for trial in trials if (outcome := self.evaluate(trial))]
        return max(scored, key=lambda pair: pair[0])[1] if scored else None
