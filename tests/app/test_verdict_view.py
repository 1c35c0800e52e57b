import pytest

from gemmscope.engine import Shape
from gemmscope.engine.logic.advising.selector import LOSS
from support import GRID_SAMPLE


@pytest.fixture
def path():
    return GRID_SAMPLE


def cells(table, row):
    return {each.name: each.text(row) for each in table.table_model.columns}


def test_the_verdict_and_the_ratings_follow_the_shape(window, view, settle):
    assert "Estimated" in view.explanation.toPlainText()
    for shape in (Shape(500, 60, 1000), Shape(4096, 4096, 4096)):
        window.context.set_shape(shape)
        settle()
        verdict = view.selector.verdict(shape)
        assert view.explanation.toPlainText().splitlines()[2:6] == verdict.lines
        shown = cells(view.solutions.view, view.selected[0])
        assert float(shown["Estimated µs"]) == pytest.approx(verdict.facts["pick"]["seconds"] * 1e6, abs=0.06)
        assert shown["Usable"] == "yes"
        assert view.solutions.view.selected_rows().tolist() == view.selected


def test_the_map_is_coloured_by_loss(view, settle):
    view.map.set_view((None, None), LOSS)
    settle()
    layer = view.map.canvas.shape_map.layer
    assert (layer.values > layer.low).any()
    assert (layer.values < layer.low).any()


def test_a_benchmark_shows_the_estimate_above_and_beside_the_stand_in(window, view, settle):
    window.context.set_shape(Shape(64, 64, 64))
    settle()
    window.benchmarks.run(view.benchmarks())
    settle()
    ours, numpy = (cells(window.benchmarks.view, row) for row in range(2))
    assert "stand-in" in ours["Timed"]
    assert "±" in ours["GPU estimate"]
    assert f"estimated {ours['GPU estimate']}" in window.benchmarks.headline.text()
    assert numpy["GPU estimate"] == ""
