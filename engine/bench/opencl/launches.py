"""Turns a recipe into the launches that compute a row-major GEMM."""

import math
from dataclasses import dataclass, field
from typing import Any

from ...domain.acl_configs import NATIVE, QUANTIZED, RESHAPED, refusal
from ...domain.gemm import Gemm, Schedule, round_up
from ...domain.recipes import AclConfig
from ...plumbing.errors import InputError
from .queue import Launch, Queue

_MOST_ITEMS = 16
_MOST_SUMS = 1024


@dataclass(frozen=True, slots=True)
class Launches:
    each_call: list[Launch]
    detail: str
    reshapes: dict[str, Launch] = field(default_factory=dict)
    """The LHS is reshaped again in every call; the RHS only once, as weights are."""


def block_launches(queue: Queue, gemm: Gemm, config: AclConfig, buffers: list[Any]) -> Launches:
    """The config must already be fitted to the shape."""
    if gemm.transpose_a or gemm.transpose_b:
        raise InputError("ACL's kernel families take no transposed operands")
    data_type = QUANTIZED if queue.arithmetic.name == "i8" else "f32"
    if (refused := refusal(config.kind, data_type, config.values)) or config.values[1] > 16:
        raise InputError(f"ACL refuses this config: {refused.reason}" if refused else "n0 must be at most 16")
    fields, (m, n, k, batch) = config.fields, (gemm.shape.m, gemm.shape.n, gemm.shape.k, gemm.shape.batch)
    m0, n0, k0 = config.values[:3]
    m0 = m0 if config.family == RESHAPED else min(m0, m)
    v0, h0 = fields.get("v0", 1), fields.get("h0", 1)
    macros = {"M0": m0, "N0": n0, "K0": k0}
    macros |= {"RESHAPED_LHS": config.family == RESHAPED, "RESHAPED_RHS": config.family != NATIVE}
    macros |= {name.upper(): fields.get(name, 0) for name in ("interleave_lhs", "interleave_rhs", "transpose_rhs")}
    kernels, operands, reshapes = queue.kernels("blocks.cl", macros), list(buffers), {}
    for place, (side, size, width, group) in enumerate((("lhs", m, m0, v0), ("rhs", n, n0, h0))):
        if macros[f"RESHAPED_{side.upper()}"]:
            elements = batch * round_up(size, width * group) * round_up(k, k0)
            operands[place] = queue.buffer(elements * queue.arithmetic.input_bytes)
            arguments = buffers[place], operands[place], size, k, group
            items = -(-k // k0), -(-size // width), batch
            reshapes[side] = queue.launch(kernels[f"reshape_{side}"], arguments, items, (8, 8, 1))
    items = -(-n // n0), -(-m // m0), batch
    group = (4, 4, 2) if batch > 1 else (2, 16, 1) if items[0] > 256 else (32, 4, 1)  # As ACL does untuned.
    multiply = queue.launch(kernels["multiply"], (*operands, m, n, k, batch, v0, h0), items, group)
    detail = f"{config}, work-groups of {'×'.join(map(str, multiply.local_size))}"
    if fields.get("export_cl_image"):
        detail += ", with a buffer in place of the image"
    return Launches([reshapes["lhs"], multiply] if "lhs" in reshapes else [multiply], detail, reshapes)


def tile_launches(queue: Queue, gemm: Gemm, schedule: Schedule, buffers: list[Any]) -> Launches:
    shape, element = gemm.shape, queue.arithmetic.output_bytes
    tile_m, tile_n, depth = schedule.tile_m, schedule.tile_n, schedule.depth
    width = math.gcd(tile_n, max(4, queue.width))
    side = min(_MOST_ITEMS, math.isqrt(queue.device.max_work_group_size))
    while True:
        rows, vectors = max(-(-tile_m // side), min(tile_m, 4)), -(-tile_n // width // side)
        items_m, items_n = -(-tile_m // rows), -(-tile_n // width // vectors)
        if rows * vectors * width > _MOST_SUMS:
            raise InputError(f"a tile of {tile_m}×{tile_n} is more than a work-group can keep in registers")
        # Operands are widened as they are staged, so a slice may not fit where the GPU's own does.
        fitting = queue.device.local_mem_size // ((items_m * rows + items_n * vectors * width) * element)
        while depth > max(1, fitting):
            depth = -(-depth // 2)
        macros = {"TILE_M": tile_m, "TILE_N": tile_n, "DEPTH": depth, "ITEMS_M": items_m, "ITEMS_N": items_n}
        macros |= {"ROWS": rows, "VECTORS": vectors, "WIDTH": width, "BAND_ALONG_M": schedule.band_axis == "m"}
        kernels = queue.kernels("tiles.cl", macros | {"TRANSPOSE_A": gemm.transpose_a, "TRANSPOSE_B": gemm.transpose_b})
        if (group := items_m * items_n) <= queue.largest_group(kernels["multiply"]):
            break
        side //= 2
    splits, outputs = min(schedule.split_k, -(-shape.k // depth)), shape.batch * shape.m * shape.n
    sums = queue.buffer(splits * outputs * element) if splits > 1 else buffers[2]
    tiles = -(-shape.m // tile_m) * -(-shape.n // tile_n)
    arguments = *buffers[:2], sums, shape.m, shape.n, shape.k, min(schedule.band, tiles)
    launches = [queue.launch(kernels["multiply"], arguments, (tiles * group, splits, shape.batch), (group, 1, 1))]
    if splits > 1:
        launches.append(queue.launch(kernels["join"], (sums, buffers[2], outputs, splits), (outputs,), (64,)))
    staged = f", staged {depth} deep to fit local memory" if depth != schedule.depth else ""
    return Launches(launches, f"{schedule}; {group} work-items of {rows}×{vectors * width}{staged}")
