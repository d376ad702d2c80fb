"""Finds the cities that a request names and the pack lacks."""

import logging

from triflow_graph.limits import MAX_CITIES
from triflow_graph.runtime.lookups import look_up
from triflow_graph.runtime.run import Run
from triflow_graph.state import RetrievalState, Update
from triflow_graph.text.names import fold
from triflow_graph.tools.pack.home import own_pack
from triflow_graph.tools.scope import Scope

_log = logging.getLogger(__name__)


def understood(state: RetrievalState, run: Run) -> str:
    can_look = run.settings.fetch or "cities" in run.parts.tools
    if state.reading.unknown_cities and can_look and not state.receipts:
        return "unknown city"
    return "cannot plan" if state.halt else "understood"


def locate(state: RetrievalState, run: Run) -> Update:
    """Asks the user's `cities` tool about names that the pack lacks, and with `fetch` downloads the rest.

    The request is then read again.
    """
    request = state.reading.request
    first, last = (request.start, request.end) if request else (run.today, run.today)
    scope = Scope(stopovers=state.reading.unknown_cities, first=first, last=last)
    receipt = look_up("cities", scope, state, run)
    if run.settings.fetch:
        told = receipt.kept.cities if receipt.kept else ()
        known = {fold(name) for city in told for name in (city.name, *city.aliases)}
        for name in [name for name in dict.fromkeys(scope.stopovers) if fold(name) not in known][:MAX_CITIES]:
            _download(name, run)
    return {"receipts": [receipt], "halt": None}


def _download(name: str, run: Run) -> None:
    """A name that the map lacks stays unknown, and the result says so. Raises ServiceError."""
    from triflow_graph.tools.services.cities import download_city  # slow to load
    from triflow_graph.tools.services.overpass import UnknownCityError

    pack = run.settings.data or own_pack()
    try:
        city, report = download_city(name, pack)
    except UnknownCityError as error:
        _log.warning("%s", error)
        return
    for line in (f"Added {city} to {pack}.", *report.notes):
        _log.info("%s", line)
