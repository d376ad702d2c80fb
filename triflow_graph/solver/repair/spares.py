"""For a governance round: each part of the plan, and what could take its place."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from triflow_graph.domain.dialogue import Edit, Option, Spot
from triflow_graph.domain.places import Meal, PlaceKind, Point
from triflow_graph.solver.days.blocks import Block, draft_blocks, draft_passages
from triflow_graph.solver.draft import Draft, Stay, Stop, first_days
from triflow_graph.solver.gains import SAME_KIND_PENALTY
from triflow_graph.solver.geography import Floats, penalties, places_of
from triflow_graph.solver.problem import Candidate, Problem
from triflow_graph.solver.repair.edits import EditError, apply_edits
from triflow_graph.solver.routing.day_trips import parts_of_stay
from triflow_graph.solver.steps.offers import is_within_caps, passage_label, place_label, place_option

_BEST = 2
_SHELF = 300


def find_spots(problem: Problem, draft: Draft) -> tuple[Spot, ...]:
    """Gains allow for travel but not for the clock, so a spare may still be refused."""
    return tuple(_Survey(problem, draft).spots())


def tried(problem: Problem, draft: Draft, spots: Sequence[Spot]) -> tuple[Spot, ...]:
    """The spots, with only those spares that their day has room for. It is worth the time where a model is asked."""

    def fits(spot: Spot, spare: Option) -> bool:
        if spot.current:
            edit = Edit(action="replace", old=spot.current.id, new=spare.id)
        else:
            meal = next((one for one in problem.trip.policy.meals if one == spot.role), None)
            edit = Edit(action="add", new=spare.id, day=spot.day, meal=meal)
        try:
            apply_edits(problem, draft, [edit])
        except (EditError, ValueError):
            return False
        return True

    return tuple(replace(spot, spares=tuple(one for one in spot.spares if fits(spot, one))) for spot in spots)


class _Survey:
    def __init__(self, problem: Problem, draft: Draft) -> None:
        self.problem, self.trip, self.draft = problem, problem.trip, draft
        held = draft.ids()
        self.used = {problem.candidate(stop.place).key for _, stop in draft.stops()}
        self.eaten = {(day, stop.meal) for day, stop in draft.stops()}
        self.unmet = {one for cover in problem.all_covers if len(cover.ids & held) < cover.count for one in cover.ids}
        self.sole_carriers = [c for c in problem.all_covers if 0 < len(c.ids & held) <= c.count]

    def spots(self) -> Iterator[Spot]:
        problem, draft = self.problem, self.draft
        for passage, day in zip(draft_passages(problem, draft), first_days(draft.route), strict=True):
            if passage:
                ways = problem.passages(passage.origin, passage.destination, day)
                # Only legs that take no time from the days around them.
                request = self.trip.request
                spares = [
                    Option(p.id, passage_label(p), p.cost - passage.cost, p.gain - passage.gain)
                    for p in ways
                    if p.id != passage.id
                    and ("drive" in p.modes) == ("drive" in passage.modes)
                    and (p.origin == request.origin or p.due >= passage.due - 60)
                    and (p.destination == request.finish or p.ready <= passage.ready + 60)
                ]
                best = [*sorted(spares, key=lambda s: -s.gain)[:1], *sorted(spares, key=lambda s: s.cost)[:1]]
                current = Option(passage.id, passage_label(passage), passage.cost)
                is_booked = any(leg.id in request.pinned for leg in passage.legs)
                yield Spot(day, "leg", current, tuple(dict.fromkeys(best)), is_booked)
        stays = list(zip(draft.stays, draft_blocks(problem, draft), strict=True))
        for index, (stay, blocks) in enumerate(stays):
            parts = [stays[part] for part in parts_of_stay(draft.route, index) if stays[part][0].lodging]
            if stay.lodging and parts[0] is stays[index]:
                yield self._lodging(stay.lodging, parts)
            yield from self._stops(stay, blocks)

    def _travel(self, origins: Sequence[Point | None], targets: Sequence[Candidate]) -> Floats:
        """As the score counts it: a hop to or from an unknown position costs nothing."""
        matrix = np.zeros((len(origins), len(targets)))
        rows = [i for i, point in enumerate(origins) if point and point.lat is not None]
        if rows and targets:
            known = [c.place.lat is not None for c in targets]
            matrix[rows] = (
                penalties(self.problem, [p for p in origins if p and p.lat is not None], places_of(targets)) * known
            )
        return matrix

    def _spares(
        self,
        shelf: Sequence[Candidate],
        gains: Floats,
        old: Candidate | None,
        nights: int,
        slot: tuple[Meal | None, int] | None,
    ) -> tuple[Option, ...]:
        kept = [c.ids for c in self.sole_carriers if old and old.place.id in c.ids]
        meal = slot[0] if slot else None

        def usable(index: int) -> bool:
            place = shelf[index].place
            free = (
                shelf[index].key not in self.used and shelf[index] is not old and all(place.id in ids for ids in kept)
            )
            free = free and self.problem.ratings.get(place.id, 0) >= 0
            free = free and is_within_caps(self.problem, place, self.problem.cost(shelf[index], meal))
            return free and (slot is None or bool(self.problem.starts(place, *slot)))

        ranked = [index for index in np.argsort(-gains, kind="stable")[:40].tolist() if usable(index)]
        cost = self.problem.cost(old, meal) if old else 0
        dearer_by = {index: self.problem.cost(shelf[index], meal) - cost for index in ranked}
        cheaper = [index for index in ranked if dearer_by[index] < 0]
        chosen = [*ranked[:_BEST], *cheaper[:1], *sorted(cheaper, key=dearer_by.__getitem__)[:1]]
        return tuple(
            Option(shelf[i].place.id, place_label(shelf[i].place), nights * dearer_by[i], float(gains[i]))
            for i in dict.fromkeys(chosen)
        )

    def _gains(self, shelf: Sequence[Candidate], nights: int = 1) -> Floats:
        return np.array(
            [nights * c.gain + self.trip.policy.wish_weight * (c.place.id in self.unmet) for c in shelf], dtype=float
        )

    def _lodging(self, lodging: str, parts: list[tuple[Stay, list[Block]]]) -> Spot:
        """`parts` are the stays that share it, either side of a day trip."""
        old = self.problem.candidate(lodging)
        nights = sum(sum(block.in_town for block in blocks) - 1 for _, blocks in parts)
        days = [day for stay, blocks in parts for day in zip(blocks, stay.days, strict=True)]
        shelf = [old, *self.problem.lodgings(parts[0][0].city, nights)[:_SHELF]]
        neighbours: list[Point | None] = []
        for block, stops in days:
            chain = [block.start, *(self.trip.world.places[stop.place] for stop in stops), block.end]
            neighbours += [near for end, near in (chain[:2], chain[:-3:-1]) if end is old.place and near is not end]
        gains = self._gains(shelf, nights) - self._travel(neighbours, shelf).sum(axis=0)
        spares = self._spares(shelf, gains - gains[0], old, nights, None)
        return Spot(days[0][0].day, "stay", place_option(old, nights), spares, lodging in self.trip.booked)

    def _stops(self, stay: Stay, blocks: list[Block]) -> Iterator[Spot]:
        problem = self.problem
        own = [problem.candidate(stop.place) for stops in stay.days for stop in stops]
        chains = [
            [block.start, *(self.trip.world.places[stop.place] for stop in stops), block.end]
            for block, stops in zip(blocks, stay.days, strict=True)
        ]
        for eating in (False, True):
            kind: PlaceKind = "restaurant" if eating else "sight"
            best = problem.leading(stay.city, kind, self.unmet)
            wanted = [c for c in best[_SHELF:] if c.place.id in self.unmet][:_SHELF] if self.unmet else []
            shelf = list(dict.fromkeys([*(c for c in own if c.place.kind == kind), *best[:_SHELF], *wanted]))
            gains, travel = (self._gains(shelf), self._travel([point for chain in chains for point in chain], shelf))
            row = 0
            for block, stops in zip(blocks, stay.days, strict=True):
                rows, row = travel[row : row + len(stops) + 2], row + len(stops) + 2
                if shelf and block.in_town:
                    yield from self._day(block, stops, eating, shelf, gains, rows)

    def _day(
        self, block: Block, stops: Sequence[Stop], eating: bool, shelf: list[Candidate], gains: Floats, travel: Floats
    ) -> Iterator[Spot]:
        kinds = [self.trip.world.places[stop.place].category for stop in stops if stop.meal is None]
        alike = (
            np.array([kinds.count(c.place.category) if c.place.category else 0 for c in shelf])
            if any(kinds) and not eating
            else 0
        )
        gains = gains - SAME_KIND_PENALTY * alike
        for position, stop in enumerate(stops):
            old = self.problem.candidate(stop.place)
            if (stop.meal is not None) == eating and old in shelf:
                net = gains - travel[position] - travel[position + 2]
                if not eating and old.place.category:
                    net = net + SAME_KIND_PENALTY * np.array([c.place.category == old.place.category for c in shelf])
                spares = self._spares(shelf, net - net[shelf.index(old)], old, 1, (stop.meal, block.day))
                current = replace(place_option(old), cost=self.problem.cost(old, stop.meal))
                yield Spot(block.day, stop.meal or "visit", current, spares, stop.place in self.trip.booked)
        opens, closes = max(block.opens, self.trip.day_bounds[0]), min(block.closes, self.trip.day_bounds[1])
        gaps: list[Meal | None] = []
        if eating:
            meals = self.trip.policy.meals.items()
            gaps += [
                m
                for m, t in meals
                if (block.day, m) not in self.eaten and opens < t.latest and t.earliest + t.minutes < closes
            ]
        elif len(kinds) < self.problem.most_sights and min(closes, self.trip.policy.sights_end) - opens > 100 * (
            len(stops) + 1
        ):
            gaps.append(None)
        for meal in gaps:
            detour = (travel[:-1] + travel[1:]).min(axis=0) * 0.7
            yield Spot(
                block.day, meal or "visit", None, self._spares(shelf, gains - detour, None, 1, (meal, block.day))
            )
