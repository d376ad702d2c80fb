"""Legs as a party takes them: with a departure time, a price for the party, and a worth."""

import datetime as dt
from dataclasses import dataclass

from triflow_graph.domain.clock import DAY, in_zone, instant, minute_of, minutes_between, wall_minute
from triflow_graph.domain.places import Leg
from triflow_graph.domain.rules import HomeBy
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.gains import passage_gain

_ROAD_DEPARTURES = (510, 870, 1050, 1230)
_LAST_ROAD_ARRIVAL = DAY - 30
_AROUND_AN_EVENT = 45


@dataclass(slots=True, eq=False)
class Passage:
    """Clock minutes count from the start of the day of departure."""

    id: str
    leg: Leg
    depart: int
    arrive: int
    minutes: int
    cost: int
    gain: float
    due: int  # when the party must stop what it is doing in the city it leaves
    ready: int  # when it can start in the city it reaches
    nights_on_board: int


def passage_id(leg: Leg, depart: int) -> str:
    return f"{leg.id}@{depart}"


def leg_id(passage: str) -> str:
    return passage.rpartition("@")[0]


def make_passage(trip: Trip, leg: Leg, depart: int, date: dt.date) -> Passage:
    cities = trip.world.cities
    from_zone, to_zone = cities[leg.origin].zone, cities[leg.destination].zone
    arrive, minutes = leg.arrive, leg.minutes
    if arrive is None:
        arrive = depart + (minutes or 0)
        if from_zone and to_zone:
            landed = instant(date, depart, from_zone) + dt.timedelta(minutes=minutes or 0)
            arrive = wall_minute(in_zone(landed, to_zone), date)
    if minutes is None:
        minutes = minutes_between(instant(date, depart, from_zone), instant(date, arrive, to_zone))
    return Passage(
        passage_id(leg, depart),
        leg,
        depart,
        arrive,
        minutes,
        cost=trip.cents(trip.price(leg)),
        gain=passage_gain(depart, arrive, minutes),
        due=depart - trip.lead_minutes(leg.mode),
        ready=arrive + trip.lag_minutes(leg.mode),
        nights_on_board=trip.nights_on_board(arrive),
    )


def departure_times(trip: Trip, leg: Leg, day: int) -> list[int]:
    """A timetable's one time; for a road, a few through the day and those that the traveller named."""
    if leg.depart is not None:
        return [leg.depart]
    request = trip.request
    latest = max(0, _LAST_ROAD_ARRIVAL - (leg.minutes or 0)) // 5 * 5
    times = {min(time, latest) for time in _ROAD_DEPARTURES}
    if request.not_before:
        times.add(minute_of(request.not_before))
    for window in filter(None, (request.leave_window, request.return_window)):
        earliest, last = minute_of(window.earliest), minute_of(window.latest)
        times |= {earliest, max(earliest, min(last, latest) // 30 * 30)}
    home_by = (rule.time for rule in trip.rules if isinstance(rule, HomeBy))
    deadlines = [minute_of(time) for time in (request.arrive_by, request.home_by, *home_by) if time]
    for busy in trip.busy(day):
        deadlines.append(busy.start - _AROUND_AN_EVENT)
        times.add(min(busy.end + _AROUND_AN_EVENT, DAY - 1) // 5 * 5)
    times |= {max(0, deadline - (leg.minutes or 0)) // 15 * 15 for deadline in deadlines}
    return sorted(times)
