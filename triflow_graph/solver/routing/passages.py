"""Legs as a party takes them: with a departure time, a price for the party, and a worth."""

import datetime as dt
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from triflow_graph.domain.clock import DAY, in_zone, instant, minute_of, minutes_between, wall_minute
from triflow_graph.domain.journeys import LegChain, is_overnight, least_change_minutes
from triflow_graph.domain.places import Leg, Mode
from triflow_graph.domain.rules import HomeBy
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.gains import change_penalty, late_arrival, leg_penalty, passage_gain
from triflow_graph.solver.terminals import terminal_penalty

_ROAD_DEPARTURES = (510, 870, 1050, 1230)
_LAST_ROAD_ARRIVAL = DAY - 30
_AROUND_AN_EVENT = 45
_THEN = " >> "
_PART_OF_ID = re.compile(rf"(.+?)@(-?\d+)(?:{_THEN}|$)", re.DOTALL)


@dataclass(slots=True, eq=False)
class Passage:
    """One leg, or several with changes between. Clock minutes count from the start of the day of departure."""

    id: str
    legs: tuple[Leg, ...]
    departs: tuple[int, ...]  # of each leg
    arrive: int
    minutes: int
    cost: int
    gain: float
    due: int  # when the party must stop what it is doing in the city it leaves
    ready: int  # when it can start in the city it reaches
    nights_on_board: int
    modes: frozenset[Mode]
    is_too_tight: bool = False  # a change has less time than it needs
    waits_overnight: bool = False

    @property
    def origin(self) -> str:
        return self.legs[0].origin

    @property
    def destination(self) -> str:
        return self.legs[-1].destination

    @property
    def depart(self) -> int:
        return self.departs[0]

    @property
    def ids(self) -> tuple[str, ...]:
        """Its own, and those of its legs."""
        return self.id, *[leg.id for leg in self.legs]


def leg_ids(passage: str) -> list[str]:
    """Of the legs in a passage's id. Empty for any other text."""
    return [one for one, _ in _PART_OF_ID.findall(passage)]


def passage_with_id(trip: Trip, passage: str, date: dt.date) -> Passage:
    """Any known legs at the times in the id, allowed or not. Raises KeyError."""
    parts = _PART_OF_ID.findall(passage)
    if not parts:
        raise KeyError(passage)
    legs, departs = tuple(trip.world.legs[one] for one, _ in parts), tuple(int(minute) for _, minute in parts)
    return joined_passage(trip, LegChain(legs, departs), date)


def parts_of(trip: Trip, journey: LegChain | Passage, date: dt.date) -> list[tuple[dt.date, Passage]]:
    """Each leg alone, with the date on which it leaves."""
    dates = [date + dt.timedelta(days=minute // DAY) for minute in journey.departs]
    return [
        (day, make_passage(trip, leg, minute % DAY, day))
        for leg, minute, day in zip(journey.legs, journey.departs, dates, strict=True)
    ]


def joined_passage(trip: Trip, journey: LegChain, date: dt.date) -> Passage:
    """The journey as one passage. Its fares add up, and each change counts against it."""
    if len(journey.legs) == 1:
        return make_passage(trip, journey.legs[0], journey.departs[0], date)
    parts = parts_of(trip, journey, date)
    minutes, nights, is_too_tight = sum(part.minutes for _, part in parts), [], False
    for (day, before), (next_day, after) in pairwise(parts):
        zone = trip.world.towns[after.origin].zone
        wait = minutes_between(instant(day, before.arrive, zone), instant(next_day, after.depart, zone))
        minutes += wait
        nights.append(is_overnight(before.arrive, wait))
        is_too_tight |= wait < least_change_minutes(trip.policy, before.legs[0], after.legs[0])
    first, last, days_later = parts[0][1], parts[-1][1], journey.departs[-1] // DAY * DAY
    arrive = days_later + last.arrive
    strain = sum(leg_penalty(trip, part.legs[0], part.depart, part.arrive) for _, part in parts)
    strain += sum(change_penalty(overnight=night) for night in nights)
    strain += terminal_penalty(trip, journey.legs[0].mode, journey.legs[-1].mode, first.depart)
    return Passage(
        id=_THEN.join(f"{leg.id}@{minute}" for leg, minute in zip(journey.legs, journey.departs, strict=True)),
        legs=journey.legs,
        departs=journey.departs,
        arrive=arrive,
        minutes=minutes,
        cost=sum(part.cost for _, part in parts),
        gain=passage_gain(first.depart, arrive, minutes) - strain,
        due=first.due,
        ready=days_later + last.ready,
        nights_on_board=trip.nights_on_board(arrive),
        modes=frozenset(leg.mode for leg in journey.legs),
        is_too_tight=is_too_tight,
        waits_overnight=any(nights),
    )


def make_passage(trip: Trip, leg: Leg, depart: int, date: dt.date) -> Passage:
    return make_passages(trip, leg, [depart], date)[0]


def make_passages(trip: Trip, leg: Leg, departs: Iterable[int], date: dt.date) -> list[Passage]:
    """The leg at each of those times."""
    zones = trip.world.towns[leg.origin].zone, trip.world.towns[leg.destination].zone
    cost, lead, lag = trip.cents(trip.price(leg)), trip.lead_minutes(leg.mode), trip.lag_minutes(leg.mode)
    found, legs, modes = [], (leg,), frozenset((leg.mode,))
    for depart in departs:
        arrive, minutes = _arrival(leg, depart, date, *zones)
        gain = passage_gain(depart, arrive, minutes) - leg_penalty(trip, leg, depart, arrive)
        nights = trip.nights_on_board(arrive)
        gain -= terminal_penalty(trip, leg.mode, leg.mode, depart)
        name, due, ready = f"{leg.id}@{depart}", depart - lead, arrive + lag
        found.append(Passage(name, legs, (depart,), arrive, minutes, cost, gain, due, ready, nights, modes))
    return found


def _arrival(leg: Leg, depart: int, date: dt.date, from_zone: str | None, to_zone: str | None) -> tuple[int, int]:
    """The local minute of arrival, and the minutes that have passed."""
    arrive, minutes = leg.arrive, leg.minutes
    if arrive is None:
        arrive = depart + (minutes or 0)
        if from_zone and to_zone:
            landed = instant(date, depart, from_zone) + dt.timedelta(minutes=minutes or 0)
            arrive = wall_minute(in_zone(landed, to_zone), date)
    if minutes is None:
        minutes = minutes_between(instant(date, depart, from_zone), instant(date, arrive, to_zone))
    return arrive, minutes


def departure_times(trip: Trip, leg: Leg, day: int) -> list[int]:
    """A timetable's one time; for a road, a few through the day and those that the traveller named."""
    if leg.depart is not None:
        return [leg.depart]
    request = trip.request
    latest = max(0, _LAST_ROAD_ARRIVAL - (leg.minutes or 0)) // 5 * 5
    times = {min(time, latest) for time in _ROAD_DEPARTURES}
    in_good_time = (late_arrival(trip, leg) - (leg.minutes or 0)) // 15 * 15
    if trip.policy.late_weight and in_good_time > _ROAD_DEPARTURES[0]:
        times.add(in_good_time)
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
