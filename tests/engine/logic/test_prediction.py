"""Prediction tables, against a literal reference that prices one solution for one shape at a time."""

import json
import lzma
import math
import random
import sys
from dataclasses import replace

import numpy as np
import pytest
from libraries import compiled_solution, pack, problem_rows

from gemmscope.engine import InputError, Shape, load
from gemmscope.engine.domain.devices import Device, find_device
from gemmscope.engine.domain.shape import Sizes
from support import SHARED, dumped, logic, logic_data, needs_shared, run, solution

BF16_TN = {"DataType": 7, "DestDataType": 7, "TransposeA": True, "TransposeB": False}
BF16_TN |= {"ComputeDataType": 0, "HighPrecisionAccumulate": True}
BARRED = sys.float_info.max
TILE = ("MacroTile0", "MacroTile1", "DepthU")


def kernel(m, n, depth, **parameters):
    return solution(MacroTile0=m, MacroTile1=n, DepthU=depth, MatrixInstruction=[16, 16, 32, 1]) | parameters


def table(solutions, architecture="gfx950", problem=BF16_TN):
    return logic(solutions, None, "Prediction", problem=problem, architecture=architecture)


def up(a, b):
    return -(-a // b)


def reference_latency(each, shape, is_2026):
    """For bf16 TN on MI350X with a 16×16×32 instruction. None is for a solution that leaves the list."""
    (tm, tn, tk), (m, n, k, batch) = (each[name] for name in TILE), (shape.m, shape.n, shape.k, shape.batch)
    if (tm + tn) * tk * 2 > 163840:
        return None
    aligned, hint_a, hint_b = k % 64 == 0 and tk % 64 == 0, each["NonTemporalA"], each["NonTemporalB"]
    if aligned and m <= 2 * tm and n // m > 5:
        suits = hint_b == 4
    elif aligned and n <= 2 * tn and m // n > 5:
        suits = hint_a == 4
    else:
        suits = hint_a == hint_b == 0
    is_small = m <= 256 and n <= 256 and k < 1024 and batch != 1 and (tm < m or tn < n)
    if is_small or (not suits and (is_2026 or batch == 1)):
        return None if is_2026 else BARRED
    gm, gn, depths = up(m, tm), up(n, tn), up(k, tk)
    tiles = gm * gn * batch
    if depths >= 64 and tiles <= 64:
        split = min(256 // tiles, depths // 8)
    else:
        split = next((s for s in (16, 12, 8, 6, 4, 3, 2) if tiles * s <= 256 and depths // s >= 8), 1)
    busy, band = min(tiles * split, 256), 1 if is_2026 and batch > 1 else 6
    share, pad = min(0.008 * busy, 1), gm * tm * gn * tn * depths * tk / (m * n * k)

    def block(x, y):
        return (gm, min(y + x // gm * band, gn)) if x > gm else (x, min(y, gn))

    def size(x, y):
        return (x * tm + y * tn) * tk * 2

    def hit(x, y):
        return 1 - (x * tm + y * tn) / (x * y * (tm + tn))

    width = min(band, gn)
    x, y = block(up(up(up(min(gm * gn, 256), split * batch if is_2026 else split), 8), width), width)
    while size(x, y) > 2**22 and x * y > 1:
        x, y = (x - 1, y) if x >= y else (x, y - 1)
    l2_hit = min(hit(x, y), 0.1 if size(gm, gn) > 2**32 else hit(gm, gn)) or 0.5
    mall = block(up(busy, band), width)
    loads = (tm + tn) * up(tk, 64) * 128 * busy
    least = size(*mall) * (min(batch, max(busy / (gm * gn), 1)) if is_2026 else batch)
    outer = 6e9 / 1.9e6 * share
    memory = max(
        loads / (17e9 / 2.2e6 * busy / 256),
        max((1 - l2_hit) * loads, least) / (7e9 * 1.21875121875121875122 / (1.5 * 1.9e6) * share),
        max((1 - hit(*mall)) * (1 - l2_hit) * loads, least) / outer + 200,
    )
    compute, out = 4 * up(tm, 16) * up(tn, 16) * up(tk, 32), up(tm, 64) * 128 * tn
    decay = 0.95 ** min(max(each["CUOccupancy"], 1), up(tiles * split, 256))
    loop = (max(compute, memory) * pad + 500) * max(up(up(k, split), tk) - 1, 1)
    store = (busy // split * out / outer + compute * pad) * decay
    join = gm * gn * split * out / outer + tm * tn * split / 64 + 10000 if split > 1 else 0
    bias = 10 if not is_2026 and (tm, tn, tk) == (64, 32, 32) else 1
    return (loop + 1.5 * memory * pad * decay + 2 * (store + join + 50000 * (k % tk) / k) + 1) * up(tiles, 256) * bias


@pytest.mark.parametrize("generation", ["7.2", "2026"])
def test_latencies_equal_the_reference_and_picks_are_the_first_usable(generation):
    draw = random.Random(1)
    solutions = [
        kernel(
            *draw.choices([16, 32, 64, 96, 256], k=2),
            draw.choice([32, 64, 256, 512]),
            CUOccupancy=draw.choice([-1, 2, 4]),
            NonTemporalA=draw.choice([0, 0, 4]),
            NonTemporalB=draw.choice([0, 0, 4]),
            AssertFree0ElementMultiple=draw.choice([1, 8]),
            WorkGroupMapping=place,
        )
        for place in range(60)
    ]
    sizes = [1, 7, 64, 100, 256, 1000, 4096, 20_001, 65_536]
    shapes = [Shape(*draw.choices(sizes, k=3), draw.choice([1, 1, 12])) for _ in range(150)]
    document, options = table(solutions), {"generation": generation, "device": "MI350X"}
    picks = document.select_many(**Sizes.stack(shapes)._asdict(), **options)
    for shape, pick in zip(shapes, picks, strict=True):
        ranked = document.rank(shape, **options)
        expected = {at: reference_latency(each, shape, generation == "2026") for at, each in enumerate(solutions)}
        assert dict(ranked) == pytest.approx({at: cycles for at, cycles in expected.items() if cycles}, rel=1e-9)
        usable = (at for at, _ in ranked if shape.m % solutions[at]["AssertFree0ElementMultiple"] == 0)
        assert pick == next(usable, -1)
        assert document.explain(shape, **options).kernel == (None if pick < 0 else pick)


@needs_shared
def test_latencies_equal_upstreams_on_every_architecture():
    for line in lzma.decompress((SHARED / "corpus/prediction/latencies.jsonl.xz").read_bytes()).splitlines():
        case = json.loads(line)
        gpu, gemm, config = case["device"], case["problem"], case["config"]
        clocks = gpu["clock_khz"] // 1000, gpu["memory_clock_khz"] // 1000
        device = Device("Lab", gpu["arch"], gpu["cu"], {}, None, "", "", *clocks, gpu["lds"], gpu["l2"])
        keys = {"DataTypeA": "a", "DataTypeB": "b", "DestDataType": "output", "DataType": "math"}
        keys |= {"TransposeA": "transpose_a", "TransposeB": "transpose_b"}
        only = kernel(
            *config["tile"],
            MatrixInstruction=config["instruction"],
            CUOccupancy=config["occupancy"],
            NonTemporalA=config["non_temporal_a"],
            NonTemporalB=config["non_temporal_b"],
            UseCustomMainLoopSchedule=int(config["cms"]),
        )
        document = table([only], gpu["arch"], {key: gemm[name] for key, name in keys.items()})
        for generation in case.keys() & {"7.2", "2026"}:
            ranked = document.rank(Shape(gemm["m"], gemm["n"], gemm["k"], gemm["batch"]), generation, device)
            if isinstance(expected := case[generation], str):
                assert ranked == ([(0, BARRED)] if (generation, expected) == ("7.2", "barred") else []), case
            else:
                assert math.isclose(ranked[0][1], expected, rel_tol=1e-9), case


def test_only_2026_reaches_a_later_twin():
    document = table([kernel(64, 64, 64, AssertFree0ElementMultiple=2), kernel(64, 64, 64)])
    assert document.select(Shape(63, 64, 64), generation="7.2") is None
    assert document.select(Shape(63, 64, 64), generation="2026").solution == 1


def test_the_explanation_names_the_assumed_device_the_bound_and_the_runner_ups_loss():
    text = str(table([kernel(32, 32, 64), kernel(256, 256, 64)]).explain(Shape(8192, 8192, 8192)))
    for words in (
        "solution #1",
        "MI355X, which is assumed",
        "K loop is bound by L2; compute needs 86% as long",
        "% above the pick's",
    ):
        assert words in text
    assert "cycles" not in text


@pytest.mark.parametrize(
    ("architecture", "generation", "words"),
    [
        ("gfx950", "6.4", "ROCm 6.4 has no Prediction tables"),
        ("gfx950", "2024", "has no Prediction tables"),
        ("gfx1201", "7.2", "clock, memory clock and LDS size of RX 9070 XT"),
        ("gfx1200", "2026", "does not know gfx1200"),
    ],
)
def test_it_says_why_there_is_no_answer(architecture, generation, words):
    document, shape = table([kernel(64, 64, 64)], architecture), Shape(64, 64, 64)
    assert document.select(shape, generation=generation) is None
    assert words in document.explain(shape, generation).headline
    with pytest.raises(InputError, match=words):
        document.rank(shape, generation)


def test_sizes_that_overflow_upstream_are_refused():
    document, shape = table([kernel(16, 16, 64)]), Shape(2**20, 2**20, 64)
    assert document.select(shape) is None
    assert "too large" in str(document.explain(shape))
    selector = document.selector()
    assert "overflow" in selector.assess(selector.gemm_type, Sizes.of(shape)).sources[0]


def test_a_solution_that_is_too_big_or_has_no_tile_leaves_the_list():
    document, shape = table([{"DepthU": 64}, kernel(256, 256, 64)]), Shape(512, 512, 512)
    assert [at for at, _ in document.rank(shape)] == [1]
    assert document.select(shape, device=replace(find_device("MI350X"), lds_bytes=1024)) is None


def test_every_colouring_shows_the_picks():
    selector = table([kernel(32, 32, 64), kernel(256, 256, 64)]).selector()
    sizes = Sizes.stack([Shape(32, 32, 64), Shape(8192, 8192, 8192)])
    assert all(np.array_equal(selector.paint(sizes, name)[0], [0, 1]) for name in selector.colourings())


def write(path, *solutions):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(dumped(logic_data(list(solutions), None, "Prediction", problem=BF16_TN, architecture="gfx950")))
    return path


def test_sibling_files_are_ranked_together(tmp_path):
    write(tmp_path / "Origami/Cijk.yaml", kernel(64, 64, 64))
    write(tmp_path / "Origami/Origami_nta4/Cijk.yaml", kernel(64, 64, 64, NonTemporalA=4))
    command = "hipblaslt-bench -m {} -n 64 -k 4096 --transA T --transB N -r bf16_r --compute_type f32_r"
    picks = load(tmp_path).select_calls([command.format(64), command.format(8192)], device="MI350X")
    assert [pick.path.parent.name for pick in picks] == ["Origami", "Origami_nta4"]


def test_a_diff_finds_the_workload_rows_whose_pick_changes(tmp_path, capsys):
    old = write(tmp_path / "old.yaml", kernel(32, 32, 64))
    new = write(tmp_path / "new.yaml", kernel(32, 32, 64), kernel(256, 256, 64))
    (shapes := tmp_path / "shapes.csv").write_text("m,n,k\n32,32,64\n8192,8192,8192\n")
    text = run(capsys, "diff", old, new, "--workload", shapes)[1]
    assert ("8192x8192x8192" in text, "32x32x64" in text) == (True, False)
    assert "#1 256×256×64" in run(capsys, "workload", shapes, new)[1]


@pytest.mark.parametrize(("architecture", "name", "code"), [("gfx950", "Float8", 15), ("gfx942", "Float8_fnuz", 11)])
@pytest.mark.parametrize("generation", ["7.2", "2026"])
def test_a_compiled_table_ranks_as_its_source_does(tmp_path, architecture, name, code, generation):
    tiles, shape = [32, 128, 256], Shape(8192, 4096, 1024)
    solutions = [compiled_solution(10 + at, tile, name, useBias=0) for at, tile in enumerate(tiles)]
    for each in solutions:
        each["sizeMapping"] |= {"matrixInstruction": [16, 16, 32, 1], "CUOccupancy": 3}
    library = problem_rows({"type": "Prediction", "table": [10, 11, 12]}, predicate={"type": "FreeSizeMatching"})
    compiled = load(pack(tmp_path / f"TensileLibrary_{architecture}.dat", {"solutions": solutions, "library": library}))
    [own] = compiled.tables(compiled.members[0])
    source = table(
        [kernel(tile, 64, 32, CUOccupancy=3) for tile in tiles], architecture, {"DataType": code, "DestDataType": code}
    )
    assert own.rank(shape, generation) == source.rank(shape, generation) != []
