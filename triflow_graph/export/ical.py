"""A plan as an iCalendar file. Times are in UTC, which every calendar shows rightly in any zone."""

import datetime as dt
import re
from urllib.parse import quote
from zoneinfo import ZoneInfo

from icalendar import Calendar, Event, vText

from triflow_graph.domain.itinerary import Item, Itinerary
from triflow_graph.domain.lineage import Lineage, Tracked, entries
from triflow_graph.domain.result import Result
from triflow_graph.export import wording
from triflow_graph.export.positions import position

_ONE_DAY = dt.timedelta(days=1)
_KEPT_IN_A_URL = "%/:?#[]@!$&'()*+,;="


class _Text(vText):
    """The library's own escaping turns a backslash before a capital N into a line break."""

    def to_ical(self) -> bytes:
        return re.sub(r"[\\;,]", r"\\\g<0>", self).replace("\n", r"\n").encode()


def to_ics(result: Result) -> str:
    plan = result.itinerary or Itinerary.of((), "")
    lineage = result.lineage or Lineage.first(result.request, plan)
    small_print, name = wording.small_print(result), _text(wording.title(result))
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//TriFlow//Trip plan//EN")
    calendar.add("name", name)
    calendar.add("x-wr-calname", name)
    calendar.add("description", _text(*small_print, *(f"Confirm: {line}" for line in result.confirm)))
    hops, weather = _hops(plan), {day.date: [wording.weather(day)] for day in plan.days if day.weather}
    for entry in entries(plan):
        event = _event(lineage, lineage.id_of(entry))
        _set_times(event, entry)
        details = _details(entry.item, plan.currency, *hops[id(entry.item)], wording.bed_titles(plan))
        _describe(event, entry.item, [*details, *weather.get(entry.date, ()), "", *small_print])
        calendar.add_component(event)
    # An import never deletes an entry; it can only cancel one.
    for one, date in lineage.dropped.items():
        event = _event(lineage, one)
        event.add("summary", "No longer in the plan")
        event.add("dtstart", date)
        event.add("status", "CANCELLED")
        event.add("transp", "TRANSPARENT")
        calendar.add_component(event)
    return str(calendar.to_ical().decode())


def _text(*lines: str) -> vText:
    return _Text("\n".join(map(wording.printable, lines)))


def _event(lineage: Lineage, entry_id: str) -> Event:
    event = Event()
    event.add("uid", _text(f"{lineage.trip}-{entry_id}@triflow"))
    event.add("sequence", lineage.revision)
    event.add("dtstamp", dt.datetime.now(dt.UTC).replace(microsecond=0))
    return event


def _instant(moment: dt.datetime, zone: str | None) -> dt.datetime:
    """A time whose zone is unknown stays floating: the same wall clock wherever it is read."""
    try:
        if moment.tzinfo is None and zone:
            moment = moment.replace(tzinfo=ZoneInfo(zone))
        return moment.astimezone(dt.UTC) if moment.tzinfo else moment
    except (KeyError, ValueError, OSError, OverflowError):
        return moment.replace(tzinfo=None)


def _set_times(event: Event, entry: Tracked) -> None:
    item = entry.item
    if item.start is None:
        event.add("dtstart", entry.date)
        event.add("dtend", min(entry.date, dt.date.max - _ONE_DAY) + _ONE_DAY)
    else:
        start = _instant(item.start, item.zone)
        end = item.end and _instant(item.end, None if item.kind == "leg" else item.zone)
        event.add("dtstart", start)
        if end and (end.tzinfo is None) == (start.tzinfo is None) and end > start:
            event.add("dtend", end)
    if item.start is None or item.kind == "stay":
        event.add("transp", "TRANSPARENT")


def _describe(event: Event, item: Item, description: list[str]) -> None:
    lead = f"{wording.label(item)}: " if item.kind in ("meal", "stay") else ""
    event.add("summary", _text(lead + wording.full_name(item)))
    event.add("description", _text(*description))
    if where := _location(item):
        event.add("location", _text(where))
    if item.url:
        event.add("url", quote(item.url, safe=_KEPT_IN_A_URL, errors="replace"))
    if spot := position(item):
        event.add("geo", spot)


def _location(item: Item) -> str | None:
    """The name of an event is not that of a place."""
    if item.kind == "leg":
        return item.origin
    if item.kind == "event" and not item.address:
        return None
    name = None if item.kind == "event" else item.name
    return ", ".join(dict.fromkeys(filter(None, (name, item.address, item.city))))


def _hops(plan: Itinerary) -> dict[int, tuple[list[Item], list[Item]]]:
    """Transfers get no entry: each is told with the stop it leads to, or else with the day's last."""
    hops: dict[int, tuple[list[Item], list[Item]]] = {}
    for day in plan.days:
        pending: list[Item] = []
        onward: list[Item] = []
        for item in day.items:
            if item.kind == "transfer":
                pending.append(item)
            else:
                onward = []
                hops[id(item)], pending = (pending, onward), []
        onward += pending
    return hops


def _details(item: Item, currency: str, inward: list[Item], onward: list[Item], titles: wording.Titles) -> list[str]:
    lines = [wording.about(item), " · ".join(wording.particulars(item))]
    if cost := wording.price(item, currency):
        lines.append(f"Cost: {cost}{' (estimate)' * item.estimated}")
    if item.start:
        lines.append(f"Local time: {wording.times(item, item.start.date())}")
    for lead, hop in [
        *(("Getting there", one) for one in inward),
        *((f"Then, {wording.hop_name(one, titles)}", one) for one in onward),
    ]:
        leave = f"leave at {hop.start:%H:%M}" if hop.start else ""
        lines.append(f"{lead}: {', '.join(filter(None, (wording.hop_text(hop), leave, wording.price(hop, currency))))}")
        lines += [*wording.steps(hop, titles), hop.why or ""]
    return [line for line in lines if line]
