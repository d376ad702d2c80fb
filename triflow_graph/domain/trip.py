"""A request, a policy and the data together: the facts that the solver and the checks share."""

import datetime as dt
from collections.abc import Callable, Container, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from operator import or_
from typing import TypeVar, cast

from triflow_graph.domain import party_hours
from triflow_graph.domain.clock import DAY, TOO_LATE_FOR_BED
from triflow_graph.domain.day_meals import MEAL_MARGIN, meal_still_to_come, policy_with_meals_asked_for
from triflow_graph.domain.estimates import price_sort
from triflow_graph.domain.facts import Busy, Fact, Moving, RoomsTaken, Sitting
from triflow_graph.domain.hops import LONGEST_WALK_MINUTES, Hop
from triflow_graph.domain.hosts import host_of, spots_in_parks
from triflow_graph.domain.hotel_classes import nearest_class
from triflow_graph.domain.hours import Windows, open_windows
from triflow_graph.domain.mealtimes import DayMeal
from triflow_graph.domain.meant import ids_with_theme, places_named
from triflow_graph.domain.money import MissingRateError, Price
from triflow_graph.domain.names import best_of_a_kind
from triflow_graph.domain.party import rooms_needed
from triflow_graph.domain.party_prices import leg_price, place_price
from triflow_graph.domain.places import OWN, City, HotelClass, Leg, Meal, Mode, Place, PlaceKind, Point, Vehicle
from triflow_graph.domain.policy import MealTime, Pace, Policy
from triflow_graph.domain.request import Request
from triflow_graph.domain.rules import BaseRule, DayTrip, Thrift
from triflow_graph.domain.world import World

LONG_WALK_MINUTES = LONGEST_WALK_MINUTES

T = TypeVar("T")

_NO_HOP = Hop(0, None, "walk")
_THRIFTY = Moving(spares_fares=True)
_TAXI_IN_FARES = 4  # a short ride by taxi costs about as much as this many tickets
_SEATS = 4
_VEHICLES: dict[Mode, tuple[Vehicle, ...]] = {"train": ("train",), "coach": ("coach", "bus"), "ferry": ("ferry",)}
_ENOUGH_SIGHTS_TO_TELL = 30


@dataclass(frozen=True)
class Trip:
    """Its `world` also holds the traveller's own places, and its `policy` the meals that were asked for."""

    request: Request
    policy: Policy
    world: World
    _named: dict[str, list[Place]] = field(default_factory=dict, init=False, repr=False)
    _themed: dict[tuple[str, str], frozenset[str]] = field(default_factory=dict, init=False, repr=False)
    _estimated: dict[Hashable, Price] = field(default_factory=dict, init=False, repr=False)
    _settled: dict[Hashable, object] = field(default_factory=dict, init=False, repr=False)
    _meals: dict[tuple[Meal, int], DayMeal | None] = field(default_factory=dict, init=False, repr=False)
    facts: list[Fact] = field(default_factory=list, init=False, repr=False)
    appointed: list[frozenset[str]] = field(default_factory=list, init=False, repr=False)  # places, rule by rule
    on_request: set[Meal] = field(default_factory=set, init=False, repr=False)  # meals had only where asked for
    given_policy: Policy = field(init=False, repr=False)  # without those meals, for planning another request

    def __post_init__(self) -> None:
        object.__setattr__(self, "given_policy", self.policy)
        world = self.world
        if world.has_own_places:  # those of another request
            world = replace(
                world, places={one: p for one, p in world.places.items() if p.dataset != OWN}, has_own_places=False
            )
            object.__setattr__(self, "world", world)
        if self.request.progress:
            self.facts.append(self.request.progress)
        if not self.request.rules:
            return
        self.facts.extend(fact for rule in self.rules for fact in rule.facts(self))
        own = {place.id: place for place in self.facts_of(Place)}
        if own:
            object.__setattr__(self, "world", replace(world, places={**world.places, **own}, has_own_places=True))
        self.on_request.update({sitting.meal for sitting in self.facts_of(Sitting)} - self.policy.meals.keys())
        object.__setattr__(self, "policy", policy_with_meals_asked_for(self))

    def facts_of(self, kind: type[T]) -> list[T]:
        return [fact for fact in self.facts if isinstance(fact, kind)]

    @cached_property
    def rules(self) -> list[BaseRule]:
        """Those of the request that bear on its dates."""
        return [rule for rule in dict.fromkeys(self.request.rules) if not rule.is_outside(self.dates)]

    def settled(self, key: Hashable, work: Callable[[], T]) -> T:
        """What a rule or a name makes of the data, worked out once, before the traveller's own places join it."""
        if key not in self._settled:
            self._settled[key] = work()
        return cast(T, self._settled[key])

    @cached_property
    def dates(self) -> list[dt.date]:
        return self.request.dates

    @cached_property
    def bases(self) -> list[str]:
        """The retrieved cities in which the party may sleep."""
        request = self.request

        def is_asked_for(city: City) -> bool:
            if request.region and request.region in (city.region, city.country):
                return True
            return city.name in request.destinations or not (request.destinations or request.region)

        ends = (request.origin, request.ends_in)
        cities = [name for name, city in self.world.cities.items() if name not in ends and is_asked_for(city)]
        outings = {city for city, _ in self.day_trips} - {*request.destinations}
        return [city for city in cities if city not in outings]

    @cached_property
    def day_trips(self) -> list[tuple[str, dt.date | None]]:
        """To the cities that were retrieved, each with its date if one was asked for."""
        asked = (rule for rule in self.rules if isinstance(rule, DayTrip))
        return [(rule.city, rule.date) for rule in asked if rule.city in self.world.cities]

    @cached_property
    def stopovers(self) -> list[str]:
        """The retrieved cities in which the party may spend time."""
        return list(dict.fromkeys((*self.bases, *(city for city, _ in self.day_trips))))

    @cached_property
    def currency(self) -> str:
        local = (self.world.cities[name].currency for name in (*self.request.destinations, *self.stopovers))
        return self.request.currency or next(filter(None, local), "EUR")

    @cached_property
    def day_bounds(self) -> tuple[int, int]:
        return party_hours.day_bounds(self)

    @cached_property
    def widest_bounds(self) -> tuple[int, int]:
        return party_hours.widest_bounds(self)

    @cached_property
    def own_hours(self) -> tuple[int, int]:
        return party_hours.own_hours(self)

    def price(self, row: Place | Leg, meal: Meal | None = None) -> Price | None:
        """The row's own price, or else an estimate. None for a leg of unknown price and length."""
        if isinstance(row, Place):
            return place_price(self, row, meal)
        return leg_price(self, row)

    def adult_price(self, place: Place) -> Price:
        """The place's own price, or else an estimate, with no regard to children."""
        if place.price:
            return place.price
        sort = price_sort(place)
        if (estimate := self._estimated.get(sort)) is None:
            city = self.world.cities[place.city]
            lodgings = self.world.mapped_lodgings[place.city]
            estimate = self.world.estimates.place_price(place, city.currency, city.country, lodgings)
            self._estimated[sort] = estimate
        return estimate

    def is_light(self, meal: Meal | None) -> bool:
        """Whether it is estimated at less than a lunch or a dinner."""
        return self.policy.is_lifelike and meal in self.world.estimates.light_meal

    def cents(self, price: Price | None) -> int:
        """For the whole party, in the trip's currency. Raises MissingRateError."""
        if price is None:
            return 0
        rooms = self.rooms(price) if price.basis == "room_night" else None
        cents = price.cents * rooms if rooms else price.for_party(self.request.people)
        return self.world.exchange.convert(cents, price.currency, self.currency)

    def rooms(self, price: Price) -> int:
        """How many the party takes at that price. A benchmark's policy gives every child a bed."""
        if self._rooms_taken:
            return self._rooms_taken
        if self.request.children and self.policy.is_lifelike:
            return rooms_needed(self.request, price)
        return -(-self.request.people // price.capacity)

    @cached_property
    def _rooms_taken(self) -> int:
        return max((fact.count for fact in self.facts_of(RoomsTaken)), default=0)

    @cached_property
    def moving(self) -> Moving:
        request = self.request
        usual = Moving(
            slowly=bool(request.wheelchair or request.children),
            step_free=bool(request.wheelchair),
            spares_fares=request.on_foot,
            usual_walk_minutes=max(self.policy.longest_walk_minutes, LONG_WALK_MINUTES * request.on_foot),
            banned_vehicles=frozenset(one for mode in request.banned_modes for one in _VEHICLES.get(mode, ())),
        )
        return reduce(or_, self.facts_of(Moving), usual)

    @cached_property
    def pace(self) -> Pace | None:
        """The one asked for, or else a relaxed one for a party that cannot walk far or climb stairs."""
        return self.request.pace or ("relaxed" if self.moving.tires_soon and self.policy.minds_comfort else None)

    @cached_property
    def is_thrifty(self) -> bool:
        return any(isinstance(rule, Thrift) for rule in self.rules)

    def hotel_class(self, city: str) -> HotelClass | None:
        """The one asked for or, where the city has none of it, the nearest."""
        return self._nearest_classes.get(city, self.request.hotel_class)

    @cached_property
    def _nearest_classes(self) -> dict[str, HotelClass]:
        asked = self.request.hotel_class
        if not (asked and self.policy.is_lifelike):
            return {}
        return {city: nearest_class(asked, self.world.places_in(city, "lodging")) for city in self.stopovers}

    def ride_fare(self, city: str) -> Price | None:
        if not self.policy.local_fares:
            return None
        fare = self.world.estimates.ride_fare(self.world.cities[city].currency)
        if self.moving.by_taxi:
            return replace(fare, cents=_TAXI_IN_FARES * fare.cents, basis="vehicle", capacity=_SEATS)
        return fare

    def transit_fare(self, city: str, stated: Price | None) -> Price | None:
        """The timetable's or the tariff's fare; or else the estimate, as also where no rate converts it."""
        if stated is None or not self.policy.local_fares:
            return self.ride_fare(city)
        try:
            self.cents(stated)
        except MissingRateError:
            return self.ride_fare(city)
        return stated

    def hop(self, start: Point | None, end: Point | None, at: dt.date | None = None) -> Hop:
        """The typical way between two stops on a date, by default the first. Given a time too, the exact way."""
        if start is None or end is None or start is end:
            return _NO_HOP
        for point in (start, end):
            if point.access_minutes is not None:
                return Hop(point.access_minutes, None, "ride")
        if None in (start.lat, start.lon, end.lat, end.lon):
            return Hop(self.policy.unknown_hop_minutes, None, "ride")
        return self.world.travel.hop(start, end, self.moving, at or self.request.start)

    def walk(self, start: Point, end: Point) -> Hop | None:
        """The party's way on foot along the streets, even if it would ride. None beyond the streets."""
        walk = self.world.trace_walk and self.world.trace_walk(start, end, self.moving)
        return walk if walk and walk.way_km is not None else None

    @property
    def could_walk_more(self) -> bool:
        """Whether long walks might fit a budget that the fares within a city break."""
        return self.policy.local_fares and not (
            self.request.on_foot or self.request.wheelchair or any(one != _THRIFTY for one in self.facts_of(Moving))
        )

    def windows(self, place: Place, date: dt.date) -> Windows | None:
        """When the place is open on that date; None if unknown. The traveller's word beats the data."""
        if (place.id, date) in self._closures or (place.id, None) in self._closures:
            return ()
        return open_windows(place.hours, date, self.world.cities[place.city]) if place.hours else None

    def lacks_closing_days(self, city: str) -> bool:
        """Whether its many sights all keep the same hours every day, which means that the data knows no weekdays."""
        return city in self._without_closing_days

    @cached_property
    def _without_closing_days(self) -> frozenset[str]:
        def is_daily(city: str) -> bool:
            hours = [place.hours for place in self.world.places_in(city, "sight") if place.hours]
            return len(hours) >= _ENOUGH_SIGHTS_TO_TELL and not any(map(str.isalpha, "".join(hours)))

        return frozenset(filter(is_daily, self.stopovers) if self.policy.is_lifelike else ())

    @cached_property
    def _closures(self) -> set[tuple[str, dt.date | None]]:
        return {(place.id, shut.date) for shut in self.request.closures for place in self.named(shut.place)}

    def named(self, words: str) -> list[Place]:
        """The places that the traveller means by a name, an id or a kind such as "a zoo"."""
        if words in self.world.places:
            return [self.world.places[words]]
        if words not in self._named:
            self._named[words] = places_named(self, words)
        return self._named[words]

    def to_see(self, words: str) -> list[Place]:
        """The places that would meet a must-see."""
        named = self.named(words)
        host = host_of(
            words, named, (sight for city in self.stopovers for sight in self.world.places_in(city, "sight"))
        )
        return [host] if host else named

    @cached_property
    def wished_in_parks(self) -> frozenset[str]:
        """Ids of the spots that meet a wish by name alone and are named for a park, so that one roams to see them."""
        wishes = (*self.request.interests, *self.request.must_see) if self.policy.minds_comfort else ()
        sights = [place for city in self.stopovers if wishes for place in self.world.places_in(city, "sight")]
        return frozenset(place.id for place in spots_in_parks(wishes, sights))

    def themed(self, kind: PlaceKind, theme: str) -> frozenset[str]:
        """Ids of the places of this kind that a cuisine or an interest describes."""
        if (kind, theme) not in self._themed:
            self._themed[kind, theme] = ids_with_theme(self, kind, theme)
        return self._themed[kind, theme]

    def allows(self, mode: str | None, ends: Container[str | None]) -> bool:
        """Whether the party may go that way on a journey between those cities."""
        request = self.request
        if mode in request.banned_modes:
            return False
        if not request.modes or mode in request.modes:
            return True
        # People who fly somewhere do not mean to fly on their days out from it.
        return set(request.modes) == {"flight"} and any(city in ends for city, _ in self.day_trips)

    def nights_on_board(self, arrive: int) -> int:
        """Nights that need no bed, for a leg that arrives `arrive` minutes after its date began."""
        return max(0, (arrive - TOO_LATE_FOR_BED) // DAY) if self.policy.sleeps_on_board else 0

    def lead_minutes(self, mode: Mode | None) -> int:
        """From the last stop in town to a departure, by the policy's allowances."""
        return self.policy.buffer_before.get(mode, 0) + self.policy.access_minutes.get(mode, 0) if mode else 0

    def lag_minutes(self, mode: Mode | None) -> int:
        """From an arrival to the first stop in town, by the policy's allowances."""
        return self.policy.buffer_after.get(mode, 0) + self.policy.access_minutes.get(mode, 0) if mode else 0

    def busy(self, day: int) -> list[Busy]:
        """The traveller's own fixed times on that day of the trip, in order."""
        return self._busy.get(day, [])

    @cached_property
    def _busy(self) -> dict[int, list[Busy]]:
        by_day: dict[int, list[Busy]] = {}
        for busy in sorted(self.facts_of(Busy), key=lambda busy: busy.start):
            day = (busy.date - self.request.start).days
            if busy.start >= self.free_minute(day):
                by_day.setdefault(day, []).append(busy)
        return by_day

    def free_minute(self, day: int) -> int:
        """The clock minute of that day before which nothing can be planned, since the trip is under way."""
        progress = self.request.progress
        return progress.free_minute(self.request.start + dt.timedelta(days=day)) if progress else -DAY

    @cached_property
    def position(self) -> Point | None:
        """Where the party is, on a trip that is under way."""
        said = self.request.progress.position if self.request.progress else None
        if said is None:
            return None
        return self.world.places.get(said.source or "") or Point(name=said.name, lat=said.lat, lon=said.lon)

    def meal_time(self, meal: Meal, day: int) -> MealTime | None:
        """When the meal may start on that day. None if it is not had."""
        found = self._day_meal(meal, day)
        return found.time if found else None

    def _day_meal(self, meal: Meal, day: int) -> DayMeal | None:
        if (meal, day) not in self._meals:
            self._meals[meal, day] = meal_still_to_come(self, meal, day)
        return self._meals[meal, day]

    @property
    def is_back_for_bedtime(self) -> bool:
        """With children, the end of the day is when to be at the lodging, and not just to have finished."""
        return bool(self.request.children and self.request.not_after)

    def meal_span(self, meal: Meal, day: int) -> tuple[int, int] | None:
        """Trip minutes through which the party must be in town for the meal to be owed. None if it never is."""
        found = self._day_meal(meal, day)
        if found is None or not found.owed:
            return None
        earliest, _, minutes = found.time
        span = day * DAY + earliest - MEAL_MARGIN, day * DAY + earliest + minutes + 2 * MEAL_MARGIN
        ready, due = self.own_hours
        return span if ready <= span[0] and span[1] <= due else None

    def sights_owed(self, day: int) -> int:
        """On a day with no leg. None are owed on a day cut short by the traveller's own travel or fixed times."""
        request = self.request
        cut_short = (day == 0 and request.arrival) or (day == request.days - 1 and request.departure)
        return 0 if cut_short or self.busy(day) or self.free_minute(day) > 0 else self.policy.sights_owed

    @cached_property
    def requested(self) -> frozenset[str]:
        """Ids of the places that the traveller must see or has booked."""
        asked = [place for words in self.request.must_see for place in best_of_a_kind(self.to_see(words))]
        asked += [place for words in self.request.pinned for place in self.named(words)]
        by_rules = (one for rule in self.rules for one in rule.asks_for(self))
        return frozenset((*(place.id for place in asked), *by_rules))

    @cached_property
    def booked(self) -> frozenset[str]:
        by_rules = (one for rule in self.rules if rule.is_booked for one in rule.asks_for(self))
        return frozenset((*(place.id for words in self.request.pinned for place in self.named(words)), *by_rules))
