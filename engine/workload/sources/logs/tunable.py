"""Reads a row of PyTorch's TunableOp, tuned or not."""

import csv
import re
from dataclasses import replace

from ....calls.commands import profile_pairs
from ....plumbing.errors import InputError
from ....plumbing.words import shortened
from ...entries import Entry
from .findings import LogFindings

_TYPES = re.compile(r"Float[48]_e\dm\d(?:fn)?(?:uz|_x2)?|[^_]+")
_SIZES = re.compile(r"([ntc]{2})_(\d+)_(\d+)_(\d+)(?:_B_(\d+))?")
_LEADING = re.compile(r"_ld_(\d+)_(\d+)_(\d+)")
_PARAMETERS = re.compile(r"""[,;\t][ "]*(?:BLAS_PARAMS:|- \{)""")
_ONLY_IN_PARAMETERS = ("alpha", "beta", "activation_type")


def tunable_entry(text: str, line: int, count: int, findings: LogFindings) -> Entry:
    row, *parameters = _PARAMETERS.split(text[:4000].partition("\r")[0], maxsplit=1)
    # A spreadsheet may have saved it again, with its own separator, quotes and decimal mark.
    separator = found[0] if (found := re.search("[,;\t]", row)) else ","
    cells = next(csv.reader([row], delimiter=separator, skipinitialspace=True))
    operator, signature, solution, milliseconds, *_ = *(cell.strip(' "') for cell in cells), "", "", ""
    values = _operator_values(operator, signature)
    values |= {
        name: value
        for name, value in profile_pairs("".join(parameters).replace(separator, ","))
        if name in _ONLY_IN_PARAMETERS
    }
    if solution or milliseconds:  # An untuned file has neither.
        values["ms"] = milliseconds
    library = ""
    if chosen := re.fullmatch(r"Gemm_(Hipblaslt|Rocblas)_(?:[NT]{2}_)?(.+)", solution):
        library, values["solution_index"] = chosen[1].lower(), chosen[2]
    if solution and library != "hipblaslt":
        values["kernel_name"] = f"TunableOp {solution}"
    entry = findings.entry(values, library, line, count)
    # The winner's library is not one that the program chose to call.
    return entry._replace(kind=replace(entry.kind, call=replace(entry.kind.call, library="")))


def _operator_values(operator: str, signature: str) -> dict[str, str]:
    name, _, types = operator.partition("TunableOp_")
    *types, _ = _TYPES.findall(types) or [""]
    if not (sizes := _SIZES.match(signature)) or len(types) not in (1, 3):
        raise InputError(f"{shortened(f'{operator},{signature}')} is not an operator with its sizes")
    values: dict[str, str] = dict(zip(("transposes", "m", "n", "k", "batch"), sizes.groups("1"), strict=True))
    values |= dict(zip(("a_type", "b_type", "d_type"), types, strict=False))
    if leading := _LEADING.search(signature):
        values |= dict(zip(("lda", "ldb", "ldc"), leading.groups(), strict=True))
    if "StridedBatched" in name:
        values["batching"] = "_strided_batched"
    if types[0] == "tf32":
        values |= {"a_type": "f32", "compute_type": "xf32"}
    values["bias"] = "1" if "Bias" in name or re.search("_bias_(?!None)", signature) else ""
    values["scales"] = ("vector" if "_rw_1" in signature else "scalar") if name.startswith("Scaled") else ""
    return values
