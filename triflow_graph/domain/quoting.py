"""Puts what live services said on an itinerary: each day's weather, and the quote behind each price."""

import datetime as dt
from collections import Counter

from triflow_graph.domain.itinerary import Day, Item, Itinerary
from triflow_graph.domain.money import Price, from_cents, to_cents
from triflow_graph.domain.quotes import Party, Quote
from triflow_graph.domain.request import Request
from triflow_graph.domain.rules import Rooms
from triflow_graph.domain.trip import Trip
from triflow_graph.domain.weather import DayWeather
from triflow_graph.domain.world import LiveFacts


def party_of(request: Request) -> Party:
    rooms = max((rule.count or 0 for rule in request.rules if isinstance(rule, Rooms)), default=0)
    ages = request.child_ages[: request.children]
    return Party(people=request.people, children=request.children, child_ages=ages, rooms=rooms or None)


def with_live_facts(trip: Trip, itinerary: Itinerary) -> Itinerary:
    """A quote that has expired, or that was for other nights or another party, counts as an estimate."""
    live, progress = trip.world.live, trip.request.progress
    if live is None:
        return itinerary
    days = []
    for day in itinerary.days:
        items = []
        for item in day.items:
            quote = None if progress and progress.holds(item) else live.quotes.get(item.source or "")
            items.append(_quoted(item, day.date, quote, itinerary, trip) if quote else item)
        days.append(Day(date=day.date, items=tuple(items), weather=_weather_of(day, live)))
    return Itinerary.of(days, itinerary.currency)


def _weather_of(day: Day, live: LiveFacts) -> DayWeather | None:
    """In the city that has most of the day's sights."""
    cities = Counter(item.city or "" for item in day.of_kind("visit") or day.items)
    names = [city for city, _ in cities.most_common()] or [city for city, _ in live.weather]
    return next(filter(None, (live.weather.get((city, day.date)) for city in names)), None)


def _quoted(item: Item, date: dt.date, quote: Quote, itinerary: Itinerary, trip: Trip) -> Item:
    if item.kind not in ("stay", "leg"):
        return item
    party, cost = party_of(trip.request), item.cost
    fits = quote.party == (party if item.kind == "stay" else party.model_copy(update={"rooms": None}))
    if item.kind == "stay":
        nights = [day.date for day in itinerary.days if any(i.source == item.source for i in day.of_kind("stay"))]
        fits = fits and nights == quote.nights
        if fits and date == nights[-1]:  # it takes up the rounding, so that the nights add up to the quote
            nightly = trip.cents(trip.price(trip.world.places[item.source or ""]))
            whole = trip.cents(Price(to_cents(quote.total), quote.currency, "party"))
            cost = from_cents(whole - nightly * (len(nights) - 1))
    live = trip.world.live
    is_current = live is not None and live.as_of < quote.expires and item.source not in live.withdrawn
    return item.model_copy(update={"quoted": quote, "cost": cost, "estimated": not (fits and is_current)})
