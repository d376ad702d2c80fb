"""When a visit or a meal may start."""

import datetime as dt
from collections.abc import Iterable

from triflow_graph.domain.clock import DAY, DUSK, clock_text, minute_of
from triflow_graph.domain.dining import serves_dinner
from triflow_graph.domain.hours import Windows
from triflow_graph.domain.long_visits import is_long
from triflow_graph.domain.marks import AFTER_DARK
from triflow_graph.domain.mealtimes import starts_clear_of
from triflow_graph.domain.names import has_theme
from triflow_graph.domain.outings import is_far_out
from triflow_graph.domain.places import Meal, Place
from triflow_graph.domain.policy import MealTime
from triflow_graph.domain.terms import StartWithin
from triflow_graph.domain.trip import Trip

OPEN_AIR = frozenset({"square", "park", "monument", "memorial", "artwork", "fountain", "viewpoint", "beach"})

# With no hours in the data, keep to the times at which such a place is most likely to be open.
_LIKELY_HOURS = ((600, 1080),)
_LIKELY_INDOOR_HOURS = ((660, 1020),)
_UNGATED = frozenset({"park", "square", "viewpoint", "bridge", "street"})
_INDOORS = frozenset({"museum", "gallery", "castle", "palace", "aquarium"})
_DAYTIME_EATING = frozenset({"cafe"})
_BARS = frozenset({"bar", "pub", "biergarten", "nightclub"})
_LONG_VISIT, _A_ROAM = 360, 60
_BEFORE_DINNER = 17 * 60 + 55
EARLIEST_OPENING = 8 * 60 + 30  # for which a party sets out sooner than usual
_LAST_LIGHT = DUSK + 60
_SHORT_DAY_ENDS, _SHORT_DAY = 17 * 60, 360  # and its least length, for a party that rises late
_NOON = 720  # what is open until then the next day never shut for the night


def hours_text(trip: Trip, place: Place, start: dt.datetime) -> str | None:
    """The hours of the day of a stop, as a door shows them. None if they are unknown, or it is shut."""
    windows = trip.windows(place, start.date())
    if not windows:
        return None
    opens, closes = windows[0]
    if opens == 0 and closes >= DAY:
        return "00:00-24:00"
    night_before = trip.windows(place, start.date() - dt.timedelta(days=1))
    is_its_tail = opens == 0 and closes <= _NOON and night_before and night_before[-1][1] > DAY
    if is_its_tail and minute_of(start) >= closes:
        windows = windows[1:]
    spells = ((opens, closes if closes < DAY + _NOON else DAY) for opens, closes in windows)
    return ", ".join(f"{clock_text(opens)}-{clock_text(closes)}" for opens, closes in spells) or None


def has_a_door(trip: Trip, place: Place) -> bool:
    """Whether its hours are known, and it shuts at night."""
    windows = trip.windows(place, trip.request.start)
    return windows is not None and not any(closes - opens >= DAY for opens, closes in windows)


def usual_hours(place: Place) -> Windows:
    """For a sight whose own are unknown."""
    return _LIKELY_INDOOR_HOURS if place.category in _INDOORS else _LIKELY_HOURS


def stop_minutes(trip: Trip, place: Place, meal: Meal | None) -> int:
    if meal:
        return trip.policy.meals[meal].minutes
    usual = trip.world.estimates.visit_length(place)
    if place.id in trip.wished_in_parks:
        usual = max(usual, _A_ROAM)
    if place.hours and place.id in trip.requested:
        # A must-see that opens only briefly is seen briefly.
        spells = [closes - opens for date in trip.dates for opens, closes in trip.windows(place, date) or ()]
        return min(usual, max(spells, default=usual))
    return usual


def start_times(
    trip: Trip,
    place: Place,
    meal: Meal | None,
    day: int,
    limits: Iterable[Windows | None],
    *,
    insisted: bool = False,
    asked: StartWithin | None = None,
    moved: MealTime | None = None,
    late: bool = False,
) -> Windows:
    """Ranges of clock minutes in which the stop can start on that day, and still end before closing.

    A sight that the traveller `insisted` on may also be seen in the evening, and one `asked` for at a time, then.
    A meal that has `moved` keeps to those hours, and not the day's. A sight that is wanted `late` and has no
    gate is not held to the usual hours of one whose own are unknown.
    """
    minutes = (asked and asked.minutes) or stop_minutes(trip, place, meal)
    known = [windows for windows in limits if windows is not None]
    if asked and asked.between:
        usual: tuple[int, int] | None = asked.between
    elif meal:
        time = moved or trip.meal_time(meal, day)
        usual = _meal_starts(trip, time) if insisted or _serves(trip, place, meal, bool(known)) else None
    else:
        usual = _visit_starts(trip, place, minutes, insisted=insisted)
        if not late and _would_keep_children_up(trip, place):
            usual = usual[0], min(usual[1], _BEFORE_DINNER)
    if usual is None:
        return ()
    if not known and not meal and trip.policy.real_clock and not (insisted and minutes > _LONG_VISIT):
        likely = usual_hours(place)
        is_waived = (late and place.category in _UNGATED) or (asked and not _while_open([usual], likely, minutes))
        known = [] if is_waived else [likely]
    ranges = [usual]
    for windows in known:
        ranges = _while_open(ranges, windows, max(minutes, place.last_entry_minutes))
    if progress := trip.request.progress:
        if progress.no_more_sights and not (meal or asked) and trip.dates[day] == progress.today:
            return ()
        ranges = [(max(low, trip.free_minute(day)), high) for low, high in ranges]
    ranges = [(low, high) for low, high in ranges if low <= high]
    return starts_clear_of(ranges, minutes, ((busy.start, busy.end) for busy in trip.busy(day)))


def _would_keep_children_up(trip: Trip, sight: Place) -> bool:
    """Whether a visit after dinner would, for a sight that is neither asked for by itself nor one for the night."""
    has_children = bool(trip.request.children) and trip.policy.minds_comfort
    return has_children and sight.id not in trip.requested and AFTER_DARK not in sight.extra


def _while_open(starts: list[tuple[int, int]], windows: Windows, needed: int) -> list[tuple[int, int]]:
    ranges = ((max(low, opens), min(high, closes - needed)) for low, high in starts for opens, closes in windows)
    return [(low, high) for low, high in ranges if low <= high]


def _serves(trip: Trip, place: Place, meal: Meal, has_hours: bool) -> bool:
    """Whether one would go there for that meal."""
    if meal == "dinner" and trip.policy.is_lifelike and not serves_dinner(place):
        return False
    if meal not in trip.on_request:
        return meal != "dinner" or has_hours or place.category not in _DAYTIME_EATING
    if meal == "drinks":
        return place.category in _BARS
    opens_early = has_theme(place, "breakfast") or (has_hours and place.category not in (*_BARS, "fast_food"))
    return is_cafe(place) or (meal == "breakfast" and opens_early)


def is_cafe(place: Place) -> bool:
    return place.category in _DAYTIME_EATING or has_theme(place, "coffee, bakery")


def is_cafe_or_bar(place: Place) -> bool:
    return is_cafe(place) or place.category in _BARS


def _meal_starts(trip: Trip, time: MealTime | None) -> tuple[int, int] | None:
    sets_out, back = trip.day_bounds
    if time is None or time.earliest == time.latest:  # a booked table stands, whatever the day's hours
        return time[:2] if time else None
    return max(time.earliest, sets_out), min(time.latest, back - time.minutes)


def _keeps_to_daylight(trip: Trip, beach: Place) -> bool:
    """One that was asked for may have to take an evening, if the trip has no other day."""
    has_another_day = trip.policy.minds_comfort and trip.request.days > 1
    return trip.policy.is_lifelike and (has_another_day or beach.id not in trip.requested)


def starts_at_opening(trip: Trip, place: Place, minutes: int) -> bool:
    """A day at a theme park that was asked for starts when its gates open, unless the party rises late."""
    is_a_day_there = place.category == "theme_park" and place.id in trip.requested and is_long(trip, minutes)
    return is_a_day_there and bool(place.hours) and not trip.request.not_before


def has_short_days(trip: Trip) -> bool:
    """For a party that tires soon, and has not asked for more than a relaxed pace."""
    return trip.moving.tires_soon and trip.policy.minds_comfort and trip.pace == "relaxed"


def _visit_starts(trip: Trip, place: Place, minutes: int, *, insisted: bool) -> tuple[int, int]:
    sets_out, back = trip.widest_bounds if insisted and place.id in trip.requested else trip.day_bounds
    if AFTER_DARK in place.extra:
        sets_out = max(sets_out, DUSK)
    elif place.category == "beach" and _keeps_to_daylight(trip, place):
        back = min(back, _LAST_LIGHT)
    if has_short_days(trip) and not insisted:
        back = min(back, max(_SHORT_DAY_ENDS, trip.day_bounds[0] + _SHORT_DAY))
    if starts_at_opening(trip, place, minutes) or (is_far_out(trip, place) and not trip.request.not_before):
        sets_out = min(sets_out, EARLIEST_OPENING)
    return sets_out, (back if insisted else min(back, trip.policy.sights_end)) - minutes
