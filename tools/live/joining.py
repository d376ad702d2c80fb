"""Joins live rows to the pack's, and to those that an earlier result kept."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.marks import JOURNEY, UNCONFIRMED
from triflow_graph.domain.money import format_money
from triflow_graph.domain.places import Leg, Place
from triflow_graph.domain.quotes import Quote
from triflow_graph.domain.rows import KeptRows, way_searched
from triflow_graph.domain.world import LiveFacts

Priced = TypeVar("Priced", Place, Leg)


def live_facts(answers: Sequence[KeptRows]) -> LiveFacts:
    return LiveFacts(
        weather={(day.city, day.date): day for rows in answers for day in rows.weather},
        quotes={one: quote for rows in answers for one, quote in rows.quotes.items()},
        steering=frozenset(rows.lookup for rows in answers if not rows.gave_way),
        as_of=dt.datetime.now(dt.UTC),
        withdrawn={row.id: rows.lookup for rows in answers for row in _rows_of(rows) if UNCONFIRMED in row.extra},
    )


def _rows_of(rows: KeptRows) -> tuple[Place | Leg, ...]:
    return *rows.places, *rows.legs


def for_the_party(row: Priced, quote: Quote | None, people: int) -> Priced:
    """A quote for a party of another size becomes an estimate: by the head, or by the double room."""
    if quote is None or row.price is None or quote.party.people == people:
        return row
    sharing = 2 if isinstance(row, Place) else 1
    now, then = (-(-count // sharing) for count in (people, quote.party.people))
    return replace(row, price=replace(row.price, cents=row.price.cents * now // then, estimated=True))


def ends_on_another_day(legs: Sequence[Leg]) -> bool:
    """Whether any of these live journeys does."""
    begins = {leg.extra.get(JOURNEY): leg.first_date for leg in reversed(legs)}
    return any(not 0 <= (leg.arrive or 0) < DAY or leg.first_date != begins[leg.extra.get(JOURNEY)] for leg in legs)


def after_asking_again(new: KeptRows, old: KeptRows, plan: Itinerary | None) -> KeptRows:
    """What the plan uses stays known. It is marked if a search that should have found it did not.

    What was not asked about, or only in a search that failed, stays as it is.
    """
    used = {item.source for item in plan.items("stay", "leg")} if plan else set()
    gone = used - {place.id for place in new.places} - {leg.id for leg in new.legs}
    sought = set(_sought(plan, new.answered)) if plan else set()
    places = [_unconfirmed(place) if place.id in sought else place for place in old.places if place.id in gone]
    legs = [_unconfirmed(leg) if leg.id in sought else leg for leg in old.legs if leg.id in gone]
    days = {(day.city, day.date) for day in new.weather}
    towns = {city.name: city for city in (*new.cities, *old.cities)}
    return new.model_copy(
        update={
            "cities": tuple(towns.values()),
            "places": (*new.places, *places),
            "legs": (*new.legs, *legs),
            "quotes": new.quotes | {one: quote for one, quote in old.quotes.items() if one in gone},
            "rates": tuple(dict.fromkeys((*new.rates, *old.rates))),
            "weather": (*new.weather, *(day for day in old.weather if (day.city, day.date) not in days)),
            "remarks": (*new.remarks, *(_price_changes(new, old, plan) if plan else ())),
        }
    )


def _sought(plan: Itinerary, answered: Sequence[str]) -> Iterator[str | None]:
    yield from (stay.source for stay in plan.items("stay") if stay.city in answered)
    dates = {leg.source: day.date for day in plan.days for leg in day.of_kind("leg")}
    for legs in plan.journeys():
        if way_searched(legs[0].origin, legs[-1].destination, dates[legs[0].source]) in answered:
            yield from (leg.source for leg in legs)


def _unconfirmed(row: Priced) -> Priced:
    return replace(row, extra={**row.extra, UNCONFIRMED: True})


def _price_changes(new: KeptRows, old: KeptRows, plan: Itinerary) -> Iterator[str]:
    for one, item in {item.source or "": item for item in plan.end_to_end().items("stay", "leg")}.items():
        was, now = old.quotes.get(one), new.quotes.get(one)
        if not (was and now) or (was.nights, was.party) != (now.nights, now.party):
            continue
        if (was.total, was.currency) != (now.total, now.currency):
            prices = [format_money(quote.total, quote.currency) for quote in (now, was)]
            yield f"{item.name} is now quoted at {prices[0]}, and was {prices[1]}."
