"""What an agent may look up about the trip, and its search of all the retrieved places."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from statistics import median

from triflow_graph.domain.clock import DAY, clock_text
from triflow_graph.domain.dialogue import Option, rows_for
from triflow_graph.domain.names import ideas, very_words
from triflow_graph.domain.places import Place, PlaceKind, Point, km_between
from triflow_graph.solver.draft import Draft, first_days
from triflow_graph.solver.problem import Candidate, Problem
from triflow_graph.solver.steps.offers import can_be_taken, place_option, wished_places
from triflow_graph.text.lists import clipped

KINDS: tuple[PlaceKind, ...] = ("sight", "restaurant", "lodging")
_LONGEST_DESCRIPTION = 70
_LONGEST_NAME = 30
_TAGS_COUNTED = 30
_SHORTEST_IDEA = 4  # letters; in a wish, a shorter word says little


@dataclass(frozen=True)
class TripGuidebook:
    """`draft` is the plan in hand, and `settled` are the ids in it that can no longer change."""

    problem: Problem
    draft: Draft
    words: str
    settled: Collection[str] = ()

    def outline(self) -> dict[str, str]:
        trip, cities = self.problem.trip, dict[int, list[str]]()
        for (city, nights), first in zip(self.draft.route, first_days(self.draft.route), strict=False):
            for day in range(first, first + nights + 1):
                cities.setdefault(day, []).append(city)
        lines = {day: f"{trip.dates[day]:%a %Y-%m-%d} {' to '.join(names)}" for day, names in cities.items()}
        for day in lines:
            for busy in trip.busy(day):
                lines[day] += f"; {busy.title} {clock_text(busy.start)}-{clock_text(busy.end)}"
        for day, stop in self.draft.stops():
            if stop.place in self.settled:
                lines[day] += f"; {stop.meal or 'visit'} {trip.world.places[stop.place].name}"
        return {str(day + 1): text for day, text in lines.items()}

    def _sights_in(self, city: str) -> list[Place]:
        places = self.problem.trip.world.places
        visited = (places[stop.place] for _, stop in self.draft.stops() if stop.meal is None)
        return [place for place in visited if place.city == city]

    def sights(self) -> dict[str, list[str]]:
        return {stay.city: [place.name for place in self._sights_in(stay.city)] for stay in self.draft.stays}

    def details(self, place_id: str, near: str | None = None) -> str:
        place = self.problem.trip.world.places.get(place_id)
        return "; ".join(self._facts(place, self._anchor(near))) if place else ""

    def _anchor(self, near: str | None) -> Place | None:
        return next(iter(self.problem.trip.named(near)), None) if near else None

    def _facts(self, place: Place, anchor: Place | None) -> Iterator[str]:
        trip = self.problem.trip
        if about := place.description or place.title:
            yield clipped(about, _LONGEST_DESCRIPTION)
        if place.kind == "sight":
            yield f"{trip.world.estimates.visit_length(place)} min"
        if place.kind != "lodging" and place.hours:
            yield self._hours(place)
        bed = self._bed(place)
        if anchor and (km := km_between(place, anchor)) is not None:
            yield _distance_text(km, anchor)
        elif (km := km_between(place, bed or trip.world.cities[place.city])) is not None:
            yield f"{km:.1f} km from {'bed' if bed else 'centre'}"
        if place.kind == "lodging":
            yield from self._distances_from(place)
        if place.features.get("wheelchair") is False:
            yield "has steps"
        request = trip.request
        needs = (*request.diets, *request.house_rules, *["wheelchair"] * request.wheelchair)
        yield from (f"{need}: yes" for need in needs if place.features.get(need))

    def _distances_from(self, bed: Place) -> Iterator[str]:
        """The bed is chosen before the sights, so it is measured against those of the plan in hand."""
        distances = [km for sight in self._sights_in(bed.city) if (km := km_between(bed, sight)) is not None]
        if distances:
            yield f"median {median(distances):.1f} km from sights"
        for place in wished_places(self.problem, self.draft, bed.city):
            if (km := km_between(bed, place)) is not None:
                yield _distance_text(km, place)

    def _hours(self, place: Place) -> str:
        """As in "d1 shut, d2,3 10-18"."""
        trip, days = self.problem.trip, dict[str, list[str]]()
        for day, date in enumerate(trip.dates, 1):
            if (windows := trip.windows(place, date)) is not None:
                days.setdefault(" ".join(map(_spell_text, windows)) or "shut", []).append(str(day))
        if len(days) == 1:
            return next(iter(days))
        return ", ".join(f"d{','.join(numbers)} {hours}" for hours, numbers in days.items())

    def _bed(self, place: Place) -> Point | None:
        places = self.problem.trip.world.places
        beds = (places[stay.lodging] for stay in self.draft.stays if stay.lodging and stay.city == place.city)
        return None if place.kind == "lodging" else next(beds, None)

    def place_ids(self) -> list[str]:
        return list(self.problem.trip.world.places)

    def _candidates(self, kind: PlaceKind | None) -> list[Candidate]:
        cities = dict.fromkeys(stay.city for stay in self.draft.stays)
        shelves = (self.problem.candidates(city, one) for city in cities for one in KINDS if kind in (None, one))
        return [c for shelf in shelves for c in shelf if can_be_taken(self.problem, self.draft, c.place.id)]

    def search(self, kind: PlaceKind | None, words: str, near: str | None = None, most: int | None = 8) -> list[Option]:
        """Each alternative between commas gets its share of the answer, so that a common one hides no rare one.

        A place with the very words comes before one with words of like meaning.
        """
        shelf, anchor = self._candidates(kind), self._anchor(near)
        shelf.sort(key=lambda c: (km_between(anchor, c.place) or 0 if anchor else 0) - c.gain)
        ranks: dict[Candidate, int] = {}
        for wanted in [one for one in words.split(",") if ideas(one)] or [""]:
            fitting = [c for c in shelf if ideas(wanted) <= ideas(_text_of(c.place))]
            fitting.sort(key=lambda c: not very_words(wanted) <= very_words(_text_of(c.place)))
            for rank, candidate in enumerate(fitting):
                ranks[candidate] = min(rank, ranks.get(candidate, rank))
        return [place_option(c) for c in sorted(ranks, key=ranks.__getitem__)[:most]]

    def sharing_words_with(self, wish: str) -> list[Option]:
        """The places whose name, kind or description has a word of the wish."""
        telling = [idea for idea in sorted(ideas(wish)) if len(idea) >= _SHORTEST_IDEA]
        return self.search(None, ",".join(telling), most=rows_for(len(telling))) if telling else []

    def kinds(self) -> dict[str, str]:
        """How many places there are of each category and tag."""
        counted: dict[str, str] = {}
        for kind in KINDS:
            labels = (one for c in self._candidates(kind) for one in dict.fromkeys((c.place.category, *c.place.tags)))
            common = Counter(filter(None, labels)).most_common(_TAGS_COUNTED)
            counted[kind] = ", ".join(f"{label} {count}" for label, count in common)
        return counted


def _spell_text(spell: tuple[int, int]) -> str:
    if spell[1] - spell[0] >= DAY:
        return "all day"
    return "-".join(clock_text(minute).removesuffix(":00") for minute in spell)


def _distance_text(km: float, place: Place) -> str:
    return f"{km:.1f} km from {clipped(place.name.partition(' (')[0], _LONGEST_NAME)}"


def _text_of(place: Place) -> str:
    diets = (name for name, has in place.features.items() if has)
    texts = (place.name, place.title, place.category, place.description, place.hotel_class, *place.tags, *place.aliases)
    return " ".join(filter(None, (*texts, *diets)))
