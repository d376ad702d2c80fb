"""The rows that an import cannot use: it is refused for them or, if asked, leaves them out and lists them."""

from collections import defaultdict

from triflow_graph.errors import InputError
from triflow_graph.tools.pack.writer import ImportReport

_CAUSES_IN_A_REFUSAL, _LINES_IN_A_REFUSAL = 20, 1
_CAUSES_IN_A_REPORT, _LINES_IN_A_REPORT = 200, 100
_LONGEST_CAUSE = 300


class BadRows:
    """Lines of files, by what is wrong with them."""

    def __init__(self) -> None:
        self._lines: dict[tuple[str, str], set[int]] = defaultdict(set)

    def __len__(self) -> int:
        return len({(file, line) for (file, _), lines in self._lines.items() for line in lines})

    def add(self, file: str, line: int, cause: str) -> None:
        """Notes a row's fault."""
        self._lines[file, cause[:_LONGEST_CAUSE].rstrip(".")].add(line)

    def refusal(self, *, others_are_usable: bool = True) -> InputError:
        """The error for an import that adds nothing."""
        way_out = ", or give --skip-bad-rows to import the others" if others_are_usable else ""
        advice = f"Nothing was added. Mend these rows and import again{way_out}:"
        return InputError("\n".join([advice, *self._listed(_CAUSES_IN_A_REFUSAL, _LINES_IN_A_REFUSAL)]))

    def tell(self, report: ImportReport) -> None:
        """Lists the rows as left out."""
        if self._lines:
            report.skipped["bad rows, listed below"] += len(self)
            report.notes += [f"Left out {one}" for one in self._listed(_CAUSES_IN_A_REPORT, _LINES_IN_A_REPORT)]

    def _listed(self, most_causes: int, most_lines: int) -> list[str]:
        listed = []
        for (file, cause), lines in list(self._lines.items())[:most_causes]:
            shown = sorted(lines)[:most_lines]
            where = f"{'lines' if len(shown) > 1 else 'line'} {', '.join(map(str, shown))}"
            if len(lines) > most_lines:
                where += f" and {len(lines) - most_lines:,} more"
            listed.append(f"{file}, {where}: {cause}{'' if cause.endswith('?') else '.'}")
        if len(self._lines) > most_causes:
            listed.append(f"... and {len(self._lines) - most_causes:,} other faults.")
        return listed
