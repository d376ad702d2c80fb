"""The ways of getting around that a pack's contents allow. What it does not hold is never imported."""

from typing import TYPE_CHECKING

from triflow_graph.domain.travel import EstimatedTravel, Travel
from triflow_graph.tools.pack.reader import Pack

if TYPE_CHECKING:
    from triflow_graph.travel.walking import Walking


def travel_in(pack: Pack) -> Travel:
    """The best that the pack knows."""
    if not pack.has_timed_walks:
        return EstimatedTravel()
    from triflow_graph.travel.walking import WalkOrRide

    return WalkOrRide(walking_in(pack))


def walking_in(pack: Pack) -> "Walking":
    """By an OSRM server's times, or else by the estimate."""
    from triflow_graph.travel.timed_walks import TimedWalks
    from triflow_graph.travel.walking import EstimatedWalks

    walking: Walking = EstimatedWalks()
    return TimedWalks(pack.street_minutes, walking) if pack.has_timed_walks else walking
