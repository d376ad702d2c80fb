"""Builds the result from the final state."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from triflow_graph.domain.itinerary import Check, Itinerary
from triflow_graph.domain.money import format_money
from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Result
from triflow_graph.domain.summary import say
from triflow_graph.domain.trace import Trace, WishReport
from triflow_graph.domain.trip import Trip
from triflow_graph.runtime.arrangements import to_arrange
from triflow_graph.runtime.backdrops import map_fields
from triflow_graph.runtime.lookups import remarks_on
from triflow_graph.runtime.notices import KEPT_LIGHT, on_the_days
from triflow_graph.runtime.omissions import sights_ruled_out
from triflow_graph.runtime.picks import with_reasons
from triflow_graph.runtime.refusals import credits_for, halt_fields
from triflow_graph.runtime.run import Run, draft_of
from triflow_graph.runtime.wishes import report_on_wishes
from triflow_graph.solver.explain.caveats import to_confirm
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.score import Assessed
from triflow_graph.state import CheckState, TripState
from triflow_graph.text.lists import counted, joined, listed
from triflow_graph.text.names import fold


def build_result(state: TripState, run: Run) -> Result:
    reading = state.reading
    plan = None if state.halt else run.plan(state)
    wishes = report_on_wishes(state, run, plan) if plan else ()
    weighed = {report.wish for report in wishes}
    unweighed = [wish for wish in reading.request.wishes if wish not in weighed] if reading.request else []
    remarks = tuple(remarks_on(state.receipts, run.world(state), has_plan=bool(plan))) if state.scope else ()
    estimates = _estimates(run.visit_minutes(state), plan.itinerary) if plan else []
    decided: Iterable[str] = ()
    if plan and not (state.revising or isinstance(state, CheckState)):  # such a plan was shaped by hand
        decided = on_the_days(run.problem(state), plan.itinerary, _why_free(state, run))
    if plan and not isinstance(state, CheckState):
        decided = (*decided, *sights_ruled_out(run.problem(state), plan.itinerary))
    common: dict[str, Any] = {
        "request": reading.request,
        "language": reading.language,
        "wishes": wishes,
        "unhandled": tuple(dict.fromkeys((*reading.unhandled, *unweighed))),
        "assumptions": tuple(dict.fromkeys((*reading.assumptions, *remarks, *estimates, *decided))),
        "questions": reading.questions,
        "policy": run.policy.name,
        "agents": run.agents_name,
        "rows": tuple(receipt.kept for receipt in state.receipts if receipt.kept),
        "usage": state.usage,
        "trace": Trace(
            retrieval=tuple(state.retrievals),
            planning=tuple(state.decisions),
            rounds=tuple(state.rounds),
            governance=tuple(state.rulings),
            ratings=run.marks(state),
            minutes=run.visit_minutes(state),
            doubts=state.doubts,
        ),
    }
    if state.halt is None:
        planned = _plan_fields(run.problem(state), run.plan(state), wishes, reading.wording)
        planned["itinerary"] = with_reasons(planned["itinerary"], state.intent.reasons, run.earlier)
        return Result(**planned | map_fields(run.pack, planned["itinerary"], planned["sources"]), **common)
    fields = halt_fields(state, state.halt, run)
    if state.halt.status == "missing_data":
        fields["message"] = " ".join((fields["message"], *remarks))
    if reading.wording and state.halt.status != "needs_input":
        fields["message"] = f"{say(reading.wording, 'no plan')} {fields['message']}"
    return Result(**fields, **common)


def _why_free(state: TripState, run: Run) -> str | None:
    """Who left the gaps in the days, if it was not the search."""
    committed, places = set(state.commitments.ids), run.world(state).places
    is_edited_unreviewed = committed and not state.rounds and committed != draft_of(state).ids()
    if is_edited_unreviewed or state.reviewed not in (None, state.draft):
        return "in the plan as you edited it"
    if state.intent.enough:
        return KEPT_LIGHT
    is_thinned = any(places[one].kind == "sight" for one in state.intent.dropped if one in places)
    return "after a sight was taken out" if is_thinned else None


def _estimates(minutes: Mapping[str, int], itinerary: Itinerary) -> list[str]:
    timed = [(item.name, minutes.get(item.source or "")) for item in itinerary.items("visit")]
    visits = [f"{name} {length} minutes" for name, length in timed if length]
    return [f"These visit lengths are the model's estimates: {joined(visits)}."] if visits else []


def _on_unmet_wishes(wishes: tuple[WishReport, ...]) -> list[str]:
    """The critic's reasons, which are often advice."""
    return [f'"{one.wish}": {one.note}' for one in wishes if one.note and not one.met]


def _as_they_were_said(unmet: tuple[str, ...], request: Request) -> tuple[str, ...]:
    """What a model put in English follows the traveller's own words for it, as in "un zoo (zoos)"."""
    english: dict[str, list[str]] = {}
    for wish in unmet:
        said = request.quotes.get(f"interests.{wish}") or request.quotes.get(f"cuisines.{wish}") or wish
        english.setdefault(said, []).extend([wish] if fold(said) != fold(wish) else [])
    return tuple(f"{said} ({', '.join(names)})" if names else said for said, names in english.items())


def _plan_fields(
    problem: Problem, plan: Assessed, wishes: tuple[WishReport, ...], wording: Mapping[str, str]
) -> dict[str, Any]:
    """The fields of a result that follow from a checked itinerary."""
    met = {report.wish for report in wishes if report.met}
    unmet = tuple(wish for wish in dict.fromkeys((*plan.unmet, *(one.wish for one in wishes))) if wish not in met)
    unmet = _as_they_were_said(unmet, problem.trip.request)
    summary = _Summary(problem.trip, plan.itinerary, plan.checks, unmet)
    return {
        "status": "violations" if any(check.verdict == "fail" for check in plan.checks) else "planned",
        "message": summary.translated(wording) if wording else summary.in_english(),
        "itinerary": plan.itinerary,
        "checks": plan.checks,
        "unmet": unmet,
        "score": plan.score,
        "confirm": (
            *_on_unmet_wishes(wishes),
            *to_arrange(problem.trip, plan.itinerary),
            *to_confirm(problem, plan.itinerary, plan.checks),
        ),
        **credits_for(problem.trip, plan.itinerary),
    }


@dataclass(frozen=True)
class _Summary:
    trip: Trip
    itinerary: Itinerary
    checks: tuple[Check, ...]
    unmet: tuple[str, ...]

    def _cities(self) -> str:
        request = self.trip.request
        items = (item for item in self.itinerary.end_to_end().items() if item.kind != "event")
        cities = [item.city for item in items if item.city and item.city not in (request.origin, request.finish)]
        return listed(cities or self.trip.stopovers, 6)

    def _total(self, wording: Mapping[str, str]) -> str:
        total = format_money(self.itinerary.total, self.itinerary.currency)
        return say(wording, "about", total=total) if any(item.estimated for item in self.itinerary.items()) else total

    def _rules(self, verdict: str) -> list[str]:
        return [check.rule.replace("_", " ") for check in self.checks if check.verdict == verdict]

    def in_english(self) -> str:
        days, party = counted(len(self.itinerary.days), "day"), counted(self.trip.request.people, "person", "people")
        if failed := self._rules("fail"):
            verdict = f"Failed: {listed(failed)}"
        elif unverified := self._rules("unverified"):
            verdict = f"No check failed, but the data cannot verify {listed(unverified)}"
        else:
            verdict = f"All {len(self.checks)} checks passed"
        verdict += f"; unmet: {listed(self.unmet)}" if self.unmet else ""
        return " ".join((f"{days} in {self._cities()} for {party}: {self._total({})}. {verdict}.", *self._home({})))

    def _home(self, wording: Mapping[str, str]) -> list[str]:
        home = self.trip.request.home
        return [say(wording, "home", city=home)] if home else []

    def translated(self, wording: Mapping[str, str]) -> str:
        figures = {"days": len(self.itinerary.days), "people": self.trip.request.people, "total": self._total(wording)}
        sentences = [say(wording, "trip", cities=self._cities(), **figures)]
        if not self._rules("fail"):
            sentences.append(say(wording, "passed"))
        lists = {"failed": self._rules("fail"), "unverified": self._rules("unverified"), "unmet": self.unmet}
        sentences += [say(wording, name, names=", ".join(names)) for name, names in lists.items() if names]
        return " ".join((*sentences, *self._home(wording)))
