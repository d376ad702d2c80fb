"""Whether the steps of a transfer are rides that the timetable has, with time to reach each."""

import datetime as dt
from collections.abc import Iterator, Sequence
from itertools import pairwise
from zoneinfo import ZoneInfo

import numpy as np

from triflow_graph.domain.clock import day_text
from triflow_graph.domain.hops import WALKING_KMH
from triflow_graph.domain.itinerary import TransferStep
from triflow_graph.domain.places import Point, km_between
from triflow_graph.domain.travel import RideFindings
from triflow_graph.travel.timetable.changes import Interchanges
from triflow_graph.travel.timetable.network import TownNetwork
from triflow_graph.travel.timetable.rides import Ride
from triflow_graph.travel.timetable.steps import line_name, typical_note
from triflow_graph.travel.timetable.store import Timetable

_HURRY = 1.25  # times the usual pace, and in a straight line: the check fails only what cannot be done


def verified(
    network: TownNetwork, steps: Sequence[TransferStep], start: Point | None, end: Point | None
) -> RideFindings:
    """Of a step, only the names and the clock times are believed. `start` and `end` are None if unknown."""
    stated = [step for step in steps if step.mode != "walk"]
    if not stated:
        return RideFindings(("it names no ride",))
    found = [_ride_in(network, step, start or end) for step in stated]
    if missing := [step for step, ride in zip(stated, found, strict=True) if ride is None]:
        return RideFindings(tuple(map(_not_in_timetable, missing)))
    rides = [ride for ride in found if ride]
    timetable = network.timetable
    faults = (*_tight_changes(network, rides), *_tight_walks(steps, rides, start, end))
    return RideFindings(faults, typical_note(timetable, rides), timetable.fare(rides), tuple(map(_access, rides)))


def _access(ride: Ride) -> tuple[str, bool | None]:
    return f"{ride.line.vehicle} {line_name(ride)} from {ride.origin.name}", ride.step_free


def _not_in_timetable(step: TransferStep) -> str:
    way = f"{step.mode} {step.line} to {step.direction}" if step.direction else f"{step.mode} {step.line}"
    return (
        f"the timetable has no {way} that leaves {step.origin} at {step.start:%H:%M} "
        f"and reaches {step.destination} at {step.end:%H:%M} on {day_text(step.start.date())}"
    )


def _stops_by_name(timetable: Timetable) -> dict[str | None, list[int]]:
    stops: dict[str | None, list[int]] = {}
    for index, stop in enumerate(timetable.stops):
        stops.setdefault(stop.name, []).append(index)
    return stops


def _ride_in(network: TownNetwork, step: TransferStep, near: Point | None) -> Ride | None:
    """Two runs of a line may leave within one minute, so the one with the very seconds comes first."""
    rides = [
        ride
        for ride in _rides_between(network, step)
        if (ride.line.vehicle, line_name(ride)) == (step.mode, step.line) and step.direction in (None, ride.headsign)
    ]

    def misfit(ride: Ride) -> tuple[bool, float]:
        is_exact = (ride.departs.second, ride.arrives.second) == (step.start.second, step.end.second)
        return not is_exact, (near and km_between(near, ride.origin.point)) or 0

    return min(rides, key=misfit, default=None)


def _rides_between(network: TownNetwork, step: TransferStep) -> Iterator[Ride]:
    """Those between stops of the step's names, in its very minutes."""
    timetable = network.timetable
    named = timetable.remembered("stops by name", lambda: _stops_by_name(timetable))
    ends = set(named.get(step.destination, ()))
    for stop in named.get(step.origin, ()):
        departures = network.departures(stop, step.start.date())
        zone = ZoneInfo(timetable.stops[stop].zone)
        leaves, arrives = (_minute(moment, zone, departures.start) for moment in (step.start, step.end))
        slots, _ = departures.slots_at(np.array([stop]))
        first_ranks, last_ranks = (departures.next_run(slots, np.array(second)) for second in (leaves, leaves + 60))
        for on, first, last in zip(slots.tolist(), first_ranks.tolist(), last_ranks.tolist(), strict=True):
            for rank in range(first, last):
                for off in range(on + 1, departures.last_slot[on] + 1):
                    is_there = departures.stop[off] in ends and departures.alights[off]
                    if is_there and 0 <= departures.arrives[departures.first_event[off] + rank] - arrives < 60:
                        yield departures.ride(rank, on, off)


def _minute(moment: dt.datetime, zone: ZoneInfo, since: dt.datetime) -> int:
    """The second at which the minute on the town's clock begins."""
    local = moment.replace(tzinfo=zone, second=0, microsecond=0)
    if moment.utcoffset() == local.replace(fold=1).utcoffset():  # an hour comes twice when the clocks go back
        local = local.replace(fold=1)
    return int((local - since).total_seconds())


def _tight_changes(network: TownNetwork, rides: list[Ride]) -> Iterator[str]:
    changes = Interchanges.of(network.timetable, network.riding)
    for before, after in pairwise(rides):
        needed = changes.between(before.stops[-1], after.stops[0])
        if needed is None:
            yield f"there is no change from {before.destination.name} to {after.origin.name}"
        elif (after.departs - before.arrives).total_seconds() < needed:
            yield f"the change to {line_name(after)} at {after.origin.name} needs {needed / 60:.0f} minutes"


def _tight_walks(
    steps: Sequence[TransferStep], rides: list[Ride], start: Point | None, end: Point | None
) -> Iterator[str]:
    stated = [step for step in steps if step.mode != "walk"]
    walks = (
        (start, rides[0].origin.point, steps[0].start, stated[0].start),
        (rides[-1].destination.point, end, stated[-1].end, steps[-1].end),
    )
    for origin, destination, begins, ends in walks:
        km = origin and destination and km_between(origin, destination)
        seconds = (ends.replace(tzinfo=None) - begins.replace(tzinfo=None)).total_seconds()
        if ends.tzinfo and begins.tzinfo:
            seconds = (ends - begins).total_seconds()
        if origin and destination and km and seconds + 60 < km / (WALKING_KMH * _HURRY) * 3600:
            yield f"there is no time to walk the {km:.1f} km from {origin.name} to {destination.name}"
