"""Finds the stops in one clause of an itinerary: the places it goes to, and not those it only speaks of."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from triflow_graph.checking import vocabulary as english
from triflow_graph.checking.gazetteer import CityNames, PlaceNames
from triflow_graph.checking.names_in_text import NOT_A_NAME, Lead, Masked, Name, lead_of, names_in
from triflow_graph.checking.shelf import ONE_TO_A_CITY
from triflow_graph.domain.itinerary import ItemKind
from triflow_graph.domain.places import Meal, Place, PlaceKind
from triflow_graph.text.glossary import names_a_sight
from triflow_graph.text.names import fold

_SEGMENT = re.compile(r" - |: |(?=\()|(?<=\))")
_MEAL_WORD = "|".join(english.MEALS)
_NOTE = re.compile(
    rf"(?P<before>(?:(?:can|could|shall) we |let's |then )?(?:do |see |visit |(?:{_MEAL_WORD}) (?:at |@ ?)?)?)(?:the )?"
    rf"(?P<name>.+?)(?P<after> for (?:{_MEAL_WORD}))?(?: too| first| after(?:wards)?| in the \w+)?",
    re.IGNORECASE,
)
_LANDMARK = re.compile(
    rf"(?P<lead>^ *|\b[Tt]he |, )(?P<noun>(?:town|city) hall|{'|'.join(sorted(ONE_TO_A_CITY))})"
    r"(?= *(?:$|[,.!?(])| +(?:and|next|first|after\w*|before|if|for|is|too|in|at|when|with|as|right|which"
    r"|was|i|we|you|so|but|probably|maybe|sharp|tonight)\b)"
)
_LONGEST_NOTE = 80  # characters
_ABSTRACT = ("ing", "ion", "ions", "ure", "ures", "ment", "ness", "ies", "ience")
_NO_PLACE = ("city centre", "city center", "historic centre", "historic center", "town centre", "town center")
_VAGUE_ENDINGS = english.TERMINAL_NOUNS | english.AREA_NOUNS | english.PASTIMES | english.ALSO_NOUNS
_ITEM_KINDS: dict[PlaceKind, ItemKind] = {"sight": "visit", "restaurant": "meal", "lodging": "stay"}


class FoundStop(NamedTuple):
    """`approach` marks the way to a place, as in "Ferry to X", which may be followed by the visit itself."""

    kind: ItemKind
    name: str
    place: Place | None
    meal: Meal | None = None
    approach: bool = False
    is_firm: bool = True  # false for unknown words that may be no place at all
    is_vague: bool = False  # unknown words that may name a district or a kind of place, and so cannot be wrong
    is_led_to: bool = False  # by a verb or a meal


class _Setting(NamedTuple):
    """How a name stands in its clause. It is `bare` if nothing of substance comes before it."""

    name: Name
    lead: Lead
    role: PlaceKind | None
    bare: bool
    described: bool  # the clause may be only a description of a stop already found


class Phrases:
    """`near` gives the cities to look in first."""

    def __init__(self, places: PlaceNames, cities: CityNames, near: Iterable[str]) -> None:
        self.places, self.cities, self._near = places, cities, list(near)

    def look_first_in(self, cities: Iterable[str]) -> None:
        """For when the plan moves on."""
        self._near = [*cities, *self._near][:3]

    def look_last_in(self, city: str) -> None:
        """For a plan that has not said where it is."""
        self._near = self._near or [city]

    def stops(self, clause: str, line: Masked, *, label: str = "", wary: bool = False) -> list[FoundStop]:
        """`label` is a heading above the clause, such as "Lunch". When `wary`, the clause may be mere description."""
        found: list[FoundStop] = []
        title: FoundStop | None = None  # an unknown name that may be only a caption for what follows
        context = fold(label).split()
        for segment in filter(str.strip, _SEGMENT.split(clause)):
            if segment.startswith("(") and (last := found.pop() if found else title):
                glossed = self._glossed(last, line.unmask(segment))
                found += [glossed] if glossed.is_firm else []
                continue
            goes_on = bool(found) and bool(re.match(r" (?:and|&) ", segment))  # "X (its gloss) and Y" is a list
            described = wary or (not goes_on and (bool(found) or title is not None))
            for stop in self._segment(segment, line, context, described=described, first=not found):
                if stop.is_firm:
                    found.append(stop)
                title = title or (None if stop.is_firm else stop)
            context = [*context, *fold(segment).split()][-8:] if not found else []
        return found or ([title] if title and not wary else [])

    def _glossed(self, stop: FoundStop, aside: str) -> FoundStop:
        """ "Rock Church (Temppeliaukio)" is the place in the brackets."""
        place = None if stop.place else self.find(aside.strip("()"), None)
        return (
            stop._replace(place=place, kind=_ITEM_KINDS.get(place.kind, "visit"), is_firm=True, is_vague=False)
            if place
            else stop
        )

    def _segment(
        self, segment: str, line: Masked, context: list[str], *, described: bool, first: bool
    ) -> Iterator[FoundStop]:
        previous: Lead | None = None
        after_stop = False
        names = names_in(segment)
        if not described and (not names or segment.islower()):
            names = max(names, self._names_in_lower_case(segment, line), key=len)
        if not described and (marked := self._with_landmarks_in_capitals(segment, line)) != segment:
            names = max(names, names_in(marked), key=len)
        for index, name in enumerate(names):
            previous = lead_of(name.before, previous, after_stop=after_stop)
            if previous == "distraction" or _is_an_activity(line.unmask(name.text), name):
                continue
            words = name.before if index else [*context, *name.before]
            role, meal = _role(words, name.after)
            bare = previous == "none" and all(word in NOT_A_NAME or not word.isalpha() for word in name.before)
            if bare and role and not index and english.VERBS.isdisjoint(name.before):
                previous = "sure"
            setting = _Setting(name, previous, role, bare, described)
            for text, place in self._parts(line.unmask(name.text), role):
                if place is None:
                    stop = self._unknown(text, setting, meal)
                else:
                    stop = _known(text, place, words, role, meal) if _is_gone_to(setting, first=first) else None
                if stop:
                    after_stop |= stop.is_firm
                    yield stop._replace(is_led_to=previous == "sure")

    def _with_landmarks_in_capitals(self, segment: str, line: Masked) -> str:
        """ "The town hall" is a name where the city has one, unless the line has named another by that word."""

        def marked(found: re.Match[str]) -> str:
            name = found["noun"].title()
            is_a_name = name not in line.unmask(line.text) and self.find(name, None)
            return found["lead"] + name if is_a_name else found[0]

        return _LANDMARK.sub(marked, segment)

    def _names_in_lower_case(self, segment: str, line: Masked) -> list[Name]:
        """A note such as "10am couven museum" or "cathedral + senate sq" has names only where the data has them."""
        if len(segment) > _LONGEST_NOTE:
            return []
        notes = (_NOTE.fullmatch(part.strip(" .,-?!")) for part in re.split(r"[+&,]| and ", segment))
        names = [
            Name(note["name"], fold(note["before"]).split(), fold(note["after"] or "").split())
            for note in notes
            if note and self._is_known_in_lower_case(line.unmask(note["name"]))
        ]
        is_one_name = len(names) < 2 and self._is_known_in_lower_case(segment)
        return [Name(segment.strip(" .,-"), [], [])] if is_one_name else names

    def _is_known_in_lower_case(self, text: str) -> bool:
        words = fold(text).split()
        may_be = 0 < len(words) <= 5 and (len(words) > 1 or words[0] not in english.COMMON - ONE_TO_A_CITY)
        return may_be and self.find(text, None) is not None

    def find(self, name: str, role: PlaceKind | None) -> Place | None:
        """The place of that name, unless it is a city's."""
        if self.cities.named(name) and "," not in name and "(" not in name:
            return None
        place = self.places.find(name, role, self._near)
        if role == "lodging" and not (place and place.kind == role):  # "hotel: Columbus" is not the bar in it
            return self.places.find(f"{name} Hotel", role, self._near) or place
        return place

    def _parts(self, name: str, role: PlaceKind | None) -> list[tuple[str, Place | None]]:
        """The name, or the two places of "X and Y"."""
        if place := self.find(name, role):
            return [(name, place)]
        head, _, tail = name.rpartition(" ")
        if fold(tail) in english.ALSO_NOUNS and (place := self.find(head, role)):  # "Senate Square Walk"
            return [(head, place)]
        owner, mark, owned = name.replace("’", "'").partition("'s ")
        if mark and self.cities.named(owner):
            return self._parts(owned, role)
        parts = [(part, self.find(part, role)) for part in re.split(r" (?:and|And|&) (?:the )?", name)[:8]]
        if any(place for _, place in parts):
            return parts
        several = len(name.split()) > 1 and not english.COMMON.issuperset(fold(name).split())
        return [(name, self.places.elsewhere(name) if several else None)]

    def _unknown(self, text: str, setting: _Setting, meal: Meal | None) -> FoundStop | None:
        """The stop, if words that the data lacks are the name of one."""
        words, own = fold(text).split(), self._without_city(text)
        is_a_name = own and not _is_vague(words, own, setting) and not _only_describes(text, words, setting)
        kind = _kind_of(words, setting) if is_a_name and _is_named_as_a_stop(words, setting) else None
        # "Train to Cologne" goes to another town, of which the data cannot speak.
        is_a_journey = setting.name.before[-1:] == ["to"] and not english.OUTINGS.isdisjoint(setting.name.before)
        is_led_to = setting.lead != "none" and not is_a_journey
        is_firm = is_led_to or not english.PLACE_NOUNS.isdisjoint(words) or names_a_sight(words)
        is_vague = not is_firm or not _names_one_place(words, own, setting)
        return kind and FoundStop(
            kind, text, None, meal if kind == "meal" else None, is_firm=is_firm, is_vague=is_vague
        )

    def _without_city(self, text: str) -> list[str]:
        """The folded words after a leading city. None are left of a name that is no more than a city's."""
        spans = self.cities.spans(text)
        own = fold(text[spans[0].end :] if spans and spans[0].start == 0 else text).split()
        ends_in_a_city = bool(spans) and spans[-1].end == len(text) and english.COMMON.issuperset(own[:-1])
        return [] if own == ["s"] or ends_in_a_city else own


def _is_an_activity(text: str, name: Name) -> bool:
    """ "Picnic in the park" is not the café called Picnic, and "AY 1332" is a flight."""
    following = name.after[0] if name.after else ""
    if re.fullmatch(r"[A-Z]{1,3} ?\d*", text) and (following.isdigit() or text[-1].isdigit()):
        return True
    return fold(text) in english.PASTIMES and following in ("in", "at", "on", "by", "along")


def _is_gone_to(setting: _Setting, *, first: bool) -> bool:
    """Whether a known place is a stop, and not part of another's description."""
    if not setting.described or setting.lead == "sure" or (first and setting.lead == "weak"):
        return True
    return setting.bare and not any(word.isalpha() and word not in english.BREAKERS for word in setting.name.after[:1])


def _is_vague(words: list[str], own: list[str], setting: _Setting) -> bool:
    """ "The Old Town", "Sunset Cruise" and "Local Market" name no one place."""
    has_noun, distinctive = not english.PLACE_NOUNS.isdisjoint(words), not english.COMMON.issuperset(own)
    if " ".join(own) in _NO_PLACE:
        return True
    if not distinctive and (sum(word not in english.PLAIN_WORDS for word in words) < 2 or not has_noun):
        return True
    if words[-1] not in _VAGUE_ENDINGS or (has_noun and "of" in words):
        return False
    is_meant = setting.role is not None or "visit" in setting.name.before
    return not (setting.lead == "sure" and not setting.described and distinctive and is_meant)


def _names_one_place(words: list[str], own: list[str], setting: _Setting) -> bool:
    """ "Beer Garden" does not, and "Explore Burtscheid" need not."""
    nouns = [word for word in words if word in english.PLACE_NOUNS]
    if english.COMMON.issuperset(own) or ("and" in words and len(nouns) > 1):
        return False
    if nouns or names_a_sight(words) or "at" in setting.name.before:
        return True
    # "Lunch: Currywurst" and "Visit Grandma" say what or whom, as often as where.
    is_a_full_name = len(words) > 1 and "and" not in words and "&" not in setting.name.text
    return is_a_full_name and (setting.role is not None or "visit" in setting.name.before)


def _only_describes(text: str, words: list[str], setting: _Setting) -> bool:
    """ "A Finnish restaurant" and "the Kalevala paintings" describe; they do not name."""
    name, has_noun = setting.name, not english.PLACE_NOUNS.isdisjoint(words)
    following = name.after[0] if name.after else ""
    if name.before[-1:] in (["a"], ["an"]):
        return True
    if text.endswith(("'s", "’s")) and setting.role is None:
        return setting.described or following.isalpha()
    if following in english.JOINERS:
        return setting.lead == "none" and len(words) == 1
    if following == "at":  # "Coffee and Printen at X" goes to X
        is_on_offer = not has_noun and name.after[1:2] not in ([], ["the"]) and name.before[-1:] != ["at"]
        return words[-1] in ("exhibition", "collection") or (is_on_offer and not name.after[1][:1].isdigit())
    if following in english.BREAKERS:
        return False
    if has_noun:
        return False
    is_eaten = name.before[-1:] in (["eat"], ["taste"], ["order"])
    qualifies_a_noun = following.isalpha() and (len(words) == 1 or following in english.COMMON or is_eaten)
    return qualifies_a_noun or name.after[1:2] in (["at"], ["in"])  # "Golden Age paintings at X" goes to X


def _is_named_as_a_stop(words: list[str], setting: _Setting) -> bool:
    name, has_noun = setting.name, not english.PLACE_NOUNS.isdisjoint(words)
    if setting.lead == "sure":
        return has_noun or not setting.described or setting.role is not None or "visit" in name.before
    if setting.described:
        return False
    if setting.lead == "weak":
        return has_noun
    lone_verb = len(words) == 1 and bool(name.after) and name.after[0].isalpha()
    is_a_doing = words[-1].endswith(_ABSTRACT) or lone_verb or words[0] in english.PLAIN_WORDS
    return setting.bare and words[0] not in english.ERRANDS and (has_noun or not is_a_doing)


def _kind_of(words: list[str], setting: _Setting) -> ItemKind | None:
    if not english.LODGING_NOUNS.isdisjoint(words):
        is_not_slept_in = not {"out", "tour", "visit", "see", "explore", "admire"}.isdisjoint(setting.name.before)
        return None if setting.role == "restaurant" or is_not_slept_in else "stay"
    if setting.role is None and not english.EATERY_NOUNS.isdisjoint(words):
        return "meal"
    return _ITEM_KINDS[setting.role or "sight"]


def _role(before: list[str], after: list[str]) -> tuple[PlaceKind | None, Meal | None]:
    """What the words around a name say that it is for."""
    if after[:1] == ["for"] and (word := next((w for w in after if w in english.MEALS), None)):
        return "restaurant", english.MEALS[word]
    named = next((english.MEALS[word] for word in reversed(before) if english.MEALS.get(word)), None)
    for position, word in reversed(list(enumerate(before))):
        earlier = before[position - 1] if position else ""
        if word in english.MEALS and (earlier not in ("after", "before") or before[position + 1 :][:1] == ["at"]):
            return "restaurant", named
        if word in english.SLEEPING or word == "hotel" or (earlier == "check" and word in ("in", "into")):
            return "lodging", None
        if word in ("visit", "explore", "see", "tour", "walk", "stroll"):
            break
    return None, None


def _known(text: str, place: Place, before: list[str], role: PlaceKind | None, meal: Meal | None) -> FoundStop | None:
    if place.kind == "hub":
        return None
    if place.kind == "lodging":
        leaving = "out" in before or "checkout" in before
        return None if role == "restaurant" or leaving else FoundStop("stay", text, place)
    if role == "lodging" and before[-1:] in (["at"], ["into"]):
        return FoundStop("stay", text, place)
    if place.kind == "restaurant" or (role == "restaurant" and meal):
        return FoundStop("meal", text, place, meal)
    if "back" in before or "return" in before:
        return None
    return FoundStop("visit", text, place, approach="to" in before[-2:] and "visit" not in before)
