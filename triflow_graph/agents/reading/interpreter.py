"""Reads a request by rules. Each rule takes the words that it acts on, and what is left is reported."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from triflow_graph.agents.interfaces import Situation
from triflow_graph.agents.reading import amounts, clock, dates, leftovers, mentions, party, period, route, shapes
from triflow_graph.agents.reading.added_days import add_days, find_added_days
from triflow_graph.agents.reading.after_dark import keep_for_the_dark
from triflow_graph.agents.reading.background import find_asides, take_descriptions, take_openings
from triflow_graph.agents.reading.barred_days import without_barred_days
from triflow_graph.agents.reading.budget_scope import read_what_the_budget_omits
from triflow_graph.agents.reading.cues import NEEDS
from triflow_graph.agents.reading.data_kinds import read_listed_food, read_listed_sights
from triflow_graph.agents.reading.dating import days_of_the_trip, set_rules
from triflow_graph.agents.reading.ends import is_incidental, is_the_day_of_leaving
from triflow_graph.agents.reading.food import read_food, read_mild_food
from triflow_graph.agents.reading.gazetteer import Gazetteer, gazetteer_of
from triflow_graph.agents.reading.insisting import without_wishes
from triflow_graph.agents.reading.known_places import KnownPlaces
from triflow_graph.agents.reading.landmarks import find_landmarks
from triflow_graph.agents.reading.lengths import find_lengths
from triflow_graph.agents.reading.lodging import read_lodging
from triflow_graph.agents.reading.loose_dates import HOW_LONG, WHEN, assume_length, assume_start, check_barred_days
from triflow_graph.agents.reading.manner import read_manner
from triflow_graph.agents.reading.moments import find_moments
from triflow_graph.agents.reading.nights import find_bare_nights, share_out
from triflow_graph.agents.reading.notes import Notes, Said
from triflow_graph.agents.reading.one_way import find_one_way, read_one_way_meant
from triflow_graph.agents.reading.part_days import read_part_of_a_day
from triflow_graph.agents.reading.passing_stops import set_aside_passing_stops
from triflow_graph.agents.reading.route_echoes import take_echoes
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.sights import read_sights
from triflow_graph.agents.reading.spelling import key_of
from triflow_graph.agents.reading.statements import Findings, Statement
from triflow_graph.agents.reading.strangers import find_strangers
from triflow_graph.agents.reading.sums import find_sums
from triflow_graph.agents.reading.topics.reader import read_topics
from triflow_graph.agents.reading.topics.when import When, read_when
from triflow_graph.agents.reading.transport import read_transport
from triflow_graph.agents.reading.windows import find_bounds, find_window, names_a_stretch, take_own_season
from triflow_graph.domain.dialogue import Reading
from triflow_graph.domain.request import Request
from triflow_graph.errors import InputError, describe
from triflow_graph.limits import MAX_CITIES, MAX_REQUEST_CHARACTERS

_GOES_THERE = (
    r"(?:wants|needs|sends|sending) (?:me|us)|\d+ times|twice|there|back|again|visit\w*|see|go|going|stay\w*|sleep\w*"
    r"|crash\w*|arriv\w+"
)
_OF_THEIR_HOME = r"have (?:lived|been living)|(?:i|we) (?:work|study|teach)|born and (?:raised|bred)"
_NOT_THERE = (
    r"(?:not|anywhere but) there(?: again)?|(?:skip|avoid|not(?: suggest| offer| pick)?) (?:that(?: 1)?|it|those)"
    r"(?= ?[,.!;]|\Z)"
)
_SOMEWHERE_NEW = r"(?:some|any)where (?:else|new|different)|something (?:new|different) this time"
_SETTLED_IN = (
    r"(?:i am|we are)(?: \w+){0,3} students? in|(?:i|we) (?:study|work|teach) in|(?:studying|at university) in"
)
_WHERE = "Where do you want to go?"


@dataclass(frozen=True)
class Stated:
    """What a text says. `fields` and `quotes` are keyed by the names of Request's fields.

    `defaults` says, for each question that has a default answer, what that is.
    """

    fields: dict[str, Any]
    quotes: dict[str, str]
    unhandled: tuple[str, ...]
    assumptions: tuple[str, ...]
    questions: tuple[str, ...]
    unknown_cities: tuple[str, ...]
    defaults: dict[str, str] = field(default_factory=dict)
    rule_questions: tuple[str, ...] = ()


def read_fields(text: str, situation: Situation, *, guessing: bool = False) -> Stated:
    """Only the fields that the text states, with no defaults. Raises InputError for impossible input.

    `situation.previous` supplies what the text leans on: the party for "500 each", the month for "the 5th".
    With `guessing` the text is read as a whole request: a party or a weekend that it leaves open is assumed.
    """
    reader = _TextReader(text, situation, whole=guessing)
    reader.read_outline()
    return reader.read_the_rest()


def read_moment(text: str, situation: Situation, *, evening: bool = False) -> When:
    """The days and hours in words such as "Sunday at 8". `evening` says that a bare hour is after noon."""
    sheet = Sheet(text)
    moments = find_moments(sheet)
    days = dates.find_days(Notes(sheet), situation.today, american=False)
    return read_when(Statement(sheet, (0, len(sheet.low)), days, moments), evening=evening)


class RuleInterpreter:
    """Reads English with no model."""

    def read(self, text: str, situation: Situation) -> Reading:
        """Raises InputError for impossible input."""
        reader = _TextReader(text, situation, whole=True)
        reader.read_outline()
        assume_length(reader.notes)
        assume_start(reader.notes, situation.today)
        check_barred_days(reader.notes)
        stated = reader.read_the_rest()
        questions = _questions(stated)
        reading = Reading(
            unhandled=stated.unhandled,
            assumptions=stated.assumptions,
            questions=questions,
            unknown_cities=stated.unknown_cities,
        )
        if stated.unknown_cities or not stated.defaults.keys() >= set(questions) or not _has_a_goal(stated.fields):
            return reading
        try:
            request = Request.model_validate(stated.fields | {"quotes": stated.quotes})
        except ValidationError as error:
            if questions:
                return reading  # the answers may yet make a trip of it
            raise InputError(f"The request cannot be planned: {describe(error)}.") from error
        if not questions:
            return reading.model_copy(update={"request": request})
        assumed = tuple(stated.defaults[question] for question in questions)
        return reading.model_copy(update={"default": request, "default_assumptions": assumed})


def _has_a_goal(fields: dict[str, Any]) -> bool:
    return not fields.keys().isdisjoint(("destinations", "region", "anywhere"))


def _questions(stated: Stated) -> tuple[str, ...]:
    """Doubts, and then what is missing. A doubt is often about where the trip goes, which is not asked twice."""
    doubts = [question for question in stated.questions if question not in (WHEN, HOW_LONG)]
    is_aimless = not (doubts or _has_a_goal(stated.fields) or stated.unknown_cities)
    return (*doubts, *[_WHERE] * is_aimless, *(one for one in (WHEN, HOW_LONG) if one in stated.questions))


class _TextReader:
    """The order matters: each rule sees only the words that those before it left."""

    def __init__(self, text: str, situation: Situation, *, whole: bool) -> None:
        if len(text) > MAX_REQUEST_CHARACTERS:
            raise InputError(f"The request has {len(text):,} characters; the most is {MAX_REQUEST_CHARACTERS:,}.")
        self.whole, self.today, self.places_in = whole, situation.today, situation.places_in
        self.previous = None if whole else situation.previous
        self.sheet = Sheet(text)
        self.notes = Notes(self.sheet)
        self.gazetteer = gazetteer_of(situation.cities.values())
        leftovers.take_small_talk(self.sheet)
        self.asides = find_asides(self.sheet, [span for _, span in self._goals_named()], is_change=not whole)
        self.asides = without_wishes(self.sheet, self.asides)
        self.found = self._find(situation)
        self.statements = read_topics(self.notes, self.found, is_change=bool(self.previous))

    def _find(self, situation: Situation) -> Findings:
        sheet, gazetteer = self.sheet, self.gazetteer
        places = KnownPlaces(self._cities_visited(), situation.places_in)
        landmarks = find_landmarks(sheet, gazetteer, places)
        cities = [city for city in sheet.phrases(gazetteer.cities) if not mentions.names_a_dish(sheet, city[1])]
        sheet.take(*(span for key, span in cities if " " in key))  # "Sun Valley" holds no weekday
        american = any(gazetteer.by_name[gazetteer.cities[key][0]].currency == "USD" for key, _ in cities)
        find_one_way(self.notes)
        sums, moments = find_sums(sheet, bare=False), find_moments(sheet)
        days = dates.find_days(self.notes, self.today, american=american)
        return Findings(gazetteer, cities, landmarks, sums, moments, days, places)

    def _goals_named(self) -> list[tuple[str, Span]]:
        """A first guess, before the route is read."""
        sheet, cities = self.sheet, self.gazetteer.cities
        return [(cities[key][0], span) for key, span in sheet.phrases(cities) if not sheet.before(span[0], "from")]

    def _cities_visited(self) -> list[str]:
        sheet, cities = self.sheet, self.gazetteer.cities
        named = [city for city, _ in self._goals_named()]
        if not named:  # "I have been to Aachen twice" may be all that names it
            spoken_of = (f" {key_of(sheet.quote(aside.span))} " for aside in self.asides)
            named = [names[0] for words in spoken_of for key, names in cities.items() if f" {key} " in words]
        return list(dict.fromkeys((*named, *(self.previous.destinations if self.previous else ()))))[:MAX_CITIES]

    def read_outline(self) -> None:
        """Who goes where, and when."""
        notes, sheet, found = self.notes, self.sheet, self.found
        set_aside_passing_stops(notes, found)
        shapes.find_stops_on_the_way(notes)
        if not self.previous or names_a_stretch(sheet):
            found.days = without_barred_days(notes, found.days)
        is_dated = any(day.day and not is_incidental(sheet, day) for day in found.days)
        window = None if is_dated else find_window(sheet, self.today)
        days = days_of_the_trip(notes, found.days, self.today, is_dated=bool(self.previous or window))
        if not (window or self.previous) and (window := find_bounds(sheet, days, self.today)):
            days = []
        if self.previous:
            days = [day for day in days if not is_the_day_of_leaving(sheet, day, self.previous)]
        added = None if self.previous else find_added_days(sheet, days)
        lengths = find_lengths(sheet)
        lengths += find_bare_nights(sheet, [span for _, span in found.cities], lengths)
        counts = route.find_city_counts(sheet)
        party.read_party(notes, self.previous, self.gazetteer.known)
        notes.unmet = [one for one in notes.unmet if one in notes.acted_on or not notes.is_acted_on(one[0])]
        found.sums += find_sums(sheet, bare=True)
        goals = self._read_route(counts)
        read_one_way_meant(notes)
        period.read_period(notes, days, share_out(notes, goals, lengths), window, self.today, self.previous)
        add_days(notes, added)
        if self.previous and not window:
            notes.unmet += [bar.span for bar in notes.barred]
        if not self.previous:
            read_part_of_a_day(notes, self.statements, found)
        if self.whole:
            period.assume_weekend(notes, self.today)
            party.assume_party(notes)

    def _read_route(self, counts: list[Said[int]]) -> list[mentions.Mention]:
        notes, sheet, gazetteer = self.notes, self.sheet, self.gazetteer
        for key, span in self.found.cities:
            if " " in key:
                sheet.release(span)
        question = shapes.find_open_question(sheet)
        places = mentions.find_mentions(sheet, gazetteer)
        places += find_strangers(sheet, gazetteer, places, self.found.places)
        places = mentions.with_their_countries(sheet, places)
        goals = route.read_route(notes, places, counts, gazetteer, is_open=bool(question) or self._is_implied())
        stays_put = not goals or notes.values.get("destinations") == (notes.values.get("origin"),)
        if self.whole and stays_put and not (question and question[1]) and shapes.read_home_town(notes):
            return goals
        refusal = self._pass_over_cities_seen()
        shapes.read_anywhere(notes, question or (refusal and (refusal, False)))
        is_aimless = self.whole and not goals and "anywhere" not in notes.values
        if is_aimless and not (question and self._start_where_they_live(question)):
            _go_where_implied(notes, self._hints(), gazetteer)
        return goals

    def _pass_over_cities_seen(self) -> Span | None:
        """ "I did Aachen last year, so not there", and "somewhere new" beside such a story. Returns the words."""
        sheet, said = self.sheet, None
        for aside in self.asides:
            refusal = sheet.within((aside.span[1], sheet.sentence(aside.span[0])[1]), _NOT_THERE)
            refusal = refusal or sheet.anywhere(_SOMEWHERE_NEW)
            if refusal and (seen := _cities_in(self.notes, [aside.span], self.gazetteer)):
                self.notes.passed_over += [Said(*city) for city in seen]
                said = refusal.span()
                sheet.take(said)
        return said

    def _start_where_they_live(self, question: tuple[Span, bool]) -> bool:
        """ "We have lived in Aachen for years. Where could we go?". Returns whether that gave the origin."""
        homes = [one.span for one in self.asides if self.sheet.within(one.span, _OF_THEIR_HOME)]
        found = _cities_in(self.notes, homes, self.gazetteer)
        if not found or self.notes.values.keys() & {"origin", "home"}:
            return False
        self.notes.set("origin", *found[0])
        shapes.read_anywhere(self.notes, question)
        return True

    def _is_implied(self) -> bool:
        """Whether the goal is the city of a sight, or the home of somebody who is to be visited."""
        if self.whole and self.sheet.anywhere(_SETTLED_IN) and self._names_a_sight_elsewhere():
            return True
        homes = [one.span for one in self.asides if self.sheet.within(one.span, r"(?:lives?|moved) (?:in|to)")]
        return bool(homes and self.sheet.anywhere(r"(?:i am|we are) in [a-z ]+(?=[.,]|\Z)"))

    def _names_a_sight_elsewhere(self) -> bool:
        """A "Beijing Road" that their own town has is no such sight."""
        found = self.found
        named = {city for key, _ in found.cities for city in self.gazetteer.cities[key]}
        sights = _cities_in(self.notes, list(found.landmarks), self.gazetteer)
        at_home = KnownPlaces(sorted(named), self.places_in)
        return any(city not in named and not at_home.called(self.sheet.quote(span)) for city, span in sights)

    def _hints(self) -> list[Span]:
        """Words that may say where to go: "Aachen Cathedral", or "my sister lives in Aachen" before a "there"."""
        spoken_of = self.asides if self.asides and self.sheet.anywhere(_GOES_THERE) else []
        return [*self.found.landmarks, *(draft.span for draft in self.notes.drafts), *(one.span for one in spoken_of)]

    def read_the_rest(self) -> Stated:
        """Money, hours and wishes, and then the rules on the trip's dates."""
        notes, sheet, found = self.notes, self.sheet, self.found
        known: dict[str, Any] = (
            dict(self.previous) if self.previous else {"people": 1} if self.whole else {}
        ) | notes.values
        if "start" in known and "days" in known:
            notes.dates = [known["start"] + dt.timedelta(day) for day in range(known["days"])]
            take_own_season(sheet, known["start"])
        local = _local_currency(known, self.gazetteer)
        amounts.read_money(notes, found.sums, known.get("people"), known.get("days"), local)
        clock.read_times(notes, found, has_origin=bool(known.get("origin") or notes.unknown_cities))
        read_what_the_budget_omits(notes)
        read_transport(notes)
        self._read_needs()
        leftovers.take_what_was_acted_on(notes)
        read_sights(notes, found, self.asides)
        read_listed_sights(notes, found.places)
        keep_for_the_dark(notes, [self.gazetteer.by_name.get(city) for city in known.get("destinations", ())])
        set_rules(notes, known.get("people"), known.get("children", 0))
        take_openings(sheet, self.asides)
        take_descriptions(sheet)
        take_echoes(notes)
        for aside in self.asides:
            if aside.guessed and not notes.is_acted_on(aside.span[0]):
                notes.pass_over(aside.span)
        unhandled = leftovers.list_leftovers(notes, [aside.span for aside in self.asides] if self.whole else None)
        lists = (unhandled, notes.assumptions, notes.questions, notes.unknown_cities)
        said, assumed, asked, unknown = (tuple(dict.fromkeys(one)) for one in lists)
        return Stated(
            notes.values, notes.quotes, said, assumed, asked, unknown, notes.defaults, tuple(notes.rule_questions)
        )

    def _read_needs(self) -> None:
        """Food, lodging and access. These hold even where they are told as background, which is reported otherwise."""
        notes, sheet = self.notes, self.sheet
        doubtful = [aside.span for aside in self.asides if not aside.idle]

        for span in doubtful:
            if sheet.within(span, NEEDS):
                sheet.release(span)
            else:
                notes.unmet.append(span)
        read_listed_food(notes, self.found.places)
        read_mild_food(notes, self.found.places)
        read_food(notes)
        read_lodging(notes)
        read_manner(notes)


def _cities_in(notes: Notes, spans: list[Span], gazetteer: Gazetteer) -> list[tuple[str, Span]]:
    """Those that these words name, other than the origin."""
    found = []
    for span in spans:
        named = f" {key_of(notes.sheet.quote(span))} "
        for key, cities in gazetteer.cities.items():
            if f" {key} " in named and len(cities) == 1 and cities[0] != notes.values.get("origin"):
                found.append((cities[0], span))
    return found


def _go_where_implied(notes: Notes, hints: list[Span], gazetteer: Gazetteer) -> None:
    if found := _cities_in(notes, hints, gazetteer):
        city, span = found[0]
        notes.add("destinations", city, span)
        notes.assumptions.append(f'The destination is taken to be {city}, from "{notes.sheet.quote(span)}".')


def _local_currency(known: dict[str, Any], gazetteer: Gazetteer) -> str | None:
    region = known.get("region")
    visited = (
        city
        for city in gazetteer.by_name.values()
        if city.name in known.get("destinations", ()) or (region and region in (city.region, city.country))
    )
    return known.get("currency") or next((city.currency for city in visited if city.currency), None)
