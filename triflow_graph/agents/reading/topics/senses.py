"""The learned meaning of the remark that a statement is part of, for readers whose patterns found nothing."""

from triflow_graph.agents.reading.gist import LIKELY, Gist, Meaning, meant
from triflow_graph.agents.reading.statements import Statement

_NOT_FOR_THIS_TRIP = (
    r"last (?:time|year|trip|summer|winter)|years ago|used to|(?:i|we|it|they) (?:was|were|had(?! better| rather))"
    r"|normally|usually|at home|back home|in case|wonder\w*|whether|might|maybe|perhaps"
)


def sense_of(statement: Statement, *meanings: Meaning, least: float = LIKELY) -> Gist | None:
    """None where the remark tells of another time, or only wonders."""
    sheet, (start, end) = statement.sheet, statement.span
    for gist in meant(sheet, *meanings, least=least):
        if gist.span[0] < end and start < gist.span[1] and not sheet.within(gist.span, _NOT_FOR_THIS_TRIP):
            return gist
    return None


def sentence_of(statement: Statement) -> Statement:
    """The whole sentence, in which to look for cues in any order."""
    sheet = statement.sheet
    clauses = sheet.clauses(sheet.sentence(statement.span[0]))
    return Statement(sheet, (clauses[0][0], clauses[-1][1])) if clauses else statement
