"""Words beside a rule that only say it again: "Saturday afternoon is ours, so plan nothing"."""

from itertools import pairwise

from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.gist import SURE, Meaning, gist_of
from triflow_graph.agents.reading.statements import LENGTH, Statement
from triflow_graph.agents.reading.topics.claims import Claims
from triflow_graph.agents.reading.topics.extras import EXTRA_MEANINGS
from triflow_graph.agents.reading.topics.timed_words import BOOKED, OCCASIONS
from triflow_graph.agents.reading.topics.when import read_when
from triflow_graph.domain.rules import Event, Extra, Table, Visit

_INSISTS = r"no exceptions|(?:stick|keep) to (?:it|that)|(?:work|fit|put|add|build) (?:it|that|the same)(?: in)?"


def take_echoes(claims: Claims, statements: list[Statement]) -> None:
    """Takes them, so that they are neither listed nor read as something else."""
    drafts = [draft for draft in claims.notes.drafts if draft.kind in (Event, Extra, Table, Visit)]
    for first, second in pairwise(statements):
        if not second.before or first.sheet.within((first.span[1], second.span[0]), "and|but|then|plus"):
            continue  # a further wish
        for ruled, other in ((first, second), (second, first)):
            draft = next((draft for draft in drafts if draft.span[0] <= ruled.span[0] < draft.span[1]), None)
            is_spoken_for = claims.notes.is_acted_on(other.span[0]) or claims.found.cities_in(other.span)
            if draft and not is_spoken_for and _is_an_echo(other, draft):
                claims.absorb(other)


def _is_an_echo(statement: Statement, draft: RuleDraft) -> bool:
    when = read_when(statement)
    if when.start or when.part or when.minutes or statement.days or statement.has(rf"{LENGTH}|\d+"):
        return False
    if statement.has(rf"{_INSISTS}|{BOOKED}") and not statement.telling_words(rf"{BOOKED}|timed|exceptions|stick"):
        return not statement.has("need|not|yet|please book")
    if draft.values.get("title") in ("Free time", "Busy") and statement.has(OCCASIONS):
        return True  # what the time is kept for
    gist = gist_of(statement.sheet, statement.span)
    return gist.chance >= SURE and gist.meaning in _meanings_of(draft)


def _meanings_of(draft: RuleDraft) -> tuple[Meaning, ...]:
    if draft.kind is Extra:
        return (EXTRA_MEANINGS[draft.values["what"]],)
    if draft.kind is not Event:
        return ()
    return ("meal_with_others",) if draft.values.get("meal") else ("free_time",)
