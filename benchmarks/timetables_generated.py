"""A made-up metropolis for timetables.py: its places, and a feed of five million stop times."""

import random
from collections.abc import Iterator
from pathlib import Path

SIDE, LINES, STOPS_A_LINE, TRIPS_A_WAY = 100, 250, 40, {"week": 110, "saturday": 80, "sunday": 60}
SOUTH, WEST, NORTH_STEP, EAST_STEP = 48.0, 11.0, 0.0027, 0.004  # a grid of stops, 300 m apart
_FIRST, _SPAN = 5 * 3600, 19 * 3600
_CALENDAR = """service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date
week,1,1,1,1,1,0,0,20270101,20271231
saturday,0,0,0,0,0,1,0,20270101,20271231
sunday,0,0,0,0,0,0,1,20270101,20271231
"""


def _line(dice: random.Random, stride: int) -> list[int]:
    """It wanders across the grid, mostly one way."""
    length = STOPS_A_LINE * stride
    along, across, is_turned = dice.randrange(SIDE - length + 1), dice.randrange(SIDE), dice.random() < 0.5
    stops = []
    for step in range(along, along + length, stride):
        across = min(SIDE - 1, max(0, across + dice.choice((-1, 0, 0, 0, 1))))
        stops.append(step * SIDE + across if is_turned else across * SIDE + step)
    return stops


def _calls(dice: random.Random, trip: str, stops: list[int], second: int) -> Iterator[str]:
    """Each trip has times of its own, so that nothing is saved by sharing them."""
    for order, stop in enumerate(stops):
        clock = f"{second // 3600}:{second // 60 % 60:02d}:{second % 60:02d}"
        yield f"{trip},{stop},{order},{clock},{clock}\n"
        second += dice.randrange(55, 75)


def write_feed(folder: Path) -> None:
    """One line in ten is a metro, which goes twice as far between stops."""
    dice = random.Random(0)
    folder.mkdir()
    stops = (
        f"{n},Stop {n},{SOUTH + n // SIDE * NORTH_STEP:.5f},{WEST + n % SIDE * EAST_STEP:.5f}\n" for n in range(SIDE**2)
    )
    routes = (f"{line},{line},{3 if line % 10 else 1}\n" for line in range(LINES))
    (folder / "agency.txt").write_text(
        "agency_name,agency_url,agency_timezone\nGrid,http://example.org,Europe/Berlin\n"
    )
    (folder / "calendar.txt").write_text(_CALENDAR)
    (folder / "stops.txt").write_text("stop_id,stop_name,stop_lat,stop_lon\n" + "".join(stops))
    (folder / "routes.txt").write_text("route_id,route_short_name,route_type\n" + "".join(routes))
    with (folder / "trips.txt").open("w") as trips, (folder / "stop_times.txt").open("w") as times:
        trips.write("route_id,service_id,trip_id\n")
        times.write("trip_id,stop_id,stop_sequence,arrival_time,departure_time\n")
        for line in range(LINES):
            out = _line(dice, 1 if line % 10 else 2)
            for way, calls in enumerate((out, out[::-1])):
                for service, count in TRIPS_A_WAY.items():
                    first = _FIRST + dice.randrange(_SPAN // count)
                    for number in range(count):
                        trip = f"{line}-{way}-{service}-{number}"
                        trips.write(f"{line},{service},{trip}\n")
                        times.writelines(_calls(dice, trip, calls, first + number * _SPAN // count))


def write_places(path: Path) -> None:
    """Most are near the middle."""
    dice = random.Random(0)
    rows = ["kind,name,city,lat,lon,price,currency,rating"]
    for kind, count, price in (("sight", 500, 12), ("restaurant", 2500, 25), ("lodging", 300, 110)):
        for number in range(count):
            north, east = (dice.gauss(SIDE / 2, SIDE / 10) for _ in range(2))
            where = f"{SOUTH + north * NORTH_STEP:.5f},{WEST + east * EAST_STEP:.5f}"
            rows.append(f"{kind},{kind.title()} {number},Gridburg,{where},{price},EUR,{dice.uniform(3, 5):.1f}")
    path.write_text("\n".join(rows))
