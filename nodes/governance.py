"""Governance: report, check, propose, and take an edit if the plan stays feasible and it gains or serves a wish."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from triflow_graph.domain.dialogue import Critique, Option, Proposal, Review
from triflow_graph.domain.itinerary import Itinerary
from triflow_graph.domain.money import to_cents
from triflow_graph.domain.places import Place
from triflow_graph.domain.trace import Round, Ruling
from triflow_graph.runtime.picks import noting_the_edits
from triflow_graph.runtime.run import Run
from triflow_graph.runtime.wishes import in_words, report_on_wishes, verdicts_after, wishes_lost, wishes_to_weigh
from triflow_graph.solver.repair.rulings import Mandate, rule_on, summarise, with_edits, with_hand_edits
from triflow_graph.solver.repair.spares import find_spots, tried
from triflow_graph.solver.steps.guidebook import TripGuidebook
from triflow_graph.solver.steps.offers import favoured
from triflow_graph.state import GovernanceState, ReportState, TripState, Update
from triflow_graph.text.lists import counted, listed


def has_rounds(state: TripState, run: Run) -> str:
    return "review" if run.settings.max_rounds and not run.out_of_time else "no rounds"


def report(state: ReportState, run: Run) -> Update:
    plan = run.plan(state)
    wishes = report_on_wishes(state, run, plan) if state.verdicts else ()
    summary = summarise(run.problem(state), plan, [one.wish for one in wishes if one.met])
    text = f"{summary} {in_words(wishes)}".strip()
    update: Update = {"report": text, "note": text}
    if state.draft and not state.rounds:
        update["intent"] = with_hand_edits(state.intent, state.commitments, state.draft)
    return update


def check(state: ReportState, run: Run) -> Update:
    plan = run.plan(state)
    failed = "; ".join(f"{check.rule}: {check.message}" for check in plan.breaches)
    note = f"Failed checks: {failed}." if failed else f"None of {len(plan.checks)} checks fails."
    text = f"{state.report} {note}"
    return {
        "report": text,
        "note": note,
        "rounds": [Round(number=len(state.rounds) + 1, score=plan.score, report=text)],
    }


def propose(state: GovernanceState, run: Run) -> Update:
    book, plan = run.guidebook(state), run.draft(state)
    problem = book.problem
    spots = find_spots(problem, plan.draft)
    review = Review(
        request=problem.trip.request,
        currency=problem.trip.currency,
        report=state.report,
        money_left=None if problem.budget is None else problem.budget - to_cents(plan.itinerary.total),
        breaches=tuple(plan.breaches),
        spots=tried(problem, plan.draft, spots) if run.has_critic else spots,
        refused=state.refused,
        round=len(state.rounds),
        guidebook=book,
        favoured=favoured(problem, plan.draft) or _named_like_the_wishes(book, state, run),
        deliberate=frozenset(pick.id for pick in state.intent.picks),
        times=_times(plan.itinerary) if run.has_critic else {},
    )
    answer = run.agents.critic.propose(review)
    proposals = answer.proposals if isinstance(answer, Critique) else tuple(answer)
    note = _note_on(proposals, problem.trip.world.places)
    if isinstance(answer, Critique) and answer.verdicts:
        reports = report_on_wishes(state.model_copy(update={"verdicts": answer.verdicts}), run, plan)
        return {"proposals": proposals, "verdicts": answer.verdicts, "note": f"{note} {in_words(reports)}"}
    return {"proposals": proposals, "note": note}


def _note_on(proposals: Sequence[Proposal], places: Mapping[str, Place]) -> str:
    touched = (one for proposal in proposals for edit in proposal.edits for one in (edit.old, edit.new))
    names = listed(places[one].name for one in touched if one and one in places)
    changes = counted(len(proposals), "change")
    return f"Proposed {changes}, to {names}." if names else f"Proposed {changes}."


def _named_like_the_wishes(book: TripGuidebook, state: GovernanceState, run: Run) -> tuple[Option, ...]:
    """For a critic to draw on, where no model has sought places for the wishes."""
    wishes = wishes_to_weigh(state, run) if run.has_critic and not run.rater() else ()
    alike = (option for wish in wishes for option in book.sharing_words_with(wish))
    return tuple(option for option in dict.fromkeys(alike) if option.id not in book.draft.ids())


def _times(itinerary: Itinerary) -> dict[str, str]:
    stops = itinerary.items("visit", "meal")
    return {i.source: f"{i.start:%H:%M}-{i.end:%H:%M}" for i in stops if i.source and i.start and i.end}


def _mandate(state: GovernanceState, run: Run) -> Mandate:
    """All the edits for wishes together may lose as much as one wish a day is worth."""
    request, is_revised = run.problem(state).trip.request, bool(run.earlier and run.earlier.itinerary)
    said = [state.asked] if isinstance(state.asked, str) else []
    said += wishes_lost(state, run) if is_revised else [*request.wishes, *request.interests]
    floor = state.rounds[0].score.quality - run.policy.wish_weight * request.days
    return Mandate(
        len(state.rounds),
        state.intent,
        tuple(said),
        floor,
        is_revised,
        frozenset(state.reading.steer.leaning.passed_over),
    )


def accept_or_refuse(state: GovernanceState, run: Run) -> Update:
    problem, plan, mandate = run.problem(state), run.draft(state), _mandate(state, run)
    rulings, refused, verdicts = [], list(state.refused), state.verdicts
    for proposal in state.proposals:
        ruling, plan = rule_on(problem, plan, proposal, mandate)
        rulings.append(ruling)
        if not ruling.accepted:
            refused.append((proposal, ruling.reason))
        elif mandate.is_quoted(proposal.wish):
            mandate = replace(mandate, intent=noting_the_edits(with_edits(mandate.intent, proposal), proposal))
            verdicts = verdicts_after(verdicts, proposal, problem.trip.request, state.ratings_by_wish)
    # A broken plan or a refused wish is worth another round even if this one mended nothing: the critic knows more.
    is_owed = bool(plan.breaches) or (len(state.rounds) == 1 and any(one.wish for one in state.proposals))
    said = (f"{'Took' if one.accepted else 'Refused'}: {one.proposal}; {one.reason}." for one in rulings)
    return {
        "draft": plan.draft,
        "rulings": rulings,
        "refused": tuple(refused),
        "intent": mandate.intent,
        "verdicts": verdicts,
        "improved": any(ruling.accepted for ruling in rulings) or bool(rulings and is_owed),
        "note": " ".join(said) or _in_all(state.rulings),
    }


def _in_all(rulings: Sequence[Ruling]) -> str:
    """The stage's last note, which is also the one that its parent graph shows."""
    taken = "; ".join(one.proposal for one in rulings if one.accepted)
    return f"Nothing more was proposed. Earlier rounds took: {taken}." if taken else "There was nothing to rule on."


def go_on(state: GovernanceState, run: Run) -> str:
    more = state.improved and len(state.rounds) < run.settings.max_rounds and not run.out_of_time
    return "improved" if more else "settled"
