"""Says of each wish whether the plan meets it, and by what. A critic's word counts only for places in the plan."""

from collections.abc import Iterator, Mapping, Sequence

from triflow_graph.domain.dialogue import Proposal, WishVerdict, wish_meant
from triflow_graph.domain.names import ideas
from triflow_graph.domain.request import Request
from triflow_graph.domain.trace import WishReport
from triflow_graph.runtime.run import Run
from triflow_graph.solver.routing.passages import leg_ids
from triflow_graph.solver.score import Assessed
from triflow_graph.state import TripState
from triflow_graph.text.lists import listed
from triflow_graph.text.names import fold

_OF_THE_EARLIER_PLAN = "Before the last change: "


def wishes_to_weigh(state: TripState, run: Run) -> tuple[str, ...]:
    """The request's wishes in free text. Of a plan that is being revised, the new ones and those that it has lost."""
    request, earlier = state.reading.request, run.earlier
    weighed = earlier.request.wishes if earlier and earlier.request and earlier.itinerary else ()
    lost = wishes_lost(state, run)
    return tuple(wish for wish in request.wishes if wish not in weighed or wish in lost) if request else ()


def wishes_lost(state: TripState, run: Run) -> tuple[str, ...]:
    """Those that the earlier plan met only by places that this revision has taken out."""
    reports = [report for report in run.earlier.wishes if report.met and report.by] if run.earlier else []
    if not reports or state.draft is None:
        return ()
    names = {item.name for item in run.draft(state).itinerary.items()}
    return tuple(report.wish for report in reports if names.isdisjoint(report.by))


def _meant(said: str, request: Request) -> str:
    """The wish or the interest that a critic's words stand for, folded, since one text may be both."""
    return fold(wish_meant(said, (*request.wishes, *request.interests)) or said)


def _interest_in(said: str, request: Request) -> str | None:
    """The one that the words name, as "mad about design" names "design". Of two, either may be what is met."""
    named = [one for one in request.interests if ideas(one) and ideas(one) <= ideas(said)]
    return named[0] if len(named) == 1 else None


def _verdicts_on(wish: str, verdicts: Sequence[WishVerdict], request: Request) -> list[WishVerdict]:
    """Its own, the exact one first. Only for want of those, an interest takes that of a wish which names it."""
    own = [one for one in verdicts if _meant(one.wish, request) == fold(wish)]
    borrowed = [one for one in verdicts if _interest_in(one.wish, request) == wish]
    return sorted(own, key=lambda one: fold(one.wish) != fold(wish)) or borrowed


def report_on_wishes(state: TripState, run: Run, plan: Assessed) -> tuple[WishReport, ...]:
    """A wish that nothing has weighed is left out."""
    problem = run.problem(state)
    names = {item.source: item.name for item in plan.itinerary.items() if item.source and item.kind != "transfer"}
    reports = [
        WishReport(wish=cover.label, met=cover.label not in plan.unmet, by=_named(names, cover.ids))
        for cover in problem.all_covers
        if not cover.required
    ]
    # On an interest, the critic outranks the data's tags if it names a place or gives a reason.
    for index, tagged in enumerate(reports):
        if tagged.wish in problem.trip.request.interests:
            told = next(_told_of(tagged.wish, names, state, run), None)
            if told and (told.note if not told.met else told.by and not tagged.met):
                reports[index] = told
    for wish in problem.trip.request.wishes:
        if report := next(_told_of(wish, names, state, run), None) or _by_marks(wish, names, state):
            reports.append(report)
    return tuple({report.wish: report for report in reports}.values())


def _named(names: Mapping[str, str], ids: Sequence[str] | frozenset[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for one, name in names.items() if one in ids))


def _told_of(wish: str, names: Mapping[str, str], state: TripState, run: Run) -> Iterator[WishReport]:
    """The critic's verdicts on it, and then the earlier plan's report."""
    request = run.problem(state).trip.request
    for verdict in _verdicts_on(wish, state.verdicts, request):
        legs = (leg for one in verdict.by for leg in leg_ids(one))  # a critic is shown passages, not legs
        by = _named(names, (*verdict.by, *legs))
        met = verdict.met and bool(by or not verdict.by)
        yield WishReport(wish=wish, met=met, by=by if met else (), note=verdict.note)
    earlier = run.earlier.wishes if run.earlier else ()
    for report in (report for report in earlier if report.wish == wish):
        by = tuple(name for name in report.by if name in names.values())
        note = report.note and _OF_THE_EARLIER_PLAN + report.note.removeprefix(_OF_THE_EARLIER_PLAN)
        yield report.model_copy(update={"met": report.met and bool(by or not report.by), "by": by, "note": note})


def _by_marks(wish: str, names: Mapping[str, str], state: TripState) -> WishReport | None:
    """With no verdict, a wish is met by the places that were marked for it, or by doing without those against it."""
    is_alone = state.reading.request is not None and len(state.reading.request.wishes) == 1
    marks = state.ratings if is_alone else state.ratings_by_wish.get(wish)
    if not marks:
        return None
    good = [one for one, mark in marks.items() if mark > 0]
    by = _named(names, good)
    return WishReport(wish=wish, met=bool(by) if good else not _named(names, list(marks)), by=by)


def verdicts_after(
    verdicts: Sequence[WishVerdict], taken: Proposal, request: Request, marks: Mapping[str, Mapping[str, float]]
) -> tuple[WishVerdict, ...]:
    """Until the critic looks again, a wish is met by what its edits bring in, and by what was cited for it and stays.

    A stop that only moves may be making way, so it counts only if it has a mark for that wish in `marks`.
    """
    wish = taken.wish or ""
    outdated = {_meant(wish, request), fold(_interest_in(wish, request) or wish)}
    others = [one for one in verdicts if _meant(one.wish, request) not in outdated]
    touched = {edit.old for edit in taken.edits}
    cited = (one for verdict in verdicts if verdict.met and verdict not in others for one in verdict.by)
    suiting = marks.get(wish_meant(wish, marks) or "", {})
    placed = filter(None, (edit.old if edit.action == "move" else edit.new for edit in taken.edits))
    by = [one for one in placed if one not in touched or suiting.get(one, 0) > 0]
    by += [one for one in cited if one not in touched]
    return (*others, WishVerdict(wish=wish, met=True, by=tuple(dict.fromkeys(by))))


def in_words(reports: Sequence[WishReport]) -> str:
    """A sentence for each wish."""
    return " ".join(
        f'"{one.wish}" is {"met" if one.met else "not met"}{f" by {listed(one.by)}" if one.by else ""}.'
        for one in reports
    )
