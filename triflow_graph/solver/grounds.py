"""Sights that cover much ground: the walking within one, and the large site that holds several."""

from collections.abc import Iterable

from triflow_graph.domain.marks import SITE
from triflow_graph.domain.places import Place
from triflow_graph.domain.trip import Trip

UNDER_ONE_ROOF = frozenset({"museum", "gallery", "aquarium"})
RETURN_PENALTY = 20.0  # for each further day at one site, which is more than a sight gains

_A_LONG_WALK, _A_LONG_WALK_IN_A_PARK = 150, 120  # minutes
_PARKS = frozenset({"park", "garden", "zoo", "theme_park"})


def is_a_long_walk(trip: Trip, sight: Place) -> bool:
    """Whether its grounds are all that a party which cannot walk far can do in a day."""
    if not (trip.moving.tires_soon and trip.policy.minds_comfort) or sight.category in UNDER_ONE_ROOF:
        return False
    least = _A_LONG_WALK_IN_A_PARK if sight.category in _PARKS else _A_LONG_WALK
    return trip.world.estimates.minutes_there(sight) >= least


def site_of(trip: Trip, sight: Place) -> str | None:
    return sight.extra.get(SITE) if trip.policy.minds_comfort else None


def sites_of(trip: Trip, sights: Iterable[Place]) -> set[str]:
    return {site for sight in sights if (site := site_of(trip, sight))}


def return_penalty(trip: Trip, sight: Place, seen_on_other_days: set[str]) -> float:
    return RETURN_PENALTY * (site_of(trip, sight) in seen_on_other_days)
