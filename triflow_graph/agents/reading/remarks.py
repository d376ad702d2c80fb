"""Remarks with a learned meaning, less those that are only supposed or tell of another time."""

from triflow_graph.agents.reading.gist import LIKELY, SURE, Meaning, gist_of, meant
from triflow_graph.agents.reading.sheet import Sheet, Span

_GOES_ON_TO_A_WISH = r"and (?:we |i )?(?:want|would|need|hope|fancy|love)|hoping"
_ON_THE_WAY = r"(?:i am|we are)(?: \w+){0,4} (?:going|travell?ing|heading|flying)(?: \w+){0,3} from \w+(?: \w+)? to"
_NOT_THIS_JOURNEY = r"every|daily|always|often|tired|sick|forever|next year|commut\w+"
_SUPPOSED = r"if(?! poss| you| we can| i can| that)|unless|whether|in case"
_OF_ANOTHER_TIME = r"last (?:time|year|trip|summer|winter|month)|years ago|used to|usually"


def is_a_fact(sheet: Sheet, span: Span) -> bool:
    """Whether these words hold for this trip, going by their sentence so far."""
    return not sheet.within((sheet.sentence(span[0])[0], span[1]), rf"{_SUPPOSED}|{_OF_ANOTHER_TIME}")


def remarks(sheet: Sheet, meaning: Meaning, least: float = SURE, at: int | None = None) -> list[Span]:
    spans = (_without_wishes(sheet, one.span, at) for one in meant(sheet, meaning, least=least, at=at))
    return [span for span in spans if is_a_fact(sheet, span)]


def _without_wishes(sheet: Sheet, span: Span, at: int | None) -> Span:
    """The end of "we roll in at 3 and want to see the zoo" is left to the other readers."""
    wish = sheet.within((span[0] if at is None else at, span[1]), _GOES_ON_TO_A_WISH)
    if not wish or gist_of(sheet, (wish.start(), span[1])).meaning == gist_of(sheet, span).meaning:
        return span
    return span[0], wish.start()


def remark_at(sheet: Sheet, at: int, meaning: Meaning, least: float = LIKELY) -> Span | None:
    return next(iter(remarks(sheet, meaning, least, at)), None)


def remark_beside(sheet: Sheet, at: int, meaning: Meaning, least: float = SURE) -> Span | None:
    """One that holds this position, or else another in its sentence."""
    beside = (span for span in remarks(sheet, meaning, least) if sheet.sentence(span[0]) == sheet.sentence(at))
    return remark_at(sheet, at, meaning, least) or next(beside, None)


def is_no_aside(sheet: Sheet, span: Span) -> bool:
    """Whether words that read like life story tell how or where this trip goes."""
    if sheet.within(span, _ON_THE_WAY) and is_a_fact(sheet, span) and not sheet.within(span, _NOT_THIS_JOURNEY):
        return True
    sets_out = sheet.within(
        sheet.sentence(span[0]), r"start\w*|begin\w*|journey|(?:leav\w+|set\w* off|go\w*|com\w+) from"
    )
    meanings: tuple[Meaning, ...] = ("home_town", "anywhere", "no_flying") if sets_out else ("anywhere", "no_flying")
    return any(span[0] <= one[0] < span[1] for meaning in meanings for one in remarks(sheet, meaning))
