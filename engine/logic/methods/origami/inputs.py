"""What Origami is told of a table's problem type and of its solutions."""

from typing import NamedTuple, Self

import numpy as np

from ...parts.header import Header
from ...parts.solutions import Solutions
from ...parts.tiling import macro_tiles

_SLIPS = {"F8": "f8n", "F8N": "xf32"}
"""ROCm 7.2 passes the type by a number that Origami reads as its neighbour."""


class OperandBits(NamedTuple):
    a_bytes: float
    b_bytes: float
    output_bytes: float
    transposes: str
    math_type: str
    """What the matrix unit multiplies. `f8` is any OCP 8-bit float, and `f8n` any FNUZ one."""
    are_bf16: bool

    @classmethod
    def of(cls, header: Header, generation: str, *, is_compiled: bool) -> Self:
        problem = header.problem_type
        fed = problem.multiply if problem.multiply.name == "xf32" else problem.data_type("MacDataTypeA", "DataType")
        math_type, letter = fed.name, fed.letter
        if fed.of_operand(0).name in ("f8", "bf8"):
            if is_compiled:  # Its header does not tell FNUZ from OCP, but each architecture has only one of them.
                letter = letter.removesuffix("N") + ("N" if header.architecture in ("gfx90a", "gfx942") else "")
            math_type = "f8n" if letter.endswith("N") else "f8"
            if generation == "7.2":
                math_type = _SLIPS.get(letter, math_type)
        a, b = problem.a, problem.b
        return cls(a.bytes, b.bytes, problem.output.bytes, problem.transposes, math_type, a.name == b.name == "bf16")


class RankedSolutions(NamedTuple):
    """Each part is a column, with one row for each candidate."""

    tile_m: np.ndarray
    tile_n: np.ndarray
    depth: np.ndarray
    instruction_m: np.ndarray
    instruction_n: np.ndarray
    instruction_k: np.ndarray
    occupancy: np.ndarray
    hint_a: np.ndarray
    hint_b: np.ndarray
    has_custom_loop: np.ndarray
    mapping: np.ndarray

    @classmethod
    def of(cls, solutions: Solutions) -> Self:
        instruction = (solutions.numbers("MatrixInstruction", 0, lambda sizes, at=at: sizes[at]) for at in range(3))
        columns = [
            *macro_tiles(solutions),
            *instruction,
            solutions.numbers("CUOccupancy", -1),
            solutions.numbers("NonTemporalA", 0),
            solutions.numbers("NonTemporalB", 0),
            solutions.numbers("UseCustomMainLoopSchedule", 0) > 0,
            solutions.numbers("WorkGroupMapping", 8),
        ]
        return cls(*np.array(columns, float)[..., None])

    def take(self, rows: np.ndarray) -> "RankedSolutions":
        return RankedSolutions(*(column[rows] for column in self))


def distinct(*columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first of each set of equal rows, in ascending order of the values, and each row's place among those."""
    _, firsts, places = np.unique(np.hstack(columns), axis=0, return_index=True, return_inverse=True)
    return firsts, places.ravel()
