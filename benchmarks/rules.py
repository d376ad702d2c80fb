"""What appointments and limits add to the CPU time of a three-day city plan."""

import time
from statistics import median
from typing import Any

from triflow_graph import plan

RUNS = 9
PLAIN = {"destinations": ["Helsinki"], "start": "2027-05-20", "days": 3, "people": 2}
RULES = [
    {"kind": "event", "title": "Meeting", "dates": ["2027-05-20"], "start": "9:00", "end": "11:30", "place": "Kamppi"},
    {"kind": "event", "title": "Call", "dates": ["2027-05-21"], "start": "15:00", "end": "16:00", "at_lodging": True},
    {"kind": "event", "title": "Concert", "dates": ["2027-05-22"], "start": "19:00", "place": "Musiikkitalo"},
    {"kind": "table", "place": "Savotta", "date": "2027-05-21", "time": "20:00", "booked": True},
    {"kind": "visit", "place": "Ateneum", "date": "2027-05-22", "time": "11:00", "booked": True},
    {"kind": "walk_limit", "km": 4},
    {"kind": "spend", "on": "food", "most": 110, "per": "day"},
    {"kind": "hop_limit", "minutes": 15},
]


def seconds(request: dict[str, Any]) -> float:
    started = time.process_time()
    if not plan(request).ok:
        raise SystemExit("The request has no plan.")
    return time.process_time() - started


def main() -> None:
    runs = [(seconds(PLAIN), seconds(PLAIN | {"rules": RULES})) for _ in range(1 + RUNS)][1:]
    plain, ruled = map(median, zip(*runs, strict=True))
    print(
        f"Plain: {plain:.2f} s. With five appointments and three limits: {ruled:.2f} s, or {ruled / plain:.2f} times."
    )


if __name__ == "__main__":
    main()
