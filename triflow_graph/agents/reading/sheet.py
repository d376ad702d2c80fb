"""The text being read, and which parts of it a rule has acted on."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import islice, pairwise

from triflow_graph.agents.reading.spelling import respell

Span = tuple[int, int]

TAKEN = "\0"
_REACH = 90
_LONGEST_PHRASE = 7
_LONGEST_STEM = 14
_MOST_MATCHES = 300  # for one rule; any more stay unread, and so are reported
_LONGEST_STRETCH = 600
_ITEM_NUMBER = re.compile(r"^\d[.)](?= [^\W\d])(?! (?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))", re.MULTILINE)
_HEADING = re.compile(r"\A\[([^\[\]\n]{12,})\](?!\()")  # a form in brackets, before the prose
_WORDS_IN_A_REPLY = 4
# A longer line with these is one more remark, and overrules nothing.
_TELLS_MORE = re.compile(
    r"\A(?:(?:my|our|the|his|her) (?!budget|trip|dates?|start|1st|last|\d|total|party|group)|if |please send)"
    r"|\b(?:might|recovering|at \d\d?\b(?![\d,]| each)|noon)|\d(?::\d\d| ?[ap]m)"
)
_WORD = re.compile(r"\w+")
_WORDS = re.compile(r"\w(?:.*\w)?")
_SENTENCE_END = re.compile(r"[!?;\n]|(?<!\d)\.|\.(?![\d-])")
_CLAUSE_END = re.compile(r"[!?;\n()]|(?<!\d)[.,]|[.,](?!\d)| - |\b(?=(?:but|so|because|although|though|however)\b)")


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Compiled when it is first needed, as that is most of the time that a first reading takes."""
    return re.compile(pattern)


@cache
def _whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)")


@cache
def _ending(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:(?<![^\W\d])|(?=,))(?:{pattern}) ?\Z")


@cache
def _opening(pattern: str) -> re.Pattern[str]:
    return re.compile(rf" ?(?:{pattern})(?![^\W\d])")


@cache
def _stems(stems: str) -> frozenset[str]:
    return frozenset(stems.split())


@lru_cache(maxsize=1 << 12)
def _beginnings(word: str) -> tuple[str, ...]:
    return tuple(word[:length] for length in range(1, min(len(word), _LONGEST_STEM) + 1))


class Sheet:
    """`low` is the respelt text, and `rest` the same with what was acted on blanked. Positions are in these."""

    def __init__(self, text: str) -> None:
        self.text = text
        # Pasted JSON reads as a form once its quotation marks are gone.
        text = _ITEM_NUMBER.sub(lambda mark: "-".ljust(len(mark[0])), text)
        text = _HEADING.sub(r" \1.", text)
        pieces = respell(text.replace('"', " ").replace(" :", ": ") if text.lstrip().startswith("{") else text)
        self.low = self.rest = "".join(piece.text for piece in pieces)
        self._source = [piece for piece in pieces for _ in piece.text]
        words = [(match[0], *match.span()) for match in _WORD.finditer(self.low)]
        self._runs = _runs(self.low, words)
        self.capitals = frozenset(start for _, start, _ in words if self._has_capital(start))
        self._stems = frozenset[str]().union(*(_beginnings(word) for word, _, _ in words))
        self._sentences = _cuts(_SENTENCE_END, self.low)
        self._clauses = _cuts(_CLAUSE_END, self.low)
        self._lines = [0, *(match.end() for match in re.finditer("\n", self.low)), len(self.low) + 1]
        self.caseless = text[1:] == text[1:].lower() or text == text.upper()

    def mentions(self, stems: str) -> bool:
        """Whether a word starts with one of these. Rules ask first, as compiling them all would slow a cold start."""
        return not self._stems.isdisjoint(_stems(stems))

    def find(self, pattern: str, needs: str = "") -> Iterator[re.Match[str]]:
        """Whole-word matches in what is left. `needs` lists stems, one of which any match holds."""
        if not needs or self.mentions(needs):
            for match in islice(_whole_words(pattern).finditer(self.rest), _MOST_MATCHES):
                if self.rest[match.start() : match.end()] == match[0]:
                    yield match

    def phrases(self, known: Container[str], span: Span | None = None) -> Iterator[tuple[str, Span]]:
        """The longest known phrases in what is left, from left to right."""
        runs = self._runs
        if span:
            first, last = (bisect_left(runs, at, key=lambda run: run[1]) for at in span)
            runs = runs[first:last]
        done = 0
        for phrase, start, end in [run for run in runs if run[0] in known][:_MOST_MATCHES]:
            if start >= done and self.rest.find(TAKEN, start, end) < 0:
                done = end
                yield phrase, (start, end)

    def before(self, at: int, pattern: str) -> re.Match[str] | None:
        """A match that ends at `at`, or a space short of it, in the same sentence."""
        start = max(self.sentence(at)[0], at - _REACH)
        return _ending(pattern).search(self.low, start, at)

    def after(self, at: int, pattern: str) -> re.Match[str] | None:
        return _opening(pattern).match(self.low, at, at + 2 * _REACH)

    def within(self, span: Span, pattern: str) -> re.Match[str] | None:
        return _whole_words(pattern).search(self.low, *span)

    def left(self, span: Span, pattern: str) -> re.Match[str] | None:
        """Like `within`, but in the words that no rule has taken."""
        return _whole_words(pattern).search(self.rest, *span)

    def all_left(self, span: Span, pattern: str) -> list[re.Match[str]]:
        return list(_whole_words(pattern).finditer(self.rest, *span))

    @contextmanager
    def hiding(self, spans: Iterable[Span | re.Match[str] | None]) -> Iterator[None]:
        """Takes these words for a moment. Whatever else is taken meanwhile is given back too."""
        rest = self.rest
        self.take(*spans)
        try:
            yield
        finally:
            self.rest = rest

    def anywhere(self, pattern: str) -> re.Match[str] | None:
        return self.within((0, len(self.low)), pattern)

    def is_negative(self, at: int) -> bool:
        """Whether the figure here has a minus sign, as against a dash that only separates."""
        return bool(self.low[at - 1 : at] == "-" and self.before(at, r"(?:for|of|is|budget:?|,) -"))

    def joins(self, start: int, end: int, pattern: str) -> bool:
        """Whether the pattern is all that stands between two places."""
        return 0 <= end - start < _REACH and bool(compiled(pattern).fullmatch(self.low[start:end].strip(" ")))

    def take(self, *spans: Span | re.Match[str] | None) -> None:
        for span in filter(None, spans):
            start, end = span if isinstance(span, tuple) else span.span()
            self.rest = self.rest[:start] + TAKEN * (end - start) + self.rest[end:]

    def take_before(self, at: int, pattern: str) -> re.Match[str] | None:
        self.take(match := self.before(at, pattern))
        return match

    def take_after(self, at: int, pattern: str) -> re.Match[str] | None:
        self.take(match := self.after(at, pattern))
        return match

    def is_taken(self, at: int) -> bool:
        return self.rest[at : at + 1] == TAKEN

    def release(self, span: Span) -> None:
        self.rest = self.rest[: span[0]] + self.low[span[0] : span[1]] + self.rest[span[1] :]

    def quote(self, span: Span) -> str:
        """The traveller's own words."""
        start, end = span[0], min(span[1], len(self.low))
        if start >= end:
            return ""
        return " ".join(self.text[self._source[start].start : self._source[end - 1].end].split()).strip(" ,.;:!?-()[]")

    def is_capital(self, at: int) -> bool:
        """Whether the word that starts here has a capital."""
        return at in self.capitals

    def capitalise(self, span: Span) -> None:
        """Has these words read as a name, however they were typed."""
        self.capitals |= {word.start() for word in _WORD.finditer(self.low, *span)}

    def _has_capital(self, at: int) -> bool:
        piece = self._source[at]
        written = self.text[piece.start : piece.end]
        return written != written.lower()  # also "teamLab"

    def opens_sentence(self, at: int) -> bool:
        return at - self.sentence(at)[0] < 5 and not _WORD.search(self.low, self.sentence(at)[0], at)

    def sentence(self, at: int) -> Span:
        return _around(self._sentences, at)

    def clause(self, at: int) -> Span:
        return _around(self._clauses, at)

    def sentences(self) -> list[Span]:
        return self._between(self._sentences, (0, len(self.low)))

    def clauses(self, sentence: Span) -> list[Span]:
        return self._between(self._clauses, sentence)

    def _between(self, cuts: list[int], span: Span) -> list[Span]:
        """The stretches of `span` that have words, without the marks and spaces around them."""
        inner = cuts[bisect_right(cuts, span[0]) : bisect_left(cuts, span[1])]
        found = (_WORDS.search(self.low, start, end) for start, end in pairwise((span[0], *inner, span[1])))
        return [words.span() for words in found if words]

    def line(self, at: int) -> Span:
        return _around(self._lines, at)

    def is_answer(self, at: int) -> bool:
        """Whether this is on a short later line, as the reply to a question is."""
        start, end = self.line(at)
        if not start or end - start >= 60 or re.match(r"-|[a-z ]+:", self.low[start:end]):
            return False
        return self.low.count(" ", start, end) < _WORDS_IN_A_REPLY or not _TELLS_MORE.search(self.low[start:end])


def _runs(text: str, words: list[tuple[str, int, int]]) -> list[tuple[str, int, int]]:
    """Every run of up to a few words, by its start and then the longest first."""
    runs: list[tuple[str, int, int]] = []
    following: list[tuple[str, int, int]] = []
    for word, start, end in reversed(words):
        is_joined = following and following[0][1] == end + 1 and text[end] in " -/"
        longer = (
            [(f"{word} {rest}", start, stop) for rest, _, stop in following[: _LONGEST_PHRASE - 1]] if is_joined else []
        )
        following = [(word, start, end), *longer]
        runs += following
    return runs[::-1]


def _cuts(ends: re.Pattern[str], text: str) -> list[int]:
    """A very long stretch is cut as well, which keeps the work on each word bounded."""
    cuts = [0]
    for end in (*(match.end() for match in ends.finditer(text)), len(text) + 1):
        cuts += [*range(cuts[-1] + _LONGEST_STRETCH, end, _LONGEST_STRETCH), end]
    return cuts


def _around(cuts: list[int], at: int) -> Span:
    index = min(bisect_right(cuts, at), len(cuts) - 1)
    return cuts[index - 1], cuts[index]
