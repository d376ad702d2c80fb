"""Finds the stops in one clause of an itinerary: the places it goes to, and not those it only speaks of."""

import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from triflow_graph.checking import vocabulary as english
from triflow_graph.checking.gazetteer import CityNames, PlaceNames
from triflow_graph.domain.itinerary import ItemKind
from triflow_graph.domain.places import Meal, Place, PlaceKind
from triflow_graph.text.names import fold

Lead = Literal["sure", "weak", "none", "distraction"]

_FIRST_MASK = 0xE000  # private-use characters, which the text has been cleared of
_MASK = re.compile("[\ue000-\uf8ff]")
_TOKEN = re.compile(r"[\ue000-\uf8ff]|(?:St|Mt|Dr|Jr)\.|[^\W_]+(?:['’.-][^\W_]+)*|\S")
_SEGMENT = re.compile(r" - |: |(?=\()|(?<=\))")
_ABSTRACT = ("ing", "ion", "ions", "ure", "ures", "ment", "ness", "ies", "ience")
_NO_PLACE = ("city centre", "city center", "historic centre", "historic center", "town centre", "town center")
_LOOK_BACK = 5
_ITEM_KINDS: dict[PlaceKind, ItemKind] = {"sight": "visit", "restaurant": "meal", "lodging": "stay"}
_NOT_A_NAME = english.ARTICLES | english.PLAIN_WORDS | english.VERBS


class FoundStop(NamedTuple):
    """`approach` marks the way to a place, as in "Ferry to X", which may be followed by the visit itself."""

    kind: ItemKind
    name: str
    place: Place | None
    meal: Meal | None = None
    approach: bool = False


class Masked:
    """A line in which each name that the data has is one character, so that no rule can cut it up."""

    def __init__(self, line: str, gazetteer: PlaceNames) -> None:
        self._names: list[str] = []
        self.text, done = "", 0
        for start, end, key in gazetteer.spans(line):
            name, words = line[start:end], key.split()
            following = re.match(r" ([^\W\d_]+)", line[end:])
            if name.islower():
                rest = fold(f"{line[:start]} {line[end:]}").split()
                in_prose = len(words) == 1 and not all(w in english.COMMON or not w.isalpha() for w in rest)
                runs_on = following is not None and fold(following[1]) not in english.BREAKERS | english.JOINERS
                if in_prose or runs_on or english.COMMON.issuperset(words):
                    continue
            elif english.BREAKERS.issuperset(words) or not any(c.isalpha() for c in name):
                continue
            end += name.count("(") > name.count(")") and line[end : end + 1] == ")"
            self.text += line[done:start] + chr(_FIRST_MASK + len(self._names))
            self._names.append(line[start:end])
            done = end
        self.text += line[done:]

    def unmask(self, text: str) -> str:
        return _MASK.sub(lambda mask: self._names[ord(mask[0]) - _FIRST_MASK], text)


class _Name(NamedTuple):
    """A run of capitalised words, with the folded words before and after it."""

    text: str
    before: list[str]
    after: list[str]


def _key(token: str) -> str:
    return fold(token).replace(" ", "") or token


def _names(segment: str) -> Iterator[_Name]:
    tokens = list(_TOKEN.finditer(segment))
    keys = [_key(token[0]) for token in tokens]

    def capital(index: int) -> bool:
        first = tokens[index][0][0]
        named = first.isalpha() and not first.islower() and keys[index] not in english.BREAKERS | english.ARTICLES
        return bool(_MASK.match(first)) or (named and keys[index] not in ("and", "self", "selfguided"))

    def also_noun(index: int) -> bool:
        return keys[index] in english.ALSO_NOUNS and tokens[index][0].istitle()

    index = done = 0
    while index < len(tokens):
        introduced = index > 0 and keys[index - 1] in ("the", "visit", "at") and index + 1 < len(tokens)
        opens = introduced and also_noun(index) and capital(index + 1) and not _MASK.match(tokens[index + 1][0])
        if not (capital(index) or opens):
            index += 1
            continue
        end = index + 1
        while end < len(tokens):
            step = end
            while step < min(len(tokens) - 1, end + 2) and (keys[step] in english.JOINERS or keys[step] == "&"):
                step += 1
            numbered = keys[step].isdigit() and step + 1 == len(tokens)
            runs_on = step == end and not _MASK.match(tokens[end - 1][0]) and (numbered or also_noun(step))
            if not (capital(step) or runs_on):
                break
            end = step + 1
        yield _Name(segment[tokens[index].start() : tokens[end - 1].end()], keys[done:index], keys[end : end + 3])
        index = done = end


def _lead(before: list[str], previous: Lead | None, *, after_stop: bool) -> Lead:
    """`previous` is the lead of the name before, in the same segment."""
    if previous and all(word in (",", "and", "&", "+", "/", "the", "plus") for word in before):
        return previous
    for position in range(len(before) - 1, max(-1, len(before) - 1 - _LOOK_BACK), -1):
        word, earlier = before[position], before[position - 1] if position else ""
        if word == "of" and earlier in ("tour", "visit"):
            return "sure"
        if word == "from" and earlier in ("view", "views", "panorama", "skyline", "sunset", "sunrise"):
            return "weak"
        if word in ("by", "out") and earlier in ("stop", "drop", "swing", "followed", "check"):
            return "weak"
        if word == "to" and earlier in ("next", "close", "home", "dedicated", "due", "similar"):
            return "distraction"
        if word in english.DISTRACTIONS or earlier in ("or", "not", "skip", "dont"):
            return "distraction"
        if word in ("in", "at", "on", "inside") and after_stop and not english.BREAKERS & set(before[:position]):
            return "distraction"  # where the stop just named is
        if word in english.SURE_LEADS:
            return "sure"
        if word in english.WEAK_LEADS:
            return "weak"
    return "none"


class Phrases:
    """`near` gives the cities to look in first."""

    def __init__(self, gazetteer: PlaceNames, cities: CityNames, near: Callable[[], list[str]]) -> None:
        self._gazetteer, self._cities, self._near = gazetteer, cities, near

    def stops(self, clause: str, line: Masked, *, label: str = "", wary: bool = False) -> list[FoundStop]:
        """`label` is a heading above the clause, such as "Lunch". When `wary`, the clause may be mere description."""
        found: list[FoundStop] = []
        title: FoundStop | None = None  # an unknown name that may be only a caption for what follows
        context = fold(label).split()
        for segment in filter(str.strip, _SEGMENT.split(clause)):
            aside = segment.startswith("(")
            if aside and found and found[-1].place is None:  # "Rock Church (Temppeliaukio)"
                if place := self._find(line.unmask(segment).strip("()"), None):
                    found[-1] = found[-1]._replace(place=place, kind=_ITEM_KINDS.get(place.kind, "visit"))
                continue
            if aside and (found or title):
                continue
            described = wary or bool(found) or title is not None
            for stop, firm in self._segment(segment, line, context, described=described, first=not found):
                if firm:
                    found.append(stop)
                title = title or (None if firm else stop)
            context = [*context, *fold(segment).split()][-8:] if not found else []
        return found or ([title] if title and not wary else [])

    def _segment(
        self, segment: str, line: Masked, context: list[str], *, described: bool, first: bool
    ) -> Iterator[tuple[FoundStop, bool]]:
        previous: Lead | None = None
        after_stop = False
        names = list(_names(segment)) or list(_lower_case_name(segment))
        for name in names:
            lead = previous = _lead(name.before, previous, after_stop=after_stop)
            if lead == "distraction":
                continue
            words = [*(context if name is names[0] else ()), *name.before]
            role, meal = _role(words, name.after)
            bare = lead == "none" and all(word in _NOT_A_NAME or not word.isalpha() for word in name.before)
            if bare and role and name is names[0]:
                lead = previous = "sure"
            for text, place in self._parts(line.unmask(name.text), role):
                if place is None:
                    kind = self._unknown(text, name, lead, role, bare=bare, described=described)
                    if kind:
                        firm = lead != "none" or not english.PLACE_NOUNS.isdisjoint(fold(text).split())
                        after_stop |= firm
                        yield FoundStop(kind, text, None, meal if kind == "meal" else None), firm
                    continue
                alone = bare and not any(word.isalpha() and word not in english.BREAKERS for word in name.after[:1])
                if described and not (lead == "sure" or alone or (first and lead == "weak")):
                    continue
                if stop := _known(text, place, words, role, meal):
                    after_stop = True
                    yield stop, True

    def _find(self, name: str, role: PlaceKind | None) -> Place | None:
        if self._cities.named(name) and "," not in name and "(" not in name:
            return None
        return self._gazetteer.find(name, role, self._near())

    def _parts(self, name: str, role: PlaceKind | None) -> list[tuple[str, Place | None]]:
        """The name, or the two places of "X and Y"."""
        if place := self._find(name, role):
            return [(name, place)]
        head, _, tail = name.rpartition(" ")
        if fold(tail) in english.ALSO_NOUNS and (place := self._find(head, role)):  # "Senate Square Walk"
            return [(head, place)]
        owner, mark, owned = name.replace("’", "'").partition("'s ")
        if mark and self._cities.named(owner):
            return self._parts(owned, role)
        parts = [(part, self._find(part, role)) for part in re.split(r" (?:and|And|&) (?:the )?", name)[:8]]
        if any(place for _, place in parts):
            return parts
        several = len(name.split()) > 1 and not english.COMMON.issuperset(fold(name).split())
        return [(name, self._gazetteer.elsewhere(name) if several else None)]

    def _unknown(
        self, text: str, name: _Name, lead: Lead, role: PlaceKind | None, *, bare: bool, described: bool
    ) -> ItemKind | None:
        """The kind of stop, if the words are the name of one."""
        spans = self._cities.spans(text)
        own = fold(text[spans[0].end :] if spans and spans[0].start == 0 else text).split()
        words = fold(text).split()
        if not own or own == ["s"] or (spans and spans[-1].end == len(text) and english.COMMON.issuperset(own[:-1])):
            return None
        last, has_noun = words[-1], not english.PLACE_NOUNS.isdisjoint(words)
        distinctive = not english.COMMON.issuperset(own)
        insisted = lead == "sure" and not described and distinctive and (role is not None or "visit" in name.before)
        vague = last in english.TERMINAL_NOUNS | english.AREA_NOUNS | english.PASTIMES | english.ALSO_NOUNS
        if (vague and not insisted and not (has_noun and "of" in words)) or " ".join(own) in _NO_PLACE:
            return None
        if not distinctive and (sum(word not in english.PLAIN_WORDS for word in words) < 2 or not has_noun):
            return None
        if described and text.endswith(("'s", "’s")) and role is None:
            return None
        # "A Finnish restaurant" and "the Kalevala paintings" describe; they do not name.
        if name.after and name.after[0].isalpha() and name.after[0] not in english.BREAKERS | english.JOINERS:
            if not has_noun and (len(words) == 1 or name.after[0] in english.COMMON):
                return None
        elif name.after[:1] and name.after[0] in english.JOINERS and lead == "none" and len(words) == 1:
            return None
        shown_at = name.after[1:2] in (["at"], ["in"]) and name.after[0] not in english.BREAKERS | english.JOINERS
        if (shown_at and not has_noun) or (last in ("exhibition", "collection") and name.after[:1] == ["at"]):
            return None  # "Golden Age paintings at X" goes to X
        if name.before[-1:] in (["a"], ["an"]):
            return None
        if lead == "sure":
            named = has_noun or not described or role is not None or "visit" in name.before
        elif lead == "weak":
            named = has_noun and not described
        else:
            lone_verb = len(words) == 1 and bool(name.after) and name.after[0].isalpha()
            named = bare and not described and (has_noun or not (last.endswith(_ABSTRACT) or lone_verb))
        if not named:
            return None
        if not english.LODGING_NOUNS.isdisjoint(words):
            return None if role == "restaurant" or "out" in name.before else "stay"
        eats = role is None and not english.EATERY_NOUNS.isdisjoint(words)
        return "meal" if eats else _ITEM_KINDS[role or "sight"]


def _lower_case_name(segment: str) -> Iterator[_Name]:
    """In a list typed without capitals, what follows "visit" or "lunch at"."""
    match = re.fullmatch(r" *((?:\w+ at|visit|see) )([^\W\d][\w' -]{2,60}?)[ .]*", segment, re.IGNORECASE)
    if (
        match
        and (words := fold(match[2]).split())
        and words[0] not in _NOT_A_NAME
        and english.BREAKERS.isdisjoint(words)
    ):
        yield _Name(match[2], fold(match[1]).split(), [])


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
