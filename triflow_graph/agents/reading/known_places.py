"""What the data knows of the names in a text: that "ateneum" is a name, and that Muru is a restaurant."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from triflow_graph.agents.reading.gazetteer import Gazetteer
from triflow_graph.agents.reading.sheet import Sheet, Span
from triflow_graph.agents.reading.spelling import key_of
from triflow_graph.agents.reading.vocabulary import CHATTER, is_everyday
from triflow_graph.domain.marks import DISHES
from triflow_graph.domain.names import find_named
from triflow_graph.domain.places import Place, PlaceKind
from triflow_graph.text.currencies import MEANINGS
from triflow_graph.text.names import fold

_OFTEN_A_PLAIN_WORD = ("artwork", "memorial")  # such as "Hope" or "Waves"
_OF_A_BOOKING = r"book\w*|table|reserv\w+|dinner|lunch|eat\w*|stay\w*"


class KnownPlaces:
    """The places of the cities that a text names. They are loaded only when a name needs them."""

    def __init__(self, cities: Sequence[str] = (), places_in: Callable[[str], Sequence[Place]] | None = None) -> None:
        self._cities, self._places_in = cities, places_in

    @cached_property
    def _all(self) -> list[Place]:
        if self._places_in is None:
            return []
        return [place for city in self._cities for place in self._places_in(city)]

    @property
    def has_any(self) -> bool:
        return bool(self._all)

    def called(self, name: str) -> Place | None:
        """A sight comes before the café that is named after it."""
        found = find_named(name, self._all)
        return min(found, key=lambda place: place.kind != "sight", default=None)

    def kind_of(self, name: str) -> str | None:
        place = self.called(name)
        return place.kind if place else None

    def has_sight(self, name: str) -> bool:
        """One word counts only as a whole name: "Maureen" may be a part of any statue's."""
        place = self.called(name)
        if not place or place.kind != "sight":
            return False
        is_its_name = fold(name) in map(fold, (place.name, *place.aliases))
        return " " in name or (is_its_name and place.category not in _OFTEN_A_PLAIN_WORD)

    def kinds(self, of: PlaceKind) -> dict[str, str]:
        """The data's tags and dishes for such places, by the words that a text would have for them."""
        tags = {tag for place in self._all if place.kind == of for tag in (*place.tags, *place.extra.get(DISHES, ()))}
        keys = {key_of(tag): tag for tag in sorted(tags) if tag.isascii()}
        return {_plural(key): tag for key, tag in keys.items()} | keys

    @cached_property
    def dishes(self) -> frozenset[str]:
        return frozenset(dish for place in self._all for dish in place.extra.get(DISHES, ()))

    def lacks(self, name: str) -> bool:
        """False where there is no data to tell by."""
        return self.has_any and self.called(name) is None

    def mark_names(self, sheet: Sheet, gazetteer: Gazetteer) -> list[Span]:
        """Gives the data's names their capitals. Returns those of several words, which no rule may split."""
        words = set(re.findall(r"[^\W\d]{3,}", sheet.rest)) - CHATTER - gazetteer.known - MEANINGS.keys()
        telling = {word for word in words if not is_everyday(word)}
        by_key = self._holding(telling) if telling else {}
        whole = []
        for key, span in sheet.phrases(by_key):
            if key not in gazetteer.known and _is_meant(sheet, span, by_key[key]):
                sheet.capitalise(span)
                whole += [span] if " " in key else []
        return whole

    def _holding(self, words: set[str]) -> dict[str, Place]:
        """By the keys of those of their names that have one of these words."""
        found: dict[str, Place] = {}
        for place in self._all:
            for name in (place.name, *place.aliases):
                if not words.isdisjoint(fold(name).split()):
                    found.setdefault(key_of(name).removeprefix("the "), place)
        return found


def _plural(key: str) -> str:
    if key.endswith("y") and not key.endswith(("ay", "ey")):
        return f"{key[:-1]}ies"
    return key + ("es" if key.endswith(("s", "ch", "sh")) else "s")


def _is_meant(sheet: Sheet, span: Span, place: Place) -> bool:
    """Without a capital, "picnic" is a restaurant's name only beside a booking."""
    if sheet.is_capital(span[0]) and not sheet.opens_sentence(span[0]):
        return True
    if place.kind == "sight":
        return place.category not in _OFTEN_A_PLAIN_WORD
    leads = rf"{_OF_A_BOOKING}|at|for|[,:(@]|into|in at|either|or|put|try|\d|[ap]m|booked (?:us|me)"
    stands_as_a_name = sheet.before(span[0], leads) or sheet.opens_sentence(span[0]) or sheet.after(span[1], "booked")
    is_booked = sheet.within(sheet.sentence(span[0]), rf"{_OF_A_BOOKING}|\d\d?(?::\d\d| ?pm)")
    return sheet.is_capital(span[0]) or bool(stands_as_a_name and is_booked)
