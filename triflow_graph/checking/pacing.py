"""Timing in someone else's plan: an overlap, a hop that cannot be made, or a rush."""

import datetime as dt
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from triflow_graph.checking.eased import Eased
from triflow_graph.checking.findings import Placed, check_of, placed_items
from triflow_graph.constraints.base import Constraint
from triflow_graph.domain.clock import minutes_between
from triflow_graph.domain.itinerary import Check, Item, Itinerary, Level
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.repair.slots import GRACE_MINUTES, fair_minutes, least_minutes
from triflow_graph.text.lists import counted


class _Squeeze(NamedTuple):
    level: Level
    problem: str
    advice: str
    minutes: float  # by which the plan falls short
    is_a_rush: bool = False  # the first of two stops is cut short, and not the second late


class Pacing(Eased):
    """Prose runs one slot into the next. To be short by a few minutes is tight, and not wrong."""

    def __init__(self, rule: Constraint, trip: Trip) -> None:
        super().__init__(rule)
        self._trip = trip
        self._between = lru_cache(maxsize=4096)(self._judge_pair)  # a repair asks of the same pairs many times

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        found = list(self._squeezes(itinerary))
        findings = [at.finding(one.level, one.problem, one.advice) for at, _, one in found]
        failed = [(at, other, one) for at, other, one in found if one.level == "fail"]
        if failed:
            blamed = (placed.item.source for at, other, _ in failed for placed in (at, other))
            check = check_of(self.name, findings, self.verdict(""), blamed)
            return check.model_copy(update={"amount": sum(one.minutes for _, _, one in failed)})
        whole = self.rule.check(itinerary, trip)
        is_only_tight = whole.breached and bool(findings)
        return check_of(self.name, findings, self.verdict("") if is_only_tight else whole)

    def _squeezes(self, itinerary: Itinerary) -> Iterator[tuple[Placed, Placed, _Squeeze]]:
        """Each with the item at which to show it, and the other one that it involves."""
        timed = [placed for placed in placed_items(itinerary) if placed.item.start]
        for placed in timed:
            if squeeze := self._too_short(placed.item):
                yield placed, placed, squeeze
        for before, after in pairwise(timed):
            if squeeze := self._between(before.item, after.item):
                yield (before, after, squeeze) if squeeze.is_a_rush else (after, before, squeeze)

    def _needs(self, item: Item) -> tuple[int, int]:
        """The least and the fair minutes for a stop; none for what the data does not know."""
        place = self._trip.world.places.get(item.source or "")
        if place is None or item.kind not in ("visit", "meal") or not self._trip.policy.real_clock:
            return 0, 0
        return least_minutes(self._trip, place, item.meal), fair_minutes(self._trip, place, item.meal)

    def _too_short(self, item: Item) -> _Squeeze | None:
        if item.start is None or item.end is None or item.kind == "leg":
            return None
        (least, fair), given = self._needs(item), minutes_between(item.start, item.end)
        if given < 0:
            return _Squeeze("fail", f"{item.name} ends before it starts", "correct its times", least - given)
        if given < least - GRACE_MINUTES:
            problem = f"{item.name} gets only {given} minutes, which is a rush"
            return _Squeeze("fail", problem, f"allow it about {fair} minutes", least - given)
        return None

    def _judge_pair(self, before: Item, after: Item) -> _Squeeze | None:
        if (
            before.start is None
            or after.start is None
            or (before.end and minutes_between(before.start, before.end) < 0)
        ):
            return None
        if before.end is None and (rush := self._rush(before, after, minutes_between(before.start, after.start))):
            return rush
        check = self.on_only([before, after.model_copy(update={"end": None})], before.start.date(), self._trip)
        if not check.breached:
            return None
        advice = f"leave {counted(round(check.amount), 'minute')} more between them"
        can_leave_early = before.kind != "leg" and before.end and minutes_between(before.end, after.start) >= 0
        if can_leave_early and check.amount <= GRACE_MINUTES:
            return _Squeeze("unverified", f"tight: {check.message}", advice, 0)
        return _Squeeze("fail", check.message, advice, check.amount)

    def _rush(self, before: Item, after: Item, gap: int) -> _Squeeze | None:
        """With no stated end, the time until the next stop must hold both the visit and the way."""
        least, fair = self._needs(before)
        if not least or gap < 0 or before.start is None:
            return None
        seen = before.model_copy(update={"end": before.start + dt.timedelta(minutes=gap)})
        way = self.on_only([seen, after.model_copy(update={"end": None})], before.start.date(), self._trip).amount
        if gap < way or gap - way >= least - GRACE_MINUTES:
            return None
        problem = f"{before.name} gets at most {gap - way:.0f} minutes before {after.name}, which is a rush"
        return _Squeeze("fail", problem, f"allow it about {fair} minutes or drop a stop", way + least - gap, True)
