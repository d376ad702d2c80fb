"""CPU time and memory of large requests, and of each no beside its yes. Run: python benchmarks/limits.py [WORD]

With a WORD, only the requests whose names hold it are run. Needs a Unix.
"""

import json
import os
import random
import subprocess
import sys
from itertools import permutations
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

TRIFLOW = (sys.executable, "-c", "from triflow_graph.cli.main import main; main()")
USUAL = "3 days in Helsinki from 4 May 2027, two of us, 900 euros."
LARGE = {
    "The usual: 3 days, 2 people": USUAL,
    "30 days": "30 days in Helsinki from 4 May 2027, two of us, 9000 euros.",
    "60 days": "60 days in Helsinki from 4 May 2027, two of us.",
    "100 people": "3 days in Helsinki from 4 May 2027, 100 people.",
    "30 days through 5 cities": "30 days visiting 5 cities in Veloria from 4 May 2027, two of us, 9000 euros.",
    "19,000 characters of text": USUAL + " We have been looking forward to this for a long time." * 350,
}
TOWNS = [f"{first}{last}" for first in ("Ash", "Elm", "Oak", "Yew") for last in ("brook", "combe", "mere")]


class Refusal(NamedTuple):
    """A trip that has a plan, and a budget that is too small for it."""

    trip: str
    euros: int
    generated: bool = False  # whether its places are those of `write_tables`


REFUSALS = {
    "3 days": Refusal("3 days in Helsinki", 100),
    "30 days": Refusal("30 days in Helsinki", 1000),
    "60 days": Refusal("60 days in Helsinki", 1000),
    "12 days through 4 cities": Refusal("12 days in Veloria from Elmsgate, four cities,", 500),
    "60 days through 5 cities": Refusal("60 days visiting 5 cities in Veloria", 900),
    "14 days through 12 cities": Refusal("14 days visiting 12 cities in Testland", 300, generated=True),
    "60 days through 12 cities": Refusal("60 days visiting 12 cities in Testland", 900, generated=True),
    "3 days among 30,000 places": Refusal("3 days in Bigtown", 20, generated=True),
}


class Measure(NamedTuple):
    status: str
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.status} | {self.cpu_seconds:.1f} | {self.megabytes:.0f}"


def measure(text: str, *options: str) -> Measure:
    """One cold command."""
    with subprocess.Popen([*TRIFLOW, "plan", text, "--json", *options], stdout=subprocess.PIPE) as process:
        printed = process.stdout.read() if process.stdout else b""
        _, _, usage = os.wait4(process.pid, 0)
    return Measure(json.loads(printed)["status"], usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def write_tables(folder: Path) -> None:
    """Twelve towns of 150 places with trains between them, and a city of 30,000. All of it is made up."""
    rng = random.Random(0)
    kinds = {"sight": (0, 20), "restaurant": (8, 50), "hotel": (40, 200)}
    places = ["kind,name,city,region,lat,lon,price,currency,rating"]
    for index, city in enumerate([*TOWNS, "Bigtown"]):
        region, size = ("", 10_000) if city == "Bigtown" else ("Testland", 50)
        for kind, prices in kinds.items():
            for number in range(size):
                position = f"{45 + index * 0.3 + rng.uniform(0, 0.04):.5f},{3 + rng.uniform(0, 0.05):.5f}"
                facts = f"{rng.randint(*prices)},EUR,{rng.uniform(3, 5):.1f}"
                places.append(f"{kind},{city} {kind} {number},{city},{region},{position},{facts}")
    legs = ["mode,from,to,depart,arrive,price,currency"]
    legs += [f"train,{a},{b},09:00,11:00,{rng.randint(10, 60)},EUR" for a, b in permutations(TOWNS, 2)]
    (folder / "places.csv").write_text("\n".join(places), encoding="utf-8")
    (folder / "legs.csv").write_text("\n".join(legs), encoding="utf-8")


def main(word: str = "") -> None:
    print("| Request | Status | CPU seconds | MB |")
    for name, text in LARGE.items():
        if word in name:
            print(f"| {name} | {measure(text)} |", flush=True)
    chosen = {name: refusal for name, refusal in REFUSALS.items() if word in name}
    with TemporaryDirectory(prefix="triflow-") as folder:
        pack = str(Path(folder) / "generated.pack")
        if any(refusal.generated for refusal in chosen.values()):
            write_tables(Path(folder))
            subprocess.run([*TRIFLOW, "data", "import", "csv", folder, "--into", pack], check=True, capture_output=True)
        print("\n| Trip | With no budget | CPU seconds | MB | With too little | CPU seconds | MB |")
        for name, (trip, euros, generated) in chosen.items():
            text, options = f"{trip} from 4 May 2027, two of us", ["--data", pack] if generated else []
            print(f"| {name} | {measure(text, *options)} | {measure(f'{text}, {euros} euros', *options)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:2])
