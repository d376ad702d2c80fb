"""Where a party likes to be early. It is a leaning: a day with no room for it arrives on the minute."""

from triflow_graph.domain.facts import Busy
from triflow_graph.domain.hours import Windows
from triflow_graph.domain.places import Place
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.days.blocks import Block

_EARLY = 10  # minutes
_A_MINUTE_SHORT = 0.12  # so that the whole margin is worth another order or table, but not a sight


def margin_for_event(trip: Trip, event: Busy, venue: Place | None) -> int:
    """Nobody waits for a party that takes a nap or some free time."""
    has_a_venue = venue is not None and venue.name != event.title and not event.at_lodging
    return _EARLY if trip.policy.minds_comfort and has_a_venue else 0


def margin_for_booking(trip: Trip, place: Place, starts: Windows) -> int:
    """For a table or a ticket that is booked for one minute of the day."""
    is_fixed = len(starts) == 1 and starts[0][0] == starts[0][1]
    return _EARLY if is_fixed and trip.policy.minds_comfort and place.id in trip.booked else 0


def margin_for_leaving(trip: Trip, block: Block) -> int:
    """For "be at the station by". Any other departure has a buffer of its own."""
    departure = trip.request.departure
    is_a_deadline = departure is not None and departure.buffer_minutes == 0
    ends_the_trip = block.departs and block.day == trip.request.days - 1
    return _EARLY if trip.policy.minds_comfort and is_a_deadline and ends_the_trip else 0


def haste_penalty(margin: int, spare: int) -> float:
    """For arriving with fewer minutes to spare than the margin."""
    return _A_MINUTE_SHORT * max(0, margin - spare)
