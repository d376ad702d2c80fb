"""A result for the terminal. Piped, it is the same text without the colours."""

from collections.abc import Iterable, Iterator

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from triflow_graph.domain.itinerary import Check, Day, Itinerary, total_cost
from triflow_graph.domain.result import Result
from triflow_graph.export import wording
from triflow_graph.export.rides import with_rides_explained
from triflow_graph.export.understood import understood

_WIDEST = 100
_NARROWEST_COLUMN = 12
_VERDICT_STYLES = {"pass": "green", "fail": "bold red", "unverified": "yellow"}
_KIND_STYLES = {"visit": "cyan", "meal": "yellow", "stay": "magenta", "leg": "blue", "event": "green"}


def plain(text: str, style: str = "") -> Text:
    """Text from users and data can carry neither markup nor escape codes."""
    return Text(wording.printable(text), style=style)


def print_result(result: Result, console: Console) -> None:
    console.print(Text("\n").join(_Sheet(console).lines(with_rides_explained(result))), soft_wrap=True)


def _time_column(time: str, columns: tuple[int, int]) -> Text:
    """For a line that has no label."""
    return Text(f"  {time:<{sum(columns) + 4}}", "dim")


class _Sheet:
    """Lays text out in lines that fit the console and end in no spaces."""

    def __init__(self, console: Console) -> None:
        self.console, self.width = console, min(console.width, _WIDEST)

    def lines(self, result: Result) -> Iterator[Text]:
        yield from self._row(Text(), plain(result.message, "bold" if result.ok else "bold red"))
        yield from self._section("Understood as", understood(result))
        yield from self._section("Assumed", result.assumptions)
        for section in wording.notices(result):
            yield from self._section(*section, style="bold yellow")
        if plan := result.itinerary:
            when = max((len(wording.times(item, day.date)) for day in plan.days for item in day.items), default=0)
            what = max((len(wording.label(item)) for item in plan.items()), default=0)
            for number, day in enumerate(plan.days, 1):
                yield from self._day(number, day, plan.currency, (when, what), wording.bed_titles(plan))
            yield from self._costs(result, plan)
        yield from self._checks(result.checks)
        yield from self._section("Confirm before you go", result.confirm)
        yield from self._section("Fell back to the rules", result.usage.fallbacks, style="bold yellow")
        yield Text()
        for source in result.sources:
            yield from self._row(Text("Data: ", "dim"), plain(wording.credit(source), "dim"))
        yield from self._row(Text(), plain(wording.planner(result), "dim"))

    def _row(self, lead: Text, body: Text, tail: Text | None = None) -> Iterator[Text]:
        """`body` wraps under itself, between `lead` on the left and `tail` on the right."""
        room = max(self.width - lead.cell_len - (tail.cell_len + 2 if tail else 0), _NARROWEST_COLUMN)
        for index, part in enumerate(body.wrap(self.console, room, overflow="fold")):
            line = Text.assemble(" " * lead.cell_len if index else lead, part)
            line.rstrip()
            if tail and not index:
                line = Text.assemble(line, " " * max(2, self.width - line.cell_len - tail.cell_len), tail)
            yield line

    def _section(self, title: str, lines: Iterable[str], style: str = "bold") -> Iterator[Text]:
        if lines := list(lines):
            yield from (Text(), Text(title, style))
        for line in lines:
            yield from self._row(Text("  - "), plain(line))

    def _day(
        self, number: int, day: Day, currency: str, columns: tuple[int, int], titles: wording.Titles
    ) -> Iterator[Text]:
        heading = ", ".join(filter(None, (wording.day_title(number, day), wording.day_places(day))))
        spent = wording.amount(total_cost(day.items), day.items, currency)
        yield Text()
        yield from self._row(Text(), plain(heading, "bold"), plain(spent, "bold"))
        if day.weather:
            yield from self._row(Text("  "), plain(wording.weather(day), "italic"))
        for index in range(len(day.items)):
            yield from self._item(day, index, currency, columns, titles)
        if not day.items:
            yield Text("  Nothing is planned.")

    def _item(
        self, day: Day, index: int, currency: str, columns: tuple[int, int], titles: wording.Titles
    ) -> Iterator[Text]:
        item, (when, what) = day.items[index], columns
        cost, indent = wording.price(item, currency), Text(" " * (when + what + 6))
        if item.kind == "transfer":
            lead = _time_column(wording.clock(item.start, day.date), columns)
            yield from self._row(lead, plain(wording.hop_in_day(day, index, titles), "dim"), plain(cost, "dim"))
            for step in wording.steps(item, titles):
                yield from self._row(indent, plain(step))
            return
        label = (f"{wording.label(item):<{what}}  ", _KIND_STYLES.get(item.kind, "bold"))
        lead = Text.assemble(f"  {wording.times(item, day.date):<{when}}  ", label)
        yield from self._row(lead, plain(wording.full_name(item), "bold"), plain(cost))
        if about := wording.about(item):
            yield from self._row(indent, plain(about, "dim italic"))
        if particulars := wording.particulars(item):
            yield from self._row(indent, plain(" · ".join(particulars), "dim"))
        if free := wording.free_time(day, index):
            yield from self._row(_time_column(wording.clock(item.end, day.date), columns), plain(free, "dim"))

    def _costs(self, result: Result, plan: Itinerary) -> Iterator[Text]:
        rows = [(share.name, share.amount, "") for share in wording.shares(plan)]
        rows.append(("Total", wording.total(plan), "bold"))
        names, amounts = (max(cell_len(row[column]) for row in rows) for column in (0, 1))
        yield from (Text(), Text("Costs", "bold"))
        for name, amount, style in rows:
            yield plain(f"  {name:<{names}}  {amount:>{amounts}}", style)
        budget = wording.against_budget(result)
        for note in [f"{budget}."] * bool(budget) + wording.cost_notes(result):
            yield from self._row(Text("  "), plain(note))

    def _checks(self, checks: tuple[Check, ...]) -> Iterator[Text]:
        """What passed needs only its name."""
        if not checks:
            return
        yield from (Text(), Text(f"Checks: {wording.tally(checks)}", "bold"))
        doubtful = [one for one in wording.worst_first(checks) if one.verdict != "pass"]
        rows = [(one.verdict, wording.check_text(one)) for one in doubtful]
        if passed := [wording.rule_name(one) for one in checks if one.verdict == "pass"]:
            rows.append(("pass", ", ".join(passed)))
        width = max(len(verdict) for verdict, _ in rows)
        for verdict, text in rows:
            yield from self._row(Text(f"  {verdict:<{width}}  ", _VERDICT_STYLES[verdict]), plain(text))
