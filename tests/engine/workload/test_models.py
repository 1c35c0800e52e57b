import json

import pytest

from gemmscope.engine.plumbing.errors import InputError
from gemmscope.engine.readers import load
from gemmscope.engine.workload.document import read_workload
from gemmscope.engine.workload.sources.source import ReadOptions
from support import SHARED, needs_shared, run

LLAMA = {"model_type": "llama", "hidden_size": 64, "num_hidden_layers": 3, "num_attention_heads": 8}
LLAMA |= {"num_key_value_heads": 2, "intermediate_size": 160, "vocab_size": 1001, "torch_dtype": "float16"}
MIXTRAL = LLAMA | {"model_type": "mixtral", "num_local_experts": 4, "num_experts_per_tok": 2}


@pytest.fixture
def model(tmp_path):
    def read(config, *tokens, **options):
        (path := tmp_path / "config.json").write_text(json.dumps(config))
        return read_workload(path, ReadOptions(tokens or (5,), **options))

    return read


def write_header(path, tensors):
    header = {name: {"dtype": dtype, "shape": shape} for name, (dtype, *shape) in tensors.items()}
    text = json.dumps(header | {"__metadata__": {"format": "pt"}}).encode()
    path.write_bytes(len(text).to_bytes(8, "little") + text)


@pytest.fixture
def checkpoint(tmp_path):
    def read(tensors, config=None):
        write_header(tmp_path / "model.safetensors", tensors)
        if config:
            (tmp_path / "config.json").write_text(json.dumps(config))
        return read_workload(tmp_path, ReadOptions((5,)))

    return read


def rows(workload, only=""):
    return {(each.layer, str(each.shape), each.calls) for each in workload.entries if only in each.layer}


def test_a_model_gives_its_named_layers_for_each_gpu(model):
    whole = {("qkv", "96x5x64", 3), ("o", "64x5x64", 3), ("gate_up", "320x5x64", 3), ("down", "64x5x160", 3)}
    assert rows(model(LLAMA)) == rows(model({"text_config": LLAMA})) == whole | {("lm_head", "1001x5x64", 1)}
    # Each of four GPUs has two query heads and its own copy of one key-value head.
    quarter = {("qkv", "32x5x64", 3), ("o", "64x5x16", 3), ("gate_up", "80x5x64", 3), ("down", "64x5x40", 3)}
    assert rows(model(LLAMA, tensor_parallel=4)) == quarter | {("lm_head", "251x5x64", 1)}
    assert list(map(str, model(LLAMA, types="f8,f16").kinds)) == ["f8→f16 TN +scalar scales"]


def test_a_config_or_its_folder_opens_with_stated_token_counts(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps(LLAMA))
    for opened in map(load, (tmp_path / "config.json", tmp_path)):
        assert {each.shape.n for each in opened.entries} == {1, 2048}
        assert "1 and 2048. These defaults" in " ".join(opened.reading.notes)
        assert opened.lines.source == json.dumps(LLAMA).encode()


def test_experts_share_the_routed_tokens_exactly(model):
    assert rows(model(MIXTRAL), "down") == {("expert down", "64x3x160", 6), ("expert down", "64x2x160", 6)}
    assert rows(model(MIXTRAL, 8, tensor_parallel=2), "down") == {("expert down", "64x4x80", 12)}
    assert rows(model(MIXTRAL, 8, tensor_parallel=2, expert_parallel=2), "down") == {("expert down", "64x4x160", 6)}
    assert {each.layer for each in model(MIXTRAL).entries if each.is_expert} == {"expert gate_up", "expert down"}


def test_latent_attention_without_a_query_rank(model):
    sizes = {"q_lora_rank": None, "kv_lora_rank": 24, "qk_nope_head_dim": 6, "qk_rope_head_dim": 4, "v_head_dim": 5}
    found = rows(model(LLAMA | sizes | {"model_type": "deepseek_v3"}))
    assert found >= {("q", "80x5x64", 3), ("kv_a", "28x5x64", 3), ("kv_b", "88x5x24", 3), ("o", "64x5x40", 3)}


def test_gpt2_and_bert_have_no_gate_and_the_head_that_they_name(model):
    gpt2 = model({"model_type": "gpt2", "n_embd": 48, "n_layer": 2, "n_inner": None})
    assert rows(gpt2) >= {("qkv", "144x5x48", 2), ("up", "192x5x48", 2), ("lm_head", "50257x5x48", 1)}
    assert str(gpt2.entries[0].kind) == "bf16 NN +bias"
    assert not rows(model({"model_type": "bert", "architectures": ["BertModel"]}), "lm_head")
    assert len(rows(model({"model_type": "bert", "architectures": ["BertForMaskedLM"]}), "lm_head")) == 2


@pytest.mark.parametrize("ignored", ["model.layers.1.mlp", "*.1.mlp.down_proj", r"re:.*\.1\.mlp", "layers.1"])
def test_ignored_layers_keep_the_models_type(model, ignored):
    found = model(LLAMA | {"quantization_config": {"quant_method": "fp8", "ignored_layers": [ignored, "down"]}})
    types = {(each.layer, each.kind.a_type, each.calls) for each in found.entries if each.layer in ("down", "lm_head")}
    assert types == {("down", "f8", 2), ("down", "f16", 1), ("lm_head", "f16", 1)}


def test_a_quantization_file_beside_the_config_is_read(model, tmp_path):
    (beside := tmp_path / "hf_quant_config.json").write_text('{"quantization": {"quant_algo": "NVFP4"}}')
    found = model(LLAMA)
    assert found.entries[0].kind.a_type == "f4"
    assert beside in found.source_paths()


@pytest.mark.parametrize(
    ("config", "options", "message"),
    [
        (LLAMA, ["--tokens", "1,many"], "whole numbers"),
        (LLAMA, ["--tensor-parallel", "3"], "does not divide the 8 attention heads"),
        (LLAMA, ["--expert-parallel", "2"], "has none"),
        (MIXTRAL, ["--expert-parallel", "3"], "does not divide the 4 experts"),
        (LLAMA | {"hidden_size": "64"}, [], "hidden_size must be"),
        (LLAMA | {"model_type": "falcon"}, [], "'falcon' are not known. Open the model's folder or its safetensors"),
        (LLAMA | {"num_local_experts": 4}, [], "is not modelled"),
        (LLAMA | {"layer_types": ["mamba"]}, [], "'mamba' is not modelled"),
        (LLAMA | {"quantization_config": {"quant_method": "hqq"}}, [], "'hqq' is not modelled"),
        ([], ["--tokens", "1"], "JSON object with a model_type"),
    ],
)
def test_a_model_that_cannot_be_worked_out_is_refused(capsys, tmp_path, config, options, message):
    (path := tmp_path / "config.json").write_text(json.dumps(config))
    status, _, error = run(capsys, "workload", path, *options)
    assert status == 2
    assert message in error


@needs_shared
def test_published_configs_give_what_transformers_builds():
    folder = SHARED / "corpus" / "models"
    for name, case in json.loads((folder / "expected.json").read_text()).items():
        try:
            entries = read_workload(folder / name, ReadOptions((1,))).entries
        except InputError:
            assert case["or_refused"], name
        else:
            assert sum(each.shape.m * each.shape.k * each.calls for each in entries) == case["multiply_adds_per_token"]


def test_a_checkpoint_gives_what_its_config_gives(model, checkpoint):
    layer = {"self_attn.q_proj": (64, 64), "self_attn.k_proj": (16, 64), "self_attn.v_proj": (16, 64)}
    layer |= {"self_attn.o_proj": (64, 64), "input_layernorm": (64,), "block_sparse_moe.gate": (4, 64)}
    for name, shape in (("w1", (160, 64)), ("w2", (64, 160)), ("w3", (160, 64))):
        layer |= {f"block_sparse_moe.experts.{index}.{name}": shape for index in range(4)}
    tensors = {f"model.layers.{n}.{name}.weight": ("F16", *shape) for n in range(3) for name, shape in layer.items()}
    tensors["model.embed_tokens.weight"] = ("F16", 1001, 64)
    alone = checkpoint(tensors)
    assert not rows(alone, "expert") | rows(alone, "lm_head")
    assert "num_experts_per_tok" in alone.problems()[0].message
    config = MIXTRAL | {"architectures": ["MixtralForCausalLM"]}
    assert set(checkpoint(tensors, config).entries) == set(model(config).entries)


@pytest.mark.parametrize(
    ("tensors", "kind"),
    [
        ({"qweight": ("I32", 32, 96), "qzeros": ("I32", 2, 12), "scales": ("F16", 2, 96)}, "bf16 TN"),
        ({"qweight": ("I32", 256, 12), "qzeros": ("I32", 2, 12), "scales": ("F16", 2, 96)}, "bf16 TN"),
        ({"weight": ("U8", 96, 128), "weight_scale": ("U8", 96, 8)}, "f4×bf16→bf16 TN +block scales"),
        (
            {"weight": ("U8", 96, 128), "weight_scale": ("F8_E4M3", 96, 16), "input_scale": ("F32",)},
            "f4→bf16 TN +block scales",
        ),
        ({"weight": ("F8_E4M3", 96, 256), "weight_scale_inv": ("F32", 1, 2)}, "f8→bf16 TN +block scales"),
        ({"weight": ("F8_E4M3", 96, 256), "weight_scale": ("F32", 96, 1)}, "f8→bf16 TN +vector scales"),
        ({"weight": ("F32", 256, 96), "bias": ("F32", 96)}, "f32 NN +bias"),
        ({"weight": ("F32", 96, 256), "bias": ("F32", 96)}, "f32 TN +bias"),
    ],
)
def test_each_layout_gives_the_real_matrix(checkpoint, tensors, kind):
    module = "h.0.mlp.c_fc" if "bias" in tensors else "layers.0.mlp.up_proj"
    (entry,) = checkpoint({f"{module}.{name}": tensor for name, tensor in tensors.items()}).entries
    assert (str(entry.shape), str(entry.kind)) == ("96x5x256", kind)


@pytest.mark.parametrize(
    "stack", [{"": ("BF16", 5, 96, 64)}, {"": ("BF16", 5, 64, 96)}, {"_blocks": ("U8", 5, 96, 2, 16)}]
)
def test_stacked_experts_are_read_either_way_round(checkpoint, stack):
    tensors = {f"mlp.experts.gate_up_proj{end}": tensor for end, tensor in stack.items()}
    found = checkpoint(tensors | {"mlp.router.weight": ("BF16", 5, 64)}, {"num_experts_per_tok": 2})
    assert rows(found, "expert") == {("expert gate_up", "96x2x64", 5)}


@pytest.mark.parametrize("tensor", [("U8", 4096, 1), ("I32", 64, 8), ("BF16", 64, 1, 4)])
def test_an_unknown_layout_is_named_and_left_out(checkpoint, tensor):
    found = checkpoint({"odd.weight": tensor, "lm_head.weight": ("BF16", 9, 8)})
    assert rows(found) == {("lm_head", "9x5x8", 1)}
    assert "odd.weight" in found.problems()[0].message


def test_an_index_joins_its_shards_and_a_lone_shard_is_marked(tmp_path):
    places = {f"layers.{n}.o_proj.weight": f"model-0000{n}-of-00002.safetensors" for n in (1, 2)}
    for name, file in places.items():
        write_header(shard := tmp_path / file, {name: ("BF16", 8, 16)})
    (index := tmp_path / "model.safetensors.index.json").write_text(json.dumps({"weight_map": places}))
    assert rows(read_workload(index, ReadOptions((5,)))) == {("o", "8x5x16", 2)}
    assert load(tmp_path).entries == load(index).entries
    assert [problem.code for problem in load(shard).problems()] == ["missing-shards"]
    for content, message in ((shard.read_bytes()[:20], "ends inside its header"), (b"version https:", "Git LFS")):
        shard.write_bytes(content)
        with pytest.raises(InputError, match=message) as caught:
            load(index)
        assert caught.value.path == shard
