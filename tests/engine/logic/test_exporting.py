import csv
import io
import json
import shlex
from pathlib import Path

import pytest
import yaml
from amd_client import options_of

from gemmscope.engine import InputError, Shape, load
from gemmscope.engine.exports import EXPORT_FORMATS
from gemmscope.engine.readers import parse
from support import GRID_SAMPLE, NEAREST_SAMPLE, dumped, logic, logic_data, solution

SHAPES = [Shape(6144, 64, 4096), Shape(100, 3000, 777, 2), Shape(6000, 64, 4096)]


def picks(document, shapes=SHAPES):
    return [document.selector().choice(document.select(shape).solution, shape) for shape in shapes]


def exported(name, choices):
    return EXPORT_FORMATS[name].text(choices)


@pytest.mark.parametrize("path", [GRID_SAMPLE, NEAREST_SAMPLE])
def test_logic_export_gives_each_shape_the_same_parameters(path):
    source = load(path)
    small = parse(exported("logic", picks(source)).encode())
    assert (small.header, small.problems(), len(small.rows)) == (source.header, [], 3)
    assert len(small.solutions) == len({source.select(shape).solution for shape in SHAPES})
    for shape in SHAPES:
        pick = small.select(shape)
        assert pick.parameters == source.select(shape).parameters | {"SolutionIndex": pick.solution}


def test_only_a_measured_size_keeps_its_score():
    source = load(GRID_SAMPLE)
    rows = parse(exported("logic", picks(source)).encode()).to_data()[7]
    scores = {tuple(key): score for key, (_, score) in rows}
    assert scores[6144, 64, 1, 4096] == source.to_data()[7][source.select(SHAPES[0]).row][1][1] > 0
    assert scores[6000, 64, 1, 4096] == 0


def test_spelling_is_kept_defaults_are_merged_and_aliases_are_written_out():
    shared = [16, 16, 1]
    data = [*logic_data([solution(A=shared, B=shared, Odd="X")], None, "Prediction"), {"StaggerU": 8}]
    source = parse(dumped(data).replace(b"X", b"['4', 010, 1.0e5, TRUE, \"x\", .inf, ~]"))
    text = exported("logic", [source.selector().choice(0, SHAPES[0])])
    assert "['4', 010, 1.0e5, TRUE, \"x\", .inf, ~]" in text
    assert "StaggerU: 8" in text
    assert "*" not in text
    assert parse(text.encode()).select(SHAPES[0]).solution == 0


def test_exports_that_would_be_wrong_are_refused():
    grid = load(GRID_SAMPLE)
    with pytest.raises(InputError, match="differ in architecture"):
        exported("logic", picks(grid) + picks(load(NEAREST_SAMPLE)))
    with pytest.raises(InputError, match="two solutions"):
        exported("logic", [grid.selector().choice(number, SHAPES[0]) for number in (0, 1)])
    with pytest.raises(InputError, match="cannot run"):
        logic([solution(AssertFree0ElementMultiple=8)], []).selector().choice(0, Shape(7, 8, 8))


def test_tuning_config_holds_inputs_only():
    document = load(GRID_SAMPLE)
    (problem, group), *_ = yaml.safe_load(exported("tuning", picks(document, SHAPES[:1])))["BenchmarkProblems"]
    forks = {name: values for fork in group["ForkParameters"] for name, values in fork.items()}
    chosen = document.select(SHAPES[0]).parameters
    assert forks["MatrixInstruction"] == [chosen["MIBlock"][:5] + chosen["MIWaveTile"] + chosen["MIWaveGroup"]]
    assert not forks.keys() & {"MacroTile0", "NumThreads", "SolutionIndex", "_GlobalAccumulation"}
    assert group["BenchmarkFinalParameters"] == [{"ProblemSizes": [{"Exact": [6144, 64, 1, 4096]}]}]
    assert problem["TransposeA"] is True


@pytest.mark.parametrize(
    ("path", "rotation"), [(GRID_SAMPLE, {"RotatingBufferSize": 512}), (NEAREST_SAMPLE, {"FlushMemorySize": 2**29})]
)
def test_a_tuning_config_rotates_warms_up_and_repeats(path, rotation):
    settings = yaml.safe_load(exported("tuning", picks(load(path), [Shape(512, 512, 512)])))["GlobalParameters"]
    assert settings.items() >= (rotation | {"NumWarmups": 20}).items()
    assert settings["EnqueuesPerSync"] * 3 * 512 * 512 * 2 > 256 << 20


@pytest.mark.parametrize("width", [4, 16])
def test_a_store_width_that_tensile_only_derives_is_left_out(width):
    document = logic([solution(StoreVectorWidth=width)], [[[8, 8, 1, 8], [0, 0.0]]])
    assert ("StoreVectorWidth" in exported("tuning", picks(document, SHAPES[:1]))) == (width == 4)


@pytest.mark.parametrize(("client", "transpose"), [("hipblaslt-bench", "--transA"), ("rocblas-bench", "--transposeA")])
def test_command_lines_are_only_commands(client, transpose):
    document = parse(GRID_SAMPLE.read_bytes(), Path("x\nrm -rf $HOME\n.yaml"))
    (line,) = [line for line in exported(client, picks(document, SHAPES[1:2])).splitlines() if line[:1] not in "#"]
    program, *words = shlex.split(line)
    options = options_of(client, words)
    assert program == client
    wanted = {"-m": "100", "--lda": "777", "--ldc": "100", "--batch_count": "2", transpose: "T", "--a_type": "bf16_r"}
    assert options.items() >= wanted.items()
    assert "--solution_index" not in words


def test_names_stay_text_in_csv_and_json():
    choices = picks(logic([solution(SolutionNameMin='=HYPERLINK("x"),y')], [[[8, 8, 1, 8], [0, 0.0]]]))
    assert next(csv.DictReader(io.StringIO(exported("csv", choices))))["name"] == '\'=HYPERLINK("x"),y'
    assert json.loads(exported("json", choices))[0]["parameters"]["SolutionNameMin"] == '=HYPERLINK("x"),y'


def test_chosen_rows_are_copied_whole():
    rows = [[[3, 4, 9, -1, 1, 1, 8, 64], [0, 2.5]]]
    source = logic([solution()], rows, "Range")
    assert parse(exported("logic", [source.selector().row_choice(0)]).encode()).to_data()[7] == rows


def test_a_pick_of_the_2024_search_survives_export():
    selector, shapes = load(GRID_SAMPLE).selector("2024"), [Shape(4096, 64, 4096), Shape(1024, 64, 4096, 16)]
    small = parse(
        exported("logic", [selector.choice(selector.pick(shape).solution, shape) for shape in shapes]).encode()
    )
    assert [small.select(shape, generation="2024").name for shape in shapes] == [
        selector.pick(shape).name for shape in shapes
    ]
