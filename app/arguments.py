"""The commands and their options."""

import re
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from ..engine import InputError, Shape
from ..engine.bench.arithmetic import ARITHMETIC
from ..engine.exports import EXPORT_FORMATS, SUBJECT_FORMATS
from ..engine.logic.selector import GENERATIONS
from ..engine.mlgo.configs import DATA_TYPES, GPUS, KINDS
from . import __version__

_EPILOGUES = ("bias", "activation", "output_scales", "alpha_vector", "auxiliary", "gradient", "grouped", "amax")
_OVERRIDE_FORMATS = ("hipblaslt-6.4", "hipblaslt", "rocblas", "rocblas-negated")


def _shape(text: str) -> Shape:
    try:
        return Shape.parse(text)
    except InputError as error:
        raise ArgumentTypeError(error.message) from None


def _pixels(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([0-9]{3,4})x([0-9]{3,4})", text)):
        raise ArgumentTypeError("write a width and a height from 100 to 9999, such as 1280x720")
    return int(found[1]), int(found[2])


def _seconds(text: str) -> float:
    if not 0 < (seconds := float(text)) < 1e9:
        raise ArgumentTypeError("the limit must be a positive number of seconds")
    return seconds


def _count(text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise ArgumentTypeError(f"{text!r} is not a whole number")
    return int(text)


def _add_sweep_options(tune: ArgumentParser) -> None:
    kernels = tune.add_argument_group(
        "candidates", "The default is the file's kernels, or a search of 24 with no file."
    )
    kernels.add_argument("--all", action="store_true", help="the file's kernels; on AMD's client, all installed ones")
    kernels.add_argument("--kernel", "--solution", type=int, action="append", metavar="N", help="this solution or leaf")
    kernels.add_argument("--candidate", action="append", metavar="RECIPE", help="such as reshaped:4,8,4,2,4,1,1,0,0")
    kernels.add_argument("--search", type=_count, default=0, metavar="N", help="N draws from the space of kernels")
    results = tune.add_argument_group("results", "The same sweep again goes on from where it stopped.")
    results.add_argument("--store", type=Path, help="an SQLite file (default: one in the settings folder)")
    results.add_argument("--redo", choices=["failed", "all"], default="nothing", help="measure these cells again")
    results.add_argument("--output", "-o", type=Path, help="write every cell to this .csv or .json")
    source = results.add_mutually_exclusive_group()
    source.add_argument("--list", action="store_true", help="list the stored sweeps")
    source.add_argument("--stored", type=_count, metavar="N", help="use this stored sweep, measuring nothing")
    source.add_argument("--resume", type=_count, metavar="N", help="finish this stored sweep")
    source.add_argument(
        "--import", dest="imports", type=Path, action="append", metavar="PATH", help="ACL's GEMM tuner results"
    )
    fitting = tune.add_argument_group("fitting")
    fitting.add_argument("--fit", type=Path, metavar="FILE.mlgo", help="write a heuristic file fitted to the results")
    fitting.add_argument("--leaves", type=_count, default=32, metavar="N", help="at most (default 32)")
    fitting.add_argument("--for-gpu", choices=GPUS, metavar="IP", help="the GPU that the file names, such as g77")


def _add_workload_options(workload: ArgumentParser) -> None:
    workload.add_argument("path", type=Path, help="a log, results, an override file, a CSV, or a model's config.json")
    workload.add_argument(
        "on", type=Path, nargs="?", metavar="LIBRARY", help="a folder, or a logic, compiled or heuristic file"
    )
    workload.add_argument("--families", action="store_true", help="group by M and K, with the kernels along N")
    workload.add_argument("--filter", default="", help="such as 'N<=64 Fill<50%%'")
    workload.add_argument("--top", type=_count, default=40, metavar="N", help="rows to print (default 40)")
    workload.add_argument("--other-lines", action="store_true", help="show the lines that are not GEMMs")
    workload.add_argument("--output", "-o", type=Path, help="write the table to this .csv or .json")
    model = workload.add_argument_group("a model's config.json")
    model.add_argument("--tokens", metavar="N,N,…", help="one forward pass at each count")
    model.add_argument("--tensor-parallel", type=_count, default=1, metavar="N")
    search = workload.add_argument_group("a search for the costliest problems that are not tuned exactly")
    search.add_argument("--worst", type=_count, default=10, metavar="N", help="how many (default 10)")
    search.add_argument("--tuning-config", type=Path, metavar="FILE", help="write a config for Tensile")
    search.add_argument(
        "--bench-script", type=Path, metavar="FILE", help="write an all-solutions hipblaslt-bench script"
    )


def _add_override_options(overrides: ArgumentParser) -> None:
    overrides.add_argument(
        "path", type=Path, nargs="?", help="measured results, a log with --on, or a compiled library"
    )
    overrides.add_argument("shapes", type=_shape, nargs="*", metavar="MxNxK[xB]", help="for a compiled library")
    overrides.add_argument("--on", type=Path, metavar="LIBRARY", help="take this compiled library's picks for the log")
    overrides.add_argument("--sweep", type=_count, metavar="N", help="take a stored sweep's fastest solutions")
    overrides.add_argument("--store", type=Path, help="the SQLite file that holds it")
    overrides.add_argument("--format", "-f", choices=_OVERRIDE_FORMATS, required=True)
    overrides.add_argument("--git-version", default="", metavar="HASH", help="as hipblaslt-bench prints it")
    overrides.add_argument("--output", "-o", type=Path, help="default: standard output")
    overrides.set_defaults(kernel=None)


def _add_merge_options(merge: ArgumentParser) -> None:
    merge.add_argument("base", type=Path)
    merge.add_argument("result", type=Path)
    merge.add_argument(
        "--conflicts", choices=["result", "base", "score"], default="result", help="which wins (default: result)"
    )
    for name, side in (("--keep", "base"), ("--take", "result")):
        merge.add_argument(
            name, type=_shape, action="append", default=[], metavar="MxNxK", help=f"the {side} wins this size"
        )
    merge.add_argument("--drop-unused", action="store_true", help="then drop the solutions that no row names")


def _add_target_options(info: ArgumentParser, export: ArgumentParser, shot: ArgumentParser) -> None:
    for made in (info, export, shot):
        group = made.add_argument_group("TVM targets", "Type one in place of a path, such as 'llvm -mcpu=cortex-m55'.")
        source = group.add_mutually_exclusive_group()
        source.add_argument(
            "--from", dest="kernel_from", type=Path, metavar="FILE", help="compile the kernel that this file selects"
        )
        source.add_argument("--schedule", metavar="RECIPE", help="compile this one, such as tile:32,32,64,16,16")
        group.add_argument("--element", choices=ARITHMETIC, default="f32", help="the inputs' type, without --from")
        if made is export:
            group.add_argument("--name", default="", help="of the C function (default: gemm_MxNxK)")
        else:
            group.add_argument("--kernel", "--solution", type=int, metavar="N", help="of that file, and not its pick")
            group.add_argument("--beside", type=Path, metavar="TARGET", help="a second target to compile for")
        if made is info:
            group.add_argument("--shape", type=_shape, metavar="MxNxK[xB]", help="show the inner loop for this shape")
            group.add_argument("--cores", action="store_true", help="compare the Cortex-M cores")


class _Step(Action):
    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, values: object, option_string: str | None = None
    ) -> None:
        namespace.steps = [*(namespace.steps or ()), (self.const, values)]


def _add_edit_options(edit: ArgumentParser) -> None:
    edit.add_argument("path", type=Path)
    for name, words, text in (
        ("assign", ("MxNxK", "[FILE:]SOLUTION"), "give a size this solution, adding the size if need be"),
        ("remove", ("MxNxK",), "remove a size"),
        ("set", ("SOLUTION", "PARAMETER", "VALUE"), "change a parameter, keeping its type"),
        ("fix", ("CODE",), "fix the problems that `check` lists with this code, such as unused-solution"),
    ):
        edit.add_argument(
            f"--{name}", action=_Step, const=name, dest="steps", nargs=len(words), metavar=words, help=text
        )


def parsers() -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    parser = ArgumentParser(
        prog="gemmscope",
        usage="gemmscope [PATH ...]\n       gemmscope COMMAND ...",
        description="See which GEMM kernel a shape gets, and why. With no command, opens the files in a window.",
    )
    parser.add_argument("--version", action="version", version=f"gemmscope {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True, prog="gemmscope")

    def command(name: str, run: str, text: str, *, prints: bool = True) -> ArgumentParser:
        made = subparsers.add_parser(name, help=text, description=text[0].upper() + text[1:] + ".")
        made.set_defaults(run=run)
        if prints:
            made.add_argument("--json", action="store_true", help="print JSON")
        return made

    def storing(made: ArgumentParser) -> None:
        sparse = made.add_argument_group("sparse encodings and tensors")
        sparse.add_argument(
            "--encoding", help="an alias or line of the .mlir file; for a tensor, a preset or an attribute"
        )
        sparse.add_argument("--data", type=Path, help="the tensor on which to use an .mlir file's encoding")

    def selecting(made: ArgumentParser, shapes: str | None) -> None:
        made.add_argument("path", type=Path)
        if shapes:
            made.add_argument("shapes", type=_shape, nargs=shapes, metavar="MxNxK[xB]")
        naming_a_selector(made)

    def naming_a_selector(made: ArgumentParser) -> None:
        logic = made.add_argument_group("logic files")
        logic.add_argument(
            "--device", help="a name from the device table, such as MI300X; for a library also gfx942:80"
        )
        logic.add_argument("--generation", choices=GENERATIONS, default=GENERATIONS[0], help="of the GridBased search")
        library = made.add_argument_group("libraries", "Name as much as it takes to leave one kind of GEMM.")
        library.add_argument("--types", metavar="IN[,OUT[,COMPUTE]]", help="such as bf16, f8,bf16 or f8/f16,f16")
        library.add_argument("--transposes", type=str.upper, metavar="TN")
        library.add_argument(
            "--epilogue", choices=_EPILOGUES, action="append", metavar="PART", help=", ".join(_EPILOGUES)
        )
        library.add_argument("--scales", choices=["scalar", "vector", "block"], help="of A and B")
        trees = made.add_argument_group("heuristic files", "Name as much as it takes to leave one tree.")
        trees.add_argument("--ip", help="the GPU, such as g77")
        trees.add_argument("--data-type", choices=DATA_TYPES)
        trees.add_argument("--kind", choices=KINDS)
        trees.add_argument("--variable-rhs", action="store_true", help="the right-hand matrix is not constant")

    info = command("info", "commands.files.info", "summarise files")
    info.add_argument("paths", type=Path, nargs="+", metavar="PATH")
    info.add_argument(
        "--header", action="store_true", help="one line for each logic file, without reading its solutions"
    )

    check = command(
        "check", "commands.files.check", "list the problems of files or folders; exits with 1 on any error or warning"
    )
    check.add_argument("paths", type=Path, nargs="+", metavar="PATH")
    check.add_argument("--all", action="store_true", help="list every problem, not only the first few of each kind")

    selecting(command("select", "commands.files.select", "show the kernel that each shape gets, and why"), "+")

    bench = command("bench", "commands.timing.bench", "time each shape's kernel, or SciPy's sparse products")
    selecting(bench, "*")
    bench.add_argument("--columns", type=int, default=64, help="of the dense matrix that a sparse one multiplies")

    tune = command("tune", "commands.timing.tune", "time many kernels on many shapes, and fit a tree to the results")
    tune.add_argument(
        "inputs", nargs="*", metavar="INPUT", help="a logic or heuristic file, shapes, and CSVs or logs of shapes"
    )
    naming_a_selector(tune)
    _add_sweep_options(tune)
    backends = command("backends", "commands.timing.backends", "list the back ends and their devices")
    backends.add_argument(
        "--set", nargs=2, metavar=("CLIENT", "PATH"), help="where one of AMD's clients is; '' for PATH"
    )
    for made in (tune, backends):
        made.add_argument("--cluster", metavar="ADDRESS", help="of a Dask scheduler, whose workers' devices are used")
    for made in (bench, tune):
        timing = made.add_argument_group("timing")
        timing.add_argument(
            "--backend", metavar="NAME[:N]", help="a device from `gemmscope backends`, such as opencl:0"
        )
        timing.add_argument("--cold", action="store_true", help="empty the caches before each sample")
        timing.add_argument(
            "--time-limit",
            type=_seconds,
            default=120,
            metavar="SECONDS",
            help="to build or run one kernel (default 120)",
        )

    export = command("export", "commands.files.export", "write the kernels that the shapes get", prints=False)
    selecting(export, "*")
    export.add_argument(
        "--format",
        "-f",
        choices=[*EXPORT_FORMATS, *(name for name in SUBJECT_FORMATS if not name.startswith("diff"))],
        required=True,
    )
    export.add_argument("--output", "-o", type=Path, help="default: standard output")
    for made in (bench, export):
        made.add_argument(
            "--kernel", "--solution", type=int, metavar="N", help="use this solution, or leaf, and not the pick"
        )

    workload = command(
        "workload", "commands.workloads.workload", "show how well each GEMM of a log, CSV or model is served"
    )
    _add_workload_options(workload)
    naming_a_selector(workload)
    overrides = command(
        "overrides", "commands.workloads.overrides", "write a hipBLASLt or rocBLAS override file", prints=False
    )
    _add_override_options(overrides)
    naming_a_selector(overrides)
    find = command(
        "find", "commands.workloads.find", "find solutions by kernel name or global index; exits with 1 if none"
    )
    find.add_argument("path", type=Path, help="a logic file, a folder or a compiled library")
    find.add_argument("name", metavar="NAME|INDEX")
    find.add_argument("--device", help="look only in this GPU's files")

    diff = command(
        "diff", "commands.changing.diff", "compare two files or folders by meaning; exits with 1 if they differ"
    )
    diff.add_argument(
        "paths", type=Path, nargs="+", metavar="PATH", help="old and new, or what git gives an external diff"
    )
    diff.add_argument("--markdown", action="store_true", help="print Markdown for a pull request")
    diff.add_argument("--workload", type=Path, help="also list this log's GEMMs whose kernel changes")
    merge = command("merge", "commands.changing.merge", "merge a tuning result into a logic file")
    _add_merge_options(merge)
    edit = command("edit", "commands.changing.edit", "change a logic file, step by step in the order given")
    _add_edit_options(edit)
    for made in (merge, edit):
        made.add_argument("--output", "-o", type=Path, help="which may be the file itself; without it, only a preview")

    shot = command("shot", "shot.shot", "render a view to PNG or SVG, with no display", prints=False)
    selecting(shot, None)
    shot.add_argument("--output", "-o", type=Path, required=True)
    shot.add_argument("--view", help="window, or one of the file's pictures (default: its first)")
    shot.add_argument("--since", type=Path, metavar="OLD", help="show what has changed since this file or folder")
    shot.add_argument("--workload", type=Path, help="mark this log's GEMMs")
    shot.add_argument("--shape", type=_shape, metavar="MxNxK[xB]")
    shot.add_argument("--axes", nargs=2, choices=["m", "n", "k", "batch"], type=str.lower, metavar=("X", "Y"))
    shot.add_argument("--colour", "--color", metavar="NAME", help="a parameter, 'Tile fill' or another map colouring")
    shot.add_argument(
        "--size", type=_pixels, default=(1280, 720), metavar="WxH", help="in points; a PNG has two pixels to each"
    )
    shot.add_argument("--theme", choices=["light", "dark"], default="light")
    _add_target_options(info, export, shot)
    naming_a_selector(info)
    for made in (info, check, bench, export, shot):
        storing(made)
    return parser, subparsers.choices
