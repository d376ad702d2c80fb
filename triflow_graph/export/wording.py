"""The phrases that every export shares, so that all of them say the same."""

import datetime as dt
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from triflow_graph.domain.changes import Change
from triflow_graph.domain.clock import DAY, clock_text, minutes_between
from triflow_graph.domain.itinerary import Check, Day, Item, ItemKind, Itinerary, TransferStep
from triflow_graph.domain.money import Rate, format_money
from triflow_graph.domain.places import Dataset
from triflow_graph.domain.result import Alternative, Result
from triflow_graph.text.lists import counted, joined

# Lets a later answer with no plan replace this one, and nothing else.
NO_PLAN_MARK = "<!-- triflow: no plan -->"

# Control characters, overrides of the writing direction, and what XML forbids.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")

_FREE_TIME_MINUTES = 45

Titles = Mapping[str, str]
_UNTITLED: Titles = {}

_CATEGORIES: dict[ItemKind, str] = {
    "leg": "Travel",
    "stay": "Lodging",
    "meal": "Meals",
    "visit": "Sights",
    "event": "Your own plans",
    "transfer": "Getting around",
}
_HEADLINES = {
    "infeasible": "No plan meets every requirement",
    "needs_input": "More is needed to plan this trip",
    "missing_data": "The data does not cover this trip",
    "search_limit": "The search ended without a plan",
}


class Share(NamedTuple):
    """One category of the budget. `amount` is `cost` in words."""

    kind: ItemKind
    name: str
    cost: Decimal
    amount: str


class Section(NamedTuple):
    title: str
    lines: tuple[str, ...]


def printable(text: str) -> str:
    """One line, which can steer neither a terminal nor a parser."""
    return _UNPRINTABLE.sub(" ", text)


def date_text(date: dt.date) -> str:
    return f"{date.day} {date:%B %Y}"


def span_text(first: dt.date, last: dt.date) -> str:
    if first == last:
        return date_text(first)
    month = f" {first:%B}" * ((first.year, first.month) != (last.year, last.month))
    return f"{first.day}{month}{f' {first.year}' * (first.year != last.year)} to {date_text(last)}"


def cities_of(items: Iterable[Item]) -> list[str]:
    return list(dict.fromkeys(item.city for item in items if item.city and item.kind != "leg"))


def title(result: Result) -> str:
    if result.itinerary is None:
        return _HEADLINES.get(result.status, "No plan")
    cities = cities_of(result.itinerary.items()) or list(result.request.destinations if result.request else ())
    return counted(len(result.itinerary.days), "day") + (f" in {joined(cities)}" if cities else "")


def subtitle(result: Result) -> str:
    """The message, less the words with which the title above it has already begun."""
    rest = result.message.removeprefix(f"{title(result)} for ")
    return rest if rest == result.message else f"For {rest}"


def day_title(number: int, day: Day) -> str:
    return f"Day {number}: {day.date:%A} {date_text(day.date)}"


def day_places(day: Day) -> str:
    """Where the day is spent, as in "Helsinki to Turku"."""
    ends: list[str] = []
    for leg in day.of_kind("leg"):
        if leg.change and ends:
            ends.pop()  # the party only changes there
            ends += filter(None, [leg.city])
        else:
            ends += filter(None, (leg.origin, leg.city))
    if not ends:
        return joined(cities_of(day.items))
    return " to ".join(city for city, _ in groupby(ends))


def weather(day: Day) -> str:
    """The day's weather in a sentence. Empty if none was looked up."""
    if (sky := day.weather) is None:
        return ""
    degrees = " to ".join(str(round(one)) for one in (sky.low, sky.high) if one is not None)
    parts = [sky.summary, degrees and f"{degrees} °C"]
    if sky.rain_chance is not None:
        parts.append(f"{sky.rain_chance}% {'of days are wet' if sky.kind == 'usual' else 'chance of rain'}")
    parts += [f"{sky.rain_mm:g} mm" if sky.rain_mm else "", f"wet {sky.wet_hours}" if sky.wet else ""]
    if sky.daylight != (0, DAY):
        parts.append(f"daylight {'-'.join(map(clock_text, sky.daylight))}")
    lead = f"Forecast for {sky.city}" + (f", as of {date_text(sky.fetched)}" if sky.fetched else "")
    if sky.kind == "usual":
        lead = f"Usual weather in {sky.city} at this time of year, not a forecast"
    return f"{lead}: {', '.join(filter(None, parts)) or 'no rain'}."


def label(item: Item) -> str:
    """A leg's name already says its mode."""
    if item.kind == "meal":
        return (item.meal or "break").capitalize()
    return {"stay": "Night", "leg": "Travel"}.get(item.kind) or (item.mode or item.kind).capitalize()


def full_name(item: Item) -> str:
    """The name that the traveller can read, and after it the one on the door."""
    return f"{item.title} ({item.name})" if item.title and item.title != item.name else item.name


def particulars(item: Item) -> list[str]:
    """The address, that day's hours and the site, where they are known."""
    return list(filter(None, (item.address, item.hours and f"open {item.hours}", item.url)))


def about(item: Item) -> str:
    """What the stop is, and why it was chosen."""
    description, why = item.description or "", remark(item)
    if description and why and not description.endswith((".", "!", "?", "…")):
        description += "."
    return f"{description} {why}".strip()


def clock(moment: dt.datetime | None, date: dt.date) -> str:
    """A local time, with "+1" if it falls on the day after `date`."""
    if moment is None:
        return ""
    days = (moment.date() - date).days
    return f"{moment:%H:%M}{f'{days:+d}' if days else ''}"


def times(item: Item, date: dt.date) -> str:
    start, end = clock(item.start, date), "" if item.kind == "stay" else clock(item.end, date)
    return f"{start}-{end}" if start and end else start or (end and f"by {end}")


def duration(item: Item | TransferStep) -> str:
    if item.start is None or item.end is None or (minutes := minutes_between(item.start, item.end)) <= 0:
        return ""
    return _length(minutes)


def _length(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if not hours:
        return f"{rest} min"
    return f"{hours} h {rest:02d}" if rest else f"{hours} h"


def distance(km: float) -> str:
    return f"{max(10, round(km * 1000, -1)):.0f} m" if km < 0.995 else f"{km:,.{int(km < 20)}f} km"


def hop_text(item: Item | TransferStep) -> str:
    """A transfer in brief, as in "Walk 12 min, 850 m"."""
    mode = label(item) if isinstance(item, Item) else item.mode.capitalize()
    return ", ".join(filter(None, (f"{mode} {duration(item)}".strip(), distance(item.km) if item.km else "")))


def km_on_foot(plan: Itinerary) -> float:
    """Between stops, and to and from public transport."""
    parts: list[Item | TransferStep] = [part for item in plan.items("transfer") for part in item.steps or [item]]
    return sum(part.km or 0 for part in parts if part.mode == "walk")


def bed_titles(plan: Itinerary | None) -> Titles:
    """By the name on its door, what the traveller calls each lodging."""
    return {stay.name: stay.title for stay in plan.items("stay") if stay.title} if plan else {}


def step_text(step: TransferStep, titles: Titles = _UNTITLED) -> str:
    """As in "Walk 4 min, 300 m, to Trindade", or "Metro D towards Hospital, from Trindade to Marquês, 6 min"."""
    if step.mode == "walk":
        return ", ".join(
            filter(None, (hop_text(step), step.destination and f"to {titles.get(step.destination, step.destination)}"))
        )
    vehicle = (step.mode.capitalize(), step.line, step.direction and f"towards {step.direction}")
    stops = (step.origin and f"from {step.origin}", step.destination and f"to {step.destination}")
    return ", ".join(filter(None, (*(" ".join(filter(None, part)) for part in (vehicle, stops)), duration(step))))


def steps(transfer: Item, titles: Titles = _UNTITLED) -> list[str]:
    """Each with the time at which it starts."""
    return [f"{step.start:%H:%M} {step_text(step, titles)}" for step in transfer.steps]


def hop_name(transfer: Item, titles: Titles) -> str:
    """Its own name, with a lodging called as the traveller calls it."""
    name = transfer.name
    for end in {transfer.origin, transfer.destination}:
        if end and end in titles:
            name = name.replace(end, titles[end])
    return name


def hop_in_day(day: Day, index: int, titles: Titles = _UNTITLED) -> str:
    """A transfer, naming those of its ends that the items beside it do not."""
    item, items = day.items[index], day.items
    text = hop_text(item)
    if item.origin and (not index or items[index - 1].name != item.origin):
        text += f", from {titles.get(item.origin, item.origin)}"
    if item.destination and (index + 1 == len(items) or items[index + 1].name != item.destination):
        text += f", to {titles.get(item.destination, item.destination)}"
    return f"{text}. {item.why[0].upper()}{item.why[1:]}" if item.why else text


def free_time(day: Day, index: int) -> str:
    """What follows a stop if nothing is planned for a good while, as in "Free time, 2 h 30"."""
    item, following = day.items[index], day.items[index + 1 : index + 2]
    if item.kind not in ("visit", "meal", "event") or not following or following[0].kind != "transfer":
        return ""
    if item.end is None or following[0].start is None:
        return ""
    minutes = minutes_between(item.end, following[0].start)
    return f"Free time, {_length(minutes // 5 * 5)}" if minutes >= _FREE_TIME_MINUTES else ""


def remark(item: Item) -> str:
    """Why the stop was chosen."""
    why = item.why or ""
    if item.kind == "event":
        return why[:1].upper() + why[1:]
    return f"Booked. {why}".strip() if item.pinned and "booked" not in why.lower() else why


def price(item: Item, currency: str) -> str:
    if item.kind == "event" and not item.cost:
        return ""
    if item.cost is None:
        return "price unknown"
    if item.cost == 0 and item.kind in ("transfer", "stay"):
        return ""
    if item.cost == 0:
        return "likely free" if item.estimated else "free"
    return "~" * item.estimated + format_money(item.cost, currency)


def amount(cost: Decimal, items: Iterable[Item], currency: str) -> str:
    """The sum of `items`, marked if it holds an estimate."""
    items = list(items)
    if not cost and any(item.cost is None for item in items):
        return "unknown"
    return "~" * any(item.estimated for item in items) + format_money(cost, currency)


def total(itinerary: Itinerary) -> str:
    return "~" * any(item.estimated for item in itinerary.items()) + format_money(itinerary.total, itinerary.currency)


def shares(itinerary: Itinerary) -> list[Share]:
    return [
        Share(kind, _CATEGORIES[kind], cost, amount(cost, itinerary.items(kind), itinerary.currency))
        for kind, cost in itinerary.cost_by_kind().items()
        if kind not in ("transfer", "event") or any(item.cost != 0 for item in itinerary.items(kind))
    ]


def against_budget(result: Result) -> str:
    request, plan = result.request, result.itinerary
    if not request or not plan or request.budget is None or request.currency not in (None, plan.currency):
        return ""
    left, budget = request.budget - plan.total, format_money(request.budget, plan.currency)
    if not left:
        return f"All of the budget of {budget}"
    return f"{format_money(abs(left), plan.currency)} {'under' if left > 0 else 'over'} the budget of {budget}"


def rate_text(rate: Rate) -> str:
    return f"Exchange rate: 1 {rate.base} = {rate.rate.normalize():f} {rate.quote} on {rate.date} ({rate.source})."


def cost_notes(result: Result) -> list[str]:
    """How to read the prices."""
    items = list(result.itinerary.items()) if result.itinerary else []
    notes = ["Prices are for the whole party" + "; ~ marks an estimate" * any(item.estimated for item in items) + "."]
    if unknown := sum(item.cost is None for item in items):
        notes.append(f"The total leaves out {counted(unknown, 'item')} of unknown price.")
    return notes + [rate_text(rate) for rate in result.rates]


def credit(source: Dataset) -> str:
    licence = source.licence if source.licence and source.licence not in source.attribution else None
    dated = f"data of {source.date}" if source.date else None
    return ", ".join(filter(None, (source.attribution.rstrip("."), licence, dated, source.url)))


def small_print(result: Result) -> list[str]:
    """The total, its rates, what failed and the data's credit, for formats that have room for little else."""
    lines = []
    if result.itinerary:
        budget = against_budget(result)
        lines = [f"Trip total: {total(result.itinerary)}.{f' {budget}.' if budget else ''}", *cost_notes(result)]
    lines += [f"Failed check: {check_text(check)}" for check in result.checks if check.verdict == "fail"]
    return [printable(line) for line in (*lines, *(f"Data: {credit(source)}" for source in result.sources))]


def rule_name(check: Check) -> str:
    return check.rule.replace("_", " ")


def check_text(check: Check) -> str:
    return f"{rule_name(check)}: {check.message}"


def worst_first(checks: Iterable[Check]) -> list[Check]:
    return sorted(checks, key=lambda check: ("fail", "unverified", "pass").index(check.verdict))


def tally(checks: Iterable[Check]) -> str:
    verdicts = [check.verdict for check in checks]
    words = {"fail": "failed", "unverified": "unverified", "pass": "passed"}
    return ", ".join(f"{verdicts.count(verdict)} {word}" for verdict, word in words.items() if verdict in verdicts)


def _signed(cost: Decimal, currency: str) -> str:
    return f"{'+' * (cost > 0)}{format_money(cost, currency).strip()}"


def _change_lines(changes: tuple[Change, ...], currency: str) -> tuple[str, ...]:
    lines = [
        f"{one.text.removesuffix('.')} ({_signed(one.cost, currency)})" if one.cost else one.text for one in changes
    ]
    costs = [one.cost for one in changes if one.cost]
    return (*lines, *([f"In all: {_signed(sum(costs, Decimal()), currency)}"] if len(costs) > 1 else ()))


def _alternative_line(alternative: Alternative) -> str:
    plan = alternative.itinerary
    return f"{alternative.change.rstrip('.')}: {counted(len(plan.days), 'day')} for {total(plan)}"


def notices(result: Result) -> list[Section]:
    """What the traveller should read before the plan, most pressing first. Empty sections are left out."""
    currency = result.itinerary.currency if result.itinerary else ""
    is_a_choice = result.itinerary or (result.status == "needs_input" and len(result.alternatives) > 1)
    sections = {
        "Questions for you": tuple(one for one in result.questions if one not in result.message),
        "These cannot all hold" if len(result.conflict) > 1 else "This cannot be met": result.conflict,
        "Choices" if is_a_choice else "What would work instead": tuple(map(_alternative_line, result.alternatives)),
        "What changed": _change_lines(result.changes, currency),
        "Wishes not met": result.unmet,
        "Not understood, so not acted on": tuple(f'"{phrase}"' for phrase in result.unhandled),
    }
    return [Section(name, lines) for name, lines in sections.items() if lines]


def planner(result: Result) -> str:
    """Who did the work, and what it took."""
    policy = f" Policy: {result.policy}." * (result.policy != "realistic")
    if result.agents == "rules":
        return f"By rule agents; no model was used.{policy}"
    used = result.usage.total
    fell_back = f", {counted(used.fallbacks, 'fall-back')} to the rules" * bool(used.fallbacks)
    spent = f"{counted(used.calls, 'call')}, {counted(used.tokens, 'token')}{fell_back}"
    return f"By the model {result.agents}: {spent}.{policy}"
