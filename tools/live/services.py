"""Asks one live service, and makes rows of its answer."""

import datetime as dt
from collections.abc import Callable, Iterable
from typing import Any

from triflow_graph.domain.money import Rate
from triflow_graph.domain.rows import LIVE_LOOKUPS, KeptRows, LiveLookup, LiveService
from triflow_graph.tools.live import duffel, liteapi, motis, open_meteo
from triflow_graph.tools.live.enquiry import LiveEnquiry
from triflow_graph.tools.live.query import LiveQuery
from triflow_graph.tools.pack import Pack

_CLIENTS: dict[LiveService, tuple[str, Callable[[LiveEnquiry], dict[str, Any]]]] = {
    "weather": ("Open-Meteo", open_meteo.weather),
    "rooms": ("LiteAPI", liteapi.rooms),
    "flights": ("Duffel", duffel.flights),
    "transit": ("MOTIS", motis.transit),
}


def require_keys(services: Iterable[LiveService]) -> None:
    """Raises ServiceError, naming the variable that is to be set."""
    needs = {"rooms": liteapi.KEY.read, "flights": duffel.KEY.read, "transit": motis.require_contact}
    for service in services:
        if service in needs:
            needs[service]()


def ask_service(
    lookup: LiveLookup, query: LiveQuery, pack: Pack, seconds: float, today: dt.date, rates: Iterable[Rate] = ()
) -> KeptRows:
    """A service that is down, slow or empty gives remarks in place of rows. Raises ServiceError for a bad key."""
    service, scope = LIVE_LOOKUPS[lookup], query.scope
    name, client = _CLIENTS[service]
    enquiry = LiveEnquiry(name, query, pack, seconds, today, rates)
    found = client(enquiry)
    if enquiry.lost_a_page:  # what was not seen may still be on offer
        found["answered"] = ()
    if found.get("places") or found.get("legs"):  # the prices that stay estimates are in the cities' own money
        local = sorted({city.currency for city in query.cities.values() if city.currency} - {query.currency})
        enquiry.each(local, lambda currency: enquiry.convert(100, currency, query.currency))
    if service != "weather" and query.is_open:
        enquiry.remarks.append(f"{enquiry.service} was not asked, since the cities are yet to be chosen.")
    remarks = tuple(sorted(set(enquiry.remarks)))
    asked = {"asked": scope.cities, "first": scope.first, "last": scope.last}
    return KeptRows(lookup=lookup, remarks=remarks, rates=tuple(enquiry.rates), **asked, **found)
