"""Where in somebody else's day a stop can go, and how long it should have there."""

import datetime as dt
from collections.abc import Container, Iterator, Sequence

from triflow_graph.domain.clock import DAY, instant, minute_of, minutes_between, wall_minute
from triflow_graph.domain.gates import terminal
from triflow_graph.domain.itinerary import Item
from triflow_graph.domain.openings import stop_minutes
from triflow_graph.domain.places import Meal, Place, Point
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.repair.moves import inserted

GRACE_MINUTES = 5  # to be short by no more than this is tight, and not wrong

_VISITING = (8 * 60, 22 * 60)
_EATING: dict[Meal | None, tuple[int, int]] = {"breakfast": (390, 660), "lunch": (690, 930), "dinner": (1050, 1380)}
_ROUGH_MINUTES = {"breakfast": 480, "morning": 600, "lunch": 750, "afternoon": 900, "evening": 1110, "dinner": 1170}
_SHORTEST_INDOORS = 25
_SNACK_MINUTES = 30
_UNKNOWN_HOP_MINUTES = 10
_UNKNOWN_STOP_MINUTES = 90
_LONGEST_UNKNOWN_STOP = 210


def _usual_minutes(trip: Trip, place: Place, meal: Meal | None) -> int:
    if meal in trip.policy.meals:
        return stop_minutes(trip, place, meal)
    return _SNACK_MINUTES if meal or place.kind == "restaurant" else stop_minutes(trip, place, None)


def least_minutes(trip: Trip, place: Place, meal: Meal | None) -> int:
    """Any less is a rush: three tenths of the usual stay, and more of a short one behind a door."""
    usual = _usual_minutes(trip, place, meal)
    has_a_door = place.kind == "sight" and meal is None and bool(place.hours) and place.hours != "24/7"
    return round(max(0.3 * usual, min(usual / 2, _SHORTEST_INDOORS) if has_a_door else 0))


def fair_minutes(trip: Trip, place: Place, meal: Meal | None) -> int:
    """What a repair gives a stop: the usual stay, or three quarters of one that is over an hour."""
    usual = _usual_minutes(trip, place, meal)
    return min(usual, max(60, _on_the_five(round(0.75 * usual))))


def _on_the_five(minute: int) -> int:
    return minute + -minute % 5


class DaySlots:
    """The arithmetic of one day of a plan, in minutes from its start. `date` is the day's."""

    def __init__(self, trip: Trip, date: dt.date) -> None:
        self._trip, self._date = trip, date

    def placements(self, item: Item, others: Sequence[Item], at: int | None = None) -> Iterator[tuple[int, list[Item]]]:
        """The day with `item` among the `others`, each way with its upset in minutes. `at` fixes its position.

        Later stops are put back to make room, and none is cut short.
        """
        positions = range(sum(other.kind != "stay" for other in others) + 1) if at is None else [at]
        if item.start is None:
            for index in reversed(positions):
                yield _out_of_order(item, others, index), inserted(others, index, item)
            return
        wanted = minute_of(item.start)
        sets_out = min((self._start(other) for other in others if other.start), default=wanted)
        for index in positions:
            for start in self._starts(item, others, index):
                placed = self._at(item, start, self._length(item))
                if made := self._with_room_after(placed, others[index:]):
                    delay, later = made
                    upset = abs(start - wanted) + 2 * delay + 30 * _out_of_order(placed, others, index)
                    upset += 3 * max(0, min(sets_out, wanted) - start)  # the party may not be in town yet
                    yield upset, [*others[:index], placed, *later]

    def spread(self, items: Sequence[Item], rushed: Container[str | None]) -> list[Item]:
        """The same order, with a fair time for each of the `rushed` sources, as far as later stops can be put back."""
        day = list(items)
        for index in range(len(day)):
            item = day[index]
            if item.start and item.source and item.source in rushed and item.kind in ("visit", "meal"):
                whole = self._at(item, self._start(item), self._length(item))
                if made := self._with_room_after(whole, day[index + 1 :]):
                    day[index:] = [whole, *made[1]]
        return day

    def _place(self, item: Item) -> Place | None:
        return self._trip.world.places.get(item.source or "")

    def _start(self, item: Item) -> int:
        return wall_minute(item.start, self._date) if item.start else 0

    def _at(self, item: Item, start: int, length: int) -> Item:
        end = instant(self._date, start + length, item.zone) if item.end else None
        return item.model_copy(update={"start": instant(self._date, start, item.zone), "end": end})

    def _length(self, item: Item) -> int:
        """For a stop that is being placed: as long as it was, and no less than is fair."""
        place = self._place(item)
        fair = fair_minutes(self._trip, place, item.meal) if place else 0
        return max(fair, minutes_between(item.start, item.end)) if item.start and item.end else fair

    def _keeps(self, item: Item, following: Item | None) -> int:
        """The minutes that a stop keeps for itself. One that the data lacks keeps most of what its author gave it."""
        if item.start and item.end:
            return max(0, wall_minute(item.end, self._date) - self._start(item))
        if item.kind == "leg" or self._place(item):
            return self._length(item)
        if following is None:
            return _UNKNOWN_STOP_MINUTES
        given = self._start(following) - self._start(item) - _UNKNOWN_HOP_MINUTES
        most = 0 if item.kind == "meal" else min(round(0.8 * given), _LONGEST_UNKNOWN_STOP)
        return max(0, min(given, max(_UNKNOWN_STOP_MINUTES, most)))

    def _way(self, before: Item, after: Item) -> int:
        trip, policy = self._trip, self._trip.policy
        arrived, leaving = (trip.world.legs.get(item.source or "") for item in (before, after))
        start: Point | None = terminal(trip, arrived, "end") if arrived else self._place(before)
        end: Point | None = terminal(trip, leaving, "start") if leaving else self._place(after)
        waits = policy.buffer_after.get(arrived.mode, 0) if arrived else 0
        waits += policy.buffer_before.get(leaving.mode, 0) if leaving else 0
        return waits + (trip.hop(start, end).minutes if start and end else _UNKNOWN_HOP_MINUTES)

    def _untimed_minutes(self, items: Sequence[Item]) -> int:
        """For the stops that share a line, and so a time, with the one before them."""
        return sum(self._length(item) for item in items if item.start is None and item.kind == "visit")

    def _starts(self, item: Item, others: Sequence[Item], index: int) -> set[int]:
        """In each spell of opening: the earliest start that the stop before allows, and the nearest to its own."""
        place, wanted, length = self._place(item), minute_of(item.start or dt.time()), self._length(item)
        low = 0
        if earlier := [n for n in range(index) if others[n].start]:
            before, following = others[earlier[-1]], next((one for one in others[index:] if one.start), None)
            low = self._start(before) + self._keeps(before, following) + self._way(before, item)
            low += self._untimed_minutes(others[earlier[-1] : index])
        windows = self._trip.windows(place, self._date) if place and self._trip.policy.real_clock else None
        first, last = _EATING.get(item.meal, _VISITING)
        starts = set()
        for opens, closes in ((0, DAY),) if windows is None else windows:
            earliest = _on_the_five(max(low, opens, min(first, wanted)))
            latest = min(closes, max(last, wanted + length)) - length
            if earliest <= latest:
                starts |= {earliest, max(earliest, min(wanted, latest - latest % 5))}
        return starts

    def _with_room_after(self, item: Item, later: Sequence[Item]) -> tuple[int, list[Item]] | None:
        """The later stops, put back as far as they must be, and the sum of their delays. None if one cannot be."""
        moved, delays = list(later), 0
        timed = [n for n, one in enumerate(later) if one.start and one.kind != "stay"]
        if not timed:
            return 0, moved
        ready = self._start(item) + self._length(item) + self._way(item, later[timed[0]])
        ready += self._untimed_minutes(later[: timed[0]])
        for index, next_index in zip(timed, [*timed[1:], None], strict=True):
            stop, following = later[index], None if next_index is None else later[next_index]
            start = _on_the_five(ready)
            if ready <= self._start(stop):
                break
            keeps = self._keeps(stop, following)
            if (
                stop.kind not in ("visit", "meal")
                or stop.pinned
                or start + keeps > _EATING.get(stop.meal, _VISITING)[1]
            ):
                return None
            moved[index], delays = self._at(stop, start, keeps), delays + start - self._start(stop)
            if following:
                needs = keeps + self._way(stop, following) + self._untimed_minutes(later[index:next_index])
                ready = start + min(needs, self._start(following) - self._start(stop))
        return delays, moved


def _rough_minute(item: Item) -> int | None:
    if item.start:
        return minute_of(item.start)
    return _ROUGH_MINUTES.get(item.meal or item.part or "")


def _out_of_order(item: Item, others: Sequence[Item], index: int) -> int:
    """How many of the others would stand on the wrong side of the item, going by meals and parts of the day."""
    mine = _rough_minute(item) or _ROUGH_MINUTES["afternoon"]
    theirs = [(position, _rough_minute(other)) for position, other in enumerate(others) if other.kind != "stay"]
    return sum(minute > mine if position < index else minute < mine for position, minute in theirs if minute)
