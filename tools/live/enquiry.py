"""One lookup's dealings with one service: its deadline, its failures, and the exchange rates that it needs."""

import datetime as dt
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from triflow_graph.domain.money import Exchange, MissingRateError, Rate
from triflow_graph.domain.places import City
from triflow_graph.errors import InputError, ServiceError
from triflow_graph.tools.live.query import LiveQuery
from triflow_graph.tools.pack import Pack
from triflow_graph.tools.services.frankfurter import fetch_rates
from triflow_graph.tools.services.http import HttpReply, KeyRefusedError, fetch_or_recall
from triflow_graph.waiting import within

Ask = TypeVar("Ask")
Found = TypeVar("Found")
Shape = TypeVar("Shape", bound=BaseModel)

MOST_SEARCHES = 12  # of one service in one run
UNSTATED_AGE = 10  # sellers need a child's age


def one_line(text: str) -> str:
    return " ".join("".join(char for char in text if char.isprintable() or char.isspace()).split())[:200]


def _in_our_era(moment: dt.datetime) -> dt.datetime:
    if not 1900 < moment.year < 2200:
        raise ValueError("the year is out of range")
    return moment


Words = Annotated[str, AfterValidator(one_line)]
Moment = Annotated[dt.datetime, AfterValidator(_in_our_era)]
Latitude = Annotated[float, Field(ge=-90, le=90)]
Longitude = Annotated[float, Field(ge=-180, le=180)]
Sum = Annotated[Decimal, Field(ge=0, lt=10**10)]


def in_utc(moment: dt.datetime) -> dt.datetime:
    """For a time that a service states in UTC, whether or not it says so."""
    return moment.astimezone(dt.UTC) if moment.tzinfo else moment.replace(tzinfo=dt.UTC)


class LiveEnquiry:
    """`remarks` are for the traveller. `rates` are those that had to be fetched."""

    def __init__(
        self, service: str, query: LiveQuery, pack: Pack, seconds: float, today: dt.date, rates: Iterable[Rate]
    ) -> None:
        self.service, self.query, self.pack, self.seconds, self.today = service, query, pack, seconds, today
        self.remarks: list[str] = []
        self.rates: list[Rate] = []
        self.has_failed = self.lost_a_page = False
        self._deadline, self._given = time.monotonic() + seconds, (*rates, *pack.rates)
        self._lock = threading.Lock()
        self._no_rate: dict[str, str] = {}  # by currency, the cause

    def send(self, url: str, **request: Any) -> HttpReply:
        return fetch_or_recall(self.service, url, fresh=self.query.fresh, deadline=self._deadline, **request)

    def read(self, reply: HttpReply, shape: type[Shape]) -> Shape:
        """Raises ServiceError for a refusal, or for a reply of another shape."""
        body = reply.json()
        if reply.status not in (200, 201):
            cause = _complaint(body)
            raise ServiceError(f"{self.service} answered HTTP {reply.status}{f': {cause}' if cause else ''}.")
        try:
            return shape.model_validate(body)
        except ValidationError:
            raise ServiceError(f"{self.service} sent a reply that could not be read.") from None

    def rows(self, given: Iterable[Any], shape: type[Shape]) -> list[Shape]:
        """One bad row does not spoil the others."""
        found = []
        for row in given:
            try:
                found.append(shape.model_validate(row))
            except ValidationError:
                self.remarks.append(f"Part of the reply from {self.service} could not be read, and was left out.")
        return found

    def pages(self, pages: Iterator[Found]) -> Iterator[Found]:
        """A later page that fails does not cost the earlier ones."""
        yield from islice(pages, 1)
        try:
            yield from pages
        except KeyRefusedError:
            raise
        except ServiceError as error:
            self.lost_a_page = True
            self.remarks.append(f"{error} Only the first part of its answer is used.")

    def each(self, asks: Sequence[Ask], search: Callable[[Ask], Found], *, at_once: int = 4) -> dict[Ask, Found]:
        """The searches that succeeded. A failure becomes a remark. Raises only KeyRefusedError and InputError."""
        if len(asks) > MOST_SEARCHES:
            self.remarks.append(f"{self.service} was asked only the first {MOST_SEARCHES} of {len(asks)} searches.")
        found: dict[Ask, Found] = {}

        def attempt(ask: Ask) -> None:
            try:
                found[ask] = within(max(0, self._deadline - time.monotonic()), partial(search, ask))
            except TimeoutError:
                self._failed(f"{self.service} gave no answer within {self.seconds:g} s.")
            except KeyRefusedError:
                raise
            except ServiceError as error:
                self._failed(str(error))

        pool = ThreadPoolExecutor(at_once)
        try:
            list(pool.map(attempt, asks[:MOST_SEARCHES]))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return {ask: found[ask] for ask in asks if ask in found}

    def _failed(self, cause: str) -> None:
        self.has_failed = True
        outcome = "keeps what it had" if self.query.fresh else "does without what was asked of it"
        self.remarks.append(f"{cause} The plan {outcome}.")

    def placed(self, name: str) -> City:
        """Raises ServiceError for a city with no position, about which no service can be asked."""
        city = self.query.cities.get(name)
        if city is None or city.lat is None or city.lon is None:
            raise ServiceError(f"{self.service} cannot be asked about {name}, whose position is not known.")
        return city

    def convert(self, cents: int, source: str, target: str) -> int:
        """Fetches the rate if neither the user nor the pack has one. Raises ServiceError."""
        with self._lock:
            with suppress(MissingRateError):
                return Exchange((*self._given, *self.rates)).convert(cents, source, target)
            if source not in self._no_rate:
                try:
                    self.rates += fetch_rates(target, [source])
                    return Exchange(self.rates).convert(cents, source, target)
                except (InputError, ServiceError) as error:
                    self._no_rate[source] = str(error).removesuffix(" Give one with --rate.")
            lack = f"No rate from {source} to {target} could be fetched for the prices from {self.service}"
            raise ServiceError(f"{lack}; --rate gives one. {self._no_rate[source]}")

    def child_ages(self) -> list[int]:
        party = self.query.party
        if unstated := party.children - len(party.child_ages):
            self.remarks.append(f"{self.service} was told that a child of unstated age is {UNSTATED_AGE}.")
        return [*party.child_ages, *[UNSTATED_AGE] * unstated]


def _complaint(body: Any) -> str:
    """Each service words a refusal in its own field."""
    for name in ("errors", 0, "error", "description", "message", "reason"):
        inner = body[0] if isinstance(body, list) and body else body.get(name) if isinstance(body, dict) else None
        body = inner if isinstance(inner, list | dict | str) and inner else body
    return one_line(body).rstrip(".") if isinstance(body, str) else ""
