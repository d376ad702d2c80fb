"""Three days in a mapped city of 30,000 places, beside an earlier release: CPU time, and memory.

Run: python benchmarks/large_city.py CHECKOUT, where CHECKOUT holds the release's source.
"""

import argparse
import json
import os
import random
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

PLACES = 30_000
ROUNDS = 7
CENTRE = (48.86, 2.35)
REQUEST = "Three days in Bigtown from 4 May 2027, two of us"
COMMAND = "from triflow_graph.cli.main import main; main()"
# Answers with the CPU seconds of a plan after the first. It uses only what every release has.
WARM = """
import sys, time, triflow_graph
seconds = []
for _ in range(3):
    started = time.process_time()
    assert triflow_graph.plan(sys.argv[1], data=sys.argv[2]).ok
    seconds.append(time.process_time() - started)
print(sum(seconds[1:]) / 2)
"""
# By how many in a hundred places have them, as in a large European city.
SORTS = {
    ("amenity", "restaurant"): 40,
    ("amenity", "cafe"): 13,
    ("amenity", "fast_food"): 14,
    ("amenity", "bar"): 8,
    ("tourism", "hotel"): 7,
    ("tourism", "artwork"): 5,
    ("historic", "memorial"): 5,
    ("leisure", "park"): 4,
    ("amenity", "place_of_worship"): 3,
    ("tourism", "museum"): 1,
}
CUISINES = """french italian pizza japanese burger regional coffee_shop chinese kebab sandwich asian indian sushi thai
    vietnamese lebanese crepe korean turkish african moroccan american seafood mexican greek portuguese spanish tapas
    bagel chicken salad noodle steak_house brasserie ice_cream bubble_tea""".split()  # noqa: SIM905
# A real map describes hardly two places alike, which keeps a planner from weighing many as one.
DETAILS = [("phone", "1"), ("wheelchair", "yes"), ("outdoor_seating", "yes"), ("takeaway", "yes"), ("smoking", "no")]
ACCENTED, BRANDED = 0.25, 0.1  # shares of the names, and of the places to eat
LANGUAGES = ("de", "es", "it", "ja", "ko", "nl", "pl", "pt", "ru", "zh")


def made_up_tags(number: int, rng: random.Random) -> dict[str, str]:
    [(key, value)] = rng.choices(list(SORTS), list(SORTS.values()))
    name = f"{value.title()} {'Gérard' if rng.random() < ACCENTED else 'Martin'} {number}"
    tags = {key: value, "name": name} | dict(rng.sample(DETAILS, rng.randint(0, len(DETAILS))))
    if rng.random() < 0.5:
        tags["opening_hours"] = f"{rng.choice(('Mo', 'Tu'))}-Su {rng.randint(8, 12):02}:00-{rng.randint(17, 23)}:00"
        tags |= {"addr:street": f"Street {number % 900}", "addr:housenumber": str(number % 97)}
        tags["website"] = f"https://place{number}.example"
    if key == "amenity" and value != "place_of_worship":
        cuisines = rng.choices(CUISINES, [1 / rank for rank in range(1, len(CUISINES) + 1)], k=rng.choice((1, 1, 1, 2)))
        tags["cuisine"] = ";".join(cuisines)
        if rng.random() < BRANDED:
            tags["brand"] = tags["name"] = f"Chain {number % 60}"
    elif value == "hotel":
        tags["stars"] = str(rng.randint(1, 5))
    elif rng.random() < 0.2:
        tags |= {"wikidata": f"Q{int(10 ** rng.uniform(4, 8))}", "wikipedia": f"en:{name}"}
        tags |= {f"name:{one}": f"{name} in {one}" for one in LANGUAGES[: int(rng.expovariate(0.6))]}
    return tags


def write_map(path: Path) -> None:
    """A made-up Overpass reply."""
    rng = random.Random(0)
    town = {"place": "city", "name": "Bigtown", "population": "2000000"}
    elements = [{"type": "node", "id": 1, "lat": CENTRE[0], "lon": CENTRE[1], "tags": town}]
    for number in range(2, PLACES + 2):
        spot = {"lat": rng.gauss(CENTRE[0], 0.02), "lon": rng.gauss(CENTRE[1], 0.03)}
        elements.append({"type": "node", "id": number, **spot, "tags": made_up_tags(number, rng)})
    path.write_text(json.dumps({"elements": elements}), encoding="utf-8")


def run(source: Path, program: str, *arguments: str | Path) -> tuple[bytes, float, float]:
    """What the program prints with that source on its path, its CPU seconds, and its most memory in MB."""
    command = [sys.executable, "-P", "-c", program, *arguments]
    # An installed package has its bytecode, so neither source should be compiled again at each start.
    variables = os.environ | {"PYTHONPATH": str(source), "PYTHONDONTWRITEBYTECODE": ""}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=variables) as process:
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"The command failed with the source in {source}.")
    return printed, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    sources = {"release": parser.parse_args().checkout.resolve(), "this": Path(__file__).resolve().parents[1]}
    with TemporaryDirectory(prefix="triflow-") as folder:
        write_map(city := Path(folder) / "city.json")
        packs = {name: Path(folder) / f"{name}.pack" for name in sources}
        for name, source in sources.items():
            run(source, COMMAND, "data", "import", "osm", city, "--into", packs[name])
        cold, warm = ({name: [] for name in sources} for _ in range(2))
        for _ in range(ROUNDS):  # the two take turns, so they meet the same load
            for name, source in sources.items():
                cold[name].append(run(source, COMMAND, "plan", REQUEST, "--data", packs[name]))
                warm[name].append(float(run(source, WARM, REQUEST, packs[name])[0]))
    print("| Source | Command, CPU seconds | MB | Warm plan, CPU seconds |")
    for name in sources:
        _, seconds, megabytes = zip(*cold[name], strict=True)
        print(f"| {name} | {median(seconds):.2f} | {max(megabytes):.0f} | {median(warm[name]):.2f} |")


if __name__ == "__main__":
    main()
