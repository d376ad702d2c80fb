"""From an outline to an itinerary: the author's stops and times, on the data's rows and at its prices."""

import datetime as dt
import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from triflow_graph.checking.outline import Outline, OutlineDay, PlanEntry
from triflow_graph.checking.rides import with_their_rides
from triflow_graph.checking.saved import with_its_fare
from triflow_graph.domain.clock import DAY, instant
from triflow_graph.domain.itinerary import Day, Item, Itinerary
from triflow_graph.domain.money import format_money, from_cents
from triflow_graph.domain.places import Leg, Place
from triflow_graph.domain.rules.ways import walks_in
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.days.changes import with_changes
from triflow_graph.solver.days.render import leg_item, place_item
from triflow_graph.solver.routing.passages import make_passage
from triflow_graph.text.names import fold

_BOOKED = re.compile(r"(?<!not )\b(?:booked|reserved|reservation(?= at| for)|have tickets)\b(?!\?)", re.IGNORECASE)
_UNIDENTIFIED = "The plan does not say enough to find this in the data"


def join_up(outline: Outline, asked: Collection[str], home: str | None, *, returns: bool) -> None:
    """Adds what prose leaves unsaid: the legs between its cities, and the further nights at a hotel.

    The party moves only to a city that the plan or the request speaks of, so a stray stop stays at fault.
    """
    spoken = {*asked, *outline.cities, *(city for day in outline.days for city in day.cities)}
    spoken |= {m.destination for m in outline.mentions() if m.destination}
    here: str | None = home or _first_city(outline)
    for day in outline.days:
        here = _join_day(day, here, spoken, home, outline)
    if returns and home and here != home:
        outline.days[-1].mentions.append(PlanEntry("leg", "", origin=here, destination=home))
    _carry_beds(outline)


def _first_city(outline: Outline) -> str | None:
    first = outline.days[0]
    leg = next((m for m in outline.mentions() if m.kind == "leg"), None)
    if leg and leg.origin:
        return leg.origin
    cities = [m.place.city for m in outline.mentions() if m.place]
    named = [*first.cities, *outline.cities]
    return next((city for city in cities if city in (first.cities or named)), next(iter((*named, *cities)), None))


def _join_day(day: OutlineDay, here: str | None, spoken: set[str], home: str | None, outline: Outline) -> str | None:
    joined: list[PlanEntry] = []
    allowed = {*day.cities, *([here] if day.is_outing else [])} or spoken
    for position, mention in enumerate(day.mentions):
        later = day.mentions[position + 1 :]
        city = mention.origin if mention.kind == "leg" else mention.place.city if mention.place else None
        if mention.kind == "leg" and not mention.origin and here in (None, mention.destination):
            outline.unhandled.append(mention.quote)  # from somewhere that the data does not have
            continue
        stays_on = not day.is_outing and any(m.place and m.place.city == here for m in later)
        by_leg = any(m.destination == city for m in later)
        free = mention.kind == "leg" or here == home or not (stays_on or by_leg)
        if city and city != here and free and (city in allowed or mention.kind == "leg" or not spoken):
            joined.append(PlanEntry("leg", "", origin=here, destination=city))
            here = city
        if mention.kind == "leg":
            mention.origin, here = here, mention.destination
        mention.city = mention.city or here
        joined.append(mention)
    if day.cities and here not in allowed and not any(mention.kind == "leg" for mention in joined):
        joined.insert(0, PlanEntry("leg", "", origin=here, destination=day.cities[-1]))
        here = day.cities[-1]
        for mention in joined:
            mention.city = here
    day.mentions = joined
    return here


def _carry_beds(outline: Outline) -> None:
    """One bed a night, at the day's end. A hotel is kept until the plan names another or moves on."""
    bed: PlanEntry | None = None
    here, carried = None, []
    for number, day in enumerate(outline.days, 1):
        named = [mention for mention in day.mentions if mention.kind == "stay"]
        day.mentions = [mention for mention in day.mentions if mention.kind != "stay"]
        legs = [mention for mention in day.mentions if mention.kind == "leg"]
        here = legs[-1].destination if legs else here or next((m.city for m in (*day.mentions, *named)), None)
        is_last, old = number == len(outline.days), bed
        bed = next((one for one in reversed(named) if not (old and one.name == old.name)), bed)
        if bed and bed is old and not is_last and bed.city != here and day.is_outing:
            day.mentions.append(PlanEntry("leg", "", origin=here, destination=bed.city))
            here, tomorrow = bed.city, outline.days[number].mentions
            if tomorrow and tomorrow[0].kind == "leg" and not tomorrow[0].quote and tomorrow[0].destination == here:
                del tomorrow[0]
        if bed is old and (is_last or (bed and bed.city != here)):
            bed = None
        if bed:
            day.mentions.append(replace(bed))
            carried += [bed.name] * (not named)
    for name in dict.fromkeys(carried):
        outline.assumptions.append(f"{name} is kept for the nights on which the plan names no lodging.")


def assemble(outline: Outline, trip: Trip, start: dt.date, *, dated: bool) -> Itinerary:
    days = []
    for index, day in enumerate(outline.days):
        date = start + dt.timedelta(days=index)
        items = [_item(mention, trip, date, loose=outline.loose, dated=dated) for mention in day.mentions]
        days.append(Day(date=date, items=tuple(_in_clock_order(items))))
    continues = [mention.continues for mention in outline.mentions() if mention.kind == "leg"]
    itinerary = with_changes(trip, Itinerary.of(days, trip.currency), continues)
    return with_their_rides(_along_the_streets(itinerary, trip), trip)


def _along_the_streets(itinerary: Itinerary, trip: Trip) -> Itinerary:
    """Text does not say whether a walk's length is that of its path, so each is measured again."""
    measured = {}
    for item, start, end in walks_in(itinerary, trip):
        walk = trip.walk(start, end)
        if walk and walk.path:
            found = {"source": walk.source, "km": round(walk.length_km, 3), "path": walk.path}
            measured[id(item)] = item.model_copy(update=found | {"lat": end.lat, "lon": end.lon})
    days = (
        Day(date=day.date, items=tuple(measured.get(id(item), item) for item in day.items)) for day in itinerary.days
    )
    return Itinerary.of(days, itinerary.currency) if measured else itinerary


def _item(mention: PlanEntry, trip: Trip, date: dt.date, *, loose: bool, dated: bool) -> Item:
    if mention.kind == "transfer":
        return _transfer(mention, trip, date)
    item = _leg(mention, trip, date, loose=loose, dated=dated) if mention.kind == "leg" else _stop(mention, trip, date)
    return item.model_copy(update={"line": mention.line or None, "quote": mention.quote or None})


def _transfer(mention: PlanEntry, trip: Trip, date: dt.date) -> Item:
    city = trip.world.cities.get(mention.city or "")
    zone, mode = city.zone if city else None, "walk" if mention.name.startswith("Walk") else "ride"
    if mention.name.startswith("Transit") and trip.world.verify_rides:
        mode = "transit"
    fields = {"kind": "transfer", "name": mention.name, "city": mention.city, "mode": mode, "km": mention.km}
    return with_its_fare(Item.model_validate({**fields, "zone": zone, **_times(mention, date, zone)}), trip)


def _in_clock_order(items: list[Item]) -> list[Item]:
    """Only where every stop has a time, as when a plan lists a day's meals after its sights."""
    stops = [item for item in items if item.kind != "stay"]
    if not all(item.start and item.kind not in ("leg", "transfer") for item in stops):
        return items
    return sorted(items, key=lambda item: item.start.replace(tzinfo=None) if item.start else dt.datetime.max)


def _times(mention: PlanEntry, date: dt.date, zone: str | None) -> dict[str, dt.datetime | None]:
    minutes = {"start": mention.start, "end": mention.end}
    return {name: None if minute is None else instant(date, minute, zone) for name, minute in minutes.items()}


def _stop(mention: PlanEntry, trip: Trip, date: dt.date) -> Item:
    place = mention.place
    city = trip.world.cities.get(place.city if place else mention.city or "")
    zone = city.zone if city else None
    why = mention.part and mention.part.capitalize()
    fields: dict[str, object] = {
        "kind": mention.kind,
        "meal": mention.meal,
        "why": why,
        "part": mention.part,
        **_times(mention, date, zone),
    }
    if _BOOKED.search(mention.quote):  # a repair moves other stops round it
        fields["pinned"] = True
    if place:
        return place_item(trip, place, **fields)
    unknown = {"name": mention.name, "city": mention.city, "zone": zone, "unidentified": mention.is_vague}
    is_private = mention.is_vague or mention.kind == "event"  # so only the traveller can say what it costs
    return Item.model_validate(unknown | fields | {"cost": mention.cost if is_private else None})


def _same_number(said: str, leg: Leg) -> bool:
    """Either half of a paired number will do, and so will 123 for ICE 123."""
    theirs = {fold(part).replace(" ", "") for part in (leg.number or "").split("/")}
    theirs |= {number.lstrip("abcdefghijklmnopqrstuvwxyz") for number in theirs if said.isdigit()}
    return any(fold(part).replace(" ", "") in theirs - {""} for part in said.split("/"))


def _rows_meant(mention: PlanEntry, ways: list[Leg]) -> list[Leg]:
    """By the service's number, or else by its time, or else the road."""
    timetabled = [leg for leg in ways if leg.depart is not None]
    said = f" {fold(mention.quote)} "
    named = [leg for leg in timetabled if leg.number and not leg.number.isdigit() and f" {fold(leg.number)} " in said]
    if named:
        return named
    if mention.number:
        return [leg for leg in timetabled if _same_number(mention.number, leg)]
    on_time = [leg for leg in timetabled if leg.depart == mention.start]
    return on_time or [leg for leg in ways if leg.depart is None and mention.mode]


def _unlikeness(leg: Leg, mention: PlanEntry, date: dt.date) -> tuple[bool, ...]:
    """A train may call at several stations of one city, which only its times tell apart."""
    ends_then = leg.arrive is not None and mention.end is not None and (leg.arrive - mention.end) % DAY == 0
    return not leg.runs_on(date), leg.depart != mention.start, not ends_then


def _leg(mention: PlanEntry, trip: Trip, date: dt.date, *, loose: bool, dated: bool) -> Item:
    if mention.continues and mention.start is not None:  # it may leave on a later day than it is listed under
        days_later, start = divmod(mention.start, DAY)
        mention, date = replace(mention, start=start), date + dt.timedelta(days=days_later)
    ends, timetable = (mention.origin or "", mention.destination or ""), trip.world.timetable
    link = [*trip.world.links.get(ends, ()), *(timetable.direct(*ends, date, any_station=True) if timetable else ())]
    ways = [leg for leg in link if mention.mode in (None, leg.mode)]
    timetabled = any(leg.depart is not None for leg in ways)
    found = _rows_meant(mention, ways)
    leg = min(found, key=lambda leg: _unlikeness(leg, mention, date), default=None)
    zone = city.zone if (city := trip.world.towns.get(mention.origin or "")) else None
    if leg and (dated or leg.runs_on(date)):
        depart = leg.depart if leg.depart is not None else mention.start
        item = leg_item(trip, make_passage(trip, leg, depart or 0, date), date)
        if depart is None:
            return item.model_copy(update={"start": None, "end": None})
        return item if mention.start is None else item.model_copy(update={"start": instant(date, mention.start, zone)})
    claims_a_row = dated and timetabled and (mention.number or (mention.mode and mention.start is not None))
    unidentified = (loose and not claims_a_row) or not dated
    route = ("from", mention.origin or "somewhere", "to", mention.destination or "somewhere")
    return Item(
        kind="leg",
        name=" ".join(filter(None, ((mention.mode or "travel").capitalize(), mention.number, *route))),
        city=mention.destination,
        start=_times(mention, date, zone)["start"],
        zone=zone,
        mode=mention.mode,
        number=mention.number,
        origin=mention.origin,
        destination=mention.destination,
        why=_UNIDENTIFIED if unidentified else None,
        unidentified=unidentified,
    )


def misquoted(outline: Outline, trip: Trip, itinerary: Itinerary) -> Iterator[str]:
    """Each price that the plan states and the data contradicts."""
    legs = iter(itinerary.items("leg"))
    for mention in outline.mentions():
        row: Place | Leg | None = mention.place
        name = mention.name
        if mention.kind == "leg":
            item = next(legs)
            row, name = trip.world.legs.get(item.source or ""), item.name
        price = row.price if row else None
        if mention.price is not None and price and not price.estimated:
            true = from_cents(price.cents)
            if abs(true - mention.price) >= 1:
                yield f"{name} costs {format_money(true, price.currency)}, not {mention.price:,.2f}"
