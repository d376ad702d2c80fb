"""The pace of the days, and wheelchair access."""

import re

from triflow_graph.agents.reading.notes import Notes, Said
from triflow_graph.agents.reading.stance import Stances
from triflow_graph.domain.rules import StepFree
from triflow_graph.text.lists import table

_PACES = table(
    """relaxed: relaxed, relaxing, leisurely, laid back, laidback, easygoing, easy going, unhurried, take it easy,
    take it slow, taking it easy, take things slow, take things easy, slow paced, chill, chilled, low key, downtime,
    lazy, restful, take our time; intensive: intensive, intense, packed, jam packed, action packed, fast paced,
    whirlwind, as much as possible, rush, rushed, as much as we can, as much as i can, hectic, cram, crammed, rushing,
    pack in, pack it in, full on, strenuous, tiring, exhausting"""
)
_BESIDE_PACE = table(
    """relaxed: slow, easy, gentle, light, slower; moderate: moderate, medium, balanced, steady, normal, average,
    moderately; intensive: fast, busy, full, brisk, quick, tight, ambitious, high, active"""
)
_PACE = r"paced?|tempo|intensity|schedule|itinerary|days|rhythm"
_FEW_SIGHTS = (
    r"(?:(?:not|no need)(?: (?:want|need|to|see|visit|do|plan|arrange|include|schedule|for))*"
    r" (?:too many|so many|many|a lot of|too much)|(?:only|just) a few|(?<!a )few)"
    r" (?:attractions|sights|sightseeing|(?:scenic|tourist) spots|activities)(?! (?:with|that|which|for|like))"
)
_UNWELCOME = ("tiring", "exhausting")
_NOT_SIGHTSEEING = r"taxis?|metro|subway|transport\w*|trains?|walk\w*|save|money|costs?|rest|relax|sleep"


def read_manner(notes: Notes) -> None:
    sheet, stances, paces = notes.sheet, Stances(notes.sheet), []
    for match in sheet.find(
        r"(?:neither|not too) (?:\w+ ){1,2}?(?:nor|or|and not|but not) (?:too )?\w+|not too \w+, not too \w+",
        "neither too",
    ):
        if len({(_PACES | _BESIDE_PACE).get(word) for word in re.findall(r"\w+", match[0])} - {None}) == 2:
            paces.append(Said("moderate", match.span()))
            sheet.take(match)
    for match in sheet.find(_FEW_SIGHTS, "many lot few much"):
        paces.append(Said("relaxed", match.span()))
        sheet.take(match)
    for phrase, span in sheet.phrases(_PACES.keys() | _BESIDE_PACE.keys()):
        noun = sheet.after(span[1], rf"-?(?:in )?(?:{_PACE})") or sheet.before(
            span[0],
            rf"(?:{_PACE}|keep (?:it|things))(?: (?:should|must|be|is|to|fairly|quite|very|pretty|nice and|level)|:)*",
        )
        if (not noun and phrase not in _PACES and phrase != "moderate") or sheet.after(
            span[1], r"hotels?|restaurants?|bars?|lunch|hour|atmosphere|vibe|places?|budget|price\w*|dinner|spa"
        ):
            continue
        if phrase.startswith("as much") and sheet.before(span[0], _NOT_SIGHTSEEING):
            continue
        pace, stance = _PACES.get(phrase) or _BESIDE_PACE[phrase], stances.of(span)
        if phrase in _UNWELCOME and stance != "refuse":
            continue  # "the flight is tiring" asks for no more
        if stance == "unclear" or (stance == "refuse" and pace != "intensive"):
            notes.cannot_use(span)
        elif stance != "either":
            paces.append(Said("relaxed" if stance == "refuse" else pace, (min(span[0], stances.start), span[1])))
        sheet.take(span, noun)
    if (
        len({said.value for said in paces}) > 1
        and any(said.value == "moderate" for said in paces)
        and not sheet.is_answer(paces[-1].span[0])
    ):
        paces = [said for said in paces if said.value == "moderate" or not sheet.within(said.span, "not|no|nothing")]
    if chosen := notes.settle(paces, "the pace"):
        notes.set("pace", chosen.value, chosen.span)
    access = (
        r"wheel ?chairs?(?:[- ](?:access\w*|friendly|users?|bound))?|step[- ]free(?: access)?|mobility scooter"
        r"|(?:disabled|handicap(?:ped)?|disability|ada)[- ]access\w*|barrier[- ]free"
        r"|(?<!easily )accessible(?! (?:by|from|via))"
    )
    for match in sheet.find(access, "wheel step mobility access barrier"):
        sheet.take(match)
        if match[0].startswith("step") and any(draft.kind is StepFree for draft in notes.drafts):
            continue  # for a pushchair
        if stances.of(match.span()) in ("want", "unclear"):
            notes.set("wheelchair", True, match.span())
