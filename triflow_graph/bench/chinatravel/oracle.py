"""A query's labels as our requests. Labels with an either-or give several, of which any one will do."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterable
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
from triflow_graph.domain.rules import GettingAround, JourneyMode, Rooms
from triflow_graph.errors import InputError, describe

_MOST_WAYS = 64
_DAY_COUNT = re.compile(r"result=\(?day_count\(plan\)==(\d\d?)\)?")
_OUR_TOWN_MODES = {"walk": "walk", "metro": "transit", "taxi": "taxi"}


class Oracle(NamedTuple):
    """`left_out` says, for each label that no request holds, why."""

    requests: list[Request]
    left_out: tuple[str, ...]


def read_labels(query: ChinaQuery, sandbox: Sandbox, start: dt.date) -> Oracle:
    """Raises InputError if the query has no labels, or if no trip can meet them all."""
    if not query.is_labelled:
        raise InputError("The query lacks its labels, its cities, its days or its party.")
    query = _with_labelled_days(query)
    asker, each, left_out = Asker(query, sandbox, start), [], []
    for number, label in enumerate(query.hard_logic_py or (), 1):
        try:
            each.append(_ways_to_meet(label, query, asker))
        except UnreadableLabelError as error:
            left_out.append(f"Label {number} is left out: {error}.")
    trip = {"origin": english(query.start_city), "destinations": (sandbox.city,), "start": start}
    trip |= {"days": query.days, "people": query.people_number}
    requests: list[Request] = []
    fault = ""
    for asks in _together(each):
        try:
            request = Request.model_validate(trip | _fields(asks))
        except ValidationError as error:
            fault = describe(error)
            continue
        requests += [request] * (request not in requests)
    if not requests:
        raise InputError(f"The labels make no request: {fault}.")
    return Oracle(requests, tuple(left_out))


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
    if asked["meal price"]:
        fields["meal_price"] = {"high": min(asked["meal price"])}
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
