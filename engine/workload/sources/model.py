"""The GEMMs of one forward pass of a transformer, from its `config.json`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ...calls.spellings import type_name
from ...domain.shape import Shape
from ...plumbing.errors import InputError, blaming
from ...plumbing.files import parse_json
from ...plumbing.words import listed
from . import sheet
from .source import Reading, ReadOptions, Source

_ALL_BIASED = ("gpt2", "gpt_neox", "gpt_bigcode", "opt", "bloom", "phi", "starcoder2", "bert", "roberta")
_UNGATED = (*_ALL_BIASED, "gptj", "falcon", "mpt", "nemotron")


class _Layer(NamedTuple):
    name: str
    outputs: int
    tokens: int
    inputs: int
    calls: int
    has_bias: bool


class _Config:
    def __init__(self, values: Any, parallel: int) -> None:
        if not isinstance(values, dict):
            raise InputError("a model's config is a JSON object")
        self.values = values | (text if isinstance(text := values.get("text_config"), dict) else {})
        self._parallel = parallel

    def size(self, *names: str, default: int | None = None) -> int:
        name = next((name for name in names if self.values.get(name) is not None), None)
        if name is None and default is None:
            raise InputError(f"the config has no {listed(names, 'or')}")
        least = 0 if default == 0 else 1
        if type(value := default if name is None else self.values[name]) is not int or value < least:
            raise InputError(f"{name or names[0]} must be a positive whole number, not {value!r}")
        return value

    def shard(self, size: int, what: str) -> int:
        if size % self._parallel:
            raise InputError(f"a tensor-parallel degree of {self._parallel} does not divide the {size:,} {what}")
        return size // self._parallel

    def layers(self, tokens: int) -> Iterator[_Layer]:
        """Q, K and V are fused, as are gate and up."""
        if self.values.get("kv_lora_rank"):
            raise InputError("latent attention (kv_lora_rank) is not modelled; log the real calls instead")
        family, hidden = str(self.values.get("model_type")), self.size("hidden_size", "n_embd", "d_model")
        depth = self.size("num_hidden_layers", "n_layer", "n_layers")
        heads = self.size("num_attention_heads", "n_head", "n_heads")
        width = self.size("head_dim", default=hidden // heads)
        # Falcon's configs hold both keys, and say which one counts.
        is_multi_query = self.values.get("multi_query") and not self.values.get("new_decoder_architecture")
        shared = 1 if is_multi_query else self.size("num_key_value_heads", "num_kv_heads", default=heads)
        own_heads = self.shard(heads, "attention heads")
        own_shared = 1 if self._parallel % shared == 0 else self.shard(shared, "key-value heads")
        biased, gates = family in _ALL_BIASED, 1 if family in _UNGATED else 2
        attention_bias, mlp_bias = (biased or bool(self.values.get(name)) for name in ("attention_bias", "mlp_bias"))
        qkv_bias = attention_bias or family.startswith("qwen2")
        yield _Layer("qkv", (own_heads + 2 * own_shared) * width, tokens, hidden, depth, qkv_bias)
        yield _Layer("attention output", hidden, tokens, own_heads * width, depth, attention_bias)

        def feed_forward(prefix: str, size: int, tokens: int, calls: int) -> Iterator[_Layer]:
            own = self.shard(size, "intermediate features")
            yield _Layer(f"{prefix}up", gates * own, tokens, hidden, calls, mlp_bias)
            yield _Layer(f"{prefix}down", hidden, tokens, own, calls, mlp_bias)

        inner = self.size("intermediate_size", "n_inner", "ffn_dim", default=4 * hidden)
        if experts := self.size("num_local_experts", "num_experts", "n_routed_experts", default=0):
            yield _Layer("router", experts, tokens, hidden, depth, False)
            routed = tokens * self.size("num_experts_per_tok")  # Taken to be spread evenly.
            size = self.size("moe_intermediate_size", default=inner)
            yield from feed_forward("expert ", size, -(-routed // experts), depth * min(experts, routed))
            if size := self.size("shared_expert_intermediate_size", default=0):
                yield from feed_forward("shared ", size, tokens, depth)
        else:
            yield from feed_forward("", inner, tokens, depth)
        yield _Layer("logits", -(-self.size("vocab_size") // self._parallel), tokens, hidden, 1, False)


def _read(content: bytes, path: Path | None, options: ReadOptions) -> Reading:
    """One pass at each token count, on one GPU. Attention's own products run in fused kernels, and are left out."""
    tokens, parallel, data_type = options.tokens or (1, 2048), options.tensor_parallel, options.types
    if not tokens or min(tokens) < 1 or parallel < 1:
        raise InputError("token counts and the tensor-parallel degree must be 1 or more")
    with blaming(path):
        config = _Config(parse_json(content), parallel)
        types = data_type or str(config.values.get("dtype") or config.values.get("torch_dtype") or "bf16")
        data_type, *others = map(type_name, types.split(","))
        output, scales = ("bf16", "scalar") if "f8" in data_type else ("i32" if data_type == "i8" else data_type, "")
        output = others[0] if others else output
        lines = ["layer,M,N,K,calls,transposes,dtype,output_type,bias,scales"]
        for count in tokens:
            for name, m, n, k, calls, bias in config.layers(count):
                Shape(m, n, k)  # Refuses sizes that are out of range.
                lines.append(f"{name},{m},{n},{k},{calls},TN,{data_type},{output},{int(bias)},{scales}")
    return sheet.SOURCE.read("\n".join([*lines, ""]).encode(), None, ReadOptions())


def token_counts(text: str) -> list[int]:
    if not (words := text.replace(",", " ").split()) or not all(word.isdecimal() and len(word) < 10 for word in words):
        raise InputError(f"token counts are whole numbers such as 1,64,8192, not {text!r}")
    return list(map(int, words))


_CONFIG = re.compile(rb'(?s)\A\W*\{.*"(?:model_type|hidden_size|n_embd)"\s*:')
SOURCE = Source(
    "model's config",
    "config.json",
    _read,
    _CONFIG.match,
    options=("tokens", "tensor_parallel", "expert_parallel", "types"),
)
