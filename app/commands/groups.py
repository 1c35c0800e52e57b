"""The groups of options that several commands share."""

from argparse import BooleanOptionalAction
from pathlib import Path

from ...engine.bench.arithmetic import ARITHMETIC
from ...engine.domain.acl_configs import DATA_TYPES, KINDS
from ...engine.domain.release import GENERATIONS
from ...engine.plumbing.words import listed
from .parsing import Adder, byte_count, count, number, seconds

SHAPE = "MxNxK[xB]"
_EPILOGUES = ("bias", "activation", "output_scales", "alpha_vector", "auxiliary", "gradient", "grouped", "amax")


def add_query(command: Adder) -> None:
    add = command.group("logic files")
    add("--device", metavar="NAME", help="a GPU of the device table, such as MI300X; for a library also gfx942:80")
    add("--generation", choices=GENERATIONS, help="the ROCm release whose rules apply (default: as the files tell)")
    add("--beta", type=number, metavar="X", help="of the call (default 0)")
    add("--workspace", type=byte_count, metavar="BYTES", help="such as 0 or 32M (default: the library's)")
    add("--atomics", action=BooleanOptionalAction, help="whether the caller allows them (default: the release's)")
    add = command.group("libraries", "Name as much as it takes to leave one kind of GEMM.")
    add("--types", metavar="IN[,OUT[,COMPUTE]]", help="such as bf16, f8,bf16 or f8/f16,f16")
    add("--transposes", type=str.upper, metavar="AB", help="of A and B, such as TN")
    add("--epilogue", choices=_EPILOGUES, action="append", metavar="PART", help=listed(_EPILOGUES, "or"))
    add("--scales", choices=["scalar", "vector", "block"], help="of A and B")
    add("--request", action="append", metavar="NAME", help="also ask such tables, as ExperimentalStreamK")
    add = command.group("heuristic files", "Name as much as it takes to leave one tree.")
    add("--ip", metavar="GPU", help="such as g77")
    add("--data-type", choices=DATA_TYPES, metavar="TYPE", help=listed(DATA_TYPES, "or"))
    add("--kind", choices=KINDS, metavar="KIND", help=listed(KINDS, "or"))
    add("--variable-rhs", action="store_true", help="the right-hand matrix is not constant")


def add_sparse(command: Adder) -> None:
    add = command.group("sparse encodings and tensors")
    text = "an alias or line of the .mlir file; for a tensor, a preset such as CSR, or an attribute"
    add("--encoding", metavar="NAME", help=text)
    add("--data", type=Path, metavar="FILE", help="the tensor on which to use an .mlir file's encoding")
    add("--sum-duplicates", action="store_true", help="add up the entries that the tensor lists more than once")


def add_timing(command: Adder) -> None:
    add = command.group("timing")
    add("--backend", metavar="NAME[:N]", help="a device from `gemmscope backends`, such as opencl:0")
    add("--cold", action="store_true", help="empty the caches before each sample")
    add("--time-limit", type=seconds, default=120, metavar="SECONDS", help="to build or run one kernel (default 120)")


def add_target(command: Adder) -> Adder:
    """Return the group, so that a command can add options of its own."""
    add = command.group("TVM targets", "Type one in place of a path, such as 'llvm -mcpu=cortex-m55'.")
    either = add.exclusive()
    either("--from", dest="kernel_from", type=Path, metavar="FILE", help="compile the kernel that this file selects")
    either("--schedule", metavar="RECIPE", help="compile this one, such as tile:32,32,64,16,16")
    add("--element", choices=ARITHMETIC, default="f32", help="the inputs' type, without --from")
    return add


def add_listing(command: Adder) -> Adder:
    add = add_target(command)
    add("--kernel", "--solution", type=count, metavar="N", help="compile this one of the --from file, not its pick")
    add("--beside", type=Path, metavar="TARGET", help="a second target to compile for")
    return add


def add_model(add: Adder) -> None:
    group = add.group("a model's config.json or checkpoint")
    group("--tokens", metavar="N,N,...", help="one forward pass at each count")
    group("--tensor-parallel", type=count, default=1, metavar="N", help="the GPUs that share each layer (default 1)")
    group("--expert-parallel", type=count, default=1, metavar="N", help="the GPUs that share the experts (default 1)")
