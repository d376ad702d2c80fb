"""Words about the asking itself, and what is left of a remark that was understood. Neither needs a warning."""

import re

from triflow_graph.agents.reading.background import MAY_MATTER
from triflow_graph.agents.reading.gist import SURE, Meaning, gist_of
from triflow_graph.agents.reading.kin import PEOPLE
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.relevance import is_common
from triflow_graph.agents.reading.sheet import TAKEN, Sheet, Span
from triflow_graph.agents.reading.vocabulary import CHATTER, is_filler
from triflow_graph.text.lists import words

_OF_THE_ASKING = words(
    """sanity reality check logistics insane mad nuts daft bonkers ambitious optimistic weird odd strange dumb obvious
    gratefully received grateful hive wisdom experts knowledgeable inspiration guidance opinions query attempt
    spreadsheet novice amateur skills research zero blank slates wide genuinely literally precisely truly seriously
    obviously admittedly embarrassingly oddly tbh imo lmao problem trouble snag bonus reason reasons whole
    hear sketch talked realised realized figured occurred admitted learned squeeze squeezing somebody
    mums dads peeps g guys non negotiable nervous anxious terrified worried further
    exact stick aiming accordingly remainder remaining program programme schedule usual normally generations twosome
    backpacking backpacker"""
)
# Beside one of these, a denial says only that nothing is known or settled.
_OF_NOT_KNOWING = words(
    """idea clue know knows sure care mind fussy picky fussed bothered matter matters agree agreed decide decided
    picked chosen settled tied talked discussed looked planned fixed ask"""
)
_DENIALS = words("no not never nothing none neither")
_AN_ADULT_S_AGE = r"(?:[2-5]\d ?[fm]|[fm] ?[2-5]\d|i am (?:1[89]|[2-5]\d))\W*"
_TO_THE_FORUM = (
    r"(?:(?:[a-z]+ )?(?:student|nurse|teacher|backpacker) here|(?:hello, )?sorry for my english|(?:please )?be gentle"
    r"|what (?:should|would) (?:not )?(?:we|i|you) (?:not )?miss|let alone [a-z ]+|never done (?:it|this) before)\W*"
)
_ASKS_ANYBODY = r"(?:can|could|hoping|hope) (?:some|any)(?:one|body)"
_MOST_LEFT = 3  # words; more may well be a second request
# The fields and the kinds of rule that show each meaning to have been acted on.
_ACTED_ON: dict[Meaning, set[str]] = {
    "anywhere": {"anywhere"},
    "barred_dates": {"window"},
    "date_window": {"window"},
    "drive_limit": {"drive_limit"},
    "ends_in": {"ends_in"},
    "home_by": {"home_by"},
    "no_flying": {"banned_modes"},
    "no_stairs": {"no_stairs"},
    "one_way": {"one_way"},
    "own_bed": {"own_bed"},
    "stops_on_the_way": {"on_the_way"},
    "walk_day": {"walk_limit"},
}


def is_about_the_asking(notes: Notes, span: Span) -> bool:
    """ "Quick sanity check", "we have not settled on a town", "(28F)"."""
    sheet, left = notes.sheet, _left(notes.sheet, span)
    if sheet.joins(*span, _AN_ADULT_S_AGE) or sheet.joins(*span, _TO_THE_FORUM):
        return True
    said = set(re.findall(r"\w+", sheet.rest[slice(*span)]))
    is_unsure = said & _OF_NOT_KNOWING and said & _DENIALS
    harmless = _OF_THE_ASKING | _OF_NOT_KNOWING | _DENIALS if is_unsure else _OF_THE_ASKING
    return harmless.issuperset(left) and bool(left or sheet.within(span, _ASKS_ANYBODY))


def repeats_what_was_read(notes: Notes, span: Span) -> bool:
    """Whether the clause means something that the request already holds, and adds no figure, name or rare word."""
    sheet = notes.sheet
    has_a_name = any(
        span[0] <= at < span[1] and sheet.rest[at] not in (TAKEN, "i") and not sheet.opens_sentence(at)
        for at in sheet.capitals
    )
    left = _left(sheet, span)
    if has_a_name or any(word[0].isdigit() or word in PEOPLE or not is_common(word) for word in left):
        return False
    if len(left) > _MOST_LEFT or sheet.within(sheet.clause(span[0]), rf"and|with|plus|doctor|{MAY_MATTER}"):
        return False
    gist = gist_of(sheet, sheet.clause(span[0]))
    read = notes.topics_read()
    return gist.chance >= SURE and not read.isdisjoint(_ACTED_ON.get(gist.meaning, ()))


def _left(sheet: Sheet, span: Span) -> list[str]:
    found = re.findall(r"\w+", sheet.rest[slice(*span)])
    return [word for word in found if not (is_filler(word) or word in CHATTER)]
