"""What a rule file means for one GEMM in training: the arrays that are kept, and the backward GEMMs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple

from ..domain.gemm_type import GemmType
from ..domain.shape import Shape
from ..plumbing.errors import InputError
from ..workload.document import Workload
from ..workload.entries import Entry
from ..workload.sources.source import Reading
from .document import RuleFile
from .routine import Routine

if TYPE_CHECKING:
    from .backward import BackwardGemm

ELEMENT_BYTES = {"f32": 4, "f64": 8}
"""Enzyme differentiates only these."""


class KeptArray(NamedTuple):
    name: str
    sides: tuple[int, int]
    size: int
    needed_by: list[str]
    is_always_copied: bool


def kept_arrays(routine: Routine, shape: Shape, transposes: str, data_type: str) -> list[KeptArray]:
    """Every argument is taken to be active, and lengths other than m and k to be the shape's N."""
    flags = iter(transposes)
    values: dict[str, Any] = dict.fromkeys(routine.types, "L")  # The left side, and the lower triangle.
    for name, kind in routine.types.items():
        if kind == "len":
            values[name] = {"m": shape.m, "k": shape.k}.get(name, shape.n)
        elif kind == "trans":
            values[name] = next(flags, "N")
    arrays = []
    for name, is_copied in routine.kept(routine.active).items():
        sides = routine.matrix_shape(name, values)
        users = [rule.argument for rule in routine.rules if name in (*rule.uses, *rule.inputs)]
        arrays.append(KeptArray(name, sides, prod(sides) * shape.batch * ELEMENT_BYTES[data_type], users, is_copied))
    return arrays


@dataclass(frozen=True, slots=True)
class Training:
    document: RuleFile
    shapes: Sequence[Shape]
    transposes: str

    def backward(self, shape: Shape) -> "list[BackwardGemm]":
        from .backward import backward_gemms

        if not (gemm := self.document.sound.get("gemm")):
            raise InputError("backward GEMMs need a def of gemm without errors; add one or correct it")
        return backward_gemms(gemm, shape, self.transposes)

    def records(self) -> list[dict[str, Any]]:
        """List each shape and then its backward GEMMs, as a table that opens as a workload."""
        if not self.shapes:
            raise InputError("give the shapes whose backward GEMMs you want")
        return [
            {"M": own.m, "N": own.n, "K": own.k, "batch": own.batch, "transposes": transposes, "pass": name}
            for shape in self.shapes
            for name, own, transposes in (
                ("forward", shape, self.transposes),
                *((f"d{each.argument}", each.shape, each.transposes) for each in self.backward(shape)),
            )
        ]

    def added_to(self, workload: Workload | None) -> Workload:
        """Backward GEMMs take the types and calls of their forward one, which is added if the workload lacks it."""
        entries = list(given := workload.entries if workload else ())
        for shape in dict.fromkeys(self.shapes):
            forward = [each for each in given if each.shape == shape and each.kind.transposes in ("", self.transposes)]
            if not forward:
                entries += (forward := [Entry(shape, GemmType(self.transposes))])
            entries += [
                Entry(each.shape, replace(entry.kind.plain, transposes=each.transposes), entry.calls)
                for entry, each in product(forward, self.backward(shape))
            ]
        if not workload:
            return Workload(Reading(entries), None)
        return Workload(replace(workload.reading, entries=entries), workload.path)
