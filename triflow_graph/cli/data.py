"""`triflow data`."""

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
from triflow_graph.text.lists import counted
from triflow_graph.tools.pack.reader import open_pack
from triflow_graph.tools.pack.writer import ImportReport

app = typer.Typer(help="Build and inspect data packs.", no_args_is_help=True)

Into = Annotated[Path, typer.Option(metavar="PACK", help="The pack to add to. It is made if need be.")]


class ImportFormat(StrEnum):
    travelplanner = "travelplanner"
    triptailor = "triptailor"
    osm = "osm"
    gtfs = "gtfs"
    csv = "csv"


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
    into: Into,
    city: Annotated[
        str | None, typer.Option(metavar="NAME", help="The city that the rows belong to (osm, csv).")
    ] = None,
) -> None:
    """Add outside data to a pack. Safe to repeat; a failed import changes nothing."""
    if city and format not in (ImportFormat.osm, ImportFormat.csv):
        raise InputError(f"--city does not apply to {format}, whose rows name their own cities.")
    importer = getattr(import_module(f"triflow_graph.tools.importers.{format}"), f"import_{format}")
    with progress_bars() as progress:
        report = importer(source, into, progress=progress, **({"city": city} if city else {}))
    print_report(report, into)


@app.command()
def info(pack: Annotated[Path | None, typer.Argument(help="Default: the bundled pack.")] = None) -> None:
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
    for dataset in opened.datasets.values():
        facts = (dataset.attribution, dataset.licence, f"data of {dataset.date}" if dataset.date else None)
        console.print(plain(f"{dataset.id}: {', '.join(filter(None, facts))}"))
    for rate in opened.rates:
        console.print(plain(f"1 {rate.base} = {rate.rate} {rate.quote} on {rate.date} ({rate.source})"))
