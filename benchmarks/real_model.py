"""Runs the three LLM agents end to end on a real model, and prints how they did.

    OPENAI_BASE_URL=http://127.0.0.1:8080/v1 python benchmarks/real_model.py MODEL

The requests use the bundled pack. They and their expected fields are model-written and model-labelled.
"""

import argparse
import datetime as dt
import json
import statistics
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from decimal import Decimal
from pathlib import Path
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.outputs import LLMResult
from langchain_core.runnables.config import set_config_context

from triflow_graph import plan
from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.reading.interpreter import RuleInterpreter
from triflow_graph.domain.request import Request
from triflow_graph.errors import TriFlowError
from triflow_graph.text.names import fold
from triflow_graph.tools.pack.reader import open_pack

TODAY = dt.date(2027, 1, 15)
# Free text has no one right value, and the currency follows from the budget's sign.
UNSCORED = {"quotes", "wishes", "interests", "currency"}


def expect(city: str, start: str, days: int, **fields: Any) -> dict[str, Any]:
    return {"destinations": [city], "start": f"2027-{start}", "days": days, **fields}


REQUESTS = {
    "Two days in Helsinki from 4 May 2027, two of us, 600 euros": expect("Helsinki", "05-04", 2, people=2, budget=600),
    "One day in Dovewick on 12 March for 3 people. We are vegetarian.": expect(
        "Dovewick", "03-12", 1, people=3, diets=["vegetarian"]
    ),
    "Amberport to Brindlemoor, 7 to 8 June, me and my husband, 900 euros. No flights.": expect(
        "Brindlemoor", "06-07", 2, origin="Amberport", people=2, budget=900, banned_modes=["flight"]
    ),
    "A day in Brindlemoor on 20 April, somewhere quiet and green, 150 euros": expect(
        "Brindlemoor", "04-20", 1, budget=150
    ),
    "Cinderhaven for 2 days from 9 September, 4 adults, 250 euros each, Italian food": expect(
        "Cinderhaven", "09-09", 2, people=4, budget=1000, cuisines=["Italian"]
    ),
    "One day in Helsinki on 18 May. We must see Kiasma. Two people, relaxed pace.": expect(
        "Helsinki", "05-18", 1, people=2, must_see=["Kiasma"], pace="relaxed"
    ),
    "2 days in Amberport from 3 August. Our beagle tags along. We're a pair, 700 euros tops.": expect(
        "Amberport", "08-03", 2, people=2, budget=700, house_rules=["pets"]
    ),
    "3 Tage in Elmsgate ab 14. Oktober, 2 Personen, 800 Euro": expect("Elmsgate", "10-14", 3, people=2, budget=800),
    "dovewick tomorrow for a day, just me, nothing before 10am": expect("Dovewick", "01-16", 1, not_before="10:00"),
    "From Dovewick to Brindlemoor by train, 3 days from July 5th, party of 3, private room, 1,500 euros": expect(
        "Brindlemoor", "07-05", 3, origin="Dovewick", people=3, budget=1500, modes=["train"], room_type="private"
    ),
    "One night in Cinderhaven on 22 November with my two kids. No Mexican food. Good with a toddler.": expect(
        "Cinderhaven", "11-22", 2, people=3, children=2, avoid_cuisines=["Mexican"], house_rules=["children"]
    ),
    "Helsinki, 1 June, one day, 2 of us, I use a wheelchair, a couple of hundred euros": expect(
        "Helsinki", "06-01", 1, people=2, wheelchair=True, budget=200
    ),
}


def _comparable(value: object) -> object:
    if isinstance(value, list | tuple):
        return sorted(map(str, map(_comparable, value)))
    if isinstance(value, dt.time):
        return fold(f"{value:%H:%M}")
    return fold(f"{value.normalize():f}" if isinstance(value, Decimal) else str(value))


def score(read: Mapping[str, Any], expected: Mapping[str, Any]) -> dict[str, Any]:
    """A stated field is right or not. One that the request does not state counts as invented."""
    read = {k: v for k, v in read.items() if k not in UNSCORED and str(v) != str(Request.model_fields[k].default)}
    wrong = [field for field in expected if _comparable(read.get(field)) != _comparable(expected[field])]
    return {"right": len(expected) - len(wrong), "wrong": wrong, "invented": sorted(read.keys() - expected.keys())}


class _Replies(BaseCallbackHandler):
    """What the model wrote, in order. The interpreter's reply comes first."""

    def __init__(self) -> None:
        self.texts: list[str] = []

    def on_llm_end(self, response: LLMResult, **_: Any) -> None:
        self.texts.append(response.generations[0][0].text)


def measure(model: str, text: str, expected: Mapping[str, Any], keyword: str = "model") -> dict[str, Any]:
    replies = _Replies()
    with set_config_context({"callbacks": [replies]}) as context:
        result = context.run(plan, text, today=TODAY, **{keyword: model})
    situation = Situation(TODAY, open_pack(None).cities)
    by_rules, usage = RuleInterpreter().read(text, situation).request, result.usage.total
    readings = {
        "the rules alone": by_rules.model_dump() if by_rules else {},
        "both, as planned": result.request.model_dump() if result.request else {},
    }
    return {
        "request": text,
        "passed": result.status == "planned",
        "status": result.status,
        "stated": len(expected),
        "fields": {reader: score(read, expected) for reader, read in readings.items()},
        **usage.model_dump(exclude={"fallbacks"}),
        "stage_calls": [getattr(result.usage, stage).calls for stage in ("retrieval", "planning", "governance")],
        "fallbacks": result.usage.fallbacks,
        "doubts": result.trace.doubts,
        "objections": [step.objection for step in result.trace.planning if step.objection and not step.why],
        "edits": [(ruling.accepted, ruling.proposal, ruling.reason) for ruling in result.trace.governance],
        "replies": replies.texts,
        "assumptions": result.assumptions,
        "unhandled": result.unhandled,
    }


def report(rows: Sequence[Mapping[str, Any]]) -> None:
    stated, calls = sum(row["stated"] for row in rows), sum(row["calls"] for row in rows)
    for reader in rows[0]["fields"]:
        scores = [row["fields"][reader] for row in rows]
        right, invented = sum(s["right"] for s in scores), sum(len(s["invented"]) for s in scores)
        print(f"Fields, {reader}: {right} of {stated} right ({right / stated:.0%}), {invented} invented")
    fallbacks = Counter(cause for row in rows for cause in row["fallbacks"])
    edits = [accepted for row in rows for accepted, _, _ in row["edits"]]
    print(f"Plans with no failed check: {sum(row['passed'] for row in rows)} of {len(rows)}")
    print(f"Fall-backs: {fallbacks.total()} in {calls} calls {dict(fallbacks) or ''}")
    print(f"Objections handed back: {sum(len(row['objections']) for row in rows)}")
    print(f"Edits taken: {sum(edits)} of {len(edits)} proposed")
    for figure in ("calls", "tokens", "seconds"):
        values = [row[figure] for row in rows]
        print(f"{figure.capitalize()} a plan: median {statistics.median(values):,.0f}, most {max(values):,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model")
    parser.add_argument("--first", type=int, default=len(REQUESTS), help="run only the first N requests")
    parser.add_argument("--log", type=Path, help="write each request's details here, as JSON lines")
    parser.add_argument("--jobs", type=int, default=1, help="requests planned at once")
    parser.add_argument("--reading-only", action="store_true", help="leave planning and governance to the rules")
    options, rows = parser.parse_args(), []
    keyword = "retrieval_model" if options.reading_only else "model"
    with ThreadPoolExecutor(max(1, options.jobs)) as pool:
        cases = list(REQUESTS.items())[: max(1, options.first)]
        for run in as_completed(pool.submit(measure, options.model, *case, keyword) for case in cases):
            try:
                rows.append(row := run.result())
            except TriFlowError as error:
                pool.shutdown(cancel_futures=True)
                sys.exit(str(error))
            print(f"{row['status']}, {row['calls']} calls, {row['seconds']:.0f} s: {row['request']}", file=sys.stderr)
            if options.log:
                options.log.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    report(rows)


if __name__ == "__main__":
    main()
