"""Keeps threads in SQLite or PostgreSQL, through LangGraph's own checkpointers."""

import asyncio
import copy
import hashlib
import math
import os
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.types import Checkpointer

from triflow_graph.domain.record import Record
from triflow_graph.errors import InputError, ServiceError
from triflow_graph.state import CheckInput, TripInput  # which also defines every record that a checkpoint holds

if TYPE_CHECKING:
    from psycopg import Connection

Saver = BaseCheckpointSaver[Any]

_SETUP_LOCK = 0x7472666C  # any number that every process agrees on
_BUSY_SECONDS = 30
_TURN_SECONDS = 120  # how long a message waits for the one before it


def _own_types(base: type[Record] = Record) -> list[type[Record]]:
    return [one for kind in base.__subclasses__() for one in (kind, *_own_types(kind))]


def admitting_own_types(checkpointer: Checkpointer) -> Checkpointer:
    """The same storage, set to read TriFlow's records back without a warning."""
    if not isinstance(checkpointer, BaseCheckpointSaver):
        return checkpointer
    own: list[type] = [*_own_types(), TripInput, CheckInput]  # a thread's first checkpoint holds its input
    admitting = checkpointer.with_allowlist([(kind.__module__, kind.__name__) for kind in own])
    serde = admitting.serde
    # LangGraph's default takes any type, warns of each, and ignores additions to its list.
    if type(serde) is JsonPlusSerializer and serde.with_msgpack_allowlist([Record]) is serde:
        admitting = copy.copy(admitting)
        admitting.serde = JsonPlusSerializer(pickle_fallback=serde.pickle_fallback, allowed_msgpack_modules=own)
    return admitting


class _AlsoAsync(Saver):
    """Serves a blocking checkpointer's async methods from a thread, so one store suits `invoke` and `ainvoke`."""

    async def aget_tuple(self, *args: Any, **kwargs: Any) -> CheckpointTuple | None:
        return await asyncio.to_thread(self.get_tuple, *args, **kwargs)

    async def alist(self, *args: Any, **kwargs: Any) -> AsyncIterator[CheckpointTuple]:
        for saved in await asyncio.to_thread(lambda: [*self.list(*args, **kwargs)]):
            yield saved

    async def aput(self, *args: Any, **kwargs: Any) -> Any:
        return await asyncio.to_thread(self.put, *args, **kwargs)

    async def aput_writes(self, *args: Any, **kwargs: Any) -> None:
        await asyncio.to_thread(self.put_writes, *args, **kwargs)

    async def adelete_thread(self, thread_id: str) -> None:
        await asyncio.to_thread(self.delete_thread, thread_id)


def default_store() -> str:
    home = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state")
    return os.environ.get("TRIFLOW_STORE") or str(home / "triflow" / "threads.sqlite")


@contextmanager
def open_store(location: str | Path | None = None) -> Iterator[Saver]:
    """A checkpointer for `build_graph`, at a SQLite path or a postgresql:// URL. It works sync and async.

    The default is TRIFLOW_STORE, or else triflow/threads.sqlite in the user's state folder.
    Raises InputError for a store that cannot be used, and ServiceError if PostgreSQL fails.
    """
    with _open(location, None) as saver:
        yield saver


def open_thread(location: str | Path | None, thread: str) -> AbstractContextManager[Saver]:
    """As `open_store`, once no other caller has the thread open. A process that dies lets go of it."""
    return _open(location, thread)


def _digest(thread: str) -> bytes:
    return hashlib.sha256(thread.encode(errors="replace")).digest()[:8]


def _still_busy(thread: str) -> InputError:
    return InputError(
        f"The thread {thread!r} is still busy with another message. This one was not taken: send it again."
    )


@contextmanager
def _open(location: str | Path | None, thread: str | None) -> Iterator[Saver]:
    where = os.fspath(location or default_store())
    scheme, is_url, rest = where.partition("://")
    if is_url and scheme not in ("postgres", "postgresql", "sqlite"):
        raise InputError(f"A store is a SQLite path or a postgresql:// URL, not a {scheme}:// one.")
    if is_url and scheme != "sqlite":
        opened = _postgres(where, thread)
    else:
        opened = _sqlite(Path(rest.removeprefix("/") if is_url else where).expanduser(), thread)
    with opened as saver:
        yield cast(Saver, admitting_own_types(saver))


@contextmanager
def _turn_in_file(store: Path, thread: str) -> Iterator[None]:
    from filelock import FileLock, Timeout

    store = store.resolve()
    lock = FileLock(store.with_name(f".{store.name}.{_digest(thread).hex()}.lock"))
    try:
        lock.acquire(_TURN_SECONDS)
    except Timeout:
        raise _still_busy(thread) from None
    except OSError as error:
        raise InputError(f"Cannot use {store} as a store of threads: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _sqlite(path: Path, thread: str | None) -> Iterator[Saver]:
    from langgraph.checkpoint.sqlite import SqliteSaver

    class SqliteStore(_AlsoAsync, SqliteSaver):
        pass

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the store {path}: {error.strerror}.") from error
    try:
        with closing(sqlite3.connect(path, check_same_thread=False, timeout=_BUSY_SECONDS)) as connection:
            if connection.execute("PRAGMA application_id").fetchone()[0]:
                raise InputError(f"{path} is a pack or another program's file, not a store of threads.")
            with _turn_in_file(path, thread) if thread else nullcontext():
                saver = SqliteStore(connection)
                saver.setup()
                yield saver
    except sqlite3.Error as error:
        raise InputError(f"Cannot use {path} as a store of threads: {error}.") from error


def _took_lock(connection: "Connection[dict[str, Any]]", key: int, seconds: float) -> bool:
    """Polled, since a session that waits on a lock would block another's CREATE INDEX CONCURRENTLY."""
    deadline = time.monotonic() + seconds
    while connection.execute("SELECT pg_try_advisory_lock(%s) AS won", [key]).fetchone() != {"won": True}:
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


@contextmanager
def _postgres(url: str, thread: str | None) -> Iterator[Saver]:
    try:
        import psycopg
        from langgraph.checkpoint.postgres import PostgresSaver
        from psycopg.rows import dict_row
    except ImportError as error:
        raise InputError(
            "A PostgreSQL store needs the postgres extra: pip install 'triflow-graph[postgres]'"
        ) from error

    class PostgresStore(_AlsoAsync, PostgresSaver):
        pass

    try:
        options: dict[str, Any] = {"connect_timeout": 10, **psycopg.conninfo.conninfo_to_dict(url)}
    except psycopg.Error:
        # The driver's message would quote the URL, password and all.
        raise InputError("The store's URL is malformed. Write postgresql://USER:PASSWORD@HOST/DATABASE.") from None
    try:
        with psycopg.connect(autocommit=True, prepare_threshold=0, row_factory=dict_row, **options) as connection:
            saver = PostgresStore(connection)
            _took_lock(connection, _SETUP_LOCK, math.inf)
            saver.setup()
            connection.execute("SELECT pg_advisory_unlock(%s)", [_SETUP_LOCK])
            # This lock ends with the connection.
            if thread and not _took_lock(connection, int.from_bytes(_digest(thread), signed=True), _TURN_SECONDS):
                raise _still_busy(thread)
            yield saver
    except psycopg.Error as error:
        raise ServiceError(f"The PostgreSQL store failed: {' '.join(str(error).split())}") from error
