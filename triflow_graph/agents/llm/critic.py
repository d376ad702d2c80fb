"""The critic on a model. It says which wishes are met, and proposes edits for the others."""

import math
from types import GenericAlias
from typing import Any, Literal

from pydantic import Field

from triflow_graph.agents.llm.client import ModelClient, ModelFault
from triflow_graph.agents.llm.replies import Loose, compact, narrowed, one_of, without
from triflow_graph.agents.llm.showing import LONGEST_REASON, ShortIds, described, line, short_id, shown, traveller
from triflow_graph.agents.rules import RuleCritic, edit_for
from triflow_graph.domain.dialogue import Critique, Edit, Option, Part, Proposal, Review, Spot, WishVerdict
from triflow_graph.domain.places import Meal
from triflow_graph.domain.trace import CLEAR_GAIN

_MOST_PROPOSALS = 6
_MOST_EDITS = 4
_MOST_VERDICTS = 30


class ProposedEdit(Loose):
    action: Literal["replace", "add", "remove", "move"]
    old: str | None = None
    new: str | None = None
    day: int | None = None
    meal: Meal | None = None
    part: Part | None = None


class ProposedEdits(Loose):
    edits: list[ProposedEdit] = Field(json_schema_extra={"maxItems": _MOST_EDITS})
    wish: str | None = None
    reason: str = Field("", json_schema_extra={"maxLength": LONGEST_REASON})


class StatedVerdict(Loose):
    wish: str
    met: bool
    by: list[str] = Field([], json_schema_extra={"maxItems": 6})
    note: str = Field("", json_schema_extra={"maxLength": LONGEST_REASON})


class PlanReview(Loose):
    verdicts: list[StatedVerdict] = []
    proposals: list[ProposedEdits]


class ModelCritic:
    def __init__(self, client: ModelClient) -> None:
        self._client = client

    def propose(self, review: Review) -> Critique:
        question = _question(review)
        try:
            instructions, schema = self._client.instructions("critic"), _schema_for(question, review)
            answer = self._client.ask(instructions, compact(question), schema, f"review {review.round}")
        except ModelFault as fault:
            self._client.meter.fallbacks.append(f"critic: {fault}")
            return Critique(proposals=tuple(RuleCritic().propose(review)))
        options = (option for spot in review.spots for option in (spot.current, *spot.spares) if option)
        ids = ShortIds((option.id for option in options), review.guidebook)
        verdicts = (
            WishVerdict(
                wish=one.wish, met=one.met, by=tuple(map(ids.real, one.by)), note=line(one.note, LONGEST_REASON)
            )
            for one in answer.verdicts[:_MOST_VERDICTS]
        )
        return Critique(proposals=_proposals(answer, ids, review), verdicts=tuple(verdicts))


def _question(review: Review) -> dict[str, Any]:
    book = review.guidebook
    question: dict[str, Any] = {"traveller": traveller(review.request, book), "report": shown(review.report, 1500)}
    if book:
        question["days"] = {day: shown(text, 200) for day, text in book.outline().items()}
    parts = filter(None, (_part(spot, review) for spot in review.spots))
    question["plan"] = sorted(parts, key=lambda part: (part["day"], part.get("at", "~")))
    if review.favoured:
        question["suit_wishes"] = {short_id(o.id): [described(o, book), round(o.cost / 100)] for o in review.favoured}
    if review.refused:
        question["refused"] = [
            {"edits": [_as_shown(edit) for edit in proposal.edits], "why": shown(why)}
            for proposal, why in review.refused[-_MOST_PROPOSALS:]
        ]
    return question


def _schema_for(question: dict[str, Any], review: Review) -> type[PlanReview]:
    """A review whose edits take parts out of this plan, and bring in what is on offer."""
    parts = dict.fromkeys(part["id"] for part in question["plan"] if "id" in part and "pinned" not in part)
    spares = [spare for part in question["plan"] for spare in part.get("spares", ())]
    edit = ProposedEdit
    for field, ids in (("old", parts), ("new", dict.fromkeys((*spares, *question.get("suit_wishes", ()), *parts)))):
        edit = narrowed(edit, field, anyOf=[one_of(ids), {"type": "null"}])
    proposal = narrowed(ProposedEdits, "edits", GenericAlias(list, edit))
    schema = narrowed(PlanReview, "proposals", GenericAlias(list, proposal), maxItems=_MOST_PROPOSALS)
    weighed = len(review.request.wishes) + len(review.request.interests)
    return narrowed(schema, "verdicts", maxItems=weighed) if weighed else without(schema, "verdicts")


def _spares_worth_showing(spot: Spot, review: Review, *, is_chosen: bool) -> list[Option]:
    """The best of those that would gain, and the cheapest where money is short or could pay for a gain."""
    saves = bool(review.breaches) or (spot.role == "stay" and review.money_left is not None)
    # Where no model has chosen for the wishes, any spare may suit them better.
    least = -math.inf if review.request.wishes and not review.deliberate and spot.current else CLEAR_GAIN
    spares = [spare for spare in spot.spares if (spare.gain >= least and not is_chosen) or (spare.cost < 0 and saves)]
    if spares and saves:
        return [spares[0], min(spares, key=lambda spare: spare.cost)]
    return spares[:1]


def _part(spot: Spot, review: Review) -> dict[str, Any] | None:
    """One line of the plan. None for a gap that nothing could fill."""
    is_chosen = spot.current is not None and spot.current.id in review.deliberate
    spares = _spares_worth_showing(spot, review, is_chosen=is_chosen)
    if spot.current is None and not spares:
        return None
    part: dict[str, object] = {"day": spot.day + 1, "role": spot.role}
    if spot.current:
        part |= {"id": short_id(spot.current.id), "is": shown(spot.current.label)}
    else:
        part["is"] = "a gap that a spare could fill"
    if spot.current and spot.current.id in review.times:
        part["at"] = review.times[spot.current.id]
    if spot.pinned or is_chosen:
        part["pinned" if spot.pinned else "chosen"] = True
    if spares and not spot.pinned:
        part["spares"] = {short_id(s.id): [shown(s.label), round(s.cost / 100), round(s.gain, 1)] for s in spares}
    return part


def _as_shown(edit: Edit) -> str:
    return " ".join([edit.action, *(short_id(one) for one in (edit.old, edit.new) if one)])


def _proposals(answer: PlanReview, ids: ShortIds, review: Review) -> tuple[Proposal, ...]:
    tried, proposals = {(proposal.edits, bool(proposal.wish)) for proposal, _ in review.refused}, []
    for proposed in answer.proposals[:_MOST_PROPOSALS]:
        edits = tuple(dict.fromkeys(_edit(edit, ids, review) for edit in proposed.edits[: 2 * _MOST_EDITS]))
        edits += _ways_back(edits, review)
        wish = line(proposed.wish or "", 400) or None
        if edits and (edits, bool(wish)) not in tried:
            tried.add((edits, bool(wish)))
            proposals.append(Proposal(edits=edits, reason=line(proposed.reason, LONGEST_REASON), wish=wish))
    return tuple(proposals)


def _ways_back(edits: tuple[Edit, ...], review: Review) -> tuple[Edit, ...]:
    """A stop that replaces another and is in the plan already changes places with it."""
    stops = {spot.current.id for spot in review.spots if spot.current and spot.role not in ("leg", "stay")}
    staying = stops - {edit.old for edit in edits}
    swapped = (edit for edit in edits if edit.action == "replace" and edit.new in staying)
    return tuple(Edit(action="replace", old=edit.new, new=edit.old) for edit in swapped)


def _edit(answer: ProposedEdit, ids: ShortIds, review: Review) -> Edit:
    return _on_its_day(answer, ids, review).model_copy(update={"part": answer.part})


def _on_its_day(answer: ProposedEdit, ids: ShortIds, review: Review) -> Edit:
    old, new = (ids.real(one) if one else None for one in (answer.old, answer.new))
    day = None if answer.day is None else answer.day - 1
    seated = [spot.current.id for spot in review.spots if spot.current and (spot.day, spot.role) == (day, answer.meal)]
    if seated and answer.action in ("add", "replace"):  # the day and the meal say whose place it takes
        return Edit(action="replace", old=seated[0], new=new)
    if answer.action == "add":
        return _addition(new, day, answer.meal, review)
    if answer.action == "replace" and (corrected := _where_it_belongs(old, new, review)):
        return corrected
    if answer.action == "move":
        return Edit(action="move", old=old, day=day, meal=answer.meal)
    return Edit(action=answer.action, old=old, new=new if answer.action == "replace" else None)


def _addition(new: str | None, day: int | None, meal: Meal | None, review: Review) -> Edit:
    """Into the gap that offered it, if one on that day and at that meal did."""
    for spot in review.spots:
        if spot.current is None and day in (None, spot.day) and meal in (None, spot.role):
            for spare in spot.spares:
                if spare.id == new:
                    return edit_for(spot, spare)
    return Edit(action="add", new=new, day=day, meal=meal)


def _where_it_belongs(old: str | None, new: str | None, review: Review) -> Edit | None:
    """A small model often names the right spare and a part of the wrong kind. The spare says which was meant."""
    homes = [(spot, spare) for spot in review.spots if not spot.pinned for spare in spot.spares if spare.id == new]
    kinds = {_kind(spot) for spot in review.spots if spot.current and spot.current.id == old}
    if not homes or any(_kind(spot) in kinds for spot, _ in homes):
        return None
    return edit_for(*max(homes, key=lambda home: home[1].gain))


def _kind(spot: Spot) -> str:
    return spot.role if spot.role in ("leg", "stay", "visit") else "meal"
