"""Polite requests to a web service: a User-Agent that names us, bounded retries, a deadline and a cache."""

import datetime as dt
import hashlib
import json
import logging
import math
import os
import threading
import time
from collections.abc import Collection, Mapping
from contextlib import closing
from dataclasses import dataclass, field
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
_KEPT_REPLIES, _KEPT_FOR = 64, dt.timedelta(minutes=5)
_SHORTEST_KEY = 8  # striking a shorter one out of a reply would garble it

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class HttpReply:
    status: int
    body: bytes
    fetched: dt.datetime = field(default_factory=lambda: dt.datetime.now(dt.UTC), compare=False)

    def json(self) -> Any:
        """None if the body is not whole JSON."""
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            return None


class KeyRefusedError(ServiceError):
    """Unlike a service that is down, this is for the user to mend."""


@dataclass(frozen=True)
class ServiceKey:
    """A secret that stays in the environment until a request is sent."""

    service: str
    variable: str
    header: str
    prefix: str = ""

    def read(self) -> str:
        """Raises KeyRefusedError."""
        key = os.environ.get(self.variable, "").strip()
        if not key:
            raise KeyRefusedError(f"{self.service} needs a key of your own: set {self.variable}.")
        if not (key.isascii() and key.isprintable()):
            raise KeyRefusedError(f"{self.variable} holds characters that no key has. Copy it again.")
        return key


_replies: dict[bytes, HttpReply] = {}
_replies_lock = threading.Lock()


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
    document: Any = None,
    headers: Mapping[str, str] | None = None,
    key: ServiceKey | None = None,
    timeout: float = 30,
    throttled_wait: float = 5,
    deadline: float = math.inf,
    final: Collection[int] = (),
) -> HttpReply:
    """GETs, or POSTs `form` or a JSON `document`. A refusal such as 400 or 404 is returned, for the caller to explain.

    A busy or unreachable service is tried TRIES times, then raises ServiceError. The wait is the server's
    Retry-After, or else `throttled_wait` seconds after a 429 and a second or two after anything else.
    No try begins after `deadline`, by the monotonic clock, or after a status that is `final`.
    A `key` follows no redirect, and is struck out of the reply. Raises KeyRefusedError if it is refused.
    """
    check_address(service, url)
    secret, busy = key.read() if key else "", _BUSY.difference(final)
    sent = {"User-Agent": user_agent(), **(headers or {}), **({key.header: key.prefix + secret} if key else {})}
    # These requests only ask, so a POST is as safe to repeat as a GET.
    retry = _patience(service, throttled_wait, deadline)(
        total=TRIES - 1, allowed_methods=("GET", "POST"), status_forcelist=busy
    )
    try:
        with httpx.Client(transport=RetryTransport(_WholeReplies(service, secret), retry)) as client:
            response = client.request(
                "GET" if form is None and document is None else "POST",
                url,
                params=params,
                data=form,
                json=document,
                headers=sent,
                timeout=httpx.Timeout(timeout, connect=min(timeout, 10)),
            )
    except (httpx.InvalidURL, UnicodeError) as error:
        raise InputError(f"{url!r} is not an address for {service}: {error}.") from error
    except httpx.HTTPError as error:
        raise _gave_up(service, url, error) from error
    if response.status_code in busy:
        raise _gave_up(service, url, response)
    if key and response.status_code in (401, 403):
        raise KeyRefusedError(f"{service} refused the key in {key.variable} (HTTP {response.status_code}).")
    return HttpReply(response.status_code, response.content)


def fetch_or_recall(service: str, url: str, *, fresh: bool, deadline: float, **request: Any) -> HttpReply:
    """As `fetch`. Unless it must be `fresh`, a good reply that this process had in the last minutes serves again."""
    key = request.get("key")
    asked = hashlib.sha256(repr((url, request, key and key.read())).encode()).digest()
    known = _replies.get(asked)
    if known and not fresh and dt.datetime.now(dt.UTC) - known.fetched < _KEPT_FOR:
        return known
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    reply = fetch(service, url, deadline=deadline, timeout=seconds + 1, **request)
    if reply.status in (200, 201) and reply.json() is not None:
        with _replies_lock:
            _replies[asked] = reply
            if len(_replies) > _KEPT_REPLIES:
                del _replies[next(iter(_replies))]
    return reply


def _cause(failure: httpx.Response | Exception) -> str:
    if isinstance(failure, Exception):
        return str(failure).rstrip(".") or type(failure).__name__
    return f"HTTP {failure.status_code}" + (", too many requests" if failure.status_code == 429 else "")


def _gave_up(service: str, url: str, failure: httpx.Response | Exception) -> ServiceError:
    return ServiceError(
        f"{service} at {urlsplit(url).hostname} failed {TRIES} times: {_cause(failure)}. Try again later."
    )


def _patience(service: str, throttled_wait: float, deadline: float) -> type[Retry]:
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
            if time.monotonic() + wait >= deadline:
                raise ServiceError(f"{service} failed ({cause}), with no time left to try again.")
            _log.info("%s: %s; trying again in %.0f s", service, cause, wait)
            time.sleep(wait)

    return Patience


class _WholeReplies(httpx.BaseTransport):
    """Reads each body within the try, so that one that is cut off is asked for again.

    It sends through a plain client, since a client with a transport of its own ignores the proxy settings.
    """

    def __init__(self, service: str, secret: str) -> None:
        self._service, self._secret, self._client = service, secret.encode(), httpx.Client(follow_redirects=not secret)

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        try:
            return self._whole(request)
        except httpx.RemoteProtocolError:
            if self._secret:  # the error quotes what was received, which may be our own request
                raise httpx.RemoteProtocolError("the reply was cut off, or was not HTTP") from None
            raise

    def _whole(self, request: httpx.Request) -> httpx.Response:
        body = bytearray()
        with closing(self._client.send(request, stream=True)) as response:
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > _LARGEST_REPLY_BYTES:
                    limit = _LARGEST_REPLY_BYTES // 1024**2
                    raise ServiceError(f"{self._service} sent more than the limit of {limit} MiB.")
        if len(self._secret) >= _SHORTEST_KEY:
            body = body.replace(self._secret, b"[key]")
        pause = {"Retry-After": response.headers.get("Retry-After", "")}
        return httpx.Response(response.status_code, headers=pause, content=bytes(body))

    def close(self) -> None:
        self._client.close()
