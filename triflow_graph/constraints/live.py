"""How live answers steer a plan. They bind nothing: where they leave no plan, they are told to stop steering."""

import datetime as dt
from collections.abc import Iterable, Iterator
from functools import partial

from triflow_graph.constraints.base import Constraint, Fault, placed
from triflow_graph.domain.clock import clock_text, day_text, wall_minute
from triflow_graph.domain.hours import Windows
from triflow_graph.domain.itinerary import Check, Item, Itinerary
from triflow_graph.domain.names import has_theme
from triflow_graph.domain.openings import start_times, usual_hours
from triflow_graph.domain.places import Place
from triflow_graph.domain.rules import Indoors, Visit
from triflow_graph.domain.terms import Favour, Filter, LegFilter, Term, TimeWindow
from triflow_graph.domain.trip import Trip
from triflow_graph.domain.weather import DayWeather
from triflow_graph.text import lists

_OUTDOORS = lists.words(
    "square park garden monument memorial artwork fountain viewpoint beach zoo ruins bridge street neighbourhood "
    "cemetery market building stadium ship"
) | {"theme_park"}
_WORTH_OF_A_QUOTE = 2.0  # in score, so that a trip through a region keeps to the cities that were asked about
_SIGHTSEEING, _LEAST_FAIR_MINUTES, _SIGHTS_FOR_A_WET_DAY = (10 * 60, 18 * 60), 120, 2


def is_outdoors(place: Place) -> bool:
    if place.kind != "sight" or Indoors.has_a_roof(place):
        return False
    return "indoor" in place.features or place.category in _OUTDOORS or has_theme(place, "outdoor")


def _weather(trip: Trip, city: str, date: dt.date) -> DayWeather | None:
    return trip.world.live.weather.get((city, date)) if trip.world.live else None


def _fair_hours(trip: Trip, place: Place, date: dt.date) -> Windows | None:
    weather = _weather(trip, place.city, date)
    if weather is None or not is_outdoors(place):
        return None
    if place.hours:
        return weather.fair_hours
    opens, closes = usual_hours(place)[0]  # a limit that is known would take the place of these
    spells = ((max(opens, begins), min(closes, ends)) for begins, ends in weather.fair_hours)
    return tuple((begins, ends) for begins, ends in spells if begins < ends)


def _whatever_the_weather(trip: Trip) -> set[str]:
    """What is booked or asked for at a time, and any must-see that no day has a fair spell for."""
    timed = (rule for rule in trip.rules if isinstance(rule, Visit) and (rule.time or rule.part or rule.date))
    exempt = {*trip.booked, *(one for rule in timed for one in rule.asks_for(trip))}
    for place in (trip.world.places[one] for one in trip.requested if one in trip.world.places):
        limits = ([trip.windows(place, date), _fair_hours(trip, place, date)] for date in trip.dates)
        if not any(start_times(trip, place, None, day, both, insisted=True) for day, both in enumerate(limits)):
            exempt.add(place.id)
    return exempt


def _days_with_no_shelter(trip: Trip) -> set[tuple[str, dt.date]]:
    """Washed-out days in a city that has too little to see indoors. A wet day out beats an empty one."""
    found = set()
    for city in trip.stopovers:
        days = filter(None, (_weather(trip, city, date) for date in trip.dates))
        washed_out = [(city, day.date) for day in days if _fair_minutes(day) < _LEAST_FAIR_MINUTES]
        indoors = sum(not is_outdoors(place) for place in trip.world.places_in(city, "sight"))
        if indoors < _SIGHTS_FOR_A_WET_DAY * len(washed_out):
            found.update(washed_out)
    return found


def _fair_minutes(day: DayWeather) -> int:
    opens, closes = _SIGHTSEEING
    return sum(max(0, min(closes, ends) - max(opens, begins)) for begins, ends in day.fair_hours)


class FairWeather(Constraint):
    """A forecast is never certain, so a stop in the rain is a doubt and not a fault."""

    name = "weather"

    def applies(self, trip: Trip) -> bool:
        return bool(trip.world.live and trip.world.live.weather)

    def compile(self, trip: Trip) -> Iterable[Term]:
        if trip.world.live and "weather" in trip.world.live.steering:
            exempt, braved = _whatever_the_weather(trip), _days_with_no_shelter(trip)

            def windows(place: Place, date: dt.date) -> Windows | None:
                is_free = place.id in exempt or (place.city, date) in braved
                return None if is_free else _fair_hours(trip, place, date)

            yield TimeWindow(windows)

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        doubts, kinds = list[Fault](), set[str]()
        for day in itinerary.days:
            for item, place in placed(itinerary.model_copy(update={"days": (day,)}), trip, "visit"):
                if weather := _weather(trip, place.city, day.date):
                    kinds.add(weather.kind)
                    doubts += _exposure(item, place, weather) if is_outdoors(place) else ()
        passed = "no outdoor stop is in the dark" + " or in the rain that is forecast" * ("forecast" in kinds)
        return self.verdict(passed, doubts=doubts)


def _exposure(item: Item, place: Place, weather: DayWeather) -> Iterator[Fault]:
    stop = f"{item.name} is outdoors on {day_text(weather.date)}"
    rain = Fault(f"{stop}, when the forecast is wet {weather.wet_hours}", place.id)
    if item.start is None:
        yield from [rain] if weather.wet else []
        return
    start = wall_minute(item.start, weather.date)
    end = wall_minute(item.end, weather.date) if item.end else start + 1
    dawn, dusk = weather.daylight
    if any(begins < end and start < ends for begins, ends in weather.wet):
        yield rain
    elif start < dawn or end > dusk:
        yield Fault(f"{stop}, beyond the daylight of {clock_text(dawn)}-{clock_text(dusk)}", place.id)


class QuotedRooms(Constraint):
    """Where rooms were quoted, a guess at another hotel's price must not win against them."""

    name = "quoted_rooms"
    doubts_to_confirm = False

    def applies(self, trip: Trip) -> bool:
        return bool(_quoted_cities(trip))

    def compile(self, trip: Trip) -> Iterable[Term]:
        if trip.world.live is None:
            return
        yield Favour(frozenset(trip.world.live.quotes), _WORTH_OF_A_QUOTE)
        if "live_rooms" in trip.world.live.steering:
            yield Filter("lodging", partial(_may_be_chosen, trip, _quoted_cities(trip)))

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        stays = (pair for pair in placed(itinerary, trip, "stay") if pair[0].estimated or not pair[0].quoted)
        doubts = [Fault(f"no current quote covers these nights at {item.name}", place.id) for item, place in stays]
        return self.verdict("every night has a current quote", doubts=doubts)


def _quoted_cities(trip: Trip) -> set[str]:
    quoted = trip.world.live.quotes.keys() - trip.world.live.withdrawn.keys() if trip.world.live else ()
    return {
        trip.world.places[one].city for one in quoted if one in trip.world.places and one not in trip.world.set_aside
    }


def _may_be_chosen(trip: Trip, quoted_cities: set[str], place: Place) -> bool:
    if place.city not in quoted_cities or place.id in trip.requested or place.dataset == "tool:lodging":
        return True
    return trip.world.live is not None and place.id in trip.world.live.quotes


class Availability(Constraint):
    """A room or a journey that was not offered again gives way to one that is, unless the trip has begun."""

    name = "availability"
    doubts_to_confirm = False

    def applies(self, trip: Trip) -> bool:
        return bool(trip.world.live and trip.world.live.withdrawn)

    def compile(self, trip: Trip) -> Iterable[Term]:
        live = trip.world.live
        if live is None or trip.request.progress:
            return
        gone = {one for one, lookup in live.withdrawn.items() if lookup in live.steering} - set(trip.requested)
        has_others = _quoted_cities(trip)
        yield Filter("lodging", lambda place: place.id not in gone or place.city not in has_others)
        yield LegFilter(lambda departure: departure.leg.id not in gone)

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        withdrawn = trip.world.live.withdrawn if trip.world.live else {}
        names = {item.source or "": item.name for item in itinerary.end_to_end().items("leg", "stay")}
        doubts = [Fault(f"{name} was not offered again", one) for one, name in names.items() if one in withdrawn]
        return self.verdict("the plan has nothing that is no longer offered", doubts=doubts)
