"""Two sights that are spoken of together: one before the other, or one or the other."""

from itertools import pairwise

from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.domain.rules import AnyOf, Before

_GOING = r"(?: (?:we |i )?(?:(?:go(?:ing)?|head(?:ing)?) to|visit(?:ing)?|see(?:ing)?|do(?:ing)?))?(?: the| an?)?"
_BEFORE = (
    rf"(?:(?:should|must|has to|needs to) (?:come|be) |comes )?(?:before|ahead of){_GOING}|1st,? ?(?:and )?then{_GOING}"
)
_AFTER = rf"(?:(?:should|must|has to|needs to) (?:come|be) |comes |only )?after{_GOING}"
_OR = r",? ?or(?: else)?(?: the| an?)?"


def read_pairs(notes: Notes, items: list[tuple[Span, str]]) -> list[tuple[Span, str]]:
    """Returns the items that are left."""
    sheet = notes.sheet
    if not sheet.mentions("before after ahead then or 1st"):
        return items
    places = [span for span, kind in items if kind != "words" and not _is_refused(sheet, span)]
    used: set[Span] = set()
    for index, (one, other) in enumerate(pairwise(places)):
        first, then = sheet.quote(one), sheet.quote(other)
        if _is_counted_off(sheet, one, other) or sheet.joins(one[1], other[0], _BEFORE):
            used |= _add(notes, RuleDraft(Before, (one[0], other[1]), {"first": first, "then": then}), [one, other])
        elif sheet.joins(one[1], other[0], _AFTER):
            used |= _add(notes, RuleDraft(Before, (one[0], other[1]), {"first": then, "then": first}), [one, other])
        elif sheet.joins(one[1], other[0], _OR) and one not in used:
            used |= _read_choice(notes, _choices(sheet, places, index))
    return [item for item in items if item[0] not in used]


def _is_counted_off(sheet: Sheet, one: Span, other: Span) -> bool:
    """ "First A, then B", and "A first and B afterwards"."""
    if sheet.before(one[0], rf"1st{_GOING}") and sheet.joins(one[1], other[0], rf",? ?(?:and )?then{_GOING}"):
        return True
    is_first = sheet.joins(one[1], other[0], rf"1st,?(?: and)?{_GOING}")
    return is_first and bool(sheet.take_after(other[1], "after(?:wards?| that)?|2nd|later"))


def _is_refused(sheet: Sheet, span: Span) -> bool:
    lead = sheet.clause(span[0])[0], span[0]
    return bool(sheet.within(lead, r"no|not|never|neither|avoid\w*|skip\w*|hate|without|except|near|stay\w*"))


def _choices(sheet: Sheet, places: list[Span], index: int) -> list[Span]:
    """The whole of "A, B or C", where `index` is at B."""
    first, last = index, index + 1
    while first and sheet.joins(places[first - 1][1], places[first][0], ",(?: the)?"):
        first -= 1
    while last + 1 < len(places) and sheet.joins(places[last][1], places[last + 1][0], _OR):
        last += 1
    return places[first : last + 1]


def _read_choice(notes: Notes, choices: list[Span]) -> set[Span]:
    sheet, (start, end) = notes.sheet, (choices[0][0], choices[-1][1])
    cue = sheet.before(start, rf"(?:either|(?:at least |only |just )?1 (?:out )?of(?: these)?:?){_GOING}")
    is_of_places = all(sheet.is_capital(span[0]) or sheet.before(span[0], "the") for span in choices)
    if not (cue or is_of_places):
        return set()  # "museums or parks" are interests
    tail = sheet.take_after(
        end,
        r"[,(-]? ?(?:but )?(?:(?:is|would be) enough|will do|not both|or both|(?:just|only) 1(?: of them)?|1 is enough"
        r"|either is fine)",
    )
    several = (cue and "least" in cue[0]) or (tail and "or both" in tail[0])
    values = {"places": tuple(map(sheet.quote, choices)), "only_one": not several}
    return _add(notes, RuleDraft(AnyOf, (cue.start() if cue else start, tail.end() if tail else end), values), choices)


def _add(notes: Notes, draft: RuleDraft, places: list[Span]) -> set[Span]:
    notes.drafts.append(draft)
    notes.sheet.take(draft.span)
    return set(places)
