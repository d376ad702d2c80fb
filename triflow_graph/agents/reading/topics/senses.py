"""The learned meaning of a statement, for readers whose patterns found nothing."""

from triflow_graph.agents.reading.gist import LIKELY, Gist, Meaning, gist_of, meant
from triflow_graph.agents.reading.remarks import is_a_fact
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.text.calendar import WEEKDAY

_NO_WISH = (
    r"(?:i|we|it|they) (?:was|were|had(?! better| rather))|normally|at home|back home|wonder\w*|might|maybe|perhaps"
)
_OF_A_TIME = (
    rf"{WEEKDAY}|\d\d?(?::\d\d|[ap]m|st|nd|rd|th)|(?:day|at|until|from|by) \d+"
    r"|(?:morning|afternoon|evening|night)s?|noon"
)


def sense_of(statement: Statement, *meanings: Meaning, least: float = LIKELY) -> Gist | None:
    """Of a remark that the statement is part of."""
    sheet, (start, end) = statement.sheet, statement.span
    overlapping = (one for one in meant(sheet, *meanings, least=least) if one.span[0] < end and start < one.span[1])
    return next((one for one in overlapping if _is_a_wish(sheet, one.span)), None)


def means(statement: Statement, meaning: Meaning, least: float = LIKELY) -> bool:
    """For a timed statement: by its own words, or with the words around it if those name no time of their own."""
    own = gist_of(statement.sheet, statement.span)
    if own.meaning == meaning and own.chance >= least:
        return _is_a_wish(statement.sheet, statement.span)
    wider = sense_of(statement, meaning, least=least)
    return wider is not None and not _has_another_time(statement, wider.span)


def _is_a_wish(sheet: Sheet, span: Span) -> bool:
    return is_a_fact(sheet, span) and not sheet.within(span, _NO_WISH)


def _has_another_time(statement: Statement, remark: Span) -> bool:
    sheet, (start, end) = statement.sheet, statement.span
    return any(sheet.within(side, _OF_A_TIME) for side in ((remark[0], start), (end, remark[1])))


def sentence_of(statement: Statement) -> Statement:
    """The whole sentence, in which to look for cues in any order."""
    sheet = statement.sheet
    clauses = sheet.clauses(sheet.sentence(statement.span[0]))
    return Statement(sheet, (clauses[0][0], clauses[-1][1])) if clauses else statement
