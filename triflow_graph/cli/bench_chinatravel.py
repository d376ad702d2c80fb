"""`triflow bench chinatravel`."""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from triflow_graph.cli import bench_options, options
from triflow_graph.cli.progress import progress_bars
from triflow_graph.errors import InputError
from triflow_graph.export.terminal import plain
from triflow_graph.tools.pack.reader import open_pack

app = typer.Typer()

Queries = Annotated[Path, typer.Option(metavar="FILE", help="The benchmark's queries, one JSON object a line.")]
Folder = Annotated[
    Path,
    typer.Option(
        metavar="FOLDER", help="Where to write UID.json for each plan. If interrupted, run again to carry on."
    ),
]
UseOracle = Annotated[bool, typer.Option("--oracle", help="Plan from the labels, in place of the English text.")]
Chinese = Annotated[bool, typer.Option("--chinese", help="Plan from the Chinese text, which needs a model.")]


@app.command()
def chinatravel(
    queries: Queries,
    out: Folder,
    oracle: UseOracle = False,
    chinese: Chinese = False,
    results: bench_options.Results = None,
    data: options.Data = None,
    model: options.Model = None,
    today: options.Today = None,
    workers: bench_options.Workers = 1,
    ray: bench_options.Ray = None,
) -> None:
    """Plan ChinaTravel queries from their text or their labels, and print the official metrics."""
    from triflow_graph.bench.batch import Batch, plan_options
    from triflow_graph.bench.chinatravel import planner, report, scoring
    from triflow_graph.bench.chinatravel.queries import read_queries
    from triflow_graph.bench.chinatravel.sandbox import Json, require_sandbox
    from triflow_graph.bench.chinatravel.submission import official_plan
    from triflow_graph.domain.result import Result

    if oracle and chinese:
        raise InputError("--oracle reads no text, so --chinese does not go with it.")
    rows, pack = read_queries(queries), open_pack(data)
    require_sandbox(pack)
    plans: dict[str, Json | None] = {}

    def submit(planned: list[Result]) -> dict[str, str | None]:
        plans.update({row.uid: official_plan(result, pack) for row, result in zip(rows, planned, strict=True)})
        return {f"{uid}.json": json.dumps(plan, ensure_ascii=False) if plan else None for uid, plan in plans.items()}

    settings = plan_options(data, model, "chinatravel", options.parse_date(today))
    batch = Batch(settings, out, results, workers, ray, reads=[queries], files=True)
    with progress_bars() as progress:
        if oracle:
            planned = batch.run(rows, planner.from_labels, submit, progress)
        else:
            texts = [row.nature_language if chinese else row.nature_language_en for row in rows]
            planned = batch.run(texts, planner.from_text, submit, progress)
    bench_options.print_outcome(planned, out)
    messages = Console(stderr=True, highlight=False, soft_wrap=True)
    for row, result in zip(rows, planned, strict=True):
        if result.itinerary and not plans[row.uid]:
            messages.print(plain(f"{row.uid}: the plan is no return trip to one city, so the format cannot hold it."))
        if oracle and result.unhandled:
            messages.print(plain(f"{row.uid}: {' '.join(result.unhandled)}"))
    marks = [scoring.mark(row, plans[row.uid], pack) for row in rows if row.is_labelled]
    if len(marks) < len(rows):
        messages.print(f"{len(rows) - len(marks)} of {len(rows)} queries have no labels, and were not scored.")
    if marks:
        report.print_scores(marks, Console(highlight=False))
