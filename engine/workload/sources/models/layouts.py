"""Tells from a checkpoint's tensors what matrix each one stores."""

import re
from collections import Counter
from math import prod
from typing import Any

from .config import stated_type
from .headers import StoredTensor
from .passes import Precision, Weight
from .quantization import stored_precision

_WIDE = {"F64": "f64", "F32": "f32", "F16": "f16", "BF16": "bf16"}
_NARROW = {"F8_E4M3": "f8", "F8_E4M3FNUZ": "f8", "F8_E5M2": "bf8", "F8_E5M2FNUZ": "bf8", "I8": "i8", "F4": "f4"}
_CONV1D = re.compile(r"\.(?:c_attn|c_proj|c_fc|q_attn)\.weight$")
_SCALE_ENDS = (".weight_scale_inv", ".weight_scale", ".scale", "_scale_inv", "_scale", "_scales", ".scales")
_BYTES_PER_SCALE = {"F8_E4M3": 8, "U8": 16, "F8_E8M0": 16}
"""NVFP4 scales each 16 values and MXFP4 each 32, and a byte holds two."""


class UnknownLayoutError(Exception):
    """Its text says why a tensor's matrix cannot be told."""


def _scales_pairs(scale: StoredTensor, shape: tuple[int, ...]) -> bool:
    """Whether the scales fit a matrix of bytes that hold two 4-bit floats each."""
    per_scale = _BYTES_PER_SCALE.get(scale.dtype, 0)
    return len(scale.shape) == 2 and shape == (scale.shape[0], scale.shape[1] * per_scale)


class Layouts:
    def __init__(self, tensors: dict[str, StoredTensor], config: dict[str, Any]) -> None:
        self._tensors, self._config = tensors, config
        types = Counter(
            _WIDE[dtype] for name, (dtype, _) in tensors.items() if dtype in _WIDE and name.endswith("weight")
        )
        self.data_type = types.most_common(1)[0][0] if types else stated_type(config) or "bf16"
        # GPT-2 stores these as [in, out], and other families as [out, in] under the same names. Biases tell which.
        self._output_axes = {
            shape.index(bias.shape[0])
            for name, (_, shape) in tensors.items()
            if _CONV1D.search(name) and len(set(shape)) == 2
            if (bias := tensors.get(name.removesuffix("weight") + "bias")) and bias.shape and bias.shape[0] in shape
        }

    def weight(self, module: str, name: str) -> Weight:
        """For a stack of experts, this is one expert's matrix."""
        dtype, shape = self._tensors[name]
        has_bias = any(module + end in self._tensors for end in (".bias", "_bias"))
        scale = next(filter(None, (self._tensors.get(module + end) for end in _SCALE_ENDS)), None)
        own = self.data_type
        if name.endswith("blocks") and dtype == "U8" and len(shape) == 4 and shape[3] == 16:
            return Weight("", shape[1], 32 * shape[2], Precision("f4", own, own, "block"), has_bias)
        if len(shape) == 3 and ".experts." in f".{name}" and (dtype in _WIDE or dtype.startswith("F8")):
            return Weight(
                "",
                *self._stacked(module, shape),
                self._precision(module, dtype, scale and StoredTensor(scale.dtype, scale.shape[1:])),
                has_bias,
            )
        if len(shape) != 2:
            raise UnknownLayoutError("it is a convolution or a stack whose layout is not known")
        if not name.endswith(("weight", "weight_packed")):
            raise UnknownLayoutError("its name does not say that it is a layer's weight")
        if dtype in ("U8", "I8") and scale and _scales_pairs(scale, shape):
            activations = "f4" if self._has_input_scale(module) else own
            return Weight("", shape[0], 2 * shape[1], Precision("f4", activations, own, "block"), has_bias)
        if dtype == "I32" and scale and len(scale.shape) == 2:
            return Weight("", *self._packed(module, name, scale), has_bias)
        precision = self._precision(module, dtype, scale)
        if _CONV1D.search(name) and self._is_conv1d():
            return Weight("", shape[1], shape[0], precision, has_bias, "NN")
        if (bias := self._tensors.get(f"{module}.bias")) and prod(bias.shape) != shape[0]:
            raise UnknownLayoutError("its bias does not fit a weight of [out, in]")
        return Weight("", shape[0], shape[1], precision, has_bias)

    def _has_input_scale(self, module: str) -> bool:
        return any(module + end in self._tensors for end in (".input_scale", ".input_global_scale"))

    def _is_conv1d(self) -> bool:
        if len(self._output_axes) != 1:
            raise UnknownLayoutError("no bias says whether it is stored as [in, out] or [out, in]")
        return self._output_axes == {1}

    def _precision(self, module: str, dtype: str, scale: StoredTensor | None) -> Precision:
        if dtype in _WIDE:
            return Precision.plain(_WIDE[dtype])
        if dtype not in _NARROW:
            raise UnknownLayoutError("its type or packing is not known")
        varying_axes = sum(size > 1 for size in scale.shape) if scale else 0
        scales = ("scalar", "vector", "block")[min(varying_axes, 2)] if scale else ""
        if f"{module}.weight_scale_inv" in self._tensors and scale and len(scale.shape) == 2:
            scales = "block"  # A small matrix may be only one block high.
        return stored_precision(_NARROW[dtype], _NARROW[dtype], self.data_type, scales)

    def _stacked(self, module: str, shape: tuple[int, ...]) -> tuple[int, int]:
        """Families stack experts either way round, so the router, which is [experts, hidden], tells the axes apart."""
        block, _, projection = f".{module}".rpartition(".experts.")
        routers = (self._tensors.get(f"{block}.{name}.weight"[1:]) for name in ("gate", "router", "router.proj"))
        router = next(filter(None, routers), None)
        if router and len(router.shape) == 2 and router.shape[0] == shape[0] and router.shape[1] in shape[1:]:
            hidden = router.shape[1]
            other = shape[1] if shape[2] == hidden else shape[2]
            if projection in ("down_proj", "w2"):
                return hidden, other
            if projection in ("gate_up_proj", "gate_proj", "up_proj", "w1", "w3"):
                return other, hidden
        raise UnknownLayoutError("no router says which axis of the stack is the input")

    def _packed(self, module: str, name: str, scale: StoredTensor) -> tuple[int, int, Precision]:
        """Small integers, packed into words of 32 bits."""
        rows, columns = self._tensors[name].shape
        zeros = self._tensors.get(f"{module}.qzeros")
        if name.endswith("qweight") and zeros and len(zeros.shape) == 2 and (outputs := scale.shape[1]):
            bits = 32 * zeros.shape[1] // outputs
            if bits in (2, 3, 4, 8) and columns == outputs:  # GPTQ packs the inputs, and AWQ the outputs.
                return outputs, 32 * rows // bits, Precision.widened(bits, self.data_type)
            if bits == 4 and 8 * columns == outputs:
                return outputs, rows, Precision.widened(bits, self.data_type)
        if name.endswith("weight_packed") and scale.shape[0] == rows and (bits := self._configured_bits()):
            return rows, 32 * columns // bits, Precision.widened(bits, self.data_type)
        raise UnknownLayoutError("neither its scales nor a config.json say how it is packed")

    def _configured_bits(self) -> int | None:
        match self._config:
            case {"quantization_config": {"config_groups": dict(groups)}} if len(groups) == 1:
                match next(iter(groups.values())):
                    case {"weights": {"num_bits": int(bits)}} if bits in (4, 8):
                        return bits
        return None
