"""The modes of travel, as a sentence names them."""

from collections.abc import Iterable

from triflow_graph.text.lists import joined

# What one goes by, and what one does without.
_WORDS = {
    "flight": ("air", "flying"),
    "drive": ("car", "driving"),
    "train": ("train", "trains"),
    "coach": ("coach", "coaches"),
    "ferry": ("ferry", "ferries"),
    "taxi": ("taxi", "taxis"),
}


def going_by(*modes: str) -> str:
    """As in "by air or car"."""
    return f"by {joined((_WORDS[mode][0] for mode in modes), 'or')}"


def doing_without(modes: Iterable[str]) -> str:
    """As in "no flying or taxis"."""
    return f"no {joined((_WORDS[mode][1] for mode in modes), 'or')}"
