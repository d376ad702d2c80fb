"""What each part of a trip is worth. One point is about one good meal."""

import math

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.hops import Hop
from triflow_graph.domain.names import has_theme
from triflow_graph.domain.places import Meal, Place
from triflow_graph.domain.policy import Policy
from triflow_graph.domain.request import Request
from triflow_graph.domain.trip import Trip

WISH_WEIGHT = 3.0  # a model's rating against free-text wishes runs from -1 to 1
UNPLACED_PENALTY = 1.0  # a place with no position, among places with one, may be anywhere
SAME_KIND_PENALTY = 0.4  # for each pair of like sights in one day
IDLE_PENALTY = 0.004  # for each minute of a gap beyond IDLE_GRACE
IDLE_GRACE = 40
REST_BEFORE_DINNER = 120  # a longer grace: people like to go back and change
FREE_HOUR = 0.35  # what an hour in town is likely to be worth, before the day is planned

_FAMILY_THEMES = "zoo, aquarium, park, playground, theme park, science, beach, toy"
_DULL_FOR_CHILDREN = frozenset({"museum", "gallery", "library"})
_NOT_FOR_CHILDREN = frozenset({"bar", "pub", "nightclub", "casino"})
_LESSER_MEAL = {"fast_food": 0.7, "bar": 0.4, "cafe": 0.25, "pub": 0.15}


def _standing(first: float | None, second: float | None) -> float:
    return first if first is not None else second if second is not None else 0.6


def place_gain(place: Place, trip: Trip) -> float:
    """For one visit, meal or night."""
    request = trip.request
    stars = None if place.rating is None else place.rating / 5
    if place.kind == "sight":
        gain = 4 * _standing(place.prominence, stars) ** 2 - 0.15
        gain += 0.8 * any(has_theme(place, theme) for theme in request.interests)
        if request.children:
            gain += 1.5 if has_theme(place, _FAMILY_THEMES) else -0.7 * (place.category in _DULL_FOR_CHILDREN)
    else:
        gain = 0.5 + 3 * (_standing(stars, place.prominence) - 0.6)
    if place.kind == "restaurant":
        gain += 0.2 * any(has_theme(place, cuisine) for cuisine in request.cuisines)
        gain -= _LESSER_MEAL.get(place.category or "", 0)
        if trip.policy.real_clock:
            gain += 1.2 + 0.4 * (place.hours is not None)  # people do eat, and known hours can be checked
    if place.kind == "lodging" and place.room_type == "shared" and request.room_type != "shared":
        gain -= 0.3
    if request.children and place.category in _NOT_FOR_CHILDREN:
        gain -= 1.5
    return gain + _assurance(place, request)


def _assurance(place: Place, request: Request) -> float:
    """A place known to meet a need beats one that the data is silent on."""
    known = [place.features.get("wheelchair")] if request.wheelchair else []
    if place.kind == "restaurant":
        known += [place.features.get(diet) or has_theme(place, diet) for diet in request.diets]
    elif place.kind == "lodging":
        known += [place.features.get(rule) for rule in request.house_rules]
        known += [place.hotel_class is not None] * bool(request.hotel_class)
        known += [place.room_type is not None] * bool(request.room_type)
    return 2.0 * sum(map(bool, known))


def hop_penalty(hop: Hop, policy: Policy) -> float:
    # With no distance there is nothing to choose between, so the allowance is not scored.
    return 0 if hop.km is None else policy.minute_weight * hop.minutes + policy.km_weight * hop.km


def idle_penalty(minutes: int, meal: Meal | None) -> float:
    """For a wait of so long before a stop."""
    beyond = minutes - (REST_BEFORE_DINNER if meal == "dinner" else IDLE_GRACE)
    return IDLE_PENALTY * beyond if beyond > 0 else 0


def passage_gain(depart: int, arrive: int, minutes: int) -> float:
    """Hours on the way count against a leg, and unsociable hours more."""
    unsociable = max(0, 420 - depart) + min(300, max(0, arrive - 1350))
    return -(0.2 * minutes + 0.5 * unsociable) / 60 - 0.5 * (arrive >= DAY)


def free_hours(ready: int, due: int) -> float:
    """Hours of the sightseeing day that lie between two clock minutes."""
    return max(0, min(due, 1230) - max(ready, 540)) / 60


def stay_balance(nights: int) -> float:
    """Concave, so that nights are spread between cities unless one has more to offer."""
    return 2.5 * math.log1p(nights)
