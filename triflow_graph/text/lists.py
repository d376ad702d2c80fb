"""Word lists written compactly, and lists said in a sentence."""

from collections.abc import Iterable


def words(text: str) -> frozenset[str]:
    """A word list. An underscore joins the words of a phrase."""
    return frozenset(word.replace("_", " ") for word in text.split())


def table(text: str) -> dict[str, str]:
    """Phrases to what they mean, from entries of the form `meaning: phrase, phrase;`."""
    entries = (entry.split(":") for entry in text.split(";") if entry.strip())
    return {" ".join(key.split()): " ".join(meaning.split()) for meaning, keys in entries for key in keys.split(",")}


def joined(phrases: Iterable[str], last: str = "and") -> str:
    """As in "A, B and C"."""
    *most, final = [*phrases] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def listed(names: Iterable[str], most: int = 4) -> str:
    """Each name once, as in "A, B and C" or "A, B, C, D and 3 more"."""
    unique = list(dict.fromkeys(names))
    if len(unique) > most:
        unique[most:] = [f"{len(unique) - most} more"]
    return joined(unique)


def counted(number: int, noun: str, plural: str = "") -> str:
    """As in "1 day" and "3 days"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def clipped(text: str, length: int) -> str:
    """No longer than `length`. A cut is marked, and falls between words unless that would lose most of the text."""
    if len(text) <= length:
        return text
    space = text.rfind(" ", length // 2, length)
    return text[: space if space > 0 else length - 1].rstrip(" ,;(") + "…"
