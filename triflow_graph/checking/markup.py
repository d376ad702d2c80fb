"""Markdown and plain text, reduced to lines by their structure."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from triflow_graph.checking.lines import BOLD_RANK, Line, parted_at_emoji, plain
from triflow_graph.checking.tables import Cell, TableRow, split_off_sheets, table_lines
from triflow_graph.checking.vocabulary import COMMON
from triflow_graph.text.calendar import month_number
from triflow_graph.text.names import fold

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

LONGEST_LINE = 2_000

_BULLET = re.compile(r"(?:[-+•·‣>]+ ?|\(?\d{1,2}[.)] (?!\w+ \d{4})|\[[ xX]?\] |(?:Stop|Activity) \d\d?: )+")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_FENCE = re.compile(r"\s*(?:```|~~~)\w*\s*")
_GOING_ON = ("at", "in", "to", "for", "from", "and", "or", "then")
_DATE, _TIME = r"\d{1,4}[./-]\d\d?(?:[./-]\d{1,4})?", r"\d\d?[:.]\d\d(?::\d\d)?(?:\s?[APap][Mm])?"
# As a messenger puts them before each message that is copied from it.
_STAMP_AND_SENDER = re.compile(rf"\u200e?\[?(?:{_DATE},? {_TIME}|{_TIME}, {_DATE})(?:\]| -) ([^:]{{1,40}}): ")
_STYLES = ("strong", "em", "link", "s")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to import

    # In a pasted plan an indent is no code, and a rule under a stop does not make it a heading.
    unused = ["code", "fence", "lheading", "html_block", "reference"]
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(unused)


@dataclass
class _Styled:
    """One source line of a paragraph: its pieces of text, each with the styles that it is in."""

    pieces: list[tuple[str, frozenset[str]]] = field(default_factory=list)

    def is_all(self, style: str) -> bool:
        worded = [styles for text, styles in self.pieces if any(c.isalnum() for c in text)]
        return bool(worded) and all(style in styles for styles in worded)

    def bold(self) -> str:
        return plain("".join(text for text, styles in self.pieces if "strong" in styles))

    def text(self) -> str:
        text, was_bold = "", False
        for piece, styles in self.pieces:
            if was_bold and "strong" not in styles and text[-1:].isalpha() and _opens_a_description(piece):
                text += " -"  # a name in bold, and then its description
            text, was_bold = text + piece, "strong" in styles
        return plain(parted_at_emoji(text))


def _opens_a_description(piece: str) -> bool:
    """With a capital, or with an emoji and then any word that does not go on with the sentence."""
    words = plain(piece)
    after_an_emoji = words[:1].isalpha() and not piece.lstrip()[:1].isalpha() and words.split()[0] not in _GOING_ON
    return after_an_emoji or bool(re.match(r" [A-Z][a-z]", piece))


def _styled_lines(inline: "Token") -> list[_Styled]:
    """What is struck out is left out."""
    runs, styles = [_Styled()], set[str]()
    for token in inline.children or ():
        style, _, edge = token.type.rpartition("_")
        if token.type in ("softbreak", "hardbreak"):
            runs.append(_Styled())
        elif style in _STYLES:
            styles = styles | {style} if edge == "open" else styles - {style}
        elif token.type == "html_inline":
            runs[-1].pieces.append(("; " if token.content.lower().startswith("<br") else " ", frozenset()))
        elif token.type != "image" and token.content and "s" not in styles:
            runs[-1].pieces.append((token.content, frozenset(styles)))
    return runs


@lru_cache(maxsize=4)
def lines_of(text: str) -> tuple[Line, ...]:
    """A table's row becomes a line for its day, if it has one, and a line for each thing in it."""
    source = ["" if _FENCE.fullmatch(raw) else raw for raw in _COLOUR.sub("", text).lstrip("\ufeff").splitlines()]
    prose, sheets = split_off_sheets(_without_stamps(source))
    blocks = [*_Blocks(prose).read(), *((rows[0].number, list(table_lines(rows))) for rows in sheets)]
    return tuple(line for _, lines in sorted(blocks, key=lambda block: block[0]) for line in lines)


def _without_stamps(source: list[str]) -> list[str]:
    """A chat's messages, without when and by whom each was sent. In a dated timetable, no name speaks twice."""
    stamps = [_STAMP_AND_SENDER.match(raw) for raw in source]
    senders = [stamp[1] for stamp in stamps if stamp]
    are_people = not any(COMMON.issuperset(fold(name).split()) for name in senders)
    if not are_people or len(set(senders)) == len(senders) > 1:
        return source
    return [raw[stamp.end() :] if stamp else raw for raw, stamp in zip(source, stamps, strict=True)]


class _Blocks:
    """Walks the parser's tokens, and keeps track of what each paragraph stands in."""

    def __init__(self, source: Sequence[str]) -> None:
        self._source, self._under, self._quotes = source, "", 0
        self._item: Token | None = None  # the list item that has just opened

    def read(self) -> Iterator[tuple[int, list[Line]]]:
        """The lines of each paragraph, heading and table, with the number of its first."""
        rows: list[TableRow] = []
        tokens = _parser().parse("\n".join(self._source))
        for before, token in pairwise(tokens):
            first = token.map[0] + 1 if token.map else 0
            self._quotes += (before.type == "blockquote_open") - (before.type == "blockquote_close")
            if before.type == "list_item_open":
                self._item = before
            if token.type == "tr_open":
                rows.append(TableRow(first, []))
            elif token.type == "table_close":
                yield rows[0].number, list(table_lines(rows))
                rows = []
            elif token.type == "inline" and rows:
                run = _styled_lines(token)[0]
                rows[-1].cells.append(Cell(run.text(), run.bold()))
            elif token.type == "inline":
                rank = int(before.tag[1]) if before.type == "heading_open" else 0
                yield (
                    first,
                    [line for n, run in enumerate(_styled_lines(token)) for line in self._lines(first + n, run, rank)],
                )

    def _lines(self, number: int, run: _Styled, rank: int) -> Iterator[Line]:
        raw = self._source[number - 1].expandtabs(4)
        text, item, self._item = run.text().strip("| ").replace("|", "-"), self._item, None
        if item and item.info and month_number(fold(text).partition(" ")[0]):
            text, item = f"{item.info}. {text}", None  # "4. May" opens no list
        if text.startswith("#"):  # with no space after it
            text, rank = text.lstrip("# "), rank or BOLD_RANK
        bullet = _BULLET.match(text)
        is_bullet = bool(item or bullet or re.match(r" *[▪●■◦○]", raw))
        if not (rank or is_bullet) and run.is_all("strong"):
            rank = BOLD_RANK
        text = text[bullet.end() if bullet else 0 :].strip()
        if 0 < rank < BOLD_RANK:
            self._under = text
        is_set_off = bool(self._quotes) or run.is_all("em") or run.is_all("link")
        for piece in _pieces(text):
            if any(c.isalnum() for c in piece):
                yield Line(number, piece, len(raw) - len(raw.lstrip()), rank, is_bullet, is_set_off, self._under)


def _pieces(text: str) -> Iterator[str]:
    while len(text) > LONGEST_LINE:
        cut = text.rfind(". ", 0, LONGEST_LINE) + 1 or LONGEST_LINE
        yield text[:cut]
        text = text[cut:].lstrip()
    yield text


def page_as_markdown(html: str) -> str:
    """A web page's headings, lists, tables and paragraphs."""
    from bs4 import BeautifulSoup  # slow to import

    page = BeautifulSoup(html, "html.parser")
    for unseen in page.find_all(["head", "script", "style", "nav"]):
        unseen.extract()
    for row in page.find_all("tr"):
        row.string = "\t".join(" ".join(cell.get_text(" ").split()) for cell in row.find_all(["th", "td"]))
    for block in page.find_all(["h1", "h2", "h3", "h4", "h5", "h6", "li", "p", "div", "tr", "br"]):
        mark = "#" * int(block.name[1]) + " " if block.name[0] == "h" else "- " * (block.name == "li")
        block.insert_before(f"\n{mark}")
        block.insert_after("\n")
    return page.get_text()
