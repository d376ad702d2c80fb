"""Money: the budget, for everyone or by the person or day, and the price of a meal."""

import re
from decimal import Decimal

from triflow_graph.agents.reading.notes import Notes, Said
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.sums import CEILING, DAILY, EACH, MEALS, Sum, is_a_word
from triflow_graph.domain.request import PriceBand
from triflow_graph.errors import InputError
from triflow_graph.text.currencies import MARK, currencies_meant

_FLOOR = (
    r"(?:no|not|nothing) (?:less than|cheaper than|under|below)|over|above|more than|at least|upwards of"
    r"|minimum(?: of)?|min|>=?"
)
_PART = (
    r"hotels?|rooms?|lodging|accommodation|food|flights?|tickets?|transport\w*|activities|souvenirs|shopping"
    r"|entry|gas|fuel"
)
_MEALS_IN_A_BUDGET = 8  # a sum any nearer to the budget may be for all the food


def read_money(notes: Notes, sums: list[Sum], people: int | None, days: int | None, local: str | None) -> None:
    """`local` is the destination's currency."""
    sheet = notes.sheet
    budgets: list[tuple[Said[Decimal], Sum]] = []
    meals: list[tuple[Sum, bool, bool, Span]] = []
    for money in sorted(sums, key=lambda money: money.span):
        start, end = money.span
        ceiling = sheet.take_before(start, CEILING)
        floor = None if ceiling else sheet.take_before(start, _FLOOR)
        bound = ceiling or floor
        start = bound.start() if bound else start
        floor = sheet.take_after(end, r"\+|or more|and (?:up|above|over)|plus(?= (?:per|a) )") or floor
        each, unit, end = _basis(sheet, start, end)
        sheet.take((start, end))
        subject = _subject(sheet, start, end)
        if meals and not subject and sheet.joins(meals[-1][3][1], start, r",? ?(?:and|but)?") and (floor or ceiling):
            subject = "meal"
        if subject != "meal" and not unit and _is_beside_food(sheet, money, sums, bounded=bool(floor or ceiling)):
            subject = "meal"
            notes.assumptions.append(f'"{sheet.quote((start, end))}" is taken to be the price of a meal for one.')
        if subject == "meal" and not unit:
            meals.append((money, bool(floor), bool(ceiling), (start, end)))
        elif (couples := sheet.take_after(end, "(?:per|a|each) couple")) and people and people % 2 == 0 and not unit:
            budgets.append((Said(money.amount * (people // 2), (start, couples.end())), money))
        elif (
            couples
            or subject
            or floor
            or sheet.after(end, r"(?:per |for each |for every |(?<! )/)(?!trip|the|our|my)[a-z]+")
            or sheet.after(end, "cheaper|less|more(?! or less)|extra|off|dearer|fewer|each way")
            or sheet.before(start, r"earn\w*|(?:i|we) make|already (?:spent|paid)|half of(?: (?:our|my|the))?|double")
        ):
            notes.cannot_use((start, end))
        else:
            times = {"day": days, "night": days and max(1, days - 1), "week": days and Decimal(days) / 7, "": 1}[unit]
            if (each and not people) or not times:
                notes.cannot_use((start, end))
                continue
            total = round(money.amount * (people or 1 if each else 1) * times, 2)
            budgets.append((Said(total.quantize(Decimal(1)) if total % 1 == 0 else total, (start, end)), money))
    chosen = notes.settle([said for said, _ in budgets], "the budget")
    if len(budgets) == 2 and budgets[0][0].value == budgets[1][0].value:
        gap = budgets[0][0].span[1], budgets[1][0].span[0]
        if gap[1] - gap[0] < 30 and sheet.within(gap, r"and|plus") and not sheet.is_answer(gap[1]):
            notes.questions.append("What is the budget for the whole party and trip?")
    for said, money in budgets:
        if said is chosen:
            _set_budget(notes, said, money, [other.mark for _, other in budgets if other.mark], local)
    _set_meal_price(notes, meals, local)


def _basis(sheet: Sheet, start: int, end: int) -> tuple[bool, str, int]:
    """Whether the sum is for each person, the period it is for, and where its words end."""
    each, unit = False, ""
    for _ in range(3):
        tail = sheet.after(
            end,
            rf",? ?(?:(?:budget|max|tops|or so|or less|to spend|and) )?(?:(?P<each>{EACH})|{DAILY})(?! (?:trip|in \w))",
        )
        if not tail:
            break
        each, end = each or bool(tail["each"]), tail.end()
        unit = unit if tail["each"] else tail["unit"] or ("night" if "nightly" in tail[0] else "day")
    lead = (max(sheet.clause(start)[0], start - 45), start)
    pooled = sheet.within(sheet.clause(start), r"together|total|combined|between us|for every(?:one|body)|pool\w*")
    if sheet.mentions("per each daily individual every chip all both"):
        if cue := sheet.within(
            lead,
            r"individual|every(?:one|body)|chip\w* in|each with|per[- ](?:person|head)|each of us"
            r"|we (?:can |will |would |have )?each|each (?:of us )?(?:got|get|gets)"
            r"|each (?:person|have|has|can)|we (?:all|both) (?:have|put)",
        ):
            each = each or not pooled or "each" in cue[0] or "per" in cue[0]
            sheet.take(cue)
        if cue := sheet.within(lead, r"daily|(?:per|each|every)[- ]day"):
            unit = "day"
            sheet.take(cue)
    if later := sheet.within(
        (end, end + 60), r"(?:that|which|this|it|budget) is (?:(?P<each>each|per person|per head)|(?:per|a) day)"
    ):
        each, unit = each or bool(later["each"]), unit if later["each"] else "day"
        sheet.take(later)
    return each, unit, end


def _subject(sheet: Sheet, start: int, end: int) -> str | None:
    """What the sum is for, if not the whole trip: "meal" or "part"."""
    tail = sheet.after(
        end, rf"(?:(?:per|a|each|for|on|at)(?: (?:an?|each|every|the|my|our))? |/ ?)(?:(?P<meal>{MEALS})|{_PART})"
    )
    if tail and not sheet.after(tail.end(), rf",? ?(?:and )?(?:{_PART}|{MEALS}|everything)"):
        sheet.take(tail if tail["meal"] else None)
        return (
            "meal"
            if tail["meal"] and not re.search(r"(?:for|on) (?:meals|restaurants|dining|eating)", tail[0])
            else "part"
        )
    lead = sheet.before(
        start,
        rf"(?:(?P<meal>{MEALS})|{_PART})(?: (?:budget|spend\w*|prices?|costs?|costing|priced|should|must|can"
        r"|be|is|are|of|at|for|that|in|the|range|ranging|from|between|about|around|to|stay|averaging|kept|out"
        r"|each|per person)|:)*",
    )
    if lead and not sheet.after(end, r"total|in total|all[- ]in|for everything|budget|overall|for the (?:whole )?trip"):
        if lead["meal"]:
            return "meal"
        linked = " " in lead[0].strip() or ":" in lead[0] or sheet.after(start, r"under|below|max|up to|less|no")
        if linked and not sheet.before(lead.start(), r"no|including|private|entire|shared"):
            return "part"
    return None


def _is_beside_food(sheet: Sheet, money: Sum, sums: list[Sum], *, bounded: bool) -> bool:
    """Whether this is a band or a bound, far below another sum, with food the last thing spoken of before it."""
    start = money.span[0]
    since = max([sheet.sentence(start)[0], *(other.span[1] for other in sums if other.span[1] <= start)])
    topics = re.findall(rf"\b(?:({MEALS}|food|cuisines?|eateries)|{_PART}|trip|total)\b", sheet.low[since:start])
    small = any(other.amount >= _MEALS_IN_A_BUDGET * money.amount for other in sums)
    return bool(small and (bounded or money.low is not None) and topics and topics[-1])


def _set_budget(notes: Notes, said: Said[Decimal], money: Sum, marks: list[str], local: str | None) -> None:
    if said.value >= 10**12:
        raise InputError(f"The budget is too large: {notes.sheet.quote(said.span)}.")
    notes.set("budget", said.value, said.span)
    quote = notes.quotes["budget"]
    if mark := money.mark or next(iter(marks), None) or _named_currency(notes.sheet):
        notes.values["currency"], notes.quotes["currency"] = _currency(notes, mark, local), quote
    else:
        notes.assumptions.append(f'"{quote}" names no currency, so it is taken to be in {local or "the local one"}.')
    if money.low is not None:
        notes.assumptions.append(f'The budget is the top of the range "{quote}".')
    if said.value != money.amount:
        notes.assumptions.append(f'"{quote}" makes a budget of {said.value:,} for the whole party and trip.')


def _named_currency(sheet: Sheet) -> str | None:
    for match in sheet.find(rf"(?:in |currency:? |(?<=\())({MARK})"):
        if not is_a_word(sheet, match):
            sheet.take(match)
            return match[1]
    return None


def _currency(notes: Notes, mark: str, local: str | None) -> str:
    meanings = currencies_meant(mark)
    code = local if local and local in meanings else meanings[0]
    if len(meanings) > 1 and code != "USD":
        notes.assumptions.append(f'"{mark}" is taken to mean {code}.')
    return code


def _set_meal_price(notes: Notes, meals: list[tuple[Sum, bool, bool, Span]], local: str | None) -> None:
    band: dict[str, Decimal] = {}
    for money, floor, ceiling, span in meals:
        code = _currency(notes, money.mark, local) if money.mark else None
        if code and code != (notes.values.get("currency") or ("budget" in notes.values and local) or code):
            notes.cannot_use(span)
            continue
        if money.low is not None:
            band = {"low": money.low, "high": money.amount}
        else:
            side = "low" if floor else "high"
            if side in band and not notes.corrects(meals[0][3], span):
                notes.unmet.append(meals[0][3])
            band[side] = money.amount
            if not (floor or ceiling or notes.sheet.after(span[1], "or less|max|tops|at most")):
                notes.assumptions.append(
                    f'"{notes.sheet.quote(span)}" is the most that a meal may cost for one person.'
                )
        if code:
            notes.values["currency"] = code
            notes.quotes.setdefault("currency", notes.sheet.quote(span))
        notes.set("meal_price", PriceBand(**band), span)
