"""Says where each operator may stand in a rule, and which operands it takes there."""

from typing import NamedTuple

from .tablegen.records import SHADOWS, Record

FLAG_TESTS = {"is_left": "L", "is_lower": "L", "is_nonunit": "N"}
TEMPORARY_EXTENTS = {"vector": 1, "product": 2, "triangular": 1, "zerotriangular": 1, "is_normal": 3, "is_left": 3}


class OperatorForm(NamedTuple):
    counts: tuple[int, ...] = ()
    """With no counts, any number of operands is allowed."""
    statements: slice = slice(0)
    """These operands are statements, and the others yield values."""
    names: tuple[int, ...] = ()
    """The generator reads these operands only as the `$name` of an argument."""
    mode: str = ""
    """The form exists only in `forward` or only in `reverse` rules, if this says so."""


_ALL = slice(None)
_AS_OPERAND = {
    **dict.fromkeys((*SHADOWS, *FLAG_TESTS, "is_zero", "IntMatchers"), OperatorForm((1,), names=(0,))),
    **dict.fromkeys(("Lookup", "LoadLookup"), OperatorForm((3, 4))),
    **dict.fromkeys(("Concat", "BlasCall", "BIntrinsic"), OperatorForm()),
    **dict.fromkeys(("Binop", "FirstUse"), OperatorForm((2,))),
    "First": OperatorForm((1,)),
    "Rows": OperatorForm((1, 3)),
    "ld": OperatorForm((5,), names=(0, 2, 3, 4)),
    "InactiveArgSpec": OperatorForm((0,)),
}
_AS_STATEMENT = {
    **dict.fromkeys(("BlasCall", "MemcpyMatAdd"), OperatorForm()),
    **dict.fromkeys(("FrobInnerProd", "CopyLowerToUpper"), OperatorForm((4,))),
    **dict.fromkeys(("FAdd", "BIntrinsic"), OperatorForm((), _ALL, mode="forward")),
    "DiagUpdateSPMV": OperatorForm((6,)),
    "Seq": OperatorForm((), _ALL),
    "FirstUse": OperatorForm((1,), _ALL),
    "For": OperatorForm((2,), slice(1, None), mode="reverse"),
    "Binop": OperatorForm((2,), slice(1), mode="forward"),
    "DiffeRetIndex": OperatorForm((0,), mode="reverse"),
    "InactiveArgSpec": OperatorForm((0,)),
}
_KNOWN_BY_NAME = {*SHADOWS, *FLAG_TESTS, "is_zero", "Concat", "First", "Rows", "ld", "Lookup", "LoadLookup"}
_KNOWN_BY_CLASS = {*_AS_OPERAND, *_AS_STATEMENT} - _KNOWN_BY_NAME
_OPCODE_COUNTS = {"Select": (3,), "Not": (1,), "Neg": (1,), "FNeg": (1,), "sqrt": (1,)}


def operator_kind(operator: Record) -> str:
    """Return the name or class by which Enzyme knows the operator, or an empty string if it does not."""
    return operator.name if operator.name in _KNOWN_BY_NAME else min(operator.classes & _KNOWN_BY_CLASS, default="")


def operator_form(operator: Record, *, is_statement: bool) -> OperatorForm | None:
    """Return None if the operator cannot stand in that position."""
    kind = operator_kind(operator)
    form = (_AS_STATEMENT if is_statement else _AS_OPERAND).get(kind)
    if not form or kind not in ("Binop", "BIntrinsic"):
        return form
    if is_statement and kind == "Binop" and operator.name != "BFDiv":
        return None
    return form._replace(counts=_OPCODE_COUNTS.get(operator.fields["s"], form.counts))
