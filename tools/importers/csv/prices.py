"""Prices as people type them: "$12", "free", "12,50 €", "¥32,000", "$6-$9", "$20 adults, $10 children"."""

import re
from decimal import Decimal
from typing import NamedTuple

from triflow_graph.domain.money import WHOLE_UNIT_CURRENCIES, Basis
from triflow_graph.text.currencies import PRICE_MARK, currencies_meant
from triflow_graph.tools.importers.csv.numbers import amount
from triflow_graph.tools.importers.csv.table import RowError

_COMMA_GROUPING = frozenset({"USD", "GBP", "CNY", "AUD", "NZD", "SGD", "HKD", "INR", "THB"})
_SIGN = rf"(?:{PRICE_MARK}|[a-z]{{3}})(?![a-z])\.?"
_NUMBER = r"(?:\d(?:[\d.,'’]*\d)?(?: \d{3}(?!\d))*(?:[.,]\d+)?(?:e[-+]?\d+)?|[.,]\d+)"
_MONEY = rf"(?:({_SIGN}) ?)?({_NUMBER})(?:[.,]-(?![\d$€£¥]))?(?: ?({_SIGN}))?"
_BASES: dict[str, Basis] = {
    **dict.fromkeys(("person", "pp", "pppn", "each", "head", "adult", "bed", "ticket", "meal"), "person"),
    **dict.fromkeys(("night", "nightly", "room", "apartment"), "room_night"),
    **dict.fromkeys(("car", "vehicle", "taxi"), "vehicle"),
    **dict.fromkeys(("party", "group", "total"), "party"),
}
_BASIS = rf"(?:(?: ?/ ?| per | a | )(?:{'|'.join(_BASES)})\b)*"
_PRICE = re.compile(
    r"(?:(?:adults?|general admission|admission|entry|entrees|mains|dinner|rooms|average price)[:,]? )?"
    r"(?P<rough>(?:from|about|around|approx\.?|ca?\.|ab) |~ ?)?"
    rf"{_MONEY}(?: ?(?:-|to) ?{_MONEY})?(?P<open>\+| (?:&|and) up)?(?P<basis>{_BASIS})(?: year round)?\.?"
)
_FOR_ADULTS = re.compile(
    r"(?:(.*?)(?: for| per)? \(?adults?\)?|((?:adults?|general admission)[:,]? .*?))(?:[,;(] | \(|\. ).*", re.DOTALL
)
_FOR_THE_CLIMB = re.compile(r"(.*?) (?:for|to) (?:the )?(?:elevator|lift|top|tower|climb|observation|viewing)\b")
_FREE = re.compile(
    r"(?:(?:admission|entry|entrance)(?::| is)? )?"
    r"(?:free(?: admission| entry| of charge)?|no charge|gratis|kostenlos|frei"
    r"|gratuit)(?:(?:[,;]| -)? \(?(?:but )?donations? \w+\)?)?[.!]?"
)
_NEGATIVE = re.compile(rf"(?:{_SIGN} ?)?- ?{_MONEY}|\({_MONEY}\)|{_NUMBER}-")
_LONGEST_TEXT = 400


class Quoted(NamedTuple):
    """A price before its currency is settled. Two `figures` are a range."""

    figures: tuple[str, ...]
    sign: str = ""
    rough: bool = False
    basis: Basis | None = None
    said_free: bool = False  # in a word, and not with a 0

    @property
    def is_zero(self) -> bool:
        return not any(figure.strip("0.,") for figure in self.figures)

    def value(self, currency: str, thousands: str) -> Decimal:
        if currency in WHOLE_UNIT_CURRENCIES:
            thousands = ".,"
        elif not thousands and self.sign and currency in _COMMA_GROUPING:
            thousands = ","
        values = [amount(figure, "price", thousands) for figure in self.figures]
        if values != sorted(values) or values[-1] >= 10**10:
            raise RowError(f"{'-'.join(self.figures)!r} is not a possible price")
        return sum(values, Decimal()) / len(values)


def basis_in(text: str) -> Basis | None:
    """A price "per person per night" is by the person."""
    found = {_BASES[word] for word in re.findall("[a-z]+", text.lower()) if word in _BASES}
    return next((basis for basis in _BASES.values() if basis in found), None)


def quoted(text: str) -> Quoted | None:
    """None for prose that gives no one adult price."""
    text = re.sub("[\u2010-\u2015\u2212]", "-", text.lower()).removeprefix("=")
    if len(text) > _LONGEST_TEXT:
        return None
    if _FREE.fullmatch(text):
        return Quoted(("0",), said_free=True)
    if _NEGATIVE.fullmatch(text):
        raise RowError(f"the price {text!r} is negative")
    found = _PRICE.fullmatch(text)
    if found is None and (adults := _FOR_ADULTS.fullmatch(f"{text}; ")):
        found = _PRICE.fullmatch(adults[2] or adults[1])
    if found is None and (climb := _FOR_THE_CLIMB.match(text)):
        found = _PRICE.fullmatch(climb[1])
    if found is None:
        return None
    signs = [sign for sign in found.group(2, 4, 5, 7) if sign]
    meant = [set(currencies_meant(sign)) for sign in signs]
    if signs and not set.intersection(*meant):
        return None
    figures = tuple(filter(None, found.group(3, 6)))
    sign = min(signs, key=lambda sign: len(currencies_meant(sign)), default="")
    return Quoted(figures, sign, bool(found["rough"] or found["open"] or found[6]), basis_in(found["basis"]))
