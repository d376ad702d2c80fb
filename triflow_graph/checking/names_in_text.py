"""Finds the names in a line of an itinerary, and how the words before each one lead up to it."""

import re
from typing import Literal, NamedTuple

from triflow_graph.checking import vocabulary as english
from triflow_graph.checking.gazetteer import PlaceNames
from triflow_graph.text.names import fold

Lead = Literal["sure", "weak", "none", "distraction"]

_FIRST_MASK = 0xE000  # private-use characters, which the text has been cleared of
MASK = re.compile("[\ue000-\uf8ff]")
_TOKEN = re.compile(r"[\ue000-\uf8ff]|(?:St|Mt|Dr|Jr)\.|[^\W_]+(?:['’.-][^\W_]+)*|\S")
_NO_NAMES = ("and", "self", "selfguided", "id", "ill", "wed", "youll", "youd")
_LOOK_BACK = 5
NOT_A_NAME = english.ARTICLES | english.PLAIN_WORDS | english.VERBS
# How a word leads up to a name, where the word before it decides.
_PAIRED_LEADS: dict[str, tuple[tuple[str, ...], Lead]] = {
    "of": (("tour", "visit"), "sure"),
    "from": (("view", "views", "panorama", "skyline", "sunset", "sunrise", "work"), "weak"),
    "by": (("stop", "drop", "swing", "followed", "check"), "weak"),
    "out": (("stop", "drop", "swing", "followed", "check"), "weak"),
    "for": (("ticket", "tickets", "booked", "booking", "reservation", "slot"), "sure"),
    "at": (("marvel", "look", "gaze", "peek", "wonder"), "weak"),
    "to": (("next", "close", "home", "dedicated", "due", "similar"), "distraction"),
}


class Masked:
    """A line in which each name that the data has is one character, so that no rule can cut it up."""

    def __init__(self, line: str, gazetteer: PlaceNames) -> None:
        self._names: list[str] = []
        self.text, done = "", 0
        for start, end, key in gazetteer.spans(line):
            if _is_only_prose(line, start, end, key.split()):
                continue
            if line.count("(", start, end) > line.count(")", start, end) and line[end : end + 1] == ")":
                end += 1
            self.text += line[done:start] + chr(_FIRST_MASK + len(self._names))
            self._names.append(line[start:end])
            done = end
        self.text += line[done:]

    def unmask(self, text: str) -> str:
        return MASK.sub(lambda mask: self._names[ord(mask[0]) - _FIRST_MASK], text)


def _is_only_prose(line: str, start: int, end: int, words: list[str]) -> bool:
    """Whether words that spell a place's name are just words here."""
    name = line[start:end]
    if not name.islower():
        return english.BREAKERS.issuperset(words) or not any(c.isalpha() for c in name)
    rest = fold(re.sub(r"\([^()]*\)", " ", f"{line[:start]} {line[end:]}")).split()
    in_a_sentence = len(words) == 1 and any(word.isalpha() and word not in english.COMMON for word in rest)
    following = re.match(r" ([^\W\d_]+)", line[end:])
    runs_on = following is not None and fold(following[1]) not in english.BREAKERS | english.JOINERS
    return in_a_sentence or runs_on or (english.COMMON.issuperset(words) and (len(words) < 3 or line != line.lower()))


class Name(NamedTuple):
    """A run of capitalised words, with the folded words before and after it."""

    text: str
    before: list[str]
    after: list[str]


class _Tokens:
    def __init__(self, segment: str) -> None:
        self.found = list(_TOKEN.finditer(segment))
        self.keys = [fold(token[0]).replace(" ", "") or token[0] for token in self.found]

    def is_masked(self, index: int) -> bool:
        return bool(MASK.match(self.found[index][0]))

    def is_capital(self, index: int) -> bool:
        first, key = self.found[index][0][0], self.keys[index]
        is_plain = key in english.BREAKERS or key in english.ARTICLES or key in _NO_NAMES
        return self.is_masked(index) or (first.isalpha() and not first.islower() and not is_plain)

    def is_noun_of_a_name(self, index: int) -> bool:
        return self.keys[index] in english.ALSO_NOUNS and self.found[index][0].istitle()

    def opens_a_name(self, index: int) -> bool:
        if self.is_capital(index):
            return True
        is_introduced = 0 < index < len(self.found) - 1 and self.keys[index - 1] in ("the", "visit", "at")
        return (
            is_introduced
            and self.is_noun_of_a_name(index)
            and self.is_capital(index + 1)
            and not self.is_masked(index + 1)
        )

    def end_of_name(self, start: int) -> int:
        end, count = start + 1, len(self.found)
        while end < count:
            step = end
            while step < min(count - 1, end + 2) and (self.keys[step] in english.JOINERS or self.keys[step] == "&"):
                step += 1
            is_numbered = self.keys[step].isdigit() and step + 1 == count
            follows = self.keys[step - 1] == "of" if step > end else not self.is_masked(end - 1)
            runs_on = follows and ((is_numbered and step == end) or self.is_noun_of_a_name(step))
            if not (self.is_capital(step) or runs_on):
                break
            end = step + 1
        return end


def names_in(segment: str) -> list[Name]:
    tokens, names = _Tokens(segment), []
    index = done = 0
    while index < len(tokens.found):
        if not tokens.opens_a_name(index):
            index += 1
            continue
        end = tokens.end_of_name(index)
        text = segment[tokens.found[index].start() : tokens.found[end - 1].end()]
        names.append(Name(text, tokens.keys[done:index], tokens.keys[end : end + 3]))
        index = done = end
    return names or _lower_case_name(segment)


def _lower_case_name(segment: str) -> list[Name]:
    """In a list typed without capitals, what follows "visit" or "lunch at"."""
    match = re.fullmatch(r" *((?:\w+ at|visit|see) )([^\W\d][\w' -]{2,60}?)[ .]*", segment, re.IGNORECASE)
    words = fold(match[2]).split() if match else []
    if not match or not words or words[0] in NOT_A_NAME or not english.BREAKERS.isdisjoint(words):
        return []
    return [Name(match[2], fold(match[1]).split(), [])]


def lead_of(before: list[str], previous: Lead | None, *, after_stop: bool) -> Lead:
    """`previous` is the lead of the name before, in the same segment."""
    if previous and all(word in (",", "and", "&", "+", "/", "the", "plus") for word in before):
        return previous
    if before[-1:] in (["and"], ["&"], ["+"]) and before[-2:-1] and before[-2] in english.MEALS:
        return "distraction"  # "Coffee and Cake" is what is had, and not where
    for position in reversed(range(max(0, len(before) - _LOOK_BACK), len(before))):
        if lead := _lead_at(before, position, after_stop=after_stop):
            return lead
    return "none"


def _lead_at(before: list[str], position: int, *, after_stop: bool) -> Lead | None:
    word, earlier = before[position], before[position - 1] if position else ""
    if word in _PAIRED_LEADS and earlier in _PAIRED_LEADS[word][0]:
        return _PAIRED_LEADS[word][1]
    if word == "with" and position == len(before) - 1 and earlier not in english.STARTING:
        return "distraction"  # the company
    if word in english.DISTRACTIONS or earlier in ("or", "not", "skip", "dont"):
        return "distraction"
    if word in ("in", "at", "on", "inside") and after_stop and english.BREAKERS.isdisjoint(before[:position]):
        return "distraction"  # where the stop just named is
    if word in english.SURE_LEADS:
        return "sure"
    return "weak" if word in english.WEAK_LEADS else None
