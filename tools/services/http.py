"""Polite requests to a web service: a User-Agent that names us, bounded retries and a bounded reply."""

import json
import logging
import os
import time
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from importlib import metadata
from typing import Any
from urllib.parse import urlsplit

import httpx
from httpx_retries import Retry, RetryTransport

from triflow_graph.errors import InputError, ServiceError

TRIES = 3
CONTACT_VARIABLE = "TRIFLOW_CONTACT"
_BUSY = frozenset({408, 429, 500, 502, 503, 504})
_LONGEST_WAIT_SECONDS = 120
_LARGEST_REPLY_BYTES = 512 * 1024**2

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class HttpReply:
    status: int
    body: bytes

    def json(self) -> Any:
        """None if the body is not whole JSON."""
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            return None


def user_agent() -> str:
    """Wikimedia allows more requests to a client that says how its operator can be reached."""
    contact = " ".join(os.environ.get(CONTACT_VARIABLE, "").encode("ascii", "ignore").decode().split())
    return (
        f"TriFlow/{metadata.version('triflow-graph')} ({contact or 'trip planner; a download that its user asked for'})"
    )


def address_of(service: str, public: str) -> str:
    """What the environment gives, as in TRIFLOW_OVERPASS_URL, or else the public address."""
    return os.environ.get(f"TRIFLOW_{service.upper()}_URL") or public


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
) -> HttpReply:
    """GETs, or POSTs `form`. A refusal such as 400 or 404 is returned, for the caller to explain.

    A busy or unreachable service is tried TRIES times, then raises ServiceError. The wait is the server's
    Retry-After, or else `throttled_wait` seconds after a 429 and a second or two after anything else.
    """
    check_address(service, url)
    # These requests only ask, so a POST is as safe to repeat as a GET.
    retry = _patience(service, throttled_wait)(total=TRIES - 1, allowed_methods=("GET", "POST"), status_forcelist=_BUSY)
    try:
        with httpx.Client(transport=RetryTransport(_WholeReplies(service), retry)) as client:
            response = client.request(
                "GET" if form is None else "POST",
                url,
                params=params,
                data=form,
                headers={"User-Agent": user_agent()},
                timeout=httpx.Timeout(timeout, connect=min(timeout, 10)),
            )
    except (httpx.InvalidURL, UnicodeError) as error:
        raise InputError(f"{url!r} is not an address for {service}: {error}.") from error
    except httpx.HTTPError as error:
        raise _gave_up(service, url, error) from error
    if response.status_code in _BUSY:
        raise _gave_up(service, url, response)
    return HttpReply(response.status_code, response.content)


def _cause(failure: httpx.Response | Exception) -> str:
    if isinstance(failure, Exception):
        return str(failure).rstrip(".") or type(failure).__name__
    return f"HTTP {failure.status_code}" + (", too many requests" if failure.status_code == 429 else "")


def _gave_up(service: str, url: str, failure: httpx.Response | Exception) -> ServiceError:
    return ServiceError(
        f"{service} at {urlsplit(url).hostname} failed {TRIES} times: {_cause(failure)}. Try again later."
    )


def _patience(service: str, throttled_wait: float) -> type[Retry]:
    """A class, because the library copies a policy from its own fields at each try."""

    class Patience(Retry):
        def sleep(self, response: httpx.Response | Exception) -> None:
            wait = float(self.attempts_made)
            if isinstance(response, httpx.Response):
                asked = response.headers.get("Retry-After", "")
                wait = float(asked) if asked.isdecimal() else throttled_wait if response.status_code == 429 else wait
            cause = _cause(response)
            if wait > _LONGEST_WAIT_SECONDS:
                raise ServiceError(
                    f"{service} is busy ({cause}) and asks for a pause of {wait:.0f} s. Try again later."
                )
            _log.info("%s: %s; trying again in %.0f s", service, cause, wait)
            time.sleep(wait)

    return Patience


class _WholeReplies(httpx.BaseTransport):
    """Reads each body within the try, so that one that is cut off is asked for again.

    It sends through a plain client, since a client with a transport of its own ignores the proxy settings.
    """

    def __init__(self, service: str) -> None:
        self._service, self._client = service, httpx.Client(follow_redirects=True)

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        body = bytearray()
        with closing(self._client.send(request, stream=True)) as response:
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > _LARGEST_REPLY_BYTES:
                    limit = _LARGEST_REPLY_BYTES // 1024**2
                    raise ServiceError(f"{self._service} sent more than the limit of {limit} MiB.")
        pause = {"Retry-After": response.headers.get("Retry-After", "")}
        return httpx.Response(response.status_code, headers=pause, content=bytes(body))

    def close(self) -> None:
        self._client.close()
