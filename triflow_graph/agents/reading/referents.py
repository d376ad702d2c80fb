"""Words that point back: the "it" of "as a day trip", the "there" of "we are staying there", "either of them"."""

import re

from triflow_graph.agents.reading.sheet import Sheet, Span

A_BED = (
    r"(?:has|have|has got|owns?|keeps?|rents?) an? (?:\w+ )?(?:(?:bed)?room|sofa|couch|flat|apartment|house|place|cabin"
    r"|cottage|studio)"
)
SLEEPS_THERE = r"(?:i|we)(?: (?:am|are|will|can|be|just))* (?:stay|sleep|crash)(?:ing)? there"
AS_A_DAY_TRIP = (
    r"(?:do|see|visit|make) (?:it|that) (?:as |on |in )?a (?:day|side)[- ](?:trip|out)"
    r"|(?:only|just) (?:as|for) a day[- ]trip|(?:go|pop|head|get)\w* (?:over )?there (?:for (?:the|a) day|as a day trip)"
)
ONE_OF_THEM = (
    r"(?:either|any 1|(?:just |only )?1) of (?:them|those|these|the 2)(?: 2)?"
    r" (?:will do|(?:is|would be) (?:fine|enough|plenty|good|great|ok))|either (?:1 )?(?:will do|is fine|would do)"
)
SO_MANY = r"(?:no|not|never|nothing) (?:more|further|longer) than that|that is (?:the|my|our|her|his) (?:limit|max\w*)"
_TAKEN_ALONG = r"(?:am|are|will be) (?:taking|bringing) (?:them|him|her)"
# Each is a pointer, and what it needs from the words before it.
_NEEDS = (
    (SLEEPS_THERE, A_BED),
    (_TAKEN_ALONG, r"(?:my|our) (?:twins|kids|children|sons?|daughters?|boys?|girls?)"),
    (AS_A_DAY_TRIP, None),
    (ONE_OF_THEM, None),
)


def reach_of(sheet: Sheet, at: int) -> Span:
    """Where a pointer's referent may stand: before it in its sentence, or in the sentence before."""
    start = sheet.sentence(at)[0]
    return sheet.sentence(max(start - 1, 0))[0], at


def referent(sheet: Sheet, pointer: re.Match[str] | None, pattern: str) -> re.Match[str] | None:
    return sheet.within(reach_of(sheet, pointer.start()), pattern) if pointer else None


def is_pointed_at(sheet: Sheet, remark: Span) -> bool:
    """Whether the words after a remark lean on it, so that it is no mere life story. A name may be any referent."""
    following = remark[1], sheet.sentence(sheet.sentence(remark[1])[1])[1]
    has_a_name = any(remark[0] < at < remark[1] and sheet.low[at : at + 2] != "i " for at in sheet.capitals)
    return any(
        (sheet.within(remark, needed) if needed else has_a_name) and sheet.within(following, pointer)
        for pointer, needed in _NEEDS
    )
