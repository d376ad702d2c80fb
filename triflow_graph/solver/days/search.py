"""Improves one day by ruin and recreate: take a few stops out, and put the best that fit back in."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from triflow_graph.domain.itinerary import ItemKind
from triflow_graph.solver.days.lunch_break import starts_with_free_lunch
from triflow_graph.solver.days.model import BRIEF_MINUTES, DayModel, Node, keeps_pace
from triflow_graph.solver.deadline import is_late

OWED = 100.0  # outweighs anything that a day can gain by leaving out what it owes
_NO_BREAK = 0.3  # of that, for no free hour at lunch: more than a sight, less than the budget
_TRIED_IN_FULL = 3
_WANDER = 0.6  # how much worse a day the search may pass through, at its start
_NOISE = 0.8


def spent_on(kinds: Collection[ItemKind], order: Sequence[Node], cost: int) -> int:
    """The part of a day's whole `cost` that goes on items of these kinds."""
    meals, visits = sum(node.cost for node in order if node.meal), sum(node.cost for node in order if node.is_visit)
    return meals * ("meal" in kinds) + visits * ("visit" in kinds) + (cost - meals - visits) * ("transfer" in kinds)


@dataclass
class DaySearch:
    """`fixed` stops stay. `allowance` caps the day's cost, fares included, and each of `purses` a part of it."""

    model: DayModel
    pool: Sequence[Node]
    fixed: Collection[Node]
    most_sights: int
    allowance: float
    purses: Sequence[tuple[frozenset[ItemKind], float]] = ()

    def _keeps_pace(self, visit_minutes: Sequence[int]) -> bool:
        return keeps_pace(self.model.problem, visit_minutes, self.most_sights)

    def worth(self, order: Sequence[Node]) -> float | None:
        """The day's value, less a large penalty for whatever it owes or overspends."""
        outcome = self.model.evaluate(order)
        if outcome is None:
            return None
        block = self.model.block
        visits = [node for node in order if node.is_visit]
        lacking: float = len(self.model.meals_lacking(order)) + max(0, block.sights_owed - len(visits))
        for kinds, most in self.purses:
            spent = spent_on(kinds, order, outcome.cost)
            lacking += 0.4 + 0.2 * min(1, (spent - most) / max(1, spent)) if spent > most else 0
        # Taking out a brief stop can leave the rest over the pace. Only fixed stops may go beyond it.
        if not self._keeps_pace([node.minutes for node in visits]):
            lacking += any(node not in self.fixed for node in visits)
        if self.model.free_lunch and order and starts_with_free_lunch(self.model, order) is None:
            lacking += _NO_BREAK
        return outcome.value - OWED * (lacking + 0.5 * (outcome.cost > self.allowance))

    def _openings(self, order: list[Node], pool: Sequence[Node]) -> list[tuple[float, int, int]]:
        """Every insertion that fits the clock and the purse, as (rough gain, pool index, position)."""
        model, block = self.model, self.model.block
        chain = [model.first, *order, model.last]
        ends = [block.opens, *(start + n.minutes for start, n in zip(model.timetable(order), order, strict=True))]
        latest = model.latest_starts(order)
        direct = [model.link(chain[i], chain[i + 1]).penalty for i in range(len(order) + 1)]
        keys, meals = {node.key for node in order}, {node.meal for node in order}
        visits = [node.minutes for node in order if node.is_visit]
        room = {brief: self._keeps_pace([*visits, BRIEF_MINUTES + (not brief)]) for brief in (True, False)}
        purse = self.allowance - sum(node.cost for node in order)
        unfed, openings = model.meals_lacking(order), []
        for index, node in enumerate(pool):
            if (
                node.key in keys
                or node.cost > purse
                or (node.meal in meals if node.meal else not room[node.minutes <= BRIEF_MINUTES])
            ):
                continue
            owed = node.meal in unfed if node.meal else len(visits) < block.sights_owed
            gain, earliest, last = node.gain + OWED * owed, node.starts[0][0], node.starts[-1][1]
            for position, free in enumerate(ends):
                if free > last:
                    break
                if earliest + node.minutes > latest[position]:
                    continue
                before, after = chain[position], chain[position + 1]
                there = before.links.get(node) or model.link(before, node)
                onward = node.links.get(after) or model.link(node, after)
                start = node.start_after(free + there[0])
                if start is not None and start + node.minutes + onward[0] <= latest[position]:
                    openings.append((gain - there[1] - onward[1] + direct[position], index, position))
        return openings

    def fill(
        self, order: list[Node], pool: Sequence[Node], rng: random.Random | None = None
    ) -> tuple[float, list[Node]]:
        """Insert the best stop until none gains. `order` must be feasible."""
        worth = self.worth(order) or 0
        while openings := self._openings(order, pool):
            if rng:
                openings = [(gain + _NOISE * rng.random(), index, at) for gain, index, at in openings]
            openings.sort(reverse=True)
            best: tuple[float, list[Node]] | None = None
            for tried, (_, index, position) in enumerate(openings[: 4 * _TRIED_IN_FULL]):
                if best and tried >= (1 if rng else _TRIED_IN_FULL):
                    break
                trial = [*order[:position], pool[index], *order[position:]]
                value = self.worth(trial)
                if value is not None and value > (best[0] if best else worth):
                    best = value, trial
            if best is None:
                break
            worth, order = best
        return worth, order

    def improve(self, order: list[Node], rounds: int, rng: random.Random) -> list[Node]:
        best = current = self.fill(order, self.pool)
        for done in range(rounds):
            if is_late():
                break
            trial = self._rebuild(current[1], rng)
            if trial and trial[0] > current[0] - _WANDER * (1 - done / rounds):
                current = trial
                best = trial if trial[0] > best[0] + 1e-9 else best
        return best[1]

    def _rebuild(self, order: list[Node], rng: random.Random) -> tuple[float, list[Node]] | None:
        taken = (
            rng.sample(order, rng.randint(1, len(order) if rng.random() < 0.3 else min(3, len(order)))) if order else []
        )
        taken = [node for node in taken if not node.event]
        kept: list[Node] | None = [node for node in order if node not in taken]
        # Fixed stops go back in, perhaps elsewhere. A random newcomer draws the day to new ground.
        returning = [node for node in taken if node in self.fixed]
        newcomer = rng.choice(self.pool) if self.pool and rng.random() < 0.5 else None
        if newcomer and newcomer.is_visit and newcomer.key not in {node.key for node in order}:
            visits = [node.minutes for node in (*(kept or ()), *returning, newcomer) if node.is_visit]
            returning += [newcomer] * self._keeps_pace(visits)
        for node in returning:
            kept = None if kept is None else self.model.best_insertion(kept, node)
        if kept is None or self.worth(kept) is None:
            return None
        return self.fill(kept, self.pool, rng if rng.random() < 0.6 else None)
