"""Statements of when the party arrives, leaves or is home, which are no appointments."""

from triflow_graph.agents.reading.statements import Statement, occasion_in
from triflow_graph.agents.reading.timed_journeys import journey_meant
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.timed_words import MEAL


def keep_journey_times(claims: Claims, statement: Statement) -> bool:
    """Whether it was one. Its time is read once it is known whether the trip has an origin."""
    if len(statement.moments) != 1 or not journey_meant(statement.sheet, statement.moments[0], claims.found):
        return False
    return not (occasion_in(statement) or statement.has(rf"{MEAL}|naps?|hotel|done|finish\w*|go to|going to"))
