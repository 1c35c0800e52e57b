"""Counts the operands of each call without running it, which Enzyme never does."""

from ..plumbing.errors import Problem
from .numeric.calls import callee, callee_name, miscount, operand_names
from .numeric.reference import WITHOUT_REFERENCE
from .operators import operator_kind
from .routine import STRIDED_TYPES, Routine, rule_kind
from .tablegen.records import Dag, Operand, Record


def count_warnings(routine: Routine) -> list[Problem]:
    warnings: list[Problem] = []
    for root in [*(rule.dag for rule in routine.rules), routine.forward]:
        for dag in root.dags():
            if (name := callee_name(dag.operator)) is None or name in WITHOUT_REFERENCE:
                continue
            if not (reference := callee(dag.operator)):
                message = f"{routine.name}: {name!r} is not a known BLAS or LAPACK routine"
                warnings.append(dag.place.problem("warning", "unknown-call", message))
            elif not any(rule_kind(inner) == "refused" for inner in dag.dags()):  # Such a call is never made.
                wrong = set(_joined(routine, dag)) - {len(operand_names(reference.signature))}
                if wrong:
                    message = f"{routine.name}: {miscount(reference.signature, min(wrong))}"
                    warnings.append(dag.place.problem("warning", "operand-count", message))
    return warnings


def _joined(routine: Routine, dag: Dag) -> tuple[int, int]:
    widths = [_width(routine, operand) for operand in dag.operands]
    return sum(least for least, _ in widths), sum(most for _, most in widths)


def _width(routine: Routine, operand: Operand) -> tuple[int, int]:
    """Return the fewest and the most values that the operand can yield."""
    value = operand.value
    if not isinstance(value, Dag):
        is_input = isinstance(value, Record) and "input" in value.classes
        name = value.fields["name"] if is_input else operand.name if value is None else None
        return (2, 2) if routine.types.get(name or "") == "vincData" else (1, 1)
    operator, operands = value.operator, value.operands
    if operator.name == "Concat":
        return _joined(routine, value)
    if operator.name == "Shadow":
        return (2, 2) if routine.types.get(operands[0].name or "") in STRIDED_TYPES else (1, 1)
    if operator.name == "Lookup":
        return 2, 2
    if operator_kind(operator) == "Binop" and operator.fields["s"] == "Select":
        first, second = (_width(routine, each) for each in operands[1:])
        branches = [second] if first == (1, 1) else [first, second]
    else:
        chosen = operands[1:] if operator.name == "Rows" else operands if "FirstUse" in operator.classes else ()
        branches = [_width(routine, each) for each in chosen]
    return min((least for least, _ in branches), default=1), max((most for _, most in branches), default=1)
