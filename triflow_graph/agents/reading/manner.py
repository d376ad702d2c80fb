"""The pace of the days, and wheelchair access."""

import datetime as dt
import re
from collections.abc import Iterator

from triflow_graph.agents.reading.notes import Notes, Said
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.stance import Stances
from triflow_graph.domain.request import TimeRange
from triflow_graph.domain.rules import StepFree
from triflow_graph.text.lists import table

_PACES = table(
    """relaxed: relaxed, relaxing, leisurely, laid back, laidback, easygoing, easy going, unhurried, take it easy,
    take it slowly, take things slowly, taking it slow, taking things slowly,
    take it slow, taking it easy, take things slow, take things easy, slow paced, chill, chilled, low key, downtime,
    lazy, restful, take our time; intensive: intensive, intense, packed, jam packed, action packed, fast paced,
    whirlwind, as much as possible, rush, rushed, as much as we can, as much as i can, hectic, cram, crammed, rushing,
    pack in, pack it in, full on, strenuous, tiring, exhausting, special forces, special forces style, college
    student special forces, student special forces, commando style"""
)
_BESIDE_PACE = table(
    """relaxed: slow, easy, gentle, light, slower; moderate: moderate, medium, balanced, steady, normal, average,
    moderately; intensive: fast, busy, full, brisk, quick, tight, ambitious, high, active"""
)
_PACE = r"paced?|tempo|intensity|schedule|itinerary|days|rhythm"
_ANY_PACE = _PACES | _BESIDE_PACE
_PACE_IS = rf"(?:{_PACE}|keep (?:it|things))(?: (?:should|must|be|is|to|fairly|quite|very|pretty|nice and|level)|:)*"
_NO_PACE = r"hotels?|restaurants?|bars?|lunch|hour|atmosphere|vibe|places?|budget|price\w*|dinner|spa"
_NEITHER = r"(?:neither|not too) (?:\w+ ){1,2}?(?:nor|or|and not|but not) (?:too )?\w+|not too \w+, not too \w+"
_NOT_TIRED = (
    r"not(?: (?:want|like|to|be|get|feel|end up|make|us|me|them))* (?:too|very|overly) (?:tired|exhausted)(?! to)"
)
_MANY_SIGHTS = r"as many (?:attractions|sights|places|things|(?:scenic|tourist) spots) as (?:possible|(?:i|we) can)"
_FEW_SIGHTS = (
    r"(?:(?:not|no need)(?: (?:want|need|to|see|visit|do|plan|arrange|include|schedule|for))*"
    r" (?:too many|so many|many|a lot of|too much)|(?:only|just) a few|(?<!a )few)"
    r" (?:attractions|sights|sightseeing|(?:scenic|tourist) spots|activities)(?! (?:with|that|which|for|like))"
)
_MOSTLY = r"mostly|mainly|largely|preferably|ideally|(?:where|if|when|as (?:much|far) as) possible"
_FREE_SIGHTS = r"free (?:stuff|things(?: to do)?|sights|attractions|activities|museums)"
_LEANINGS = (
    rf"(?:(?:{_MOSTLY}|prefer|lots of|plenty of) )?(?<!-){_FREE_SIGHTS}(?: (?:{_MOSTLY}))?"
    r"|(?:just|only|mainly|mostly|purely) (?:(?:there|going) )?(?:to eat(?= ?[,.;!]|\Z)|for the (?:food|eating))"
    r"|(?:food|eating) (?:trip|weekend|holiday)|(?:is )?all about (?:the )?(?:food|eating)"
)
_OLD_AGE = (
    r"(?:both|all|is|are|aged)(?: (?:both|all|well))? (?:(?:over|above|about|around|nearly) [7-9]\d(?: years old)?"
    r"|in their (?:(?:early|mid|late)[- ])?(?:[7-9]0s|seventies|eighties|nineties))(?= ?[,.;!)]|\Z| and| so)"
)
_EARLY_START, _EARLY_DEPARTURE = dt.time(7), dt.time(8)
# Nobody asks for these, so they give a pace only where they are refused.
_UNWELCOME = ("tiring", "exhausting", "rush", "rushed", "rushing")
_TEMPERS = ("easygoing", "easy going", "laid back", "laidback")
_OF_A_PERSON = r"(?:i am|we are|s?he is|(?:my|our) \w+ (?:is|are))(?: (?:both|all|pretty|fairly|quite|very|really))*"
_ASKS_IF_IT_IS = r"(?:^|(?<=[.,;!?\n] )|(?<=\n)|(?:is|would|will|does) (?:\w+ ){1,4})(?:a bit |way )?too"
_SEES = (
    r"(?:see|seeing|do|doing|visit\w*|explor\w+|experienc\w+|cover\w*|sightsee\w*|play|tour|(?:fit|pack|cram|squeez"
    r"|tak|get)\w*(?: in)?)(?: (?:the (?:city|town|sights)|around|it|sights|attractions))?"
)
_OF_ANOTHER_TRIP = r"(?:was|were|felt|found (?:it|that))(?: (?:too|so|very|really|a bit|rather|quite|all))*"
_ACCESS = (
    r"wheel ?chairs?(?:[- ](?:access\w*|friendly|users?|bound))?|step[- ]free(?: access)?|mobility scooter"
    r"|(?:disabled|handicap(?:ped)?|disability|ada)[- ]access\w*|barrier[- ]free"
    r"|(?<!easily )accessible(?! (?:by|from|via))"
)


def read_manner(notes: Notes) -> None:
    _read_pace(notes)
    _read_old_age(notes)
    _read_access(notes)
    _read_leanings(notes)


def _read_old_age(notes: Notes) -> None:
    """ "Both over 70" asks for a relaxed pace, unless another is given."""
    sheet = notes.sheet
    for match in sheet.find(_OLD_AGE, "over above their about around aged near"):
        sheet.take(match)
        if "pace" not in notes.values:
            notes.set("pace", "relaxed", match.span())
            notes.assumptions.append(f'"{sheet.quote(match.span())}" is taken to call for a relaxed pace.')


def _read_leanings(notes: Notes) -> None:
    """They set no limit, and are made of words that would otherwise pass for idle."""
    for match in notes.sheet.find(_LEANINGS, "free eat food"):
        notes.add("wishes", notes.sheet.quote(match.span()), match.span())


def _start_early(notes: Notes, span: Span) -> None:
    """Hours that were stated stand."""
    values = notes.values
    if not values.keys().isdisjoint(("not_before", "leave_window", "arrive_by", "arrival")):
        return
    notes.set("not_before", _EARLY_START, span)
    meaning = f"days that start from {_EARLY_START:%H:%M}"
    if "origin" in values:
        notes.set("leave_window", TimeRange(latest=_EARLY_DEPARTURE), span)
        meaning += f", and leaving home by {_EARLY_DEPARTURE:%H:%M}"
    notes.assumptions.append(f'"{notes.sheet.quote(span)}" is taken to mean {meaning}.')


def _read_pace(notes: Notes) -> None:
    sheet = notes.sheet
    paces = [*_between_two_paces(sheet), *_paces_by_amount(sheet), *_named_paces(notes)]
    values = {said.value for said in paces}
    if len(values) > 1 and "moderate" in values and not sheet.is_answer(paces[-1].span[0]):
        paces = [said for said in paces if said.value == "moderate" or not sheet.within(said.span, "not|no|nothing")]
    if chosen := notes.settle(paces, "the pace"):
        notes.set("pace", chosen.value, chosen.span)
        if chosen.value == "intensive" and (drill := sheet.anywhere("special[- ]forces|commando")):
            _start_early(notes, drill.span())


def _between_two_paces(sheet: Sheet) -> Iterator[Said[str]]:
    """ "Neither rushed nor lazy"."""
    for match in sheet.find(_NEITHER, "neither too"):
        if len({_ANY_PACE.get(word) for word in re.findall(r"\w+", match[0])} - {None}) == 2:
            sheet.take(match)
            yield Said("moderate", match.span())


def _paces_by_amount(sheet: Sheet) -> Iterator[Said[str]]:
    for match in sheet.find(rf"{_FEW_SIGHTS}|{_NOT_TIRED}|(?P<many>{_MANY_SIGHTS})", "many lot few much tired exhaust"):
        if not (match["many"] and sheet.before(match.start(), r"(?:no|not)(?: \w+){0,4}")):
            sheet.take(match)
            yield Said("intensive" if match["many"] else "relaxed", match.span())


def _named_paces(notes: Notes) -> Iterator[Said[str]]:
    sheet, stances = notes.sheet, Stances(notes.sheet)
    for phrase, span in sheet.phrases(_ANY_PACE):
        noun = sheet.after(span[1], rf"-?(?:in )?(?:{_PACE})") or sheet.before(span[0], _PACE_IS)
        if not _is_of_the_days(sheet, phrase, span, has_noun=bool(noun)):
            continue
        pace, stance = _ANY_PACE[phrase], stances.of(span)
        if phrase in _UNWELCOME and stance != "refuse":
            continue  # "the flight is tiring" asks for no more
        if stance == "unclear" or (stance == "refuse" and pace != "intensive"):
            notes.cannot_use(span)
        elif stance != "either":
            yield Said("relaxed" if stance == "refuse" else pace, (min(span[0], stances.start), span[1]))
        sheet.take(span, noun)


def _is_of_the_days(sheet: Sheet, phrase: str, span: Span, *, has_noun: bool) -> bool:
    """Not so in "a relaxed restaurant", "the budget is moderate" or "by metro as much as possible"."""
    if sheet.after(span[1], _NO_PACE) or sheet.before(span[0], _OF_ANOTHER_TRIP):
        return False
    if not has_noun and _is_incidental(sheet, phrase, span):
        return False
    if phrase.startswith("as much"):
        return bool(sheet.before(span[0], _SEES))
    if phrase == "moderate" and not has_noun:
        return not sheet.before(span[0], rf"(?:{_NO_PACE}|costs?)(?: (?:is|are|should|be|fairly|quite)|:)*")
    return has_noun or phrase in _PACES


def _is_incidental(sheet: Sheet, phrase: str, span: Span) -> bool:
    """A temper, a question such as "is that too packed?", or haste over one sight or on the road."""
    if phrase in _TEMPERS:
        return bool(sheet.before(span[0], _OF_A_PERSON) and not sheet.after(span[1], "travelers?"))
    if sheet.before(span[0], _ASKS_IF_IT_IS) and sheet.low[slice(*sheet.sentence(span[0]))].endswith("?"):
        sheet.take(span)
        return True
    if phrase not in ("rush", "rushing"):
        return False
    is_of_one_thing = sheet.is_capital(span[1] + 1) or sheet.after(span[1], "home|back|there|to the")
    return bool(is_of_one_thing or sheet.before(span[0], "rather than|instead of"))


def _read_access(notes: Notes) -> None:
    sheet, stances = notes.sheet, Stances(notes.sheet)
    for match in sheet.find(_ACCESS, "wheel step mobility access barrier"):
        sheet.take(match)
        if match[0].startswith("step") and any(draft.kind is StepFree for draft in notes.drafts):
            continue  # for a pushchair
        if stances.of(match.span()) in ("want", "unclear"):
            notes.set("wheelchair", True, match.span())
