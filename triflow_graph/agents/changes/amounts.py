"""Changes by an amount: to the money, the length, the dates, the party and the pace.

Each function is given what its pattern found, and returns whether it acted.
"""

import datetime as dt
import re
from collections.abc import Mapping
from decimal import Decimal

from triflow_graph.agents.changes.amendment import Amendment, Unclear
from triflow_graph.agents.changes.references import DAY, dates_meant
from triflow_graph.domain.money import MissingRateError, format_money, from_cents, to_cents
from triflow_graph.domain.rules import Spend
from triflow_graph.limits import MAX_DAYS

AmountMatch = Mapping[str, str]

CHILD = r"kids?|child(?:ren)?|son|daughter|baby|toddler"
_UNSTATED_SAVING = Decimal("0.1")
_PART_OF_PLAN = re.compile(rf"\b(?:hotel|room|accommodation|dinner|lunch|meal|flight|train|ticket)s?\b|\b{DAY}\b", re.I)
_OF_MONEY = re.compile(r"budget|spend|afford|pay|money|cost|price", re.I)
_LEAST_BARE_SUM = 20  # "two more" counts something else
_PACES = ("relaxed", "moderate", "intensive")


def _count(said: AmountMatch) -> int:
    return int(said["n"]) if said.get("n", "").isdigit() else 1


def _days(said: AmountMatch) -> int:
    return _count(said) * {"w": 7, "f": 14}.get(said["unit"][0].lower(), 1)


def _money(said: AmountMatch, amendment: Amendment, whole: Decimal) -> Decimal:
    """In the trip's currency, for the whole party. A percentage is of `whole`."""
    trip, amount = amendment.trip, Decimal(said["amount"])
    if said.get("percent"):
        return whole * amount / 100
    if said.get("currency"):
        try:
            amount = from_cents(trip.world.exchange.convert(to_cents(amount), said["currency"].upper(), trip.currency))
        except MissingRateError as error:
            frame = re.sub(
                r"[€£$¥]? ?\d[\d,.]*k?(?: ?[€£$¥]| (?:[A-Z]{3}|dollars|bucks|pounds|yen|euros)\b)?",
                " _",
                amendment.phrase,
                count=1,
            )
            raise Unclear(f"{error} How much is that in {trip.currency}?", frame if "_" in frame else None) from error
    each = said.get("each", "").lower()
    times = "days" if "day" in each else "people" if each else None
    return amount * (amendment.fields[times] if times else 1)


def _starting_sum(amendment: Amendment, *, of_budget: bool) -> Decimal:
    budget, total = amendment.fields["budget"], amendment.plan.total if amendment.plan else None
    found = (budget, total) if of_budget else (total, budget)
    start = next((amount for amount in found if amount is not None), None)
    if start is None:
        raise Unclear("There is neither a plan nor a budget to count from. What should the budget be?", "budget _")
    return Decimal(start)


def _for_whole_trip(amendment: Amendment) -> None:
    subject = re.split(r"\bwith\b|\beven\b", amendment.phrase, flags=re.I)[0]
    if _PART_OF_PLAN.search(subject.lower().replace("weekend", "trip")):
        raise Unclear(
            'An amount can be set only for the whole trip. What should change? Say "100 cheaper", "budget 900", '
            '"a cheaper hotel" or "a cheaper dinner on day 2".'
        )


def cheaper(said: AmountMatch, amendment: Amendment) -> bool:
    _for_whole_trip(amendment)
    of_budget = bool(re.search(r"(?<!over )budget|\bless (?:than (?:I|we)|to spend)", amendment.phrase, re.I))
    whole = _starting_sum(amendment, of_budget=of_budget)
    if said.get("amount"):
        saving = _money(said, amendment, whole)
    else:
        saving = whole * (Decimal("0.5") if said.get("half") else _UNSTATED_SAVING)
    amendment.set_budget(whole - saving)
    was, now = (format_money(amount, amendment.trip.currency) for amount in (whole, amendment.fields["budget"]))
    guess = "" if said.get("amount") or said.get("half") else ", a tenth less, since no amount was given"
    amendment.assumptions.append(f"The limit is now {now}, down from {was}{guess}.")
    amendment.guessed_saving = amendment.assumptions[-1] if guess else ""
    return True


def dearer(said: AmountMatch, amendment: Amendment) -> bool:
    is_money = said.get("currency") or said.get("percent") or _OF_MONEY.search(amendment.phrase)
    if not is_money and Decimal(said["amount"]) < _LEAST_BARE_SUM:
        return False
    _for_whole_trip(amendment)
    whole = _starting_sum(amendment, of_budget=True)
    amendment.set_budget(whole + (_money(said, amendment, whole) if said.get("amount") else whole))
    return True


def new_budget(said: AmountMatch, amendment: Amendment) -> bool:
    if amendment.guessed_saving in amendment.assumptions:  # "too pricey, get it under 900"
        amendment.assumptions.remove(amendment.guessed_saving)
    if said.get("percent") or said.get("currency", amendment.trip.currency).upper() != amendment.trip.currency:
        return False
    amendment.set_budget(_money(said, amendment, Decimal(0)))
    return True


def no_budget(_: AmountMatch, amendment: Amendment) -> bool:
    amendment.set("budget", None)
    rules = amendment.fields["rules"]
    amendment.fields["rules"] = tuple(rule for rule in rules if not (isinstance(rule, Spend) and rule.is_a_budget))
    return True


def _lengthen(days: int, said: AmountMatch, amendment: Amendment) -> bool:
    if amendment.fields["days"] + days < 1:
        raise Unclear(f"The trip has only {amendment.fields['days']} day(s). How many days should it have?")
    if words := said.get("city"):
        if (city := amendment.city_named(words)) is None:
            return False
        if city not in amendment.cities:
            amendment.name_the_cities()
            amendment.add("destinations", [city])
        if len({*amendment.cities, city}) > 1 and amendment.plan:
            held = sum(item.city == city for item in amendment.plan.items("stay"))
            amendment.set("nights", {**amendment.fields["nights"], city: max(0, held + days)})
    if said.get("front") and abs(days) <= MAX_DAYS:
        amendment.set("start", amendment.fields["start"] - dt.timedelta(days=days))
    amendment.set("days", amendment.fields["days"] + days)
    return True


def longer(said: AmountMatch, amendment: Amendment) -> bool:
    return _lengthen(_days(said), said, amendment)


def shorter(said: AmountMatch, amendment: Amendment) -> bool:
    return _lengthen(-_days(said), said, amendment)


def arriving(said: AmountMatch, amendment: Amendment) -> bool:
    amendment.assumptions.append("The first day moves, and the last stays where it was.")
    return _lengthen(_days(said) * (1 if said.get("earlier") else -1), {"front": "yes"}, amendment)


def departing(said: AmountMatch, amendment: Amendment) -> bool:
    """Leaving a city of the trip changes its length. Leaving home moves it."""
    if "city" in said and amendment.city_named(said["city"]) not in amendment.cities:
        return False
    return _lengthen(_days(said) * (-1 if said.get("earlier") else 1), said, amendment)


def somewhat_longer(_: AmountMatch, __: Amendment) -> bool:
    raise Unclear("By how many days?", "_ more days")


def reordered(said: AmountMatch, amendment: Amendment) -> bool:
    city = amendment.city_named(said["city"])
    if city not in amendment.cities or len(amendment.cities) < 2:
        return False
    amendment.name_the_cities()
    others = [name for name in amendment.cities if name != city and name in amendment.fields["destinations"]]
    amendment.set("destinations", (city, *others) if said.get("first") else (*others, city))
    amendment.set("ordered", True)
    return True


def ending(said: AmountMatch, amendment: Amendment) -> bool:
    start = amendment.fields["start"]
    dates = [start + dt.timedelta(days=day) for day in range(MAX_DAYS)]
    found = dates_meant(said["when"], dates, amendment.situation.today)
    if found:
        last = min(found, key=lambda date: abs(date - amendment.dates[-1]))
        amendment.set("days", (last - start).days + 1)
    return bool(found)


def without_day(said: AmountMatch, amendment: Amendment) -> bool:
    """Takes the first or the last day off the trip. Raises Unclear for one between them."""
    day, dates = said["when"], amendment.dates
    meant = dates_meant(day, dates, amendment.situation.today)
    if len(meant) != 1 or len(dates) == 1:
        return False
    if meant[0] not in (dates[0], dates[-1]):
        raise Unclear(f'{day} is in the middle of the trip. Say "keep {day} free", or "a day less".')
    return _lengthen(-1, {"front": "yes"} if meant[0] == dates[0] else {}, amendment)


def including(said: AmountMatch, amendment: Amendment) -> bool:
    """Stretches the trip to a day just before or after it."""
    first, last, today = amendment.dates[0], amendment.dates[-1], amendment.situation.today
    if dates_meant(said["when"], amendment.dates, today):
        return False
    for gap in range(1, 4):
        for date, side in ((last + dt.timedelta(days=gap), {}), (first - dt.timedelta(days=gap), {"front": "yes"})):
            if "weekend" not in said["when"].lower() and dates_meant(said["when"], [date], today):
                return _lengthen(gap, side, amendment)
    return False


def shifted(said: AmountMatch, amendment: Amendment) -> bool:
    days = -_days(said) if said.get("earlier") else _days(said)
    amendment.move_to(amendment.fields["start"] + dt.timedelta(days=days))
    return True


def _resize(more: int, said: AmountMatch, amendment: Amendment) -> bool:
    if amendment.fields["people"] + more < 1:
        raise Unclear("That leaves nobody on the trip. How many of you are there?", "we are _")
    amendment.set("people", amendment.fields["people"] + more)
    if re.fullmatch(CHILD, said.get("who", ""), re.I):
        amendment.set("children", max(0, amendment.fields["children"] + more))
    return True


def _heads(said: AmountMatch) -> int:
    who = said.get("who", "").lower()
    if said.get("n", "").isdigit():
        return _count(said)
    if who in ("friends", "kids", "children", "colleagues", "people", "cousins", "sisters", "brothers"):
        raise Unclear("How many of you are there now?", "we are _")
    return 2 if who.endswith("parents") else 1


def joining(said: AmountMatch, amendment: Amendment) -> bool:
    return _resize(_heads(said), said, amendment)


def leaving(said: AmountMatch, amendment: Amendment) -> bool:
    return _resize(-_heads(said), said, amendment)


def several(said: AmountMatch, amendment: Amendment) -> bool:
    """A list of people, who all join or all drop out."""
    members = [re.findall(r"\w+", part) for part in re.split(r",? and |, ", said["company"], flags=re.I)]
    counted = [{"who": words[-1], "n": words[-2] if words[1:] else ""} for words in members]
    for member, heads in [(member, _heads(member)) for member in counted]:
        _resize(-heads if said.get("gone") else heads, member, amendment)
    return True


def party(said: AmountMatch, amendment: Amendment) -> bool:
    amendment.set("people", _count(said))
    return True


def repaced(said: AmountMatch, amendment: Amendment) -> bool:
    now = _PACES.index(amendment.fields["pace"] or "moderate")
    amendment.set("pace", _PACES[max(0, now - 1) if said.get("slower") else min(2, now + 1)])
    if re.search(rf"\b{DAY}\b", amendment.phrase, re.I):
        amendment.assumptions.append("A pace holds for every day of the trip.")
    return True


def allowed(said: AmountMatch, amendment: Amendment) -> bool:
    stem = said["mode"].lower()[:2]
    mode = {"fl": "flight", "pl": "flight", "dr": "drive", "tr": "train", "ta": "taxi", "fe": "ferry"}.get(
        stem, "coach"
    )
    amendment.remove("banned_modes", lambda banned: banned == mode)
    if amendment.fields["modes"]:
        amendment.add("modes", [mode])
    return True
