"""Flights from Duffel's search for offers. Each way is a one-way ticket, and nothing is ordered."""

import datetime as dt
import threading
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import chain
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field

from triflow_graph.domain.money import Currency
from triflow_graph.domain.places import City, Dataset, Point, km_between
from triflow_graph.domain.quotes import Quote
from triflow_graph.errors import ServiceError
from triflow_graph.text.names import fold
from triflow_graph.tools.live.enquiry import Latitude, LiveEnquiry, Longitude, Moment, Sum, Words, in_utc
from triflow_graph.tools.live.journeys import Offered, Vehicular, journeys, town_at, with_the_held
from triflow_graph.tools.services.http import HttpReply, ServiceKey, address_of

KEY = ServiceKey("Duffel", "TRIFLOW_DUFFEL_KEY", "Authorization", "Bearer ")
SOURCE = Dataset(id="duffel", attribution="Flight offers from Duffel", url="https://duffel.com/")

_NOT_TO_BE_REPEATED = (500, 502)
_AIRPORT_KM, _NEAREST_FLIGHT_KM = 120, 100
_PAGE, _MOST_PAGES, _MOST_OF_A_SORT = 200, 3, 7


class _Spot(BaseModel):
    """A city, which has `airports` and may have no position of its own, or an airport."""

    name: Words
    iata_code: Words
    iata_city_code: Words | None = None
    iata_country_code: Words | None = None
    city_name: Words | None = None
    latitude: Latitude | None = None
    longitude: Longitude | None = None
    airports: list["_Spot"] | None = None

    @property
    def point(self) -> Point:
        placed = (one for one in (self, *(self.airports or ())) if None not in (one.latitude, one.longitude))
        points = (Point(name=self.name, lat=one.latitude, lon=one.longitude) for one in placed)
        return next(points, Point(name=self.name))


class _Airport(_Spot):
    time_zone: ZoneInfo


class _Carrier(BaseModel):
    iata_code: Words | None = None


class _Segment(BaseModel):
    origin: _Airport
    destination: _Airport
    departing_at: Moment
    arriving_at: Moment
    marketing_carrier: _Carrier = _Carrier()
    marketing_carrier_flight_number: Words = ""

    @property
    def flight(self) -> Vehicular:
        """Its times have no offset, and are those of each airport."""
        leaves = self.departing_at.replace(tzinfo=self.origin.time_zone).astimezone(dt.UTC)
        arrives = self.arriving_at.replace(tzinfo=self.destination.time_zone).astimezone(dt.UTC)
        number = f"{self.marketing_carrier.iata_code or ''}{self.marketing_carrier_flight_number.lstrip('0')}"
        return Vehicular("flight", number or None, self.origin.point, self.destination.point, leaves, arrives)


class _Slice(BaseModel):
    segments: list[_Segment]


class _Offer(BaseModel):
    total_amount: Annotated[Sum, Field(gt=0)]
    total_currency: Currency
    expires_at: Moment
    live_mode: bool = True
    slices: Annotated[list[_Slice], Field(min_length=1, max_length=1)]


class _Search(BaseModel):
    id: Words
    offers: list[Any] | None = None


class _Created(BaseModel):
    data: _Search


class _Cursor(BaseModel):
    after: Words | None = None


class _Listing(BaseModel):
    data: list[Any]
    meta: _Cursor | None = None


def flights(enquiry: LiveEnquiry) -> dict[str, Any]:
    query = enquiry.query
    crossings = query.crossings if "flight" in query.modes else ()
    codes, lock = cache(partial(_code_for, enquiry)), threading.Lock()

    def code_for(city: City) -> str:
        with lock:  # the searches run side by side, and share their cities
            return codes(city)

    search = partial(_search, enquiry, code_for)
    return journeys(enquiry, SOURCE, crossings, partial(_locate, enquiry), search, at_once=4)


def _send(enquiry: LiveEnquiry, path: str, params: dict[str, Any], document: Any = None) -> HttpReply:
    return enquiry.send(
        address_of("duffel", "https://api.duffel.com").rstrip("/") + path,
        params={name: str(value) for name, value in params.items()},
        document=document,
        key=KEY,
        headers={"Duffel-Version": "v2", "Accept": "application/json"},
        final=_NOT_TO_BE_REPEATED,
    )


def _suggested(enquiry: LiveEnquiry, **params: Any) -> list[_Spot]:
    listing = enquiry.read(_send(enquiry, "/places/suggestions", params), _Listing)
    return [spot for spot in enquiry.rows(listing.data, _Spot) if spot.point.lat is not None]


def _locate(enquiry: LiveEnquiry, name: str) -> list[City]:
    town = name.partition(",")[0]
    named = (spot for spot in _suggested(enquiry, query=town) if fold(town) in map(fold, _names(spot)))
    return [town_at(spot.point, spot.city_name or spot.name, spot.iata_country_code) for spot in named]


def _names(spot: _Spot) -> tuple[str, ...]:
    return spot.name, spot.city_name or "", spot.iata_code


def _code_for(enquiry: LiveEnquiry, city: City) -> str:
    """A city's code stands for all its airports. A town with none of its name gets the nearest."""
    by_name = {"query": city.name.partition(",")[0]}
    for params in (by_name, {"lat": city.lat, "lng": city.lon, "rad": _AIRPORT_KM * 1000}):
        near = [spot for spot in _suggested(enquiry, **params) if (km_between(spot.point, city) or 0) <= _AIRPORT_KM]
        if near:
            spot = near[0] if params is by_name else min(near, key=lambda spot: km_between(spot.point, city) or 0)
            return spot.iata_city_code or spot.iata_code
    raise ServiceError(f"Duffel knows no airport near {city.name}.")


def _search(
    enquiry: LiveEnquiry, code_for: Callable[[City], str], origin: City, destination: City, date: dt.date
) -> list[Offered]:
    """The cheapest direct flights and the cheapest with a change, each at its lowest fare."""
    if (km_between(origin, destination) or 0) < _NEAREST_FLIGHT_KM or code_for(origin) == code_for(destination):
        return []
    way = {"origin": code_for(origin), "destination": code_for(destination), "departure_date": str(date)}
    usable = [offer for offer in _offers(enquiry, way) if offer.is_usable(origin, date, ["flight"])]
    lowest: dict[str, Offered] = {}
    for offer in sorted(usable, key=lambda offer: offer.quote.total if offer.quote else 0):
        lowest.setdefault(offer.id, offer)
    direct = [offer for offer in lowest.values() if len(offer.parts) == 1]
    changing = [offer for offer in lowest.values() if len(offer.parts) > 1]
    return with_the_held(direct[:_MOST_OF_A_SORT] + changing[:_MOST_OF_A_SORT], lowest.values(), enquiry.query)


def _offers(enquiry: LiveEnquiry, way: dict[str, str]) -> Iterator[Offered]:
    party, ages = enquiry.query.party.model_copy(update={"rooms": None}), enquiry.child_ages()
    passengers = [*[{"type": "adult"}] * (party.people - len(ages)), *({"age": age} for age in ages)]
    asked = {"slices": [way], "passengers": passengers, "cabin_class": "economy", "max_connections": 1}
    patience = {"return_offers": "false", "supplier_timeout": round(1000 * min(20, max(2, enquiry.seconds / 2)))}
    reply = _send(enquiry, "/air/offer_requests", patience, {"data": asked})
    search = enquiry.read(reply, _Created).data
    given = search.offers or chain.from_iterable(enquiry.pages(_pages(enquiry, search.id)))
    for offer in enquiry.rows(given, _Offer):
        if not offer.live_mode:
            enquiry.remarks.append("The Duffel key is for its test mode, whose flights and fares are not real.")
        quote = Quote(
            source="Duffel" if offer.live_mode else "Duffel (test mode)",
            fetched=reply.fetched,
            expires=in_utc(offer.expires_at),
            total=offer.total_amount,
            currency=offer.total_currency,
            party=party,
        )
        yield Offered(tuple(segment.flight for segment in offer.slices[0].segments), quote)


def _pages(enquiry: LiveEnquiry, search: str) -> Iterator[list[Any]]:
    params = {"offer_request_id": search, "sort": "total_amount", "limit": _PAGE}
    for _ in range(_MOST_PAGES):
        listing = enquiry.read(_send(enquiry, "/air/offers", params), _Listing)
        yield listing.data
        if not (listing.meta and listing.meta.after):
            return
        params["after"] = listing.meta.after
