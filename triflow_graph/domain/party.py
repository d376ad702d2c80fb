"""What a party pays: children's prices, and the rooms that it needs."""

import math
from dataclasses import replace

from triflow_graph.domain.money import Price
from triflow_graph.domain.request import Request
from triflow_graph.domain.rules.rooms import COT_AGE

_SHARING_AGE = 12
_CHILDREN_IN_A_ROOM = 2
_PAYING_AGE, _ADULT_PRICE_AGE = 3, 12


def guests(request: Request, price: Price) -> int:
    """How many need a bed of the room's own. Where its size is only a guess, children squeeze in with the adults."""
    ages = request.child_ages[: request.children]
    if not price.estimated:
        return max(1, request.people - sum(age < COT_AGE for age in ages))
    sharing = request.children - sum(age >= _SHARING_AGE for age in ages)
    grown = max(1, request.people - sharing)
    return max(grown, request.people - _CHILDREN_IN_A_ROOM * math.ceil(grown / price.capacity))


def rooms_needed(request: Request, price: Price) -> int:
    return math.ceil(guests(request, price) / price.capacity)


def with_children(request: Request, adult: Price, child: Price) -> Price:
    """For the whole party."""
    cents = adult.cents * (request.people - request.children) + child.cents * request.children
    return replace(adult, cents=cents, basis="party")


def by_age(request: Request, guess: Price) -> Price:
    """An estimate for one adult, as the party's. A toddler pays nothing, a child half, and one of unknown age all."""
    ages = request.child_ages[: request.children]
    halves = 2 * request.people - sum((age < _PAYING_AGE) + (age < _ADULT_PRICE_AGE) for age in ages)
    return replace(guess, cents=guess.cents * halves // 2, basis="party")
