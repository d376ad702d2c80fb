"""What the streets cost: for each extract, its import, a matrix of walks, a plan of three days and its page.

python benchmarks/streets.py Aachen=aachen.osm.pbf Monaco=monaco.osm.pbf [--osrm URL]

Times are CPU seconds. With --osrm, which must serve the last extract on foot, its walks are compared with ours.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np

from triflow_graph import plan
from triflow_graph.domain.facts import Moving
from triflow_graph.domain.hops import WALKING_KMH
from triflow_graph.domain.places import Place
from triflow_graph.tools.importers.osm import import_osm
from triflow_graph.tools.pack.reader import Pack, open_pack
from triflow_graph.tools.pack.travel import walking_in
from triflow_graph.tools.services.http import fetch

T = TypeVar("T")

PLACES = 100
LONGEST_MINUTES = 75


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def some_places(pack: Pack, city: str) -> list[Place]:
    return random.Random(0).sample([*pack.places(city, "sight"), *pack.places(city, "restaurant")], PLACES)


def measure(city: str, extract: str, path: Path) -> str:
    """A row of the table."""
    _, importing = timed(lambda: import_osm(extract, path, city=city))
    pack = open_pack(path)
    ((stored,),) = pack.query("SELECT sum(length(network) + length(drawing)) FROM sheets")
    places = some_places(pack, city)
    _, matrix = timed(lambda: walking_in(pack).minutes(places, places, Moving(), LONGEST_MINUTES))
    plan(f"Three days in {city} from 4 May 2027", data=path, model="")
    result, planning = timed(lambda: plan(f"Three days in {city} from 12 May 2027", data=path, model=""))
    page = len(result.to_html().encode())
    return (
        f"| {city} | {importing:.1f} s | {stored // 1000} kB | {matrix:.2f} s | {planning:.2f} s | {page // 1000} kB |"
    )


def beside_osrm(pack: Pack, city: str, url: str) -> str:
    places = some_places(pack, city)
    points = ";".join(f"{place.lon:.6f},{place.lat:.6f}" for place in places)
    table = fetch("OSRM", f"{url}/table/v1/foot/{points}?annotations=distance", timeout=60).json()
    aside = np.array([point["distance"] for point in table["sources"]])
    theirs = (np.array(table["distances"], dtype=float) + np.add.outer(aside, aside)) / 1000
    ours = walking_in(pack).minutes(places, places, Moving(), 10 * LONGEST_MINUTES) * WALKING_KMH / 60
    compared = (theirs > 0.2) & (theirs < 3)
    low, median, high = np.percentile(ours[compared] / theirs[compared], (5, 50, 95))
    return f"{city}, our length over OSRM's: median {median:.2f}, and nine in ten from {low:.2f} to {high:.2f}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("extracts", nargs="+", metavar="CITY=FILE")
    parser.add_argument("--osrm", metavar="URL")
    given = parser.parse_args()
    plan("One day in Helsinki on 4 May 2027", model="")  # loads the libraries
    print("| City | Import | Streets in the pack | 100 by 100 walks | Plan, warm | Page |\n|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for city, _, extract in (one.partition("=") for one in given.extracts):
            path = Path(folder) / f"{city}.pack"
            print(measure(city, extract, path))
        if given.osrm:
            print(beside_osrm(open_pack(path), city, given.osrm))


if __name__ == "__main__":
    main()
