"""The days of a trip that has begun. The solver plans only what is left, and the past is put back in front of it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from triflow_graph.domain.clock import wall_minute
from triflow_graph.domain.itinerary import Day, Item, Itinerary
from triflow_graph.domain.progress import Progress
from triflow_graph.domain.rules.ways import ways_in
from triflow_graph.domain.trip import Trip

if TYPE_CHECKING:
    from triflow_graph.solver.days.blocks import Block


def what_is_left(block: "Block", trip: Trip, progress: Progress, legs: tuple[int | None, int | None]) -> "Block":
    """`legs` are the clock minutes at which the legs to and from the block leave, if they do so on its day."""
    date, (inbound, outbound) = trip.dates[block.day], legs
    if date < progress.today or (outbound is not None and progress.has_left(date, outbound)):
        return replace(block, start=None, end=None)  # no stop can start in the past, so it stays empty
    is_yet_to_come = inbound is not None and not progress.has_left(date, inbound)
    if date > progress.today or is_yet_to_come or not block.in_town:
        return block
    free = progress.free_minute(date)
    if trip.position is None:
        return replace(block, opens=max(block.opens, free))
    opens = free if block.arrives else max(block.opens, free)
    # A party that is late for its train has less time to spare at the station.
    closes = max(block.closes, free + trip.hop(trip.position, block.end).minutes)
    so_far = Day(date=date, items=progress.items_on(date))
    ways = ways_in(Itinerary.of([so_far], trip.currency), trip, so_far, terminals=True)
    walked = sum(way.km for way in ways if way.mode == "walk")
    return replace(block, start=trip.position, opens=opens, closes=closes, arrives=False, walked_km=walked)


def after_the_past(planned: Itinerary, progress: Progress) -> Itinerary:
    """The past as it was, and then what was planned from now on."""
    return Itinerary.of((_joined(day, progress) for day in planned.days), planned.currency)


def _joined(day: Day, progress: Progress) -> Day:
    if day.date > progress.today:
        return day
    past = [_until_setting_out(item, day, progress) for item in progress.items_on(day.date)]
    if day.date < progress.today:
        return Day(date=day.date, items=tuple(past))
    ahead = [
        item for item in day.items if item.start and not progress.has_left(day.date, wall_minute(item.start, day.date))
    ]
    is_in_for_the_night = any(item.kind == "stay" for item in past)
    if is_in_for_the_night and all(item.kind in ("stay", "transfer") for item in ahead):
        return Day(date=day.date, items=tuple(past))
    return Day(date=day.date, items=(*(item for item in past if item.kind != "stay"), *ahead))


def _until_setting_out(item: Item, planned: Day, progress: Progress) -> Item:
    """A night that is not yet over ends when the new plan leaves the lodging."""
    is_tonight = item.kind == "stay" and item.end and item.end.replace(tzinfo=None) > progress.now
    nights = planned.of_kind("stay")
    return item.model_copy(update={"end": nights[0].end}) if is_tonight and nights else item
