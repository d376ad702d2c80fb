"""Changes that state a value outright, which the request's own reader finds."""

import datetime as dt
import re
from dataclasses import replace
from decimal import Decimal
from typing import Any, get_args

from triflow_graph.agents.changes.amendment import Amendment, Unclear
from triflow_graph.agents.changes.clauses import says_nothing
from triflow_graph.agents.changes.references import planned
from triflow_graph.agents.changes.rulebook import add_rule, only_mentions_an_event
from triflow_graph.agents.changes.scope import REPLACING, is_of_the_trip
from triflow_graph.agents.reading.interpreter import Stated, read_fields
from triflow_graph.domain.clock import TOO_LATE_FOR_BED
from triflow_graph.domain.places import HotelClass
from triflow_graph.domain.rules import Table, Where
from triflow_graph.text.names import fold

_OPPOSITES = (("cuisines", "avoid_cuisines"), ("modes", "banned_modes"), ("must_see", "avoid"), ("interests", "avoid"))
_NEEDS = {"diets", "wheelchair"}
_SOMEBODY_IS = re.compile(
    r"(?:my|our) \w+(?:'s| is| uses| needs| eats| keeps)(?: a| now| in a)? [\w-]+(?: now| free)?", re.I
)
_ONE_WAY = re.compile(r"\b(?:home|back|return|outbound|one way)\b", re.I)
_ONCE = {"budget": "100 cheaper", "days": "make it 4 days", "start": "start on 4 May", "people": "we are 4"}
_LIMIT = re.compile(r"\b(?:under|below|max\w*|at most|(?:no more|less) than|within|up to|tops|afford|budget)\b", re.I)
_LIFTED = re.compile(
    r"(?:(?:i|we)(?:'m|'re| am| are)? )?(?:no longer|(?:do not|don't) need(?: to be)?|not(?=.* any ?more)"
    r"|(?:drop|remove|forget|scrap) the(?=.* (?:requirement|restriction|rule|diet)))(?: need| want)? (?P<what>.+?)"
    r"(?: any ?more| requirement| restriction| rule| after all)*",
    re.I,
)


def lift(text: str, amendment: Amendment) -> bool:
    """Withdraws a requirement, as in "we are no longer vegan"."""
    found = _LIFTED.fullmatch(text)
    values = read_fields(found["what"], amendment.situation).fields if found else {}
    lifted = False
    for name, value in values.items():
        if name == "rules":
            continue
        if isinstance(value, tuple) and name != "destinations":
            lifted |= amendment.remove(name, value.__contains__)
        elif (
            amendment.fields.get(name) and not (field := type(amendment.trip.request).model_fields[name]).is_required()
        ):
            amendment.fields[name], lifted = field.default, True
    return lifted


def stated_whole(text: str, amendment: Amendment) -> Stated | None:
    """What the text states, or None unless all of it was understood.

    Half a sentence misleads: the Tuesday in "the zoo opens late on Tuesday" is not the trip's start.
    """
    found = read_fields(text, amendment.situation)
    if found.unknown_cities:
        return found
    if any(only_mentions_an_event(rule, amendment) for rule in found.fields.get("rules", ())):
        return None
    left = [phrase for phrase in found.unhandled if not says_nothing(phrase)]
    # Staying close to the plan would not act on a wish. A need holds, whoever is said to have it.
    if "wishes" in found.fields or (left and not (found.fields.keys() <= _NEEDS and _SOMEBODY_IS.fullmatch(text))):
        return None
    if re.search(r"\bsame day\b", text, re.I) and "days" in found.fields:
        raise Unclear('Which dates do you want? Say "from 4 to 8 May", or "add a day at the start".')
    return found if (found.fields or found.questions) and is_of_the_trip(found, text, amendment) else None


def take_stated(found: Stated, text: str, amendment: Amendment) -> None:
    """Raises Unclear."""
    if found.questions:
        raise Unclear(" ".join(found.questions))
    if "modes" in found.fields and _ONE_WAY.search(text) and not re.search(r"there and|both", text, re.I):
        raise Unclear(
            'Is that for one journey or for both? Say "take the train home", or "by train" for the whole trip.'
        )
    values = _with_length_placed(found.fields, text, amendment)
    if "hotel_class" in values and _is_met_already(found, amendment):
        values = {name: value for name, value in values.items() if name != "hotel_class"}
        quote = found.quotes["hotel_class"]
        kept = f'The hotel is of a class that meets "{quote}", so it stays. For another, say "a better hotel".'
        found = replace(found, assumptions=tuple(kept if quote in one else one for one in found.assumptions))
    if values.get("destinations") == (amendment.trip.request.ends_in,) and "arrive_by" in values:
        values = {"home_by": values["arrive_by"]}  # it is the last journey that is meant
    if "budget" in values and amendment.guessed_saving in amendment.assumptions and _LIMIT.search(text):
        amendment.assumptions.remove(amendment.guessed_saving)
        amendment.counted.discard("budget")
    if twice := [
        name for name in sorted(amendment.counted) if values.get(name, amendment.fields[name]) != amendment.fields[name]
    ]:
        amendment.is_contradicted = True
        raise Unclear(f'That changes the {twice[0]} twice. What should it be? Give it once, as in "{_ONCE[twice[0]]}".')
    for name, value in values.items():
        _take_value(name, value, text, amendment)
    if "region" in values and "destinations" not in values:
        amendment.fields["destinations"] = ()
    amendment.assumptions += found.assumptions


def _is_met_already(found: Stated, amendment: Amendment) -> bool:
    """ "A nice hotel" names no class, only the least that will do, and is no reason to move down."""
    if not any(found.quotes["hotel_class"] in one for one in found.assumptions):
        return False
    classes = get_args(HotelClass)
    held = [
        place.hotel_class or amendment.fields["hotel_class"]
        for item, place in planned(amendment)
        if item.kind == "stay"
    ]
    good_enough = classes[classes.index(found.fields["hotel_class"]) :]
    return found.fields["hotel_class"] != "economy" and bool(held) and all(one in good_enough for one in held)


def _take_value(name: str, value: Any, text: str, amendment: Amendment) -> None:
    if name == "destinations":
        _redirect(text, value, amendment)
    elif name == "start":
        amendment.move_to(value)
    elif name == "nights":
        amendment.set(name, {**amendment.fields[name], **value})
    elif name == "rules":
        for rule in value:
            add_rule(rule, amendment)
    elif name == "child_ages":
        amendment.set(name, value)
    elif isinstance(value, tuple):
        _add_members(name, value, amendment)
    else:
        amendment.set(name, value)
    if name in ("home", "origin"):
        amendment.fields["origin" if name == "home" else "home"] = None


def _add_members(name: str, members: tuple[str, ...], amendment: Amendment) -> None:
    """What is now wanted is no longer avoided, and the other way round."""
    folded = set(map(fold, members))
    for other in (pair[1 - pair.index(name)] for pair in _OPPOSITES if name in pair):
        amendment.remove(other, lambda one: fold(one) in folded)
    if name == "modes":
        amendment.fields[name] = ()
    amendment.add(name, members)
    if name == "cuisines":
        _fill_dropped_meal(members[0], amendment)


def _fill_dropped_meal(cuisine: str, amendment: Amendment) -> None:
    """A cuisine that is asked for just after a restaurant was dropped is for that meal."""
    for item, place in planned(amendment):
        if (
            item.meal
            and item.start
            and place in amendment.last_meant
            and amendment.handle(place) in amendment.fields["avoid"]
        ):
            add_rule(
                Table(place=Where(name=cuisine), date=item.start.date(), meal=item.meal, quote=amendment.phrase),
                amendment,
            )
            return


def _with_length_placed(values: dict[str, Any], text: str, amendment: Amendment) -> dict[str, Any]:
    """A length given with one of the trip's several cities is of the stay there. Raises Unclear."""
    cities = values.get("destinations", ())
    is_one_of_several = len(cities) == 1 and set(cities) < set(amendment.cities)
    if "days" not in values or not is_one_of_several or re.search(r"\b(?:only|just|instead)\b", text, re.I):
        return values
    if not re.search(r"\bnights?\b", text, re.I):
        raise Unclear(f'How many nights do you want in {cities[0]}? Say "2 nights in {cities[0]}".')
    amendment.assumptions.append(f"The trip keeps its length, and the other nights are spent outside {cities[0]}.")
    others = {name: value for name, value in values.items() if name not in ("days", "destinations")}
    return others | {"nights": {cities[0]: values["days"] - 1}}


def _redirect(text: str, cities: tuple[str, ...], amendment: Amendment) -> None:
    if set(cities) <= set(amendment.cities) and not re.search(r"\b(?:only|just)\b", text, re.I):
        return
    if REPLACING.search(text):
        amendment.set("destinations", cities)
        amendment.fields |= {"region": None, "city_count": None}
    elif re.search(r"\b(?:add|also|too|as well|include|plus)\b", text, re.I):
        amendment.add("destinations", cities)
    else:
        names = " and ".join(cities)
        raise Unclear(
            f'Is {names} to be added or to replace the trip\'s cities? Say "add {names}" or "{names} instead".'
        )


def _follow_the_arrival(amendment: Amendment) -> None:
    """A trip that began a day early, for a bed on arriving in the small hours, loses that day if the hour moves on."""
    fields, before = amendment.fields, amendment.trip.request
    arrival = fields["arrival"]
    if not (before.arrival and before.arrival.after_midnight) or arrival == before.arrival:
        return
    if fields["start"] != before.start:
        return  # the change gives its own dates
    if arrival and arrival.minute < TOO_LATE_FOR_BED:
        fields["arrival"] = arrival.model_copy(update={"after_midnight": True})
    else:
        fields |= {"start": before.start + dt.timedelta(days=1), "days": fields["days"] - 1}


def reconcile(amendment: Amendment) -> None:
    """Carries a change through to the fields that depend on it."""
    fields, before = amendment.fields, amendment.trip.request
    _follow_the_arrival(amendment)
    phrase = before.quotes.get("budget", "")
    if before.budget is not None and (fields["budget"], fields["quotes"].get("budget", "")) == (before.budget, phrase):
        for name, basis in (
            ("people", r"\b(?:each(?! day)|pp|person|head)\b"),
            ("days", r"\b(?:(?:per|a|each) day|daily)\b"),
        ):
            is_counted = re.search(basis, phrase, re.I) or before.quotes.get(f"budget.{name}") == phrase
            if is_counted and fields[name] != getattr(before, name):
                scaled = fields["budget"] * fields[name] / getattr(before, name)
                fields["budget"] = scaled.quantize(Decimal("0.01"))
                amendment.assumptions.append(f'The budget was "{phrase}", so it is now {fields["budget"]:,} in all.')
    if fields["people"] != before.people:
        fields["children"] = max(0, min(fields["children"], fields["people"] - 1))
    fields["child_ages"] = fields["child_ages"][: fields["children"]]
    cities = fields["destinations"]
    nights = {city: count for city, count in fields["nights"].items() if city in cities or fields["region"]}
    spare = fields["days"] - 1 - sum(nights.values())
    if nights and (spare < 0 or (spare and not fields["region"] and nights.keys() >= set(cities))):
        untouched = [city for city in nights if nights[city] == before.nights.get(city)]
        if untouched:
            del nights[untouched[-1]]
    fields["nights"] = nights
