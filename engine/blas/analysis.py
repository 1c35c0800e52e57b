"""Makes a routine from its record, and finds what would stop Enzyme's analysis or its generator."""

from collections.abc import Mapping
from dataclasses import replace

from ..plumbing.errors import InputError, Problem
from ..plumbing.words import counted, listed
from .faults import RuleFault, Scope, faults_in
from .routine import Routine, rule_kind
from .tablegen.records import Dag, Record

_PLAIN = {name: name for name in ("fp", "len", "trans", "uplo", "diag", "side", "info")} | {"cblas_layout": "layout"}
_ARRAYS = {"vinc": ("vincData", "vincInc"), "mld": ("mldData", "mldLD"), "ap": ("ap",)}
_EXTENTS = {
    "vincData": [("len",), ("trans", "len", "len")],
    "mldData": [("len", "len"), *((flag, "len", "len") for flag in ("trans", "uplo", "side"))],
    "ap": [("len",)],
}
_Fields = Mapping[str, object]
"""A field maps to its type, and `[str]` stands for a list of strings."""
_CLASS_FIELDS: dict[str, _Fields] = {
    "BlasCall": {"s": str},
    "Seq": {"args": [str], "vars": [str], "start": int},
    "For": {"idx": str, "offset": int},
    "FirstUse": {"var": str},
    "Binop": {"s": str},
    "BIntrinsic": {"s": str},
    "IntMatchers": {"before": [str], "after": [str]},
    "InactiveArgSpec": {"asserting": int},
    "ConstantInt": {"value": int},
    **{name: {"value": str} for name in ("Constant", "Char")},
    **{name: {"name": str} for name in ("use", "input", "transpose")},
}
_ROUTINE = {"PatternToMatch": Dag, "mutable": [str], "inputTypes": [Record], "ArgDerivatives": [Dag], "ArgDuals": Dag}


def analysed(record: Record) -> tuple[Routine | None, list[Problem], bool]:
    """Return the routine, unless its signature cannot be understood, its problems, and whether it can be evaluated."""
    try:
        routine = _signature(record)
        dags: list[Dag] = record.fields["ArgDerivatives"]
        for dag in (inner for root in [*dags, routine.forward] for inner in root.dags()):
            _require_known_fields(dag)
    except InputError as error:
        message = f"{record}: {error.message}"
        return None, [Problem("error", "signature", message, error.line, error.column, error.path)], False
    faults = [fault for dag in dags for fault in faults_in(dag, Scope(routine, "reverse"))]
    if len(dags) != len(routine.active):
        wanted = f"one for each active argument ({', '.join(routine.active) or 'it has none'})"
        faults.append(RuleFault(record.place, f"it has {counted(len(dags), 'reverse rule')}, and needs {wanted}"))
    forward = list(faults_in(routine.forward, Scope(routine, "forward")))
    is_sound = all(fault.severity != "error" for fault in faults + forward)
    if all(rule_kind(dag) != "rule" for dag in dags):  # The generator skips such a routine.
        forward = [fault._replace(severity="warning") for fault in forward]
    problems = [place.problem(severity, "rule", f"{record}: {text}") for place, text, severity in faults + forward]
    return replace(routine, rules=tuple(map(routine.rule_for, dags, routine.active))), problems, is_sound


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
            _require_fields(record, _CLASS_FIELDS.get(name, {}))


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
