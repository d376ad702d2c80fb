"""Generates TripTailor's tables at their real size, and times the import and some plans.

python benchmarks/triptailor_size.py [--keep FOLDER]
"""

import argparse
import csv
import datetime as dt
import random
import statistics
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from triflow_graph import plan
from triflow_graph.domain.clock import DAY, clock_text
from triflow_graph.tools.importers.triptailor import legs, places
from triflow_graph.tools.importers.triptailor.importer import import_triptailor

SIGHTS, HOTELS, RESTAURANTS, FLIGHTS, TRAIN_STOPS = 5_622, 89_224, 422_120, 15_110, 28_832
CITIES = [f"{head}{tail}" for head in ("Bai", "Chen", "Dong", "Fei", "Gao", "Hua", "Jin", "Lan") for tail in "aeiou"]
CITIES = [f"{name}shan" for name in CITIES]
CENTRES = {city: (23 + index // 8 * 3.5, 104 + index % 8 * 2.2) for index, city in enumerate(CITIES)}
SHARES = [1 / (8 + index) for index in range(len(CITIES))]  # the largest city has six times the smallest's rows
THEMES = ("Museums", "Historical Sites", "Natural Scenery", "Parks", "Theme Parks", "Cultural Landmarks")
CUISINES = ("Hot Pot", "Snacks", "Sichuan Cuisine", "Seafood", "Barbecue", "Japanese", "Western", "Buffet", "Coffee")
GRADES = {"Economy": 150, "Midscale": 280, "Upscale": 480, "Luxury": 950}
LENGTHS = ("1-2 hours", "2-3 hours", "1-3 hours", "0.5-1 day", "Over 3 hours", "30-60 minutes", "1-2 days", "")
HOURS = (
    "Opens at 08:30-17:30(Admission ends at 17:00)",
    "Opens at 09:00-21:00",
    "Open year round, 24/7",
    "04/01-10/31 Opens at 08:00-18:00; 11/01-03/31 Opens at 08:30-17:00",
    "Opening hours TBD",
    "",
)
dice = random.Random(0)


def somewhere(count: int) -> Iterator[tuple[int, str, float, float]]:
    for number, city in enumerate(dice.choices(CITIES, SHARES, k=count)):
        spread = 4 if dice.random() < 0.005 else dice.choice((0.02, 0.05, 0.15))
        yield number, city, *(round(dice.gauss(middle, spread), 6) for middle in CENTRES[city])


def sights() -> Iterator[Sequence[object]]:
    for number, city, lat, lon in somewhere(SIGHTS):
        scores = (round(dice.uniform(3.5, 5), 1), round(dice.uniform(4, 10), 1), dice.choice(("", "4A", "5A")))
        about = ("; ".join(dice.sample(THEMES, 2)), "Worth a look", dice.choice(LENGTHS), "A line of text.\n" * 40)
        fee = dice.choice((0, 0, 30, 80))
        yield city, f"Sight {number}", number, *scores, fee, lat, lon, *about, dice.choice(HOURS)


def venues(count: int, what: str, kinds: dict[str, int]) -> Iterator[Sequence[object]]:
    names = list(kinds)
    for number, city, lat, lon in somewhere(count):
        kind, marks = dice.choice(names), (dice.randrange(2000), 80.0, 9.0, 8.1, 7.9, 8.4)
        cost = round(kinds[kind] * dice.lognormvariate(0, 0.5))
        yield city, f"{what} {number} ({city} Branch)", cost, kind, dice.randrange(6, 11) / 2, lat, lon, *marks


def flights() -> Iterator[Sequence[object]]:
    for number in range(FLIGHTS):
        ends, leaves = dice.sample(CITIES, 2), dice.randrange(360, 1380, 5)
        times = [clock_text(minute % DAY).removeprefix("0") for minute in (leaves, leaves + dice.randrange(70, 220))]
        airports = [cell for city in ends for cell in (f"{city} Airport", CENTRES[city][0] + 0.2, CENTRES[city][1])]
        days = [int(dice.random() < 0.8) for _ in range(7)]
        yield *ends, f"XX{number}", *times, 900, dice.randrange(400, 1200), *airports, "Air", "A320", 0.9, 12, *days


def train_stops() -> Iterator[Sequence[object]]:
    for number in range(TRAIN_STOPS // 8):
        start, running, fare = dice.randrange(330, 1200), 0, 0
        for order, city in enumerate(dice.sample(CITIES, 8), 1):
            arrives = "departure station" if order == 1 else clock_text((start + running) % DAY)
            leaves = "terminal station" if order == 8 else clock_text((start + running + 3 * (order > 1)) % DAY)
            train = f"G{number}" if number % 9 else f"G{number}/G{number + 10_000}"
            yield train, order, f"{city} Station", arrives, leaves, running, fare, fare * 1.5, *CENTRES[city]
            running, fare = running + dice.randrange(40, 110), fare + dice.randrange(40, 120)


def write(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerow(columns)
        csv.writer(stream).writerows(rows)


def generate(folder: Path) -> None:
    write(folder / "attractions.csv", places.SIGHT_COLUMNS, sights())
    write(folder / "accommodations.csv", places.VENUE_COLUMNS, venues(HOTELS, "Hotel", GRADES))
    write(folder / "restaurants.csv", places.VENUE_COLUMNS, venues(RESTAURANTS, "Kitchen", dict.fromkeys(CUISINES, 70)))
    write(folder / "Flight_Schedule.csv", legs.FLIGHT_COLUMNS, flights())
    write(folder / "Train_Schedule.csv", legs.TRAIN_COLUMNS, train_stops())


def time_plans(pack: Path) -> None:
    timings: dict[str, list[tuple[float, float]]] = {"first plan in a city": [], "next plan there": []}
    statuses = []
    for index in (39, 0, 4, 9, 14, 19, 24, 29, 34):
        for label, weekday in zip(timings, ("Monday", "Thursday"), strict=True):
            text = (
                f"I want a {2 + index % 6}-day trip from {CITIES[index - 3]} to {CITIES[index]}, departing on "
                f"{weekday} morning, with a budget of ¥7000. I prefer midscale hotels and restaurants with meal "
                "costs from ¥50 to ¥100. I'm interested in museums and natural scenery, and in food such as Hot Pot."
            )
            wall, processor = time.perf_counter(), time.process_time()
            result = plan(text, data=pack, model="", policy="triptailor", today=dt.date(2027, 2, 28))
            statuses.append(result.status)
            if index != 39:  # the first pair also pays for Python's imports
                timings[label].append((time.perf_counter() - wall, time.process_time() - processor))
    print(f"{statuses.count('planned')} of {len(statuses)} requests planned")
    for label, pairs in timings.items():
        wall, processor = ((statistics.median(values), max(values)) for values in zip(*pairs, strict=True))
        print("{}: median {:.2f} s, longest {:.2f} s (processor {:.2f} s, {:.2f} s)".format(label, *wall, *processor))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--keep", type=Path, help="write the tables and the pack here")
    kept = parser.parse_args().keep
    with tempfile.TemporaryDirectory() as scratch:
        folder = kept or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        generate(folder)
        wall, processor = time.perf_counter(), time.process_time()
        report = import_triptailor(folder, folder / "pack")
        print(", ".join(f"{count:,} {what}" for what, count in report.added.items()))
        print(f"import: {time.perf_counter() - wall:.1f} s (processor {time.process_time() - processor:.1f} s)")
        time_plans(folder / "pack")


if __name__ == "__main__":
    main()
