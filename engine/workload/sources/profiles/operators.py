"""Turns PyTorch's row-major matrix products into the column-major calls that its BLAS library gets."""

from collections.abc import Sequence
from dataclasses import replace
from math import isfinite, prod
from typing import NamedTuple

import msgspec

from ....calls.spellings import type_name
from ....domain.call import Call
from ....domain.gemm_type import GemmType
from ....domain.shape import Shape
from ....logic.parts.kernel_name import KernelName
from ....plumbing.errors import InputError

NO_SHAPES = "recorded without shapes"
_ODD_INPUTS = "its operator's inputs are not understood"


class _Arguments(NamedTuple):
    """The places of an operator's arguments. W follows X, and an `out=` tensor follows them all."""

    x: int
    total: int
    bias: int | None = None
    output_type: int | None = None


_PLACES = {
    "aten::mm": _Arguments(0, 2, output_type=2),
    "aten::bmm": _Arguments(0, 2, output_type=2),
    "aten::_int_mm": _Arguments(0, 2),
    "aten::addmm": _Arguments(1, 5, bias=0),
    "aten::addmm_": _Arguments(1, 5),
    "aten::baddbmm": _Arguments(1, 5),
    "aten::baddbmm_": _Arguments(1, 5),
    "aten::_addmm_activation": _Arguments(1, 6, bias=0),
    "aten::_scaled_mm": _Arguments(0, 8, bias=4, output_type=6),
    "aten::_scaled_mm_v2": _Arguments(0, 12, bias=8, output_type=9),
}
WRAPPERS = frozenset({"vllm::rocm_unquantized_gemm", "aiter::gemm_a16w16"})
"""These take a linear layer's input, weight and bias, and usually leave the work to one of the others."""
GEMM_OPERATORS = WRAPPERS | set(_PLACES)
_SCALAR_TYPES = {"3": "i32", "5": "f16", "6": "f32", "7": "f64", "15": "bf16"}
_SCALAR_TYPES |= {"23": "bf8", "24": "f8", "25": "bf8", "26": "f8"}
_C_TYPES = {"signed char": "i8", "int": "i32", "c10::complex<float>": "c32", "c10::complex<double>": "c64"}


class Operator(NamedTuple):
    name: str
    dims: bytes = b"null"
    strides: bytes = b"null"
    types: bytes = b"null"
    values: bytes = b"null"
    """Each is JSON with an item for each argument, and is kept only for a GEMM."""


class TracedTensor(NamedTuple):
    dims: Sequence[int]
    strides: Sequence[int]
    """Empty if they were not recorded."""
    type: str

    def transposed(self) -> "TracedTensor":
        dims, strides = ([*each[:-2], *each[:-3:-1]] for each in (self.dims, self.strides))
        return TracedTensor(dims, strides, self.type)

    def layout(self) -> tuple[str, int]:
        """Its letter as the library sees it, and how far its leading dimension exceeds the packed one."""
        if len(self.strides) != len(self.dims):
            return "", 0
        (rows, columns), (row_stride, column_stride) = self.dims[-2:], self.strides[-2:]
        if len(self.dims) == 2 and (columns == 1 or column_stride == 1) and (rows == 1 or row_stride == columns):
            return "N", 0
        fits = [("T", column_stride - rows)] if row_stride == 1 and column_stride >= rows else []
        fits += [("N", row_stride - columns)] if column_stride == 1 and row_stride >= columns else []
        # PyTorch copies an operand that fits neither. For a batch it tries the two in the other order.
        return fits[0 if len(self.dims) == 2 else -1] if fits else ("N", 0)


def torch_type(word: str) -> str:
    return _C_TYPES.get(word) or type_name(word.removeprefix("c10::"))


def product(x: TracedTensor, w: TracedTensor, *, is_column_major: bool = False) -> tuple[Shape, GemmType]:
    """The call for `x @ w`, given the order of its result."""
    if len(x.dims) not in (2, 3) or len(w.dims) != len(x.dims) or [*x.dims[:-2], x.dims[-1]] != [*w.dims[:-1]]:
        raise InputError(_ODD_INPUTS)
    is_vector = len(w.dims) == 3 and w.dims[-1] == 1
    if is_column_major or is_vector:
        x, w = w.transposed(), x.transposed()
    (a, a_padding), (b, b_padding) = w.layout(), x.layout()
    shape = Shape(w.dims[-1], x.dims[-2], x.dims[-1], prod(x.dims[:-2]))
    call = Call(padding=(a_padding, b_padding, 0, 0), is_fnuz="fnuz" in x.type + w.type)
    return shape, GemmType(a + b if a and b else "", torch_type(w.type), torch_type(x.type), call=call)


def as_run_by(kind: GemmType, kernel: KernelName | None) -> GemmType:
    """Add what only the kernel's name tells."""
    if not kernel or kernel.is_custom:
        return kind
    return replace(
        kind,
        transposes=kind.transposes or kernel.transposes or "",
        output_type=kind.output_type or kernel.output_type or "",
        compute_type="xf32" if kernel.multiply_type == "xf32" else kind.compute_type,
    )


def gemm_of(operator: Operator, kernel: KernelName | None) -> tuple[Shape, GemmType]:
    """An `InputError` says in a few words why there is none."""
    if operator.dims == b"null":
        raise InputError(NO_SHAPES)
    try:
        # An argument that is a list of tensors has a list of sizes for each.
        dims, strides = (
            msgspec.json.decode(each, type=list[list[int | list[int]]] | None) or []
            for each in (operator.dims, operator.strides)
        )
        types, values = (
            msgspec.json.decode(each, type=list[str] | None) or [] for each in (operator.types, operator.values)
        )
        tensors = [TracedTensor(*each) for each in zip(dims, strides or [[]] * len(dims), types, strict=True)]  # pyright: ignore[reportArgumentType]
        if operator.name in WRAPPERS:
            shape, kind = _linear(tensors)
        else:
            shape, kind = _product(operator.name, tensors, dict(enumerate(values)), kernel)
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, msgspec.DecodeError):
        raise InputError(_ODD_INPUTS) from None
    return shape, as_run_by(kind, kernel).completed()


def _linear(tensors: list[TracedTensor]) -> tuple[Shape, GemmType]:
    x, weight, *others = tensors
    flat = TracedTensor([prod(x.dims[:-1]), x.dims[-1]], x.strides if len(x.dims) == 2 else [], x.type)
    shape, kind = product(flat, weight.transposed())
    return shape, replace(kind, transposes=kind.transposes or "TN", bias=bool(others and others[0].dims))


def _product(
    name: str, tensors: list[TracedTensor], values: dict[int, str], kernel: KernelName | None
) -> tuple[Shape, GemmType]:
    places = _PLACES[name]
    has_out = len(tensors) > places.total and len(tensors[-1].dims) > 1
    out = tensors[0] if name.endswith("_") else tensors[-1] if has_out else None
    is_column_major = bool(out and out.layout()[0] == "T")
    shape, kind = product(tensors[places.x], tensors[places.x + 1], is_column_major=is_column_major)
    if out:
        padding = (*kind.call.padding[:2], *[out.layout()[1]] * 2)
        kind = replace(kind, output_type=torch_type(out.type), call=replace(kind.call, padding=padding))
    elif places.output_type and (code := values.get(places.output_type)):
        kind = replace(kind, output_type=_SCALAR_TYPES[code])
    has_bias = places.bias is not None and len(tensors[places.bias].dims) == 1
    if "_scaled_mm" in name:
        return shape, replace(kind, bias=has_bias, scales=_scales(name, tensors, shape, kernel))
    if places.x == 0:
        return shape, kind
    if name != "aten::_addmm_activation" and len(tensors) - has_out > places.total:  # An output type comes first.
        kind = replace(kind, output_type=_SCALAR_TYPES[values[3]])
        values = {place - 1: value for place, value in values.items()}
    beta, alpha = (float(values.get(place) or 1) for place in (3, 4))
    if not isfinite(alpha + beta):
        raise InputError(_ODD_INPUTS)
    # Where the bias is not fused, PyTorch copies it into C and runs a plain GEMM.
    lacks_bias = kernel and kernel.is_built and not kernel.is_custom and "bias" not in kernel.features
    if not has_bias or beta != 1 or 1 in (shape.m, shape.k) or lacks_bias:
        return shape, replace(kind, call=replace(kind.call, alpha=alpha, beta=beta))
    activation = ("gelu" if values.get(5) == "True" else "relu") if name == "aten::_addmm_activation" else ""
    call = replace(kind.call, alpha=alpha, activation=activation)
    return shape, replace(kind, bias=True, activation=bool(activation), call=call)


def _scales(name: str, tensors: list[TracedTensor], shape: Shape, kernel: KernelName | None) -> str:
    if name.endswith("_v2"):  # Its scales are lists of tensors, whose sizes need not be recorded.
        if not kernel or "scales" not in kernel.features:
            raise InputError("its operator's scales are not understood")
        return "vector" if "SABV" in kernel.problem else "scalar"
    if not tensors[2].type.startswith(("float", "c10::Float8")):  # Early releases had the bias here.
        raise InputError(_ODD_INPUTS)
    counts = {prod(tensor.dims) for tensor in tensors[2:4]}
    return "scalar" if counts == {1} else "vector" if counts <= {1, shape.m, shape.n} else "block"
