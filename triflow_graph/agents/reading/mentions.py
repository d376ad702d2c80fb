"""Finds the cities and regions that a text names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from triflow_graph.agents.reading.cues import ORIGIN_CUE, PERSON
from triflow_graph.agents.reading.gazetteer import EVERYDAY_NAMES, Gazetteer, areas, is_real_town, real_name
from triflow_graph.agents.reading.landmarks import proper_names
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.spelling import key_of
from triflow_graph.text.lists import words

_LEADS_ON = r"to (?!see|go|have|be|visit|the|stay|eat|try|get|do)\w+|>|-?>"
_A_DISH = (
    r"-?(?:style|cuisine|food|dishes|wings|pizza|bbq|barbecue|cheesesteaks?|roast duck|duck|hot ?pot"
    r"|noodles|snacks)(?! (?:tour|trip|weekend))"
)
_BEFORE_AN_AREA = re.compile(r"(?:, ?| ?\(| in | )(?=([a-z]+(?:[ -][a-z]+){0,2}))")
_WORDLIKE_AIRPORTS = words("sea san las sat mad sin oak pit den")
_WORDLIKE_STATES = words("in or me ok hi oh la al id pa ma co de")


@dataclass(frozen=True)
class Mention:
    """A place in the text. With no `cities` and no `region` it is one that the pack lacks."""

    span: Span
    name: str
    cities: tuple[str, ...] = ()
    region: str | None = None
    respelt: bool = False
    again: bool = False  # the route comes back to it


def find_mentions(sheet: Sheet, gazetteer: Gazetteer) -> list[Mention]:
    """The places that the gazetteer knows. Takes their words."""
    return [*_by_name(sheet, gazetteer), *_by_state_code(sheet, gazetteer)]


def _by_name(sheet: Sheet, gazetteer: Gazetteer) -> Iterator[Mention]:
    names = proper_names(sheet)
    for key, span in sheet.phrases(gazetteer.known):
        if sheet.is_taken(span[0]) or not _means_a_place(sheet, gazetteer, key, span):
            continue
        whole = next((name for name in names if name[0] <= span[0] and span[1] <= name[1]), span)
        if whole != span and _is_another_place(sheet, whole, span):
            continue
        cities = tuple(gazetteer.cities.get(key) or gazetteer.codes.get(key) or ())
        name = (None if cities else real_name(key)) or sheet.quote(span)
        mention = qualified(sheet, gazetteer, Mention(span, name, cities, gazetteer.regions.get(key)))
        sheet.take(mention.span)
        yield mention


def _by_state_code(sheet: Sheet, gazetteer: Gazetteer) -> Iterator[Mention]:
    """ "Two cities in TX"."""
    for match in sheet.find(r"(?:(?<=in )|(?<=to )|(?<=of )|(?<=across )|(?<=around ))[a-z]{2}|[a-z]{2}(?= \0)"):
        state = _state_called(match[0])
        if state in gazetteer.regions and match[0] != "ok" and _is_in_capitals(sheet, match.span()):
            cities = gazetteer.cities.get(state, ()) if match[0] == "ny" else ()
            sheet.take(match)
            yield Mention(match.span(), sheet.quote(match.span()), tuple(cities), gazetteer.regions[state])


@cache
def _state_called(code: str) -> str:
    """The name of the state with that postal code, or nothing."""
    return next((area.name for area in areas().values() if area.state.lower() == code), "")


def _is_in_capitals(sheet: Sheet, span: Span) -> bool:
    """In a text that is all capitals, they say nothing."""
    return sheet.quote(span).isupper() and not sheet.text.isupper()


def _means_a_place(sheet: Sheet, gazetteer: Gazetteer, key: str, span: Span) -> bool:
    start, end = span
    cued = bool(sheet.before(start, rf"{ORIGIN_CUE}|to|in|visit\w*|>") or sheet.after(end, _LEADS_ON))
    if key in gazetteer.codes and key not in gazetteer.cities:
        if cued or (start == 0 and sheet.after(end, r"\d+")):
            return sheet.quote(span).isupper() or key not in _WORDLIKE_AIRPORTS
        return _is_in_capitals(sheet, span)
    if names_a_dish(sheet, span):
        return False
    is_a_plan = sheet.before(start, r"(?:start|begin|finish|end|surpris)\w*(?: \w+){0,2} with|(?:up|off) with")
    if sheet.before(start, PERSON) and not (is_a_plan or sheet.after(end, r"-?based|as|to")):
        return False
    if key not in EVERYDAY_NAMES or cued or sheet.is_answer(start):
        return True
    if sheet.is_capital(start) and not sheet.opens_sentence(start):
        return True
    return key in gazetteer.cities and bool(sheet.after(end, r"[,:]|for|from|in|on|trip|\d"))


def names_a_dish(sheet: Sheet, span: Span) -> bool:
    """In "Chicago-style pizza", nobody goes to Chicago."""
    return bool(sheet.after(span[1], _A_DISH)) and not sheet.before(span[0], r"from|to|in")


def _is_another_place(sheet: Sheet, whole: Span, part: Span) -> bool:
    """ "West Memphis" is not Memphis."""
    key = key_of(sheet.low[whole[0] : whole[1]])
    if is_real_town(key):
        return True
    return bool(
        sheet.joins(whole[0], part[0], r"new|east|west|north|south|port|fort|lake|mount")
        or sheet.joins(part[1], whole[1], r"beach|springs|heights|falls|island|county")
    )


def qualified(sheet: Sheet, gazetteer: Gazetteer, mention: Mention) -> Mention:
    """Applies "Portland, Maine", "Kansas City MO" and "Washington state"."""
    start, end = mention.span
    as_state = sheet.after(end, r"\(?(?:the )?state\)?") or sheet.before(start, "state of")
    if mention.region and as_state:
        return replace(_widened(mention, as_state), cities=())
    as_city = sheet.after(end, r"\(?(?:the )?city\)?(?! (?:break|trip|tour|cent))|,? ?dc") or sheet.before(
        start, "city of"
    )
    if mention.cities and as_city:
        mention = replace(_widened(mention, as_city), region=None)
    is_an_area = not mention.cities and (mention.region or key_of(mention.name) in areas())
    area = None if is_an_area else _area_after(sheet, gazetteer, mention.span[1])
    return _narrowed(sheet, gazetteer, mention, *area) if area else mention


def with_their_countries(sheet: Sheet, mentions: list[Mention]) -> list[Mention]:
    """In the order of the text. "Paris, France" is one place, also where the pack has no Paris."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda mention: mention.span):
        town = kept[-1] if kept else None
        is_an_area = not mention.cities and key_of(sheet.quote(mention.span)) in areas()
        is_a_stranger = town and not (town.cities or town.region or key_of(town.name) in areas())
        if town and is_a_stranger and is_an_area and sheet.joins(town.span[1], mention.span[0], r",|\(|in(?: the)?"):
            kept[-1] = Mention((town.span[0], mention.span[1]), f"{town.name}, {sheet.quote(mention.span)}")
        else:
            kept.append(mention)
    return kept


def _widened(mention: Mention, words: re.Match[str]) -> Mention:
    return replace(mention, span=(min(mention.span[0], words.start()), max(mention.span[1], words.end())))


def _area_after(sheet: Sheet, gazetteer: Gazetteer, at: int) -> tuple[str, int] | None:
    """The state, region or country that follows, and where its words end."""
    gap = _BEFORE_AN_AREA.match(sheet.low, at)
    if not gap or sheet.is_taken(gap.end()):
        return None
    following = re.split("[ -]", gap[1])
    for count in range(len(following), 0, -1):
        key = " ".join(following[:count])
        stop = gap.end() + len(key)
        if len(key) == 2 and (key not in _WORDLIKE_STATES or _is_in_capitals(sheet, (gap.end(), stop))):
            key = _state_called(key) or key
        if key in areas() or key in gazetteer.regions:
            return key, stop
    return None


def _narrowed(sheet: Sheet, gazetteer: Gazetteer, mention: Mention, area: str, stop: int) -> Mention:
    """To those of its cities that are in the area, or failing that, may be."""
    verdicts = {name: gazetteer.lies_in(name, area) for name in mention.cities}
    if area in gazetteer.cities and not any(verdicts.values()):
        return mention  # the next city of a list
    inside = tuple(name for name, verdict in verdicts.items() if verdict)
    possible = tuple(name for name, verdict in verdicts.items() if verdict is None)
    span = mention.span[0], stop + (sheet.low[stop : stop + 1] == ")")
    return Mention(span, sheet.quote(span), inside or possible)
