"""Finds the rides behind the transfers that one of our own text exports says go by public transport."""

from triflow_graph.domain.clock import minutes_between
from triflow_graph.domain.itinerary import Day, Item, Itinerary
from triflow_graph.domain.money import from_cents
from triflow_graph.domain.transfers import TransitTransfer, transit_transfers
from triflow_graph.domain.trip import Trip


def with_their_rides(itinerary: Itinerary, trip: Trip) -> Itinerary:
    """Each gains its fare, and its steps if the timetable has a way within its times."""
    found = {id(transfer.item): _looked_up(transfer, trip) for transfer in transit_transfers(itinerary, trip)}
    days = (Day(date=day.date, items=tuple(found.get(id(item), item) for item in day.items)) for day in itinerary.days)
    return Itinerary.of(days, itinerary.currency) if found else itinerary


def _looked_up(transfer: TransitTransfer, trip: Trip) -> Item:
    item, date, _, _, start, end = transfer
    if start is None or end is None or item.city is None or item.city not in trip.world.cities:
        return item
    hop = trip.hop(start, end, item.start or date)
    if hop.mode != "transit":
        return item
    fare = trip.transit_fare(item.city, hop.fare)
    known: dict[str, object] = {
        "cost": fare and from_cents(trip.cents(fare)),
        "estimated": bool(fare and fare.estimated),
    }
    if item.start and item.end and hop.minutes <= minutes_between(item.start, item.end):
        known |= {"steps": hop.steps, "source": hop.source, "origin": start.name, "destination": end.name}
    return item.model_copy(update=known)
