"""Where the trip goes: its origin, its cities or region, their order and the nights in each."""

import re
from dataclasses import replace
from itertools import pairwise

from triflow_graph.agents.reading.cues import GOAL_CUE, ORIGIN_CUE
from triflow_graph.agents.reading.gazetteer import Gazetteer
from triflow_graph.agents.reading.mentions import Mention
from triflow_graph.agents.reading.nights import LIST
from triflow_graph.agents.reading.notes import Notes, Said
from triflow_graph.agents.reading.sheet import Sheet
from triflow_graph.agents.reading.spelling import key_of
from triflow_graph.agents.reading.stance import Stances
from triflow_graph.errors import InputError
from triflow_graph.limits import MAX_CITIES

_ARROW = r"(?:(?:over|down|up|out|across|on|back) )?(?:to|2|>|-+|>>)(?: the)?"


def find_city_counts(sheet: Sheet) -> list[Said[int]]:
    pattern = (
        r"(\d{1,9}|a couple of|a pair of|a single|a solitary)[- ](?:(?!days?|nights?|people|in|of|to"
        r"|the)[a-z]+ ){0,2}?(?:cities|city|towns?|destinations?|locations)(?! (?:break|tour|centre|center))"
        r"|(\d{1,2}|a couple of) (?:different |distinct |separate )?(?:places|stops"
        r"|spots)(?! (?:a|per|each) day| to (?:eat|see)| max)"
        r"|(?:cities|stops) ?[:=] ?(\d{1,2})"
    )
    counts = []
    for match in sheet.find(pattern, "cit town destination location place stop spot"):
        figure = match[match.lastindex or 1]
        counts.append(Said(int(figure) if figure.isdigit() else 1 if figure.startswith("a s") else 2, match.span()))
        # A region may be named inside the phrase: "two Florida towns".
        sheet.take(match.span(match.lastindex or 1), (match.end() - len(match[0].split()[-1]), match.end()))
    return counts


def read_route(notes: Notes, mentions: list[Mention], counts: list[Said[int]], gazetteer: Gazetteer) -> list[Mention]:
    """Returns the destinations."""
    sheet = notes.sheet
    count = notes.settle(counts, "the number of cities")
    origins, goals = _roles(notes, _clarified(notes, mentions, gazetteer))
    if not origins and (home := _outside_the_region(sheet, goals, gazetteer)):
        origins, goals = [home], [goal for goal in goals if goal is not home]
        notes.assumptions.append(f"{home.name} lies outside the region, so the trip is taken to start there.")
    origin = notes.settle([Said(m.cities or m.name, m.span) for m in origins], "where the trip starts")
    for mention in origins:
        if origin and mention.span == origin.span:
            if mention.region and not mention.cities:
                notes.questions.append(f"Which city in {mention.name} do you start from?")
            elif city := _city(notes, mention, gazetteer):
                notes.set("origin", city, mention.span)
    lone_cities = {mention.cities for mention in goals if mention.cities and not mention.region}
    for mention in goals:
        several = bool(count and count.value > len(lone_cities) + 1)
        if mention.region and (not mention.cities or several or mention.cities == (notes.values.get("origin"),)):
            _set_region(notes, mention, goals, count, gazetteer)
        elif city := _city(notes, mention, gazetteer):
            others = (other for other in gazetteer.by_name.values() if other.name != city)
            if mention.region and any(mention.region in (other.region, other.country) for other in others):
                notes.assumptions.append(f'"{mention.name}" is taken to be the city, not the state or region.')
            notes.add("destinations", city, mention.span)
    cities = notes.values.get("destinations", ())
    if max(len(cities), count.value if count else 0) > MAX_CITIES or (count and count.value < 1):
        raise InputError(f"A trip visits from 1 to {MAX_CITIES} cities.")
    if count and ("region" in notes.values or not cities):
        notes.values["city_count"], notes.quotes["city_count"] = count.value, sheet.quote(count.span)
    elif count and count.value != len(cities) and not notes.unknown_cities and not sheet.is_answer(goals[-1].span[0]):
        notes.questions.append(
            f'You asked for "{sheet.quote(count.span)}" and named {", ".join(cities)}. Which cities?'
        )
    if len(cities) > 1:
        whole = goals[0].span[0], goals[-1].span[1]
        order = next(sheet.find(r"in (?:that|this) order"), None) or sheet.within(
            whole, r"then|followed by|after that|1st|before|via|>|on to|(?:ending|finishing) (?:in|at)"
        )
        if order or all(sheet.joins(a.span[1], b.span[0], _ARROW) for a, b in pairwise(goals)):
            notes.values["ordered"], notes.quotes["ordered"] = True, sheet.quote(whole)
            sheet.take(order)
    return goals


def _outside_the_region(sheet: Sheet, goals: list[Mention], gazetteer: Gazetteer) -> Mention | None:
    """The city in "two Texas cities; I work in Tucson", unless the words list it as another stop."""
    regions, cities = [m for m in goals if m.region and not m.cities], [m for m in goals if m.cities]
    if len(regions) != 1 or len(cities) != 1:
        return None
    city, (first, second) = gazetteer.by_name[cities[0].cities[0]], sorted((regions[0].span, cities[0].span))
    listed = sheet.within((first[1], second[0]), "then|also|plus|followed|after") or sheet.joins(
        first[1], second[0], rf"{LIST}"
    )
    return None if listed or regions[0].region in (city.region, city.country) else cities[0]


def _clarified(notes: Notes, mentions: list[Mention], gazetteer: Gazetteer) -> list[Mention]:
    """Applies replies such as "Springfield, Ohio", "Ohio" and "the state" to the mention that they are about."""
    sheet, kept = notes.sheet, list[Mention]()
    for mention in mentions:
        for index, earlier in enumerate(kept if sheet.is_answer(mention.span[0]) else ()):
            if len(earlier.cities) > 1 or (earlier.cities and earlier.region):
                inside = [
                    name
                    for name in earlier.cities
                    if name in mention.cities or gazetteer.lies_in(name, key_of(mention.name))
                ]
                if len(inside) == 1 and not (mention.region and earlier.region):
                    kept[index] = replace(earlier, cities=tuple(inside), region=None)
                    break
                if mention.region and mention.region == earlier.region:
                    kept[index] = replace(earlier, cities=mention.cities)
                    break
        else:
            kept.append(mention)
    for reply in sheet.find(r"(?:the|i mean the|(?<=\n))\s?(state|city)(?= ?(?:[.,!\n)]|\Z))", "state city"):
        if any(mention.cities and mention.region for mention in kept):
            for index, both in enumerate(kept):
                if both.cities and both.region and not sheet.before(both.span[0], ORIGIN_CUE):
                    kept[index] = replace(both, cities=()) if reply[1] == "state" else replace(both, region=None)
            sheet.take(reply)
    return kept


def _roles(notes: Notes, mentions: list[Mention]) -> tuple[list[Mention], list[Mention]]:
    sheet, stances = notes.sheet, Stances(notes.sheet)
    origins: list[Mention] = []
    goals: list[Mention] = []
    returns: list[Mention] = []
    for index, mention in enumerate(mentions):
        start, end = mention.span
        prior = mentions[index - 1] if index else None
        following = mentions[index + 1] if index + 1 < len(mentions) else None
        unpunctuated = sheet.before(start, r"(?:^|, |(?<=[.!?] ))were in")  # "we're in"
        cue = sheet.before(start, ORIGIN_CUE) or unpunctuated
        if not unpunctuated and _is_bygone(sheet, mention, following):
            notes.cannot_use(mention.span)
        elif (
            sheet.before(
                start,
                r"(?:not|except|but|avoid\w*|skip\w*|than|instead of|no|forget|drop|without|excluding|scratch"
                r"|scrap)(?: (?:to|in|from|for|visit|go to))?",
            )
            and stances.of(mention.span) == "refuse"
        ):
            gone = [m for m in (*origins, *goals) if m.name == mention.name]
            origins, goals = [m for m in origins if m not in gone], [m for m in goals if m not in gone]
            if not gone and not any(
                m.cities and not sheet.before(m.span[0], ORIGIN_CUE) for m in mentions if m is not mention
            ):
                notes.cannot_use(mention.span)
        elif len(mentions) > 2 and sheet.within(sheet.clause(start), r"last (?:time|year|trip|month|summer)"):
            notes.cannot_use(mention.span)
        elif (
            cue
            and not goals
            and re.match("back|home to|return", cue[0])
            and following
            and sheet.before(following.span[0], "from")
        ):
            goals.append(mention)
        elif sheet.is_answer(start) and goals and not cue and _names_the_origin(mention, origins):
            origins = [mention]
        elif prior and _corrects(notes, prior, mention):
            as_origin = bool(cue) or (prior in origins and not sheet.before(start, "to|in"))
            held = origins if as_origin else goals
            held[-1:] = [mention]
        elif cue and re.match("back|home (?:to|in)|return", cue[0]) and goals:
            returns.append(mention)
        elif cue and origins and sheet.before(start, r"(?:return\w*|back|home) from"):
            goals += [] if any(mention.cities == goal.cities for goal in goals) else [mention]
        elif cue and sheet.is_answer(start) and len(goals) > 1 and any(mention.cities == goal.cities for goal in goals):
            origins, goals = [mention], [goal for goal in goals if goal.cities != mention.cities]
        elif (
            any(mention.cities and mention.cities == goal.cities for goal in goals)
            and (
                origins or not cue or sheet.within((start - 40, start), r"back|home|return\w*|leav\w+|depart\w*|out of")
            )
        ) or (any(mention.cities and mention.cities == origin.cities for origin in origins) and goals):
            continue
        elif (
            cue
            or sheet.take_after(
                end,
                r"-?based|is (?:my |our )?home|(?:is )?where (?:i|we) (?:live|start|are|am)"
                r"|(?:is |as )?(?:the|my|our) (?:starting point|start|origin|base|home\w*)"
                r"|home(?= ?[,.]| and)|locals?|natives?|residents?|departure|here",
            )
            or _is_home(sheet, mention, len(mentions))
        ):
            origins.append(mention)
            sheet.take(cue)
        elif following and not origins and not goals and _leads_to(sheet, mention, following):
            origins.append(mention)
        else:
            goals.append(mention)
    origins = origins or returns[:1]
    for mention in returns:
        if mention.cities != origins[-1].cities and all(mention.cities != goal.cities for goal in goals):
            notes.cannot_use(mention.span)
    _query_joins(notes, origins, goals)
    return origins, goals


def _is_bygone(sheet: Sheet, mention: Mention, following: Mention | None) -> bool:
    """A place of an earlier trip, or of a plan that was given up."""
    start, end = mention.span
    if following and sheet.within((sheet.clause(start)[0], start), "originally|initially|at 1st"):
        return bool(sheet.within((end, following.span[0]), "but|now|instead"))
    been = sheet.before(start, r"(?:been|went|was|were)(?: to| in)?|(?:did|visited|loved|saw|unlike|than)")
    return bool(been) and not sheet.take_before(start, r"never (?:been|visited)(?: to)?")


def _names_the_origin(reply: Mention, origins: list[Mention]) -> bool:
    """Whether a bare reply settles an origin that was a region, or one of several."""
    if len(origins) > 1:
        return any(reply.cities == origin.cities for origin in origins)
    return bool(origins and origins[0].region and not origins[0].cities)


def _is_home(sheet: Sheet, mention: Mention, mentions: int) -> bool:
    """ "A Chicago family", "students in Columbus", "two Bostonians"."""
    folk = r"family|couple|students?|friends|colleagues|retirees?|teachers?|nurses?"
    start, end = mention.span
    said = (
        sheet.before(start, "an?")
        and sheet.after(end, rf"(?:{folk})(?! (?:trip|weekend|break|holiday|vacation|getaway))")
    ) or sheet.before(start, rf"(?:am|are) (?:\w+ ){{0,5}}(?:{folk}) in")
    said = said or sheet.before(start, r"(?:i am|we are) (?:all |both |over |up |down |out )?in|swap\w*|trad(?:e|ing)")
    return mentions > 1 and bool(said or sheet.within(mention.span, "(?:bostonian|chicagoan|new yorker)s?"))


def _corrects(notes: Notes, prior: Mention, mention: Mention) -> bool:
    sheet = notes.sheet
    if sheet.before(mention.span[0], r"and|also|add|plus|then") or sheet.joins(prior.span[1], mention.span[0], _ARROW):
        return False
    if (
        sheet.is_answer(mention.span[0])
        and prior.span[0] < sheet.line(mention.span[0])[0]
        and not sheet.within(sheet.line(mention.span[0]), "instead|actually|sorry|mean|make")
    ):
        return False
    near = sheet.before(
        mention.span[0],
        r"(?:make (?:it|that)|actually|meant?|sorry|no|wait|rather|that|it to|say|do)[,:. -]*(?:to|in|from)?",
    ) or sheet.after(mention.span[1], "instead")
    if not near or not notes.corrects(prior.span, mention.span):
        return False
    sheet.take(near, sheet.before(near.start(), "i"))
    return True


def _leads_to(sheet: Sheet, mention: Mention, following: Mention) -> bool:
    if sheet.joins(mention.span[1], following.span[0], _ARROW):
        return True
    gap = mention.span[1], following.span[0]
    uncued = not sheet.before(mention.span[0], GOAL_CUE) and not sheet.before(following.span[0], ORIGIN_CUE)
    return uncued and gap[1] - gap[0] < 40 and bool(sheet.within(gap, "to|>")) and not sheet.within(gap, "then|and")


def _query_joins(notes: Notes, origins: list[Mention], goals: list[Mention]) -> None:
    """Asks about "A or B", and says so when two cities are joined by nothing that tells their roles."""
    sheet = notes.sheet
    for first, second in pairwise(goals):
        if sheet.joins(first.span[1], second.span[0], r",? ?or(?: maybe| perhaps)?"):
            if chosen_again := [m for m in (first, second) if _is_repeated_later(sheet, m)]:
                goals[:] = [m for m in goals if m not in (first, second) or m is chosen_again[0]]
            else:
                notes.ask_which("the destination", first.span, second.span)
            return
        if (
            not origins
            and not first.region
            and not second.region
            and not sheet.joins(first.span[1], second.span[0], rf"{LIST}|{_ARROW}")
        ):
            gap = first.span[1], second.span[0]
            linked = sheet.within(gap, r"then|and|also|after|plus|followed|before|add|too") and sheet.within(
                gap, r"then|also|after|followed|add|\d+ (?:days?|nights?)|\d+ in"
            )
            if (
                linked
                or sheet.before(second.span[0], r"\d+(?: days?| nights?| more)? in")
                or sheet.within((second.span[1], len(sheet.low)), "both")
            ):
                notes.assumptions.append(f"Both {first.name} and {second.name} are taken to be destinations.")
            else:
                notes.questions.append(
                    f'Do you visit both {first.name} and {second.name}? Say "both", or "from" and the city'
                    " that you start in."
                )


def _is_repeated_later(sheet: Sheet, mention: Mention) -> bool:
    return key_of(mention.name) in key_of(sheet.low[sheet.line(mention.span[0])[1] :][-200:])


def _city(notes: Notes, mention: Mention, gazetteer: Gazetteer) -> str | None:
    if not mention.cities:
        notes.unknown_cities.append(mention.name)
        return None
    if len(mention.cities) > 1:
        labels = (
            name
            if "," in name
            else ", ".join(filter(None, (name, gazetteer.by_name[name].region or gazetteer.by_name[name].country)))
            for name in mention.cities
        )
        notes.questions.append(f"Which {mention.name} do you mean: {' or '.join(labels)}?")
        return None
    if mention.respelt:
        notes.assumptions.append(f'"{mention.name}" is taken to be {mention.cities[0]}.')
    return mention.cities[0]


def _set_region(
    notes: Notes, mention: Mention, goals: list[Mention], count: Said[int] | None, gazetteer: Gazetteer
) -> None:
    inside = {
        name
        for goal in goals
        if not goal.region
        for name in goal.cities
        if mention.region in (gazetteer.by_name[name].region, gazetteer.by_name[name].country)
    }
    if inside and not (count and count.value > len(inside)):
        return  # it only says where the named cities are
    if notes.values.get("region", mention.region) != mention.region:
        notes.cannot_use(mention.span)
        return
    if mention.respelt:
        notes.assumptions.append(f'"{mention.name}" is taken to be {mention.region}.')
    if not count and "region" not in notes.values:
        notes.assumptions.append(f"The number of cities in {mention.name} is left to the planner.")
    notes.set("region", mention.region, mention.span)
