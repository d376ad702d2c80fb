"""`triflow data`."""

import inspect
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from triflow_graph.cli.progress import progress_bars
from triflow_graph.errors import InputError
from triflow_graph.export.terminal import plain
from triflow_graph.text.lists import counted, listed
from triflow_graph.tools.pack.home import own_pack
from triflow_graph.tools.pack.reader import Pack, open_pack
from triflow_graph.tools.pack.streets import cities_with_streets
from triflow_graph.tools.pack.writer import ImportReport

app = typer.Typer(help="Build and inspect data packs.", no_args_is_help=True)

Into = Annotated[Path, typer.Option(metavar="PACK", help="The pack to add to. It is made if need be.")]
OwnByDefault = Annotated[
    Path | None,
    typer.Option(
        "--into", metavar="PACK", help="The pack to add to, made if need be. Default: your own, which plans use."
    ),
]


class ImportFormat(StrEnum):
    travelplanner = "travelplanner"
    triptailor = "triptailor"
    chinatravel = "chinatravel"
    osm = "osm"
    gtfs = "gtfs"
    csv = "csv"
    wikivoyage = "wikivoyage"
    wikidata = "wikidata"
    kml = "kml"
    gpx = "gpx"
    geojson = "geojson"


_SAVED_PLACES = (ImportFormat.kml, ImportFormat.gpx, ImportFormat.geojson)


def print_report(report: ImportReport, pack: Path) -> None:
    console = Console(stderr=True, highlight=False, soft_wrap=True)
    added = ", ".join(
        counted(count, what.replace("cities", "city").removesuffix("s"), what)
        for what, count in report.added.items()
        if count
    )
    console.print(plain(f"Added {added or 'nothing'} to {pack}."))
    for line in (*(f"Skipped {count:,}: {cause}." for cause, count in report.skipped.items() if count), *report.notes):
        console.print(plain(line))


@app.command("import")
def import_data(
    format: Annotated[ImportFormat, typer.Argument(help="What SOURCE is.")],
    source: Annotated[Path, typer.Argument(help="A file, a folder or a zip.")],
    into: OwnByDefault = None,
    city: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The city that the rows belong to (osm, csv, wikivoyage, kml, gpx, geojson)."
        ),
    ] = None,
    skip_bad_rows: Annotated[
        bool, typer.Option("--skip-bad-rows", help="Import the good rows and list the others (csv, gtfs).")
    ] = False,
) -> None:
    """Add outside data to a pack. Safe to repeat; a failed import changes nothing."""
    module = "saved" if format in _SAVED_PLACES else format
    importer = getattr(import_module(f"triflow_graph.tools.importers.{module}"), f"import_{module}")
    takes = inspect.signature(importer).parameters
    if city and "city" not in takes:
        raise InputError(f"--city does not apply to {format}, whose rows name their own cities.")
    if skip_bad_rows and "skip_bad_rows" not in takes:
        raise InputError(f"--skip-bad-rows does not apply to {format}.")
    given = {name: value for name, value in {"city": city, "skip_bad_rows": skip_bad_rows}.items() if value}
    into = into or own_pack()
    with progress_bars() as progress:
        report = importer(source, into, progress=progress, **given)
    print_report(report, into)


@app.command()
def info(
    pack: Annotated[Path | None, typer.Argument(help="Default: your own pack, or else the bundled one.")] = None,
) -> None:
    """Show a pack's cities, rows and sources."""
    opened, console = open_pack(pack), Console(highlight=False)
    counts = opened.place_counts()
    table = Table("City", "Region", "Zone", "Sights", "Restaurants", "Lodgings", box=None)
    for name, city in opened.cities.items():
        sizes = (f"{counts.get((name, kind), 0):,}" for kind in ("sight", "restaurant", "lodging"))
        table.add_row(plain(name), plain(city.region or city.country or ""), city.zone or "", *sizes)
    console.print(table)
    legs = ", ".join(f"{count:,} {mode}" for mode, count in opened.leg_counts().items())
    console.print(plain(f"{counted(len(opened.cities), 'city', 'cities')}. Legs: {legs or 'none'}."))
    if with_streets := sorted(cities_with_streets(opened)):
        console.print(plain(f"Streets: {', '.join(with_streets)}."))
    if ways := opened.ways():
        served = listed([name for name in opened.cities if name in ways.towns], 12)
        console.print(plain("A timetable serves {}, from {} to {}.".format(served, *ways.period)))
    for line in _lines_in_town(opened):
        console.print(plain(line))
    for dataset in opened.datasets.values():
        facts = (dataset.attribution, dataset.licence, f"data of {dataset.date}" if dataset.date else None)
        console.print(plain(f"{dataset.id}: {', '.join(filter(None, facts))}"))
    for rate in opened.rates:
        console.print(plain(f"1 {rate.base} = {rate.rate} {rate.quote} on {rate.date} ({rate.source})"))


def _lines_in_town(pack: Pack) -> Iterator[str]:
    """One sentence for each feed that has any."""
    if (timetable := pack.timetable) is None:
        return
    from triflow_graph.travel.timetable.like_days import regular_period

    for dataset in timetable.periods:
        vehicles = Counter(line.vehicle for line in timetable.lines if line.is_local and line.dataset == dataset)
        if vehicles:
            lines = ", ".join(f"{count:,} {vehicle}" for vehicle, count in vehicles.most_common())
            yield "Lines in town: {}, from {} to {}.".format(lines, *regular_period(timetable, dataset))
