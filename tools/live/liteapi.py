"""Rooms from LiteAPI's search for rates. Nothing is booked or held."""

import datetime as dt
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field

from triflow_graph.domain.marks import ALSO_FROM
from triflow_graph.domain.money import Currency, Price, from_cents, to_cents
from triflow_graph.domain.places import City, Dataset, HotelClass, Place, km_between
from triflow_graph.domain.quotes import Quote
from triflow_graph.tools.live.enquiry import Latitude, LiveEnquiry, Longitude, Sum, Words
from triflow_graph.tools.live.query import Sojourn
from triflow_graph.tools.pack.likeness import Likeness, likeness
from triflow_graph.tools.services.http import ServiceKey, address_of

KEY = ServiceKey("LiteAPI", "TRIFLOW_LITEAPI_KEY", "X-API-Key")
SOURCE = Dataset(id="liteapi", attribution="Room rates from LiteAPI", url="https://liteapi.travel/")

_RADIUS_METRES = 5000
_PAGE, _MOST_PAGES, _ENOUGH_HOTELS, _MOST_HOTELS = 100, 3, 20, 60
_HOLDS_FOR = dt.timedelta(minutes=30)  # the reply states no expiry
_NO_AVAILABILITY = 2001
_SAME_DOOR_KM = 0.2
_REFUNDS = {"RFN": "refundable", "NRFN": "non-refundable"}
_CLASSES: tuple[HotelClass, ...] = ("economy", "economy", "midscale", "upscale", "luxury")


class _Money(BaseModel):
    amount: Sum
    currency: Currency
    included: bool = True


class _Retail(BaseModel):
    total: Annotated[list[_Money], Field(min_length=1)]
    fees: list[_Money] | None = Field(None, alias="taxesAndFees")


class _Terms(BaseModel):
    tag: Words | None = Field(None, alias="refundableTag")


class _Rate(BaseModel):
    room: int = Field(1, alias="occupancyNumber")
    name: Words = ""
    retail: _Retail = Field(alias="retailRate")
    board: Words | None = Field(None, alias="boardName")
    terms: _Terms | None = Field(None, alias="cancellationPolicies")

    @property
    def label(self) -> str:
        """The cheapest rate is often one that cannot be cancelled."""
        refund = _REFUNDS.get(self.terms.tag or "") if self.terms else None
        return ", ".join(filter(None, (self.name, (self.board or "").lower(), refund)))


class _Offer(BaseModel):
    rates: list[_Rate]


class _Availability(BaseModel):
    hotel: Words = Field(alias="hotelId")
    offers: list[_Offer] = Field(alias="roomTypes")


class _Hotel(BaseModel):
    id: Words
    name: Words
    address: Words | None = None
    latitude: Latitude | None = None
    longitude: Longitude | None = None
    rating: float | None = Field(None, ge=0, le=10)
    stars: float | None = Field(None, ge=0, le=7)


class _Page(BaseModel):
    data: list[Any]
    hotels: list[Any] = []
    sandbox: bool = False


class _Bill(NamedTuple):
    """In hundredths of the trip's currency."""

    total: int
    at_the_desk: int
    room: str


def rooms(enquiry: LiveEnquiry) -> dict[str, Any]:
    places: dict[str, Place] = {}
    quotes: dict[str, Quote] = {}
    answers = enquiry.each(enquiry.query.first_stays, lambda stay: _search(enquiry, stay))
    for stay, found in answers.items():
        if not found:
            nights = f"from {stay.check_in} to {stay.check_out}"
            outcome = "" if enquiry.query.fresh else ", so the pack's lodgings are used"
            enquiry.remarks.append(f"LiteAPI has no room in {stay.city} {nights}{outcome}.")
        elif not _stated_nationality():
            country = _nationality(enquiry, enquiry.placed(stay.city))
            enquiry.remarks.append(f"Room rates are for nationals of {country}. TRIFLOW_NATIONALITY sets another.")
        for place, quote in found:
            if places.setdefault(place.id, place) is place:
                quotes[place.id] = quote
    answered = tuple(stay.city for stay in answers)
    return {"source": SOURCE, "places": tuple(places.values()), "quotes": quotes, "answered": answered}


def _pages(enquiry: LiveEnquiry, asked: dict[str, Any]) -> Iterator[tuple[_Page, dt.datetime]]:
    url = address_of("liteapi", "https://api.liteapi.travel").rstrip("/").removesuffix("/v3.0") + "/v3.0/hotels/rates"
    for offset in range(0, _MOST_PAGES * _PAGE, _PAGE):
        reply = enquiry.send(url, key=KEY, document=asked | {"offset": offset})
        if reply.status == 204 or _says_full(reply.json()):
            return
        yield enquiry.read(reply, _Page), reply.fetched


def _search(enquiry: LiveEnquiry, stay: Sojourn) -> list[tuple[Place, Quote]]:
    """A page is of hotels searched and not of hotels found, so a short one need not be the last."""
    asked = _request(enquiry, enquiry.placed(stay.city), stay)
    mapped = enquiry.pack.places(stay.city, "lodging") if stay.city in enquiry.pack.cities else ()
    held = {one for one, city in enquiry.query.held.items() if city == stay.city}
    found: dict[str, tuple[Place, Quote]] = {}
    for page, fetched in enquiry.pages(_pages(enquiry, asked)):
        before = len(found)
        hotels = {hotel.id: hotel for hotel in enquiry.rows(page.hotels, _Hotel)}
        if page.sandbox:
            enquiry.remarks.append("The LiteAPI key is for its sandbox, whose prices are not real.")
        for one in enquiry.rows(page.data, _Availability):
            bills = (_bill(enquiry, offer, len(asked["occupancies"])) for offer in one.offers)
            if one.hotel in hotels and (bill := min(filter(None, bills), default=None)):
                quote = _quote(enquiry, bill, stay, fetched, sandbox=page.sandbox)
                found[one.hotel] = (
                    _as_in_the_pack(_place(hotels[one.hotel], stay.city, bill.room, quote), mapped),
                    quote,
                )
        is_enough = len(found) >= _ENOUGH_HOTELS and held <= {place.id for place, _ in found.values()}
        if len(found) == before or is_enough:
            break
    cheapest = sorted(found, key=lambda one: found[one][1].total)[: _MOST_HOTELS // 2]
    planned = (one for one, (place, _) in found.items() if place.id in held)
    return [found[one] for one in dict.fromkeys((*planned, *cheapest, *found))][:_MOST_HOTELS]


def _says_full(body: Any) -> bool:
    error = body.get("error") if isinstance(body, dict) else None
    return isinstance(error, dict) and error.get("code") == _NO_AVAILABILITY


def _stated_nationality() -> str:
    return os.environ.get("TRIFLOW_NATIONALITY", "").strip().upper()


def _nationality(enquiry: LiveEnquiry, city: City) -> str:
    """A home that another service found is not known in time for a first plan, so it never counts."""
    home = enquiry.pack.cities.get(enquiry.query.home or "")
    return _stated_nationality() or (home and home.country) or city.country or "US"


def _request(enquiry: LiveEnquiry, city: City, stay: Sojourn) -> dict[str, Any]:
    query, ages = enquiry.query, enquiry.child_ages()
    adults = max(1, query.party.people - len(ages))
    count = min(adults, query.party.rooms or max(-(-adults // 2), -(-len(ages) // 2)))
    return {
        "checkin": str(stay.check_in),
        "checkout": str(stay.check_out),
        "currency": query.currency,
        "guestNationality": _nationality(enquiry, city),
        "occupancies": [{"adults": len(range(n, adults, count)), "children": ages[n::count]} for n in range(count)],
        "latitude": city.lat,
        "longitude": city.lon,
        "radius": _RADIUS_METRES,
        "includeHotelData": True,
        "maxRatesPerHotel": 3 * count,
        "timeout": max(1, min(10, int(enquiry.seconds / 3))),
        "limit": _PAGE,
    }


def _bill(enquiry: LiveEnquiry, offer: _Offer, count: int) -> _Bill | None:
    """None unless the offer has a rate for every room."""

    def cents(sums: list[_Money]) -> int:
        return sum(enquiry.convert(to_cents(one.amount), one.currency, enquiry.query.currency) for one in sums)

    rooms: dict[int, _Bill] = {}
    for rate in offer.rates:
        desk = cents([fee for fee in rate.retail.fees or () if not fee.included])
        bill = _Bill(cents(rate.retail.total[:1]) + desk, desk, rate.label)
        rooms[rate.room] = min(bill, rooms.get(rate.room, bill))
    bills = list(rooms.values())
    if len(bills) != count or not 0 < (total := sum(bill.total for bill in bills)) < 10**13:
        return None
    return _Bill(total, sum(bill.at_the_desk for bill in bills), " + ".join(bill.room for bill in bills if bill.room))


def _quote(enquiry: LiveEnquiry, bill: _Bill, stay: Sojourn, fetched: dt.datetime, *, sandbox: bool) -> Quote:
    return Quote(
        source="LiteAPI" + " (sandbox)" * sandbox,
        fetched=fetched,
        expires=fetched + _HOLDS_FOR,
        total=from_cents(bill.total),
        at_the_desk=from_cents(bill.at_the_desk) or None,
        currency=enquiry.query.currency,
        party=enquiry.query.party,
        check_in=stay.check_in,
        check_out=stay.check_out,
    )


def _place(hotel: _Hotel, city: str, room: str, quote: Quote) -> Place:
    is_placed = hotel.latitude is not None and hotel.longitude is not None
    return Place(
        id=f"liteapi:{hotel.id}",
        name=hotel.name,
        kind="lodging",
        city=city,
        dataset=SOURCE.id,
        category="hotel",
        lat=hotel.latitude if is_placed else None,
        lon=hotel.longitude if is_placed else None,
        address=hotel.address,
        rating=hotel.rating / 2 if hotel.rating else None,
        hotel_class=_CLASSES[min(5, int(hotel.stars)) - 1] if hotel.stars and hotel.stars >= 1 else None,
        room_type="shared" if "dorm" in room.lower() else "private",
        description=room[:200] or None,
        features={"children": True} if quote.party.children else {},
        price=Price(-(-to_cents(quote.total) // len(quote.nights)), quote.currency, "party"),
    )


def _as_in_the_pack(place: Place, mapped: Sequence[Place]) -> Place:
    """The same hotel keeps its id and what the map knows of it, so a plan that has it only gains a price."""
    for known in mapped:
        km = km_between(place, known)
        if (km or 0) <= _SAME_DOOR_KM and likeness(place, known) >= (Likeness.SAME if km is None else Likeness.CLOSE):
            told: dict[str, Any] = {
                "price": place.price,
                "room_type": place.room_type,
                "description": place.description,
            }
            told |= {
                name: getattr(known, name) or getattr(place, name) for name in ("rating", "hotel_class", "address")
            }
            told["features"] = {**known.features, **place.features}
            extra = {**known.extra, ALSO_FROM: [*known.extra.get(ALSO_FROM, ()), SOURCE.id]}
            return replace(known, **told, child_price=None, extra=extra)
    return place
