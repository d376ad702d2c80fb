"""Results in ChinaTravel's plan format."""

import datetime as dt
import math
from collections.abc import Iterator

from triflow_graph.bench.chinatravel.sandbox import Json, Sandbox, running_clock, yuan
from triflow_graph.domain.clock import DAY, wall_minute
from triflow_graph.domain.itinerary import Day, Item
from triflow_graph.domain.places import Leg
from triflow_graph.domain.result import Result
from triflow_graph.tools.importers.chinatravel.glossary import CHINESE_NAMES
from triflow_graph.tools.pack.reader import Pack
from triflow_graph.travel.tariff import TAXI_SEATS, TownMode

_MODES: dict[str | None, TownMode] = {"walk": "walk", "transit": "metro", "ride": "taxi"}


def official_plan(result: Result, pack: Pack) -> Json | None:
    """None without a plan, or with one that is not a return trip to one of the sandbox's cities."""
    request, itinerary = result.request, result.itinerary
    if request is None or itinerary is None or len(request.destinations) != 1:
        return None
    if not CHINESE_NAMES.keys() >= {request.origin, *request.destinations}:
        return None
    writer = _Writer(Sandbox.of(pack, request.destinations[0]), request.people)
    return {
        "people_number": request.people,
        "start_city": CHINESE_NAMES[request.origin or ""],
        "target_city": CHINESE_NAMES[request.destinations[0]],
        "itinerary": [
            {"day": number, "activities": list(writer.activities(day))} for number, day in enumerate(itinerary.days, 1)
        ],
    }


def _minute(moment: dt.datetime | None, date: dt.date) -> int:
    return wall_minute(moment, date) if moment else 0


class _Writer:
    """The traveller's own places and events have no place in the format, so a hop leads on from the last row."""

    def __init__(self, sandbox: Sandbox, people: int) -> None:
        self._sandbox, self._people = sandbox, people
        self._here: str | None = None

    def activities(self, day: Day) -> Iterator[Json]:
        transfer = None
        for item in day.items:
            if item.kind == "transfer":
                transfer = item
            elif activity := self._leg(item) if item.kind == "leg" else self._stop(item, day.date):
                goal = activity.get("position") or activity["start"]
                yield activity | {"transports": self._transports(transfer, goal, day.date)}
                self._here, transfer = activity.get("position") or activity["end"], None

    def _tickets(self, price: float) -> Json:
        return {"price": price, "cost": round(price * self._people, 2), "tickets": self._people}

    def _leg(self, item: Item) -> Json | None:
        legs = self._sandbox.legs(item.origin or "", item.destination or "")
        leg: Leg | None = next((leg for leg in legs if leg.id == item.source), None)
        if not (leg and leg.start and leg.end):
            return None
        kind, key = ("train", "TrainID") if leg.mode == "train" else ("airplane", "FlightID")
        times = {"start_time": f"{item.start:%H:%M}", "end_time": f"{item.end:%H:%M}"}
        route = {"type": kind, key: leg.number, "start": leg.start.name, "end": leg.end.name}
        return route | times | self._tickets(yuan(leg))

    def _stop(self, item: Item, date: dt.date) -> Json | None:
        place = self._sandbox.points.get(item.name)
        if place is None or item.kind == "event":
            return None
        start, end, price = _minute(item.start, date), _minute(item.end, date), yuan(place)
        if item.kind == "stay":
            rooms = round(float(item.cost or 0) / price) if price else math.ceil(self._people / 2)
            end = DAY if start < DAY else max(end, start + 1)  # by the format's custom, a night ends with its day
            kind, details = "accommodation", {"cost": round(price * rooms, 2), "rooms": rooms, "room_type": place.beds}
        elif item.kind == "visit":
            kind, details = "attraction", self._tickets(price)
        elif item.meal in ("breakfast", "lunch", "dinner"):
            kind, details = item.meal, {"cost": round(price * self._people, 2)}
        else:
            return None
        times = {"start_time": running_clock(start), "end_time": running_clock(end)}
        return {"type": kind, "position": place.name, **times, "price": price, **details}

    def _transports(self, transfer: Item | None, goal: str, date: dt.date) -> list[Json]:
        if transfer is None or self._here in (None, goal):
            return []
        way = (self._here or "", goal)
        minute = _minute(transfer.start, date)
        segments = self._sandbox.transports(*way, _MODES[transfer.mode], minute)
        for segment in segments:
            if segment["mode"] == "taxi":
                cars = math.ceil(self._people / TAXI_SEATS)
                segment |= {"cost": round(segment["price"] * cars, 2), "cars": cars}
            else:
                segment |= self._tickets(segment["price"]) if segment["mode"] == "metro" else {"cost": 0}
        return segments
