"""One score for any plan, whoever made it: violations, unmet wishes, quality, then cost."""

from collections.abc import Iterable
from dataclasses import dataclass

from triflow_graph.domain.itinerary import Check, Itinerary
from triflow_graph.domain.quoting import with_live_facts
from triflow_graph.domain.trace import Score
from triflow_graph.solver.days.render import render
from triflow_graph.solver.days.setting_off import sooner_departures
from triflow_graph.solver.draft import Draft, with_passage
from triflow_graph.solver.problem import Problem
from triflow_graph.solver.quality import quality


@dataclass(frozen=True)
class Assessed:
    """An itinerary with its checks, the wishes that it leaves unmet, and its score."""

    itinerary: Itinerary
    checks: tuple[Check, ...]
    unmet: tuple[str, ...]
    score: Score

    @property
    def breaches(self) -> list[Check]:
        return [check for check in self.checks if check.breached]

    @property
    def sees_nothing(self) -> bool:
        return not any(self.itinerary.items("visit"))


@dataclass(frozen=True)
class Judged(Assessed):
    """A plan of the solver's own, which it can edit."""

    draft: Draft


def assess(problem: Problem, itinerary: Itinerary, findings: Iterable[Check] = ()) -> Assessed:
    """`findings` are verdicts on what the plan claims, beside those on what it does."""
    itinerary = with_live_facts(problem.trip, itinerary)
    checks = (*problem.check(itinerary), *findings)
    unmet = tuple(cover.label for cover in problem.all_covers if not (cover.required or cover.is_met(itinerary)))
    breaches = [check for check in checks if check.breached]
    score = Score(
        violations=len(breaches),
        shortfall=round(sum(check.amount for check in breaches), 2),
        unmet_wishes=len(unmet),
        quality=round(quality(problem, itinerary), 3),
        cost=itinerary.total,
    )
    return Assessed(itinerary, checks, unmet, score)


def _without_waits_for_the_road(problem: Problem, draft: Draft) -> Assessed:
    """The search tries a drive at a few times only. Each is brought forward here, unless that breaks a rule."""
    best = assess(problem, render(problem, draft))
    for position, passage in sooner_departures(problem, draft, best.itinerary):
        moved = with_passage(draft, position, passage)
        try:
            sooner = assess(problem, render(problem, moved))
        except ValueError:
            continue  # a stop's time hung on the journey's
        if sooner.score.violations <= best.score.violations and sooner.score.cost <= best.score.cost:
            draft, best = moved, sooner
    return best


def judge(problem: Problem, draft: Draft) -> Judged:
    """Renders, checks and scores. Raises ValueError if a day cannot be walked."""

    def work() -> Judged:
        return Judged(**vars(_without_waits_for_the_road(problem, draft)), draft=draft)

    # Most calls are about the very same object, whose hash is dear. Keeping it keeps its id from being reused.
    return problem.remembered(id(draft), lambda: (draft, problem.remembered(draft, work)))[1]
