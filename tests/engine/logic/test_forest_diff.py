import copy
import json
import lzma
import random
import re

import numpy as np
import pytest

from gemmscope.engine.diff.document import compare
from gemmscope.engine.readers import parse
from support import SHARED, dumped, logic_data, needs_shared, run, solution

SOLUTIONS = [solution(DepthU=depth) for depth in (16, 32, 64)]
FEATURES = [{"type": "FreeSizeA"}, {"type": "FreeSizeB"}, {"type": "Tile0Granularity", "value": 1 / 64}]


def node(feature, threshold, at_most=-2, above=-1):
    return {"featureIdx": feature, "threshold": threshold, "nextIdxLTE": at_most, "nextIdxGT": above}


def region(*trees, bounds=(), fallback=2):
    trees = [{"solution": position, "tree": nodes} for position, nodes in trees]
    return {"region": list(bounds), "features": FEATURES, "trees": trees, "fallback": fallback}


def within(low, end):
    return [{"type": "SizeInRange", "index": 0, "value": {"min": low, "max": end}}]


def forest(*regions, solutions=SOLUTIONS):
    data = {"ArchitectureName": "gfx90a", "ProblemType": logic_data([], [])[4], "LibraryType": "DecisionTree"}
    return parse(dumped(data | {"Solutions": solutions, "Library": list(regions)}))


def listed(old, new):
    return [(each.subject, each.before[:2], each.after[:2]) for each in compare(old, new).files[0].changes]


def test_a_changed_threshold_is_a_region_in_every_form(tmp_path, capsys):
    paths = tmp_path / "old.yaml", tmp_path / "new.yaml"
    for path, threshold in zip(paths, (8.5, 16.0), strict=True):
        path.write_bytes(forest(region((0, [node(0, threshold)]))).to_bytes())
    status, text, _ = run(capsys, "diff", *paths)
    assert (status, "header changed" in text, "1 region changed" in text) == (1, False, True)
    assert "kernel changed 9 ≤ M ≤ 16: #2 64×64×64 → #0 64×64×16 (such as 9x1x1)" in text
    assert "| ` 9 ≤ M ≤ 16 ` | ` #2 64×64×64 ` | ` #0 64×64×16 ` |" in run(capsys, "diff", *paths, "--markdown")[1]
    (file,) = json.loads(run(capsys, "diff", *paths, "--json")[1])["files"]
    assert (file["regions_changed"], file["changes"][0]["subject"]) == (1, "9 ≤ M ≤ 16")


def test_an_earlier_tree_takes_its_share_of_the_region():
    old, new = (forest(region((1, [node(1, 4)]), (0, [node(0, threshold)]))) for threshold in (8, 16))
    assert listed(old, new) == [("9 ≤ M ≤ 16, N ≥ 5", "#2", "#0")]


def test_a_change_behind_a_solution_that_cannot_run_every_shape_counts():
    solutions = [SOLUTIONS[0], solution(AssertFree0ElementMultiple=2), SOLUTIONS[2]]
    old, new = (forest(region((1, [node(0, 99)]), (0, [node(0, at)])), solutions=solutions) for at in (8, 16))
    (change,) = compare(old, new).files[0].changes
    assert (change.subject, change.note) == ("9 ≤ M ≤ 16", "only some of these shapes, such as 9x1x1")


def test_a_change_behind_a_solution_that_always_answers_is_no_difference():
    solutions = [solution(StaggerU=each) for each in range(3)]
    old, new = (forest(region((1, [node(0, 99)]), (0, [node(0, at)])), solutions=solutions) for at in (8, 16))
    assert not compare(old, new).differs


def test_derived_features_bounds_and_fallbacks_have_regions():
    old, new = (forest(region((0, [node(2, threshold)]))) for threshold in (0.5, 0.75))
    assert listed(old, new) == [("0.5 < Tile0Granularity(1/64) ≤ 0.75", "#2", "#0")]
    old, new = (forest(region(bounds=within(1, end), fallback=0), region(fallback=1)) for end in (64, 128))
    assert listed(old, new) == [("64 ≤ M ≤ 127", "#1", "#0")]
    old, new = (forest(region((0, [node(0, 8)]), fallback=fallback)) for fallback in (1, 2))
    assert listed(old, new) == [("M ≥ 9", "#1", "#2")]


def test_a_region_in_which_no_shape_was_found_is_still_a_difference():
    old, new = (forest(region((0, [node(2, threshold)]))) for threshold in (0.001, 0.002))
    assert [change.kind for change in compare(old, new).files[0].changes] == ["kernel may change"]


def test_trees_that_answer_alike_are_no_difference():
    small, large = region((0, [node(0, 8)]), bounds=within(1, 64)), region(bounds=within(64, 999))
    rewritten = region((0, [node(0, 4, above=1), node(0, 8.9)]), bounds=within(1, 64))
    assert not compare(forest(small, large), forest(large, rewritten)).differs


def random_region(draw):
    def tree():
        tests = [(draw.randrange(2), draw.randrange(1, 20) / 2) for _ in range(3)]
        return [node(*tests[0], 1, 2), *(node(*test, *draw.sample([-1, -2], 2)) for test in tests[1:])]

    trees = [(draw.randrange(3), tree()) for _ in range(draw.randrange(3))]
    return region(*trees, bounds=within(draw.randint(1, 4), draw.randint(4, 12)), fallback=draw.randint(-1, 2))


def covered(words, sizes):
    inside = np.ones(sizes["M"].shape, bool)
    for part in words.split(", ") if words != "every shape" else ():
        low, axis, sign, bound = re.fullmatch(r"(?:(\d+) ≤ )?([MN]) ([≤≥=]) (\d+)", part).groups()
        test = {"≤": np.less_equal, "≥": np.greater_equal, "=": np.equal}[sign]
        inside &= test(sizes[axis], int(bound)) & (sizes[axis] >= int(low or 1))
    return inside


@pytest.mark.parametrize("seed", range(25))
def test_the_regions_hold_the_shapes_whose_kernel_changes(seed):
    draw = random.Random(seed)
    regions = [random_region(draw) for _ in range(2)]
    changed = copy.deepcopy(regions)
    part = draw.choice(["region", "trees", "fallback"])
    draw.choice(changed)[part] = random_region(draw)[part]
    old, new = forest(*regions), forest(*draw.sample(changed, 2))
    m, n = np.mgrid[1:14, 1:14]
    was, now = (each.select_many(m=m, n=n, k=1) for each in (old, new))
    explained = np.zeros(m.shape, bool)
    for change in compare(old, new).files[0].by_kind.get("kernel changed", []):
        inside = covered(change.subject, {"M": m, "N": n})
        before, after = (int(label[1]) if label[0] == "#" else -1 for label in change[2:4])
        matching = inside & (was == before) & (now == after)
        assert change.note.startswith("only some") or (matching == inside).all()
        explained |= matching
    assert (explained == (was != now)).all()


@needs_shared
def test_a_real_threshold_changes_the_kernel_of_each_example():
    (path,) = (SHARED / "corpus" / "logic").glob("*dtree*")
    source = lzma.decompress(path.read_bytes())
    old, new = parse(source), parse(source.replace(b"threshold: 453.5", b"threshold: 480.5", 1))
    changes = [change for change in compare(old, new).files[0].changes if change.kind == "kernel changed"]
    assert changes
    for change in changes:
        assert tuple(each.label(each.select(change.shape).solution) for each in (old, new)) == change[2:4]
    assert not compare(old, parse(source)).differs
