"""What each part of a trip is worth. One point is about one good meal."""

import math

from triflow_graph.domain.clock import DAY, END_OF_THE_NIGHT
from triflow_graph.domain.dining import is_a_dish, price_class, serves_local_food, serves_only_snacks
from triflow_graph.domain.hops import NO_SERVICE, Hop
from triflow_graph.domain.marks import (
    BY_BOAT,
    CHAIN,
    IN_GUIDE,
    NOTED,
    SAVED,
    SMALL,
    SUMMER_ONLY,
    has_inferred_prominence,
)
from triflow_graph.domain.mealtimes import has_small_child
from triflow_graph.domain.names import has_theme, serves_dish
from triflow_graph.domain.places import Leg, Meal, Place
from triflow_graph.domain.policy import Policy
from triflow_graph.domain.request import Request
from triflow_graph.domain.scripts import is_latin
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.thrift import price_penalty

WELL_KNOWN = 0.68  # in prominence
WISH_WEIGHT = 3.0  # a model's rating against free-text wishes runs from -1 to 1
UNPLACED_PENALTY = 1.0  # a place with no position, among places with one, may be anywhere
SAME_KIND_PENALTY = 0.4  # for each pair of like sights in one day
IDLE_GRACE = 40  # minutes of waiting that cost nothing
REST_BEFORE_DINNER = 120  # a longer grace: people like to go back and change
FREE_HOUR = 0.35  # what an hour in town is likely to be worth, before the day is planned
CHAIN_PENALTY = 1.0
_A_CHAIN_AMONG_THE_CHOSEN = 2.0  # a list has fewer tables than a map, so the way to another is longer
CHANGE_PENALTY = 0.75  # for each change of vehicle between cities
OVERNIGHT_CHANGE_PENALTY = 15.0  # more than a day's sights: a night at a terminal is for want of another way
_LATE_ARRIVAL, _LATE_WITH_CHILDREN = 21 * 60, 18 * 60

_AS_GOOD_AS_THE_QUICKEST, _A_SLOW_HOUR = 1.5, 3.0
_SAVED = 2.0
_OVER_WATER = 2.0  # for a table or a bed, which may outlast the last boat
_LOCAL_FOOD = 0.5
_THE_CITY_S_OWN_FOOD = 0.9  # where the data says so, which is surer than a country's cuisine
_WISHED_LOCAL_FOOD = 1.2  # worth a longer way, so that it gets most of the meals
_EVERYDAY_FOOD = 0.3  # or its low price alone would win it the meal
_MOST_FAMOUS = 3.0
_FAME_POWER = 4  # so that a few famous sights outweigh a day of pleasant ones
_REAL_VISIT_MINUTES, _LONG_VISIT_SHARE = 100, 1.25
_FAMOUS, WORLD_FAMOUS = 0.92, 0.98  # in prominence: such a sight is what people came for, however brief the look
_ONE_OF_A_FEW = 0.995  # in the world, to which even a child is taken
_HALF_A_DAY_SHARE = 1.6  # at most, for a famous sight. With less, two brief looks would always take its place.
_FRONT_SHARE, _ZOO_SHARE = 0.25, 0.5
_DULL_SHARE, _DULL_FOR_THE_YOUNG, _OLD_ENOUGH = 0.5, 0.2, 12
_TROPICS_DEGREES, _NORTHERN_SUMMER, _COLD_BEACH_SHARE = 30, range(5, 10), 0.3
_KNOWN_TO_ALL, _NICHE_SHARE = 0.8, 0.4  # a small museum that is less prominent is for those who care for its subject
_ANY_STOP = 0.25  # what a sight must be worth before it is better than free time
_A_GLANCE, _A_GLANCE_STOP = 0.45, 0.6  # with so little appeal it must be worth more, or it is seen in passing
_A_WISH_IN_A_PARK = 1.0
OBSCURE, _A_DULL_MINUTE = 0.55, 0.004  # or a long visit to such a sight would be planned just to fill an afternoon
_ONLY_A_FRONT = frozenset({"theatre", "stadium"})  # without a ticket for the evening
_IN_MOST_CITIES = frozenset({"zoo", "theme_park"})
_A_FEW_CUISINES = 3  # a place that lists more is known for none
_BY_CLASS = {"economy": -0.1, "midscale": 0.15, "upscale": -0.3, "luxury": -1.0}
_FAMILY_THEMES = "zoo, aquarium, park, playground, theme park, science, beach, toy"
_DULL_FOR_CHILDREN = frozenset({"museum", "gallery", "library"})
_TAME_FOR_CHILDREN = frozenset({"church", "place_of_worship", "building", "cemetery"})
_NOT_FOR_CHILDREN = frozenset({"bar", "pub", "nightclub", "casino", "gaming_hotel"})
_OUT_OF_SEASON = 5.0  # more than an idle afternoon loses
_CAMPING = 4.0  # more than the dearest hotel loses
_LESSER_MEAL = {"fast_food": 0.7, "bar": 0.4, "cafe": 0.25, "pub": 0.15}
_UNWANTED_HOP = 30.0  # more than any stop gains
_A_RUINED_NIGHT = 120  # the minutes beyond which it gets no worse
_A_RUINED_EVENING = 120  # minutes
_UNSERVED_FACTOR = 1.5  # or a guess would look better than the real rides beside it


def _standing(first: float | None, second: float | None) -> float:
    return first if first is not None else second if second is not None else 0.6


def is_judged(place: Place, trip: Trip) -> bool:
    """Whether a guide's judgement is needed: the trip is a real one, and only a map or a guide knows the place."""
    return trip.policy.is_lifelike and has_inferred_prominence(place)


def place_gain(place: Place, trip: Trip) -> float:
    """For one visit, meal or night."""
    request = trip.request
    if place.kind == "sight":
        gain = _sight_gain(place, trip)
    elif place.kind == "restaurant":
        gain = _table_gain(place, trip)
    else:
        gain = _bed_gain(place, trip)
    if request.children and place.category in _NOT_FOR_CHILDREN:
        gain -= 1.5
    if BY_BOAT in place.extra and place.kind != "sight":
        gain -= _OVER_WATER
    if SAVED in place.extra:
        gain += _SAVED
    has_needs = request.diets or place.kind == "lodging"
    return gain + _assurance(place, request) if has_needs else gain


def _stars(place: Place) -> float | None:
    return None if place.rating is None else place.rating / 5


def suitability(place: Place, trip: Trip) -> float:
    """From 0 to 1: how far a sight of this sort is for this party."""
    if _is_out_of_season(place, trip):
        return 0
    if place.category in _ONLY_A_FRONT:
        return _FRONT_SHARE
    if place.category == "beach" and not _is_beach_weather(place, trip):
        return _COLD_BEACH_SHARE
    if not trip.request.children:
        if SMALL in place.extra and (place.prominence or 0) < _KNOWN_TO_ALL:
            return _NICHE_SHARE
        return _ZOO_SHARE if place.category in _IN_MOST_CITIES or "planetarium" in place.tags else 1
    return _suitability_with_children(place, trip)


def _suitability_with_children(place: Place, trip: Trip) -> float:
    if is_for_children(place):
        return 1
    if place.category in _NOT_FOR_CHILDREN:
        return 0
    if place.category in _DULL_FOR_CHILDREN:
        if is_of_interest(place, trip):
            return _DULL_SHARE if has_small_child(trip.request.child_ages) else 1
        is_dull = has_pre_teens(trip) and (place.prominence or 0) < _ONE_OF_A_FEW
        return _DULL_FOR_THE_YOUNG if is_dull else _DULL_SHARE
    is_tame = place.category in _TAME_FOR_CHILDREN and not is_of_interest(place, trip)
    return _DULL_SHARE if is_tame and has_pre_teens(trip) and (place.prominence or 0) < WORLD_FAMOUS else 1


def has_pre_teens(trip: Trip) -> bool:
    """Children of unknown age are taken to be young."""
    return bool(trip.request.children) and min(trip.request.child_ages, default=0) < _OLD_ENOUGH


def is_for_children(place: Place) -> bool:
    return has_theme(place, _FAMILY_THEMES)


def is_of_interest(place: Place, trip: Trip) -> bool:
    return any(has_theme(place, theme) for theme in trip.request.interests)


def _is_summer(place: Place, trip: Trip) -> bool:
    month = trip.dates[0].month
    return (month if (place.lat or 0) > 0 else (month + 6) % 12) in _NORTHERN_SUMMER


def _is_beach_weather(place: Place, trip: Trip) -> bool:
    return abs(place.lat or 0) < _TROPICS_DEGREES or _is_summer(place, trip)


def _is_out_of_season(place: Place, trip: Trip) -> bool:
    return SUMMER_ONLY in place.extra and not _is_summer(place, trip)


def appeal(place: Place, trip: Trip) -> float:
    """About 1: how much of a sight's fame this party gets to enjoy. A look from the street is less than a visit."""
    estimates, is_famous = trip.world.estimates, (place.prominence or 0) > _FAMOUS
    # The boat to a famous sight is part of the pleasure, and to any other it is a wait.
    minutes = estimates.visit_length(place) if is_famous else estimates.minutes_there(place)
    share = min(_HALF_A_DAY_SHARE if is_famous else _LONG_VISIT_SHARE, math.pow(minutes / _REAL_VISIT_MINUTES, 0.7))
    if share < 1 and is_famous and (place.category != "building" or place.hours):
        share += (1 - share) * min(1, ((place.prominence or 0) - _FAMOUS) / (WORLD_FAMOUS - _FAMOUS))
    return share * suitability(place, trip)


def is_loosely_filed(sight: Place) -> bool:
    """Only a broad tag says what kind it is of, and nothing that it is a good one."""
    return (sight.prominence or 0) < WELL_KNOWN and bool(sight.tags) and sight.category is None


def _judged_sight_gain(place: Place, trip: Trip) -> float:
    request, prominence = trip.request, place.prominence or 0
    enjoyed = appeal(place, trip)
    gain = _MOST_FAMOUS * prominence**_FAME_POWER * enjoyed - (_ANY_STOP if enjoyed > _A_GLANCE else _A_GLANCE_STOP)
    gain += _A_WISH_IN_A_PARK * (place.id in trip.wished_in_parks)
    if prominence < OBSCURE:
        gain -= _A_DULL_MINUTE * trip.world.estimates.visit_length(place)
    if is_loosely_filed(place) and trip.policy.minds_comfort:
        return gain
    if request.interests and is_of_interest(place, trip):
        gain += 2.2 * prominence**2
    if request.children and is_for_children(place):
        gain += 3 * prominence**2
    return gain


def _sight_gain(place: Place, trip: Trip) -> float:
    request = trip.request
    if _is_out_of_season(place, trip):
        return -_OUT_OF_SEASON
    if is_judged(place, trip):
        return _judged_sight_gain(place, trip)
    gain = 4 * _standing(place.prominence, _stars(place)) ** 2 - 0.15
    gain += 0.8 * is_of_interest(place, trip)
    if request.children:
        gain += 1.5 if is_for_children(place) else -0.7 * (place.category in _DULL_FOR_CHILDREN)
    return gain


def _table_gain(place: Place, trip: Trip) -> float:
    is_asked_for = bool(trip.request.cuisines) and has_wished_cuisine(place, trip)
    gain = 0.5 + 3 * (_standing(_stars(place), place.prominence) - 0.6)
    gain += 0.2 * is_asked_for
    gain -= _LESSER_MEAL.get(place.category or "", 0)
    if trip.policy.real_clock:
        gain += 1.2 + 0.4 * (place.hours is not None)  # people do eat, and known hours can be checked
    if is_judged(place, trip):
        gain += _judged_table_gain(place, trip) + 0.5 * (is_asked_for and place.category == "cafe")
    elif "local" in place.tags:
        gain += _THE_CITY_S_OWN_FOOD
    if CHAIN in place.extra:
        gain -= CHAIN_PENALTY if is_judged(place, trip) else _A_CHAIN_AMONG_THE_CHOSEN * trip.policy.is_lifelike
    if is_asked_for and trip.policy.minds_comfort:
        is_local = "local" in place.tags or serves_local_food(place, trip.world.cities[place.city].country)
        gain += _WISHED_LOCAL_FOOD * is_local
    return gain


def has_wished_cuisine(table: Place, trip: Trip) -> bool:
    """A dish is none: one meal meets a wish for it, and the others need not lean to it."""
    cuisines = (one for one in trip.request.cuisines if not serves_dish(table, one))
    if not trip.policy.minds_comfort:
        return any(has_theme(table, one) for one in cuisines)
    return any(table.id in trip.themed("restaurant", one) and not is_a_dish(one) for one in cuisines)


def _judged_table_gain(place: Place, trip: Trip) -> float:
    gain = 0.0
    if place.tags:
        if serves_local_food(place, trip.world.cities[place.city].country):
            gain += _LOCAL_FOOD
        elif place.category == "restaurant" and price_class(place.tags) == "cheap_food" and not trip.request.children:
            gain -= _EVERYDAY_FOOD
        gain -= 0.4 * serves_only_snacks(place) + 0.3 * (len(place.tags) > _A_FEW_CUISINES)
    gain += 0.6 * (IN_GUIDE in place.extra)
    if not (place.name.isascii() or is_latin(place.title or place.name)):
        gain -= 0.8
    if place.category == "fast_food":
        gain -= 0.5
    elif place.category == "fine_dining" and trip.request.meal_price is None:
        gain -= 0.8
    return gain


def _bed_gain(place: Place, trip: Trip) -> float:
    request = trip.request
    gain = 0.5 + 3 * (_standing(_stars(place), place.prominence) - 0.6)
    if place.room_type == "shared" and request.room_type != "shared":
        gain -= 0.3
    if is_judged(place, trip):
        gain += 0.4 * (IN_GUIDE in place.extra) - 0.5 * (place.category == "hostel" and request.room_type != "shared")
    if place.category == "camp_site" and trip.policy.minds_comfort:
        gain -= _CAMPING
    if trip.policy.is_lifelike and request.hotel_class is None:
        # A hotel with an article and no stars is most likely a grand one.
        gain += _BY_CLASS[place.hotel_class] if place.hotel_class else -0.3 * (NOTED in place.extra)
    return gain


def _assurance(place: Place, request: Request) -> float:
    """A place known to meet a need beats one that the data is silent on."""
    known: list[bool | None] = []
    if place.kind == "restaurant":
        known += [place.features.get(diet) or has_theme(place, diet) for diet in request.diets]
    elif place.kind == "lodging":
        known += [place.features.get(rule) for rule in request.house_rules]
        known += [place.hotel_class is not None] * bool(request.hotel_class)
        known += [place.room_type is not None] * bool(request.room_type)
    return 2.0 * sum(map(bool, known))


def hop_penalty(hop: Hop, policy: Policy) -> float:
    # With no distance there is nothing to choose between, so the allowance is not scored.
    if hop.km is None:
        return 0
    minutes = hop.minutes * _UNSERVED_FACTOR if hop.note == NO_SERVICE else hop.minutes
    return policy.minute_weight * minutes + policy.km_weight * hop.km + _UNWANTED_HOP * hop.is_unwanted


def idle_penalty(minutes: int, meal: Meal | None, policy: Policy) -> float:
    """For a wait of so long before a stop."""
    # A free afternoon is better than an empty morning.
    beyond = (minutes - REST_BEFORE_DINNER) / 2 if meal == "dinner" else minutes - IDLE_GRACE
    return policy.idle_weight * beyond if beyond > 0 else 0


def passage_gain(depart: int, arrive: int, minutes: int) -> float:
    """Hours on the way count against a leg, and unsociable hours more."""
    unsociable = max(0, 420 - depart) + min(300, max(0, arrive - 1350))
    return -(0.2 * minutes + 0.5 * unsociable) / 60 - 0.5 * (arrive >= DAY)


def late_arrival(trip: Trip, leg: Leg) -> int:
    """The clock minute after which the leg ends late. A drive can leave at any time, so children need not be up."""
    return _LATE_WITH_CHILDREN if trip.request.children and leg.depart is None else _LATE_ARRIVAL


def leg_penalty(trip: Trip, leg: Leg, depart: int, arrive: int) -> float:
    """For lost sleep, a slow service, a fare that the party would spare, and a late end that saves no bed."""
    is_tiring = leg.mode == "drive" or leg.destination == trip.request.finish or not trip.nights_on_board(arrive)
    late = min(max(0, arrive - late_arrival(trip, leg)), _A_RUINED_EVENING) * is_tiring
    lost = _lost_sleep_penalty(depart, arrive, trip.policy) + _slow_service_penalty(trip, leg, arrive)
    return trip.policy.late_weight * late / 60 + lost + price_penalty(trip, leg)


def _slow_service_penalty(trip: Trip, leg: Leg, arrive: int) -> float:
    """Where an express runs, nobody takes the stopping train unless the money calls for it, or it saves a bed."""
    if not (trip.policy.minds_comfort and leg.minutes) or trip.is_thrifty or trip.nights_on_board(arrive):
        return 0
    quickest = trip.world.quickest_minutes.get((leg.origin, leg.destination, leg.mode), leg.minutes)
    return _A_SLOW_HOUR * max(0, leg.minutes - _AS_GOOD_AS_THE_QUICKEST * quickest) / 60


def _lost_sleep_penalty(depart: int, arrive: int, policy: Policy) -> float:
    """For a leg that starts or ends between midnight and 06:00. More time in town does not make up for that."""
    early = max(0, END_OF_THE_NIGHT - depart)
    woken = max(0, min(arrive % DAY, END_OF_THE_NIGHT - arrive % DAY))
    return policy.small_hours_weight * min(max(early, woken), _A_RUINED_NIGHT) / 60


def change_penalty(*, overnight: bool) -> float:
    return OVERNIGHT_CHANGE_PENALTY if overnight else CHANGE_PENALTY


def free_hours(ready: int, due: int) -> float:
    """Hours of the sightseeing day that lie between two clock minutes."""
    return max(0, min(due, 1230) - max(ready, 540)) / 60


def stay_balance(nights: int) -> float:
    """Concave, so that nights are spread between cities unless one has more to offer."""
    return 2.5 * math.log1p(nights)
