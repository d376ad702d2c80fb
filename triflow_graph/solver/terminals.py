"""What a journey loses when it is counted from door to door."""

from triflow_graph.domain.places import Mode
from triflow_graph.domain.trip import Trip

_AN_HOUR = 0.3  # a queue is worse than a seat
_EARLY, _AN_EARLY_HOUR = 7 * 60, 0.5


def terminal_penalty(trip: Trip, first: Mode, last: Mode, depart: int) -> float:
    """For the time at the terminals and on the ways to and from them, and for having to set out early."""
    if not trip.policy.local_fares:
        return 0
    lead, lag = trip.lead_minutes(first), trip.lag_minutes(last)
    earlier = min(lead, max(0, _EARLY - depart + lead))
    return (_AN_HOUR * (lead + lag) + _AN_EARLY_HOUR * earlier) / 60
