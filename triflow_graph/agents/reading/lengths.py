"""Finds stated lengths of time: "three nights", "a long weekend"."""

from dataclasses import dataclass, replace

from triflow_graph.agents.reading.gazetteer import is_real_town
from triflow_graph.agents.reading.notes import NEWER_FIGURE
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.vocabulary import is_filler
from triflow_graph.errors import InputError

_UNIT_DAYS = {"day": 1, "d": 1, "night": 1, "n": 1, "week": 7, "fortnight": 14, "month": 30, "year": 365}
_SETTLED_ON = r"(?:let us say|(?:let us )?(?:make|call) it|go with|settled on) (\d\d?)(?= ?[.;!\n]|\Z)"
_ALREADY_SPENT = (
    r"been (?:\w+ing(?: (?!to |in )\w+){0,3}|ill|sick|unwell|off work) for"
    r"|(?:have|has|had|is(?= just)) (?:just )?(?:done|worked|finished|waited)(?: for)?"
)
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
    lengths = []
    pattern = (
        r"(?:(?P<least>\d\d?) ?(?:-|to|or) ?)?(?P<n>\d{1,9}(?:\.5)?|a couple(?: of)?|couple of|a few(?= days| nights)"
        r"|a single|single|an?)"
        r"[- ]?(?:(?:of th[oe]se|more(?= nights? in)|full|whole|entire|short|\w+ing|\w+ful|fun|lazy|packed|busy"
        r"|relaxed|quiet|easy|free|spare|clear|travel) )?"
        r"(?P<unit>day|night|week|fortnight|month|year|(?<=\d)[dn](?![a-z]))s?(?P<half> and a half)?(?:[- ]long)?"
    )
    for match in sheet.find(pattern + r"(?:(?<=d)\dn)?"):
        start, end = match.span()
        count, unit = match["n"], match["unit"]
        back = (
            sheet.after(end, r"later|after(?: that|wards)?")
            and unit in ("day", "night", "week")
            and sheet.before(start, rf"(?:(?:{RETURNS})(?: \w+)?|(?:and|plus) the)")
        )
        if back or (unit == "day" and sheet.before(start, r"(?:and|plus) the (?:next|following)")):
            sheet.take_after(end, r"later|after(?: that|wards)?")
            lengths.append(
                Length(
                    int(_number(count)) * _UNIT_DAYS[unit] + 1,
                    (start, end),
                )
            )
            sheet.take(match)
            continue
        if sheet.after(
            end,
            r"-?(?:olds?|ago|before(?! (?:i|we) start)|after|earlier|later|longer|shorter|more|less|fewer|notice|early"
            r"|pregnant)",
        ):
            continue
        if _is_of_something_else(sheet, (start, end), unit):
            continue
        if sheet.is_negative(start):
            raise InputError(f"A trip cannot last -{sheet.quote((start, end))}.")
        if unit == "year" and not sheet.before(start, "for"):
            continue
        if (
            sheet.before(
                start,
                r"per|every|each|extra|another|add|by|the last|past"
                r"|(?<!plan my )(?<!plan our )(?<!spend my )(?<!spend our )(?<!hotel for the )1st|final",
            )
            and not sheet.is_taken(start - 2)
        ) or _is_an_occasion(sheet, match.span(), count, unit):
            continue
        number = _number(count)
        days = int(-(-(number + 0.5 * bool(match["half"])) * _UNIT_DAYS[unit] // 1))
        if unit == "week" and number == 1 and "working" in match[0]:
            days = _WORKING_WEEK
        nights = unit[0] == "n"
        if match["least"] and int(match["least"]) >= number:
            start = match.start("n")
        vague = (
            "couple" in count or "few" in count or unit == "month" or (bool(match["least"]) and start == match.start())
        )
        vague = vague or bool(sheet.after(end, r"(?:of )?(?:annual )?(?:leave|pto|off)(?! (?:on|from|to|\w+day))"))
        lengths.append(Length(days + nights, (start, end), nights, int(unit in ("week", "fortnight")), vague))
        sheet.take((start, end))
    for match in (
        sheet.find(r"(?:use|spend|spare|like|want|take) (\d\d?) of (?:them|those)", "them those")
        if sheet.mentions("days")
        else ()
    ):
        lengths = [Length(int(match[1]), match.span())]  # the earlier ones were all the days that there are
        sheet.take(match)
    lengths = [_as_corrected(sheet, length) for length in lengths]
    if len(lengths) > 1 and sheet.take_after(lengths[-1].span[1], r"of (?:it|that|this|them|those)(?: time)?"):
        lengths = lengths[-1:]
    for match in sheet.find(r"(24|36|48|72|96)[- ]?(?:hours?|h|hrs)", "24 36 48 72 96"):
        lengths.append(Length(-(-int(match[1]) // 24), match.span(), slack=1, vague=True))
        sheet.take(match)
    pattern = (
        r"(?:number of (?:travel )?)?(?P<label>days|nights|duration|length)"
        r"(?:(?: of (?:the )?(?:trip|travel|stay)| travel\w+)? ?[:=] ?|(?:(?<=travel days)|(?<=of days)) )"
        r"(?P<n>\d{1,9})"
        r"|week[- ]?long|(?:the|whole|full) week"
        r"|day[- ]?(?:trip|return)|(?:for|just|only) the day|(?:just|only) that day|(?<!\d )day only|same[- ]day"
        r"|(?:(?<=back )|(?<=home )"
        r"|(?<=return ))(?:the )?(?:same|that) (?P<late>night|evening)|(?<=for )the night(?= of| \0)"
        r"|overnight(?! (?:train|flight|bus|ferry|coach))|(?:long )?weekend"
    )
    for match in sheet.find(pattern, "day night evening duration length week overnight"):
        text = match[0]
        if match["n"]:
            nights = match["label"] == "nights"
            lengths.append(Length(int(match["n"]) + nights, match.span(), nights))
        elif ("day" in text or match["late"]) and lengths:
            continue
        elif match["late"]:
            lengths.append(Length(1, match.span(), vague=True))
        else:
            days = 3 if text == "long weekend" else 2 if "end" in text or "night" in text else 1 if "day" in text else 7
            is_vague = days in (2, 3) or text in ("the week", "day only", "only that day", "just that day")
            lengths.append(Length(days, match.span(), slack=int(days == 7), vague=is_vague))
        sheet.take(match)
    return sorted(lengths, key=lambda length: length.span)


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
    if sheet.before(span[0], _ALREADY_SPENT):
        return True
    if unit == "month" and sheet.before(span[0], r"\(|is|aged?|(?:baby|son|daughter),?"):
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
