"""Rates over many plans, as the benchmark defines them, and measures of how good the trips are."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import mean
from typing import NamedTuple

from triflow_graph.bench.travelplanner.audit import true_faults
from triflow_graph.bench.travelplanner.database import Database, name_and_city
from triflow_graph.bench.travelplanner.queries import Labels, Query
from triflow_graph.bench.travelplanner.scorer import Verdicts, score
from triflow_graph.bench.travelplanner.submission import Plan, filled, meals_of, plan_of
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.result import Result
from triflow_graph.text.names import fold


@dataclass(frozen=True)
class Scored:
    """`row` counts from 1. `faults` are those on the true rows and dates."""

    row: int
    labels: Labels
    verdicts: Verdicts
    faults: list[str]

    @property
    def right(self) -> bool:
        return not self.verdicts.failed and not self.faults


def score_results(queries: Sequence[Query], results: Sequence[Result], database: Database) -> list[Scored]:
    """One for each row that has labels."""
    return [
        Scored(
            row,
            query.labels,
            score(plan_of(result), query.labels, database),
            true_faults(result.itinerary, query.labels, database) if result.itinerary else [],
        )
        for row, (query, result) in enumerate(zip(queries, results, strict=True), 1)
        if query.labels
    ]


def per_cent(outcomes: Iterable[bool | None]) -> float | None:
    passed = [bool(outcome) for outcome in outcomes]
    return 100 * sum(passed) / len(passed) if passed else None


class PassRates(NamedTuple):
    """Per cent. Micro is the share of checks passed; macro, of plans that pass the whole group."""

    delivery: float | None
    commonsense_micro: float | None
    commonsense_macro: float | None
    hard_micro: float | None
    hard_macro: float | None
    final: float | None


def rates(verdicts: Sequence[Verdicts]) -> PassRates:
    return PassRates(
        per_cent(one.delivered for one in verdicts),
        per_cent(passed for one in verdicts for passed in one.commonsense.values()),
        per_cent(all(one.commonsense.values()) for one in verdicts),
        per_cent(passed for one in verdicts for passed in one.hard.values()),
        per_cent(all(one.hard.values()) for one in verdicts),
        per_cent(not one.failed for one in verdicts),
    )


class Quality(NamedTuple):
    """Means over plans. A plan's rating is the mean over its meals and nights."""

    rating: float
    meals_a_day: float
    sights_a_day: float


def quality(itineraries: Sequence[Itinerary]) -> Quality | None:
    ratings = [[item.rating for item in one.items("meal", "stay") if item.rating is not None] for one in itineraries]
    if not any(ratings):
        return None
    return Quality(
        mean(map(mean, filter(None, ratings))),
        mean(len([*one.items("meal")]) / len(one.days) for one in itineraries),
        mean(len([*one.items("visit")]) / len(one.days) for one in itineraries),
    )


class Kept(NamedTuple):
    """Of the distinct sights and restaurants in the given plans: how many there were, existed, and remain."""

    given: int
    real: int
    kept: int


def kept(before: Sequence[Plan], after: Sequence[Plan], database: Database) -> Kept:
    counts: Counter[str] = Counter()
    for old, new in zip(before, after, strict=True):
        remaining = _stops(new, database)
        for stop, real in _stops(old, database).items():
            counts.update(given=1, real=real, kept=stop in remaining)
    return Kept(counts["given"], counts["real"], counts["kept"])


def _stops(plan: Plan, database: Database) -> dict[tuple[str, ...], bool]:
    """Whether each is in the tables, by its kind, its city and its name as the tables spell it."""
    stops: dict[tuple[str, ...], bool] = {}
    for day in plan:
        sights = filter(str.strip, (filled(day, "attraction") or "").split(";"))
        for kind, text in (*(("sight", text) for text in sights), *(("restaurant", text) for text in meals_of(day))):
            name, city = name_and_city(text) or (text, "")
            names = [fold(row.name) for row in database.matches(kind, text)]
            stops[kind, city, names[0] if names and fold(name) not in names else fold(name)] = bool(names)
    return stops
