"""From a draft to the itinerary that people read and constraints check."""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import cast

from triflow_graph.domain.clock import DAY, in_zone, instant
from triflow_graph.domain.gates import terminal
from triflow_graph.domain.hops import Hop
from triflow_graph.domain.itinerary import Day, Item, Itinerary
from triflow_graph.domain.money import from_cents
from triflow_graph.domain.openings import hours_text
from triflow_graph.domain.places import Leg, Meal, Place, Point
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.days.blocks import Block, draft_blocks, draft_passages
from triflow_graph.solver.days.changes import after_change
from triflow_graph.solver.days.exact import TimedHop, day_times
from triflow_graph.solver.days.lunch_break import starts_with_free_lunch
from triflow_graph.solver.days.model import DayModel, Node
from triflow_graph.solver.days.under_way import after_the_past
from triflow_graph.solver.draft import Draft, Stop, first_days
from triflow_graph.solver.explain.passing import with_passing_notes
from triflow_graph.solver.explain.reasons import place_reason
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.routing.passages import Passage, parts_of

TO_LEAVE_BAGS = "to leave the bags"
CHECK_IN = 15 * 60


def leg_name(leg: Leg) -> str:
    return " ".join(filter(None, (leg.mode.capitalize(), leg.number, "from", leg.origin, "to", leg.destination)))


def priced(trip: Trip, row: Place | Leg, meal: Meal | None = None) -> dict[str, object]:
    """The `cost` and `estimated` fields of an item."""
    price = trip.price(row, meal)
    return {"cost": from_cents(trip.cents(price)) if price else None, "estimated": bool(price and price.estimated)}


def place_item(trip: Trip, place: Place, **fields: object) -> Item:
    """An item for a row, at its true price. `fields` gives the kind and the times."""
    facts = {"name": place.name, "city": place.city, "source": place.id, "lat": place.lat, "lon": place.lon}
    zone, pinned = trip.world.cities[place.city].zone, place.id in trip.booked
    facts |= {"title": place.title, "address": place.address, "url": place.url, "description": place.description}
    start, meal = fields.get("start"), cast(Meal | None, fields.get("meal"))
    if isinstance(start, dt.datetime) and place.kind != "lodging":
        facts["hours"] = hours_text(trip, place, start)
    return Item.model_validate(
        facts | priced(trip, place, meal) | {"zone": zone, "rating": place.rating, "pinned": pinned} | fields
    )


def event_item(trip: Trip, place: Place, title: str, start: dt.datetime | None, end: dt.datetime | None) -> Item:
    why = None if place.name == title else f"at {place.name}"
    own = {"name": title, "cost": 0, "estimated": False, "pinned": True, "why": why}
    unsaid = dict.fromkeys(("title", "rating", "description", "url"))  # they would be the lodging's
    return place_item(trip, place, kind="event", start=start, end=end, **own, **unsaid)


def leg_item(trip: Trip, passage: Passage, date: dt.date) -> Item:
    """For a passage of one leg."""
    leg, towns = passage.legs[0], trip.world.towns
    from_zone, to_zone = towns[leg.origin].zone, towns[leg.destination].zone
    start, end = instant(date, passage.depart, from_zone), instant(date, passage.arrive, to_zone)
    if from_zone and to_zone and leg.arrive is None:
        end = in_zone(start + dt.timedelta(minutes=passage.minutes), to_zone)
    board, alight = terminal(trip, leg, "start"), terminal(trip, leg, "end")
    ends = f", from {board.name} to {alight.name}" if leg.start and leg.end else ""
    fields = {"kind": "leg", "name": leg_name(leg), "city": leg.destination, "source": leg.id, "zone": from_zone}
    fields |= {"mode": leg.mode, "number": leg.number, "origin": leg.origin, "destination": leg.destination}
    details = {"start": start, "end": end, "km": leg.km, "lat": board.lat, "lon": board.lon}
    why = f"{passage.minutes // 60} h {passage.minutes % 60:02d}{ends}"
    pinned = leg.id in trip.request.pinned or leg.number in trip.request.pinned
    return Item.model_validate({**fields, **details, **priced(trip, leg), "why": why, "pinned": pinned})


def journey_items(trip: Trip, passage: Passage, day: int) -> Iterator[tuple[int, Item]]:
    """An item for each vehicle, with the day of the trip under which it is listed: its own, if it can be.

    A leg that ends in the small hours belongs to the evening before, like the bed that follows it.
    """
    before, latest = None, min(day + passage.nights_on_board, len(trip.dates) - 1)
    for date, part in parts_of(trip, passage, trip.dates[day]):
        item = leg_item(trip, part, date)
        day = min(max(day, (date - trip.request.start).days), latest)
        yield day, after_change(trip, before, item) if before else item
        before = item


def render(problem: Problem, draft: Draft) -> Itinerary:
    """Raises ValueError if a day's stops cannot be made in their order."""
    trip = problem.trip
    days: list[list[Item]] = [[] for _ in trip.dates]
    passages, firsts = draft_passages(problem, draft), first_days(draft.route)
    for index, (stay, blocks) in enumerate(zip(draft.stays, draft_blocks(problem, draft), strict=True)):
        if inbound := passages[index]:
            for day, item in journey_items(trip, inbound, firsts[index]):
                days[day].append(item)
        walks = [_Walk(problem, block, stops) for block, stops in zip(blocks, stay.days, strict=True)]
        for walk, tomorrow in zip(walks, [*walks[1:], None], strict=True):
            if walk.block.in_town:
                days[walk.block.day] += walk.items()
                if tomorrow and stay.lodging:
                    days[walk.block.day].append(walk.night(trip.world.places[stay.lodging], tomorrow))
    if home := passages[-1]:
        days[-1] += (item for _, item in journey_items(trip, home, len(days) - 1))
    itinerary = Itinerary.of(
        (Day(date=date, items=tuple(items)) for date, items in zip(trip.dates, days, strict=True)), trip.currency
    )
    itinerary = with_passing_notes(problem, itinerary)
    return after_the_past(itinerary, trip.request.progress) if trip.request.progress else itinerary


class _Walk:
    """One block on the clock. `leaves` and `returns` are its first and last minutes out of doors."""

    def __init__(self, problem: Problem, block: Block, stops: Sequence[Stop]) -> None:
        self.problem, self.trip, self.block = problem, problem.trip, block
        self.zone = self.trip.world.cities[block.city].zone
        model = DayModel(problem, block)
        nodes, wanted = model.chain(model.nodes(stops), [stop.at for stop in stops])
        if model.evaluate(nodes) is None:
            raise ValueError(f"the stops of day {block.day + 1} do not fit the day")
        if model.free_lunch and not any(wanted):
            wanted = [*(starts_with_free_lunch(model, nodes) or wanted)]
        self.nodes, self.times = nodes, day_times(model, nodes, wanted)
        self.leaves, self.returns = self.times.ways[0].leaves, self.times.ways[-1].arrives

    def _at(self, minute: int) -> dt.datetime:
        return instant(self.trip.dates[self.block.day], minute, self.zone)

    def items(self) -> Iterator[Item]:
        block, times, before = self.block, self.times, self.block.start
        if block.came_from and times.with_bags:
            why = TO_LEAVE_BAGS if self.nodes else None
            yield from self._transfer(block.came_from.point, before, times.with_bags, why)
        for node, way, start, end in zip(self.nodes, times.ways, times.starts, times.ends, strict=False):
            is_a_venue = bool(node.event and node.point and node.point.name != node.event.title)
            yield from self._transfer(before, node.point, way, must_be_on_time=is_a_venue)
            yield self._stop(node, start, end, way.hop)
            before = node.point
        yield from self._transfer(before, block.end, times.ways[-1])

    def _stop(self, node: Node, start: int, end: int, hop: Hop) -> Item:
        place = self.trip.world.places[node.point.id if node.point else ""]
        times = {"start": self._at(start), "end": self._at(end)}
        if node.event:
            return event_item(self.trip, place, node.event.title, **times)
        why = place_reason(self.problem, place, hop)
        return place_item(self.trip, place, kind="meal" if node.meal else "visit", meal=node.meal, why=why, **times)

    def _transfer(
        self,
        start: Point | None,
        end: Point | None,
        way: TimedHop,
        why: str | None = None,
        *,
        must_be_on_time: bool = False,
    ) -> Iterator[Item]:
        trip, (minute, hop) = self.trip, way
        if start is None or end is None or hop.minutes == 0 or not trip.policy.real_clock:
            return
        if hop.km is None and isinstance(start, Place) and isinstance(end, Place) and not must_be_on_time:
            return  # only an allowance between two stops with no positions
        fare = trip.ride_fare(self.block.city) if hop.mode == "ride" and hop.km is not None else None
        if hop.mode == "transit" or hop.fare:
            fare = trip.transit_fare(self.block.city, hop.fare)
        elif hop.way_km is not None and hop.path is None:
            hop = trip.hop(start, end, self._at(minute))
        km = hop.stated_km
        yield Item(
            kind="transfer",
            name=f"{hop.mode.capitalize()} to {end.name}",
            city=self.block.city,
            source=hop.source,
            start=self._at(minute),
            end=self._at(minute + hop.minutes),
            cost=from_cents(trip.cents(fare)) if fare or hop.mode == "walk" else None,
            estimated=bool(fare and fare.estimated),
            lat=end.lat,
            lon=end.lon,
            zone=self.zone,
            mode=hop.mode,
            origin=start.name,
            destination=end.name,
            km=None if km is None else round(km, 3 if trip.rules else 2),  # limits are checked against it
            path=hop.path,
            steps=hop.steps,
            why="; ".join(filter(None, (why, hop.note))) or None,
        )

    def night(self, lodging: Place, tomorrow: "_Walk") -> Item:
        end = DAY + (min(tomorrow.leaves, 11 * 60) if tomorrow.block.departs else tomorrow.leaves)
        start = max(self.returns, lodging.check_in or CHECK_IN)
        why = place_reason(self.problem, lodging, None)
        return place_item(
            self.trip, lodging, kind="stay", start=self._at(start), end=self._at(max(start, end)), why=why
        )
