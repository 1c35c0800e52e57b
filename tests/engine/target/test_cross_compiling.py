import json
import re
import subprocess

import numpy as np
import pytest
from emulation import aarch64_start, llvm_globals, needs

from gemmscope.engine import InputError, Shape
from gemmscope.engine.bench.cpu.target import CpuTarget
from gemmscope.engine.bench.operands import Operands
from gemmscope.engine.domain.gemm import Operation, Schedule
from gemmscope.engine.target import parse_target
from gemmscope.engine.target.build import Build, Kernel
from support import TREE_SAMPLE, run

SHAPE = Shape(13, 22, 37, 2)
SPLIT = Schedule(8, 16, 10, 4, 8, split_k=2)
FENCE = b"\xa5" * 64
LINUX = aarch64_start("call void @product(ptr @a, ptr @b, ptr @out, ptr WORKSPACE)", "ptr @out, i64 SIZE")
BARE_METAL = r"""
    @vectors = constant [2 x ptr] [ptr inttoptr (i32 u0x20010000 to ptr), ptr @_start], section ".vectors"
    ; bkpt 0xab; bx lr
    @semihost = constant [2 x i16] [i16 u0xBEAB, i16 u0x4770], section ".text.system", align 4
    @name = constant [4 x i8] c"out\00"
    @open = constant {ptr, i32, i32} {ptr @name, i32 5, i32 3}
    @write = global {i32, ptr, i32} {i32 0, ptr @out, i32 SIZE}
    @entry = global ptr getelementptr (i8, ptr @semihost, i32 1)
    define void @_start() nounwind {
        store volatile i32 u0xF00000, ptr inttoptr (i32 u0xE000ED88 to ptr)  ; Enables the FPU.
        call void @llvm.arm.isb(i32 15)
        call void @product(ptr @a, ptr @b, ptr @out, ptr WORKSPACE)
        %ask = load ptr, ptr @entry
        %file = call i32 %ask(i32 1, ptr @open)
        store i32 %file, ptr @write
        call i32 %ask(i32 5, ptr @write)
        call i32 %ask(i32 24, i32 u0x20026)
        unreachable
    }
    declare void @llvm.arm.isb(i32)"""
SCRIPT = "SECTIONS { .text 0 : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } /DISCARD/ : { *(.ARM.exidx*) } }"


def check_product(folder, target, operation, start, execute, *link):
    """Links the exported object with nothing but a caller, which knows only what the header says."""
    from llvmlite import binding

    listing = Build(parse_target(target), SHAPE, Kernel("a test", operation, SPLIT), "product").compiled()
    operands = Operands(operation.gemm(SHAPE))
    is_by_columns = operation.order == "column"  # The operands are then of the transposed product.
    size, workspace = operands.out.nbytes, int(re.search(r"PRODUCT_WORKSPACE_BYTES (\d+)", listing.header)[1])
    arrays = dict(zip("ba" if is_by_columns else "ab", (operands.a.tobytes(), operands.b.tobytes()), strict=True))
    arrays["out"] = operands.out.tobytes() + FENCE + b"\xff" * workspace + FENCE
    source = llvm_globals(arrays) + "declare void @product(ptr, ptr, ptr, ptr)\n"
    start = start.replace("WORKSPACE", f"getelementptr (i8, ptr @out, i32 {size + len(FENCE)})")
    caller = binding.parse_assembly(source + start.replace("SIZE", str(len(arrays["out"]))))
    machine = CpuTarget(*listing.machine.split(", ")[:2], "", "", 0, 0).machine()
    (folder / "caller.o").write_bytes(machine.emit_object(caller))
    (folder / "kernel.o").write_bytes(listing.object_code)
    subprocess.run(["ld.lld", *link, "caller.o", "kernel.o", "-o", "program"], cwd=folder, check=True)
    output = execute()
    assert output[size : size + len(FENCE)] == output[-len(FENCE) :] == FENCE
    operands.out[...] = np.frombuffer(output[:size], operands.out.dtype).reshape(operands.out.shape)
    assert operands.checked() <= operands.arithmetic.tolerance(SHAPE.k)
    return listing


@needs("qemu-aarch64", "ld.lld")
@pytest.mark.parametrize(
    ("operation", "instruction"), [(Operation("f32", "TN", "column"), "fmla"), (Operation("i8"), "sdot")], ids=str
)
def test_an_aarch64_object_gives_the_right_product(operation, instruction, tmp_path):
    def execute():
        return subprocess.check_output(["qemu-aarch64", "-cpu", "max", tmp_path / "program"], timeout=20)

    assert instruction in check_product(tmp_path, "llvm -mcpu=cortex-a76", operation, LINUX, execute).loop


@needs("qemu-system-arm", "ld.lld")
@pytest.mark.parametrize(
    ("core", "board", "operation", "instruction"),
    [
        ("cortex-m55", "mps3-an547", Operation(), r"vfma.f32\sq"),
        ("cortex-m55", "mps3-an547", Operation("i8", "NT"), r"vmla.i32\sq"),
        ("cortex-m55", "mps3-an547", Operation("f16", "TN", "column"), r"vfma.f32\sq"),
        ("cortex-m4", "mps2-an386", Operation("bf16", "TT"), r"vmul.f32\ss"),
    ],
    ids=str,
)
def test_a_microcontroller_object_gives_the_right_product(core, board, operation, instruction, tmp_path):
    def execute():
        command = ["qemu-system-arm", "-M", board, "-semihosting", "-display", "none", "-nic", "none", "-kernel"]
        subprocess.run([*command, "program"], cwd=tmp_path, check=True, timeout=20, stdin=subprocess.DEVNULL)
        return (tmp_path / "out").read_bytes()

    (tmp_path / "memory.ld").write_text(SCRIPT)
    listing = check_product(tmp_path, f"llvm -mcpu={core}", operation, BARE_METAL, execute, "-T", "memory.ld")
    assert re.search(instruction, listing.loop)
    assert re.search(r"eabi_attribute\s+28, 1", listing.assembly), "the object must link with hard-float programs"


@needs("g++")
def test_a_program_can_use_the_exported_header_object_and_assembly(capsys, tmp_path):
    target = "llvm -model='*/ ??/'"
    for form, name in (("header", "k.h"), ("object", "k.o"), ("assembly", "k.s")):
        assert run(capsys, "export", target, "1x1x2", "--name", "dot", "-f", form, "-o", tmp_path / name)[0] == 0
    (tmp_path / "main.cpp").write_text("""#include "k.h"
        float a[] = {2, 3}, b[] = {5, 7}, c, workspace[DOT_WORKSPACE_BYTES / 4];
        int main() { dot(a, b, &c, workspace); return c; }""")
    for kernel in ("k.o", "k.s"):
        subprocess.run(["g++", "-Wall", "-Werror", "main.cpp", kernel], cwd=tmp_path, check=True)
        assert subprocess.run([tmp_path / "a.out"]).returncode == 31


def test_two_targets_side_by_side_with_a_files_kernel(capsys):
    tree = "--ip", "g77", "--data-type", "f16", "--kind", "gemm-config-reshaped-only-rhs"
    arguments = "--shape", "64x64x64", "--from", TREE_SAMPLE, *tree
    status, out, error = run(
        capsys, "info", "llvm -mcpu=cortex-m55", "--beside", "c -mcpu=cortex-m0", *arguments, "--json"
    )
    assert status == 0, error
    m55, m0 = json.loads(out)["kernels"]
    assert (m55["vector_bits"], m55["registers"], m55["runtime_calls"]) == (128, 8, [])
    assert m55["mix"]["multiply"] * 4 == m55["loop_multiply_adds"]
    assert m0["mix"]["call"] == 2 * m0["loop_multiply_adds"]
    assert "__aeabi_fmul" in m0["runtime_calls"]
    assert m0["spills"] > 0 < m0["code_bytes"]


@pytest.mark.parametrize(
    ("options", "size", "cause"),
    [
        ("-mtriple=x86_64-linux-gnu -mcpu=abacus", 8, "no CPU named abacus"),
        ("-mtriple=x86_64-linux-gnu -mcpu=i386", 8, "LLVM ERROR"),
        ("-mtriple=abacus", 8, "no back end"),
        ("-mcpu=cortex-m4", 50_000, "32-bit target"),
    ],
)
def test_what_llvm_cannot_compile_is_reported(options, size, cause):
    with pytest.raises(InputError, match=cause):
        Build(parse_target(f"llvm {options}"), Shape(size, size, size)).compiled()
