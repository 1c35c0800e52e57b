"""Reads affine expressions."""

from collections.abc import Mapping

from ...plumbing.words import listed
from ..affine import Expression, Variable, add, divide, is_symbolic, modulo, multiply
from .scanner import IDENTIFIER, Scanner

MAX_DEPTH = 50
MAX_TERMS = 100
_PRODUCTS = ("*", "floordiv", "ceildiv", "mod")


class ExpressionReader:
    def __init__(self, scanner: Scanner, scope: Mapping[str, Variable]) -> None:
        self._scanner = scanner
        self._scope = scope
        self._terms = 0

    def sum(self, depth: int = 0) -> Expression:
        total = self._product(depth)
        while self._scanner.text in ("+", "-"):
            sign = 1 if self._scanner.advance() == "+" else -1
            total = add(total, multiply(self._product(depth), sign))
        return total

    def _product(self, depth: int) -> Expression:
        scanner, left = self._scanner, self._atom(depth)
        while scanner.text in _PRODUCTS:
            span, operator, right = scanner.span, scanner.advance(), self._atom(depth)
            if not is_symbolic(right) and not (operator == "*" and is_symbolic(left)):
                side = "one side" if operator == "*" else "the right side"
                raise scanner.error(f"not affine: {side} of {operator} must hold only constants and symbols", span)
            if operator == "*":
                left = multiply(left, right)
            else:
                left = modulo(left, right) if operator == "mod" else divide(operator, left, right)
        return left

    def _atom(self, depth: int) -> Expression:
        scanner = self._scanner
        self._terms += 1
        if depth > MAX_DEPTH or self._terms > MAX_TERMS:
            limit = f"{MAX_DEPTH} levels of nesting or {MAX_TERMS} terms"
            raise scanner.error(f"this expression is past the limit of {limit}")
        if scanner.accept("-"):
            return multiply(self._atom(depth + 1), -1)
        if scanner.accept("("):
            inner = self.sum(depth + 1)
            scanner.expect(")")
            return inner
        if scanner.kind != IDENTIFIER:
            return scanner.integer("a name or a whole number")
        if scanner.text == "symbol":
            raise scanner.error("`symbol` is reserved in expressions; choose another name")
        if scanner.text not in self._scope:
            known = f"; use {listed(self._scope, 'or')}" if self._scope else ""
            raise scanner.error(f"{scanner.text} is not declared here{known}")
        return self._scope[scanner.advance()]
