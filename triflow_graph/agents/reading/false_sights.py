"""Names and themes that look like something to see, and are not wished for."""

import re

from triflow_graph.agents.reading.insisting import (
    is_a_story,
)
from triflow_graph.agents.reading.kin import HOST, PEOPLE
from triflow_graph.agents.reading.mentions import names_a_dish
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.stance import Stances, is_only_spoken_of
from triflow_graph.agents.reading.statements import Findings
from triflow_graph.agents.reading.topics.bed_cues import A_HOST
from triflow_graph.agents.reading.topics.hotels import HOTEL
from triflow_graph.agents.reading.topics.timed_words import MEAL_NAMES
from triflow_graph.agents.reading.vocabulary import (
    CHATTER,
    CUISINES,
    DISHES,
)

LIKE = (
    r"interest(?:ed|s)?(?: (?:in|are|include))?(?: (?:exploring|seeing|visiting))?|into|lov(?:e|es|ing)"
    r"|(?<!looks )(?<!look )(?<!sounds )(?<!seems )(?<!feels )(?<!feel )likes?"
    r"|enjoys?|fans? of|keen on|fond of|passion(?:ate)? (?:for|about)|focus\w* on|mad about|big on|adore"
)
LEAD_IN = (
    r"(?:(?::| is| are)? (?:an?|the|some|lots of|plenty of|a few|a bit of|at least 1|both|all|any|its|good|famous"
    r"|local|old))*:?"
)
AFTER_ITEM = r"[,.;:!?()/\n-]|\Z|\0|and|or|is|are|as|in|on|at|with|while|please|too|for|but|must|has|have|would|if"
# These take place at an hour of their own, and no place is called by them.
_HAPPENING = r"raising|lowering|changing|feeding|ceremony|parade|procession|fireworks|eclipse|aurora|regatta"
_ON_STAGE = r"shows?(?! (?:me|us|the))|musicals?|concerts?|games?|match(?:es)?"
_A_GIG = r"an? (?:\w+ )?(?:show|concert|gig|musical|match|game)"
_DRINKS = ("tea", "coffee", "beer", "wine")
NAMED = ("name", "landmark")
_BESIDE = (
    r"(?:near|close to|next to|by|from|overlooking|view of|distance (?:of|to)|opposite|stay\w* (?:in|on))(?: an?| the)?"
)
_NOT_BESIDE = r"(?:stop by|away from|(?:see|enjoy|admire) the (?:night )?views? (?:of|from))(?: the)?"
IS_DROPPED = (
    r"(?:can|could|may) (?:go|be (?:dropped|skipped|cut|left out))(?= ?[,.;!)\n]|\Z| though| too| as well)"
    r"|(?:we|i) (?:can|could) (?:skip|drop|miss|(?:do|live) without)(?= ?[,.;!)\n]|\Z)"
)
_RULED_OUT = r"(?:avoid\w*|skip\w*|not|no|except|but|drop|remove|without|out)(?: for)?:?(?: the)?"
_OF_ANOTHER_THING = (
    rf"(?:{HOTEL}|rooms?)(?: \w+){{1,3}} have(?: an?)?|(?:might|may|maybe|perhaps) (?:visit|see) an?(?: old)?"
)


def is_their_hotel(notes: Notes, found: Findings, span: Span, kind: str) -> bool:
    """Pins a lodging that the data knows, unless the words are against it."""
    sheet, name = notes.sheet, notes.sheet.quote(span)
    sentence = sheet.sentence(span[0])
    of_a_stay = r"stay\w*|book\w+|paid|rooms?|sleep\w*|hotel|put\w* (?:me|us)|check\w* in\w*|reserv\w+|accommodation"
    if kind not in NAMED or not sheet.within(sentence, rf"{of_a_stay}|(?:am|are|be) at"):
        return False
    if (
        sheet.within(sentence, r"no|not|never|avoid|except|near|than|or|recommend\w*|suggest\w*")
        or found.places.kind_of(name) != "lodging"
    ):
        return False
    notes.add("pinned", name, span)
    sheet.take(sheet.left(sheet.clause(span[0]), r"(?:booked|paid|reserved)(?: for)?"))
    return True


def is_why_they_take_the_train(sheet: Sheet, scenery: Span) -> bool:
    lead = sheet.sentence(scenery[0])[0], scenery[0]
    return bool(sheet.within(lead, "train|rail") and sheet.before(scenery[0], "(?:for|gets? to see|can see) the"))


def only_says_where(sheet: Sheet, span: Span, cue: str | None) -> bool:
    if cue == "roam" and sheet.before(span[0], r"(?:not|never)(?: \w+){0,2} walk\w* \w+(?: the)?"):
        return True  # it is the walking that is refused
    is_a_question = sheet.before(span[0], "is|are") and sheet.after(span[1], r"free ?\?")
    if sheet.before(span[0], r"(?:1st|2nd|last|only) (?:ever )?(?:trip|visit|time) (?:to|in)(?: the)?"):
        return True  # "their first trip to Europe"
    if is_a_question or sheet.after(span[1], r"(?:is|are|will be) (?:closed|shut)"):
        return True
    return bool(sheet.before(span[0], _BESIDE)) and not sheet.before(span[0], _NOT_BESIDE)


def is_no_sight(notes: Notes, span: Span, kind: str) -> bool:
    """A dish that is named after a town, a drink, a person, or something that happens."""
    sheet, words = notes.sheet, notes.sheet.quote(span)
    if kind in NAMED and (words in notes.values.get("destinations", ()) or names_a_dish(sheet, span)):
        return True
    is_one_word = kind in NAMED and " " not in words
    if is_one_word and sheet.after(span[1], "|".join(DISHES)) and not sheet.before(span[0], "see|visit|to|at|in"):
        sheet.take(span)  # the style of a dish that was read
        return True
    if kind == "name" and words.lower() in CUISINES and sheet.after(span[1], r"opera|theat\w+|danc\w+|shows?|films?"):
        return True  # it only says of which country
    if (kind == "name" and sheet.after(span[1], _ON_STAGE)) or (kind == "words" and sheet.before(span[1], _A_GIG)):
        return True  # "Broadway shows"
    if kind != "theme" and sheet.before(span[0], rf"(?:my|our) (?:\w+ )?{HOST}(?<!s)") and " " not in words:
        return True  # "my colleague Anna"
    last_word = words.lower().split()[-1]
    if kind == "words" and re.fullmatch(A_HOST, last_word):
        return True  # "an old bandmate"
    if kind == "words" and sheet.within(span, _HAPPENING) and not sheet.before(span[0], rf"(?:{LIKE}){LEAD_IN}"):
        return True
    return (
        kind == "words" and (last_word in PEOPLE or last_word in _DRINKS or words in CHATTER)
    ) or words.lower() in PEOPLE


def is_asked_about(sheet: Sheet, span: Span, kind: str, cue: str | None, stances: Stances) -> bool:
    """The less that is known of the words, the more must stand around them."""
    if kind == "words":
        return _fills_its_place(sheet, span, cue)
    if kind == "setting":
        if sheet.within(span, "views?") and sheet.within(sheet.clause(span[0]), rf"{HOTEL}|rooms?|restaurants?|with"):
            return False
        return cue in ("must", "see", "like") or " " in sheet.low[slice(*span)]
    if kind == "name":
        is_ruled_out = sheet.before(span[0], _RULED_OUT) or stances.follows_refusal(span)
        return bool(cue or is_ruled_out or (sheet.after(span[1], IS_DROPPED) and sheet.after(span[1], "we|i")))
    if kind == "theme":
        is_counted = sheet.before(span[0], r"\d+") and not sheet.after(span[1], "lovers|buffs|fans|nerds|enthusiasts")
        return not (is_counted or is_only_spoken_of(sheet, span) or _is_incidental(sheet, span, cue))
    return True


def _is_incidental(sheet: Sheet, theme: Span, cue: str | None) -> bool:
    """A word for a kind of sight that is part of a story, or is somebody's own."""
    lead = sheet.clause(theme[0])[0], theme[0]
    if cue:
        return False
    return bool(sheet.before(theme[0], rf"(?:my|our|his|her|their) {HOST}'?s?|lug\w*|carry\w*")) or is_a_story(
        sheet, lead
    )


def _fills_its_place(sheet: Sheet, span: Span, cue: str | None) -> bool:
    """Unknown words are a thing to see only as a whole item of a list of such things."""
    start, end = span
    if sheet.is_taken(start) or not sheet.after(end, AFTER_ITEM) or sheet.before(start, _OF_ANOTHER_THING):
        return False
    if cue == "like":
        return not sheet.within(span, rf"{MEAL_NAMES}|afterwards|beforehand")
    if sheet.before(start, r"(?:i|we|he|she|they|both|all|who) work in"):
        return False  # their trade, and no "work in a museum"
    return cue not in (None, "roam") or bool(sheet.before(start, r"(?:avoid|skip)\w*(?: the)?"))
