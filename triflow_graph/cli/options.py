"""Options that several commands share."""

import datetime as dt
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from triflow_graph.domain.money import Rate
from triflow_graph.errors import InputError

Data = Annotated[Path | None, typer.Option(metavar="PACK", help="Default: your own pack, or else the bundled one.")]
Model = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="Use LLM agents (or set TRIFLOW_MODEL), with OPENAI_API_KEY and OPENAI_BASE_URL."
    ),
]
StageModel = Annotated[str | None, typer.Option(metavar="NAME", help="A model for this stage, in place of --model.")]
RecordFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Add every exchange with the model to this file.")
]
ReplayFile = Annotated[Path | None, typer.Option(metavar="FILE", help="Answer from a recording, with no model.")]
PolicyName = Annotated[
    str | None, typer.Option("--policy", metavar="NAME", help="realistic, travelplanner, triptailor or chinatravel.")
]
Today = Annotated[str | None, typer.Option(metavar="DATE", help='The day from which "next Friday" is counted.')]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON, and nothing else.")]
Outputs = Annotated[
    list[Path] | None,
    typer.Option("--output", "-o", metavar="FILE", help="Save as json, md, html, ics, gpx, kml or csv. Repeatable."),
]
RateTexts = Annotated[
    list[str] | None,
    typer.Option("--rate", metavar="EUR/JPY=160[@DATE]", help="An exchange rate: one EUR buys 160 JPY. Repeatable."),
]
EstimatesFile = Annotated[
    Path | None, typer.Option("--estimates", metavar="FILE", help="A TOML file of your own estimates.")
]
MaxCalls = Annotated[int | None, typer.Option(help="The most model calls; then the rules finish the plan.")]
MaxTokens = Annotated[int | None, typer.Option(help="The most model tokens; then the rules finish the plan.")]
MaxSeconds = Annotated[float | None, typer.Option(help="After this long, finish with the best plan so far.")]
Live = Annotated[
    list[str] | None,
    typer.Option(metavar="SERVICES", help="Ask live services: any of weather,rooms,flights,transit."),
]
Seed = Annotated[int | None, typer.Option(help="The same input and seed give the same plan.")]


def parse_date(text: str | None) -> dt.date | None:
    try:
        return None if text is None else dt.date.fromisoformat(text)
    except ValueError as error:
        raise InputError(f"{text!r} is not a date. Write it as YYYY-MM-DD.") from error


def parse_rates(texts: list[str] | None, today: dt.date | None) -> tuple[Rate, ...]:
    """A rate with no date is dated today."""
    rates = []
    for text in texts or ():
        pair, _, rest = text.upper().partition("=")
        base, _, quote = pair.partition("/")
        amount, _, date = rest.partition("@")
        try:
            day = parse_date(date or None) or today or dt.date.today()
            rates.append(Rate(base=base.strip(), quote=quote.strip(), rate=Decimal(amount), date=day))
        except (InvalidOperation, ValidationError) as error:
            raise InputError(f"{text!r} is not a rate. Write it as EUR/JPY=160 or EUR/JPY=160@2027-05-01.") from error
    return tuple(rates)
