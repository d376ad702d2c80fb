"""Finds stated lengths of time: "three nights", "a long weekend"."""

import math
import re
from dataclasses import dataclass, replace

from triflow_graph.agents.reading.gazetteer import is_real_town
from triflow_graph.agents.reading.notes import NEWER_FIGURE
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.vocabulary import is_filler
from triflow_graph.errors import InputError

_UNIT_DAYS = {"day": 1, "d": 1, "night": 1, "n": 1, "week": 7, "fortnight": 14, "month": 30, "year": 365}
_COUNTED = (
    r"(?:(?P<least>\d\d?) ?(?:-|to|or) ?)?(?P<n>\d{1,9}(?:\.5)?|a couple(?: of)?|couple of|a few(?= days| nights)"
    r"|a single|single|an?)"
    r"[- ]?(?:(?:of th[oe]se|more(?= nights? in)|full|whole|entire|short|\w+ing|\w+ful|fun|lazy|packed|busy"
    r"|relaxed|quiet|easy|free|spare|clear|travel) )?"
    r"(?P<unit>day|night(?! (?:train|bus|coach|flight|ferry))"
    r"|week|fortnight|month|year|(?<=\d)[dn](?![a-z]))s?(?P<half> and a half)?(?:[- ]long)?"
    r"(?:(?<=d)\dn)?"
)
_NAMED = (
    r"(?:number of (?:travel )?)?(?P<label>days|nights|duration|length)"
    r"(?:(?: of (?:the )?(?:trip|travel|stay)| travel\w+)? ?[:=] ?|(?:(?<=travel days)|(?<=of days)) )(?P<n>\d{1,9})"
    r"|week[- ]?long|(?:the|whole|full) week"
    r"|day[- ]?(?:trip|return)|(?:for|just|only) the day|(?:just|only) that day|(?<!\d )day only|same[- ]day"
    r"|(?:(?<=back )|(?<=home )|(?<=return ))(?:the )?(?:same|that) (?P<late>night|evening)"
    r"|(?<=for )the night(?= of| \0)|(?<!no )overnight(?! (?:train|flight|bus|ferry|coach))|(?:long )?weekend"
)
_LATER = r"later|after(?: that|wards)?"
_A_DIFFERENCE = (
    r"-?(?:olds?|ago|into|before(?! (?:i|we) (?:start|get the))|after|earlier|later"
    r"|longer|shorter|more|less|fewer|notice|early|pregnant)"
)
_SINGLES_OUT = (
    r"per|every|each|extra|another|add|by|the last|past|final"
    r"|(?<!plan my )(?<!plan our )(?<!spend my )(?<!spend our )"
    r"(?<!hotel for the )(?<!plan for my )(?<!plan for our )1st"
)
_OF_LEAVE = r"(?:of )?(?:annual )?(?:leave|pto|off)(?! (?:on|from|to|\w+day))"
_SETTLED_ON = (
    r"(?:let us say|(?<=, )say|(?:let us )?(?:make|call) it|go with|settled on"
    r"|(?:cut|shortened|extended|stretched)(?: it)?(?: down)? to) (\d\d?)(?= ?[.;!\n]|\Z|, in )"
)
_ALREADY_SPENT = (
    r"been (?:\w+ing(?: (?!to |in )\w+){0,3}|ill|sick|unwell|off work) for"
    r"|(?:have|has|had|is(?= just)) (?:just )?(?:done|worked|finished|waited)(?: for)?"
)
_HAS_GONE_ON = r"(?:have|has) (?:\w+ed|known|been)(?: (?!to )\w+){0,3} for"
_STAYS_ON = r"1[- ]way|no return|moving|the move|relocating|living there"
_BABY_IS = r"(?:baby|infant|newborn|son|daughter|twins)(?: ?\(|,? (?:who )?(?:is|are|will be|aged?|of))(?: just| only)?"
_WORKING_WEEK = 5
RETURNS = (
    r"back|return\w*|home|end(?:s|ing)?|conclud\w+|finish\w*|until|through|check(?:ing)?[- ]?out(?=:"
    r"| (?:on|date|is|the|\d))|last day|wrap\w* up"
)


@dataclass(frozen=True)
class Length:
    """`slack` is how many more days would also fit the words. A `vague` length yields to any other."""

    days: int
    span: Span
    nights: bool = False
    slack: int = 0
    vague: bool = False


def find_lengths(sheet: Sheet) -> list[Length]:
    counted = [length for match in sheet.find(_COUNTED) if (length := _counted(sheet, match))]
    lengths = [_as_corrected(sheet, length) for length in _some_of_them(sheet) or counted]
    if len(lengths) > 1 and sheet.take_after(lengths[-1].span[1], r"of (?:it|that|this|them|those)(?: time)?"):
        lengths = lengths[-1:]
    for match in sheet.find(r"(24|36|48|72|96)[- ]?(?:hours?|h|hrs)", "24 36 48 72 96"):
        lengths.append(Length(-(-int(match[1]) // 24), match.span(), slack=1, vague=True))
        sheet.take(match)
    for match in sheet.find(_NAMED, "day night evening duration length week overnight"):
        is_one_day = not match["n"] and ("day" in match[0] or match["late"])
        if not (is_one_day and lengths):  # beside another length, it is one day of the trip
            lengths.append(_named(match))
            sheet.take(match)
    return sorted(lengths or _until_the_next_day(sheet), key=lambda length: length.span)


def _until_the_next_day(sheet: Sheet) -> list[Length]:
    """ "Home the next morning" makes two days. The part of the day is left to time the journey."""
    found = sheet.find(r"(?:next|following)(?= (?:morning|afternoon|evening))", "next following")
    returns = [match for match in found if sheet.before(match.start(), r"(?:back|home|return\w*) the")]
    sheet.take(*returns)
    return [Length(2, match.span(), vague=True) for match in returns[:1]]


def _counted(sheet: Sheet, match: re.Match[str]) -> Length | None:
    """For a match of _COUNTED. None if it is not the length of the trip."""
    span, count, unit = match.span(), match["n"], match["unit"]
    if _counts_to_the_return(sheet, span, unit):
        sheet.take(match, sheet.after(span[1], _LATER))
        return Length(int(_number(count)) * _UNIT_DAYS[unit] + 1, span)
    if sheet.after(span[1], _A_DIFFERENCE) or _is_of_something_else(sheet, span, unit):
        return None
    if sheet.is_negative(span[0]):
        raise InputError(f"A trip cannot last -{sheet.quote(span)}.")
    is_singled_out = sheet.before(span[0], _SINGLES_OUT) and not sheet.is_taken(span[0] - 2)
    is_singled_out = is_singled_out and not sheet.after(span[1], "(?:as an? )?(?:trip|holiday|vacation|break)")
    if is_singled_out and _is_the_start_of_a_long_stay(sheet, match):
        sheet.take(match, sheet.before(span[0], "1st"))
        return replace(_measured(sheet, match), vague=True)
    if is_singled_out or (unit == "year" and not sheet.before(span[0], "for")):
        return None
    if _is_an_occasion(sheet, span, count, unit):
        return None
    length = _measured(sheet, match)
    sheet.take(length.span)
    return length


def _is_the_start_of_a_long_stay(sheet: Sheet, match: re.Match[str]) -> bool:
    """Somebody who moves to a town wants "the first three days" planned, where no other length is given."""
    if not sheet.before(match.start(), "1st") or _number(match["n"]) < 2 or not sheet.anywhere(_STAYS_ON):
        return False
    others = (0, match.start()), (match.end(), len(sheet.low))
    return not any(sheet.left(words, r"\d+[- ](?:days?|nights?)|weeks?|then") for words in others)


def _counts_to_the_return(sheet: Sheet, span: Span, unit: str) -> bool:
    """ "Back two days later", "and the next day"."""
    if unit == "day" and sheet.before(span[0], r"(?:and|plus) the (?:next|following)"):
        return True
    is_later = unit in ("day", "night", "week") and sheet.after(span[1], _LATER)
    return bool(is_later and sheet.before(span[0], rf"(?:(?:{RETURNS}|leav\w+)(?: \w+)?|(?:and|plus) the)"))


def _measured(sheet: Sheet, match: re.Match[str]) -> Length:
    count, unit, number = match["n"], match["unit"], _number(match["n"])
    days = math.ceil((number + 0.5 * bool(match["half"])) * _UNIT_DAYS[unit])
    if unit == "week" and number == 1 and "working" in match[0]:
        days = _WORKING_WEEK
    is_a_range = bool(match["least"]) and int(match["least"]) < number
    start = match.start("n") if match["least"] and not is_a_range else match.start()
    is_rough = is_a_range or "couple" in count or "few" in count or unit == "month"
    vague = is_rough or bool(sheet.after(match.end(), _OF_LEAVE))
    nights = unit[0] == "n"
    return Length(days + nights, (start, match.end()), nights, int(unit in ("week", "fortnight")), vague)


def _some_of_them(sheet: Sheet) -> list[Length]:
    """After "I have ten days off and want to use four of them", the ten are no length."""
    if not sheet.mentions("days"):
        return []
    found = list(sheet.find(r"(?:use|spend|spare|like|want|take) (\d\d?) of (?:them|those)", "them those"))
    sheet.take(*found)
    return [Length(int(match[1]), match.span()) for match in found[-1:]]


def _named(match: re.Match[str]) -> Length:
    """For a match of _NAMED."""
    text = match[0]
    if match["n"]:
        nights = match["label"] == "nights"
        return Length(int(match["n"]) + nights, match.span(), nights)
    if match["late"]:
        return Length(1, match.span(), vague=True)
    days = 3 if text == "long weekend" else 2 if "end" in text or "night" in text else 1 if "day" in text else 7
    is_vague = days in (2, 3) or text in ("the week", "day only", "only that day", "just that day")
    return Length(days, match.span(), slack=int(days == 7), vague=is_vague)


def _as_corrected(sheet: Sheet, length: Length) -> Length:
    """ "Three days, no wait, four" does not say the unit again."""
    newer = sheet.take_after(length.span[1], NEWER_FIGURE)
    if not newer and (newer := sheet.left((length.span[1], sheet.sentence(length.span[0])[1]), _SETTLED_ON)):
        if sheet.within((length.span[1], newer.start()), "people|of us|adults|rooms?|at|km|hours?"):
            return length
        sheet.take(newer)
        return replace(length, days=int(newer[1]) + length.nights)
    return replace(length, days=int(newer[1]) + length.nights, span=(length.span[0], newer.end())) if newer else length


def _number(count: str) -> float:
    if count[0].isdigit():
        return float(count)
    return next((number for word, number in (("couple", 2), ("few", 3)) if word in count), 1)


def _is_of_something_else(sheet: Sheet, span: Span, unit: str) -> bool:
    """A baby's age, or what somebody does that is not travel: "we close for two weeks"."""
    if sheet.after(span[1], r"shifts?|(?:a|per) (?:week|month)|(?:of \w+ |off )?(?:a|per|each) year") or sheet.before(
        span[0], "shifts?"
    ):
        return True
    if sheet.before(span[0], r"pregnant,? ?\(?|due in|expecting,? ?\(?") or sheet.after(span[1], "gone|along|by then"):
        return True
    if sheet.before(span[0], _ALREADY_SPENT) or (
        unit == "week" and sheet.before(span[0], r"\d (?:days|nights)") and sheet.after(span[0], "a")
    ):
        return True
    if (unit == "week" and sheet.before(span[0], _BABY_IS)) or (unit == "year" and sheet.before(span[0], _HAS_GONE_ON)):
        return True
    if unit == "month" and sheet.before(
        span[0], r"\(|is|aged?|(?:baby|infant|toddler|son|daughter|girl|boy|child|twins)(?:,| of)?"
    ):
        return True
    if sheet.before(span[0], r"(?:the|my|our) (?:[a-z]+ers) (?:will )?take"):
        return True  # the movers, the builders
    if sheet.before(span[0], r"since|in (?:19\d\d|20[01]\d),? for"):
        return True
    doing = sheet.before(
        span[0], r"(?:i|we|he|she|they|it|am|is|are|be)(?: (?!in|to|at|visit)\w+)?? (?P<verb>[a-z]+) for"
    )
    if not doing or sheet.is_capital(doing.start("verb")) or sheet.is_taken(doing.start("verb")):
        return False
    return not is_filler(doing["verb"]) and not is_real_town(doing["verb"]) and not sheet.caseless


def _is_an_occasion(sheet: Sheet, span: Span, count: str, unit: str) -> bool:
    """ "One night should be Italian" and "two sights a day" give no length."""
    if count == "a" and sheet.before(span[0], r"back|forward|by|up"):
        return True
    if count not in ("a", "an", "1") or unit not in ("day", "night"):
        return False
    if sheet.after(span[1], r"-?(?:trip|in|visit|stay|tour|getaway|only|from|starting|break|itinerary)"):
        return False
    if sheet.before(span[0], "for") and sheet.after(span[1], r"with (?:an?|my|our|the)|at most"):
        return False
    if sheet.after(span[1], r"should|must|we|i|of|out|at|for|to|has|needs|off|free|with"):
        return True
    if sheet.before(span[0], r"party|out|eat|dinner|cook|least|\w+(?:ese|ian|can)|french|thai"):
        return True
    lead = sheet.before(span[0], r"for|just|only|spend\w*|stay\w*|plan|have|is|it|[,:]")
    return not (
        lead or sheet.opens_sentence(span[0]) or (count == "1" and not sheet.before(span[0], "least|food|dinner|on"))
    )
