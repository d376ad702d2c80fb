"""What lets a batch survive an interruption: a journal of finished rows."""

import hashlib
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from triflow_graph.domain.result import Result
from triflow_graph.errors import InputError


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()


class Journal:
    """A line for each finished row: a key that stands for the row and the settings, and its result."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.saved: dict[str, Result] = {}

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            try:
                lock = FileLock(self.path.with_name(f".{self.path.name}.lock"), blocking=False)
                stack.enter_context(lock)
                self._stream = stack.enter_context(self.path.open("a+b", buffering=0))
                self._stream.seek(0)
                written = self._stream.read()
                if written and not written.endswith(b"\n"):
                    self._stream.write(b"\n")
            except Timeout as error:
                raise InputError(f"Another run is using {self.path}. Wait for it, or give another --out.") from error
            except OSError as error:
                raise InputError(f"Cannot write {self.path}: {error.strerror}.") from error
            for line in written.splitlines():
                key, _, record = line.partition(b" ")
                with suppress(ValueError):  # a line cut off by a crash: its row is planned again
                    self.saved[key.decode()] = Result.model_validate_json(record)
            self._lock_file, self._held = Path(lock.lock_file), stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    def add(self, key: str, result: Result) -> None:
        try:
            self._stream.write(f"{key} {result.model_dump_json()}\n".encode())
        except OSError as error:
            raise InputError(f"Cannot write {self.path}: {error.strerror}.") from error

    def finish(self) -> None:
        """The outputs are whole, so the next run starts afresh."""
        self._held.close()
        for path in (self.path, self._lock_file):
            with suppress(OSError):
                path.unlink()
