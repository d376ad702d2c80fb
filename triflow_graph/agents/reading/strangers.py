"""Finds names that stand where a city would: slips for one in the pack, or towns that it lacks."""

import re
from dataclasses import replace
from itertools import islice

from triflow_graph.agents.reading.cues import GOAL_CUE, ORIGIN_CUE, PERSON, SAID_TO_BE_HOME, SURE_CUE
from triflow_graph.agents.reading.gazetteer import EVERYDAY_NAMES, Gazetteer, is_real_town
from triflow_graph.agents.reading.gist import SURE
from triflow_graph.agents.reading.known_places import KnownPlaces
from triflow_graph.agents.reading.landmarks import proper_names
from triflow_graph.agents.reading.mentions import Mention, names_a_dish, qualified
from triflow_graph.agents.reading.remarks import remark_at
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.spelling import key_of
from triflow_graph.agents.reading.vocabulary import is_everyday

_COMPASS = re.compile(r"((?:north|south|east|west)(?:ern)?|central|downtown|upstate|sunny|beautiful|lovely|old) (?=\w)")
_THREE_WORDS = re.compile(r"[^\W\d]+(?=( [^\W\d]+)?( [^\W\d]+)?)")
_OPENS_A_NAME = ("new", "san", "fort", "salt")
_OF_A_STAY = r"days?|nights?|weeks?|weekend|then|stop\w*|end\w*|finish\w*|start\w*"  # else it may be a district
_MOST_NAMES = 60
_MOST_WORDS = 1000
_NOWHERE = -99


def find_strangers(sheet: Sheet, gazetteer: Gazetteer, known: list[Mention], places: KnownPlaces) -> list[Mention]:
    """Takes their words. `known` are the mentions that the gazetteer has found."""
    found: list[Mention] = []
    for span in _possible_names(sheet, gazetteer, known):
        if sheet.is_taken(span[0]):
            continue
        name = _Name(sheet, _without_compass(sheet, span), known, found)
        mention = name.as_mention(gazetteer)
        if mention and (mention.cities or mention.region or is_real_town(name.key) or not places.called(mention.name)):
            mention = qualified(sheet, gazetteer, mention)
            found.append(replace(mention, name=mention.name.title()) if mention.name.islower() else mention)
            sheet.take(mention.span)
    return found


def _possible_names(sheet: Sheet, gazetteer: Gazetteer, known: list[Mention]) -> list[Span]:
    """Proper names, and the words without capitals that may be towns all the same."""
    spans = proper_names(sheet)
    for word in islice(_THREE_WORDS.finditer(sheet.rest), _MOST_WORDS):
        if is_everyday(word[0]) and word[0] not in _OPENS_A_NAME and word[0] not in EVERYDAY_NAMES:
            continue
        if len(spans) > _MOST_NAMES:
            break
        if any(start <= word.start() < end for start, end in spans):
            continue
        if span := _town_from(sheet, gazetteer, word, known):
            spans.append(span)
    return sorted(spans)[:_MOST_NAMES]


def _town_from(sheet: Sheet, gazetteer: Gazetteer, word: re.Match[str], known: list[Mention]) -> Span | None:
    start = word.start()
    if len(word[0]) <= 2 or (is_everyday(word[0]) and word[0] not in _OPENS_A_NAME):
        is_capitalised = sheet.is_capital(start) and not sheet.opens_sentence(start)
        return word.span() if word[0] in EVERYDAY_NAMES and is_capitalised else None
    for end in (word.end(2), word.end(1), word.end()):
        key = sheet.low[start:end]
        if end > 0 and not is_everyday(key) and (is_real_town(key) or gazetteer.near_spelling(key)):
            return start, end
    if not sheet.caseless or len(known) > 1 or is_everyday(word[0]):
        return None
    is_cued = sheet.joins(known[0].span[1], start, "to|>") if known else sheet.before(start, SURE_CUE)
    return word.span() if is_cued else None


def _without_compass(sheet: Sheet, span: Span) -> Span:
    """ "Sunny Lisbon" is Lisbon, but "North Bay" and "Old Bridge" are towns."""
    lead = _COMPASS.match(sheet.low, *span)
    if not lead or is_real_town(sheet.low[span[0] : span[1]]) or lead[1] in ("north", "south", "east", "west"):
        return span
    return lead.end(), span[1]


class _Name:
    """An unknown name, and what the words around it say for its being a place."""

    def __init__(self, sheet: Sheet, span: Span, known: list[Mention], found: list[Mention]) -> None:
        self.sheet, self.span, self.known_count = sheet, span, len(known)
        start, end = span
        self.key = key_of(sheet.low[start:end])
        prior = max((m.span[1] for m in (*known, *found) if m.span[1] <= start), default=_NOWHERE)
        following = min((m.span[0] for m in known if m.span[0] >= end), default=_NOWHERE)
        self.on_a_route = (
            sheet.joins(prior, start, "to|>|-") or sheet.joins(end, following, "to|>|-") or self._is_origin()
        )
        follows_a_place = sheet.joins(prior, start, r",? ?(?:and|then|and then|plus|\+)|,")
        self.in_a_list = follows_a_place or sheet.joins(end, following, r",? ?(?:and|then|and then)|,")
        is_cued = self.on_a_route or sheet.is_answer(start) or self._follows(":")
        # A form has named the goal, so a town in the prose is a wish for the stay there.
        labelled = (m.span[0] for m in known if sheet.before(m.span[0], "[a-z]+:"))
        goals = (at for at in labelled if not sheet.before(at, ORIGIN_CUE))
        self._is_beside_a_form = any(sheet.sentence(goal)[1] <= start for goal in goals) and not is_cued
        self.goes_elsewhere = any(not sheet.before(m.span[0], ORIGIN_CUE) for m in (*known, *found))

    def _follows(self, pattern: str) -> bool:
        return bool(self.sheet.before(self.span[0], pattern))

    def _is_origin(self) -> bool:
        return self._follows(ORIGIN_CUE) and not self._follows(
            r"(?:away|far|walk|minutes|apart|view|leave out) from(?: the)?"
        )

    def _is_sure(self) -> bool:
        opens_a_route = self.sheet.after(self.span[1], r"(?:to|>) \w+") and self.sheet.opens_sentence(self.span[0])
        return self.on_a_route or self._follows(SURE_CUE) or bool(opens_a_route)

    def _is_likely(self) -> bool:
        return (
            self.in_a_list or self._follows(GOAL_CUE) or self.sheet.opens_sentence(self.span[0]) or self._follows(",")
        )

    def as_mention(self, gazetteer: Gazetteer) -> Mention | None:
        sheet, span, is_town = self.sheet, self.span, is_real_town(self.key)
        if self._follows(rf"{PERSON}|listen\w* to"):
            return None
        if self.key in ("airport", "station", "tbd", "tbc", "tba") or names_a_dish(sheet, span):
            return None
        if self.key in EVERYDAY_NAMES and self._follows("the") and not sheet.is_capital(span[0]):
            return None
        if is_everyday(self.key) and not (is_town and self._is_sure()):
            return None
        slip = gazetteer.near_spelling(self.key)
        if slip and (self._is_sure() or self._is_likely() or sheet.is_capital(span[0])):
            cities = tuple(gazetteer.cities.get(slip, ()))
            return Mention(span, sheet.quote(span), cities, gazetteer.regions.get(slip), respelt=True)
        if self._is_beside_a_form:
            return None
        if (is_town and self._fits_a_town()) or self._fits_any_name():
            return Mention(span, sheet.quote(span))
        return None

    def _fits_a_town(self) -> bool:
        """The name of a real town needs less around it."""
        if self._is_sure() or self._is_their_home():
            return True
        if not self._is_likely():
            return False
        if self.in_a_list or not self.goes_elsewhere:
            return True
        start = self.span[0]
        is_a_stay = self._follows("in") and self.sheet.within(self.sheet.sentence(start), _OF_A_STAY)
        is_cued = is_a_stay or self._follows(r"to|then|visit\w*") or self.sheet.is_answer(start)
        return self.sheet.is_capital(start) and bool(is_cued)

    def _is_their_home(self) -> bool:
        sheet, (start, end) = self.sheet, self.span
        return sheet.is_capital(start) and bool(
            sheet.after(end, SAID_TO_BE_HOME) or remark_at(sheet, start, "home_town", SURE)
        )

    def _fits_any_name(self) -> bool:
        if self._follows("the"):
            return False
        if self.on_a_route or self._follows(r"\d+ (?:days?|nights?) in"):
            return True
        if self.goes_elsewhere or (self.known_count > 1 and self._follows("visit")):
            return False
        return self._is_sure() or self._follows("in|to|visit") or self.sheet.is_answer(self.span[0])
