"""The weights that one GPU holds of a model of a known family."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ....plumbing.errors import InputError
from ..source import ReadOptions
from .config import OTHER_ROUTE, ModelConfig, has_language_head
from .passes import Precision, Routing, Weight
from .quantization import Quantization

Weights = Iterator[Weight]


class Stack:
    def __init__(
        self, config: ModelConfig, plain: Precision, quantization: Quantization | None, options: ReadOptions
    ) -> None:
        self._config, self._plain, self._quantization = config, plain, quantization
        self._names, self._hidden = config.family.names, config.size("hidden_size")
        self._parallel, expert_parallel = options.tensor_parallel, options.expert_parallel
        if min(self._parallel, expert_parallel) < 1:
            raise InputError("the tensor-parallel and expert-parallel degrees must be 1 or more")
        if self._parallel % expert_parallel and expert_parallel % self._parallel:
            raise InputError("one of the tensor-parallel and expert-parallel degrees must divide the other")
        self._gpus_per_expert = max(1, self._parallel // expert_parallel)

    def weights(self) -> Weights:
        config = self._config
        for index in range(config.depth):
            at = f"{self._names.layers}.{index}"
            if config.family.attention == "latent":
                yield from self._latent_attention(f"{at}.self_attn")
            elif self._is_linear(index):
                yield from self._linear_attention(f"{at}.linear_attn")
            else:
                yield from self._attention(at)
            at = f"{at}.{self._names.mlp}".rstrip(".")
            if self._is_sparse(index):
                yield from self._experts(at)
            else:
                size = config.optional("intermediate_size_mlp") or self._inner_size()
                yield from self._feed_forward("", at, self._shard(size, "intermediate features"))
        yield from self._head()

    def _inner_size(self) -> int:
        if self._config.name == "gpt2":
            return self._config.optional("intermediate_size") or 4 * self._hidden
        return self._config.size("intermediate_size")

    def _is_linear(self, index: int) -> bool:
        config = self._config
        if config.family.attention != "hybrid":
            return False
        if (kinds := config.items("layer_types")) is None:
            return (index + 1) % config.size("full_attention_interval") != 0
        if len(kinds) != config.depth:
            raise InputError(f"layer_types lists {len(kinds):,} layers, but num_hidden_layers is {config.depth:,}")
        return kinds[index] == "linear_attention"

    def _is_sparse(self, index: int) -> bool:
        config = self._config
        if not config.optional("num_experts", 0):
            return False
        if (chosen := config.layer_numbers("moe_layers")) is not None:
            return index in chosen
        step = config.optional("decoder_sparse_step") or config.optional("interleave_moe_layer_step") or 1
        return (
            (index + 1) % step == 0
            and index >= (config.optional("first_k_dense_replace", 0) or 0)
            and index not in (config.layer_numbers("mlp_only_layers") or ())
        )

    def _shard(self, size: int, what: str, gpus: int | None = None) -> int:
        if size % (gpus := gpus or self._parallel):
            raise InputError(f"a tensor-parallel degree of {gpus} does not divide the {size:,} {what}")
        return size // gpus

    def _precision(self, module: str) -> Precision:
        return (self._quantization and self._quantization.of(module)) or self._plain

    def _fused(self, layer: str, parts: Sequence[tuple[str, int]], inputs: int, bias: str = "") -> Weights:
        """Modules that read one input are one GEMM, as far as their types are the same."""
        widths: Counter[Precision] = Counter()
        for module, outputs in parts:
            widths[self._precision(module)] += outputs
        for precision, outputs in widths.items():
            yield Weight(layer, outputs, inputs, precision, self._config.has_bias(bias), self._config.family.transposes)

    def _attention(self, at: str) -> Weights:
        config, names = self._config, self._names
        heads = config.size("num_attention_heads")
        width = config.optional("head_dim") or self._hidden // heads
        shared = config.optional("num_key_value_heads") or heads
        own = self._shard(heads, "attention heads") * width
        own_shared = width if self._parallel % shared == 0 else self._shard(shared, "key-value heads") * width
        queries = 2 * own if config.reads("attn_output_gate") else own
        modules = [f"{at}.{names.attention}.{name}" for name in names.qkv]
        parts = list(zip(modules, (queries, own_shared, own_shared), strict=True))
        yield from self._fused("qkv", parts, self._hidden, "qkv")
        yield from self._fused("o", [(f"{at}.{names.output}", self._hidden)], own, "o")

    def _latent_attention(self, at: str) -> Weights:
        config, hidden = self._config, self._hidden
        heads = self._shard(config.size("num_attention_heads"), "attention heads")
        plain, rotary, values = map(config.size, ("qk_nope_head_dim", "qk_rope_head_dim", "v_head_dim"))
        rank, queries = config.size("kv_lora_rank"), heads * (plain + rotary)
        latent = (f"{at}.kv_a_proj_with_mqa", rank + rotary)
        if query_rank := config.optional("q_lora_rank"):
            yield from self._fused("qkv_a", [(f"{at}.q_a_proj", query_rank), latent], hidden, "qkv")
            yield from self._fused("q_b", [(f"{at}.q_b_proj", queries)], query_rank)
        else:
            yield from self._fused("q", [(f"{at}.q_proj", queries)], hidden)
            yield from self._fused("kv_a", [latent], hidden, "qkv")
        yield from self._fused("kv_b", [(f"{at}.kv_b_proj", heads * (plain + values))], rank)
        yield from self._fused("o", [(f"{at}.o_proj", hidden)], heads * values, "o")
        if config.reads("index_n_heads"):
            count, width = config.size("index_n_heads"), config.size("index_head_dim")
            yield from self._fused("indexer q", [(f"{at}.indexer.wq_b", count * width)], config.size("q_lora_rank"))
            yield from self._fused("indexer k", [(f"{at}.indexer.wk", width)], hidden)
            yield Weight("indexer weights", count, hidden, self._plain)

    def _linear_attention(self, at: str) -> Weights:
        size = self._config.size
        keys = self._shard(size("linear_num_key_heads"), "linear key heads") * size("linear_key_head_dim")
        heads = self._shard(size("linear_num_value_heads"), "linear value heads")
        values = heads * size("linear_value_head_dim")
        parts = [(f"{at}.in_proj_qkv", 2 * keys + values), (f"{at}.in_proj_z", values)]
        yield from self._fused("linear qkvz", parts, self._hidden)
        yield from self._fused("linear ba", [(f"{at}.in_proj_b", heads), (f"{at}.in_proj_a", heads)], self._hidden)
        yield from self._fused("linear o", [(f"{at}.out_proj", self._hidden)], values)

    def _feed_forward(self, prefix: str, at: str, size: int, bias: str = "mlp") -> Weights:
        *ups, down = (f"{at}.{name}" for name in self._names.projections)
        layer = "gate_up" if len(ups) == 2 else "up"
        yield from self._fused(prefix + layer, [(module, size) for module in ups], self._hidden, bias)
        yield from self._fused(f"{prefix}down", [(down, self._hidden)], size, bias)

    def _experts(self, at: str) -> Weights:
        config = self._config
        routing = Routing(config.size("num_experts"), config.size("num_experts_per_tok"))
        # Servers never quantize a router, whether or not the config lists it.
        yield Weight("router", routing.experts, self._hidden, self._plain, config.has_bias("router"))
        size = config.optional("moe_intermediate_size") or config.size("intermediate_size")
        own = self._shard(size, "features of an expert", self._gpus_per_expert)
        first, last = (
            list(self._feed_forward("expert ", f"{at}.experts.{index}", own, "expert"))
            for index in (0, routing.experts - 1)
        )
        if first != last:
            raise InputError(f"the experts of {at} are not quantized alike. {OTHER_ROUTE}")
        yield from (weight._replace(routing=routing) for weight in first)
        shared = size if config.family.shared_expert == "one" else size * (config.optional("n_shared_experts", 0) or 0)
        if config.family.shared_expert == "gated":
            shared = config.optional("shared_expert_intermediate_size", 0)
            yield Weight("shared gate", 1, self._hidden, self._plain)
        if shared:
            own = self._shard(shared, "features of the shared expert")
            yield from self._feed_forward("shared ", f"{at}.{self._names.shared}", own)

    def _head(self) -> Weights:
        config = self._config
        if (has_head := has_language_head(config.values)) is False:
            return
        if has_head and config.family.is_encoder:
            yield Weight("lm_head transform", self._hidden, self._hidden, self._plain, has_bias=True)
        rows = -(-config.size("vocab_size") // self._parallel)
        yield Weight("lm_head", rows, self._hidden, self._precision("lm_head"), config.has_bias("lm_head"))
