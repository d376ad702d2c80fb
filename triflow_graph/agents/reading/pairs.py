"""Two sights that are spoken of together: one before the other, or one or the other."""

import re
from collections.abc import Callable
from itertools import pairwise

from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.gist import LIKELY, Gist, Meaning, meant
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.referents import ONE_OF_THEM, reach_of
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.vocabulary import is_filler
from triflow_graph.domain.rules import AnyOf, Before
from triflow_graph.text.lists import words

_THAT = r"(?:that|this|which|it)\b"  # the place that was named first
# Between two places, with only everyday words beside them.
_BEFORE = rf"before(?! {_THAT})|ahead of|prior to|earlier|followed by|then|after {_THAT}|afterwards?|finally|lastly"
_AFTER = rf"after|before {_THAT}|beforehand|later than|once|until"
_GOING = r"(?: (?:we |i )?(?:(?:go(?:ing)?|head(?:ing)?) to|visit(?:ing)?|see(?:ing)?|do(?:ing)?))?(?: the| an?)?"
_BUILDING = (
    r"hall|church|chapel|cathedral|temple|museum|gallery|library|market|square|park|gardens?|tower|castle|palace"
    r"|fortress|bridge|harbou?r|island|monument|baths|treasury"
)
_LONGEST_LINK = 9  # words
_LINK_WORDS = words("ahead prior earlier later afterwards afterward beforehand seen 1st finally lastly")
_JUST_ONE = (
    r"[^.]{0,30}?[,.] (?:\w+ ){0,4}(?:just|only)(?: \w+){0,3} 1(?: of (?:them|those|the 2))?(?= ?[,.!]|\Z| please)"
)
_NOT_BOTH = r"(?:not|no)(?: \w+){0,4} both(?: the)?"
_PICK_ONE = r" ?[,:-]? ?(?:pick|choose) (?:1|either)"
_OF_A_PAIR: tuple[Meaning, ...] = ("first_then", "then_first", "any_of")
_OF_A_CHOICE = r"or|either|1|between|whichever|alternative\w*"
_OF_AN_ORDER = (
    r"before\w*|after\w*|1st|2nd|last|then|later|earlier|follow\w*|preced\w+|prior|ahead|order|once|until|by the time"
    r"|start\w*|begin\w*|sooner|subsequent\w*|next"
)
_AGAINST_THEM = r"neither|nor|skip\w*|avoid\w*|hate|(?:not|no) (?:want|interest\w*|need)|any order|not matter|already"
_OR = r",? ?(?:and/)?or(?: else| maybe| perhaps|,? (?:failing that|if not|alternatively),?)?(?: the| an?)?"


def read_pairs(
    notes: Notes, items: list[tuple[Span, str]], is_known: Callable[[str], object]
) -> list[tuple[Span, str]]:
    """Returns the items that are left."""
    sheet = notes.sheet
    if len(items) < 2:
        return items
    named = (span for span, kind in items if kind != "words" or _is_a_building(sheet, span))
    places = [span for span in named if not _is_refused(sheet, span)]
    used: set[Span] = set()
    for index, (one, other) in enumerate(pairwise(places)):
        if order := _order(sheet, one, other):
            first, then = map(sheet.quote, order)
            used |= _add(notes, RuleDraft(Before, (one[0], other[1]), {"first": first, "then": then}), [one, other])
        elif _are_choices(sheet, one, other) and one not in used:
            used |= _read_choice(notes, _choices(sheet, places, index))
    used |= _read_one_of_them(notes, [span for span in places if span not in used])
    names = [span for span, kind in items if kind in ("name", "landmark") and span not in used]
    for gist in meant(sheet, *_OF_A_PAIR, least=LIKELY) if len(names) > 1 else ():
        used |= _read_by_sense(notes, gist, names, is_known)
    left = [item for item in items if item[0] not in used]
    return _without_their_talk(sheet, used, left)


def _without_their_talk(sheet: Sheet, used: set[Span], items: list[tuple[Span, str]]) -> list[tuple[Span, str]]:
    """Takes the rest of a remark that became a rule, such as "can you squeeze in". Returns the items that are left."""
    for gist in meant(sheet, *_OF_A_PAIR) if used else ():
        start, end = gist.span
        kinds = {kind for span, kind in items if start <= span[0] < end}
        has_the_pair = sum(start <= span[0] < end for span in used) > 1
        if has_the_pair and kinds <= {"words"} and not sheet.left(gist.span, r"\d\d+|morning|afternoon|evening|day"):
            sheet.take(gist.span)
            items = [item for item in items if not start <= item[0][0] < end]
    return items


def _read_by_sense(notes: Notes, gist: Gist, names: list[Span], is_known: Callable[[str], object]) -> set[Span]:
    """A remark that orders two known sights or offers a choice of them, in whatever words."""
    sheet = notes.sheet
    sentence = sheet.sentence(gist.span[0])
    spans = [span for span in names if sentence[0] <= span[0] < sentence[1] and is_known(sheet.quote(span))]
    places = list(dict.fromkeys(map(sheet.quote, spans)))
    cue = sheet.left(sentence, _OF_A_CHOICE if gist.meaning == "any_of" else _OF_AN_ORDER)
    is_a_pair = len(places) == 2 or (gist.meaning == "any_of" and len(places) > 2 and sheet.within(sentence, "1"))
    if not is_a_pair or not cue or sheet.within(sentence, _AGAINST_THEM):
        return set()
    span = min(gist.span[0], spans[0][0]), max(gist.span[1], spans[-1][1])
    if gist.meaning == "any_of":
        values = {"places": tuple(places), "only_one": not sheet.within(span, "at least|or both")}
        return _add(notes, RuleDraft(AnyOf, span, values), spans)
    # The model sees no word order, and so misjudges "After A, B".
    fronted = sheet.before(spans[0][0], rf"(?P<link>after|before){_GOING}")
    is_in_order = fronted["link"] == "after" if fronted else gist.meaning == "first_then"
    first, then = places if is_in_order else reversed(places)
    notes.assumptions.append(f'"{sheet.quote(span)}" is taken to put {first} before {then}.')
    return _add(notes, RuleDraft(Before, span, {"first": first, "then": then}), spans)


def _order(sheet: Sheet, one: Span, other: Span) -> tuple[Span, Span] | None:
    """The two in the order of their visits, if the words give one."""
    if _is_counted_off(sheet, one, other) or _are_linked(sheet, one, other, _BEFORE):
        return one, other
    if _are_linked(sheet, one, other, _AFTER) or _is_fronted(sheet, one, other, "before"):
        return other, one
    if _is_fronted(sheet, one, other, "after"):
        return one, other
    if _are_linked(sheet, one, other, "but") and sheet.take_after(other[1], r"(?:comes )?1st(?= ?[,.;!]|\Z| please)"):
        return other, one
    return None


def _read_one_of_them(notes: Notes, places: list[Span]) -> set[Span]:
    """ "He likes A and I like B. Either of them will do"."""
    sheet = notes.sheet
    for pointer in sheet.find(ONE_OF_THEM, "either them those these") if len(places) > 1 else ():
        start, end = reach_of(sheet, pointer.start())
        choices = [span for span in places if start <= span[0] < end and _is_a_place(sheet, span)]
        if len(choices) > 1:
            values = {"places": tuple(map(sheet.quote, choices)), "only_one": True}
            return _add(notes, RuleDraft(AnyOf, (choices[0][0], pointer.end()), values), choices)
    return set()


def _is_a_building(sheet: Sheet, span: Span) -> bool:
    """ "The market hall" and "the rock church" are places, though neither names nor known kinds."""
    return bool(sheet.before(span[0], "the") and sheet.before(span[1], _BUILDING))


def _are_linked(sheet: Sheet, one: Span, other: Span, link: str) -> bool:
    """Whether the link, and nothing of substance, stands between two places in one sentence.

    A sentence that opens with "after that" carries on the one before.
    """
    gap = one[1], other[0]
    between = re.findall(r"\w+|\0+|[!?;\n]|\.(?! (?:after|before) th(?:at|is)\b)", sheet.rest[gap[0] : gap[1]])
    is_plain = all(is_filler(word) or word in _LINK_WORDS for word in between) and len(between) <= _LONGEST_LINK
    return is_plain and bool(sheet.within(gap, link)) and _is_a_place(sheet, one) and _is_a_place(sheet, other)


def _is_a_place(sheet: Sheet, span: Span) -> bool:
    """ "Museums" and "art" are interests."""
    return sheet.is_capital(span[0]) or bool(sheet.before(span[0], "the|an?"))


def _is_fronted(sheet: Sheet, one: Span, other: Span, link: str) -> bool:
    """ "Before A we want to see B"."""
    return bool(sheet.before(one[0], rf"{link}{_GOING}")) and _are_linked(
        sheet, one, other, r"we|i|let us|visit|see|do"
    )


def _are_choices(sheet: Sheet, one: Span, other: Span) -> bool:
    is_one_of = sheet.before(one[0], r"1 (?:out )?of(?: the)?|(?:choose|pick|decide|torn) between(?: the)?")
    is_one_of = is_one_of or sheet.before(one[0], _NOT_BOTH)
    is_one_of = is_one_of or sheet.after(other[1], rf"{_JUST_ONE}|{_PICK_ONE}")
    return sheet.joins(one[1], other[0], rf"{_OR}|(?:/|and)(?: the)?" if is_one_of else _OR)


def _is_counted_off(sheet: Sheet, one: Span, other: Span) -> bool:
    """ "First A, then B", and "A first and B afterwards"."""
    if sheet.before(one[0], rf"1st{_GOING}") and sheet.joins(one[1], other[0], rf",? ?(?:and )?then{_GOING}"):
        return True
    is_first = sheet.joins(one[1], other[0], rf"1st,?(?: and)?{_GOING}")
    return is_first and bool(
        sheet.take_after(other[1], "(?:only |some ?time |any ?time )?(?:after(?:wards?| that| it)?|2nd|later)")
    )


def _is_refused(sheet: Sheet, span: Span) -> bool:
    lead = sheet.clause(span[0])[0], span[0]
    if sheet.within(lead, rf"not (?:decide|choose|sure|mind)|{_NOT_BOTH}") or sheet.within(
        sheet.clause(span[0]), "until (?:we|i|after)"
    ):
        return False
    return bool(sheet.within(lead, r"no|not|never|neither|avoid\w*|skip\w*|hate|without|except|near|stay\w*"))


def _choices(sheet: Sheet, places: list[Span], index: int) -> list[Span]:
    """The whole of "A, B or C", where `index` is at B."""
    first, last = index, index + 1
    while first and sheet.joins(places[first - 1][1], places[first][0], ",(?: the)?"):
        if sheet.is_capital(places[first][0]) and not sheet.is_capital(places[first - 1][0]):
            break  # "one of the museums, A or B"
        first -= 1
    while last + 1 < len(places) and sheet.joins(places[last][1], places[last + 1][0], _OR):
        last += 1
    return places[first : last + 1]


def _read_choice(notes: Notes, choices: list[Span]) -> set[Span]:
    sheet, (start, end) = notes.sheet, (choices[0][0], choices[-1][1])
    cue = sheet.before(
        start,
        rf"(?:{_NOT_BOTH}|either|(?:at least |only |just )?1 (?:out )?of(?: these)?:?|(?:pick |choose |torn "
        rf"|can not decide )?between){_GOING}",
    )
    is_of_places = all(sheet.is_capital(span[0]) or sheet.before(span[0], "the") for span in choices)
    if not (cue or is_of_places):
        return set()  # "museums or parks" are interests
    tail = sheet.take_after(end, rf"{_JUST_ONE}|{_PICK_ONE}") or sheet.take_after(
        end,
        r"(?:,? (?:whichever|either|i do not \w+ which))?[,(-]? ?(?:but "
        r"|just )?(?:\w+ly )?(?:(?:is|would be) (?:enough|plenty)|will do|not both|or both|(?:just"
        r"|only) 1(?: of them)?|1 is enough"
        r"|either is fine)",
    )
    several = (cue and "least" in cue[0]) or (tail and "or both" in tail[0]) or sheet.within((start, end), "and/or")
    values = {"places": tuple(map(sheet.quote, choices)), "only_one": not several}
    return _add(notes, RuleDraft(AnyOf, (cue.start() if cue else start, tail.end() if tail else end), values), choices)


def _add(notes: Notes, draft: RuleDraft, places: list[Span]) -> set[Span]:
    notes.drafts.append(draft)
    notes.sheet.take(draft.span, notes.sheet.before(draft.span[0], "not") if draft.kind is Before else None)
    return set(places)
