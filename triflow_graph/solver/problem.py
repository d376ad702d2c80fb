"""A trip with its constraints compiled: what may be chosen, at what cost and to what gain."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import islice
from operator import attrgetter
from statistics import median
from typing import Any, TypeVar, cast

from triflow_graph.bulk import bulk_loading
from triflow_graph.constraints.base import Constraint
from triflow_graph.constraints.registry import check_all, constraints_for
from triflow_graph.constraints.temporal import role_of
from triflow_graph.domain import terms
from triflow_graph.domain.hours import Windows
from triflow_graph.domain.itinerary import Check, Itinerary
from triflow_graph.domain.openings import is_cafe_or_bar, start_times, stop_minutes
from triflow_graph.domain.places import OWN, Leg, Meal, Place, PlaceKind
from triflow_graph.domain.policy import MealTime
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.gains import UNPLACED_PENALTY, WISH_WEIGHT, place_gain
from triflow_graph.solver.leading import leading_places
from triflow_graph.solver.remainder import remaining
from triflow_graph.solver.rhythm import filler_penalty
from triflow_graph.solver.routing.connections import Connections
from triflow_graph.solver.routing.passages import Passage, departure_times, make_passages, passage_with_id
from triflow_graph.solver.taste.weighing import weigh
from triflow_graph.text.names import fold

T = TypeVar("T")

_HANDY = 600  # of a city's thousands of places, how many the quick search looks at
_THRIFT = 0.25  # with no budget, what a place of the usual price loses against a free one


@dataclass(slots=True, eq=False)
class Candidate:
    """`cost` is for the party, and for one night of a lodging. No `key` may be used twice."""

    place: Place
    cost: int
    gain: float
    goes_by_name: bool  # so that two branches of one house count as the same

    @property
    def key(self) -> str:
        place = self.place
        if self.goes_by_name and place.dataset != OWN:
            return f"{place.kind}/{place.city}/{fold(place.name)}"
        return place.id


def _favour_the_cheaper(shelf: list[Candidate]) -> None:
    if shelf and (usual := median([candidate.cost for candidate in shelf])):
        for candidate in shelf:
            candidate.gain -= _THRIFT * (candidate.cost / usual - 1)


def _mark_down_the_unplaced(shelf: list[Candidate]) -> None:
    unplaced = [candidate for candidate in shelf if candidate.place.lat is None]
    if 2 * len(unplaced) < len(shelf):
        for candidate in unplaced:
            candidate.gain -= UNPLACED_PENALTY


def _best_first(shelf: list[Candidate]) -> list[Candidate]:
    """Of equals the cheaper, and then by id. Three plain sorts are quicker than one by all three."""
    shelf = sorted(shelf, key=attrgetter("place.id"))
    shelf.sort(key=attrgetter("cost"))
    shelf.sort(key=attrgetter("gain"), reverse=True)
    return shelf


class Problem:
    """`ratings` are a model's marks against free-text wishes, by place id, from -1 to 1.

    A `myopic` problem leaves out the terms that need looking ahead (the budget and what must be
    covered), which is how planning runs without a witness. Its checks stay whole.
    """

    def __init__(
        self,
        trip: Trip,
        extra: Iterable[Constraint] = (),
        ratings: Mapping[str, float] | None = None,
        *,
        myopic: bool = False,
        seed: int = 0,
        constraints: Iterable[Constraint] | None = None,
    ) -> None:
        self.trip, self.extra, self.ratings, self.seed = trip, tuple(extra), ratings or {}, seed
        self.myopic = myopic
        self.constraints = constraints_for(trip, self.extra) if constraints is None else list(constraints)
        self._terms = [term for constraint in self.constraints for term in constraint.compile(trip)]
        if progress := trip.request.progress:
            self._terms = list(remaining(self._terms, trip, progress))
        caps = self._terms_of(terms.Cap)
        self.budget = min((int(cap.limit) for cap in caps if cap.weight is None), default=None)
        self.cap = None if myopic else self.budget
        self.weight_caps = [(cap.weight, cap.limit) for cap in caps if cap.weight]
        self.cost_caps = [] if myopic else self._terms_of(terms.CostCap)
        self.orders = self._terms_of(terms.Order)
        self.hop_caps = self._terms_of(terms.HopCap)
        self.walk_cap = min((cap.km for cap in self._terms_of(terms.WalkCap)), default=None)
        self.sight_cap = min((cap.count for cap in self._terms_of(terms.SightCap)), default=None)
        self.timings = self._terms_of(terms.StartWithin)
        self.all_covers = self._terms_of(terms.Cover)
        self.covers = [] if myopic else [cover for cover in self.all_covers if cover.count]
        self.insisted = {one for cover in self.all_covers if cover.required for one in cover.ids}
        self.has_quota = bool(self._terms_of(terms.DailyQuota))
        self.mode_groups = self._mode_groups()
        self._distinct = {term.kind for term in self._terms_of(terms.AllDifferent)}
        self._time_windows = self._terms_of(terms.TimeWindow)
        self.days_have_own_hours = bool(self._time_windows or self.timings or trip.facts)
        self._favours = self._terms_of(terms.Favour)
        self._stay_filters = self._terms_of(terms.StayFilter)
        self._leg_filters = self._terms_of(terms.LegFilter)
        self._shelves: dict[tuple[str, str], list[Candidate]] = {}
        self._leading: dict[tuple[str, str], list[Candidate]] = {}
        self._leading_ids: set[str] = set()
        self._handy: dict[tuple[str, str], list[Candidate]] = {}
        self._by_id: dict[str, Candidate] = {}
        self._starts: dict[tuple[str, Meal | None, int, MealTime | None], Windows] = {}
        self._passages: dict[tuple[str, str, int], list[Passage]] = {}
        self._rows: dict[tuple[str, str, int], list[Passage]] = {}
        self._roads: dict[str, list[Passage]] = {}
        self._cents = cache(trip.cents)  # thousands of places share a few estimates
        self._memory: dict[Hashable, Any] = {}

    def remembered(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result of `work`, done once for this problem."""
        if key not in self._memory:
            self._memory[key] = work()
        return cast(T, self._memory[key])

    def rule_behind(self, check: Check) -> Constraint | None:
        """None for a check on what a plan claims, which no constraint made."""
        return next((constraint for constraint in self.constraints if constraint.name == check.rule), None)

    def _terms_of(self, kind: type[T]) -> list[T]:
        return [term for term in self._terms if isinstance(term, kind)]

    def _mode_groups(self) -> list[frozenset[str]]:
        world = self.trip.world
        used: frozenset[str] = frozenset(leg.mode for leg in world.legs.values())
        groups = [used | world.timetable.modes if world.timetable else used]
        for term in self._terms_of(terms.CompatibleModes):
            groups = [group & allowed for group in groups for allowed in term.groups]
        return [group for group in dict.fromkeys(groups) if not any(group < other for other in groups)]

    def check(self, itinerary: Itinerary) -> tuple[Check, ...]:
        return check_all(itinerary, self.trip, self.constraints)

    def _as_candidate(self, place: Place) -> Candidate:
        gain = place_gain(place, self.trip) - filler_penalty(self.trip, place)
        return Candidate(place, self._cents(self.trip.price(place)), gain, place.kind in self._distinct)

    def _as_candidates(self, places: list[Place]) -> list[Candidate]:
        """Each on its own merits, before it is weighed against the others."""
        shelf = [self._as_candidate(place) for place in places]
        if self.ratings:
            for candidate in shelf:
                candidate.gain += WISH_WEIGHT * self.ratings.get(candidate.place.id, 0)
        for favour in self._favours:
            for candidate in shelf:
                candidate.gain += favour.gain * (candidate.place.id in favour.ids)
        return shelf

    def candidates(self, city: str, kind: PlaceKind) -> list[Candidate]:
        """The places that pass every filter, best first."""
        leading = self.leading(city, kind)
        if (city, kind) not in self._shelves:
            # The leading ones keep their gains, so that no plan changes in worth when the others are weighed.
            others = [c for c in self._weighed(self._allowed(city, kind), kind) if c.place.id not in self._leading_ids]
            self._by_id.update((candidate.place.id, candidate) for candidate in others)
            self._shelves[city, kind] = _best_first([*leading, *others])
        return self._shelves[city, kind]

    def leading(self, city: str, kind: PlaceKind, wanted: Iterable[str] = ()) -> list[Candidate]:
        """As `candidates`, though perhaps without a large city's obscure places, unless one of those is `wanted`."""
        if (city, kind) not in self._leading:
            self._stock_the_leading(city, kind)
        places = self.trip.world.places
        missing = (places[one] for one in wanted if one not in self._leading_ids and one in places)
        if any(place.city == city and place.kind == kind for place in missing):
            return self.candidates(city, kind)
        return self._leading[city, kind]

    def _stock_the_leading(self, city: str, kind: PlaceKind) -> None:
        allowed = self._allowed(city, kind)
        first = leading_places(allowed, kind, self.trip, self._named)
        shelf = _best_first(self._weighed(first, kind))
        self._by_id.update((candidate.place.id, candidate) for candidate in shelf)
        self._leading_ids.update(place.id for place in first)
        if len(first) == len(allowed):
            self._shelves[city, kind] = shelf
        self._leading[city, kind] = shelf

    @cached_property
    def _named(self) -> frozenset[str]:
        """The ids that the request, a term or a model's marks single out."""
        by_terms = [*(cover.ids for cover in self.all_covers), *(favour.ids for favour in self._favours)]
        return self.trip.requested.union(self.ratings, *by_terms)

    def _allowed(self, city: str, kind: PlaceKind) -> list[Place]:
        places = self.trip.world.places_in(city, kind)
        for term in self._terms_of(terms.Filter):
            if term.kind == kind:
                places = [place for place in places if place.dataset == OWN or term.keep(place)]
        return places

    @bulk_loading()
    def _weighed(self, places: list[Place], kind: PlaceKind) -> list[Candidate]:
        shelf = self._as_candidates(places)
        if self.budget is None and kind != "sight":
            _favour_the_cheaper(shelf)
        _mark_down_the_unplaced(shelf)
        weigh(shelf, self.trip)
        return shelf

    def handy(self, city: str, kind: PlaceKind) -> list[Candidate]:
        """Of a very long shelf: the best, the cheapest, some for each cover, and any that was asked for."""
        shelf = self.leading(city, kind)
        if len(shelf) <= 2 * _HANDY:
            return shelf
        if (city, kind) not in self._handy:
            asked = (self._by_id.get(one) for one in self.trip.requested)
            kept = {*shelf[:_HANDY], *filter(None, asked)}
            for group in (shelf, *([c for c in shelf if c.place.id in cover.ids] for cover in self.all_covers)):
                kept.update(group[: _HANDY // 8], sorted(group, key=lambda c: c.cost)[: _HANDY // 8])
            if kind == "restaurant" and self.trip.on_request:  # few of these are among the best for a meal
                kept.update(islice((c for c in shelf if is_cafe_or_bar(c.place)), _HANDY))
            self._handy[city, kind] = [candidate for candidate in shelf if candidate in kept]
        return self._handy[city, kind]

    def candidate(self, place_id: str) -> Candidate:
        """Any known place, filtered out or not. Raises KeyError."""
        if place_id not in self._by_id:
            place = self.trip.world.places[place_id]
            self.leading(place.city, place.kind, [place_id])
            self._by_id.setdefault(place_id, self._as_candidates([place])[0])
        return self._by_id[place_id]

    def cost(self, candidate: Candidate, meal: Meal | None) -> int:
        """Of that meal there, or of the visit."""
        return self._cents(self.trip.price(candidate.place, meal)) if self.trip.is_light(meal) else candidate.cost

    def lodgings(self, city: str, nights: int) -> list[Candidate]:
        shelf = self.candidates(city, "lodging")
        for term in self._stay_filters:
            shelf = [candidate for candidate in shelf if term.keep(candidate.place, nights)]
        return shelf

    def _timing(self, place: Place, meal: Meal | None, day: int) -> terms.StartWithin | None:
        date = self.trip.dates[day]
        return next((term for term in self.timings if place.id in term.ids and term.covers(date, meal)), None)

    def minutes(self, place: Place, meal: Meal | None, day: int) -> int:
        """How long the stop lasts on that day of the trip."""
        asked = self._timing(place, meal, day) if self.timings else None
        return (asked and asked.minutes) or stop_minutes(self.trip, place, meal)

    def starts(self, place: Place, meal: Meal | None, day: int, moved: MealTime | None = None) -> Windows:
        """Ranges of clock minutes in which the stop may start on that day of the trip. See `start_times`."""
        by_day = self.days_have_own_hours or (not meal and place.id in self.insisted)
        key = (place.id, meal, day if by_day else -1, moved)
        if key not in self._starts:
            self._starts[key] = self.find_starts(place, meal, day, moved)
        return self._starts[key]

    def find_starts(
        self, place: Place, meal: Meal | None, day: int, moved: MealTime | None = None, *, is_kept: bool = False
    ) -> Windows:
        """A meal or an evening visit that `is_kept` stands, even where the planner would not have chosen that time."""
        asked = self._timing(place, meal, day) if self.timings else None
        if asked is None and any(term.only_then and place.id in term.ids for term in self.timings):
            return ()
        limits = [term.windows(place, self.trip.dates[day]) for term in self._time_windows]
        insisted = place.id in self.insisted and (meal is None or place.id in self.trip.requested)
        insisted = insisted or is_kept
        return start_times(
            self.trip, place, meal, day, limits, insisted=insisted, asked=asked, moved=moved, late=is_kept
        )

    def is_open_on(self, place: Place, day: int) -> bool:
        """False if its hours, or a rule such as one for the rain, rule the place out for that whole day."""
        return all(term.windows(place, self.trip.dates[day]) != () for term in self._time_windows)

    def passages(self, origin: str, destination: str, day: int) -> list[Passage]:
        """The allowed ways between two cities that leave on that day of the trip."""
        if (origin, destination, day) not in self._passages:
            date, timetable = self.trip.dates[day], self.trip.world.timetable
            rides = timetable.direct(origin, destination, date) if timetable else ()
            ways = self.direct_rows(origin, destination, day) + [way for leg in rides for way in self._ways(leg, day)]
            if self.trip.policy.most_changes:
                ways += self._connections.between(origin, destination, date, ways, partial(self._allows, day=day))
            self._passages[origin, destination, day] = ways
        return self._passages[origin, destination, day]

    def direct_rows(self, origin: str, destination: str, day: int) -> list[Passage]:
        """Those of `passages` that are one row of a table."""
        if (origin, destination, day) not in self._rows:
            legs, date = self.trip.world.links.get((origin, destination), ()), self.trip.dates[day]
            running = (leg for leg in legs if leg.runs_on(date))
            self._rows[origin, destination, day] = [way for leg in running for way in self._ways(leg, day)]
        return self._rows[origin, destination, day]

    @cached_property
    def _connections(self) -> Connections:
        return Connections(self.trip, [one for one in self.insisted if one in self.trip.world.legs])

    def _allows(self, way: Passage, day: int) -> bool:
        if not self._leg_filters:
            return True
        ends = way.origin, way.destination
        role, date = role_of(self.trip.request, *ends), self.trip.dates[day]
        departures = [terms.Departure(leg, way.depart, role, way.arrive, date, ends, way.modes) for leg in way.legs]
        return all(term.keep(departure) for term in self._leg_filters for departure in departures)

    def _ways(self, leg: Leg, day: int) -> list[Passage]:
        if leg.id in self._roads:
            return self._roads[leg.id]
        trip, date = self.trip, self.trip.dates[day]
        allowed = [
            way for way in make_passages(trip, leg, departure_times(trip, leg, day), date) if self._allows(way, day)
        ]
        if leg.depart is None and not (trip.rules or self.extra):  # only these tell one day from another
            self._roads[leg.id] = allowed
        return allowed

    def passage(self, passage: str, day: int) -> Passage:
        """Any known legs at the times in its id, allowed or not. Raises KeyError."""
        return passage_with_id(self.trip, passage, self.trip.dates[day])

    @property
    def most_sights(self) -> int:
        pace = self.trip.pace or ("relaxed" if self.trip.moving.slowly else "moderate")
        extra = self.trip.pace is None and pace == "relaxed"
        usual = max(self.trip.policy.most_sights[pace] + extra, self.trip.policy.sights_owed)
        return min(usual, self.sight_cap or usual)
