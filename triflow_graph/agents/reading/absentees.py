"""Remarks about those who stay behind, and about journeys that are somebody else's."""

from collections.abc import Iterator

from triflow_graph.agents.reading.kin import HOST
from triflow_graph.agents.reading.sheet import Sheet, Span

_YOUNG = r"kids|children|baby|toddler|twins|boys|girls|son|daughter|little 1"
_CHILDREN = rf"(?:the|our|my) (?:{_YOUNG})"
_THEY_ARE_MINDED = (
    rf"(?:my|our|his|her) {HOST} (?:(?:has|have) (?:\w+ly )?(?:offered|agreed|volunteered) to|will|is going to)"
    rf" (?:have|take|mind|keep|watch|look after) (?:{_CHILDREN}|him|her|them)(?= ?[,.;!]| so| for the| while|\Z)"
    rf"|{_CHILDREN} (?:is|are|will be) (?:going|off) to (?:his|her|their) {HOST}"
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


def find_absentees(sheet: Sheet) -> Iterator[Span]:
    for match in sheet.find(_THEY_ARE_MINDED, "offered agreed volunteered will going off"):
        # A "him" is the child whom the clause has named before.
        is_pointing = sheet.before(match.end(), "him|her|them")
        yield sheet.clause(match.start())[0] if is_pointing else match.start(), match.end()
    for match in sheet.find(_THEY_STAY_WITH_KIN, "stay stopping left"):
        if not sheet.before(match.start(), "and"):  # "my wife and the kids are staying with…" may be the party
            yield match.span()
    yield from (match.span() for match in sheet.find(_CAN_NOT_COME, "but"))
    yield from (match.span() for match in sheet.find(_ANOTHER_S_JOURNEY, "leaves lands arrives"))
