"""`triflow check`."""

from pathlib import Path
from typing import Annotated

import typer

import triflow_graph
from triflow_graph.cli import options
from triflow_graph.cli.inputs import read_request_file, text_or_stdin
from triflow_graph.cli.output import check_outputs, deliver
from triflow_graph.cli.shared import Shared, with_shared_options


@with_shared_options
def check(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE",
            help="Text, a sheet, a calendar, a saved result or a benchmark's plan; - for standard input.",
        ),
    ],
    fix: Annotated[bool, typer.Option("--fix", help="Repair the plan, changing as little as can be.")] = False,
    request: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What was asked for, in plain words or as FILE.json.")
    ] = None,
    *,
    shared: Shared,
) -> None:
    """Check anyone's itinerary for invented places, shut doors, impossible hops, rushes and its true cost."""
    from triflow_graph.checking.formats import from_text, recognise

    day = options.parse_date(shared.today)
    check_outputs(shared.output)
    given = from_text(text_or_stdin(file), "The standard input") if file == "-" else recognise(Path(file))
    asked = read_request_file(Path(request)) if request and request.lower().endswith(".json") else request
    deliver(triflow_graph.check(given, asked, fix=fix, **shared.settings(day)), shared.as_json, shared.output)
