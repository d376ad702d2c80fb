"""Judges a plan by a label. The label is walked as a syntax tree, within a small subset of Python; none is executed."""

import ast
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from functools import lru_cache
from typing import Any

from triflow_graph.bench.chinatravel.environment import MALFORMED
from triflow_graph.bench.chinatravel.sandbox import Json

OPERATORS: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: lambda a, b: divmod(a, b)[1],
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda a, b: a in b,
    ast.NotIn: lambda a, b: a not in b,
}
_METHODS: dict[type, tuple[str, ...]] = {
    set: ("add", "update", "discard", "issubset", "issuperset", "isdisjoint", "intersection", "union", "difference"),
    list: ("append", "count", "index"),
    dict: ("get",),
    str: ("startswith", "endswith", "split"),
}
_LONGEST_LABEL = 20_000  # characters
_MOST_STEPS = 200_000
_LARGEST_SIZE, _LARGEST_NUMBER = 10_000, 10**18


class UnreadableLabelError(Exception):
    """The label goes beyond what is understood. The message says where."""


def beyond(node: ast.AST) -> UnreadableLabelError:
    return UnreadableLabelError(f"`{ast.unparse(node).splitlines()[0][:80]}` is not understood")


@lru_cache(maxsize=1 << 12)
def parsed(label: str) -> Sequence[ast.stmt]:
    if len(label) > _LONGEST_LABEL:
        raise UnreadableLabelError(f"it is longer than {_LONGEST_LABEL:,} characters")
    try:
        return ast.parse(label).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise UnreadableLabelError(f"it is not Python ({error})") from error


def calculated(op: ast.AST, left: Any, right: Any) -> Any:
    """Within bounds, so that no label can fill the memory."""
    is_repeat = isinstance(op, ast.Mult) and not all(isinstance(side, int | float) for side in (left, right))
    if type(op) not in OPERATORS or is_repeat:
        raise UnreadableLabelError(f"the operator {type(op).__name__} is not understood there")
    value = OPERATORS[type(op)](left, right)
    is_long = isinstance(value, str | list | tuple) and len(value) > _LARGEST_SIZE
    if is_long or (isinstance(value, int) and abs(value) > _LARGEST_NUMBER):
        raise UnreadableLabelError("it makes a value that is too large")
    return value


def holds(label: str, plan: Json, functions: Mapping[str, Callable[..., Any]]) -> bool:
    """As officially, a label that meets an error has failed. Raises UnreadableLabelError."""
    walker = _Walker(functions, {"plan": deepcopy(plan)})
    try:
        walker.run(parsed(label))
    except (*MALFORMED, ArithmeticError, RecursionError):
        return False
    return bool(walker.names.get("result"))


class _Walker:
    def __init__(self, functions: Mapping[str, Callable[..., Any]], names: dict[str, Any]) -> None:
        self._functions, self.names, self._steps = functions, names, 0

    def run(self, statements: Sequence[ast.stmt]) -> ast.stmt | None:
        """Returns the `break` or `continue` that ended the block, if one did."""
        for statement in statements:
            match statement:
                case ast.Assign(targets, value):
                    worked_out = self._value(value)
                    for target in targets:
                        self._bind(target, worked_out)
                case ast.AugAssign(ast.Name(name), op, value):
                    self.names[name] = calculated(op, self.names[name], self._value(value))
                case ast.If(test, body, otherwise):
                    if jump := self.run(body if self._value(test) else otherwise):
                        return jump
                case ast.For(target, over, body, []):
                    for one in list(self._value(over)):
                        self._bind(target, one)
                        if isinstance(self.run(body), ast.Break):
                            break
                case ast.Break() | ast.Continue():
                    return statement
                case ast.Expr(value):
                    self._value(value)
                case ast.Pass():
                    pass
                case _:
                    raise beyond(statement)
        return None

    def _step(self) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise UnreadableLabelError(f"it takes more than {_MOST_STEPS:,} steps")

    def _bind(self, target: ast.expr, value: Any) -> None:
        self._step()
        match target:
            case ast.Name(name):
                self.names[name] = value
            case ast.Tuple(parts):
                for part, one in zip(parts, value, strict=True):
                    self._bind(part, one)
            case _:
                raise beyond(target)

    def _value(self, node: ast.expr | None) -> Any:
        self._step()
        match node:
            case None:
                return None
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return self.names[name]
            case ast.Set(parts):
                return set(map(self._value, parts))
            case ast.List(parts):
                return list(map(self._value, parts))
            case ast.Tuple(parts):
                return tuple(map(self._value, parts))
            case ast.SetComp(element, [loop]):
                return set(self._each(element, loop))
            case ast.ListComp(element, [loop]) | ast.GeneratorExp(element, [loop]):
                return list(self._each(element, loop))
            case ast.UnaryOp(ast.Not(), operand):
                return not self._value(operand)
            case ast.UnaryOp(ast.USub(), operand):
                return -self._value(operand)
            case ast.BinOp(left, op, right):
                return calculated(op, self._value(left), self._value(right))
            case ast.BoolOp(op, parts):
                for part in parts:
                    if bool(last := self._value(part)) == isinstance(op, ast.Or):
                        break
                return last
            case ast.Compare(left, ops, others):
                sides = zip(ops, [left, *others], others, strict=False)
                return all(calculated(op, self._value(a), self._value(b)) for op, a, b in sides)
            case ast.IfExp(test, then, otherwise):
                return self._value(then if self._value(test) else otherwise)
            case ast.Subscript(whole, key):
                return self._value(whole)[self._value(key)]
            case ast.Slice(lower, upper, step):
                return slice(*map(self._value, (lower, upper, step)))
            case ast.Call(called, arguments, keywords):
                named = {keyword.arg or "": self._value(keyword.value) for keyword in keywords}
                return self._callable(called)(*map(self._value, arguments), **named)
        raise beyond(node)

    def _each(self, element: ast.expr, loop: ast.comprehension) -> Iterator[Any]:
        for one in list(self._value(loop.iter)):
            self._bind(loop.target, one)
            if all(map(self._value, loop.ifs)):
                yield self._value(element)

    def _callable(self, node: ast.expr) -> Any:
        match node:
            case ast.Name(name) if name in self._functions:
                return self._functions[name]
            case ast.Attribute(owner, method) if method in _METHODS.get(type(found := self._value(owner)), ()):
                return getattr(found, method)
        raise beyond(node)
