"""Statements that put a meal before or after an event: "we would rather eat after the concert"."""

from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.claims import DENIAL, Claims
from triflow_graph.domain.mealtimes import meal_beside
from triflow_graph.domain.rules import Event, MealHours

MEAL_AND_SIDE = (
    r"(?:(?:have |eat |get )?(?P<meal>lunch|dinner|supper)|eat|dine)(?: out)?(?: (?:right|straight|just|only))?"
    r" (?P<side>after|before)"
)
_NO_HOUR_FOLLOWS = r"(?= ?[.;!\n]|\Z|, (?!at |around |about )[a-z])"
_BESIDE_AN_EVENT = rf"{MEAL_AND_SIDE}(?: (?:the|our|my) (?P<what>\w+)|(?:wards?|hand| it| that)?{_NO_HOUR_FOLLOWS})"


def read_meal_order(claims: Claims, statement: Statement) -> bool:
    """Whether the statement was of that, and of an event that the text has told of already."""
    said = statement.has(_BESIDE_AN_EVENT) if statement.sheet.mentions("after before") else None
    if not said or statement.moments or statement.has(DENIAL):
        return False
    events = [draft.values for draft in claims.notes.drafts if draft.kind is Event]
    meant = [event for event in events if not said["what"] or said["what"] in event["title"].lower().split()]
    if not meant:
        return False
    event = meant[-1]
    meal = meal_beside(said["meal"], event["start"])
    claims.add(MealHours, statement, [said], statement.days, meal=meal, **{said["side"]: event["title"]})
    return True
