"""What a party pays: children's prices, and the rooms that it needs."""

import math
from dataclasses import replace

from triflow_graph.domain.money import Price
from triflow_graph.domain.request import Request
from triflow_graph.domain.rules.rooms import COT_AGE

_SHARING_AGE = 12
_CHILDREN_IN_A_ROOM = 2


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
