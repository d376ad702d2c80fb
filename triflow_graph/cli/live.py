"""`triflow try-live`."""

import datetime as dt
from collections.abc import Iterator
from typing import Annotated

import typer

from triflow_graph.domain.clock import clock_text
from triflow_graph.domain.itinerary import Day
from triflow_graph.domain.money import format_money
from triflow_graph.domain.request import Request
from triflow_graph.domain.rows import LIVE_LOOKUPS, KeptRows
from triflow_graph.errors import ServiceError
from triflow_graph.export import wording

_HOMES = {"flights": "London", "transit": "Tampere"}
_DAYS_AHEAD, _SHOWN = 14, 5  # the three days straddle the end of the forecast


def try_live(
    services: Annotated[str, typer.Argument(help="Any of weather,rooms,flights,transit.")],
) -> None:
    """Ask a live service about a sample trip to Helsinki, to see that it works. Nothing is booked."""
    from triflow_graph.settings import Settings
    from triflow_graph.tools.live.query import query_for
    from triflow_graph.tools.live.services import ask_service, require_keys
    from triflow_graph.tools.pack import open_pack
    from triflow_graph.tools.scope import scope_for

    settings, pack, today = Settings.of({"live": services or " "}), open_pack(None), dt.datetime.now(dt.UTC).date()
    require_keys(settings.live)
    silent = []
    for lookup, service in (pair for pair in LIVE_LOOKUPS.items() if pair[1] in settings.live):
        start = today + dt.timedelta(days=_DAYS_AHEAD)
        request = Request(destinations=("Helsinki",), home=_HOMES.get(service), start=start, days=3, people=2)
        query = query_for(scope_for(pack, request), request, pack.cities)
        kept = ask_service(lookup, query, pack, settings.tool_seconds, today)
        found = list(_lines(kept))
        for line in (f"{kept.source.attribution}: {len(found)} found.", *found[:_SHOWN], *kept.remarks):
            typer.echo(wording.printable(line))
        silent += [] if found else [service]
    if silent:
        raise ServiceError(f"Nothing came for {', '.join(silent)}.")


def _lines(kept: KeptRows) -> Iterator[str]:
    from triflow_graph.solver.days.render import leg_name

    def price(one: str, whole: str = "in all") -> str:
        quote = kept.quotes.get(one)
        return f", {format_money(quote.total, quote.currency)} {whole}" if quote else ""

    yield from (f"  {day.date}: {wording.weather(Day(date=day.date, weather=day))}" for day in kept.weather)
    yield from (f"  {place.name}{price(place.id)}" for place in kept.places)
    for leg in kept.legs:
        yield f"  {leg.first_date} {clock_text(leg.depart or 0)} {leg_name(leg)}{price(leg.id, 'for the whole ticket')}"
