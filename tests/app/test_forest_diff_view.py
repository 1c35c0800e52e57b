from gemmscope.app.window.comparing import compare_with_older
from gemmscope.engine import Shape
from gemmscope.widgets.diff.view import DiffView
from support import dumped, logic_data, solution


def forest(threshold):
    node = {"featureIdx": 0, "threshold": threshold, "nextIdxLTE": -2, "nextIdxGT": -1}
    trees = [{"solution": 0, "tree": [node]}]
    region = {"region": [], "features": [{"type": "FreeSizeA"}], "trees": trees, "fallback": 1}
    data = {"ArchitectureName": "gfx90a", "ProblemType": logic_data([], [])[4], "LibraryType": "DecisionTree"}
    return dumped(data | {"Solutions": [solution(DepthU=16), solution(DepthU=32)], "Library": [region]})


def test_the_window_lists_the_region_of_a_changed_threshold(window, settle, answer_dialog, tmp_path):
    for name, threshold in (("old", 8.0), ("new", 16.0)):
        (tmp_path / f"{name}.yaml").write_bytes(forest(threshold))
    window.tabs.open(tmp_path / "new.yaml")
    settle()
    answer_dialog(tmp_path / "old.yaml")
    compare_with_older(window.tabs)
    settle()
    view = window.view
    assert isinstance(view, DiffView)
    model = view.changes.view.model()
    cells = [model.index(0, column).data() for column in range(4)]
    assert cells == ["kernel changed", "9 ≤ M ≤ 16", "#1 64×64×32", "#0 64×64×16"]
    assert (window.context.shape, set(view.pictures())) == (Shape(9, 1, 1), {"map"})
