"""Which of a city's famous sights a stay has room for."""

from collections import Counter
from statistics import median

import numpy as np

from triflow_graph.domain.marks import SAVED
from triflow_graph.domain.outings import is_far_out
from triflow_graph.domain.places import Place, Point, km_between
from triflow_graph.domain.trip import Trip
from triflow_graph.solver.gains import (
    appeal,
    has_pre_teens,
    hop_penalty,
    is_for_children,
    is_of_interest,
    suitability,
)
from triflow_graph.solver.taste.base import (
    HIGHLIGHT_FAME,
    LIKELY_TO_BE_CHOSEN,
    SEEN_ALREADY,
    SIGHTS_A_DAY,
    Weighed,
    is_wanted,
    room_for_sights,
)

# By a sight's rank, as a share of the stops that the stay has room for: what it adds to be among the first.
_HIGHLIGHT = ((0, 0.4, 0.8, 1.3), (7, 5.2, 3.4, 0))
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
_A_SHORT_STAY, _NOT_WORTH_A_STOP = 2, -1.0  # days; and the gain, in such a stay, of the second of such a kind
_AT_THE_HEART, _SMALLEST_HEART_KM = 20, 0.5  # so many of the best known sights say where the town is, and how wide
_IN_TOWN, _A_WIDTH_FURTHER, _FARTHEST = 1.5, 0.06, 0.2  # in such widths; in prominence, for a stay of one day; at most
_LOST_WITH_REMOTENESS = 4  # the share of its gain, for each unit of prominence
_WONDER = ((0.975, 0.99), (1, 0))  # by prominence, how much its remoteness counts
_UNSUITED = 0.2  # in prominence, for a sight that is not at all for this party
_DAYS_FOR_AN_OUTING, _LONGEST_RIDE_OUT = 4, 135  # minutes, one way
_FIRST_IN_FAME, _WORTH_A_DAY = 5, 0.95  # by rank and by prominence, what a sight must be for a day out
_OF_INTEREST = 0.03  # in prominence


def favour_highlights(sights: list[Weighed], trip: Trip) -> None:
    """Fame is relative: a visit covers the city's best, as many as there is time for, and of several kinds."""
    room = room_for_sights(trip)
    famous = sorted((one for one in sights if one.gain > SEEN_ALREADY), key=lambda one: -(one.place.prominence or 0))
    remoteness = _remoteness([one.place for one in famous[:LIKELY_TO_BE_CHOSEN]], room / SIGHTS_A_DAY)
    if outing := _worth_a_day_out(famous, trip):
        remoteness[outing.place.id] = 0
        outing.gain += 2 * hop_penalty(trip.hop(_centre(outing.place, trip), outing.place), trip.policy)
    ranked = _by_standing(famous[:LIKELY_TO_BE_CHOSEN], remoteness, trip)
    ranks, fames = np.arange(len(ranked)) / room, [one.place.prominence or 0 for one in ranked]
    bonuses = np.interp(ranks, *_HIGHLIGHT) * np.interp(fames, *HIGHLIGHT_FAME)
    bonuses += np.interp(ranks, *_FOREMOST) * np.interp(fames, *_FOREMOST_FAME)
    for rank, (one, bonus) in enumerate(zip(ranked, bonuses, strict=True)):
        least = suitability(one.place, trip) if rank < _WHAT_PEOPLE_CAME_FOR * room else 0
        one.gain += float(bonus) * max(least, appeal(one.place, trip))
        if one.place.id not in trip.requested and SAVED not in one.place.extra:
            one.gain -= max(0, one.gain) * _LOST_WITH_REMOTENESS * remoteness[one.place.id]


def _worth_a_day_out(famous: list[Weighed], trip: Trip) -> Weighed | None:
    """On a longer stay, one far sight that is among the city's very first. The ride to it is not held against it."""
    if room_for_sights(trip) < _DAYS_FOR_AN_OUTING * SIGHTS_A_DAY or trip.pace == "relaxed":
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


def keep_one_of_each_minor_kind(sights: list[Weighed], trip: Trip) -> None:
    """A short stay has no time for a second bridge or library, unless it is a wonder or is wished for."""
    shortness, seen = min(1, _A_SHORT_STAY * SIGHTS_A_DAY / room_for_sights(trip)), set[str | None]()
    for one in sorted((one for one in sights if one.place.category in _MINOR_KINDS), key=lambda one: -one.gain):
        place = one.place
        is_another = place.category in seen and one.gain > 0 and (place.prominence or 0) < _WONDER[0][0]
        if is_another and not is_wanted(place, trip):
            one.gain += shortness * (_NOT_WORTH_A_STOP - one.gain)
        seen.add(place.category)


def tire_of_a_kind(sights: list[Weighed], trip: Trip) -> None:
    """The third palace palls, and for young children the second. What they came for, or is made for them, does not."""
    enough = _ENOUGH_FOR_CHILDREN if has_pre_teens(trip) else _ENOUGH_OF_A_KIND
    stays = max(1, room_for_sights(trip) / (3 * SIGHTS_A_DAY))
    seen: Counter[str] = Counter()
    for one in sorted((one for one in sights if one.gain > 0), key=lambda one: -one.gain):
        place, kind = one.place, one.place.category or ""
        if kind in enough and not (is_wanted(place, trip) or is_for_children(place)):
            seen[kind] += 1
            one.gain *= _ONE_TOO_MANY if seen[kind] > enough[kind] * stays else 1
