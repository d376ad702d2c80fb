"""The entry point: commands, and errors as messages with an exit status."""

import atexit
import gc
import io
import sys

import typer
from rich.console import Console

from triflow_graph.cli import (
    bench_chinatravel,
    bench_travelplanner,
    bench_triptailor,
    check,
    data,
    data_live,
    data_own,
    live,
    plan,
    revise,
)
from triflow_graph.cli.interruption import ending_on_interrupt
from triflow_graph.errors import ServiceError, TriFlowError
from triflow_graph.export.terminal import plain

app = typer.Typer(
    help="Turns a trip request in plain words into an itinerary that is checked.",
    epilog="Exit status: 0 a plan with no failed check, 1 no plan or a failed check, 2 unusable input, "
    "3 a model or service failed, 130 stopped by Ctrl-C.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(plan.plan)
app.command()(check.check)
app.command()(revise.revise)
app.command("try-live")(live.try_live)
data.app.add_typer(data_live.app)
data.app.add_typer(data_own.app)
app.add_typer(data.app, name="data")
bench = typer.Typer(help="Run and score a benchmark.", no_args_is_help=True)
bench.add_typer(bench_travelplanner.app)
bench.add_typer(bench_triptailor.app)
bench.add_typer(bench_chinatravel.app)
app.add_typer(bench, name="bench")


def main() -> None:
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # place names outgrow any other
    try:
        with ending_on_interrupt():
            app()
    except TriFlowError as error:
        Console(stderr=True, highlight=False, soft_wrap=True).print(plain(f"triflow: {error}"))
        sys.exit(3 if isinstance(error, ServiceError) else 2)
