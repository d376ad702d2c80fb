"""A guide's judgement of a city's places beside one another, and of what the budget leaves for them.

It applies to real trips, and to places that are known by their prominence alone. Ratings speak for themselves.
"""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from statistics import median
from typing import Protocol

import numpy as np

from triflow_graph.domain.dining import everyday_kind, is_an_ordinary_table, serves_local_food
from triflow_graph.domain.itinerary import ItemKind
from triflow_graph.domain.long_visits import is_long
from triflow_graph.domain.marks import SAVED, has_chains_marked
from triflow_graph.domain.money import to_cents
from triflow_graph.domain.names import has_theme
from triflow_graph.domain.outings import is_far_out
from triflow_graph.domain.places import Place, Point, km_between
from triflow_graph.domain.rules import Spend
from triflow_graph.domain.terms import CostCap
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.attractions import same_attractions
from triflow_graph.solver.dishes import lesser_house_penalties
from triflow_graph.solver.gains import (
    CHAIN_PENALTY,
    OBSCURE,
    appeal,
    has_pre_teens,
    hop_penalty,
    is_for_children,
    is_judged,
    is_loosely_filed,
    is_of_interest,
    suitability,
)
from triflow_graph.solver.thrift import price_penalty
from triflow_graph.text.names import fold

MARGIN_GAIN = 6.0  # for keeping the margin: more than a finer bed or one more ticket, less than the meals

_SIGHTS_A_DAY = 5
# By a sight's rank, as a share of the stops that the stay has room for: what it adds to be among the first.
_HIGHLIGHT = ((0, 0.4, 0.8, 1.3), (7, 5.2, 3.4, 0))
_HIGHLIGHT_FAME = ((0.3, 0.6, 0.85), (0, 0.35, 1))  # by prominence, how much of that it earns
# The same two scales for what the very first add beyond that, so that two lesser sights do not take the place of one.
_FOREMOST, _FOREMOST_FAME = ((0, 0.2, 0.4), (3, 2, 0)), ((0.8, 0.92), (0, 1))
_WHAT_PEOPLE_CAME_FOR = 0.3  # by rank, as above: these count in full, however brief the look
_ANOTHER_OF_A_KIND = 0.04  # in prominence: the best bridge comes before the third church
_ANOTHER_MUSEUM = 0.008  # they differ more from one another
_ANOTHER_OF_A_MINOR_KIND = 0.2  # the second bridge is seen from the first
_MINOR_KINDS = frozenset({"bridge", "library", "fountain", "street", "cemetery", "ship", "theatre", "stadium"})
_ENOUGH_OF_A_KIND = {"palace": 2, "tower": 2}  # in a stay of three days, however famous the next
_ENOUGH_FOR_CHILDREN = {"palace": 1, "tower": 2, "museum": 1, "church": 1}
_ONE_TOO_MANY = 0.3  # the share of its gain that is left
_AS_A_BUDGET = {"meal": 2, "visit": 4}  # a limit on one kind of cost is as tight as a budget of so many times as much
_A_SHORT_STAY, _NOT_WORTH_A_STOP = 2, -1.0  # days; and the gain, in such a stay, of the second of such a kind
_OF_INTEREST, _KEEN_STOPS_A_DAY = 0.03, 4
_ENOUGH_OF_AN_INTEREST, _ANOTHER_SUBJECT = 5, 0.65  # with so many such sights, the share left to any other museum
_HOLDS_AN_INTEREST, _KNOWN_FOR_ITS_PARTS = 7.0, 0.8  # for a museum of such prominence whose ship, say, is of interest
_FOR_WANT_OF_TICKETS = ((0.25, 0.5), (0, 0.9))  # by the share of the budget for the best sights, what a free one adds
_AT_THE_HEART, _SMALLEST_HEART_KM = 20, 0.5  # so many of the best known sights say where the town is, and how wide
_IN_TOWN, _A_WIDTH_FURTHER, _FARTHEST = 1.5, 0.06, 0.2  # in such widths; in prominence, for a stay of one day; at most
_LOST_WITH_REMOTENESS = 4  # the share of its gain, for each unit of prominence
_WONDER = ((0.975, 0.99), (1, 0))  # by prominence, how much its remoteness counts
_UNSUITED = 0.2  # in prominence, for a sight that is not at all for this party
_ONE_OF_FEW_SAVED, _FEW_SAVED = 5.0, 0.5  # a gain; and the share of the stay's stops up to which they all come first
_DAYS_FOR_AN_OUTING, _LONGEST_RIDE_OUT = 4, 135  # minutes, one way
_FIRST_IN_FAME, _WORTH_A_DAY = 5, 0.95  # by rank and by prominence, what a sight must be for a day out
_LIKELY_TO_BE_CHOSEN = 250
_SEEN_ALREADY = -3.0
_OUTLETS_OF_A_CHAIN = 3
_SAME_FOOD_AGAIN = 1.0
_USUAL_IN_A_LIST = 1 / 3  # a quantile
_A_BITE = 0.15  # times the usual price: so little buys no meal
_DEAR = 1.25  # times the city's usual price
_DEARNESS_PENALTY = {"lodging": 1.2, "restaurant": 0.8}  # for each usual price beyond that
_TOO_CHEAP = {"lodging": 0.7, "restaurant": 0.4}  # times the estimate
_TOO_CHEAP_PENALTY = 0.6
_BED_SHARE = 0.4  # of the budget
_BED_SHARE_PENALTY = 8.0
# By what usual meals take of the money that a usual bed leaves, the gain of a free one.
_THRIFT_AT_TABLE = ((0.55, 0.85), (0, 4))
_THRIFT_WITH_NO_FIGURE = 2.0  # that gain, for a party that asks for a cheap bed and names no budget
_ABOVE_THE_CHEAPEST = 3.0  # for a bed at twice its price
_MARGIN = 0.08
_A_SAMPLE = 20


class Weighed(Protocol):
    """A place with its cost for the party, and a gain that may be changed."""

    place: Place
    cost: int
    gain: float


def weigh(shelf: Sequence[Weighed], trip: Trip) -> None:
    """Adjusts the gains of one city's places of one kind."""
    if not shelf:
        return
    kind = shelf[0].place.kind
    if judged := [one for one in shelf if is_judged(one.place, trip)]:
        _judge(judged, trip)
    elif kind == "restaurant" and trip.policy.minds_comfort and trip.request.meal_price is None:
        _prefer_ordinary_meals([one for one in shelf if one.place.rating is None and one.place.price])
    if kind == "sight":
        _favour_saved_sights(shelf, trip)
    elif kind == "restaurant":
        _prefer_houses_known_for_a_dish(shelf, trip)
    elif kind == "lodging" and trip.request.hotel_class == "economy":
        _prefer_the_cheapest_stand_in(shelf, trip)
    for one in shelf if trip.is_thrifty else ():
        one.gain -= price_penalty(trip, one.place)


def _judge(judged: list[Weighed], trip: Trip) -> None:
    kind = judged[0].place.kind
    if kind == "sight":
        holders = _keep_one_of_each_attraction(judged, trip)
        _favour_highlights(judged, trip)
        _keep_one_of_each_minor_kind(judged, trip)
        _favour_interests(judged, trip)
        if trip.policy.minds_comfort:
            _tire_of_a_kind(judged, trip)
            _favour_free_sights(judged, trip)
            _drop_the_tail_of_a_wished_kind(judged, trip)
        for one in set(holders):
            one.gain += _HOLDS_AN_INTEREST
    elif kind == "restaurant":
        _put_chains_last(judged)
        _vary_everyday_food(judged, trip)
        if trip.request.meal_price is None:
            _prefer_usual_prices(judged, _usual_cost(judged))
            _shun_the_cheapest(judged, trip)
            _eat_within_the_budget(judged, trip)
    elif kind == "lodging" and trip.request.hotel_class is None:
        _prefer_usual_prices(judged, _usual_cost(judged))
        _shun_the_cheapest(judged, trip)
        _spare_the_budget(judged, trip)


def budget_margin(trip: Trip) -> int:
    """Hundredths of the budget to leave unspent, if a plan can, for estimates and for meals with no price."""
    if trip.request.budget is None or not trip.policy.is_lifelike:
        return 0
    samples = (
        trip.world.places_in(city, kind)[:_A_SAMPLE] for city in trip.stopovers for kind in ("restaurant", "lodging")
    )
    guessed = [place.price is None or place.price.estimated for sample in samples for place in sample]
    for_estimates = _MARGIN * to_cents(trip.request.budget) * sum(guessed) / max(1, len(guessed))
    return round(for_estimates + _for_meals_at_sights(trip))


def _for_meals_at_sights(trip: Trip) -> int:
    """An estimated meal for each sight that was asked for and takes most of a day."""
    cents = 0
    for place in (trip.world.places[one] for one in trip.requested):
        if place.kind == "sight" and is_long(trip, trip.world.estimates.visit_length(place)):
            for table in trip.world.places_in(place.city, "restaurant")[:1]:
                cents += trip.cents(trip.world.estimates.plain_price(table, trip.adult_price(table).currency))
    return cents


def margin_penalty(trip: Trip, left: float) -> float:
    """For a plan that eats into the margin, in step with how far. `left` is the hundredths that it leaves unspent."""
    margin = budget_margin(trip)
    if not margin:
        return 0
    return MARGIN_GAIN * min(1, max(0, 1 - left / margin))


def _room_for_sights(trip: Trip) -> float:
    """How many a stay in one city is likely to hold."""
    return _SIGHTS_A_DAY * max(1, trip.request.days / max(1, trip.request.city_count or len(trip.stopovers)))


def _favour_saved_sights(shelf: Sequence[Weighed], trip: Trip) -> None:
    """A few saved sights are as good as asked for. Among hundreds, fame has to choose."""
    saved = [one for one in shelf if SAVED in one.place.extra and one.gain > _SEEN_ALREADY]
    if not saved:
        return
    room, best = _room_for_sights(trip), max(one.gain for one in shelf)
    for one in saved:
        one.gain += _ONE_OF_FEW_SAVED * min(1, room / len(saved))
        if len(saved) <= _FEW_SAVED * room:
            one.gain = max(one.gain, best)


def _favour_interests(sights: list[Weighed], trip: Trip) -> None:
    """The best of each interest, one for each day, are raised towards the worth of the best of all.

    At an intensive pace, the interests share several stops a day.
    """
    if not trip.request.interests:
        return
    days = round(_room_for_sights(trip) / _SIGHTS_A_DAY)
    best = sorted(sights, key=lambda one: -one.gain)[:_LIKELY_TO_BE_CHOSEN]
    a_day = max(1, _KEEN_STOPS_A_DAY // len(trip.request.interests)) if trip.pace == "intensive" else 1
    leading = [one.gain for one in best[:days] for _ in range(a_day)]
    for theme in trip.request.interests:
        fitting = [one for one in best if one.gain > 0 and has_theme(one.place, theme)]
        for one, rival in zip(fitting, leading, strict=False):
            fame = float(np.interp(one.place.prominence or 0, *_HIGHLIGHT_FAME))
            one.gain += max(0, rival - one.gain) * fame * suitability(one.place, trip)
    if sum(one.gain > 0 and is_of_interest(one.place, trip) for one in best) >= _ENOUGH_OF_AN_INTEREST:
        for one in best:
            if one.place.category == "museum" and one.gain > 0 and not is_of_interest(one.place, trip):
                one.gain *= _ANOTHER_SUBJECT


def _drop_the_tail_of_a_wished_kind(sights: list[Weighed], trip: Trip) -> None:
    """The best of the kind meets a must-see, so that a doubtful one adds nothing."""
    tail = {place.id for words in trip.request.must_see for place in trip.named(words) if is_loosely_filed(place)}
    for one in sights if tail else ():
        if one.place.id in tail and one.place.id not in trip.requested and SAVED not in one.place.extra:
            one.gain = _SEEN_ALREADY


def _favour_free_sights(sights: list[Weighed], trip: Trip) -> None:
    """Where the budget cannot buy the best tickets, a lesser park or church is better than an empty morning."""
    if not (budget := _as_a_budget(trip, "visit")):
        return
    best = nlargest(round(_room_for_sights(trip)), sights, key=lambda one: one.gain)
    share = sum(one.cost for one in best) / budget
    bonus = float(np.interp(share, *_FOR_WANT_OF_TICKETS))
    for one in sights if bonus else ():
        if not one.cost and (one.place.prominence or 0) >= OBSCURE:
            one.gain += bonus * suitability(one.place, trip)


def _favour_highlights(sights: list[Weighed], trip: Trip) -> None:
    """Fame is relative: a visit covers the city's best, as many as there is time for, and of several kinds."""
    room = _room_for_sights(trip)
    famous = sorted((one for one in sights if one.gain > _SEEN_ALREADY), key=lambda one: -(one.place.prominence or 0))
    remoteness = _remoteness([one.place for one in famous[:_LIKELY_TO_BE_CHOSEN]], room / _SIGHTS_A_DAY)
    if outing := _worth_a_day_out(famous, trip):
        remoteness[outing.place.id] = 0
        outing.gain += 2 * hop_penalty(trip.hop(_centre(outing.place, trip), outing.place), trip.policy)
    ranked = _by_standing(famous[:_LIKELY_TO_BE_CHOSEN], remoteness, trip)
    ranks, fames = np.arange(len(ranked)) / room, [one.place.prominence or 0 for one in ranked]
    bonuses = np.interp(ranks, *_HIGHLIGHT) * np.interp(fames, *_HIGHLIGHT_FAME)
    bonuses += np.interp(ranks, *_FOREMOST) * np.interp(fames, *_FOREMOST_FAME)
    for rank, (one, bonus) in enumerate(zip(ranked, bonuses, strict=True)):
        least = suitability(one.place, trip) if rank < _WHAT_PEOPLE_CAME_FOR * room else 0
        one.gain += float(bonus) * max(least, appeal(one.place, trip))
        if one.place.id not in trip.requested and SAVED not in one.place.extra:
            one.gain -= max(0, one.gain) * _LOST_WITH_REMOTENESS * remoteness[one.place.id]


def _worth_a_day_out(famous: list[Weighed], trip: Trip) -> Weighed | None:
    """On a longer stay, one far sight that is among the city's very first. The ride to it is not held against it."""
    if _room_for_sights(trip) < _DAYS_FOR_AN_OUTING * _SIGHTS_A_DAY or trip.pace == "relaxed":
        return None
    if any(is_far_out(trip, trip.world.places[one]) for one in trip.requested):
        return None
    for one in famous[:_FIRST_IN_FAME]:
        place = one.place
        is_a_wonder = (place.prominence or 0) >= _WORTH_A_DAY and suitability(place, trip) == 1
        if (
            is_a_wonder
            and is_far_out(trip, place)
            and trip.hop(_centre(place, trip), place).minutes <= _LONGEST_RIDE_OUT
        ):
            return one
    return None


def _centre(place: Place, trip: Trip) -> Point:
    city = trip.world.cities[place.city]
    return Point(name=city.name, lat=city.lat, lon=city.lon)


def _keep_one_of_each_minor_kind(sights: list[Weighed], trip: Trip) -> None:
    """A short stay has no time for a second bridge or library, unless it is a wonder or is wished for."""
    shortness, seen = min(1, _A_SHORT_STAY * _SIGHTS_A_DAY / _room_for_sights(trip)), set[str | None]()
    for one in sorted((one for one in sights if one.place.category in _MINOR_KINDS), key=lambda one: -one.gain):
        place = one.place
        is_another = place.category in seen and one.gain > 0 and (place.prominence or 0) < _WONDER[0][0]
        if is_another and not (is_of_interest(place, trip) or place.id in trip.requested or SAVED in place.extra):
            one.gain += shortness * (_NOT_WORTH_A_STOP - one.gain)
        seen.add(place.category)


def _tire_of_a_kind(sights: list[Weighed], trip: Trip) -> None:
    """The third palace palls, and for young children the second. What they came for, or is made for them, does not."""
    enough = _ENOUGH_FOR_CHILDREN if has_pre_teens(trip) else _ENOUGH_OF_A_KIND
    stays = max(1, _room_for_sights(trip) / (3 * _SIGHTS_A_DAY))
    seen: Counter[str] = Counter()
    for one in sorted((one for one in sights if one.gain > 0), key=lambda one: -one.gain):
        place, kind = one.place, one.place.category or ""
        is_wanted = place.id in trip.requested or SAVED in place.extra or is_of_interest(place, trip)
        if kind in enough and not (is_wanted or is_for_children(place)):
            seen[kind] += 1
            one.gain *= _ONE_TOO_MANY if seen[kind] > enough[kind] * stays else 1


def _as_a_budget(trip: Trip, kind: ItemKind) -> float | None:
    """In hundredths: the budget, or the one that a limit on this kind of cost amounts to if that is less."""
    terms = (term for rule in trip.request.rules if isinstance(rule, Spend) for term in rule.terms(trip))
    caps = (term for term in terms if isinstance(term, CostCap) and term.kinds == {kind})
    limits = [_AS_A_BUDGET[kind] * cap.limit * (trip.request.days if cap.daily else 1) for cap in caps]
    if trip.request.budget:
        limits.append(to_cents(trip.request.budget))
    return max(1, min(limits)) if limits else None


def _by_standing(famous: list[Weighed], remoteness: dict[str, float], trip: Trip) -> list[Weighed]:
    """By prominence, by how well they suit the party and the stay, and by how many of their kind come before."""
    before: Counter[str | None] = Counter()
    standings = []
    for one in famous:
        place, prominence = one.place, one.place.prominence or 0
        # Near the top of the scale a small step is a long way, and a second wonder is still a wonder.
        step = min(1 - prominence, _ANOTHER_MUSEUM if place.category == "museum" else _ANOTHER_OF_A_KIND)
        if place.category in _MINOR_KINDS and prominence < _WONDER[0][0]:
            step = _ANOTHER_OF_A_MINOR_KIND
        liking = _OF_INTEREST * is_of_interest(place, trip)
        misfit = _UNSUITED * (1 - suitability(place, trip)) + remoteness[place.id]
        standings.append((prominence - step * before[place.category] + liking - misfit, one))
        before[place.category] += place.category is not None
    return [one for _, one in sorted(standings, key=lambda pair: -pair[0])]


def _remoteness(famous: list[Place], days: float) -> dict[str, float]:
    """By id, in prominence. A short stay keeps to the heart of the town, except for a wonder."""
    heart = _heart_of(famous[:_AT_THE_HEART])
    kms = [km_between(heart, place) or 0 for place in famous]
    width, found = max(_SMALLEST_HEART_KM, median(kms[:_AT_THE_HEART] or [0])), {}
    for place, km in zip(famous, kms, strict=True):
        full = min(_FARTHEST, _A_WIDTH_FURTHER * max(0, km / width - _IN_TOWN) / days)
        found[place.id] = full * float(np.interp(place.prominence or 0, *_WONDER))
    return found


def _heart_of(sights: list[Place]) -> Point:
    spots = [(place.lat, place.lon) for place in sights if place.lat is not None and place.lon is not None]
    if not spots:
        return Point(name="")
    return Point(name="", lat=median(lat for lat, _ in spots), lon=median(lon for _, lon in spots))


def _keep_one_of_each_attraction(sights: list[Weighed], trip: Trip) -> list[Weighed]:
    """Of a museum and its ship, or a tower and its deck, the one that is asked for or else the more famous.

    Returns those that now stand for a sight of interest.
    """

    def rank(one: Weighed) -> tuple[bool, bool, float]:
        return one.place.id in trip.requested, SAVED in one.place.extra, one.place.prominence or 0

    best = sorted(sights, key=rank, reverse=True)[:_LIKELY_TO_BE_CHOSEN]
    dropped: set[int] = set()
    holders = []
    for better, lesser in same_attractions([one.place for one in best]):
        if better not in dropped and best[lesser].place.id not in trip.requested:
            best[lesser].gain = _SEEN_ALREADY
            dropped.add(lesser)
            if _holds_an_interest(best[better].place, best[lesser].place, trip):
                holders.append(best[better])
    return holders


def _holds_an_interest(whole: Place, part: Place, trip: Trip) -> bool:
    is_a_known_museum = whole.category == "museum" and (whole.prominence or 0) >= _KNOWN_FOR_ITS_PARTS
    return is_a_known_museum and is_of_interest(part, trip) and not is_of_interest(whole, trip)


def _prefer_houses_known_for_a_dish(tables: Sequence[Weighed], trip: Trip) -> None:
    penalties = lesser_house_penalties([one.place for one in tables], trip)
    for one in tables if penalties else ():
        one.gain -= penalties.get(one.place.id, 0)


def _put_chains_last(tables: list[Weighed]) -> None:
    """Where the data does not mark them, they are known by their many outlets."""
    unsorted = [one for one in tables if not has_chains_marked(one.place)]
    outlets = Counter(fold(one.place.name) for one in unsorted)
    for one in unsorted:
        if outlets[fold(one.place.name)] >= _OUTLETS_OF_A_CHAIN:
            one.gain -= CHAIN_PENALTY


def _vary_everyday_food(tables: list[Weighed], trip: Trip) -> None:
    """One burger or pizza is enough for a stay, so all but the best of each kind lose, unless it is wished for."""
    by_kind: dict[str, list[Weighed]] = {}
    for one in tables:
        if kind := everyday_kind(one.place.tags):
            by_kind.setdefault(kind, []).append(one)
    country, wanted = trip.world.cities[tables[0].place.city].country, trip.request.cuisines
    for alike in by_kind.values():
        best = min(alike, key=lambda one: (-one.gain, one.place.id))
        for one in alike:
            is_wanted = wanted and any(has_theme(one.place, cuisine) for cuisine in wanted)
            if not (one is best or is_wanted or serves_local_food(one.place, country)):
                one.gain -= _SAME_FOOD_AGAIN


def _usual_cost(shelf: list[Weighed]) -> float:
    ordinary = [one.cost for one in shelf if one.place.kind == "restaurant" and is_an_ordinary_table(one.place)]
    return median(ordinary or [one.cost for one in shelf])


def _prefer_ordinary_meals(unrated: list[Weighed]) -> None:
    """A list of recommended tables leans to the dear ones, so the usual price is below its middle."""
    if not unrated:
        return
    usual = float(np.quantile([one.cost for one in unrated], _USUAL_IN_A_LIST))
    _prefer_usual_prices(unrated, usual)
    for one in unrated:
        one.gain -= _TOO_CHEAP_PENALTY * (one.cost < _A_BITE * usual)


def _prefer_usual_prices(shelf: list[Weighed], usual: float) -> None:
    for one in shelf:
        if one.cost > _DEAR * usual > 0:
            one.gain -= _DEARNESS_PENALTY[one.place.kind] * min(3, one.cost / usual - _DEAR)


def _shun_the_cheapest(shelf: list[Weighed], trip: Trip) -> None:
    """Where a guide gives prices, one far below the estimate buys a bite or a bunk. Only a budget calls for that."""
    if trip.request.budget is not None or trip.request.hotel_class == "economy" or trip.is_thrifty:
        return
    for one in (one for one in shelf if one.place.price):
        estimate = trip.cents(trip.world.estimates.plain_price(one.place, trip.adult_price(one.place).currency))
        one.gain -= _TOO_CHEAP_PENALTY * (trip.cents(one.place.price) < _TOO_CHEAP[one.place.kind] * estimate)


def _eat_within_the_budget(tables: list[Weighed], trip: Trip) -> None:
    """Where meals at the usual price would take much of the budget, a cheap one leaves the money for a ticket."""
    request, usual = trip.request, _usual_cost(tables)
    if budget := _as_a_budget(trip, "meal"):
        for_beds = min(_BED_SHARE * budget, (request.days - 1) * _usual_bed(tables[0].place.city, trip))
        share = len(trip.policy.meals) * request.days * usual / (budget - for_beds)
        weight = float(np.interp(share, *_THRIFT_AT_TABLE))
    else:
        weight = _THRIFT_WITH_NO_FIGURE * (request.hotel_class == "economy")
    for one in tables if weight and usual else ():
        one.gain += weight * max(-1, 1 - one.cost / usual)


def _prefer_the_cheapest_stand_in(beds: Sequence[Weighed], trip: Trip) -> None:
    """Where a city has no economy class, the cheap end of the next is what was meant."""
    if trip.hotel_class(beds[0].place.city) == "economy":
        return
    least = max(1, min(one.cost for one in beds))
    for one in beds:
        one.gain -= _ABOVE_THE_CHEAPEST * (one.cost / least - 1)


def _usual_bed(city: str, trip: Trip) -> float:
    """For a night, by a sample."""
    return median([trip.cents(trip.price(bed)) for bed in trip.world.places_in(city, "lodging")[:_A_SAMPLE]] or [0])


def _spare_the_budget(beds: list[Weighed], trip: Trip) -> None:
    if not trip.request.budget:
        return
    nights, budget = trip.request.days - 1, max(1, to_cents(trip.request.budget))
    for one in beds:
        one.gain -= _BED_SHARE_PENALTY * min(1, max(0, nights * one.cost / budget - _BED_SHARE))
