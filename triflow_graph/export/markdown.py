"""A result as Markdown, for files, chats and notebooks."""

import re
from collections.abc import Iterable, Iterator

from triflow_graph.domain.itinerary import Day, Itinerary
from triflow_graph.domain.result import Result
from triflow_graph.export import wording
from triflow_graph.export.understood import understood

# Marks anywhere; an underscore or ampersand only where it could begin emphasis or an entity.
_INLINE = re.compile(r"[\\`*\[\]|$]|(?<![^\W_])_|_(?![^\W_])|~(?!\d)|#(?=#* *$)")
_ENTITY = re.compile(r"&(?=#?\w+;)")
_OPENS_A_BLOCK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+#=]))")


def escape(text: str) -> str:
    """The text as one line that renders as itself."""
    line = _ENTITY.sub("&amp;", wording.printable(text).strip()).replace("<", "&lt;").replace(">", "&gt;")
    line = _INLINE.sub(r"\\\g<0>", line)
    if line.count("~") > 1:  # a pair would strike out what lies between
        line = re.sub(r"(?<!\\)~", r"\\~", line)
    return _OPENS_A_BLOCK.sub(r"\1\\", line)


def to_markdown(result: Result) -> str:
    return "\n\n".join(_blocks(result)) + "\n"


def to_cell_markdown(result: Result) -> str:
    """With headings that rank below a notebook's own."""
    return re.sub(r"(?m)^#", "###", to_markdown(result))


def to_cell_html(result: Result) -> str:
    """Plain tables and lists, since code hosts strip styles. The classes keep dollar signs from MathJax."""
    from markdown_it import MarkdownIt

    html = MarkdownIt("commonmark").enable("table").render(to_cell_markdown(result))
    return f'<div class="tex2jax_ignore mathjax_ignore">\n{html}</div>'


def _blocks(result: Result) -> Iterator[str]:
    yield f"# {escape(wording.title(result))}"
    yield escape(result.message)
    for section in wording.notices(result):
        yield from _listed(*section)
    yield from _listed("Understood as", [*understood(result), *(f"Assumed: {one}" for one in result.assumptions)])
    if plan := result.itinerary:
        for number, day in enumerate(plan.days, 1):
            yield from _day(number, day, plan.currency, wording.bed_titles(plan))
        yield from _costs(result, plan)
    if result.checks:
        yield f"## Checks: {wording.tally(result.checks)}"
        rows = (
            ["pass" if check.verdict == "pass" else f"**{check.verdict}**", escape(wording.check_text(check))]
            for check in wording.worst_first(result.checks)
        )
        yield _table({"Verdict": ":--", "Check": ":--"}, rows)
    yield from _listed("Confirm before you go", result.confirm)
    yield from _listed("Fell back to the rules", result.usage.fallbacks)
    yield from _listed("Data", map(wording.credit, result.sources))
    yield f"*{escape(wording.planner(result))}*"
    if result.itinerary is None:
        yield wording.NO_PLAN_MARK


def _listed(title: str, lines: Iterable[str]) -> Iterator[str]:
    if bullets := "\n".join(f"- {escape(line)}" for line in lines):
        yield from (f"## {title}", bullets)


def _table(columns: dict[str, str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (columns, columns.values(), *rows))


def _day(number: int, day: Day, currency: str, titles: wording.Titles) -> Iterator[str]:
    yield f"## {escape(', '.join(filter(None, (wording.day_title(number, day), wording.day_places(day)))))}"
    if day.weather:
        yield escape(wording.weather(day))
    rows = [
        [wording.times(item, day.date), *_what_and_why(day, index, titles), escape(wording.price(item, currency))]
        for index, item in enumerate(day.items)
    ]
    yield _table({"Time": ":--", "What": ":--", "Why": ":--", "Cost": "--:"}, rows) if rows else "Nothing is planned."


def _what_and_why(day: Day, index: int, titles: wording.Titles) -> tuple[str, str]:
    item = day.items[index]
    if item.kind == "transfer":
        return f"*{escape(wording.hop_in_day(day, index, titles))}*", escape("; ".join(wording.steps(item, titles)))
    lead = "" if item.kind in ("visit", "leg") else f"{wording.label(item)}: "
    what = " · ".join((f"{lead}**{escape(wording.full_name(item))}**", *map(escape, wording.particulars(item))))
    return what, escape(wording.about(item))


def _costs(result: Result, plan: Itinerary) -> Iterator[str]:
    yield "## Costs"
    rows = [[share.name, escape(share.amount)] for share in wording.shares(plan)]
    yield _table({"Category": ":--", "Cost": "--:"}, [*rows, ["**Total**", f"**{escape(wording.total(plan))}**"]])
    budget = wording.against_budget(result)
    yield escape(" ".join([f"{budget}."] * bool(budget) + wording.cost_notes(result)))
