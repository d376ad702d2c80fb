"""The chooser's first task: to find the places that suit the wishes, among all that were retrieved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from pydantic import Field

from triflow_graph.agents.llm.client import ModelClient, ModelFault, ToolsRefusedError
from triflow_graph.agents.llm.endpoint import Call, Reply
from triflow_graph.agents.llm.replies import Loose, compact, narrowed, one_of, read_reply
from triflow_graph.agents.llm.showing import ShortIds, described, short_id, shown
from triflow_graph.domain.dialogue import Guidebook, Option, Ratings, rows_for, wish_meant
from triflow_graph.text.lists import listed

MOST_SEARCH_ROUNDS = 2
_MOST_SEARCHES = 6  # in one round
_MOST_MARKS = 30
_VISIT_MINUTES = range(10, 481)


class SearchPlaces(Loose):
    """Searches every retrieved place by name, kind, cuisine and description."""

    kind: Literal["sight", "restaurant", "lodging"] | None = None
    words: str = Field(description="Alternatives, separated by commas")
    near: str | None = Field(None, description="The name of a place, to prefer what is close to it")


class VisitLength(Loose):
    id: str
    minutes: int


class PlacesOfWish(Loose):
    wish: str
    ids: list[str] = Field(json_schema_extra={"maxItems": _MOST_MARKS})


class Marks(Loose):
    good: list[str] = Field(json_schema_extra={"maxItems": _MOST_MARKS})
    bad: list[str] = Field([], json_schema_extra={"maxItems": _MOST_MARKS})
    per_wish: list[PlacesOfWish] = Field([], json_schema_extra={"maxItems": _MOST_MARKS})
    minutes: list[VisitLength] = Field([], json_schema_extra={"maxItems": 8})


class MarksOrSearches(Marks):
    search: list[SearchPlaces] = Field([], json_schema_extra={"maxItems": _MOST_SEARCHES})


@dataclass(frozen=True)
class Consultation:
    """`kinds` counts the data's places by kind and tag. `history` holds the searches so far, and what they found."""

    wishes: Sequence[str]
    options: Sequence[Option]
    guidebook: Guidebook | None = None
    kinds: Mapping[str, str] = field(default_factory=dict)
    history: Sequence[BaseMessage] = ()
    earlier: Sequence[str] = ()  # wishes that were weighed before this change

    @property
    def round(self) -> int:
        return 1 + sum(isinstance(message, AIMessage) for message in self.history)


def search_results(guidebook: Guidebook, search: SearchPlaces) -> tuple[str, str]:
    """What the tool answers the model, and the same for a person."""
    words = search.words[:200]
    fitting = guidebook.search(search.kind, words, search.near, None)
    found = fitting[: rows_for(len(words.split(",")))]
    names = listed(shown(option.label.partition(" (")[0]) for option in found) or "nothing"
    answer = {short_id(option.id): described(option, guidebook, search.near) for option in found}
    if more := len(fitting) - len(found):
        answer["not_shown"] = f"{more} more fit. To see others, narrow the words or give `near`."
    return compact(answer), f"For {shown(search.words)!r}, found {names}."


def consult(client: ModelClient, asked: Consultation) -> Ratings | AIMessage | None:
    """The model's marks, or the searches that it wants first. None if it gave neither."""
    may_search = asked.guidebook is not None and asked.round <= MOST_SEARCH_ROUNDS
    try:
        reply = _reply(client, asked, may_search=may_search)
        answer = MarksOrSearches(good=[]) if reply.tool_calls else read_reply(reply.text, MarksOrSearches)
    except ModelFault as fault:
        client.meter.fallbacks.append(f"rating wishes: {fault}")
        return None
    searches = reply.tool_calls or [search.model_dump() for search in answer.search if not answer.good]
    if searches and may_search:
        calls = enumerate(searches[:_MOST_SEARCHES])
        name = SearchPlaces.__name__
        return AIMessage("", tool_calls=[{"name": name, "args": args, "id": f"s{asked.round}{n}"} for n, args in calls])
    ratings = _ratings(answer, asked)
    if not ratings.marks and (searches or answer.good or answer.bad):
        client.meter.fallbacks.append("rating wishes: the reply marked no place that is in the data")
    return ratings


def _reply(client: ModelClient, asked: Consultation, *, may_search: bool) -> Reply:
    instructions, topic = client.instructions("rater"), f"wishes {asked.round}"
    payload: dict[str, Any] = {"said": asked.guidebook.words} if asked.guidebook else {}
    if asked.earlier:
        payload["said_before"] = asked.earlier
    payload |= {"wishes": asked.wishes, "places": {short_id(o.id): shown(o.label) for o in asked.options}}
    payload["in_data"] = {kind: shown(counts, 700) for kind, counts in asked.kinds.items()}
    if may_search:
        try:
            call = Call(
                instructions, compact(payload), _bounded(Marks, asked), client.temperature, SearchPlaces, asked.history
            )
            return client.reply_to(call, topic)
        except ToolsRefusedError:
            instructions += "\nTo search, fill `search` and leave `good` empty."
    # With no tool to call, what was found is part of the question.
    if found := [str(message.content) for message in asked.history if isinstance(message, ToolMessage)]:
        payload["found"] = found
    schema = _bounded(MarksOrSearches if may_search else Marks, asked)
    if not found:
        ids = one_of(payload["places"])
        schema = narrowed(narrowed(schema, "good", items=ids), "bad", items=ids)
    return client.reply_to(Call(instructions, compact(payload), schema, client.temperature), topic)


def _bounded(schema: type[Marks], asked: Consultation) -> type[Marks]:
    """A lone wish needs no list of its own."""
    return narrowed(schema, "per_wish", maxItems=len(asked.wishes) if len(asked.wishes) > 1 else 0)


def _ratings(answer: Marks, asked: Consultation) -> Ratings:
    offered = [option.id for option in asked.options]
    ids = ShortIds(offered, asked.guidebook)
    known = {*offered, *(asked.guidebook.place_ids() if asked.guidebook else [])}
    good, bad = ({ids.real(one) for one in named[: 2 * _MOST_MARKS]} & known for named in (answer.good, answer.bad))
    lengths = {ids.real(one.id): one.minutes for one in answer.minutes[:_MOST_MARKS]}
    marks = {one: 1.0 if one in good else -1.0 for one in sorted(good ^ bad)}
    by_wish: dict[str, dict[str, float]] = {}
    for entry in answer.per_wish[:_MOST_MARKS]:
        if wish := wish_meant(entry.wish, asked.wishes):
            by_wish.setdefault(wish, {}).update({one: marks[one] for one in map(ids.real, entry.ids) if one in marks})
    return Ratings(
        marks=marks,
        by_wish=by_wish,
        minutes={one: minutes for one, minutes in lengths.items() if one in known and minutes in _VISIT_MINUTES},
    )
