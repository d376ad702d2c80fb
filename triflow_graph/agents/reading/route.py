"""Where the trip goes: its origin, its cities or region, their order and the nights in each."""

from dataclasses import replace
from itertools import pairwise

from triflow_graph.agents.reading.cues import MOVED_TO, ORIGIN_CUE
from triflow_graph.agents.reading.gazetteer import Gazetteer
from triflow_graph.agents.reading.mentions import Mention
from triflow_graph.agents.reading.nights import LIST
from triflow_graph.agents.reading.notes import Notes, Said
from triflow_graph.agents.reading.order import in_order_of_stay, set_order
from triflow_graph.agents.reading.relevance import tells_of_the_past
from triflow_graph.agents.reading.remarks import remark_at
from triflow_graph.agents.reading.roles import ARROW, origins_and_goals
from triflow_graph.agents.reading.sheet import Sheet
from triflow_graph.agents.reading.spelling import key_of
from triflow_graph.errors import InputError
from triflow_graph.limits import MAX_CITIES

_TRAVEL_TALK = (
    r"go|going|visit\w*|see|trip|travel\w*|head\w*|fly\w*|driv\w+|train|stop\w*|then|also|add|next|nights?|days?|weeks?"
    r"|weekend|want\w*|would|plan\w*|think\w*|includ\w+|must|destinations?|explor\w+|stay\w*|both|too|\d+\w*"
)
_OF_THIS_TRIP = (
    r"want\w*|would|will|like|need|then|also|next|see|visit\w*|book\w*|nights?|days|plan\w*|go|going|start\w*"
)
_ASKS_FOR_A_TOWN = (
    r"destination|(?:go|going|literally|to) anywhere|anywhere but|somewhere (?:to go|new|else|different)"
    r"|(?:pick|choose|suggest) somewhere|where to(?= ?[?.!])|(?:mind|care|clue) where|where is good(?= ?[?.!])"
    r"|(?:an?|which|what|another|on) (?:town|city)(?! (?:break|tour|cent|walk|pass|card))"
)
_A_RANGE_OF_DATES = r"(?:[a-z]+ )?\d\d?\w* ?(?:-|to|until) ?\d+\w*"
_ON_OFFER = r"to (?:choose|pick) (?:from|between)|to (?:consider|compare)|(?:i|we) (?:might|may|could) (?:like|enjoy)"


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
        if sheet.before(match.start(), "between (?:the|any)"):
            continue  # the start is one of them
        if sheet.before(
            match.start(), r"(?:list|ranking|1) of(?: the)?(?: \w+)?|(?:in|among) the(?: \w+)?|(?:been to|visited)"
        ):
            continue  # they are only spoken of
        if offered := sheet.after(match.end(), _ON_OFFER):
            sheet.take(match, offered, sheet.before(match.start(), r"\d (?:or|to)"))
            continue  # the trip goes to one of them
        figure = match[match.lastindex or 1]
        counts.append(Said(int(figure) if figure.isdigit() else 1 if figure.startswith("a s") else 2, match.span()))
        # A region may be named inside the phrase: "two Florida towns".
        sheet.take(match.span(match.lastindex or 1), (match.end() - len(match[0].split()[-1]), match.end()))
    return counts


def read_route(
    notes: Notes, mentions: list[Mention], counts: list[Said[int]], gazetteer: Gazetteer, *, is_open: bool
) -> list[Mention]:
    """Returns the destinations. `is_open` says that the text asks where to go."""
    count = notes.settle(counts, "the number of cities")
    origins, goals = origins_and_goals(notes, _clarified(notes, mentions, gazetteer))
    if is_open and not origins and len(goals) == 1 and goals[0].cities and _says_where_they_are(notes.sheet, goals[0]):
        origins, goals = goals, []
    goals = in_order_of_stay(notes, _without_bystanders(notes, goals))
    _query_joins(notes, origins, goals)
    if not origins and (home := _outside_the_region(notes.sheet, goals, gazetteer)):
        origins, goals = [home], [goal for goal in goals if goal is not home]
        notes.assumptions.append(f"{home.name} lies outside the region, so the trip is taken to start there.")
    _set_origin(notes, origins, gazetteer)
    _set_destinations(notes, goals, count, gazetteer)
    _set_count(notes, goals, count)
    set_order(notes, goals)
    return goals


def _without_bystanders(notes: Notes, goals: list[Mention]) -> list[Mention]:
    """Beside a goal that is spoken of as one, a city in a sentence with no word of travel is only reported."""
    sheet = notes.sheet
    if len({sheet.sentence(goal.span[0]) for goal in goals}) < 2:
        return goals
    idle = [goal for goal in goals if _is_only_mentioned(sheet, goal)]
    if len(idle) == len(goals):
        return goals
    notes.unmet += [goal.span for goal in idle]
    return [goal for goal in goals if goal not in idle]


def _is_only_mentioned(sheet: Sheet, goal: Mention) -> bool:
    sentence = sheet.sentence(goal.span[0])
    if _is_in_a_story(sheet, goal):
        return True
    is_prose = sheet.within(sentence, r"is|are|has|have|was|\w+ed") and not sheet.is_answer(goal.span[0])
    return bool(is_prose) and not sheet.within(sentence, _TRAVEL_TALK)


def _is_in_a_story(sheet: Sheet, goal: Mention) -> bool:
    """ "The one I had in Denver charged extra", "I drive a bus in Leeds"."""
    start, sentence = goal.span[0], sheet.sentence(goal.span[0])
    lead = sheet.clause(start)[0], start
    if sheet.within(sentence, "fell through") or sheet.before(
        start, r"i (?:drive|run|own) (?:an?|the)(?: \w+){1,3} in"
    ):
        return not sheet.within(lead, "now|so|instead")
    is_past = tells_of_the_past(sheet.low[slice(*lead)]) or sheet.within(lead, "(?:i|we) have (?:done|driven)")
    return bool(is_past and sheet.before(start, "in")) and not sheet.within(sentence, _OF_THIS_TRIP)


def _says_where_they_are(sheet: Sheet, mention: Mention) -> bool:
    """ "I'm in Denver. Where should I go?", as against "Where should I go in Denver?"."""
    lead = (
        r"(?:am|are|work|stuck|bored)(?: \w+){0,3} (?:in|of)|near|close to|(?:hours?|drive|km|miles|reach) (?:of|from)"
        rf"|{MOVED_TO}"
    )
    if sheet.after(mention.span[1], r"(?:to|>) (?:wherever|anywhere|somewhere)|born"):
        return True
    if sheet.after(mention.span[1], rf"(?:from )?(?:{_A_RANGE_OF_DATES})") and sheet.before(mention.span[0], "in"):
        return False
    if _has_only_the_party_in_it(sheet, mention) and sheet.anywhere(_ASKS_FOR_A_TOWN):
        return True
    if sheet.before(mention.span[0], ", in") and sheet.within(
        (sheet.sentence(mention.span[0])[1], len(sheet.low)), "where"
    ):
        return True
    if remark_at(sheet, mention.span[0], "home_town") or sheet.before(mention.span[0], r"(?:life|job) is in|moved to"):
        return True
    is_a_stay = sheet.after(mention.span[1], r"for|from|until|on|\d+")
    return bool(sheet.before(mention.span[0], lead)) and not (
        is_a_stay and sheet.before(mention.span[0], "(?:am|are) in")
    )


def _has_only_the_party_in_it(sheet: Sheet, mention: Mention) -> bool:
    """ "A family of four in Denver", with no word of a stay there."""
    start = mention.span[0]
    of_a_stay = (
        r"days?|nights?|week\w*|holiday|vacation|break|trip|stay\w*|be|\w*where|go|going|do|see|arriv\w+|land\w*"
    )
    return bool(sheet.before(start, "in")) and not sheet.within((sheet.clause(start)[0], start), of_a_stay)


def _set_origin(notes: Notes, origins: list[Mention], gazetteer: Gazetteer) -> None:
    chosen = notes.settle([Said(m.cities or m.name, m.span) for m in origins], "where the trip starts")
    mention = next((m for m in origins if chosen and m.span == chosen.span), None)
    if mention is None:
        return
    if mention.region and not mention.cities:
        notes.questions.append(f"Which city in {mention.name} do you start from?")
    elif not mention.cities:
        notes.set("home", mention.name, mention.span)
    elif city := _city(notes, mention, gazetteer):
        notes.set("origin", city, mention.span)


def _set_destinations(notes: Notes, goals: list[Mention], count: Said[int] | None, gazetteer: Gazetteer) -> None:
    lone_cities = {mention.cities for mention in goals if mention.cities and not mention.region}
    wants_several = bool(count and count.value > len(lone_cities) + 1)
    for mention in goals:
        is_origin = mention.cities == (notes.values.get("origin"),)
        if mention.region and (not mention.cities or wants_several or is_origin):
            _set_region(notes, mention, goals, count, gazetteer)
        elif city := _city(notes, mention, gazetteer):
            others = (other for other in gazetteer.by_name.values() if other.name != city)
            if mention.region and any(mention.region in (other.region, other.country) for other in others):
                notes.assumptions.append(f'"{mention.name}" is taken to be the city, not the state or region.')
            notes.add("destinations", city, mention.span)


def _set_count(notes: Notes, goals: list[Mention], count: Said[int] | None) -> None:
    cities = notes.values.get("destinations", ())
    if len(cities) > MAX_CITIES or (count and not 1 <= count.value <= MAX_CITIES):
        raise InputError(f"A trip visits from 1 to {MAX_CITIES} cities.")
    if count is None:
        return
    quote = notes.sheet.quote(count.span)
    if "region" in notes.values or not cities:
        notes.values["city_count"], notes.quotes["city_count"] = count.value, quote
    elif count.value != len(cities) and not notes.unknown_cities and not notes.sheet.is_answer(goals[-1].span[0]):
        notes.questions.append(f'You asked for "{quote}" and named {", ".join(cities)}. Which cities?')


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
    kept: list[Mention] = []
    for mention in mentions:
        if not (notes.sheet.is_answer(mention.span[0]) and _settles_one(kept, mention, gazetteer)):
            kept.append(mention)
    _apply_state_or_city(notes.sheet, kept)
    return kept


def _settles_one(earlier: list[Mention], reply: Mention, gazetteer: Gazetteer) -> bool:
    """Narrows, in place, the first ambiguous mention that the reply is about."""
    for index, mention in enumerate(earlier):
        if not (len(mention.cities) > 1 or (mention.cities and mention.region)):
            continue
        inside = [
            name for name in mention.cities if name in reply.cities or gazetteer.lies_in(name, key_of(reply.name))
        ]
        if len(inside) == 1 and not (reply.region and mention.region):
            earlier[index] = replace(mention, cities=tuple(inside), region=None)
            return True
        if reply.region and reply.region == mention.region:
            earlier[index] = replace(mention, cities=reply.cities)
            return True
    return False


def _apply_state_or_city(sheet: Sheet, mentions: list[Mention]) -> None:
    for reply in sheet.find(r"(?:the|i mean the|(?<=\n))\s?(state|city)(?= ?(?:[.,!\n)]|\Z))", "state city"):
        for index, both in enumerate(mentions):
            if not (both.cities and both.region):
                continue
            sheet.take(reply)
            if not sheet.before(both.span[0], ORIGIN_CUE):
                mentions[index] = replace(both, cities=()) if reply[1] == "state" else replace(both, region=None)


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
        is_joined = sheet.joins(first.span[1], second.span[0], rf"{LIST}|{ARROW}")
        if origins or second.again or first.region or second.region or is_joined:
            continue
        if _are_both_visited(sheet, first, second):
            notes.assumptions.append(f"Both {first.name} and {second.name} are taken to be destinations.")
        else:
            notes.ask(
                f"Do you visit both {first.name} and {second.name}? "
                'Say "both", or "from" and the city that you start in.',
                f"Both {first.name} and {second.name} are taken to be destinations.",
            )


def _are_both_visited(sheet: Sheet, first: Mention, second: Mention) -> bool:
    gap = first.span[1], second.span[0]
    if sheet.before(second.span[0], r"out of|(?:home|back|out|leav\w+|depart\w*) from"):
        return True
    is_linked = sheet.within(gap, r"then|and|also|after|plus|followed|before|add|too")
    if is_linked and sheet.within(gap, r"then|also|after|followed|add|\d+ (?:days?|nights?)|\d+ in"):
        return True
    has_own_length = sheet.before(second.span[0], r"\d+(?: days?| nights?| more)? in")
    return bool(has_own_length or sheet.within((second.span[1], len(sheet.low)), "both"))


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
