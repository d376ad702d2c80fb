"""Kinds of sight and food that no word list has, but the destination's data does: "red tourism", "local food"."""

import re
from collections.abc import Iterator

from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.known_places import KnownPlaces
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.spelling import key_of
from triflow_graph.agents.reading.stance import Stances, is_only_spoken_of
from triflow_graph.agents.reading.vocabulary import CUISINES, DIETS, DISHES, is_everyday, is_filler
from triflow_graph.domain.rules import Extra

_OF_SEEING = (
    r"see|seeing|visit\w*|tour\w*|explor\w+|experienc\w+|enjoy\w*|feel|appreciate|admire|stroll\w*|wander\w*|go|going"
    r"|likes?|loves?|prefers?|interest\w*|learn|want\w*|hop\w+|avoid|skip|recommend|hates?|dislikes?"
)
_DISHES = r"cuisines?|foods?|dish(?:es)?|special(?:i?ty|i?ties)|delicac(?:y|ies)|flavou?rs?|snacks?|eats|fare"
_OF_EATING = (
    rf"foodies?|culinary|gourmets?|eat\w*|try|tast\w+|sampl\w+|savou?r\w*|din(?:e|ing)|drink\w*|{_DISHES}|restaurants?"
)
_OF_A_DISH = r"breakfast|lunch|dinner|noodles|soup|tea|must"
_TYPICAL = r"local|regional|traditional|authentic|special|specialty|characteristic|famous|signature|unique|typical"
_AT_BREAKFAST = (
    r"(?:(?:for|at) breakfasts?|breakfasts?)(?: (?:every|each) (?:day|morning)| daily)?"
    r"|(?:every|each|1|in the) mornings?"
)
_LOVES_FOOD = (
    r"foodies?|food lovers?|gourmets|eat\w* (?:my|our) way (?:through|around|round|across)"
    r"|(?:food|eating|culinary|gourmet) (?:trip|weekend|holiday)"
)
_WHERE_OR_WHEN = r"(?:near|close to|next to|from|overlooking|opposite|after|before)(?: an?| the)?"


def read_listed_food(notes: Notes, places: KnownPlaces) -> None:
    """Comes before the word lists: where the data knows Peking duck, that is not just any Chinese food."""
    sheet = notes.sheet
    is_of_food = sheet.anywhere(rf"{_OF_EATING}|{_OF_A_DISH}") or any(sheet.phrases(DISHES))
    has_a_rare_word = not all(map(is_everyday, re.findall(r"[a-z]{4,}", sheet.rest)))  # which may be a dish
    if not (is_of_food or (has_a_rare_word and places.dishes)) or not (kinds := places.kinds("restaurant")):
        return
    stances = Stances(sheet)
    found = [("local", span) for span in _local_food(notes) if "local" in kinds]
    found += [one for one in sheet.phrases(kinds) if one[0] != "local" and _is_news(one[0], notes)]
    for phrase, (start, end) in sorted(found, key=lambda one: one[1]):
        is_plainly_food = kinds[phrase] in places.dishes or phrase in DISHES or (is_of_food and " " in phrase)
        if not (is_plainly_food or sheet.within(sheet.sentence(start), _OF_EATING)):
            continue
        if is_only_spoken_of(sheet, (start, end)):
            continue
        noun = sheet.after(end, r"(?:cuisine|food|dishes|restaurants?)")
        span = start, noun.end() if noun else end
        stance = stances.of(span)
        if stance in ("want", "refuse"):
            notes.add("cuisines" if stance == "want" else "avoid_cuisines", kinds[phrase].title(), span)
        if stance == "want" and _has_a_morning(notes):
            _read_breakfast(notes, kinds[phrase], span)


def _read_breakfast(notes: Notes, food: str, span: Span) -> None:
    """As in "dim sum every morning", "noodles for breakfast" and "morning tea"."""
    when = notes.sheet.take_after(span[1], _AT_BREAKFAST)
    if not (when or notes.sheet.after(span[0], "morning|breakfast")):
        return
    said = span[0], when.end() if when else span[1]
    is_daily = bool(notes.sheet.within(said, "every|each|daily|mornings|breakfasts"))
    notes.drafts = [one for one in notes.drafts if not _is_the_same_breakfast(one, said)]
    notes.drafts.append(RuleDraft(Extra, said, {"what": "breakfast", "once": not is_daily, "food": food}))


def _is_the_same_breakfast(draft: RuleDraft, said: Span) -> bool:
    is_of_these_words = draft.span[0] < said[1] and said[0] < draft.span[1]
    return is_of_these_words and draft.values.get("what") == "breakfast" and not draft.days


def _has_a_morning(notes: Notes) -> bool:
    """One that starts in town, and in time for breakfast."""
    values = notes.values
    return "not_before" not in values and (values.get("days", 1) > 1 or values.keys().isdisjoint(("origin", "arrival")))


def _is_news(phrase: str, notes: Notes) -> bool:
    """Whether the data says more of it than the word lists do. A city's name is left to `_local_food`."""
    is_a_city = phrase in map(key_of, notes.values.get("destinations", ()))
    is_listed = phrase in CUISINES or phrase in DIETS
    return not (is_a_city or is_listed or is_filler(phrase))


def _local_food(notes: Notes) -> Iterator[Span]:
    """As in "local specialities" and "we are foodies". Snacks stay, to be read as a kind of their own."""
    sheet = notes.sheet
    for match in sheet.find(_LOVES_FOOD, "food gourmet eat culinary"):
        yield match.span()
    towns = "".join(f"|{key_of(city)}" for city in notes.values.get("destinations", ()))
    for dishes in sheet.find(_DISHES):
        lead = sheet.before(dishes.start(), rf"(?:local|regional{towns})(?:[- ](?:{_TYPICAL}|style|and|\w+ese))*")
        lead = lead or sheet.before(dishes.start(), r"(?:authentic|traditional|specialty|characteristic)")
        if lead and not dishes[0].startswith("snack"):
            yield lead.start(), dishes.end()
        elif lead:
            yield lead.start(), lead.end() - 1
        elif dishes[0].endswith("ies") and sheet.before(dishes.start(), r"the|some|its|their|try|taste|eat"):
            yield dishes.span()


def read_listed_sights(notes: Notes, places: KnownPlaces) -> None:
    """Comes after the word lists, and takes only what they left."""
    sheet = notes.sheet
    if not sheet.anywhere(_OF_SEEING):
        return
    stances, kinds = Stances(sheet), places.kinds("sight")
    for phrase, span in sheet.phrases(kinds):
        if _is_asked_about(sheet, span) and (stance := stances.of(span)) in ("want", "refuse"):
            notes.add("interests" if stance == "want" else "avoid", kinds[phrase], span)


def _ends_a_list(sheet: Sheet, span: Span) -> bool:
    """The "tea" of "gardens, West Lake and tea", where the item before has been read."""
    link = sheet.before(span[0], "and")
    return bool(link and sheet.is_taken(link.start() - 2) and sheet.after(span[1], r"[.,;!]|\Z"))


def _is_asked_about(sheet: Sheet, span: Span) -> bool:
    is_led = sheet.within((sheet.sentence(span[0])[0], span[0]), _OF_SEEING) or _ends_a_list(sheet, span)
    is_incidental = sheet.before(span[0], _WHERE_OR_WHEN) or sheet.before(span[0], r"lug\w*|carry\w*")
    return bool(is_led) and not (is_incidental or sheet.is_capital(span[0]))
