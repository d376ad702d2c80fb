"""From one simple claim to what our request must ask for it. What is asked is enough for the claim, and may be more."""

import datetime as dt
import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from triflow_graph.bench.chinatravel.claims import (
    Bound,
    Claim,
    Precedes,
    Simple,
    Some,
    Test,
    Total,
    denied,
    ways_to_hold,
)
from triflow_graph.bench.chinatravel.logic import UnreadableLabelError
from triflow_graph.bench.chinatravel.queries import ChinaQuery
from triflow_graph.bench.chinatravel.sandbox import LEGS, MEALS, TABLES, Sandbox, minute_in, yuan
from triflow_graph.domain.clock import DAY
from triflow_graph.domain.hops import STREET_FACTOR
from triflow_graph.domain.places import Place
from triflow_graph.domain.rules import (
    AnyOf,
    Before,
    HopLimit,
    HotelFeatures,
    HotelNear,
    SightLimit,
    Spend,
    Table,
    Visit,
)
from triflow_graph.tools.importers.chinatravel.glossary import own_tag
from triflow_graph.tools.importers.chinatravel.rows import KIND
from triflow_graph.travel.tariff import ellipsoid_km

TOWN_MODES = ("walk", "metro", "taxi")
JOURNEYS = ("outbound", "return")

_OF_A_PLACE = {"position", "position has", "kind", "price", "cost", "room_type", "distance"}
_OF_THE_CLOCK = {"start_time", "end_time", "minutes", "day"}
_EXPENSES = {
    "sights": {"attraction"},
    "food": set(MEALS),
    "lodging": {"accommodation"},
    "intercity_travel": set(LEGS),
    "local_travel": {"hop"},
    "travel": {*LEGS, "hop"},
}
_MOST_CHOICES = 12
_SIGHTS_AT_A_USUAL_PACE = 3
_SPHERE_TO_ELLIPSOID = 0.995  # our distances on a sphere may be this much the shorter


class Ask(NamedTuple):
    """A value for a field of the request, or for one of the few notes that are gathered into one."""

    field: str
    value: Any


Ways = list[tuple[Ask, ...]]  # any one of them will do


class _Sort(NamedTuple):
    """A sort of activity, with the traits that all of that sort share."""

    type: str
    journey: str = ""
    origin: str = ""
    destination: str = ""


def _rule(kind: Any, **fields: Any) -> Ask:
    return Ask("rules", kind(**fields))


def _not_expressible(tests: Iterable[Test]) -> UnreadableLabelError:
    return UnreadableLabelError(f"no rule says that of {' and '.join(sorted({test.trait for test in tests})) or 'it'}")


def _limit(test: Test | Bound, step: float) -> Any:
    """The nearest value that passes. A time becomes its minute."""
    if "in" in test.relation:
        raise UnreadableLabelError("it asks for an exact amount or time")
    value = minute_in(test.value) if isinstance(test.value, str) else test.value
    return value + {"<": -step, ">": step}.get(test.relation, 0)


def _time(minute: int) -> dt.time:
    return dt.time(*divmod(min(max(minute, 0), DAY - 1), 60))


def _opposite(test: Test) -> Test:
    opposite = denied(test)
    assert isinstance(opposite, Test)
    return opposite


class Asker:
    def __init__(self, query: ChinaQuery, sandbox: Sandbox, start: dt.date) -> None:
        self._query, self._sandbox, self._start = query, sandbox, start
        out = (query.start_city, query.target_city)
        self._sorts = [_Sort(kind) for kind in TABLES] + [
            _Sort(kind, journey, *ends)
            for journey, ends in zip(JOURNEYS, (out, out[::-1]), strict=True)
            for kind in LEGS
        ]

    def ways(self, claim: Simple) -> Ways:
        """Empty if nothing in the sandbox can meet it. Raises UnreadableLabelError."""
        match claim:
            case Some(like, exists=True):
                return [way for sorts, tests in self._cases(like) for way in self._some(sorts, tests)]
            case Some(like):
                return [tuple(ask for sorts, tests in self._cases(like) for ask in self._none(sorts, tests))]
            case Bound(Total(((like, "count"),), per=None)):
                return [(self._sight_count(claim, like),)]
            case Bound():
                return [(self._spending(claim),)]
            case Precedes(first, then):
                pairs = ((a, b) for a in self._named(first) for b in self._named(then))
                return [(_rule(Before, first=a.id, then=b.id),) for a, b in pairs]
        raise _not_expressible([claim])

    def _cases(self, like: Claim) -> Iterable[tuple[list[_Sort], list[Test]]]:
        """For each way to be like that: the sorts of activity that can be, and the tests that are left."""
        for way in ways_to_hold(like):
            tests = [test for test in way if isinstance(test, Test)]
            if len(tests) < len(way):
                raise UnreadableLabelError("what it asks of one activity depends on the others")
            shared = [test for test in tests if test.trait in _Sort._fields]
            sorts = [sort for sort in self._sorts if all(test.passes(getattr(sort, test.trait)) for test in shared)]
            tests = [test for test in tests if test not in shared]
            if all(sort.journey for sort in sorts):
                sorts, tests = self._on_their_days(sorts, tests)
            if sorts:
                yield sorts, tests

    def _on_their_days(self, legs: list[_Sort], tests: list[Test]) -> tuple[list[_Sort], list[Test]]:
        """The day of a leg says only which journey it is."""
        day_of = dict(zip(JOURNEYS, (1, self._query.days), strict=True))
        of_days = [test for test in tests if test.trait == "day"]
        fitting = [leg for leg in legs if all(test.passes(day_of[leg.journey]) for test in of_days)]
        return fitting, [test for test in tests if test not in of_days]

    def _named(self, like: Claim) -> list[Place]:
        return [place for case in self._cases(like) for place in self._places(*case)][:_MOST_CHOICES]

    def _places(self, sorts: list[_Sort], tests: list[Test]) -> list[Place]:
        """The rows that pass those of the tests that are about a place."""
        tables = dict.fromkeys(TABLES[sort.type] for sort in sorts if sort.type in TABLES)
        rows = [place for table in tables for place in self._sandbox.rows[table].values()]
        for test in (test for test in tests if test.trait in _OF_A_PLACE):
            rows = [place for place in rows if test.passes(self._trait(place, test))]
        return rows

    def _trait(self, place: Place, test: Test) -> Any:
        people = self._query.people_number
        match test.trait:
            case "distance":
                return ellipsoid_km(place, self._sandbox.points[test.about])
            case "cost":
                return yuan(place) * (math.ceil(people / 2) if place.kind == "lodging" else people)
            case "position has":
                return test.about in place.name
        traits = {"position": place.name, "kind": place.extra[KIND], "price": yuan(place), "room_type": place.beds or 0}
        return traits[test.trait]

    def _some(self, sorts: list[_Sort], tests: list[Test]) -> Ways:
        traits = {test.trait for test in tests}
        if traits == {"mode"}:
            modes = [mode for mode in TOWN_MODES[::-1] if all(test.passes(mode) for test in tests)]
            return [(Ask("a hop by", mode),) for mode in modes]
        if all(sort.journey for sort in sorts):
            return [self._journey(one, sorts, tests) for one in dict.fromkeys(sort.journey for sort in sorts)]
        if traits == {"rooms"}:
            return [self._none(sorts, [_opposite(test)]) for test in tests[:1]]
        if not traits <= _OF_A_PLACE | _OF_THE_CLOCK:
            raise _not_expressible(tests)
        places = self._places(sorts, tests)
        meals = {sort.type for sort in sorts if sort.type in MEALS}
        meal = next(iter(meals)) if len(meals) == 1 else None
        if traits & _OF_THE_CLOCK or meal:
            return [(self._appointment(place, meal, tests),) for place in places[:_MOST_CHOICES]]
        return self._included(places, tests) if places else []

    def _included(self, places: list[Place], tests: list[Test]) -> Ways:
        traits, is_hotel = {test.trait for test in tests}, places[0].kind == "lodging"
        names = [place.id for place in places]
        if traits == {"kind"}:
            names = list(dict.fromkeys(own_tag(place.extra[KIND]) for place in places))
            if is_hotel:
                return [(_rule(HotelFeatures, features=(name,)),) for name in names]
        if is_hotel and len(tests) == 1 and traits == {"distance"} and "<" in tests[0].relation:
            near = self._sandbox.points[tests[0].about].id
            return [(_rule(HotelNear, place=near, km=min(100, tests[0].value * _SPHERE_TO_ELLIPSOID)),)]
        if is_hotel and "position" not in traits:
            return [tuple(Ask("avoid", bed.id) for bed in self._sandbox.rows["lodging"].values() if bed not in places)]
        if len(names) > 1:
            return [(_rule(AnyOf, places=names[:_MOST_CHOICES], only_one=False),)]
        return [(Ask("cuisines" if traits == {"kind"} and places[0].kind == "restaurant" else "must_see", names[0]),)]

    def _appointment(self, place: Place, meal: str | None, tests: list[Test]) -> Ask:
        fields: dict[str, Any] = {"meal": meal} if place.kind == "restaurant" else {}
        usual = place.visit_minutes or 60
        for test in (test for test in tests if test.trait in _OF_THE_CLOCK):
            match test.trait, test.relation[0]:
                case "day", "i":
                    fields["date"] = self._start + dt.timedelta(days=test.value[0] - 1)
                case "minutes", ">":
                    fields["minutes"] = max(usual, math.ceil(_limit(test, 1)))
                case "start_time", "<":
                    fields["by"] = _time(_limit(test, 1))
                case "end_time", ">":
                    fields["until"] = _time(_limit(test, 1))
                case "start_time", ">":
                    fields["until"] = _time(_limit(test, 1) + usual)
                case "end_time", "<":
                    fields["by"] = _time(_limit(test, 1) - usual)
                case _:
                    raise _not_expressible([test])
        if place.kind == "lodging":
            raise _not_expressible(tests)
        return _rule(Visit if place.kind == "sight" else Table, place=place.id, **fields)

    def _journey(self, journey: str, sorts: list[_Sort], tests: Sequence[Test]) -> tuple[Ask, ...]:
        """That journey is of one of the sorts, and passes the tests."""
        allowed = {sort.type for sort in sorts if sort.journey == journey}
        asks = [Ask("no leg by", (journey, LEGS[kind])) for kind in LEGS if kind not in allowed]
        for test in tests:
            match test.trait, test.relation[0]:
                case "end_time", "<":
                    asks.append(Ask("arrive_by" if journey == "outbound" else "home_by", _time(_limit(test, 1))))
                case "start_time", "<" | ">" as side:
                    asks.append(Ask(f"{journey} {'latest' if side == '<' else 'earliest'}", _time(_limit(test, 1))))
                case _:
                    raise _not_expressible([test])
        return tuple(asks)

    def _none(self, sorts: list[_Sort], tests: list[Test]) -> tuple[Ask, ...]:
        traits = {test.trait for test in tests}
        if traits and traits <= {"mode", "hop km", "hop minutes"}:
            return self._no_hop(tests)
        if all(sort.journey for sort in sorts):
            if not tests:
                return tuple(Ask("no leg by", (sort.journey, LEGS[sort.type])) for sort in sorts)
            journeys = dict.fromkeys(sort.journey for sort in sorts)
            return tuple(ask for one in journeys for ask in self._journey(one, self._sorts, [_opposite(tests[0])]))
        if traits in ({"rooms"}, {"room_type"}):
            usual = math.ceil(self._query.people_number / 2) if "rooms" in traits else 1
            counts = sorted(range(1, 101), key=lambda count: (count < usual, abs(count - usual)))
            left = [count for count in counts if not all(test.passes(count) for test in tests)]
            return (Ask("room count" if "rooms" in traits else "room beds", left[0]),)
        if len(tests) == 1 and (tests[0].trait, tests[0].relation[0]) in (("start_time", "<"), ("end_time", ">")):
            field = "not_before" if tests[0].trait == "start_time" else "not_after"
            return (Ask(field, _time(_limit(_opposite(tests[0]), 1))),)
        if not traits & _OF_A_PLACE:
            raise _not_expressible(tests)
        places, timed = self._places(sorts, tests), [test for test in tests if test.trait in _OF_THE_CLOCK]
        if len(places) == 1 and timed:  # the place may well be asked for by another label
            return (self._appointment(places[0], None, [_opposite(timed[0])]),)
        by_kind = traits == {"kind"} and all(place.kind != "lodging" for place in places)
        names = (own_tag(place.extra[KIND]) if by_kind else place.id for place in places)
        return tuple(Ask("avoid", name) for name in dict.fromkeys(names))

    @staticmethod
    def _no_hop(tests: list[Test]) -> tuple[Ask, ...]:
        modes = [mode for mode in TOWN_MODES if all(test.passes(mode) for test in tests if test.trait == "mode")]
        long = next((test for test in tests if test.trait != "mode" and ">" in test.relation), None)
        if long is None or "walk" not in modes:
            return tuple(Ask("no hop by", mode) for mode in modes)
        if long.trait == "hop km":
            limit: dict[str, Any] = {"km": _limit(_opposite(long), 0.01) * STREET_FACTOR}
        else:
            limit = {"minutes": int(_limit(_opposite(long), 1))}
        if len(modes) == len(TOWN_MODES):
            return (_rule(HopLimit, **limit),)
        return _rule(HopLimit, walks_only=True, **limit), *(Ask("no hop by", mode) for mode in modes[1:])

    def _sight_count(self, bound: Bound, like: Claim) -> Ask:
        (sorts, tests), *others = self._cases(like)
        if others or sorts != [_Sort("attraction")] or any(test.trait != "day" for test in tests):
            raise UnreadableLabelError("no rule counts those activities")
        a_day = _limit(bound, 0.001) / bound.total.scale / (1 if tests else self._query.days)
        if "<" in bound.relation:
            return _rule(SightLimit, most=math.floor(a_day))
        return Ask("pace", "intensive" if a_day > _SIGHTS_AT_A_USUAL_PACE else "moderate")

    def _spending(self, bound: Bound) -> Ask:
        total, people, paid_for = bound.total, self._query.people_number, set[str]()
        traits = {trait for _, trait in total.parts}
        if "<" not in bound.relation or not traits <= {"cost", "hop cost", "price"}:
            raise UnreadableLabelError(f"no rule bounds the sum of {' and '.join(sorted(traits))} in that way")
        for like, trait in total.parts:
            paid_for |= {
                "hop" if trait == "hop cost" else sort.type for sorts, _ in self._cases(like) for sort in sorts
            }
        on = next((name for name, kinds in _EXPENSES.items() if paid_for <= kinds), None)
        most = _limit(bound, 0.01) / total.scale
        if traits == {"price"}:
            most *= math.ceil(people / 2) if on == "lodging" else people

        def amount(value: float) -> Decimal:
            return Decimal(math.floor(value * 100 + 1e-6)) / 100

        if total.per is None:
            return _rule(Spend, on=on, most=amount(most)) if on else Ask("budget", amount(most))
        if on == "food":
            return Ask("meal price", amount(most / people))
        if on == "lodging":
            return _rule(Spend, on=on, most=amount(most), per="day")
        raise UnreadableLabelError("no rule bounds that mean")
