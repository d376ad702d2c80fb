"""Rides and the walks around them, as the steps of a transfer."""

import datetime as dt
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import polyline

from triflow_graph.domain.clock import in_zone
from triflow_graph.domain.hops import STREET_FACTOR, Hop, walk_minutes
from triflow_graph.domain.itinerary import TransferStep
from triflow_graph.domain.places import Point, km_between
from triflow_graph.text.lists import joined
from triflow_graph.travel.timetable.like_days import regular_period
from triflow_graph.travel.timetable.network import BOARDING_SECONDS, Access, TownNetwork
from triflow_graph.travel.timetable.paths import in_space, km_apart
from triflow_graph.travel.timetable.rides import Ride
from triflow_graph.travel.timetable.store import Timetable

_SAME_PLATFORM_KM = 0.03


def transit_hop(network: TownNetwork, start: Point, end: Point, rides: Sequence[Ride], at: dt.datetime) -> Hop:
    """Its minutes count from `at`, though the party sets out only in time for the first ride."""
    steps = tuple(_steps(network, start, end, rides))
    return Hop(
        minutes=math.ceil((steps[-1].end - at).total_seconds() / 60),
        km=km_between(start, end),
        mode="transit",
        source=rides[0].dataset,
        way_km=sum(step.km for step in steps),
        steps=steps,
        walks_km=sum(step.km for step in steps if step.mode == "walk"),
        fare=network.timetable.fare(rides),
        note=typical_note(network.timetable, rides),
    )


def typical_note(timetable: Timetable, rides: Sequence[Ride]) -> str | None:
    """What to say if any of the rides has the times of another date."""
    periods = dict.fromkeys(regular_period(timetable, ride.dataset) for ride in rides if ride.typical)
    if not periods:
        return None
    spans = (f"from {_date_text(first)} to {_date_text(last)}" for first, last in periods)
    return f"typical times for the weekday, from a timetable that runs {joined(spans)}"


def _date_text(date: dt.date) -> str:
    return f"{date.day} {date:%B %Y}"


def _steps(network: TownNetwork, start: Point, end: Point, rides: Sequence[Ride]) -> Iterator[TransferStep]:
    first, last = rides[0], rides[-1]
    at_the_stop = (first.departs - dt.timedelta(seconds=BOARDING_SECONDS)).replace(second=0)
    sets_out = in_zone(at_the_stop - _walk_to(network.access(start), first.stops[0]), first.origin.zone)
    yield _walk(network, start, first.origin.point, sets_out, at_the_stop)
    yield _ride(network.timetable, first)
    for before, after in pairwise(rides):
        yield from _change(network, before, after)
        yield _ride(network.timetable, after)
    arrives = last.arrives + _walk_to(network.access(end), last.stops[-1])
    arrives = in_zone(arrives + dt.timedelta(seconds=-arrives.second % 60), last.destination.zone)
    yield _walk(network, last.destination.point, end, last.arrives, arrives)


def _walk_to(access: Access, stop: int) -> dt.timedelta:
    return dt.timedelta(seconds=int(access.seconds[access.stops == stop][0]))


def _walk(network: TownNetwork, start: Point, end: Point, begins: dt.datetime, ends: dt.datetime) -> TransferStep:
    walk = network.walking.walk(start, end, network.moving, traced=True)
    return _on_foot(start, end, begins, ends, walk.length_km, walk.path)


def _change(network: TownNetwork, before: Ride, after: Ride) -> Iterator[TransferStep]:
    """The walk between two stops. It often runs underground, so it is not laid along the streets."""
    start, end = before.destination.point, after.origin.point
    km = km_between(start, end) or 0
    if km > _SAME_PLATFORM_KM or start.name != end.name:
        takes = dt.timedelta(minutes=max(1, math.ceil(walk_minutes(km) * network.moving.slowness)))
        yield _on_foot(start, end, before.arrives, min(before.arrives + takes, after.departs), km * STREET_FACTOR)


def _on_foot(
    start: Point, end: Point, begins: dt.datetime, ends: dt.datetime, km: float, path: str | None = None
) -> TransferStep:
    line = [(point.lat, point.lon) for point in (start, end) if point.lat is not None and point.lon is not None]
    return TransferStep(
        mode="walk",
        start=begins,
        end=ends,
        km=round(km, 3),
        origin=start.name,
        destination=end.name,
        path=path or (polyline.encode(line) if line else None),
    )


def _ride(timetable: Timetable, ride: Ride) -> TransferStep:
    path = timetable.path(ride)
    corners = in_space(np.array(path).reshape(-1, 2))
    return TransferStep(
        mode=ride.line.vehicle,
        start=ride.departs,
        end=ride.arrives,
        km=round(float(km_apart(corners[:-1], corners[1:]).sum()), 3),
        line=line_name(ride),
        direction=ride.headsign,
        origin=ride.origin.name,
        destination=ride.destination.name,
        path=polyline.encode(path) if path else None,
        colour=ride.line.colour,
        source=ride.dataset,
        typical=ride.typical,
    )


def line_name(ride: Ride) -> str:
    """A feed may leave a line nameless."""
    return ride.line.name or ride.number or ride.line.id
