"""Cuts a text into statements: one thing said, with the days, times and place that go with it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from triflow_graph.agents.reading.cues import LATE_START
from triflow_graph.agents.reading.days import StatedDay
from triflow_graph.agents.reading.gazetteer import Gazetteer
from triflow_graph.agents.reading.kin import PEOPLE
from triflow_graph.agents.reading.known_places import KnownPlaces
from triflow_graph.agents.reading.landmarks import proper_names
from triflow_graph.agents.reading.moments import Moment
from triflow_graph.agents.reading.referents import reach_of
from triflow_graph.agents.reading.sheet import Sheet, Span, compiled
from triflow_graph.agents.reading.sums import Sum
from triflow_graph.agents.reading.topics.timed_words import BOOKED, JOURNEY, OCCASIONS
from triflow_graph.agents.reading.vocabulary import is_everyday
from triflow_graph.text.lists import words

TRIP_DAY = (
    r"(?<!every )(?<!each )(?<!per )(?<!\ba )day (?P<number>\d\d?)(?![:.]\d| ?(?:km|hours?|-))"
    r"|(?:(?P<nth>\d\d?)(?:st|nd|rd|th)|(?P<last>last|final)|arrival)"
    r" (?:full )?(?P<unit>day|night|evening|morning|afternoon|dinner|lunch)"
)
TRIP_DAYS = (
    r"(?:(?P<end>last|final)|1st) (?P<count>\d|couple of) (?P<unit>days|nights|mornings|afternoons|evenings)"
    r"|days (?P<one>\d\d?) ?(?P<link>and|-|to) ?(?P<other>\d\d?)"
)
LENGTH = r"(?<!1st )(?<!last )(?<!final )(?:\d+|(?<!half )an?|few)[- ](?:days?|nights?|weeks?)|weekend|fortnight"
_JOINT = re.compile(
    r"[!?;\n()]|(?<!\d)(?<!\bstr)\.|\.(?![\d-])|(?<!\d),|,(?!\d| (?:lon\w* )?-?\d+\.\d{3}| \d{4,6}\b)| - (?!\d)"
    r"|\b(?:and|but|so|then|plus|because|although|though|followed by|where(?= (?:we|i) (?:have|are|am) )"
    r"|(?<!much )(?<!long )(?<!soon )(?<!far )(?:as"
    r"|since)(?= (?:it|we|i|they) (?:is|are|am|have))|(?P<weak>with|for (?:an?(?! few| couple| day\b)|my|our"
    r"|the(?! (?:day|weekend)))|to (?:attend|watch|hear)|including))\b"
)
_CIRCUMSTANCE = words(
    """on at from to until the of in for all each every both day days daily morning afternoon evening night mornings
    afternoons evenings it is that which starts start starting begins ends ending finishes runs lasts about around
    sharp booked already ideally preferably please again also hours hour minutes only too kick off kickoff doors open
    face faceoff slot
    curtain allow half a an least there s pm am noon oclock ish late should take takes will last need we i want would
    like spend probably roughly hr hrs h min mins go goes be over done kicks expect long they
    our my 1st last final and by finish end just another again prebooked pre tickets bought paid confirmed whole entire
    timing timings"""
)
_PLACED = re.compile(
    r" ?(?:(?:it|which|that) is |we are (?=n|c|o|right|just)|(?:she|he|they|who|host) (?:lives?|is|are) |(?:the|her|his"
    r"|their) (?:\w+ is )?)?"
    r"(?:(?:about |only |just )?\d+ ?(?:k?m|met\w+|min\w*)(?: walk)? from|(?:(?:right|just|meet(?:ing)?|start(?:s"
    r"|ing)) )?(?:at|(?<=ing )from|near|next to|close to|opposite|a?round the corner|address|coordinates"
    r"|lat(?:itude)?|lon(?:gitude)?|lng|@)(?:by|(?![a-z]))(?! (?:most|least|a\b(?! \w+ called))))"
)
_DONE_AT_THE_HOTEL = (
    r"(?:(?:it|that|them|which)(?: \w+){0,3} |(?<=, ))(?:from|at|in) (?:the|my|our) (?:hotel|room)"
    r"|both (?:from|at|in) (?:the|my|our) (?:hotel|room)|(?:at|in) (?:the|my|our) (?:hotel|room) for (?:it|that|them)"
)
_FIXED_PHRASES = (
    r"(?:between|days) (?:\d\d?(?:\.\d\d)?|\0+) and (?:\d\d?|\0+)|(?:coffee|tea) and (?:a )?\w+|day \d and day \d"
    r"|there and back|dinner and dancing|(?:start"
    r"|begin) and (?:end"
    r"|finish) e\w+ day|\w+s and \w+s together|and a half"
)
_A_DISTANCE = r"(?:[a-z]+ ){0,3}\d[\d.]* ?(?:k?m|met\w+|min\w*)(?: (?:walk|away|max|tops|at most|or less|on foot))*"
_HAPPENS = (
    r"no|not|nothing|never|before|after|back|home|leav\w+|arriv\w+|depart\w*|return\w*|head\w*|finish\w*|done|end\w*"
    r"|start\w*|lunch|dinner|eat\w*|meeting|conference|wedding|work\w*|show|tour|hotel|room|sleep\w*|free|out|up"
    r"|check\w*"
)
_BARE_RANGE = r"\d\d? ?(?:-|to) ?\d\d?"
_MOST_STATEMENTS = 300


@dataclass
class Statement:
    """`prior` is the statement before it, and `before` the same where that is in its sentence.

    `heading` is the day that it stands under, as all of "Friday: the zoo, then lunch at Olo" does.
    """

    sheet: Sheet
    span: Span
    days: list[StatedDay] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)
    before: "Statement | None" = None
    prior: "Statement | None" = None
    heading: list[StatedDay] = field(default_factory=list)

    def has(self, pattern: str) -> re.Match[str] | None:
        """A match in the words that no rule has taken."""
        return self.sheet.left(self.span, pattern)

    def says(self, pattern: str) -> re.Match[str] | None:
        return self.sheet.within(self.span, pattern)

    def telling_words(self, besides: str = "(?!)") -> list[Span]:
        """The words that no rule has taken, and that are more than travel talk."""
        found = re.compile(r"\b[a-z]+").finditer(self.sheet.rest, *self.span)
        plain = (word for word in found if not is_everyday(word[0], themes=False))
        return [word.span() for word in plain if not compiled(besides).fullmatch(word[0])]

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
    places: KnownPlaces

    def cities_in(self, span: Span) -> list[tuple[str, Span]]:
        """Their keys and spans, less those that are part of a landmark's name."""
        inside = [(key, at) for key, at in self.cities if span[0] <= at[0] < span[1]]
        return [(key, at) for key, at in inside if not self.in_landmark(at[0])]

    def in_landmark(self, at: int) -> bool:
        return self.landmark_at(at) is not None

    def landmark_at(self, at: int) -> Span | None:
        return next((span for span in self.landmarks if span[0] <= at < span[1]), None)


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
        piece.prior, piece.heading = last, _heading(last, piece)
        statements.append(piece)
    return statements


def _heading(last: Statement | None, piece: Statement) -> list[StatedDay]:
    if last is None or piece.days:
        return []
    sheet = piece.sheet
    is_listed = sheet.after(sheet.line(piece.span[0])[0], r"[-,]|\d\d?[:.]\d\d") and sheet.line(
        piece.span[0]
    ) != sheet.line(last.span[0])
    if not (piece.before or is_listed):
        return []
    if last.heading or len(last.days) != 1:
        return last.heading
    (day,) = last.days
    opens = sheet.joins(last.span[0], day.span[0], "-? ?(?:on)?")
    return [day] if opens and (sheet.after(day.span[1], r"[:\n]") or (piece.before and not day.month)) else []


def _pieces(sheet: Sheet, found: Findings) -> Iterator[Span]:
    whole = [*found.landmarks, *(moment.span for moment in found.moments)]
    start = 0
    whole += [
        phrase.span()
        for phrase in sheet.find(_FIXED_PHRASES, "dancing between day coffee tea there together start begin half")
    ]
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
    link = "(?:and|on|in|also|the| )*"
    following = next((day for day in found.days if sheet.joins(joint.end(), day.span[0], link)), None)
    if following is None or (joint[0] == "," and not sheet.after(following.span[1], r",? ?(?:and )?\w+day")):
        return False
    if sheet.after(following.span[1], r"(?:is )?(?:off|free)"):
        return False
    has_hours = sheet.within((start, joint.start()), r"\d+(?::\d\d|[ap]m| ?- ?\d+)")
    return not (has_hours and sheet.after(following.span[1], r"(?:at |from )?\d\w*"))


def _outlines_the_trip(sheet: Sheet, span: Span, found: Findings) -> bool:
    """In "three days in Aachen with a concert on Friday", the "with" starts a new statement."""
    if sheet.within(span, r"stay\w*|crash\w*|hotel|meet\w*|dinner|lunch"):
        return False
    has_dates = any(day.closes and span[0] <= day.span[0] < span[1] for day in found.days)
    return has_dates or bool(found.cities_in(span) or sheet.within(span, LENGTH))


def occasion_in(statement: Statement) -> re.Match[str] | None:
    """The word for an event. One that is in no list is known by its place: "my viva is on Friday"."""
    if known := statement.has(OCCASIONS):
        return known
    # The kinds of OCCASIONS stand in the pattern, so that the match has their groups.
    own = statement.has(rf"{OCCASIONS}|(?:(?<=my )|(?<=our )|(?<=her )|(?<=his ))[a-z]+(?= is (?:in|on|at) )")
    is_another_thing = own and (is_everyday(own[0]) or own[0] in PEOPLE or statement.sheet.within(own.span(), JOURNEY))
    return None if is_another_thing else own


def is_circumstance(piece: Statement) -> bool:
    """Whether the piece says only when."""
    text = re.sub(r"curtain up|\A(?:before|after) lunch\Z", "at", piece.sheet.rest[slice(*piece.span)])
    if not _CIRCUMSTANCE.issuperset(re.findall(r"\b[a-z]+", text)):
        return False
    return bool(piece.days or piece.moments or piece.has(rf"{TRIP_DAY}|[a-z]+|\d\d? ?- ?\d\d?"))


def _continues(last: Statement, piece: Statement, found: Findings) -> bool:
    sheet = piece.sheet
    gap = sheet.low[last.span[1] : piece.span[0]]
    if gap.strip() == "and" and last.has(_BARE_RANGE) and (piece.moments or piece.has(_BARE_RANGE)):
        return False  # each has hours of its own
    if _points_past(last, piece):
        return False
    if _completes(last, piece, found):
        return True
    if re.search(r"[.!?;\n]", gap) and not sheet.after(piece.span[0], r"it|(?:\w+ )?address|(?:she|he|they) lives?"):
        return False
    if any(piece.holds(money.span) or last.holds(money.span) for money in found.sums):
        return False
    if (last.moments and piece.moments and not piece.has(r"end\w*|finish\w*|until|over|done")) or piece.has(LENGTH):
        return False
    if last.days and piece.days:
        is_a_list = not (piece.days[-1].closes or last.days[-1].closes) and gap.strip(" ,") in ("", "and")
        if (last.has(_BARE_RANGE) and piece.has(_BARE_RANGE)) or piece.has("(?<!kick )(?<!kick-)off"):
            return False
        return is_a_list and is_circumstance(piece) and not piece.has(LATE_START) and not found.cities_in(last.span)
    if is_circumstance(piece) or (gap.strip() == "," and last.has("earliest") and piece.has("latest")):
        return True
    if last.before is None and is_circumstance(_without_its_label(last)):
        return gap.strip() in (",", "-")  # "On Tuesday, ..."
    return gap.strip() in (",", "-", "(", ")", ".") and _only_says_where(last, piece, found)


def _points_past(last: Statement, piece: Statement) -> bool:
    """In "for a wedding, just me. It is on Sunday at 2", the "it" is not of the statement before."""
    sheet = piece.sheet
    if not (piece.moments and sheet.opens_sentence(piece.span[0]) and sheet.after(piece.span[0], "(?:it|that) is")):
        return False
    return not last.says(OCCASIONS) and bool(sheet.within(reach_of(sheet, last.span[1] - 1), OCCASIONS))


def _without_its_label(statement: Statement) -> Statement:
    """ "Fixed: Friday at 8" says only when."""
    label = statement.has(r"(?:fixed|booked|reserved|planned|note)[a-z ]*:(?= )")
    return replace(statement, span=(label.end(), statement.span[1])) if label else statement


def _completes(last: Statement, piece: Statement, found: Findings) -> bool:
    """Words that lean on the statement before: "We got into Olo! Friday 18:30", "It is at 3 at the church"."""
    sheet = piece.sheet
    if found.cities_in(piece.span) or any(piece.holds(money.span) for money in found.sums):
        return False
    if last.moments:
        return bool(piece.has(_DONE_AT_THE_HOTEL)) and not (piece.days or piece.moments)
    if (last.days and piece.days) or not (
        piece.moments or piece.has(rf"{_BARE_RANGE}|\d\d?(?:\.\d\d|-?ish)|(?:starts?|doors) \d\d?")
    ):
        return False
    if sheet.after(piece.span[0], r"(?:(?:the|our|my) )?(?:entry|entrance|admission|start)(?: time| slot)? is"):
        return bool(last.has(BOOKED))
    if sheet.after(piece.span[0], r"(?:it|that|which) (?:is|will be|starts|begins) (?:on|at|from)|ideally|preferably"):
        return not any(day.closes for day in last.days) or bool(piece.has("it"))
    is_the_outline = found.cities_in(last.span) and not occasion_in(last)
    is_a_reply = sheet.is_answer(piece.span[0]) and sheet.line(piece.span[0]) != sheet.line(last.span[0])
    if is_the_outline or last.has(LENGTH) or is_a_reply or piece.has("we|i|until"):
        return False
    if sheet.opens_sentence(piece.span[0]) and sheet.after(piece.span[1], ",") and not last.telling_words():
        return False  # "Two of us. Friday at 8, a concert"
    venue = piece.has(r"(?:at|in|@) [a-z].*")
    with sheet.hiding([venue] if venue and not last.has(r"at [a-z]+") else []):
        return is_circumstance(piece) or (not sheet.opens_sentence(piece.span[0]) and _is_only_a_time(piece))


def _is_only_a_time(piece: Statement) -> bool:
    """Whatever everyday words it has, none of them says what happens then."""
    return not piece.telling_words() and not piece.has(_HAPPENS)


def _are_two_sights(last: Statement, piece: Statement, found: Findings) -> bool:
    """In "Kiasma at night, Oodi", the second is the next of a list."""
    sheet, places = piece.sheet, found.places
    if places.kind_of(sheet.quote(piece.span)) != "sight" or last.has(OCCASIONS):
        return False
    return any(places.has_sight(sheet.quote(name)) for name in proper_names(sheet, last.span))


def _only_says_where(last: Statement, piece: Statement, found: Findings) -> bool:
    sheet = piece.sheet
    if found.cities_in(piece.span):
        return False
    if last.has("near|close|next") and re.fullmatch(_A_DISTANCE, sheet.rest[slice(*piece.span)]):
        return True
    if _PLACED.match(sheet.rest, *piece.span) or re.fullmatch(r"[-\d., ]{11,}", sheet.rest[slice(*piece.span)]):
        return True
    named = list(re.compile(r"\b[a-z]+").finditer(sheet.rest, *piece.span))
    if not named or piece.days or piece.moments or not all(sheet.is_capital(word.start()) for word in named):
        return False
    if _are_two_sights(last, piece, found):
        return False
    return not found.cities_in(last.span) or bool(piece.has(r"\d+") or last.has(OCCASIONS))
