"""Where in somebody else's day a stop can go, without disturbing the stops around it."""

import datetime as dt
from collections.abc import Iterator, Sequence

from triflow_graph.domain.clock import DAY, instant, minute_of, minutes_between, wall_minute
from triflow_graph.domain.gates import terminal
from triflow_graph.domain.itinerary import Item
from triflow_graph.domain.openings import stop_minutes
from triflow_graph.domain.places import Meal, Place, Point
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.repair.moves import inserted

_VISITING = (8 * 60, 22 * 60)
_EATING: dict[Meal | None, tuple[int, int]] = {"breakfast": (390, 660), "lunch": (690, 930), "dinner": (1050, 1380)}
_ROUGH_MINUTES = {"breakfast": 480, "morning": 600, "lunch": 750, "afternoon": 900, "evening": 1110, "dinner": 1170}
_SHORTEST = 20
_UNSTATED_LENGTH = 45  # of a neighbour that has only a start


def _length(trip: Trip, item: Item, place: Place) -> int:
    if item.start and item.end and item.end > item.start:
        return minutes_between(item.start, item.end)
    return min(60, stop_minutes(trip, place, item.meal if item.meal in trip.policy.meals else None))


def _margin(trip: Trip, neighbour: Item, place: Place, *, follows: bool) -> int:
    """Minutes to leave between the place and the neighbour that it follows or precedes."""
    leg = trip.world.legs.get(neighbour.source or "")
    point: Point | None = trip.world.places.get(neighbour.source or "")
    if leg is None:
        return trip.hop(point, place).minutes if point else 10
    buffers = trip.policy.buffer_after if follows else trip.policy.buffer_before
    return buffers.get(leg.mode, 0) + trip.hop(terminal(trip, leg, "end" if follows else "start"), place).minutes


def _gap(trip: Trip, others: Sequence[Item], position: int, place: Place, date: dt.date) -> tuple[int, int]:
    low, high = 0, 2 * DAY
    if before := next((item for item in reversed(others[:position]) if item.start), None):
        unstated = 0 if before.end else _UNSTATED_LENGTH
        ends = wall_minute(before.end or before.start or dt.datetime.min, date) + unstated
        low = ends + _margin(trip, before, place, follows=True)
    if (after := next((item for item in others[position:] if item.start), None)) and after.start:
        high = wall_minute(after.start, date) - _margin(trip, after, place, follows=False)
    return low, high


def placements(
    trip: Trip, item: Item, others: Sequence[Item], date: dt.date, position: int | None = None
) -> Iterator[tuple[int, list[Item]]]:
    """The day with `item` put among the `others`, each way with its upset in minutes. At `position`, if given."""
    place = trip.world.places[item.source or ""]
    last = sum(other.kind != "stay" for other in others)
    positions = range(last + 1) if position is None else [position]
    if item.start is None:
        for index in reversed(positions):
            yield _out_of_order(item, others, index), inserted(others, index, item)
        return
    wanted, length = wall_minute(item.start, item.start.date()), _length(trip, item, place)
    usual = _EATING.get(item.meal, _VISITING)
    windows = trip.windows(place, date) if trip.policy.real_clock else None
    for index in positions:
        low, high = _gap(trip, others, index, place, date)
        for opens, closes in ((0, DAY),) if windows is None else windows:
            earliest = max(low, opens, min(usual[0], wanted))
            latest = min(high, closes, max(usual[1], wanted + length))
            earliest, latest = earliest + -earliest % 5, latest - latest % 5
            # As long as it was, or in its own slot and a little shorter.
            whole = max(earliest, min(wanted, latest - length))
            for start, end in {
                (whole, min(whole + length, latest)),
                (max(wanted, earliest), min(wanted + length, latest)),
            }:
                if end - start >= min(length, max(_SHORTEST, length // 2)):
                    times = {
                        "start": instant(date, start, item.zone),
                        "end": instant(date, end, item.zone) if item.end else None,
                    }
                    upset = abs(start - wanted) + 2 * (length - end + start) + 30 * _out_of_order(item, others, index)
                    yield upset, inserted(others, index, item.model_copy(update=times))


def _rough_minute(item: Item) -> int | None:
    if item.start:
        return minute_of(item.start)
    return _ROUGH_MINUTES.get(item.meal or item.part or "")


def _out_of_order(item: Item, others: Sequence[Item], index: int) -> int:
    """How many of the others would stand on the wrong side of the item, going by meals and parts of the day."""
    mine = _rough_minute(item) or _ROUGH_MINUTES["afternoon"]
    theirs = [(position, _rough_minute(other)) for position, other in enumerate(others) if other.kind != "stay"]
    return sum(minute > mine if position < index else minute < mine for position, minute in theirs if minute)
