"""Makes a routine from its record, and finds what would stop Enzyme's analysis or its generator."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from ..errors import InputError, Problem
from ..words import counted, listed
from .records import SHADOWS, Dag, Operand, Place, Record
from .routine import Routine, rule_kind

_PLAIN = {name: name for name in ("fp", "len", "trans", "uplo", "diag", "side", "info")} | {"cblas_layout": "layout"}
_ARRAYS = {"vinc": ("vincData", "vincInc"), "mld": ("mldData", "mldLD"), "ap": ("ap",)}
_EXTENTS = {
    "vincData": [("len",), ("trans", "len", "len")],
    "mldData": [("len", "len"), *((flag, "len", "len") for flag in ("trans", "uplo", "side"))],
    "ap": [("len",)],
}
_NAMED_OPERATORS = {*SHADOWS, "Concat", "First", "Rows", "ld", "Lookup", "LoadLookup"}
_NAMED_OPERATORS |= {"is_left", "is_lower", "is_nonunit", "is_zero"}
_Fields = Mapping[str, object]
"""Each field's type, with a list's as a list of its items' type."""
_OPERATORS: dict[str, _Fields] = {
    "BlasCall": {"s": str},
    "Seq": {"args": [str], "vars": [str], "start": int},
    "For": {"idx": str, "offset": int},
    "FirstUse": {"var": str},
    "Binop": {"s": str},
    "BIntrinsic": {"s": str},
    "IntMatchers": {"before": [str], "after": [str]},
    "InactiveArgSpec": {"asserting": int},
    **{name: {} for name in ("FAdd", "FrobInnerProd", "DiagUpdateSPMV", "CopyLowerToUpper", "MemcpyMatAdd")},
}
_LEAVES: dict[str, _Fields] = {
    "DiffeRetIndex": {},
    "Alloca": {},
    "ConstantInt": {"value": int},
    **{name: {"value": str} for name in ("Constant", "Char")},
    **{name: {"name": str} for name in ("use", "input", "transpose")},
}
_ROUTINE = {"PatternToMatch": Dag, "mutable": [str], "inputTypes": [Record], "ArgDerivatives": [Dag], "ArgDuals": Dag}
_NOT_COMPILED = "; the generator lets that pass, but its C++ will not compile"
_CHARS = ("N", "T", "C", "G", "L", "l", "R", "r", "U")


def analysed(record: Record) -> tuple[Routine | None, list[Problem]]:
    """There is no routine if its signature cannot be understood."""
    try:
        routine = _signature(record)
        dags: list[Dag] = record.fields["ArgDerivatives"]
        for dag in (inner for root in [*dags, routine.forward] for inner in root.dags()):
            _require_known_fields(dag)
    except InputError as error:
        return None, [Problem("error", "signature", f"{record}: {error.message}", error.line, error.column, error.path)]
    faults = [fault for dag in dags for fault in _faults(routine, dag, (), ())]
    if any(rule_kind(dag) == "rule" for dag in dags):  # The generator skips the others.
        faults += _faults(routine, routine.forward, (), ())
    if len(dags) != len(routine.active):
        wanted = f"{counted(len(routine.active), 'active argument')} ({listed(routine.active)})"
        faults.append((record.place, f"it has {counted(len(dags), 'reverse rule')} for {wanted}"))
    problems = [
        place.problem("warning" if message.endswith(_NOT_COMPILED) else "error", "rule", f"{record}: {message}")
        for place, message in faults
    ]
    return replace(routine, rules=tuple(map(routine.rule_for, dags, routine.active))), problems


def _require_fields(record: Record, fields: _Fields) -> None:
    def fits(value: object, wanted: object) -> bool:
        if isinstance(wanted, list):
            return isinstance(value, list) and all(fits(item, wanted[0]) for item in value)
        return type(value) is wanted

    for name, wanted in fields.items():
        if not fits(record.fields.get(name), wanted):
            raise record.place.error(f"{record.name} has no field {name!r} of the type that Enzyme reads")


def _require_known_fields(dag: Dag) -> None:
    for record in (dag.operator, *(operand.value for operand in dag.operands if isinstance(operand.value, Record))):
        for name in record.classes:
            _require_fields(record, _OPERATORS.get(name) or _LEAVES.get(name, {}))


def _signature(record: Record) -> Routine:
    _require_fields(record, _ROUTINE)
    pattern: Dag = record.fields["PatternToMatch"]
    names: list[str] = []
    for operand in pattern.operands:
        if not operand.name or operand.name in names:
            raise operand.place.error(f"each argument needs a $name of its own, which {operand} is not")
        names.append(operand.name)
    types: list[str] = []
    starts: dict[int, Record] = {}
    for kind in record.fields["inputTypes"]:
        _require_fields(kind, {"nelem": int, "active": int})
        own = next((_ARRAYS[name] for name in _ARRAYS if name in kind.classes), None) or (_PLAIN.get(kind.name),)
        if own[0] is None or (kind.arguments is not None and own[0] not in _EXTENTS):
            raise record.place.error(f"{kind} is not a type that Enzyme knows")
        if kind.fields["nelem"] != len(own):
            raise kind.place.error(f"{kind} must take {counted(len(own), 'position')}")
        starts[len(types)] = kind
        types += filter(None, own)
    if len(types) != len(names):
        raise pattern.place.error(f"it names {counted(len(names), 'argument')}, and its types take {len(types)}")
    if "layout" in types[1:] or (types[:1] == ["layout"] and names[0] != "layout"):
        raise pattern.place.error("the layout must be the first argument, and be called $layout")
    typed, mutable = dict(zip(names, types, strict=True)), record.fields["mutable"]
    for name in mutable:
        if name not in typed or mutable.count(name) > 1:
            raise record.place.error(f"the mutable {name!r} is {'repeated' if name in typed else 'not an argument'}")
    return Routine(
        record.name,
        typed,
        tuple(names[at] for at, kind in starts.items() if kind.fields["active"]),
        tuple(name for name in names if name in mutable),
        {names[at]: _extents(names[at], kind, typed) for at, kind in starts.items() if types[at] in _EXTENTS},
        record.fields["ArgDuals"],
        record.place,
    )


def _extents(array: str, kind: Record, types: Mapping[str, str]) -> tuple[str, ...]:
    _require_fields(kind, {"args": [str]})
    names = tuple(name if name in types else next(iter(types)) for name in kind.fields["args"])
    if (given := tuple(types[name] for name in names)) not in (allowed := _EXTENTS[types[array]]):
        wanted = listed((f"[{', '.join(each)}]" for each in allowed), "or")
        raise kind.place.error(f"the extents of {array} must be {wanted}, not [{', '.join(given)}]")
    return names


def _faults(
    routine: Routine, dag: Dag, counters: Collection[str], temporaries: Collection[str]
) -> Iterator[tuple[Place, str]]:
    operator, operands = dag.operator, dag.operands
    if operator.name not in _NAMED_OPERATORS and not operator.classes & _OPERATORS.keys():
        yield dag.place, f"{operator} is not an operator that Enzyme knows"
    elif operator.name in SHADOWS:
        if len(operands) != 1 or operands[0].name not in routine.types:
            yield dag.place, f"{operator} takes the $name of one argument, not {listed(operands) or 'nothing'}"
        return
    elif operator.name == "ld" and len(operands) != 5:
        yield dag.place, f"ld takes 5 operands, not {len(operands)}"
    if "For" in operator.classes:
        counters = [*counters, operator.fields["idx"]]
    if "Seq" in operator.classes:
        temporaries = [*temporaries, *operator.fields["args"][:1]]
    for operand in operands:
        if isinstance(operand.value, Dag):
            yield from _faults(routine, operand.value, counters, temporaries)
        elif fault := _leaf_fault(routine, operand, counters, temporaries):
            yield operand.place, f"{operand} {fault}"


def _leaf_fault(routine: Routine, operand: Operand, counters: Collection[str], temporaries: Collection[str]) -> str:
    if (leaf := operand.value) is None:
        is_known = operand.name in routine.types or operand.name in counters
        return "" if is_known else "is neither an argument nor a loop's counter"
    if not isinstance(leaf, Record) or not leaf.classes & _LEAVES.keys():
        return 'is not an operand that Enzyme knows; a number is written as ConstantInt<1> or Constant<"1">'
    if leaf.classes & {"input", "transpose"} and leaf.fields["name"] not in routine.types:
        return "names no argument" + _NOT_COMPILED * ("transpose" in leaf.classes)
    if "use" in leaf.classes and leaf.fields["name"] not in temporaries:
        return "names no temporary of an enclosing Seq" + _NOT_COMPILED
    if "Char" in leaf.classes and leaf.fields["value"] not in _CHARS:
        return f"is not one of {listed(_CHARS, 'or')}"
    return ""
