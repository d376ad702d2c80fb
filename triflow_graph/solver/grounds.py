"""Sights that cover much ground: the walking within one, and the large site that holds several."""

from collections.abc import Iterable

from triflow_graph.domain.marks import AFTER_DARK, SITE
from triflow_graph.domain.party_hours import HALF_A_DAY
from triflow_graph.domain.places import Place
from triflow_graph.domain.trip import Trip

UNDER_ONE_ROOF = frozenset({"museum", "gallery", "aquarium"})
RETURN_PENALTY = 20.0  # for each further day at one site, which is more than a sight gains

_A_LONG_WALK, _A_LONG_WALK_IN_A_PARK = 150, 120  # minutes
_PARKS = frozenset({"park", "garden", "zoo", "theme_park"})
_AMUSEMENTS = frozenset({"zoo", "theme_park", "water_park"})
_A_LARGE_AMUSEMENT, _ANY_LARGE_GROUNDS = 90, 180  # minutes


def is_a_long_walk(trip: Trip, sight: Place) -> bool:
    """Whether its grounds are all that a party which cannot walk far can do in a day."""
    if not (trip.moving.tires_soon and trip.policy.minds_comfort) or sight.category in UNDER_ONE_ROOF:
        return False
    least = _A_LONG_WALK_IN_A_PARK if sight.category in _PARKS else _A_LONG_WALK
    return trip.world.estimates.minutes_there(sight) >= least


def is_an_amusement(sight: Place) -> bool:
    return sight.category in _AMUSEMENTS


def is_one_to_a_day(trip: Trip, sight: Place) -> bool:
    """Whether its grounds are so large that the party would not enjoy others like them on the same day."""
    if not trip.policy.minds_comfort or sight.category in UNDER_ONE_ROOF or AFTER_DARK in sight.extra:
        return False
    least = _A_LARGE_AMUSEMENT if is_an_amusement(sight) else _ANY_LARGE_GROUNDS
    return trip.world.estimates.minutes_there(sight) >= least or is_a_long_walk(trip, sight)


def is_a_main_event(trip: Trip, sight: Place) -> bool:
    """Whether it was asked for and takes half a day or more."""
    if sight.kind != "sight" or sight.id not in trip.requested or AFTER_DARK in sight.extra:
        return False
    return trip.policy.minds_comfort and trip.world.estimates.minutes_there(sight) >= HALF_A_DAY


def site_of(trip: Trip, sight: Place) -> str | None:
    return sight.extra.get(SITE) if trip.policy.minds_comfort else None


def sites_of(trip: Trip, sights: Iterable[Place]) -> set[str]:
    return {site for sight in sights if (site := site_of(trip, sight))}


def return_penalty(trip: Trip, sight: Place, seen_on_other_days: set[str]) -> float:
    return RETURN_PENALTY * (site_of(trip, sight) in seen_on_other_days)
