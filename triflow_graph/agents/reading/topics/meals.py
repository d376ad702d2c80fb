"""Statements about a meal: at a restaurant, with other people, or at the party's own hour."""

import datetime as dt
import re
from typing import Any

from triflow_graph.agents.reading.gist import LIKELY, SURE
from triflow_graph.agents.reading.kin import HOST
from triflow_graph.agents.reading.moments import shifted
from triflow_graph.agents.reading.sheet import Span
from triflow_graph.agents.reading.spelling import key_of
from triflow_graph.agents.reading.statements import Statement
from triflow_graph.agents.reading.topics.claims import DENIAL, Claims
from triflow_graph.agents.reading.topics.senses import means
from triflow_graph.agents.reading.topics.timed_words import BOOKED, LODGING, MEAL, MEAL_NAMES, MEAL_WORD, OCCASIONS
from triflow_graph.agents.reading.topics.venues import kind_of_venue, place_in, place_pointed_at
from triflow_graph.agents.reading.topics.when import When, read_when
from triflow_graph.agents.reading.vocabulary import CUISINES
from triflow_graph.domain.mealtimes import meal_at
from triflow_graph.domain.rules import Event, MealHours, OwnBed, Table

_AT_HOME = r"cook\w*(?! (?:class|course|lesson|workshop))|(?:eat|eating|stay|staying) in|making|bbq|barbecue"
_WITH_OTHERS = (
    rf"with|family|team|work|company|client|conference|gala|rehearsal|wedding|dancing"
    rf"|birthday|invit\w+|host\w*|{_AT_HOME}"
    rf"|provided|included|sorted|covered|taken care of|taking (?:us|me) (?:out|to)|at (?:my|our) {HOST}"
    r"|at (?:his|hers|theirs)(?= too| ?[,.]|\Z)"
)
_SOMEBODYS = rf"(?:(?:my|our|an?|his|her|their|the) )?(?:\w+ )?{HOST}\b.*|(?:his|her|their) \w+|home|hers|theirs"
_SEEN_TO = (
    r"(?:cook|mak|bring|pack|sort|do)\w* (?:(?:our|my) own )(?:dinners?|lunch(?:es)?)"
    r"|cook\w* (?:dinners|in the evenings)"
    r"|(?:feed\w* (?:us|me)|cook\w* for (?:us|me|ourselves)|self[- ]cater\w*|eat\w* (?:in|at home))"
    r"(?= in the evenings)"
    r"|(?:no need (?:to \w+|for)|not (?:plan|need|include|book))(?: any)? (?:dinners|lunches)|packed lunches"
)
_SEEN_TO_HOURS = {"lunch": (dt.time(12, 30), dt.time(13, 15)), "dinner": (dt.time(19), dt.time(20, 30))}
_USUAL_HOURS = {"breakfast": (8, 10), "lunch": (12, 14), "dinner": (18, 22)}
_EARLY_OR_LATE = {
    ("early", "lunch"): dt.time(11, 30),
    ("late", "lunch"): dt.time(14),
    ("early", "dinner"): dt.time(17, 30),
    ("late", "dinner"): dt.time(20, 30),
}
_A_BOUND = r"(?:(?P<upper>before|by|earlier than)|until|after|later than|past)(?= (?:about |around )?\0)"
_NOT_EATING = (
    rf"(?:no|not|never)(?: (?:want|like|to|have|ever|do|usually|really|can|any))* (?:eat|{MEAL_NAMES})s?"
    rf"|(?:{MEAL_NAMES})s? (?:not|never)"
)
_NO_RESTAURANT = r"(?:no|not|skip)(?: \w+){0,3} (?:restaurants?|need\w*|book\w*|plan\w*|find|table)"
_COMPANY = rf"(?:(?:my|our|the) )?(?!partner|fiance)(?:{HOST})(?! and (?:i|me)\b)"
_BRUNCH = dt.time(10, 45), dt.time(11, 45)
_LEEWAY = 15  # minutes on either side of "dinner at 6"


def read_meal(claims: Claims, statement: Statement) -> bool:
    """Whether the statement was of one."""
    sheet = statement.sheet
    if not sheet.mentions("breakfast brunch lunch dinner supper meal table eat din reserv restaurant cook barbe bbq"):
        return False
    named = statement.has(rf"(?<!after )(?<!before )(?:{MEAL_WORD})")
    head = named or statement.has(rf"{MEAL}|cook\w* for (?:us|me)|(?<=a )(?:barbecue|bbq)(?= at| with| \0| on)")
    if not head or sheet.before(head.start(), "before|after|by|until") or statement.has(r"at (?:either \w+|\w+ or)"):
        return False
    return add_meal(claims, statement, head, named.lastgroup if named else None)


def is_a_meal_despite_denial(statement: Statement) -> bool:
    """What is denied is an hour ("not after 8"), or the need for a restaurant."""
    if not statement.has(DENIAL) or not statement.has(rf"{MEAL_WORD}|eat\w*"):
        return False
    if len(statement.moments) > 1 and statement.has(r"at(?= \0)"):
        return False  # "dinner at 7 with no sights after 9"
    if statement.has(_A_BOUND):
        return bool(statement.has(_NOT_EATING)) or means(statement, "meal_hours", SURE)
    return bool(statement.has(_NO_RESTAURANT)) and _is_with_others(statement)


def _is_with_others(statement: Statement) -> bool:
    """Somebody is named in its sentence, who by its meaning is the host or the company."""
    sheet = statement.sheet
    others = sheet.within(sheet.sentence(statement.span[0]), rf"{HOST}|them|they|locals|people|couple")
    return bool(others) and means(statement, "meal_with_others", LIKELY if statement.has(HOST) else SURE)


def add_meal(claims: Claims, statement: Statement, head: re.Match[str] | None, meal: str | None) -> bool:
    """With a restaurant it is a table. With none it is an event if others are involved, or else an hour to eat at."""
    sheet = statement.sheet
    when = read_when(statement, evening=meal in ("dinner", None))
    dish = _dish_in(claims, statement) if meal in ("lunch", "dinner") and not when.daily else None
    with sheet.hiding([head, dish] if meal else []):
        place, spans = place_in(claims, statement, when, r"at|in|for")
    if dish and not place and not statement.has(rf"{_WITH_OTHERS}|lunches|dinners|or"):
        said = [head, dish, statement.has("1(?= )"), *when.spans]
        place = {"name": sheet.quote(dish)}
        return _add_table(claims, statement, said, when, place=place, meal=meal, booked=False, is_dish=True)
    if not place and (
        host := statement.has(rf"(?:over|round|invited|going) to ((?:my|our) {HOST}(?: \w+(?= at| for))?)")
    ):
        place, spans = {"name": sheet.quote(host.span(1))}, [host.span()]
    if not place and (name := place_pointed_at(claims, statement)):
        place = {"name": sheet.quote(name)}
        sheet.take(name)
    cuisines = (at for _, at in sheet.phrases(CUISINES, statement.span))
    cuisine = next((at for at in cuisines if not claims.found.in_landmark(at[0])), None)
    is_hosted = re.fullmatch(_SOMEBODYS, place.get("name", "")) or statement.has(_AT_HOME)
    if (
        spans
        and "name" in place
        and kind_of_venue(claims, spans[0]) == "restaurant"
        and statement.has("eat(?:ing)? in")
    ):
        is_hosted = None  # "eat in Savotta"
    if cuisine and not is_hosted and not any(sheet.is_capital(at[0]) and at != cuisine for at in spans):
        place, spans = ({"name": sheet.quote(cuisine)}, [*spans, cuisine]) if when.days else ({}, [])
    is_only_reserved = head and not meal and head[0].startswith("reserv")
    if is_only_reserved and _is_no_table(claims, statement, spans[0] if "name" in place else None):
        return False
    booked = statement.has(BOOKED)
    words = [head, booked, *spans, *when.spans]
    if place and not is_hosted and not re.match(rf"an? |some|{LODGING}\Z", place.get("name", "")):
        return _add_table(claims, statement, words, when, place=place, meal=meal, booked=bool(booked))
    if when.end and not (when.days or is_hosted) and _add_usual_hours(claims, statement, head, when, meal):
        return True
    if is_hosted or booked or statement.has(rf"{_WITH_OTHERS}|(?:at|in) {LODGING}") or _is_with_others(statement):
        return _add_own_meal(claims, statement, words, when, meal, place if is_hosted else {})
    return _add_hours(claims, statement, head, when, meal)


def _dish_in(claims: Claims, statement: Statement) -> Span | None:
    """One that the data's restaurants are known for, such as Peking duck."""
    dishes = statement.sheet.phrases(set(map(key_of, claims.found.places.dishes)), statement.span)
    return next((span for _, span in dishes if not claims.found.in_landmark(span[0])), None)


def _is_no_table(claims: Claims, statement: Statement, name: Span | None) -> bool:
    """What is reserved is a museum, a bed or the time for an event."""
    if statement.has("table|restaurant"):
        return False
    kind = kind_of_venue(claims, name) if name else None
    return kind != "restaurant" and bool(kind or statement.has(rf"{LODGING}|{OCCASIONS}"))


def _add_usual_hours(
    claims: Claims, statement: Statement, head: re.Match[str] | None, when: When, meal: str | None
) -> bool:
    """A range on no day in particular is when the party likes to eat, unless others are named."""
    with statement.sheet.hiding([statement.has(r"with (?:a |the )?(?:start|begin)\w*")]):
        is_their_own = not statement.has(rf"{_WITH_OTHERS}|{LODGING}|booked")
    return is_their_own and _add_hours(claims, statement, head, when, meal)


def _add_table(claims: Claims, statement: Statement, words: list[Any], when: When, **values: Any) -> bool:
    if not (values["meal"] or values["booked"] or when.start or when.days or when.part):
        return False
    if when.days and not (when.start or claims.has_dates_besides(statement)):
        return False
    if not (values["meal"] or when.start) and when.part == "evening":
        values["meal"] = "dinner"
    draft = claims.add(Table, statement, words, when.days, time=when.start, **values)
    draft.needs_day = bool(values["booked"] and when.start)
    return True


def _add_own_meal(
    claims: Claims, statement: Statement, words: list[Any], when: When, meal: str | None, place: dict[str, Any]
) -> bool:
    """One that is not the planner's to find. It takes the time, and the place of that day's meal."""
    if not (when.days or when.daily or when.start) or (when.days and not claims.has_dates_besides(statement)):
        return False
    meal = meal or _meal_by_the_hour(when) or ("dinner" if statement.has("din(?:e|ing)") else None)
    if meal is None:
        return False
    values = claims.event_hours(statement, when, _USUAL_HOURS[meal]) | {"title": meal.title(), "meal": meal}
    has_a_bed = any(draft.kind is OwnBed for draft in claims.notes.drafts)
    is_at_home = statement.has(rf"{_AT_HOME}|at (?:home|his|hers|theirs|(?:his|her|their) \w+)")
    if statement.has(rf"(?:at|in) {LODGING}") or (has_a_bed and is_at_home and place.keys() <= {"name"}):
        values["at_lodging"] = True
    elif place:
        values["place"] = place
    claims.add(Event, statement, words, when.days, **values).needs_day = not when.daily
    _take_the_company(statement)
    return True


def _take_the_company(statement: Statement) -> None:
    """Those who come to the meal are not of the party."""
    sheet = statement.sheet
    for others in sheet.all_left(statement.span, _COMPANY):
        sheet.take(others)
    if sheet.before(statement.span[1], HOST):
        sheet.take_after(statement.span[1], rf"and (?:(?:his|her|their) \w+|{HOST})(?= ?[,.;!\n]|\Z)")


def read_own_meals(claims: Claims, statement: Statement) -> bool:
    """ "We will cook our own dinners", "no need to plan lunches". Whether the statement was of that."""
    said = statement.has(_SEEN_TO) if statement.sheet.mentions("cook feed cater lunch dinner eat") else None
    if not said or statement.days or statement.moments or statement.has("some|most|1|couple|few|may|might|if|or"):
        return False
    with statement.sheet.hiding([said]):
        if statement.has(DENIAL):
            return False
    meal = "lunch" if statement.says(r"lunch\w*") else "dinner"
    start, end = _SEEN_TO_HOURS[meal]
    draft = claims.add(Event, statement, [said, statement.has("evenings?|nights?")], start=start, end=end)
    draft.values |= {"title": f"Your own {meal}", "meal": meal, "at_lodging": meal == "dinner"}
    claims.assume(statement, f"to mean that no {meal} is to be found")
    return True


def _meal_by_the_hour(when: When) -> str | None:
    if when.start:
        return meal_at(when.start.hour * 60 + when.start.minute)
    return "dinner" if when.part == "evening" else None


def _add_hours(claims: Claims, statement: Statement, head: re.Match[str] | None, when: When, meal: str | None) -> bool:
    """ "Dinner by 5:30", "we eat late"."""
    meal = meal or _meal_by_the_hour(when) or ("dinner" if statement.has("eat (?:early|late)") else None)
    has_hours = meal in ("lunch", "dinner") or (meal == "breakfast" and when.start and _denied_bound(statement))
    if not (head and meal and has_hours) or statement.has(rf"(?!be )(?:{OCCASIONS})"):
        return False
    loosely = statement.has(rf"(early|late) (?:{MEAL_NAMES})s?|(?:eat|{MEAL_NAMES}) (early|late)")
    if head[0].startswith("brunch") and not when.start and (when.days or when.daily):
        earliest, latest = _BRUNCH
    elif when.start:
        earliest, latest = meal_starts(statement, when.start, when.end)
    elif loosely:
        middle = _EARLY_OR_LATE[loosely[1] or loosely[2], meal]
        earliest, latest = shifted(middle, -2 * _LEEWAY), shifted(middle, 2 * _LEEWAY)
    else:
        return False
    drafts = claims.notes.drafts
    vaguer = [one for one in drafts if one.kind is MealHours and one.values["meal"] == meal and not one.days]
    draft = claims.add(MealHours, statement, [head, loosely, *when.spans], when.days, meal=meal)
    draft.values |= {"earliest": earliest, "latest": latest}
    if vaguer and not when.days:
        drafts.remove(vaguer[0] if when.start else draft)  # "we eat early, at about 6" is one rule
    return True


def meal_starts(statement: Statement, time: dt.time, until: dt.time | None) -> tuple[dt.time, dt.time]:
    """The earliest and the latest start that "at 6", "by 6" or "after 6" allows."""
    if until:
        return time, until
    earlier, later = (shifted(time, -4 * _LEEWAY), time), (time, shifted(time, 4 * _LEEWAY))
    if denied := _denied_bound(statement):
        statement.sheet.take(denied, statement.has(DENIAL))
        return later if denied["upper"] or denied[0] == "until" else earlier
    if not statement.says("too early") and statement.says(r"by|before|latest|earlier|cut-?off|deadline|too late"):
        return earlier
    if statement.says(r"after|from|earliest|later|onwards?|too early"):
        return later
    return shifted(time, -_LEEWAY), shifted(time, _LEEWAY)


def _denied_bound(statement: Statement) -> re.Match[str] | None:
    """The "after" of "no dinners after 8", wherever the denial stands."""
    bound = statement.has(_A_BOUND)
    return bound if bound and bound[0] != "by" and statement.has("no|not|never|nothing") else None
