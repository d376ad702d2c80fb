"""The modes of travel within a city."""

from typing import Literal

from pydantic import Field

from triflow_graph.domain.rules.base import BaseRule
from triflow_graph.text.lists import joined

TownMode = Literal["walk", "transit", "taxi"]
_WORDS = {"walk": "on foot", "transit": "by public transport", "taxi": "by taxi"}


class GettingAround(BaseRule):
    """The only ways in which to get around within a city. "No taxis" leaves walk and transit."""

    topic = "Days"

    kind: Literal["getting_around"] = "getting_around"
    modes: tuple[TownMode, ...] = Field(min_length=1)

    def words(self, currency: str) -> str:
        return f"getting around {joined((_WORDS[mode] for mode in self.modes), 'or')}"
