"""What a party's own wishes and money make of a city's sights."""

from collections.abc import Sequence
from heapq import nlargest
from statistics import median

import numpy as np

from triflow_graph.domain.marks import RANKED, SAVED
from triflow_graph.domain.names import has_theme
from triflow_graph.domain.places import MAIN_SIGHT, Place
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.attractions import same_attractions
from triflow_graph.solver.gains import (
    OBSCURE,
    WORLD_FAMOUS,
    is_loosely_filed,
    is_of_interest,
    suitability,
)
from triflow_graph.solver.grounds import is_a_main_event, is_an_amusement
from triflow_graph.solver.taste.base import (
    HIGHLIGHT_FAME,
    LIKELY_TO_BE_CHOSEN,
    SEEN_ALREADY,
    SIGHTS_A_DAY,
    Weighed,
    as_a_budget,
    is_wanted,
    room_for_sights,
)

_ENOUGH_OF_AN_INTEREST, _ANOTHER_SUBJECT = 5, 0.65  # with so many such sights, the share left to any other museum
_FOR_WANT_OF_TICKETS = ((0.25, 0.5), (0, 0.9))  # by the share of the budget for the best sights, what a free one adds
_ONE_OF_FEW_SAVED, _FEW_SAVED = 5.0, 0.5  # a gain; and the share of the stay's stops up to which they all come first
_KEEN_STOPS_A_DAY = 4
_KNOWN_FOR_ITS_PARTS = 0.8  # in prominence
_DEARNESS = ((2.5, 3.75), (0, 1))  # by how many usual tickets a sight costs, how much of its worth it loses
_ENOUGH_TICKETS = 5  # to tell the usual price


def favour_saved_sights(shelf: Sequence[Weighed], trip: Trip) -> None:
    """A few saved sights are as good as asked for. Among hundreds, fame has to choose."""
    saved = [one for one in shelf if SAVED in one.place.extra and one.gain > SEEN_ALREADY]
    if not saved:
        return
    room, best = room_for_sights(trip), max(one.gain for one in shelf)
    for one in saved:
        one.gain += _ONE_OF_FEW_SAVED * min(1, room / len(saved))
        if len(saved) <= _FEW_SAVED * room:
            one.gain = max(one.gain, best)


def favour_interests(sights: list[Weighed], trip: Trip) -> None:
    """The best of each interest, one for each day, are raised towards the worth of the best of all.

    At an intensive pace, the interests share several stops a day.
    """
    if not trip.request.interests:
        return
    days = round(room_for_sights(trip) / SIGHTS_A_DAY)
    best = sorted(sights, key=lambda one: -one.gain)[:LIKELY_TO_BE_CHOSEN]
    a_day = max(1, _KEEN_STOPS_A_DAY // len(trip.request.interests)) if trip.pace == "intensive" else 1
    leading = [one.gain for one in best[:days] for _ in range(a_day)]
    for theme in trip.request.interests:
        fitting = [one for one in best if one.gain > 0 and has_theme(one.place, theme)]
        for one, rival in zip(fitting, leading, strict=False):
            fame = float(np.interp(one.place.prominence or 0, *HIGHLIGHT_FAME))
            one.gain += max(0, rival - one.gain) * fame * suitability(one.place, trip)
    if sum(one.gain > 0 and is_of_interest(one.place, trip) for one in best) >= _ENOUGH_OF_AN_INTEREST:
        for one in best:
            if one.place.category == "museum" and one.gain > 0 and not is_of_interest(one.place, trip):
                one.gain *= _ANOTHER_SUBJECT


def drop_the_tail_of_a_wished_kind(sights: list[Weighed], trip: Trip) -> None:
    """The best of the kind meets a must-see, so that a doubtful one adds nothing."""
    tail = {place.id for words in trip.request.must_see for place in trip.named(words) if is_loosely_filed(place)}
    for one in sights if tail else ():
        if one.place.id in tail and one.place.id not in trip.requested and SAVED not in one.place.extra:
            one.gain = SEEN_ALREADY


def favour_free_sights(sights: list[Weighed], trip: Trip) -> None:
    """Where the budget cannot buy the best tickets, a lesser park or church is better than an empty morning."""
    if not (budget := as_a_budget(trip, "visit")):
        return
    best = nlargest(round(room_for_sights(trip)), sights, key=lambda one: one.gain)
    share = sum(one.cost for one in best) / budget
    bonus = float(np.interp(share, *_FOR_WANT_OF_TICKETS))
    for one in sights if bonus else ():
        if not one.cost and (one.place.prominence or 0) >= OBSCURE:
            one.gain += bonus * suitability(one.place, trip)


def shun_dear_tickets(sights: list[Weighed], trip: Trip) -> None:
    """A sight at several times the city's usual ticket is for those who want it. An estimate is no evidence."""
    ticketed = [one for one in sights if (price := one.place.price) and price.cents and not price.estimated]
    if len(ticketed) < _ENOUGH_TICKETS:
        return
    tickets = [trip.cents(trip.adult_price(one.place)) for one in ticketed]
    usual = max(1, median(tickets))
    for one, ticket in zip(ticketed, tickets, strict=True):
        loss = float(np.interp(ticket / usual, *_DEARNESS))
        if loss and not is_wanted(one.place, trip) and not _is_worth_any_ticket(one.place):
            one.gain -= loss * max(0, one.gain - SEEN_ALREADY)


def _is_worth_any_ticket(sight: Place) -> bool:
    """A main sight is. A mere list's order is weaker evidence, as shows and parks that sell well lead it too."""
    return (sight.prominence or 0) > (WORLD_FAMOUS if RANKED in sight.extra else MAIN_SIGHT)


def drop_rivals_of_a_wished_park(sights: list[Weighed], trip: Trip) -> None:
    """Who asks for the safari park does not want the zoo as well."""
    asked = (one.place for one in sights if one.place.id in trip.requested)
    sorts = {place.category for place in asked if is_an_amusement(place) and is_a_main_event(trip, place)}
    for one in sights:
        if one.place.category in sorts and not is_wanted(one.place, trip):
            one.gain = min(one.gain, SEEN_ALREADY)


def keep_one_of_each_attraction(sights: list[Weighed], trip: Trip) -> list[Weighed]:
    """Of a museum and its ship, or a tower and its deck, the one that is asked for or else the more famous.

    Returns those that now stand for a sight of interest.
    """

    def rank(one: Weighed) -> tuple[bool, bool, float]:
        return one.place.id in trip.requested, SAVED in one.place.extra, one.place.prominence or 0

    best = sorted(sights, key=rank, reverse=True)[:LIKELY_TO_BE_CHOSEN]
    dropped: set[int] = set()
    holders = []
    for better, lesser in same_attractions([one.place for one in best]):
        if better not in dropped and best[lesser].place.id not in trip.requested:
            best[lesser].gain = SEEN_ALREADY
            dropped.add(lesser)
            if _holds_an_interest(best[better].place, best[lesser].place, trip):
                holders.append(best[better])
    return holders


def _holds_an_interest(whole: Place, part: Place, trip: Trip) -> bool:
    is_a_known_museum = whole.category == "museum" and (whole.prominence or 0) >= _KNOWN_FOR_ITS_PARTS
    return is_a_known_museum and is_of_interest(part, trip) and not is_of_interest(whole, trip)
