"""The families of models whose configs are read, with the defaults that transformers gives each."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal


@dataclass(frozen=True, slots=True)
class Names:
    """What a family calls its modules, since a quantization's ignored layers are given by these names."""

    layers: str = "model.layers"
    attention: str = "self_attn"
    qkv: tuple[str, ...] = ("q_proj", "k_proj", "v_proj")
    output: str = "self_attn.o_proj"
    mlp: str = "mlp"
    projections: tuple[str, ...] = ("gate_proj", "up_proj", "down_proj")
    """The last leads down. A feed-forward block with only two has no gate."""
    shared: str = "shared_expert"


@dataclass(frozen=True, slots=True)
class Family:
    defaults: dict[str, Any]
    """Every key that the family reads. None is worked out from other keys."""
    attention: Literal["grouped", "latent", "hybrid"] = "grouped"
    biases: dict[str, str | bool] = field(default_factory=dict)
    """Whether each kind of layer has a bias, or the key that says so."""
    names: Names = Names()
    shared_expert: Literal["", "gated", "counted", "one"] = ""
    transposes: str = "TN"
    is_encoder: bool = False

    def but(self, **defaults: Any) -> "Family":
        return replace(self, defaults=self.defaults | defaults)


def _sizes(vocabulary: int, hidden: int, inner: int | None, layers: int, heads: int, **others: Any) -> dict[str, Any]:
    return others | {
        "vocab_size": vocabulary,
        "hidden_size": hidden,
        "intermediate_size": inner,
        "num_hidden_layers": layers,
        "num_attention_heads": heads,
    }


def _heads(shared: int | None, width: int | None = None) -> dict[str, Any]:
    return {"num_key_value_heads": shared, "head_dim": width}


def _experts(count: int, used: int | None, **others: Any) -> dict[str, Any]:
    return {"num_experts": count, "num_experts_per_tok": used, **others}


_ATTENTION_BIAS: dict[str, str | bool] = {"qkv": "attention_bias", "o": "attention_bias"}
_ALL_BIASED: dict[str, str | bool] = {"qkv": True, "o": True, "mlp": True}
_NUMBERED = Names(mlp="block_sparse_moe", projections=("w1", "w3", "w2"))
_SPARSE_STEP = {"decoder_sparse_step": 1, "mlp_only_layers": None}
_LATENT = {"q_lora_rank": 1536, "kv_lora_rank": 512, "qk_nope_head_dim": 128, "qk_rope_head_dim": 64, "v_head_dim": 128}
_LINEAR = {"linear_key_head_dim": 128, "linear_value_head_dim": 128, "linear_num_key_heads": 16}
_LINEAR |= {"linear_num_value_heads": 32, "full_attention_interval": 4, "attn_output_gate": True}

_QWEN3 = Family(_sizes(151936, 4096, 22016, 32, 32) | _heads(32, 128), biases=_ATTENTION_BIAS)
_QWEN3_MOE = _QWEN3.but(
    **_sizes(151936, 2048, 6144, 24, 32), **_heads(4), **_experts(128, 8, moe_intermediate_size=768), **_SPARSE_STEP
)
_QWEN3_5 = Family(_sizes(248320, 4096, 12288, 32, 16) | _heads(4, 256) | _LINEAR, "hybrid", _ATTENTION_BIAS)
_DEEPSEEK_V3 = Family(
    _sizes(129280, 7168, 18432, 61, 128, first_k_dense_replace=3, **_LATENT)
    | _experts(256, 8, moe_intermediate_size=2048, n_shared_experts=1),
    "latent",
    _ATTENTION_BIAS,
    Names(shared="shared_experts"),
    "counted",
)
_BERT = Family(
    _sizes(30522, 768, 3072, 12, 12),
    biases=_ALL_BIASED | {"lm_head": True},
    names=Names(
        "encoder.layer",
        "attention.self",
        ("query", "key", "value"),
        "attention.output.dense",
        "",
        ("intermediate.dense", "output.dense"),
    ),
    is_encoder=True,
)

FAMILIES = {
    "llama": Family(_sizes(32000, 4096, 11008, 32, 32) | _heads(None), biases=_ATTENTION_BIAS | {"mlp": "mlp_bias"}),
    "llama4": Family(
        _sizes(202048, 5120, 8192, 48, 40, intermediate_size_mlp=16384)
        | _heads(8, 128)
        | _experts(16, 1, interleave_moe_layer_step=1, moe_layers=None),
        biases=_ATTENTION_BIAS,
        names=Names(mlp="feed_forward"),
        shared_expert="one",
    ),
    "mistral": Family(_sizes(32000, 4096, 14336, 32, 32) | _heads(8)),
    "mixtral": Family(_sizes(32000, 4096, 14336, 32, 32) | _heads(8) | _experts(8, 2), names=_NUMBERED),
    "qwen2": Family(_sizes(151936, 4096, 22016, 32, 32) | _heads(32), biases={"qkv": True}),
    "qwen2_moe": Family(
        _sizes(151936, 2048, 5632, 24, 16, qkv_bias=True, **_SPARSE_STEP)
        | _heads(16)
        | _experts(60, 4, moe_intermediate_size=1408, shared_expert_intermediate_size=5632),
        biases={"qkv": "qkv_bias"},
        shared_expert="gated",
    ),
    "qwen3": _QWEN3,
    "qwen3_moe": _QWEN3_MOE,
    "qwen3_vl": _QWEN3,
    "qwen3_vl_moe": _QWEN3_MOE.but(
        **_sizes(151936, 2048, 5632, 24, 16), **_heads(16), **_experts(60, 4, moe_intermediate_size=1408)
    ),
    "qwen3_5": _QWEN3_5,
    "qwen3_5_moe": replace(_QWEN3_5, shared_expert="gated").but(
        **_sizes(248320, 2048, None, 40, 16),
        **_heads(2, 256),
        **_experts(256, 8, moe_intermediate_size=512, shared_expert_intermediate_size=512),
    ),
    "deepseek_v2": replace(_DEEPSEEK_V3, biases=_ATTENTION_BIAS | {"mlp": "mlp_bias"}).but(
        **_sizes(102400, 4096, 11008, 32, 32, first_k_dense_replace=0),
        **_experts(64, None, moe_intermediate_size=1407, n_shared_experts=2),
    ),
    "deepseek_v3": _DEEPSEEK_V3,
    "deepseek_v32": _DEEPSEEK_V3.but(index_head_dim=128, index_n_heads=64),
    "kimi_k2": _DEEPSEEK_V3,
    "kimi_k25": _DEEPSEEK_V3,
    "gpt_oss": Family(
        _sizes(201088, 2880, 2880, 36, 64, attention_bias=True) | _heads(8, 64) | _experts(128, 4),
        biases=_ATTENTION_BIAS | {"router": True, "expert": True},
    ),
    "gemma3": Family(_sizes(262208, 2304, 9216, 26, 8) | _heads(4, 256), biases=_ATTENTION_BIAS),
    "minimax_m2": Family(_sizes(200064, 3072, 1536, 62, 48) | _heads(8, 128) | _experts(256, 8), names=_NUMBERED),
    "gpt2": Family(
        _sizes(50257, 768, None, 12, 12),
        biases=_ALL_BIASED,
        names=Names("transformer.h", "attn", ("c_attn", "c_attn", "c_attn"), "attn.c_proj", "mlp", ("c_fc", "c_proj")),
        transposes="NN",  # Its Conv1D stores a weight as [in, out].
    ),
    "bert": _BERT,
    "roberta": _BERT.but(vocab_size=50265),
    "xlm-roberta": _BERT,
}

SYNONYMS = {
    "hidden_size": ("n_embd",),
    "intermediate_size": ("n_inner",),
    "num_hidden_layers": ("n_layer",),
    "num_attention_heads": ("n_head",),
    "num_experts": ("num_local_experts", "n_routed_experts"),
    "num_experts_per_tok": ("experts_per_token",),
}
STRUCTURAL_KEYS = (
    "num_experts",
    "moe_intermediate_size",
    "n_shared_experts",
    "shared_expert_intermediate_size",
    "shared_intermediate_size",
    "first_k_dense_replace",
    "mlp_only_layers",
    "moe_layers",
    "mlp_layer_types",
    "moe_latent_size",
    "q_lora_rank",
    "kv_lora_rank",
    "o_lora_rank",
    "v_head_dim",
    "global_head_dim",
    "index_n_heads",
    "attn_output_gate",
    "attention_k_eq_v",
    "multi_query",
    "add_cross_attention",
    "cross_attention_layers",
    "pruned_heads",
    "hybrid_override_pattern",
    "block_configs",
    "per_layer_config",
)
"""These change a model's GEMMs, so a config that sets one which its family does not read is refused."""
