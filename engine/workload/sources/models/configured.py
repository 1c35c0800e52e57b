"""Reads a model's config as a workload."""

from pathlib import Path

from ....plumbing.errors import blaming
from ....plumbing.files import parse_json, read_file
from ....plumbing.lines import Lines
from ....plumbing.words import listed
from ..source import Reading, ReadOptions
from .config import ModelConfig, has_language_head, stated_type
from .passes import Precision, forward_passes
from .quantization import Quantization
from .stack import Stack

_DRAFT_KEYS = ("num_nextn_predict_layers", "mtp_num_hidden_layers", "num_mtp_modules")


def read_config(content: bytes, path: Path | None, options: ReadOptions) -> Reading:
    config = ModelConfig(parse_json(content))
    notes = [f"The config was read as a model of the family {config.name}."]
    quantization, other_paths = None, []
    if options.types:
        plain = Precision.parse(options.types)
        notes.append("Every layer has the types that were given, in place of the config's.")
    else:
        plain = Precision.parse(stated_type(config.values) or "bf16")
        if not stated_type(config.values):
            notes.append("The config gives no dtype, so bf16 is assumed; --types sets another.")
        if values := config.values.get("quantization_config") or config.values.get("compression_config"):
            quantization = Quantization(values, plain.output)
        elif path and (beside := path.with_name("hf_quant_config.json")).is_file():
            with blaming(beside):
                quantization, other_paths = Quantization(parse_json(read_file(beside)), plain.output), [beside]
        if quantization:
            source = other_paths[0].name if other_paths else "quantization_config"
            notes.append(f"Types follow {source}. Routers and the layers that it leaves out stay {plain.output}.")
    entries, assumptions = forward_passes(Stack(config, plain, quantization, options).weights(), options)
    return Reading(entries, Lines(content), [*notes, *assumptions, *_caveats(config)], other_paths=other_paths)


def _caveats(config: ModelConfig) -> list[str]:
    notes: list[str] = []
    if config.defaulted:
        values = listed(f"{key} = {value}" for key, value in config.defaulted.items())
        notes.append(f"The config leaves these to the family's defaults: {values}.")
    if (has_head := has_language_head(config.values)) is False:
        notes.append("The config's architectures name no language-model head, so only the layers are listed.")
    elif has_head is None and config.family.is_encoder:
        notes.append("The config names no architectures, so a projection to the vocabulary is assumed as lm_head.")
    else:
        notes.append("lm_head is listed for every token, though a server runs it only for those that it samples.")
    if config.family.attention == "latent":
        notes.append("kv_b is listed as in a prefill. When decoding, servers fold it into attention.")
    if config.values.get("vision_config"):
        notes.append("The vision encoder is left out.")
    if any(map(config.values.get, _DRAFT_KEYS)):
        notes.append("The layers for multi-token prediction are left out.")
    return notes
