"""Dated exchange rates from Frankfurter (version 2), which gathers them from central banks."""

import datetime as dt
import os
from collections.abc import Sequence

from pydantic import ValidationError

from triflow_graph.domain.money import Rate
from triflow_graph.errors import InputError, ServiceError, describe
from triflow_graph.tools.services.http import check_address, fetch

PUBLIC_URL = "https://api.frankfurter.dev"
URL_VARIABLE = "TRIFLOW_FRANKFURTER_URL"
_SERVICE = "Frankfurter"


def fetch_rates(base: str, quotes: Sequence[str], date: dt.date | None = None, url: str | None = None) -> list[Rate]:
    """A rate for each of `quotes`, or for every currency if there are none. The latest, unless `date` is given.

    Raises InputError for a currency or a date that the service does not have, and ServiceError if it fails.
    """
    address = url or os.environ.get(URL_VARIABLE) or PUBLIC_URL
    check_address(_SERVICE, address)
    root = address.rstrip("/").removesuffix("/rates").removesuffix("/v2")
    asked = {"base": base, "quotes": ",".join(quotes), "date": date.isoformat() if date else ""}
    reply = fetch(_SERVICE, f"{root}/v2/rates", params={name: value for name, value in asked.items() if value})
    body = reply.json()
    wanted = f"{base} to {', '.join(quotes) or 'other currencies'}{f' on {date}' if date else ''}"
    if reply.status in (404, 422) and isinstance(body, dict) and "message" in body:
        raise InputError(f"{_SERVICE} has no rate from {wanted}: {str(body['message'])[:200].rstrip('.')}.")
    if reply.status != 200 or not isinstance(body, list) or not all(isinstance(row, dict) for row in body):
        raise ServiceError(f"{_SERVICE} at {root} answered HTTP {reply.status}, but not with a list of rates.")
    by_date = sorted(map(_rate_in, body), key=lambda rate: rate.date)
    latest = {rate.quote: rate for rate in by_date if rate.base == base != rate.quote}
    return _those_asked_for(latest, base, quotes, wanted)


def _rate_in(row: dict[str, object]) -> Rate:
    fields = {name: row.get(name) for name in ("base", "quote", "rate", "date")}
    try:
        return Rate.model_validate(fields | {"source": _SERVICE})
    except ValidationError as error:
        raise ServiceError(f"{_SERVICE} sent a rate that cannot be used: {describe(error)}.") from error


def _those_asked_for(rates: dict[str, Rate], base: str, quotes: Sequence[str], wanted: str) -> list[Rate]:
    found = [rate for quote, rate in rates.items() if not quotes or quote in quotes]
    missing = [quote for quote in quotes if quote not in rates]
    if found and not missing:
        return found
    lacking = f"{base} to {', '.join(missing)}" if found else wanted
    raise InputError(f"{_SERVICE} has no rate from {lacking}. Give one with --rate.")
