"""Sweeps whose stored cells are noisy or damaged."""

import json
import sqlite3
import struct
from contextlib import closing

import pytest

from gemmscope.engine import Shape
from gemmscope.engine.bench.discovery import find_device
from gemmscope.engine.domain.gemm import Operation
from gemmscope.engine.domain.recipes import parse_recipe
from gemmscope.engine.domain.timing import Roof, Timing
from gemmscope.engine.plumbing.child import outcome_of
from gemmscope.engine.sweep.plan import Cell, Progress, Sweep
from gemmscope.engine.sweep.store import Store
from support import run

SHAPE = Shape(8, 8, 8)
SAMPLES = {
    "native:1,2,2": (0.99, 1, 1.01),
    "native:2,2,2": (0.995, 1.005, 1.015),
    "native:4,2,2": (1.1, 20, 90),
    "native:8,2,2": (1.99, 2, 2.01),
}


@pytest.fixture(scope="module")
def device():
    return outcome_of(find_device("cpu", Operation()))


@pytest.fixture(autouse=True)
def stored(own_home, device):
    """The fastest, a tie, a current pick that a busy machine disturbed, and one that is clearly slower."""
    recipes = {parse_recipe(text): text for text in SAMPLES}
    sweep = Sweep("Test", device, Operation(), {SHAPE: 1}, recipes, picks={SHAPE: parse_recipe("native:4,2,2")})
    cells = [
        Cell(SHAPE, recipe, Timing(text, "made up", SHAPE.flops, SAMPLES[text]), is_final=True)
        for recipe, text in recipes.items()
    ]
    Store().begin(sweep)
    Store().add(sweep, Progress(tuple(cells), roof=Roof(1, 1)))


def cells_of(capsys, *arguments):
    status, out, error = run(capsys, "tune", *arguments, "--json")
    assert status == 0, error
    return json.loads(out)["cells"]


def execute(statement, *values):
    with closing(sqlite3.connect(Store().path)) as database, database:
        return database.execute(statement, values).fetchall()


def test_a_noisy_cell_is_no_tie_and_keeps_its_ratio(capsys):
    cells = cells_of(capsys, "--stored", 1)
    assert [cell["verdict"] for cell in cells] == ["fastest", "tie", "noisy", ""]
    assert [cell["speed_ratio"] for cell in cells] == pytest.approx([1, 1 / 1.005, 0.05, 0.5])
    out = " ".join(run(capsys, "tune", "--stored", 1)[1].split())
    assert "(tied with 1 other, too noisy to tell from 1 other)" in out
    assert "0.05× that speed (noisy)" in out


def test_a_noisy_cell_is_measured_again_beside_the_fastest_and_only_once(capsys):
    cells = cells_of(capsys, "--resume", 1)
    assert [cell.get("measured_again") for cell in cells] == [True, None, True, None]
    assert cells[2]["median_s"] < 1
    assert cells_of(capsys, "--resume", 1) == cells


@pytest.mark.parametrize(
    ("column", "value"),
    [
        *(("facts", text) for text in ("{", "[1]", None, b"\xff", "[" * 10**5, '{"index": "x"}', '{"origin": {}}')),
        *(("samples", data) for data in ("text", None, b"", b"abc", bytes(8), struct.pack("<d", float("nan")))),
        ("detail", None),
        ("error", b"\xff"),
        ("is_final", "yes"),
    ],
    ids=lambda value: repr(value)[:16],
)
def test_a_damaged_cell_is_named_and_costs_no_other(capsys, column, value):
    execute(f"UPDATE cells SET {column} = ? WHERE kernel = 'native:8,2,2'", value)
    assert [cell["state"] for cell in cells_of(capsys, "--stored", 1)] == ["final"] * 3 + ["failed"]
    out = " ".join(run(capsys, "tune", "--stored", 1)[1].split())
    assert "8x8x8 native 8×2×2: the stored cell is damaged" in out
    assert f"'{column}'" in out


def test_a_damaged_cell_can_be_measured_again(capsys):
    execute("UPDATE cells SET facts = '{'")
    assert not any(cell["error"] for cell in cells_of(capsys, "--resume", 1, "--redo", "failed"))


def test_a_cell_of_no_known_kernel_is_refused_by_name(capsys):
    execute("UPDATE cells SET kernel = 'what' WHERE kernel = 'native:8,2,2'")
    status, _, error = run(capsys, "tune", "--stored", 1)
    assert status == 2
    assert "results.sqlite: a stored cell for 8x8x8 is damaged: 'what'" in error


def test_a_damaged_date_or_roof_hides_no_cell(capsys):
    execute("UPDATE sweeps SET started = 'then'")
    execute("UPDATE setups SET peak_gflops = 'high'")
    assert "damaged" in run(capsys, "tune", "--list")[1]
    assert run(capsys, "tune", "--stored", 1)[0] == 0


def spoilt(data):
    """Copies of JSON data, each with one value replaced by one of another type."""
    yield [[]] if isinstance(data, dict) else {"x": None}
    if isinstance(data, dict):
        yield from (data | {key: other} for key, value in data.items() for other in spoilt(value))
    elif isinstance(data, list):
        yield from ([*data[:at], other, *data[at + 1 :]] for at, value in enumerate(data) for other in spoilt(value))


def test_any_wrong_type_in_a_plan_is_refused_by_the_sweeps_number(capsys):
    [(plan,)] = execute("SELECT plan FROM sweeps")
    for text in ["{", None, *map(json.dumps, spoilt(json.loads(plan)))]:
        execute("UPDATE sweeps SET plan = ?", text)
        status, _, error = run(capsys, "tune", "--stored", 1)
        assert (status, "sweep 1 is damaged" in error) == (2, True), text
