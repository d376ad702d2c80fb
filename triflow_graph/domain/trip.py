"""A request, a policy and the data together: the facts that the solver and the checks share."""

import datetime as dt
from dataclasses import dataclass, field
from functools import cached_property

from triflow_graph.domain.clock import DAY, minute_of
from triflow_graph.domain.hops import Hop, hop_over
from triflow_graph.domain.hours import Windows, open_windows
from triflow_graph.domain.money import Price
from triflow_graph.domain.names import find_named, has_theme
from triflow_graph.domain.places import Leg, Meal, Mode, Place, PlaceKind, Point, km_between
from triflow_graph.domain.policy import Policy
from triflow_graph.domain.request import Request
from triflow_graph.domain.world import World
from triflow_graph.text.names import fold

LONG_WALK_MINUTES = 75

_NO_HOP = Hop(0, None, "walk")
_SLOW_PARTY = 1.25
_MEAL_MARGIN = 45
_DAWN = 4 * 60
_WAY_THERE = 45
_VISITABLE: tuple[PlaceKind, ...] = ("sight", "restaurant", "lodging")


@dataclass(frozen=True)
class Trip:
    request: Request
    policy: Policy
    world: World
    _named: dict[str, list[Place]] = field(default_factory=dict, init=False, repr=False)
    _themed: dict[tuple[str, str], frozenset[str]] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def dates(self) -> list[dt.date]:
        return self.request.dates

    @cached_property
    def stopovers(self) -> list[str]:
        """The retrieved cities in which the party may stay."""
        request = self.request
        return [
            name
            for name, city in self.world.cities.items()
            if name != request.origin
            and (name in request.destinations or (request.region and request.region in (city.region, city.country)))
        ]

    @cached_property
    def currency(self) -> str:
        local = (self.world.cities[name].currency for name in (*self.request.destinations, *self.stopovers))
        return self.request.currency or next(filter(None, local), "EUR")

    @cached_property
    def day_bounds(self) -> tuple[int, int]:
        """When the party may first set out, and when its last stop must be over."""
        request, policy = self.request, self.policy
        return (
            minute_of(request.not_before) if request.not_before else policy.day_start,
            minute_of(request.not_after) if request.not_after else policy.day_end,
        )

    @cached_property
    def widest_bounds(self) -> tuple[int, int]:
        """`day_bounds`, stretched for a must-see that is open only outside them. The traveller's own hours stand."""
        usual = sets_out, back = self.day_bounds
        asked = (self.world.places[one] for one in self.requested)
        for place in (place for place in asked if place.kind == "sight"):
            spells = [spell for date in self.dates for spell in self.windows(place, date) or ()]
            minutes = min(self.world.estimates.visit_length(place), max((b - a for a, b in spells), default=0))
            if any(min(b, usual[1]) - max(a, usual[0] + _WAY_THERE) >= minutes for a, b in spells):
                continue
            for opens, closes in spells:
                if opens < usual[0] + _WAY_THERE and not self.request.not_before and closes - minutes >= _DAWN:
                    sets_out = min(sets_out, closes - max(minutes, place.last_entry_minutes) - _WAY_THERE)
                elif usual[1] < opens + minutes < DAY and not self.request.not_after:
                    back = max(back, opens + minutes)
        return sets_out, back

    def price(self, row: Place | Leg) -> Price | None:
        """The row's own price, or else an estimate. None for a leg of unknown price and length."""
        if row.price is not None:
            return row.price
        cities, estimates = self.world.cities, self.world.estimates
        if isinstance(row, Place):
            return estimates.place_price(row, cities[row.city].currency)
        km = row.km or km_between(cities[row.origin], cities[row.destination])
        return None if km is None else estimates.leg_price(row, km, cities[row.origin].currency)

    def cents(self, price: Price | None) -> int:
        """For the whole party, in the trip's currency. Raises MissingRateError."""
        if price is None:
            return 0
        return self.world.exchange.convert(price.for_party(self.request.people), price.currency, self.currency)

    def ride_fare(self, city: str) -> Price | None:
        return self.world.estimates.ride_fare(self.world.cities[city].currency) if self.policy.local_fares else None

    def hop(self, start: Point | None, end: Point | None) -> Hop:
        if start is None or end is None or start is end:
            return _NO_HOP
        for point in (start, end):
            if point.access_minutes is not None:
                return Hop(point.access_minutes, None, "ride")
        km = km_between(start, end)
        if km is None:
            return Hop(self.policy.unknown_hop_minutes, None, "ride")
        streets = self.world.street_minutes
        return self.hop_over(km, streets(start.id).get(end.id) if streets else None)

    def hop_over(self, km: float, street_walk: int | None = None) -> Hop:
        slowness = _SLOW_PARTY if self.request.wheelchair or self.request.children else 1
        longest = max(self.policy.longest_walk_minutes, LONG_WALK_MINUTES * self.request.on_foot)
        return hop_over(km, longest, slowness, street_walk)

    @property
    def could_walk_more(self) -> bool:
        """Whether long walks might fit a budget that the fares within a city break."""
        return self.policy.local_fares and not (self.request.on_foot or self.request.wheelchair)

    def windows(self, place: Place, date: dt.date) -> Windows | None:
        """When the place is open on that date; None if unknown. The traveller's word beats the data."""
        if (place.id, date) in self._closures or (place.id, None) in self._closures:
            return ()
        return open_windows(place.hours, date, self.world.cities[place.city]) if place.hours else None

    @cached_property
    def _closures(self) -> set[tuple[str, dt.date | None]]:
        return {(place.id, shut.date) for shut in self.request.closures for place in self.named(shut.place)}

    def named(self, words: str) -> list[Place]:
        """The places that the traveller means by a name, an id or a kind such as "a zoo"."""
        if words in self.world.places:
            return [self.world.places[words]]
        if words not in self._named:
            places = [p for city in self.stopovers for kind in _VISITABLE for p in self.world.places_in(city, kind)]
            exact = [place for place in places if fold(place.name) == fold(words) != fold(place.category or "")]
            found = (
                exact or [p for p in places if p.kind != "lodging" and has_theme(p, words)] or find_named(words, places)
            )
            # A sight often lends its name to the café inside it and the hotel next door.
            self._named[words] = [place for place in found if place.kind == "sight"] or found
        return self._named[words]

    def themed(self, kind: PlaceKind, theme: str) -> frozenset[str]:
        """Ids of the places of this kind that a cuisine or an interest describes."""
        if (kind, theme) not in self._themed:
            places = (place for city in self.stopovers for place in self.world.places_in(city, kind))
            fitting = [place for place in places if has_theme(place, theme)]
            # Where a tag has the traveller's very phrase, a near synonym is not what was meant.
            exact = [place for place in fitting if " " in theme and fold(theme) in map(fold, place.tags)]
            self._themed[kind, theme] = frozenset(place.id for place in exact or fitting)
        return self._themed[kind, theme]

    def nights_on_board(self, arrive: int) -> int:
        """Nights that need no bed, for a leg that arrives `arrive` minutes after its date began."""
        return max(0, (arrive - _DAWN) // DAY) if self.policy.sleeps_on_board else 0

    def lead_minutes(self, mode: Mode | None) -> int:
        """From the last stop in town to a departure, by the policy's allowances."""
        return self.policy.buffer_before.get(mode, 0) + self.policy.access_minutes.get(mode, 0) if mode else 0

    def lag_minutes(self, mode: Mode | None) -> int:
        """From an arrival to the first stop in town, by the policy's allowances."""
        return self.policy.buffer_after.get(mode, 0) + self.policy.access_minutes.get(mode, 0) if mode else 0

    @cached_property
    def own_hours(self) -> tuple[int, int]:
        """Trip minutes between which the party is in town, going by the travel it arranges itself."""
        arrival, departure = self.request.arrival, self.request.departure
        ready, due = -DAY, (self.request.days + 1) * DAY
        if arrival:
            ready = minute_of(arrival.time) + max(self.lag_minutes(arrival.mode or "train"), arrival.minutes_away or 0)
        if departure:
            stated = (departure.minutes_away or 0) + (departure.buffer_minutes or 0)
            lead = max(self.lead_minutes(departure.mode or "train"), stated)
            due = (self.request.days - 1) * DAY + minute_of(departure.time) - lead
        return ready, due

    def meal_span(self, meal: Meal, day: int) -> tuple[int, int] | None:
        """Trip minutes through which the party must be in town for the meal to be owed.

        None if the traveller's own hours leave no room for it.
        """
        earliest, latest, minutes = self.policy.meals[meal]
        sets_out, back = self.day_bounds
        margin = self.policy.unknown_hop_minutes
        if max(earliest, sets_out + margin) > min(latest, back - minutes):
            return None
        span = day * DAY + earliest - _MEAL_MARGIN, day * DAY + earliest + minutes + 2 * _MEAL_MARGIN
        ready, due = self.own_hours
        return span if ready <= span[0] and span[1] <= due else None

    def sights_owed(self, day: int) -> int:
        """On a day with no leg. None are owed on a day cut short by the traveller's own travel."""
        request = self.request
        cut_short = (day == 0 and request.arrival) or (day == request.days - 1 and request.departure)
        return 0 if cut_short else self.policy.sights_owed

    @cached_property
    def requested(self) -> frozenset[str]:
        """Ids of the places that the traveller must see or has booked."""
        asked = (*self.request.must_see, *self.request.pinned)
        return frozenset(place.id for words in asked for place in self.named(words))

    @cached_property
    def booked(self) -> frozenset[str]:
        return frozenset(place.id for words in self.request.pinned for place in self.named(words))
