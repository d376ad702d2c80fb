"""Tables 1 and 3 of the TriFlow paper (arXiv 2512.11271) for a run, with the published figures beside ours."""

from collections.abc import Iterator, Sequence
from statistics import mean, median

from rich import box
from rich.table import Table

from triflow_graph.bench.travelplanner.audit import fully_timed
from triflow_graph.bench.travelplanner.database import Database
from triflow_graph.bench.travelplanner.figures import (
    Kept,
    PassRates,
    Scored,
    kept,
    per_cent,
    quality,
    rates,
    score_results,
)
from triflow_graph.bench.travelplanner.planner import PLANNED_AFRESH, Job
from triflow_graph.bench.travelplanner.queries import Query
from triflow_graph.bench.travelplanner.scorer import COMMONSENSE, HARD
from triflow_graph.bench.travelplanner.submission import plan_of
from triflow_graph.domain.result import Result

# On the 180 validation queries, with seconds a plan. None where we have no figure.
PUBLISHED = {
    "Benchmark's agent": (PassRates(None, 80.4, 17.2, 47.1, 22.2, 4.4), None),
    "FormalVerify": (PassRates(None, 95.0, 95.0, 95.7, 98.9, 93.3), 245.7),
    "TriFlow paper": (PassRates(None, 99.3, 95.0, 99.2, 96.1, 91.1), 22.6),
}
PUBLISHED_BY_LEVEL = {"easy": 96.7, "medium": 95.0, "hard": 80.0}

_REAL_FLIGHTS = 3_800_000
_ROWS_SHOWN = 10


def report(
    queries: Sequence[Query], jobs: Sequence[Job], results: Sequence[Result], database: Database
) -> Iterator[Table | str]:
    scored, sole = score_results(queries, results, database), jobs[0].sole
    mode = "sole-planning" if sole else "whole-database"
    yield f"Mode: {mode}. Policy: {results[0].policy}. Agents: {results[0].agents}."
    if scored:
        yield _pass_rates(scored, results)
        yield _constraint_rates(scored)
        yield from _score_notes(scored, sole, database.pack.leg_counts().get("flight", 0))
    if untimed := sum(not fully_timed(result.itinerary) for result in results if result.itinerary):
        yield f"Plans with stops that have no clock time, and so were not checked against the clock: {untimed}."
    if len(scored) < len(queries):
        yield f"Not scored, for lack of labels: {len(queries) - len(scored)} of {len(queries)} rows."
        reasons = [f"  Row {row}: {query.unscored}" for row, query in enumerate(queries, 1) if query.unscored]
        yield from reasons[:_ROWS_SHOWN]
    yield from _plan_notes(results)
    if jobs[0].start is not None:
        counts = kept([job.start or [] for job in jobs], [plan_of(result) for result in results], database)
        yield _repair_note(counts, sum(PLANNED_AFRESH in result.assumptions for result in results))


def _figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}"


def _table(title: str, first: str, *columns: str) -> Table:
    table = Table(first, title=title, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for column in columns:
        table.add_column(column, justify="right")
    return table


def _pass_rates(scored: Sequence[Scored], results: Sequence[Result]) -> Table:
    columns = ("Delivery", "Commonsense\nmicro / macro", "Hard\nmicro / macro", "Final", "Seconds\na plan")
    table = _table("Table 1. Pass rates, per cent", "", *columns)
    ours = rates([one.verdicts for one in scored]), mean(result.usage.total.seconds for result in results)
    for name, (found, seconds) in {**PUBLISHED, f"This run ({len(scored)})": ours}.items():
        delivery, *groups, final = map(_figure, found)
        pairs = (" / ".join(groups[:2]), " / ".join(groups[2:]))
        table.add_row(
            name, delivery, *pairs, final, "-" if seconds is None else f"{seconds:.{1 if seconds >= 10 else 2}f}"
        )
    return table


def _constraint_rates(scored: Sequence[Scored]) -> Table:
    groups = {level.capitalize(): [one for one in scored if one.labels.level == level] for level in PUBLISHED_BY_LEVEL}
    groups["All"] = list(scored)
    table = _table("Table 3. Pass rates by constraint, per cent", "", *groups, "TriFlow paper")
    for name in (*COMMONSENSE, *HARD):
        judged = ([one.verdicts.commonsense | one.verdicts.hard for one in group] for group in groups.values())
        cells = (per_cent(verdicts[name] for verdicts in group if name in verdicts) for group in judged)
        table.add_row(name, *map(_figure, cells), "95 or more")
    table.add_row("Final", *(_figure(rates([one.verdicts for one in group]).final) for group in groups.values()))
    paper = (*PUBLISHED_BY_LEVEL.values(), PUBLISHED["TriFlow paper"][0].final)
    table.add_row("Final, TriFlow paper", *map(_figure, paper))
    return table


def _score_notes(scored: Sequence[Scored], sole: bool, flights: int) -> Iterator[str]:
    wrong = [one for one in scored if not one.right]
    yield f"Passed, and also right on the true rows, dates and times: {len(scored) - len(wrong)} of {len(scored)}."
    for one in [one for one in wrong if one.verdicts.delivered][:_ROWS_SHOWN]:
        verdicts = one.verdicts.commonsense | one.verdicts.hard
        causes = [*(name for name, passed in verdicts.items() if passed is False), *one.faults]
        yield f"  Row {one.row} fails: {'; '.join(causes[:_ROWS_SHOWN])}."
    yield "Published figures are for the 180 validation queries, with a hosted model and the whole flight table."
    if sole:
        yield "This run is sole-planning: each query was given its route, so it is not comparable with them."
    elif flights < _REAL_FLIGHTS:
        yield (
            f"This pack has {flights:,} of the 3.8 million flights. A subset narrows the search and can hint at the "
            "route, so this run is not comparable with them."
        )


def _plan_notes(results: Sequence[Result]) -> Iterator[str]:
    """What can be said without labels."""
    if found := quality([result.itinerary for result in results if result.itinerary]):
        yield (
            f"Mean rating {found.rating:.2f}, with {found.meals_a_day:.2f} meals and {found.sights_a_day:.2f} "
            "sights a day."
        )
    spent = [result.usage.total for result in results]
    seconds = [one.seconds for one in spent]
    yield f"Seconds a plan: median {median(seconds):.2f}, longest {max(seconds):.2f}."
    if any(one.calls or one.fallbacks for one in spent):
        calls, tokens = median(one.calls for one in spent), median(one.tokens for one in spent)
        fallbacks = sum(one.fallbacks for one in spent)
        yield f"Median a plan: {calls:g} model calls, {tokens:,.0f} tokens. Fall-backs in all: {fallbacks}."


def _repair_note(counts: Kept, afresh: int) -> str:
    shares = (f"{counts.kept / max(1, whole):.1%} of the {whole:,}" for whole in (counts.given, counts.real))
    return (
        "Sights and meals kept: {} in the given plans, and {} that are in the tables. ".format(*shares)
        + f"Rows planned afresh, for want of a plan that could be repaired: {afresh}."
    )
