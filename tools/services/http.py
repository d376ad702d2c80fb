"""Polite requests to a web service: a User-Agent that names us, bounded retries and a bounded reply."""

import json
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import metadata
from typing import Any
from urllib.parse import urlsplit

import httpx

from triflow_graph.errors import InputError, ServiceError

TRIES = 3
_BUSY = frozenset({408, 429, 500, 502, 503, 504})
_LONGEST_WAIT_SECONDS = 120
_LARGEST_REPLY_BYTES = 512 * 1024**2


@dataclass(frozen=True, slots=True)
class HttpReply:
    status: int
    body: bytes
    retry_after: float | None = None

    def json(self) -> Any:
        """None if the body is not whole JSON."""
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            return None


def user_agent() -> str:
    return f"TriFlow/{metadata.version('triflow-graph')} (trip planner; a download that its user asked for)"


def check_address(service: str, url: str) -> None:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise InputError(f"{url!r} is not an address for {service}: give one that starts with http:// or https://.")


def fetch(
    service: str,
    url: str,
    *,
    params: Mapping[str, str] | None = None,
    form: Mapping[str, str] | None = None,
    timeout: float = 30,
    throttled_wait: float = 5,
    on_wait: Callable[[str], None] | None = None,
) -> HttpReply:
    """GETs, or POSTs `form`. A refusal such as 400 or 404 is returned, for the caller to explain.

    A busy or unreachable service is tried TRIES times, then raises ServiceError. The wait is the server's
    Retry-After, or else `throttled_wait` seconds after a 429 and a second or two after anything else.
    """
    check_address(service, url)
    for attempt in range(1, TRIES + 1):
        wait = float(attempt)
        try:
            reply = _send(service, url, params, form, timeout)
        except (httpx.InvalidURL, UnicodeError) as error:
            raise InputError(f"{url!r} is not an address for {service}: {error}.") from error
        except httpx.HTTPError as error:
            cause = str(error).rstrip(".") or type(error).__name__
        else:
            if reply.status not in _BUSY:
                return reply
            cause = f"HTTP {reply.status}" + (", too many requests" if reply.status == 429 else "")
            if reply.retry_after is not None:
                wait = reply.retry_after
            elif reply.status == 429:
                wait = throttled_wait
        if wait > _LONGEST_WAIT_SECONDS:
            raise ServiceError(f"{service} is busy ({cause}) and asks for a pause of {wait:.0f} s. Try again later.")
        if attempt < TRIES:
            if on_wait:
                on_wait(f"{service}: {cause}; trying again in {wait:.0f} s")
            time.sleep(wait)
    raise ServiceError(f"{service} at {urlsplit(url).hostname} failed {TRIES} times: {cause}. Try again later.")


def _send(
    service: str, url: str, params: Mapping[str, str] | None, form: Mapping[str, str] | None, timeout: float
) -> HttpReply:
    with httpx.stream(
        "GET" if form is None else "POST",
        url,
        params=params,
        data=form,
        headers={"User-Agent": user_agent()},
        timeout=httpx.Timeout(timeout, connect=min(timeout, 10)),
        follow_redirects=True,
    ) as response:
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > _LARGEST_REPLY_BYTES:
                raise ServiceError(f"{service} sent more than the limit of {_LARGEST_REPLY_BYTES // 1024**2} MiB.")
        pause = response.headers.get("Retry-After", "")
        return HttpReply(response.status_code, bytes(body), float(pause) if pause.isdecimal() else None)
