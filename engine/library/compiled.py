"""Reads a compiled library's tables into the model that logic files have, so that one search and view serve both."""

import re
from bisect import bisect
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..logic.document import LogicFile
from ..logic.methods.method import Contents
from ..logic.methods.registry import method_named
from ..logic.parts.header import Header
from ..logic.parts.names import compiled_type
from ..logic.parts.problem_type import Dialect, ProblemType, type_letter
from ..logic.parts.rows import NumberRows
from ..logic.parts.solutions import Entries, Solutions
from ..logic.parts.spelt import Spelt, spelt
from ..plumbing.errors import InputError
from .compiled_terms import compiled_terms, conjuncts
from .route import UNREAD

_MOST_DEPTH = 40
_OPERATION = re.compile(r"_A(ilk|lik)(C?)_B(ljk|jlk)(C?)_")
_SAME_NAME = (
    *("HighPrecisionAccumulate", "StridedBatched", "GroupedGemm", "Sparse", "StochasticRounding"),
    *("UseBias", "UseE", "UseScaleAB", "UseScaleCD", "UseScaleAlphaVec", "SwizzleTensorA", "SwizzleTensorB"),
    *("MXBlockA", "MXBlockB"),
)
_RENAMED = {
    "useGradient": "Gradient",
    "supportDeviceUserArguments": "SupportUserArgs",
    "outputAmaxD": "OutputAmaxD",
    "amaxDCheck": "OutputAmaxD",
    "mxBlockA": "MXBlockA",
    "mxBlockB": "MXBlockB",
    "dataTypeMXSA": "DataTypeMXSA",
    "dataTypeMXSB": "DataTypeMXSB",
}
_IDENTITY = {
    "GlobalIndex": "index",
    "LibraryLogicIndex": "libraryLogicIndex",
    "SolutionNameMin": "name",
    "KernelNameMin": "kernelName",
}
_PARAMETER_NAMES = {
    "workspaceSizePerElemC": "_WorkspaceSizePerElemC",
    "customMainLoopScheduling": "UseCustomMainLoopSchedule",
}
_ROUTE_TESTS = {
    *(name.lower() for name in (*_SAME_NAME, *_RENAMED)),
    *("truepred", "processor", "cucount", "isapu", "pcichipid", "typesequal", "f32xdlmathop", "operationidentifier"),
    *("activation", "activationcomputetype", "activationnoguard", "datatypee", "operationidentifierequal"),
}
"""Any other predicate on the way to a table marks one that answers only on request."""


class CompiledLeaf(NamedTuple):
    """A table, or a placeholder for the file that holds some, with what the way to it demands."""

    node: dict[str, Any]
    facts: dict[str, Any]
    named: list[int]
    """The global index of each row's or tree's solution."""
    spares: tuple[int, ...] = ()
    """Solutions that no table names. A caller can still ask for them by index, so they turn up in logs."""

    @property
    def library_type(self) -> str:
        return str(self.node.get("distance", self.node["type"]))

    @property
    def indices(self) -> list[int]:
        """The global indices of the solutions that it names, and then of its spares."""
        return [*dict.fromkeys(self.named), *self.spares]

    def facts_with(self, solutions: dict[int, dict[str, Any]]) -> dict[str, Any]:
        """A lazily loaded file does not repeat the way to it, but its solutions know their problem type."""
        first = next((index for index in chain(self.named, self.spares) if index in solutions), None)
        if first is None and "typesEqual" in self.facts:
            return dict(self.facts)
        return self.facts | solutions[min(solutions) if first is None else first]["problemType"]

    @property
    def placeholder(self) -> str | None:
        return str(self.node["value"]) if self.node["type"] == "Placeholder" else None


@contextmanager
def as_compiled() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError) as error:
        raise InputError(
            f"this is not a compiled library as Tensile writes them ({type(error).__name__}: {error})"
        ) from None


def leaves(library: dict[str, Any], facts: dict[str, Any], solutions: dict[int, dict[str, Any]]) -> list[CompiledLeaf]:
    """In the order of the search."""
    found = list(_leaves(library, facts))
    owners = {index: place for place, leaf in enumerate(found) for index in leaf.indices}
    if not solutions.keys() - owners.keys():
        return found
    named: dict[str, list[int]] = {}
    for index in sorted(owners.keys() & solutions.keys()):
        named.setdefault(str(solutions[index]["problemType"]), []).append(index)
    spares: list[list[int]] = [[] for _ in found]
    for index in sorted(solutions.keys() - owners.keys()):
        # The build numbers each logic file's solutions in a run, so the one before is the likeliest sibling.
        if alike := named.get(str(solutions[index]["problemType"])):
            spares[owners[alike[max(0, bisect(alike, index) - 1)]]].append(index)
    return [leaf._replace(spares=tuple(own)) for leaf, own in zip(found, spares, strict=True)]


def _leaves(node: dict[str, Any], facts: dict[str, Any], depth: int = 0) -> Iterator[CompiledLeaf]:
    if depth > _MOST_DEPTH:
        raise InputError(f"the library is nested deeper than the limit of {_MOST_DEPTH} levels")
    if regions := _regions(node):
        ends = [
            each for region in regions for each in (*map(itemgetter("value"), region["trees"]), region.get("nullValue"))
        ]
        yield CompiledLeaf(
            {"type": "DecisionTree", "regions": regions}, facts, [each["index"] for each in ends if each]
        )
    elif node["type"] in ("Hardware", "Problem"):
        for row in node["rows"]:
            demands = _demands(row["predicate"], facts)
            yield from _leaves(row["library"], facts | demands, depth + 1)
    elif node["type"] == "ProblemMap":
        for operation, child in node["map"].items():
            yield from _leaves(child, facts | {"operationIdentifier": operation}, depth + 1)
    else:
        rows: Any = node.get("table") or ([node] if "index" in node else [])
        yield CompiledLeaf(
            node, facts, list(map(itemgetter("index"), rows)) if rows and isinstance(rows[0], dict) else rows
        )


def _demands(predicate: dict[str, Any], facts: dict[str, Any]) -> dict[str, Any]:
    demands: dict[str, Any] = {"requests": facts.get("requests", ())}
    for term in conjuncts(predicate):
        name, parts = term["type"], term["value"] if term["type"] == "Or" else [term]
        if all(part["type"] == "PciChipId" for part in parts):
            ids = (part["value"] for part in parts)
            demands["chipIds"] = tuple(sorted(f"{each:04x}" if isinstance(each, int) else each.lower() for each in ids))
        elif name.lower() in _ROUTE_TESTS or name.endswith("Matching"):
            demands[name[0].lower() + name[1:]] = term.get("value", True)
        else:
            demands["requests"] += (name,)
    return demands


def _regions(node: dict[str, Any]) -> list[dict[str, Any]]:
    """The build gives each region of a DecisionTree file a node of its own, under a test of the sizes."""
    if node["type"] == "DecisionTree":
        return [node | {"region": []}]
    if node["type"] != "Problem" or any(row["library"]["type"] != "DecisionTree" for row in node["rows"]):
        return []
    return [
        row["library"] | {"region": [term for term in conjuncts(row["predicate"]) if term["type"] != "TruePred"]}
        for row in node["rows"]
    ]


def facts_of_name(path: Path) -> dict[str, Any]:
    """A file that is named for a GPU is loaded only on that one, even its fallback tables."""
    architecture, units = re.search(r"gfx[0-9a-f]+", path.name), re.search(r"_CU(\d+)", path.name)
    return {"processor": architecture[0] if architecture else "fallback"} | (
        {"cUCount": int(units[1])} if units else {}
    )


def header_of(facts: dict[str, Any], library_type: str = UNREAD) -> Header:
    dialect: Dialect = (
        "lite" if facts.keys() & {"useBias", "activation", "activationType", "groupedGemm"} else "classic"
    )
    a, b, _, output, *fed = facts.get("typesEqual") or [facts[f"{role}Type"] for role in "abcd"]
    letters = {
        "DataTypeA": a,
        "DataTypeB": b,
        "DataType": [*fed, facts.get("computeInputType", a)][0],
        "DestDataType": output,
        "F32XdlMathOp": facts.get("f32XdlMathOp", "Float"),
    }
    values: dict[str, Any] = {key: type_letter(compiled_type(name), dialect) for key, name in letters.items()}
    if not (operation := _OPERATION.search(facts["operationIdentifier"])):
        raise InputError(f"{facts['operationIdentifier']} is not a batched GEMM")
    values |= {"TransposeA": operation[1] == "lik", "TransposeB": operation[3] == "jlk"}
    values |= {"ComplexConjugateA": bool(operation[2]), "ComplexConjugateB": bool(operation[4])}
    names = {name[0].lower() + name[1:]: name for name in _SAME_NAME} | _RENAMED
    values |= {name: facts[key] for key, name in names.items() if key in facts}
    if dialect == "lite":
        activation = str(facts.get("activationType", facts.get("activation", "none"))).lower()
        values |= {"Activation": activation != "none", "ActivationType": activation}
    for key in {"DataTypeMXSA", "DataTypeMXSB"} & values.keys():
        values[key] = type_letter(compiled_type(values[key]), dialect)
    is_apu = bool(facts["isAPU"]) if "isAPU" in facts else None
    return Header(
        "list",
        dialect,
        str(facts.get("processor", "fallback")),
        facts.get("cUCount"),
        library_type,
        ProblemType(values, dialect),
        facts.get("requests", ()),
        is_apu,
        facts.get("chipIds", ()),
    )


def _parameters(solutions: list[dict[str, Any]]) -> Solutions:
    """What the build keeps of the solutions' parameters, under the names that a logic file gives them."""
    sizes = [solution["sizeMapping"] for solution in solutions]
    columns = {name: [solution.get(key) for solution in solutions] for name, key in _IDENTITY.items()}
    columns |= {f"MacroTile{axis}": [each["macroTile"][axis] for each in sizes] for axis in range(2)}
    for key, example in sizes[0].items() if sizes else ():
        if key != "macroTile" and not isinstance(example, dict):
            column = [each.get(key) for each in sizes]
            name = _PARAMETER_NAMES.get(key) or key[0].upper() + key[1:]
            columns[name] = [tuple(each or ()) for each in column] if isinstance(example, list) else column
    return Solutions(Entries.of_columns(columns, len(solutions)), {})


def _rows(leaf: CompiledLeaf, position: dict[int, int]) -> NumberRows:
    rows = leaf.node.get("table")
    if not (rows and isinstance(rows[0], dict) and "key" in rows[0]):
        return NumberRows(np.empty((10, 0)), np.empty(0, np.int32))
    keys = (
        np.fromiter(chain.from_iterable(map(itemgetter("key"), rows)), float).reshape(len(rows), len(rows[0]["key"])).T
    )
    if len(keys) == 3:  # Tables that ignore the batch do not keep it.
        keys = np.insert(keys, 2, 1, axis=0)
    solutions = np.fromiter(map(position.__getitem__, leaf.named), float)
    scores = np.fromiter(map(itemgetter("speed"), rows), float) if "speed" in rows[0] else np.zeros(len(rows))
    return NumberRows(np.vstack([keys, solutions, scores]), np.zeros(len(rows), np.int32))


def _library(leaf: CompiledLeaf, position: dict[int, int]) -> tuple[list[Spelt], list[int]]:
    """The regions of a DecisionTree table, as a logic file lists them."""
    regions = [
        {
            "region": spelt(region["region"]),
            "features": spelt(region["features"]),
            "trees": [{"tree": each["tree"], "solution": position[each["value"]["index"]]} for each in region["trees"]],
            "fallback": position[region["nullValue"]["index"]] if region.get("nullValue") else -1,
        }
        for region in leaf.node["regions"]
    ]
    return regions, [0] * len(regions)


def compiled_table(leaf: CompiledLeaf, solutions: dict[int, dict[str, Any]], path: Path) -> LogicFile:
    # Prediction ranks every solution that it is given, so it must not have the spares.
    indices = list(dict.fromkeys(leaf.named)) if leaf.library_type == "Prediction" else leaf.indices
    if not indices and not method_named(leaf.library_type).has_rows:
        indices = list(solutions)
    if missing := [index for index in indices if index not in solutions]:
        raise InputError(f"a table names solution {missing[0]}, which the file does not hold")
    own, position = [solutions[index] for index in indices], {index: place for place, index in enumerate(indices)}
    facts = leaf.facts_with(solutions)
    # A table may mix solutions that differ in these, and the plain ones stand for it.
    facts["stridedBatched"] = not own or any(each["problemType"].get("stridedBatched", True) for each in own)
    facts["outputAmaxD"] = bool(own) and all(each["problemType"].get("outputAmaxD") for each in own)
    header, terms = header_of(facts, leaf.library_type), compiled_terms(own)
    library = partial(_library, leaf, position)
    contents = Contents(header, _parameters(own), _rows(leaf, position), library, lambda: terms)
    return LogicFile(contents, path, None)
