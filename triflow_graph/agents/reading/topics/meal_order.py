"""Statements that put a meal before or after an event or a sight: "we would rather eat after the concert"."""

from triflow_graph.agents.reading.sheet import Span
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.claims import DENIAL, Claims
from triflow_graph.agents.reading.topics.timed_words import OCCASIONS
from triflow_graph.agents.reading.topics.venues import kind_of_venue
from triflow_graph.agents.reading.topics.when import days_in
from triflow_graph.agents.reading.topics.where import place_from
from triflow_graph.domain.mealtimes import meal_beside
from triflow_graph.domain.rules import Before, Event, MealHours, Visit
from triflow_graph.text.names import fold

MEAL_AND_SIDE = (
    r"(?:(?:have |eat |get )?(?P<meal>lunch|dinner|supper)|eat|dine)(?: out)?(?: (?:right|straight|just|only))?"
    r" (?P<side>after|before)"
)
_NO_HOUR_FOLLOWS = r"(?= ?[.;!\n]|\Z|, (?!at |around |about )[a-z])"
_BESIDE_AN_EVENT = rf"{MEAL_AND_SIDE}(?: (?:the|our|my) (?P<what>\w+)|(?:wards?|hand| it| that)?{_NO_HOUR_FOLLOWS})"

_AT_A_RESTAURANT = r"(?:lunch|dinner|supper) at (?P<name>\w+(?: \w+){0,3}?) (?P<side>after|before)"
_PART_FOR_THE_SIGHT = {
    ("lunch", "after"): "morning",
    ("lunch", "before"): "afternoon",
    ("dinner", "after"): "afternoon",
    ("dinner", "before"): "evening",
}


def read_meal_order(claims: Claims, statement: Statement) -> bool:
    """Whether the statement was of that."""
    if not statement.sheet.mentions("after before") or statement.moments or statement.has(DENIAL):
        return False
    _order_a_restaurant(claims, statement)
    return _read_beside_an_event(claims, statement) or _read_beside_a_sight(claims, statement)


def _read_beside_an_event(claims: Claims, statement: Statement) -> bool:
    """One that the text has told of already."""
    said = statement.has(_BESIDE_AN_EVENT)
    if not said:
        return False
    events = [draft.values for draft in claims.notes.drafts if draft.kind is Event]
    meant = [event for event in events if not said["what"] or said["what"] in event["title"].lower().split()]
    if not meant:
        return False
    event = meant[-1]
    meal = meal_beside(said["meal"], event["start"])
    claims.add(MealHours, statement, [said], statement.days, meal=meal, **{said["side"]: event["title"]})
    return True


def _read_beside_a_sight(claims: Claims, statement: Statement) -> bool:
    """The sight goes in the part of the day on that side of the meal. One with a time of its own is reported."""
    sheet, said = statement.sheet, statement.has(MEAL_AND_SIDE)
    sight = place_from(sheet, said.end(), statement.span[1]) if said else None
    if not said or not sight or not _is_a_sight(claims, sight):
        return False
    name = sheet.quote(sight)
    visited = (draft.values["place"] for draft in claims.notes.drafts if draft.kind is Visit)
    if not said["meal"] or any(fold(place) == fold(name) for place in visited):
        claims.notes.cannot_use((said.start(), sight[1]))
        return True
    part = _PART_FOR_THE_SIGHT["lunch" if said["meal"] == "lunch" else "dinner", said["side"]]
    days = days_in(statement) if claims.has_dates_besides(statement) else []
    claims.add(Visit, statement, [said, sight], days, place=name, part=part)
    claims.assume(statement, f"to put that visit in the {part}")
    return True


def _order_a_restaurant(claims: Claims, statement: Statement) -> None:
    """The end of "lunch at Savotta after Kiasma". The table is left to its own reader."""
    sheet, said = statement.sheet, statement.has(_AT_A_RESTAURANT)
    if not said or kind_of_venue(claims, said.span("name")) != "restaurant":
        return
    sight = place_from(sheet, said.end(), statement.span[1])
    if sight and _is_a_sight(claims, sight):
        names = sheet.quote(sight), sheet.quote(said.span("name"))
        first, then = names if said["side"] == "after" else reversed(names)
        claims.add(Before, statement, [said.span("side"), sight], first=first, then=then)


def _is_a_sight(claims: Claims, name: Span) -> bool:
    sheet = claims.notes.sheet
    is_one_place = sheet.is_capital(name[0]) or sheet.before(name[0], "the")
    return bool(is_one_place) and not sheet.within(name, OCCASIONS) and kind_of_venue(claims, name) == "sight"
