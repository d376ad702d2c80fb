"""Trims long shelves of candidates before they enter the integer programme.

An exhaustive shortlist drops a place only when enough others are as useful and no dearer, so it
keeps every plan's cost within reach. The ordinary one is smaller and is tried first.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from triflow_graph.solver.draft import Guide
from triflow_graph.solver.problem import Candidate, Problem
from triflow_graph.solver.routing.passages import Passage

Shortlisted = tuple[Candidate, float]

_SHORT_SHELF = 45
_BEST = 8
_FOR_EACH_COVER = 3
_FEW_PASSAGES = 12


class Shortlister:
    def __init__(self, problem: Problem, required: frozenset[str], guide: Guide, *, exhaustive: bool) -> None:
        self._problem, self._guide, self._required, self._exhaustive = problem, guide, required, exhaustive
        self._covers: dict[str, tuple[int, ...]] = {}
        for index, cover in enumerate(problem.covers):
            for one in cover.ids:
                self._covers[one] = (*self._covers.get(one, ()), index)
        self._by_cost: dict[int, list[int]] = {}

    def is_needed(self, candidate: Candidate) -> bool:
        place_id = candidate.place.id
        return place_id in self._required or (place_id in self._problem.insisted and bool(self._problem.covers))

    def trims(self, shelf: Sequence[Candidate]) -> bool:
        """Whether stops of this shelf that a plan might need may be left out."""
        return not self._exhaustive and len(shelf) > _SHORT_SHELF

    def _named(self, one: str) -> bool:
        return one in self._required or one in self._guide.prefer or one in self._problem.trip.requested

    def passages(self, passages: Sequence[Passage]) -> list[Passage]:
        banned = self._guide.banned
        allowed = [p for p in passages if p.id not in banned and p.leg.id not in banned]
        if committed := [passage for passage in allowed if passage.id in self._required]:
            return committed
        if self._exhaustive or len(allowed) <= _FEW_PASSAGES:
            return allowed
        alike: dict[object, list[Passage]] = {}
        for passage in allowed:
            alike.setdefault((passage.leg.mode, passage.due // 150, passage.ready // 150), []).append(passage)
        kept = {min(group, key=lambda p: p.cost) for group in alike.values()}
        kept |= {max(group, key=lambda p: p.gain) for group in alike.values()}
        return [
            p for p in allowed if p in kept or self._named(p.id) or self._named(p.leg.id) or p.leg.id in self._covers
        ]

    def lodgings(self, shelf: Sequence[Candidate], gains: Sequence[float]) -> list[Shortlisted]:
        """Those that no other beats on both price and gain."""
        kept, best = [], float("-inf")
        for candidate, gain in sorted(zip(shelf, gains, strict=True), key=lambda pair: (pair[0].cost, -pair[1])):
            one = candidate.place.id
            if one not in self._guide.banned and (gain > best or self._named(one) or one in self._covers):
                kept.append((candidate, gain))
                best = max(best, gain)
        return kept

    def stops(
        self, shelf: Sequence[Candidate], gains: Sequence[float], needed: int, fits: Callable[[Candidate], bool]
    ) -> list[Shortlisted]:
        """`needed` is the most that the whole stay can use."""
        banned = self._guide.banned

        def usable(index: int) -> bool:
            return shelf[index].place.id not in banned and fits(shelf[index])

        everything = range(len(shelf))
        if len(shelf) <= _SHORT_SHELF or (self._exhaustive and (self._problem.weight_caps or self._problem.orders)):
            return [(shelf[index], gains[index]) for index in everything if usable(index)]
        if id(shelf) not in self._by_cost:
            self._by_cost[id(shelf)] = sorted(everything, key=lambda index: shelf[index].cost)
        cheap, best = self._by_cost[id(shelf)], sorted(everything, key=gains.__getitem__, reverse=True)
        kept = {index for index in everything if self._named(shelf[index].place.id) and usable(index)}
        kept |= self._first(shelf, best, _BEST + needed // 3, _FOR_EACH_COVER, usable)
        if self._exhaustive:
            kept |= self._first(shelf, cheap, needed, needed, usable)
        elif self._problem.cap is not None or self._problem.cost_caps:
            kept |= self._first(shelf, cheap, 2 + needed // 3, 1, usable)
            # Good value too: the best of the cheaper third.
            modest = shelf[cheap[len(cheap) // 3]].cost
            kept |= self._first(shelf, [i for i in best if shelf[i].cost <= modest], 3 + needed // 3, 1, usable)
        return [(shelf[index], gains[index]) for index in sorted(kept)]

    def _first(
        self, shelf: Sequence[Candidate], order: Sequence[int], count: int, each: int, usable: Callable[[int], bool]
    ) -> set[int]:
        """The first `count` usable names, and the first `each` for every combination of covers."""
        kept: set[int] = set()
        names: set[str] = set()
        taken: Counter[tuple[int, ...]] = Counter()
        for index in order:
            covers = self._covers.get(shelf[index].place.id)
            if len(names) >= count and not self._covers:
                break
            if (len(names) < count or (covers and taken[covers] < each)) and usable(index):
                kept.add(index)
                taken[covers or ()] += shelf[index].key not in names
                names.add(shelf[index].key)
        return kept
