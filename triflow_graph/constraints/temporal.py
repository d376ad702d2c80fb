"""Rules about time: no overlaps, open doors, time to get there, and the traveller's own hours."""

import calendar
import datetime as dt
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from triflow_graph.constraints.base import Constraint, Fault, placed
from triflow_graph.domain.clock import DAY, clock_text, day_text, minute_of, minutes_between, wall_minute
from triflow_graph.domain.gates import own_arrival, own_departure, terminal
from triflow_graph.domain.hops import TARIFF, fastest_along, fastest_minutes
from triflow_graph.domain.itinerary import Check, Item, Itinerary
from triflow_graph.domain.journeys import least_change_minutes
from triflow_graph.domain.openings import has_a_door
from triflow_graph.domain.places import Place, Point
from triflow_graph.domain.request import Request, TimeRange
from triflow_graph.domain.rules import DriveLimit
from triflow_graph.domain.rules.ways import walks_in
from triflow_graph.domain.terms import Departure, LegFilter, Role, StayFilter, Term, TimeWindow
from triflow_graph.domain.transfers import transit_transfers
from triflow_graph.domain.trip import Trip
from triflow_graph.text.lists import counted, listed

_ALWAYS_RIDDEN_KM = 0.7  # beyond this, a taxi beats even a straight walk


def role_of(request: Request, origin: str | None, destination: str | None) -> Role:
    if origin == request.origin:
        return "outbound"
    return "return" if destination == request.finish else "between"


class MinimumNights(Constraint):
    name = "minimum_nights"

    def applies(self, trip: Trip) -> bool:
        return trip.request.days > 1

    def compile(self, trip: Trip) -> Iterable[Term]:
        yield StayFilter(lambda place, nights: nights >= place.min_nights)

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        faults = []
        nightly = (next((stay.source for stay in day.of_kind("stay")), None) for day in itinerary.days)
        for source, run in groupby(nightly):
            nights, place = len(list(run)), trip.world.places.get(source or "")
            if place and nights < place.min_nights:
                message = f"{place.name} asks for {place.min_nights} nights, and the plan has {nights}"
                faults.append(Fault(message, place.id, place.min_nights - nights))
        return self.verdict("every stay is long enough for its lodging", faults)


class Timing(Constraint):
    """Nothing overlaps, and there is time to get from each thing to the next.

    The scheduler leaves the policy's full allowances. The check fails only what cannot be done.
    """

    name = "timing"
    remedy = "retime"

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        items = list(itinerary.items("leg", "meal", "visit", "stay", "event"))
        timed = [item for item in items if item.start]
        faults = [
            Fault(f"{item.name} ends before it starts", item.source)
            for item in timed
            if item.kind != "leg" and item.start and item.end and minutes_between(item.start, item.end) < 0
        ]
        unplaced = False
        walked = {(start.id, end.id) for _, start, end in walks_in(itinerary, trip)} if trip.world.trace_walk else set()
        ridden = _minutes_ridden(itinerary, trip)
        for before, after in pairwise(timed):
            if after.change and before.kind == "leg":
                faults += self._connection(before, after, trip)
                continue
            needed = self._minutes_needed(before, after, trip, walked) if trip.policy.real_clock else 0
            needed = needed and min(needed, ridden.get((before.source, after.source), needed))
            unplaced |= needed is None and "event" not in (before.kind, after.kind)  # its own rule says so
            left, starts = before.end or before.start, after.start
            gap = minutes_between(left, starts) if left and starts else 0
            if gap < 0:
                faults.append(Fault(f"{after.name} starts before {before.name} ends", after.source, -gap))
            elif needed and gap < needed:
                least = counted(needed, "minute")
                message = f"{before.name} to {after.name} needs at least {least}, and the plan leaves {gap}"
                faults.append(Fault(message, after.source, needed - gap))
        doubts = []
        if trip.policy.real_clock and any(item.start is None and item.kind != "stay" for item in items):
            doubts.append(Fault("some stops have no clock time"))
        elif unplaced:
            doubts.append(Fault("some positions are unknown, so their travel times are allowances"))
        if trip.world.verify_rides is None and any(item.steps for item in itinerary.items("transfer")):
            doubts.append(Fault("the data has no timetable for the rides in town"))
        passed = "nothing overlaps" + (", and there is time for every hop" if trip.policy.real_clock else "")
        return self.verdict(passed, faults, doubts)

    @staticmethod
    def _connection(before: Item, after: Item, trip: Trip) -> Iterator[Fault]:
        if before.end is None or after.start is None:
            return
        arrived, leaving = (trip.world.legs.get(item.source or "") for item in (before, after))
        needed = least_change_minutes(trip.policy, arrived, leaving) if arrived and leaving else 0
        wait, change = minutes_between(before.end, after.start), f"the connection at {after.origin}"
        times = f"{before.name} arrives at {before.end:%H:%M}, and {after.name} leaves at {after.start:%H:%M}"
        if wait < 0:
            yield Fault(f"{change} is missed: {times}", after.source, needed - wait)
        elif wait < needed:
            yield Fault(f"{change} is too tight, since it needs {needed} minutes: {times}", after.source, needed - wait)

    @staticmethod
    def _minutes_needed(before: Item, after: Item, trip: Trip, walked: set[tuple[str, str]]) -> int | None:
        """None if the distance is unknown."""
        world = trip.world
        arrived, leaving = world.legs.get(before.source or ""), world.legs.get(after.source or "")
        start: Point | None = terminal(trip, arrived, "end") if arrived else world.places.get(before.source or "")
        end: Point | None = terminal(trip, leaving, "start") if leaving else world.places.get(after.source or "")
        if start is None or end is None:
            return None
        buffer = trip.policy.buffer_before.get(leaving.mode, 0) // 2 if leaving else 0
        hop = trip.hop(start, end)
        if hop.source == TARIFF:  # its times are exact
            return buffer + min(hop.minutes, fastest_minutes(hop.km or 0))
        if hop.km is not None:
            return buffer + _fastest(trip, start, end, hop.km, on_foot=(start.id, end.id) in walked)
        return buffer if buffer or hop.minutes == 0 else None


def _minutes_ridden(itinerary: Itinerary, trip: Trip) -> dict[tuple[str | None, str | None], int]:
    """By the ids at both ends. An express may beat any taxi, and these rides have a check of their own."""
    if trip.world.verify_rides is None:
        return {}
    ridden: dict[tuple[str | None, str | None], int] = {}
    for item, _, before, after, start, end in transit_transfers(itinerary, trip):
        if item.steps and item.start and item.end:
            ridden[_id_of(before, start), _id_of(after, end)] = minutes_between(item.start, item.end)
    return ridden


def _id_of(neighbour: Item | None, point: Point | None) -> str | None:
    if neighbour and neighbour.kind != "transfer":
        return neighbour.source
    return point.id if point else None


def _fastest(trip: Trip, start: Point, end: Point, km: float, *, on_foot: bool) -> int:
    """Two stops across a river are further apart than the straight line says."""
    walk = trip.walk(start, end) if on_foot or km < _ALWAYS_RIDDEN_KM else None
    if walk is None or walk.path is None:
        return fastest_minutes(km)
    return max(fastest_minutes(km), fastest_along(walk, trip.moving, on_foot=on_foot))


class OpeningHours(Constraint):
    name = "opening_hours"
    doubts_to_confirm = False
    remedy = "retime"

    def applies(self, trip: Trip) -> bool:
        return trip.policy.real_clock or bool(trip.request.closures)

    def compile(self, trip: Trip) -> Iterable[Term]:
        yield TimeWindow(trip.windows)

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        faults, unknown = [], {}
        for day in itinerary.days:
            for item in day.items:
                place = trip.world.places.get(item.source or "")
                if place is None or item.kind not in ("visit", "meal"):
                    continue
                date = item.start.date() if item.start else day.date
                if trip.windows(place, date) is None:
                    unknown[place.id] = place.name
                elif shut := self._shut(item, place, date, trip):
                    faults.append(Fault(shut, place.id))
        message = f"the hours of {listed(unknown.values())} are not known"
        doubts = [Fault(message, source) for source in unknown] if trip.policy.real_clock else []
        return self.verdict("every door is open", faults, doubts)

    @staticmethod
    def _shut(item: Item, place: Place, date: dt.date, trip: Trip) -> str | None:
        windows = trip.windows(place, date)
        if not windows:
            return f"{place.name} is closed on {day_text(date)}"
        if item.start is None:
            return None
        start, end = minute_of(item.start), wall_minute(item.end or item.start, date)
        if any(a <= start < b and end <= b and start <= b - place.last_entry_minutes for a, b in windows):
            return None
        hours = ", ".join(f"{clock_text(opens)}-{clock_text(closes)}" for opens, closes in windows)
        if place.last_entry_minutes:
            hours += f" (last entry {place.last_entry_minutes} minutes before closing)"
        planned = clock_text(start) + (f"-{clock_text(end)}" if end > start else "")
        return f"{place.name} is open {hours} on {day_text(date)}, and closed for a stop at {planned}"


class ClosingDays(Constraint):
    """Hours that name no weekday cannot show that a door is open on the day."""

    name = "closing_days"

    def applies(self, trip: Trip) -> bool:
        return trip.policy.real_clock and any(map(trip.lacks_closing_days, trip.stopovers))

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        doors = [
            (day.date, item.title or item.name)
            for day in itinerary.days
            for item, place in placed(itinerary.model_copy(update={"days": (day,)}), trip, "visit")
            if trip.lacks_closing_days(place.city) and has_a_door(trip, place)
        ]
        message = f"the data has no closing days, so {listed(name for _, name in doors)} may be shut on the day"
        if on_monday := [name for date, name in doors if date.weekday() == calendar.MONDAY]:
            message += f". Many sights shut on Mondays, and the plan has {listed(on_monday, 6)} on one"
        return self.verdict("no sight of the plan can be shut for the day", doubts=[Fault(message)] if doors else [])


class DrivingLimit(Constraint):
    """The policy's, where the traveller sets none."""

    name = "driving_limit"

    def applies(self, trip: Trip) -> bool:
        roads = any(leg.depart is None for leg in trip.world.legs.values())
        has_own_limit = any(isinstance(rule, DriveLimit) for rule in trip.request.rules)
        return roads and trip.policy.longest_drive_minutes is not None and not has_own_limit

    @staticmethod
    def _rule(trip: Trip) -> DriveLimit:
        return DriveLimit.model_construct(hours=(trip.policy.longest_drive_minutes or 0) / 60)

    def compile(self, trip: Trip) -> Iterable[Term]:
        return self._rule(trip).terms(trip)

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        rule = self._rule(trip)
        faults = [Fault(*finding) for finding in rule.check(itinerary, trip)]
        return self.verdict(f"no day has over {rule.hours:g} hours on the road", faults)


class TravellerHours(Constraint):
    """The hours that the traveller set: for each day, for leaving and returning, and for their own travel."""

    name = "traveller_hours"
    remedy = "retime"

    def applies(self, trip: Trip) -> bool:
        r = trip.request
        journeys = (r.leave_window, r.return_window, r.arrive_by, r.home_by, r.arrival, r.departure)
        return any((r.not_before, r.not_after, *journeys))

    @staticmethod
    def _deadline(role: Role, trip: Trip) -> int | None:
        asked = {"outbound": trip.request.arrive_by, "return": trip.request.home_by}.get(role)
        return None if asked is None else minute_of(asked)

    @staticmethod
    def _window(role: Role, trip: Trip) -> TimeRange:
        request = trip.request
        asked = {"outbound": request.leave_window, "return": request.return_window}.get(role)
        return asked or TimeRange(earliest=request.not_before or dt.time(0))

    def compile(self, trip: Trip) -> Iterable[Term]:
        roles: tuple[Role, ...] = ("outbound", "between", "return")
        windows = {role: self._window(role, trip) for role in roles}

        def in_window(departure: Departure) -> bool:
            window, deadline = windows[departure.role], self._deadline(departure.role, trip)
            in_time = deadline is None or departure.arrives <= deadline
            return in_time and minute_of(window.earliest) <= departure.minute <= minute_of(window.latest)

        yield LegFilter(in_window)

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        untimed = any(item.start is None for item in itinerary.items("leg", "meal", "visit"))
        doubts = [Fault("some stops have no clock time")] if untimed else []
        faults = [*self._legs(itinerary, trip), *self._stops(itinerary, trip)]
        return self.verdict("the plan keeps to the hours asked for", faults, doubts)

    def _legs(self, itinerary: Itinerary, trip: Trip) -> Iterator[Fault]:
        for leg in itinerary.end_to_end().items("leg"):
            role = role_of(trip.request, leg.origin, leg.destination)
            window = self._window(role, trip)
            if leg.start and not window.earliest <= leg.start.time() <= window.latest:
                asked = f"{window.earliest:%H:%M}-{window.latest:%H:%M}"
                yield Fault(f"{leg.name} leaves at {leg.start:%H:%M}, outside {asked}", leg.source)
            deadline = self._deadline(role, trip)
            if deadline is not None and leg.start and leg.end and wall_minute(leg.end, leg.start.date()) > deadline:
                yield Fault(f"{leg.name} arrives at {leg.end:%H:%M}, after {clock_text(deadline)}", leg.source)

    @staticmethod
    def _stops(itinerary: Itinerary, trip: Trip) -> Iterator[Fault]:
        request = trip.request
        appointed = {one for rule in trip.rules if getattr(rule, "time", None) for one in rule.asks_for(trip)}
        for index, day in enumerate(itinerary.days):
            for item in day.items:
                if item.kind not in ("meal", "visit") or item.start is None:
                    continue
                start, end = wall_minute(item.start, day.date), wall_minute(item.end or item.start, day.date)
                keeps_hours = item.source not in appointed  # the traveller chose that time too
                earliest = minute_of(request.not_before) if request.not_before and keeps_hours else 0
                latest = minute_of(request.not_after) if request.not_after and keeps_hours else 2 * DAY
                place = trip.world.places.get(item.source or "")
                if place and index == 0 and (gate := own_arrival(trip, place.city)):
                    earliest = max(earliest, gate.minute + trip.hop(gate.point, place).minutes)
                if place and index == request.days - 1 and (gate := own_departure(trip, place.city)):
                    latest = min(latest, gate.minute - trip.hop(place, gate.point).minutes)
                if start < earliest:
                    yield Fault(f"{item.name} starts before {clock_text(earliest)}", item.source, earliest - start)
                if end > latest:
                    yield Fault(f"{item.name} ends after {clock_text(latest)}", item.source, end - latest)
