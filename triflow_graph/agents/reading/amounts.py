"""Money: the budget, for everyone or by the person or day, and the price of a meal."""

import re
from dataclasses import replace
from decimal import Decimal

from triflow_graph.agents.reading.kin import PEOPLE
from triflow_graph.agents.reading.notes import Notes, Said
from triflow_graph.agents.reading.sheet import Sheet, Span, compiled
from triflow_graph.agents.reading.spending import EXPENSE, EXPENSE_STEMS, Part, add_spend, expense_in
from triflow_graph.agents.reading.sum_cues import expense_meant, is_for_all_meals, take_money_talk, with_its_basis
from triflow_graph.agents.reading.sums import CEILING, DAILY, EACH, MEALS, Priced, Sum, is_a_word
from triflow_graph.agents.reading.vocabulary import is_everyday
from triflow_graph.domain.request import PriceBand
from triflow_graph.errors import InputError
from triflow_graph.text.currencies import MARK, currencies_meant

_FLOOR = (
    r"(?:no|not|nothing) (?:less than|cheaper than|under|below)|over|above|more than|at least|upwards of"
    r"|minimum(?: of)?|min|>=?"
)
_DENIED = (
    r"(?:(?P<not>not|never|hate to|refuse to)|nobody|no 1|neither|none)"
    r"(?: (?!mind|but|and|so|if|care|problem)[a-z]+){1,7}"
)
_LINKS = (
    r"budget|spend\w*|prices?|costs?|costing|priced|should|must|can|be|is|are|of|at|for|that|in|the|range|ranging|from"
    r"|between|about|around|to|stay|averaging|kept|out|each|per person|capped|limit|total|needs|has|come|now|bill"
    r"|gets|together|down"
)
_TOTAL = r"|overall|total|in total|for the (?:whole )?trip"
_OVER_THE_TRIP = (
    r"(?:in )?total|altogether|in all|(?:for|over|across) the (?:whole |entire |\d )?(?:trip|stay|days|weekend)"
)
_PADDING = r"budget|max|tops|or so|or less|to spend|and|(?:per|a) room"
_EACH_BEFORE = (
    r"individual|every(?:one|body)|chip\w* in|each with|per[- ](?:person|head|capita)|each of us"
    r"|we (?:all|both) (?:have|put)|we (?:can |will |would |have )?each|each (?:of us )?(?:got|get|gets)"
    r"|each (?:person|have|has|can)"
)
_SAID_LATER = r"(?:that|which|this|it|budget) is (?:(?P<each>each|per person|per head)|(?:per|a) day)"
_BY_THE_DAY = r"daily|nightly|per diem|(?:per|each|every)[- ](?:day|night)"
_THE_WHOLE = ("pair", "duo", "fortnight", "shebang", "works", "kitty", "pot")
_ALL_IN = r"all[- ]in|everything|total budget"
_A_COST = r"(?:\w+ ){0,2}(?:operation|repairs?|bill|fine|surgery)"
# What the words beside a sum name, and what its whole remark makes of that.
_NARROWED = (
    ("travel", "local_travel"),
    ("travel", "intercity_travel"),
    ("sights", "travel"),
    ("sights", "intercity_travel"),
)
_ALL_FARES = r"(?:trains?|flights?) and (?:taxis?|cabs?|trams?)"
_LACKS_A_SUBJECT = r"(?:has|have|needs?) to|must|should|can not"
_TOO_DEAR = r"(?:[a-z]+ ){0,9}(?:is|would be) (?:too (?:much|dear|expensive|steep|pricey)|out|a no)"
_NO_SUM_OF_ITS_OWN = r"(?! ?(?:\w+ ){0,3}\W?\d)"
_DEAREST_NIGHT = 250  # above it, a sum that only follows a hotel may be for the whole trip
_MEALS_IN_A_BUDGET = 8  # a sum any nearer to the budget may be for all the food


def read_money(notes: Notes, sums: list[Sum], people: int | None, days: int | None, local: str | None) -> None:
    """`local` is the destination's currency."""
    sheet = notes.sheet
    budgets: list[tuple[Said[Decimal], Sum]] = []
    meals: list[Priced] = []
    parts: list[Part] = []
    for money in sorted(sums, key=lambda money: money.span):
        priced = with_its_basis(sheet, _priced(sheet, money), sums)
        subject, words = _subject(sheet, priced)
        if subject == "meal" and is_for_all_meals(sheet, priced):
            subject = "part"
        if not subject and parts and _is_a_new_figure(notes, parts[-1].priced, priced):
            earlier = parts[-1].priced
            parts[-1] = replace(parts[-1], priced=replace(priced, each=earlier.each, unit=earlier.unit))
        elif not priced.unit and (subject == "meal" or _is_a_meal_too(notes, priced, subject, meals, sums)):
            meals.append(priced)
        elif priced.floor or _is_no_limit(sheet, priced.span):
            notes.cannot_use(priced.span)
        elif part := _as_part(notes, priced, words, sums):
            parts.append(part)
            take_money_talk(notes, money, sums)
        elif budget := _as_budget(notes, priced, people, days):
            budgets.append((budget, money))
            take_money_talk(notes, money, sums)
        else:
            notes.cannot_use(priced.span)
    _choose_budget(notes, budgets, local)
    _set_meal_price(notes, meals, local)
    for part in parts:
        if not (_shares_the_currency(notes, part.priced, local) and add_spend(notes, part)):
            notes.cannot_use(part.priced.span)


def _as_part(notes: Notes, priced: Priced, words: Span | None, sums: list[Sum]) -> Part | None:
    """None for a sum that is for no one kind of expense. `words` are those beside it that name one."""
    sheet = notes.sheet
    named = expense_in(sheet, words) if words else None
    kind, remark = expense_meant(sheet, priced, sums) or (None, None)
    if words and (not kind or (named and (named, kind) not in _NARROWED)):
        return Part(priced, named or ("food" if sheet.within(words, "meal") else None), words)
    if priced.unit == "night" and not sheet.within(sheet.clause(priced.span[0]), _ALL_IN):
        return Part(priced, "lodging", None)
    if not (kind and remark):
        return None
    if not words:
        notes.assumptions.append(f'"{sheet.quote(remark)}" is taken to limit {kind.replace("_", " ")} alone.')
    notes.acted_on.append(sheet.clause(priced.span[0]))
    return Part(priced, kind, remark)


def _priced(sheet: Sheet, money: Sum) -> Priced:
    start, end = money.span
    ceiling = sheet.take_before(start, CEILING)
    floor = None if ceiling else sheet.take_before(start, _FLOOR)
    if floor and re.match("over|above|more", floor[0]) and (denial := sheet.before(floor.start(), _DENIED)):
        sheet.take(denial.span("not") if denial["not"] else None)  # "we will not fork out more than 80"
        ceiling, floor = floor, None
    elif floor and re.match("over|above|more", floor[0]) and _is_ruled_out(sheet, floor, end):
        ceiling, floor = floor, None
    bound = ceiling or floor
    start = bound.start() if bound else start
    floor = sheet.take_after(end, r"\+|or more|and (?:up|above|over)|plus(?= (?:per|a) )") or floor
    each, unit, end = _basis(sheet, start, end)
    sheet.take((start, end))
    return Priced(money, (start, end), bool(floor), bool(ceiling), each, unit)


def _is_ruled_out(sheet: Sheet, over: re.Match[str], end: int) -> bool:
    """ "No hotel over 160 a night" and "anything over 160 is too dear" set ceilings."""
    denial = sheet.before(over.start(), "(?P<no>no) (?:hotel|room)s?")
    if denial and sheet.after(end, DAILY):
        sheet.take(denial.span("no"))
        return True
    return bool(sheet.before(over.start(), "anything") and sheet.after(end, _TOO_DEAR))


def _is_a_new_figure(notes: Notes, earlier: Priced, later: Priced) -> bool:
    """In "90 a night for the hotel, but make it 130", the new sum is for the same thing."""
    sheet = notes.sheet
    is_bare = not later.unit and sheet.after(later.span[1], r"(?:instead)? ?(?:[,.;!]|\Z)")
    is_beside_it = sheet.sentence(earlier.span[0]) == sheet.sentence(later.span[0])
    return bool(is_bare and is_beside_it and notes.corrects(earlier.span, later.span))


def _is_a_meal_too(notes: Notes, priced: Priced, subject: str | None, meals: list[Priced], sums: list[Sum]) -> bool:
    """Whether a sum that names no meal is the price of one all the same."""
    sheet, bounded = notes.sheet, priced.floor or priced.ceiling
    if subject:
        return False
    if meals and bounded and sheet.joins(meals[-1].span[1], priced.span[0], r",? ?(?:and|but)?"):
        return True
    if not _is_beside_food(sheet, priced.money, sums, bounded=bounded):
        return False
    notes.assumptions.append(f'"{sheet.quote(priced.span)}" is taken to be the price of a meal for one.')
    return True


def _is_no_limit(sheet: Sheet, span: Span) -> bool:
    """A difference, an income or what is spent already."""
    return bool(
        sheet.after(span[1], r",? ?(?:which|that|and it) (?:was|is|seem\w+) (?:way |far )?too \w+")
        or sheet.before(span[0], r"(?:quoted?|refund(?:ed)?|charged|fined)(?: (?!and|but|so|budget)[a-z]+){0,5}")
        or (
            sheet.before(span[0], r"(?:needed|got|ran up|came home to|landed us with) an?")
            and sheet.after(span[1], _A_COST)
        )
        or sheet.after(span[1], "cheaper|less|more(?! or less)|extra|off|dearer|fewer|each way")
        or sheet.after(span[1], r"(?:[a-z]+,? ){0,2}but (?:\w+ ){1,5}\W?\d+(?: [a-z]+)? of (?:it|that)(?! on| for)")
        or sheet.before(
            span[0],
            r"earn\w*|(?:i|we) make|(?:already )?(?:spent|paid"
            r"|blew)(?: (?:about|around|over|nearly|almost|roughly))?"
            r"|(?:tickets?|flights?|hotel|that|it|they|which)(?: alone)? (?:were|was|cost (?:me|us))"
            r"|(?:got|bought|booked|bagged|snagged) (?:\w+ ){0,2}(?:flights?|tickets?|fares?|seats)"
            r" (?:for|at)(?: just| only)?"
            r"|there goes|half of(?: (?:our|my|the))?|double|(?:broke|died|bill"
            r"|repairs?) \(",
        )
    )


def _as_budget(notes: Notes, priced: Priced, people: int | None, days: int | None) -> Said[Decimal] | None:
    """For the whole party and trip. None if that cannot be worked out."""
    sheet, (start, end), amount = notes.sheet, priced.span, priced.money.amount
    if couples := sheet.take_after(end, "(?:per|a|each) couple"):
        is_of_couples = people and people % 2 == 0 and not priced.unit
        return Said(amount * (people // 2), (start, couples.end())) if people and is_of_couples else None
    if "children" not in notes.values and (adult := sheet.take_after(end, "(?:per|for each) adult")):
        priced, end = replace(priced, each=True), adult.end()
    if not priced.each and sheet.after(end, r"(?:per |for each |for every |(?<! )/)(?!trip|the|our|my)[a-z]+"):
        return None
    if _is_for_something_unknown(sheet, end):
        return None
    times = {"day": days, "night": days and max(1, days - 1), "week": days and Decimal(days) / 7, "": 1}[priced.unit]
    if (priced.each and not people) or not times:
        return None
    total = round(amount * (people or 1 if priced.each else 1) * times, 2)
    return Said(total.quantize(Decimal(1)) if total % 1 == 0 else total, priced.span)


def _is_for_something_unknown(sheet: Sheet, end: int) -> bool:
    """ "50 for presents" is not the budget."""
    purpose = sheet.after(end, r"(?:for|on) (?:the |an? |some )?(?P<what>[a-z]+)(?= ?[,.;!\n]|\Z)")
    if not purpose or sheet.is_taken(purpose.start("what")) or sheet.is_capital(purpose.start("what")):
        return False
    return not is_everyday(purpose["what"], themes=False) and purpose["what"] not in {*PEOPLE, *_THE_WHOLE}


def _choose_budget(notes: Notes, budgets: list[tuple[Said[Decimal], Sum]], local: str | None) -> None:
    sheet = notes.sheet
    chosen = notes.settle([said for said, _ in budgets], "the budget")
    if len(budgets) == 2 and budgets[0][0].value == budgets[1][0].value:
        gap = budgets[0][0].span[1], budgets[1][0].span[0]
        if gap[1] - gap[0] < 30 and sheet.within(gap, r"and|plus") and not sheet.is_answer(gap[1]):
            notes.ask("What is the budget for the whole party and trip?")
    for said, money in budgets:
        if said is chosen:
            _set_budget(notes, said, money, [other.mark for _, other in budgets if other.mark], local)


def _basis(sheet: Sheet, start: int, end: int) -> tuple[bool, str, int]:
    """Whether the sum is for each person, the period it is for, and where its words end."""
    for_one = sheet.after(end, "for 1 person")
    each, unit = bool(for_one and not sheet.is_taken(for_one.end() - 1)), ""  # where taken, it is the party
    if for_one and each:
        end = for_one.end()
    for _ in range(3):
        tail = sheet.after(end, rf",? ?-?(?:(?:{_PADDING}) )?(?:(?P<each>{EACH})|{DAILY})(?! (?:trip|in (?!food)\w))")
        if not tail:
            break
        each, end = each or bool(tail["each"]), tail.end()
        unit = unit if tail["each"] else tail["unit"] or ("night" if "nightly" in tail[0] else "day")
    lead = (max(sheet.clause(start)[0], start - 45), start)
    each = _is_each_before(sheet, lead) or each
    unit = _unit_apart(sheet, lead, end) or unit
    if later := sheet.mentions("each per day") and sheet.within((end, end + 60), _SAID_LATER):
        each, unit = each or bool(later["each"]), unit if later["each"] else "day"
        sheet.take(later)
    return each, unit, end


def _is_each_before(sheet: Sheet, lead: Span) -> bool:
    """ "We each have 500", but not "everyone has 500 in total"."""
    cue = sheet.within(lead, _EACH_BEFORE) if sheet.mentions("per each individual every chip all both") else None
    if not cue or (cue[0].startswith("per") and sheet.is_taken(cue.start())):  # that of an earlier sum
        return False
    sheet.take(cue)
    pooled = sheet.within(sheet.clause(lead[1]), r"together|total|combined|between us|for every(?:one|body)|pool\w*")
    return not pooled or "each" in cue[0] or "per" in cue[0]


def _unit_apart(sheet: Sheet, lead: Span, end: int) -> str:
    """A period that is not next to its sum: "a daily budget of 80", "90 for the room a night"."""
    if sheet.mentions("per each daily every nightly") and (cue := sheet.left(lead, _BY_THE_DAY)):
        sheet.take(cue)
        return "night" if "night" in cue[0] else "day"
    if not sheet.after(end, "for|on"):
        return ""
    cue = sheet.after(end, rf"(?:for|on) (?:the |an? )?(?:{EXPENSE}) (?P<period>{DAILY})")
    sheet.take(cue.span("period") if cue else None)
    return (cue["unit"] or "day") if cue else ""


def _names_another_kind(sheet: Sheet, tail: re.Match[str]) -> bool:
    """A sum "for flights and hotel" is the whole budget, but one "for tickets and entry fees" is not."""
    other = sheet.after(
        tail.end(),
        rf",? ?(?:and (?:the (?=\w+(?: and|[,.]|\Z)))?)?(?:{EXPENSE}|{MEALS}|everything){_NO_SUM_OF_ITS_OWN}",
    )
    if not other or (tail["meal"] and not sheet.within(tail.span(), "for|on")):
        return False
    is_the_same = expense_in(sheet, other.span()) == expense_in(sheet, tail.span())
    sheet.take(other if is_the_same else None)
    return not is_the_same


def _subject(sheet: Sheet, priced: Priced) -> tuple[str | None, Span | None]:
    """What the sum is for, if not the whole trip: a "meal" or a "part". With the words that name it."""
    if not sheet.mentions(EXPENSE_STEMS):
        return None, None
    start, end = priced.span
    tail = sheet.after(
        end,
        r"(?:(?:max|tops|total|in total|budget|or less|at most|of (?:it|that|this|which)) )?"
        rf"(?:(?:per|a|each|for|on|at|in(?= food)|to(?= get))(?: (?:an?|any|each|every|the|my|our|all))? |/ ?)"
        rf"(?:(?P<meal>{MEALS})|{EXPENSE})",
    )
    if not tail and (priced.unit or sheet.before(start, r"\w*[,:]")):
        tail = sheet.after(end, rf"(?:(?P<meal>{MEALS})|{EXPENSE})(?= ?[,.;\n]|\Z)")  # "50 a day food"
    if tail and not _names_another_kind(sheet, tail):
        sheet.take(tail if tail["meal"] else None)
        is_one_meal = tail["meal"] and not re.search(r"(?:for|on) (?:meals|restaurants|dining|eating)", tail[0])
        return "meal" if is_one_meal else "part", tail.span()
    lead = sheet.before(
        start, rf"(?P<what>(?<!not )(?P<meal>{MEALS})(?! (?:spending|bills?))|{EXPENSE})(?: (?:{_LINKS})|:)*"
    )
    whole = r"all[- ]in|for everything|budget" + (
        "" if priced.ceiling or (lead and (lead.end("what") < start - 1 or _is_listed_by_kind(sheet, lead))) else _TOTAL
    )
    if sheet.after(end, whole):
        return None, None
    if lead and (fares := sheet.before(lead.end("what"), _ALL_FARES)):
        return "part", fares.span()
    if not lead:
        apart = _subject_apart(sheet, priced)
        return ("part", apart) if apart else (None, None)
    if lead["meal"]:
        is_for_all = sheet.within(lead.span("what"), EXPENSE) and sheet.after(end, _OVER_THE_TRIP)
        return "part" if is_for_all else "meal", lead.span("what")
    is_linked = lead.end("what") < start - 1 or priced.ceiling or priced.unit or _is_listed_by_kind(sheet, lead)
    if is_linked and not sheet.before(lead.start(), r"no|including|private|entire|shared|by|will|to"):
        return "part", lead.span("what")
    return None, None


def _subject_apart(sheet: Sheet, priced: Priced) -> Span | None:
    """An expense that is not next to its sum: "taxis should not come to more than 40", "200 can go on food"."""
    start, end = priced.span
    later = sheet.after(
        end,
        rf"(?:\w+ ){{0,3}}?(?:enough|go|goes|going|spent|spend|aside|earmarked|is|be) (?:on|for|to"
        rf"|towards?) (?:the )?(?P<what>{EXPENSE})",
    )
    if later and not _lists_more(sheet, later.end()):
        return later.span("what")
    clause = sheet.clause(start)[0], start
    room = sheet.before(start, r"an? (?:\w+ )?(?P<what>room|hotel|hostel)(?: (?!and |with )[a-z]+){0,4} (?:for|at)")
    if room and priced.ceiling and not sheet.within(clause, "trip|total|overall|budget|days?|nights?|and"):
        return room.span("what")
    hotel = sheet.before(
        start, r"(?:an?|the) (?:\w+ )?(?P<what>hotel|room|hostel)(?: (?:with|near|in|by)(?: [a-z]+){1,5})?,"
    )
    if hotel and priced.ceiling and priced.money.amount <= _DEAREST_NIGHT and not priced.each:
        return hotel.span("what")
    if sheet.after(clause[0], _LACKS_A_SUBJECT):  # "all transport, there and back, has to stay under 150"
        opening = sheet.after(sheet.sentence(start)[0], rf"(?:(?:all|the|our|my) )*(?P<what>{EXPENSE})")
        if opening and not sheet.within((opening.end(), start), "food|meals|hotels?|sights|everything"):
            return opening.span("what")
    first = sheet.after(
        clause[0],
        rf"(?:(?:for|on|as for|keep|all|the|our|my|but|and|please|do|not|let|(?:local )?buses) )*(?P<what>{EXPENSE})",
    )
    is_of_its_cost = first and sheet.within(
        (first.end(), start), r"costs?|come|budget|spend\w*|should|must|keep|pay|limit|(?:i|we) (?:have|can)|go"
    )
    kinds = {expense_in(sheet, word.span()) for word in compiled(rf"\b(?:{EXPENSE})\b").finditer(sheet.low, *clause)}
    if (
        not first
        or not is_of_its_cost
        or len(kinds - {None}) > 1
        or sheet.within(clause, "trip|total|overall|and (?:the|our|my)|travel|with|plan\\w*")
    ):
        return None
    return first.span("what")


def _lists_more(sheet: Sheet, at: int) -> bool:
    return bool(sheet.after(at, rf",? ?(?:and )?(?:{EXPENSE}|everything){_NO_SUM_OF_ITS_OWN}"))


def _is_listed_by_kind(sheet: Sheet, lead: re.Match[str]) -> bool:
    """As in "hotel 300, food 150"."""
    return bool(sheet.before(lead.start(), r"[,:]|(?<![\w,] )for(?: the)?") or sheet.opens_sentence(lead.start()))


def _is_beside_food(sheet: Sheet, money: Sum, sums: list[Sum], *, bounded: bool) -> bool:
    """Whether this is a band or a bound, far below another sum, with food the last thing spoken of before it."""
    if not any(other.amount >= _MEALS_IN_A_BUDGET * money.amount for other in sums):
        return False
    start = money.span[0]
    since = max([sheet.sentence(start)[0], *(other.span[1] for other in sums if other.span[1] <= start)])
    topics = re.findall(rf"\b(?:({MEALS}|food|cuisines?|eateries)|{EXPENSE}|trip|total)\b", sheet.low[since:start])
    return bool((bounded or money.low is not None) and topics and topics[-1])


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


def _shares_the_currency(notes: Notes, priced: Priced, local: str | None) -> bool:
    """A request has one currency. The first sum that names one sets it."""
    if not priced.money.mark:
        return True
    code = _currency(notes, priced.money.mark, local)
    if code != (notes.values.get("currency") or ("budget" in notes.values and local) or code):
        return False
    notes.values["currency"] = code
    notes.quotes.setdefault("currency", notes.sheet.quote(priced.span))
    return True


def _set_meal_price(notes: Notes, meals: list[Priced], local: str | None) -> None:
    sheet = notes.sheet
    band: dict[str, Decimal] = {}
    for meal in meals:
        money, span = meal.money, meal.span
        if not _shares_the_currency(notes, meal, local):
            notes.cannot_use(span)
            continue
        if money.low is not None:
            band = {"low": money.low, "high": money.amount}
        else:
            side = "low" if meal.floor else "high"
            if side in band and not notes.corrects(meals[0].span, span):
                notes.unmet.append(meals[0].span)
            band[side] = money.amount
            if not (meal.floor or meal.ceiling or sheet.after(span[1], "or less|max|tops|at most")):
                notes.assumptions.append(f'"{sheet.quote(span)}" is the most that a meal may cost for one person.')
        notes.set("meal_price", PriceBand(**band), span)
