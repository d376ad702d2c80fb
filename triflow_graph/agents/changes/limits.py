"""Changes to a request's limits: another figure for one, or a word that it no longer binds."""

import re
from decimal import Decimal

from triflow_graph.agents.changes.amendment import Amendment
from triflow_graph.agents.changes.clauses import in_figures
from triflow_graph.agents.changes.rule_references import one_meant, rules_meant, stems, without_day
from triflow_graph.agents.changes.rulebook import drop_rule, replace_rule, take_off_dates
from triflow_graph.agents.reading.interpreter import read_moment
from triflow_graph.agents.reading.topics.measures import DISTANCE, km_of
from triflow_graph.agents.reading.topics.when import DURATION, minutes_of
from triflow_graph.domain.rules import (
    AnyOf,
    BaseRule,
    DriveLimit,
    HomeBy,
    HopLimit,
    HotelNear,
    Indoors,
    Spend,
    WalkLimit,
)

_NEW_FIGURE = re.compile(
    r"(?:raise|increase|lower|reduce|change|set|up|bump|cut|extend|relax) (?P<what>.+?)(?: up| down)? to "
    r"(?P<figure>\d.*)"
    r"|make (?:it|that) (?P<stated>\d[\d.]* ?\w+) (?P<subject>between .+)",
    re.I,
)
_NO_LONGER_BINDS = re.compile(
    r"\b(?:fine|ok|okay|no problem|(?:do|does)(?:n't| not) (?:matter|mind|need|have to)|no (?:longer|need)|forget"
    r"|(?:isn't|aren't|not) an? (?:issue|problem|concern)|no object"
    r"|never mind|anywhere|wherever|whenever|any (?:order|time)|can (?:manage|handle|do|take|use)|happy to|both"
    r"|as (?:much|far|long) as|(?:we'll|will) (?:take|use))\b",
    re.I,
)
# For each kind of rule, the words that show a sentence to be about it.
_SUBJECTS = {
    "before": r"order",
    "drive_limit": r"driv\w+",
    "getting_around": r"public transport|transit|trams?|metro|buses|taxis?|cabs?|walk(?:ing)? everywhere|on foot",
    "home_by": r"(?:home|back) (?:by|late|any ?time|whenever)|deadline",
    "hop_limit": r"between stops|longer (?:rides|ways|hops)",
    "hotel_near": r"(?:hotel|stay|lodging)\b.*\b(?:near|close|anywhere|wherever|location)",
    "indoors": r"(?:in|out)doors?|outside",
    "journey_mode": r"(?:way|journey|trip) (?:out|there|home|back)",
    "no_stairs": r"stairs|hills|steps|climb\w*",
    "rooms": r"(?:separate|\d) rooms|twin beds",
    "sight_limit": r"sights a day",
    "thrift": r"cheap\w*|money|costs?|prices?|sav(?:e|ing)",
    "walk_limit": r"walk\w*",
}
_FINE_WEATHER = re.compile(r"\b(?:sunny|dry|(?:won't|not going to|no) rain|rain is off)\b", re.I)


def amend_limit(words: str, amendment: Amendment) -> bool:
    """Whether the words gave a limit a new figure, or lifted one. Raises Unclear."""
    words = in_figures(words, amendment.trip.currency)
    return _refigure(words, amendment) or _lift(words, amendment) or _new_deadline(words, amendment)


def _new_deadline(words: str, amendment: Amendment) -> bool:
    found = re.search(r"\bhome by (\d[\d:.]* ?(?:[ap]m)?)(?: is (?:fine|ok|okay|enough))?$", words, re.I)
    rule = next((rule for rule in amendment.fields["rules"] if isinstance(rule, HomeBy)), None)
    time = read_moment(f"at {found[1]}", amendment.situation, evening=True).start if found and rule else None
    if rule and time:
        replace_rule(rule, rule.model_copy(update={"time": time, "quote": amendment.phrase}), amendment)
        amendment.fields["home_by"] = amendment.fields["home_by"] and time
    return bool(time)


def _refigure(words: str, amendment: Amendment) -> bool:
    found = _NEW_FIGURE.fullmatch(words)
    if not found:
        return False
    what, figure = found["what"] or found["subject"], (found["figure"] or found["stated"]).lower()
    is_unnamed = re.fullmatch(r"(?:the|that|our) (?:limit|cap|max\w*)", what, re.I)
    rules = amendment.fields["rules"] if is_unnamed else rules_meant(what, amendment)
    changed = {rule: new for rule in rules if (new := _with_figure(rule, figure))}
    for rule in one_meant(what, list(changed), amendment):
        replace_rule(rule, changed[rule].model_copy(update={"quote": amendment.phrase}), amendment)
    return bool(changed)


def _with_figure(rule: BaseRule, figure: str) -> BaseRule | None:
    """None unless the figure is in the rule's own unit."""
    duration, distance = re.match(rf"{DURATION}\b", figure), re.match(rf"{DISTANCE}\b", figure)
    if isinstance(rule, DriveLimit) and duration:
        return rule.model_copy(update={"hours": minutes_of(duration) / 60})
    if isinstance(rule, HopLimit) and duration:
        return rule.model_copy(update={"minutes": minutes_of(duration), "km": None})
    if isinstance(rule, HopLimit) and distance:
        return rule.model_copy(update={"minutes": None, "km": km_of(distance)})
    if isinstance(rule, WalkLimit | HotelNear) and distance:
        return rule.model_copy(update={"km": km_of(distance)})
    if isinstance(rule, Spend) and re.fullmatch(r"\d{1,9}", figure):
        return rule.model_copy(update={"most": Decimal(figure)})
    return None


def _lift(words: str, amendment: Amendment) -> bool:
    rest, dates = without_day(words, amendment)
    lifted = [rule for rule in amendment.fields["rules"] if _is_lifted(rule, rest)]
    for rule in lifted:
        if dates and isinstance(rule, Indoors):
            take_off_dates(rule, dates, amendment)
        else:
            drop_rule(rule, amendment)
        if isinstance(rule, AnyOf) and "both" in stems(rest):
            amendment.add("must_see", rule.places)
    return bool(lifted)


def _is_lifted(rule: BaseRule, words: str) -> bool:
    """A figure that is not the rule's own sets a new limit, which the request's reader finds."""
    if isinstance(rule, Indoors) and _FINE_WEATHER.search(words):
        return True
    is_denied = re.search(r"\b(?:not|isn't|aren't) (?:fine|ok)|can't|cannot", words, re.I)
    has_new_figure = re.search(r"\d", words) and not re.search(r"no (?:longer|need)|n't|not|forget", words, re.I)
    if is_denied or has_new_figure or not _NO_LONGER_BINDS.search(words):
        return False
    if isinstance(rule, AnyOf):
        return all(stems(place) <= stems(words) for place in rule.places)
    subject = _SUBJECTS.get(dict(rule)["kind"])
    return bool(subject and re.search(rf"\b(?:{subject})\b", words, re.I))
