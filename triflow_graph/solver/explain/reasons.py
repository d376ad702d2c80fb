"""Why a place won its spot, in a line, from the same facts that scored it."""

from statistics import median

from triflow_graph.domain.access import is_free_of_stairs, takes_a_wheelchair
from triflow_graph.domain.dining import is_an_ordinary_table, serves_local_food
from triflow_graph.domain.hops import Hop
from triflow_graph.domain.marks import DISHES, IN_GUIDE, NOTED, SAVED
from triflow_graph.domain.names import has_theme
from triflow_graph.domain.places import MAIN_SIGHT, OWN, Place
from triflow_graph.domain.rules import NoStairs
from triflow_graph.domain.scripts import is_latin
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.gains import WELL_KNOWN
from triflow_graph.solver.problem import Problem

SUITS_YOUR_WISHES = "suits your wishes"
_LOCAL_FOOD = "local food"
_CHEAP, _DEAR = 0.8, 1.25  # times the usual price
_A_SHORT_WALK = 15  # minutes
_ENOUGH_TO_COMPARE, _SAMPLE = 5, 200


def _what_it_is(place: Place) -> str:
    """A foreign name says little, so the kind of place comes first."""
    if place.kind == "lodging":
        return " ".join(dict.fromkeys(filter(None, (place.hotel_class, place.category)))).replace("_", " ")
    kind = place.category if place.category not in ("attraction", "restaurant") else None
    legible = list(filter(is_latin, place.tags)) or place.tags
    tags = [tag.replace("_", " ") for tag in legible if tag.lower() != (kind or "").lower()][:3]
    return f"{kind.replace('_', ' ')} ({', '.join(tags)})" if kind and tags else kind or ", ".join(tags)


def place_reason(problem: Problem, place: Place, approach: Hop | None) -> str:
    """`approach` is the hop that leads there. The kind of place is left to its description, if it has one."""
    reasons = [*_for_this_party(problem, place), *_on_its_merits(problem.trip, place, approach)]
    if reasons in ([], [_LOCAL_FOOD]):
        reasons += _for_want_of_merits(problem, place, approach)
    reasons += _doubts_on_access(problem.trip, place)
    if not place.description and (what := _what_it_is(place)):
        reasons.insert(0, what)
    line = "; ".join(reasons) or "the data says little of it"
    return line[0].upper() + line[1:]


def _for_this_party(problem: Problem, place: Place) -> list[str]:
    trip, request, reasons = problem.trip, problem.trip.request, []
    if place.dataset == OWN and place.kind == "lodging":
        reasons.append("your own arrangement")
    elif place.id in trip.requested:
        reasons.append("you booked it" if place.id in trip.booked else "you asked for it")
    elif place.kind == "sight":
        reasons += [f"for {words}" for words in request.must_see if place in trip.named(words)][:1]
    if SAVED in place.extra:
        reasons.append("one of your saved places")
    if problem.ratings.get(place.id, 0) > 0.3:
        reasons.append(SUITS_YOUR_WISHES)
    themes = {"restaurant": request.cuisines, "sight": request.interests}.get(place.kind, ())
    reasons += [f"for {theme}" for theme in themes if theme.lower() != "local" and _meets(trip, place, theme)][:2]
    needs = (*request.diets, *["wheelchair"] * request.wheelchair)
    return reasons + [f"{need.replace('_', '-')} friendly" for need in needs if place.features.get(need)]


def _doubts_on_access(trip: Trip, place: Place) -> list[str]:
    """Each sight that the data is silent on is marked, so that the party knows which to ask about."""
    if place.kind != "sight" or place.dataset == OWN:
        return []
    if trip.request.wheelchair and takes_a_wheelchair(place) is None:
        return ["wheelchair access is unverified"]
    if is_free_of_stairs(place) is None and any(isinstance(rule, NoStairs) for rule in trip.rules):
        return ["step-free access is unverified"]
    return []


def _meets(trip: Trip, place: Place, theme: str) -> bool:
    """Where no tag fits an interest, a sight may meet it by its name."""
    return has_theme(place, theme) or (place.kind == "sight" and place.id in trip.themed("sight", theme))


def _on_its_merits(trip: Trip, place: Place, approach: Hop | None) -> list[str]:
    reasons = []
    if place.kind == "sight" and (place.prominence or 0) >= MAIN_SIGHT:
        is_far = approach is not None and approach.km is not None and approach.mode != "walk"
        reasons.append("one of the city's main sights" + ", and worth the ride" * is_far)
    elif NOTED in place.extra or (place.kind == "sight" and (place.prominence or 0) >= WELL_KNOWN):
        reasons.append("well known")
    if IN_GUIDE in place.extra:
        reasons.append("the travel guide lists it")
    country = trip.world.cities[place.city].country
    if place.kind == "restaurant" and ("local" in place.tags or serves_local_food(place, country)):
        reasons.append(_LOCAL_FOOD)
    if place.rating:
        reasons.append(f"rated {place.rating:g} of 5")
    if place.kind == "lodging" and place.lat is not None and place.dataset != OWN:
        reasons.append("well placed for these days")
    return reasons


def _for_want_of_merits(problem: Problem, place: Place, approach: Hop | None) -> list[str]:
    """What helps the traveller to keep or swap a stop of which nobody speaks."""
    reasons = []
    if place.kind == "sight" and any(place.id in ids for ids in problem.trip.appointed):
        reasons.append("you asked for such a visit")
    elif place.kind == "sight" and place.prominence:
        reasons.append("a lesser sight, for the time to spare")
    reasons += [f"serves {dish}" for dish in place.extra.get(DISHES, ())[:1]]
    if place.kind != "sight" and (level := _price_level(problem, place)):
        reasons.append(level)
    if approach and approach.km is not None and approach.mode == "walk" and 0 < approach.minutes <= _A_SHORT_WALK:
        reasons.append(f"{approach.minutes} min on foot from the stop before")
    return reasons


def _is_cheap_anywhere(trip: Trip, place: Place) -> bool:
    """A list of recommended places leans to the dear ones, so one below its middle may still cost a lot."""
    if place.price is None or place.kind != "restaurant":
        return True
    plain = trip.world.estimates.plain_price(place, place.price.currency)
    return plain.currency != place.price.currency or place.price.cents <= plain.cents


def _price_level(problem: Problem, place: Place) -> str | None:
    """Against the city's others of its kind."""
    trip = problem.trip

    def usual_cents() -> float:
        shelf = trip.world.places_in(place.city, place.kind)
        sample = shelf[:: 1 + len(shelf) // _SAMPLE]
        prices = [trip.adult_price(one) for one in sample if one.kind == "lodging" or is_an_ordinary_table(one)]
        alike = [price.cents for price in prices if (price.currency, price.basis) == (own.currency, own.basis)]
        return median(alike) if len(alike) >= _ENOUGH_TO_COMPARE else 0

    own = trip.adult_price(place)
    usual = problem.remembered(("usual price", place.city, place.kind, own.currency, own.basis), usual_cents)
    if not usual:
        return None
    level = (
        "cheap"
        if own.cents < _CHEAP * usual and _is_cheap_anywhere(trip, place)
        else "dear"
        if own.cents > _DEAR * usual
        else "mid-priced"
    )
    return f"{'likely ' * own.estimated}{level} for {place.city}"
