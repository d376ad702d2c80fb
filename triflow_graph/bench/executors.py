"""Where a batch's rows are planned: in this process, in a pool, or on Ray."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from importlib import import_module
from typing import Any, TypeVar

from triflow_graph.errors import InputError, ServiceError

JobInput = TypeVar("JobInput")
JobAnswer = TypeVar("JobAnswer")


def answers(
    work: Callable[[JobInput], JobAnswer], rows: Mapping[int, JobInput], workers: int, ray: str | None
) -> Generator[tuple[int, JobAnswer], None, None]:
    """Each row's index and answer, as they finish."""
    if ray is not None and rows:
        yield from _on_ray(work, rows, ray, workers)
    elif workers > 1 and len(rows) > 1:
        yield from _in_pool(work, rows, workers)
    else:
        yield from ((index, work(row)) for index, row in rows.items())


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _in_pool(
    work: Callable[[JobInput], JobAnswer], rows: Mapping[int, JobInput], workers: int
) -> Generator[tuple[int, JobAnswer], None, None]:
    # Spawned, since a fork would share the pack's connection and the solver's threads.
    pool = ProcessPoolExecutor(min(workers, len(rows)), multiprocessing.get_context("spawn"), _follow_parent)
    try:
        pending = {pool.submit(work, row): index for index, row in rows.items()}
        for future in as_completed(pending):
            yield pending[future], future.result()
    except BrokenExecutor as error:
        raise ServiceError("A worker died, perhaps for lack of memory. Run the command again to carry on.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _call(work: Callable[[JobInput], JobAnswer], row: JobInput) -> JobAnswer:
    return work(row)


def _on_ray(
    work: Callable[[JobInput], JobAnswer], rows: Mapping[int, JobInput], address: str, workers: int
) -> Generator[tuple[int, JobAnswer], None, None]:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    own_cluster: dict[str, Any] = {}
    if address == "local":
        os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # on any system, this keeps Ray to loopback
        own_cluster = {"include_dashboard": False, "num_cpus": workers if workers > 1 else None}
    try:
        ray = import_module("ray")
    except ImportError as error:
        raise InputError("--ray needs Ray. Install it with: pip install 'triflow-graph[ray]'") from error
    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **own_cluster)
    except (OSError, ValueError, RuntimeError, ray.exceptions.RayError) as error:
        raise ServiceError(f"Cannot use the Ray cluster at {address}: {error}") from error
    try:
        remote = ray.remote(_call).remote
        pending = {remote(work, row): index for index, row in rows.items()}
        while pending:
            (ready,), _ = ray.wait(list(pending))
            yield pending.pop(ready), ray.get(ready)
    except ray.exceptions.RayError as error:
        cause = getattr(error, "cause", error)
        raise ServiceError(str(cause) if isinstance(cause, ServiceError) else f"Ray failed: {cause}") from error
    finally:
        ray.shutdown()
