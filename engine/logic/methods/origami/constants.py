"""The numbers that Origami fixes for each architecture, instruction and tile. Its oddities are kept."""

from typing import NamedTuple

MALL_UNIT = 1.21875121875121875122


class Architecture(NamedTuple):
    chiplets: int
    l2_rate: float
    mall_rate: float
    """In units of `MALL_UNIT`. MALL is the last-level cache."""
    memory_rate: float
    parallel_instructions: int
    bandwidth_per_cu: float
    has_mall: bool = True
    """Only the 2026 model knows the architectures without one."""


ARCHITECTURES = {
    "gfx90a": Architecture(1, 5.5, 1.2, 1.2, 4, 0.03),
    "gfx942": Architecture(8, 17, 6, 4, 4, 0.015),
    "gfx950": Architecture(8, 17, 7, 6, 4, 0.008),
    "gfx1100": Architecture(1, 7.12, 3.48, 0.732, 2, 0.11),
    "gfx1151": Architecture(1, 2.47, 0.93, 0.215, 2, 0.22),
    "gfx1201": Architecture(1, 5.74, 2.41, 0.464, 2, 0.17),
    "gfx1150": Architecture(1, 1.497, 1000, 0.077, 16, 0.18, has_mall=False),
    "gfx1152": Architecture(1, 0.849, 1000, 0.096, 4, 0.13, has_mall=False),
    "gfx1153": Architecture(1, 0.240, 1000, 0.066, 2, 0.19, has_mall=False),
}

_USUAL_CYCLES = 32
_CYCLES = [
    ("gfx90a gfx942 gfx950", "f32", {(32, 32, 2): 64, (32, 32, 1): 64, (4, 4, 1): 8}),
    ("gfx90a gfx942 gfx950", "f64", {(4, 4, 4): 16}),
    ("gfx950", "f64", {(16, 16, 4): 64}),
    ("gfx90a", "f16 i8", {(32, 32, 4): 64, (32, 32, 8): 64, (4, 4, 4): 8}),
    ("gfx90a", "bf16", {(32, 32, 4): 64, (16, 16, 16): 16, (4, 4, 4): 8}),
    ("gfx90a gfx950", "xf32", {(32, 32, 8): 96, (32, 32, 16): 96, (16, 16, 16): 48, (16, 16, 32): 48}),
    ("gfx942", "f16 bf16", {(32, 32, 4): 64, (16, 16, 16): 16, (4, 4, 4): 8}),
    ("gfx942", "f8n xf32", {(16, 16, 32): 16}),
    ("gfx942 gfx950", "i8", {(32, 32, 4): 64, (16, 16, 32): 16, (4, 4, 4): 8}),
    ("gfx950", "f16 bf16", {(16, 16, 16): 16, (16, 16, 32): 16, (1, 1, 64): 16}),
    ("gfx950", "f8", {(32, 32, 64): 64, (16, 16, 32): 16}),
    ("gfx1201", "f16 bf16", {(16, 16, 16): 16}),
    ("gfx1201", "f8 i8", {(16, 16, 16): 8}),
]

SCHEDULE_GAINS: dict[tuple[str, str, float], dict[tuple[float, ...], float]] = {
    ("bf16", "NT", 64): {
        **dict.fromkeys([(160, 256), (208, 256), (256, 160), (256, 192)], 1.2),
        (192, 256): 1.1,
        (256, 256): 1.15,
    },
    ("bf16", "NN", 64): {(160, 256): 1.1, (208, 256): 1.1, (256, 256): 1.05},
    ("bf16", "TN", 64): {
        **dict.fromkeys([(160, 256), (256, 96), (256, 192)], 1.1),
        **dict.fromkeys([(192, 256), (256, 224), (256, 256)], 1.05),
    },
    ("xf32", "NN", 32): {(192, 256): 1.23},
    ("xf32", "TN", 32): {(128, 256): 1.26, (192, 256): 1.23},
}
"""By type, transposes, depth and tile: how much faster the 2026 model takes a custom main loop on gfx950 to be."""


def instruction_cost(architecture: str, math_type: str, instruction: tuple[int, ...]) -> int:
    listed = (
        cycles[instruction]  # pyright: ignore[reportArgumentType]
        for architectures, types, cycles in _CYCLES
        if instruction in cycles and architecture in architectures.split() and math_type in types.split()
    )
    return next(listed, _USUAL_CYCLES) // ARCHITECTURES[architecture].parallel_instructions
