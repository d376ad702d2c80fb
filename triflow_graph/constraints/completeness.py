"""The rule that nothing owed is left out: days, cities, beds, meals and sights."""

from collections.abc import Iterable, Iterator

from triflow_graph.constraints.base import Constraint, Fault
from triflow_graph.constraints.spatial import bases_visited, first_city
from triflow_graph.domain.clock import DAY, wall_minute
from triflow_graph.domain.itinerary import Check, Itinerary
from triflow_graph.domain.long_visits import meals_had_at_sights
from triflow_graph.domain.openings import start_times
from triflow_graph.domain.places import Meal
from triflow_graph.domain.terms import DailyQuota, Filter, Term, TimeWindow
from triflow_graph.domain.trip import Trip
from triflow_graph.text.lists import listed
from triflow_graph.text.names import fold


class CompleteInformation(Constraint):
    """`others` are the rules in force beside it: a meal is owed only where they leave somewhere to eat."""

    name = "complete_information"
    remedy = "replan"

    def __init__(self, others: Iterable[Constraint] = ()) -> None:
        self._others = tuple(others)

    def compile(self, trip: Trip) -> Iterable[Term]:
        yield DailyQuota()

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        gaps, unserved = self.gaps(itinerary, trip)
        doubts = [Fault(f"the data has nowhere for {listed(unserved)}")] if unserved else []
        if not any(itinerary.items("visit", "meal", "event", "leg")):
            doubts.append(Fault("the plan has no stop at all"))
        return self.verdict("every day has its bed, meals and sights", [*self.outline(itinerary, trip), *gaps], doubts)

    def gaps(self, itinerary: Itinerary, trip: Trip) -> tuple[list[Fault], list[str]]:
        """The beds, sights and meals that are missing, and the meals that the data has nowhere for."""
        itinerary = itinerary.end_to_end()
        faults, unserved = [*self._beds(itinerary, trip), *self._sights(itinerary, trip)], []
        for day, meal, city in _meals_missed(itinerary, trip):
            if trip.policy.full_days_only or self._could_eat(itinerary, trip, day, meal, city):
                faults.append(Fault(f"day {day + 1} has no {meal}"))
            else:
                unserved.append(f"{meal} on day {day + 1}")
        return faults, unserved

    @staticmethod
    def outline(itinerary: Itinerary, trip: Trip) -> Iterator[Fault]:
        """Faults in the dates or the number of cities."""
        request = trip.request
        if len(itinerary.days) != request.days:
            yield Fault(f"the plan has {len(itinerary.days)} days, not {request.days}")
        elif [day.date for day in itinerary.days] != trip.dates:
            yield Fault(f"the plan does not run from {request.start} to {request.end}")
        count = len(set(bases_visited(itinerary, trip)))
        if request.city_count and count != request.stops:
            yield Fault(f"the plan visits {count} cities, not {request.stops}")

    @staticmethod
    def _beds(itinerary: Itinerary, trip: Trip) -> Iterator[Fault]:
        on_board = 0
        for number, day in enumerate(itinerary.days[:-1], 1):
            for leg in day.of_kind("leg"):
                on_board = trip.nights_on_board(wall_minute(leg.end, day.date)) if leg.end else 0
            if not on_board and not day.of_kind("stay"):
                yield Fault(f"night {number} has no lodging")
            on_board = max(0, on_board - 1)

    @staticmethod
    def _sights(itinerary: Itinerary, trip: Trip) -> Iterator[Fault]:
        for index, day in enumerate(itinerary.days):
            visits, owed = len(day.of_kind("visit")), trip.sights_owed(index)
            if visits < owed and not day.of_kind("leg"):
                yield Fault(f"day {index + 1} has {visits} of the {owed} sights owed", amount=owed - visits)

    def _could_eat(self, itinerary: Itinerary, trip: Trip, day: int, meal: Meal, city: str) -> bool:
        terms = [term for constraint in self._others for term in constraint.compile(trip)]
        keeps = [term.keep for term in terms if isinstance(term, Filter) and term.kind == "restaurant"]
        limits = [term.windows for term in terms if isinstance(term, TimeWindow)]
        used = {fold(item.name) for item in itinerary.items("meal") if item.city == city}
        date = itinerary.days[day].date
        return any(
            fold(place.name) not in used
            and place.id not in trip.booked
            and all(keep(place) for keep in keeps)
            and start_times(trip, place, meal, day, [limit(place, date) for limit in limits])
            for place in trip.world.places_in(city, "restaurant")
        )


def _meals_missed(itinerary: Itinerary, trip: Trip) -> Iterator[tuple[int, Meal, str]]:
    spells = list(_spells_in_town(itinerary, trip))
    for index, day in enumerate(itinerary.days):
        eaten = {item.meal for item in day.of_kind("meal")} | meals_had_at_sights(trip, index, day).keys()
        for meal in trip.policy.meals:
            span = trip.meal_span(meal, index)
            if span is None or meal in eaten:
                continue
            if trip.policy.full_days_only:
                if not day.of_kind("leg"):
                    yield index, meal, ""
                continue
            yield from ((index, meal, city) for city, ready, due in spells if ready <= span[0] and span[1] <= due)


def _spells_in_town(itinerary: Itinerary, trip: Trip) -> Iterator[tuple[str, int, int]]:
    """Each city away from home, with the trip minutes between which the party is free there."""
    city, ready = first_city(itinerary), -DAY
    for index, day in enumerate(itinerary.days):
        for leg in day.of_kind("leg"):
            mode = None if leg.mode in ("walk", "ride", "transit") else leg.mode
            leaves = wall_minute(leg.start, day.date) - trip.lead_minutes(mode) if leg.start else 0
            if city and city not in (trip.request.origin, trip.request.finish):
                yield city, ready, index * DAY + leaves
            arrives = wall_minute(leg.end, day.date) + trip.lag_minutes(mode) if leg.end else DAY
            city, ready = leg.destination, index * DAY + arrives
    if city and city not in (trip.request.origin, trip.request.finish):
        yield city, ready, (len(itinerary.days) + 1) * DAY
