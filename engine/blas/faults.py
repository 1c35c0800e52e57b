"""Finds the operators and operands of a rule that Enzyme's generator would not accept."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..plumbing.words import counted, listed, shortened
from .operators import TEMPORARY_EXTENTS, operator_form, operator_kind
from .routine import RETURN_A_NUMBER, Routine
from .tablegen.records import SHADOWS, Dag, Operand, Record, SourcePlace

_LEAVES = {"DiffeRetIndex", "Alloca", "ConstantInt", "Constant", "Char", "use", "input", "transpose"}
_CHARS = ("N", "T", "C", "G", "L", "l", "R", "r", "U")
_STATEMENT_WANTED = "a statement, such as BlasCall or Seq, is needed here"


class RuleFault(NamedTuple):
    place: SourcePlace
    message: str
    severity: Literal["error", "warning"] = "error"


class Scope(NamedTuple):
    routine: Routine
    mode: str
    counters: tuple[str, ...] = ()
    temporaries: tuple[str, ...] = ()


def faults_in(dag: Dag, scope: Scope, *, is_statement: bool = True) -> Iterator[RuleFault]:
    """A rule without errors has the operands that the evaluator expects, so that it need not count them."""
    operator, operands, kind = dag.operator, dag.operands, operator_kind(dag.operator)
    if not (form := operator_form(operator, is_statement=is_statement)):
        misplaced = f"is an operand, and {_STATEMENT_WANTED}" if is_statement else "is a statement; move it into a Seq"
        yield RuleFault(dag.place, f"{operator} {misplaced if kind else 'is not an operator that Enzyme knows'}")
        return
    if form.counts and len(operands) not in form.counts:
        wanted = listed([*form.counts[:-1], counted(form.counts[-1], "operand")], "or")
        yield RuleFault(dag.place, f"{operator} takes {wanted}, not {len(operands)}")
        return
    if form.mode not in ("", scope.mode):
        yield RuleFault(dag.place, f"{operator} can be a statement only in a {form.mode} rule")
    if message := _operator_fault(dag, scope, is_statement=is_statement):
        yield RuleFault(dag.place, f"{operator} {message}")
    if kind == "Seq":
        scope = scope._replace(temporaries=(*scope.temporaries, *operator.fields["args"][:1]))
    for at, operand in enumerate(operands):
        needs_statement = at in range(len(operands))[form.statements]
        if kind == "For" and needs_statement:
            scope = scope._replace(counters=(*scope.counters, operator.fields["idx"]))
        if at in form.names and operand.name not in scope.routine.types:
            message = f"{operator} takes the $name of one argument, not {shortened(str(operand))}"
            is_fatal = kind in SHADOWS or (kind == "IntMatchers" and not operand.name)
            yield RuleFault(operand.place, message) if is_fatal else _not_compiled(operand.place, message)
        if kind in SHADOWS:
            if operand.name in scope.routine.types and operand.name not in scope.routine.active:
                yield RuleFault(operand.place, f"${operand.name} has no shadow; name an array or a real number")
        elif isinstance(operand.value, Dag):
            yield from faults_in(operand.value, scope, is_statement=needs_statement)
        elif needs_statement:
            yield RuleFault(operand.place, f"{operand} is an operand, and {_STATEMENT_WANTED}")
        elif fault := _leaf_fault(operand, scope):
            yield fault


def _not_compiled(place: SourcePlace, message: str) -> RuleFault:
    return RuleFault(place, f"{message}; the generator lets that pass, but its C++ will not compile", "warning")


def _operator_fault(dag: Dag, scope: Scope, *, is_statement: bool) -> str:
    kind, fields = operator_kind(dag.operator), dag.operator.fields
    if kind in ("BlasCall", "MemcpyMatAdd", "BIntrinsic") and not dag.operands:
        return "needs operands, and has none"
    if kind == "BlasCall" and not is_statement and fields["s"] not in RETURN_A_NUMBER:
        return "returns no number, so it cannot be an operand; move it into a Seq"
    if kind == "For" and fields["idx"] in scope.counters:
        return "reuses the counter of an enclosing loop; give it another name"
    if kind == "Seq" and (temporary := fields["args"]):
        extents = TEMPORARY_EXTENTS.get("".join(temporary[1:2]))
        if not extents:
            return f"has no size for its temporary; follow the name with {listed(TEMPORARY_EXTENTS, 'or')}"
        if len(temporary) != 2 + extents:
            return f"needs {counted(extents, 'argument name')} after {temporary[1]}"
    return ""


def _leaf_fault(operand: Operand, scope: Scope) -> RuleFault | None:
    (leaf, name, place), types = operand, scope.routine.types
    if leaf is None:
        is_known = name in types or name in scope.counters
        return None if is_known else RuleFault(place, f"{operand} is neither an argument nor a loop's counter")
    if not isinstance(leaf, Record) or not leaf.classes & _LEAVES:
        advice = 'a number is written as ConstantInt<1> or Constant<"1">'
        return RuleFault(place, f"{operand} is not an operand that Enzyme knows; {advice}")
    if "input" in leaf.classes and leaf.fields["name"] not in scope.routine.active:
        return RuleFault(place, f"{operand} names no argument that is an array or a real number")
    if "Char" in leaf.classes and leaf.fields["value"] not in _CHARS:
        return RuleFault(place, f"{operand} is not one of {listed(_CHARS, 'or')}")
    if "Alloca" in leaf.classes and leaf.fields.get("value") != 1:
        return RuleFault(place, f"{operand} must be Alloca<1>")
    if "transpose" in leaf.classes and leaf.fields["name"] not in types:
        return _not_compiled(place, f"{operand} names no argument")
    if "use" in leaf.classes and leaf.fields["name"] not in scope.temporaries:
        return _not_compiled(place, f"{operand} names no temporary of an enclosing Seq")
    return None
