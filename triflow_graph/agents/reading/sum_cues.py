"""What a sum is for, told from the cues around it in any order."""

import re
from dataclasses import replace

from triflow_graph.agents.reading.gist import LIKELY, SURE, Gist, Meaning, gist_of, meant
from triflow_graph.agents.reading.landmarks import proper_names
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import TAKEN, Sheet, Span, compiled
from triflow_graph.agents.reading.spending import EXPENSE, expense_in
from triflow_graph.agents.reading.sums import Priced, Sum
from triflow_graph.agents.reading.vocabulary import is_filler

_EXPENSES: dict[Meaning, str] = {
    "food_money": "food",
    "sights_money": "sights",
    "local_money": "local_travel",
    "lodging_money": "lodging",
    "journey_money": "travel",
}
_BY_THE_PERSON = (
    r"(?:per|each|every|a|and) (?:person|head|traveler)|for each 1|(?:each|neither|none) of us|individually|apiece"
    r"|nobody|no 1|each(?= ?[:,]| (?:per|a) day)"
)
_LIKE_A_LENGTH = (
    r"any 1 day|(?<=person )in 1 day|a day'?s?(?= (?:is )?(?:meals|food|eating|fares))"  # and so taken already
)
_BY_THE_DAY = (
    r"per night|daily|(?:per|each|every|any|in an?|in 1|on an?)(?: single| given| 1)? day|a day(?! trip| out| at| in)"
)
_ALL_MEALS = (
    r"total|overall|for the trip|combined|altogether|in all|whole|entire|add up"
    r"|all (?:the |our )?(?:meals|restaurant\w*)"
)
_ONE_MEAL = r"(?:per|a|each|any|1) (?:meal|main|dinner|lunch)|lunch|dinner"
_OF_ITS_COST = r"(?:expenses|expenditure|spend(?:ing)?|costs?|bills?|allowance|charges)"
_ANOTHER_MATTER = (
    r"\b(?:and(?! (?:per )?person| back| home| fro| return| come back| the journey)"
    r"|with(?! the)|(?:as|since|if|when|while)(?= (?:we|i) ))\b"
)
_COVERS_MORE = (
    r"everything|all[- ]in|includ\w+|inclusive|exclud\w+|plus|apart from|besides|on top|count\w*|before|after|without"
    rf"|minus|no (?:{EXPENSE})|budget (?:hotel|hostel|room)s?"
)
_HEADS_IT = r"for|on|as for|as to|when it comes to|regarding"
_LEANS_BACK = r"them|those|(?:for|on) (?:it|that)|(?<=, )is"
_BOTH_WAYS = (
    r"(?:there|out|go|going|\w+ward|outbound)(?: \w+){0,2} (?:and|\+)(?: \w+){0,2} (?:back|home|return)|round[- ]trip"
    r"|to and fro|both (?:ways|legs)|between the(?: 2)? (?:cities|towns)|and home again|return (?:fares?|tickets?)"
)
_MONEY_TALK = r"expenditure|expenses?|bills?|kitty|sum|tariff|rate|share|outlay|allowance|ceiling|spending|funds"
_OF_FARES = r"fares?|tickets?|transport\w*|travel|journey|legs|getting"
_IN_TOWN = (
    r"local\w*|town|city|urban|(?:around|about)(?! \W?\d)|across|trams?|metro|subway|taxis?|cabs?|ubers?"
    r"|public|sights|stops|place to place"
)


def _sense(sheet: Sheet, money: Sum) -> Gist | None:
    return next(iter(meant(sheet, "budget", *_EXPENSES, least=0.5, at=money.span[0])), None)


def _stretch(sheet: Sheet, money: Sum, sums: list[Sum]) -> Span | None:
    """The words that can only be about this sum. None where it shares its clause with another."""
    start, end = sheet.clause(money.span[0])
    for joint in compiled(_ANOTHER_MATTER).finditer(sheet.low, start, end):
        if joint.end() <= money.span[0]:
            start = joint.end()
        elif joint.start() >= money.span[1]:
            end = min(end, joint.start())
    is_shared = any(other is not money and start <= other.span[0] < end for other in sums)
    return None if is_shared else (start, end)


def _cue(sheet: Sheet, stretch: Span, pattern: str) -> re.Match[str] | None:
    """In the sum's own words, or in a heading before them: "Per person, the food is 40"."""
    if own := sheet.left(stretch, pattern):
        return own
    heading = sheet.sentence(stretch[0])[0], stretch[0]
    cue = sheet.left(heading, pattern)
    if not cue or TAKEN in sheet.rest[slice(*heading)]:
        return None
    others = re.findall(r"\w+", sheet.low[heading[0] : cue.start()] + sheet.low[cue.end() : heading[1]])
    return cue if all(is_filler(word) or re.fullmatch(rf"{EXPENSE}|limit", word) for word in others) else None


def with_its_basis(sheet: Sheet, priced: Priced, sums: list[Sum]) -> Priced:
    """Adds "by the person" and "by the day", where the words for them are apart from the sum."""
    stretch = _stretch(sheet, priced.money, sums)
    if not stretch or not _sense(sheet, priced.money):
        return priced
    each = _cue(sheet, stretch, _BY_THE_PERSON)
    if not priced.unit and (period := _cue(sheet, stretch, _BY_THE_DAY) or sheet.within(stretch, _LIKE_A_LENGTH)):
        sheet.take(period)
        priced = replace(priced, unit="night" if "night" in period[0] else "day")
    sheet.take(each)
    return replace(priced, each=priced.each or bool(each))


def is_for_all_meals(sheet: Sheet, priced: Priced) -> bool:
    """As against the price of one."""
    sentence = sheet.sentence(priced.span[0])
    gist = _sense(sheet, priced.money)
    if not gist or sheet.within(sentence, _ONE_MEAL):
        return False
    return bool(sheet.within(gist.span, _ALL_MEALS))


def _remark(sheet: Sheet, money: Sum, sums: list[Sum]) -> Span | None:
    """The sum's own words, with what opens the sentence if that heads them or is pointed back at."""
    stretch = _stretch(sheet, money, sums)
    if not stretch:
        return None
    opening = sheet.sentence(stretch[0])[0], stretch[0]
    leans_on_it = (
        sheet.after(opening[0], _HEADS_IT)
        or sheet.within(stretch, _LEANS_BACK)
        or ":" in sheet.low[stretch[0] : money.span[0]]
    )
    is_of_more = TAKEN in sheet.rest[slice(*opening)] and not sheet.within(opening, "of us|pair|both|each|daily")
    is_shared = any(opening[0] <= other.span[0] < opening[1] for other in sums)
    return (opening[0], stretch[1]) if leans_on_it and not (is_of_more or is_shared) else stretch


def expense_meant(sheet: Sheet, priced: Priced, sums: list[Sum]) -> tuple[str, Span] | None:
    """The one kind of expense that the sum's remark is about, as Spend calls it, and that remark."""
    remark = _remark(sheet, priced.money, sums)
    if remark and _is_for_both_ways(sheet, remark):
        return "intercity_travel", remark
    if not remark or sheet.within(remark, _COVERS_MORE) or _names_a_place(sheet, remark, priced.money):
        return None
    if sheet.after(remark[1], rf"and (?:the |our )?(?:{EXPENSE}|everything)(?! ?(?:\w+ ){{0,4}}\W?\d)"):
        return None  # the sum covers a list
    words = compiled(rf"\b(?:{EXPENSE}|meal|eat)\b").finditer(sheet.low, *remark)
    named = {expense_in(sheet, word.span()) or word[0] for word in words}
    named = {"food" if one in ("meal", "eat") else one for one in named}
    if sheet.within(remark, "between (?:the )?(?:sights|attractions|museums)"):
        return "local_travel", remark
    gist = gist_of(sheet, remark)
    kind = _EXPENSES.get(gist.meaning) if gist.chance >= LIKELY else None
    if kind == "local_travel" and sheet.within(remark, _IN_TOWN):
        return (kind, remark) if named <= {kind, "travel"} else None
    if kind and (named == {kind} or (not named and gist.chance >= SURE and kind in ("food", "sights"))):
        return kind, remark
    is_of_its_cost = sheet.within(remark, rf"(?:{EXPENSE}|meal) {_OF_ITS_COST}")  # "total food expenses"
    if is_of_its_cost and len(named) == 1 and named <= {"food", "sights", "lodging", "local_travel"}:
        return named.pop(), remark
    return None


def _is_for_both_ways(sheet: Sheet, remark: Span) -> bool:
    if not (sheet.within(remark, _BOTH_WAYS) and sheet.within(remark, _OF_FARES)):
        return False
    gist = gist_of(sheet, remark)
    is_of_more = sheet.within(
        remark, r"exclud\w+|plus|besides|on top|not includ\w+|hotel|food|everything|local|in town"
    )
    return gist.meaning == "journey_money" and gist.chance >= SURE and not is_of_more


def take_money_talk(notes: Notes, money: Sum, sums: list[Sum]) -> None:
    """Words that only lead up to a sum that was used, such as "overall expenditure should be", ask for nothing more."""
    sheet = notes.sheet
    stretch = _stretch(sheet, money, sums)
    if not stretch or not sheet.left((stretch[0], money.span[0]), r"[a-z]{3,}") or sheet.within(stretch, _COVERS_MORE):
        return
    lead = stretch[0], money.span[0]
    gist = gist_of(sheet, stretch)
    is_sure = gist.meaning in ("budget", *_EXPENSES) and gist.chance >= 0.75
    if is_sure and not proper_names(sheet, (lead[0] + 1, lead[1])) and sheet.left(lead, _MONEY_TALK):
        notes.acted_on.append(lead)


def _names_a_place(sheet: Sheet, remark: Span, money: Sum) -> bool:
    """The sum in "from Reno to Boise and back for 900" is the whole trip's."""
    capitals = (at for at in sheet.capitals if remark[0] <= at < remark[1] and not money.span[0] <= at < money.span[1])
    return any(sheet.before(at, "to|from|in") for at in capitals)
