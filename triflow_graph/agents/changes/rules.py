"""Changes to the rules and the shape that a request already has: dropped, moved or undone."""

import re

from triflow_graph.agents.changes.amendment import Amendment
from triflow_graph.agents.changes.clauses import bare
from triflow_graph.agents.changes.limits import amend_limit
from triflow_graph.agents.changes.references import in_plan
from triflow_graph.agents.changes.retiming import retime
from triflow_graph.agents.changes.rule_references import appointments_named, one_meant, rules_meant, stems, without_day
from triflow_graph.agents.changes.rulebook import dates_of, drop_rule, replace_rule, take_off_dates
from triflow_graph.domain.rules import AnyOf, BaseRule, DayTrip, Event, Extra, HotelFeatures, OwnBed

_WE = r"(?:(?:i|we)(?:'ve| have|'re| are|'m| am)? )?"
_WITHDRAWN = re.compile(
    r"(?P<a>.+?)(?:'s| is| are| was| were| has been| have been| got| has)? (?:cancell?ed|called off|off|fell through"
    r"|(?:not|no longer) (?:happening|needed|necessary|on|a problem)|(?:fine|ok|okay)"
    r"|can be (?:at )?(?:any ?time|whenever|any day)|(?:doesn't|don't|no longer) matters?)"
    rf"|{_WE}(?:cancel(?:l?ed)?|drop|remove|forget(?: about)?|scrap|skip|lift|delete|ignore|no more|never mind"
    r"|no need for|no(?=.+ needed$)"
    r"|(?:don't|do not|no longer) (?:need|have|want|care about)|(?:not|no longer) (?:going to|doing"
    r"|staying (?:at|with))) (?P<b>.+?)(?: needed)?|no (?P<c>.+ (?:limit|cap)|limit on .+|(?:nap|day trip|coffee"
    r"|drinks|breakfast|meeting).*)",
    re.I,
)
_CALLED_OFF = re.compile(
    r"(?:n't|not|no longer) (?:be )?(?:happening|going ahead|on$|need\w*|taking place)|(?<!n't )(?<!not )cancell?ed"
    r"|called off|fell through|g[ai]ven? up|\blost (?:our|the|my)",
    re.I,
)
_ROUND_TRIP = re.compile(
    r".*\b(?:round[- ]?trip|return trip|not one[- ]way|(?:need|add) (?:a|the) (?:return|\w+ home))", re.I
)
_ENDS_ELSEWHERE = re.compile(
    rf"{_WE}(?:(?:end|finish)(?: the trip| up)? in|(?:(?:fly|go|head|travel)\w* (?:home|back|on)"
    r"|return\w*) to) (?P<city>.+)",
    re.I,
)
_HOTEL_AFTER_ALL = re.compile(rf"{_WE}(?:do |will |now )?(?:need|want|book(?: us)?|find(?: us)?) an? hotel", re.I)


def amend_rule(text: str, amendment: Amendment) -> bool:
    """Drops or moves a rule that the request has, or undoes its shape. Raises Unclear."""
    words = bare(text)
    return any(amend(words, amendment) for amend in (_reshape, _withdraw, amend_limit, retime))


def _reshape(words: str, amendment: Amendment) -> bool:
    fields = amendment.fields
    if _ROUND_TRIP.fullmatch(words) and (fields["one_way"] or fields["ends_in"]):
        fields |= {"one_way": False, "ends_in": None}
        return True
    ending = _ENDS_ELSEWHERE.fullmatch(words)
    if ending and (city := amendment.city_named(ending["city"])) and city not in amendment.cities:
        amendment.set("ends_in", None if city == fields["origin"] else city)
        fields["one_way"] = False
        return True
    if re.fullmatch(r"(?:no|drop the|skip the) stops (?:on|along) the way", words, re.I) and fields["on_the_way"]:
        fields["on_the_way"] = 0
        return True
    beds = [rule for rule in fields["rules"] if isinstance(rule, OwnBed)] if _HOTEL_AFTER_ALL.fullmatch(words) else []
    for bed in beds:
        drop_rule(bed, amendment)
    return bool(beds)


def _withdraw(words: str, amendment: Amendment) -> bool:
    found = _WITHDRAWN.fullmatch(words)
    if not found:
        return _call_off(words, amendment)
    what = found["a"] or found["b"] or found["c"]
    rules = rules_meant(what, amendment)
    is_a_place = not re.search(r"cancel|table|reserv|ticket|booking|limit|can be", words, re.I) and in_plan(
        what, amendment
    )
    if not rules or (is_a_place and not isinstance(rules[0], Event | DayTrip | Extra | AnyOf)):
        return False  # to drop the place ends its rules too
    dates = without_day(what, amendment)[1]
    for rule in one_meant(what, rules, amendment):
        if dates and "dates" in dict(rule):
            take_off_dates(rule, dates, amendment)
        else:
            _drop_what_is_named(rule, what, amendment)
    return True


def _call_off(words: str, amendment: Amendment) -> bool:
    """An appointment is named, and so is a reason to think that it is off."""
    rules = appointments_named(words, amendment) if _CALLED_OFF.search(words) else []
    dates = without_day(words, amendment)[1]
    rules = [rule for rule in rules if not (dates and dates_of(rule)) or set(dates) & set(dates_of(rule))]
    for rule in one_meant(words, rules, amendment):
        if dates and isinstance(rule, Event):
            take_off_dates(rule, dates, amendment)
        else:
            drop_rule(rule, amendment)
    return bool(rules)


def _drop_what_is_named(rule: BaseRule, what: str, amendment: Amendment) -> None:
    """Of a hotel's features, only those that the words name."""
    features = rule.features if isinstance(rule, HotelFeatures) else ()
    others = tuple(feature for feature in features if not stems(feature) & stems(what))
    if others and others != features:
        replace_rule(rule, rule.model_copy(update={"features": others}), amendment)
    else:
        drop_rule(rule, amendment)
