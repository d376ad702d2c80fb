"""One appointment that is told in several pieces: "Pick a morning, and put the zoo in it".

The pieces of a sentence are read together if each says something that the others leave open.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from triflow_graph.agents.reading.gist import LIKELY, SURE, gist_of
from triflow_graph.agents.reading.statements import LENGTH, Statement, is_circumstance
from triflow_graph.agents.reading.topics.appointments import read_appointment
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.timed_words import BOOKED, JOURNEY, LODGING, MEAL_WORD, OCCASIONS
from triflow_graph.agents.reading.topics.venues import VenueKind, is_only_an_opener, kind_of_venue, name_in
from triflow_graph.agents.reading.topics.when import When, read_when

_POINTS_BACK = (
    r"it(?! is (?:my|our|his|her|an?) )|there(?! (?:is|are|will))|which|that(?= go| be)"
    r"|that is (?:when|where)|(?:each|both) times?"
)
_AN_END = r"end\w*|finish\w*|wrap\w*|until|over|done|out|up|wakes?|latest|later than|not after|by"
_LABELS = (
    rf"{BOOKED}|{_AN_END}|time[ds]?|timings?|venue|location|place|held|tak\w+ place|earliest|no|not|before|earlier than"
    r"|as|have|has|are|got|up|being|beginning|running|lasting|required|needed|suits?|works?|best|good|ideal|means|could|"
    r"ones?|so|make|put"
)
_OF_THE_TIMETABLE = ("busy", "free_time", "rest", "meal_hours", "meal_with_others", "visit_length")
_OF_OTHER_TOPICS = ("arrival", "departure", "home_by", "day_trip", "own_bed", "indoors", "breakfast", "coffee")
_MOST_PIECES = 4


@dataclass(frozen=True)
class _Piece:
    """What a statement says of an appointment. It `is_bare` if it says nothing else."""

    statement: Statement
    when: When
    meal: str | None
    occasion: str | None
    venue: VenueKind | None
    is_named: bool
    is_bare: bool

    @property
    def is_timed(self) -> bool:
        return bool(self.when.days or self.when.start or self.when.part or self.when.minutes)

    @property
    def says_what(self) -> bool:
        return bool(self.meal or self.occasion or self.is_named)


def without_scattered(claims: Claims, statements: list[Statement]) -> Iterator[Statement]:
    """Reads the scattered appointments as it comes to them, and yields all other statements."""
    at = 0
    while at < len(statements):
        whole, count = _gathered(claims, statements[at : at + _MOST_PIECES])
        if count == 1 or not read_appointment(claims, whole):
            yield statements[at]
            at += 1
            continue
        at += count
        for following in statements[at : at + 1]:
            following.prior, following.before = whole, following.before and whole


def _gathered(claims: Claims, statements: list[Statement]) -> tuple[Statement, int]:
    """The first statement with those that complete it, and how many they are."""
    whole, count = statements[0], 1
    for following in statements[1:]:
        if (
            not _goes_on(claims, following)
            or _is_of_the_outline(claims, whole)
            or _is_of_the_outline(claims, following)
        ):
            break
        joined = replace(
            whole,
            span=(whole.span[0], following.span[1]),
            days=whole.days + following.days,
            moments=whole.moments + following.moments,
        )
        if not _belong_together(_piece(claims, whole), _piece(claims, following), joined):
            break
        whole, count = joined, count + 1
    return whole, count


def _goes_on(claims: Claims, statement: Statement) -> bool:
    """Within a sentence, or as a new one that only says when: "It starts at 8", "Friday afternoon would suit"."""
    sheet = statement.sheet
    if statement.before or sheet.after(statement.span[0], "it (?:is|starts|begins|runs)"):
        return True
    is_all_of_it = not sheet.left((statement.span[1], sheet.sentence(statement.span[0])[1]), r"\w+")
    if not is_all_of_it or sheet.line(statement.span[0])[0] == statement.span[0] or not statement.days:
        return False
    piece = _piece(claims, statement)
    return piece.is_bare and not piece.says_what and bool(piece.when.start or piece.when.part)


def _is_of_the_outline(claims: Claims, statement: Statement) -> bool:
    found = claims.found
    if any(statement.holds(money.span) for money in found.sums):
        return True
    may_be_the_trip = found.cities_in(statement.span) or any(day.closes and day.month for day in statement.days)
    if may_be_the_trip and not (statement.has(OCCASIONS) and claims.has_dates_besides(statement)):
        return True
    with statement.sheet.hiding([statement.has(rf"(?:head\w* )?back (?:to|at|in) {LODGING}")]):
        return bool(statement.has(rf"{JOURNEY}|{LENGTH}"))


def _piece(claims: Claims, statement: Statement) -> _Piece:
    sheet, when = statement.sheet, read_when(statement)
    meal, occasion = statement.has(MEAL_WORD), statement.has(OCCASIONS)
    with sheet.hiding([*when.spans, meal]):
        name = name_in(claims, statement)
        venue = kind_of_venue(claims, name) if name else None
        if name and is_only_an_opener(claims, name):
            name = None
        sheet.take(name, occasion, *sheet.all_left(statement.span, _LABELS))
        is_bare = is_circumstance(statement) or not statement.has(r"\w+")
    kind_of_meal = meal.lastgroup if meal else "any" if statement.has("table|reservation") else None
    return _Piece(statement, when, kind_of_meal, occasion and occasion[0], venue, bool(name), is_bare)


def _belong_together(first: _Piece, second: _Piece, joined: Statement) -> bool:
    if not (first.is_timed or second.is_timed) or not all(one.is_timed or one.says_what for one in (first, second)):
        return False
    if _clash(first, second) or _is_of_another_topic(first) or _is_of_another_topic(second):
        return False
    if first.says_what and second.says_what:
        return _are_one_thing(first, second)
    if first.when.start and second.when.start:
        is_one_range = not first.statement.has("by") and (first.is_bare or not second.says_what)
        return is_one_range and _is_of_the_timetable(joined)
    if not (first.says_what or second.says_what):
        return False
    timing, thing = (second, first) if first.says_what else (first, second)
    if thing.meal and gist_of(joined.sheet, joined.span).meaning == "meal_with_others":
        return not timing.statement.telling_words()
    points_back = second.statement.has(_POINTS_BACK)
    if timing is second:
        return timing.is_bare or bool(points_back and not _says_more(timing))
    if thing.occasion and thing.when.start and joined.sheet.before(second.statement.span[0], "so"):
        return _is_of_the_timetable(joined)  # "she marries on Friday, so we are busy from 2"
    return bool(points_back) or (timing.is_bare and not _opens_another_item(first, second))


def _clash(first: _Piece, second: _Piece) -> bool:
    """Whether both give the same detail. Two times do not clash if the second is the end."""
    one, other = first.when, second.when
    has_own_day = any(second.statement.holds(day.span) for day in other.days)
    if (one.days and has_own_day) or (one.minutes and other.minutes) or (first.is_named and second.is_named):
        return True
    if one.part and other.part:
        return True
    return bool(one.start and other.start and (one.end or other.end or not second.statement.has(_AN_END)))


def _are_one_thing(first: _Piece, second: _Piece) -> bool:
    """A meal and its restaurant, a show and its stage, or one meal that is named twice."""
    points_back = second.statement.has(_POINTS_BACK)
    if first.meal and first.meal == second.meal:
        return not (first.is_timed and second.is_timed and not second.when.start)
    if not (points_back or second.statement.has("is when")) and _opens_another_item(first, second):
        return False
    for thing, place in ((first, second), (second, first)):
        if place.meal or place.occasion:
            continue
        if thing.meal:
            return place.venue == "restaurant" and bool(points_back or place.is_bare or not place.is_timed)
        is_its_place = place.venue == "stage" or place.statement.has("venue|location|held|at")
        return bool(is_its_place and (points_back or place.is_bare or (place is first and thing.is_bare)))
    is_a_part = second.statement.has("(?:each|both) times?|ceremony") and second.when.start and not first.when.start
    return bool(first.occasion and is_a_part)


def _opens_another_item(first: _Piece, second: _Piece) -> bool:
    joint = (first.statement.span[1], second.statement.span[0])
    return bool(first.statement.sheet.within(joint, "and|but|then|plus|followed by"))


def _says_more(timing: _Piece) -> bool:
    """ "It is my birthday on Friday" and "it rains in the morning" give no time to what came before."""
    statement = timing.statement
    with statement.sheet.hiding(timing.when.spans):
        return bool(statement.telling_words(besides=_LABELS))


def _is_of_the_timetable(statement: Statement) -> bool:
    gist = gist_of(statement.sheet, statement.span)
    return gist.meaning in _OF_THE_TIMETABLE and gist.chance >= LIKELY


def _is_of_another_topic(piece: _Piece) -> bool:
    gist = gist_of(piece.statement.sheet, piece.statement.span)
    return not piece.is_bare and gist.meaning in _OF_OTHER_TOPICS and gist.chance >= SURE
