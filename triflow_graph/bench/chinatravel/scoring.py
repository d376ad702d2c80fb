"""The official metrics under the August 2026 rules, and how full the plans are."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean
from textwrap import shorten
from typing import NamedTuple

from triflow_graph.bench.chinatravel.environment import (
    OFFICIAL_CHECKS,
    activities_of,
    failed_checks,
    keeps_schema,
)
from triflow_graph.bench.chinatravel.logic import UnreadableLabelError, holds
from triflow_graph.bench.chinatravel.primitives import minutes_in, primitives
from triflow_graph.bench.chinatravel.queries import ChinaQuery
from triflow_graph.bench.chinatravel.sandbox import MEALS, Json, Sandbox
from triflow_graph.tools.pack.reader import Pack

_LONGEST_QUOTE = 160
_CONTEST_WEIGHTS = {
    "FPR": 0.4,
    "C-LPR": 0.25,
    "EPR, micro": 0.1,
    "EPR, macro": 0.1,
    "DAV": 0.05,
    "DDR": 0.05,
    "ATT": 0.05,
}


class ChinaMarks(NamedTuple):
    """`failed` are checks against the sandbox. `unread` says why some labels could not be judged; those fail."""

    uid: str
    plan: Json | None
    has_schema: bool
    failed: frozenset[str]
    labels: tuple[bool, ...]
    unread: tuple[str, ...] = ()
    programs: Sequence[str] = ()  # of the labels

    @property
    def passed(self) -> bool:
        return self.has_schema and not self.failed and all(self.labels)

    @property
    def cause(self) -> str:
        if self.plan is None:
            return "no plan"
        labels = [self._label(index) for index, passed in enumerate(self.labels) if not passed]
        return ", ".join([*["the schema"] * (not self.has_schema), *sorted(self.failed), *labels, *self.unread])

    def _label(self, index: int) -> str:
        """Its number, and the line of its program that decides."""
        lines = self.programs[index].strip().splitlines() if self.programs else ()
        if not lines:
            return f"label {index + 1}"
        return f"label {index + 1} `{shorten(lines[-1], _LONGEST_QUOTE, placeholder='...')}`"


def mark(query: ChinaQuery, plan: Json | None, pack: Pack) -> ChinaMarks:
    labels = query.hard_logic_py or ()
    if plan is None:
        return ChinaMarks(query.uid, None, False, frozenset(OFFICIAL_CHECKS), (False,) * len(labels))
    functions, verdicts, unread = primitives(pack), [], []
    for number, label in enumerate(labels, 1):
        try:
            verdicts.append(holds(label, plan, functions))
        except UnreadableLabelError as error:
            verdicts.append(False)
            unread.append(f"label {number} cannot be judged: {error}")
    failed = frozenset(failed_checks(plan, query, Sandbox.of(pack, query.target_city)))
    return ChinaMarks(query.uid, plan, keeps_schema(plan), failed, tuple(verdicts), tuple(unread), labels)


def _a_day(plan: Json, *types: str) -> float:
    return sum(activity["type"] in types for activity in activities_of(plan)) / len(plan["itinerary"])


def _minutes_a_hop(plan: Json) -> float:
    return _mean(sum(map(minutes_in, one["transports"])) for one in activities_of(plan) if one["transports"])


def _mean(values: Iterable[float]) -> float:
    return fmean(list(values) or [0])


def official_metrics(marks: Sequence[ChinaMarks]) -> dict[str, float]:
    """In per cent. A plan that fails counts as 0 for DAV, DDR and ATT."""
    passing = [one.plan for one in marks if one.passed and one.plan]

    def over_all(values: Iterable[float]) -> float:
        return math.fsum(min(max(value, 0), 1) for value in values) / len(marks)

    rates = {
        "EPR, micro": _mean(check not in one.failed for one in marks for check in OFFICIAL_CHECKS),
        "EPR, macro": _mean(not one.failed for one in marks),
        "LPR, micro": _mean(passed for one in marks for passed in one.labels),
        "LPR, macro": _mean(one.plan is not None and all(one.labels) for one in marks),
        "C-LPR": _mean(passed and not one.failed for one in marks for passed in one.labels),
        "FPR": _mean(one.passed for one in marks),
        "DAV": over_all(_a_day(plan, "attraction") / 4 for plan in passing),
        "DDR": over_all(_a_day(plan, *MEALS) / 3 for plan in passing),
        "ATT": over_all((120 - _minutes_a_hop(plan)) / 105 for plan in passing),
    }
    rates["Contest score"] = sum(rates[name] * weight for name, weight in _CONTEST_WEIGHTS.items())
    return {name: 100 * rate for name, rate in rates.items()}


def fullness(marks: Sequence[ChinaMarks]) -> dict[str, float]:
    """Means over the plans that were written. The official checks would pass an empty trip."""
    plans = [one.plan for one in marks if one.plan and one.has_schema]
    return {
        "Sights a day": _mean(_a_day(plan, "attraction") for plan in plans),
        "Lunches and dinners a day": _mean(_a_day(plan, "lunch", "dinner") for plan in plans),
    }
