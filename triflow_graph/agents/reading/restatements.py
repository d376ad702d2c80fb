"""Words that only say again what the request already holds: the "pot" of "our total pot is 900"."""

import re

from triflow_graph.agents.reading.notes import Notes
from triflow_graph.agents.reading.sheet import TAKEN, Span
from triflow_graph.agents.reading.vocabulary import CHATTER, is_filler
from triflow_graph.text.lists import words

_OF_A_LIMIT = "no not more further longer most max cap limit daily enough plenty single"
_OF_MONEY = "pot kitty cent penny shell fork stretch afford approve finance reimburses standard saved ceiling sensible"
# Fields or kinds of rule, and the words that go with them.
_GO_WITH = (
    ("budget spend meal_price", f"{_OF_A_LIMIT} {_OF_MONEY}"),
    ("walk_limit hop_limit", f"{_OF_A_LIMIT} walk feet legs"),
    ("drive_limit", f"{_OF_A_LIMIT} wheel driving"),
    ("sight_limit", _OF_A_LIMIT),
    ("window", "half second 2nd point shift swap flexible hurry exact whenever calendar"),
    ("day_trip", "basing base based bed packing unpacking repacking worth"),
    ("one_way", "remain relocation relocating moving"),
    ("on_the_way", "breaking break night blasting motorway"),
    ("modes journey_mode", "motor motoring self hitting road"),
    ("getting_around", "feet legs"),
    ("avoid", "skip death sick sight ex lives"),
    ("home_by not_after", "wrap latest bath bed bedtime"),
    ("event", "daytime gaps gap fill clear balance liberty busy afterwards"),
    ("must_see", "absolutely top list insists"),
    ("people", "generations grown ups"),
)


def only_restates(notes: Notes, span: Span) -> bool:
    """Whether all that is left of the remark goes with something that was read, in a sentence that was acted on."""
    sheet = notes.sheet
    if TAKEN not in sheet.rest[slice(*sheet.sentence(span[0]))]:
        return False
    read = notes.topics_read()
    expected: set[str] = set()
    for held, companions in _GO_WITH:
        if not read.isdisjoint(held.split()):
            expected |= words(companions)
    left = {word for word in re.findall(r"\w+", sheet.rest[slice(*span)]) if not (is_filler(word) or word in CHATTER)}
    is_only_a_denial = left <= {"no", "not"} and not sheet.within(span, "more|over")
    return bool(left) and left <= expected and not is_only_a_denial
