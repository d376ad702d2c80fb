"""Plans a file of rows and writes the answers, for any benchmark."""

import datetime as dt
import json
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import Any, TypeVar

import triflow_graph
from triflow_graph.atomic import write_whole
from triflow_graph.bench.executors import answers
from triflow_graph.bench.journal import Journal, digest
from triflow_graph.domain.policy import policy_named
from triflow_graph.domain.result import Result
from triflow_graph.errors import InputError, ServiceError
from triflow_graph.tools.pack.reader import open_pack
from triflow_graph.tools.pack.writer import Progress, no_progress

BatchRow = TypeVar("BatchRow")
Options = Mapping[str, Any]


def plan_options(data: Path | None, model: str | None, policy: str, today: dt.date | None) -> dict[str, Any]:
    """Keyword arguments for `plan`, checked once and made to mean the same in every process."""
    return {
        "data": str(open_pack(data).path),
        "model": os.environ.get("TRIFLOW_MODEL", "") if model is None else model,
        "policy": policy_named(policy).name,
        "today": today or dt.date.today(),
    }


def plan_text(text: str, options: Options) -> Result:
    return triflow_graph.plan(text, **options)


@dataclass(frozen=True)
class Batch:
    """`options` come from `plan_options`. `reads` are the input files, which no output may replace."""

    options: Options
    out: Path
    results: Path | None = None
    workers: int = 1
    ray: str | None = None
    reads: Sequence[Path | None] = ()
    files: bool = False  # `out` is a folder

    def run(
        self,
        rows: Sequence[BatchRow],
        work: Callable[[BatchRow, Options], Result],
        submission: Callable[[list[Result]], str | Mapping[str, str | None]],
        progress: Progress = no_progress,
    ) -> list[Result]:
        """One result a row, in order. `submission` makes the text of `out` from them.

        For a folder it gives each file's text by name, or None for a file that must not be left from an earlier run.

        `work` and the rows must pickle, and a row's `repr` must tell it from any other. A row that
        cannot be planned gets a result that says why. A ServiceError stops the run; after that or an
        interruption, the same call carries on from the rows already done.
        """
        self._check()
        keys = self._keys(rows, work)
        with Journal(
            self.out / ".journal" if self.files else self.out.with_name(f"{self.out.name}.journal")
        ) as journal:
            done = {index: journal.saved[key] for index, key in enumerate(keys) if key in journal.saved}
            task = f"Planning ({len(done)} done earlier)" if done else "Planning"
            progress(task, len(done), len(rows))
            waiting = {index: row for index, row in enumerate(rows) if index not in done}
            with closing(answers(partial(_attempt, work, self.options), waiting, self.workers, self.ray)) as arriving:
                for index, (result, lasting) in arriving:
                    done[index] = result
                    if lasting:
                        journal.add(keys[index], result)
                    progress(task, len(done), len(rows))
            results = [done[index] for index in range(len(rows))]
            if self.results:
                write_whole(self.results, "".join(f"{result.model_dump_json()}\n" for result in results))
            self._write(submission(results))
            journal.finish()
        return results

    def _write(self, written: str | Mapping[str, str | None]) -> None:
        if isinstance(written, str):
            write_whole(self.out, written)
            return
        for name, text in written.items():
            if text is None:
                (self.out / name).unlink(missing_ok=True)
            else:
                write_whole(self.out / name, text)

    def _check(self) -> None:
        if self.workers < 1:
            raise InputError(f"--workers must be at least 1, not {self.workers}.")
        taken = [Path(path).resolve() for path in (*self.reads, self.options["data"]) if path]
        for path in filter(None, (self.out, self.results)):
            is_folder = self.files and path is self.out
            if is_folder and path.is_file():
                raise InputError(f"{path} is a file. Name a folder to write into.")
            if path.is_dir() and not is_folder:
                raise InputError(f"{path} is a folder. Name a file to write.")
            if path.resolve() in taken:
                raise InputError(f"{path} is already one of this run's files. Write to another.")
            taken.append(path.resolve())
            try:
                (path if is_folder else path.parent).mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise InputError(f"Cannot write {path}: {error.strerror}.") from error

    def _keys(self, rows: Sequence[BatchRow], work: Callable[[BatchRow, Options], Result]) -> list[str]:
        pack = Path(self.options["data"]).stat()
        endpoint = os.environ.get("OPENAI_BASE_URL") if self.options.get("model") else None
        name = getattr(work, "__qualname__", None) or repr(work)
        facts = [metadata.version("triflow-graph"), name, dict(self.options), pack.st_mtime_ns, pack.st_size, endpoint]
        settings = json.dumps(facts, sort_keys=True, default=repr)
        return [digest(f"{settings}\n{index}\n{row!r}") for index, row in enumerate(rows)]


def _attempt(work: Callable[[BatchRow, Options], Result], options: Options, row: BatchRow) -> tuple[Result, bool]:
    """The row's result, and whether a later run may reuse it."""
    about = {"policy": options["policy"], "agents": options.get("model") or "rules"}
    try:
        return work(row, options), True
    except ServiceError:
        raise
    except InputError as error:
        return Result(status="needs_input", message=str(error), **about), True
    except Exception as error:  # noqa: BLE001 - the fault is reported in this row's result, and the others go on
        message = f"Planning stopped on an internal error ({type(error).__name__}: {error})."
        return Result(status="search_limit", message=message, **about), False
