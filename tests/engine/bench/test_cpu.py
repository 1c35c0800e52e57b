import ctypes
import mmap
import pickle
import random
import re
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from emulation import aarch64_start, llvm_globals, needs
from llvmlite import binding

from gemmscope.engine import InputError, Shape
from gemmscope.engine.bench import tuned_kernel
from gemmscope.engine.bench.cpu import codegen, kernel, search
from gemmscope.engine.bench.cpu.backend import CpuBackend
from gemmscope.engine.bench.cpu.kernel import CpuKernel
from gemmscope.engine.bench.cpu.plan import CpuPlan, Tactics
from gemmscope.engine.bench.cpu.target import host_target, host_targets, targets_of
from gemmscope.engine.bench.operands import UNWRITTEN, Operands, stored_shapes
from gemmscope.engine.domain.gemm import Gemm, Operation, Schedule, round_up
from support import AWKWARD_SIZES, random_gemm, random_schedule

SCHEDULE = Schedule(64, 64, 32, 32, 32)


def guarded(array, *, at_end):
    """A copy that ends, or starts, at a page which faults when touched."""
    size = round_up(array.nbytes, mmap.PAGESIZE)
    memory = np.frombuffer(mmap.mmap(-1, size + 2 * mmap.PAGESIZE), np.uint8)
    for guard in (0, size + mmap.PAGESIZE):
        assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(memory.ctypes.data + guard), mmap.PAGESIZE, 0) == 0
    start = mmap.PAGESIZE + (size - array.nbytes if at_end else 0)
    copy = memory[start:][: array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def random_plan(draw, target, data_type=None, threads=(1, 1, 3)):
    tile, prefetch = draw.choice([None, None, (1, 1), (3, 2), (5, 3)]), draw.choice(["none", "pass", "strip"])
    tactics = Tactics(tile, draw.random() < 0.5, draw.random() < 0.5, prefetch, draw.choice(threads))
    return CpuPlan.of(random_gemm(draw, data_type), random_schedule(draw), target, tactics)


def check_between_guard_pages(plan, *, at_end):
    operands = Operands(plan.gemm)
    operands.out.fill(UNWRITTEN)
    arrays = [guarded(array, at_end=at_end) for array in (operands.a, operands.b, operands.out)]
    CpuKernel(plan)(*arrays)
    expected = np.matmul(*operands.factors(float))
    assert np.abs(arrays[2] - expected).max() <= plan.arithmetic.tolerance(plan.gemm.shape.k) < np.abs(expected).max()


@pytest.mark.parametrize("seed", range(120))
def test_kernel_agrees_with_the_reference_and_stays_inside_its_arrays(seed):
    draw = random.Random(seed)
    target = draw.choice([*host_targets(), replace(host_target(), dot_products=())])
    check_between_guard_pages(random_plan(draw, target), at_end=seed % 3 > 0)


@pytest.mark.parametrize("seed", range(20))
def test_streaming_kernel_agrees_too(seed):
    draw, target = random.Random(seed), host_target()
    gemm = Gemm(Shape(*draw.choices(AWKWARD_SIZES, k=3)), draw.random() < 0.5)
    tile = draw.choice([(4, 3), (1, 1), (6, 2)])
    tactics = Tactics(tile, draw.random() < 0.5, True, draw.choice(["pass", "strip"]), stream_b=True)
    plan = CpuPlan.of(gemm, Schedule(48, 96, draw.choice([3, 16]), 48, 1), target, tactics)
    assert plan.stream_b
    check_between_guard_pages(plan, at_end=seed % 2)


def test_a_column_major_plan_takes_b_first():
    a, b = np.arange(6, dtype="f").reshape(2, 3), np.arange(12, dtype="f").reshape(3, 4)
    out = np.empty((2, 4), "f", order="F")
    plan = CpuPlan.of(Gemm(Shape(2, 4, 3), transpose_a=True, order="column"), SCHEDULE, host_target())
    CpuKernel(plan)(np.asfortranarray(b).T, a, out.T)
    assert (out == a @ b).all()


def as_documented(module):
    """The module with x86's dot-product intrinsics written out as Intel's manual defines them."""

    def definition(found):
        result, name, arguments = found[1], found[2], found[3].split(", ")
        lanes, is_float = int(result.split()[0][1:]), "float" in result
        group, (mul, add) = 4 if "busd" in name else 2, ("fmul", "fadd") if is_float else ("mul", "add")
        *total, left, right = (f"{kind} %a{at}" for at, kind in enumerate(arguments))
        narrow, wide = (f"<{lanes * group} x i{bits}>" for bits in (32 // group, 32))
        products = wide.replace("i32", "float") if is_float else wide
        lines = []
        for side, operand in (("l", left), ("r", right)):
            is_unsigned = is_float or (side == "l" and "busd" in name)
            lines += [
                f"%{side}0 = bitcast {operand} to {narrow}",
                f"%{side}1 = {'zext' if is_unsigned else 'sext'} {narrow} %{side}0 to {wide}",
                f"%{side}2 = shl {wide} %{side}1, splat (i32 {16 if is_float else 0})",
                f"%{side} = bitcast {wide} %{side}2 to {products}",
            ]
        lines.append(f"%p = {mul} {products} %l, %r")
        for place in range(group):
            order = ", ".join(f"i32 {lane * group + place}" for lane in range(lanes))
            before = f"%s{place - 1}" if place else "%a0" if total else "zeroinitializer"
            lines += [
                f"%p{place} = shufflevector {products} %p, {products} %p, <{lanes} x i32> <{order}>",
                f"%s{place} = {add} {result} {before}, %p{place}",
            ]
        body = "\n".join(lines)
        return f"define {result} @{name}({', '.join([*total, left, right])}) {{\n{body}\nret {result} %s{group - 1}\n}}"

    return re.sub(r"declare (<.*>) @(llvm\.x86\S*)\((.*)\)", definition, str(module)).replace("llvm.x86", "manual")


@pytest.mark.parametrize(
    ("features", "data_type", "instruction"),
    [
        ("avx512bw", "f32", "vfmadd231ps.*zmm"),
        ("avx512bw", "i8", "vpmaddwd.*zmm"),
        ("avx512bw avx512vnni", "i8", "vpdpbusd.*zmm"),
        ("avx512bw avx512bf16", "bf16", "vdpbf16ps.*zmm"),
        ("avx2 avxvnni", "i8", "vpdpbusd.*ymm"),
    ],
)
def test_x86_extensions_compile_and_are_right_as_documented(features, data_type, instruction, monkeypatch):
    target = targets_of("x86_64-unknown-linux-gnu", "x86-64", dict.fromkeys(features.split(), True))[0]
    plan = CpuPlan.of(Gemm(Shape(100, 200, 301), data_type=data_type), SCHEDULE, target)
    assert re.search(
        instruction, target.machine().emit_assembly(binding.parse_assembly(str(codegen.kernel_module(plan))))
    )
    compiled = kernel.Compiled
    monkeypatch.setattr(kernel, "Compiled", lambda module, _: compiled(as_documented(module), host_target()))
    for seed in range(8):
        check_between_guard_pages(random_plan(random.Random(seed), target, data_type), at_end=seed % 2)


@needs("qemu-aarch64", "ld.lld")
@pytest.mark.parametrize("data_type", ["f32", "f64", "f16", "bf16", "i8"])
@pytest.mark.parametrize("seed", range(3))
def test_neon_kernels_are_right_under_qemu(data_type, seed, tmp_path):
    target = targets_of("aarch64-unknown-linux-gnu", "generic", {"bf16": True, "dotprod": True})[0]
    plan = random_plan(random.Random(seed), target, data_type, threads=[1])
    operands = Operands(plan.gemm)
    arrays = {"a": operands.a, "b": operands.b, "c": operands.out}
    arrays |= {"packed": np.zeros(sum(plan.packed_elements)), "partials": np.zeros(plan.partial_elements)}
    data = llvm_globals({name: array.tobytes() for name, array in arrays.items()})
    multiply = f"call void @multiply({', '.join(f'ptr @{name}' for name in arrays)}, i64 0, i64 {plan.work_items})"
    start = aarch64_start(f"{multiply}\ncall void @join(ptr @c, ptr @partials)", f"ptr @c, i64 {operands.out.nbytes}")
    module = binding.parse_assembly(f"{codegen.kernel_module(plan)}\n{data}{start}")
    assert {"bf16": "bfdot", "i8": "sdot"}.get(data_type, "fmla") in target.machine().emit_assembly(module.clone())
    (tmp_path / "kernel.o").write_bytes(target.machine().emit_object(module))
    subprocess.run(["ld.lld", "kernel.o", "-o", "kernel"], cwd=tmp_path, check=True)
    output = subprocess.check_output(["qemu-aarch64", "-cpu", "max", tmp_path / "kernel"])
    operands.out[...] = np.frombuffer(output, operands.out.dtype).reshape(operands.out.shape)
    assert operands.checked() <= plan.arithmetic.tolerance(plan.gemm.shape.k)


@pytest.mark.parametrize(
    ("shape", "threads"), [(Shape(5, 301, 67), 1), (Shape(203, 45, 300, 2), 2), (Shape(1, 1, 1), 4)]
)
def test_tuned_kernel_is_right(shape, threads, monkeypatch):
    monkeypatch.setattr(search, "SEARCH_SECONDS", 0.8)
    a, b, out = (np.random.default_rng(0).random(size, np.float32) for size in stored_shapes(Gemm(shape)))
    tuned_kernel(shape, threads)(a, b, out)
    np.testing.assert_allclose(out, a @ b, rtol=1e-5)


def test_kernel_refuses_arrays_that_would_corrupt_memory():
    multiply = CpuKernel(CpuPlan.of(Gemm(Shape(8, 8, 8)), SCHEDULE, host_target()))
    a, b, out = np.zeros((3, 8, 8), np.float32)
    for arrays in (
        (a[:4], b, out),
        (a.T, b, out),
        (a, b.astype(float), out),
        (a, b, a),
        (a, b, None),
        (a, b, a.base.ravel()[127:191].reshape(8, 8)),
        (a, b, out.astype(">f4")),
        (a.tolist(), b, out),
        (a, b, np.broadcast_to(out, (8, 8))),
    ):
        with pytest.raises(InputError):
            multiply(*arrays)
    multiply(pickle.loads(pickle.dumps(a + 1)), (b + 1).view(np.memmap), out)
    assert (out == 8).all()


def test_a_wrong_kernel_is_never_timed(monkeypatch):
    monkeypatch.setattr(codegen, "add", lambda f, left, right: f.binary("fsub", left, right))
    backend = CpuBackend(CpuBackend.devices("cpu")[0], Operation(), cold=False)
    backend.load(Shape(64, 64, 64))
    with pytest.raises(InputError, match="wrong by"):
        backend.build(SCHEDULE)
    with pytest.raises(InputError, match="wrong result"):
        tuned_kernel(Shape(16, 16, 600))


def test_a_shape_too_large_for_memory_is_refused():
    with pytest.raises(InputError, match="of memory"):
        tuned_kernel(Shape(10**6, 10**6, 10**6))
