"""Small files of our own, built for one test at a time."""

import sys
from pathlib import Path

import pytest
import yaml

from gemmscope.app.cli import main
from gemmscope.engine import Shape
from gemmscope.engine.domain.gemm import Gemm, Schedule
from gemmscope.engine.readers import parse
from gemmscope.resources import SAMPLES

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
GRID_SAMPLE = SAMPLES / "synthetic-gfx942-bf16-TN.yaml"
NEAREST_SAMPLE = SAMPLES / "synthetic-gfx90a-f32-NN.yaml"
TREE_SAMPLE = SAMPLES / "synthetic-mali.mlgo"
SPARSE_SAMPLE = SAMPLES / "synthetic-encodings.mlir"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the shared corpus is not beside this checkout")


COMMAND = [sys.executable, "-P", "-m", "gemmscope.app.cli"]
AWKWARD_SIZES = [1, 2, 7, 15, 16, 17, 31, 33, 64, 65, 97, 130]


def run(capsys, *arguments):
    status = main(list(map(str, arguments)))
    return status, *capsys.readouterr()


def random_gemm(draw, data_type=None):
    shape = Shape(*draw.choices(AWKWARD_SIZES, k=3), draw.choice([1, 1, 3]))
    data_type = data_type or draw.choice(["f32", "f32", "f32", "f64", "f16", "bf16", "i8"])
    return Gemm(shape, draw.random() < 0.5, draw.random() < 0.5, data_type, draw.choice(["row", "column"]))


def random_schedule(draw):
    tiles = draw.choices([4, 16, 24, 48, 64], k=2)
    waves = [tile // draw.choice([1, 2, 4]) for tile in tiles]
    order = draw.choice([1, 2, 5]), draw.choice([1, 2, 8]), draw.choice("mn")
    return Schedule(*tiles, draw.choice([1, 8, 20, 64]), *waves, *order)


def solution(**parameters):
    return {"DepthU": 32, "MacroTile0": 64, "MacroTile1": 64} | parameters


def logic_data(solutions, rows, kind="GridBased", *, dialect="lite", problem=None, architecture="gfx942"):
    problem = {"DataType": 4, "DestDataType": 4, "TransposeA": False, "TransposeB": False} | (problem or {})
    head = [{"MinimumRequiredVersion": "4.33.0"}, "test", architecture, ["Device 0049"], problem]
    tail = [kind] if dialect == "lite" else [None, kind]
    return [*head, solutions, [2, 3, 0, 1], rows, None, None, "DeviceEfficiency", *tail]


def dumped(data, **options):
    return yaml.dump(data, Dumper=yaml.CSafeDumper, **{"default_flow_style": None} | options).encode()


def logic(*arguments, **options):
    return parse(dumped(logic_data(*arguments, **options)))


FEATURE_RANGES = {"m": 12, "n": 12, "k": 12, "b": 4, "r_mn": 4, "r_mk": 4, "r_nk": 4, "r_mnk": 12, "workload": 16}


def mlgo(nodes, kind="gemm-type", ip="g77", data_type="f32"):
    """A file of one tree, from the lines of its nodes."""
    return (
        "<header>\ngemm-version, [1,2,1]\nip-type, gpu\n</header>\n<heuristics-table>\n"
        f"0, {ip}, 9, {data_type}, best-performance, static, {kind}, [m,n,k,b]\n"
        "</heuristics-table>\n<heuristic, 0>\n" + "".join(f"{node}\n" for node in nodes) + "</heuristic>\n"
    ).encode()


def random_tree(draw, branches, *, chain=False):
    """A reshaped-only-rhs tree, balanced or one long chain."""
    kind, nodes = "gemm-config-reshaped-only-rhs", []
    for at in range(2 * branches + 1):
        if (at % 2 == 0 and at < 2 * branches) if chain else at < branches:
            feature = "m" if chain else draw.choice(list(FEATURE_RANGES))
            threshold = 2 ** draw.uniform(-4 * feature.startswith("r_"), FEATURE_RANGES[feature])
            test = "<=" if chain else draw.choice(["<", "<=", "<=", ">", ">=", "=="])
            threshold = at // 2 + 1 if chain else round(threshold, draw.choice([0, 0, 3]))
            first = at + 1 if chain else 2 * at + 1
            nodes.append(f"b, {at}, var, {feature}, {test}, num, {threshold:.3f}, {first}, {first + 1}")
        else:
            nodes.append(f"l, {at}, {kind}, [{draw.choice([1, 4])},{draw.choice([2, 4])},4,1,1,1,0]")
    return mlgo(nodes, kind)
