"""One mode for the way out and another for the way home, in any order of words."""

import re

from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.notes import Notes, Said
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.domain.rules import JourneyMode

_HOMEWARD = r"back|home\w*|return\w*|inbound|coming|last|2nd"
_OUTWARD = r"there|out|outbound|outward|onward|going|1st|arriv\w+"
_NOT_A_PLAN = r"no|not|never|or|either|instead|rather|if|unless|without|avoid\w*|hate\w*|both|only"
_AN_OPINION = r"(?:is|are) (?:too |very )?(?:slow|dear|cheap|expensive|fast|quick|better|worse)\w*"
_OF_TRAVEL = (
    r"(?<=\0 )(?:tickets?|connections?)|catch|ride|hop|stick|leg|getting|(?:each|both) (?:direction|side)s?|to and fro"
)
_JOINT = re.compile(r"[,;/.+\n]|\b(?:and|but|plus|then)\b")
_MOST_APART = 70  # characters


def read_both_ways(notes: Notes, modes: list[Said[str]]) -> None:
    """`modes` are all that the text names. Takes their words if one is for each journey."""
    sheet, values = notes.sheet, notes.values
    if len(modes) != 2 or "origin" not in values or len(values.get("destinations", ())) != 1 or "one_way" in values:
        return
    first, second = modes
    halves = _halves(sheet, first.span, second.span)
    if not halves or first.value == second.value or "taxi" in (first.value, second.value):
        return
    whole = halves[0][0], halves[1][1]
    lean = _homeward(sheet, halves[1]) - _homeward(sheet, halves[0])
    if not lean or sheet.within(whole, rf"{_NOT_A_PLAN}|{_AN_OPINION}"):
        return
    journeys = ("outbound", "return") if lean > 0 else ("return", "outbound")
    for journey, mode, half in zip(journeys, modes, halves, strict=True):
        notes.drafts.append(RuleDraft(JourneyMode, half, {"journey": journey, "modes": (mode.value,)}))
        sheet.take(mode.span, sheet.left(half, rf"{_HOMEWARD}|{_OUTWARD}"))
        take_words_of_travel(sheet, half)


def take_words_of_travel(sheet: Sheet, span: Span) -> None:
    """Beside a mode that was read, these add nothing."""
    while word := sheet.left(span, _OF_TRAVEL):
        sheet.take(word)


def _halves(sheet: Sheet, first: Span, second: Span) -> tuple[Span, Span] | None:
    """The words that go with each mode."""
    joints = list(_JOINT.finditer(sheet.low, first[1], second[0]))
    if not joints and sheet.joins(first[1], second[0], "out|there"):
        return (first[0], second[0]), (second[0], sheet.clause(second[0])[1])  # "fly out bus back"
    if not joints or second[0] - first[1] > _MOST_APART:
        return None
    cut = next((joint for joint in joints if joint[0] != ","), joints[0])
    start = max(sheet.sentence(first[0])[0], first[0] - _MOST_APART)
    return (start, cut.start()), (cut.end(), sheet.clause(second[0])[1])


def _homeward(sheet: Sheet, half: Span) -> int:
    """1 for words of the way home, -1 for those of the way out, and otherwise 0."""
    if sheet.within(half, _HOMEWARD):
        return 1
    return -1 if sheet.within(half, _OUTWARD) else 0
