"""`triflow bench triptailor`."""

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

Candidates = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Where to write the official scorer's candidates. Default: beside --out."),
]
Information = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="The reference plans' candidates. Default: infomation.json beside --queries."),
]


@app.command()
def triptailor(
    queries: bench_options.Queries,
    out: bench_options.Out,
    results: bench_options.Results = None,
    candidates: Candidates = None,
    information: Information = None,
    data: options.Data = None,
    model: options.Model = None,
    policy: options.PolicyName = None,
    today: options.Today = None,
    workers: bench_options.Workers = 1,
    ray: bench_options.Ray = None,
) -> None:
    """Plan TripTailor queries from their text, and score the plans by the official and the strict checks."""
    from triflow_graph.atomic import write_whole
    from triflow_graph.bench.batch import Batch, plan_options, plan_text
    from triflow_graph.bench.triptailor import formats, report, scoring, submission
    from triflow_graph.domain.result import Result

    rows, pack = formats.read_queries(queries), open_pack(data)
    if information is None and (usual := queries.with_name("infomation.json")).is_file():  # sic
        information = usual
    backing = formats.read_candidates(information) if information else {}
    lookup = candidates or out.parent / f"{out.stem}.candidates.json"
    if lookup.resolve() in [path.resolve() for path in (queries, out, results, information, pack.path) if path]:
        raise InputError(f"{lookup} is already one of this run's files. Give another with --candidates.")
    if candidates and (candidates.is_dir() or not (candidates.parent.is_dir() or candidates.parent == out.parent)):
        raise InputError(f"Cannot write {candidates}. Name a file in a folder that exists.")

    def submit(planned: list[Result]) -> str:
        entries = {row.pid: submission.candidates(result, pack) for row, result in zip(rows, planned, strict=True)}
        write_whole(lookup, json.dumps(entries, ensure_ascii=False) + "\n")
        return submission.submission_text(rows, planned)

    settings = plan_options(data, model, policy or "triptailor", options.parse_date(today))
    with progress_bars() as progress:
        batch = Batch(settings, out, results, workers, ray, reads=[queries, information])
        planned = batch.run([row.text for row in rows], plan_text, submit, progress)
    bench_options.print_outcome(planned, out)
    marks = [
        scoring.mark(row, row.labels, result, pack, backing.get(row.pid))
        for row, result in zip(rows, planned, strict=True)
        if row.labels
    ]
    messages = Console(stderr=True, highlight=False, soft_wrap=True)
    messages.print(plain(f"The candidates for the official scorer are in {lookup}."))
    if len(marks) < len(rows):
        messages.print(f"{len(rows) - len(marks)} of {len(rows)} queries have no labels, and were not scored.")
    if marks:
        report.print_scores(marks, Console(highlight=False))
