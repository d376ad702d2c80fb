"""Turns the journeys that a service offers into legs: one for each vehicle, to be taken only together."""

import datetime as dt
import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from triflow_graph.domain.clock import in_zone, minute_of, minutes_between, wall_minute
from triflow_graph.domain.marks import JOURNEY
from triflow_graph.domain.money import Price, to_cents
from triflow_graph.domain.places import City, Dataset, Leg, Mode, Point
from triflow_graph.domain.policy import MOST_CHANGES
from triflow_graph.domain.quotes import Quote
from triflow_graph.domain.rows import way_searched
from triflow_graph.tools.importers.osm.country import country_name, zone_at
from triflow_graph.tools.live.enquiry import LiveEnquiry
from triflow_graph.tools.live.query import Crossing, LiveQuery
from triflow_graph.tools.services.spellings import countries_of


class Vehicular(NamedTuple):
    """The part of a journey that is made in one vehicle. Its times are instants."""

    mode: Mode
    number: str | None
    start: Point
    end: Point
    leaves: dt.datetime
    arrives: dt.datetime


@dataclass(frozen=True)
class Offered:
    parts: tuple[Vehicular, ...]
    quote: Quote | None = None

    @property
    def id(self) -> str:
        """The same whenever it is offered, so that a plan finds its journey when it asks again."""
        facts = [(one.number, one.start.name, one.end.name, one.leaves.timestamp()) for one in self.parts]
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]

    def is_usable(self, origin: City, date: dt.date, modes: Sequence[Mode]) -> bool:
        times = [moment for part in self.parts for moment in (part.leaves, part.arrives)]
        if not 0 < len(self.parts) <= MOST_CHANGES + 1 or times != sorted(times):
            return False
        fits = all(part.mode in modes and minutes_between(part.leaves, part.arrives) > 0 for part in self.parts)
        return fits and in_zone(times[0], zone_of(origin)).date() == date


def zone_of(where: City | Point) -> str:
    stated = where.zone if isinstance(where, City) else None
    return stated or zone_at([(where.lat or 0, where.lon or 0)]) or "UTC"


def town_at(point: Point, name: str, country: str | None) -> City:
    return City(name=name, country=country, zone=zone_of(point), lat=point.lat, lon=point.lon)


def with_the_held(chosen: list[Offered], offered: Iterable[Offered], query: LiveQuery) -> list[Offered]:
    """A plan's journey that missed the cut would seem to be no longer offered."""
    held = " ".join(query.held)
    return chosen + [offer for offer in offered if offer.id in held and offer not in chosen]


def journeys(
    enquiry: LiveEnquiry,
    source: Dataset,
    crossings: Sequence[Crossing],
    locate: Callable[[str], list[City]],
    search: Callable[[City, City, dt.date], list[Offered]],
    *,
    at_once: int,
) -> dict[str, Any]:
    """`locate` gives the towns that a name in no data may stand for, the likeliest first."""
    query = enquiry.query
    names = dict.fromkeys(end for one in crossings for end in (one.origin, one.destination))
    towns: dict[str, City] = {}
    for name, found in enquiry.each([name for name in names if name not in query.cities], locate).items():
        if town := _meant_by(name, found):
            towns[name] = replace(town, name=name, currency=query.currency, dataset=source.id)
            where = ", ".join(filter(None, (town.name, country_name(town.country))))
            enquiry.remarks.append(f'{enquiry.service} took "{name}" to mean {where}.')
        else:
            enquiry.remarks.append(f"{enquiry.service} knows no {name}.")

    def offers(one: Crossing) -> list[Offered]:
        origin, destination = (towns.get(name) or enquiry.placed(name) for name in (one.origin, one.destination))
        found = search(origin, destination, one.date)
        if not found:
            enquiry.remarks.append(f"{enquiry.service} has nothing {_way(one)}.")
        for currency in {offer.quote.currency if offer.quote else origin.currency or "EUR" for offer in found}:
            enquiry.convert(100, currency, query.currency)  # a price with no rate would cost the whole plan
        return found

    known, legs, quotes = {*query.cities, *towns}, list[Leg](), dict[str, Quote]()
    possible = [one for one in crossings if {one.origin, one.destination} <= known]
    answers = enquiry.each(possible, offers, at_once=at_once)
    for crossing, offered in answers.items():
        ends = [(query.cities | towns)[name] for name in (crossing.origin, crossing.destination)]
        for offer in offered:
            changes = (
                _junction(part, {*names, *query.visited, *enquiry.pack.cities}, query.currency)
                for part in offer.parts[:-1]
            )
            path = [ends[0], *(towns.setdefault(town.name, town) for town in changes), ends[1]]
            for leg in _legs(offer, path, source):
                legs.append(leg)
                quotes |= {leg.id: offer.quote} if offer.quote else {}
    rows = {"cities": tuple(towns.values()), "legs": tuple(legs), "quotes": quotes}
    return {"source": source, "answered": tuple(map(_way, answers)), **rows}


def _way(crossing: Crossing) -> str:
    return way_searched(crossing.origin, crossing.destination, crossing.date)


def _meant_by(name: str, namesakes: list[City]) -> City | None:
    """The first, unless it is not in the country that follows a comma, as in "London, Canada"."""
    countries = countries_of(name.rpartition(",")[2]) if "," in name else set()
    return next((town for town in namesakes if not (countries and town.country) or town.country in countries), None)


def _junction(part: Vehicular, cities: set[str], currency: str) -> City:
    """Never a city, or part of a ticket could be taken for the whole."""
    stop = part.end
    name = f"{stop.name} {'airport' if part.mode == 'flight' else 'station'}" if stop.name in cities else stop.name
    return City(name=name, zone=zone_of(stop), lat=stop.lat, lon=stop.lon, currency=currency)


def _legs(offer: Offered, path: list[City], source: Dataset) -> Iterator[Leg]:
    """A ticket's price is shared among its legs by their length."""
    minutes = [minutes_between(part.leaves, part.arrives) for part in offer.parts]
    total = to_cents(offer.quote.total) if offer.quote else 0
    shares = [b - a for a, b in pairwise(total * so_far // sum(minutes) for so_far in accumulate(minutes, initial=0))]
    for index, (part, (origin, destination)) in enumerate(zip(offer.parts, pairwise(path), strict=True)):
        leaves, arrives = in_zone(part.leaves, zone_of(origin)), in_zone(part.arrives, zone_of(destination))
        yield Leg(
            id=f"{source.id}:{offer.id}:{index + 1}",
            mode=part.mode,
            origin=origin.name,
            destination=destination.name,
            dataset=source.id,
            number=part.number,
            depart=minute_of(leaves),
            arrive=wall_minute(arrives, leaves.date()),
            minutes=minutes[index],
            first_date=leaves.date(),
            last_date=leaves.date(),
            price=Price(shares[index], offer.quote.currency, "party") if offer.quote else None,
            start=part.start,
            end=part.end,
            extra={JOURNEY: offer.id},
        )
