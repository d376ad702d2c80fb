"""Times for the stops that a timetable leaves untimed, or times wrongly."""

from collections import Counter

import numpy as np

from triflow_graph.tools.importers.gtfs.rows import UNTIMED
from triflow_graph.travel.timetable.paths import km_apart
from triflow_graph.travel.timetable.ragged import Array

_DAY_SECONDS = 86_400


def in_time_order(calls: Array, space: Array, mended: Counter[str]) -> Array:
    """A trip's calls, each with both its times, which never run backwards. `mended` counts the calls by what was done.

    `space` has the position of every stop.
    """
    times = np.column_stack((calls["arrives"], calls["departs"]))
    if times[0, 0] != UNTIMED and (np.diff(times.ravel()) >= 0).all():
        return calls
    times = np.where(times == UNTIMED, times[:, ::-1], times)
    timed = np.flatnonzero(times[:, 0] != UNTIMED)
    times[timed] = _past_midnight(times[timed])
    backwards = times[timed, 0] < np.maximum.accumulate(np.concatenate(([0], times[timed[:-1], 1])))
    kept = np.ones(len(calls), dtype=bool)
    kept[timed[backwards]] = False
    mended["backwards"] += int(backwards.sum())
    timed = timed[~backwards]

    inner = np.arange(timed[0], timed[-1] + 1) if len(timed) else timed
    mended["untimed"] += int(kept.sum() - kept[inner].sum())
    inner = inner[kept[inner]]
    mended["interpolated"] += len(inner) - len(timed)
    calls, times = calls[inner], times[inner]
    if len(inner) > len(timed):
        _interpolate(times, space[calls["stop"]])
    calls["arrives"], calls["departs"] = times.T
    return calls


def _past_midnight(times: Array) -> Array:
    """Some feeds go on from 23:58 to 00:03, where they should say 24:03. No departure precedes its arrival."""
    flat = times.ravel()
    days = np.cumsum(np.diff(flat, prepend=flat[:1]) < -_DAY_SECONDS // 2)
    return np.maximum.accumulate((flat + days * _DAY_SECONDS).reshape(-1, 2), axis=1)


def _interpolate(times: Array, points: Array) -> None:
    """Sets the times between two timed stops by distance; evenly, if a position is unknown."""
    timed, hops = np.flatnonzero(times[:, 0] != UNTIMED), km_apart(points[:-1], points[1:])
    for gap in np.flatnonzero(np.diff(timed) > 1):
        first, last = timed[gap : gap + 2]
        lengths = hops[first:last] if (hops[first:last] > 0).all() else np.ones(last - first)
        shares = np.cumsum(lengths[:-1]) / lengths.sum()
        times[first + 1 : last] = np.rint(times[first, 1] + (times[last, 0] - times[first, 1]) * shares)[:, None]
