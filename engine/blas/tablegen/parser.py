"""Reads the part of TableGen that rule files use: classes, defs, lists and DAGs."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, TypeVar

from ...plumbing.words import counted
from .records import Dag, Operand, Record, SourcePlace
from .tokens import Token, outside, tokens_of

MAX_DEPTH = 50
_MAX_DAG_NODES = 20_000
_SPARE_STEPS, _STEPS_PER_TOKEN = 100_000, 10
_HOST = b"""
    def Op; def Shadow;
    class Inst<string text> { string name = text; }
    class ConstantInt<int number, int width = 0> { int value = number; int bitwidth = width; }
    class DiffeRetIndex<list<int> path> { list<int> indices = path; }
    def DiffeRet : DiffeRetIndex<[-1]>;
    class InactiveArgSpec<bit refuses> { bit asserting = refuses; }
    def InactiveArg : InactiveArgSpec<0>; def AssertingInactiveArg : InactiveArgSpec<1>;
"""
"""Enzyme's rule file expects these of the file that includes it."""
_PLAIN_TYPES: dict[str, type] = {"int": int, "bit": int, "string": str, "code": str, "dag": Dag}

_T = TypeVar("_T")
_Expression = Callable[[Mapping[str, Any]], Any]
"""An expression is given the values of the enclosing class's parameters."""


class _Member(NamedTuple):
    type: str
    name: str
    value: _Expression | None
    place: SourcePlace


class _Use(NamedTuple):
    of: "_Class"
    arguments: list[_Expression]
    place: SourcePlace


@dataclass(slots=True)
class _Class:
    name: str
    parameters: list[_Member] = field(default_factory=list)
    parents: list[_Use] = field(default_factory=list)
    fields: list[_Member] = field(default_factory=list)
    depth: int = 0
    """This counts the levels of classes that an instance makes."""


def read_records(tokens: list[Token]) -> dict[str, Record]:
    return _Parser(tokens, _host()).read().defs


@cache
def _host() -> "_Parser":
    return _Parser(tokens_of(_HOST, None), None).read()


class _Parser:
    def __init__(self, tokens: list[Token], host: "_Parser | None") -> None:
        self._tokens, self._at, self._host = tokens, 0, host
        self.classes: dict[str, _Class] = {}
        self.defs: dict[str, Record] = {}
        self._borrowed: dict[str, SourcePlace] = {}
        self._body, self._steps = _Class(""), 0

    def read(self) -> "_Parser":
        while (token := self._take()).kind != "end":
            if token[:2] not in (("word", "class"), ("word", "def")):
                raise token.place.error(f"expected class, def or include, not {token}")
            is_class = token.text == "class"
            name = self._expect("word") if is_class else self._accept("word")
            self._body = body = _Class(name.text if name else "")
            if is_class and self._accept("<"):
                self._items(lambda body=body: body.parameters.append(self._member(body.parameters)), ">")
            self._definition(body)
            if name:
                self._require_new(name, is_class=is_class)
            if is_class:
                self.classes[body.name] = body
            elif record := self._record(_Use(body, [], (name or token).place), {}, is_def=True):
                self.defs |= {record.name: record} if name else {}
        return self

    def _require_new(self, name: Token, *, is_class: bool) -> None:
        if name.text in self._borrowed:
            raise self._borrowed[name.text].error(f"{name} is used before it is declared; move its declaration up")
        before = self.classes.get(name.text)
        if (before and before != _Class(name.text)) if is_class else name.text in self.defs:
            raise name.place.error(f"{name} is already defined; rename or remove one of the two")

    def _take(self) -> Token:
        token = self._tokens[self._at]
        if token.kind != "end":
            self._at += 1
        return token

    def _accept(self, kind: str) -> Token | None:
        return self._take() if self._tokens[self._at].kind == kind else None

    def _expect(self, kind: str) -> Token:
        if (token := self._take()).kind != kind:
            wanted = {"word": "a name", "name": "a $name"}.get(kind, repr(kind))
            raise token.place.error(f"expected {wanted}, not {token}")
        return token

    def _items(self, item: Callable[[], _T], end: str) -> list[_T]:
        items: list[_T] = []
        while not self._accept(end):
            if items and (token := self._take()).kind != ",":
                raise token.place.error(f"expected ',' or {end!r}, not {token}")
            if items and end == "]" and self._accept(end):
                break
            items.append(item())
        return items

    def _definition(self, body: _Class) -> None:
        while self._accept("," if body.parents else ":"):
            body.parents.append(self._use(self._expect("word"), 0))
        if not self._accept(";"):
            self._expect("{")
            while not self._accept("}"):
                body.fields.append(self._member(()))
                self._expect(";")

    def _member(self, others: Collection[_Member]) -> _Member:
        declared, name = self._type(0), self._expect("word")
        if any(name.text == other.name for other in others):
            raise name.place.error(f"{name} is already a parameter")
        return _Member(declared, name.text, self._value(0) if self._accept("=") else None, name.place)

    def _type(self, depth: int) -> str:
        _require_shallow(depth, (token := self._expect("word")).place)
        if token.text != "list":
            return token.text if token.text in _PLAIN_TYPES else self._class(token).name
        self._expect("<")
        inner = self._type(depth + 1)
        self._expect(">")
        return f"list<{inner}>"

    def _lookup(self, token: Token, own: Mapping[str, _T], hosts: Mapping[str, _T]) -> _T:
        if token.text in own:
            return own[token.text]
        if token.text not in hosts:
            raise token.place.error(f"{token} is not declared; declare or include it above this line")
        self._borrowed.setdefault(token.text, token.place)
        return hosts[token.text]

    def _class(self, token: Token) -> _Class:
        return self._lookup(token, self.classes, (self._host or self).classes)

    def _use(self, token: Token, depth: int) -> _Use:
        used = self._class(token)
        arguments = self._items(lambda: self._value(depth + 1), ">") if self._accept("<") else []
        if len(arguments) > len(used.parameters):
            raise token.place.error(f"{token} takes {counted(len(used.parameters), 'argument')}")
        for parameter in used.parameters[len(arguments) :]:
            if not parameter.value:
                raise token.place.error(f"{token} is given no value for {parameter.name!r}")
        self._body.depth = max(self._body.depth, used.depth + depth + 1)
        _require_shallow(self._body.depth, token.place)
        return _Use(used, arguments, token.place)

    def _value(self, depth: int) -> _Expression:
        _require_shallow(depth, (token := self._take()).place)
        constant: Any
        if token.kind == "[":
            items = self._items(lambda: self._value(depth + 1), "]")
            return lambda scope: self._counted([item(scope) for item in items], token.place)
        if token.kind == "(":
            return self._dag(token.place, depth + 1)
        if token.kind == "int":
            constant = int(token.text, 0 if token.text.lstrip("+-")[1:2] in ("x", "b") else 10)
        elif token.kind == "string":
            constant = token.text + "".join(more.text for more in iter(lambda: self._accept("string"), None))
        elif token.kind != "word":
            raise token.place.error(f"expected a value, not {token}")
        elif token.text in ("true", "false"):
            constant = int(token.text == "true")
        elif self._tokens[self._at].kind == "<":
            use = self._use(token, depth)
            return lambda scope: self._record(use, scope, is_def=False)
        elif any(token.text == each.name for each in self._body.fields):
            raise outside(f"a value that names the field {token}", token.place)
        elif any(token.text == each.name for each in self._body.parameters):
            return lambda scope: scope[token.text]
        else:
            constant = self._lookup(token, self.defs, (self._host or self).defs)
        return lambda _: constant

    def _dag(self, place: SourcePlace, depth: int) -> _Expression:
        def operand() -> tuple[_Expression | None, str | None, SourcePlace]:
            place = self._tokens[self._at].place
            if name := self._accept("name"):
                return None, name.text[1:], place
            return self._value(depth), self._expect("name").text[1:] if self._accept(":") else None, place

        operator, _, _ = operand()
        operands = self._items(operand, ")")

        def make(scope: Mapping[str, Any]) -> Dag:
            if not isinstance(head := operator and operator(scope), Record):
                raise place.error("a DAG must start with a def or an instance of a class")
            made = [Operand(value and value(scope), name, at) for value, name, at in operands]
            size, deepest = (dag := Dag(head, tuple(self._counted(made, place)), place)).extent
            _require_shallow(deepest, place)
            if size > _MAX_DAG_NODES:
                raise place.error(f"this DAG has over {_MAX_DAG_NODES:,} nodes")
            return dag

        return make

    def _counted(self, items: list[_T], place: SourcePlace) -> list[_T]:
        """Classes that use each other can multiply the work."""
        self._steps += 1 + len(items)
        if self._steps > (most := _SPARE_STEPS + _STEPS_PER_TOKEN * len(self._tokens)):
            raise place.error(f"the file's classes expand to over {most:,} values")
        return items

    def _record(self, use: _Use, scope: Mapping[str, Any], *, is_def: bool) -> Record:
        classes: set[str] = set()
        fields: dict[str, tuple[str, Any]] = {}

        def inherit(use: _Use, arguments: list[Any]) -> None:
            own: dict[str, Any] = {}
            for at, parameter in enumerate(self._counted(use.of.parameters, use.place)):
                value = arguments[at] if at < len(arguments) else parameter.value and parameter.value(own)
                own[parameter.name] = self._typed(value, parameter, parameter.type, use.place)
            for parent in use.of.parents:
                classes.add(parent.of.name)
                inherit(parent, [argument(own) for argument in parent.arguments])
            for member in self._counted(use.of.fields, use.place):
                if (declared := fields.get(member.name, member)[0]) != member.type:
                    raise member.place.error(f"{member.name!r} is already a field of type {declared}")
                value = member.value and self._typed(member.value(own), member, declared, member.place)
                fields[member.name] = declared, value

        inherit(use, arguments := [argument(scope) for argument in use.arguments])
        values = {name: value for name, (_, value) in fields.items()}
        if is_def:
            return Record(use.of.name, frozenset(classes), values, use.place)
        return Record(use.of.name, frozenset({use.of.name, *classes}), values, use.place, tuple(arguments))

    def _typed(self, value: Any, member: _Member, wanted: str, place: SourcePlace) -> Any:
        if wanted.startswith("list<") and isinstance(value, list):
            return [self._typed(item, member, wanted[5:-1], place) for item in self._counted(value, place)]
        if wanted in _PLAIN_TYPES:
            fits = isinstance(value, _PLAIN_TYPES[wanted]) and (wanted != "bit" or value in (0, 1))
        else:
            fits = isinstance(value, Record) and wanted in value.classes
        if not fits:
            given = {int: "the number", str: "a string", list: "a list", Dag: "a DAG"}.get(type(value), "the record")
            given += f" {getattr(value, 'name', value)}" if isinstance(value, int | Record) else ""
            raise place.error(f"{member.name!r} is of type {member.type}, and is given {given}")
        return value


def _require_shallow(depth: int, place: SourcePlace) -> None:
    if depth > MAX_DEPTH:
        raise place.error(f"values and classes nest more than {MAX_DEPTH} deep here")
