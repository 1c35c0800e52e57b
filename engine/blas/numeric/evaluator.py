"""Evaluates one rule. What its calls and loads do is left to a subclass."""

import math
import operator as arithmetic
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from ..operators import FLAG_TESTS, operator_kind
from ..routine import Routine, rule_kind
from ..tablegen.records import SHADOWS, Dag, Operand, Record
from .calls import callee, callee_name, named_operands
from .memory import ROW_MAJOR, NoReferenceError, Pointer, RefusedError, RuleError, Value, described
from .reference import WITHOUT_REFERENCE, Reference

STEP_BUDGET = 20_000
_STEPS_OF_A_CALL = 20
_MAX_INTEGER = 2**64
_T = TypeVar("_T", int, float, str, Pointer)
_TYPE_NAMES = {int: "an integer", float: "a real number", str: "a flag", Pointer: "a pointer"}
_ON_INTEGERS: dict[str, Callable[[int, int], int]] = {
    "Add": arithmetic.add,
    "Sub": arithmetic.sub,
    "Mul": arithmetic.mul,
    "And": arithmetic.and_,
    "Or": arithmetic.or_,
    "Xor": arithmetic.xor,
}
_ON_REALS = {"FAdd": np.add, "FSub": np.subtract, "FMul": np.multiply, "FDiv": np.divide}


@dataclass(frozen=True)
class Frame:
    routine: Routine
    arguments: Mapping[str, Value]
    shadows: Mapping[str, Value]
    """Only the active arguments have shadows."""
    copies: Mapping[str, Pointer] = field(default_factory=dict)
    returned_adjoint: float | None = None
    is_forward: bool = False


def _typed(value: Value, kind: type[_T], what: object) -> _T:
    if not isinstance(value, kind):
        raise RuleError(f"mistyped operand: {what} must be {_TYPE_NAMES[kind]}, not {described(value)}")
    return value


def _is(flag: str, letter: str) -> bool:
    return flag.upper() == letter


def _literal(text: str) -> Value:
    if len(text) == 3 and text[0] == text[2] == "'":
        return text[1]
    with suppress(ValueError):
        if abs(number := int(text, 0)) < _MAX_INTEGER:
            return number
    raise RuleError(f"{text} is neither a character nor a 64-bit integer")


class Evaluator(ABC):
    """The rule must be sound. An operand yields a list of values; a statement with none, or that did not run, `[]`."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self._steps = 0
        self._counters: dict[str, int] = {}
        self._temporaries: dict[str, Pointer] = {}
        self._flags: dict[str, bool] = {}

    @abstractmethod
    def perform(self, dag: Dag, reference: Reference, named: dict[str, Any]) -> float | None: ...

    @abstractmethod
    def allocate(self, name: str, size: int, *, zeroed: bool) -> Pointer: ...

    @abstractmethod
    def load(self, dag: Dag, pointer: Pointer) -> float: ...

    def evaluate(self, dag: Dag) -> list[Value]:
        try:
            self._spend(1)
            return _METHODS.get(operator_kind(dag.operator), Evaluator._call)(self, dag)
        except RuleError as error:
            error.place = error.place or dag.place
            raise

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > STEP_BUDGET:
            raise RuleError(f"the rule runs too long: it takes more than {STEP_BUDGET:,} steps")

    def _values(self, operand: Operand) -> list[Value]:
        if isinstance(operand.value, Dag):
            return self.evaluate(operand.value)
        self._steps += 1
        return self._leaf(operand.value) if isinstance(operand.value, Record) else self._named(operand.name or "")

    def _joined(self, dag: Dag) -> list[Value]:
        return [value for operand in dag.operands for value in self._values(operand)]

    def _one(self, operand: Operand, kind: type[_T]) -> _T:
        return self._only(self._values(operand), kind, operand)

    def _only(self, values: list[Value], kind: type[_T], what: object) -> _T:
        if len(values) != 1:
            raise RuleError(f"mistyped operand: {what} must yield one value, not {len(values)}")
        return _typed(values[0], kind, what)

    def _named(self, name: str) -> list[Value]:
        frame = self.frame
        if name in self._counters:
            return [self._counters[name]]
        if name not in frame.arguments:
            raise RuleError(f"${name} is neither an argument nor a loop's counter")
        value = frame.copies.get(name) or frame.arguments[name]
        if frame.routine.types[name] != "vincData":
            return [value]
        return [value, 1] if name in frame.copies else [value, *self._stride(name)]

    def _stride(self, name: str) -> list[Value]:
        stride = self.frame.routine.stride_of(name)
        return [self.frame.arguments[stride]] if stride else []

    def _leaf(self, leaf: Record) -> list[Value]:
        classes, fields = leaf.classes, leaf.fields
        if "ConstantInt" in classes or "Char" in classes:
            return [fields["value"]]
        if "Constant" in classes:
            try:
                return [float(fields["value"])]
            except ValueError:
                raise RuleError(f"{leaf} is not a number") from None
        if "use" in classes and fields["name"] in self._temporaries:
            return [self._temporaries[fields["name"]]]
        if "input" in classes and not self.frame.is_forward:
            return self._named(fields["name"])  # The frame has its copy.
        if "transpose" in classes:
            return ["T" if _is(self._only(self._named(fields["name"]), str, leaf), "N") else "N"]
        if "Alloca" in classes:
            return [0]
        if "DiffeRetIndex" in classes and self.frame.returned_adjoint is not None:
            return [self.frame.returned_adjoint]
        raise RuleError(f"{leaf} has no value in this rule")

    def _returned_adjoint(self, dag: Dag) -> list[Value]:
        return self._leaf(dag.operator)

    def _call(self, dag: Dag) -> list[Value]:
        if not dag.shadows <= self.frame.shadows.keys():
            return []
        self._spend(_STEPS_OF_A_CALL)
        values = self._joined(dag)
        if not (reference := callee(dag.operator)):
            if (name := callee_name(dag.operator)) in WITHOUT_REFERENCE:
                raise NoReferenceError(f"there is no reference for {name}, which it calls")
            raise RuleError(f"{name!r} is not a known BLAS or LAPACK routine")
        result = self.perform(dag, reference, named_operands(reference.signature, values))
        return [] if result is None else [float(result)]

    def _inactive(self, dag: Dag) -> list[Value]:
        if rule_kind(dag) == "refused":
            raise RefusedError
        return []

    def _shadow(self, dag: Dag) -> list[Value]:
        name = dag.operands[0].name or ""
        if name not in self.frame.shadows:
            raise RuleError(f"${name} has no shadow here")
        if not self.frame.is_forward and self.frame.routine.types[name] == "fp":
            raise RuleError(f"the scalar ${name} has a shadow only in a forward rule")
        return [self.frame.shadows[name], *(self._stride(name) if dag.operator.name == "Shadow" else ())]

    def _first(self, dag: Dag) -> list[Value]:
        return self._values(dag.operands[0])[:1]

    def _test(self, dag: Dag) -> list[Value]:
        [operand] = dag.operands
        letter = FLAG_TESTS.get(dag.operator.name)
        return [_is(self._one(operand, str), letter) if letter else self._one(operand, int) == 0]

    def _rows(self, dag: Dag) -> list[Value]:
        flag, *branches = dag.operands
        is_normal = _is(self._one(flag, str), "N")
        return self._either(dag, is_normal, *map(self._values, branches)) if branches else [is_normal]

    def _either(self, dag: Dag, condition: bool, first: list[Value], second: list[Value]) -> list[Value]:
        # Both have been evaluated, as they are in the code that Enzyme generates.
        if len(first) != len(second):
            lengths = f"{len(first)} and {len(second)}"
            raise RuleError(f"wrong operand count: the branches of {dag.operator} yield {lengths} values")
        return first if condition else second

    def _leading_dimension(self, dag: Dag) -> list[Value]:
        matrix, flag, *sizes = dag.operands
        is_normal = _is(self._one(flag, str), "N")
        original, if_transposed, if_normal = (self._one(size, int) for size in sizes)
        return [original if matrix.name not in self.frame.copies else if_normal if is_normal else if_transposed]

    def _lookup(self, dag: Dag) -> list[Value]:
        layout, array, *rest = dag.operands
        if len(values := self._values(array)) != 2:
            raise RuleError(f"mistyped operand: {array} must yield a pointer and its stride")
        base, step = values[0], _typed(values[1], int, f"the stride in {dag.operator}")
        indexes = [self._one(each, int) for each in rest]
        if len(indexes) == 1:
            offset = indexes[0] * step
        else:
            inner, outer = reversed(indexes) if self._one(layout, str) == ROW_MAJOR else indexes
            offset = inner + outer * step
        if isinstance(base, int) and dag.operator.name == "Lookup":
            return [base + offset, step]
        base = _typed(base, Pointer, array)
        pointer = Pointer(base.buffer, base.offset + offset)
        return [pointer, step] if dag.operator.name == "Lookup" else [self.load(dag, pointer)]

    def _arithmetic(self, dag: Dag) -> list[Value]:
        if (opcode := dag.operator.fields["s"]) == "Select":
            condition, *branches = dag.operands
            holds = bool(self._one(condition, int))
            first, second = map(self._values, branches)
            return self._either(dag, holds, first * len(second) if len(first) == 1 else first, second)
        if opcode == "Not":
            return [not self._one(dag.operands[0], int)]
        left, right = dag.operands[0], dag.operands[-1]
        if opcode in _ON_INTEGERS:
            result = _ON_INTEGERS[opcode](self._one(left, int), self._one(right, int))
            if abs(result) >= _MAX_INTEGER:
                raise RuleError(f"{dag.operator} overflows 64 bits")
            return [result]
        if opcode not in _ON_REALS:
            raise NoReferenceError(f"there is no reference for the operation {opcode}")
        if not (values := self._values(left)) and opcode == "FDiv" and self.frame.is_forward:
            return [0.0]
        with np.errstate(all="ignore"):
            return [float(_ON_REALS[opcode](self._only(values, float, left), self._one(right, float)))]

    def _intrinsic(self, dag: Dag) -> list[Value]:
        if (name := dag.operator.fields["s"]) != "sqrt":
            raise NoReferenceError(f"there is no reference for the intrinsic {name}")
        if not (values := self._values(operand := dag.operands[0])):
            return []
        number = self._only(values, float, operand)
        return [math.sqrt(number) if number >= 0 else math.nan]

    def _match(self, dag: Dag) -> list[Value]:
        before, after = ([_literal(text) for text in dag.operator.fields[key]] for key in ("before", "after"))
        if not after or len(before) != len(after):
            raise RuleError(f"{dag.operator} needs one result for each of its cases")
        self._spend(len(before) // 4)
        [operand] = dag.operands
        value = self._one(operand, str) if isinstance(before[0], str) else self._one(operand, int)
        spellings = (value, value.swapcase()) if isinstance(value, str) else (value,)
        return [next((after[before.index(each)] for each in spellings if each in before), after[0])]

    def _sum(self, dag: Dag) -> list[Value]:
        return [sum((_typed(term, float, "each term of FAdd") for term in self._joined(dag)), 0.0)]

    def _first_use(self, dag: Dag) -> list[Value]:
        if (flag := dag.operator.fields["var"]) not in self._flags:
            raise RuleError(f"{flag!r} is not a flag of an enclosing Seq")
        is_set, operands = self._flags[flag], dag.operands
        if len(operands) == 1:
            return self._values(operands[0]) if is_set else []
        self._flags[flag] = False
        return self._either(dag, is_set, *map(self._values, operands))

    def _loop(self, dag: Dag) -> list[Value]:
        (bound, body), fields, outer = dag.operands, dag.operator.fields, self._counters
        if (count := self._one(bound, int)) > STEP_BUDGET:
            raise RuleError(f"the rule runs too long: this loop has {count:,} turns")
        for turn in range(count):
            self._spend(1)
            self._counters = outer | {fields["idx"]: turn + fields["offset"]}
            self._values(body)
        self._counters = outer
        return []

    def _sequence(self, dag: Dag) -> list[Value]:
        fields, outer = dag.operator.fields, self._temporaries
        if fields["args"]:
            self._temporaries = outer | {fields["args"][0]: self._temporary(*fields["args"])}
        hidden = {flag: self._flags[flag] for flag in fields["vars"] if flag in self._flags}
        self._flags |= dict.fromkeys(fields["vars"], True)
        values: list[Value] = []
        for operand in dag.operands:
            values = self._values(operand)
        self._flags = {flag: is_set for flag, is_set in self._flags.items() if flag not in fields["vars"]} | hidden
        self._temporaries = outer
        return values

    def _temporary(self, name: str, kind: str, *extents: str) -> Pointer:
        if len(extents) == 3:
            flag = self._only(self._named(extents[0]), str, extents[0])
            extents = (extents[1] if _is(flag, "N" if kind == "is_normal" else "L") else extents[2],)
        size = math.prod(self._only(self._named(extent), int, extent) for extent in extents)
        return self.allocate(name, size**2 if kind.endswith("triangular") else size, zeroed=kind == "zerotriangular")


_METHODS: dict[str, Callable[[Evaluator, Dag], list[Value]]] = {
    "Concat": Evaluator._joined,
    "First": Evaluator._first,
    "Rows": Evaluator._rows,
    "ld": Evaluator._leading_dimension,
    **dict.fromkeys(SHADOWS, Evaluator._shadow),
    **dict.fromkeys(("Lookup", "LoadLookup"), Evaluator._lookup),
    **dict.fromkeys((*FLAG_TESTS, "is_zero"), Evaluator._test),
    "Binop": Evaluator._arithmetic,
    "DiffeRetIndex": Evaluator._returned_adjoint,
    "Seq": Evaluator._sequence,
    "IntMatchers": Evaluator._match,
    "FirstUse": Evaluator._first_use,
    "For": Evaluator._loop,
    "InactiveArgSpec": Evaluator._inactive,
    "FAdd": Evaluator._sum,
    "BIntrinsic": Evaluator._intrinsic,
}
