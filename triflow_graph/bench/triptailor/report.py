"""The scores as tables for a terminal."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Column, Table

from triflow_graph.bench.triptailor.scoring import PlanMarks, by_difficulty, official_rates, qualities, strict_rates
from triflow_graph.export.terminal import plain

_FAILURES_SHOWN = 10


def print_scores(marks: Sequence[PlanMarks], console: Console) -> None:
    for title, figures, digits in (
        ("Official checks (%)", official_rates, 1),
        ("Strict checks (%)", strict_rates, 1),
        ("Routes and fit", qualities, 2),
    ):
        columns = by_difficulty(marks, figures)
        table = Table(title, *(Column(name, justify="right") for name in columns), box=None)
        for name in figures(()):
            values = [column[name] for column in columns.values()]
            if any(value is not None for value in values):
                table.add_row(name, *("-" if value is None else f"{value:.{digits}f}" for value in values))
        console.print(table, "")
    failed = [one for one in marks if not one.passed]
    for one in failed[:_FAILURES_SHOWN]:
        console.print(plain(f"pid {one.pid} failed. {one.cause}"), soft_wrap=True)
    if len(failed) > _FAILURES_SHOWN:
        console.print(f"{len(failed) - _FAILURES_SHOWN} more failed.")
    if unlabelled := sum(one.labels.asked is None for one in marks):
        console.print(
            f"{unlabelled} queries have no `asked` labels. Their weekday, windows and hotel class "
            "were checked against the planner's own reading of the text."
        )
    if any(one.reference for one in marks):
        console.print(f"The ratios are over {sum(bool(one.reference and one.distances) for one in marks)} queries.")
