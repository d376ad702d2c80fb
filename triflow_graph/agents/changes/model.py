"""Reads a change with a model, as typed edits to the request. The rules' reading stands unless it is overruled."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from triflow_graph.agents.changes.amendment import Amendment, Unclear
from triflow_graph.agents.changes.bookings import hold_bookings
from triflow_graph.agents.changes.catching_up import catch_up
from triflow_graph.agents.changes.fields import reconcile
from triflow_graph.agents.changes.model_steering import HOW_TO_STEER, Steering, follow
from triflow_graph.agents.changes.reader import read_changes
from triflow_graph.agents.changes.rulebook import add_rule, follow_the_fields
from triflow_graph.agents.changes.tidings import Tidings
from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.llm.catalogue import FLAT, LISTS, RULES, as_fields, as_json, by_name, catalogue, plain
from triflow_graph.agents.llm.client import ModelClient, ModelFault
from triflow_graph.agents.llm.interpreter import MOST_STATEMENTS, is_among, joined_with, originals_of, with_remarks
from triflow_graph.agents.llm.prompts import HOW_TO_STATE
from triflow_graph.agents.llm.replies import Loose, compact, narrowed
from triflow_graph.agents.llm.showing import ShortIds, line, short_id, shown
from triflow_graph.agents.llm.statements import Remarks, Requirement, Verified, Verifier, cities_lacking, setting_of
from triflow_graph.domain.dialogue import Reading
from triflow_graph.domain.itinerary import Item
from triflow_graph.domain.request import Request
from triflow_graph.domain.result import Result
from triflow_graph.domain.steering import Steer
from triflow_graph.domain.trip import Trip
from triflow_graph.errors import InputError

_PLACE_LISTS = ("must_see", "avoid", "pinned")


class StatedChange(Requirement):
    action: Literal["set", "add", "remove"] = "add"


class _Changes(Loose):
    changes: list[StatedChange]
    steering: list[Steering] = []


class ChangeReading(Remarks, _Changes):
    pass


def read_with_model(client: ModelClient, text: str, trip: Trip, saved: Result, situation: Situation) -> Reading:
    """As `read_changes` does. Raises InputError for what the rules find impossible, unless it is read otherwise."""
    plan = saved.itinerary
    try:
        by_rules, fault = read_changes(text, trip, plan, situation), None
    except InputError as error:
        by_rules, fault = Reading(questions=(str(error),), unhandled=(text,)), error
    try:
        answer = _ask(client, text, trip, saved, situation, by_rules)
    except ModelFault as failure:
        client.meter.fallbacks.append(f"interpreter: {failure}")
        if fault:
            raise fault from None
        return by_rules
    verifier = Verifier(text, situation)
    reading = _Editor(trip, saved, verifier).apply(answer, by_rules)
    if fault and reading is by_rules and not verifier.doubts:
        raise fault
    return with_remarks(reading, answer, verifier)


def _ask(
    client: ModelClient, text: str, trip: Trip, saved: Result, situation: Situation, by_rules: Reading
) -> ChangeReading:
    plan, current = saved.itinerary, _shown_fields(trip.request)
    changed = _shown_fields(by_rules.request) if by_rules.request else current
    first = {
        "fields": {name: changed.get(name) for name in changed | current if changed.get(name) != current.get(name)},
        "unread": by_rules.unhandled,
        "problems": [*by_rules.questions, *(f"No data for {city}" for city in by_rules.unknown_cities)],
    }
    question = {"message": text, "current": current, "first_reading": first, **setting_of(situation)}
    if plan:
        days = {
            f"{day.date:%a} {day.date}": [_line(item) for item in day.items if item.kind != "transfer"]
            for day in plan.days
        }
        question |= {"plan": days, "total": f"{plan.total} {plan.currency}"}
    question |= _shown_state(saved, situation)
    schema = narrowed(ChangeReading, "changes", maxItems=min(MOST_STATEMENTS, 6 + len(text.encode()) // 8))
    instructions = "\n".join((client.instructions("changes"), HOW_TO_STEER, HOW_TO_STATE, catalogue()))
    return client.ask(instructions, compact(question), schema, f"change {situation.attempt}")


def _shown_state(saved: Result, situation: Situation) -> dict[str, Any]:
    """What can be undone or taken, the words for the budget, and the time on a trip that is under way."""
    progress = saved.request.progress if saved.request else None
    state = {
        "earlier_changes": [shown(version.revised_by) for version in (*saved.history, saved)[1:]],
        "on_offer": {number: shown(one.change) for number, one in enumerate(saved.alternatives, 1)},
        "budget_was_given_as": saved.request and shown(saved.request.quotes.get("budget", "")),
        "now": situation.now or (progress and progress.now),
    }
    return {name: value for name, value in state.items() if value}


def _shown_fields(request: Request) -> dict[str, Any]:
    stated = {name: value for name, value in request if value != Request.model_fields[name].default}
    return {name: plain(value) for name, value in by_name(stated).items()}


def _line(item: Item) -> str:
    time = f"{item.start:%H:%M} " if item.start and item.kind != "stay" else ""
    name = f"{short_id(item.source)}: " if item.source else ""
    what = "onward leg" if item.change else item.meal or item.kind
    return f"{name}{time}{what} {shown(item.name)}, {item.cost or 0:.0f}"


class _Edits(NamedTuple):
    """A model's changes, each with its action, and its steering. `unread` is the words that they must account for."""

    changes: list[tuple[str, Verified]]
    steering: list[Steering]
    unread: tuple[str, ...]


class _Editor:
    """Applies a model's changes to the saved request, or to what the rules made of it."""

    def __init__(self, trip: Trip, saved: Result, verifier: Verifier) -> None:
        self.trip, self.saved, self.verifier = trip, saved, verifier
        self.amendment = Amendment(trip, saved.itinerary, verifier.situation)
        self.counts = dict(trip.request)  # for a budget's sum
        self.tidings, self.is_caught_up = Tidings(), False
        taken = [leg.source for leg in saved.itinerary.items("leg") if leg.source] if saved.itinerary else []
        self.ids = ShortIds([*trip.world.places, *dict.fromkeys((*trip.world.legs, *taken))])

    def apply(self, answer: ChangeReading, first: Reading) -> Reading:
        """The model's answer on top of `first`, the rules' reading, or in its place where the model disputes it."""
        changes = self._verified_changes(answer, first)
        overrules = bool(self.verifier.declared(answer)) and not self.verifier.doubts
        questions = tuple(line(query.question, 300) for query in answer.ask[:4] if query.question.strip())
        if questions and (overrules or first.request is None):
            return Reading(questions=questions)
        steering = [one for one in answer.steering[:MOST_STATEMENTS] if self._is_quoted(one)]
        if self._only_approves(answer, steering, first):
            return Reading(request=self.trip.request, steer=Steer(approves=True))
        asked = _Edits(changes, [one for one in steering if one.kind != "approve"], first.unhandled)
        return self._carry_out(self._to_be_made(asked, first, overrules=overrules), answer, first)

    def _verified_changes(self, answer: ChangeReading, first: Reading) -> list[tuple[str, Verified]]:
        """The budget comes last, as its sum may rest on a new party or length."""
        self.counts |= dict(first.request or {})
        stated = sorted(answer.changes[:MOST_STATEMENTS], key=lambda change: change.field == "budget")
        verified = ((change.action, self._verified(change)) for change in stated)
        return [(action, statement) for action, statement in verified if statement]

    def _to_be_made(self, asked: _Edits, first: Reading, *, overrules: bool) -> _Edits:
        """What the rules have read stands, unless the model overrules it."""
        if recalls := [one for one in asked.steering if one.is_a_recall]:  # the rest was read against another plan
            return _Edits([], recalls[:1], tuple(one.quote for _, one in asked.changes))
        if overrules:
            return asked
        if first.request is None:
            # With nothing unread, the rules have a question that the model has not disputed.
            return asked if asked.unread else _Edits([], [], ())
        changes = [(action, one) for action, one in asked.changes if self._is_new(action, one, first)]
        steers_anew = any(self.verifier.overlaps(one.quote, asked.unread) for one in asked.steering)
        self._start_from(first)
        return _Edits(changes, asked.steering if steers_anew else [], asked.unread)

    def _carry_out(self, edits: _Edits, answer: ChangeReading, first: Reading) -> Reading:
        try:
            followed = [one for one in edits.steering if self._follow(one)]
        except Unclear as question:
            return Reading(questions=(str(question),))
        used = [*(one.quote for _, one in edits.changes), *(one.quote for one in followed)]
        left = self.verifier.left_unread(answer, edits.unread, used)
        if not used:
            return first.model_copy(update={"unhandled": left}) if first.request else first
        for _, statement in edits.changes:
            self.amendment.fields["quotes"] |= originals_of(statement, answer)
        self.amendment.assumptions += [line(one, 300) for one in answer.assumptions[:8]]
        return self._changed(edits.changes, left) or first

    def _only_approves(self, answer: ChangeReading, steering: Sequence[Steering], first: Reading) -> bool:
        """An approval ends a review, so neither reader may have found anything else in the message."""
        verifier = self.verifier
        if {one.kind for one in steering} != {"approve"} or self.saved.itinerary is None or "?" in verifier.text:
            return False
        left = verifier.left_unread(answer, first.unhandled, (one.quote for one in steering))
        return not (answer.changes or answer.ask or first.request or left or verifier.doubts)

    def _is_quoted(self, asked: Steering) -> bool:
        if not self.verifier.is_quoted(asked.quote):
            self.verifier.doubts.append(f"steering: {line(asked.quote, 200)!r} is not in the text.")
        return self.verifier.is_quoted(asked.quote)

    def _follow(self, asked: Steering) -> bool:
        """Whether it could be used. Raises Unclear."""
        try:
            follow(asked, self.ids.real, self.saved, self.amendment, self.tidings)
        except ValueError as error:
            self.verifier.doubts.append(f"steering {asked.kind} {line(asked.value, 80)!r}: {error}.")
            return False
        return True

    def _verified(self, change: StatedChange) -> Verified | None:
        """With no value, `remove` clears a field."""
        clears = change.action == "remove" and change.value in (None, "") and change.field in (*FLAT, *RULES)
        if clears and self.verifier.is_quoted(change.quote):
            return Verified(change.field, None, change.quote)
        statement = self.verifier.verified(
            change.model_copy(update={"value": self._with_names(change.value)}), self.counts
        )
        if statement and change.field in ("people", "days"):
            self.counts[change.field] = statement.value
        if statement and change.action == "remove" and change.field == "wishes":
            return replace(statement, value=(str(change.value),))
        if statement and change.action != "remove":
            self.verifier.look_for_places({statement.field: statement.value}, list(self.trip.world.places.values()))
        return statement

    def _with_names(self, value: Any) -> Any:
        """The value, with each short id replaced by the way in which a request names that place."""
        if isinstance(value, dict):
            return {key: self._with_names(one) for key, one in value.items()}
        if isinstance(value, list):
            return [self._with_names(one) for one in value]
        if not isinstance(value, str):
            return value
        if isinstance(parsed := as_json(value), dict | list):
            return self._with_names(parsed)
        real, world = self.ids.real(value), self.trip.world
        if real in world.places:
            return self.amendment.handle(world.places[real])
        return real if real in world.legs else value

    def _is_new(self, action: str, statement: Verified, first: Reading) -> bool:
        """Whether it rests on words that the rules left. If it does not and they read otherwise, that is a doubt."""
        name, value = statement.field, statement.value
        if self.verifier.overlaps(statement.quote, first.unhandled):
            return True
        theirs = by_name(dict(first.request or {})).get(name, ())
        if name in LISTS and value:
            agrees = all(is_among(one, theirs) != (action == "remove") for one in value)
        else:
            agrees = not theirs if value is None else value == theirs
        if not agrees:
            self.verifier.doubts.append(f"{name}: you differ from first_reading. Agree, or list it in `differences`.")
        return False

    def _start_from(self, first: Reading) -> None:
        amendment, fields = self.amendment, dict(first.request or {})
        amendment.fields = fields | {"quotes": dict(fields["quotes"])}
        amendment.assumptions = list(first.assumptions)
        amendment.steer, self.is_caught_up = first.steer, True

    def _changed(self, changes: Sequence[tuple[str, Verified]], unhandled: tuple[str, ...]) -> Reading | None:
        amendment, replaced = self.amendment, set[str]()
        for action, statement in changes:
            # Several values that are each set make one list.
            self._make("add" if action == "set" and statement.field in replaced else action, statement)
            replaced |= {statement.field} if action == "set" else set()
        cities = self.verifier.situation.cities
        if amendment.fields["origin"] and amendment.fields["origin"] not in cities:
            amendment.fields |= {"home": amendment.fields["origin"], "origin": None}
        if unknown := cities_lacking(amendment.fields, cities):
            return Reading(unknown_cities=unknown)
        try:
            amendment.request()  # refuses absurd lengths before any date is counted
            reconcile(amendment)
            follow_the_fields(amendment)
            if not (amendment.steer.undo or amendment.steer.take is not None):
                catch_up(self.tidings if self.tidings.quote or not self.is_caught_up else None, amendment)
                hold_bookings(amendment)
            return amendment.reading(unhandled)
        except Unclear as question:
            return Reading(questions=(str(question),))
        except InputError as error:
            self.verifier.doubts.append(str(error))
            return None

    def _make(self, action: str, statement: Verified) -> None:
        amendment, name, value = self.amendment, statement.field, statement.value
        if name == "destinations":
            amendment.name_the_cities()
        if name in _PLACE_LISTS and value:
            self._settle_lists(action, name, value)
        named = by_name(amendment.fields)
        if action == "remove" and name in LISTS:
            named[name] = tuple(one for one in named.get(name, ()) if value and not is_among(one, value))
        elif action == "remove":
            field = Request.model_fields[name]
            named[name] = named[name] if field.is_required() else field.default
        elif action == "add" and name in RULES:  # it replaces one on the same subject
            for rule in value:
                add_rule(rule, amendment)
            return
        else:
            named[name] = joined_with(None if action == "set" else named.get(name), statement)
        amendment.fields |= as_fields(named)
        if name not in RULES:
            amendment.fields["quotes"] |= {name: statement.quote} | statement.basis(statement.quote)
        if name == "budget" and amendment.fields["currency"] is None:
            amendment.fields["currency"] = self.trip.currency

    def _settle_lists(self, action: str, name: str, names: Sequence[str]) -> None:
        """A place may be listed under another name, and cannot be both wanted and avoided."""
        places = [place for one in names for place in self.trip.named(one)]
        opposed = ("must_see", "pinned") if name == "avoid" else ("avoid",)
        for other in (name,) if action == "remove" else opposed:
            self.amendment.forget(other, places)
