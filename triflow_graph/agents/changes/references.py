"""Which day, place or leg of a plan some words mean."""

import datetime as dt
import re
from collections.abc import Sequence

from triflow_graph.agents.changes.amendment import Amendment, Unclear
from triflow_graph.domain.itinerary import Item
from triflow_graph.domain.names import find_named, has_theme
from triflow_graph.domain.places import Place
from triflow_graph.text.calendar import MONTH, MONTHS, WEEKDAY, WEEKDAYS
from triflow_graph.text.glossary import parts_of, same_stems
from triflow_graph.text.names import fold
from triflow_graph.text.numbers import CARDINAL, ORDINAL, ORDINALS, small_number

_WEEKDAY = rf"(?:{WEEKDAY})(?:(?<=day)s)?"
_MONTH = rf"(?:{MONTH})"
_NTH = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = rf"\d{{4}}-\d\d-\d\d|(?:{_NTH} (?:of )?{_MONTH}|{_MONTH} {_NTH})(?: \d{{4}})?|\d{{1,2}}(?:st|nd|rd|th)"
DAY = (
    rf"(?:the |this |that |our |my )?(?:(?:{ORDINAL}|last|final|\d+(?:st|nd|rd|th)) (?:day|night|evening)"
    rf"|(?:{_WEEKDAY} (?:the )?)?(?:{_DATE})|{_WEEKDAY}|day (?:\d+|{CARDINAL})|today|tonight|tomorrow|weekends?)"
)
_ON_DAY = re.compile(rf"(?:\b(?:on|for|from) |^|\b(?=to(?:day|night|morrow)\b))({DAY})(?:'s)?\b", re.I)
_DETERMINER = re.compile(r"^(?:(?:all|both|of|the|this|that|these|those|our|my|a|an|any|visit to|trip to) )+", re.I)
_THE_ONE = re.compile(r"^(?:[Tt]he|[Tt]hat|[Tt]his) (?!(?:other|last|first|next|same|new) )(.+) one$")
_LODGING = re.compile(r"(?:current )?(?:hotel|accommodation|lodging|airbnb|room|places? to stay|stay|bed)s?(?: room)?")
_MEAL = re.compile(r"(breakfast|lunch|dinner|restaurant|meal|table)(?:e?s)?(?: (?:place|spot|restaurant|table))?")
_LEG = re.compile(r"\b(flight|plane|train|coach|bus|ferry|ticket|journey|transport|travel)(e?s)?\b")
# What a trip is counted in. "Add a day" does not ask for Canada Day Park.
_MEASURE = re.compile(
    r"(?:(?:\d+|one|two|three|four|five|another|extra|more|first|last|final) )*"
    r"(?:day|night|week|time|person|people|adult|kid|child|children|baby|friend|sister|brother|mother|father|budget)s?"
)
_NEAR_DAYS = 120
_EVERY = re.compile(r"\b(?:all|both|every|each)\b", re.I)


def dates_meant(words: str, dates: Sequence[dt.date], today: dt.date) -> list[dt.date]:
    """Those of `dates` that a phrase matching DAY means."""
    words = words.lower()
    if found := re.search(r"\d{4}-\d\d-\d\d", words):
        return [date for date in dates if date.isoformat() == found[0]]
    if found := re.search(r"\bday (\w+)|(\w+) (?:day|night|evening)\b", words):
        word = found[1] or found[2]
        if word in ("last", "final"):
            return [*dates[-2:-1]] if "night" in words else [*dates[-1:]]
        number = small_number(word)
        return [*dates[number - 1 : number]] if number else []
    if found := re.search(r"\b(\d{1,2})(?!\d)", words):
        month = re.search(rf"\b{_MONTH}\b", words)
        return [d for d in dates if d.day == int(found[1]) and (not month or MONTHS[d.month - 1] == month[0][:3])]
    if found := re.search("today|tonight|tomorrow", words):
        return [date for date in dates if (date - today).days == (found[0] == "tomorrow")]
    if "weekend" in words:
        return [date for date in dates if date.weekday() >= 5]
    return [date for date in dates if re.search(rf"\b{WEEKDAYS[date.weekday()]}", words)]


def span_meant(before: str, day: str, after: str, amendment: Amendment) -> list[dt.date]:
    """The trip's dates that `day` means, with a range that the words around it may make."""
    dates, today = amendment.dates, amendment.situation.today
    near = [dates[0] + dt.timedelta(days=n) for n in range(-_NEAR_DAYS, len(dates) + _NEAR_DAYS)]

    def bound(words: str) -> dt.date | None:
        inside = dates_meant(words, dates, today)
        return next(iter(inside or dates_meant(words, near if re.search(_MONTH, words, re.I) else [], today)), None)

    first: dt.date | None
    last: dt.date | None
    if until := re.match(rf" ?(?:-|to|until|till|through) ?({DAY})\b", after, re.I):
        first, last = bound(day), bound(until[1])
    elif since := re.search(r"\b(\d{1,2})(?:st|nd|rd|th)? ?(?:-|to|until|till|through) ?$", before):
        last = bound(day)
        first = last and max((d for d in near if d.day == int(since[1]) and d <= last), default=None)
    elif re.search(r"\b(?:until|till|through) $", before, re.I):
        first, last = None, bound(day) or dates[-1]
    elif re.search(r"\b(?:from|since) $", before, re.I):
        first, last = bound(day), None
    else:
        return dates_meant(day, dates, today)
    return [date for date in dates if (first or date) <= date <= (last or date)] if first or last else []


def split_day(words: str) -> tuple[str, str | None]:
    """ "dinner on Tuesday" is ("dinner", "Tuesday")."""
    found = _ON_DAY.search(words)
    return (f"{words[: found.start()]} {words[found.end() :]}".strip(), found[1]) if found else (words, None)


def planned(amendment: Amendment, day: str | None = None) -> list[tuple[Item, Place]]:
    """The plan's stops and nights, on one day if that is given."""
    plan, places = amendment.plan, amendment.trip.world.places
    dates = amendment.trip.dates
    dates = dates_meant(day, dates, amendment.situation.today) if day else dates
    items = (item for one in (plan.days if plan else ()) if one.date in dates for item in one.items)
    return [
        (item, places[item.source])
        for item in items
        if item.source and item.source in places and item.kind != "transfer"
    ]


def _distinct(places: Sequence[Place]) -> list[Place]:
    return list({place.id: place for place in places}.values())


def _matching(words: str, places: Sequence[Place]) -> list[Place]:
    exact = [p for p in places if fold(words) in (fold(name).removeprefix("the ") for name in (p.name, *p.aliases))]
    if exact and fold(words) != fold(exact[0].category or ""):
        return _distinct(exact)
    if _MEASURE.fullmatch(fold(words)):
        return []
    found = _distinct([*find_named(words, places), *(place for place in places if has_theme(place, words))])
    return [place for place in found if place.kind == "sight"] or found or _translated(words, places)


def _translated(words: str, places: Sequence[Place]) -> list[Place]:
    """The sights that English words describe: "the treasury" is the Domschatzkammer."""
    ours = parts_of(fold(words).split())

    def is_described(label: str) -> bool:
        theirs = parts_of(fold(label).split())
        return ours.nouns <= theirs.nouns and all(any(same_stems((a,), (b,)) for b in theirs.stems) for a in ours.stems)

    sights = (place for place in places if ours.nouns and place.kind == "sight")
    return _distinct([place for place in sights if any(map(is_described, (place.name, *place.aliases)))])


def _narrowed(words: str, amendment: Amendment) -> tuple[str, str | None]:
    """The words without determiners, and the city that they end in."""
    words = re.sub(r"\b(?:that |which )?you (?:picked|chose|suggested|found)$", "", words.strip())
    words = _DETERMINER.sub("", _THE_ONE.sub(r"\1", words.strip()))
    head, _, tail = words.rpartition(" in ")
    city = amendment.city_named(tail) if head else None
    return (head.strip(), city) if city in amendment.cities else (words.strip(), None)


def in_plan(words: str, amendment: Amendment, day: str | None = None) -> list[Place]:
    if fold(words) in ("it", "this", "that", "them", "that one", "this one"):
        return amendment.last_meant
    if words in amendment.trip.world.places:  # a model gives ids
        return _distinct([place for _, place in planned(amendment) if place.id == words])
    words, own_day = split_day(words)
    words, city = _narrowed(words, amendment)
    pairs = [pair for pair in planned(amendment, own_day or day) if city in (None, pair[1].city)]
    key = fold(words)
    for name in amendment.cities:
        if _LODGING.fullmatch(rest := key.removeprefix(f"{fold(name)} ")) and rest != key:
            key, pairs = rest, [pair for pair in pairs if pair[1].city == name]
    if _LODGING.fullmatch(key):
        return _distinct([place for item, place in pairs if item.kind == "stay"])
    if meal := _MEAL.fullmatch(key):
        any_meal = meal[1] in ("restaurant", "meal", "table")
        return _distinct([place for item, place in pairs if item.meal and (any_meal or item.meal == meal[1])])
    # A full name beats a planned place that merely holds its words.
    exact = [p for p in _known(amendment) if fold(p.name) == key != fold(p.category or "")]
    places = [place for _, place in pairs]
    return [p for p in exact if p in places] if exact else _matching(words, places) if key else []


def mentioned(words: str, amendment: Amendment) -> list[Place]:
    """The places of the plan that a remark names anywhere in it, for a later "it" to mean."""
    said = f" {fold(words)} "
    places = _distinct([place for _, place in planned(amendment)])
    named = [p for p in places if any(f" {fold(name)} " in said for name in (p.name, p.title) if name)]
    role = re.search(rf"\b(?:hotel|hostel|(?:{DAY}(?:'s)? )?(?:lunch|dinner)(?: on {DAY})?)\b", words, re.I)
    return named or (in_plan(role[0].replace("hostel", "hotel"), amendment) if role else [])


def _known(amendment: Amendment) -> list[Place]:
    world = amendment.trip.world
    return [
        p for c in amendment.cities for kind in ("sight", "restaurant", "lodging") for p in world.places_in(c, kind)
    ]


def in_pack(words: str, amendment: Amendment) -> list[Place]:
    """In the trip's cities, planned or not."""
    if words in amendment.trip.world.places:
        return [amendment.trip.world.places[words]]
    words, city = _narrowed(split_day(words)[0], amendment)
    if not fold(words) or _LODGING.fullmatch(fold(words)) or _MEAL.fullmatch(fold(words)):
        return []
    return _matching(words, [place for place in _known(amendment) if city in (None, place.city)])


def for_a_meal(words: str, amendment: Amendment) -> list[Place]:
    """At a meal, "Italian" is the food, though a sight has the word in its name."""
    found = in_pack(words, amendment)
    if all(place.kind == "restaurant" for place in found):
        return found
    return [place for place in _known(amendment) if place.kind == "restaurant" and has_theme(place, words)] or found


def only_named_after(words: str, places: Sequence[Place]) -> bool:
    """Whether the words name a park or a square, and the places just bear its name, as its zoo does."""
    name = fold(words).removeprefix("the ")
    own, _, noun = name.rpartition(" ")
    if not (places and own and noun in ("park", "square", "garden")):
        return False
    return all(f"{name} " in fold(place.name) and name not in map(fold, place.aliases) for place in places)


def is_plural(words: str) -> bool:
    words = fold(split_day(words)[0]).partition(" in ")[0]
    return bool(_EVERY.search(words)) or words == "them" or (words.endswith("s") and not words.endswith(("ss", "us")))


def are_namesakes(places: Sequence[Place]) -> bool:
    """One place, or the branches of a chain, which no question could tell apart by name."""
    return len({fold(place.name) for place in places}) == 1


def single_out(words: str, places: Sequence[Place], amendment: Amendment) -> list[Place]:
    """The one place meant, or all of them for a plural. Raises Unclear unless a later line says which."""
    chosen = list(places) if are_namesakes(places) or is_plural(words) else _next_today(places, amendment)
    for answer in reversed(amendment.answers if chosen is None else []):
        if chosen := _answered(answer, places, amendment):
            amendment.answers.remove(answer)
            break
    if not chosen:
        names = [place.name for place in places[:6]] + ["another"] * (len(places) > 6)
        raise Unclear(f'Which do you mean by "{words}": {", ".join(names[:-1])} or {names[-1]}?')
    amendment.last_meant = chosen
    return chosen


def _next_today(places: Sequence[Place], amendment: Amendment) -> list[Place] | None:
    """On the trip, "dinner" is today's, and "the museum" the one that is left of today."""
    now = amendment.now
    if now is None:
        return None
    today = planned(amendment, now.date().isoformat())
    left = _distinct([p for item, p in today if p in places and item.end and item.end.replace(tzinfo=None) > now])
    return left if len(left) == 1 else None


def _answered(answer: str, places: Sequence[Place], amendment: Amendment) -> list[Place]:
    words = re.sub(r"^(?:i mean|i meant|its|it is) |\b(?:the|one|please)\b", "", fold(answer)).strip()
    if re.fullmatch(r"(?:all|both|each)(?: of them| three| four)?", words):
        return list(places)
    if words in (*ORDINALS, "last") or words.isdigit():
        number = len(places) if words == "last" else small_number(words)
        return list(places[number - 1 : number]) if number else []
    if re.fullmatch(rf"(?:on )?{DAY}s?", words):
        found = _distinct([place for _, place in planned(amendment, words) if place in places])
    elif city := amendment.city_named(words.removeprefix("in ")):
        found = [place for place in places if place.city == city]
    else:
        found = _matching(words, places) if words else []
    return found if len(found) == 1 else []


def legs_meant(words: str, amendment: Amendment) -> list[Item]:
    """The plan's legs that the words mean. A plain "the train" is every train of the trip."""
    legs = [item for item in amendment.plan.items("leg") if item.source] if amendment.plan else []
    key = fold(words)
    if by_id := [leg for leg in legs if leg.source == words]:
        return by_id
    if numbered := [leg for leg in legs if leg.number and f" {fold(leg.number)} " in f" {key} "]:
        return numbered
    kind = _LEG.search(key)
    if not kind or re.search(r"\d|\b(?:museum|station|hotel|inn)\b", fold(split_day(words)[0])):
        return []
    journeys = amendment.plan.journeys() if amendment.plan and legs else [[]]
    if re.search(r"\b(?:return|home|back|inbound)\b", key) and " and " not in key:
        legs = [leg for leg in journeys[-1] if leg.source]
    elif re.search(r"\b(?:outbound|outward|out|there|first)\b", key):
        legs = [leg for leg in journeys[0] if leg.source]
    mode = {"plane": "flight", "bus": "coach"}.get(kind[1], kind[1])
    if day := split_day(words)[1]:
        dates = dates_meant(day, amendment.trip.dates, amendment.situation.today)
        legs = [leg for leg in legs if leg.start and leg.start.date() in dates]
    return [leg for leg in legs if leg.mode == mode or mode in ("ticket", "journey", "transport", "travel")]


def journey_meant(words: str, amendment: Amendment, frame: str) -> list[Item]:
    """The legs of the one journey that the words mean. Raises Unclear, with that `frame`, if they mean several."""
    legs = legs_meant(words, amendment)
    has_a_direction = re.search(r"\b(?:return|home|back|inbound|outbound|outward|out|there|first)\b", words, re.I)
    if len(legs) > 1 and not (has_a_direction or split_day(words)[1]):
        raise Unclear('For which journey? Say "there", "home" or "on" its day.', frame)
    return legs
