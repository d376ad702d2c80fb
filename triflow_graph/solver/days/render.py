"""From a draft to the itinerary that people read and constraints check."""

import datetime as dt
from collections.abc import Iterator, Sequence

from triflow_graph.domain.clock import DAY, in_zone, instant
from triflow_graph.domain.gates import terminal
from triflow_graph.domain.hops import Hop
from triflow_graph.domain.itinerary import Day, Item, Itinerary
from triflow_graph.domain.money import from_cents
from triflow_graph.domain.openings import hours_text
from triflow_graph.domain.places import Leg, Place, Point
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.days.blocks import Block, draft_blocks, draft_passages
from triflow_graph.solver.days.model import DayModel, Node
from triflow_graph.solver.draft import Draft, Stop, first_days
from triflow_graph.solver.explain.passing import with_passing_notes
from triflow_graph.solver.explain.reasons import place_reason
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.routing.passages import Passage

TO_LEAVE_BAGS = "to leave the bags"
_CHECK_IN = 15 * 60
_MORNING = 10 * 60


def leg_name(leg: Leg) -> str:
    return " ".join(filter(None, (leg.mode.capitalize(), leg.number, "from", leg.origin, "to", leg.destination)))


def priced(trip: Trip, row: Place | Leg) -> dict[str, object]:
    """The `cost` and `estimated` fields of an item."""
    price = trip.price(row)
    return {"cost": from_cents(trip.cents(price)) if price else None, "estimated": bool(price and price.estimated)}


def place_item(trip: Trip, place: Place, **fields: object) -> Item:
    """An item for a row, at its true price. `fields` gives the kind and the times."""
    facts = {"name": place.name, "city": place.city, "source": place.id, "lat": place.lat, "lon": place.lon}
    zone, pinned = trip.world.cities[place.city].zone, place.id in trip.booked
    facts |= {"title": place.title, "address": place.address, "url": place.url, "description": place.description}
    start = fields.get("start")
    if isinstance(start, dt.datetime) and place.kind != "lodging":
        facts["hours"] = hours_text(trip, place, start)
    return Item.model_validate(
        facts | priced(trip, place) | {"zone": zone, "rating": place.rating, "pinned": pinned} | fields
    )


def event_item(trip: Trip, place: Place, title: str, start: dt.datetime | None, end: dt.datetime | None) -> Item:
    why = None if place.name == title else f"at {place.name}"
    own = {"name": title, "cost": 0, "estimated": False, "pinned": True, "why": why}
    unsaid = dict.fromkeys(("title", "rating", "description", "url"))  # they would be the lodging's
    return place_item(trip, place, kind="event", start=start, end=end, **own, **unsaid)


def leg_item(trip: Trip, passage: Passage, date: dt.date) -> Item:
    leg, cities = passage.leg, trip.world.cities
    from_zone, to_zone = cities[leg.origin].zone, cities[leg.destination].zone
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


def render(problem: Problem, draft: Draft) -> Itinerary:
    """Raises ValueError if a day's stops cannot be made in their order."""
    trip = problem.trip
    days: list[list[Item]] = [[] for _ in trip.dates]
    passages, firsts = draft_passages(problem, draft), first_days(draft.route)
    for index, (stay, blocks) in enumerate(zip(draft.stays, draft_blocks(problem, draft), strict=True)):
        if inbound := passages[index]:
            days[firsts[index]].append(leg_item(trip, inbound, trip.dates[firsts[index]]))
        walks = [_Walk(problem, block, stops) for block, stops in zip(blocks, stay.days, strict=True)]
        for walk, tomorrow in zip(walks, [*walks[1:], None], strict=True):
            if walk.block.in_town:
                days[walk.block.day] += walk.items()
                if tomorrow and stay.lodging:
                    days[walk.block.day].append(walk.night(trip.world.places[stay.lodging], tomorrow))
    if home := passages[-1]:
        days[-1].append(leg_item(trip, home, trip.dates[-1]))
    itinerary = Itinerary.of(
        (Day(date=date, items=tuple(items)) for date, items in zip(trip.dates, days, strict=True)), trip.currency
    )
    return with_passing_notes(problem, itinerary)


class _Walk:
    """One block on the clock. `leaves` and `returns` are its first and last minutes out of doors."""

    def __init__(self, problem: Problem, block: Block, stops: Sequence[Stop]) -> None:
        self.problem, self.trip, self.block = problem, problem.trip, block
        self.zone = self.trip.world.cities[block.city].zone
        model = DayModel(problem, block)
        nodes, wanted = model.chain(model.nodes(stops), [stop.at for stop in stops])
        if model.evaluate(nodes) is None:
            raise ValueError(f"the stops of day {block.day + 1} do not fit the day")
        self.nodes, self.starts = nodes, model.timetable(nodes, wanted)
        self.hops = [link.hop for link in model.links(nodes)]
        way_back = self.hops[-1].minutes
        if nodes:
            self.leaves = self.starts[0] - self.hops[0].minutes
            self.sets_off_back = self.starts[-1] + nodes[-1].minutes
        else:
            self.leaves = self.sets_off_back = block.opens if block.arrives else max(block.opens, _MORNING)
        if block.departs and not (block.arrives and not nodes):
            self.sets_off_back = block.closes - way_back
            self.leaves = min(self.leaves, self.sets_off_back)
        self.returns = self.sets_off_back + way_back

    def _at(self, minute: int) -> dt.datetime:
        return instant(self.trip.dates[self.block.day], minute, self.zone)

    def items(self) -> Iterator[Item]:
        block, before = self.block, self.block.start
        if gate := block.came_from:
            why = TO_LEAVE_BAGS if self.nodes else None
            yield from self._transfer(gate.point, before, self.trip.hop(gate.point, before), gate.minute, why)
        for index, (node, start, hop) in enumerate(zip(self.nodes, self.starts, self.hops, strict=False)):
            is_from_terminal = index == 0 and block.arrives and not gate
            yield from self._transfer(before, node.point, hop, block.opens if is_from_terminal else start - hop.minutes)
            yield self._stop(node, start, hop)
            before = node.point
        yield from self._transfer(before, block.end, self.hops[-1], self.sets_off_back)

    def _stop(self, node: Node, start: int, hop: Hop) -> Item:
        place = self.trip.world.places[node.point.id if node.point else ""]
        times = {"start": self._at(start), "end": self._at(start + node.minutes)}
        if node.event:
            return event_item(self.trip, place, node.event.title, **times)
        why = place_reason(self.problem, place, hop)
        return place_item(self.trip, place, kind="meal" if node.meal else "visit", meal=node.meal, why=why, **times)

    def _transfer(
        self, start: Point | None, end: Point | None, hop: Hop, minute: int, why: str | None = None
    ) -> Iterator[Item]:
        trip = self.trip
        if start is None or end is None or hop.minutes == 0 or not trip.policy.real_clock:
            return
        if hop.km is None and isinstance(start, Place) and isinstance(end, Place):
            return  # only an allowance between two stops with no positions
        fare = trip.ride_fare(self.block.city) if hop.mode == "ride" and hop.km is not None else None
        streets = trip.world.street_minutes
        measured = hop.mode == "walk" and streets is not None and end.id in streets(start.id)
        yield Item(
            kind="transfer",
            name=f"{hop.mode.capitalize()} to {end.name}",
            city=self.block.city,
            source="streets" if measured else "estimate:travel-time",
            start=self._at(minute),
            end=self._at(minute + hop.minutes),
            cost=from_cents(trip.cents(fare)) if fare or hop.mode == "walk" else None,
            estimated=fare is not None,
            lat=end.lat,
            lon=end.lon,
            zone=self.zone,
            mode=hop.mode,
            origin=start.name,
            destination=end.name,
            km=None if hop.km is None else round(hop.km, 3 if trip.rules else 2),  # limits are checked against it
            why=why,
        )

    def night(self, lodging: Place, tomorrow: "_Walk") -> Item:
        end = DAY + (min(tomorrow.leaves, 11 * 60) if tomorrow.block.departs else tomorrow.leaves)
        start = max(self.returns, lodging.check_in or _CHECK_IN)
        why = place_reason(self.problem, lodging, None)
        return place_item(
            self.trip, lodging, kind="stay", start=self._at(start), end=self._at(max(start, end)), why=why
        )
