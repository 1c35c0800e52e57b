"""The configs that MLGO leaves hold, and which of them ACL's kernels accept."""

from typing import Literal, NamedTuple

import numpy as np

from ..plumbing.words import listed
from .shape import Shape

Value = str | tuple[int, ...]

TYPE_KIND = "gemm-type"
NATIVE, ONLY_RHS, RESHAPED = FAMILIES = ("native", "reshaped-only-rhs", "reshaped")
KIND_OF = {family: f"gemm-config-{family}" for family in FAMILIES}
FAMILY_OF = {kind: family for family, kind in KIND_OF.items()}
KINDS = (TYPE_KIND, *KIND_OF.values())
DATA_TYPES = ("f32", "f16", "qasymm8")
QUANTIZED = "qasymm8"
FLAGS = ("interleave_lhs", "interleave_rhs", "transpose_rhs", "export_cl_image")
FIELDS = {
    KIND_OF[NATIVE]: ("m0", "n0", "k0"),
    KIND_OF[ONLY_RHS]: ("m0", "n0", "k0", "h0", *FLAGS[1:]),
    KIND_OF[RESHAPED]: ("m0", "n0", "k0", "v0", "h0", *FLAGS),
}
MEANINGS = {
    "m0": "Rows that one work-item computes",
    "n0": "Columns that one work-item computes",
    "k0": "How much of k one step consumes",
    "v0": "LHS blocks stored together",
    "h0": "RHS blocks stored together; 0 means all",
    "interleave_lhs": "Those LHS blocks alternate line by line",
    "interleave_rhs": "Those RHS blocks alternate line by line",
    "transpose_rhs": "k is contiguous in an RHS block",
    "export_cl_image": "The RHS is read as an image",
}
GPUS = (
    *("t600", "t700", "t800", "midgard"),
    *("g31", "g51", "g51big", "g51lit", "g52", "g52lit", "g71", "g72", "g76", "bifrost"),
    *("g57", "g68", "g77", "g78", "g78ae", "g310", "g510", "g610", "g615", "g710", "g715", "valhall"),
    *("g620", "g720", "fifthgen"),
)
UNNAMED = "unnamed"
"""This stands for the GPU of a fitted file until the user names one."""
MAX_INT = 2**31 - 1
WIDTHS = (2, 3, 4, 8, 16)
_FLAG_WORDS = dict(zip(FLAGS, ("interleave L", "interleave R", "transpose R", "image"), strict=True))


def named(kind: str, config: Value) -> dict[str, int]:
    assert isinstance(config, tuple)
    return dict(zip(FIELDS[kind], config, strict=True))


def describe(kind: str, value: Value | None) -> tuple[str, str]:
    if not isinstance(value, tuple):
        return value or "missing", ""
    fields = named(kind, value).items()
    sizes = "  ".join(f"{name}={number}" for name, number in fields if name not in FLAGS)
    return sizes, ", ".join(_FLAG_WORDS[name] for name, number in fields if name in FLAGS and number)


def short(kind: str, value: Value | None) -> str:
    """In `4×8×4 v2 h16 RT`, each letter at the end is a flag that is set."""
    if not isinstance(value, tuple):
        return value or "missing"
    fields = named(kind, value)
    groups = (f"{name[0]}{fields[name]}" for name in ("v0", "h0") if name in fields)
    flags = "".join(letter for letter, name in zip("LRTI", FLAGS, strict=True) if fields.get(name))
    return " ".join(["×".join(map(str, value[:3])), *groups, flags]).strip()


def presets(kind: str, data_type: str) -> list[Value]:
    if kind == TYPE_KIND:
        return [family for family in (ONLY_RHS, RESHAPED, NATIVE) if not ignored(kind, data_type, family)]
    rest = {"v0": 2, "h0": 4, "interleave_lhs": 1, "interleave_rhs": 1, "transpose_rhs": 1, "export_cl_image": 0}
    blocks = [(4, 4, 4), (4, 8, 4), (8, 4, 4), (2, 4, 8), (2, 2, 16), (1, 4, 16)]
    configs = [(*block, *(rest[name] for name in FIELDS[kind][3:])) for block in blocks]
    return [config for config in configs if not refusal(kind, data_type, config)]


class Refusal(NamedTuple):
    fate: Literal["drops", "crashes on"]
    reason: str

    def words(self, kind: str, value: Value) -> str:
        return f"ACL {self.fate} {short(kind, value)}: {self.reason}"


def refusal(kind: str, data_type: str, value: Value) -> Refusal | None:
    """Say why no kernel runs this leaf, whatever the shape and the device."""
    if kind == TYPE_KIND:
        return None
    fields, family, quantized = named(kind, value), FAMILY_OF[kind], data_type == QUANTIZED
    m0, n0, k0, transposed = fields["m0"], fields["n0"], fields["k0"], fields.get("transpose_rhs")
    if not m0 or not n0:
        return Refusal("crashes on", f"it divides by {'n0' if m0 else 'm0'} = 0 before validating")
    rows = range(1, 9) if family != RESHAPED else range(2, 9) if transposed else (2, 3, 4, 8)
    too_wide = family == NATIVE and n0 >= 32 and n0.bit_count() == 1
    n0_of_one = family != ONLY_RHS or quantized
    k0_of_one = family == NATIVE or (n0_of_one and not transposed)
    for name, allowed, is_exempt in (
        ("m0", rows, False),
        ("n0", WIDTHS, too_wide or (n0 == 1 and n0_of_one)),
        ("k0", WIDTHS, k0 == 1 and k0_of_one),
    ):
        if fields[name] not in allowed and not is_exempt:
            return Refusal("drops", f"{name} must be {listed(allowed, 'or')}, not {fields[name]}")
    if fields.get("export_cl_image"):
        contiguous = "k0" if transposed else "n0"
        if quantized:
            return Refusal("drops", "export_cl_image needs f32 or f16")
        if fields[contiguous] in (2, 3):
            return Refusal("drops", f"export_cl_image needs {contiguous} to be 4, 8 or 16")
    if too_wide:
        return Refusal("crashes on", f"n0 = {n0} passes validation, but OpenCL has no vector that wide")
    if family == RESHAPED and 1 in (n0, k0):
        name = "n0" if n0 == 1 else "k0"
        return Refusal("crashes on", f"{name} = 1 passes validation, but the kernel does not compile")
    if family == ONLY_RHS and quantized and not transposed:
        return Refusal("crashes on", "transpose_rhs = 0 passes validation, but there is no such 8-bit kernel")
    return None


def ignored(kind: str, data_type: str, value: Value | None = None) -> str | None:
    """Say why ACL never acts on a tree of this kind, or on this answer of one."""
    if data_type == QUANTIZED:
        if kind == KIND_OF[RESHAPED] or value == RESHAPED:
            return "there is no 8-bit reshaped kernel"
    elif kind == KIND_OF[NATIVE]:
        return "the float native kernel takes its sizes from the reshaped-only-rhs tree"
    elif value == NATIVE:
        return "for floats, the answer native hands the choice to the built-in heuristic"
    return None


def clamped(kind: str, config: Value, shape: Shape) -> dict[str, int]:
    fields = named(kind, config)
    for group, block, size in (("v0", "m0", shape.m), ("h0", "n0", shape.n)):
        if group in fields and fields[block]:
            blocks = size // fields[block]
            fields[group] = max(1, blocks if (group, fields[group]) == ("h0", 0) else min(blocks, fields[group]))
    return fields


def reshaped_positions(width: int, k0: int, group: int, *, interleaved: bool, k_contiguous: bool) -> np.ndarray:
    """Give each element's place in memory within one group of blocks, by row or column and then by k."""
    block, across = np.divmod(np.arange(width * group)[:, None], width)
    depth = np.arange(k0)
    line, place, length = (across, depth, k0) if k_contiguous else (depth, across, width)
    return (line * group + block) * length + place if interleaved else block * width * k0 + line * length + place
