"""Turns a model's weights into the GEMMs of its forward passes."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ....calls.spellings import type_name
from ....domain.gemm_type import GemmType
from ....domain.shape import Shape
from ....plumbing.errors import InputError
from ....plumbing.words import listed, some_of
from ...entries import Entry
from ..source import ReadOptions

_DECODE_AND_PREFILL = (1, 2048)


class Precision(NamedTuple):
    weights: str
    activations: str
    output: str
    scales: str = ""
    stored_as: str = ""
    """The integers that the weights are kept as, if they are widened before they are multiplied."""

    @classmethod
    def plain(cls, data_type: str) -> "Precision":
        return cls(data_type, data_type, data_type)

    @classmethod
    def widened(cls, bits: int, data_type: str) -> "Precision":
        return cls.plain(data_type)._replace(stored_as=f"{bits}-bit")

    @classmethod
    def parse(cls, text: str) -> "Precision":
        """Read an input type and perhaps an output type."""
        inputs, *outputs = map(type_name, text.split(","))
        if len(outputs) > 1:
            raise InputError("a model's types are an input type and perhaps an output type, such as f8,bf16")
        output, scales = ("bf16", "scalar") if "f8" in inputs else ("i32" if inputs == "i8" else inputs, "")
        return cls(inputs, inputs, outputs[0] if outputs else output, scales)


class Routing(NamedTuple):
    experts: int
    per_token: int


class Weight(NamedTuple):
    """One GPU's part of a matrix, or of several that are multiplied as one."""

    layer: str
    outputs: int
    inputs: int
    precision: Precision
    has_bias: bool = False
    transposes: str = "TN"
    routing: Routing | None = None
    """Set where each of a layer's experts has such a matrix."""


def forward_passes(weights: Iterable[Weight], options: ReadOptions) -> tuple[list[Entry], list[str]]:
    """The GEMMs of one pass at each token count, and notes on what that assumes."""
    counts = tuple(dict.fromkeys(options.tokens)) or _DECODE_AND_PREFILL
    if min(*counts, options.expert_parallel) < 1:
        raise InputError("token counts and the expert-parallel degree must be 1 or more")
    copies = Counter(weights)
    if options.expert_parallel > 1 and not any(weight.routing for weight in copies):
        raise InputError("expert parallelism needs experts, and this model has none")
    entries: list[Entry] = []
    for tokens in counts:
        for weight, layers in copies.items():
            a_type, b_type, output, scales, _ = weight.precision
            kind = GemmType(weight.transposes, a_type, b_type, output, bias=weight.has_bias, scales=scales).completed()
            loads = _loads(weight.routing, tokens, options.expert_parallel) if weight.routing else [(tokens, 1)]
            for rows, calls in loads:
                shape = Shape(weight.outputs, rows, weight.inputs)
                entries.append(Entry(shape, kind, layers * calls, layer=weight.layer, is_expert=bool(weight.routing)))
    return entries, _notes(list(copies), counts, options)


def _loads(routing: Routing, tokens: int, parallel: int) -> list[tuple[int, int]]:
    """Each number of tokens that an even spread gives an expert, with how many of the busiest GPU's experts get it."""
    if routing.per_token > routing.experts:
        raise InputError(f"a token cannot use {routing.per_token:,} of {routing.experts:,} experts")
    if routing.experts % parallel:
        raise InputError(f"an expert-parallel degree of {parallel} does not divide the {routing.experts:,} experts")
    own = routing.experts // parallel
    each, extra = divmod(-(-tokens * routing.per_token // parallel), own)
    return [(rows, experts) for rows, experts in ((each + 1, extra), (each, own - extra)) if rows and experts]


def _notes(weights: list[Weight], counts: tuple[int, ...], options: ReadOptions) -> list[str]:
    notes = [f"This is one forward pass on one GPU at each token count: {listed(counts)}."]
    if not options.tokens:
        notes[0] += " These defaults stand for a decode step and a prefill; --tokens sets others."
    notes.append("Q, K and V are fused, as are gate and up. Attention's own products are left out.")
    if any(weight.routing for weight in weights):
        notes.append(
            "Tokens are taken to be spread evenly over the experts. "
            "Servers run experts' GEMMs in fused kernels, outside hipBLASLt and rocBLAS."
        )
    if options.expert_parallel > 1:
        notes.append(f"A GPU holds 1/{options.expert_parallel} of the experts, and gets that part of their tokens.")
    for stored in sorted({weight.precision.stored_as for weight in weights} - {""}):
        layers = list(dict.fromkeys(weight.layer for weight in weights if weight.precision.stored_as == stored))
        notes.append(
            f"The weights of {some_of(layers)} are stored as {stored} numbers, and are listed in the type that they "
            "are widened to. Servers mostly do that in kernels of their own."
        )
    return notes
