"""Changes that put a meal before or after an event or a stop: "we'd rather eat after the concert"."""

import datetime as dt
import re

from triflow_graph.agents.changes.amendment import Amendment, Unclear
from triflow_graph.agents.changes.references import in_plan, planned, single_out
from triflow_graph.agents.changes.rule_references import one_meant, rules_meant, without_day
from triflow_graph.agents.changes.rulebook import add_rule, drop_rule, replace_rule
from triflow_graph.agents.reading.topics.meal_order import MEAL_AND_SIDE
from triflow_graph.domain.clock import minute_of
from triflow_graph.domain.mealtimes import meal_at, meal_beside
from triflow_graph.domain.places import Meal, Place
from triflow_graph.domain.rules import Before, Event, MealHours, Table, Visit, Where

_WISH = (
    r"(?:(?:i|we)(?:'d|'ll| would| will| can| could| should)?(?: much)?"
    r"(?: rather| (?:like|want|prefer|need)(?: to)?)? )?(?:(?:move|put|make|do) )?"
)
_MEAL_BESIDE = re.compile(
    rf"{_WISH}{MEAL_AND_SIDE} (?P<what>.+?)(?: (?:rather than|not) (?:before|after)(?: it)?)?", re.I
)


def order_meal(words: str, amendment: Amendment) -> bool:
    """Whether the words put a meal beside an event or a stop of the plan. Raises Unclear."""
    words, dates = without_day(words, amendment)
    words = re.sub(r"\b(?:to|until|to be) (?=after|before)", "", " ".join(words.split()), flags=re.I)
    said = _MEAL_BESIDE.fullmatch(words)
    if not said:
        return False
    return _beside_an_event(said, dates, amendment) or _beside_a_stop(said, amendment)


def _beside_an_event(said: re.Match[str], dates: list[dt.date] | None, amendment: Amendment) -> bool:
    events = [rule for rule in rules_meant(said["what"], amendment) if isinstance(rule, Event)]
    if dates is not None:
        events = [event for event in events if not event.dates or set(dates) & set(event.dates)]
    for event in one_meant(said["what"], events, amendment):
        meal = meal_beside(said["meal"], event.start)
        _free_the_hour(meal, tuple(dates or event.dates), amendment)
        fields = {"meal": meal, said["side"].lower(): event.title, "dates": dates or (), "quote": amendment.phrase}
        add_rule(MealHours.model_validate(fields), amendment)
    return bool(events)


def _beside_a_stop(said: re.Match[str], amendment: Amendment) -> bool:
    """The sight and the restaurant keep their day, and take that order."""
    sights = [place for place in in_plan(said["what"], amendment) if place.kind == "sight"]
    if not sights:
        return False
    sight = single_out(said["what"], sights, amendment)[0]
    start = next(item.start for item, place in planned(amendment) if place == sight)
    if start is None:
        return False
    meal, date = meal_beside(said["meal"], start.time()), start.date()
    table = next((place for item, place in planned(amendment, date.isoformat()) if item.meal == meal), None)
    if table is None:
        raise Unclear(f"The day of {sight.name} has no {meal}. Where would you like to have it?")
    _free_the_hour(meal, (date,), amendment)
    _keep_on_the_day(sight, table, meal, date, amendment)
    first, then = (sight, table) if said["side"].lower() == "after" else (table, sight)
    add_rule(Before(first=amendment.handle(first), then=amendment.handle(then), quote=amendment.phrase), amendment)
    return True


def _keep_on_the_day(sight: Place, table: Place, meal: Meal, date: dt.date, amendment: Amendment) -> None:
    """A ticket or a booking that holds either of them already stays as it is."""
    rules = (rule for rule in amendment.fields["rules"] if isinstance(rule, Visit | Table) and rule.date)
    held = [place for rule in rules for place in amendment.trip.named(rule.place.label)]
    if sight not in held:
        add_rule(Visit(place=Where(name=amendment.handle(sight)), date=date), amendment)
    if table not in held:
        add_rule(Table(place=Where(name=amendment.handle(table)), date=date, meal=meal), amendment)


def _free_the_hour(meal: Meal, dates: tuple[dt.date, ...], amendment: Amendment) -> None:
    """Ends what else sets the meal's time on just those days. Raises Unclear for a booked table."""
    for rule in amendment.fields["rules"]:
        if isinstance(rule, MealHours) and rule.meal == meal and rule.dates and set(rule.dates) <= set(dates):
            drop_rule(rule, amendment)
        elif isinstance(rule, Table) and rule.date in dates and rule.time and meal_at(minute_of(rule.time)) == meal:
            if rule.booked:
                raise Unclear(f"You have booked {rule.words('')}. To what time should it move?")
            replace_rule(rule, rule.model_copy(update={"time": None, "meal": meal}), amendment)
