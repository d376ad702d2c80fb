"""Import and planning with SYNTHETIC flights: a table of the real one's size, and a dense one. Also a long trip."""

import csv
import datetime as dt
import random
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, permutations
from pathlib import Path
from statistics import median

from travelplanner_setup import Timed, count_right, options_for, parser_for, prepared, run_command, timed_plan

from triflow_graph.bench.travelplanner.queries import Labels, Query
from triflow_graph.domain.clock import DAY, clock_text
from triflow_graph.domain.places import km_between
from triflow_graph.tools.importers.archive import Archive
from triflow_graph.tools.importers.travelplanner import FLIGHT_COLUMNS
from triflow_graph.tools.pack.reader import Pack, open_pack

FLIGHTS = "clean_Flights_2022.csv"
OTHER_FILES = (
    "attractions.csv",
    "citySet_with_states.txt",
    "clean_accommodations_2022.csv",
    "clean_restaurant_2022.csv",
    "distance.csv",
)
ROUTES = 6000
DENSE_FLIGHTS_A_DAY = 4
LONG_TRIPS = (("Denver", "Texas"), ("Phoenix", "California"), ("Atlanta", "Florida"))

Slot = tuple[str, str, dt.date]  # a flight's origin, destination and date


def hub_and_spoke(pack: Pack, real: Sequence[Sequence[str]], count: int, dice: random.Random) -> Iterator[Slot]:
    """Through all of 2022. A city is as busy as the real flights suggest, so most routes touch a hub."""
    traffic = Counter(chain(pack.cities, *(row[6:8] for row in real)))
    pairs = sorted(permutations(pack.cities, 2), key=lambda pair: -traffic[pair[0]] * traffic[pair[1]])[:ROUTES]
    weights = [traffic[origin] * traffic[destination] for origin, destination in pairs]
    for day in range(365):
        date = dt.date(2022, 1, 1) + dt.timedelta(days=day)
        yield from ((*pair, date) for pair in dice.choices(pairs, weights, k=(count + day) // 365))


def dense(pack: Pack, trips: Iterable[Labels]) -> Iterator[Slot]:
    """Between every two cities that a trip could use, on each of its days."""
    slots: set[Slot] = set()
    for trip in trips:
        cities = {name for name, city in pack.cities.items() if trip.destination in (name, city.region)}
        dates = [(trip.start or dt.date.min) + dt.timedelta(days=day) for day in range(trip.days)]
        slots |= {(a, b, date) for a, b in permutations(cities | {trip.origin}, 2) for date in dates}
    return (slot for slot in sorted(slots) for _ in range(DENSE_FLIGHTS_A_DAY))


def flights(pack: Pack, slots: Iterable[Slot], dice: random.Random) -> Iterator[Sequence[object]]:
    miles = {
        (a, b): int((km_between(pack.cities[a], pack.cities[b]) or 800) / 1.609)
        for a, b in permutations(pack.cities, 2)
    }
    clocks = [clock_text(minute) for minute in range(DAY)]
    for number, (origin, destination, date) in enumerate(slots, 10_000_000):
        far = miles[origin, destination]
        leaves, minutes, price = (
            300 + int(1080 * dice.random()),
            35 + far // 8,
            20 + int(far * (0.1 + 0.2 * dice.random())),
        )
        times = clocks[leaves], clocks[(leaves + minutes) % DAY], f"{minutes // 60} hours {minutes % 60} minutes"
        yield f"F{number}", price, *times, date, origin, destination, f"{far}.0"


def import_with(rows: Iterable[Sequence[object]], database: Archive, pack: Path) -> Path:
    """Imports the database with these flights, in a process of its own so that its memory can be measured."""
    folder = pack.with_suffix("")
    folder.mkdir()
    for name in OTHER_FILES:
        with database.open(name) as stream:
            (folder / name).write_bytes(stream.read())
    with (folder / FLIGHTS).open("w", encoding="utf-8", newline="") as table:
        csv.writer(table).writerows(chain([FLIGHT_COLUMNS], rows))
    cost = run_command("data", "import", "travelplanner", folder, "--into", pack)
    shutil.rmtree(folder)
    print(
        f"Import of {open_pack(pack).leg_counts()['flight']:,} flights ({pack.stem}): {cost.seconds:.1f} s "
        f"(CPU {cost.cpu_seconds:.1f}), peak {cost.peak_megabytes:.0f} MB, pack {pack.stat().st_size / 1e6:.0f} MB",
        flush=True,
    )
    return pack


def long_trip(origin: str, state: str) -> Query:
    text = f"A 14-day trip from {origin} to 5 cities in {state}, March 4th to March 17th, 2022, 2 people, $12,000."
    return Query(text, Labels(origin, state, days=14, cities=5, people=2, budget=1_200_000, start=dt.date(2022, 3, 4)))


def compare(title: str, queries: Sequence[Query], packs: Sequence[Path]) -> None:
    runs: dict[Path, list[Timed]] = {pack: [] for pack in packs}
    for turn, query in enumerate(queries):
        first = turn % len(packs)  # each pack takes its turn at warming the caches that they share
        for pack in (*packs[first:], *packs[:first]):
            runs[pack].append(timed_plan(query.text, options_for(pack)))
    usual = median(run.seconds for run in runs[packs[0]])
    for pack, timed in runs.items():
        seconds, cpu = [run.seconds for run in timed], median(run.cpu_seconds for run in timed)
        print(
            f"{title}, {pack.stem}: {count_right(queries, timed, pack)} of {len(queries)} right; median "
            f"{median(seconds):.3f} s (CPU {cpu:.3f}), {median(seconds) / usual:.2f} times; most {max(seconds):.2f} s"
        )


def main() -> None:
    parser = parser_for(__doc__, every=3)
    parser.add_argument("--flights", type=int, default=3_800_000, help="rows in the full-size table (%(default)s)")
    arguments = parser.parse_args()
    with prepared(arguments) as (given, queries):
        database, pack, dice = Archive(arguments.database), open_pack(given), random.Random(0)
        real = [cells for _, cells in database.rows(FLIGHTS, FLIGHT_COLUMNS)]
        long_trips = [long_trip(*ends) for ends in LONG_TRIPS]
        tables = {
            "full-size": hub_and_spoke(pack, real, max(0, arguments.flights - len(real)), dice),
            "dense": dense(pack, (query.labels for query in (*queries, *long_trips) if query.labels)),
        }
        packs = [given]
        for name, slots in tables.items():
            packs.append(import_with(chain(real, flights(pack, slots, dice)), database, given.with_stem(name)))
        timed_plan(queries[0].text, options_for(given))  # loads the libraries
        compare("Queries", queries, packs)
        compare("14 days through 5 cities", long_trips, packs)


if __name__ == "__main__":
    main()
