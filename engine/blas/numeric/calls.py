"""Checks a call's operands as BLAS would, and turns its pointers into views."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...plumbing.words import counted, listed
from ..operators import operator_kind
from ..routine import ARRAY_TYPES, Routine
from ..tablegen.records import Record
from .memory import COLUMN_MAJOR, ROW_MAJOR, NoReferenceError, Pointer, RuleError, Value, described
from .reference import ROUTINES, STATEMENTS, Reference

MAX_LENGTH = 1000
"""This is far above any length that is tried, yet a square of this size is cheap."""
_LETTERS = {"trans": "NTC", "uplo": "UL", "diag": "NU", "side": "LR"}
_NOT_FOR_KERNELS = ("layout", "vincInc", "mldLD", "info")
_WANTED: dict[str, tuple[type, str]] = {
    "fp": (float, "a real number"),
    **dict.fromkeys(("len", "vincInc", "mldLD"), (int, "an integer")),
    **dict.fromkeys(ARRAY_TYPES, (Pointer, "a pointer")),
}


def callee_name(operator: Record) -> str | None:
    """Return None unless the operator is a call or one of Enzyme's helpers."""
    if (kind := operator_kind(operator)) == "BlasCall":
        return operator.fields["s"]
    return kind if kind in STATEMENTS else None


def callee(operator: Record) -> Reference | None:
    return (ROUTINES if "BlasCall" in operator.classes else STATEMENTS).get(callee_name(operator) or "")


def operand_names(signature: Routine) -> list[str]:
    names = list(signature.types)
    return names[:-1] if signature.name == "FrobInnerProd" else names  # Its second matrix is compact.


def miscount(signature: Routine, given: int) -> str:
    names = operand_names(signature)
    return f"{signature.name} is given {counted(given, 'operand')} and takes {len(names)}: {', '.join(names)}"


def choices(signature: Routine, name: str) -> Sequence[str]:
    if name == "layout":
        return COLUMN_MAJOR, ROW_MAJOR
    return tuple("GUL" if name == "part" else _LETTERS.get(signature.types[name], ""))


def matching_reference(routine: Routine) -> Reference:
    """Return the BLAS routine that a def declares. The def may name its arguments differently."""
    if not (reference := ROUTINES.get(routine.name)):
        raise NoReferenceError(f"there is no reference for {routine.name}")

    def roles(each: Routine) -> list[tuple[str, bool, bool]]:
        return [(kind, name in each.active, name in each.mutable) for name, kind in each.types.items()]

    if roles(routine) != roles(signature := reference.signature):
        written = " and ".join(signature.mutable) or "nothing"
        wanted = f"{signature.name}({', '.join(signature.types)}), which writes {written}"
        raise NoReferenceError(f"its signature differs from that of BLAS, {wanted}")
    return reference


def named_operands(signature: Routine, values: Sequence[Value]) -> dict[str, Any]:
    """Name the values, with flags in capitals. A wrong count or type raises `RuleError`."""
    if len(values) != len(operand_names(signature)):
        raise RuleError(f"wrong operand count: {miscount(signature, len(values))}")
    named: dict[str, Any] = {}
    for (name, kind), value in zip(signature.types.items(), [*values, values[0]], strict=False):
        if kind in _WANTED:
            wanted = "" if isinstance(value, _WANTED[kind][0]) else _WANTED[kind][1]
        else:
            value = value.upper() if isinstance(value, str) and len(value) == 1 else value
            allowed = choices(signature, name)
            wanted = "" if kind == "info" or value in allowed else listed(allowed, "or")
        if wanted:
            raise RuleError(f"mistyped operand: {name} of {signature.name} must be {wanted}, not {described(value)}")
        if kind == "len" and isinstance(value, int) and value < 0:
            if "layout" in signature.types:
                raise RuleError(f"it calls {signature.name} with {name} = {value}, which is negative")
            value = 0  # Level 1 routines just return.
        named[name] = value
    return named


def array_view(signature: Routine, name: str, named: Mapping[str, Any]) -> np.ndarray:
    pointer: Pointer = named[name]
    (rows, columns), stride = signature.matrix_shape(name, named), signature.stride_of(name)
    step = named[stride] if stride else 1
    if signature.types[name] != "mldData":
        if step == 0 and (rows > 1 or "layout" in signature.types):
            raise RuleError(f"it calls {signature.name} with {stride} = 0")
        # With a negative stride the vector starts at its far end.
        return Pointer(pointer.buffer, pointer.offset - (rows - 1) * min(step, 0)).view((rows,), (step,))
    by_rows = named.get("layout") == ROW_MAJOR
    if step < (least := max(1, columns if by_rows else rows)):
        raise RuleError(f"it calls {signature.name} with {stride} = {step}, but that needs to be at least {least}")
    if 0 in (rows, columns) and (length := max(rows, columns)) > MAX_LENGTH:  # No buffer bounds an empty matrix.
        raise RuleError(f"{signature.name} is given a length of {length}, far more than any argument has")
    return pointer.view((rows, columns), (step, 1) if by_rows else (1, step))


def kernel_arguments(signature: Routine, named: Mapping[str, Any]) -> dict[str, Any]:
    arguments = {
        name: array_view(signature, name, named) if kind in ARRAY_TYPES else named[name]
        for name, kind in signature.types.items()
        if kind not in _NOT_FOR_KERNELS
    }
    if "ap" in named and named.get("layout") == ROW_MAJOR:
        # Packed by rows, a triangle is its transpose packed by columns.
        arguments["uplo"] = "U" if named["uplo"] == "L" else "L"
        arguments |= {"trans": "T" if named["trans"] == "N" else "N"} if "trans" in named else {}
    return arguments
