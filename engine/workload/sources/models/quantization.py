"""Says in which types each module of a quantized model is multiplied."""

import re
from collections.abc import Sequence
from fnmatch import translate
from typing import Any

from ....plumbing.errors import InputError
from .config import shown
from .passes import Precision

_IGNORED = ("modules_to_not_convert", "ignored_layers", "ignore", "exclude", "exclude_modules", "llm_int8_skip_modules")
_PER_LAYER = ("dynamic", "modules_in_block_to_quantize", "modules_to_convert", "quantized_layers")
_PER_LAYER += ("layer_quant_config", "layer_type_quant_config")
_ALGORITHMS = {
    "FP8": ("f8", "scalar"),
    "FP8_PER_CHANNEL_PER_TOKEN": ("f8", "vector"),
    "FP8_PB_WO": ("f8", "block"),
    "MXFP8": ("f8", "block"),
    "NVFP4": ("f4", "block"),
}
_SCALES = {"tensor": "scalar", "channel": "vector", "token": "vector"}
_SCALES |= dict.fromkeys(("block", "group", "tensor_group"), "block")
_TYPES = {"float8": "f8", "fp8_e4m3": "f8", "fp8_e5m2": "bf8", "float4": "f4", "fp4": "f4", "int8": "i8"}
_MOST_REPEATS = 5


def _unmodelled(key: str, value: object) -> InputError:
    return InputError(f"the quantization's {key} = {shown(value)} is not modelled; give the types with --types")


def _object(values: dict[str, Any], key: str) -> dict[str, Any]:
    if not isinstance(value := values.get(key) or {}, dict):
        raise _unmodelled(key, value)
    return value


def _texts(values: dict[str, Any], key: str) -> list[str]:
    if not isinstance(value := values.get(key) or [], list) or not all(isinstance(each, str) for each in value):
        raise _unmodelled(key, value)
    return value


def _expression(text: str) -> re.Pattern[str]:
    # Repeats that nest or pile up can take hours to match.
    if re.search(r"\)[*+{]", text) or max(len(re.findall("[*+{]", part)) for part in text.split("|")) > _MOST_REPEATS:
        raise _unmodelled("pattern", text)
    try:
        return re.compile(text)
    except (re.error, OverflowError, RecursionError):
        raise _unmodelled("pattern", text) from None


class _Modules:
    """Modules given by any whole parts of their names, by wildcards, or by `re:` and an expression."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._names = {pattern.strip(".") for pattern in patterns}
        self._expressions = [_expression(each[3:]) for each in patterns if each.startswith("re:")]
        wildcards = [each for each in patterns if "*" in each and not each.startswith("re:")]
        self._expressions += [re.compile(translate(each + end)) for each in wildcards for end in ("", ".*")]

    def __contains__(self, module: str) -> bool:
        # A model that also reads images nests its language model in one of two ways.
        for name in (module, f"language_model.{module}", f"model.language_model.{module.removeprefix('model.')}"):
            parts = name.split(".")
            runs = (".".join(parts[start:end]) for end in range(len(parts) + 1) for start in range(end))
            if not self._names.isdisjoint(runs) or any(each.match(name) for each in self._expressions):
                return True
        return False


class Quantization:
    def __init__(self, values: Any, data_type: str) -> None:
        if not isinstance(values, dict):
            raise _unmodelled("config", values)
        values = values | _object(values, "quantization")
        for key in _PER_LAYER:
            if values.get(key):
                raise _unmodelled(key, values[key])
        self._data_type, self._has_head = data_type, values.get("lm_head") is True
        self._ignored = _Modules([pattern for key in _IGNORED for pattern in _texts(values, key)])
        self._targeted: list[tuple[_Modules, Precision]] = []
        self._general: Precision | None = None
        groups = _object(values, "config_groups")
        if str(values.get("quant_algo")) in _ALGORITHMS or not groups:
            self._general = self._of_method(values)
            return
        for group in (_object(groups, name) for name in groups):
            precision = self._of_tensors(_object(group, "weights"), _object(group, "input_activations"))
            targets = _texts(group, "targets") or ["Linear"]
            self._targeted.append((_Modules(targets), precision))
            if "Linear" in targets:
                self._general = precision

    def of(self, module: str) -> Precision | None:
        """None for a module that keeps the model's own type."""
        if module in self._ignored:
            return None
        general = self._general if module != "lm_head" or self._has_head else None
        return next((precision for modules, precision in self._targeted if module in modules), general)

    def _of_method(self, values: dict[str, Any]) -> Precision:
        own = self._data_type
        if algorithm := values.get("quant_algo"):
            if str(algorithm) not in _ALGORITHMS:
                raise _unmodelled("quant_algo", algorithm)
            inputs, scales = _ALGORITHMS[algorithm]
            return Precision(inputs, inputs, own, scales)
        match method := values.get("quant_method"):
            case "fp8":
                if (form := values.get("fmt") or "e4m3") not in ("e4m3", "float8_e4m3fn"):
                    raise _unmodelled("fmt", form)
                return Precision("f8", "f8", own, "block" if values.get("weight_block_size") else "scalar")
            case "fbgemm_fp8":
                return Precision("f8", "f8", own, "vector")
            case "mxfp4":
                return Precision("f4", own, own, "block")
            case "awq" | "gptq" if type(bits := values.get("bits", 4)) is int:
                return Precision.widened(bits, own)
            case "bitsandbytes" if values.get("load_in_4bit"):
                return Precision.widened(4, own)
            case "quark":
                general = _object(values, "global_quant_config")
                return self._of_tensors(_object(general, "weight"), _object(general, "input_tensors"))
        raise _unmodelled("quant_method", method)

    def _of_tensors(self, weights: dict[str, Any], inputs: dict[str, Any]) -> Precision:
        """Read the descriptions of compressed-tensors and Quark."""
        own = self._data_type
        if not inputs and (integer := re.fullmatch(r"u?int(\d)", _spelling(weights))):
            return Precision.widened(int(integer[1]), own)
        scales: set[str] = set()
        for tensor in (weights, inputs) if inputs else (weights,):
            if _spelling(tensor) not in _TYPES:
                raise _unmodelled("type", _spelling(tensor))
            strategy = str(tensor.get("strategy") or tensor.get("qscheme") or "tensor").removeprefix("per_")
            if strategy not in _SCALES:
                raise _unmodelled("strategy", strategy)
            scales.add(_SCALES[strategy])
        finest = max(scales, key=("scalar", "vector", "block").index)
        return stored_precision(_TYPES[_spelling(weights)], _TYPES[_spelling(inputs)] if inputs else own, own, finest)


def stored_precision(weights: str, activations: str, output: str, scales: str) -> Precision:
    """The libraries' integer GEMM gives sums, which the caller scales."""
    return (
        Precision("i8", "i8", "i32")
        if weights == activations == "i8"
        else Precision(weights, activations, output, scales)
    )


def _spelling(tensor: dict[str, Any]) -> str:
    return str(tensor.get("dtype") or f"{tensor.get('type')}{tensor.get('num_bits')}")
