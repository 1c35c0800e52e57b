"""Reads a checkpoint as a workload."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from ....plumbing.errors import Problem, blaming
from ....plumbing.files import parse_json, read_file
from ....plumbing.words import counted, shortened, some_of
from ..source import Reading, ReadOptions
from .config import has_language_head, language_values, stated
from .headers import StoredTensor, read_headers, shards_of
from .layouts import Layouts, UnknownLayoutError
from .passes import Precision, Routing, Weight, forward_passes

_COMPANION = re.compile(r"(?:scales?|scale_inv|scale_2|qzeros|zero_point|bias|biases|g_idx|absmax|quant_map)$")
_WEIGHT_END = re.compile(r"(?:\.q?weight|\.weight_packed|[._]blocks)$")
_VOCABULARY = ("embed_tokens", "wte", "word_embeddings", "tok_embeddings", "embed_in", "embeddings", "embed", "shared")
_EMBEDDING = re.compile(r"emb(?!.*(?:proj|out|linear|mapping))|^(?:wte|wpe|shared|relative_attention_bias)$")
_OTHER_INPUT = re.compile(r"vision|visual|audio|multi_?modal|mm_projector|(?:^|\.)(?:mtp|pooler)")
_HEAD = re.compile(r"(?:(?:^|\.)(?:lm_head|head|embed_out|decoder)|^output)\.\w+$")
_LAYER_NUMBER = re.compile(r"(?:^|\.)layers\.(\d{1,9})\.")
_EXPERT_NUMBER = re.compile(r"(?<=experts)(?<!shared_experts)\.(?:expert_)?\d+(?=\.)")
_SHARD = re.compile(r"-\d+-of-0*(?!1\.)[1-9]\d*\.safetensors$")
_ENDS = {
    "qkv": "q_proj k_proj v_proj qkv_proj query key value c_attn query_key_value Wqkv wq wk wv",
    "qkv_a": "q_a_proj kv_a_proj_with_mqa",
    "o": "o_proj attention.wo attn.c_proj attention.output.dense",
    "gate_up": "gate_proj up_proj gate_up_proj w1 w3",
    "up": "c_fc intermediate.dense",
    "down": "down_proj w2 mlp.c_proj output.dense",
    "router": "gate router",
    "lm_head": "lm_head embed_out",
}
_LAYERS = {end: layer for layer, ends in _ENDS.items() for end in ends.split()}
_FUSED = ("qkv", "qkv_a", "gate_up")


def read_checkpoint(files: list[Path], options: ReadOptions) -> Reading:
    """The files are safetensors files of one folder, or one index."""
    shards = shards_of(files[0]) if files[0].suffix == ".json" else files
    tensors, config, others = read_headers(shards), {}, [*files, *shards]
    if (beside := files[0].with_name("config.json")).is_file():
        with blaming(beside):
            config = language_values(parse_json(read_file(beside)))
        others.append(beside)
    found = _Checkpoint(tensors, config, is_whole=not _lacks_shards(shards))
    weights = found.weights()
    if options.types:
        weights = [weight._replace(precision=Precision.parse(options.types)) for weight in weights]
    entries, assumptions = forward_passes(weights, options)
    notes = [
        f"The headers of {counted(len(shards), 'file')} list {counted(len(tensors), 'tensor')}. "
        "Each weight matrix is taken for a layer that every token passes once.",
        *assumptions,
        *found.notes(),
    ]
    if not options.types and any(weight.precision.scales or weight.precision.weights == "i8" for weight in weights):
        notes.append("Headers give only the weights' types. The activations' types are inferred from them.")
    return Reading(entries, notes=notes, problems=found.problems(), other_paths=list(dict.fromkeys(others)))


def _lacks_shards(shards: list[Path]) -> bool:
    totals = [int(path.stem.rpartition("-")[2]) for path in shards if _SHARD.search(path.name)]
    return bool(totals) and len(totals) < max(totals)


def _layer_of(module: str) -> str:
    parts = [part for part in module.split(".") if not part.isdecimal()] or [module]
    if "indexer" in parts:
        return f"indexer {parts[-1]}"
    layer = next(filter(None, (_LAYERS.get(".".join(parts[-count:])) for count in (3, 2, 1))), None)
    prefix = "expert " if "experts" in parts else "shared " if any("shared_" in part for part in parts[:-1]) else ""
    return prefix + (layer or shortened(parts[-1].removesuffix("_proj")))


class _Checkpoint:
    def __init__(self, tensors: dict[str, StoredTensor], config: dict[str, Any], *, is_whole: bool) -> None:
        self._tensors, self._config, self._is_whole = tensors, config, is_whole
        self._layouts = Layouts(tensors, config)
        self._embeddings: list[str] = []
        self._apart: list[str] = []
        self._unread: dict[str, list[str]] = {}
        self._head_note = ""

    def weights(self) -> list[Weight]:
        groups: dict[tuple[str, Weight], int] = {}
        for (module, weight), (name, experts) in self._matrices().items():
            if experts:
                if not (routing := self._routing(name, experts)):
                    continue
                weight = weight._replace(routing=routing)
            layer = _layer_of(module)
            # Cross-attention's keys and values come from other tokens than its queries.
            is_fused = layer.rpartition(" ")[2] in _FUSED and not re.search("cross|encoder_attn", module)
            key = module.rpartition(".")[0] if is_fused else module, weight._replace(layer=layer, outputs=0)
            groups[key] = groups.get(key, 0) + weight.outputs
        weights = [weight._replace(outputs=outputs) for (_, weight), outputs in groups.items()]
        return [*weights, *self._tied_head()]

    def _matrices(self) -> dict[tuple[str, Weight], tuple[str, int]]:
        """Each module's matrix, with a tensor's name and the number of experts that have one."""
        names: dict[tuple[str, Weight], str] = {}
        experts: Counter[tuple[str, Weight]] = Counter()
        for name, (_, shape) in self._tensors.items():
            if len(shape) < 2 or 0 in shape or _COMPANION.search(name):
                continue
            module = _WEIGHT_END.sub("", name)
            if self._is_apart(name):
                self._apart.append(name)
            elif _EMBEDDING.search(module.rstrip(".0123456789").rpartition(".")[2]):
                self._embeddings.append(name)
            else:
                try:
                    weight = self._layouts.weight(module, name)
                except UnknownLayoutError as error:
                    self._unread.setdefault(str(error), []).append(name)
                    continue
                common, is_numbered = _EXPERT_NUMBER.subn("", module)
                names.setdefault((common, weight), name)
                experts[common, weight] += shape[0] if len(shape) > 2 else is_numbered
        variants = Counter(module for module, _ in names)
        for key in [key for key in names if variants[key[0]] > 1]:
            self._unread.setdefault("the experts of its layer differ in shape or type", []).append(names.pop(key))
        return {key: (name, experts[key]) for key, name in names.items()}

    def _is_apart(self, name: str) -> bool:
        depth, number = self._config.get("num_hidden_layers"), _LAYER_NUMBER.search(name)
        is_draft = (
            self._config.get("num_nextn_predict_layers") and number and type(depth) is int and int(number[1]) >= depth
        )
        return bool(is_draft or _OTHER_INPUT.search(name))

    def _routing(self, name: str, experts: int) -> Routing | None:
        used = stated(self._config, "num_experts_per_tok") or self._config.get("top_k_experts")
        if self._is_whole and type(used) is int and used > 0:
            return Routing(experts, used)
        reason = "an expert's tokens follow from all the shards and a config.json with num_experts_per_tok"
        self._unread.setdefault(reason, []).append(name)
        return None

    def _tied_head(self) -> list[Weight]:
        """A head that shares the embedding's matrix is not stored."""
        tables = [name for name in self._embeddings if name.removesuffix(".weight").rpartition(".")[2] in _VOCABULARY]
        has_head = any(_HEAD.search(name) and len(shape) > 1 for name, (_, shape) in self._tensors.items())
        if has_head or not tables or not self._is_whole:
            return []
        is_tied = has_language_head(self._config)
        if is_tied is None:
            is_tied = self._config.get("tie_word_embeddings") is True
        if is_tied and len(tables) == 1 and len(shape := self._tensors[tables[0]].shape) == 2:
            self._head_note = f"No lm_head is stored, so it is the matrix of {shortened(tables[0])}."
            return [Weight("lm_head", shape[0], shape[1], Precision.plain(self._layouts.data_type))]
        self._head_note = "No lm_head is stored or listed, since no config.json says that one shares an embedding."
        return []

    def _named(self, names: list[str]) -> str:
        return some_of([f"{shortened(name, 100)} {list(self._tensors[name].shape[:6])}" for name in names], 3)

    def notes(self) -> list[str]:
        kinds = (
            ("Embeddings are looked up and not multiplied", self._embeddings),
            ("Encoders of images or sound, poolers and draft layers see other tokens, and are left out", self._apart),
        )
        notes = [f"{reason}: {self._named(names)}." for reason, names in kinds if names]
        return [*notes, self._head_note] if self._head_note else notes

    def problems(self) -> list[Problem]:
        problems = [
            Problem("warning", "unread-weight", f"Left out, because {reason}: {self._named(names)}", count=len(names))
            for reason, names in self._unread.items()
        ]
        if not self._is_whole:
            problems.append(Problem("warning", "missing-shards", "This is only a part of the checkpoint's shards"))
        return problems
