"""CPU time beside an earlier release, in one run: warm TravelPlanner plans, and a cold command."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from travelplanner_setup import parser_for, prepared

ROUNDS = 3
COLD_STARTS = 9
COMMAND = "from triflow_graph.cli.main import main; main()"
# Plans each line that it is sent, and answers with the CPU seconds. It uses only what every release has.
WORKER = """
import datetime, sys, time, triflow_graph
options = {"data": sys.argv[1], "policy": "travelplanner", "today": datetime.date(2022, 1, 1)}
for line in sys.stdin:
    started = time.process_time()
    triflow_graph.plan(line, **options)
    print(time.process_time() - started, flush=True)
"""


def imported_by(python: str, database: Path, folder: Path) -> Path:
    """A pack in the release's own format."""
    pack = folder / "release.pack"
    command = [python, "-c", COMMAND, "data", "import", "travelplanner", database.absolute(), "--into", pack]
    subprocess.run(command, check=True, capture_output=True, cwd=folder)
    return pack


def warm_seconds(packs: dict[str, Path], texts: list[str]) -> list[float]:
    """The median over the queries of each one's quickest round. The two take turns, so they meet the same load."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    workers = [
        subprocess.Popen([python, "-c", WORKER, pack], text=True, cwd=pack.parent, **pipes)
        for python, pack in packs.items()
    ]
    quickest = [dict.fromkeys(texts, float("inf")) for _ in workers]
    for text in texts * ROUNDS:
        for worker, seconds in zip(workers, quickest, strict=True):
            print(text, file=worker.stdin, flush=True)
            seconds[text] = min(seconds[text], float(worker.stdout.readline()))
    for worker in workers:
        worker.communicate()
    return [median(seconds.values()) for seconds in quickest]


def cold_seconds(python: str, pack: Path, text: str) -> float:
    options = ["--data", pack, "--policy", "travelplanner", "--today", "2022-01-01"]
    command = [python, "-c", COMMAND, "plan", text, *options]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=pack.parent)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"The command failed under {python}.")
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = parser_for(__doc__, every=2)
    parser.add_argument("python", help="the interpreter of an environment in which the release is installed")
    arguments = parser.parse_args()
    release = str(Path(arguments.python).absolute())
    with prepared(arguments) as (pack, queries):
        packs = {release: imported_by(release, arguments.database, pack.parent), sys.executable: pack}
        texts = [" ".join(query.text.split()) for query in queries]
        spread = texts[:: max(1, len(texts) // COLD_STARTS)][:COLD_STARTS]
        cold = [[cold_seconds(*one, text) for one in packs.items()] for text in spread]
        figures = {
            "Warm plan": warm_seconds(packs, texts),
            "Cold command": map(median, zip(*cold, strict=True)),
        }
    for name, (theirs, ours) in figures.items():
        print(f"{name}: median {ours:.3f} s of CPU against the release's {theirs:.3f} s, which is {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
