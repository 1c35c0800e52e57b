"""Just enough LLVM IR, written as text, to say loops over vectors plainly."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple


class Type(NamedTuple):
    scalar: str
    lanes: int = 0

    def __str__(self) -> str:
        return f"<{self.lanes} x {self.scalar}>" if self.lanes else self.scalar

    @property
    def suffix(self) -> str:
        name = {"half": "f16", "float": "f32", "double": "f64"}.get(self.scalar, self.scalar)
        return f"v{self.lanes}{name}" if self.lanes else name

    @property
    def alignment(self) -> int:
        """Unaligned, a microcontroller would load a value byte by byte."""
        return {"half": 2, "i16": 2, "float": 4, "i32": 4, "double": 8, "i64": 8}.get(self.scalar, 1)


INDEX, FLAG, POINTER, VOID = Type("i64"), Type("i1"), Type("ptr"), Type("void")


@dataclass(frozen=True, slots=True)
class Value:
    """Operators are those of indices, and emit their instruction where the function now stands."""

    function: "Function"
    type: Type
    name: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}"

    def __add__(self, other: "Index") -> "Value":
        return self if other == 0 else self.function.binary("add nsw", self, other)

    def __sub__(self, other: "Index") -> "Value":
        return self.function.binary("sub nsw", self, other)

    def __rsub__(self, other: int) -> "Value":
        return self.function.binary("sub nsw", other, self)

    def __mul__(self, other: "Index") -> "Value":
        return self if other == 1 else self.function.binary("mul nsw", self, other)

    def __floordiv__(self, other: "Index") -> "Value":
        return self if other == 1 else self.function.binary("udiv", self, other)

    def __mod__(self, other: "Index") -> "Value":
        return self.function.binary("urem", self, other)

    def __lt__(self, other: "Index") -> "Value":
        return self.function.binary("icmp slt", self, other, FLAG)

    __radd__ = __add__
    __rmul__ = __mul__


Index = Value | int


class Module:
    def __init__(self, index: Type = INDEX) -> None:
        self.index = index
        self.functions: dict[str, Function] = {}
        self.declarations: dict[str, str] = {}

    def function(self, name: str, *arguments: Type, exported: bool = False, returns: Type = VOID) -> "Function":
        """A function that returns a value gives 1 at its end, and 0 if it leaves early."""
        self.functions[name] = Function(self, name, arguments, exported, returns)
        return self.functions[name]

    def __str__(self) -> str:
        return "\n".join([*self.declarations.values(), *map(str, self.functions.values())])


class Function:
    def __init__(self, module: Module, name: str, arguments: Sequence[Type], exported: bool, returns: Type) -> None:
        self.module = module
        self.name = name
        self.arguments = [Value(self, kind, f"%a{number}") for number, kind in enumerate(arguments)]
        self._exported, self._returns = exported, returns
        self._lines: list[str] = []
        self._numbers = count()
        self._enter("entry")

    def __str__(self) -> str:
        linkage = "" if self._exported else "internal "
        arguments = ", ".join(map(str, self.arguments))
        head = f'define {linkage}{self._returns} @{self.name}({arguments}) nounwind "min-legal-vector-width"="512" {{'
        return "\n".join([head, *self._lines, self._return(1), "}"])

    def _return(self, value: int) -> str:
        return "ret void" if self._returns == VOID else f"ret {self._returns} {value}"

    def return_unless(self, condition: Value) -> None:
        number = next(self._numbers)
        self._lines.append(f"br {condition}, label %stay{number}, label %leave{number}")
        self._lines += [f"leave{number}:", self._return(0)]
        self._enter(f"stay{number}")

    def _enter(self, block: str) -> None:
        self._block = block
        self._lines.append(f"{block}:")

    def _fresh(self, kind: Type) -> Value:
        return Value(self, kind, f"%v{next(self._numbers)}")

    def emit(self, kind: Type, instruction: str) -> Value:
        value = self._fresh(kind)
        self._lines.append(instruction if kind == VOID else f"{value.name} = {instruction}")
        return value

    def value(self, index: Index, kind: Type | None = None) -> Value:
        return index if isinstance(index, Value) else Value(self, kind or self.module.index, str(index))

    def zeros(self, kind: Type) -> Value:
        return Value(self, kind, "zeroinitializer")

    def vector(self, scalar: str, elements: Sequence[int]) -> Value:
        return Value(self, Type(scalar, len(elements)), f"<{', '.join(f'{scalar} {each}' for each in elements)}>")

    def binary(self, operation: str, left: Index, right: Index, result: Type | None = None) -> Value:
        left, right = self.value(left), self.value(right)
        return self.emit(result or left.type, f"{operation} {left}, {right.name}")

    def cast(self, operation: str, value: Value, kind: Type) -> Value:
        return value if value.type == kind else self.emit(kind, f"{operation} {value} to {kind}")

    def prefetch(self, pointer: Value, locality: int = 3) -> None:
        """Fetch into the first cache or, with locality 2, the second. It never faults, wherever it points."""
        self.call("llvm.prefetch.p0", pointer, *(self.value(option, Type("i32")) for option in (0, locality, 1)))

    def select(self, condition: Value, if_true: Index, if_false: Index) -> Value:
        if_true, if_false = self.value(if_true), self.value(if_false)
        return self.emit(if_true.type, f"select {condition}, {if_true}, {if_false}")

    def least(self, left: Index, right: Index) -> Value:
        return self.select(self.value(left) < right, left, right)

    def call(self, name: str, *arguments: Index, returns: Type = VOID) -> Value:
        values = list(map(self.value, arguments))
        if name not in self.module.functions:
            self.module.declarations[name] = f"declare {returns} @{name}({', '.join(str(v.type) for v in values)})"
        return self.emit(returns, f"call {returns} @{name}({', '.join(map(str, values))})")

    def offset(self, pointer: Value, scalar: str, index: Index) -> Value:
        return pointer if index == 0 else self.emit(POINTER, f"getelementptr {scalar}, {pointer}, {self.value(index)}")

    def shuffle(self, left: Value, right: Value, order: Sequence[int]) -> Value:
        kind = Type(left.type.scalar, len(order))
        return self.emit(kind, f"shufflevector {left}, {right}, {self.vector('i32', order)}")

    def splat(self, scalar: Value, lanes: int) -> Value:
        kind = Type(scalar.type.scalar, lanes)
        first = self.emit(kind, f"insertelement {kind} poison, {scalar}, i32 0")
        return self.shuffle(first, first, [0] * lanes)

    def _mask(self, lanes: int, valid: Index) -> Value:
        if isinstance(valid, int):
            return self.vector("i1", [int(lane < valid) for lane in range(lanes)])
        bound = self.cast("trunc", self.least(valid, lanes), Type("i32"))
        return self.binary("icmp slt", self.vector("i32", range(lanes)), self.splat(bound, lanes), Type("i1", lanes))

    def load(self, kind: Type, pointer: Value, valid: Index | None = None) -> Value:
        """Lanes from `valid` on are zero, and their memory is not touched."""
        if valid is None or (isinstance(valid, int) and valid >= kind.lanes):
            return self.emit(kind, f"load {kind}, {pointer}, align {kind.alignment}")
        arguments = pointer, self.value(kind.alignment, Type("i32")), self._mask(kind.lanes, valid), self.zeros(kind)
        return self.call(f"llvm.masked.load.{kind.suffix}.p0", *arguments, returns=kind)

    def store(self, value: Value, pointer: Value, valid: Index | None = None) -> None:
        kind = value.type
        if valid is None or (isinstance(valid, int) and valid >= kind.lanes):
            self.emit(VOID, f"store {value}, {pointer}, align {kind.alignment}")
        else:
            arguments = value, pointer, self.value(kind.alignment, Type("i32")), self._mask(kind.lanes, valid)
            self.call(f"llvm.masked.store.{kind.suffix}.p0", *arguments)

    @contextmanager
    def when(self, condition: Value, carried: list[Value] | None = None) -> Iterator[None]:
        """Values that the body puts in `carried` replace the old ones only if it ran."""
        carried = [] if carried is None else carried
        number, before, old = next(self._numbers), self._block, list(carried)
        self._lines.append(f"br {condition}, label %then{number}, label %after{number}")
        self._enter(f"then{number}")
        yield
        inside = self._block
        self._lines.append(f"br label %after{number}")
        self._enter(f"after{number}")
        carried[:] = [
            self.emit(new.type, f"phi {new.type} [{kept.name}, %{before}], [{new.name}, %{inside}]")
            for kept, new in zip(old, carried, strict=True)
        ]

    @contextmanager
    def loop(self, start: Index, stop: Index, step: int = 1, carried: list[Value] | None = None) -> Iterator[Value]:
        """`for index in range(start, stop, step)`. The body reads and replaces the values in `carried`."""
        carried = [] if carried is None else carried
        with self.when(self.value(start) < stop, carried):
            number, before = next(self._numbers), self._block
            self._lines.append(f"br label %loop{number}")
            self._enter(f"loop{number}")
            head, initial = len(self._lines), [self.value(start), *carried]
            current = [self._fresh(value.type) for value in initial]
            index, *carried[:] = current
            yield index
            following = [index + step, *carried]
            self._lines.append(f"br {following[0] < stop}, label %loop{number}, label %done{number}")
            self._lines[head:head] = [
                f"{now.name} = phi {now.type} [{first.name}, %{before}], [{then.name}, %{self._block}]"
                for now, first, then in zip(current, initial, following, strict=True)
            ]
            self._enter(f"done{number}")
