"""What the party must see to by itself or may not expect: a bed, its bags, a meal with no table, an odd journey."""

from collections.abc import Iterator
from itertools import pairwise, product

from triflow_graph.domain.clock import END_OF_THE_NIGHT, day_text, minute_of, minutes_between, wall_minute
from triflow_graph.domain.itinerary import Day, Item, Itinerary, total_cost
from triflow_graph.domain.long_visits import meals_had_at_sights
from triflow_graph.domain.money import format_money
from triflow_graph.domain.places import OWN, Meal
from triflow_graph.domain.policy import MealTime
from triflow_graph.domain.rules import Event
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.days.render import CHECK_IN
from triflow_graph.text.lists import joined, words
from triflow_graph.text.modes import going_by
from triflow_graph.text.names import fold

_CHECK_OUT = 11 * 60
_A_LONG_DRIVE, _A_BREAK, _BETWEEN_BREAKS = 180, 15, 120  # minutes
_NEEDS_TICKETS = words("show concert gig musical play opera ballet theatre theater performance match game cinema")
_IS_BOOKED = words("booked prebooked bought paid have got")
_NEEDS_NO_VENUE = words("free nap rest break off late call calls")


def to_arrange(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    """What any of these costs is beyond the total."""
    if not trip.policy.minds_comfort:
        return
    yield from _early_arrivals(trip, itinerary)
    yield from _changes_at_home(trip, itinerary)
    yield from _early_starts(itinerary)
    yield from _early_check_ins(trip, itinerary)
    yield from _late_check_outs(trip, itinerary)
    yield from _bags_left_behind(trip, itinerary)
    yield from _rides_beside_a_car(itinerary)
    yield from _short_day_out(trip, itinerary)
    yield from _events_with_no_venue(trip, itinerary)
    yield from _shows_to_book(trip, itinerary)
    for number, day in enumerate(itinerary.days):
        yield from _long_drives(number, day)
        for meal, where in _meals_with_no_table(trip, number, day):
            when = f"{meal.capitalize()} on day {number + 1} is had {where}"
            yield f"{when}. No table is planned, and its price is not in the total."


def _early_arrivals(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    """Those in the small hours of a night that has no stay."""
    request, arrivals = trip.request, []
    if request.arrival and not request.arrival.after_midnight:
        arrivals.append((request.start, request.arrival.time))
    for leg in itinerary.end_to_end().items("leg"):
        if leg.end and leg.destination != request.finish:
            arrivals.append((leg.end.date(), leg.end.time()))
    mornings_in_bed = {after.date for day, after in pairwise(itinerary.days) if day.of_kind("stay")}
    next_beds = {day.date: stay for day in itinerary.days for stay in day.of_kind("stay")}
    for date, time in arrivals:
        if minute_of(time) < END_OF_THE_NIGHT and date not in mornings_in_bed:
            yield _without_a_bed(trip, f"{time:%H:%M} on {day_text(date)}", next_beds.get(date))


def _without_a_bed(trip: Trip, when: str, next_bed: Item | None) -> str:
    said = f"You arrive at {when}, and no bed is planned or priced for the rest of that night. For a room on arriving"
    if next_bed is None or not next_bed.cost:
        return f"{said}, book it from the night before."
    cost = format_money(next_bed.cost, trip.currency)
    return f"{said}, book {next_bed.name} from the night before, for about {cost} more."


def _changes_at_home(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    """Nobody expects the way between two of the trip's cities to lead through the town that they set out from."""
    home = trip.request.origin
    for journey in itinerary.journeys():
        start, end = journey[0].origin, journey[-1].destination
        if start and end and any(leg.origin == home for leg in journey[1:]):
            yield f"The way from {start} to {end} goes back through {home}, your home. {_direct_ways(trip, start, end)}"


def _direct_ways(trip: Trip, start: str, end: str) -> str:
    modes = dict.fromkeys(leg.mode for leg in trip.world.links.get((start, end), ()))
    if not modes:
        return "No direct way was found, so two separate trips would take no more travelling."
    return f"The data also has a direct way {going_by(*modes)}, which did not suit the dates or your requirements."


def _early_starts(itinerary: Itinerary) -> Iterator[str]:
    """A morning flight looks harmless until the way to it is counted."""
    for day in (day for day in itinerary.days if len(day.items) > 1):
        way, leg = day.items[:2]
        if (way.kind, leg.kind) == ("transfer", "leg") and way.start and minute_of(way.start) < END_OF_THE_NIGHT:
            yield f"An early start on {day_text(day.date)}: you set out at {way.start:%H:%M} for {leg.name}."


def _bags_left_behind(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    """On a day of leaving, the plan goes from its last stop straight to the airport or the station."""
    numbers = []
    for number, (before, day) in enumerate(pairwise(itinerary.days), 2):
        beds = {stay.source for stay in before.of_kind("stay")}
        if not beds or beds & {stay.source for stay in day.of_kind("stay")}:
            continue
        leg = next(iter(day.of_kind("leg")), None)
        travel = leg or (trip.request.departure if day is itinerary.days[-1] else None)
        earlier = day.items[: day.items.index(leg)] if leg else day.items
        if travel and travel.mode != "drive" and any(item.kind != "transfer" for item in earlier):
            numbers.append(str(number))
    if numbers:
        days = f"day{'s' * (len(numbers) > 1)} {joined(numbers)}"
        yield f"Your bags on {days}: the plan does not go back for them, so take them along or allow more time."


def _short_day_out(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    """A day trip that is spent more on the way than in town may not be worth its fares."""
    if len(itinerary.days) > 1 or len(itinerary.journeys()) != 2:
        return
    items = itinerary.days[0].items
    stops = [item for item in items if item.kind in ("visit", "meal", "event")]
    if not (stops and stops[0].start and stops[-1].end and items[0].start and items[-1].end):
        return
    in_town = minutes_between(stops[0].start, stops[-1].end)
    if minutes_between(items[0].start, items[-1].end) > 2 * in_town:
        fares = format_money(total_cost(itinerary.items("leg")), trip.currency)
        length = "{} h {:02d}".format(*divmod(in_town, 60))
        yield f"This day out has only {length} in town, for {fares} in journeys. A night there would give more."


def _rides_beside_a_car(itinerary: Itinerary) -> Iterator[str]:
    has_a_car = {leg.mode for leg in itinerary.items("leg")} == {"drive"}
    if has_a_car and any(way.cost for way in itinerary.items("transfer")):
        yield "Rides in town are costed as fares. If you take the car, you pay for parking, which is not in the data."


def _early_check_ins(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    """For a nap or the like at a lodging whose room is not yet the party's."""
    last_night: set[str | None] = set()
    for day in itinerary.days:
        tonight = {stay.source for stay in day.of_kind("stay")}
        for event in (event for event in day.of_kind("event") if event.source in tonight - last_night):
            bed = trip.world.places.get(event.source or "")
            if bed and bed.dataset != OWN and event.start and minute_of(event.start) < (bed.check_in or CHECK_IN):
                yield (
                    f"An early check-in at {bed.name} on {day_text(day.date)}: {event.name} there starts at "
                    f"{event.start:%H:%M}. Ask for it ahead. Any charge is not in the total."
                )
        last_night = tonight


def _late_check_outs(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    """For a nap or the like at a lodging that the party leaves that day."""
    for before, day in pairwise(itinerary.days):
        kept = {stay.source for stay in day.of_kind("stay")}
        left = (trip.world.places.get(stay.source or "") for stay in before.of_kind("stay") if stay.source not in kept)
        for bed, event in product(filter(None, left), day.of_kind("event")):
            if event.source == bed.id and bed.dataset != OWN and event.end and minute_of(event.end) > _CHECK_OUT:
                yield (
                    f"A late check-out at {bed.name} on {day_text(day.date)}: {event.name} there lasts until "
                    f"{event.end:%H:%M}. Ask for it ahead. Any charge is not in the total."
                )


def _events_with_no_venue(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    asked = (rule for rule in trip.rules if isinstance(rule, Event) and not (rule.place or rule.at_lodging))
    titles = {rule.title for rule in asked if _NEEDS_NO_VENUE.isdisjoint(fold(rule.title).split())}
    unplaced = dict.fromkeys(item.name for item in itinerary.items("event") if item.name in titles and item.lat is None)
    if unplaced:
        yield f"The way to {joined(unplaced)} is only an allowance, as no place was given. Say where, to have it timed."


def _shows_to_book(trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    planned = {item.name for item in itinerary.items("event")}
    events = (rule for rule in trip.rules if isinstance(rule, Event) and rule.title in planned)
    shows = (rule for rule in events if not _NEEDS_TICKETS.isdisjoint(fold(rule.title).split()))
    unbooked = dict.fromkeys(rule.title for rule in shows if _IS_BOOKED.isdisjoint(fold(rule.quote or "").split()))
    if unbooked:
        yield f"Tickets for {joined(unbooked)}: they are not in the total. Book them, if you have none yet."


def _long_drives(number: int, day: Day) -> Iterator[str]:
    for leg in (leg for leg in day.of_kind("leg") if leg.mode == "drive"):
        if leg.start and leg.end and (minutes := minutes_between(leg.start, leg.end)) > _A_LONG_DRIVE:
            rest = f"about {minutes // _BETWEEN_BREAKS * _A_BREAK} minutes more"
            yield f"The drive on day {number + 1} is timed with no stop. Allow {rest} for breaks."


def _meals_with_no_table(trip: Trip, number: int, day: Day) -> Iterator[tuple[Meal, str]]:
    """Each with the visit, the journey or the event that takes up its time."""
    at_sights = meals_had_at_sights(trip, number, day)
    yield from ((meal, f"during the visit to {visit.title or visit.name}") for meal, visit in at_sights.items())
    had = {*at_sights, *trip.on_request, *(item.meal for item in day.items), *(one.meal for one in trip.busy(number))}
    for meal, time in trip.policy.meals.items():
        if meal in had:
            continue
        taking = (item for item in day.items if item.kind in ("leg", "event") and _spans(item, item, day, time))
        if during := next(taking, None):
            yield meal, f"during {'the journey' if during.kind == 'leg' else during.name}"
        elif trip.meal_time(meal, number) and _is_lost_to_travel(trip, day, time):
            yield meal, "on the way, as the journey leaves little time for it"


def _is_lost_to_travel(trip: Trip, day: Day, meal: MealTime) -> bool:
    """Whether a day with a leg is under way at that hour. Before and after it, the party eats at home."""
    if not day.of_kind("leg") or not any(trip.world.places_in(city, "restaurant") for city in trip.stopovers):
        return False
    return _spans(day.items[0], day.items[-1], day, meal)


def _spans(first: Item, last: Item, day: Day, meal: MealTime) -> bool:
    """Whether the meal would usually end between the start of the one and the end of the other."""
    if first.start is None or last.end is None:
        return False
    return wall_minute(first.start, day.date) <= meal.earliest + meal.minutes < wall_minute(last.end, day.date)
