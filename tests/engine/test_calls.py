"""A library's pick follows the whole call and the release."""

import json

import pytest
from libraries import OPERATION, compiled_solution, matching, pack, problem_rows, write_logic

from gemmscope.engine import InputError, Shape, load
from support import GRID_SAMPLE, dumped, logic_data, run, solution

ROCBLAS = "rocblas-bench -f gemm_ex -m 512 -n 512 -k 4096 -r f32_r"
HIPBLASLT = "hipblaslt-bench -m 512 -n 512 -k 4096 -r f16_r"
SPLIT = {"globalSplitU": 4, "globalAccumulation": 2, "workspaceSizePerElemC": 16}


def compiled(folder, predicates=(), *, sizes=None, task=None, route=None, architecture="gfx90a"):
    """Solution 0 wins unless its predicates, or the way to its table, refuse the call."""
    first, other = compiled_solution(0, 16, "Float", 0, predicates), compiled_solution(1, 32, "Float")
    first["sizeMapping"] |= sizes or {}
    first["taskPredicate"] = task or {"type": "TruePred"}
    tables = problem_rows(matching("Euclidean", {(512, 512, 4096): 0}), matching("Euclidean", {(1, 1, 1): 1}))
    if route:
        tables["rows"][0]["predicate"] = route
    folder.mkdir(parents=True, exist_ok=True)
    root = {"solutions": [first, other], "library": {"type": "ProblemMap", "map": {OPERATION: tables}}}
    pack(folder / f"TensileLibrary_{architecture}.dat", root)
    return folder


def indices(folder, *calls, device="gfx90a:104", **options):
    return [pick and pick.global_index for pick in load(folder).select_calls(calls, device=device, **options)]


@pytest.mark.parametrize(
    ("predicate", "passes", "fails"),
    [
        ({"type": "BetaValue", "value": "1"}, "--beta 1", ""),
        ({"type": "CEqualsD"}, "", "--outofplace"),
        ({"type": "StrideAEqual", "index": 1, "value": 512}, "--lda 512", "--lda 520"),
        ({"type": "BufferStoreOffsetLimitCheck", "value": 256}, "--ldd 4194303", "--ldd 4194304"),
        ({"type": "DeterministicMode", "value": False}, "", "--atomics_not_allowed"),
        ({"type": "StridedBatched", "value": False}, "-f gemm_batched_ex", ""),
        ({"type": "Fp16AltImpl"}, "--flags 4", ""),
    ],
)
def test_a_compiled_predicate_tests_the_call(tmp_path, predicate, passes, fails):
    assert indices(compiled(tmp_path, [predicate]), f"{ROCBLAS} {passes}", f"{ROCBLAS} {fails}") == [0, 1]


@pytest.mark.parametrize(("architecture", "most_columns"), [("gfx90a", 4096), ("gfx942", 16384)])
def test_rocblas_has_its_default_workspace(tmp_path, architecture, most_columns):
    folder = compiled(tmp_path, sizes=SPLIT, task={"type": "WorkspaceCheck"}, architecture=architecture)
    calls = [f"{ROCBLAS} -n {most_columns}", f"{ROCBLAS} -n {most_columns + 1}", f"{ROCBLAS} --workspace 1024"]
    assert indices(folder, *calls, device=f"{architecture}:104") == [0, 1, 1]


def test_the_install_names_the_release_and_so_the_default_for_atomics(tmp_path, capsys):
    folder = compiled(tmp_path / "rocm/lib/rocblas/library", [{"type": "DeterministicMode", "value": False}])
    assert indices(folder, ROCBLAS) == [0]
    (tmp_path / "rocm/.info").mkdir()
    (tmp_path / "rocm/.info/version").write_text("7.1.1-38\n")
    assert indices(folder, ROCBLAS) + indices(folder, ROCBLAS, generation="6.4") == [1, 0]
    answer = json.loads(run(capsys, "select", folder, ROCBLAS, "--device", "gfx90a:104", "--atomics", "--json")[1])
    assert (answer["global_index"], answer["generation"]) == (0, "7.2")
    assert "the install is ROCm 7.1" in answer["explanation"]["release"][0]
    assert "other Origami models" in answer["explanation"]["release"][1]


def test_an_unknown_route_answers_only_on_request(tmp_path, capsys):
    folder = compiled(tmp_path, route={"type": "ExperimentalGrid"})
    assert indices(folder, ROCBLAS) == [1]
    words = "select", folder, "512x512x4096", "--device", "gfx90a:104", "--json", "--request"
    assert json.loads(run(capsys, *words, "ExperimentalGrid")[1])["global_index"] == 0
    assert "it has ExperimentalGrid" in run(capsys, *words, "Typo")[2]


def test_a_chip_id_chooses_tables(tmp_path, capsys):
    chips = {"type": "Or", "value": [{"type": "PciChipId", "value": 0x75A3}]}
    folder = compiled(tmp_path, route=chips, architecture="gfx950")
    assert [indices(folder, ROCBLAS, device=f"gfx950:256@{chip}") for chip in ("75a3", "75a0")] == [[0], [1]]
    assert "were read but not run" in run(capsys, "select", folder, ROCBLAS, "--device", "gfx950:256")[1]


def test_an_unknown_predicate_is_named_wherever_its_solution_is(tmp_path, capsys):
    folder = compiled(tmp_path / "library", [{"type": "MoonPhase", "value": 3}])
    assert load(folder).select_calls([ROCBLAS], device="gfx90a:104")[0].unchecked == ["MoonPhase"]
    (log := tmp_path / "calls.log").write_text(f"{ROCBLAS}\n")
    for words in (["select", folder, ROCBLAS], ["workload", log, folder]):
        assert "MoonPhase" in run(capsys, *words, "--device", "gfx90a:104")[1]
    assert "MoonPhase" in run(capsys, "check", folder)[1]


def test_files_that_differ_in_bias_types_are_one_table(tmp_path):
    for name, tile, size, types in (("a", 16, 512, [0]), ("b", 32, 1024, [4])):
        shapes = [Shape(size, size, size)]
        write_logic(tmp_path / f"{name}.yaml", tile, "GridBased", shapes, UseBias=1, BiasDataTypeList=types)
    calls = [f"{HIPBLASLT} {bias}" for bias in ("", "--bias_vector", "--bias_vector --bias_type f32_r")]
    picks = load(tmp_path).select_calls([*calls, f"{calls[1]} --bias_type bf16_r"], device="MI300X")
    assert [pick and pick.path.name for pick in picks] == ["a.yaml", "b.yaml", "a.yaml", None]


def test_a_source_file_derives_its_workspace_afresh(tmp_path, capsys):
    stale = solution(GlobalSplitU=4, GlobalSplitUAlgorithm="MultipleBuffer", WorkspaceCheck=[4, 0, 1])
    rows = [[[512, 512, 1, 4096], [0, 0.0]], [[512, 512, 1, 64], [1, 0.0]]]
    data = logic_data([stale, solution()], rows, problem={"HighPrecisionAccumulate": True})
    (path := tmp_path / "grid.yaml").write_bytes(dumped(data))
    answers = (run(capsys, "select", path, HIPBLASLT, "--workspace", room, "--json")[1] for room in ("4M", "4194303"))
    assert [json.loads(answer)["solution"] for answer in answers] == [0, 1]


def test_a_pasted_command_is_read_whole_or_its_fault_is_named(tmp_path, capsys):
    pasted = (
        "HIP_VISIBLE_DEVICES=1 /opt/rocm/bin/hipblaslt-bench -m 512 -n 64 \\\n -k 4096 --transA T -r bf16_r --splitk 2"
    )
    status, out, error = run(capsys, "select", GRID_SAMPLE, pasted)
    assert (status, out.partition(":")[0], "--splitk" in error) == (0, "512x64x4096", True)
    assert "never asks it about f16 NN" in run(capsys, "select", GRID_SAMPLE, HIPBLASLT)[2]
    with pytest.raises(InputError, match="axpy is not a GEMM"):
        indices(compiled(tmp_path), "rocblas-bench -f axpy -n 8")


def test_atomics_can_be_turned_off(tmp_path, capsys):
    folder = compiled(tmp_path, [{"type": "DeterministicMode", "value": False}])
    answer = run(capsys, "select", folder, ROCBLAS, "--device", "gfx90a:104", "--no-atomics", "--json")[1]
    assert json.loads(answer)["global_index"] == 1
