"""Finds a model's quote in the request, and the numbers, times and denials that it holds."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from triflow_graph.text.calendar import MONTH
from triflow_graph.text.clock import NOON, read_clock
from triflow_graph.text.names import fold
from triflow_graph.text.numbers import CARDINALS, ORDINALS, SCALES

Span = tuple[int, int]

_WORD = re.compile(r"[^\W_]+(?:['’\u0300-\u036f]+[^\W_]*)*")
_CLAUSE_END = re.compile(r"[.,;!?](?:\s|$)|\n|\b(?:but|though|however|instead)\b", re.I)
_SENTENCE_END = re.compile(r"[.;!?](?:\s|$)|\n|\b(?:but|though|however|instead|and (?:we|i)|so)\b", re.I)
_DENIAL = re.compile(
    r"\b(?:no|not|non|never|none|nor|neither|nothing|without|avoid\w*|skip\w*|except|exclud\w*|hate\w*|dislike\w*"
    r"|detest\w*|loathe\w*|refuse\w*|allergic|afraid|scared|terrif\w*|scares?|fear\w*"
    r"|\w*sick|tired of|cannot|dont|cant|wont"
    r"|clear of|away from|anything but|spare (?:us|me)|rule[sd]? out|out of the question|off the table)\b|n['’]t\b",
    re.I,
)
_DOUBLE_DENIAL = re.compile(r"(?:\b(?:not|never|cannot)|n['’]t) (?:\w+ ){0,2}(?:miss|skip|wait|without)\w*", re.I)
_LIST = re.compile(r"\b\w+(?:, \w+(?: \w+)?){1,8},? (?:or|nor) \w+(?: \w+)?", re.I)
_SMALL = CARDINALS | ORDINALS | {"pair": 2, "couple": 2, "duo": 2, "trio": 3, "quartet": 4, "single": 1}
_SCALES = SCALES | {"grand": 1000, "k": 1000}
_SCALE = "|".join(_SCALES)
_SPELT = "|".join(sorted({*_SMALL, *_SCALES} - {"k"}, key=len, reverse=True))
_JOINER = r"[ -]|(?<=couple) of (?=hundred|thousand|grand)|(?<=hundred) and |(?<=thousand) and "
_NUMBER = re.compile(
    rf"(?P<digits>\d{{1,3}}(?:[,. ]\d{{3}}(?!\d)){{1,3}}|\d{{1,12}})(?P<fraction>[.,]\d\d?(?![\d.]))?"
    rf"(?: ?(?P<scale>{_SCALE})\b)?"
    rf"|\b(?:{_SPELT})(?:(?:{_JOINER})(?:{_SPELT})){{0,8}}\b",
    re.I,
)
_MONTH = rf"(?:{MONTH})\b"
_ADJECTIVE = r"[ -]*(?:of )?(?:(?:full|whole|short|little|small|young|different|other|more|teenage) )?"
_MONEY_AFTER = r" ?(?:[$€£¥]|(?:euro|dollar|pound|buck)s?\b|(?:quid|yen|usd|eur|gbp)\b)"
# What a number counts, judged by the words before and after it.
_MEASURES = (
    ("money", r"(?:[$€£¥₹]|\b(?:usd|eur|gbp|jpy)) ?$", _MONEY_AFTER),
    ("time", r"\d:$", r":\d\d| ?(?:[ap]\.?m\b|o.clock)"),
    ("age", r"\b(?:under|aged?|ages) $", r"[ -]*(?:year|month|star)"),
    ("days", "", _ADJECTIVE + r"days?\b"),
    ("nights", "", _ADJECTIVE + r"nights?\b"),
    ("weeks", "", _ADJECTIVE + r"weeks?\b"),
    ("hours", "", r"[ -]*(?:hours?|hrs?|h)\b"),
    ("minutes", "", r"[ -]*min"),
    ("cities", "", _ADJECTIVE + r"(?:cit|town)"),
    ("children", "", _ADJECTIVE + r"(?:kid|child|toddler|teen|bab|son|daughter|boy|girl)"),
    ("people", r"\b(?:party|group|family) of $", _ADJECTIVE + r"(?:people|person|adult|travell?er|guest|us\b)"),
    ("date", rf"\b{_MONTH} $|\d[/-]$|\b{_MONTH} \d\d?\w{{0,2}},? $", rf"(?:st|nd|rd|th)\b|\.? (?:of )?{_MONTH}|[/-]\d"),
)  # fmt: skip
_CLOCK = re.compile(r"(?<![\d:])\d\d?(?:[:.h]\d\d)?(?!\d) ?(?:[ap]\.?m\b)?", re.I)
_NAMED_HOURS = {"noon": 12, "midday": 12, "lunch": 12, "midnight": 0}


@dataclass(frozen=True)
class Number:
    """`measure` is None where the words around it do not say what it counts."""

    value: Decimal
    measure: str | None
    span: Span


@dataclass(frozen=True)
class Quote:
    """Words of the request, as the traveller wrote them."""

    request: str
    span: Span

    @property
    def text(self) -> str:
        return self.request[self.span[0] : self.span[1]]

    def find(self, pattern: str) -> Span | None:
        match = re.compile(pattern, re.IGNORECASE).search(self.request, *self.span)
        return match.span() if match else None

    def locate(self, words: str) -> "Quote | None":
        """These words within this quote, whatever their case, accents and punctuation."""
        wanted, held = fold(words).split(), self.words()
        for first in range(len(held) - len(wanted) + 1) if wanted else ():
            if held[first][0] == wanted[0] and [word for word, _ in held[first : first + len(wanted)]] == wanted:
                return self._whole(held[first][1][0], held[first + len(wanted) - 1][1][1])
        return None

    def words(self) -> list[tuple[str, Span]]:
        return [(word, m.span()) for m in _WORD.finditer(self.request, *self.span) for word in fold(m[0]).split()]

    def _whole(self, start: int, end: int) -> "Quote":
        """With the rest of any amount that it cuts into, so that "700" cannot be quoted from "$1,700"."""
        before = re.search(r"[$€£¥₹]?(?:\d[\d,.:]*)?$", self.request[max(0, start - 20) : start])
        after = re.match(r"(?:[,.:]\d+)*(?: ?[$€£¥](?!\d))?", self.request[end : end + 20])
        return Quote(self.request, (start - len(before[0] if before else ""), end + len(after[0] if after else "")))

    def clause(self, around: Span | None = None) -> "Quote":
        return self._between(_CLAUSE_END, around or self.span)

    def _between(self, ends: re.Pattern[str], span: Span) -> "Quote":
        start = max((m.end() for m in ends.finditer(self.request, 0, span[0])), default=0)
        end = ends.search(self.request, span[1])
        return Quote(self.request, (start, end.start() if end else len(self.request)))

    def denies(self, span: Span) -> bool:
        """Whether the request says no to the thing at `span`, also as an item of a list."""
        clause, sentence = self.clause(span), self._between(_SENTENCE_END, span)
        lists = _LIST.finditer(self.request, max(sentence.span[0], span[0] - 200), min(sentence.span[1], span[1] + 200))
        first = next((found.start() for found in lists if overlap(found.span(), span)), span[0])
        before = self.request[self.clause((min(first, span[0]), span[1])).span[0] : span[0]]
        after = re.split(r"\b(?:and|with)\b", self.request[span[1] : clause.span[1]])[0]
        return any(_DENIAL.search(_DOUBLE_DENIAL.sub("", words)) for words in (before, after))

    def numbers(self) -> Iterator[Number]:
        for match in _NUMBER.finditer(self.request, *self.span):
            before, after = self.request[max(0, match.start() - 20) : match.start()], self.request[match.end() :][:30]
            measures = (
                measure
                for measure, lead, tail in _MEASURES
                if (lead and re.search(lead, before, re.I)) or re.match(tail, after, re.I)
            )
            yield Number(_value(match), next(measures, None), match.span())

    def shows_time(self, time: dt.time) -> Span | None:
        for match in _CLOCK.finditer(self.request, *self.span):
            clock = read_clock(match[0])
            if clock is None:
                continue
            minutes = {clock.minute} if clock.has_half or clock.has_minutes else {clock.minute, clock.minute + NOON}
            counted = any(n.span[0] == match.start() and n.measure not in (None, "time") for n in self.numbers())
            if time.hour * 60 + time.minute in minutes and not counted:
                return match.span()
        for word, span in self.words():
            hours = {_SMALL[word], _SMALL[word] + 12} if word in _SMALL else {_NAMED_HOURS.get(word, -1)}
            if time.hour in hours and time.minute == (30 if self.find(r"half past|thirty") else 0):
                return span
        return None


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _value(match: re.Match[str]) -> Decimal:
    if match["digits"]:
        figure = re.sub(r"\D", "", match["digits"]) + (match["fraction"] or "").replace(",", ".")
        return Decimal(figure) * _SCALES.get(fold(match["scale"] or ""), 1)
    total = part = 0
    for word in fold(match[0]).split():
        if word in _SCALES:
            part = (part or 1) * _SCALES[word]
            total, part = (total + part, 0) if _SCALES[word] >= 1000 else (total, part)
        else:
            part += _SMALL.get(word, 0)
    return Decimal(total + part)
