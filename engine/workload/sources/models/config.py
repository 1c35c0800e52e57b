"""The values of a model's `config.json`."""

from typing import Any

from ....calls.spellings import type_name
from ....plumbing.errors import InputError
from ....plumbing.words import listed, shortened
from .families import FAMILIES, STRUCTURAL_KEYS, SYNONYMS

OTHER_ROUTE = "Open the model's folder or its safetensors index instead, whose headers give each weight's shape"
_LANGUAGE_HEADS = ("CausalLM", "LMHeadModel", "ConditionalGeneration", "MaskedLM", "PreTraining")
_MOST_LAYERS = 2000


def shown(value: object) -> str:
    return shortened(repr(value))


def language_values(values: Any) -> dict[str, Any]:
    """A model that also reads images keeps its language model's keys apart."""
    if not isinstance(values, dict):
        raise InputError("a model's config is a JSON object")
    if not isinstance(text := values.get("text_config") or {}, dict):
        raise InputError(f"text_config must be an object, not {shown(text)}")
    return values | {key: value for key, value in text.items() if value is not None or key not in values}


def stated(values: dict[str, Any], key: str) -> Any:
    """The value under a key or its synonyms, which must agree."""
    given = {name: values[name] for name in (key, *SYNONYMS.get(key, ())) if values.get(name) is not None}
    first = next(iter(given.values()), None)
    if any(value is not first and value != first for value in given.values()):
        raise InputError(f"{listed(given)} mean the same, but differ")
    return first


def has_language_head(values: dict[str, Any]) -> bool | None:
    """None if the config names no class."""
    if not isinstance(names := values.get("architectures"), list) or not names:
        return None
    return any(str(name).endswith(_LANGUAGE_HEADS) for name in names)


def stated_type(values: dict[str, Any]) -> str:
    return type_name(str(name)) if (name := values.get("dtype") or values.get("torch_dtype")) else ""


class ModelConfig:
    """A config of a known family."""

    def __init__(self, values: Any) -> None:
        self.values = language_values(values)
        if not isinstance(name := self.values.get("model_type"), str):
            raise InputError(f"the config has no model_type, so its layers are unknown. {OTHER_ROUTE}")
        self.name = name.removesuffix("_text")
        if self.name not in FAMILIES:
            raise InputError(f"the layers of the model family {shown(self.name)} are not known. {OTHER_ROUTE}")
        self.family = FAMILIES[self.name]
        self.defaulted: dict[str, int] = {}
        self.depth = self.size("num_hidden_layers")
        if self.depth > _MOST_LAYERS:
            raise InputError(f"num_hidden_layers is over the limit of {_MOST_LAYERS:,}")
        self._refuse_other_structures()

    def _refuse_other_structures(self) -> None:
        for key in STRUCTURAL_KEYS:
            if not self.reads(key) and (value := stated(self.values, key)):
                raise self.unmodelled(key, value)
        if (step := self.values.get("moe_layer_freq")) not in (None, 1):
            raise self.unmodelled("moe_layer_freq", step)
        if self.reads("attn_output_gate") and not self.switch("attn_output_gate"):
            raise self.unmodelled("attn_output_gate", False)
        if any(kind != 1 for kind in self.items("attn_type_list") or ()):
            raise self.unmodelled("attn_type_list", self.values["attn_type_list"])
        known = ["full_attention", "sliding_attention", "chunked_attention"]
        known += ["linear_attention"] if self.family.attention == "hybrid" else []
        known += ["indexed_attention"] if self.reads("index_n_heads") else []
        for kind in self.items("layer_types") or ():
            if kind not in known:
                raise self.unmodelled("layer_types", kind)

    def unmodelled(self, key: str, value: object) -> InputError:
        return InputError(f"{key} = {shown(value)} is not modelled for the family {self.name}. {OTHER_ROUTE}")

    def reads(self, key: str) -> bool:
        return key in self.family.defaults

    def optional(self, key: str, least: int = 1) -> int | None:
        """None if the family has no such key, or if it is null."""
        if not self.reads(key):
            return None
        if not any(name in self.values for name in (key, *SYNONYMS.get(key, ()))):
            if (default := self.family.defaults[key]) is not None:
                self.defaulted[key] = default
            return default
        if (value := stated(self.values, key)) is not None and (type(value) is not int or value < least):
            raise InputError(f"{key} must be a whole number of {least} or more, not {shown(value)}")
        return value

    def size(self, key: str) -> int:
        if (value := self.optional(key)) is None:
            raise InputError(f"the config gives no {key}")
        return value

    def switch(self, key: str) -> bool:
        if (value := self.values.get(key, self.family.defaults.get(key))) not in (None, True, False):
            raise InputError(f"{key} must be true or false, not {shown(value)}")
        return bool(value)

    def items(self, key: str) -> list[Any] | None:
        if (value := self.values.get(key)) is not None and not isinstance(value, list):
            raise InputError(f"{key} must be a list, not {shown(value)}")
        return value

    def layer_numbers(self, key: str) -> list[int] | None:
        if any(type(each) is not int for each in self.items(key) or ()):
            raise InputError(f"{key} must list layers by their numbers")
        return self.items(key)

    def has_bias(self, layer: str) -> bool:
        rule = self.family.biases.get(layer, False)
        return self.switch(rule) if isinstance(rule, str) else rule
