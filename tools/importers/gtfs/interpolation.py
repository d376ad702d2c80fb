"""Times for the stops that a timetable leaves untimed."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from triflow_graph.domain.places import Point, km_between

Times = tuple[int, int]  # the seconds of arrival and of departure


def interpolated(points: Sequence[Point], times: Sequence[Times | None]) -> list[Times | None]:
    """A trip's times, with those between two timed stops set by distance; evenly, if a position is unknown."""
    filled = list(times)
    timed = [(index, known) for index, known in enumerate(times) if known]
    for (first, (_, leaves)), (last, (arrives, _)) in pairwise(timed):
        hops = [km_between(here, there) or 0.0 for here, there in pairwise(points[first : last + 1])]
        if not all(hops):
            hops = [1.0] * len(hops)
        for index, covered in enumerate(accumulate(hops[:-1]), first + 1):
            passes = leaves + round((arrives - leaves) * covered / sum(hops))
            filled[index] = (passes, passes)
    return filled
