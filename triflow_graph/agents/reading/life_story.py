"""Finds remarks that read like life story, by their words as a whole and with no pattern for what they tell."""

from collections.abc import Iterator

from triflow_graph.agents.reading.cues import GOES_TOO, NEEDS
from triflow_graph.agents.reading.relevance import chance_of_background, tells_of_the_past
from triflow_graph.agents.reading.sheet import TAKEN, Sheet, Span
from triflow_graph.agents.reading.sums import IS_CALLED_THE_BUDGET, PUT_BY
from triflow_graph.text.calendar import MONTH

LIKELY, SURE = 0.8, 0.9  # chances at which a remark is set aside, and at which it is no longer listed as unhandled
_SURELY_NOT, _SURE_OF_A_HALF = 0.02, 0.95
_AN_AGE = r"(?:he|she)(?: is)? \d\d?(?= ?[,.;]| now| years| s?he| and)"
_A_CHILD_S_AGE = (
    r"(?:son|daughter|baby|toddler|boys|girls|twins|kids|children) (?:is|are|aged) (?:\d|1[0-7]|\d+ months)"
)
_THE_CHILD_COMES = (
    r"(?:\d|both) of us|(?:tak|bring)(?:e|ing) (?:him|her|them)|both parents|(?:they|s?he) (?:needs?|naps?)"
)
_NEXT_STOP = (
    r"(?:then|and|,) (?:\d\d?(?: more| nights?| days?)?|(?:finish|end)(?:ing)?(?: up)?) in|then(?: on)?(?: to)?"
)
_ANOTHER_OCCASION = (
    r"in [a-z]+,? (?:they|an?|the|our|my|somebody|someone)|once|1 time|on (?:our|my) honeymoon|the last (?:place|hotel)"
)
_THE_PRESENT = r"is|are|am|has|have|will|can|booked|confirm\w+"
_SHORTEST = 4  # words
# A remark with one of these is read, whatever its other words suggest.
_BEARS_ON_THE_TRIP = (
    r"budget|booked|reserv\w+|tickets?|wants?|needs?|must|would|should|please|skip|avoid|already|likes?|loves?|hates?"
    r"|this (?:trip|time)|(?<!not )coming|comes|join\w*|located|based|(?:i|we)(?: have)? lived?|living in|meant?"
    r"|never been|me and \d"
    r"|hope to|hoping|wish\w*|intend\w*|keen|prefer\w*|fancy|let us|(?:can|could) you|(?:i|we) will|enjoys?|dream\w*"
    r"|(?:am|are) (?:\w+ ){0,2}students? in|right now|currently|presently|atm|at the moment|current location"
    r"|\d+ of us|\d+(?: \w+)? (?:a|per) (?:day"
    r"|night) (?:for|on)"
    rf"|on behalf|(?:are|is|am) used to|we were \d|smok\w+|{NEEDS}|{GOES_TOO}|forecast|look\w* forward"
    r"|(?:have|has|got) to (?:see|visit)|(?:am|are)(?: really)? into|thinking (?:of|about) an?"
    r"|(?:counting|including) me|my (?:wife|husband|partner) \w+s \w+ and i"
    r"|(?:saved(?: up)?|down to(?: my| our)?(?: last)?) \W?\d+|(?:spring|summer|autumn|winter) of this year"
    rf"|\d{{3,}}(?: \w+)? (?:{PUT_BY}|(?:travel |holiday )?voucher)"
)
_OPENS_WITH_A_MODE = (
    r"(?:(?:all|everything|only|both ways|the whole (?:way|thing|trip)) )?by (?:train|rail|bus|coach|car|ferry|plane)"
    r"|(?:trains?|rail|bus|buses|coach|coaches) (?:only|all the way|both ways|throughout)"
)
_A_DATE = rf"(?:\d\w* (?:of )?(?:{MONTH})|(?:{MONTH}) \d\d?(?:st|nd|rd|th)?)(?!,? (?:19\d\d|20[01]\d))"


def find_life_story(sheet: Sheet, cities: list[Span]) -> Iterator[tuple[Span, float]]:
    """Whole sentences, or else clauses of them, each with its chance. `cities` are those that the trip may go to."""
    for sentence in sheet.sentences():
        clauses = sheet.clauses(sentence)
        whole = _chance(sheet, sentence, cities)
        if whole >= LIKELY and all(chance_of_background(sheet.low[slice(*one)]) > _SURELY_NOT for one in clauses):
            yield sentence, whole
        else:
            yield from (story for one in clauses for story in _story_in(sheet, one, cities))


def _story_in(sheet: Sheet, clause: Span, cities: list[Span]) -> Iterator[tuple[Span, float]]:
    """The clause, or else its first half where that tells of the past and only the second bears on the trip."""
    if (chance := _chance(sheet, clause, cities)) >= LIKELY:
        yield clause, chance
    elif joint := sheet.within(clause, "and"):
        half = clause[0], joint.start()
        if tells_of_the_past(sheet.low[slice(*half)]) and (chance := _chance(sheet, half, cities)) >= _SURE_OF_A_HALF:
            yield half, chance


def _weighed(sheet: Sheet, span: Span) -> float:
    """A remark that the model doubts is still story if it tells what happened on another occasion."""
    said = sheet.low[slice(*span)]
    chance = chance_of_background(said)
    is_an_anecdote = chance < LIKELY and sheet.after(span[0], _ANOTHER_OCCASION) and tells_of_the_past(said)
    return LIKELY if is_an_anecdote and not sheet.within(span, _THE_PRESENT) else chance


def _chance(sheet: Sheet, span: Span, cities: list[Span]) -> float:
    text = sheet.rest[slice(*span)].strip(TAKEN)
    if len(text.split()) < _SHORTEST or (chance := _weighed(sheet, span)) < LIKELY:
        return 0
    holds_every_city = cities and all(span[0] <= start < span[1] for start, _ in cities)
    if any(span[0] <= start < span[1] and sheet.before(start, _NEXT_STOP) for start, _ in cities):
        return 0
    if _may_date_the_trip(sheet, span) or sheet.after(span[0], _OPENS_WITH_A_MODE):
        return 0
    if sheet.within(span, r"\d{3,}") and sheet.within((span[1], sheet.sentence(span[0])[1]), IS_CALLED_THE_BUDGET):
        return 0
    is_aged_later = sheet.within(span, r"(?:grand)?(?:son|daughter)|niece|nephew|boy|girl") and sheet.within(
        (span[1], len(sheet.low)), _AN_AGE
    )
    is_aged_later = is_aged_later or (sheet.within(span, _A_CHILD_S_AGE) and sheet.anywhere(_THE_CHILD_COMES))
    return 0 if holds_every_city or is_aged_later or sheet.within(span, _BEARS_ON_THE_TRIP) else chance


def _may_date_the_trip(sheet: Sheet, span: Span) -> bool:
    """Any date may, but for one that is told in the past tense where other words give a date too."""
    if not sheet.within(span, _A_DATE):
        return False
    is_past = tells_of_the_past(sheet.low[slice(*span)]) and not sheet.within(span, _THE_PRESENT)
    return not (is_past and (sheet.within((0, span[0]), _A_DATE) or sheet.within((span[1], len(sheet.low)), _A_DATE)))
