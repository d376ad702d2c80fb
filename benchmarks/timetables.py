"""Sizes and speeds of timetables, and the router beside cafein's.

python benchmarks/timetables.py WORLD [--cafein PYTHON] [--cities CSV] [--keep FOLDER] [PART ...]

WORLD has gtfs/ and osm/ with the files that are named below. PYTHON is an interpreter that has cafein 0.29, and CSV
has places in German cities. The parts are plans, stations and doors; the default is all.
"""

import argparse
import datetime as dt
import json
import random
import resource
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import numpy as np
import timetables_generated
from travelplanner_setup import run_command

from triflow_graph import plan
from triflow_graph.domain.facts import Moving
from triflow_graph.domain.hops import WALKING_KMH
from triflow_graph.domain.places import Point
from triflow_graph.tools.pack import open_pack
from triflow_graph.tools.pack.streets import sheets_in
from triflow_graph.tools.pack.travel import walking_in
from triflow_graph.travel.timetable.changes import Interchanges
from triflow_graph.travel.timetable.departures import Departures, Riding
from triflow_graph.travel.timetable.network import TownNetwork
from triflow_graph.travel.timetable.ragged import Array
from triflow_graph.travel.timetable.router import Rounds, Waiting
from triflow_graph.travel.timetable.typical import TypicalTimes

SIZE, RIDES, WALK_MINUTES = 100, 4, 15
WISHES = ("", ", we like art", ", with two children", ", no taxis", ", packed pace", ", we like history and parks")


class Town(NamedTuple):
    name: str
    feed: Path
    at: dt.datetime
    hours: int  # longer journeys are not compared
    streets: Path | None = None


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder = options, folder
        gtfs, osm = options.world / "gtfs", options.world / "osm"
        self.new_york = Town(
            "New York",
            gtfs / "new-york-subway-2018.zip",
            dt.datetime(2018, 9, 18, 10),
            2,
            osm / "new-york-midtown.osm.pbf",
        )
        self.porto = Town(
            "Porto", gtfs / "porto-metro-2025.zip", dt.datetime(2026, 5, 12, 10), 2, osm / "porto-streets.osm.pbf"
        )
        self.germany = Town("Germany", gtfs / "db-fernverkehr-2019.zip", dt.datetime(2019, 5, 14, 7), 14)
        self.generated = Town("Gridburg", folder / "generated", dt.datetime(2027, 5, 11, 10), 2)

    def pack(self, town: Town) -> Path:
        """Made once."""
        pack = self.folder / f"{town.name}.pack"
        if pack.exists():
            return pack
        self._add_places(town, pack)
        if town.streets:
            run_command("data", "import", "osm", town.streets, "--city", town.name, "--into", pack)
        before = pack.stat().st_size
        cost = run_command("data", "import", "gtfs", town.feed, "--into", pack)
        after = pack.stat().st_size
        print(
            f"{town.name}: the import takes {cost.cpu_seconds:.1f} s of CPU and {cost.peak_megabytes:.0f} MB, "
            f"and adds {(after - before) / 1e6:.1f} MB to make a pack of {after / 1e6:.1f} MB."
        )
        return pack

    def _add_places(self, town: Town, pack: Path) -> None:
        places = self.folder / "places.csv"
        if town is self.new_york:
            mapped = self.options.world / "osm" / "manhattan-2023.json"
            run_command("data", "import", "osm", mapped, "--city", town.name, "--into", pack)
            return
        if town is self.generated:
            timetables_generated.write_feed(town.feed)
            timetables_generated.write_places(places)
        elif town is self.germany and self.options.cities:
            places = self.options.cities
        else:
            where = "Porto,41.15,-8.61" if town is self.porto else "Frankfurt,50.11,8.68"
            places.write_text(f"kind,name,city,lat,lon\nsight,Centre,{where}\n")
        run_command("data", "import", "csv", places, "--into", pack)

    def beside_cafein(self, what: str, town: Town, ours: Array, cpu: float, **job: Any) -> None:
        """`ours` has seconds, and is infinite where there is no way."""
        print(f"{town.name}, {what}: our matrix takes {cpu:.2f} s of CPU.")
        if not self.options.cafein:
            return
        file = self.folder / "job.json"
        usual = {"feed": str(town.feed), "departure": str(town.at), "rides": RIDES, "build": {}, "search": {}}
        file.write_text(json.dumps(usual | job))
        subprocess.run(
            [self.options.cafein, "-W", "ignore", Path(__file__).with_name("timetables_cafein.py"), file], check=True
        )
        answer = json.loads(file.read_text())
        theirs, apart = np.array(answer["seconds"], dtype=float), ~np.eye(SIZE, dtype=bool)
        we_reach, they_reach = ((seconds <= town.hours * 3600) & apart for seconds in (ours, theirs))
        gaps = np.abs(ours - theirs)[we_reach & they_reach] / 60
        print(
            f"  cafein takes {answer['matrix']:.2f} s, after {answer['build']:.1f} s to build. Of {len(gaps):,} pairs, "
            f"{(gaps == 0).mean():.1%} are equal; the median gap is {np.median(gaps):.1f} min, and the 90th percentile "
            f"{np.percentile(gaps, 90):.1f}. Only we reach {(we_reach & ~they_reach).sum()}, and only it "
            f"{(they_reach & ~we_reach).sum()}."
        )

    def stations(self, town: Town) -> None:
        """By cafein's rules: a change is made within a station and takes no time, and every stop may be used."""
        whole = open_pack(self.pack(town)).timetable
        calls = whole.calls.copy()
        calls["boards"] = calls["alights"] = True
        timetable = replace(whole, transfers=whole.transfers[:0], calls=calls)
        riding = Riding(vehicles=None, changes=RIDES - 1, change_minutes=0, change_km=0)
        stops = np.array(random.Random(0).choices(timetable.stops_of(riding.allows), k=SIZE))
        changes, longest = Interchanges.of(timetable, riding), town.hours * 3600

        started = time.process_time()
        departures = Departures(timetable, town.at.replace(tzinfo=ZoneInfo(timetable.lines[0].zone)), longest, riding)
        waiting = Waiting(np.arange(SIZE), stops, np.zeros(SIZE, dtype=int))
        arrivals = np.full((SIZE, len(timetable.stops)), np.inf)
        for reached in Rounds(departures, waiting, np.full(SIZE, longest)).reached:
            np.minimum.at(arrivals, (reached.search, reached.stop), reached.time)
        beside, ends = changes.leaving(stops)
        by_any_platform = arrivals[:, changes.destination[beside]] + changes.seconds[beside]
        ours = np.column_stack([by_any_platform[:, ends == end].min(axis=1) for end in range(SIZE)])
        ours[stops[:, None] == stops] = 0
        cpu = time.process_time() - started

        found, origins = changes.leaving(np.arange(len(timetable.stops)))
        pairs = zip(origins.tolist(), changes.destination[found].tolist(), changes.seconds[found].tolist(), strict=True)
        ids = [stop.id for stop in timetable.stops]
        footpaths = [(ids[a], ids[b], seconds, 0.0) for a, b, seconds in pairs if a != b]
        self.beside_cafein("stop to stop", town, ours, cpu, stops=[ids[stop] for stop in stops], footpaths=footpaths)

    def doors(self, town: Town) -> None:
        """By our own rules, which leave a minute to board and two to change. A walk of up to 15 minutes also counts."""
        pack = open_pack(self.pack(town))
        timetable, walking, dice = pack.timetable, walking_in(pack), random.Random(0)
        (sheet,) = sheets_in(pack)
        south, west, north, east = sheet.bounds
        near = [(lat, lon) for lat, lon in timetable.positions.tolist() if south < lat < north and west < lon < east]
        spots = [[one + dice.uniform(-0.003, 0.003) for one in dice.choice(near)] for _ in range(SIZE)]
        points = [Point(name="", lat=lat, lon=lon) for lat, lon in spots]

        started = time.process_time()
        network, middle = TownNetwork(timetable, walking, Moving()), Point(name="", lat=near[0][0], lon=near[0][1])
        times = TypicalTimes(network, [town.at.time()])
        times.between(middle, middle, town.at.date(), 0)
        print(f"{town.name}: the streets and the day take {time.process_time() - started:.1f} s of CPU to build.")

        started = time.process_time()
        ridden = times.minutes(points, points, town.at.date(), thorough=True)
        ours = np.fmin(ridden, walking.minutes(points, points, Moving(), WALK_MINUTES)) * 60
        cpu = time.process_time() - started

        walks = {"walking_speed_kmph": WALKING_KMH, "max_walking_time": WALK_MINUTES}
        build = {"osm_pbf": str(town.streets), "street_modes": [], **walks}
        self.beside_cafein("door to door", town, ours, cpu, points=spots, build=build, search=walks)

    def plans(self, town: Town) -> None:
        """In a new process, so that its memory is the plans' own."""
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            (first, *later), megabytes = pool.submit(_plan_some, self.pack(town), town).result()
        print(
            f"{town.name}, three days: {first:.1f} s of CPU for the first plan. Then {len(later)} others "
            f"take {statistics.median(later):.1f} s at the median and {max(later):.1f} s at most. "
            f"Peak: {megabytes} MB."
        )


def _plan_some(pack: Path, town: Town) -> tuple[list[float], int]:
    seconds = []
    for number, wish in enumerate(WISHES):
        start, started = town.at.date() + dt.timedelta(days=4 * number), time.process_time()
        result = plan(f"Three days in {town.name} from {start}{wish}", data=pack, today=town.at.date())
        seconds.append(time.process_time() - started)
        if result.status != "planned":
            raise RuntimeError(result.message)
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", type=Path)
    parser.add_argument("parts", nargs="*", default=["plans", "stations", "doors"])
    parser.add_argument("--cafein")
    parser.add_argument("--cities", type=Path)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, options.keep or Path(scratch))
        bench.folder.mkdir(exist_ok=True)
        towns = (bench.new_york, bench.porto, bench.germany, bench.generated)
        for town in towns:
            bench.pack(town)
        work = {  # a new process inherits its parent's peak of memory, so those that start one come first
            "plans": [(bench.plans, bench.new_york), (bench.plans, bench.generated)],
            "stations": [(bench.stations, town) for town in towns],
            "doors": [(bench.doors, bench.new_york), (bench.doors, bench.porto)],
        }
        for measure, town in (job for part, jobs in work.items() if part in options.parts for job in jobs):
            measure(town)


if __name__ == "__main__":
    main()
