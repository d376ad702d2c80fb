"""Rules about money."""

from collections.abc import Iterable
from decimal import Decimal

from triflow_graph.constraints.base import Constraint, Fault, placed
from triflow_graph.domain.dining import serves_dinner
from triflow_graph.domain.itinerary import Check, Itinerary, Verdict, total_cost
from triflow_graph.domain.money import format_money, from_cents, to_cents
from triflow_graph.domain.openings import is_cafe_or_bar
from triflow_graph.domain.places import Meal, Place
from triflow_graph.domain.terms import Cap, Filter, StartWithin, Term
from triflow_graph.domain.trip import Trip
from triflow_graph.text.lists import listed

_ROOM_TO_SPARE = Decimal("0.25")


def _is_quoted(itinerary: Itinerary) -> bool:
    """Whether live quotes stand behind the plan, and no fare between cities and no bed is an estimate."""
    large = list(itinerary.items("leg", "stay"))
    return any(item.quoted for item in large) and not any(item.estimated for item in large)


class Budget(Constraint):
    name = "budget"
    doubts_to_confirm = False
    looks_ahead = True

    def applies(self, trip: Trip) -> bool:
        return trip.request.budget is not None

    def compile(self, trip: Trip) -> Iterable[Term]:
        yield Cap(to_cents(trip.request.budget or 0))

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        budget, currency = from_cents(to_cents(trip.request.budget or 0)), itinerary.currency
        total = total_cost(itinerary.items())
        guessed = total_cost(item for item in itinerary.items() if item.estimated)
        unpriced = [i.name for i in itinerary.items() if i.cost is None and i.kind != "transfer"]
        doubtful = bool(unpriced) or any(item.estimated for item in itinerary.items())

        message = f"{total:,.2f} of {budget:,.2f} {currency}"
        if total > budget:
            message += f", {format_money(total - budget, currency)} over"
        if guessed:
            message += f"; {format_money(guessed, currency)} of it is estimated"
        if unpriced:
            message += f"; no price is known for {listed(unpriced)}"
        if doubtful and not unpriced and _is_quoted(itinerary) and total + guessed * _ROOM_TO_SPARE <= budget:
            doubtful = False
            message += f", and it still fits if that costs {_ROOM_TO_SPARE:.0%} more"
        # Over even if every estimate is twice the truth: that no longer rests on the estimates.
        verdict: Verdict = "fail" if total - guessed / 2 > budget else "unverified" if doubtful else "pass"
        return Check(rule=self.name, verdict=verdict, message=message, amount=max(0.0, float(total - budget)))


class BudgetWithNoRate(Constraint):
    name = "budget"

    def applies(self, trip: Trip) -> bool:
        return trip.request.unconverted_budget is not None and trip.request.budget is None

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        doubts = []
        if asked := trip.request.unconverted_budget:
            budget, pair = format_money(asked.amount, asked.currency), f"{itinerary.currency}/{asked.currency}"
            advice = f"To keep to it, plan again with --rate {pair}=RATE"
            doubts.append(Fault(f"the plan may be over the budget of {budget}, as it was made with no rate. {advice}"))
        return self.verdict("there is no budget to convert", doubts=doubts)


class MealPrice(Constraint):
    name = "meal_price"

    def applies(self, trip: Trip) -> bool:
        return trip.request.meal_price is not None

    def compile(self, trip: Trip) -> Iterable[Term]:
        cheapest = self._last_resorts(trip)

        def suits_a_full_meal(place: Place) -> bool:
            return self._outside(place, trip) == 0 or place.id in cheapest

        for_light_meals: set[str] = set()
        for meal in filter(trip.is_light, trip.on_request):
            tables = (place for city in trip.stopovers for place in trip.world.places_in(city, "restaurant"))
            others = (p for p in tables if is_cafe_or_bar(p) and not (suits_a_full_meal(p) or p.id in trip.requested))
            ids = frozenset(place.id for place in others if not self._outside(place, trip, meal))
            for_light_meals |= ids
            yield StartWithin(ids, meal=meal, only_then=True)
        yield Filter("restaurant", lambda place: suits_a_full_meal(place) or place.id in for_light_meals)

    def _last_resorts(self, trip: Trip) -> set[str]:
        """Where every dinner is only estimated to be too dear, the cheapest are better than none."""
        found: set[str] = set()
        high = trip.request.meal_price and trip.request.meal_price.high
        if not high or not trip.policy.is_lifelike:
            return found
        for city in trip.stopovers:
            places = trip.world.places_in(city, "restaurant")
            least = min((self._each(place, trip) for place in places if serves_dinner(place)), default=0)
            if least > to_cents(high):
                found |= {p.id for p in places if trip.adult_price(p).estimated and self._each(p, trip) <= least}
        return found

    @staticmethod
    def _each(place: Place, trip: Trip, meal: Meal | None = None) -> int:
        price = trip.price(place, meal) if trip.is_light(meal) else trip.adult_price(place)
        return trip.cents(price) // trip.request.people

    def _outside(self, place: Place, trip: Trip, meal: Meal | None = None) -> int:
        """By how many hundredths a head. A breakfast, a coffee or a drink cannot be too cheap."""
        band, each = trip.request.meal_price, self._each(place, trip, meal)
        if band and band.low is not None and each < band.low * 100 and not trip.is_light(meal):
            return to_cents(band.low) - each
        if band and band.high is not None and each > band.high * 100:
            return each - to_cents(band.high)
        return 0

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        faults, estimated, too_dear, cheapest = [], [], [], self._last_resorts(trip)
        for item, place in placed(itinerary, trip, "meal"):
            outside = self._outside(place, trip, item.meal)
            if outside and place.id in cheapest:
                too_dear.append(item.name)
            elif outside:
                each = format_money(from_cents(self._each(place, trip, item.meal)), trip.currency)
                faults.append(Fault(f"{item.name} costs {each} a head, outside the band", place.id, outside / 100))
            elif item.estimated:
                estimated.append(item.name)
        doubts = [Fault(f"prices are estimated at {listed(estimated)}")] if estimated else []
        if too_dear:
            doubts.append(Fault(f"no dinner is estimated to be so cheap, and {listed(too_dear)} come nearest"))
        return self.verdict("every meal is within the price band", faults, doubts)
