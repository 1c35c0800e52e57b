"""The types and transposes that a logic file serves."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ...domain.gemm_type import GemmType

Dialect = Literal["classic", "lite"]


class DataType(NamedTuple):
    letter: str
    name: str
    """A pair such as f8/bf8 gives A's type and then B's."""
    bytes: float

    def of_operand(self, operand: int) -> "DataType":
        names = self.name.split("/")
        return self._replace(name=names[operand % len(names)])


def _types(table: str) -> list[DataType]:
    return [DataType(letter, name, float(size)) for letter, name, size in map(str.split, table.split(","))]


_SHARED = "S f32 4, D f64 8, C c32 8, Z c64 16, H f16 2, 4xi8 i8x4 4, I i32 4, B bf16 2, I8 i8 1"
_EIGHT_BIT = "F8 f8 1, B8 bf8 1, F8B8 f8/bf8 1, B8F8 bf8/f8 1"
_BY_CODE = {
    "classic": _types(f"{_SHARED}, X xf32 4, {_EIGHT_BIT}"),
    "lite": _types(
        f"{_SHARED}, I64 i64 8, X xf32 4, F8N f8 1, B8N bf8 1, F8B8N f8/bf8 1, B8F8N bf8/f8 1, {_EIGHT_BIT}, "
        "F6 f6 0.75, B6 bf6 0.75, F4 f4 0.5, E8 e8m0 1, E5M3 e5m3 1"
    ),
}


_SPECIAL = ("Sparse", "SwizzleTensorA", "SwizzleTensorB", "StochasticRounding")
_SWITCHES = {
    "bias": "UseBias",
    "output_scales": "UseScaleCD",
    "alpha_vector": "UseScaleAlphaVec",
    "auxiliary": "UseE",
    "gradient": "Gradient",
    "grouped": "GroupedGemm",
    "amax": "OutputAmaxD",
}


def type_letter(name: str, dialect: Dialect) -> str:
    return next((known.letter for known in _BY_CODE[dialect] if known.name == name), name)


@dataclass(frozen=True, slots=True)
class ProblemType:
    values: dict[str, Any]
    dialect: Dialect

    def data_type(self, *keys: str) -> DataType:
        """The type under the first of `keys` that the file has."""
        return self.type_of(next((self.values[key] for key in keys if key in self.values), 0))

    def type_of(self, value: Any) -> DataType:
        """The type that a code or a letter stands for."""
        for code, known in enumerate(_BY_CODE[self.dialect]):
            if value == code or str(value).lower() == known.letter.lower():
                return known
        return DataType("?", f"type {value}", 0)

    @property
    def a(self) -> DataType:
        return self.data_type("DataTypeA", "DataType").of_operand(0)

    @property
    def b(self) -> DataType:
        return self.data_type("DataTypeB", "DataType").of_operand(1)

    @property
    def output(self) -> DataType:
        return self.data_type("DestDataType", "DataType")

    @property
    def compute(self) -> DataType:
        return self.data_type("ComputeDataType", "DestDataType", "DataType")

    @property
    def multiply(self) -> DataType:
        """What the matrix instruction is fed."""
        fast = self.data_type("F32XdlMathOp")
        return fast if fast.name == "xf32" else self.data_type("DataType", "MacDataTypeA")

    @property
    def transpose_a(self) -> bool:
        return self._transposed("A", when_contiguous=False)

    @property
    def transpose_b(self) -> bool:
        return self._transposed("B", when_contiguous=True)

    def _transposed(self, operand: str, *, when_contiguous: bool) -> bool:
        # TLU says that the tile's index, not K, is contiguous. It is derived from what the build really uses.
        if f"TLU{operand}" in self.values:
            return bool(self.values[f"TLU{operand}"]) == when_contiguous
        return bool(self.values.get(f"Transpose{operand}", when_contiguous))

    @property
    def transposes(self) -> str:
        return "NT"[self.transpose_a] + "NT"[self.transpose_b]

    @property
    def inputs(self) -> str:
        if self.multiply.name == "xf32":
            return "xf32"
        return self.a.name if self.a.name == self.b.name else f"{self.a.name}×{self.b.name}"

    @property
    def kind(self) -> GemmType:
        """The most that it can be asked for."""
        values, a, b, fed, compute = (
            self.values,
            self.a.name,
            self.b.name,
            self.multiply.name,
            self.compute.name,
        )
        if fed == "xf32":
            compute = fed
        elif values.get("HighPrecisionAccumulate") and compute not in ("f32", "i32"):
            compute = "i32" if a.startswith("i8") else "f32"
        letters = (
            "C" if values.get(f"ComplexConjugate{side}") else letter
            for side, letter in zip("AB", self.transposes, strict=True)
        )
        if values.get("MXBlockA") or values.get("MXBlockB"):
            scales = "block"
        else:
            scales = "vector" if values.get("UseScaleAB") == "Vector" else "scalar" if values.get("UseScaleAB") else ""
        return GemmType(
            "".join(letters),
            a,
            b,
            self.output.name,
            compute if fed == "xf32" else f"{compute}_{fed}",
            activation=bool(values.get("Activation")) and values.get("ActivationType") != "none",
            scales=scales,
            pointer_batch=values.get("StridedBatched", True) in (False, 0),
            special=tuple(self._special()),
            **{field: bool(values.get(key)) for field, key in _SWITCHES.items()},  # pyright: ignore[reportArgumentType]
        ).completed()

    def _special(self) -> Iterator[str]:
        values = self.values
        for name in _SPECIAL:
            if values.get(name) and (name, self.dialect) != ("StochasticRounding", "lite"):
                yield f"{name} {values[name]}" if name == "Sparse" else name
        # Plain block scaling means blocks of 32 with E8M0 scales, on both sides.
        for side in "AB" if values.get("MXBlockA") or values.get("MXBlockB") else "":
            size, scale = values.get(f"MXBlock{side}", 0), self.type_of(values.get(f"DataTypeMXS{side}", "E8")).name
            if (size, scale) != (32, "e8m0"):
                yield f"{side} in blocks of {size} with {scale} scales" if size else f"{side} unscaled"

    @property
    def features(self) -> list[str]:
        return self.kind.features
