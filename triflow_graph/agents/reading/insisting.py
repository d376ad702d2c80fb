"""Sights that are wanted though no "see" stands before them: the data knows the name, or later words insist."""

import re

from triflow_graph.agents.reading.background import Aside
from triflow_graph.agents.reading.known_places import KnownPlaces
from triflow_graph.agents.reading.landmarks import proper_names
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.relevance import tells_of_the_past
from triflow_graph.agents.reading.remarks import is_a_fact
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.topics.bed_cues import DWELLING
from triflow_graph.text.calendar import WEEKDAY

_POINTS_BACK_AT_IT = (
    r"(?:that|it|they|those) (?:\w+ly )?(?:(?:has|have|needs?) to|must) (?:happen|go in|be in(?:cluded| there)?)"
    r"|(?:that|it) is (?:an? (?:\w+ )?must|non-? ?negotiable)|insists? on(?= ?[,.;!]|\Z)"
    r"|(?:have to|has to|must) (?:see|do|visit)(?: it| them)?(?= ?[,.;!]|\Z)"
    r"|(?:wants?|like|love|keen|hop\w+|ha(?:ve|s)|needs?) to"
    r" (?:go there|go back to it|(?:see|visit) (?:it|them)|put that right)"
)
# Leaving it out is what they do not want.
_A_REGRET = (
    r"(?:(?:not|never) forgive \w+|shame|pity|crime|gutted|sad|upset|disappointed|devastated|heartbroken|mad"
    r"|silly|hate) (?:if (?:i|we)|to) (?:skip\w*|miss\w*|le(?:ft|ave) out|did not (?:see|visit|do|go to))(?: the)?"
    r"|can not (?:go|come|visit|be)(?: \w+){1,3} and not (?:see|visit|do|have|try|go to)(?: the| an?)?"
)
_SAYS_WHERE = r"(?:at|in|outside|inside|behind|past|via|around|off|towards?|than|called|named|near|by|from)(?: the)?"
_FAVOUR = (
    r"promis\w+|wants?|wanted|keen|lov(?:es?|ing)|(?:would|i|we) like|insist\w*|list|reason|excit\w+|dream\w*|heart"
    r"|favou?rite|priority|highlight|obsessed|fans?|hop(?:e|es|ing)|forward|desperate|begging|on about|must|essential"
    r"|amazing|wonderful|stunning|brilliant|fantastic|lovely|beautiful|great|nice|fun|appeals|all i ask"
)
_ANOTHER_ERRAND = r"work\w*|lives?|living|meet\w*|stay\w*|hotel|arriv\w+|leav\w+|start\w*|office|before|after"
_LUKEWARM = (
    r"no|not|never|nothing|nobody|neither|nor|maybe|might|perhaps|worth|or|clos\w+|shut|too|already|was|were|seen|done"
    r"|enough|can wait|optional|next (?:time|trip)|off"
)

_A_BED_ON_OFFER = (
    rf"(?:i|we) have been (?:lent|loaned|offered|given)(?: \w+){{1,4}} {DWELLING}"
    r"|(?:is|are) letting (?:me|us) (?:stay|sleep|crash)"
)
_A_RANGE_OF_HOURS = r"\d\d?(?::\d\d)?(?: ?[ap]m)? ?(?:-|to|until) ?\d\d?(?::\d\d| ?[ap]m)"


def insistence_after(sheet: Sheet, end: int) -> re.Match[str] | None:
    """ "Kiasma is top of her list, so that must go in"."""
    cue = sheet.within((end, sheet.sentence(end)[1]), _POINTS_BACK_AT_IT)
    return None if not cue or sheet.within((end, cue.start()), "not|no|never|nobody|none|but") else cue


def regret_before(sheet: Sheet, start: int) -> re.Match[str] | None:
    """ "He would never forgive us if we skipped the zoo"."""
    is_resigned = sheet.within((start, sheet.sentence(start)[1]), "but")
    return None if is_resigned else sheet.before(start, _A_REGRET)


def is_named_as_a_wish(sheet: Sheet, name: Span, places: KnownPlaces) -> bool:
    """A sight of the data, in a clause that favours it, with no doubt and no story."""
    clause = sheet.clause(name[0])
    if sheet.before(name[0], _SAYS_WHERE) or not any(
        sheet.within(side, _FAVOUR) for side in ((clause[0], name[0]), (name[1], clause[1]))
    ):
        return False
    is_a_question = sheet.low[: sheet.sentence(name[0])[1]].endswith("?")
    if is_a_question or not is_a_fact(sheet, name) or sheet.left(clause, rf"{_ANOTHER_ERRAND}|{_LUKEWARM}"):
        return False
    return not is_a_story(sheet, clause) and places.has_sight(sheet.quote(name))


def is_a_story(sheet: Sheet, span: Span) -> bool:
    """Whether the last verb in these words tells of the past: "ever since I read the Moomin books"."""
    last_part = sheet.low[slice(*span)].rpartition(" and ")[2]
    verbs = re.findall(r"\b(?:i|we|he|she|they) (?:all |both |once |just )?([a-z]+)", last_part)
    if not verbs or verbs[-1] in ("promised", "wanted", "hoped", "wondered", "thought", "need", "said", "decided"):
        return False
    return tells_of_the_past(verbs[-1])


def without_wishes(sheet: Sheet, asides: list[Aside]) -> list[Aside]:
    """Gives back the remarks that only read like a story: "both are musts", a bed, the end of a list."""
    wishes = [one for one in asides if _is_a_wish(sheet, one.span)]
    for wish in wishes:
        sheet.release(wish.span)
    return [aside for aside in asides if aside not in wishes]


def _is_a_wish(sheet: Sheet, span: Span) -> bool:
    if sheet.after(span[0], r"(?:i am |we are )?staying with"):
        return not tells_of_the_past(sheet.low[sheet.sentence(span[0])[0] : span[0]]) and is_a_fact(sheet, span)
    if sheet.within(span, "musts") or _goes_on_with_a_list(sheet, span):
        return True
    return is_a_fact(sheet, span) and _is_an_arrangement(sheet, span)


def _is_an_arrangement(sheet: Sheet, span: Span) -> bool:
    """A bed that is on offer, an order for a hotel, or hours on a named day."""
    sentence = sheet.sentence(span[0])
    if sheet.within(sentence, r"was|were|ago|every week|(?:at|back) home|normally"):
        return False
    if sheet.within(span, _A_BED_ON_OFFER) or sheet.after(span[0], r"(?:book|find|get)(?: me| us)? an? (?:\w+ )?hotel"):
        return True
    return bool(sheet.within(span, WEEKDAY) and sheet.within(sentence, _A_RANGE_OF_HOURS))


def _goes_on_with_a_list(sheet: Sheet, span: Span) -> bool:
    if not sheet.before(span[0], r"(?:wants?|see|visit|include|like) (?:the )?[\w ,]+,"):
        return False
    has_a_verb = sheet.within(span, "i|we|he|she|they|it|is|are|has|have") or tells_of_the_past(sheet.low[slice(*span)])
    return not has_a_verb and any(span[0] <= at < span[1] for at in sheet.capitals)


def read_sights_in_stories(notes: Notes, places: KnownPlaces, asides: list[Span]) -> None:
    """ "A colleague went last year and raved about Amos Rex, so we want to go there"."""
    sheet = notes.sheet
    for aside in asides:
        sentence = sheet.sentence(aside[0])
        if not sheet.within(sentence, _POINTS_BACK_AT_IT):
            continue
        with sheet.hiding([]):
            sheet.release(aside)
            uncapitalised = sheet.all_left(sentence, r"\w+ (?:zoo|aquarium|castle|cathedral|museum)")
            names = proper_names(sheet, sentence) or [name.span() for name in uncapitalised]
        name = names[-1] if names else None
        if not name or not aside[0] <= name[0] < aside[1] or not places.has_sight(sheet.quote(name)):
            continue
        cue = insistence_after(sheet, name[1])
        if cue and sheet.quote(name) not in notes.values.get("avoid", ()):
            notes.add("must_see", sheet.quote(name), name)
            notes.act_on((aside[0], cue.end()))
            sheet.take(cue)
