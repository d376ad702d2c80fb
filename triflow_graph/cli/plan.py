"""`triflow plan`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import triflow_graph
from triflow_graph.cli import options
from triflow_graph.cli.asking import with_answers
from triflow_graph.cli.inputs import read_request_file, text_or_stdin
from triflow_graph.cli.output import check_outputs, deliver
from triflow_graph.cli.progress import progress_lines
from triflow_graph.cli.shared import Shared, with_shared_options
from triflow_graph.domain.result import Result
from triflow_graph.errors import InputError
from triflow_graph.export.wording import printable
from triflow_graph.tools.pack.writer import edit_pack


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
    fetch: Annotated[
        bool, typer.Option("--fetch", help="Download the cities that are missing into your pack, then plan.")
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
    settings["fetch"] = fetch or None
    if fetch and shared.data and not Path(shared.data).expanduser().exists():
        with edit_pack(shared.data):
            pass  # an empty pack to download into

    def again(answers: list[str], _: Result) -> Result:
        return triflow_graph.plan(answers[-1] if thread else "\n".join((str(asked), *answers)), **settings)

    with progress_lines():
        result = triflow_graph.plan(asked, **settings)
        if _lacks_a_city(result) and asked and not (fetch or shared.as_json) and _agrees_to_download(result):
            settings["fetch"] = True
            result = triflow_graph.plan(asked, **settings)
        result = with_answers(result, again, quiet=shared.as_json)
    deliver(result, shared.as_json, shared.output)


def _lacks_a_city(result: Result) -> bool:
    """Only an unknown city makes data go missing before anything is looked up."""
    return result.status == "missing_data" and not result.trace.retrieval


def _agrees_to_download(result: Result) -> bool:
    """Asks only at a terminal."""
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    typer.echo(printable(result.message), err=True)
    typer.echo("Download it now from OpenStreetMap, Wikivoyage and Wikidata? [y/N] ", err=True, nl=False)
    return sys.stdin.readline(100).strip().lower() in ("y", "yes")
