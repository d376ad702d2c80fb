"""Cuisines, by name or by dish, and diets."""

from triflow_graph.agents.reading.drafts import RuleDraft
from triflow_graph.agents.reading.known_places import KnownPlaces
from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.relevance import tells_of_the_past
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.stance import Stances, is_only_spoken_of
from triflow_graph.agents.reading.vocabulary import CUISINES, DIETS, DISHES, is_everyday
from triflow_graph.domain.rules import Extra
from triflow_graph.text.lists import joined, words

_FOOD = (
    r"cuisines?|food|restaurants?|dishes|cooking|fare|meals?|dinners?|lunch(?:es)?|eats|places?|spots?|joints?"
    r"|flavou?rs|specialties|specialities"
)
_NOT_FOOD = (
    r"art|history|culture|architecture|museums?|gardens?|quarter|concession|temples?|people|citizens?"
    r"|tourists?|couple|family"
    r"|friends?|speak\w*|language|guide|airlines|coast|sea|town|cities|towns|music|design|style hotel"
    r"|opera|shows?|theat(?:re|er)|danc\w+|films?|medicine|massage|embroidery|university|dialect"
    r"|novels?|books?|literature|poetry|crime|dramas?|series|tv|cinema|metal|pop|rock|bands?|lessons?"
    r"|new year|fries|toast|border|passports?"
)
_MILD = r"(?:light|mild|plain|bland)(?:er)?"
_MILD_FOOD = (
    rf"{_MILD}(?: (?:and|or) \w+)?(?:[- ]tasting)? (?:food|dishes|cuisine|cooking|diet|tastes?|flavou?rs?)"
    rf"|(?:food|diet|tastes?|flavou?rs?|eat\w*)(?: (?:should|must|needs|has|to|be|is|are|fairly|quite|relatively"
    rf"|something))* {_MILD}(?:ly)?(?! (?:lunch|meal|dinner|breakfast|on))"
)
_NOTHING_HOT = (
    r"(?:nothing|not anything|not)(?: (?:too|very|overly))? spicy(?= ?[,.;!]|\Z| please| for)"
    r"|(?:no|not (?:eat|take|handle|do|stand|like|want)(?: any| much)?) (?:chill?i(?:es|s)?|spice|anything spicy)"
    r"(?! (?:markets?|con|crab))"
)
_HOT_CUISINES = ("Sichuan", "Hunan", "Indian", "Thai", "Mexican", "Korean")
_OF_NO_REGION = words(
    "light plain mild bland simple fresh hearty greasy oily salty sweet fried junk cold baby soft heavy rich expensive"
)
_KNOWN = CUISINES.keys() | DISHES.keys() | DIETS.keys()
_LIST_GAP = r",? ?(?:and|or)?(?: some)?"


def read_food(notes: Notes) -> None:
    sheet, stances = notes.sheet, Stances(notes.sheet)
    found = [(phrase, span) for phrase, span in sheet.phrases(_KNOWN) if _is_food(sheet, phrase, span)]
    for match in sheet.find(
        r"([a-z]{4,}) (?:cuisine|food|restaurants?|dishes|cooking)", "cuisine food restaurant dishes cooking"
    ):
        may_be_a_verb = sheet.opens_sentence(match.start()) and match[0].endswith("s")  # "Pick restaurants"
        regional = (sheet.is_capital(match.start()) and not may_be_a_verb) or match[1].endswith(
            ("ese", "ian", "ish", "can")
        )
        is_a_name = regional and not is_everyday(match[1]) and match[1] not in _OF_NO_REGION
        if is_a_name and not any(a <= match.start() < b for _, (a, b) in found):
            found.append((match[1], match.span(1)))
    found.sort(key=lambda item: item[1])
    served = [span for phrase, span in found if phrase not in DIETS]
    for phrase, (start, end) in found:
        noun = sheet.after(end, _FOOD)
        span = start, noun.end() if noun else end
        # The diet's own name may hold its negation: "no meat", "gluten-free".
        stance = stances.of(span)
        said = min(start, stances.start), span[1]
        sheet.take(span)
        if phrase in DIETS and not _is_a_taste(sheet, phrase, span, served):
            if (stance == "refuse") == (phrase in ("meat", "gluten", "animal products", "wheat")) and stance in (
                "want",
                "refuse",
            ):
                _add_diet(notes, phrase, said)
            elif phrase in ("meat", "gluten", "wheat") or stance == "unclear":
                sheet.release(span)
            continue
        if stance == "unclear":
            notes.cannot_use(span)
            continue
        name = CUISINES.get(phrase) or DISHES.get(phrase) or phrase.title()
        is_alone = len(served) == 1 and not notes.values.get("cuisines")
        if stance == "want" and phrase == "coffee" and is_alone and not _is_called_food(sheet, span):
            _add_coffee_stop(notes, span)
        elif stance == "want":
            notes.drop("avoid_cuisines", name)
            notes.add("cuisines", name, span)
            if phrase in DISHES:
                notes.assumptions.append(f'"{sheet.quote((start, end))}" is taken as a wish for {name} food.')
        elif stance == "refuse" and phrase in DISHES:
            notes.add("avoid_cuisines", sheet.quote((start, end)), said)
        elif stance == "refuse":
            notes.drop("cuisines", name)
            notes.add("avoid_cuisines", name, said)


def _add_diet(notes: Notes, phrase: str, said: Span) -> None:
    notes.add("diets", DIETS[phrase], said)
    if phrase.startswith("pesc"):  # no data says who serves fish
        notes.assumptions.append(f'"{notes.sheet.quote(said)}" is taken to need places with vegetarian dishes.')


def read_mild_food(notes: Notes, places: KnownPlaces) -> None:
    """Rules out what the data calls spicy, or else the cuisines that mostly are, until one is asked for by name."""
    sheet, stances = notes.sheet, Stances(notes.sheet)
    for match in sheet.find(rf"(?P<refusal>{_NOTHING_HOT})|{_MILD_FOOD}", "light mild plain bland spic chil"):
        if not match["refusal"] and stances.of(match.span()) != "want":
            notes.cannot_use(match.span())
            continue
        hot = ("Spicy",) if "spicy" in places.kinds("restaurant") else _HOT_CUISINES
        for name in hot:
            notes.add("avoid_cuisines", name, match.span())
        meaning = f"to rule out {joined(hot)} food" if match["refusal"] else "as a wish for nothing spicy"
        notes.assumptions.append(f'"{sheet.quote(match.span())}" is taken {meaning}.')


def _is_called_food(sheet: Sheet, span: Span) -> bool:
    return bool(sheet.within((sheet.sentence(span[0])[0], span[1]), "food|cuisines?"))


def _add_coffee_stop(notes: Notes, span: Span) -> None:
    """Whoever asks for coffee alone does not mean to lunch on it."""
    if not any(draft.kind is Extra and draft.values["what"] == "coffee" for draft in notes.drafts):
        notes.drafts.append(RuleDraft(Extra, span, {"what": "coffee"}))


def _is_food(sheet: Sheet, phrase: str, span: Span) -> bool:
    if phrase in DIETS:
        return True
    if is_only_spoken_of(sheet, span):
        return False
    if phrase in ("western", "southern", "local", "bar") and not (
        sheet.after(span[1], rf"{_FOOD}|[,.;]|and|or|\Z") and sheet.within(sheet.sentence(span[0]), rf"{_FOOD}|eat\w*")
    ):
        return False
    if sheet.after(span[1], _FOOD) or sheet.before(span[0], r"(?:food|cuisine|favou?rite|preference|night|dinner) is"):
        return True
    if _qualifies_something_past(sheet, span):
        return False
    of_a_person = sheet.before(span[0], r"(?:i am|we are|is|my|speaks?|speaking|fluent in|learn\w*)(?: an?)?")
    return not of_a_person and not sheet.after(span[1], _NOT_FOOD)


def _qualifies_something_past(sheet: Sheet, span: Span) -> bool:
    """ "We watched a Korean drama"."""
    verb = sheet.before(span[0], r"(?P<verb>[a-z]+) an?(?: [\w-]+)?")
    return bool(verb and tells_of_the_past(verb["verb"]) and sheet.after(span[1], "[a-z]+"))


def _is_a_taste(sheet: Sheet, phrase: str, span: Span, served: list[Span]) -> bool:
    """In "Thai and vegetarian" or "try a vegan place", the word names one meal, not a rule for all."""
    if (
        phrase not in ("vegetarian", "vegan", "halal", "kosher")
        or sheet.before(span[0], r"(?:am|are|is|all|both|strictly|only|be)(?: an?)?")
        or sheet.after(span[1], "only|options?|diet")
    ):
        return False
    listed = any(
        sheet.joins(end, span[0], rf"(?:(?:{_FOOD}) ?)?(?:,? ?(?:and|or))")
        or sheet.joins(span[1], start, ",? ?(?:and|or)")
        for start, end in served
    )
    return listed or bool(
        sheet.before(span[0], r"try(?: some| an?)?|1|such as") or sheet.after(span[1], "(?:at least )?once")
    )
