"""Scores the stand-in queries, as written or in other words.

python benchmarks/triptailor_standin.py FOLDER [--wording original|reworded|structured] [--every N]

`structured` skips the reading of text, which tells the planner's faults from the reader's.
"""

import argparse
import calendar
import datetime as dt
import json
import random
import statistics
import tempfile
import time
from pathlib import Path

from rich.console import Console

from triflow_graph import plan
from triflow_graph.bench.triptailor.formats import TailorQuery, read_queries
from triflow_graph.bench.triptailor.report import print_scores
from triflow_graph.bench.triptailor.scoring import mark
from triflow_graph.bench.triptailor.themes import named_themes
from triflow_graph.domain.policy import TRIPTAILOR
from triflow_graph.tools.importers.triptailor.importer import import_triptailor
from triflow_graph.tools.pack.reader import Pack, open_pack

TODAY = dt.date(2027, 2, 28)
NO_UPPER_END = 2147483647
WINDOWS = {
    ("04:00", "09:00"): "early morning",
    ("09:00", "12:00"): "late morning",
    ("04:00", "12:00"): "morning",
    ("12:00", "18:00"): "afternoon",
    ("18:00", "23:59"): "evening",
}
WORDINGS = (
    "{origin} to {city}, {days} days. Out {weekday} {leave}, back {last} {back}. {budget} yuan all in. "
    "{grade} hotel, meals {band}. Into {interests}. Want to eat {cuisines}. {pace} pace.",
    "I'm looking for a {days}-day trip from {origin} to {city}, departing on {weekday} {leave} and returning on "
    "{last} {back}, with a budget of ¥{budget}. I prefer staying in {grade} hotels and dining at restaurants with "
    "meal costs {band}. I'm interested in exploring {interests}, along with enjoying diverse cuisines like "
    "{cuisines}. The itinerary should be {pace} in intensity.",
    "Could you put together {days} days in {city}? I live in {origin} and can set off in the {leave} on {weekday}; "
    "I need to start back in the {back} on {last}. I can spend up to RMB {budget}. Book me a {grade} place to stay. "
    "Each meal should cost {band}. I love {interests}, and would like to try {cuisines}. A {pace} schedule suits me.",
    "With {budget} CNY to spend, I'd like to visit {city} for {days} days, travelling from {origin} on {weekday} "
    "{leave} and coming home on {last} {back}. Accommodation: {grade}. Price per meal: {band}. "
    "Interests: {interests}. Food: {cuisines}. Pace: {pace}.",
)


def reworded(query: TailorQuery, pack: Pack) -> str:
    row, asked, dice = query.row, query.row["asked"], random.Random(query.pid)
    low, high = row["meal_price_range"]
    if high == NO_UPPER_END:
        bands = [f"above ¥{low}", f"more than {low} yuan", f"at least ¥{low}"]
    elif low == 0:
        bands = [f"below ¥{high}", f"less than {high} yuan", f"no more than ¥{high}"]
    else:
        bands = [f"¥{low}-{high}", f"{low} to {high} yuan", f"between ¥{low} and ¥{high}"]
    return dice.choice(WORDINGS).format(
        origin=row["departure_city"],
        city=row["destination_city"],
        days=row["day"],
        weekday=asked["weekday"],
        last=calendar.day_name[(list(calendar.day_name).index(asked["weekday"]) + row["day"] - 1) % 7],
        leave=WINDOWS[tuple(asked["leave"])],
        back=WINDOWS[tuple(asked["back"])],
        budget=row["budget"],
        grade=asked["hotel_class"].lower(),
        band=dice.choice(bands),
        interests=", ".join(named_themes(query.text, pack, "sight")),
        cuisines=" and ".join(named_themes(query.text, pack, "restaurant")),
        pace=asked["pace"],
    )


def structured(query: TailorQuery, pack: Pack) -> dict[str, object]:
    row, asked = query.row, query.row["asked"]
    low, high = row["meal_price_range"]
    return {
        "origin": row["departure_city"],
        "destinations": [row["destination_city"]],
        "start": TODAY + dt.timedelta(days=1 + list(calendar.day_name).index(asked["weekday"])),
        "days": row["day"],
        "budget": row["budget"],
        "hotel_class": asked["hotel_class"].lower(),
        "meal_price": {"low": low, "high": None if high == NO_UPPER_END else high},
        "leave_window": dict(zip(("earliest", "latest"), asked["leave"], strict=True)),
        "return_window": dict(zip(("earliest", "latest"), asked["back"], strict=True)),
        "interests": named_themes(query.text, pack, "sight"),
        "cuisines": named_themes(query.text, pack, "restaurant"),
        "pace": asked["pace"],
    }


def main() -> None:
    wordings = {"original": lambda query, _: query.text, "reworded": reworded, "structured": structured}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="the five tables and test.json")
    parser.add_argument("--wording", choices=wordings, default="original")
    parser.add_argument("--every", type=int, default=1, help="take every Nth query")
    parser.add_argument("--policy", type=json.loads, default={}, help='changes to the policy, as {"km_weight": 0.5}')
    arguments = parser.parse_args()
    policy, marks, seconds = TRIPTAILOR.model_copy(update=arguments.policy), [], []
    with tempfile.TemporaryDirectory() as scratch:
        import_triptailor(arguments.folder, Path(scratch, "pack"))
        pack = open_pack(Path(scratch, "pack"))
        for query in read_queries(arguments.folder / "test.json")[:: arguments.every]:
            request, started = wordings[arguments.wording](query, pack), time.process_time()
            result = plan(request, data=pack.path, model="", policy=policy, today=TODAY)
            seconds.append(time.process_time() - started)
            marks.append(mark(query, query.labels, result, pack))
    print_scores(marks, Console(highlight=False))
    print(f"Processor seconds a plan: median {statistics.median(seconds):.2f}, longest {max(seconds):.2f}")


if __name__ == "__main__":
    main()
