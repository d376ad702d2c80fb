"""What the live services are asked. Calls are few, so the route is the likeliest one and not every possible one."""

import datetime as dt
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby, pairwise

from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.places import City, Mode
from triflow_graph.domain.quotes import Party
from triflow_graph.domain.quoting import party_of
from triflow_graph.domain.record import Record
from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Result
from triflow_graph.domain.rules import DayTrip
from triflow_graph.limits import MAX_CITIES, MAX_DAYS
from triflow_graph.tools.scope import Scope


class Sojourn(Record):
    city: str
    check_in: dt.date
    check_out: dt.date

    @property
    def nights(self) -> tuple[dt.date, ...]:
        return tuple(self.check_in + dt.timedelta(days=n) for n in range((self.check_out - self.check_in).days))


class Crossing(Record):
    origin: str
    destination: str
    date: dt.date


class LiveQuery(Record):
    """`cities` lacks a home that is in no data, which a service for journeys then looks for."""

    scope: Scope
    last: dt.date  # on which the trip may end, if its dates are loose
    cities: dict[str, City]
    visited: tuple[str, ...]  # a check's scope also has the home, and the places of change
    currency: str
    party: Party
    home: str | None = None
    stays: tuple[Sojourn, ...] = ()
    crossings: tuple[Crossing, ...] = ()
    modes: tuple[Mode, ...] = ("flight", "train", "coach", "ferry")
    is_open: bool = False  # the planner is to choose the cities, so there is no route to ask about
    fresh: bool = False  # a plan is being revised or checked, so no earlier reply will do
    held: dict[str, str | None] = {}  # the ids of that plan's legs, and of its beds with their cities

    @property
    def first_stays(self) -> list[Sojourn]:
        """A hotel has one price, so a city that recurs is asked about for its first stay."""
        return list({stay.city: stay for stay in reversed(self.stays)}.values())[::-1]


def query_for(
    scope: Scope,
    request: Request | None,
    known: Mapping[str, City],
    earlier: Result | None = None,
    *,
    adds_journeys: bool = True,
    foresee: Callable[[Request], Itinerary | None] = lambda request: None,
) -> LiveQuery:
    """The route is the earlier plan's, or the one that `foresee` plans, or else the cities in order.

    With no request, as for a pasted plan, the cities are the scope's.
    """
    if request is None:
        days = min(MAX_DAYS, (scope.last - scope.first).days + 1)
        request = Request(destinations=scope.stopovers[:MAX_CITIES], start=scope.first, days=days, people=scope.people)
    home = request.origin or (request.home if adds_journeys else None)
    if earlier and earlier.itinerary and _keeps_its_route(request, earlier, home):
        stays, crossings = _as_planned(earlier.itinerary)
    elif (foreseen := foresee(request)) and any(foreseen.items("stay")):
        stays, crossings = _as_planned(foreseen)
        if not any(one.origin == home for one in crossings):
            crossings[:0] = _there_and_back(request, stays, home)
    else:
        stays = list(_likely_stays(request))
        crossings = list(_likely_crossings(request, stays, home))
    today = request.progress.today if request.progress else dt.date.min
    ends = (end for one in crossings for end in (one.origin, one.destination))
    cities = {name: known[name] for name in (*scope.cities, *ends) if name in known}
    local = (city.currency for name in (*request.destinations, *scope.stopovers) if (city := cities.get(name)))
    seen = {*request.destinations, *(stay.city for stay in stays), *(one.destination for one in crossings)} - {home}
    visited = tuple(city for city in scope.stopovers if city in seen)
    planned = earlier.itinerary.items("stay", "leg") if earlier and earlier.itinerary else ()
    allowed = request.modes or LiveQuery.model_fields["modes"].default
    return LiveQuery(
        scope=scope,
        last=min(request.window.last, scope.first + dt.timedelta(days=MAX_DAYS)) if request.window else scope.last,
        cities=cities,
        visited=scope.stopovers if request.region or not visited else visited,
        currency=request.currency or next(filter(None, local), "EUR"),
        party=party_of(request),
        home=home,
        stays=tuple(one for one in stays if today <= one.check_in < one.check_out and one.city in cities),
        crossings=tuple(one for one in dict.fromkeys(crossings) if one.date >= today),
        modes=tuple(mode for mode in allowed if mode not in request.banned_modes),
        is_open=not (stays or request.destinations),
        fresh=earlier is not None,
        held={item.source: item.city if item.kind == "stay" else None for item in planned if item.source},
    )


def _keeps_its_route(request: Request, earlier: Result, home: str | None) -> bool:
    before = earlier.request
    if before is None or before.origin != home:
        return False
    outings = [[rule for rule in one.rules if isinstance(rule, DayTrip)] for one in (request, before)]
    shape = ("start", "days", "destinations", "region", "nights", "finish")
    return outings[0] == outings[1] and all(getattr(request, name) == getattr(before, name) for name in shape)


def _as_planned(plan: Itinerary) -> tuple[list[Sojourn], list[Crossing]]:
    days, stays = plan.end_to_end().days, []
    nights = ((item.city, day.date) for day in days for item in day.of_kind("stay"))
    for city, run in groupby(nights, key=lambda night: night[0]):
        dates = [date for _, date in run]
        stays.append(Sojourn(city=city or "", check_in=dates[0], check_out=dates[-1] + dt.timedelta(days=1)))
    legs = ((leg.origin, leg.destination, day.date) for day in days for leg in day.of_kind("leg"))
    return stays, [Crossing(origin=a, destination=b, date=date) for a, b, date in legs if a and b]


def _likely_stays(request: Request) -> Iterator[Sojourn]:
    """In the order given, with the nights that were not asked for shared out evenly."""
    cities, date = request.destinations, request.start
    asked = [request.nights.get(city) if cities.count(city) == 1 else None for city in cities]
    left, open_stays = request.days - 1 - sum(filter(None, asked)), asked.count(None)
    for index, (city, nights) in enumerate(zip(cities, asked, strict=True), 1):
        if nights is None:
            nights = max(0, -(-left // open_stays))
            left, open_stays = left - nights, open_stays - 1
        leaves = min(request.end, date + dt.timedelta(days=min(nights, request.days)))
        yield Sojourn(city=city, check_in=date, check_out=request.end if index == len(cities) else leaves)
        date = leaves


def _there_and_back(request: Request, stays: list[Sojourn], home: str | None) -> Iterator[Crossing]:
    if home:
        yield Crossing(origin=home, destination=stays[0].city, date=stays[0].check_in)
    if finish := None if request.one_way else request.ends_in or home:
        yield Crossing(origin=stays[-1].city, destination=finish, date=stays[-1].check_out)


def _likely_crossings(request: Request, stays: list[Sojourn], home: str | None) -> Iterator[Crossing]:
    if not stays:
        return
    yield from _there_and_back(request, stays, home)
    for before, after in pairwise(stays):
        yield Crossing(origin=before.city, destination=after.city, date=after.check_in)
    longest = max(stays, key=lambda stay: stay.check_out - stay.check_in)
    free = longest.check_in
    for outing in (rule for rule in request.rules if isinstance(rule, DayTrip)):
        if outing.date is None:
            free = min(request.end, free + dt.timedelta(days=1))
        date = outing.date or free
        base = next((stay.city for stay in stays if date < stay.check_out), stays[-1].city)
        yield Crossing(origin=base, destination=outing.city, date=date)
        yield Crossing(origin=outing.city, destination=base, date=date)
