"""Cuts a text into statements: one thing said, with the days, times and place that go with it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from triflow_graph.agents.reading.days import StatedDay
from triflow_graph.agents.reading.gazetteer import Gazetteer
from triflow_graph.agents.reading.moments import Moment
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.sums import Sum
from triflow_graph.text.lists import words

TRIP_DAY = (
    r"day (?P<number>\d\d?)(?![:.]\d| ?(?:km|hours?|-))|(?:(?P<nth>\d\d?)(?:st|nd|rd|th)|(?P<last>last|final)|arrival)"
    r" (?:full )?(?P<unit>day|night|evening|morning|afternoon)"
)
LENGTH = r"(?:\d+|(?<!half )an?)[- ](?:days?|nights?|weeks?)|weekend|fortnight"
_JOINT = re.compile(
    r"[!?;\n()]|(?<!\d)(?<!\bstr)\.|\.(?![\d-])|(?<!\d),|,(?!\d| -?\d+\.\d{3}| \d{4,6}\b)| - (?!\d)"
    r"|\b(?:and|but|so|then|plus|because|although|though|followed by|(?P<weak>with|for (?:an?|my|our"
    r"|the(?! (?:day|weekend)))|to attend|including))\b"
)
_CIRCUMSTANCE = words(
    """on at from to until the of in for all each every both day days daily morning afternoon evening night mornings
    afternoons evenings it is that which starts start starting begins ends ending finishes runs lasts about around
    sharp booked already ideally preferably please again also hours hour minutes only too kick off kickoff doors open
    curtain allow half a an least there s pm am noon oclock ish late should take takes will last need we i want would
    like spend probably roughly"""
)
_PLACED = re.compile(
    r" ?(?:(?:it|which|that) is |(?:she|he|they|who) (?:lives?|is|are) |(?:the|her|his|their) (?:\w+ is )?)?"
    r"(?:(?:right|just) )?(?:at|near|next to|close to|opposite|address|coordinates|@)(?! (?:most|least|a\b))"
)
_MOST_STATEMENTS = 300


@dataclass
class Statement:
    """`before` is the statement before it in the same sentence."""

    sheet: Sheet
    span: Span
    days: list[StatedDay] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)
    before: "Statement | None" = None

    def has(self, pattern: str) -> re.Match[str] | None:
        """A match in the words that no rule has taken."""
        return self.sheet.left(self.span, pattern)

    def says(self, pattern: str) -> re.Match[str] | None:
        return self.sheet.within(self.span, pattern)

    def holds(self, span: Span) -> bool:
        return self.span[0] <= span[0] < self.span[1]

    def sentence_says(self, pattern: str) -> re.Match[str] | None:
        """A match in this statement or earlier in its sentence."""
        return self.sheet.within((self.sheet.sentence(self.span[0])[0], self.span[1]), pattern)


@dataclass
class Findings:
    """What has been found in a text, and is not yet spoken for."""

    gazetteer: Gazetteer
    cities: list[tuple[str, Span]]
    landmarks: list[Span]
    sums: list[Sum]
    moments: list[Moment]
    days: list[StatedDay]

    def cities_in(self, span: Span) -> list[tuple[str, Span]]:
        """Their keys and spans, less those that are part of a landmark's name."""
        inside = [(key, at) for key, at in self.cities if span[0] <= at[0] < span[1]]
        return [(key, at) for key, at in inside if not self.in_landmark(at[0])]

    def in_landmark(self, at: int) -> bool:
        return any(start <= at < end for start, end in self.landmarks)


def find_statements(sheet: Sheet, found: Findings) -> list[Statement]:
    """A piece that only says when or where is joined to the statement that it belongs to."""
    statements: list[Statement] = []
    for span in islice(_pieces(sheet, found), _MOST_STATEMENTS):
        piece = Statement(sheet, span)
        piece.days = [day for day in found.days if piece.holds(day.span)]
        piece.moments = [moment for moment in found.moments if piece.holds(moment.span)]
        last = statements[-1] if statements else None
        if last and _continues(last, piece, found):
            last.span = last.span[0], span[1]
            last.days += piece.days
            last.moments += piece.moments
            continue
        if last and not sheet.opens_sentence(span[0]):
            piece.before = last
        statements.append(piece)
    return statements


def _pieces(sheet: Sheet, found: Findings) -> Iterator[Span]:
    whole = [*found.landmarks, *(moment.span for moment in found.moments)]
    start = 0
    whole += [hours.span() for hours in sheet.find(r"between \d\d? and (?:\d\d?|\0+)", "between")]
    text = sheet.rest + "\n"
    for end in (day.span[1] for day in found.days if sheet.low[day.span[1] - 1] == "."):
        text = f"{text[: end - 1]}.{text[end:]}"  # "6-10." holds the full stop of its sentence
    for joint in _JOINT.finditer(text):
        at = joint.start()
        if any(first <= at < last for first, last in whole):
            continue
        if _joins_days(sheet, joint, start, found):
            continue
        if joint["weak"] and not _outlines_the_trip(sheet, (start, at), found):
            continue
        piece = text[start:at]
        if piece.strip():
            yield start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
        start = joint.end()


def _joins_days(sheet: Sheet, joint: re.Match[str], start: int, found: Findings) -> bool:
    """ "Tuesday and Wednesday" is one list, unless each day has hours of its own."""
    if joint[0] not in ("and", ",") or not any(0 <= joint.start() - day.span[1] <= 1 for day in found.days):
        return False
    following = next((day for day in found.days if sheet.joins(joint.end(), day.span[0], "(?:and|on|the| )*")), None)
    if following is None or (joint[0] == "," and not sheet.after(following.span[1], r",? ?(?:and )?\w+day")):
        return False
    has_hours = sheet.within((start, joint.start()), r"\d+(?::\d\d|[ap]m| ?- ?\d+)")
    return not (has_hours and sheet.after(following.span[1], r"(?:at |from )?\d\w*"))


def _outlines_the_trip(sheet: Sheet, span: Span, found: Findings) -> bool:
    """In "three days in Aachen with a concert on Friday", the "with" starts a new statement."""
    if sheet.within(span, r"stay\w*|crash\w*|hotel|meet\w*|dinner|lunch"):
        return False
    has_dates = any(day.closes and span[0] <= day.span[0] < span[1] for day in found.days)
    return has_dates or bool(found.cities_in(span) or sheet.within(span, LENGTH))


def is_circumstance(piece: Statement) -> bool:
    """Whether the piece says only when."""
    text = piece.sheet.rest[piece.span[0] : piece.span[1]]
    if not _CIRCUMSTANCE.issuperset(set(re.findall(r"\b[a-z]+", text)) - {"last", "final"}):
        return False
    return bool(piece.days or piece.moments or piece.has(rf"{TRIP_DAY}|[a-z]+|\d\d? ?- ?\d\d?"))


def _continues(last: Statement, piece: Statement, found: Findings) -> bool:
    sheet = piece.sheet
    gap = sheet.low[last.span[1] : piece.span[0]]
    if re.search(r"[.!?;\n]", gap) and not sheet.after(piece.span[0], r"it|(?:\w+ )?address|(?:she|he|they) lives?"):
        return False
    if any(piece.holds(money.span) or last.holds(money.span) for money in found.sums):
        return False
    if (last.moments and piece.moments and not piece.has("end\\w*|finish\\w*|until")) or piece.has(LENGTH):
        return False
    if last.days and piece.days:
        is_a_list = not (piece.days[-1].closes or last.days[-1].closes) and gap.strip(" ,") in ("", "and")
        return is_a_list and is_circumstance(piece) and not found.cities_in(last.span)
    if is_circumstance(piece):
        return True
    if last.before is None and is_circumstance(last):
        return gap.strip() in (",", "-")  # "On Tuesday, ..."
    return gap.strip() in (",", "-", "(", ".") and _only_says_where(last, piece, found)


def _only_says_where(last: Statement, piece: Statement, found: Findings) -> bool:
    sheet = piece.sheet
    if found.cities_in(piece.span):
        return False
    if _PLACED.match(sheet.rest, *piece.span) or re.fullmatch(r"[-\d., ]{11,}", sheet.rest[slice(*piece.span)]):
        return True
    named = list(re.compile(r"\b[a-z]+").finditer(sheet.rest, *piece.span))
    if not named or piece.days or piece.moments or not all(sheet.is_capital(word.start()) for word in named):
        return False
    return not found.cities_in(last.span) or bool(piece.has(r"\d+"))
