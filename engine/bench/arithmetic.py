"""The number types that kernels compute in."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, slots=True)
class Arithmetic:
    """Narrow inputs are widened to the output's type, in which the sums are made."""

    name: str
    input: type
    output: type
    input_scalar: str
    output_scalar: str
    """The scalars are LLVM's names for the two types."""

    @property
    def widens(self) -> bool:
        return self.input is not self.output

    @property
    def input_bytes(self) -> int:
        return np.dtype(self.input).itemsize

    @property
    def output_bytes(self) -> int:
        return np.dtype(self.output).itemsize

    def fill_randomly(self, operand: np.ndarray, random: "np.random.Generator") -> None:
        if self.name == "i8":
            operand[...] = random.integers(-128, 128, operand.shape, np.int8)
            return
        values = random.random(operand.shape, self.output) - 0.5
        operand[...] = values.view(np.uint32) >> 16 if self.name == "bf16" else values

    def widened(self, operand: np.ndarray, to: type) -> np.ndarray:
        if self.name == "bf16":
            operand = (operand.astype(np.uint32) << 16).view(np.float32)
        return operand.astype(to, copy=False)

    def tolerance(self, k: int) -> float:
        """Each of K roundings is relative to a partial sum near √K/12, and they add as √K. Integers are exact."""
        return 0 if self.name == "i8" else float(np.finfo(self.output).eps) * (k + 4) / 2


ARITHMETIC = {
    "f32": Arithmetic("f32", np.float32, np.float32, "float", "float"),
    "f64": Arithmetic("f64", np.float64, np.float64, "double", "double"),
    "f16": Arithmetic("f16", np.float16, np.float32, "half", "float"),
    # NumPy has no bfloat16, so those arrays hold its bits.
    "bf16": Arithmetic("bf16", np.uint16, np.float32, "i16", "float"),
    "i8": Arithmetic("i8", np.int8, np.int32, "i8", "i32"),
}


def arithmetic_for(data_type: str) -> Arithmetic:
    """f32 stands in for the types that we do not compute in."""
    return ARITHMETIC.get("i8" if data_type == "qasymm8" else data_type, ARITHMETIC["f32"])
