"""The request that a plan implies, for when nobody says what was asked."""

import datetime as dt
from collections.abc import Container

from triflow_graph.checking.outline import Outline
from triflow_graph.domain.clock import day_text
from triflow_graph.domain.request import Request
from triflow_graph.domain.rules import DayTrip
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
    ends, outings = _ends_of_journeys(outline, origin if is_home else None)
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
        one_way=is_home and outline.is_own and legs[-1].destination != origin,
        destinations=tuple(destinations),
        start=outline.start or placeholder_date(outline, today),
        days=len(outline.days),
        people=outline.people or 1,
        children=outline.children,
        budget=budget,
        currency=currency,
        rules=tuple(DayTrip(city=city) for city in outings if city in known and city not in destinations),
    )


def _ends_of_journeys(outline: Outline, home: str | None) -> tuple[list[str | None], list[str]]:
    """The cities to which the party moves on, and those to which it goes for the day from one where it stays."""
    journeys: list[tuple[int, str | None, str | None]] = []
    for number, day in enumerate(outline.days):
        for leg in (mention for mention in day.mentions if mention.kind == "leg"):
            begun = journeys.pop() if leg.continues and journeys else (number, leg.origin, None)
            journeys.append((begun[0], begun[1], leg.destination))
    ends, outings = [], []
    while journeys:
        number, base, there = journeys.pop(0)
        if there and base != home and journeys[:1] == [(number, there, base)]:
            outings.append(there)
            del journeys[0]
        else:
            ends.append(there)
    return ends, outings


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
