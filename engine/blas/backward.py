"""Finds the GEMMs of the backward pass by evaluating the reverse rules of gemm, without any data."""

from typing import Any, NamedTuple

import numpy as np

from ..domain.shape import Shape
from ..plumbing.errors import InputError
from .numeric.calls import matching_reference
from .numeric.evaluator import Evaluator, Frame
from .numeric.memory import COLUMN_MAJOR, ROW_MAJOR, Buffer, NoReferenceError, Pointer, RefusedError, RuleError
from .numeric.reference import Reference
from .routine import Routine
from .tablegen.records import Dag


class BackwardGemm(NamedTuple):
    argument: str
    """This argument's rule makes the call."""
    shape: Shape
    """The shape is column-major."""
    transposes: str


def _nowhere(name: str) -> Pointer:
    return Pointer(Buffer(name, np.empty(0)))


class _Recorder(Evaluator):
    def __init__(self, frame: Frame, argument: str, batch: int) -> None:
        super().__init__(frame)
        self._argument, self._batch = argument, batch
        self.gemms: list[BackwardGemm] = []

    def perform(self, dag: Dag, reference: Reference, named: dict[str, Any]) -> float | None:
        if reference.signature.name == "gemm" and all(named[size] for size in "mnk"):
            m, n, transposes = named["m"], named["n"], (named["transa"] + named["transb"]).replace("C", "T")
            if named["layout"] == ROW_MAJOR:
                m, n, transposes = n, m, transposes[::-1]
            try:
                self.gemms.append(BackwardGemm(self._argument, Shape(m, n, named["k"], self._batch), transposes))
            except InputError as error:
                raise RuleError(error.message) from None
        return None if reference.signature.mutable else 1.0

    def allocate(self, name: str, size: int, *, zeroed: bool) -> Pointer:
        return _nowhere(name)

    def load(self, dag: Dag, pointer: Pointer) -> float:
        return 1.0


def backward_gemms(routine: Routine, shape: Shape, transposes: str) -> list[BackwardGemm]:
    """Return the GEMMs that the matrices' rules call for a column-major product with transposes such as `NT`."""
    frame = _frame(routine, shape, transposes)
    gemms: list[BackwardGemm] = []
    for rule in routine.rules:
        if routine.types[rule.argument] != "mldData":
            continue
        recorder, whose = _Recorder(frame, rule.argument, shape.batch), f"the rule for {rule.argument} of gemm"
        try:
            recorder.evaluate(rule.dag)
        except RefusedError:
            raise rule.dag.place.error(f"{whose} refuses to give a derivative") from None
        except (RuleError, NoReferenceError) as error:
            place = error.place if isinstance(error, RuleError) else None
            raise (place or rule.dag.place).error(f"{whose} cannot be evaluated: {error}") from None
        gemms += recorder.gemms
    return gemms


def _frame(routine: Routine, shape: Shape, transposes: str) -> Frame:
    if routine.name != "gemm":
        raise routine.place.error(f"backward GEMMs come from the rules of gemm, not of {routine.name}")
    if len(transposes) != 2 or not set(transposes.upper()) <= set("NTC"):
        raise InputError(f"{transposes!r} is not a pair of transposes, such as NT")
    try:
        signature = matching_reference(routine).signature
    except NoReferenceError as error:
        raise routine.place.error(f"gemm cannot be evaluated: {error}") from None
    values: dict[str, Any] = {"layout": COLUMN_MAJOR, "transa": transposes[0], "transb": transposes[1]}
    values |= {"m": shape.m, "n": shape.n, "k": shape.k, "alpha": 1.0, "beta": 1.0}
    for name in signature.extents:
        values |= {name: _nowhere(name), f"ld{name.lower()}": signature.matrix_shape(name, values)[0]}
    arguments = {own: values[name] for own, name in zip(routine.types, signature.types, strict=True)}
    return Frame(routine, arguments, {name: arguments[name] for name in routine.active})
