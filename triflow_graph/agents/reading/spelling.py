"""One spelling for the rules to match: lower case, no accents or contractions, numbers as digits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from triflow_graph.text.calendar import MONTH_NAMES, MONTHS, WEEKDAY_NAMES, WEEKDAYS
from triflow_graph.text.lists import table, words
from triflow_graph.text.names import without_accents
from triflow_graph.text.numbers import CARDINALS, ORDINALS, SCALES, ordinal


class Piece(NamedTuple):
    """Plain text that stands for the original between `start` and `end`."""

    text: str
    start: int
    end: int


_PLAIN = table(
    """can not: can't, cant, cannot; will not: won't, wont; do not: dont; does not: doesnt; is not: isnt, ain't; are
    not: arent; would not: wouldnt; should not: shouldnt; did not: didnt; have not: havent; must not: mustnt; i am: im;
    i have: ive; let us: let's, lets; it is: it's; that is: that's, thats; there is: there's, theres; he is: he's; she
    is: she's; what is: what's; here is: here's; who is: who's; want to: wanna; going to: gonna; got to: gotta; through:
    thru; until: til, till, untill, 'til; room: rm; preference: pref, prefs; are: r; you: u; people: ppl, pax, persons,
    peeps, poeple, peple; please: pls, plz; and: &; saint: st; sainte: ste; fort: ft; mount: mt; with: w/; without: w/o;
    from: frm, fron; tomorrow: tmrw, tmr, tomorow, tommorow, tommorrow; weekend: wknd, wkend; week: wk; weeks: wks;
    nights: nites, nts; night: nite, nt; reservation: res, resy; meeting: mtg; appointment: appt; budget: budjet, buget,
    budgt, bugdet, bdgt; february: febuary, feburary; wednesday: wensday, wendsday; about: ballpark, approx,
    approximately, abt, circa, ~; am: a.m., a.m; pm: p.m., p.m; dc: d.c., d.c; la: l.a., l.a; usa: u.s., u.s.a.; such
    as: e.g., e.g; oclock: o'clock; year: yr; years: yrs; per person: pp, p.p., p/p; per person per day: pppd; per
    person per night: pppn; girlfriend: gf; boyfriend: bf; ok: okay; including: incl; excluding: excl; vegetarian:
    vegitarian, vegeterian, veggie; traveling: travelling; traveler: traveller; travelers: travellers; accommodation:
    accom, accomodation, accomodations, accommodations; between: btwn; before: b4; 2: twosome;
    per night: pn; per day: pd; afternoon: arvo; breakfast: brekkie, brekky; restaurants: resturants, restaraunts;
    restaurant: resturant, restaraunt; address: adress; stairs: staircases, stairways"""
)
# Two letters swapped is the commonest slip, and makes no other word of these.
_OFTEN_MISTYPED = (
    *(names[0] for names in MONTH_NAMES if len(names[0]) > 4),
    *WEEKDAY_NAMES,
    *words("days nights people adults dollars budget flight flights driving private children"),
)
_SHUFFLED = {(word[0], *sorted(word)): word for word in _OFTEN_MISTYPED}
_SHORT_BEFORE_A_FIGURE = "|".join([*(month for month in MONTHS if month != "may"), "sept", "max", *WEEKDAYS])
_OPENS_A_NUMBER = {*CARDINALS, *ORDINALS, *SCALES, "a", "half"}
_IDIOMS = table(
    """6: half a dozen; 200: a couple hundred, a couple of hundred;
    2000: a couple thousand, a couple of thousand, a couple grand, a couple of grand"""
)
_ENDINGS = {"n't": " not", "'re": " are", "'ll": " will", "'ve": " have", "'d": " would", "'m": " am", "'s": ""}
# Before these, 's is short for "is". Elsewhere it is taken to be a possessive, and dropped.
_AFTER_IS = re.compile(
    r" (?:not|never|no|out|off|an?|too|also|just|definitely|really|fine|ok|okay|staying|coming|joining|going|bringing"
    r"|expecting|hosting|cooking|making|getting|turning|tagging|scared|afraid|allergic|broken|in the)(?![\w-])",
    re.IGNORECASE,
)
_ADULTS_AND_CHILDREN = re.compile(r"\b\dA[ +/,]{0,3}\dC\b")
_MARKS = str.maketrans(
    dict.fromkeys("’‘`´ʼ", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("→⇒➔➜➡⟶↔✈", ">")
    | dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")
    | dict.fromkeys("•|·、", ",")
    | dict.fromkeys("\0*_#{}[]\ufeff\u200b", " ")
    | {"。": "."}
)
_TOKEN = re.compile(
    r"""(?:[ap]\.m|d\.c|l\.a|e\.g|p\.p)\b\.?|u\.s\.(?:a\.)?|w/o\b|w/|p/p\b|b4\b|(?:r|nt)\$
    |(?:st|ste|ft|mt|approx|incl|excl)\.|"""
    rf"(?:{_SHORT_BEFORE_A_FIGURE})"
    r"""(?:(?<!\d\ [a-z]{3})(?<!\d\ sept)\.(?=\ ?[\d$€£])|\.(?=\ ?(?:\d{4}\b|\d\d?:))|(?<=max)\.(?=\ ?[\d$€£]))
    |(?<![\d.])(?P<day>[0-3]?\d)\.(?P<month>1[0-2]|0?[1-9])\.(?=\ (?-i:at|from)\b)
    |(?<![\d.,/])(?P<grouped>[1-9]\d{0,2}(?:(?:[,']\d{3})+(?:\.\d\d?)?|(?:\.\d{3})+(?:,\d\d?)?))(?!\d)
    |\d+(?:\.\d+)*(?:st\b|nd\b|rd\b|th\b)?|[^\W\d_][^\W\d_]*+(?:[\u0300-\u036f]+[^\W\d_]*+)*+(?:'[^\W\d_]+)?
    |(?P<arrow><?[-=]{1,3}>)|(?P<space>\s+)|.""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


def respell(text: str) -> list[Piece]:
    pieces = []
    for match in _TOKEN.finditer(text.translate(_MARKS)):
        token = match[0]
        if match["space"]:
            token = "\n" if "\n" in token else " "
        elif match["arrow"]:
            token = ">"
        elif match["day"]:  # the last dot of "12.6. at 7" ends no sentence
            token = f"{match['day']} {MONTH_NAMES[int(match['month']) - 1][0]}"
        elif match["grouped"]:
            token = re.sub(r"[,.'](?=\d{3})", "", token).replace(",", ".")
        elif token == "e" and re.fullmatch(r"\de(?:\W|\Z)", text[match.start() - 1 : match.end() + 1]):
            token = "€"
        elif token == "n" and re.fullmatch(r"[^\W\d] n ", text[match.start() - 2 : match.end() + 1]):
            token = "and"
        elif token in ("A", "C") and _ADULTS_AND_CHILDREN.search(text, max(0, match.start() - 5), match.end() + 5):
            token = " adults" if token == "A" else " children"
        elif token in ("mo", "mos", "mth", "mths") and text[: match.start()].rstrip(" ")[-1:].isdigit():
            token = "months" if text[match.start() - 1] == " " else " months"
        elif token == "/" and text[match.start() - 1 : match.end() + 1] == " / " and text.count(" / ") > 2:
            token = ","  # between the items of a list
        elif token == "b" and re.fullmatch(r"[a-z]{2} b [a-z]{2}", text[match.start() - 3 : match.end() + 3]):
            token = "be"
        elif token == "w" and re.fullmatch(r" w [^\W\d]", text[match.start() - 1 : match.end() + 2]):
            token = "with"
        elif token[-2:].lower() == "'s" and token.casefold() not in _PLAIN and _AFTER_IS.match(text, match.end()):
            token = f"{_plain_word(token)} is"
        elif len(token) > 4 and text[max(0, match.start() - 2) : match.start()].rstrip(" ").isdigit():
            token = _as_a_month(_plain_word(token))
        else:
            token = _plain_word(token)
        pieces.append(Piece(token, *match.span()))
    return list(_with_digits(pieces))


def _as_a_month(word: str) -> str:
    """After a figure, a long month's name may have one letter wrong: "13 Augest"."""
    months = (names[0] for names in MONTH_NAMES if len(names[0]) > 5 and not word.startswith(names[0]))
    return next((month for month in months if Levenshtein.distance(word, month, score_cutoff=1) == 1), word)


@lru_cache(maxsize=1 << 14)
def key_of(name: str) -> str:
    """A name as it reads once respelt, without punctuation."""
    return " ".join(re.findall(r"\w+", "".join(piece.text for piece in respell(name))))


@lru_cache(maxsize=1 << 14)
def _plain_word(token: str) -> str:
    word = without_accents(token.casefold()).lower()
    word = _SHUFFLED.get((word[:1], *sorted(word)), word) if 3 < len(word) < 11 else word
    if word in _PLAIN:
        return " and " if word == "&" else _PLAIN[word] + (" " if word in ("w/", "~") else "")
    if len(word) > 1 and word.endswith("."):
        return _PLAIN.get(word[:-1], word[:-1]) + " "
    for ending, full in _ENDINGS.items():
        if word.endswith(ending):
            return word.removesuffix(ending) + full
    return word.replace("'", "") if len(word) > 1 else word


def _with_digits(pieces: list[Piece]) -> Iterator[Piece]:
    at, last = 0, " "
    while at < len(pieces):
        piece = pieces[at]
        if piece.text[:1].isalpha() and piece.text not in _OPENS_A_NUMBER:
            yield piece  # as most words are
            at, last = at + 1, piece.text[-1]
            continue
        text, used = _number_at(pieces, at)
        text = text.lstrip(" ") if last in " \n" else text
        yield Piece(text, piece.start, pieces[at + used - 1].end)
        at, last = at + used, text[-1:] or last


def _number_at(pieces: list[Piece], at: int) -> tuple[str, int]:
    """The number in words that starts here, and how many pieces it covers; else the piece itself."""
    first = pieces[at].text
    is_numeral = first[:1].isdecimal() and bool(re.fullmatch(r"\d{1,9}(\.\d{1,3})?", first))
    if not (is_numeral or first in _OPENS_A_NUMBER):
        return first, 1
    run = _words_from(pieces, at)
    found = _idiom(run) or _spelt_time(run) or _spelt_number(run, has_multiplier=is_numeral or first == "a")
    if found is None:
        return first, 1
    figures, used = found
    return figures, 2 * used - 1  # a gap stands between each two words


def _words_from(pieces: list[Piece], at: int) -> list[str]:
    """Up to a dozen words that only spaces and hyphens divide."""
    run = [pieces[at].text]
    for gap, piece in zip(pieces[at + 1 : at + 24 : 2], pieces[at + 2 : at + 25 : 2], strict=False):
        if gap.text not in (" ", "-"):
            break
        run.append(piece.text)
    return run


def _idiom(run: list[str]) -> tuple[str, int] | None:
    for length in (3, 4):
        if figures := _IDIOMS.get(" ".join(run[:length])):
            return figures, min(length, len(run))
    return None


def _spelt_time(run: list[str]) -> tuple[str, int] | None:
    """ "Nine thirty" is no number, so it is a time."""
    if not 1 <= CARDINALS.get(run[0], 0) <= 12 or run[1:2] not in (["fifteen"], ["twenty"], ["thirty"], ["forty"]):
        return None
    fives = run[2:3] == ["five"]
    if "".join(run[2 + fives : 3 + fives]).startswith(("minute", "year", "euro", "dollar")):
        return None  # "two thirty-minute breaks"
    return f"{CARDINALS[run[0]]}:{CARDINALS[run[1]] + 5 * fives}", 2 + fives


def _spelt_number(run: list[str], *, has_multiplier: bool) -> tuple[str, int] | None:
    """The figures, and how many words they stand for. A multiplier is the "2" of "2 thousand", or an "a"."""
    number = _Number()
    index = 0
    if has_multiplier:
        if SCALES.keys().isdisjoint(run[1:2]):
            return None
        number.group, number.room, index = Decimal(1 if run[0] == "a" else run[0]), 0, 1
    while index < len(run):
        if day := number.as_ordinal(run[index]):
            return day, index + 1
        taken = number.take(run[index:], is_first=index == 0)
        if not taken:
            break
        index += taken
    return (f"{(number.total + number.group).normalize():f}", index) if index else None


@dataclass
class _Number:
    """A number being read from its words. `group` is the part below the last thousand."""

    total: Decimal = Decimal(0)
    group: Decimal = Decimal(0)
    room: int = 100  # the next word must be worth less: "twenty" leaves room for "five", and "five" for nothing

    def as_ordinal(self, word: str) -> str | None:
        if word in ORDINALS and ORDINALS[word] < self.room and not self.total and self.group < 100:
            return ordinal(int(self.group) + ORDINALS[word])
        return None

    def take(self, run: list[str], *, is_first: bool) -> int:
        """How many of these words carry the number on."""
        word, following = run[0], "".join(run[1:2])
        if word in CARDINALS and CARDINALS[word] < self.room:
            self.group += CARDINALS[word]
            self.room = 10 if CARDINALS[word] >= 20 else 0
            return 1
        if word in SCALES and (self.group or is_first):
            self._scale(SCALES[word])
            return 1
        if word == "point" and self.group and CARDINALS.get(following, 10) < 10:
            self.group, self.room = self.group + Decimal(CARDINALS[following]) / 10, 0
            return 2
        if run[:3] == ["and", "a", "half"] and self.group:
            self.group, self.room = self.group + Decimal("0.5"), 0
            return 3
        # In "one hundred and two hundred", the "and" joins two numbers.
        return int(word == "and" and self.room == 100 and following in CARDINALS and SCALES.keys().isdisjoint(run[2:4]))

    def _scale(self, scale: int) -> None:
        self.group, self.room = (self.group or Decimal(1)) * scale, 100
        if scale >= 1000:
            self.total, self.group = self.total + self.group, Decimal(0)
