"""`triflow revise`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

import triflow_graph
from triflow_graph.cli import options
from triflow_graph.cli.asking import with_answers
from triflow_graph.cli.inputs import text_or_stdin
from triflow_graph.cli.output import check_outputs, deliver
from triflow_graph.cli.shared import Shared, with_shared_options
from triflow_graph.domain.result import Result
from triflow_graph.export.terminal import plain


@with_shared_options
def revise(
    file: Annotated[Path, typer.Argument(help="A result saved as JSON. It is written only if -o names it.")],
    text: Annotated[str, typer.Argument(help="What to change, in plain words, or - for standard input.")],
    *,
    now: Annotated[
        str | None, typer.Option(metavar="TIME", help="The trip is under way; the local time, as 2027-05-15T14:00.")
    ] = None,
    shared: Shared,
) -> None:
    """Change a saved plan, as in: triflow revise trip.json "make it 200 cheaper" -o trip.json."""
    check_outputs(shared.output)
    day, change = options.parse_date(shared.today), text_or_stdin(text)
    saved, settings = Result.load(file), shared.settings(day) | {"now": now}

    def again(answers: list[str], last: Result) -> Result:
        # A change that nothing understood is said afresh.
        said = answers[-1] if last.unhandled else "\n".join((change, *answers))
        return triflow_graph.revise(saved, said, **settings)

    result = with_answers(triflow_graph.revise(saved, change, **settings), again, quiet=shared.as_json)
    output = shared.output
    if not result.ok:
        same = [
            path
            for path in output or ()
            if path.expanduser().exists() and path.expanduser().samefile(file.expanduser())
        ]
        output = [path for path in output or () if path not in same]
        if same:
            Console(stderr=True, highlight=False, soft_wrap=True).print(plain(f"{file} is left as it was."))
    deliver(result, shared.as_json, output)
