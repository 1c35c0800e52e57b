"""Writes the sample logic files. Their picks come from the small cost model below; nothing was measured.

.venv/bin/python scripts/make_samples.py
"""

import itertools
import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from gemmscope.engine import Shape, estimate_seconds
from gemmscope.engine.logic.parts.spelt import spelt, to_yaml
from gemmscope.engine.plumbing.files import write_file
from gemmscope.resources import SAMPLES

NOTICE = """\
# SYNTHETIC SAMPLE, written by scripts/make_samples.py.
# Its kernels were never built, and its picks and scores come from a cost model. Do not ship it in a library.
"""


@dataclass(frozen=True)
class Gpu:
    compute_units: int
    flops_per_unit: float
    bytes_per_second: float
    element_bytes: int
    instruction_k: int


@dataclass(frozen=True)
class Kernel:
    tile_m: int
    tile_n: int
    depth: int
    split: int
    k_multiple: int = 1

    def seconds(self, gpu: Gpu, m: int, n: int, k: int) -> float:
        if k % self.k_multiple or (self.split > 1 and (k < 256 * self.split or m * n * 4 * self.split > 128 << 20)):
            return math.inf
        groups = math.ceil(m / self.tile_m) * math.ceil(n / self.tile_n) * self.split
        depth = math.ceil(k / self.split / self.depth) * self.depth
        # Larger tiles reuse each load more, and deeper ones wait at fewer barriers.
        reuse = self.tile_m * self.tile_n / (self.tile_m + self.tile_n)
        rate = (
            gpu.flops_per_unit
            * reuse
            / (reuse + 45)
            * self.depth
            / (self.depth + 6)
            * (1.02 if self.k_multiple > 1 else 1)
        )
        arithmetic = math.ceil(groups / gpu.compute_units) * 2 * self.tile_m * self.tile_n * (depth + self.depth) / rate
        traffic = (m + n) * k * gpu.element_bytes + m * n * (gpu.element_bytes + 8 * (self.split - 1))
        memory = traffic / gpu.bytes_per_second / min(1, groups / gpu.compute_units) ** 0.8
        return math.hypot(arithmetic, memory) + 3e-6 * (1 + (self.split > 1))

    def parameters(self, gpu: Gpu, prefix: str, *, lite: bool) -> dict[str, Any]:
        waves_m = min(4 if self.tile_n < 32 else 2, self.tile_m // 16)
        waves_n = min(4 // waves_m, self.tile_n // 16)
        waves_n -= self.tile_n % (16 * waves_n) > 0
        wave_tile = [self.tile_m // 16 // waves_m, self.tile_n // 16 // waves_n]
        lds = (self.tile_m + self.tile_n) * self.depth * gpu.element_bytes
        width = "GlobalReadVectorWidth" if lite else "GlobalLoadVectorWidth"
        name = f"{prefix}_MT{self.tile_m}x{self.tile_n}x{self.depth}_MI16x16x1_GSU{self.split}_ASEM{self.k_multiple}"
        values = {
            "1LDSBuffer": int(2 * lds > 65536),
            "AssertFree0ElementMultiple": 1,
            "AssertFree1ElementMultiple": 1,
            "AssertSummationElementMultiple": self.k_multiple,
            "BufferLoad": True,
            "BufferStore": True,
            "DepthU": self.depth,
            f"{width}A": 16 // gpu.element_bytes if lite or self.tile_m >= 128 else 1,
            f"{width}B": (16 if self.tile_n > 16 else 8) // gpu.element_bytes,
            "GlobalSplitU": self.split,
            "GlobalSplitUAlgorithm": "MultipleBuffer",
            "KernelLanguage": "Assembly",
            "MIBlock": [16, 16, gpu.instruction_k, 1, 1, 1],
            "MIWaveGroup": [waves_m, waves_n],
            "MIWaveTile": wave_tile,
            "MacroTile0": self.tile_m,
            "MacroTile1": self.tile_n,
            "MatrixInstruction": [16, 16, gpu.instruction_k, 1],
            "NumThreads": 64 * waves_m * waves_n,
            "PrefetchGlobalRead": 2 if self.tile_m * self.tile_n >= 4096 else 1,
            "PrefetchLocalRead": 1,
            "ScheduleIterAlg": 3,
            "SolutionNameMin": name,
            "SourceSwap": self.split == 1,
            "StaggerU": 32 if self.depth <= 64 else 0,
            "WavefrontSize": 64,
            "WorkGroup": [16 * waves_m, 4 * waves_n, 1],
            "WorkGroupMapping": 8 if self.tile_n >= 128 else 1,
            "_GlobalAccumulation": "MultipleBuffer" if self.split > 1 else None,
            "_WorkspaceSizePerElemC": 4 * (self.split > 1),
        }
        if lite:
            return values | {"LdsNumBytes": lds * (2 - values["1LDSBuffer"]), "WorkspaceCheck": [4, 0, self.split]}
        return values


Timer = Callable[[Kernel, Gpu, int, int, int], float]


def estimated_seconds(kernel: Kernel, gpu: Gpu, m: int, n: int, k: int) -> float:
    """By gemmscope's own time model, which stands in for the MI300X that a re-tune would run on."""
    if math.isinf(kernel.seconds(gpu, m, n, k)):
        return math.inf
    name = f"Cijk_Alik_Bljk_BBS_BH_UserArgs_MT{kernel.tile_m}x{kernel.tile_n}x{kernel.depth}_MI16x16x1_SN"
    return estimate_seconds(name, Shape(m, n, k), device="MI300X", split=kernel.split)


def tune(
    gpu: Gpu, sizes: Sequence[tuple[int, int, int]], prefix: str, *, lite: bool, seconds: Timer = Kernel.seconds
) -> tuple[list[Any], list[Any]]:
    candidates = [
        Kernel(tile_m, tile_n, depth, split, depth if tile_m * tile_n >= 192 * 256 else 1)
        for tile_m, tile_n, split in itertools.product((16, 32, 64, 128, 256), (16, 32, 64, 128, 192, 256), (1, 4, 8))
        for depth in [
            max(each for each in (16, 32, 64, 128, 256) if (tile_m + tile_n) * each * gpu.element_bytes <= 65536)
        ]
    ]
    winners = [min(candidates, key=lambda kernel: seconds(kernel, gpu, *size)) for size in sizes]
    used = [kernel for kernel in candidates if kernel in winners]
    solutions = [
        dict(sorted((kernel.parameters(gpu, prefix, lite=lite) | {"SolutionIndex": index}).items()))
        for index, kernel in enumerate(used)
    ]
    rows = [
        [[m, n, 1, k], [used.index(kernel), round(2 * m * n * k / seconds(kernel, gpu, m, n, k) / 1e9, 1)]]
        for (m, n, k), kernel in zip(sizes, winners, strict=True)
    ]
    return solutions, rows


def problem_type(data_type: int, *, transpose_a: bool) -> dict[str, Any]:
    return {
        "Batched": True,
        "ComputeDataType": 0,
        "DataType": data_type,
        "DestDataType": data_type,
        "HighPrecisionAccumulate": data_type != 0,
        "OperationType": "GEMM",
        "StridedBatched": True,
        "TransposeA": transpose_a,
        "TransposeB": False,
        "UseBeta": True,
    }


def write(name: str, head: list[Any], tuned: tuple[list[Any], list[Any]], tail: list[Any]) -> None:
    root = [{"MinimumRequiredVersion": "4.33.0"}, *head, tuned[0], [2, 3, 0, 1], tuned[1], None, None, *tail]
    (SAMPLES / name).parent.mkdir(parents=True, exist_ok=True)
    write_file(SAMPLES / name, (NOTICE + to_yaml(spelt(root))).encode())


def write_demo() -> None:
    """A library that is tuned for prefill, a log that is mostly decode, and the result of tuning for that log."""
    layers = {(6144, 4096): 32, (4096, 4096): 32, (28672, 4096): 32, (4096, 14336): 32, (128256, 4096): 1}
    passes = {8192: 4, 4096: 8, 231: 40, 64: 600, 16: 400, 1: 200}
    plain = problem_type(7, transpose_a=True) | {"Activation": False, "UseBias": 0}
    biased = plain | {"Activation": True, "ActivationType": "hipblaslt_all", "UseBias": 1}

    def table(name: str, problem: dict[str, Any], sizes: list[tuple[int, int, int]], kind: str, units: int = 0) -> None:
        gpu = {"Architecture": "gfx942", "CUCount": units} if units else "gfx942"
        prefix = "Cijk_Alik_Bljk_BBS_BH" + "_Bias_HAS" * problem["UseBias"]
        seconds = Kernel.seconds if name.startswith("synthetic-library") else estimated_seconds
        tuned = tune(Gpu(units or 304, 3.0e12, 4.0e12, 2, 16), sizes, prefix, lite=True, seconds=seconds)
        write(name.format(prefix), ["aquavanjaram", gpu, ["Device 0049"], problem], tuned, ["DeviceEfficiency", kind])

    def layers_at(*tokens: int) -> list[tuple[int, int, int]]:
        return [(m, n, k) for m, k in list(layers)[:4] for n in tokens]

    grid = list(itertools.product((1024, 4096, 8192, 32768), (256, 1024, 4096, 16384), (1024, 4096, 16384)))
    table("synthetic-library/gfx942/Equality/{}.yaml", plain, layers_at(4096, 8192), "Equality")
    table("synthetic-library/gfx942/Equality/{}.yaml", biased, layers_at(2048, 8192), "Equality")
    table("synthetic-library/gfx942/GridBased/{}.yaml", biased, grid, "GridBased")
    table("synthetic-library/gfx942_80cu/GridBased/{}.yaml", biased, grid[::4], "GridBased", 80)
    table("synthetic-retune.yaml", plain, layers_at(1, 16, 64), "Equality")
    calls = [
        f"- {{ function: matmul, M: {m}, N: {n}, K: {k}, transA: T, transB: N, batch_count: 1, a_type: bf16_r, "
        f"b_type: bf16_r, c_type: bf16_r, d_type: bf16_r, compute_type: c_f32_r, call_count: {depth * count} }}\n"
        for n, count in passes.items()
        for (m, k), depth in layers.items()
        if depth > 1 or n <= 64
    ]
    notice = "# SYNTHETIC SAMPLE, written by scripts/make_samples.py: the GEMMs of a Llama-like model of 8B weights.\n"
    write_file(SAMPLES / "synthetic-llama.log", "".join([notice, *calls]).encode())


def main() -> None:
    write_demo()
    widths = (128, 256, 512, 1024, 2048, 4096, 6144, 8192, 14336, 28672)
    tokens = (8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384)
    grid = list(itertools.product(widths, tokens, (512, 1024, 2048, 4096, 8192, 14336)))
    problem = problem_type(7, transpose_a=True) | {"Activation": False, "UseBias": 0}
    write(
        "synthetic-gfx942-bf16-TN.yaml",
        ["aquavanjaram", "gfx942", ["Device 0049"], problem],
        tune(Gpu(304, 3.0e12, 4.0e12, 2, 16), grid, "Cijk_Alik_Bljk_BBS_BH", lite=True),
        ["DeviceEfficiency", "GridBased"],
    )
    draw = random.Random(1)

    def size(low: int, high: int) -> int:
        return 16 * round(2 ** draw.uniform(low - 4, high - 4))

    scattered = sorted({(size(5, 13), size(5, 13), draw.choice((256, 1024, 1024, 4096))) for _ in range(420)})
    write(
        "synthetic-gfx90a-f32-NN.yaml",
        ["aldebaran", {"Architecture": "gfx90a", "CUCount": 104}, ["Device 0050"], problem_type(0, transpose_a=False)],
        tune(Gpu(104, 4.3e11, 1.3e12, 4, 4), scattered, "Cijk_Ailk_Bljk_SB", lite=False),
        ["DeviceEfficiency"],
    )


if __name__ == "__main__":
    main()
