"""A day's order on the clock: the typical travel times that shaped it give way to the rides that really run."""

from collections.abc import Sequence
from typing import NamedTuple

from triflow_graph.domain.clock import instant, minute_of, wall_minute
from triflow_graph.domain.hops import NO_SERVICE, Hop, ride_over
from triflow_graph.domain.openings import OPEN_AIR, starts_at_opening
from triflow_graph.domain.places import Place, Point
from triflow_graph.solver.days.model import DayModel, Node

_MORNING = 10 * 60
_STEP = 5  # minutes between the times at which setting out is tried
_WORTH_A_LATER_RIDE = 10  # minutes to spare
_EARLIEST_TRIED = 90  # minutes before the typical time to set out
_MOST_CUT, _CUT_SHARE = 10, 4  # a stop may lose so many minutes, and this part of its length, to catch a ride
_LEAST_AT_RECEPTION = 5
_UNHURRIED = 60  # minutes


class TimedHop(NamedTuple):
    """A hop that begins at a clock minute."""

    leaves: int
    hop: Hop

    @property
    def arrives(self) -> int:
        return self.leaves + self.hop.minutes


class DayTimes(NamedTuple):
    """`ways` lead to each stop and then to the day's end."""

    with_bags: TimedHop | None
    ways: list[TimedHop]
    starts: list[int]
    ends: list[int]


class _Gap(NamedTuple):
    """Two points of the day, and the typical hop between them."""

    start: Point | None
    end: Point | None
    typical: Hop


def day_times(model: DayModel, nodes: Sequence[Node], wanted: Sequence[int | None]) -> DayTimes:
    """For an order that is feasible on typical times. It stays so, if need be by a ride outside the timetable."""
    return _Clock(model, nodes, wanted).times()


class _Clock:
    def __init__(self, model: DayModel, nodes: Sequence[Node], wanted: Sequence[int | None]) -> None:
        self.model, self.nodes, self.wanted, self.block, self.trip = model, nodes, wanted, model.block, model.trip
        points = [self.block.start, *(node.point for node in nodes), self.block.end]
        self.gaps = [
            _Gap(*gap) for gap in zip(points, points[1:], (link.hop for link in model.links(nodes)), strict=False)
        ]
        gate = self.block.came_from
        self.bags = _Gap(gate.point, self.block.start, model.with_bags.hop) if gate else None
        hops = [gap.typical for gap in (*self.gaps, self.bags) if gap]
        self.ridden = sum(hop.mode == "transit" for hop in hops)

    def times(self) -> DayTimes:
        """As early as may be, and then with each way put off until it is needed."""
        times = (self.ridden and self._forward(None)) or self._forward(self.model.latest_starts(self.nodes))
        if not times:
            raise ValueError("the stops cannot be made in this order")
        block, ways = self.block, times.ways
        for index, start in enumerate(times.starts):
            is_from_terminal = index == 0 and block.arrives and not block.came_from
            if not is_from_terminal:
                ways[index] = self._put_off(self.gaps[index], ways[index], self._due(index, ways[index], start))
        if block.departs and self.nodes:
            ways[-1] = self._put_off(self.gaps[-1], ways[-1], self._due(-1, ways[-1], block.closes))
        for index, node in enumerate(self.nodes):
            if more := self._more_time(node, times.starts[index]):
                times.ends[index] = max(
                    times.ends[index], min(times.ends[index] + more, ways[index + 1].leaves // 5 * 5)
                )
        return times

    def _due(self, index: int, soonest: TimedHop, start: int) -> int:
        """When to arrive: before a fixed time, by as much of its margin as the day has room for."""
        margin = (*self.nodes, self.model.last)[index].margin
        if not margin:
            return start
        earliest = soonest.arrives
        if not_before := self.trip.request.not_before:
            earliest = max(earliest, minute_of(not_before) + soonest.hop.minutes)
        return min(start, max(earliest, start - margin))

    def _more_time(self, node: Node, start: int) -> int:
        """What a theme park or an estimated short visit may take from the wait after it, if it was asked for."""
        trip, place = self.trip, node.point
        if not (
            node.is_visit and trip.policy.minds_comfort and isinstance(place, Place) and place.id in trip.requested
        ):
            return 0
        is_timed = any(place.id in term.ids and term.minutes for term in self.model.problem.timings)
        until_closing = max((last - start for first, last in node.starts if first <= start), default=0)
        if not is_timed and starts_at_opening(trip, place, node.minutes):
            return until_closing
        if is_timed or place.id in trip.booked or place.visit_minutes or place.category in OPEN_AIR:
            return 0
        if (lunch := self.model.free_lunch) and lunch.earliest - _UNHURRIED <= start + node.minutes <= lunch.latest:
            return 0  # the wait is for lunch
        return max(0, min(_UNHURRIED - node.minutes, until_closing))

    def _forward(self, latest: list[int] | None) -> DayTimes | None:
        """With `latest`, each stop is reached by its minute there whatever runs. Without, None if a door has shut."""
        block, with_bags, now = self.block, None, self.block.opens
        if self.bags and block.came_from:
            due = None if latest is None else now - _LEAST_AT_RECEPTION
            with_bags = self._first(self.bags, block.came_from.minute, due)
            now = max(now, with_bags.arrives + _LEAST_AT_RECEPTION)
        times = DayTimes(with_bags, [], [], [])
        for index, node in enumerate(self.nodes):
            due = None if latest is None else latest[index]
            arrives = self._go_on(times, now, due)
            if (start := node.start_after(arrives)) is None:
                return None
            if (wish := self.wanted[index]) is not None:
                delayed = node.start_after(max(arrives, wish))
                start = delayed if delayed is not None and (due is None or delayed <= due) else start
            now = start + node.minutes
            times.starts.append(start)
            times.ends.append(now)
        if not self.nodes:
            times.ways.append(self._only_way(now))
        elif self._go_on(times, now, None if latest is None else block.closes) > block.closes and latest is None:
            return None
        return times

    def _go_on(self, times: DayTimes, now: int, due: int | None) -> int:
        """Adds the next way, and returns its arrival. The stop before is left a little early if that saves a ride."""
        gap = self.gaps[len(times.ways)]
        way = self._first(gap, now, due)
        if way.hop.mode == "ride" and gap.typical.mode == "transit" and due is not None and times.ways:
            node = self.nodes[len(times.ways) - 1]
            is_free = not (node.event or (node.point and node.point.id in self.trip.requested))
            spare = min(_MOST_CUT, node.minutes // _CUT_SHARE) // _STEP * _STEP * is_free
            way = self._last(gap, now - spare, due) or way
            times.ends[-1] = min(now, way.leaves)
        times.ways.append(way)
        return way.arrives

    def _only_way(self, now: int) -> TimedHop:
        """On a day with no stop."""
        block, gap = self.block, self.gaps[0]
        if block.arrives:
            return self._first(gap, now, block.closes)
        if block.departs:
            return self._last(gap, 0, block.closes) or self._estimate(
                gap, block.closes - gap.typical.minutes, block.closes
            )
        return self._first(gap, max(now, _MORNING), None)

    def _first(self, gap: _Gap, ready: int, due: int | None) -> TimedHop:
        """The way for a party that is ready then. It arrives by `due` if the typical hop would."""
        way = self._by_timetable(gap, ready)
        if way and (due is None or way.arrives <= due or gap.typical.mode != "transit"):
            return way
        return self._estimate(gap, ready, due)

    def _last(self, gap: _Gap, ready: int, due: int) -> TimedHop | None:
        """A late way that arrives in time."""
        if gap.typical.mode != "transit":
            return TimedHop(due - gap.typical.minutes, gap.typical)
        usual = max(ready, due - gap.typical.minutes)
        for minute in (*range(usual, max(ready, usual - _EARLIEST_TRIED), -_STEP), max(ready, usual - _EARLIEST_TRIED)):
            way = self._by_timetable(gap, minute)
            if way and way.arrives <= due:
                return way
        return None

    def _put_off(self, gap: _Gap, way: TimedHop, due: int) -> TimedHop:
        if way.hop.mode == "transit" and due - way.arrives < _WORTH_A_LATER_RIDE:
            return way
        later = self._last(gap, way.leaves, due) or way
        return later if later.hop.mode == "transit" else later._replace(leaves=due - later.hop.minutes)

    def _by_timetable(self, gap: _Gap, ready: int) -> TimedHop | None:
        """None if nothing runs, or if it would break a limit that the typical hop keeps."""
        if gap.typical.mode != "transit":
            return TimedHop(ready, gap.typical)
        date = self.trip.dates[self.block.day]
        hop = self.trip.hop(gap.start, gap.end, instant(date, ready, self.trip.world.cities[self.block.city].zone))
        if hop.steps:
            ready = wall_minute(hop.steps[0].start, date)
            hop = hop._replace(minutes=wall_minute(hop.steps[-1].end, date) - ready)
        is_too_long = self.model.is_too_long(hop) and not self.model.is_too_long(gap.typical)
        if hop.mode == "ride" or is_too_long or hop.walked_km > gap.typical.walked_km + self._spare_km():
            return None
        return TimedHop(ready, hop)

    def _spare_km(self) -> float:
        """How much more walking each ride may bring than was allowed for."""
        if self.model.walk_km is None:
            return float("inf")
        return max(0, self.model.walk_km - sum(gap.typical.walked_km for gap in self.gaps)) / self.ridden

    def _estimate(self, gap: _Gap, ready: int, due: int | None) -> TimedHop:
        ride = ride_over(gap.typical.km or 0)._replace(note=NO_SERVICE)
        if due is not None:
            ride = ride._replace(minutes=min(ride.minutes, max(gap.typical.minutes, due - ready)))
        return TimedHop(ready, ride)
