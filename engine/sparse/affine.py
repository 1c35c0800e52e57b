"""Affine expressions. MLIR rewrites each node as it is built, and what it accepts and prints depends on the result."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, order=True)
class Variable:
    is_symbol: bool
    number: int


@dataclass(frozen=True, slots=True)
class Binary:
    operator: str
    left: "Expression"
    right: "Expression"


Expression = int | Variable | Binary


def dimension(number: int) -> Variable:
    return Variable(False, number)


def variables(expression: Expression) -> Iterator[Variable]:
    if isinstance(expression, Binary):
        yield from variables(expression.left)
        yield from variables(expression.right)
    elif isinstance(expression, Variable):
        yield expression


def is_symbolic(expression: Expression) -> bool:
    return all(variable.is_symbol for variable in variables(expression))


def _known_divisor(expression: Expression) -> int:
    match expression:
        case int(constant):
            return abs(constant)
        case Binary("*", left, right):
            return _known_divisor(left) * _known_divisor(right)
        case Binary("+" | "mod", left, right):
            return math.gcd(_known_divisor(left), _known_divisor(right))
        case Binary(_, left, int(by)) if by and _known_divisor(left) % by == 0:
            return _known_divisor(left) // abs(by)
    return 1


def _folded(value: int) -> int | None:
    return value if -(2**63) <= value < 2**63 else None


def _node(operator: str, left: Expression, right: Expression, rewritten: Expression | None) -> Expression:
    if rewritten is not None:
        return rewritten
    if operator in "+*" and isinstance(left, Variable) and isinstance(right, Variable):
        left, right = min(left, right), max(left, right)
    return Binary(operator, left, right)


def _scaled(expression: Expression) -> tuple[Expression, int]:
    match expression:
        case Binary("*", inner, int(factor)):
            return inner, factor
    return expression, 1


def add(left: Expression, right: Expression) -> Expression:
    return _node("+", left, right, _rewrite_sum(left, right))


def _rewrite_sum(a: Expression, b: Expression) -> Expression | None:
    if isinstance(a, int) and isinstance(b, int):
        return _folded(a + b)
    if isinstance(a, int) or (is_symbolic(a) and not is_symbolic(b)):
        return add(b, a)
    match a, b:
        case _, 0:
            return a
        case Binary("+", x, int(k)), int(c):
            return add(x, k + c)
        case _ if _scaled(a)[0] == _scaled(b)[0]:
            return multiply(_scaled(a)[0], _scaled(a)[1] + _scaled(b)[1])
        case Binary("+", x, int(k)), _:
            return add(add(x, b), k)
        case _, Binary("*", Binary("*", Binary("floordiv", z, q), factor), -1) if (z, q) == (a, factor):
            return modulo(a, q)
        case _, Binary("*", Binary("floordiv", z, int(q)), factor) if z == a and q > 0 and factor == -q:
            return modulo(a, q)
        case Binary("+", x, y), Binary("*", Binary("floordiv"), _):
            return None if (inner := _rewrite_sum(y, b)) is None else add(x, inner)
    return None


def multiply(left: Expression, right: Expression) -> Expression:
    return _node("*", left, right, _rewrite_product(left, right))


def _rewrite_product(a: Expression, b: Expression) -> Expression | None:
    if isinstance(a, int) and isinstance(b, int):
        return _folded(a * b)
    if isinstance(a, int) or not is_symbolic(b):
        return multiply(b, a)
    match a, b:
        case _, 1:
            return a
        case _, 0:
            return 0
        case Binary("*", x, int(k)), int(c):
            return multiply(x, k * c)
        case Binary("*", x, int(k)), _:
            return multiply(multiply(x, b), k)
    return None


def divide(operator: str, a: Expression, c: Expression) -> Expression:
    if isinstance(c, int) and c:
        match a:
            case int(constant):
                return constant // c if operator == "floordiv" else -(-constant // c)
            case _ if c == 1:
                return a
            case Binary("*", x, int(k)) if k % c == 0:
                return multiply(x, k // c)
            case Binary("+", x, y) if operator == "floordiv" and 0 in (_known_divisor(x) % c, _known_divisor(y) % c):
                return add(divide(operator, x, c), divide(operator, y, c))
    return Binary(operator, a, c)


def modulo(a: Expression, c: Expression) -> Expression:
    if isinstance(c, int) and c >= 1:
        match a:
            case int(constant):
                return constant % c
            case _ if _known_divisor(a) % c == 0:
                return 0
            case Binary("+", x, y) if _known_divisor(x) % c == 0:
                return modulo(y, c)
            case Binary("+", x, y) if _known_divisor(y) % c == 0:
                return modulo(x, c)
            case Binary("mod", x, int(k)) if k >= 1 and k % c == 0:
                return modulo(x, c)
    return Binary("mod", a, c)


def printed(expression: Expression, dimensions: Sequence[str], symbols: Sequence[str] = ()) -> str:
    def text(part: Expression, *, tight: bool = False) -> str:
        match part:
            case Variable(is_symbol, number):
                return (symbols if is_symbol else dimensions)[number]
            case Binary("*", x, -1):
                bare = f"-{text(x, tight=True)}"
            case Binary("+", a, Binary("*", b, -1)):
                bare = f"{text(a)} - {text(b, tight=isinstance(b, Binary) and b.operator == '+')}"
            case Binary("+", a, Binary("*", b, int(c))) if c < -1:
                bare = f"{text(a)} - {text(b, tight=True)} * {-c}"
            case Binary("+", a, int(c)) if c < 0:
                bare = f"{text(a)} - {-c}"
            case Binary(operator, a, b):
                bare = f"{text(a, tight=operator != '+')} {operator} {text(b, tight=operator != '+')}"
            case _:
                return str(part)
        return f"({bare})" if tight else bare

    return text(expression)
