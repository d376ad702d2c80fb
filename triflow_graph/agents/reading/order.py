"""The order in which the cities are visited, and a second stay in one of them."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from triflow_graph.agents.reading.mentions import Mention
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.roles import ARROW, has_a_length
from triflow_graph.agents.reading.sheet import Sheet
from triflow_graph.limits import MAX_CITIES

_IN_ORDER = (
    r"then|followed by|after|afterwards|thereafter|1st|2nd|before|via|>|on to|next|from there|finally|lastly|in the end"
    r"|(?:continu|mov)\w+|(?:end|finish|wrap)\w*(?: up| off)? (?:in|at|with)|the (?:rest|remaining|last)|(?:stop|leg) 2"
    r"|2(?=[.)] )|out of|(?:home|back|out|leav\w+|depart\w*) from"
)
_AN_ORDER = r"(?:in (?:that |this |the same )?)?(?:order|sequence)(?! to )|not (?:shuffle|reorder|swap) them"
_ANY_ORDER = r"(?:any|whatever|whichever|best|no particular|which|what) (?:order|sequence)|matter|mind|care|up to you"
_PLACED = r"(?:(?:goes|comes|is|for|until) )?"
_ON_BOTH_SIDES = (
    r"twice|2 (?:times|(?:separate )?stays)|(?:either|each|both) (?:sides?|ends?)|before and after|1st and last"
    r"|(?:start|begin)\w* and (?:end|finish)\w*|bookend\w*|sandwich\w*|split\w*(?: \w+){0,5} in (?:2|half)"
)
_IN_THE_MIDDLE = r"between|middle|again|before and after|(?:either|each|both) sides?|bookend\w*|sandwich\w*"


def in_order_of_stay(notes: Notes, goals: list[Mention]) -> list[Mention]:
    """Where the cities are named in another order than that of the stays, or one of them stands for two stays."""
    if len(goals) > 2 and not any(goal.again for goal in goals):
        return sorted(goals, key=lambda goal: _rank(notes.sheet, goal))
    if len(goals) != 2 or not all(len(goal.cities) == 1 for goal in goals):
        return goals
    sheet, (first, second) = notes.sheet, goals
    sentence = sheet.sentence(first.span[0])
    if sentence != sheet.sentence(second.span[0]):
        return goals
    if sheet.within(sentence, _ON_BOTH_SIDES) and sheet.within(sentence, _IN_THE_MIDDLE):
        outer, inner = (second, first) if _is_the_middle_one(sheet, first, second) else (first, second)
        notes.acted_on.append(sentence)
        return [outer, inner, replace(outer, again=True)]
    return [second, first] if _is_told_backwards(sheet, first, second) else goals


def _is_the_middle_one(sheet: Sheet, first: Mention, second: Mention) -> bool:
    """ "Bonn, with Aachen before and after"."""
    is_outside = sheet.after(second.span[1], rf"(?:\w+ ){{0,2}}(?:{_ON_BOTH_SIDES})")
    return bool(is_outside or sheet.within((first.span[1], second.span[0]), r"between(?: \w+)? (?:stays|visits)"))


def _is_told_backwards(sheet: Sheet, first: Mention, second: Mention) -> bool:
    """ "Bonn, after two nights in Aachen", "before our nights in Bonn we want two in Aachen"."""
    stay = r"(?: (?:our|my|the|an?|spending|\d+|days?|nights?))+ in"
    return bool(
        sheet.before(second.span[0], rf"(?<!and )after{stay}")
        or sheet.before(first.span[0], rf"before{stay}")
        or sheet.within((first.span[1], second.span[0]), "before (?:that|which)|but 1st")
    )


def _order_asked_for(sheet: Sheet, at: int) -> re.Match[str] | None:
    sentence = sheet.sentence(at)
    return None if sheet.within(sentence, _ANY_ORDER) else sheet.left(sentence, _AN_ORDER)


def _rank(sheet: Sheet, goal: Mention) -> int:
    """-1 for a city that is said to come first, 1 for the last, and otherwise 0."""
    placed = sheet.after(goal.span[1], rf"{_PLACED}(?:(?P<first>1st)|last)(?= ?[,.;]| and| then|\Z)")
    if not placed:
        return 0
    return -1 if placed["first"] else 1


def set_order(notes: Notes, goals: list[Mention]) -> None:
    cities = notes.values.get("destinations", ())
    if len(cities) < 2:
        return
    sheet, spans = notes.sheet, [goal.span for goal in goals]
    whole = min(spans)[0], max(spans)[1]
    visits = [goal.cities[0] for goal in goals if len(goal.cities) == 1 and goal.cities[0] in cities]
    visits = [city for city, _ in groupby(visits)]
    recurs = len(visits) > len(cities) == len(set(visits)) and any(goal.again for goal in goals)
    if recurs:
        notes.values["destinations"] = tuple(visits[:MAX_CITIES])
    order = next(sheet.find(r"in (?:that|this) order"), None) or _order_asked_for(sheet, whole[0])
    order = (
        order
        or sheet.within(whole, _IN_ORDER)
        or sheet.after(whole[1], "(?:for the )?next")
        or sheet.before(whole[0], r"(?:1st|after)(?: \w+){0,3} nights? in")
    )
    is_linked = all(sheet.joins(a.span[1], b.span[0], ARROW) for a, b in pairwise(goals))
    is_a_line = "ends_in" in notes.values and all(has_a_length(sheet, goal) for goal in goals)
    if order or recurs or is_linked or is_a_line or spans != sorted(spans):
        notes.values["ordered"], notes.quotes["ordered"] = True, sheet.quote(whole)
        sheet.take(order)
    ending = sheet.before(goals[-1].span[0], r"(?:end|finish)\w*(?: up| the trip)? (?:in|at)")
    if ending and "origin" in notes.values and not sheet.anywhere(r"back|return\w*|home|round[- ]?trip"):
        notes.set("one_way", True, (ending.start(), goals[-1].span[1]))
        notes.assumptions.append(f"The trip is taken to end in {goals[-1].name}, with no journey home.")
