"""Plans labelled requests with a capable model, records every exchange, and prints how it did.

    python benchmarks/strong_model.py REQUESTS.jsonl FOLDER --url http://127.0.0.1:8080/v1 --model NAME
    python benchmarks/strong_model.py REQUESTS.jsonl FOLDER      # replays FOLDER, with no model

For each request, FOLDER gets ID.jsonl (the exchanges) and ID.json (the labels, and how the run met them). The tests
replay every such pair that lies in tests/fixtures/recordings. Each line of REQUESTS is an object:

    id        A name for its files.
    request   The traveller's words.
    change    Optional. The plan is then revised with these words, and the labels are for the revision.
    today     Optional. Default: 2027-01-15.
    status    Optional. Default: "planned". "needs_input" is right for a request that cannot be planned as it stands.
    fields    Fields of `Request` and their right values, as in {"days": 3, "budget": 600, "interests": []}. A list must
              hold each member that is given, and [] or null means that the field is empty. A name matches within a
              longer one. {"one_of": [...]} allows any of several values.
    rules     Rules that the request must hold, each with its `kind` and any of its fields.
    wishes    What the plan itself must show, and the data can give. Each has `wish`, a few words, and selects items by
              any of `kind` (visit, meal, stay), `day` (from 1; -1 is the last) and `meal`. It has one or more of:
                any_of      One of those items (or `at_least` of them) has one of these names, ids, categories or tags.
                none_of     None of them has.
                most_a_day  No day has more of them than this.

A request is read right and planned if its status, fields and rules are all as labelled.
"""

import argparse
import datetime as dt
import json
import os
import statistics
import sys
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from triflow_graph import Result, TriFlowError, plan, revise
from triflow_graph.atomic import write_whole
from triflow_graph.domain.itinerary import Item
from triflow_graph.text.documents import read_text
from triflow_graph.text.names import fold
from triflow_graph.tools.pack.reader import open_pack

Case = Mapping[str, Any]


def matches(found: Any, label: Any) -> bool:
    """Whether a value of the request, as JSON, is what the label asks for."""
    if isinstance(label, dict) and "one_of" in label:
        return any(matches(found, one) for one in label["one_of"])
    if label in (None, []):
        return not found
    if isinstance(label, dict):
        return isinstance(found, dict) and all(matches(found.get(name), one) for name, one in label.items())
    if isinstance(label, list):
        return isinstance(found, list) and all(any(matches(member, one) for member in found) for one in label)
    if isinstance(label, str):
        return found is not None and fold(label) in fold(json.dumps(found, ensure_ascii=False))
    return isinstance(found, int | float | str) and float(found) == label


def misread(result: Result, case: Case) -> Iterator[str]:
    """The labels that the reading does not meet."""
    if result.status != case.get("status", "planned"):
        yield f"status {result.status}"
    request = result.request.model_dump(mode="json") if result.request else {}
    yield from (name for name, label in case.get("fields", {}).items() if not matches(request.get(name), label))
    yield from (rule["kind"] for rule in case.get("rules", ()) if not matches(request.get("rules"), [rule]))


def _is_one_of(item: Item, names: Sequence[str], data: Path | None) -> bool:
    place = open_pack(data).place(item.source or "")
    kinds = {fold(label) for label in (place.category, *place.tags) if label} if place else set()
    return any(
        name == item.source or fold(name) in kinds or f" {fold(name)} " in f" {fold(item.name)} " for name in names
    )


def is_met(result: Result, wish: Case, data: Path | None = None) -> bool:
    """Judged from the plan and the data, whatever the model says of it."""
    if result.itinerary is None:
        return False
    days = result.itinerary.days
    if day := wish.get("day"):
        days = days[day - 1 : day] if day > 0 else days[day:][:1]
    kinds = [wish["kind"]] if "kind" in wish else ["visit", "meal", "stay"]
    chosen = [[i for i in day.items if i.kind in kinds and wish.get("meal") in (None, i.meal)] for day in days]
    items = [item for day in chosen for item in day]
    fitting = {item.name for item in items if _is_one_of(item, wish.get("any_of", ()), data)}
    return (
        ("any_of" not in wish or len(fitting) >= wish.get("at_least", 1))
        and not any(_is_one_of(item, wish.get("none_of", ()), data) for item in items)
        and all(len(day) <= wish.get("most_a_day", len(day)) for day in chosen)
    )


def run(case: Case, data: Path | None = None, **options: Any) -> Result:
    """`options` say who answers: a model, a recording, or with neither the rules."""
    options["today"] = dt.date.fromisoformat(case.get("today", "2027-01-15"))
    result = plan(case["request"], data, **options)
    return revise(result, case["change"], data, **options) if "change" in case and result.request else result


def outcome_of(result: Result, case: Case, data: Path | None = None) -> dict[str, Any]:
    """How the result meets the labels, and what it cost."""
    return {
        "misread": list(misread(result, case)),
        "unmet": [wish["wish"] for wish in case.get("wishes", ()) if not is_met(result, wish, data)],
        "calls": result.usage.total.calls,
        "tokens": result.usage.total.tokens,
        "fallbacks": list(result.usage.fallbacks),
    }


def measure(case: Case, options: argparse.Namespace) -> dict[str, Any]:
    recording = options.folder / f"{case['id']}.jsonl"
    if not options.url:
        return outcome_of(run(case, options.data, replay=recording), case, options.data)
    recording.unlink(missing_ok=True)
    outcome = outcome_of(run(case, options.data, model=options.model, record=recording), case, options.data)
    labelled = {"provenance": "The labels and the recorded replies are model-written.", **case, "outcome": outcome}
    write_whole(recording.with_suffix(".json"), json.dumps(labelled, ensure_ascii=False, indent=1) + "\n")
    return outcome


def report(cases: Sequence[Case], outcomes: Sequence[Case]) -> None:
    for case, outcome in zip(cases, outcomes, strict=True):
        faults = {name: outcome[name] for name in ("misread", "unmet", "fallbacks") if outcome[name]}
        print(f"{case['id']}: {outcome['calls']} calls, {outcome['tokens']:,} tokens", faults or "")
    right, wishes = sum(not one["misread"] for one in outcomes), sum(len(case.get("wishes", ())) for case in cases)
    met = wishes - sum(len(one["unmet"]) for one in outcomes)
    print(f"Read right and planned: {right} of {len(cases)} ({right / len(cases):.0%})")
    print(f"Wishes met: {met} of {wishes} ({met / max(1, wishes):.0%})")
    for figure in ("calls", "tokens"):
        print(f"Median {figure}: {statistics.median(one[figure] for one in outcomes):,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("requests", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--url", help="the base URL of an OpenAI-compatible server; without it, FOLDER is replayed")
    parser.add_argument("--model", default="strong")
    parser.add_argument("--data", type=Path, help="a pack; default: the bundled one")
    parser.add_argument("--jobs", type=int, default=10, help="requests planned at once")
    options = parser.parse_args()
    if options.url:
        os.environ["OPENAI_BASE_URL"] = options.url
        os.environ.setdefault("TRIFLOW_MODEL_TIMEOUT", "3600")
        options.folder.mkdir(parents=True, exist_ok=True)
    try:
        cases = [json.loads(line) for line in read_text(options.requests).split("\n") if line.strip()]
        with ThreadPoolExecutor(max(1, options.jobs)) as pool:
            report(cases, list(pool.map(lambda case: measure(case, options), cases)))
    except TriFlowError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
