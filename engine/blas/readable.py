"""Rules as calls that a person can read."""

from .routine import Routine, rule_kind
from .tablegen.records import SHADOWS, Dag, Operand, Record

_SIGNS = {"Add": "+", "Sub": "−", "Mul": "×", "FMul": "×", "FDiv": "/", "And": "and", "Xor": "xor"}
_NO_RULE = {"inactive": "nothing to do", "refused": "refused: no derivative"}


def signature(routine: Routine) -> str:
    return f"{routine.name}({', '.join(routine.types)})"


def role(routine: Routine, name: str) -> str:
    words = {"fp": "number", "len": "length", "vincData": "vector", "vincInc": "stride", "mldData": "matrix"}
    words |= {"mldLD": "leading dimension", "ap": "packed triangle"}
    extents = f" [{', '.join(routine.extents[name])}]" if name in routine.extents else ""
    return words.get(kind := routine.types[name], kind) + extents + (", written" if name in routine.mutable else "")


def statements(dag: Dag) -> list[str]:
    """Return a line for each call, indented under its loop or condition."""
    classes, fields = dag.operator.classes, dag.operator.fields
    if rule_kind(dag) != "rule":
        return [_NO_RULE[rule_kind(dag)]]
    if "Seq" in classes:
        name, *size = fields["args"] or [""]
        body = _block(dag.operands, "")
        return [f"{name} = temporary({' '.join(size)})", *body] if name else body
    if "For" in classes and dag.operands:
        start = " from 1" if fields["offset"] else ""
        return [f"for {fields['idx']}{start}, {expression(dag.operands[0])} times:", *_block(dag.operands[1:], "  ")]
    if "FirstUse" in classes and len(dag.operands) == 1:
        return [f"if {fields['var']} is still unused:", *_block(dag.operands, "  ")]
    return [_applied(dag)]


def _block(operands: tuple[Operand, ...], indent: str) -> list[str]:
    return [
        indent + line
        for each in operands
        for line in (statements(each.value) if isinstance(each.value, Dag) else [expression(each)])
    ]


def expression(operand: Operand) -> str:
    value = operand.value
    if isinstance(value, Dag):
        return _applied(value)
    if not isinstance(value, Record):
        return str(operand.name if value is None else operand)
    forms = {"Constant": "{value}", "ConstantInt": "{value}", "Char": "'{value}'", "use": "{name}", "Alloca": "info"}
    forms |= {"input": "old {name}", "transpose": "flip({name})", "DiffeRetIndex": "dresult"}
    return next((form.format_map(value.fields) for name, form in forms.items() if name in value.classes), str(value))


def _applied(dag: Dag) -> str:
    operator, parts = dag.operator, list(map(expression, dag.operands))
    opcode = operator.fields["s"] if operator.classes & {"BlasCall", "Binop", "BIntrinsic"} else operator.name
    if rule_kind(dag) != "rule":
        return _NO_RULE[rule_kind(dag)]
    if "DiffeRetIndex" in operator.classes:
        return "dresult"
    if operator.name in SHADOWS and len(parts) == 1:
        return f"d{parts[0]}"
    if operator.name == "Concat":
        return ", ".join(parts)
    if operator.name == "Rows" and len(parts) == 3:
        return f"({parts[0]} is N ? {parts[1]} : {parts[2]})"
    if opcode == "Select" and len(parts) == 3:
        return "({} ? {} : {})".format(*parts)
    if "FAdd" in operator.classes:
        return " + ".join(parts)
    if "Binop" in operator.classes and opcode in _SIGNS:
        return f"({f' {_SIGNS[opcode]} '.join(parts)})"
    return f"{opcode}({', '.join(parts)})"


def titled_rules(routine: Routine) -> dict[str, Dag]:
    return {f"reverse {rule.argument}": rule.dag for rule in routine.rules} | {"forward": routine.forward}


def routine_text(routine: Routine) -> str:
    lines = [signature(routine)]
    for title, dag in titled_rules(routine).items():
        lines += [f"  {title}:", *(f"    {line}" for line in statements(dag))]
    return "\n".join(lines) + "\n"
