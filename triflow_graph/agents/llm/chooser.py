"""The chooser on a model. It sees short ids; what it answers is validated elsewhere."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field

from triflow_graph.agents.llm.client import ModelClient, ModelFault
from triflow_graph.agents.llm.rater import Consultation, consult
from triflow_graph.agents.llm.replies import Loose, compact, narrowed, one_of, without
from triflow_graph.agents.llm.showing import LONGEST_REASON, ShortIds, described, line, short_id, shown, traveller
from triflow_graph.agents.rules import RuleChooser
from triflow_graph.domain.dialogue import Choice, Offer, Option, Part, Placement, Ratings
from triflow_graph.domain.places import Meal

_MOST_IDS = 400
_MOST_SIGHTS = 15  # of one city, shown with its beds
_MEANINGLESS = {"meals": ("only",), "activities": ()}  # fields of the reply, by step


class PlacedPick(Loose):
    id: str
    day: int
    meal: Meal | None = None
    part: Part | None = None


# The sizes guide a server that decodes by the schema. A longer reply is cut down, not refused.
class Ranking(Loose):
    ids: list[str] = Field(json_schema_extra={"minItems": 1})
    placed: list[PlacedPick] = Field([], json_schema_extra={"maxItems": 30})
    only: bool = False
    reason: str = Field("", json_schema_extra={"maxLength": LONGEST_REASON})


class ModelChooser:
    def __init__(self, client: ModelClient) -> None:
        self.client = client

    def choose(self, offer: Offer) -> Choice:
        may_place = offer.step in ("meals", "activities") and bool(offer.request.wishes)
        open_ones = tuple(one for one in offer.questions if may_place or len(one.options) > one.take)
        if not open_ones:
            return RuleChooser().choose(offer)
        offered = [option.id for question in open_ones for option in question.options]
        most = max(1, sum(question.take for question in open_ones))
        schema = narrowed(Ranking, "ids", items=one_of(map(short_id, offered)), maxItems=most)
        schema = without(schema, *_MEANINGLESS.get(offer.step, ("placed", "only")))
        question = _question(replace(offer, questions=open_ones))
        try:
            instructions = self.client.instructions("chooser")
            answer = self.client.ask(instructions, question, schema, f"{offer.step} {offer.attempt}")
        except ModelFault as fault:
            self.client.meter.fallbacks.append(f"{offer.step}: {fault}")
            return RuleChooser().choose(offer)
        known = (option.id for one in offer.questions for option in one.options)
        return _choice(answer, ShortIds(known, offer.guidebook), most)

    def rate(self, wishes: Sequence[str], options: Sequence[Option]) -> dict[str, float] | None:
        """From the options alone. In the graph, the model is consulted with a search at hand."""
        found = consult(self.client, Consultation(wishes, options))
        return found.marks or None if isinstance(found, Ratings) else None


def _choice(answer: Ranking, ids: ShortIds, most: int) -> Choice:
    """The picks that were given a day come first."""
    placed = tuple(
        Placement(id=ids.real(one.id), day=one.day - 1, meal=one.meal, part=one.part) for one in answer.placed[:most]
    )
    picks = dict.fromkeys((*(one.id for one in placed), *map(ids.real, answer.ids[:_MOST_IDS])))
    reason = line(answer.reason, LONGEST_REASON)
    return Choice(ids=tuple(picks), reason=reason, by="model", placed=placed, only=answer.only)


def _question(offer: Offer) -> str:
    book = offer.guidebook
    questions = [
        {
            "choose": shown(question.title),
            "take": question.take,
            "options": {short_id(o.id): [described(o, book), round(o.cost / 100)] for o in question.options},
        }
        for question in offer.questions
    ]
    payload: dict[str, object] = {"traveller": traveller(offer.request, book), "currency": offer.currency}
    if book:
        payload["days"] = {day: shown(text, 300) for day, text in book.outline().items()}
    if book and offer.step == "lodging":
        payload["likely_sights"] = {
            shown(city): [shown(name, 40) for name in names[:_MOST_SIGHTS]] for city, names in book.sights().items()
        }
    payload["questions"] = questions
    if offer.objection:
        payload["objection"] = shown(offer.objection, 600)
    return compact(payload)
