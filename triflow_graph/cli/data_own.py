"""`triflow data template` and `triflow data add-rates`."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from triflow_graph.cli import options
from triflow_graph.cli.data import Into, print_report
from triflow_graph.errors import InputError

app = typer.Typer()

_RATES_SHOWN = 12


class TemplateName(StrEnum):
    places = "places"
    hotels = "hotels"
    legs = "legs"


@app.command()
def template(
    table: Annotated[TemplateName | None, typer.Argument(help="Default: all three in one table.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Save it here.")] = None,
) -> None:
    """Print an example table to fill in for `triflow data import csv`."""
    from triflow_graph.tools.importers.csv.template import template as template_text  # slow to import

    text = template_text(table)
    if output is None:
        typer.echo(text, nl=False)
        return
    try:
        with output.open("x", encoding="utf-8") as stream:
            stream.write(text)
    except FileExistsError as error:
        raise InputError(f"{output} exists, and was left as it is. Name another file.") from error
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror}.") from error


@app.command()
def add_rates(
    into: Into,
    currencies: Annotated[
        list[str] | None, typer.Argument(help="Currencies to fetch from Frankfurter. Default, with no --rate: all.")
    ] = None,
    rate: options.RateTexts = None,
    base: Annotated[str, typer.Option(metavar="CODE", help="Fetch what one unit of this buys.")] = "EUR",
    date: Annotated[
        str | None, typer.Option("--date", metavar="DATE", help="The day of the rates. Default: the latest.")
    ] = None,
    frankfurter: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="A Frankfurter server (or set TRIFLOW_FRANKFURTER_URL). Default: the public one."
        ),
    ] = None,
) -> None:
    """Save dated exchange rates in a pack: your own, or fetched from Frankfurter."""
    day = options.parse_date(date)
    rates = list(options.parse_rates(rate, day))
    if same := next((one for one in rates if one.base == one.quote), None):
        raise InputError(f"A rate joins two currencies, not {same.base} and {same.quote}.")
    if currencies or not rates:
        from triflow_graph.tools.services.frankfurter import fetch_rates

        codes = [code for text in (base, *(currencies or ())) for code in re.split("[,/ ]", text.upper()) if code]
        if bad := [code for code in (base.upper(), *codes) if not re.fullmatch("[A-Z]{3}", code)]:
            raise InputError(f"{bad[0]!r} is not a currency code, such as JPY. Give a rate of your own with --rate.")
        quotes = list(dict.fromkeys(codes))[1:]
        if currencies and not quotes:
            raise InputError(f"Name a currency other than the base, {codes[0]}, or choose another with --base.")
        given = [{one.base, one.quote} for one in rates]
        fetched = fetch_rates(codes[0], quotes, day, frankfurter)
        rates += [one for one in fetched if {one.base, one.quote} not in given]
    from triflow_graph.tools.pack.writer import edit_pack

    with edit_pack(into) as writer:
        writer.add_rates(rates)
    if len(rates) <= _RATES_SHOWN:
        writer.report.notes += [f"1 {one.base} = {one.rate} {one.quote} on {one.date} ({one.source})" for one in rates]
    print_report(writer.report, into)
