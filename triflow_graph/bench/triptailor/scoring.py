"""Marks each plan, and sums the marks as the benchmark's tables do."""

import calendar
import datetime as dt
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from rapidfuzz import process

from triflow_graph.bench.triptailor.distance import Distances, route_distances
from triflow_graph.bench.triptailor.formats import Asked, QueryRow, TailorLabels, TailorPlan, TailorQuery
from triflow_graph.bench.triptailor.official import FEASIBILITY, RATIONALITY, official_checks
from triflow_graph.bench.triptailor.strict import STRICT, StrictFault, strict_faults
from triflow_graph.bench.triptailor.submission import candidates, official_plan, place_records
from triflow_graph.bench.triptailor.themes import Theme, themes_met
from triflow_graph.domain.places import Place, PlaceKind
from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Result
from triflow_graph.tools.pack.reader import Pack

Figures = dict[str, float | None]

_NEAR_SPELLINGS = 5


@dataclass(frozen=True)
class PlanMarks:
    pid: str
    labels: TailorLabels
    result: Result
    official: Mapping[str, bool]
    strict: Sequence[StrictFault]
    distances: Distances | None
    reference: Distances | None
    heat: Sequence[float]
    interests: Sequence[Theme]
    cuisines: Sequence[Theme]

    @property
    def passed(self) -> bool:
        return all(self.official.values()) and not self.strict

    @property
    def cause(self) -> str:
        """Why the plan did not pass."""
        if self.result.itinerary is None:
            return f"{self.result.status}: {self.result.message}"
        return "; ".join([*(name for name, ok in self.official.items() if not ok), *(why for _, why in self.strict)])


def mark(
    query: TailorQuery, labels: TailorLabels, result: Result, pack: Pack, information: QueryRow | None = None
) -> PlanMarks:
    """`information` backs the query's reference plan; without it, the pack does."""
    plan, entry, reference = official_plan(result), candidates(result, pack), query.reference()
    start = result.request.start if result.request else dt.date.min
    if reference and information is None:
        information = place_records(_rows_named_in(reference, labels.destination_city, pack))
    return PlanMarks(
        query.pid,
        labels,
        result,
        official_checks(plan, labels, entry),
        strict_faults(plan, labels, labels.asked or _as_read(result.request), start, pack),
        route_distances(plan, entry),
        route_distances(reference, information or {}) if reference else None,
        [row["heatScore"] for row in entry["attractions"] if row["heatScore"] is not None],
        themes_met(query.text, labels, entry, pack, "sight"),
        themes_met(query.text, labels, entry, pack, "restaurant"),
    )


def _as_read(request: Request | None) -> Asked:
    """For a query with no `asked` labels, the planner's reading of the text is all there is."""
    if request is None:
        return Asked()
    leave, back = ((w.earliest, w.latest) if w else None for w in (request.leave_window, request.return_window))
    weekday = calendar.day_name[request.start.weekday()]
    return Asked(weekday=weekday, leave=leave, back=back, hotel_class=request.hotel_class)


def _rows_named_in(plan: TailorPlan, city: str, pack: Pack) -> Iterable[Place]:
    names: dict[PlaceKind, list[str]] = {
        "lodging": [hotel.name for hotel in plan.hotel],
        "sight": [visit.location for visit in plan.activities("sightseeing")],
        "restaurant": [meal.location for meal in plan.activities("dining")],
    }
    for kind, wanted in names.items():
        places = pack.places(city, kind)
        spellings = [place.name.lower() for place in places]
        near = {i for name in wanted for _, _, i in process.extract(name.lower(), spellings, limit=_NEAR_SPELLINGS)}
        yield from (places[index] for index in sorted(near))


def _mean(values: Iterable[float], scale: float = 1) -> float | None:
    listed = list(values)
    return scale * fmean(listed) if listed else None


def official_rates(marks: Sequence[PlanMarks]) -> Figures:
    figures: Figures = {}
    for group, checks in (("Feasibility", FEASIBILITY), ("Rationality", RATIONALITY)):
        figures |= {check: _mean((m.official[check] for m in marks), 100) for check in checks}
        figures[f"{group} micro"] = _mean((m.official[check] for m in marks for check in checks), 100)
        figures[f"{group} macro"] = _mean((all(m.official[check] for check in checks) for m in marks), 100)
    return figures | {"Final pass rate": _mean((all(m.official.values()) for m in marks), 100)}


def strict_rates(marks: Sequence[PlanMarks]) -> Figures:
    figures = {check: _mean((check not in dict(m.strict) for m in marks), 100) for check in STRICT}
    figures["All strict checks"] = _mean((not m.strict for m in marks), 100)
    return figures | {"Official and strict": _mean((m.passed for m in marks), 100)}


def qualities(marks: Sequence[PlanMarks]) -> Figures:
    figures: Figures = {}
    for index, field in enumerate(Distances._fields):
        name = field.replace("_", " ")
        figures[f"Mean hop, {name} (km)"] = _mean(m.distances[index] for m in marks if m.distances)
        pairs = [(m.distances[index], m.reference[index]) for m in marks if m.distances and m.reference]
        figures[f"Ratio to reference, {name}"] = _mean(ours / theirs for ours, theirs in pairs if theirs)
    full_days = [day for m in marks if m.result.itinerary for day in m.result.itinerary.days if not day.of_kind("leg")]
    return figures | {
        "Mean heatScore of sights": _mean(heat for m in marks for heat in m.heat),
        "Sights on a full day": _mean(len(day.of_kind("visit")) for day in full_days),
        "Interests met (%)": _mean((theme.met for m in marks for theme in m.interests), 100),
        "Cuisines met (%)": _mean((theme.met for m in marks for theme in m.cuisines), 100),
        "Median seconds a plan": median(m.result.usage.total.seconds for m in marks) if marks else None,
    }


def by_difficulty(marks: Sequence[PlanMarks], figures: Callable[[Sequence[PlanMarks]], Figures]) -> dict[str, Figures]:
    """Easy is two or three days, and hard is longer."""
    groups = {level: [m for m in marks if m.labels.difficulty == level] for level in ("easy", "hard")}
    return {f"{level} ({len(group)})": figures(group) for level, group in (groups | {"all": list(marks)}).items()}
