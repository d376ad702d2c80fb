"""The rides of a plan's transfers, against the timetable."""

from collections.abc import Iterator
from itertools import pairwise

from triflow_graph.constraints.base import Constraint, Fault
from triflow_graph.domain.clock import day_text, minutes_between
from triflow_graph.domain.itinerary import Check, Item, Itinerary
from triflow_graph.domain.transfers import TransitTransfer, transit_transfers
from triflow_graph.domain.travel import RideFindings
from triflow_graph.domain.trip import Trip
from triflow_graph.text.lists import counted, listed


class LocalRides(Constraint):
    """Each ride runs on its date, can be reached in time, and is one that the party may take.

    The days are put on the clock with such rides alone, so it needs no terms.
    """

    name = "local_rides"
    remedy = "retime"

    def applies(self, trip: Trip) -> bool:
        return trip.world.verify_rides is not None and trip.policy.real_clock

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        verify, transfers = trip.world.verify_rides, list(transit_transfers(itinerary, trip))
        if verify is None or not transfers:
            return self.verdict("no ride in town is named")
        stated = [
            one for one in transfers if one.item.steps or one.item.source
        ]  # one that is read from text has neither
        found = [verify(one.item.steps, one.start, one.end) for one in stated]
        faults = [fault for pair in zip(stated, found, strict=True) for fault in _faults(*pair, trip)]
        doubts = list(_doubts(found, len(transfers) - len(stated), trip))
        return self.verdict("every ride that names a line is in the timetable", faults, doubts)


def _faults(transfer: TransitTransfer, found: RideFindings, trip: Trip) -> Iterator[Fault]:
    item, blamed = transfer.item, transfer.after.source if transfer.after else None
    for problem in (*found.faults, *_out_of_time(transfer), *_ruled_out(item, found, trip)):
        yield Fault(f"from {item.origin} to {item.destination}, {problem}", blamed)


def _doubts(found: list[RideFindings], unmatched: int, trip: Trip) -> Iterator[Fault]:
    yield from (Fault(f"rides in town have {one.typical}") for one in found if one.typical)
    unsure = [ride for one in found for ride, is_level in one.step_free if is_level is None]
    if unsure and trip.moving.step_free:
        yield Fault(f"the timetable does not say that these are step-free: {listed(unsure)}")
    if unmatched:
        yield Fault(f"{counted(unmatched, 'transfer')} by public transport could not be matched with the timetable")


def _out_of_time(transfer: TransitTransfer) -> Iterator[str]:
    item, before, after = transfer.item, transfer.before, transfer.after
    moments = [item.start, *(moment for step in item.steps for moment in (step.start, step.end)), item.end]
    if any(first and then and minutes_between(first, then) < 0 for first, then in pairwise(moments)):
        yield "the times of its steps are out of order"
    if item.steps and not 0 <= (item.steps[0].start.date() - transfer.date).days <= 1:
        yield f"the steps are not on {day_text(transfer.date)}"
    if before and before.end and item.start and minutes_between(before.end, item.start) < 0:
        yield f"the party sets out before {before.name} ends"
    if after and after.start and item.end and minutes_between(item.end, after.start) < 0:
        yield f"the party arrives after {after.name} starts"


def _ruled_out(item: Item, found: RideFindings, trip: Trip) -> Iterator[str]:
    moving = trip.moving
    for step in item.steps:
        if step.mode in moving.banned_vehicles:
            yield f"the {step.mode} was ruled out"
    if moving.step_free:
        yield from (f"the {ride} is not step-free" for ride, is_level in found.step_free if is_level is False)
