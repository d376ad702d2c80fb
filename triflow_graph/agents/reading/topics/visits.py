"""Statements that give a name a time, with no word for what is done there. The kind of place tells."""

import re
from dataclasses import replace

from triflow_graph.agents.reading.cues import TERMINAL
from triflow_graph.agents.reading.landmarks import proper_names
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.statements import LENGTH, Statement
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.meals import add_meal
from triflow_graph.agents.reading.topics.occasions import add_show
from triflow_graph.agents.reading.topics.timed_words import ACTIVITY, BOOKED, JOURNEY
from triflow_graph.agents.reading.topics.venues import VenueKind, kind_of_venue, name_in, place_pointed_at
from triflow_graph.agents.reading.topics.when import When, read_when
from triflow_graph.agents.reading.topics.where import is_a_town, place_from
from triflow_graph.agents.reading.vocabulary import ANIMALS, THEMES, is_everyday
from triflow_graph.domain.rules import Visit

_NOT_A_VISIT = rf"{JOURNEY}|{LENGTH}|stay\w*|hotel|hostel|inn|live|or(?! so)|near"
_OF_A_SHOW = r"tickets?|seats|doors|curtain|seeing|watching|playing|live|hear\w*"
_IS_DESCRIBED = r"is (?:\w+ )?(?:horrible|awful|terrible|bad|grim|poor|dreadful|good|great|lovely) (?:for|on)"
_KINDS_OF_PLACE = "museum|gallery|cathedral|church|park|castle|palace|tower|market|zoo|island|treasury"
_SHOWTIME = 18


def read_visit(claims: Claims, statement: Statement) -> bool:
    """Whether the statement was a visit, or a show or a table that is told like one."""
    when = read_when(statement)
    is_timed = when.start or when.part or when.minutes or (when.days and claims.has_dates_besides(statement))
    name = _name_with_a_time(claims, statement, when) if is_timed else None
    if not name or not _may_be_a_place_in_town(claims, statement, name):
        return False
    if when.start and (venue := _venue_after(statement, name, when)):
        return add_show(claims, statement, name, venue)
    return _add_by_kind(claims, statement, name, when)


def _name_with_a_time(claims: Claims, statement: Statement, when: When) -> Span | None:
    with statement.sheet.hiding([*when.spans, *_harmless_words(claims, statement, when)]):
        if statement.has(_NOT_A_VISIT) or (when.daily and when.start) or any(day.closes for day in when.days):
            return None
        if statement.says(rf"(?:be|get|due) (?:back )?(?:at|to) {TERMINAL} (?:by|before|at|for)"):
            return None  # it is when they leave
        if statement.has("before|after|then") and _names_two(statement):
            return None  # their order is the point
        return (
            _sight_in(claims, statement, when)
            or _named_just_before(claims, statement, when)
            or place_pointed_at(claims, statement)
        )


def _harmless_words(claims: Claims, statement: Statement, when: When) -> list[re.Match[str] | None]:
    """Those that look as if they were of a journey or a bed: "check out the zoo", "leave two hours for it"."""
    sheet, name = statement.sheet, name_in(claims, statement)
    words = [statement.has(r"(?:before|after) (?:we|i) \w+.*")]
    if not name or kind_of_venue(claims, name) != "sight":
        return words
    words.append(sheet.before(name[0], "check(?:ing)? out(?: the)?"))
    if when.minutes or (when.part and not when.start and sheet.before(name[0], "for(?: the)?")):
        words.append(statement.has(r"stay\w*|leav\w+(?! (?:from|by|at))"))
    return words


def _may_be_a_place_in_town(claims: Claims, statement: Statement, name: Span) -> bool:
    """With no city named elsewhere, the name may be the trip's own goal."""
    found = claims.found
    has_a_city = claims.is_change or any(not statement.holds(at) for _, at in found.cities)
    return bool(has_a_city or (found.places.has_any and not found.cities) or found.in_landmark(name[0]))


def _add_by_kind(claims: Claims, statement: Statement, name: Span, when: When) -> bool:
    """A show, a table or a visit, as the kind of place tells."""
    sheet, kind = statement.sheet, kind_of_venue(claims, name)
    if kind == "lodging" or (kind == "restaurant" and when.end and sheet.after(name[1], "for|with|of|to")):
        return False  # "Demo for the client, 2 to 4" is no table at Demo
    if _is_a_show(statement, kind, when):
        is_the_venue = kind or sheet.before(name[0], "at")
        return add_show(claims, statement, None, name) if is_the_venue else add_show(claims, statement, name, None)
    if when.start and sheet.before(name[0], "guided tour of(?: the)?"):
        return False  # an event
    if not kind and when.start and _is_no_sight(claims, statement, name):
        return False
    is_only_where = when.start and sheet.before(name[0], "(?:at|in)(?: the)?") and _does_something_else(statement, name)
    if is_only_where and not (kind and statement.has(BOOKED)):
        return False
    if _is_a_table(claims, statement, name, kind, when):
        return add_meal(claims, statement, None, None)
    bounded = _as_part_of_the_day(statement, when)
    return bounded is not None and _add_visit(claims, statement, name, bounded)


def _is_no_sight(claims: Claims, statement: Statement, name: Span) -> bool:
    """A street with its number, or initials that the data lacks: "the AGM is at 10"."""
    sheet, called = statement.sheet, statement.sheet.quote(name)
    if statement.has(rf"{BOOKED}|see|visit|tour"):
        return False
    is_a_street = statement.has(r"[a-z]+ \d{1,3}") and sheet.after(name[1], r"\d{1,3}(?= ?[,.]|\Z)")
    return bool(is_a_street and not sheet.is_taken(name[1] + 1)) or (
        called.isupper() and claims.found.places.lacks(called)
    )


def _does_something_else(statement: Statement, name: Span) -> bool:
    """In "our choir sings at the cathedral", the place is only where an event is."""
    about_entry = rf"{BOOKED}|sauna|spa|timed|pre|look|hours?|min\w*|sharp|seen|skip|line"
    return any(start < name[0] for start, _ in statement.telling_words(besides=about_entry))


def _names_two(statement: Statement) -> bool:
    sheet = statement.sheet
    names = proper_names(sheet, statement.span)
    kinds = [at for _, at in sheet.phrases(THEMES, statement.span) if not any(a <= at[0] < b for a, b in names)]
    return len(names) + len(kinds) > 1


def _as_part_of_the_day(statement: Statement, when: When) -> When | None:
    """A visit "before noon" is in the morning. None for a bound that no part of the day stands for."""
    bound = when.start and not when.end and statement.says(r"(?:(?P<by>before|by)|after)(?= \d| noon| midday)")
    if not bound or not when.start or (bound[0] == "by" and statement.has("be|there")):
        return when
    if bound["by"]:
        return replace(when, start=None, part="morning") if when.start.hour <= 13 else None
    if when.start.hour < 12:
        return None
    return replace(when, start=None, part="afternoon" if when.start.hour < 17 else "evening")


def _is_a_show(statement: Statement, kind: VenueKind | None, when: When) -> bool:
    if kind == "stage":
        is_attended = when.start or when.part == "evening" or statement.has(_OF_A_SHOW)
        return bool(is_attended and not statement.has("tour|visit"))
    return kind is None and bool(statement.has(_OF_A_SHOW)) and _is_in_the_evening(statement, when)


def _is_in_the_evening(statement: Statement, when: When) -> bool:
    """A bare "at 8" is, unless it is a ticket's slot. A bare "at 10" is not."""
    if when.start is None:
        return when.part == "evening"
    if when.start.hour == 8 and not statement.has("entry|admission|slot|timed"):
        when = read_when(statement, evening=True)
    return bool(when.start and when.start.hour >= _SHOWTIME)


def _is_a_table(claims: Claims, statement: Statement, name: Span, kind: VenueKind | None, when: When) -> bool:
    """A restaurant, or a name that the data lacks which is booked for the evening."""
    if kind or when.minutes or not claims.found.places.lacks(statement.sheet.quote(name)):
        return kind == "restaurant"
    return bool(statement.has(r"booked|booking|got into")) and _is_in_the_evening(statement, when)


def _add_visit(claims: Claims, statement: Statement, name: Span, when: When) -> bool:
    minutes = when.minutes
    if when.start and when.end:
        minutes = (when.end.hour - when.start.hour) * 60 + when.end.minute - when.start.minute
    booked = statement.has(BOOKED)
    values = {"place": statement.sheet.quote(name), "time": when.start, "minutes": minutes, "booked": bool(booked)}
    values["part"] = None if when.start else when.part
    if minutes and not when.start and statement.says(r"(?:whole|full|entire|all)[- ]day"):
        values["all_day"] = True
    if not statement.holds(name):
        claims.explain(statement.prior)
    draft = claims.add(Visit, statement, [name, booked, *when.spans], when.days, **values)
    draft.needs_day = bool(booked and when.start)
    if when.daily and not when.days and (each := statement.says(r"(?:each|every) \w+|daily")):
        claims.assume(statement, f"to ask for one visit. For {each[0]}, ask again as a change to the plan")
    return True


def _venue_after(statement: Statement, name: Span, when: When) -> Span | None:
    """In "Tosca at the Opera House", the second name is where the first takes place."""
    sheet = statement.sheet
    lead = sheet.after(name[1], "(?:(?:is |are )?(?:playing|live|on) )?at")
    with sheet.hiding(when.spans):
        venue = place_from(sheet, lead.end(), statement.span[1]) if lead else None
    return venue if venue and sheet.is_capital(venue[0]) else None


def _named_just_before(claims: Claims, statement: Statement, when: When) -> Span | None:
    """What the "there" of "we need two hours there" stands for."""
    prior = statement.prior
    if not prior or not statement.has(
        r"(?<!get )(?<!be )there(?! (?:is|are|will))|for it|(?:do|see|visit|put|give|allow|schedule|plan) it"
    ):
        return None
    if statement.telling_words() or claims.found.cities_in(prior.span):
        return None
    return _sight_in(claims, prior, when)


def _sight_in(claims: Claims, statement: Statement, when: When) -> Span | None:
    """A name, one place of a kind ("the zoo"), or in a text without capitals whatever is to be seen."""
    sheet = statement.sheet
    name = name_in(claims, statement)
    if name and _is_only_a_capital(claims, name, when):
        return None
    if name and (when.minutes or not sheet.before(name[0], "in") or kind_of_venue(claims, name)):
        kind = sheet.after(name[1], _KINDS_OF_PLACE)
        return name[0], kind.end() if kind else name[1]
    for theme, span in sheet.phrases(THEMES, statement.span):
        is_one_place = not theme.endswith("s") or (when.part and theme in ANIMALS)  # "pandas in the morning"
        if is_one_place and not sheet.after(span[1], rf"(?:\w+ )?(?:{ACTIVITY})|with"):
            return _with_its_kind(sheet, span)
    if when.part and (one := _one_of_a_kind(claims, statement)):
        return one
    is_loose = sheet.caseless or claims.is_change
    cue = statement.has(r"visit|see|tickets? (?:for|to)|move|put" if is_loose else r"tickets? (?:for|to)(?= the )")
    seen = place_from(sheet, cue.end(), statement.span[1]) if cue else None
    if seen and not is_a_town(sheet, seen, claims.found) and not is_everyday(sheet.low[slice(*seen)].split()[0]):
        return seen
    return None


def _one_of_a_kind(claims: Claims, statement: Statement) -> Span | None:
    """ "The casino", of which the word lists know only the plural, or which only the data knows as a kind."""
    said = statement.has(r"(?:the|an?) ([a-z]+)(?= ?(?:\0|in |at |on |after |1 |\Z))")
    if not said or is_everyday(said[1], themes=False) or statement.says("bar|pub|cafe|shop"):
        return None
    is_a_kind = f"{said[1]}s" in THEMES or said[1] in claims.found.places.kinds("sight")
    return said.span(1) if is_a_kind else None


def _with_its_kind(sheet: Sheet, theme: Span) -> Span:
    """All of "the art museum" and "the botanic garden"."""
    kind = sheet.after(theme[1], _KINDS_OF_PLACE)
    trait = sheet.before(theme[0], r"(?<=the )[a-z]+")
    is_telling = trait and not is_everyday(trait[0].strip(), themes=False) and not sheet.is_taken(trait.start())
    return trait.start() if trait and is_telling else theme[0], kind.end() if kind else theme[1]


def _is_only_a_capital(claims: Claims, name: Span, when: When) -> bool:
    """The first word of "Campus tour at 10" or "Yoga at 8" is no name."""
    sheet = claims.notes.sheet
    noun = sheet.after(name[1], r"[a-z]{4,}")
    if when.start and noun and not sheet.is_taken(noun.end() - 1) and not is_everyday(noun[0].strip()):
        return claims.found.places.lacks(sheet.quote(name))  # "a PhD defence"
    if not sheet.opens_sentence(name[0]) or " " in sheet.low[name[0] : name[1]]:
        return False
    if sheet.after(name[1], ACTIVITY):
        return True
    if sheet.after(name[1], r"\d+ of"):
        return claims.found.places.lacks(sheet.quote(name))  # "Page 12 of the Sunday paper"
    is_a_plain_word = sheet.after(name[1], r"(?!on|at|in|is|for|should|tickets?|booked|\w+day)[a-z]+")
    is_a_plain_word = is_a_plain_word or sheet.after(name[1], rf"{_IS_DESCRIBED}|\w+day(?: \w+)? with")
    is_booked = sheet.within(sheet.sentence(name[0]), BOOKED)
    return bool(is_a_plain_word or (when.start and not is_booked)) and claims.found.places.lacks(sheet.quote(name))
