"""The request that a plan implies, for when nobody says what was asked."""

import datetime as dt
from collections.abc import Container
from itertools import zip_longest

from triflow_graph.checking.outline import Outline
from triflow_graph.domain.clock import day_text
from triflow_graph.domain.request import Request
from triflow_graph.errors import InputError
from triflow_graph.limits import MAX_CITIES
from triflow_graph.text.calendar import WEEKDAY_NAMES
from triflow_graph.text.lists import listed


def cities_of(outline: Outline, known: Container[str]) -> list[str]:
    """Every known city that the plan touches, in order."""
    named = (
        city
        for day in outline.days
        for mention in day.mentions
        for city in (mention.origin, mention.destination, mention.place.city if mention.place else None, mention.city)
    )
    headed = (city for day in outline.days for city in day.cities)
    return [city for city in dict.fromkeys((*named, *headed, *outline.cities)) if city and city in known]


def placeholder_date(outline: Outline, today: dt.date) -> dt.date:
    """An itinerary needs dates. No verdict rests on these, beyond the weekday that the plan names."""
    return today + dt.timedelta(days=0 if outline.weekday is None else (outline.weekday - today.weekday()) % 7)


def implied_request(outline: Outline, known: Container[str], today: dt.date) -> Request | None:
    """None if the plan touches no known city."""
    mentions = outline.mentions()
    legs = [mention for mention in mentions if mention.kind == "leg"]
    slept_in = {m.place.city if m.place else m.city for m in mentions if m.kind == "stay"}
    seen = {mention.place.city for mention in mentions if mention.place}
    origin = legs[0].origin if legs else None
    is_home = origin in known and origin not in slept_in and not (outline.loose and origin in seen)
    ends = [leg.destination for leg, onward in zip_longest(legs, legs[1:]) if not (onward and onward.continues)]
    reached = [origin, *ends] if legs else [m.city for m in mentions[:1]]
    cities = [city for city in reached if city in known] or cities_of(outline, known)[:1]
    destinations = [city for city in dict.fromkeys(cities) if city and not (is_home and city == origin)]
    if not destinations:
        return None
    if len(destinations) > MAX_CITIES:
        raise InputError(f"The plan goes to {len(destinations)} cities; the limit is {MAX_CITIES}.")
    budget, currency = outline.budget or (None, None)
    return Request(
        origin=origin if is_home else None,
        destinations=tuple(destinations),
        start=outline.start or placeholder_date(outline, today),
        days=len(outline.days),
        people=outline.people or 1,
        children=outline.children,
        budget=budget,
        currency=currency,
    )


def say_implied(request: Request) -> str:
    days = f"{request.days} day{'s' * (request.days > 1)} in {listed(request.destinations, MAX_CITIES)}"
    party = "one person" if request.people == 1 else f"{request.people} people"
    start = f" from {request.origin}" if request.origin else ""
    budget = "no budget" if request.budget is None else "the budget that it states"
    return f"No request was given, so the plan is read as {days}{start}, for {party}, with {budget}."


def say_undated(start: dt.date, weekday: int | None) -> str:
    known = "" if weekday is None else f" It starts on a {WEEKDAY_NAMES[weekday].capitalize()}."
    return (
        f"The plan gives no date, so opening hours and timetables are unverified.{known} The dates shown, from "
        f"{day_text(start)}, are placeholders: give the real ones in the request."
    )
