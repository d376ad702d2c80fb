"""Other people's words about a place, cut to what a plan shows."""

import re
import textwrap

_LONGEST_LINE = 220
_SHORTEST_LINE = 50
_SENTENCE_END = re.compile(r"(?<=[a-z)\d]{3}[.!?]) (?=[A-Z])")
_POINTER = re.compile(r"(?:(?:for )?(?:more )?(?:information|details)|see|check)\b.{0,100}\bweb ?site", re.IGNORECASE)
_WEB_ADDRESS = re.compile(r"(https?://)?[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/?#][^\s<>\"]*)?", re.IGNORECASE)


def one_line(text: str) -> str | None:
    """The first sentence, and more while the line is short, less any that only point to a website. None for no text."""
    line = ""
    for sentence in _SENTENCE_END.split(" ".join(text[: 10 * _LONGEST_LINE].split())):
        if len(line) >= _SHORTEST_LINE:
            break
        if not _POINTER.match(sentence):
            line = f"{line} {sentence}".strip()
    if len(line) > _LONGEST_LINE:
        shortened = textwrap.shorten(line, _LONGEST_LINE, placeholder="")
        line = f"{shortened or line[:_LONGEST_LINE]}…"  # some scripts have no spaces to break at
    return line[:1].upper() + line[1:] or None


def web_address(text: str) -> str | None:
    """The first of the addresses in a tag, if it is one on the web."""
    found = _WEB_ADDRESS.fullmatch(text.split(";")[0].strip())
    if found is None:
        return None
    return found[0] if found[1] else f"https://{found[0]}"
