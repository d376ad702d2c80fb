"""Rebuilds a saved itinerary from the pack. Of the file, only the choice of stops and their times is believed."""

import datetime as dt
from decimal import Decimal

from triflow_graph.checking.outline import check_size
from triflow_graph.domain.clock import DAY, instant, minute_of, wall_minute
from triflow_graph.domain.itinerary import Day, Item, Itinerary, TransferStep, total_cost
from triflow_graph.domain.money import format_money, from_cents
from triflow_graph.domain.places import Place
from triflow_graph.domain.quoting import with_live_facts
from triflow_graph.domain.trip import Trip
from triflow_graph.errors import InputError
from triflow_graph.solver.days.changes import with_changes
from triflow_graph.solver.days.render import event_item, leg_item, place_item
from triflow_graph.solver.routing.passages import make_passage
from triflow_graph.text.names import fold

_LARGEST_AMOUNT = Decimal(10) ** 15


def check_shape(itinerary: Itinerary) -> None:
    """Raises InputError for a file that no trip could have produced."""
    check_size(len(itinerary.days), sum(item.kind != "transfer" for item in itinerary.items()))
    if not itinerary.days:
        raise InputError("The saved plan has no days.")
    costs = [itinerary.total, *(item.cost for item in itinerary.items() if item.cost)]
    if any(cost.copy_abs() >= _LARGEST_AMOUNT for cost in costs):
        raise InputError("The saved plan has an amount too large to be a price.")
    for number, day in enumerate(itinerary.days, 1):
        if not 1901 <= day.date.year < 2200:
            raise InputError(f"Day {number} of the saved plan is dated {day.date}, which is not between 1901 and 2199.")
        for item in day.items:
            steps = (moment for step in item.steps for moment in (step.start, step.end))
            for moment in filter(None, (item.start, item.end, *steps)):
                if abs((moment.date() - day.date).days) > 30:
                    raise InputError(f"{item.name} is dated {moment.date()}, but is listed under {day.date}.")


def moved_to(itinerary: Itinerary, start: dt.date) -> Itinerary:
    shift = start - itinerary.days[0].date

    def later(timed: Item | TransferStep) -> dict[str, object]:
        return {"start": timed.start and timed.start + shift, "end": timed.end and timed.end + shift}

    def moved(item: Item) -> Item:
        steps = tuple(step.model_copy(update=later(step)) for step in item.steps)
        return item.model_copy(update=later(item) | {"steps": steps})

    days = tuple(Day(date=day.date + shift, items=tuple(map(moved, day.items))) for day in itinerary.days)
    return itinerary.model_copy(update={"days": days})


def rebuild(saved: Itinerary, trip: Trip) -> tuple[Itinerary, list[str]]:
    """The itinerary on the pack's rows and prices, and the times in it that cannot be right."""
    faults: list[str] = []
    days, continues = [], [position > 0 for legs in saved.journeys() for position in range(len(legs))]
    for day in saved.days:
        items = [_rebuilt(item, item.leaves_on(day.date), trip) for item in day.items]
        for old, new in zip(day.items, items, strict=True):
            if (
                old.kind == "leg"
                and old.end
                and new.end
                and old.end.replace(tzinfo=None) != new.end.replace(tzinfo=None)
            ):
                faults.append(f"{new.name} arrives at {new.end:%H:%M}, not {old.end:%H:%M}")
            if old.kind in ("leg", "visit", "meal") and old.start and not old.change:
                late = 4 * 60 * (old.kind != "leg")  # a night out belongs to the evening before
                if not 0 <= wall_minute(old.start, day.date) < DAY + late:
                    faults.append(f"{old.name} is dated {old.start.date()}, but is listed under {day.date}")
        days.append(Day(date=day.date, items=tuple(items)))
    return with_live_facts(trip, with_changes(trip, Itinerary.of(days, trip.currency), continues)), faults


def with_its_fare(transfer: Item, trip: Trip) -> Item:
    """A walk is free. A ride of unknown length has no known fare."""
    if transfer.mode == "walk":
        return transfer.model_copy(update={"cost": from_cents(0), "estimated": False})
    city = transfer.city if transfer.km is not None else None
    fare = trip.ride_fare(city) if city and city in trip.world.cities else None
    if transfer.steps and trip.world.verify_rides is None:
        return transfer  # nothing here can tell its fare
    if city and fare and transfer.steps and trip.world.verify_rides:
        found = trip.world.verify_rides(transfer.steps, None, None)
        if not found.step_free:
            return transfer  # its rides are not in the timetable, which is fault enough
        fare = trip.transit_fare(city, found.fare)
    cost = fare and from_cents(trip.cents(fare))
    return transfer.model_copy(update={"cost": cost, "estimated": bool(fare and fare.estimated)})


def _rebuilt(item: Item, date: dt.date, trip: Trip) -> Item:
    if trip.request.progress and trip.request.progress.holds(item):  # it cost what it did, whoever has joined since
        return item
    if item.kind == "transfer":
        return with_its_fare(item, trip)
    if item.kind == "event":  # the traveller's own, which no row speaks of
        return item
    return _on_its_row(item, date, trip).model_copy(update={"line": item.line, "quote": item.quote})


def _on_its_row(item: Item, date: dt.date, trip: Trip) -> Item:
    world = trip.world
    if item.kind == "leg":
        leg = world.legs.get(item.source or "")
        if leg and (leg.origin, leg.destination, leg.number) == (item.origin, item.destination, item.number):
            depart = leg.depart if leg.depart is not None else minute_of(item.start) if item.start else None
            true = leg_item(trip, make_passage(trip, leg, depart or 0, date), date)
            if item.start is None:
                return true if depart is not None else true.model_copy(update={"start": None, "end": None})
            return true.model_copy(update={"start": instant(date, minute_of(item.start), true.zone)})
    else:
        place = world.places.get(item.source or "")
        if place and (item.kind == "event" or fold(item.name) in map(fold, (place.name, *place.aliases))):
            zone = world.cities[place.city].zone
            start, end = (
                moment and instant(date, wall_minute(moment, date), zone) for moment in (item.start, item.end)
            )
            if item.kind == "event":
                return event_item(trip, place, item.name, start, end)
            said = {"kind": item.kind, "meal": item.meal, "why": item.why, "part": item.part}
            kept = {"cost": item.cost} if place.price is None and item.cost in _earlier_estimates(place, trip) else {}
            return place_item(trip, place, **said, **kept, start=start, end=end)
    unknown = dict.fromkeys(("source", "cost", "lat", "lon", "rating"))
    return item.model_copy(update={**unknown, "estimated": False})


def _earlier_estimates(place: Place, trip: Trip) -> tuple[Decimal, Decimal]:
    """Earlier releases priced a breakfast, a coffee or drinks as a full meal."""
    return _format_1_estimate(place, trip), from_cents(trip.cents(trip.price(place)))


def _format_1_estimate(place: Place, trip: Trip) -> Decimal:
    """It stands in a plan that holds it. It knew neither fame nor country, and gave every child a bed."""
    price = trip.world.estimates.plain_price(place, trip.world.cities[place.city].currency)
    return from_cents(trip.world.exchange.convert(price.for_party(trip.request.people), price.currency, trip.currency))


def mispriced(saved: Itinerary, true: Itinerary) -> list[str]:
    """Each cost in the file that the pack contradicts, and a total that is not their sum. A new quote is no fault."""

    def said(amount: Decimal | None) -> str:
        return "an unknown amount" if amount is None else format_money(amount, saved.currency)

    if saved.currency != true.currency:
        return [f"the plan is priced in {saved.currency}, and its request in {true.currency}"]
    faults = [
        f"{new.name} {'is estimated at' if new.estimated else 'costs'} {said(new.cost)}, not {said(old.cost)}"
        for old, new in zip(saved.items(), true.items(), strict=True)
        if old.cost != new.cost and (new.source or new.kind == "transfer") and old.quoted == new.quoted
    ]
    if saved.total != total_cost(saved.items()) or (faults and saved.total != true.total):
        faults.append(f"the total is {said(true.total)}, not {said(saved.total)}")
    return faults
