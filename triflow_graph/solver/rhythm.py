"""On which day, and how early in it, a stop is best made. These are leanings, and none can cost a plan."""

import calendar

from triflow_graph.domain.clock import CHILDREN_TIRE, DUSK
from triflow_graph.domain.day_meals import is_displaced
from triflow_graph.domain.daylight import nightfall
from triflow_graph.domain.dining import is_a_sweet_shop, is_known_for_meals
from triflow_graph.domain.long_visits import is_long
from triflow_graph.domain.marks import AFTER_DARK, BEHIND_A_GATE
from triflow_graph.domain.mealtimes import has_small_child, has_young_child
from triflow_graph.domain.names import has_theme
from triflow_graph.domain.openings import has_a_door, has_short_days, is_cafe
from triflow_graph.domain.outings import is_a_boat_trip, is_far_out
from triflow_graph.domain.places import Meal, Place
from triflow_graph.domain.rules import Extra, Visit
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.gains import is_judged
from triflow_graph.solver.grounds import is_a_main_event

NEVER_LATE = 10_000  # a clock minute that no stop reaches

_HUNGER, _FRAIL_HUNGER = 3.0, 15.0
_LATE_MINUTE, _MOST_LATENESS = 0.04, 8.0
_MORNING = 90  # minutes after the day starts
_SMALL_CHILD_LUNCH = 13 * 60
_LAST_GOOD_BOAT = 13 * 60  # later ones leave little time ashore, and the data has no sailings
_MAY_BE_SHUT = 3.0
_WRONG_TABLE, _OTHER_FOOD = 3.0, 6.0
_NO_PLACE_FOR_A_MEAL = 4.0
_HURRIED_MEAL = 6.0
_SHUT_ON_MONDAYS = frozenset({"museum", "gallery"})
_OPEN_ALL_WEEK = frozenset({"park", "garden", "theme_park", "zoo"})
_NEEDS_DAYLIGHT = frozenset({"park", "garden", "beach", "zoo", "cemetery", "ruins"})
_SCENERY = frozenset({"natural scenery", "mountain", "lake"})  # tags
_FADING_LIGHT = 60  # minutes before dark
_WHAT_THEY_CAME_FOR = 8.0  # times the usual penalty, so that no other sight pushes it into the dusk
_THE_MAIN_EVENT, _BEFORE_A_HUNGRY_CHILD = 4.0, 8.0  # likewise, for a large sight and for one before dinner
_CHILD_S_DINNER = 19 * 60  # sights are best over by then
_ADULTS_TIRE = 22 * 60
_A_FILLER, _LEADING_SIGHT = 90, 0.8  # minutes, and prominence
_A_FILLED_MINUTE = 0.02


def hunger(trip: Trip) -> float:
    """For a lunch or a dinner that is not owed, so that one more sight does not crowd it out."""
    return _FRAIL_HUNGER if has_short_days(trip) or (trip.request.children and trip.policy.minds_comfort) else _HUNGER


def best_by(trip: Trip, day: int, place: Place, meal: Meal | None, minutes: int) -> int:
    """The clock minute after which a stop is late: for its length, for a boat, for the daylight, or for a child."""
    if meal == "dinner":
        return _children_tire(trip) - minutes
    if meal:
        return lunch_by(trip, day) if meal == "lunch" else NEVER_LATE
    if is_long(trip, minutes) or is_far_out(trip, place) or is_wanted_first(trip, place):
        return trip.day_bounds[0] + _MORNING
    if is_a_boat_trip(place) and is_judged(place, trip) and AFTER_DARK not in place.extra:
        return _LAST_GOOD_BOAT
    for_children = _CHILD_S_DINNER if _delays_a_child_s_dinner(trip, place) else _children_tire(trip)
    return min(_last_light(trip, day, place), for_children, _adults_tire(trip)) - minutes


def urgency(trip: Trip, place: Place) -> float:
    """How many times its lateness counts."""
    if is_wanted_first(trip, place):
        return _THE_MAIN_EVENT
    if is_wanted_by_day(trip, place):
        return _WHAT_THEY_CAME_FOR
    return _BEFORE_A_HUNGRY_CHILD if _delays_a_child_s_dinner(trip, place) else 1


def is_wanted_first(trip: Trip, place: Place) -> bool:
    """Whether it is a large sight that was asked for, with no time of day named."""
    return is_a_main_event(trip, place) and not _has_its_own_time(trip, place)


def _delays_a_child_s_dinner(trip: Trip, place: Place) -> bool:
    """Whether a late visit would. One that is meant for the evening has dinner before it."""
    if place.kind != "sight" or _children_tire(trip) == NEVER_LATE:
        return False
    return AFTER_DARK not in place.extra and not _has_its_own_time(trip, place)


def _has_its_own_time(trip: Trip, place: Place) -> bool:
    return any(visit.time or visit.until or visit.part for visit in _visits_to(trip, place))


def _visits_to(trip: Trip, place: Place) -> list[Visit]:
    return [rule for rule in trip.rules if isinstance(rule, Visit) and rule.may_be_at(place, trip)]


def is_wanted_by_day(trip: Trip, place: Place) -> bool:
    """Whether it needs daylight and was asked for, by name or by kind, with no hour or evening named."""
    if not (trip.policy.minds_comfort and _needs_daylight(place)):
        return False
    visits = _visits_to(trip, place)
    if any(visit.time or visit.until or visit.part == "evening" for visit in visits):
        return False
    return bool(visits) or place.id in trip.requested


def _needs_daylight(place: Place) -> bool:
    is_outdoors = place.category in _NEEDS_DAYLIGHT or not _SCENERY.isdisjoint(place.tags)
    return is_outdoors and AFTER_DARK not in place.extra


def lunch_by(trip: Trip, day: int) -> int:
    is_for_a_small_child = "lunch" in trip.policy.meals and has_small_child(trip.request.child_ages)
    if is_for_a_small_child and (time := trip.meal_time("lunch", day)):
        return max(_SMALL_CHILD_LUNCH, time.earliest)
    return NEVER_LATE


def _last_light(trip: Trip, day: int, place: Place) -> int:
    if not (_needs_daylight(place) and trip.policy.is_lifelike):
        return NEVER_LATE
    dark = nightfall(trip.world.cities[place.city], trip.dates[day])
    if place.category == "beach":
        return min(dark, DUSK)
    is_what_they_came_for = trip.policy.minds_comfort and place.id in trip.requested
    return dark - _FADING_LIGHT * (is_what_they_came_for)


def _children_tire(trip: Trip) -> int:
    is_minded = trip.policy.minds_comfort and has_young_child(trip.request.child_ages)
    return CHILDREN_TIRE if is_minded and not trip.request.not_after else NEVER_LATE


def _adults_tire(trip: Trip) -> int:
    return _ADULTS_TIRE if trip.policy.minds_comfort and not trip.request.not_after else NEVER_LATE


def lateness_penalty(minutes: int) -> float:
    return min(_MOST_LATENESS, _LATE_MINUTE * max(0, minutes))


def closing_day_penalty(trip: Trip, place: Place, day: int) -> float:
    """Where the data has no closing days, keeps museums and must-sees off Monday, which is the usual one."""
    if place.kind != "sight" or trip.dates[day].weekday() != calendar.MONDAY or not trip.lacks_closing_days(place.city):
        return 0
    is_at_stake = place.id in trip.requested and place.category not in _OPEN_ALL_WEEK and has_a_door(trip, place)
    return _MAY_BE_SHUT * (is_at_stake or place.category in _SHUT_ON_MONDAYS)


def hurried_meal_penalty(trip: Trip, place: Place, meal: Meal | None, day: int) -> float:
    """Keeps a table that was asked for off a day when an event pushes that meal out of its usual hours."""
    if meal is None or not trip.busy(day) or not any(place.id in ids for ids in trip.appointed):
        return 0
    return _HURRIED_MEAL * is_displaced(trip, meal, day)


def wrong_table_penalty(trip: Trip, place: Place, meal: Meal | None) -> float:
    """For lunch at a cake shop, breakfast at a restaurant that merely opens early, coffee at a pizzeria and so on."""
    if meal in ("lunch", "dinner"):
        return _NO_PLACE_FOR_A_MEAL * _is_no_place_for_a_meal(trip, place)
    if meal not in ("breakfast", "coffee", "drinks") or meal not in trip.on_request or place.id in trip.requested:
        return 0
    if with_food := [rule for rule in trip.rules if isinstance(rule, Extra) and rule.food and rule.meal == meal]:
        return _OTHER_FOOD * all(rule.is_other_food(place, meal) for rule in with_food)
    if meal == "drinks":
        return 0
    if meal == "coffee":
        return _WRONG_TABLE * is_known_for_meals(place)
    return 0 if is_cafe(place) or has_theme(place, "breakfast") else _WRONG_TABLE


def _is_no_place_for_a_meal(trip: Trip, table: Place) -> bool:
    """A meal comes before a visit or after it, so a table behind a sight's gate is out of reach on any day."""
    if not trip.policy.minds_comfort or table.id in trip.requested:
        return False
    if BEHIND_A_GATE in table.extra:
        return True
    return is_a_sweet_shop(table) and not any(has_theme(table, wish) for wish in trip.request.cuisines)


def filler_penalty(trip: Trip, place: Place) -> float:
    """For a lesser sight that the data says takes long. Or it would be planned just to use up an afternoon."""
    if not (trip.policy.minds_comfort and place.visit_minutes) or place.prominence is None:
        return 0
    if place.prominence >= _LEADING_SIGHT or place.id in trip.requested or is_judged(place, trip):
        return 0
    return _A_FILLED_MINUTE * max(0, place.visit_minutes - _A_FILLER)
