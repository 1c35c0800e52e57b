"""Compiles one kernel for a target with the CPU generator. Runs only in a child process."""

from llvmlite import binding

from ..bench.cpu.codegen import UNROLL, kernel_module, main_tile
from ..bench.cpu.ir import POINTER, Module
from ..bench.cpu.plan import CpuPlan
from ..domain.gemm import Gemm, Schedule
from ..domain.recipes import AclConfig, Recipe
from ..plumbing.errors import InputError
from .header import c_header
from .listing import Listing, inner_loop, outside_calls
from .llvm import machine_of
from .probe import examine, parsed
from .target import Target


def compile_kernel(target: Target, gemm: Gemm, recipe: Recipe, symbol: str, label: str) -> Listing:
    schedule = recipe.schedule if isinstance(recipe, AclConfig) else recipe
    if not isinstance(schedule, Schedule):
        raise InputError(f"{recipe} has no schedule to compile; choose a kernel of a logic or MLGO file")
    cpu, warnings = examine(target, gemm.data_type)
    plan = CpuPlan.of(gemm, schedule, cpu)
    workspace = (sum(plan.packed_elements) + plan.partial_elements) * plan.arithmetic.output_bytes
    _require_room(plan, workspace)
    module = parsed(_whole_product(plan, gemm, symbol), cpu)
    # A hosted system's linker makes position-independent programs by default.
    machine = cpu.machine(is_position_independent="-linux" in cpu.triple)
    machine.set_asm_verbosity(True)
    assembly, object_code = machine.emit_assembly(module.clone()), machine.emit_object(module)
    sections = binding.ObjectFileRef.from_data(object_code).sections()
    name, rows, columns = main_tile(plan)
    return Listing(
        machine=str(machine_of(target)._replace(triple=cpu.triple)),
        instruction_set=cpu.instruction_set + (f" with {plan.dot.name}" if plan.dot else ""),
        vector_bytes=cpu.vector_bytes,
        registers=cpu.registers,
        register_tile=(rows, columns),
        multiply_adds=rows * columns * UNROLL * plan.group,
        loop=inner_loop(assembly, name),
        code_bytes=sum(section.size() for section in sections if section.is_text()),
        workspace_bytes=workspace,
        warnings=warnings,
        assembly=assembly,
        object_code=object_code,
        header=c_header(symbol, target, f"{label}: {schedule}", gemm, workspace, outside_calls(assembly)),
    )


def _require_room(plan: CpuPlan, workspace: int) -> None:
    shape, bits = plan.gemm.shape, plan.target.index_bits
    inputs = (shape.m + shape.n) * shape.k * plan.arithmetic.input_bytes
    needed = workspace + shape.batch * (inputs + shape.m * shape.n * plan.arithmetic.output_bytes)
    if needed >= 2 ** (bits - 1):
        raise InputError(f"this shape needs {needed:,} bytes, too many for a {bits}-bit target; choose a smaller one")


def _whole_product(plan: CpuPlan, gemm: Gemm, symbol: str) -> Module:
    """Only one function is exported, so that several kernels can be linked together."""
    module = kernel_module(plan, exported=False)
    if symbol in module.functions:
        raise InputError(f"the kernel uses the name {symbol} itself; choose another")
    f = module.function(symbol, *[POINTER] * 4, exported=True)
    a, b, c, workspace = f.arguments
    if gemm.order == "column":  # The plan is of the transposed product.
        a, b = b, a
    partials = f.offset(workspace, plan.arithmetic.output_scalar, sum(plan.packed_elements))
    f.call("multiply", a, b, c, workspace, partials, 0, plan.work_items)
    if plan.partial_elements:
        f.call("join", c, partials)
    return module
