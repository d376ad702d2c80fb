"""What an itinerary is worth: its places and legs, less the travel, the waiting and the sameness between them."""

import datetime as dt

from triflow_graph.constraints.spatial import cities_visited
from triflow_graph.domain.clock import DAY, minute_of, minutes_between, wall_minute
from triflow_graph.domain.gates import own_arrival, own_departure, terminal
from triflow_graph.domain.itinerary import Item, Itinerary
from triflow_graph.domain.money import to_cents
from triflow_graph.domain.places import Place, Point
from triflow_graph.solver.adjoining import sequel_gain
from triflow_graph.solver.gains import (
    change_penalty,
    hop_penalty,
    idle_penalty,
    leg_penalty,
    passage_gain,
)
from triflow_graph.solver.grounds import RETURN_PENALTY, site_of
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.rhythm import (
    best_by,
    closing_day_penalty,
    hurried_meal_penalty,
    lateness_penalty,
    urgency,
    wrong_table_penalty,
)
from triflow_graph.solver.taste.margin import margin_penalty
from triflow_graph.solver.terminals import terminal_penalty
from triflow_graph.solver.variety import Menu, kind_that_palls, like_sight_penalty


def quality(problem: Problem, itinerary: Itinerary) -> float:
    """Needs only the items, so a saved plan and a pasted one score as the solver's own does."""
    if not itinerary.days:
        return 0
    trip, tally = problem.trip, _Tally(problem, itinerary.days[0].date)
    cities = [city for city in cities_visited(itinerary, trip) if city in trip.world.cities]
    if cities and not trip.request.origin and (gate := own_arrival(trip, cities[0])):
        tally.here, tally.free = gate.point, gate.minute
    for number, day in enumerate(itinerary.days):
        tally.begin_day(number)
        for item in day.items:
            tally.add(item)
    if cities and not trip.request.finish and (gate := own_departure(trip, cities[-1])):
        tally.go_to(gate.point)
    return tally.value - margin_penalty(trip, to_cents((trip.request.budget or 0) - itinerary.total))


class _Tally:
    """Follows the party through the trip. `free` is the trip minute from which it could be doing something."""

    def __init__(self, problem: Problem, first: dt.date) -> None:
        self.problem, self.trip, self.first = problem, problem.trip, first
        self.value, self.free = 0.0, 0
        self.here: Point | None = None
        self.kinds_seen: list[str] = []
        self.last_sight: Place | None = None
        self.last_day_at: dict[str, int] = {}  # by site
        self.menu = Menu(problem)
        self.day, self.has_just_arrived = 0, False

    def begin_day(self, number: int) -> None:
        self.free, self.kinds_seen = max(self.free, number * DAY + self.trip.day_bounds[0]), []
        self.last_sight = None
        self.day, self.has_just_arrived = number, number == 0 and self.trip.request.arrival is not None

    def add(self, item: Item) -> None:
        place = self.trip.world.places.get(item.source or "")
        if item.kind == "leg":
            self._take_leg(item)
        elif place and item.kind == "stay":
            self.go_to(place)
            self.value += self.problem.candidate(place.id).gain
        elif place:
            self._stop_at(place, item)

    def go_to(self, point: Point) -> int:
        """The minutes that it takes."""
        hop = self.trip.hop(self.here, point)
        self.value -= hop_penalty(hop, self.trip.policy)
        self.here = point
        return hop.minutes

    def _take_leg(self, item: Item) -> None:
        trip, leg = self.trip, self.trip.world.legs.get(item.source or "")
        self.has_just_arrived, self.last_sight = True, None
        if item.change:
            self.value -= change_penalty(overnight=item.change.overnight)
        elif leg:
            self.go_to(terminal(trip, leg, "start"))
        self.here, self.kinds_seen = terminal(trip, leg, "end") if leg else None, []
        if leg and item.start and item.end:
            depart, arrive = (wall_minute(moment, item.start.date()) for moment in (item.start, item.end))
            self.value -= 0 if item.change else terminal_penalty(trip, leg.mode, leg.mode, depart)
            self.value += passage_gain(depart, arrive, leg.minutes or minutes_between(item.start, item.end))
            self.value -= leg_penalty(trip, leg, depart, arrive)
            self.free = max(self.free, wall_minute(item.end, self.first) + trip.policy.buffer_after.get(leg.mode, 0))

    def _stop_at(self, place: Place, item: Item) -> None:
        on_the_way = self.go_to(place)
        self.value += 0 if item.kind == "event" else self.problem.candidate(place.id).gain
        if item.kind == "meal":
            self.value -= self.menu.penalty(place)
            self.menu.add(place)
        if item.start:
            waited = wall_minute(item.start, self.first) - on_the_way - self.free
            self.value -= idle_penalty(waited, item.meal, self.trip.policy)
            self.free = max(self.free, wall_minute(item.end or item.start, self.first))
        if item.kind != "event" and self.day < len(self.trip.dates):
            self.value -= closing_day_penalty(self.trip, place, self.day) + self._lateness(item)
            self.value -= wrong_table_penalty(self.trip, place, item.meal)
            self.value -= hurried_meal_penalty(self.trip, place, item.meal, self.day)
        if item.kind == "visit":
            self._see(place)

    def _see(self, place: Place) -> None:
        if self.last_sight:
            self.value += sequel_gain(self.problem, self.last_sight, place)
        self.last_sight = place
        if site := site_of(self.trip, place):
            self.value -= RETURN_PENALTY * (self.last_day_at.get(site, self.day) != self.day)
            self.last_day_at[site] = self.day
        if kind := kind_that_palls(self.trip, place):
            self.value -= like_sight_penalty(kind, self.kinds_seen.count(kind), self.trip.policy)
            self.kinds_seen.append(kind)

    def _lateness(self, item: Item) -> float:
        if self.has_just_arrived or item.start is None or item.end is None:
            return 0
        place = self.trip.world.places[item.source or ""]
        due = best_by(self.trip, self.day, place, item.meal, minutes_between(item.start, item.end))
        return urgency(self.trip, place) * lateness_penalty(minute_of(item.start) - due)
