"""The verdict on names that the data lacks: wrong, or only something that the data cannot say."""

from triflow_graph.checking.coverage import gap_in_cover, gap_in_script, is_nearly_named, near_matches
from triflow_graph.checking.eased import Eased
from triflow_graph.checking.findings import Placed, check_of, placed_items
from triflow_graph.checking.vocabulary import ROW_KINDS
from triflow_graph.constraints.base import Constraint
from triflow_graph.domain.itinerary import Annotation, Check, Item, ItemKind, Itinerary, Level
from triflow_graph.domain.trip import Trip
from triflow_graph.text.lists import joined

Judgement = tuple[Level, str, str]  # with the problem and the advice


class OnlyKnownPlaces(Eased):
    """A `strict` rule fails every unknown place, however little of the city the data covers."""

    def __init__(self, rule: Constraint, trip: Trip, *, strict: bool) -> None:
        super().__init__(rule)
        self._trip, self._strict = trip, strict
        self._judged: dict[tuple[str, ItemKind, str | None, bool], Judgement] = {}

    def blames(self, item: Item, check: Check) -> bool:
        if item.kind in ROW_KINDS and not item.source:
            return self._unknown(item)[0] == "fail"
        return item.kind != "event" and not item.unidentified and self.rule.blames(item, check)

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        findings, blamed = [], []
        for placed in placed_items(itinerary):
            if finding := self._finding(placed, itinerary):
                findings.append(finding)
                blamed.append(placed.item.source)
        return check_of(self.name, findings, self.on_only((), itinerary.days[0].date, trip), blamed)

    def _finding(self, placed: Placed, itinerary: Itinerary) -> Annotation | None:
        item = placed.item
        if item.kind == "event":
            return None
        if item.kind in ROW_KINDS and not item.source:
            return placed.finding(*self._unknown(item))
        if item.unidentified and not item.source:
            return placed.finding("unverified", f"{item.name} could not be found in the data", "confirm its times")
        check = self.on_only([item], itinerary.days[placed.day].date, self._trip)
        advice = "look up the timetable and take another" if item.kind == "leg" else "choose another"
        return placed.finding("fail", check.message, advice) if check.breached else None

    def _unknown(self, item: Item) -> Judgement:
        key = (item.name, item.kind, item.city, item.unidentified)
        if key not in self._judged:
            self._judged[key] = self._judge(item)
        return self._judged[key]

    def _judge(self, item: Item) -> Judgement:
        world, kind, missing = self._trip.world, ROW_KINDS[item.kind], f"{item.name} is not in the data"
        places = world.places_in(item.city or "", kind)
        near = near_matches(item.name, places)
        hint = f", or write {joined(near, 'or')} if you mean that" if near else ""
        if not self._strict:
            if gap := gap_in_cover(world, item.city, kind) or gap_in_script(item.name, places):
                advice = "confirm it yourself" if item.kind == "stay" else "look up its hours"
                return "unverified", f"{item.name} cannot be checked, as the data {gap}", advice + hint
            if item.unidentified or self._may_be_a_known_place(item):
                return "unverified", f"{item.name} could not be matched to a place", f"confirm it yourself{hint}"
        return "fail", f"{missing}, though it may still be real", f"make sure that it exists{hint}"

    def _may_be_a_known_place(self, item: Item) -> bool:
        kinds = ROW_KINDS.values()
        return is_nearly_named(
            item.name, [p for kind in kinds for p in self._trip.world.places_in(item.city or "", kind)]
        )
