"""What a label says of a plan, as a formula. Negation is pushed inwards, so there is no "not"."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Any, Literal, TypeAlias

from triflow_graph.bench.chinatravel.logic import UnreadableLabelError

Relation = Literal["in", "not in", "<", "<=", ">", ">="]

_OPPOSITE: dict[Relation, Relation] = {"in": "not in", "not in": "in", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_MOST_WAYS = 256


@dataclass(frozen=True)
class Test:
    """Of one activity. `about` is the place from which a "distance" is measured."""

    trait: str
    relation: Relation
    value: Any
    about: str = ""

    def passes(self, actual: Any) -> bool:
        if self.relation in ("in", "not in"):
            return (actual in self.value) == (self.relation == "in")
        return bool("=" in self.relation if actual == self.value else (actual < self.value) == ("<" in self.relation))


@dataclass(frozen=True)
class Some:
    """Some activity is like this; or, if not `exists`, none is."""

    like: "Claim"
    exists: bool = True


@dataclass(frozen=True)
class Total:
    """A trait summed over the activities of each part, times `scale`, and divided by the count of those like `per`."""

    parts: tuple[tuple["Claim", str], ...]
    scale: float = 1
    per: "Claim | None" = None


@dataclass(frozen=True)
class Bound:
    total: Total
    relation: Relation
    value: Any


@dataclass(frozen=True)
class Precedes:
    first: "Claim"
    then: "Claim"


@dataclass(frozen=True)
class Joined:
    """All of the parts hold, or else at least one."""

    parts: tuple["Claim", ...]
    needs_all: bool


Simple: TypeAlias = Test | Some | Bound | Precedes
Claim: TypeAlias = bool | Simple | Joined


def _joined(claims: Iterable[Claim], *, needs_all: bool) -> Claim:
    parts = tuple(dict.fromkeys(claim for claim in claims if claim is not needs_all))
    if any(isinstance(part, bool) for part in parts):
        return not needs_all
    return Joined(parts, needs_all) if len(parts) > 1 else next(iter(parts), needs_all)


def both(*claims: Claim) -> Claim:
    return _joined(claims, needs_all=True)


def either(*claims: Claim) -> Claim:
    return _joined(claims, needs_all=False)


def some(like: Claim) -> Claim:
    return like is not False and Some(like)


def denied(claim: Claim) -> Claim:
    match claim:
        case bool():
            return not claim
        case Test() | Bound():
            return replace(claim, relation=_OPPOSITE[claim.relation])
        case Some(like, exists):
            return Some(like, not exists)
        case Precedes(first, then):
            return Precedes(then, first)
    return _joined(map(denied, claim.parts), needs_all=not claim.needs_all)


def ways_to_hold(claim: Claim) -> list[tuple[Simple, ...]]:
    """The claim holds if all of any one of these do."""
    if isinstance(claim, bool):
        return [()] * claim
    if not isinstance(claim, Joined):
        return [(claim,)]
    each = [ways_to_hold(part) for part in claim.parts]
    ways = (sum(parts, ()) for parts in product(*each)) if claim.needs_all else (way for one in each for way in one)
    if len(found := list(islice(ways, _MOST_WAYS + 1))) > _MOST_WAYS:
        raise UnreadableLabelError(f"it can hold in more than {_MOST_WAYS} ways")
    return found
