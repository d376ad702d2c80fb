"""The `triflow data` commands that ask a map service."""

from typing import Annotated

import typer

from triflow_graph.cli.data import OwnByDefault, print_report
from triflow_graph.cli.progress import progress_bars, progress_lines
from triflow_graph.errors import ServiceError
from triflow_graph.tools.pack.home import own_pack

app = typer.Typer()

_OSRM_HELP = "An OSRM server with the foot profile, for walking times along the streets."


@app.command("add-city")
def add_city(
    name: Annotated[str, typer.Argument(help='A city, with its country or state if need be: "Valencia, Spain".')],
    into: OwnByDefault = None,
    overpass_url: Annotated[
        str | None, typer.Option(metavar="URL", envvar="TRIFLOW_OVERPASS_URL", help="The Overpass server to ask.")
    ] = None,
    osrm: Annotated[str | None, typer.Option(metavar="URL", help=_OSRM_HELP)] = None,
    guide: Annotated[bool, typer.Option(help="Also ask Wikivoyage and Wikidata.")] = True,
    streets: Annotated[bool, typer.Option(help="Also download the centre's streets and addresses.")] = True,
) -> None:
    """Download a city's sights, restaurants, hotels, stations and streets from OpenStreetMap, and its travel guide."""
    from triflow_graph.tools.services.cities import download_city
    from triflow_graph.tools.services.http import check_address

    if osrm is not None:
        check_address("OSRM", osrm)
    into = into or own_pack()
    with progress_lines():
        city, report = download_city(name, into, overpass_url, guide=guide, streets=streets)
    print_report(report, into)
    if osrm is not None:
        try:
            add_streets(city, osrm, into)
        except ServiceError as error:
            raise ServiceError(f"{error} {city} itself was added; `triflow data add-streets` tries again.") from error


@app.command("add-streets")
def add_streets(
    city: Annotated[str, typer.Argument(help="A city in the pack.")],
    osrm: Annotated[str, typer.Option(metavar="URL", help=_OSRM_HELP)],
    into: OwnByDefault = None,
) -> None:
    """Save walking times along a city's streets, in place of straight-line estimates."""
    from triflow_graph.tools.services.osrm import add_streets as measure

    into = into or own_pack()
    with progress_bars() as progress:
        report = measure(city, into, osrm, progress)
    print_report(report, into)
