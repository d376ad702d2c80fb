"""Words that point back: the "it" of "as a day trip", the "there" of "we are staying there", "either of them"."""

import re

from triflow_graph.agents.reading.sheet import Sheet, Span, compiled

A_BED = (
    r"(?:has|have|has got|owns?|keeps?|rents?) an? (?:\w+ )?(?:(?:bed)?room|sofa|couch|flat|apartment|house|place|cabin"
    r"|cottage|studio)"
)
SLEEPS_THERE = r"(?:i|we)(?: (?:am|are|will|can|be|just))* (?:stay|sleep|crash)(?:ing)? there"
AS_A_DAY_TRIP = (
    r"(?:do|see|visit|make) (?:it|that) (?:as |on |in )?a (?:day|side)[- ](?:trip|out)"
    r"|(?:only|just) (?:as|for) a day[- ]trip"
    r"|(?:go|pop|head|get)\w* (?:over )?there (?:for (?:the|a) day|as a day trip)"
)
ONE_OF_THEM = (
    r"(?:either|any 1|(?:just |only )?1) of (?:them|those|these|the 2)(?: 2)?"
    r" (?:will do|(?:is|would be) (?:fine|enough|plenty|good|great|ok))|either (?:1 )?(?:will do|is fine|would do)"
)
AT_THAT_PLACE = (
    r"(?:i|we)(?: (?:have|would|will|really|also|now|must|want|like|love|need|hope|to|booked|reserved|got|spend))+"
    r" (?:(?:see|visit|do) (?:it|that)|(?:a table|[\w ]{1,14}? hours?|go|eat|(?:have )?(?:lunch|dinner)) there)"
    r"|(?:lunch|dinner|dine|table|hours?) there(?! (?:is|are|will))|(?<=so )that is (?:lunch|dinner)"
)
SO_MANY = r"(?:no|not|never|nothing) (?:more|further|longer) than that|that is (?:the|my|our|her|his) (?:limit|max\w*)"
_A_MUST = r"(?:that|it) (?:(?:has to|must) (?:happen|go in|be in)|is a must)|must see (?:it|the thing)"
_TAKEN_ALONG = r"(?:am|are|will be) (?:taking|bringing) (?:them|him|her)"
_A_CHILD_S_AGE = r"(?:he|she) is (?:\d|1[0-7])(?= ?[,.;]| now| years)"
_THE_CHILDREN = (
    r"(?:my|our) (?:\d |little )?(?:twins|kids|children|sons?|daughters?|boys?|girls?)"
    r"|(?:they are|he is|she is) \d\d?(?: and \d\d?)?"
)
_A_BED_AND_WHERE = rf"{A_BED}[^,.;!?]*"
_A_WORD = r"[a-z]{2,}"


def reach_of(sheet: Sheet, at: int) -> Span:
    """Where a pointer's referent may stand: before it in its sentence, or in the sentence before."""
    start = sheet.sentence(at)[0]
    return sheet.sentence(max(start - 1, 0))[0], at


def referent(sheet: Sheet, pointer: re.Match[str] | None, pattern: str) -> re.Match[str] | None:
    return sheet.within(reach_of(sheet, pointer.start()), pattern) if pointer else None


def pointer_to(sheet: Sheet, span: Span, pattern: str) -> re.Match[str] | None:
    """A pointer that has these words within its reach."""
    return sheet.within((span[1], sheet.sentence(sheet.sentence(span[1])[1])[1]), pattern)


def referents_in(sheet: Sheet, remark: Span) -> list[Span]:
    """The words of a remark that later ones lean on. These are read, though the rest is life story."""
    spans = []
    if pointer_to(sheet, remark, SLEEPS_THERE):
        spans += _all(sheet, remark, _A_BED_AND_WHERE)
    if pointer_to(sheet, remark, rf"{_TAKEN_ALONG}|{_A_CHILD_S_AGE}"):
        spans += _all(sheet, remark, _THE_CHILDREN)
    if pointer_to(sheet, remark, rf"{AS_A_DAY_TRIP}|{ONE_OF_THEM}|{AT_THAT_PLACE}|{_A_MUST}"):
        capitals = (word for word in _all(sheet, remark, _A_WORD) if sheet.is_capital(word[0]))
        spans += [word for word in capitals if not (sheet.opens_sentence(word[0]) or sheet.before(word[0], "since"))]
    return spans


def _all(sheet: Sheet, span: Span, pattern: str) -> list[Span]:
    return [match.span() for match in compiled(rf"\b(?:{pattern})\b").finditer(sheet.low, *span)]
