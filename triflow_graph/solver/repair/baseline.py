"""An earlier itinerary in the solver's terms: what it held, and where that belongs on a new route."""

from collections import Counter
from dataclasses import dataclass, field

from triflow_graph.domain.clock import DAY, minute_of, minutes_between
from triflow_graph.domain.itinerary import Item, Itinerary
from triflow_graph.domain.places import Leg, Meal
from triflow_graph.solver.days.render import TO_LEAVE_BAGS
from triflow_graph.solver.draft import Route, Stop, first_days
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.routing.passages import Passage
from triflow_graph.solver.routing.search import IMPOSSIBLE, RouteSearch, Worth

KEEP_STOP = 20.0  # far more than any other stop could gain in its place
KEEP_BOOKING = 30.0  # for a leg or a lodging, which may be paid for


@dataclass
class FormerDay:
    """The part of one day spent in one city. `sights` and `meals` count those not in the data too."""

    stops: list[Stop] = field(default_factory=list)
    sights: int = 0
    events: int = 0
    meals: set[Meal] = field(default_factory=set)
    arrived: bool = False
    left: bool = False
    dropped_bags: bool = False


def _is_same_service(item: Item, leg: Leg) -> bool:
    return item.source == leg.id or (item.number is not None and item.number == leg.number)


def _is_same_journey(items: list[Item], passage: Passage) -> bool:
    """A last leg that is taken a day later makes it another one."""
    first, last = items[0].start, items[-1].start
    if first and last and (last.date() - first.date()).days != passage.departs[-1] // DAY:
        return False
    return len(items) == len(passage.legs) and all(map(_is_same_service, items, passage.legs))


class Baseline:
    """With `keeps_lengths`, each visit lasts as long as it did, even if the estimate for it has changed since."""

    def __init__(self, problem: Problem, itinerary: Itinerary, *, keeps_lengths: bool = False) -> None:
        self.problem, self.trip, self._keeps_lengths = problem, problem.trip, keeps_lengths
        self._journeys = itinerary.journeys()
        itinerary = itinerary.end_to_end()
        self.legs = [(index, leg) for index, day in enumerate(itinerary.days) for leg in day.of_kind("leg")]
        nights = [item for item in itinerary.items("stay") if item.source in self.trip.world.places]
        last_beds = {item.city: item.source for item in nights}  # the past may have had another
        self.lodgings = {item.source for item in nights if not self._is_past(item)} | {*last_beds.values()}
        # By city and by how many stays there came before, and then by day.
        self.days: dict[tuple[str, int], dict[int, FormerDay]] = {}
        self._stays_before: Counter[str | None] = Counter()
        self._read(itinerary)
        # Days added or dropped at the start leave the others on their dates.
        same_end = bool(itinerary.days) and itinerary.days[-1].date == self.trip.request.end
        self.days_ahead = self.trip.request.days - len(itinerary.days) if same_end else 0

    def _read(self, itinerary: Itinerary) -> None:
        request, seen = self.trip.request, set[str]()
        here = self.legs[0][1].origin if self.legs else None
        for index, day in enumerate(itinerary.days):
            self._day(here, index).arrived = index == 0 and request.arrival is not None
            for item in day.items:
                if item.kind == "leg":
                    self._day(item.origin, index).left = True
                    self._stays_before[item.destination] += self._latest(item.destination) in self.days
                    self._day(item.destination, index).arrived = True
                    here = item.destination
                elif (item.why or "").startswith(TO_LEAVE_BAGS):
                    self._day(item.city, index).dropped_bags = True
                elif item.kind == "event":
                    self._day(here or item.city, index).events += not self._is_past(item)
                elif item.kind != "transfer":
                    if not self.legs or here is None:
                        here = item.city or here
                    self._hold(item, index, here, seen)
        self._day(here, len(itinerary.days) - 1).left |= request.departure is not None

    def _is_past(self, item: Item) -> bool:
        progress = self.trip.request.progress
        return progress is not None and progress.holds(item)

    def _latest(self, city: str | None) -> tuple[str, int]:
        return city or "", self._stays_before[city]

    def _day(self, city: str | None, index: int) -> FormerDay:
        if city not in self.trip.stopovers or city is None:
            return FormerDay()
        return self.days.setdefault(self._latest(city), {}).setdefault(index, FormerDay())

    def _hold(self, item: Item, index: int, here: str | None, seen: set[str]) -> None:
        place = self.trip.world.places.get(item.source or "")
        city = place.city if place and index in self.days.get(self._latest(place.city), ()) else here
        day = self._day(city, index)
        if self._is_past(item):
            return
        if item.kind == "stay" or (item.kind == "meal" and item.meal not in self.trip.policy.meals):
            return
        day.sights += item.kind == "visit"
        day.meals |= {item.meal} if item.meal else set()
        if place and place.city == city and place.kind != "lodging" and place.id not in seen:
            seen.add(place.id)
            at = minute_of(item.start) if item.start else None
            day.stops.append(Stop(place=place.id, meal=item.meal, at=at, minutes=self._length(item)))

    def _length(self, item: Item) -> int | None:
        is_ruled = any(item.source in term.ids for term in self.problem.timings)
        if self._keeps_lengths and item.kind == "visit" and item.start and item.end and not is_ruled:
            return max(0, minutes_between(item.start, item.end)) or None
        return None

    @property
    def route(self) -> Route:
        return tuple((city, max(days) - min(days)) for (city, _), days in self.days.items())

    def on_route(self, route: Route) -> dict[tuple[int, int], FormerDay]:
        """By stay and day within it. A stay that moves takes its days along."""
        found, firsts = {}, first_days(route)
        for (city, before), days in self.days.items():
            stays = [index for index, (name, _) in enumerate(route) if name == city]
            if not stays:
                continue
            began = min(self.days[city, 0])
            shift = firsts[stays[0]] - began + (self.days_ahead if stays[0] == began == 0 else 0)
            for number, day in days.items():
                hosts = [index for index in stays if firsts[index] <= number + shift <= firsts[index + 1]]
                if len(hosts) > 1:  # on a day trip: a part keeps its side of it, and a whole day gives way
                    hosts = [hosts[day.arrived]] if before or day.left else []
                for index in hosts:
                    found[index, number + shift - firsts[index]] = day
        return found

    def drops_bags_on(self, route: Route, index: int) -> bool:
        return any(day.dropped_bags for (stay, _), day in self.on_route(route).items() if stay == index)

    def likeness(self, passage: Passage) -> float:
        """The bonus for a passage that is, or is like, a journey that the baseline took."""
        best = 0.0
        for items in self._journeys:
            item, modes = items[0], frozenset(one.mode for one in items)
            if (item.origin, items[-1].destination, modes) == (passage.origin, passage.destination, passage.modes):
                hours_apart = abs(minute_of(item.start) - passage.depart) / 60 if item.start else 0
                same = _is_same_journey(items, passage)
                on_time = item.start is not None and not hours_apart
                best = max(
                    best, (KEEP_BOOKING if same else 8.0) - min(6.0, 2 * hours_apart) + KEEP_STOP * (same and on_time)
                )
        return best

    def passages(self, route: Route) -> list[list[Passage] | None]:
        """The ways to make each leg of a route, the likest first. None where there is no leg."""
        cities = [self.trip.request.origin, *(city for city, _ in route), self.trip.request.finish]
        return [
            sorted(self.problem.passages(a, b, day), key=self.likeness, reverse=True) if a and b else None
            for a, b, day in zip(cities, cities[1:], first_days(route), strict=False)
        ]


class NearRoutes(RouteSearch):
    """Finds most promising the routes that keep the most of the baseline."""

    def __init__(self, baseline: Baseline) -> None:
        super().__init__(baseline.problem)
        self._baseline = baseline

    @staticmethod
    def _raised(worth: Worth, bonus: float) -> Worth:
        return (*(value + bonus for value in worth[:-1]), worth[-1]) if bonus and worth[-1] > IMPOSSIBLE else worth

    def stay(self, city: str, span: int) -> Worth:
        stays = [days for (name, _), days in self._baseline.days.items() if name == city]
        days = {number: day for stay in stays for number, day in stay.items()}
        nights = sum(max(stay) - min(stay) for stay in stays)
        kept = sum(len(day.stops) for number, day in days.items() if number - min(days) <= span)
        bonus = KEEP_STOP * (kept + 3 - abs(span - nights) / 4) if days else 0
        return self._raised(super().stay(city, span), bonus)

    def link(self, origin: str | None, destination: str | None, day: int, group: int) -> Worth:
        legs, ahead = self._baseline.legs, self._baseline.days_ahead
        taken = [when + ahead for when, leg in legs if (leg.origin, leg.destination) == (origin, destination)]
        return self._raised(super().link(origin, destination, day, group), KEEP_STOP * (bool(taken) + (day in taken)))
