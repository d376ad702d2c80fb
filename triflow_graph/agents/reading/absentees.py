"""Remarks about those who stay behind, and about journeys that are somebody else's."""

import re
from collections.abc import Iterator

from triflow_graph.agents.reading.gist import meant
from triflow_graph.agents.reading.kin import HOST, PEOPLE
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.text.calendar import MONTH, WEEKDAY

_YOUNG = r"kids|children|baby|toddler|twins|boys|girls|son|daughter|little 1"
_CHILDREN = rf"(?:the|our|my) (?:{_YOUNG})"
_THEY_ARE_MINDED = (
    rf"(?:my|our|his|her|the) {HOST} (?:(?:has|have) (?:\w+ly )?(?:offered|agreed|volunteered) to|will|is going to)"
    rf" (?:have|take|mind|keep|watch|look after) (?:{_CHILDREN}|him|her|them)"
    r"(?= ?[,.;!(]| so| for the| for once| while|\Z)"
    rf"|{_CHILDREN} (?:is|are|will be) (?:going|off) to (?:his|her|their) {HOST}"
    rf"|leaving (?:{_CHILDREN}|(?:my|our) \d\d?[- ]year[- ]old) with (?:my|our|his|her|their) {HOST}"
)
_THEIR_AGES = r"(?: \([^()]{1,25}\)|, (?:aged? |ages )?\d\d?(?:(?:,| and) \d\d?)*,| aged \d\d?(?: and \d\d?)?)?"
_THEY_STAY_WITH_KIN = (
    rf"(?:the|our|my) (?:\d )?(?:{_YOUNG}){_THEIR_AGES}"
    r" (?:(?:is|are|will be) (?:staying|stopping|being left)|(?:will )?stays?)(?: behind| home| at home)?"
    rf" (?:with|at) (?:(?:my|our|his|her|their) )?{HOST}"
)
_CAN_NOT_COME = (
    r"(?:my|our) (?:wife|husband|partner|girlfriend|boyfriend)(?: (?!and |i |we )[a-z]+){1,5},? but (?:he|she)"
    r" (?:(?:has to|must|needs to) (?:work(?= ?[,.;!]|\Z)|stay (?:at home|home|behind|with))"
    r"|can not (?:come|go|get away))"
)
_ANOTHER_S_JOURNEY = (
    r"(?:my|our) (?:flatmate|roommate|neighbou?r|lodger|boss) (?:train|flight|bus|plane) (?:leaves|lands|arrives)"
    r"(?: at [\w:]+(?: [ap]m)?)?"
)
_A_PET_IS_BOARDED = (
    r"(?:the|our|my) (?:dogs?|cats?) (?:(?:is|are|will be|goes|go|going|booked) ){0,2}(?:in|into|to|at)"
    r" (?:the |an? )?(?:kennels?|cattery)"
)
_A_SUBJECT = r"(?:my|our) (?:\w+ )?\w+,(?: who [\w ]{1,20},)?"
# A remark with one of these also says who does go, or is about one part of the trip.
_SAYS_MORE = (
    r"and (?:i|me|myself)|(?:me|myself) and|of us|alone|solo|own|myself|(?:just|only) (?:me|us|my|the)|adults?|couple"
    r"|with(?=.* without)|instead|dogs?|cats?|pets?|hotel|dinner|lunch|rooms?"
    rf"|\d+(?![- ](?:year|month)|yo)(?<!is \d)(?<!this 1)|{WEEKDAY}|(?!may)(?:{MONTH})"
)


def find_absentees(sheet: Sheet) -> Iterator[Span]:
    yield from _by_their_gist(sheet)
    for match in sheet.find(_THEY_ARE_MINDED, "offered agreed volunteered will going off leaving"):
        # A "him" is the child whom the clause has named before.
        is_pointing = sheet.before(match.end(), "him|her|them")
        yield sheet.clause(match.start())[0] if is_pointing else match.start(), match.end()
    for match in sheet.find(_THEY_STAY_WITH_KIN, "stay stopping left"):
        if not sheet.before(match.start(), "and"):  # "my wife and the kids are staying with…" may be the party
            yield match.span()
    yield from (match.span() for match in sheet.find(_A_PET_IS_BOARDED, "kennel cattery"))
    yield from (match.span() for match in sheet.find(_CAN_NOT_COME, "but"))
    yield from (match.span() for match in sheet.find(_ANOTHER_S_JOURNEY, "leaves lands arrives"))


def _by_their_gist(sheet: Sheet) -> Iterator[Span]:
    for start, end in (gist.span for gist in meant(sheet, "absent")):
        if subject := sheet.after(start, "who|is|are|will") and sheet.before(start, _A_SUBJECT):
            start = subject.start()
        names_a_place = any(start <= at < end and sheet.before(at, "to|in|from") for at in sheet.capitals)
        names_somebody = PEOPLE.intersection(re.findall(r"[a-z]+", sheet.low[start:end]))
        if names_a_place or sheet.within((start, end), _SAYS_MORE):
            continue
        if names_somebody or sheet.within((start, end), "old|s?he|they"):
            yield start, end
