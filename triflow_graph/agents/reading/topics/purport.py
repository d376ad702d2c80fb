"""What a timed statement means, where no word in it says so outright."""

from triflow_graph.agents.reading.gist import LIKELY, Meaning, gist_of, meant
from triflow_graph.agents.reading.sheet import Span
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.text.calendar import WEEKDAY

_UNREAL = r"if(?! poss| you| we can| that)|unless|maybe|perhaps|might"
_PAST = r"was|were|had|used to|last (?:time|year|trip)|ago"
_OF_A_TIME = (
    rf"{WEEKDAY}|\d\d?(?::\d\d|[ap]m|st|nd|rd|th)|(?:day|at|until|from|by) \d+"
    r"|(?:morning|afternoon|evening|night)s?|noon"
)


def means(statement: Statement, meaning: Meaning, least: float = LIKELY) -> bool:
    """By its own words, or with the words around it if those name no time of their own."""
    sheet = statement.sheet
    if statement.sentence_says(_UNREAL) or statement.says(_PAST):
        return False
    own = gist_of(sheet, statement.span)
    if own.meaning == meaning and own.chance >= least:
        return True
    remarks = meant(sheet, meaning, least=least, at=statement.span[0])
    return any(not _has_other_matter(statement, remark.span) for remark in remarks)


def _has_other_matter(statement: Statement, remark: Span) -> bool:
    sheet, (start, end) = statement.sheet, statement.span
    return any(sheet.within(side, _OF_A_TIME) for side in ((remark[0], start), (end, remark[1])))
