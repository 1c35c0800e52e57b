"""Finds a target's vector width and registers from the code that LLVM writes for it. Runs only in a child process."""

import os
import re
import tempfile
from dataclasses import replace

from llvmlite import binding

from ..bench.arithmetic import arithmetic_for
from ..bench.cpu.ir import POINTER, Module, Type
from ..bench.cpu.multiply import multiply_add
from ..bench.cpu.target import CpuTarget, dot_products_of
from ..plumbing.errors import InputError
from .listing import MULTIPLY, instructions
from .llvm import machine_of
from .target import Target

_FAMILIES = {"aarch64": "aarch64|arm64", "arm": "arm|thumb", "x86": "x86_64|amd64|i[3-6]86", "riscv": "riscv"}
# A family, how its vector multiplications look, and then their name, bytes and registers.
_VECTORS = (
    ("x86", r"%zmm", "AVX-512", 64, 32),
    ("x86", r"%ymm", "AVX2", 32, 16),
    ("x86", r"^v?(p\w+|\w+p[sd])\s", "SSE2", 16, 16),
    ("aarch64", r"\.(4s|2d)\b", "NEON", 16, 32),
    ("arm", r"\sq\d", "NEON, 32-bit", 16, 16),
    ("riscv", r"\sv\d", "RVV at 128 bits", 16, 32),
)


def parsed(source: Module, cpu: CpuTarget) -> binding.ModuleRef:
    module = binding.parse_assembly(str(source))
    module.triple = cpu.triple
    module.verify()
    return module


def examine(target: Target, data_type: str) -> tuple[CpuTarget, list[str]]:
    machine = machine_of(target)
    triple = _in_full(machine.triple or binding.get_process_triple())
    if not all(text.isascii() and text.isprintable() for text in (triple, machine.cpu, machine.abi, *machine.features)):
        raise InputError("LLVM's names of triples, CPUs and features are printable ASCII, and this target's are not")
    cpu = CpuTarget(triple, machine.cpu, ",".join(machine.features), "", 0, 0, abi=machine.abi)
    warnings = _complaints(cpu)
    pointer_bits = re.search(r"-p:(\d+)", str(cpu.machine().target_data))
    cpu = replace(cpu, index_bits=int(pointer_bits[1]) if pointer_bits else 64)
    return _with_registers(cpu, data_type), warnings


def _in_full(triple: str) -> str:
    """llvmlite reads the parts by position, so with no vendor it would miss the system and the float ABI."""
    return re.sub(r"^([^-]+)-(?=(?:none|linux|elf|eabi|eabihf)(?:-[^-]*)?$)", r"\1-unknown-", triple)


def _complaints(cpu: CpuTarget) -> list[str]:
    """LLVM only prints what it does not recognise, and carries on without it."""
    with tempfile.TemporaryFile() as log:
        kept = os.dup(2)
        os.dup2(log.fileno(), 2)
        try:
            cpu.machine()
        except RuntimeError:
            raise InputError(f"LLVM has no back end for the triple {cpu.triple}") from None
        finally:
            os.dup2(kept, 2)
            os.close(kept)
        log.seek(0)
        printed = log.read().decode(errors="replace")
    if "recognized processor" in printed:
        raise InputError(f"LLVM knows no CPU named {cpu.cpu} for {cpu.triple}")
    unknown = dict.fromkeys(re.findall(r"'(.*)' is not a recognized feature", printed))
    return [f"LLVM knows no feature {name} for {cpu.triple}, and ignores it" for name in unknown]


def _with_registers(cpu: CpuTarget, data_type: str) -> CpuTarget:
    arithmetic = arithmetic_for(data_type)
    scalar, size = arithmetic.output_scalar, arithmetic.output_bytes
    f = (module := Module()).function("probe", POINTER, POINTER, POINTER, exported=True)
    f.store(multiply_add(f, None, *(f.load(Type(scalar, 64 // size), each) for each in f.arguments)), f.arguments[0])
    assembly = cpu.machine().emit_assembly(parsed(module, cpu))
    products = [line for line in instructions(assembly) if MULTIPLY.match(line)]
    family = next((name for name, start in _FAMILIES.items() if re.match(start, cpu.triple)), "")
    for owner, pattern, name, vector_bytes, registers in _VECTORS:
        if owner == family and any(re.search(pattern, line) for line in products):
            if family == "arm" and re.search(r"\.eabi_attribute\s+7, 77", assembly):  # The profile is M.
                name, registers = "MVE", 8
            elif family == "x86" and cpu.index_bits == 32:
                registers = 8
            if name == "AVX2" and scalar != "i32":  # Floats had these registers before integers did.
                name = "AVX"
            features = {flag[1:] for flag in cpu.features.split(",") if flag.startswith("+")} | {"sse2", "avx2"}
            if name == "NEON" and _has_sdot(cpu):
                features.add("dotprod")
            dots = dot_products_of(name, features)
            return replace(cpu, instruction_set=name, vector_bytes=vector_bytes, registers=registers, dot_products=dots)
    if products and scalar != "i32":
        registers = {"arm": 128 // size, "x86": 8}.get(family, 32)
        return replace(cpu, instruction_set="scalar FPU", vector_bytes=size, registers=registers)
    # Sums then share the general registers with pointers and counters, which take about five.
    general = {"arm": 14, "x86": 15}.get(family, 30) - 5
    name = "scalar integers" if scalar == "i32" else "software floats"
    return replace(cpu, instruction_set=name, vector_bytes=size, registers=general * 4 // size)


def _has_sdot(cpu: CpuTarget) -> bool:
    f = (module := Module()).function("probe", POINTER, POINTER, exported=True)
    left, right = (f.cast("sext", f.load(Type("i8", 16), each), Type("i32", 16)) for each in f.arguments)
    total = f.call("llvm.vector.reduce.add.v16i32", f.binary("mul", left, right), returns=Type("i32"))
    f.store(total, f.arguments[0])
    return "sdot" in cpu.machine().emit_assembly(parsed(module, cpu))
