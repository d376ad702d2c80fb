"""`triflow plan`."""

from pathlib import Path
from typing import Annotated, Any

import typer

import triflow_graph
from triflow_graph.cli import options
from triflow_graph.cli.asking import with_answers
from triflow_graph.cli.inputs import read_request_file, text_or_stdin
from triflow_graph.cli.output import check_outputs, deliver
from triflow_graph.cli.shared import Shared, with_shared_options
from triflow_graph.domain.result import Result
from triflow_graph.errors import InputError


@with_shared_options
def plan(
    text: Annotated[str | None, typer.Argument(help="The trip in plain words, or - for standard input.")] = None,
    request: Annotated[
        Path | None, typer.Option(metavar="FILE.json", help="A structured request, in place of TEXT.")
    ] = None,
    *,
    shared: Shared,
    assume: Annotated[
        bool, typer.Option("--assume", help="Take a stated default in place of a question, such as a missing date.")
    ] = False,
    thread: Annotated[
        str | None,
        typer.Option(
            metavar="ID",
            help="Keep the run under this name. Later TEXT answers its question or changes its plan; "
            "with no TEXT, a run that was cut short is finished.",
        ),
    ] = None,
    store: Annotated[
        str | None,
        typer.Option(metavar="PATH_OR_URL", help="Where threads are kept: a SQLite file or a postgresql:// URL."),
    ] = None,
) -> None:
    """Plan a trip, as in: triflow plan "Two days in Helsinki from 4 May, two of us, 600 euros"."""
    if text is not None and request is not None:
        raise InputError("Give the trip either as TEXT or with --request, not both.")
    day = options.parse_date(shared.today)
    check_outputs(shared.output)
    asked = read_request_file(request) if request else None if text is None else text_or_stdin(text)
    settings: dict[str, Any] = shared.settings(day) | {"thread": thread, "store": store, "assume": assume or None}

    def again(answers: list[str], _: Result) -> Result:
        return triflow_graph.plan(answers[-1] if thread else "\n".join((str(asked), *answers)), **settings)

    result = with_answers(triflow_graph.plan(asked, **settings), again, quiet=shared.as_json)
    deliver(result, shared.as_json, shared.output)
