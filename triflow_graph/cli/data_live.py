"""The `triflow data` commands that ask a map service."""

from typing import Annotated

import typer
from rich.console import Console

from triflow_graph.cli.data import Into, print_report
from triflow_graph.cli.progress import progress_bars
from triflow_graph.errors import ServiceError
from triflow_graph.export.terminal import plain

app = typer.Typer()

_PUBLIC_OVERPASS = "https://overpass-api.de/api/interpreter"
_OSRM_HELP = "An OSRM server with the foot profile, for walking times along the streets."


@app.command("add-city")
def add_city(
    name: Annotated[str, typer.Argument(help='A city, with its country or state if need be: "Valencia, Spain".')],
    into: Into,
    overpass_url: Annotated[
        str, typer.Option(metavar="URL", envvar="TRIFLOW_OVERPASS_URL", help="The Overpass server to ask.")
    ] = _PUBLIC_OVERPASS,
    osrm: Annotated[str | None, typer.Option(metavar="URL", help=_OSRM_HELP)] = None,
) -> None:
    """Download a city's sights, restaurants, hotels and stations from OpenStreetMap."""
    from triflow_graph.tools.services import http, overpass

    if osrm is not None:
        http.check_address("OSRM", osrm)
    console = Console(stderr=True, highlight=False, soft_wrap=True)
    with console.status(plain(f"Downloading {name}, which may take a few minutes")):
        city, report = overpass.add_city(name, into, overpass_url, lambda words: console.print(plain(words)))
    print_report(report, into)
    if osrm is not None:
        try:
            add_streets(city, into, osrm)
        except ServiceError as error:
            raise ServiceError(f"{error} {city} itself was added; `triflow data add-streets` tries again.") from error


@app.command("add-streets")
def add_streets(
    city: Annotated[str, typer.Argument(help="A city in the pack.")],
    into: Into,
    osrm: Annotated[str, typer.Option(metavar="URL", help=_OSRM_HELP)],
) -> None:
    """Save walking times along a city's streets, in place of straight-line estimates."""
    from triflow_graph.tools.services.osrm import add_streets as measure

    with progress_bars() as progress:
        report = measure(city, into, osrm, progress)
    print_report(report, into)
