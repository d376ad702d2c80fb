"""TripTailor's weekly flights and daily trains as legs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from triflow_graph.domain.clock import DAY
from triflow_graph.domain.money import Price
from triflow_graph.domain.places import Leg, Point
from triflow_graph.tools.importers.triptailor.places import DATASET_ID, number, price

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_KEPT_COLUMNS = ("Airline", "Aircraft Type", "On-Time Performance", "Average Delay (minutes)")
FLIGHT_COLUMNS = (
    *("Departure City", "Arrival City", "Flight Number", "Departure Time", "Arrival Time", "Distance (km)", "Price"),
    *(f"{side} Airport{part}" for side in ("Departure", "Arrival") for part in ("", " Latitude", " Longitude")),
    *_KEPT_COLUMNS,
    *WEEKDAYS,
)
TRAIN_COLUMNS = (
    *("Train_Number", "Station_Number", "Station_Name", "Arrival_Time", "Departure_Time", "Running_Time"),
    *("Second_Class_Price", "First_Class_Price", "Latitude", "Longitude"),
)
_CLOCK = re.compile(r"([01]?\d|2[0-4]):([0-5]\d)(?::00)?")
_ELAPSED = re.compile(r"(?:(\d+) *(?::|h[a-z]*) *)?(?:(\d+)(?:\.0)? *(?:m[a-z]*)?)?")
_ROUNDING_MINUTES = 30


class TrainStop(NamedTuple):
    """Times are minutes of the day; `running` and the fares count from the train's first stop."""

    train: str
    order: float
    station: Point
    arrive: int | None
    depart: int | None
    running: int
    second_class: int
    first_class: int


def _clock(text: str) -> int:
    found = _CLOCK.fullmatch(text.strip())
    if found is None:
        raise ValueError(f"{text!r} is not a time")
    return (int(found[1]) * 60 + int(found[2])) % DAY


def _point(name: str, lat: str, lon: str) -> Point:
    return Point(name=name, lat=number(lat), lon=number(lon))


def flight(
    row: int, origin: str, destination: str, code: str, leaves: str, lands: str, km: str, fare: str, *rest: str
) -> Leg:
    airports, (airline, aircraft, punctuality, delay), days = rest[:6], rest[6:10], rest[10:]
    depart, cost = _clock(leaves), price(fare)
    minutes = (_clock(lands) - depart) % DAY  # the table has no next-day mark
    if cost is None:
        raise ValueError("the flight has no price")
    return Leg(
        id=f"{DATASET_ID}:flight/{row}",
        dataset=DATASET_ID,
        mode="flight",
        origin=origin,
        destination=destination,
        number=code,
        depart=depart,
        arrive=depart + minutes,
        minutes=minutes,
        weekdays=sum(bool(number(flag)) << day for day, flag in enumerate(days)),
        km=number(km),
        price=cost,
        start=_point(*airports[:3]),
        end=_point(*airports[3:]),
        extra=dict(zip(_KEPT_COLUMNS, (airline, aircraft, number(punctuality), number(delay)), strict=True)),
    )


def train_stop(
    _row: int, train: str, order: str, station: str, arrives: str, leaves: str, running: str, *rest: str
) -> TrainStop:
    arrive, depart = (_clock(text) if ":" in text else None for text in (arrives, leaves))
    elapsed = _ELAPSED.fullmatch(running.strip())
    minutes = int(elapsed[1] or 0) * 60 + int(elapsed[2] or 0) if elapsed else 0
    second, first = (fare.cents if fare else 0 for fare in map(price, rest[:2]))
    return TrainStop(train, float(order), _point(station, *rest[2:]), arrive, depart, minutes, second, first)


def trains(stops: Iterable[TrainStop], cities: Sequence[str], skipped: Counter[str]) -> Iterator[Leg]:
    """A leg for each pair of cities on a train. A city's stop is the first whose name holds the city's."""
    runs: dict[tuple[str, int], list[TrainStop]] = defaultdict(list)
    listed: Counter[tuple[str, float]] = Counter()
    for stop in stops:
        runs[stop.train, listed[stop.train, stop.order]].append(stop)  # a number may be listed again
        listed[stop.train, stop.order] += 1

    @cache
    def cities_at(station: str) -> list[str]:
        return [city for city in cities if city.lower() in station.lower()]

    for (train, repeat), run in runs.items():
        calls: dict[str, TrainStop] = {}
        for stop in _timed(sorted(run, key=lambda stop: stop.order)):
            for city in cities_at(stop.station.name):
                calls.setdefault(city, stop)
        for (origin, board), (destination, alight) in combinations(calls.items(), 2):
            if board.depart is None or alight.arrive is None or alight.arrive <= board.depart:
                skipped["a train journey with no times"] += board is not alight
                continue
            second, first = alight.second_class - board.second_class, alight.first_class - board.first_class
            # A fare of 0 past the first stop means that the class is not sold there.
            if not board.first_class and board.second_class:
                first = 0
            if second <= 0 and first <= 0:
                skipped["a train journey with no fare"] += 1
                continue
            minutes = alight.arrive - board.depart
            yield Leg(
                id=f"{DATASET_ID}:train/{train}{f'#{repeat + 1}' if repeat else ''}/{origin}/{destination}",
                dataset=DATASET_ID,
                mode="train",
                origin=origin,
                destination=destination,
                number=train,
                depart=board.depart % DAY,
                arrive=board.depart % DAY + minutes,
                minutes=minutes,
                price=Price(second if second > 0 else first, "CNY"),
                start=board.station,
                end=alight.station,
                extra={"Second_Class_Price": max(second, 0) / 100, "First_Class_Price": max(first, 0) / 100},
            )


def _timed(run: list[TrainStop]) -> Iterator[TrainStop]:
    """The stops with times counted from the first midnight, so that they rise through the nights."""
    start = now = run[0].depart or 0
    yield run[0]._replace(arrive=None)
    for stop in run[1:]:
        arrive = depart = None
        if stop.arrive is not None:
            now += (stop.arrive - now) % DAY
            # Clock times cannot show a gap of over a day between stops; the running time can.
            days, off = divmod(start + stop.running - now + _ROUNDING_MINUTES, DAY)
            now = arrive = now + DAY * (days if days > 0 and off <= 2 * _ROUNDING_MINUTES else 0)
        if stop.depart is not None:
            now = depart = now + (stop.depart - now) % DAY
        yield stop._replace(arrive=arrive, depart=depart)
