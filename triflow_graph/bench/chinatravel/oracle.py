"""A query's labels as our requests. Labels with an either-or give several, of which any one will do."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import Any, NamedTuple

from pydantic import ValidationError

from triflow_graph.bench.chinatravel.asks import JOURNEYS, TOWN_MODES, Ask, Asker, Ways
from triflow_graph.bench.chinatravel.claims import ways_to_hold
from triflow_graph.bench.chinatravel.environment import MALFORMED
from triflow_graph.bench.chinatravel.logic import UnreadableLabelError
from triflow_graph.bench.chinatravel.meaning import claim_of
from triflow_graph.bench.chinatravel.queries import ChinaQuery
from triflow_graph.bench.chinatravel.sandbox import LEGS, Sandbox, english
from triflow_graph.domain.request import Request
from triflow_graph.domain.rules import GettingAround, JourneyMode, Rooms, Table, Where
from triflow_graph.errors import InputError, describe

_MOST_WAYS = 64
_DAY_COUNT = re.compile(r"result=\(?day_count\(plan\)==(\d\d?)\)?")
_OUR_TOWN_MODES = {"walk": "walk", "metro": "transit", "taxi": "taxi"}


class Attempt(NamedTuple):
    """`left_out` says, for each label that the request does not hold, why."""

    request: Request
    left_out: tuple[str, ...]


def read_labels(query: ChinaQuery, sandbox: Sandbox, start: dt.date) -> Iterator[Attempt]:
    """The requests to try in turn: those for all the labels, then one without each label, then one without any.

    Raises InputError if the query has no labels, or describes no trip.
    """
    if not query.is_labelled:
        raise InputError("The query lacks its labels, its cities, its days or its party.")
    query = _with_labelled_days(query)
    ways, unread = _ways_by_label(query, Asker(query, sandbox, start))
    trip = {"origin": english(query.start_city), "destinations": (sandbox.city,), "start": start}
    trip |= {"days": query.days, "people": query.people_number}
    tried, fault = list[Request](), ""
    for dropped in ((), *((number,) for number in ways), tuple(ways)):
        reasons = unread | dict.fromkeys(dropped, "no plan was found that meets it beside the others")
        left_out = tuple(f"Label {number} is left out: {why}." for number, why in sorted(reasons.items()))
        choices = _together(ways[number] for number in ways if number not in dropped)
        for asks in choices[:1] if dropped else choices:
            try:
                request = Request.model_validate(trip | _fields(asks))
            except ValidationError as error:
                fault = describe(error)
                continue
            if request not in tried:
                tried.append(request)
                yield Attempt(request, left_out)
    if not tried:
        raise InputError(f"The query makes no request: {fault}.")


def _ways_by_label(query: ChinaQuery, asker: Asker) -> tuple[dict[int, Ways], dict[int, str]]:
    """By each label's number: the ways to meet it, or else why there are none."""
    ways, unread = {}, {}
    for number, label in enumerate(query.hard_logic_py or (), 1):
        try:
            ways[number] = _ways_to_meet(label, query, asker)
        except UnreadableLabelError as error:
            unread[number] = str(error)
    return ways, unread


def _together(each: Iterable[Ways]) -> Ways:
    return [sum(ways, ()) for ways in islice(product(*each), _MOST_WAYS)]


def _ways_to_meet(label: str, query: ChinaQuery, asker: Asker) -> Ways:
    """One side of an either-or that cannot be expressed does no harm while another can."""
    ways, fault = Ways(), UnreadableLabelError("nothing in the sandbox meets it")
    for claims in ways_to_hold(claim_of(label, query)):
        try:
            ways += _together([asker.ways(claim) for claim in claims])
        except UnreadableLabelError as error:
            fault = error
        except (*MALFORMED, ArithmeticError) as error:
            fault = UnreadableLabelError(f"it holds a value that cannot be used ({str(error).splitlines()[0]})")
    if not ways:
        raise fault
    return sorted(ways, key=len)


def _town_modes(wanted: list[str], banned: list[str]) -> list[str]:
    """To be sure of a ride by some mode, the party takes no other. Any plan with walks allowed has some."""
    modes = ["walk", "metro"] if wanted == ["walk"] else wanted or TOWN_MODES
    return [_OUR_TOWN_MODES[mode] for mode in modes if mode not in banned]


def _with_labelled_days(query: ChinaQuery) -> ChinaQuery:
    """Where a query's own count of days and its label disagree, the label is what a plan is judged by."""
    for label in query.hard_logic_py or ():
        if found := _DAY_COUNT.fullmatch("".join(label.split())):
            return query.model_copy(update={"days": int(found[1])})
    return query


def _fields(asks: Iterable[Ask]) -> dict[str, Any]:
    """Raises ValidationError."""
    asked: dict[str, list[Any]] = defaultdict(list)
    for field, value in dict.fromkeys(asks):
        asked[field].append(value)
    fields: dict[str, Any] = {name: asked[name] for name in ("must_see", "avoid", "cuisines", "rules")}
    fields |= {name: min(asked[name], default=None) for name in ("budget", "arrive_by", "home_by", "not_after")}
    fields["not_before"] = max(asked["not_before"], default=None)
    if "intensive" in asked["pace"]:
        fields["pace"] = "intensive"
    if asked["meal price"]:
        fields["meal_price"] = {"high": min(asked["meal price"])}
        fields["rules"].append(Table(place=Where(name="a restaurant")))  # there is no mean of no meals
    if rooms := {part: asked[f"room {part}"][0] for part in ("count", "beds") if asked[f"room {part}"]}:
        fields["rules"].append(Rooms(**rooms))
    if asked["no hop by"] or asked["a hop by"]:
        modes = _town_modes(asked["a hop by"], asked["no hop by"])
        fields["rules"].append(GettingAround.model_validate({"modes": modes}))
    for journey, window in zip(JOURNEYS, ("leave_window", "return_window"), strict=True):
        modes = [mode for mode in LEGS.values() if (journey, mode) not in asked["no leg by"]]
        if len(modes) < len(LEGS):
            fields["rules"].append(JourneyMode.model_validate({"journey": journey, "modes": modes}))
        ends = (("earliest", max), ("latest", min))
        fields[window] = {end: pick(times) for end, pick in ends if (times := asked[f"{journey} {end}"])} or None
    return fields
