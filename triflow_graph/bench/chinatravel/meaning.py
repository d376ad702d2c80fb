"""Reads a label as a claim, by walking its syntax tree with no plan in hand.

A loop over the activities is walked once, for an unknown activity. What its body does under some conditions becomes a
statement about all the activities that meet them: a set of their traits, a sum, or whether there is any.
"""

import ast
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from triflow_graph.bench.chinatravel.claims import (
    Bound,
    Claim,
    Precedes,
    Relation,
    Some,
    Test,
    Total,
    both,
    denied,
    either,
    some,
)
from triflow_graph.bench.chinatravel.environment import MALFORMED
from triflow_graph.bench.chinatravel.logic import UnreadableLabelError, beyond, calculated, parsed
from triflow_graph.bench.chinatravel.primitives import FIELDS
from triflow_graph.bench.chinatravel.queries import ChinaQuery
from triflow_graph.travel.tariff import TAXI_SEATS

_TRAITS = {name: field for name, (field, _) in FIELDS.items()} | {
    "activity_time": "minutes",
    "attraction_type": "kind",
    "restaurant_type": "kind",
    "accommodation_type": "kind",
    "innercity_transport_type": "mode",
    "innercity_transport_cost": "hop cost",
    "innercity_transport_distance": "hop km",
    "innercity_transport_time": "hop minutes",
    "intercity_transport_origin": "origin",
    "intercity_transport_destination": "destination",
}
_RELATIONS: dict[type[ast.AST], Relation] = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_MIRRORED: dict[type[ast.AST], ast.cmpop] = {ast.Lt: ast.Gt(), ast.LtE: ast.GtE(), ast.Gt: ast.Lt(), ast.GtE: ast.LtE()}
_SET_METHODS: dict[str, ast.AST] = {"issubset": ast.LtE(), "issuperset": ast.GtE(), "intersection": ast.BitAnd()}
_MOST_STEPS = 20_000


@dataclass(frozen=True)
class _Trait:
    """Of the loop's activity, or else `of` the one that is like this. With no name, the activity itself."""

    name: str = ""
    of: Claim | None = None
    about: str = ""
    scale: float = 1


@dataclass(frozen=True)
class _Gathered:
    """A set or a list: each trait of the activities that are like its claim."""

    parts: tuple[tuple[Claim, _Trait], ...]


@dataclass(frozen=True)
class _Activities:
    like: Claim = True


@dataclass(frozen=True)
class _Index:
    """Where in the plan the activity comes that is like this."""

    of: Claim


_Unknown = _Trait | _Gathered | _Activities | _Index | Total


def claim_of(label: str, query: ChinaQuery) -> Claim:
    """For a plan with the query's cities, days and party. Raises UnreadableLabelError."""
    reader = _Reader(query)
    try:
        reader.read(parsed(label), True)
        return _truth(reader.names["result"])
    except (*MALFORMED, ArithmeticError, RecursionError) as error:
        raise UnreadableLabelError(f"it cannot be followed ({type(error).__name__}: {error})") from error


def _truth(value: Any) -> Claim:
    if isinstance(value, _Gathered):
        return either(*(some(like) for like, _ in value.parts))
    if isinstance(value, _Trait) and value.name == "transports":
        return _tested(value, "not in", [[]])
    if isinstance(value, _Unknown):
        raise UnreadableLabelError("it takes a value for true or false")
    return value if isinstance(value, Claim) else bool(value)


def _tested(trait: _Trait, relation: Relation, value: Any) -> Claim:
    if trait.name == "transports" and list(value) == [[]]:
        trait, value = replace(trait, name="mode"), ["empty"]
    if trait.scale != 1:
        value = [one / trait.scale for one in value] if "in" in relation else value / trait.scale
    test = Test(trait.name, relation, tuple(sorted(value, key=str)) if "in" in relation else value, trait.about)
    return test if trait.of is None else some(both(trait.of, test))


def _holding(gathered: _Gathered, relation: Relation, values: Any) -> _Gathered:
    """Those of its members that are, or are not, among the values."""
    return _Gathered(tuple((both(like, _tested(trait, relation, values)), trait) for like, trait in gathered.parts))


def _compared(op: ast.AST, left: Any, right: Any) -> Claim:
    if isinstance(op, ast.NotEq | ast.NotIn):
        return denied(_compared(ast.Eq() if isinstance(op, ast.NotEq) else ast.In(), left, right))
    match left, op, right:
        case _Index(first), ast.Lt() | ast.LtE(), _Index(then):
            return Precedes(first, then)
        case _Index(then), ast.Gt() | ast.GtE(), _Index(first):
            return Precedes(first, then)
        case _ if isinstance(left, _Unknown) and isinstance(right, _Unknown):
            raise UnreadableLabelError("it compares two things that both depend on the plan")
        case _, ast.In(), _Gathered():
            return _truth(_holding(right, "in", [left]))
        case str(), ast.In(), _Trait("position"):
            return _tested(replace(right, name="position has", about=left), "in", [True])
        case _ if isinstance(right, _Unknown) and not isinstance(op, ast.In):
            return _compared(_MIRRORED.get(type(op), op), right, left)
        case _Gathered(), ast.LtE() | ast.GtE() | ast.Eq(), set() | list():
            has_all = both(*(_compared(ast.In(), one, left) for one in sorted(right)))
            has_no_other = denied(_truth(_holding(left, "not in", right)))
            return both(isinstance(op, ast.LtE) or has_all, isinstance(op, ast.GtE) or has_no_other)
        case _Trait(), ast.Eq(), _:
            return _tested(left, "in", [right])
        case _Trait(), ast.In(), set() | list():
            return _tested(left, "in", right)
        case _Trait(), _, _ if type(op) in _RELATIONS:
            return _tested(left, _RELATIONS[type(op)], right)
        case Total(), _, int() | float() if type(op) in _RELATIONS or isinstance(op, ast.Eq):
            return _bounded(left, _RELATIONS.get(type(op)), right)
        case _, ast.Eq() | ast.Is(), bool() if isinstance(left, Claim):
            return left if right else denied(left)
        case _ if isinstance(left, _Unknown) or isinstance(right, _Unknown):
            raise UnreadableLabelError("it makes a comparison that is not understood")
    return bool(calculated(op, left, right))


def _bounded(total: Total, relation: Relation | None, value: float) -> Claim:
    """No relation means equality. A count that is only told from zero says whether there is any."""
    if relation is None:
        return both(_bounded(total, "<=", value), value == 0 or _bounded(total, ">=", value))
    if all(trait == "count" for _, trait in total.parts) and total.per is None:
        none, one, many = (Test("", relation, value).passes(count * total.scale) for count in (0, 1, math.inf))
        if none != one == many:
            is_any = either(*(some(like) for like, _ in total.parts))
            return is_any if one else denied(is_any)
    return Bound(total, relation, value)


def _combined(op: ast.AST, left: Any, right: Any) -> Any:
    match left, op, right:
        case _Gathered(), ast.BitAnd(), set() | list():
            return _holding(left, "in", right)
        case set(), ast.BitAnd(), _Gathered():
            return _holding(right, "in", left)
        case _Gathered(), ast.Sub(), set():
            return _holding(left, "not in", right)
        case _Gathered(), ast.BitOr() | ast.Add(), _Gathered():
            return _Gathered(left.parts + right.parts)
        case Total(scale=1, per=None), ast.Add(), Total(scale=1, per=None):
            return Total(left.parts + right.parts)
        case Total() | _Trait(), ast.Mult() | ast.Div(), int() | float() if right > 0:
            return replace(left, scale=calculated(op, left.scale, right))
        case _Trait("cost"), ast.Div(), _Trait("rooms", scale=1):
            return replace(left, name="price")
        case Total(per=None), ast.Div(), Total(((like, "count"),), scale, None):
            return replace(left, scale=left.scale / scale, per=like)
        case _ if (
            isinstance(left, bool | Claim) and isinstance(right, Claim) and isinstance(op, ast.BitAnd | ast.BitOr)
        ):
            return both(left, right) if isinstance(op, ast.BitAnd) else either(left, right)
        case _ if isinstance(left, _Unknown) or isinstance(right, _Unknown):
            raise UnreadableLabelError("it does arithmetic that is not understood")
    return calculated(op, left, right)


class _Reader:
    """A `guard` is the claim under which a statement is reached. In a loop it is about the loop's activity."""

    def __init__(self, query: ChinaQuery) -> None:
        self.names: dict[str, Any] = {"plan": None}
        self._before_loop: dict[str, Any] | None = None
        self._counters: set[str] = set()
        self._steps = 0
        people = query.people_number
        self._constants = {
            "day_count": query.days,
            "start_city": query.start_city,
            "target_city": query.target_city,
            "taxi_cars": math.ceil(people / TAXI_SEATS),
            **dict.fromkeys(("people_count", "activity_tickets", "metro_tickets"), people),
        }

    def read(self, statements: Sequence[ast.stmt], guard: Claim) -> Claim:
        """Returns the guard of whatever follows, which a `continue` narrows."""
        for statement in statements:
            match statement:
                case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                    for target, value in zip(targets, values, strict=True):
                        self._assign(target, value, guard)
                case ast.Assign(targets, value):
                    for target in targets:
                        self._assign(target, value, guard)
                case ast.AugAssign(ast.Name(name) as target, op, value):
                    self._assign(target, ast.BinOp(ast.Name(name), op, value), guard)
                case ast.If(test, body, otherwise):
                    claim = _truth(self._value(test))
                    reached = both(guard, claim), both(guard, denied(claim))
                    left = tuple(
                        one and self.read(part, one) for part, one in zip((body, otherwise), reached, strict=True)
                    )
                    guard = guard if left == reached else either(*left)
                case ast.For(ast.Name(name), over, body, []):
                    self._loop(name, self._value(over), body, guard)
                case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "add" | "append"), [member])):
                    self._gather(name, self._value(member), guard)
                case ast.Continue():
                    return False
                case ast.Break() | ast.Pass() | ast.Expr(ast.Constant()):
                    pass  # a loop is left once its answer is known, so going on changes nothing
                case _:
                    raise beyond(statement)
        return guard

    def _loop(self, name: str, over: Any, body: Sequence[ast.stmt], guard: Claim) -> None:
        if isinstance(over, set | list):
            for one in sorted(over, key=str) if isinstance(over, set) else over:
                self.names[name] = one
                self.read(body, guard)
            return
        if not isinstance(over, _Activities) or self._before_loop is not None or guard is not True:
            raise UnreadableLabelError("it has a loop that is nested, conditional, or not over the activities")
        counting = (line for line in body if isinstance(line, ast.AugAssign) and ast.unparse(line.value) == "1")
        self._counters = {ast.unparse(line.target) for line in counting}
        self._before_loop, self.names[name] = dict(self.names), _Trait()
        self.read(body, over.like)
        self._before_loop, self._counters = None, set()

    def _gather(self, name: str, member: Any, guard: Claim) -> None:
        held = self.names[name]
        if self._before_loop is None and guard is True and isinstance(held, list | set):
            self.names[name] = [*held, member] if isinstance(held, list) else {*held, member}
        elif isinstance(member, _Trait) and (isinstance(held, _Gathered) or not held):
            self.names[name] = _Gathered((*(held.parts if held else ()), (guard, member)))
        else:
            raise UnreadableLabelError(f"what it adds to {name} is not understood")

    def _assign(self, target: ast.expr, node: ast.expr, guard: Claim) -> None:
        if not isinstance(target, ast.Name):
            raise beyond(target)
        name, old = target.id, self.names.get(target.id)
        if self._before_loop is not None and name in self._before_loop:
            self.names[name] = self._after_loop(name, node, guard)
        elif guard is True or self._before_loop is not None:
            self.names[name] = self._value(node)
        else:
            self.names[name] = either(both(guard, _truth(self._value(node))), both(denied(guard), _truth(old)))

    def _after_loop(self, name: str, node: ast.expr, guard: Claim) -> Any:
        """What a name from before the loop comes to, when the loop sets it for each activity that meets the guard."""
        old = self.names[name]
        if isinstance(old, Claim):
            return self._flag(name, node, guard)
        if isinstance(node, ast.Name) and node.id in self._counters:
            return _Index(guard)
        first, *added = _addends(node)
        if added and ast.unparse(first) == name and (old == 0 or isinstance(old, Total)):
            return _added_up(old, [self._value(one) for one in added], guard)
        if isinstance(value := self._value(node), _Trait) and value.of is None:
            return replace(value, of=guard)
        raise beyond(node)

    def _flag(self, name: str, node: ast.expr, guard: Claim) -> Claim:
        """A flag can be raised or lowered by any one activity. Which, shows by trying it both ways."""
        old, outcomes = self.names[name], []
        for before in (True, False):
            self.names[name] = before
            outcomes.append(_truth(self._value(node)))
        if_up, if_down = outcomes
        if if_up is True:
            return either(old, some(both(guard, if_down)))
        if if_down is False:
            return both(old, denied(some(both(guard, denied(if_up)))))
        return some(both(guard, if_up)) if old is False else denied(some(both(guard, denied(if_up))))

    def _value(self, node: ast.expr) -> Any:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise UnreadableLabelError(f"it takes more than {_MOST_STEPS:,} steps")
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return self.names[name]
            case ast.Set(parts):
                return set(map(self._value, parts))
            case ast.List(parts) | ast.Tuple(parts):
                return list(map(self._value, parts))
            case ast.SetComp(member, [loop]) | ast.ListComp(member, [loop]) | ast.GeneratorExp(member, [loop]):
                self.names[ast.unparse(loop.target)] = _Trait()
                like = both(self._value(loop.iter).like, *(_truth(self._value(test)) for test in loop.ifs))
                return _Gathered(((like, self._value(member)),))
            case ast.UnaryOp(ast.Not(), operand):
                return denied(_truth(self._value(operand)))
            case ast.UnaryOp(ast.USub(), operand):
                return -self._value(operand)
            case ast.BinOp(left, op, right):
                return _combined(op, self._value(left), self._value(right))
            case ast.BoolOp(op, parts):
                return (both if isinstance(op, ast.And) else either)(*(_truth(self._value(one)) for one in parts))
            case ast.Compare(left, ops, others):
                sides = [self._value(side) for side in (left, *others)]
                return both(*map(_compared, ops, sides, sides[1:]))
            case ast.IfExp(test, then, otherwise):
                return self._chosen(_truth(self._value(test)), then, otherwise)
            case ast.Subscript(whole, key):
                return _part_of(self._value(whole), self._value(key), node)
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, [self._value(one) for one in arguments], node)
            case ast.Call(ast.Attribute(owner, method), [other], []):
                return _method(self._value(owner), method, self._value(other), node)
        raise beyond(node)

    def _chosen(self, test: Claim, then: ast.expr, otherwise: ast.expr) -> Any:
        """A test of whether there is any such activity guards a division, and a real trip has one."""
        if isinstance(test, bool) or (isinstance(test, Some) and test.exists):
            return self._value(then if test else otherwise)
        return either(both(test, _truth(self._value(then))), both(denied(test), _truth(self._value(otherwise))))

    def _call(self, name: str, arguments: list[Any], node: ast.expr) -> Any:
        match name, arguments:
            case _ if name in self._constants:
                return self._constants[name]
            case "set", [_Gathered() as gathered]:
                return gathered
            case "set", _:
                return set(*arguments)
            case "allactivities", _:
                return _Activities()
            case "dayactivities", [_, int(day)]:
                return _Activities(Test("day", "in", (day,)))
            case "poi_distance", [_, str(place), _Trait("position") as other] | [
                _,
                _Trait("position") as other,
                str(place),
            ]:
                return replace(other, name="distance", about=place)
            case _, [_Trait() as activity, *rest] if name in _TRAITS and (_TRAITS[name] == "kind" or not rest):
                return replace(activity, name=_TRAITS[name])
        raise beyond(node)


def _added_up(old: Total | int, values: list[Any], guard: Claim) -> Total:
    """A sum has one scale, so all that is added to it must have that."""
    scales = {1 if value == 1 else value.scale for value in values}
    parts = tuple((guard, "count" if value == 1 else value.name) for value in values)
    if isinstance(old, Total):
        scales, parts = scales | {old.scale}, old.parts + parts
    if len(scales) > 1:
        raise UnreadableLabelError("it adds up amounts that are scaled differently")
    return Total(parts, scales.pop())


def _addends(node: ast.expr) -> list[ast.expr]:
    is_sum = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)
    return [*_addends(node.left), *_addends(node.right)] if isinstance(node, ast.BinOp) and is_sum else [node]


def _part_of(whole: Any, key: Any, node: ast.expr) -> Any:
    if isinstance(whole, _Activities) and key in (0, -1):
        return _Trait(of=both(whole.like, Test("journey", "in", ("outbound" if key == 0 else "return",))))
    if isinstance(whole, _Trait) and not whole.name and isinstance(key, str):
        return replace(whole, name=key)
    if isinstance(whole, list):
        return whole[key]
    raise beyond(node)


def _method(owner: Any, method: str, other: Any, node: ast.expr) -> Any:
    if method == "get":
        return _part_of(owner, other, node)
    if method == "isdisjoint":
        return denied(_truth(_combined(ast.BitAnd(), owner, other)))
    if method not in _SET_METHODS:
        raise beyond(node)
    op = _SET_METHODS[method]
    return _combined(op, owner, other) if isinstance(op, ast.BitAnd) else _compared(op, owner, other)
