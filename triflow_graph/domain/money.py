"""Exact money. Inside the planner an amount is an integer count of hundredths of a unit."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Annotated, Literal

from pydantic import Field, PlainSerializer, StringConstraints, field_validator

from triflow_graph.domain.record import Record

Amount = Annotated[Decimal, PlainSerializer(float, return_type=float, when_used="json")]
Currency = Annotated[str, StringConstraints(pattern=r"^[A-Z]{3}$")]
Basis = Literal["person", "room_night", "vehicle", "party"]

WHOLE_UNIT_CURRENCIES = frozenset({"JPY", "KRW", "ISK", "VND", "CLP"})


def to_cents(amount: Decimal | float | str) -> int:
    return int((Decimal(str(amount)) * 100).to_integral_value(ROUND_HALF_UP))


def from_cents(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def format_money(amount: Decimal, currency: str) -> str:
    whole = currency in WHOLE_UNIT_CURRENCIES and amount == amount.to_integral_value()
    return f"{amount:,.{0 if whole else 2}f} {currency}"


@dataclass(frozen=True, slots=True)
class Price:
    """`capacity` is how many people share one room or vehicle."""

    cents: int
    currency: str
    basis: Basis = "person"
    capacity: int = 1
    estimated: bool = False

    def for_party(self, people: int) -> int:
        """Hundredths for the whole party, and for one night where the basis is a room."""
        if self.basis == "party":
            return self.cents
        sharing = 1 if self.basis == "person" else self.capacity
        return self.cents * -(-people // sharing)


class Rate(Record):
    """One unit of `base` buys `rate` units of `quote`."""

    base: Currency
    quote: Currency
    rate: Amount = Field(gt=0)
    date: dt.date
    source: str = "given by the user"

    @field_validator("rate")
    @classmethod
    def _can_be_saved(cls, rate: Decimal) -> Decimal:
        if not Decimal("1e-12") <= rate <= Decimal("1e12"):
            raise ValueError("no currency has such a rate")
        return rate


class MissingRateError(LookupError):
    def __init__(self, source: str, target: str) -> None:
        super().__init__(
            f"There is no exchange rate between {source} and {target}. Give one with "
            f"--rate {target}/{source}=RATE, or save one in the pack with `triflow data add-rates`."
        )


class Exchange:
    """Converts at the first rate that fits, directly or through one other currency."""

    def __init__(self, rates: Iterable[Rate] = ()) -> None:
        self._pairs: dict[tuple[str, str], Rate] = {}
        for rate in rates:
            self._pairs.setdefault((rate.base, rate.quote), rate)
            self._pairs.setdefault((rate.quote, rate.base), rate)

    def path(self, source: str, target: str) -> tuple[Rate, ...]:
        """The rates that a conversion uses. Raises MissingRateError; never assumes parity."""
        if source == target:
            return ()
        if (source, target) in self._pairs:
            return (self._pairs[source, target],)
        for (start, middle), rate in self._pairs.items():
            if start == source and (middle, target) in self._pairs:
                return (rate, self._pairs[middle, target])
        raise MissingRateError(source, target)

    def convert(self, cents: int, source: str, target: str) -> int:
        if source == target or cents == 0:
            return cents
        value, held = Decimal(cents), source
        for rate in self.path(source, target):
            value, held = (value * rate.rate, rate.quote) if held == rate.base else (value / rate.rate, rate.base)
        unit = 100 if target in WHOLE_UNIT_CURRENCIES else 1
        return int((value / unit).to_integral_value(ROUND_HALF_UP)) * unit
