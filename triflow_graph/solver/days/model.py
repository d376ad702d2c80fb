"""One block as a sequence of stops: whether it can be walked, when each starts, and what it is worth."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from triflow_graph.domain.hours import Windows
from triflow_graph.domain.openings import stop_minutes
from triflow_graph.domain.places import Meal, Point
from triflow_graph.solver.days.blocks import Block
from triflow_graph.solver.draft import Stop
from triflow_graph.solver.gains import (
    SAME_KIND_PENALTY,
    hop_penalty,
    idle_penalty,
)
from triflow_graph.solver.problem import Candidate, Problem

_ORDERING_STEPS = 20_000
BRIEF_MINUTES = 25


def keeps_pace(visit_minutes: Sequence[int], most: int) -> bool:
    """Two brief stops count as one sight, or a day of squares and statues would be over by lunch."""
    brief = sum(minutes <= BRIEF_MINUTES for minutes in visit_minutes)
    return len(visit_minutes) <= most + min(brief, most) // 2


class Link(NamedTuple):
    minutes: int
    penalty: float
    fare: int


@dataclass(slots=True, eq=False)
class Node:
    """A stop that the day might make, or one of the day's two ends."""

    point: Point | None
    key: str = ""
    meal: Meal | None = None
    minutes: int = 0
    starts: Windows = ()
    gain: float = 0
    cost: int = 0
    kind: str | None = None  # like sights share a kind
    links: dict["Node", Link] = field(default_factory=dict)

    def start_after(self, arrival: int) -> int | None:
        """The first time on a five-minute mark at which the stop can start."""
        arrival += -arrival % 5
        for earliest, latest in self.starts:
            if arrival <= latest:
                return arrival if arrival > earliest else earliest
        return None

    def last_start(self, limit: int) -> int:
        """The latest arrival that lets the stop start by `limit`; very early if there is none."""
        for earliest, latest in reversed(self.starts):
            if earliest <= limit:
                return min(latest, limit) // 5 * 5
        return -10_000


class Outcome(NamedTuple):
    value: float
    cost: int


class DayModel:
    def __init__(self, problem: Problem, block: Block) -> None:
        self.problem, self.block = problem, block
        self.first, self.last = Node(block.start), Node(block.end)
        self._fare = problem.trip.cents(problem.trip.ride_fare(block.city))
        self._day_opens = max(block.opens, problem.trip.day_bounds[0])

    def node(self, candidate: Candidate, meal: Meal | None, bonus: float = 0) -> Node:
        place, problem = candidate.place, self.problem
        starts, minutes = problem.starts(place, meal, self.block.day), stop_minutes(problem.trip, place, meal)
        kind = None if meal else place.category
        return Node(place, candidate.key, meal, minutes, starts, candidate.gain + bonus, candidate.cost, kind)

    def nodes(self, stops: Sequence[Stop]) -> list[Node]:
        return [self.node(self.problem.candidate(stop.place), stop.meal) for stop in stops]

    def link(self, before: Node, after: Node) -> Link:
        link = before.links.get(after)
        if link is None:
            trip = self.problem.trip
            hop = trip.hop(before.point, after.point)
            fare = self._fare if hop.mode == "ride" and hop.km is not None else 0
            link = before.links[after] = Link(hop.minutes, hop_penalty(hop, trip.policy), fare)
        return link

    def evaluate(self, nodes: Sequence[Node]) -> Outcome | None:
        """None if the stops cannot be made in this order."""
        now, free, value, cost, before = self.block.opens, self._day_opens, 0.0, 0, self.first
        kinds: list[str] = []
        for node in nodes:
            minutes, penalty, fare = before.links.get(node) or self.link(before, node)
            start = node.start_after(now + minutes)
            if start is None:
                return None
            idle = start - minutes - (now if now > free else free)
            value += node.gain - penalty - idle_penalty(idle, node.meal)
            if node.kind:
                value -= SAME_KIND_PENALTY * kinds.count(node.kind)
                kinds.append(node.kind)
            cost += node.cost + fare
            now, before = start + node.minutes, node
        minutes, penalty, fare = self.link(before, self.last)
        if nodes and now + minutes > self.block.closes:
            return None
        return Outcome(value - penalty, cost + fare)

    def latest_starts(self, nodes: Sequence[Node]) -> list[int]:
        """For each stop, and then the day's end, the last time at which the party may get there."""
        latest, after = [self.block.closes], self.last
        for node in reversed(nodes):
            latest.append(node.last_start(latest[-1] - self.link(node, after).minutes - node.minutes))
            after = node
        return latest[::-1]

    def timetable(self, nodes: Sequence[Node], wanted: Sequence[int | None] = ()) -> list[int]:
        """Start minutes for a feasible order: early, or at the `wanted` minute where the day allows."""
        starts: list[int] = []
        now, before, latest = self.block.opens, self.first, self.latest_starts(nodes)
        for index, node in enumerate(nodes):
            arrival = now + self.link(before, node).minutes
            start = node.start_after(arrival)
            if start is None:
                raise ValueError("the stops cannot be made in this order")
            if index < len(wanted) and (wish := wanted[index]) is not None:
                delayed = node.start_after(max(arrival, wish))
                start = delayed if delayed is not None and delayed <= latest[index] else start
            starts.append(start)
            now, before = start + node.minutes, node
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
                start = node.start_after(now + self.link(before, node).minutes)
                if start is not None and (found := extend([*order, node], start + node.minutes)):
                    return found
            return None

        found = extend([], self.block.opens)
        return found, found is not None or steps <= _ORDERING_STEPS

    def best_insertion(self, order: Sequence[Node], node: Node) -> list[Node] | None:
        trials = ([*order[:position], node, *order[position:]] for position in range(len(order) + 1))
        scored = [(outcome.value, trial) for trial in trials if (outcome := self.evaluate(trial))]
        return max(scored, key=lambda pair: pair[0])[1] if scored else None
