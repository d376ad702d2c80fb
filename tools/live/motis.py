"""Trains, coaches and ferries from a MOTIS server, by default Transitous. It is asked one thing at a time."""

import datetime as dt
import os
from collections.abc import Iterator
from functools import partial
from typing import Any

from pydantic import BaseModel, Field, RootModel

from triflow_graph.domain.clock import instant
from triflow_graph.domain.places import City, Dataset, Mode, Point, km_between
from triflow_graph.errors import ServiceError
from triflow_graph.text.names import fold
from triflow_graph.tools.live.enquiry import Latitude, LiveEnquiry, Longitude, Moment, Words, in_utc
from triflow_graph.tools.live.journeys import Offered, Vehicular, journeys, town_at, with_the_held, zone_of
from triflow_graph.tools.live.query import Crossing
from triflow_graph.tools.pack import Pack
from triflow_graph.tools.services.http import CONTACT_VARIABLE, address_of

_PUBLIC_URL = "https://api.transitous.org"
_TRANSITOUS = Dataset(id="motis", attribution="Timetables by way of Transitous", url="https://transitous.org/sources/")
_OWN_SERVER = Dataset(id="motis", attribution="Timetables from a MOTIS server")

_FIRST_DEPARTURE, _EVENING, _WINDOW_HOURS = 6 * 60, 18 * 60, 16
_MOST_PAGES, _MOST_JOURNEYS = 2, 24
_WITHIN_TOWN_KM = 10
_RAIL = ("RAIL", "HIGHSPEED_RAIL", "LONG_DISTANCE", "NIGHT_RAIL", "REGIONAL_RAIL", "REGIONAL_FAST_RAIL", "SUBURBAN")
_MODES: dict[str, Mode] = {
    **dict.fromkeys((*_RAIL, "METRO", "SUBWAY", "TRAM"), "train"),
    **dict.fromkeys(("COACH", "BUS"), "coach"),
    "FERRY": "ferry",
}
_ASKED_AS: dict[Mode, str] = {"train": "RAIL,TRAM", "coach": "COACH,BUS", "ferry": "FERRY"}


class _Stop(BaseModel):
    name: Words
    lat: Latitude
    lon: Longitude
    country: Words | None = None

    @property
    def point(self) -> Point:
        return Point(name=self.name or "a stop", lat=self.lat, lon=self.lon)


class _Stage(BaseModel):
    mode: str
    start: _Stop = Field(alias="from")
    end: _Stop = Field(alias="to")
    leaves: Moment = Field(alias="startTime")
    arrives: Moment = Field(alias="endTime")
    label: Words | None = Field(None, alias="displayName")
    line: Words | None = Field(None, alias="routeShortName")
    cancelled: bool | None = None

    @property
    def km(self) -> float:
        return km_between(self.start.point, self.end.point) or 0


class _Journey(BaseModel):
    legs: list[_Stage]


class _Page(BaseModel):
    itineraries: list[Any]
    later: Words | None = Field(None, alias="nextPageCursor")


def _root() -> str:
    return address_of("transitous", address_of("motis", _PUBLIC_URL)).rstrip("/").removesuffix("/api")


def require_contact() -> None:
    """Raises ServiceError."""
    if _root() == _PUBLIC_URL and not os.environ.get(CONTACT_VARIABLE, "").strip():
        raise ServiceError(f"Transitous asks who is calling: set {CONTACT_VARIABLE} to your e-mail or web address.")


def transit(enquiry: LiveEnquiry) -> dict[str, Any]:
    query, source = enquiry.query, _TRANSITOUS if _root() == _PUBLIC_URL else _OWN_SERVER
    is_wanted = not _ASKED_AS.keys().isdisjoint(query.modes)
    crossings = [one for one in query.crossings if is_wanted and not _is_in_a_timetable(one, enquiry.pack)]
    return journeys(enquiry, source, crossings, partial(_locate, enquiry), partial(_search, enquiry), at_once=1)


def _is_in_a_timetable(one: Crossing, pack: Pack) -> bool:
    ends, ways = (one.origin, one.destination), pack.ways()
    if not pack.cities.keys() >= {*ends}:
        return False
    on_the_ground = any(
        leg.depart is not None and leg.mode != "flight" for leg in pack.leg_rows(*ends, one.date, one.date)
    )
    return on_the_ground or bool(ways and ways.quickest(*ends, one.date))


def _locate(enquiry: LiveEnquiry, name: str) -> list[City]:
    reply = enquiry.send(f"{_root()}/api/v1/geocode", params={"text": name, "language": "en"})
    matches = enquiry.rows(enquiry.read(reply, RootModel[list[Any]]).root, _Stop)
    town = fold(name.partition(",")[0])
    named = (match for match in matches if f"{fold(match.name)} ".startswith(f"{town} "))
    return [town_at(stop.point, stop.name, stop.country) for stop in named]


def _search(enquiry: LiveEnquiry, origin: City, destination: City, date: dt.date) -> list[Offered]:
    """One call covers the day. A second follows only if the server ended the first before the evening."""
    if enquiry.has_failed:  # a server that is in trouble is left alone
        raise ServiceError(f"{enquiry.service} was not asked again after it failed.")
    modes, zone = enquiry.query.modes, zone_of(origin)
    params = {
        "fromPlace": f"{origin.lat},{origin.lon}",
        "toPlace": f"{destination.lat},{destination.lon}",
        "time": f"{instant(date, _FIRST_DEPARTURE, zone).astimezone(dt.UTC):%Y-%m-%dT%H:%M:%SZ}",
        "searchWindow": str(_WINDOW_HOURS * 3600),
        "transitModes": ",".join(names for mode, names in _ASKED_AS.items() if mode in modes),
        "maxTransfers": "4",
        "maxPreTransitTime": "1800",
        "maxPostTransitTime": "1800",
        "detailedLegs": "false",
    }
    found: dict[str, Offered] = {}
    for page in enquiry.pages(_pages(enquiry, params)):
        offers = [_between_towns(one) for one in enquiry.rows(page.itineraries, _Journey)]
        found |= {offer.id: offer for offer in offers if offer.is_usable(origin, date, modes)}
        is_late = any(part.leaves >= instant(date, _EVENING, zone) for offer in offers for part in offer.parts[:1])
        if is_late or not offers:
            break
    by_time = sorted(found.values(), key=lambda offer: offer.parts[0].leaves)
    return with_the_held(by_time[:: -(-len(by_time) // _MOST_JOURNEYS) or 1], by_time, enquiry.query)


def _pages(enquiry: LiveEnquiry, params: dict[str, str]) -> Iterator[_Page]:
    for _ in range(_MOST_PAGES):
        page = enquiry.read(enquiry.send(f"{_root()}/api/v6/plan", params=params), _Page)
        yield page
        if not page.later:
            return
        params = params | {"pageCursor": page.later}


def _between_towns(journey: _Journey) -> Offered:
    """Without its walks and its short rides. The planner finds its own way to a station, and across a town."""
    ridden = [stage for stage in journey.legs if stage.mode in _MODES]
    if any(stage.cancelled for stage in ridden):
        return Offered(())
    long = [stage for stage in ridden if stage.km >= _WITHIN_TOWN_KM or stage.mode == "FERRY"] or ridden
    return Offered(tuple(map(_part, long)))


def _part(stage: _Stage) -> Vehicular:
    times = in_utc(stage.leaves), in_utc(stage.arrives)
    return Vehicular(_MODES[stage.mode], stage.label or stage.line or None, stage.start.point, stage.end.point, *times)
