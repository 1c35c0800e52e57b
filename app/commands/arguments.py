"""The commands and their options. Only the parser of the command that runs is built."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...engine.domain.acl_configs import GPUS
from ...engine.domain.release import GENERATIONS
from ...engine.plumbing.words import aligned
from ...engine.readers import noun_of
from .. import __version__
from .adapters import adapters
from .groups import SHAPE, add_listing, add_model, add_query, add_sparse, add_target, add_timing
from .parsing import Adder, CommandParser, EditStep, Shapes, ShapesOrCommands, count, pixels, shape

OVERRIDE_FORMATS = ("hipblaslt-6.4", "hipblaslt", "rocblas", "rocblas-negated")
_SELECTOR = "a logic file, a library or a heuristic file"
_SIZES = "the GEMM's sizes and batch, such as 6144x64x4096"
_CHANGED = "write here, which may be the file itself; without it, only a preview"
_KERNEL = "use this solution, or leaf, and not the pick"
_CLUSTER = "use the devices of this Dask scheduler's workers"


@dataclass(frozen=True, slots=True)
class Command:
    """Decorates `_NAME`, which adds the options of the command NAME. The module's function NAME runs it."""

    module: str
    operands: str
    summary: str
    more: str = ""
    has_json: bool = True

    def __call__(self, add_options: Callable[[Adder], None]) -> None:
        COMMANDS[add_options.__name__.removeprefix("_")] = self, add_options


COMMANDS: dict[str, tuple[Command, Callable[[Adder], None]]] = {}


@Command("files", "PATH ...", "summarise files")
def _info(add: Adder) -> None:
    add("paths", type=Path, nargs="+", metavar="PATH", help="a file of any kind, or a library's folder")
    add("--header", action="store_true", help="one line for each logic file, without reading its solutions")
    add_sparse(add)
    group = add_listing(add)
    group("--shape", type=shape, metavar=SHAPE, help="show the inner loop for this shape")
    group("--cores", action="store_true", help="compare the Cortex-M cores")
    add_query(add)


@Command(
    "files", "PATH ...", "list problems, and verify BLAS derivative rules", "Exits with 1 on any error or warning."
)
def _check(add: Adder) -> None:
    add("paths", type=Path, nargs="+", metavar="PATH", help="a file of any kind, or a library's folder")
    add("--all", action="store_true", help="list every problem, not only the first few of each kind")
    add("--generation", choices=GENERATIONS, help="the ROCm release that is to build the logic files")
    add_sparse(add)


@Command("select", f"PATH {SHAPE}|COMMAND ...", "show the kernel that each shape or bench command gets, and why")
def _select(add: Adder) -> None:
    add("path", type=Path, metavar="PATH", help=_SELECTOR)
    text = f"{_SIZES}; or a hipblaslt-bench or rocblas-bench command, in quotes"
    add("gemms", action=ShapesOrCommands, nargs="+", metavar=f"{SHAPE}|COMMAND", help=text)
    add_query(add)


@Command("timing", f"PATH [{SHAPE} ...]", "time each shape's kernel, or SciPy's sparse products")
def _bench(add: Adder) -> None:
    add("path", type=Path, metavar="PATH", help=f"{_SELECTOR}; or a tensor or an .mlir file")
    add("shapes", action=Shapes, nargs="*", default=[], metavar=SHAPE, help=_SIZES)
    add("--kernel", "--solution", type=count, metavar="N", help=_KERNEL)
    add(
        "--columns",
        type=partial(count, least=1),
        default=64,
        metavar="N",
        help="of the dense matrix that a sparse one multiplies",
    )
    add_timing(add)
    add_query(add)
    add_sparse(add)


@Command("tune", "[INPUT ...]", "time many kernels on many shapes, and fit a tree")
def _tune(add: Adder) -> None:
    add("inputs", nargs="*", metavar="INPUT", help="a logic or heuristic file, shapes, and CSVs or logs of shapes")
    add("--cluster", metavar="ADDRESS", help=_CLUSTER)
    group = add.group("candidates", "The default is the file's kernels, or a search of 24 with no file.")
    group("--all", action="store_true", help="the file's kernels; on AMD's client, all installed ones")
    group("--kernel", "--solution", type=count, action="append", metavar="N", help="this solution or leaf")
    group("--candidate", action="append", metavar="RECIPE", help="such as reshaped:4,8,4,2,4,1,1,0,0")
    group("--search", type=count, default=0, metavar="N", help="N draws from the space of kernels")
    group = add.group("results", "The same sweep again goes on from where it stopped.")
    group("--store", type=Path, metavar="FILE", help="an SQLite file (default: one in the settings folder)")
    group("--redo", choices=["failed", "all"], help="measure these cells again")
    group("--output", "-o", type=Path, metavar="FILE", help="write every cell to this .csv or .json")
    group = group.exclusive()
    group("--list", action="store_true", help="list the stored sweeps")
    group("--stored", type=count, metavar="N", help="use this stored sweep, measuring nothing")
    group("--resume", type=count, metavar="N", help="finish this stored sweep")
    group("--import", dest="imports", type=Path, action="append", metavar="PATH", help="ACL's GEMM tuner results")
    group = add.group("fitting")
    group("--fit", type=Path, metavar="FILE.mlgo", help="write a heuristic file fitted to the results")
    group("--leaves", type=count, default=32, metavar="N", help="the most that the tree may have (default 32)")
    group("--for-gpu", choices=GPUS, metavar="GPU", help="the GPU that the file names, such as g77")
    add_timing(add)
    add_query(add)


@Command("timing", "", "list the back ends and their devices")
def _backends(add: Adder) -> None:
    text = "a client's path, or a command such as 'ssh HOST hipblaslt-bench'; '' forgets"
    add("--set", nargs=2, metavar=("CLIENT", "PATH"), help=text)
    add("--cluster", metavar="ADDRESS", help=_CLUSTER)


@Command(
    "export",
    f"PATH [{SHAPE} ...] --format NAME",
    "write kernels, a tree, sparse arrays or a ranking of encodings",
    has_json=False,
)
def _export(add: Adder) -> None:
    from ...engine.exports import formats_for  # It imports every reader.

    offers = {noun_of(kind): names for kind in adapters() if (names := formats_for(kind))}
    names = dict.fromkeys(name for names in offers.values() for name in names)
    add("path", type=Path, metavar="PATH", help="a file of one of the kinds below")
    add("shapes", action=Shapes, nargs="*", default=[], metavar=SHAPE, help="for the formats that hold chosen kernels")
    add("--format", "-f", choices=names, required=True, metavar="NAME", help="one of those below")
    text = "default: standard output; picks from several files go in a folder of this name"
    add("--output", "-o", type=Path, metavar="FILE", help=text)
    add("--kernel", "--solution", type=count, metavar="N", help=_KERNEL)
    add.group("formats", "\n".join(f"For {noun}: {', '.join(own)}" for noun, own in offers.items()))
    add_query(add)
    add_sparse(add)
    add_target(add)("--name", default="", help="of the C function (default: gemm_MxNxK)")


@Command("workloads", "PATH [LIBRARY]", "show where the GEMM time of a profile, log, table or model goes")
def _workload(add: Adder) -> None:
    add("path", type=Path, metavar="PATH", help="a profile, a folder of ranks, a log, results, a table or a model")
    add("on", type=Path, nargs="?", metavar="LIBRARY", help="a folder, or a logic, compiled or heuristic file")
    add("--families", action="store_true", help="group by M and K, with the kernels along N")
    add("--filter", default="", metavar="TERMS", help="such as 'N<=64 Fill<50%%'")
    add("--top", type=count, default=40, metavar="N", help="rows to print (default 40)")
    add("--other-lines", action="store_true", help="show the lines that are not GEMMs")
    add(
        "--output",
        "-o",
        type=Path,
        metavar="FILE",
        help="write the table to this .csv or .json, or a report to this .md",
    )
    add("--markdown", action="store_true", help="print the report as Markdown")
    add("--swap-m-n", action="store_true", help="read a table's M as N, and its N as M")
    add("--capture", type=Path, metavar="TRACE", help="take a graph replay's shapes from the trace of its capture")
    add_model(add)
    group = add.group("a search for the GEMMs with the most recoverable time")
    group("--worst", type=count, default=10, metavar="N", help="how many (default 10)")
    group("--tuning-config", type=Path, metavar="FILE", help="write a config for Tensile")
    group("--bench-script", type=Path, metavar="FILE", help="write a script that times each pick and its best rivals")
    add_query(add)


@Command(
    "workloads", f"[PATH [{SHAPE} ...]] --format NAME", "write a hipBLASLt or rocBLAS override file", has_json=False
)
def _overrides(add: Adder) -> None:
    add("path", type=Path, nargs="?", metavar="PATH", help="measured results, a log with --on, or a compiled library")
    add("shapes", action=Shapes, nargs="*", metavar=SHAPE, help="for a compiled library")
    add("--format", "-f", choices=OVERRIDE_FORMATS, required=True, metavar="NAME", help=", ".join(OVERRIDE_FORMATS))
    add("--on", type=Path, metavar="LIBRARY", help="take this compiled library's picks for the log")
    add("--sweep", type=count, metavar="N", help="take a stored sweep's fastest solutions")
    add("--store", type=Path, metavar="FILE", help="the SQLite file that holds it")
    add("--git-version", default="", metavar="HASH", help="as hipblaslt-bench prints it, or none if that is empty")
    add("--output", "-o", type=Path, metavar="FILE", help="default: standard output")
    add_query(add)


@Command(
    "workloads", "PATH NAME|INDEX ...", "find solutions by kernel name or global index", "Exits with 1 if one has none."
)
def _find(add: Adder) -> None:
    add("path", type=Path, metavar="PATH", help="a logic file, a folder or a compiled library")
    add("names", nargs="+", metavar="NAME|INDEX", help="a kernel's name, as a profiler shows it, or a global index")
    add("--device", metavar="NAME", help="look only in this GPU's files")


@Command("changing", "OLD NEW", "compare two files or folders by meaning", "Exits with 1 if they differ.")
def _diff(add: Adder) -> None:
    add("paths", type=Path, nargs="+", metavar="OLD NEW", help="or the arguments that git gives an external diff")
    add("--markdown", action="store_true", help="print Markdown for a pull request")
    add("--workload", type=Path, metavar="PATH", help="list this workload's GEMMs whose kernel changes")
    add_model(add)
    add_query(add)


@Command("gains", "RESULTS LIBRARY", "show the gains that a client measured, and take the winners")
def _gains(add: Adder) -> None:
    add("results", type=Path, metavar="RESULTS", help="what a bench script, or `--algo_method all`, printed")
    add("on", type=Path, metavar="LIBRARY", help="the library or logic file that they were measured for")
    add("--overrides", type=Path, metavar="FILE", help="write the winners to this override file")
    add("--format", "-f", choices=OVERRIDE_FORMATS, metavar="NAME", help=", ".join(OVERRIDE_FORMATS))
    add("--git-version", default="", metavar="HASH", help="as hipblaslt-bench prints it, or none if that is empty")
    add("--apply", type=Path, metavar="LOGIC", help="give the winners their sizes in this logic file")
    add("--output", "-o", type=Path, metavar="FILE", help=_CHANGED)
    add_query(add)


@Command("changing", "BASE RESULT", "merge a tuning result into a logic file")
def _merge(add: Adder) -> None:
    add("base", type=Path, metavar="BASE", help="the logic file to merge into")
    add("result", type=Path, metavar="RESULT", help="the logic file that tuning wrote")
    add("--conflicts", choices=["result", "base", "score"], default="result", help="which wins (default: result)")
    for name, side in (("--keep", "base"), ("--take", "result")):
        add(name, type=shape, action="append", default=[], metavar="MxNxK", help=f"the {side} wins this size")
    add("--drop-unused", action="store_true", help="then drop the solutions that no row names")
    add("--output", "-o", type=Path, metavar="FILE", help=_CHANGED)


@Command("changing", "PATH", "change a logic file step by step, or repair a file")
def _edit(add: Adder) -> None:
    add("path", type=Path, metavar="PATH", help="a logic file; for --fix, also .mlir or .mlgo")
    for name, words, text in (
        ("assign", ("MxNxK", "[FILE:]SOLUTION"), "give a size this solution, adding the size if need be"),
        ("remove", ("MxNxK",), "remove a size"),
        ("set", ("SOLUTION", "PARAMETER", "VALUE"), "change a parameter, keeping its type"),
        ("fix", ("CODE",), "fix the problems that `check` lists with this code, such as unused-solution or old-syntax"),
    ):
        add(f"--{name}", action=EditStep, const=name, dest="steps", nargs=len(words), metavar=words, help=text)
    add("--output", "-o", type=Path, metavar="FILE", help=_CHANGED)


@Command("shot", "PATH --output FILE", "render a view to PNG or SVG, with no display", has_json=False)
def _shot(add: Adder) -> None:
    add("path", type=Path, metavar="PATH", help="a file of any kind, or a library's folder")
    add("--output", "-o", type=Path, required=True, metavar="FILE", help="a .png or an .svg")
    add("--view", metavar="NAME", help="window, or one of the file's pictures (default: its first)")
    add("--since", type=Path, metavar="OLD", help="show what has changed since this file or folder")
    add("--workload", type=Path, metavar="LOG", help="mark this log's GEMMs")
    add("--shape", type=shape, metavar=SHAPE, help="the current shape")
    axes = ["m", "n", "k", "batch"]
    add("--axes", nargs=2, choices=axes, type=str.lower, metavar=("X", "Y"), help="of the map: m, n, k or batch")
    add("--colour", "--color", metavar="NAME", help="a parameter, 'Tile fill' or another map colouring")
    add("--size", type=pixels, default=(1280, 720), metavar="WxH", help="in points; a PNG has two pixels to each")
    add("--theme", choices=["light", "dark"], default="light", help="default: light")
    add_query(add)
    add_sparse(add)
    add_listing(add)


_EXAMPLES = (
    "select logic.yaml 6144x1x4096",
    "diff old.yaml new.yaml --markdown",
    "tune 1x256x256 64x256x256 --fit tree.mlgo --for-gpu g77",
    "export matrix.mtx --format ranking",
    "check BlasDerivatives.td",
)


def parser_for(name: str) -> CommandParser:
    command, add_options = COMMANDS[name]
    usage = " ".join(filter(None, ["%(prog)s", command.operands, "[OPTIONS]"]))
    description = f"{command.summary[0].upper()}{command.summary[1:]}. {command.more}"
    parser = CommandParser(f"gemmscope {name}", usage, description)
    if command.has_json:
        parser.add("--json", action="store_true", help="print JSON")
    add_options(parser.add)
    return parser


def main_parser() -> CommandParser:
    commands = aligned([(name, command.summary) for name, (command, _) in COMMANDS.items()], "  ")
    parser = CommandParser(
        "gemmscope",
        "gemmscope [PATH ...]\n       gemmscope COMMAND [--help] ...",
        "\n".join(["See which GEMM kernel a shape gets, and why.", "", "commands:", *commands]),
        "\n".join(["examples:", *(f"  gemmscope {example}" for example in _EXAMPLES)]),
    )
    parser.add("paths", type=Path, nargs="*", metavar="PATH", help="with no command, opens in a window")
    parser.add("--version", action="version", version=f"gemmscope {__version__}", help="show the version and exit")
    return parser
