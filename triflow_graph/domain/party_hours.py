"""The hours in which the party is up, and those in which it is in town."""

from typing import TYPE_CHECKING

from triflow_graph.domain.clock import DAY, minute_of

if TYPE_CHECKING:
    from triflow_graph.domain.trip import Trip

_DAWN = 4 * 60
_FIRST_DOORS = 8 * 60
_WAY_THERE = 45
HALF_A_DAY = 210  # minutes of a visit


def day_bounds(trip: "Trip") -> tuple[int, int]:
    """When the party may first set out, and when its last stop must be over."""
    request, sets_out = trip.request, trip.policy.day_start
    if request.not_before:
        sets_out = minute_of(request.not_before)
    elif request.arrival and request.days == 1 and trip.policy.minds_comfort:  # it is up already
        sets_out = min(sets_out, max(_FIRST_DOORS, minute_of(request.arrival.time)))
    return sets_out, minute_of(request.not_after) if request.not_after else trip.policy.day_end


def widest_bounds(trip: "Trip") -> tuple[int, int]:
    """`day_bounds`, stretched for a must-see that is open only outside them, or that needs a whole morning.

    The traveller's own hours stand.
    """
    usual = sets_out, back = trip.day_bounds
    asked = (trip.world.places[one] for one in trip.requested)
    for place in (place for place in asked if place.kind == "sight"):
        spells = [spell for date in trip.dates for spell in trip.windows(place, date) or ()]
        minutes = min(trip.world.estimates.visit_length(place), max((b - a for a, b in spells), default=0))
        sets_out = min(sets_out, _start_for_a_whole_morning(trip, minutes))
        if any(min(b, usual[1]) - max(a, usual[0] + _WAY_THERE) >= minutes for a, b in spells):
            continue
        for opens, closes in spells:
            if opens < usual[0] + _WAY_THERE and not trip.request.not_before and closes - minutes >= _DAWN:
                sets_out = min(sets_out, closes - max(minutes, place.last_entry_minutes) - _WAY_THERE)
            elif usual[1] < opens + minutes < DAY and not trip.request.not_after:
                back = max(back, opens + minutes)
    return sets_out, back


def _start_for_a_whole_morning(trip: "Trip", minutes: int) -> int:
    """When to set out so that a visit of half a day is over in time for lunch."""
    usual, lunch = trip.day_bounds[0], trip.policy.meals.get("lunch")
    if not (lunch and trip.policy.minds_comfort and minutes >= HALF_A_DAY) or trip.request.not_before:
        return usual
    needed = lunch.latest - minutes - 2 * _WAY_THERE
    return needed if needed >= _FIRST_DOORS else usual


def own_hours(trip: "Trip") -> tuple[int, int]:
    """Trip minutes between which the party is in town, going by the travel it arranges itself."""
    arrival, departure = trip.request.arrival, trip.request.departure
    ready, due = -DAY, (trip.request.days + 1) * DAY
    if arrival:
        ready = arrival.minute + max(trip.lag_minutes(arrival.mode or "train"), arrival.minutes_away or 0)
    if departure:
        stated = (departure.minutes_away or 0) + (departure.buffer_minutes or 0)
        lead = max(trip.lead_minutes(departure.mode or "train"), stated)
        due = (trip.request.days - 1) * DAY + minute_of(departure.time) - lead
    return ready, due
