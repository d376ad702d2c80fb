"""`triflow bench travelplanner`."""

import datetime as dt
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from triflow_graph.cli import bench_options, options
from triflow_graph.cli.progress import progress_bars
from triflow_graph.export.terminal import plain

app = typer.Typer()

_DATABASE_YEAR_BEGINS = dt.date(2022, 1, 1)


class BenchMode(StrEnum):
    whole_database = "whole-database"
    sole_planning = "sole-planning"


@app.command()
def travelplanner(
    queries: bench_options.Queries,
    out: bench_options.Out,
    results: bench_options.Results = None,
    repair: Annotated[
        Path | None, typer.Option(metavar="PLANS", help="Start each row from this submission's plan.")
    ] = None,
    mode: Annotated[
        BenchMode, typer.Option(help="Search every table, or only each query's reference information.")
    ] = BenchMode.whole_database,
    reference: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="For sole-planning: a *_ref_info.jsonl, in place of the queries' own column."
        ),
    ] = None,
    data: options.Data = None,
    model: options.Model = None,
    policy: options.PolicyName = None,
    today: options.Today = None,
    workers: bench_options.Workers = 1,
    ray: bench_options.Ray = None,
) -> None:
    """Plan TravelPlanner queries (CSV or JSONL) from their text, and score them if they have labels.

    --data names a pack made by `triflow data import travelplanner`. --today is 2022-01-01 unless given.
    """
    from triflow_graph.bench.batch import Batch, plan_options
    from triflow_graph.bench.travelplanner.database import open_database
    from triflow_graph.bench.travelplanner.planner import jobs_for, plan_job
    from triflow_graph.bench.travelplanner.queries import read_queries
    from triflow_graph.bench.travelplanner.report import report
    from triflow_graph.bench.travelplanner.submission import read_plans, submission_text

    rows = read_queries(queries)
    settings = plan_options(data, model, policy or "travelplanner", options.parse_date(today) or _DATABASE_YEAR_BEGINS)
    database = open_database(data)
    jobs = jobs_for(rows, mode is BenchMode.sole_planning, reference, read_plans(repair, rows) if repair else None)
    batch = Batch(settings, out, results, workers, ray, reads=(queries, repair, reference))
    with progress_bars() as progress:
        planned = batch.run(jobs, plan_job, partial(submission_text, rows), progress)
    bench_options.print_outcome(planned, out)
    console = Console(highlight=False)
    for part in report(rows, jobs, planned, database):
        console.print(plain(part) if isinstance(part, str) else part, soft_wrap=isinstance(part, str))
