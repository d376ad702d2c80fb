"""Changes to the places of a plan: shut, booked, dropped, swapped, moved or added.

Each function is given what its pattern matched, and returns whether it acted.
"""

import datetime as dt
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from statistics import median_low

from triflow_graph.agents.changes.amendment import Amendment, Unclear
from triflow_graph.agents.changes.references import (
    are_namesakes,
    dates_meant,
    for_a_meal,
    in_pack,
    in_plan,
    is_plural,
    journey_meant,
    legs_meant,
    only_named_after,
    planned,
    single_out,
    span_meant,
    split_day,
)
from triflow_graph.agents.changes.rulebook import add_rule, let_go
from triflow_graph.domain.clock import minute_of
from triflow_graph.domain.itinerary import Item
from triflow_graph.domain.places import Meal, Place
from triflow_graph.domain.request import Closure
from triflow_graph.domain.rules import Before, Table, Visit, Where
from triflow_graph.domain.steering import Redeparture
from triflow_graph.text.lists import joined

PlaceMatch = Mapping[str, str]

_ANYTHING = re.compile(
    r"(?:some|any)(?:thing|where)(?: else| different)?|(?:another|a different|a new|some other)(?: \w+)?", re.I
)
_AROUND_A_NAME = re.compile(
    r"^(?:an? )?(?:lunch|dinner|nights?|\w+ nights) at | (?:for|through|via|from|with) .*"
    r"| (?:online|already|myself|ourselves|in advance|earlier)$| at \d[\d:.]* ?(?:[ap]m)?$",
    re.I,
)
_PART_OF_DAY = re.compile(r"\b(?:morning|afternoon|evening|noon|early|lunchtime|\d+ ?[ap]m|\d+:\d\d|at \d+)\b", re.I)
_EXCEPT = re.compile(r"\b(?:except|apart from|other than|only opens?|opens? only)\b", re.I)
_SUM_PAID = re.compile(r"[€£$¥] ?\d|\b(?:for|at) \d[\d,.]*+(?! ?(?:nights?|days?|people|of us|[ap]m)\b|[:\w])", re.I)
_A_KIND_OF = re.compile(r"^(?:an? |some(?:thing|where)? )?(.+?)(?: (?:restaurant|place|food|one|meal))?$", re.I)
CHEAPER = r"cheaper|less expensive|more affordable"
OF_AN_OCCASION = r"romantic|intimate|elegant|classy|memorable|candlelit|posh|smart|upmarket|nice|proper|decent"
BETTER = r"nicer|better|fancier|posher|more luxurious|upgrade|special|fancy"


def as_a_kind(words: str) -> str:
    """ "A Greek restaurant" and "something Greek" are "Greek"."""
    return _A_KIND_OF.sub(r"\1", words)


def _meant(words: str, amendment: Amendment, day: str | None = None) -> list[Place]:
    """Sought on that day first, then in the whole plan, then in the pack."""
    for name in (words, _AROUND_A_NAME.sub("", words)):
        if found := (day and in_plan(name, amendment, day)) or in_plan(name, amendment) or in_pack(name, amendment):
            return single_out(name, found, amendment)
    return []


def shut(said: PlaceMatch, amendment: Amendment) -> bool:
    """Records that some places are closed: on a day, on all days but one, or throughout. Raises Unclear."""
    words, day = said["what"], said.get("when")
    if _EXCEPT.search(said.get("after", "")) or (_is_an_exception(said) and (not day or said.get("after", "").strip())):
        raise Unclear(f'On which days is {words} shut? Say "{words} is shut on Monday and Tuesday".')
    places = _places_shut(said, amendment)
    if not places:
        return False
    day = _day_shut(said, places, amendment)
    amendment.once_dates_are_known.append(partial(_record_closure, said, day, places, amendment.phrase, amendment))
    return True


def _is_an_exception(said: PlaceMatch) -> bool:
    """Whether the day that is named is the one on which the place is open."""
    return bool(_EXCEPT.search(said.get("before", "")))


def _around_the_day(said: PlaceMatch) -> str:
    return f"{said.get('before', '')} {said.get('after', '')}".strip()


def _places_shut(said: PlaceMatch, amendment: Amendment) -> list[Place]:
    words, day = said["what"], said.get("when")
    is_just_that_day = day and not _around_the_day(said).removesuffix("on")
    on_any_day = in_plan(words, amendment) if is_just_that_day else []
    if len(on_any_day) > 1 and not in_plan(words, amendment, day):
        amendment.assumptions.append(f'Nothing that "{words}" could mean was planned for then; all are kept off it.')
        return on_any_day
    if is_plural(words) and (all_of_the_kind := in_pack(words, amendment)):
        return all_of_the_kind
    return _meant(words, amendment, None if _is_an_exception(said) else day)


def _day_shut(said: PlaceMatch, places: list[Place], amendment: Amendment) -> str | None:
    """None for every day. Raises Unclear where the words hint at a day and name none."""
    rest, name = _around_the_day(said), places[0].name
    day = said.get("when") or split_day(said["what"])[1]
    if not day and re.search(r"\b(?:that|the) day\b|\bthen\b", rest, re.I):
        day = next((f"{item.start:%Y-%m-%d}" for item, p in planned(amendment) if p in places and item.start), None)
    in_part = _PART_OF_DAY.search(rest)
    hints_at_a_day = re.search(r"\d|\bday\b", rest) and not re.search("all day|every day", rest)
    if not day and (in_part or hints_at_a_day):
        raise Unclear(f"On which day is {name} shut?", f"{name} is shut on _")
    if in_part:
        amendment.assumptions.append(f"{name} is taken to be shut for the whole of that day.")
    return day


def _record_closure(said: PlaceMatch, day: str | None, places: list[Place], phrase: str, amendment: Amendment) -> None:
    amendment.phrase = phrase
    dates = span_meant(said.get("before", ""), day, said.get("after", ""), amendment) if day else amendment.dates
    if _is_an_exception(said):
        dates = [date for date in amendment.dates if date not in dates]
    if not dates:
        amendment.assumptions.append(f'"{phrase}" falls outside the trip, so it changes nothing.')
        return
    shut_on = (Closure(place=amendment.handle(p), date=date if day else None) for p in places for date in dates)
    amendment.add("closures", shut_on)
    lodgings = [place for place in places if place.kind == "lodging"]
    if lodgings or not day:
        let_go(places, amendment)
        amendment.add("avoid", map(amendment.handle, lodgings))


def _put_on(day: str, place: Place, amendment: Amendment, meal: Meal | None = None) -> None:
    """Saves a visit or a table on that day."""
    phrase, where = amendment.phrase, Where(name=amendment.handle(place))
    meal = meal or next((item.meal for item, one in planned(amendment) if one == place), None)

    def record() -> None:
        date = _date_for(day, place, amendment)
        if place.kind == "sight":
            add_rule(Visit(place=where, date=date, quote=phrase), amendment)
        else:
            add_rule(Table(place=where, date=date, meal=meal, quote=phrase), amendment)

    amendment.once_dates_are_known.append(record)


def _date_for(day: str, place: Place, amendment: Amendment) -> dt.date:
    """Of several that the words may mean, the first on which the place is open. Raises Unclear."""
    dates = dates_meant(day, amendment.dates, amendment.situation.today)
    if not dates:
        raise Unclear(f"The trip does not include {day}. On which day do you want {place.name}?", f"{place.name} on _")
    return next((date for date in dates if amendment.trip.windows(place, date) != ()), dates[0])


def _hold_on(day: str, place: Place, amendment: Amendment) -> None:
    amendment.once_dates_are_known.append(lambda: amendment.hold(place, _date_for(day, place, amendment)))


def _take(field: str, places: Sequence[Place], amendment: Amendment, day: str | None) -> None:
    """A city has one lodging, so a new one takes the place of the old."""
    amendment.forget("avoid", places)
    if len(places) > 1 and are_namesakes(places):
        amendment.add(field, [places[0].name])  # any one branch will do
        return
    for place in places:
        if place.kind == "lodging":
            rivals = [p for p in amendment.trip.world.places_in(place.city, "lodging") if p.id != place.id]
            for rival in (p for _, p in planned(amendment) if p in rivals):
                let_go([rival], amendment)
        elif day and field == "pinned":
            _hold_on(day, place, amendment)
        elif day:
            _put_on(day, place, amendment)
            continue
        amendment.add(field, [amendment.handle(place)])


def booked(said: PlaceMatch, amendment: Amendment) -> bool:
    words = re.sub(
        r"^(?:a |the |our |my )?(?:tickets?|table|rooms?|seats?) (?:for|to|at|in|on) ", "", said["what"], flags=re.I
    )
    if _SUM_PAID.search(words):
        amendment.assumptions.append("A booking is costed at the data's price, not at what you paid.")
    if re.search(r"\d ?[ap]m\b|\d:\d\d", words, re.I):
        amendment.assumptions.append("A booking holds its date, not its clock time; check the time in the plan.")
    if amendment.plan and re.fullmatch(r"everything|it all|all of it", words, re.I):
        if not re.search(r"book|reserv|paid|bought|pin|lock", amendment.phrase, re.I):
            return False
        amendment.add("pinned", (leg.source for leg in amendment.plan.items("leg") if leg.source))
        amendment.add("pinned", (amendment.handle(place) for _, place in planned(amendment)))
        return True
    if legs := legs_meant(words, amendment):
        amendment.add("pinned", (leg.source for leg in legs))
        return True
    named = [leg for leg in amendment.trip.world.legs.values() if leg.number and leg.number in words.upper().split()]
    if named:
        amendment.add("pinned", [named[0].number])
        return True
    if places := _meant(words, amendment):
        _take("pinned", places, amendment, split_day(words)[1])
        return True
    if re.search(r"book|reserv|paid|bought", amendment.phrase, re.I):
        raise Unclear(
            f'Neither the plan nor the data has "{words}". Which hotel, place or leg have you booked?',
            "I have booked _",
        )
    return False


def unbooked(said: PlaceMatch, amendment: Amendment) -> bool:
    legs = {one for leg in legs_meant(said["what"], amendment) for one in (leg.source, leg.number)}
    if legs:
        return amendment.remove("pinned", legs.__contains__)
    return amendment.forget("pinned", _meant(said["what"], amendment))


def dropped(said: PlaceMatch, amendment: Amendment) -> bool:
    words = said["what"]
    if (city := amendment.city_named(words)) in amendment.cities:
        amendment.name_the_cities()
        amendment.remove("destinations", lambda name: name == city)
        return True
    if city or legs_meant(words, amendment):
        return False
    kin = in_pack(words, amendment) if is_plural(words) and not split_day(words)[1] else []
    if len(kin) > 1 and all(place.kind == "sight" for place in kin):
        kind = re.sub(r"^(?:(?:all|both|of|the|any) )+", "", words, flags=re.I)
        amendment.forget("must_see", kin)
        amendment.add("avoid", [kind] if amendment.trip.named(kind) else map(amendment.handle, kin))
        return True
    found = in_pack(words, amendment)
    if found and not are_namesakes(found) and not words.lower().startswith(("the ", "that ", "this ")):
        return False  # a cuisine or a kind of place, which the request's own reader knows
    places = _meant(words, amendment)
    if places:
        if any(place.kind != "sight" for _, place in planned(amendment) if place in places):
            amendment.assumptions.append("A bed or a meal is still owed, so another place stands in for a dropped one.")
        let_go(places, amendment)
        amendment.add("avoid", map(amendment.handle, places))
        if amendment.now:  # on the trip, a stop is skipped to gain time
            unreplaced(said, amendment)
    return bool(places)


def unreplaced(_: PlaceMatch, amendment: Amendment) -> bool:
    """Nothing takes the place of the sights that were just dropped."""
    sights = (place for place in amendment.last_meant if place.kind == "sight")
    gone = [place.id for place in sights if amendment.handle(place) in amendment.fields["avoid"]]
    amendment.lean(vacated=(*amendment.steer.leaning.vacated, *gone))
    return bool(gone)


def added(said: PlaceMatch, amendment: Amendment) -> bool:
    words, day = split_day(said["what"])
    if city := amendment.city_named(words):
        if not re.search(r"\b(?:add|include|also|too|as well|fit|squeeze)\b", amendment.phrase, re.I):
            return False  # it may be in place of the others
        amendment.name_the_cities()
        amendment.add("destinations", [city])
        return True
    words, several = re.subn(
        r"^(?:another|one more|(?:some |a few )?more|a|an|some) (?:visit to (?!the))?", "", words, flags=re.I
    )
    words = re.sub(r"^(?:(?:visit|trip) to|(?:lunch|dinner|a night) at) ", "", words, flags=re.I)
    found = amendment.last_meant if words.lower() == "it" else in_pack(words, amendment)
    if only_named_after(words, found):
        raise Unclear(f"{_lacking(words, found)} What should be added?", f"add _ on {day}" if day else "add _")
    if len(found) > 1 and (several or is_plural(words)):
        taken = {place.id for _, place in planned(amendment)}
        fresh = [place for place in found if place.id not in taken and place.kind == "sight"]
        found = sorted(fresh, key=lambda place: -(place.prominence or place.rating or 0))[:1]
    elif len(found) > 1 and all(place.kind == "restaurant" for place in found) and not words.lower().startswith("the "):
        return False  # a cuisine
    if found:
        _take("must_see", single_out(words, found, amendment), amendment, day)
    return bool(found)


def dressed_up(said: PlaceMatch, amendment: Amendment) -> bool:
    """Somewhere for an occasion, in place of a meal. No data says what is romantic, so rating and price stand in."""
    found = [place for place in in_plan(said["what"], amendment) if place.kind == "restaurant"]
    if not found:
        return False
    places = single_out(said["what"], found, amendment)
    with suppress(Unclear):  # with nothing better, any other will do
        amendment.pass_over(below_the_mark(places, "better", amendment))
    let_go(places, amendment)
    amendment.add("avoid", map(amendment.handle, places))
    amendment.assumptions.append(
        f"The data does not say which places are {said['how'].lower()}, so a better rated or dearer one is sought."
    )
    return True


def swapped(said: PlaceMatch, amendment: Amendment) -> bool:
    old, new = said["what"], said.get("new") or "something else"
    if (was := amendment.city_named(old)) and was in amendment.cities:
        if city := amendment.city_named(new):
            amendment.name_the_cities()
            names = (city if name == was else name for name in amendment.fields["destinations"])
            amendment.set("destinations", tuple(dict.fromkeys(names)))
        return bool(city)
    if re.search(rf"\b(?:{CHEAPER}|{BETTER})\b", new, re.I):
        return regraded({"what": old, "how": new}, amendment)
    if legs_meant(old, amendment) or not (found := in_plan(old, amendment)):
        return False
    places = single_out(old, found, amendment)
    spot = next(item for item, place in planned(amendment) if place in places)
    if not _ANYTHING.fullmatch(new) and not _put_in_place_of(spot, new, amendment):
        return False
    let_go(places, amendment)
    amendment.add("avoid", map(amendment.handle, places))
    return True


def _lacking(words: str, named_after: Sequence[Place]) -> str:
    others = f", only {joined([place.name for place in named_after[:3]], 'and')}" if named_after else ""
    return f'The data has no "{words}"{others}.'


def _put_in_place_of(spot: Item, new: str, amendment: Amendment) -> bool:
    """A restaurant gets the meal, and a sight the day if it is open then. Raises Unclear."""
    words, date = as_a_kind(new) if spot.meal else new, spot.start.date() if spot.start else None
    options = for_a_meal(words, amendment) if spot.meal else in_pack(words, amendment)
    if not options or only_named_after(words, options):
        question = f"{_lacking(new, options)} What should take the place of {spot.name}?"
        raise Unclear(question, f"swap {spot.name} for _")
    if spot.meal and all(option.kind == "restaurant" for option in options):
        name = amendment.handle(options[0]) if len(options) == 1 else words
        add_rule(Table(place=Where(name=name), date=date, meal=spot.meal, quote=amendment.phrase), amendment)
        return True
    if not added({"what": options[0].name if len(options) == 1 else new}, amendment):
        return False
    in_already = [place for _, place in planned(amendment)]
    for place in amendment.last_meant:
        if date and place.kind == "sight" and place not in in_already and amendment.trip.windows(place, date) != ():
            amendment.hold(place, date)
    return True


def exchanged(said: PlaceMatch, amendment: Amendment) -> bool:
    """Two stops of the plan take each other's day, or on one day each other's turn."""
    pair = [in_plan(said[side], amendment) for side in ("what", "other")]
    if any(len(found) != 1 or found[0].kind == "lodging" for found in pair) or pair[0] == pair[1]:
        return False
    (early, first), (late, second) = [(item, place) for item, place in planned(amendment) if [place] in pair][:2]
    if not (early.start and late.start) or first.kind != second.kind:
        return False
    if early.start.date() == late.start.date() and not early.meal:
        add_rule(
            Before(first=amendment.handle(second), then=amendment.handle(first), quote=amendment.phrase), amendment
        )
    else:
        _put_on(f"{late.start:%Y-%m-%d}", first, amendment, late.meal)
        _put_on(f"{early.start:%Y-%m-%d}", second, amendment, early.meal)
    return True


def thinned(said: PlaceMatch, amendment: Amendment) -> bool:
    """ "Fewer museums" keeps the better known half of them."""
    kind = [place for place in in_pack(said["what"], amendment) if place.kind == "sight"]
    held = [place for place in in_plan(said["what"], amendment) if place in kind]
    optional = sorted((p for p in held if p.id not in amendment.trip.requested), key=lambda p: p.prominence or 0)
    gone = optional[: (len(held) + 1) // 2]
    others = {place.id for _, place in planned(amendment) if place not in gone}
    amendment.pass_over(place.id for place in kind if gone and place.id not in others)
    return bool(gone)


def rebooked(said: PlaceMatch, amendment: Amendment) -> bool:
    """An earlier, a later or just another departure for one leg. Raises Unclear."""
    how = said["how"].lower()
    legs = journey_meant(said["what"], amendment, f"{how} {said['what']} _")
    first = legs[0] if legs else None
    if first is None or first.start is None or first.origin is None:
        return False
    amendment.remove("pinned", {name for leg in legs for name in (leg.source, leg.number)}.__contains__)
    minute = minute_of(first.start)
    if bounds := {"later": {"earliest": minute + 1}, "earlier": {"latest": minute - 1}}.get(how):
        amendment.lean(leaving=Redeparture(origin=first.origin, date=first.start.date(), **bounds))
    else:
        amendment.pass_over(filter(None, [first.source]))
    return True


def rehoused(_: PlaceMatch, amendment: Amendment) -> bool:
    return swapped({"what": "the hotel"}, amendment)


def regraded(said: PlaceMatch, amendment: Amendment) -> bool:
    """A cheaper or a better one, in place of each that is meant."""
    places = in_plan(said["what"], amendment)
    passed_over = below_the_mark(places, said["how"], amendment)
    for place in places:
        if place.id in passed_over:
            let_go([place], amendment)
    amendment.pass_over(passed_over)
    return bool(places)


def below_the_mark(places: Sequence[Place], how: str, amendment: Amendment) -> list[str]:
    """Ids of the worse half of these places, and of all in the data that are no better. Raises Unclear."""
    trip, cheaper = amendment.trip, bool(re.search(rf"{CHEAPER}|expensive|pricey|dear", how, re.I))
    others = {place.id for _, place in planned(amendment) if place not in places}

    def grade(place: Place) -> tuple[float, int]:
        cents = trip.cents(trip.price(place))
        return (0, -cents) if cheaper else (place.rating or 0, cents)

    found = []
    for city, kind in dict.fromkeys((place.city, place.kind) for place in places):
        own = [place for place in places if (place.city, place.kind) == (city, kind)]
        shelf, bar = trip.world.places_in(city, kind), median_low(map(grade, own))
        if not any(grade(place) > bar for place in shelf):
            word = "cheaper" if cheaper else "better"
            raise Unclear(f"The data has nothing {word} than {own[0].name}. What else should change?")
        found += [place.id for place in shelf if place.id not in others and grade(place) <= bar]
    return found


def moved(said: PlaceMatch, amendment: Amendment) -> bool:
    words = said.get("what", "it")
    if "what" not in said and not dates_meant(said["when"], amendment.dates, amendment.situation.today):
        return False  # "go on Thursday" may be about anything
    found = [place for place in in_plan(words, amendment) if place.kind != "lodging"]
    for place in single_out(words, found, amendment) if found else ():
        _put_on(said["when"], place, amendment)
    return bool(found)
