"""Puts a result's questions to whoever is at the terminal."""

import sys
from collections.abc import Callable

from rich.console import Console

from triflow_graph.domain.result import Result
from triflow_graph.export.terminal import plain
from triflow_graph.limits import MAX_REQUEST_CHARACTERS

_MOST_ANSWERS = 3


def with_answers(result: Result, again: Callable[[list[str], Result], Result], *, quiet: bool) -> Result:
    """Calls `again` with the answers so far and the last result, until nothing is asked or an answer is empty."""
    answers: list[str] = []
    console = Console(stderr=True, highlight=False, soft_wrap=True)
    while (
        result.status == "needs_input"
        and len(answers) < _MOST_ANSWERS
        and not quiet
        and sys.stdin
        and sys.stdin.isatty()
    ):
        console.print(plain(result.message, "bold"))
        console.print("> ", end="")
        if not (answer := sys.stdin.readline(MAX_REQUEST_CHARACTERS).strip()):
            break
        answers.append(answer)
        result = again(answers, result)
    return result
