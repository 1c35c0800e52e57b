"""What each kind of term asks of a call. Source and compiled tables are both judged here."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...domain.call import MATRICES
from ...domain.gemm import tile_count
from ...domain.gemm_type import GemmType, element_bytes
from ...domain.release import is_rocm_7
from ...domain.shape import Sizes
from .predicates import Conditions, Predicate, Term, Test, never
from .problem_type import Dialect

KEY_AXES = ("m", "n", "batch", "k")
KEY_LABELS = ("M", "N", "batch", "K")
UNKNOWN = "unknown"
"""The rule of a predicate that cannot be evaluated. It is taken to hold, and is named with each pick."""
_MIB = 1 << 20
_MOST_PARTIAL_SUM_BYTES = 128 * _MIB
_MOST_SYNCHRONISER_FLAGS = 409_600


def _divides(size: np.ndarray, divisor: np.ndarray) -> np.ndarray:
    return np.rint(size / divisor) * divisor == size  # Several times faster than a float remainder.


_COMPARISONS: dict[str, Callable[[Any, Any], np.ndarray]] = {
    "a multiple of": _divides,
    "at least": np.greater_equal,
    "at most": np.less_equal,
    "exactly": np.equal,
    "above": np.greater,
    "below": np.less,
}


class Caller(NamedTuple):
    """Who asks a table: all that its solutions may test but the sizes."""

    gemm_type: GemmType
    dialect: Dialect
    architecture: str
    cu_count: int | None
    generation: str

    @property
    def workspace_bytes(self) -> int:
        """hipBLASLt has no default of its own, so that of its benchmark client stands in."""
        if (given := self.gemm_type.call.workspace_bytes) is not None:
            return given
        return 128 * _MIB if self.dialect == "lite" or self.architecture.startswith("gfx94") else 32 * _MIB

    @property
    def allows_atomics(self) -> bool:
        given = self.gemm_type.call.allows_atomics
        return (self.dialect == "lite" or not is_rocm_7(self.generation)) if given is None else given

    @property
    def choices(self) -> dict[str, str | None]:
        """What a term with the rule `offers` must list, by subject. None is for what the call does not use."""
        gemm, call = self.gemm_type, self.gemm_type.call
        activation = f"d{call.activation}" if gemm.gradient and call.activation == "gelu" else call.activation
        return {
            "batch layout": "pointer array" if gemm.pointer_batch else "strided",
            "amax output": "on" if gemm.amax else "off",
            "bias type": (call.bias_type or gemm.usual_bias_type) if gemm.bias else None,
            "bias source": call.bias_source if gemm.bias else None,
            "activation": activation or None,
            "activation type": gemm.compute_type.partition("_")[0].removeprefix("x") if gemm.activation else None,
            "auxiliary type": (call.auxiliary_type or gemm.output_type) if gemm.auxiliary else None,
            "alpha vector": "along M" if gemm.alpha_vector else None,
            "device arguments": "on" if gemm.grouped else None,
        }

    def __str__(self) -> str:
        call = self.gemm_type.call
        parts = [
            f"beta {call.beta:g}",
            "padded leading dimensions" if any(call.padding) else "packed strides",
            f"a workspace of {self.workspace_bytes / _MIB:g} MiB",
            f"atomics {'on' if self.allows_atomics else 'off'}",
        ]
        return f"The call has {', '.join(parts[:-1])} and {parts[-1]}."


def conditions_of(terms: Iterable[Term], solution_count: int, caller: Caller) -> Conditions:
    rules = _Rules(caller)
    tests = ((term, getattr(rules, term.rule)(term.subject)) for term in terms)
    return Conditions([Predicate(term, test) for term, test in tests if test], solution_count)


def offers(subject: str, offered: Sequence[str], source: str, applies: np.ndarray) -> Term:
    return Term("offers", (subject, tuple(offered)), source, applies)


def on_size(source: str, index: int, relation: str, bound: np.ndarray, applies: np.ndarray) -> Term:
    return Term("size", (index, relation), source, applies, [np.where(applies, bound, 1)])


class _Rules:
    """Each method is a `Term.rule`. It takes the term's subject, and gives None if this caller always passes."""

    def __init__(self, caller: Caller) -> None:
        self._caller, self._gemm, self._call = caller, caller.gemm_type, caller.gemm_type.call
        types = (self._gemm.a_type, self._gemm.b_type, self._gemm.output_type, self._gemm.output_type)
        self._bytes = [element_bytes(name) or 1 for name in types]

    def unknown(self, _: None) -> None:
        return None

    def size(self, subject: tuple[int, str]) -> Test:
        index, relation = subject
        return Test(
            lambda sizes, bound: _COMPARISONS[relation](getattr(sizes, KEY_AXES[index]), bound),
            lambda bound: f"{KEY_LABELS[index]} to be {relation} {bound:.0f}",
            is_limit=relation == "below",
        )

    def _stride(self, sizes: Sizes, matrix: int, dimension: int) -> np.ndarray:
        rows, columns = self._gemm.extents(sizes)[matrix]
        leading = rows + self._call.padding[matrix]
        if dimension < 2:
            return leading if dimension else np.ones_like(rows)
        return leading * columns + (self._call.batch_gaps or (0, 0, 0, 0))[matrix]

    def stride(self, subject: tuple[str, int]) -> Test:
        matrix, dimension = subject
        return Test(
            lambda sizes, stride: self._stride(sizes, MATRICES.index(matrix), dimension) == stride,
            lambda stride: f"stride {dimension} of {matrix} to be {stride:.0f}",
        )

    def offsets(self, name: str) -> Test | None:
        """(leading dimension × extent + shift) × bytes < 2³², solved for the size that the leading dimension pads."""
        matrix = MATRICES.index(name)
        if name == "C" and self._call.beta == 0:
            return None
        label = self._gemm.extents(Sizes(*np.array([*"MNK", ""])))[matrix][0]

        def limit(extent: np.ndarray, shift: np.ndarray) -> np.ndarray:
            return np.ceil((2**32 / self._bytes[matrix] - shift) / extent) - self._call.padding[matrix]

        return Test(
            lambda sizes, *terms: self._gemm.extents(sizes)[matrix][0] < limit(*terms),
            lambda *terms: f"{label} to be below {limit(*terms):.0f}",
            is_limit=True,
        )

    def intensity(self, relation: str) -> Test:
        a, b, c, _ = self._bytes
        reads_c = int(self._call.beta != 0)

        def holds(sizes: Sizes, bound: np.ndarray) -> np.ndarray:
            m, n, k, _ = sizes
            traffic = m * k * a + k * n * b + m * n * c * (1 + reads_c)
            return _COMPARISONS[relation](2 * m * n * (k + reads_c) / traffic, bound)

        return Test(holds, lambda bound: f"{relation} {bound:g} operations for each byte of A, B and C")

    def workgroups(self, _: None) -> Test:
        return Test(
            lambda sizes, tile_m, tile_n, split: tile_count(sizes, tile_m, tile_n) * split * sizes.batch <= 2**24,
            lambda *_: f"at most {2**24:,} workgroups",
            is_limit=True,
        )

    def synchroniser(self, is_rocm_7_form: bool | None) -> Test:
        """ROCm 7 counts the batch and exempts a kernel that does not split K. A source file follows the release."""
        is_later = is_rocm_7(self._caller.generation) if is_rocm_7_form is None else is_rocm_7_form

        def holds(sizes: Sizes, tile_m: Any, tile_n: Any, flags: np.ndarray, split: np.ndarray) -> np.ndarray:
            tiles = tile_count(sizes, tile_m, tile_n) * (sizes.batch if is_later else 1)
            return (tiles * flags <= _MOST_SYNCHRONISER_FLAGS) | (split == -1) | ((split == 1) & is_later)

        return Test(holds, lambda _m, _n, flags, _: f"at most {_MOST_SYNCHRONISER_FLAGS // flags:,.0f} tiles", True)

    def workspace(self, is_rocm_7_form: bool | None) -> Test | None:
        """The partial sums of a split K, and those of a bias gradient, must fit.

        ROCm 7's hipBLASLt counts whole tiles. A source file has a term of each form, of which the release takes one.
        """
        gemm, caller = self._gemm, self._caller
        is_lite, room = caller.dialect == "lite", caller.workspace_bytes
        if is_rocm_7_form not in (None, is_rocm_7(caller.generation)):
            return None
        most = min(room, _MOST_PARTIAL_SUM_BYTES) if is_lite else room
        source = self._call.bias_source if gemm.gradient and gemm.bias else ""

        def holds(sizes: Sizes, tile_m: Any, tile_n: Any, per_output: np.ndarray, per_bias: np.ndarray) -> np.ndarray:
            needed = tile_count(sizes, tile_m, tile_n) * (tile_m * tile_n * per_output) * sizes.batch
            if not source:
                return needed <= most
            if source == "d":
                outputs = sizes.m * sizes.n * sizes.batch
                reduced = np.where(per_output == 0, outputs * element_bytes(gemm.compute_type), 0)
            else:
                reduced = (sizes.m if source == "a" else sizes.n) * per_bias
            return (needed <= most) & (needed + reduced <= room)

        def requirement(_m: float, _n: float, per_output: float, _: float) -> str:
            each, limit = (per_output, most) if per_output else (element_bytes(gemm.compute_type), room)
            return f"its partial sums, {each:.0f} bytes for each output, to fit in {limit / _MIB:g} MiB"

        return Test(holds, requirement, is_limit=True)

    def chiplets(self, _: None) -> Test:
        def units(group: Any) -> Any:
            return np.where(group == -1, self._caller.cu_count or 0, group)

        def requirement(count: float, group: float) -> str:
            return f"its chiplet count, {count:.0f}, to be a power of two" + (
                f" that divides {units(group):.0f}" if units(group) else ""
            )

        return Test(
            lambda _, count, group: (np.log2(count) % 1 == 0) & _divides(units(group), count), requirement, True
        )

    def atomics(self, _: None) -> Test | None:
        return None if self._caller.allows_atomics else never(lambda: "the caller to allow atomics")

    def scalar(self, name: str) -> Test:
        return Test(lambda _, value: value == getattr(self._call, name), f"{name} to be {{:g}}".format, True)

    def in_place(self, _: None) -> Test | None:
        return None if self._call.is_in_place else never(lambda: "C and D to be one buffer")

    def same_strides(self, _: None) -> Test | None:
        gaps = self._call.batch_gaps or (0, 0, 0, 0)
        is_same = self._call.padding[2] == self._call.padding[3] and gaps[2] == gaps[3]
        return None if is_same else never(lambda: "C and D to have the same strides")

    def request(self, name: str) -> Test | None:
        return None if name in self._gemm.requests else never(lambda: f"the caller to ask for {name}")

    def offers(self, subject: tuple[str, tuple[str, ...]]) -> Test | None:
        name, offered = subject
        if (wanted := self._caller.choices[name]) is None or wanted in offered:
            return None
        return never(lambda: f"the {name} to be {' or '.join(offered) or 'absent'}, not {wanted}")
