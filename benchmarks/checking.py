"""How many of the faults planted in written itineraries `check` finds, and how many false alarms it raises.

    triflow data import osm aachen.osm.pbf --into aachen.pack
    python benchmarks/checking.py aachen.pack [--show]

The sets of itineraries in benchmarks/checking/ are model-written and model-labelled. Those in Helsinki use the
bundled pack. Each begins with `=== City`, then has a line `! rule: name` for each fault that the data can show.
`A / B` is a fault between two stops. A fault is found if a failing finding of that rule is at the place so named.
Any other failing finding is a false alarm. What is `unverified` counts as neither.
"""

import re
import sys
from pathlib import Path
from typing import NamedTuple

from triflow_graph import InputError, Result, check

FOLDER = Path(__file__).with_suffix("")


class Fault(NamedTuple):
    rule: str
    names: str
    words: str = ""

    def is_shown_by(self, found: "Fault") -> bool:
        return self.rule == found.rule and any(name in found.names for name in self.names.split(" / "))


def plans(path: Path) -> list[tuple[str, list[Fault], str]]:
    """Each one's city, planted faults and text."""
    read = []
    for block in re.split(r"(?m)^=== ", path.read_text(encoding="utf-8"))[1:]:
        city, *lines = block.splitlines()
        faults = [Fault(*line[2:].split(": ", 1)) for line in lines if line.startswith("! ")]
        read.append((city, faults, "\n".join(line for line in lines if not line.startswith("! "))))
    return read


def failures(result: Result) -> list[Fault]:
    found = []
    for failed in (one for one in result.checks if one.verdict == "fail"):
        findings = [one for one in failed.findings if one.level == "fail"]
        for finding in findings:
            item = result.itinerary.days[finding.day].items[finding.position]
            found.append(Fault(failed.rule, item.name, finding.problem))
        if not findings:
            found.append(Fault(failed.rule, failed.message, failed.message))
    return found


def measure(path: Path, aachen: str, *, show: bool) -> None:
    planted = missed = alarms = 0
    for number, (city, faults, text) in enumerate(plans(path), 1):
        try:
            found = failures(check(text, data=aachen if city == "Aachen" else None, today="2027-01-10"))
        except InputError as error:
            found = [Fault("refused", "", str(error))]
        unseen = [fault for fault in faults if not any(map(fault.is_shown_by, found))]
        false = [one for one in found if not any(fault.is_shown_by(one) for fault in faults)]
        planted, missed, alarms = planted + len(faults), missed + len(unseen), alarms + len(false)
        if show:
            for line in [*(f"missed {f.rule}: {f.names}" for f in unseen), *(f"false alarm: {f.words}" for f in false)]:
                print(f"{number}: {line}")
    share = f"{planted - missed} of {planted} faults found ({1 - missed / planted:.1%})"
    print(f"{path.stem}: {len(plans(path))} plans, {share}, {alarms} false alarms")


if __name__ == "__main__":
    for one in sorted(FOLDER.glob("*.txt")):
        measure(one, sys.argv[1], show="--show" in sys.argv)
