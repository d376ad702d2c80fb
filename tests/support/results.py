"""Small results, made without the planner."""

import datetime as dt
from decimal import Decimal

from triflow_graph.domain.clock import instant
from triflow_graph.domain.itinerary import Check, Day, Item, Itinerary, TransferStep
from triflow_graph.domain.money import Rate
from triflow_graph.domain.places import Dataset
from triflow_graph.domain.quotes import Party, Quote
from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Result
from triflow_graph.domain.weather import DayWeather

FIRST_DAY = dt.date(2027, 3, 27)
FORMATS = ("json", "md", "html", "ics", "gpx", "kml", "csv")


def item(name, kind="visit", day=0, hour=10, hours=1, zone="Europe/Berlin", **fields):
    date = FIRST_DAY + dt.timedelta(days=day)
    start, end = (instant(date, round(at * 60), zone) for at in (hour, hour + hours))
    facts = {"city": "Aachen", "source": f"test:{name}", "start": start, "end": end, "zone": zone, "cost": 10}
    return Item(kind=kind, name=name, **{**facts, "lat": 50.77 + hour / 1000, "lon": 6.08 + hours / 1000, **fields})


def itinerary(*days):
    return Itinerary.of((Day(date=FIRST_DAY + dt.timedelta(days=n), items=one) for n, one in enumerate(days)), "EUR")


def result(*days, asked=(), **fields):
    """`days` are lists of items, and `asked` overrides fields of the request."""
    request = Request(**{"destinations": ["Aachen"], "start": FIRST_DAY, "days": len(days), **dict(asked)})
    return Result(
        **{"status": "planned", "message": "A trip.", "request": request, "itinerary": itinerary(*days), **fields}
    )


def no_plan(**fields):
    return Result(**{"status": "infeasible", "message": "It cannot be done.", **fields})


def over_budget():
    """A hotel of 32,000 yen at 160 to the euro and a dinner of 30 euros, on a budget of 200."""
    return result(
        [
            item("Soba House", "meal", hour=19, meal="dinner", cost=30, estimated=True, why="Near the hotel"),
            item("Hotel Sakura", "stay", hour=21, hours=12, cost=200),
        ],
        [item("Old Shrine", day=1, cost=None)],
        asked={"budget": 200, "currency": "EUR"},
        status="violations",
        checks=[Check(rule="budget", verdict="fail", message="over by 30.00 EUR")],
        confirm=["A room at Hotel Sakura."],
        rates=[Rate(base="EUR", quote="JPY", rate=Decimal(160), date=dt.date(2027, 3, 1))],
        sources=[Dataset(id="test", attribution="© Test mappers", licence="ODbL", date=dt.date(2026, 11, 5))],
    )


def saying_everywhere(text):
    """Every field that users, guides, feeds or services can fill holds `text`."""
    from triflow_graph.domain.changes import Change
    from triflow_graph.domain.result import Alternative
    from triflow_graph.domain.trace import Usage

    fields = ("city", "why", "source", "origin", "destination", "number", "address", "url", "description")
    words = dict.fromkeys(fields, text)
    fetched = dt.datetime(2027, 1, 1, tzinfo=dt.UTC)
    words["quoted"] = Quote(source=text, fetched=fetched, expires=fetched, total=1, currency="EUR", party=Party())
    day = [item(text, kind, hour=9 + n, **words) for n, kind in enumerate(("leg", "transfer", "visit", "meal", "stay"))]
    signs = dict.fromkeys(("line", "direction", "origin", "destination"), text)
    ride = TransferStep(mode="metro", start=day[1].start, end=day[1].end, km=1, **signs)
    day[1] = day[1].model_copy(update={"mode": "transit", "steps": (ride,)})
    day[2] = day[2].model_copy(update={"hours": text})
    plain = result(day, asked={"destinations": [text], "wishes": [text], "must_see": [text]})
    weather = DayWeather(city=text, date=FIRST_DAY, source=text).model_copy(update={"summary": text})
    days = tuple(one.model_copy(update={"weather": weather}) for one in plain.itinerary.days)
    plain = plain.model_copy(update={"itinerary": plain.itinerary.model_copy(update={"days": days})})
    lists = dict.fromkeys(("unhandled", "conflict", "questions", "assumptions", "unmet", "confirm"), (text,))
    return plain.model_copy(
        update=lists
        | {
            "message": text,
            "agents": text,
            "policy": text,
            "checks": (Check(rule=text, verdict="fail", message=text),),
            "changes": (Change(kind="added", text=text, cost=Decimal(1)),),
            "alternatives": (Alternative(change=text, itinerary=plain.itinerary, request=plain.request),),
            "sources": (Dataset(id=text, attribution=text, licence=text, url=text),),
            "rates": (Rate(base="EUR", quote="JPY", rate=Decimal(160), date=FIRST_DAY, source=text),),
            "usage": Usage(fallbacks=(text,)),
        }
    )


def saved(one, folder, extension):
    path = folder / f"trip.{extension}"
    one.save(path)
    return path.read_bytes().decode("utf-8-sig")
