"""How often the rule interpreter reads a request right, and how often it is wrong without saying so.

    python benchmarks/wording.py [--show] [SET ...]

The requests in benchmarks/wording/ are model-written and model-labelled. Each line is `text || labels`, with `\\n`
for a line break. Labels are separated by spaces, and an underscore stands for a space:

    Origin>City+City   route; `@Texas*3` is a region and a count        03-04 or 2019-05-14   first day
    3d  2p  1c         days, people, children                           2000USD or 2000       budget
    field=a,b          any other field of Request                       flag=word             must be reported
    ask  error  unknown=Name                                            no request is expected
    default            it asks, and the other labels are of its default   window=05-01..05-31   the start is free
    +kind,a,b          a rule, with the values of its fields in any order; its title and `booked` are not judged
    open=field,field   the text allows more than one reading of these, so they are not judged

A line `## frame || labels` starts a group of wordings of one thing, each of which takes the place of the frame's `{}`.

A field with no label must keep its default. Today is Monday 1 February 2027. The sets whose names start with `bundled`
are read against the bundled pack, and the others against a list of cities.
"""

import datetime as dt
import re
import statistics
import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.reading.interpreter import RuleInterpreter
from triflow_graph.domain.places import City
from triflow_graph.domain.request import DateWindow, OwnTravel, PriceBand, Request, TimeRange
from triflow_graph.domain.rules import BaseRule, OwnBed, Where
from triflow_graph.errors import InputError
from triflow_graph.solver.steps.guidebook import KINDS
from triflow_graph.text.names import fold
from triflow_graph.tools.pack.reader import open_pack

FOLDER = Path(__file__).parent / "wording"
_STATES = """
    Texas: Austin, Dallas, Houston, San Antonio, El Paso; California: Los Angeles, San Francisco, San Diego,
    Sacramento; Florida: Miami, Orlando, Tampa, Fort Lauderdale, St. Petersburg; New York: New York, Buffalo,
    Albany; Washington: Seattle, Spokane; District of Columbia: Washington; Colorado: Denver, Colorado Springs;
    Illinois: Chicago; Massachusetts: Boston; Pennsylvania: Philadelphia, Pittsburgh; Nevada: Las Vegas, Reno;
    Oregon: Portland, Bend, Eugene; Georgia: Atlanta, Savannah; Tennessee: Nashville, Memphis; Louisiana:
    New Orleans; Arizona: Phoenix, Tucson; Ohio: Cleveland, Cincinnati, Columbus; Michigan: Detroit, Grand Rapids;
    Missouri: St. Louis, Kansas City; Utah: Salt Lake City; Minnesota: Minneapolis; North Carolina: Charlotte,
    Raleigh; Idaho: Boise, Sun Valley; New Mexico: Albuquerque, Santa Fe; Indiana: Indianapolis; Wisconsin:
    Milwaukee, Madison; Maryland: Baltimore"""
_ABROAD = """FI EUR: Helsinki, Turku; DE EUR: Aachen, Frankfurt, Köln, Berlin; JP JPY: Tokyo, Kyoto; CA CAD: Toronto;
    CN CNY: Beijing, Shanghai, Chengdu, Suzhou, Nanjing, Wuhan, Hangzhou"""


def _entries(text: str) -> list[tuple[str, str]]:
    groups = (group.split(":") for group in text.split(";"))
    return [(area.strip(), name.strip()) for area, names in groups for name in names.split(",")]


_CITIES = [
    *(City(name=name, region=state, currency="USD") for state, name in _entries(_STATES)),
    *(City(name=name, country=area[:2], currency=area[3:]) for area, name in _entries(_ABROAD)),
    *(City(name=f"Springfield, {state}", region=state, aliases=("Springfield",)) for state in ("Ohio", "Illinois")),
]
SITUATION = Situation(dt.date(2027, 2, 1), {city.name: city for city in _CITIES})


def situation_for(part: str) -> Situation:
    if not part.startswith("bundled"):
        return SITUATION
    pack = open_pack()
    places = {city: [place for kind in KINDS for place in pack.places(city, kind)] for city in pack.cities}
    return Situation(SITUATION.today, pack.cities, places_in=places.__getitem__)


@dataclass(frozen=True)
class Verdict:
    """`told` is whether the reading asked, failed or listed something. An assumption does not count."""

    faults: list[str]
    told: bool
    noisy: bool = False


def cases(part: str) -> list[tuple[str, str]]:
    lines = (FOLDER / f"{part}.txt").read_text(encoding="utf-8").splitlines()
    found, frame, labels = [], "", ""
    for line in lines:
        if line.startswith("## "):
            frame, labels = line.removeprefix("## ").split(" || ")
        elif line and not line.startswith("#"):
            found.append((frame.replace("{}", line), labels) if frame else line.split(" || "))
    return [(text.replace("\\n", "\n"), labels) for text, labels in found]


def _expected(labels: str) -> dict[str, str]:
    wanted = {}
    for label in labels.split():
        name, _, value = label.partition("=")
        if label.startswith("+"):
            continue
        if value or label in ("ask", "error", "default"):
            wanted[name] = value
        elif match := re.fullmatch(r"(\d+)([dpc])", label):
            wanted[{"d": "days", "p": "people", "c": "children"}[match[2]]] = match[1]
        elif match := re.fullmatch(r"([\d.]+)([A-Z]{3})?", label):
            wanted |= {"budget": match[1], "currency": match[2] or ""}
        elif label[0].isdigit():
            wanted["start"] = label if len(label) > 5 else f"2027-{label}"
        else:
            origin, _, goal = label.rpartition(">")
            goal, _, count = goal.partition("*")
            cities, _, region = goal.partition("@")
            wanted |= {
                "origin": origin,
                "destinations": cities.replace("+", ","),
                "region": region,
                "city_count": count,
            }
    return {name: value.replace("_", " ") for name, value in wanted.items()}


def _shown(value: Any) -> str:
    match value:
        case None | False | 0:
            return ""
        case dt.time() | OwnTravel():
            return f"{value if isinstance(value, dt.time) else value.time:%H:%M}"
        case TimeRange():
            return f"{value.earliest:%H:%M}-{value.latest:%H:%M}"
        case PriceBand():
            return f"{value.low or ''}-{value.high or ''}"
        case DateWindow():
            return f"{value.first}..{value.last}".replace("2027-", "")
        case tuple():
            return ",".join(map(str, value))
        case dict():
            return ",".join(f"{city}:{nights}" for city, nights in value.items())
    return str(value)


def _same(name: str, got: str, wanted: str) -> bool:
    order = list if name == "destinations" else sorted
    return order(map(fold, got.split(","))) == order(map(fold, wanted.split(",")))


def _values(value: Any) -> list[str]:
    match value:
        case Where():
            exact = [value.address, value.near and f"near {value.near}", value.lat and f"{value.lat:.2f}"]
            return [part for part in exact if part] or [value.name]
        case tuple():
            return [part for member in value for part in _values(member)]
        case float() | Decimal():
            return [f"{value:g}"]
    return [_shown(value).removeprefix("2027-")]


def rule_label(rule: BaseRule) -> str:
    """As in `+event,05-21,19:00,musiikkitalo`. A true or false field is shown by its name, if it is not the default."""
    parts = []
    for name, value in rule:
        if name not in ("kind", "quote", "title", "booked") and value != type(rule).model_fields[name].default:
            parts += [name] if isinstance(value, bool) else _values(value)
    return ",".join([f"+{dict(rule)['kind']}", *parts]).replace(" ", "_")


def _rule_key(label: str) -> tuple[str, ...]:
    kind, *values = label.split(",")
    if kind == "+table" and any(":" in value for value in values):
        values = [value for value in values if value not in ("lunch", "dinner")]  # the time says which
    order = list if kind == "+before" else sorted
    return kind, *order(fold(value.replace("_", " ")) for value in values)


def _without_a_host(rule: BaseRule) -> BaseRule:
    """A label need not name a bed such as "my aunt's", which has no position."""
    is_only_named = isinstance(rule, OwnBed) and rule.place and _values(rule.place) == [rule.place.name]
    return rule.model_copy(update={"place": None}) if is_only_named else rule


def _rule_faults(rules: Iterable[BaseRule], labels: str) -> list[str]:
    wanted = {_rule_key(label): label for label in labels.split() if label.startswith("+")}
    shown = (rule if _rule_key(rule_label(rule)) in wanted else _without_a_host(rule) for rule in rules)
    got = {_rule_key(label): label for label in map(rule_label, shown)}
    missing = [f"no {label}" for one, label in wanted.items() if one not in got]
    return missing + [f"unwanted {label}" for one, label in got.items() if one not in wanted]


def judge(text: str, labels: str, situation: Situation = SITUATION) -> Verdict:
    wanted = _expected(labels)
    try:
        reading = RuleInterpreter().read(text, situation)
    except InputError as error:
        return Verdict([] if "error" in wanted else [str(error)], told=True)
    request = reading.default if "default" in wanted else reading.request
    if request is None:
        unknown = ",".join(reading.unknown_cities)
        right = _same("unknown", unknown, wanted["unknown"]) if "unknown" in wanted else "ask" in wanted and not unknown
        return Verdict([] if right else [*reading.questions, unknown], told=True)
    reported = [*reading.unhandled, *request.wishes]
    if refusals := [f"expected {name}" for name in ("ask", "error", "unknown") if name in wanted]:
        return Verdict(refusals, told=bool(reported))
    unjudged = {"quotes", "wishes", "rules", *(["start"] if "window" in wanted else [])}
    unjudged.update(wanted.get("open", "").replace(" ", "_").split(","))
    faults = _rule_faults(request.rules, labels)
    for name in sorted(Request.model_fields.keys() - unjudged):
        got, label = _shown(getattr(request, name)), wanted.get(name, "1" if name == "people" else "")
        if not _same(name, got, label):
            faults.append(f"{name} is {got!r}, not {label!r}")
    flags = filter(None, wanted.get("flag", "").split(","))
    faults += [f"{word} is not reported" for word in flags if word.lower() not in " ".join(reported).lower()]
    return Verdict(faults, told=bool(reported), noisy=bool(reported) and "flag" not in wanted)


def main() -> None:
    named = [word for word in sys.argv[1:] if not word.startswith("-")]
    for part in named or sorted(path.stem for path in FOLDER.glob("*.txt")):
        verdicts, seconds, situation = [], [], situation_for(part)
        for text, labels in cases(part):
            began = time.process_time()
            verdicts.append(verdict := judge(text, labels, situation))
            seconds.append(time.process_time() - began)
            if "--show" in sys.argv and verdict.faults:
                print("  told  " if verdict.told else "  SILENT", repr(text), verdict.faults)
            elif "--show" in sys.argv and verdict.noisy:
                print("  noisy ", repr(text))
        right = sum(not verdict.faults for verdict in verdicts)
        print(
            f"{part}: {right} of {len(verdicts)} right ({right / len(verdicts):.1%}); "
            f"{sum(bool(v.faults) and not v.told for v in verdicts)} wrong in silence; "
            f"{sum(v.noisy and not v.faults for v in verdicts)} right but with a needless report; "
            f"median {statistics.median(seconds) * 1000:.1f} ms of CPU"
        )


if __name__ == "__main__":
    main()
