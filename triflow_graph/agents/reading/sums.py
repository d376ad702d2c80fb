"""Finds sums of money."""

import re
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice

from triflow_graph.agents.reading.gist import SURE, Meaning, meant
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.errors import InputError
from triflow_graph.text.currencies import MARK, MEANINGS, WORDLIKE

_FIGURE = r"\d{1,3}(?: \d00)(?: 000)?(?!\w)|\d{1,15}(?:[.,]\d\d?(?!\d))?"
_SUM = re.compile(rf"(?<![\d.])(?P<figure>{_FIGURE}|\b(?:half )?a(?= grand\b))(?: ?(?P<thousands>k|grand)\b)?(?!\d)")
_MARKS = tuple(MEANINGS)  # a quick test, which spares compiling the long pattern for them
_LONGEST_MARK = 24
_LAST_DAY = 31
_MOST_FIGURES = 120  # any more stay unread, and so are reported
_NOT_MONEY = (
    r"-?(?:days?|nights?|weeks?|people|adults?|kids?|child\w*|of us|stars?|km|miles?|met\w+|mtrs?|m|steps"
    r"|min\w*|hours?|h|years?|cities|%|percent|run|race|st|nd|rd|th|am|pm|sights?|stops?|museums?|rooms?|things?|[:/]\d)"
)
_OF_MONEY: tuple[Meaning, ...] = ("food_money", "sights_money", "local_money", "journey_money")
_ENDS_A_SUM = r"[.;!?\n]|\Z|for|on|at most|just|is"
PUT_BY = r"saved|(?:put|set) (?:aside|by|away)|in savings|to spare"
IS_CALLED_THE_BUDGET = r"(?:that|which|it) is (?:the|our|my) (?:\w+ )?(?:budget|ceiling)(?= ?[,.;!\n]|\Z)"
_CALLS_IT_A_LIMIT = (
    r"(?:(?:be|is) )?enough|(?:(?:be|is) )?(?:an?|the|our|my) (?:\w+ )?(?:budget|limit|ceiling|max|maximum)"
    r"|is all (?:i|we) (?:have|can)"
)
_ITEMS = r"hotels?|lodging|food|meals|sights|sightseeing|museums|tickets|transport|travel"
_BUDGET_WORD = (
    r"(?:budget\w*|overall|spend\w*|afford|pay|costs?|cap(?:ped)?|limit|ceiling|funds|money"
    r"|price|saved|max|maximum|total)"
    r"(?:[ :=]+(?:is|of|was|at|to|be|set|now|about|around|roughly|up|only|just|under|will|should|us|it|than"
    r"|no|more|\(\w+\)))*"
    r"[ :=]*"
)
_NOT_LET_OVER = r"not let(?: [a-z]+){1,4} (?:go|run|get) (?:over|above)"
_HELD_TO = r"(?:hold|keep|limit|cap)(?: \w+){1,4} (?:to|at)"
CEILING = (
    r"(?:(?:no|not|never|nothing|without)(?: (?:want|wish|like|to|spend\w*|go\w*|be|pay\w*|cost|it|a|penny"
    r"|cent|dime|dollar|really|much|any|afford|run|stretch|able|come|add|up|amount|total)){0,4} (?:more than"
    r"|dearer than|pricier than"
    r"|over|above"
    r"|beyond|past|exceed\w*|higher than|top)"
    r"|(?<!no )(?<!not )(?:under|below|less than)|up to|at most|max|maximum(?: of)?|within"
    r"|(?<!no )cheaper than|<=?)(?: about)?"
)
EACH = (
    r"each(?! (?:day|night|meal|way))|apiece|/per person|per capita|a (?:piece|pop)"
    r"|(?:(?:per|a|for each|each|for every) |/ ?)(?:person"
    r"|head|traveler|people|guest|passenger|pax)(?: of us)?|for (?:each|every)(?: 1)? of (?:the \d+ of )?us"
)
DAILY = (
    r"(?:(?:per|an?|each|every|for each)[ -]|/ ?|for (?=day|night)|for 1 (?=night)|(?<=\d )the (?=night))"
    r"(?P<unit>day|night|week)|daily|nightly"
)
MEALS = r"main courses?|mains|meals?|lunch(?:es)?|dinners?|restaurants?|dining|dine|eat\w*"


@dataclass(frozen=True)
class Sum:
    """`low` is set for a range. `mark` is the currency as written."""

    amount: Decimal
    low: Decimal | None
    mark: str | None
    span: Span


@dataclass(frozen=True)
class Priced:
    """A sum with the words around it. `unit` is the day, night or week that it is for, and `each` is by the person."""

    money: Sum
    span: Span
    floor: bool
    ceiling: bool
    each: bool
    unit: str


def find_sums(sheet: Sheet, *, bare: bool) -> list[Sum]:
    """Sums with a currency; or, once dates and counts are taken, the bare figures that must be money."""
    sums: list[Sum] = []
    for match in islice(_SUM.finditer(sheet.rest), _MOST_FIGURES):
        if sheet.is_taken(match.start()) or _is_a_distance(sheet, match):
            continue
        money, in_thousands = _sum_at(sheet, match)
        is_plain = money.mark or (in_thousands and not sheet.after(money.span[1], _NOT_MONEY))
        if not (is_plain or (bare and _is_money(sheet, money.span, money.amount))):
            continue
        if sheet.is_negative(money.span[0]):
            raise InputError(f"A budget cannot be negative: -{sheet.quote(money.span)}.")
        sums.append(money)
        sheet.take(money.span, sheet.after(money.span[1], "-?ish"))
    return sums


def _sum_at(sheet: Sheet, match: re.Match[str]) -> tuple[Sum, bool]:
    """The figure with its range and currency, and whether it is written in thousands."""
    (start, end), amount, low = match.span(), _value(match), None
    lead = _mark_before(sheet, start)
    start = lead.start() if lead else start
    if upper := _upper_figure(sheet, start, end):
        scaled = amount * 1000 if upper["thousands"] and amount * 1000 < _value(upper) else amount
        if scaled < _value(upper) <= scaled * 10:
            low, amount, end, match = scaled, _value(upper), upper.end(), upper
    if match["thousands"] and (half := sheet.after(end, "and a half")):
        amount, end = amount + 500, half.end()
    trail = None if lead and not sheet.after(end, r"[a-z ]+") else _mark_after(sheet, end)
    marks = [found[0].strip() for found in (trail, lead) if found]
    end = trail.end() if trail else end
    mark = min(marks, key=lambda mark: len(MEANINGS[mark]), default=None)
    return Sum(amount, low, mark, (start, end)), bool(match["thousands"])


def _mark_before(sheet: Sheet, at: int) -> re.Match[str] | None:
    if not sheet.low[max(0, at - _LONGEST_MARK) : at].rstrip(" ").endswith(_MARKS):
        return None
    mark = sheet.before(at, MARK)
    is_a_verb = mark and mark[0].strip() == "won"
    return None if mark and (is_a_verb or sheet.is_taken(mark.start()) or is_a_word(sheet, mark)) else mark


def _mark_after(sheet: Sheet, at: int) -> re.Match[str] | None:
    if not sheet.low[at : at + _LONGEST_MARK].lstrip(" ").startswith(_MARKS):
        return None
    mark = sheet.after(at, rf"(?:{MARK})(?!\d)")
    return None if mark and is_a_word(sheet, mark) else mark


def _upper_figure(sheet: Sheet, start: int, end: int) -> re.Match[str] | None:
    """The 900 of "600 to 900"."""
    link = "and|to|-" if sheet.before(start, "between") else "to|-|or"
    if not sheet.after(end, rf"\D{{0,{_LONGEST_MARK}}}(?:{link})\D{{0,{_LONGEST_MARK}}}\d\w*"):
        return None
    joint = sheet.after(end, rf"(?:-?ish )?(?:(?:{MARK}) ?)?(?:{link}) ?(?:(?:{MARK}) ?)?(?=\d)")
    upper = _SUM.match(sheet.rest, joint.end()) if joint else None
    return upper if upper and not sheet.after(upper.end(), _NOT_MONEY) else None


def _is_a_distance(sheet: Sheet, match: re.Match[str]) -> bool:
    """The "5k" that is walked."""
    return match["thousands"] == "k" and bool(
        sheet.within(sheet.clause(match.start()), r"walk\w*|on foot|run|running|race")
    )


def is_a_word(sheet: Sheet, mark: re.Match[str]) -> bool:
    """Whether what ends in a currency's code, as "900 all" does, is only English."""
    written = sheet.quote(mark.span())[-3:]
    return re.split("[^a-z]", mark[0].strip())[-1] in WORDLIKE and (not written.isupper() or sheet.text.isupper())


def _value(match: re.Match[str]) -> Decimal:
    figure = {"a": "1", "half a": "0.5"}.get(match["figure"], match["figure"])
    amount = Decimal(figure.replace(" ", "").replace(",", ".")) * (1000 if match["thousands"] else 1)
    return amount.quantize(Decimal(1)) if amount == amount.to_integral_value() else amount


def _is_a_small_expense(sheet: Sheet, span: Span, amount: Decimal) -> bool:
    """ "Food max 15 a day", "50 for dinner"."""
    start, end = span
    if amount < 5 or not sheet.within(sheet.clause(start), rf"food|{MEALS}|taxis?|cabs?|fares|tickets|museums|entry"):
        return False
    if sheet.after(end, "is all (?:i|we) (?:have|can)"):
        return True
    is_a_rate = sheet.after(end, rf"{EACH}|{DAILY}") and sheet.before(
        start, rf"{CEILING}|{_BUDGET_WORD}|food:?|{_HELD_TO}"
    )
    return bool(is_a_rate or (amount > 24 and sheet.after(end, rf"(?:for|on|per) (?:an? |each )?(?:{MEALS})")))


def _is_said_to_be_the_budget(sheet: Sheet, end: int) -> bool:
    """ "450 saved", "is 500 enough?", "I won 750 in a raffle, so that is the budget"."""
    if sheet.after(end, rf"{PUT_BY}|{_CALLS_IT_A_LIMIT}"):
        return True
    named = sheet.within((end, sheet.sentence(end)[1]), IS_CALLED_THE_BUDGET)
    return bool(named and sheet.after(end, "in|on|from|at") and not sheet.within((end, named.start()), r"\d+"))


def _is_money(sheet: Sheet, span: Span, amount: Decimal) -> bool:
    start, end = span
    if sheet.after(end, _NOT_MONEY) or sheet.low[end : end + 1].isalpha() or sheet.low[start - 1 : start].isalpha():
        return False
    is_an_item = sheet.before(start, rf"(?:^|(?<=[,:;(])) ?(?:{_ITEMS}):?")
    if amount >= 20 and sheet.before(start, r"\w*[,:]") and sheet.after(end, rf"(?:{_ITEMS})(?= ?[,.;\n]|\Z)"):
        return True
    if (is_an_item and amount >= 20 and sheet.after(end, r"[,.;)\n]|\Z|for|total|max")) or _is_a_small_expense(
        sheet, span, amount
    ):
        return True
    if sheet.before(start - sheet.is_negative(start), _BUDGET_WORD):
        return amount >= 20 or bool(sheet.before(start, r"budget\w*(?: is| of)?:?"))
    is_of_days = sheet.within(span, r"\d+-\d+") or sheet.before(start, r"\d+-")
    if amount <= _LAST_DAY and is_of_days and sheet.after(end, "in total|in all|altogether"):
        return False  # "so 23-26 in total" is dates
    if amount >= 100 and _is_said_to_be_the_budget(sheet, end):
        return True
    tail = (
        r"budget|tops|max|maximum|total|in total|in all|all[- ]in|al(?:l )?together|all told"
        rf"|left(?= for| to| over| ?[,.]|\Z)"
        rf"|of (?:that|this|it|which)|including|excluding|overall|to spend|to (?:play|work) with"
        rf"|for everything|or less|(?:per|a) room|{EACH}|{DAILY}|(?:per|a|for a) meal|(?:for"
        r"|on) (?:food|meals|museums|sights|tickets|transport|taxis|the (?:hotel|room)|accommodation|lodging)"
    )
    is_in_a_name = sheet.is_capital(end + 1) and sheet.before(start, r"at(?: [a-z]+){1,3}")  # "at Pier 39 Grill"
    is_of_a_meal = sheet.before(start, rf"(?:{MEALS})[a-z ]*") and not is_in_a_name
    if amount >= 20 and (sheet.after(end, tail) or sheet.before(start, rf"{CEILING}|{_NOT_LET_OVER}") or is_of_a_meal):
        return True
    if amount >= 20 and sheet.after(end, _ENDS_A_SUM) and meant(sheet, *_OF_MONEY, least=SURE, at=start):
        return not sheet.before(start, r"(?:room|flight|number|line|bus|route|aged?)")
    alone = sheet.before(
        start,
        r"(?:^|together|up|aside|is|only|just|do|(?<=[\n.;!?])|,|have|got|with|for|on|about|around"
        r"|make (?:it|that)|looking at|more like|down to|thinking|roughly|maybe|say|to|but|now|actually)",
    )
    return amount >= 100 and bool(
        alone
        and sheet.after(
            end, r"[,.;!?\n]|\Z|for|and|between|please|instead|now|should|will|is|to|in|on|from|or so|or less|-|\("
        )
    )
