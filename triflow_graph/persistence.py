"""Keeps threads in SQLite or PostgreSQL, through LangGraph's own checkpointers."""

import asyncio
import copy
import os
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, cast

from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.types import Checkpointer

import triflow_graph.state  # noqa: F401  (defines every record that a checkpoint holds)
from triflow_graph.domain.record import Record
from triflow_graph.errors import InputError, ServiceError

Saver = BaseCheckpointSaver[Any]

_SETUP_LOCK = 0x7472666C  # any number that every process agrees on
_BUSY_SECONDS = 30


def _own_types(base: type[Record] = Record) -> list[type[Record]]:
    return [one for kind in base.__subclasses__() for one in (kind, *_own_types(kind))]


def admitting_own_types(checkpointer: Checkpointer) -> Checkpointer:
    """The same storage, set to read TriFlow's records back without a warning."""
    if not isinstance(checkpointer, BaseCheckpointSaver):
        return checkpointer
    own = _own_types()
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
    where = os.fspath(location or default_store())
    scheme, is_url, rest = where.partition("://")
    if is_url and scheme not in ("postgres", "postgresql", "sqlite"):
        raise InputError(f"A store is a SQLite path or a postgresql:// URL, not a {scheme}:// one.")
    if is_url and scheme != "sqlite":
        opened = _postgres(where)
    else:
        opened = _sqlite(Path(rest.removeprefix("/") if is_url else where).expanduser())
    with opened as saver:
        yield cast(Saver, admitting_own_types(saver))


@contextmanager
def _sqlite(path: Path) -> Iterator[Saver]:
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
            saver = SqliteStore(connection)
            saver.setup()
            yield saver
    except sqlite3.Error as error:
        raise InputError(f"Cannot use {path} as a store of threads: {error}.") from error


@contextmanager
def _postgres(url: str) -> Iterator[Saver]:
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
            # Polled, since a session that waits on the lock would block the holder's CREATE INDEX CONCURRENTLY.
            while connection.execute("SELECT pg_try_advisory_lock(%s) AS won", [_SETUP_LOCK]).fetchone() != {
                "won": True
            }:
                time.sleep(0.05)
            saver.setup()
            connection.execute("SELECT pg_advisory_unlock(%s)", [_SETUP_LOCK])
            yield saver
    except psycopg.Error as error:
        raise ServiceError(f"The PostgreSQL store failed: {' '.join(str(error).split())}") from error
