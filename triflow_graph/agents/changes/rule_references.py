"""Which of a request's rules some words mean."""

import datetime as dt
import re
from collections.abc import Sequence
from typing import TypeVar

from triflow_graph.agents.changes.amendment import Amendment, Unclear
from triflow_graph.agents.changes.clauses import in_figures
from triflow_graph.agents.changes.references import DAY, dates_meant
from triflow_graph.agents.changes.rulebook import dates_of
from triflow_graph.domain.rules import BaseRule, Event, MealHours, Table, Visit
from triflow_graph.text.lists import joined, table, words
from triflow_graph.text.names import fold

AnyRule = TypeVar("AnyRule", bound=BaseRule)

_IDLE = words(
    """the a an our my that this of on at to for in with or all limit cap rule requirement restriction booking s thing
    her his their"""
)
_TOO_COMMON = {"hote", "room", "trip", "day", "budg", "time"}
_ALSO_CALLED = table(
    """walk_limit: walking; drive_limit: driving; spend: budget, spending; table: table, reservation, dinner; visit:
    tickets, visit, time; no_stairs: stairs, hills; indoors: outdoors, rain; hop_limit: distance; getting_around: taxis;
    before: order; home_by: deadline; day_trip: excursion, outing; step_free: pushchair, pram, stroller, buggy;
    meal_hours: time, hours; sight_limit: pace"""
)
_IN_OTHER_WORDS = {
    "an evening out": "drinks bar night",
    "Free time": "free morning afternoon evening day",
    "Nap": "rest",
    "dinner at fine dining": "good nice special fancy posh smart big meal restaurant",
}
_A_DAY = re.compile(rf"(?:\b(?:on|for|from) )?(?<!\w)(?!day trip)({DAY})(?:'s)?\b", re.I)


def stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:4] for word in re.findall(r"\w+", fold(text))}


def without_day(words: str, amendment: Amendment) -> tuple[str, list[dt.date] | None]:
    """The words without the day that they name, and its dates in the trip. None if they name no day."""
    found = _A_DAY.search(words)
    if not found:
        return words, None
    rest = f"{words[: found.start()]} {words[found.end() :]}".strip()
    return rest, dates_meant(found[1], amendment.trip.dates, amendment.situation.today)


def rules_meant(words: str, amendment: Amendment) -> list[BaseRule]:
    """The request's rules that all of these words describe: "the concert", "Tuesday's meeting", "the walking limit"."""
    words, dates = without_day(words, amendment)
    said = stems(in_figures(words, "")) - stems(" ".join(_IDLE))
    if not said or (said <= _TOO_COMMON and not re.search("limit|cap|day trip", words, re.I)):
        return []
    meant = []
    for rule in amendment.fields["rules"]:
        is_then = dates is None or not dates_of(rule) or not set(dates).isdisjoint(dates_of(rule))
        if is_then and said <= stems(_every_name_of(rule)):
            meant.append(rule)
    return meant


def appointments_named(words: str, amendment: Amendment) -> list[Event | Table | Visit]:
    """Those whose own name is anywhere in the words, unless it is as "a" or "another", which makes a new one."""
    said, named = fold(words), []
    for rule in amendment.fields["rules"]:
        if isinstance(rule, Event):
            names = [rule.title, *rule.title.split()[-1:]]
        elif isinstance(rule, Table) and rule.booked:
            names = [rule.place.label, "our table", "my table", "the table", "our reservation", "the reservation"]
        else:
            names = [rule.place.label] if isinstance(rule, Visit) and rule.booked else []
        found = (re.search(rf"\b(\w+ )?(\w+ )?{re.escape(fold(name))}s?\b", said) for name in names)
        if any(one and not {"a ", "an ", "another ", "second "} & {*one.groups()} for one in found):
            named.append(rule)
    return named


def _every_name_of(rule: BaseRule) -> str:
    if isinstance(rule, MealHours) and rule.event:
        return f"{rule.meal} time hours"  # "the concert" is the event, and not the meal after it
    own = rule.words("")
    by_kind = (word for word, kind in _ALSO_CALLED.items() if kind == dict(rule)["kind"])
    by_wording = (others for opening, others in _IN_OTHER_WORDS.items() if own.startswith(opening))
    return " ".join((own, in_figures(rule.quote, ""), *by_kind, *by_wording))


def one_meant(words: str, rules: Sequence[AnyRule], amendment: Amendment) -> list[AnyRule]:
    """All of them for a plural. Raises Unclear unless there is at most one, or a later line says which."""
    if len(rules) <= 1 or re.search(r"s$|\b(?:all|both)\b", without_day(words, amendment)[0]):
        return list(rules)
    for answer in amendment.answers:
        narrowed = rules_meant(f"{words} on {answer}", amendment)
        if len(chosen := [rule for rule in rules if rule in narrowed]) == 1:
            amendment.answers.remove(answer)
            return chosen
    choices = joined((rule.words(amendment.trip.currency) for rule in rules[:6]), "or")
    raise Unclear(f'Which do you mean by "{words}": {choices}?')
