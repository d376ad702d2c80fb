"""Joins live rows to the pack's, and to those that an earlier result kept."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.marks import UNCONFIRMED
from triflow_graph.domain.money import format_money
from triflow_graph.domain.places import Leg, Place
from triflow_graph.domain.quotes import Quote
from triflow_graph.domain.rows import KeptRows
from triflow_graph.domain.world import LiveFacts

Priced = TypeVar("Priced", Place, Leg)


def live_facts(answers: Sequence[KeptRows]) -> LiveFacts:
    return LiveFacts(
        weather={(day.city, day.date): day for rows in answers for day in rows.weather},
        quotes={one: quote for rows in answers for one, quote in rows.quotes.items()},
        steering=frozenset(rows.lookup for rows in answers if not rows.gave_way),
        as_of=dt.datetime.now(dt.UTC),
    )


def for_the_party(row: Priced, quote: Quote | None, people: int) -> Priced:
    """A quote for a party of another size becomes an estimate: by the head, or by the double room."""
    if quote is None or row.price is None or quote.party.people == people:
        return row
    sharing = 2 if isinstance(row, Place) else 1
    now, then = (-(-count // sharing) for count in (people, quote.party.people))
    return replace(row, price=replace(row.price, cents=row.price.cents * now // then, estimated=True))


def after_asking_again(new: KeptRows, old: KeptRows, plan: Itinerary | None, today: dt.date) -> KeptRows:
    """What the plan uses stays known though it was not offered again, but its quote has then expired.

    What began before `today`, on a trip that is under way, was not asked about and stays as it is.
    """
    used = {item.source for item in plan.items("stay", "leg")} if plan else set()
    gone = used - {place.id for place in new.places} - {leg.id for leg in new.legs}
    begun = {item.source for day in (plan.days if plan else ()) if day.date < today for item in day.items}
    places = [place if place.id in begun else _unconfirmed(place) for place in old.places if place.id in gone]
    legs = [leg if leg.id in begun else _unconfirmed(leg) for leg in old.legs if leg.id in gone]
    now, days = dt.datetime.now(dt.UTC), {(day.city, day.date) for day in new.weather}
    lapsed = {
        one: quote if one in begun else quote.model_copy(update={"expires": min(now, quote.expires)})
        for one, quote in old.quotes.items()
        if one in gone
    }
    towns = {city.name: city for city in (*new.cities, *old.cities)}
    return new.model_copy(
        update={
            "cities": tuple(towns.values()),
            "places": (*new.places, *places),
            "legs": (*new.legs, *legs),
            "quotes": new.quotes | lapsed,
            "rates": tuple(dict.fromkeys((*new.rates, *old.rates))),
            "weather": (*new.weather, *(day for day in old.weather if (day.city, day.date) not in days)),
            "remarks": (*new.remarks, *(_price_changes(new, old, plan) if plan else ())),
        }
    )


def _unconfirmed(row: Priced) -> Priced:
    return replace(row, extra={**row.extra, UNCONFIRMED: True})


def _price_changes(new: KeptRows, old: KeptRows, plan: Itinerary) -> Iterator[str]:
    for one, item in {item.source or "": item for item in plan.end_to_end().items("stay", "leg")}.items():
        was, now = old.quotes.get(one), new.quotes.get(one)
        if was and now and (was.total, was.currency) != (now.total, now.currency):
            prices = [format_money(quote.total, quote.currency) for quote in (now, was)]
            yield f"{item.name} is now quoted at {prices[0]}, and was {prices[1]}."
