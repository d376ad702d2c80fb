"""Rules about what the traveller wants: rooms, food, sights, access and variety."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable
from typing import ClassVar

from triflow_graph.constraints.base import Constraint, Fault, placed
from triflow_graph.domain.access import access_terms, takes_a_wheelchair
from triflow_graph.domain.itinerary import Check, ItemKind, Itinerary
from triflow_graph.domain.locating import unmatched
from triflow_graph.domain.names import has_theme
from triflow_graph.domain.places import Place, PlaceKind
from triflow_graph.domain.rules.ways import steps_on_walks
from triflow_graph.domain.services import legs_called
from triflow_graph.domain.terms import AllDifferent, Cover, Filter, Term
from triflow_graph.domain.trip import Trip
from triflow_graph.text.lists import listed
from triflow_graph.text.names import fold

ROOM_WORDS = {
    "entire": "an entire place",
    "private": "a private room",
    "shared": "a shared room",
    "not_shared": "an unshared room",
}
_LODGING_WORDS = frozenset({"hotel", "hostel", "inn"})
_ITEM_KIND: dict[PlaceKind, ItemKind] = {"lodging": "stay", "restaurant": "meal", "sight": "visit"}


class _NoRepeats(Constraint):
    kind: ClassVar[PlaceKind]

    def compile(self, trip: Trip) -> Iterable[Term]:
        yield AllDifferent(self.kind)

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        own = {place.id for place in trip.facts_of(Place)}  # what the traveller has booked twice is no fault
        items = [item for item in itinerary.items(_ITEM_KIND[self.kind]) if item.source not in own]
        uses = Counter((item.city, fold(item.name)) for item in items)
        last = {(item.city, fold(item.name)): item for item in items}
        faults = (
            Fault(f"{last[key].name} is repeated: it appears {count} times", last[key].source, count - 1)
            for key, count in uses.items()
            if count > 1
        )
        return self.verdict(f"no {self.kind} is repeated", faults)


class DiverseRestaurants(_NoRepeats):
    name = "diverse_restaurants"
    kind = "restaurant"


class DiverseAttractions(_NoRepeats):
    name = "diverse_attractions"
    kind = "sight"


class _EveryPlace(Constraint):
    """Every place of some kinds suits the traveller. One that the data is silent on is unverified."""

    kinds: ClassVar[tuple[PlaceKind, ...]] = ("lodging",)

    @abstractmethod
    def asked(self, trip: Trip) -> str:
        """What was asked for, to follow "is" or "is not". Empty if nothing was."""

    @abstractmethod
    def suits(self, place: Place, trip: Trip) -> bool | None: ...

    def applies(self, trip: Trip) -> bool:
        return bool(self.asked(trip))

    def compile(self, trip: Trip) -> Iterable[Term]:
        return [Filter(kind, lambda place: self.suits(place, trip) is not False) for kind in self.kinds]

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        asked = self.asked(trip)
        places = {p.id: p for _, p in placed(itinerary, trip, *(_ITEM_KIND[kind] for kind in self.kinds))}
        faults = [Fault(f"{p.name} is not {asked}", p.id) for p in places.values() if self.suits(p, trip) is False]
        silent = [place for place in places.values() if self.suits(place, trip) is None]
        doubt = f"not known to be {asked}: {listed(place.name for place in silent)}"
        subject = self.kinds[0] if len(self.kinds) == 1 else "place"
        faults += self.on_the_way(itinerary, trip)
        return self.verdict(f"every {subject} is {asked}", faults, [Fault(doubt, place.id) for place in silent])

    def on_the_way(self, itinerary: Itinerary, trip: Trip) -> list[Fault]:
        """What breaks the rule between the places."""
        return []


def has_features(place: Place, features: Iterable[str]) -> bool | None:
    """False if any is known to be lacking, None if any is unknown."""
    known = [place.features.get(feature) for feature in features]
    return False if False in known else None if None in known else True


class RoomRule(_EveryPlace):
    name = "room_rule"

    def asked(self, trip: Trip) -> str:
        return f"open to {listed(trip.request.house_rules, 5)}" if trip.request.house_rules else ""

    def suits(self, place: Place, trip: Trip) -> bool | None:
        return has_features(place, trip.request.house_rules)


class RoomTypeRule(_EveryPlace):
    name = "room_type"

    def asked(self, trip: Trip) -> str:
        return ROOM_WORDS.get(trip.request.room_type or "", "")

    def suits(self, place: Place, trip: Trip) -> bool | None:
        if place.room_type is None:
            return None
        asked = trip.request.room_type
        return place.room_type != "shared" if asked == "not_shared" else place.room_type == asked


class HotelClassRule(_EveryPlace):
    name = "hotel_class"

    def asked(self, trip: Trip) -> str:
        return trip.request.hotel_class or ""

    def suits(self, place: Place, trip: Trip) -> bool | None:
        return None if place.hotel_class is None else place.hotel_class == trip.hotel_class(place.city)

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        """Where the nearest class had to do, that is a doubt, so that the plan says so."""
        found, asked = super().check(itinerary, trip), self.asked(trip)
        beds = {bed.city: bed for _, bed in placed(itinerary, trip, "stay") if bed.hotel_class not in (None, asked)}
        if found.breached or not beds:
            return found
        doubts = [
            Fault(
                f"the data has no {asked} lodging in {city}, so the nearest class is taken: {bed.hotel_class}", bed.id
            )
            for city, bed in beds.items()
        ]
        return self.verdict(found.message, (), doubts)


class DietRule(_EveryPlace):
    name = "diet"
    kinds = ("restaurant",)
    _MEATY = ("steak", "steak house", "bbq", "seafood", "fish", "grill", "chicken", "sausage")

    def asked(self, trip: Trip) -> str:
        diets = trip.request.diets
        return f"fit for a {listed(diet.replace('_', '-') for diet in diets)} diet" if diets else ""

    def suits(self, place: Place, trip: Trip) -> bool | None:
        diets = trip.request.diets
        known = has_features(place, (diet for diet in diets if not has_theme(place, diet)))
        meatless = "vegetarian" in diets or "vegan" in diets
        if known is None and meatless and place.tags and all(fold(tag) in self._MEATY for tag in place.tags):
            return False
        return known


class Wheelchair(_EveryPlace):
    name = "wheelchair"
    kinds = ("lodging", "restaurant", "sight")

    def asked(self, trip: Trip) -> str:
        return "wheelchair accessible" if trip.request.wheelchair else ""

    def suits(self, place: Place, trip: Trip) -> bool | None:
        return takes_a_wheelchair(place)

    def compile(self, trip: Trip) -> Iterable[Term]:
        return [*super().compile(trip), *access_terms(trip, takes_a_wheelchair)]

    def on_the_way(self, itinerary: Itinerary, trip: Trip) -> list[Fault]:
        return [Fault(*finding) for finding in steps_on_walks(itinerary, trip) if finding.amount]


class Avoid(Constraint):
    name = "avoid"

    def applies(self, trip: Trip) -> bool:
        return bool(trip.request.avoid or trip.request.avoid_cuisines)

    @staticmethod
    def _unwanted(trip: Trip) -> dict[str, str]:
        request = trip.request
        unwanted = {place.id: words for words in request.avoid for place in trip.named(words)}
        for cuisine in request.avoid_cuisines:
            unwanted |= dict.fromkeys(trip.themed("restaurant", cuisine), cuisine)
        # "No museums except Ateneum": what is asked for by name beats what is ruled out by kind.
        for words in request.must_see:
            if len(named := trip.named(words)) == 1 and words not in request.avoid:
                unwanted.pop(named[0].id, None)
        return unwanted

    def compile(self, trip: Trip) -> Iterable[Term]:
        unwanted = self._unwanted(trip)
        return [Filter(kind, lambda place: place.id not in unwanted) for kind in _ITEM_KIND]

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        unwanted = self._unwanted(trip)
        faults = (
            Fault(f"{place.name} is in the plan, against the wish to avoid {unwanted[place.id]}", place.id)
            for _, place in placed(itinerary, trip, "stay", "meal", "visit")
            if place.id in unwanted
        )
        unknown = [words for words in trip.request.avoid if not trip.named(words)]
        doubts = [Fault(f"nothing in the data is known as {listed(unknown)}, so nothing was left out for it")]
        passed = f"avoids {listed([*trip.request.avoid, *trip.request.avoid_cuisines])}"
        return self.verdict(passed, faults, doubts if unknown else ())


class _Covering(Constraint):
    """Each of several things is somewhere in the plan. Wishes among them are scored, never failed."""

    @abstractmethod
    def compile(self, trip: Trip) -> list[Cover]: ...

    def check(self, itinerary: Itinerary, trip: Trip) -> Check:
        covers, used = self.compile(trip), {item.source for item in itinerary.items()}
        faults: list[Fault] = []
        doubts: list[Fault] = []
        for cover in covers:
            if not cover.ids & used:
                cause = "is not in the plan" if cover.ids else "is not in the data"
                (faults if cover.required else doubts).append(Fault(f"unmet: {cover.label} {cause}"))
        return self.verdict(f"includes {listed((cover.label for cover in covers), 8)}", faults, doubts)


class Cuisine(_Covering):
    name = "cuisine"
    doubts_to_confirm = False
    looks_ahead = True

    def applies(self, trip: Trip) -> bool:
        return bool(trip.request.cuisines)

    def compile(self, trip: Trip) -> list[Cover]:
        rule, covers = trip.policy.cuisines, []
        for cuisine in trip.request.cuisines:
            ids = trip.themed("restaurant", cuisine)
            label = cuisine if fold(cuisine).endswith(("cuisine", "food")) else f"{cuisine} food"
            covers.append(Cover(label, ids, required=rule == "required" or (rule == "if_available" and bool(ids))))
        return covers


class Interests(_Covering):
    name = "interests"
    doubts_to_confirm = False

    def applies(self, trip: Trip) -> bool:
        return bool(trip.request.interests)

    def compile(self, trip: Trip) -> list[Cover]:
        return [
            Cover(theme, trip.themed("sight", theme) or trip.themed("restaurant", theme), required=False)
            for theme in trip.request.interests
        ]


class MustSee(_Covering):
    name = "must_see"
    looks_ahead = True

    def applies(self, trip: Trip) -> bool:
        return bool(trip.request.must_see)

    def compile(self, trip: Trip) -> list[Cover]:
        must_see = trip.request.must_see
        return [
            unmatched(trip, one) if _is_in_a_hotels_name(one, trip) else _named_cover(one, trip.to_see(one), trip)
            for one in must_see
        ]


def _is_in_a_hotels_name(words: str, trip: Trip) -> bool:
    """Hotels are named after what is near them. To sleep at the Seaside Inn is not to see the seaside."""
    places = trip.named(words)
    names = (name for place in places for name in (place.id, place.name, *place.aliases))
    is_a_part = fold(words) not in map(fold, names) and _LODGING_WORDS.isdisjoint(fold(words).split())
    return is_a_part and {place.kind for place in places} == {"lodging"}


class Pinned(_Covering):
    name = "pinned"
    looks_ahead = True

    def applies(self, trip: Trip) -> bool:
        return bool(trip.request.pinned)

    def compile(self, trip: Trip) -> list[Cover]:
        return [_named_cover(words, trip.named(words), trip) for words in trip.request.pinned]


def _named_cover(words: str, places: list[Place], trip: Trip) -> Cover:
    if legs := legs_called(trip, words):
        return Cover(f"{legs[0].mode} {legs[0].number or ''}".strip(), frozenset(leg.id for leg in legs))
    if not places:
        return unmatched(trip, words)
    return Cover(places[0].name if len(places) == 1 else words, frozenset(place.id for place in places))
