"""The scores as a table for a terminal."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Column, Table

from triflow_graph.bench.chinatravel.scoring import ChinaMarks, fullness, official_metrics
from triflow_graph.export.terminal import plain

_FAILURES_SHOWN = 10


def print_scores(marks: Sequence[ChinaMarks], console: Console) -> None:
    table = Table("Metric", Column(f"{len(marks)} queries", justify="right"), box=None)
    for name, value in official_metrics(marks).items():
        table.add_row(f"{name} (%)", f"{value:.1f}")
    for name, value in fullness(marks).items():
        table.add_row(name, f"{value:.2f}")
    console.print(table)
    failed = [one for one in marks if not one.passed]
    for one in failed[:_FAILURES_SHOWN]:
        console.print(plain(f"{one.uid} failed: {one.cause}."), soft_wrap=True)
    if len(failed) > _FAILURES_SHOWN:
        console.print(f"{len(failed) - _FAILURES_SHOWN} more failed.")
