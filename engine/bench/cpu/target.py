"""The processor that a kernel is generated for."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from llvmlite.binding import TargetMachine


class DotProduct(NamedTuple):
    """The instruction multiplies the elements of two 32-bit words in pairs, and sums them."""

    name: str
    data_type: str
    intrinsic: str
    element: str
    operand: str
    """The words hold `element`, and the intrinsic takes them as `operand`. Both are LLVM's names."""
    accumulates: bool = True
    is_a_unsigned: bool = False

    @property
    def group(self) -> int:
        return 4 if self.element == "i8" else 2


def _vnni(bits: int) -> DotProduct:
    return DotProduct("vpdpbusd", "i8", f"llvm.x86.avx512.vpdpbusd.{bits}", "i8", "i32", is_a_unsigned=True)


def _pairs(intrinsic: str) -> DotProduct:
    return DotProduct("pmaddwd", "i8", f"llvm.x86.{intrinsic}", "i16", "i16", accumulates=False)


# By the feature that brings them, the best first.
_DOT_PRODUCTS = {
    "AVX-512": {
        "avx512bf16": DotProduct("vdpbf16ps", "bf16", "llvm.x86.avx512bf16.dpbf16ps.512", "i16", "bfloat"),
        "avx512vnni": _vnni(512),
        "avx512bw": _pairs("avx512.pmaddw.d.512"),
    },
    "AVX2": {"avxvnni": _vnni(256), "avx2": _pairs("avx2.pmadd.wd")},
    "SSE2": {"sse2": _pairs("sse2.pmadd.wd")},
    "NEON": {
        "bf16": DotProduct("bfdot", "bf16", "llvm.aarch64.neon.bfdot.v4f32.v8bf16", "i16", "bfloat"),
        "dotprod": DotProduct("sdot", "i8", "llvm.aarch64.neon.sdot.v4i32.v16i8", "i8", "i8"),
    },
}
# The feature that marks each, its vectors' bytes and its registers. The widest comes first.
_INSTRUCTION_SETS = {
    "AVX-512": ("avx512bw", 64, 32),
    "AVX2": ("avx2", 32, 16),
    "SSE2": ("sse2", 16, 16),
    "NEON": ("neon", 16, 32),
}


@dataclass(frozen=True, slots=True)
class CpuTarget:
    triple: str
    cpu: str
    features: str
    instruction_set: str
    vector_bytes: int
    registers: int
    dot_products: tuple[DotProduct, ...] = ()
    index_bits: int = 64
    abi: str = ""

    def dot_product(self, data_type: str) -> DotProduct | None:
        return next((dot for dot in self.dot_products if dot.data_type == data_type), None)

    def machine(self, *, jit: bool = False, is_position_independent: bool = False) -> "TargetMachine":
        from llvmlite import binding

        binding.initialize_all_targets()
        binding.initialize_all_asmprinters()
        return binding.Target.from_triple(self.triple).create_target_machine(
            cpu=self.cpu,
            features=self.features,
            opt=2,
            jit=jit,
            codemodel="jitdefault" if jit else "default",
            reloc="pic" if is_position_independent else "default",
            abiname=self.abi,
        )


def dot_products_of(instruction_set: str, features: Collection[str]) -> tuple[DotProduct, ...]:
    return tuple(dot for feature, dot in _DOT_PRODUCTS.get(instruction_set, {}).items() if feature in features)


def targets_of(triple: str, cpu: str, features: Mapping[str, bool]) -> list[CpuTarget]:
    flags = ",".join(("+" if is_on else "-") + name for name, is_on in features.items())
    present: Collection[str] = {name for name, is_on in features.items() if is_on}
    if triple.startswith(("aarch64", "arm64")):
        present = {*present, "neon"}  # LLVM lists no features on some systems, and every such processor has this.

    return [
        CpuTarget(triple, cpu, flags, name, vector_bytes, registers, dot_products_of(name, present))
        for name, (feature, vector_bytes, registers) in _INSTRUCTION_SETS.items()
        if feature in present
    ] or [CpuTarget(triple, cpu, flags, "128-bit vectors", 16, 16)]


@cache
def host_targets() -> list[CpuTarget]:
    from llvmlite import binding

    return targets_of(binding.get_process_triple(), binding.get_host_cpu_name(), binding.get_host_cpu_features())


def host_target() -> CpuTarget:
    return host_targets()[0]
