"""Writes a file whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from triflow_graph.errors import InputError


def draft_beside(target: Path) -> Path:
    """A free name in the target's folder, from where a rename is atomic."""
    return target.with_name(f".triflow-{uuid.uuid4().hex}.part")


@contextmanager
def replacing(target: Path, draft: Path | None = None) -> Iterator[Path]:
    """Gives a path to fill. If the block ends well, that file takes the target's place and mode. Raises OSError."""
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise PermissionError(0, "the file is read-only")
    draft = draft or draft_beside(target)
    try:
        draft.unlink(missing_ok=True)
        draft.touch()
        if target.exists():
            shutil.copymode(target, draft)
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: str | os.PathLike[str], text: str) -> None:
    """As UTF-8, through any link. Raises InputError."""
    data, given = text.encode("utf-8", errors="replace"), Path(path).expanduser()
    try:
        if given.exists() and not given.is_file():  # a pipe or a device must not be replaced
            given.write_bytes(data)
            return
        with replacing(given.resolve()) as draft:
            draft.write_bytes(data)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error
