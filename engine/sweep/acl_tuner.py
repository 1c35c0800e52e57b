"""Imports what ACL's GEMM tuner measured on a board: its result files, or the `gemm_config_*.json` made from them."""

import hashlib
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..bench.backend import BenchDevice
from ..domain.acl_configs import FAMILY_OF, FIELDS
from ..domain.gemm import Operation
from ..domain.recipes import AclConfig, Recipe, parse_recipe
from ..domain.shape import Shape
from ..domain.timing import Timing
from ..plumbing.errors import InputError, blaming
from ..plumbing.files import parse_json, read_file
from ..plumbing.progress import checkpoint
from ..plumbing.words import shortened
from .plan import Cell, Progress, Sweep
from .store import Store

_RESULT_FILES = ("*.mlgo_benchmark", "*.gemmtuner_benchmark")
_FAMILY_BY_LENGTH = {len(fields): FAMILY_OF[kind] for kind, fields in FIELDS.items()}
_SECONDS = {"ms": 1e-3, "us": 1e-6, "s": 1}
_Found = tuple[str, Shape, AclConfig, list[float], float]
"""It holds the data type, shape, config, total times and mean time of the LHS reshape."""


def _config(words: Sequence[str]) -> AclConfig:
    if len(words) not in _FAMILY_BY_LENGTH:
        raise InputError(f"a config has 3, 7 or 9 values, and {shortened(','.join(words))} has {len(words)}")
    numbers = ({"true": "1", "false": "0"}.get(word.strip().lower(), word) for word in words)
    config = parse_recipe(f"{_FAMILY_BY_LENGTH[len(words)]}:{','.join(numbers)}")
    assert isinstance(config, AclConfig)
    return config


def _from_result(data: dict[str, Any]) -> Iterator[_Found]:
    if not (arguments := re.search(r"--example_args=(\S+)", data["CommandLine"])):
        raise InputError("its CommandLine has no --example_args")
    words = [word for word in arguments[1].split(",") if not word.startswith("--")]
    data_type = found[1] if (found := re.search(r"--type=(\w+)", arguments[1])) else "f32"
    for name, test in data["tests"].items():
        times = {
            kernel: [time * _SECONDS[taken["unit"]] for time in taken["raw"]]
            for kernel, taken in test.get("measurements", {}).items()
            if kernel.startswith("OpenCLTimer/")
        }
        reshape = sum(sum(raw) / len(raw) for kernel, raw in times.items() if "reshape" in re.split("[_/]", kernel))
        totals = list(map(math.fsum, zip(*times.values(), strict=True)))
        shape = Shape.parse("x".join(words[:4]))
        yield "qasymm8" if "gemmlowp" in name else data_type, shape, _config(words[4:]), totals, reshape


def _from_configs(data: dict[str, Any]) -> Iterator[_Found]:
    for key, entries in data.items():
        *sizes, data_type = key.split(",")
        if isinstance(entries, str):
            raise InputError("gemm_type_selection.json holds no times; import the gemm_config files beside it")
        for entry in entries:
            reshape, multiply = (float(entry[f"OpenCL_Timer_ms_{part}"]) / 1e3 for part in ("reshape", "kernel"))
            shape = Shape.parse("x".join(sizes))
            yield data_type, shape, _config(entry["GEMMConfig"].split(",")), [reshape + multiply], reshape


def _read(path: Path, source: bytes) -> list[_Found]:
    with blaming(path):
        data = parse_json(source)
        try:
            found = list(_from_result(data) if "CommandLine" in data else _from_configs(data))
        except InputError:
            raise
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
            raise InputError(f"this is not a result of ACL's GEMM tuner ({type(error).__name__}: {error})") from None
        if not all(0 < time < math.inf for *_, times, _ in found for time in times):
            raise InputError("every time must be a positive number")
        return found


def tuner_files(path: Path) -> list[Path]:
    """A folder's result files are preferred, since the config files keep only the winners."""
    if not path.is_dir():
        return [path]
    for patterns in (_RESULT_FILES, ["gemm_config_*.json"]):
        if found := sorted(file for pattern in patterns for file in path.rglob(pattern)):
            return found
    raise InputError(f"the folder has no {', '.join(_RESULT_FILES)} or gemm_config_*.json files", path=path)


def import_tuner_results(paths: Sequence[Path], store: Store) -> list[int]:
    """Store one sweep for each data type, and give their numbers."""
    files, digest = [file for path in paths for file in tuner_files(path)], hashlib.sha256()
    cells: dict[str, dict[tuple[Shape, Recipe], Cell]] = defaultdict(dict)
    configs: dict[str, dict[Recipe, str]] = defaultdict(dict)
    for done, file in enumerate(files):
        checkpoint(done / len(files))
        digest.update(source := read_file(file))
        for data_type, shape, config, times, reshape in _read(file, source):
            # The tuner expands h0 = 0 as ACL does, but does not fit the groups to the shape.
            fields = dict(config.fields)
            if fields.get("h0") == 0:
                fields["h0"] = max(1, shape.n // config.values[1])
            ran, own = AclConfig(config.family, tuple(fields.values())), cells[data_type.lower()]
            if (before := own.get((shape, ran))) and before.timing:
                times = [*before.timing.samples, *times]
            timing = Timing(str(ran), f"from {file.name}", shape.flops, tuple(times), {"reshape_lhs_s": reshape})
            own[shape, ran] = Cell(
                shape, ran, timing if times else None, "" if times else f"{file.name} has no times", True
            )
            configs[data_type.lower()][config] = str(config)
    if not cells:
        raise InputError("there are no results in it", path=paths[0])
    # The files do not name their board, so each import counts as a device of its own.
    name = (paths[0] if paths[0].is_dir() else paths[0].parent).resolve().name
    device, numbers = BenchDevice("acl-tuner", 0, f"the board of {name}", digest.hexdigest()[:16], "", False), []
    for data_type, own in cells.items():
        shapes = dict.fromkeys((shape for shape, _ in own), 1)
        sweep = Sweep("ACL's GEMM tuner", device, Operation(data_type), shapes, configs[data_type])
        numbers.append(store.begin(sweep))
        store.add(sweep, Progress(tuple(own.values())))
    return numbers
