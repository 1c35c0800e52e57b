"""The array searches against the rules read literally, one row at a time."""

import math
import random

import numpy as np
import pytest

from gemmscope.engine import InputError, Shape
from gemmscope.engine.readers import parse
from support import dumped, logic, logic_data, solution


def narrow(rows, among, column, wanted):
    values = sorted({rows[at][0][column] for at in among})
    value = next((value for value in values if value >= wanted), values[-1])
    return [at for at in among if rows[at][0][column] == value]


def fold(m, n, batch, k):
    return (m * batch, n, 1, k) if m > n else (m, n * batch, 1, k)


def older_distance(key, query):
    (m, n, batch, k), (size_m, size_n, _, size_k) = key, query
    steps_m, steps_n = (1 if size > 32768 else math.ceil(size / step) for size, step in ((size_m, m), (size_n, n)))
    if max(size_m, size_n) <= 32768:
        base = 100 * steps_m * steps_n / (size_m * size_n / (steps_m * m * steps_n * n)) ** 2
    else:
        base = 10000 * steps_m * steps_n * math.hypot(size_m - m, size_n - n)
    return math.floor(base + 0.5) + abs(k - size_k) / (k + 8 * size_k) + abs(batch - 1) / (batch + 8)


def grid(rows, query, usable, older=False):
    start, query = 0, fold(*query) if older else query
    while True:
        cell = narrow(rows, narrow(rows, range(start, len(rows)), 0, query[0]), 1, query[1])
        block = cell if older else narrow(rows, cell, 2, query[2])
        fit = [at for at in block if usable(at)]
        if older:
            hit = min(fit, key=lambda at: older_distance(rows[at][0], query), default=None)
        else:
            hit = min(reversed(fit), key=lambda at: abs(rows[at][0][3] - query[3]), default=None)
        if query[2] != 1:
            query = fold(*query)
            if rows[hit or 0][0][2] == 1:
                continue
        if hit is not None:
            return hit
        if (start := cell[-1] + 1) == len(rows):
            return next((at for at in reversed(range(block[0])) if usable(at)), None)


def nearest(rows, query, usable):
    query = [query[0], query[1], query[3]]
    keys = [[key[0], key[1], key[3]] for key, _ in rows]
    first = next((at for at, key in enumerate(keys) if key >= query), len(rows))
    best, least = None, math.inf
    for scan in (range(first, len(rows)), reversed(range(first))):
        for at in scan:
            if (keys[at][0] - query[0]) ** 2 >= least and keys[at] != query:
                break
            distance = sum((tuned - size) ** 2 for tuned, size in zip(keys[at], query, strict=True))
            if usable(at) and (distance < least or (distance == least and rows[at][1][1] > rows[best][1][1])):
                best, least = at, distance
    return best


def equality(rows, query, usable):
    at = next((at for at, (key, _) in enumerate(rows) if tuple(key) == query), None)
    return at if at is not None and usable(at) else None


SEARCHES = {
    "GridBased": grid,
    "GridBased 2024": lambda *arguments: grid(*arguments, older=True),
    "Euclidean": nearest,
    "Equality": equality,
}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("search", SEARCHES)
def test_search_follows_the_rule(search, seed):
    draw = random.Random(seed)
    kind, _, generation = search.partition(" ")
    multiples = [[draw.choice([1, 1, 2, 3, 4][seed % 3 :]) for _ in range(3)] for _ in range(12)]
    names = [f"Assert{size}ElementMultiple" for size in ("Free0", "Free1", "Summation")]
    solutions = [solution(**dict(zip(names, each, strict=True))) for each in multiples]
    sizes = range(2, 26, 4)
    rows = [
        [
            [*draw.choices(sizes, k=2), draw.choice([1, 1, 2, 5]), draw.choice(sizes)],
            [draw.randrange(12), draw.randrange(3)],
        ]
        for _ in range(draw.choice([3, 40, 250]))
    ]
    document = logic(solutions, rows, kind)
    columns = (0, 1, 3) if kind == "Euclidean" else range(4)
    rows.sort(key=lambda row: ([row[0][column] for column in columns], -row[1][1]))
    queries = [
        (*draw.choices(range(1, 30), k=2), draw.choice([1, 1, 2, 3, 9]), draw.randint(1, 29)) for _ in range(700)
    ]
    queries += [tuple(key) for key, _ in rows[:50]]
    expected = []
    for m, n, batch, k in queries:
        fits = [m % a == n % b == k % c == 0 for a, b, c in multiples]
        at = SEARCHES[search](rows, (m, n, batch, k), lambda at, fits=fits: fits[rows[at][1][0]])
        expected.append(-1 if at is None else rows[at][1][0])
    m, n, batch, k = np.array(queries).T
    assert document.select_many(m=m, n=n, k=k, batch=batch, generation=generation or "6.4").tolist() == expected
    for (m, n, batch, k), wanted in zip(queries[::40], expected[::40], strict=True):
        assert document.explain(Shape(m, n, k, batch), generation or "6.4").kernel == (None if wanted < 0 else wanted)


SPLIT = {"GlobalSplitU": 4, "_GlobalAccumulation": "MultipleBuffer"}
ONE_KERNEL = {"GlobalSplitUAlgorithm": "MultipleBufferSingleKernel", "MIWaveTile": [8, 8], "NumThreads": 256}


@pytest.mark.parametrize(
    ("dialect", "parameters", "passes", "fails", "cause"),
    [
        ("lite", {"GlobalReadVectorWidthA": 8, "GlobalReadVectorWidthB": 8}, "8x1x1", "7x9x9", "M to be at least 8"),
        ("classic", {"GlobalLoadVectorWidthA": 4}, "4x1x1", "3x9x9", "M to be at least 4"),
        ("lite", SPLIT, "8x8x128", "8x8x127", "K to be at least 128"),
        ("classic", SPLIT, "8x8x1024", "8x8x1023", "K to be at least 1024"),
        ("classic", {"AssertSizeGreaterThan": {3: 32, 0: -1}}, "1x1x33", "1x1x32", "K to be above 32"),
        ("classic", {"AssertSizeLessThan": {1: 9}}, "1x8x1", "1x9x1", "N to be below 9"),
        ("classic", {"AssertSizeEqual": {2: 2}}, "1x1x1x2", "1x1x1", "batch to be exactly 2"),
        ("classic", {"AssertStrideBEqual": {0: 1, 1: 48}}, "8x8x48", "48x48x8", "stride 1 of B"),
        ("lite", {"AssertAIGreaterThanEqual": 10}, "30x30x30", "29x30x30", "at least 10 operations"),
        ("lite", {"WorkspaceCheck": [4, 0, 8]}, "2048x2048x8", "2049x2048x8", "128 MiB"),
        ("lite", {}, "262144x262144x1", "262145x262144x1", "16,777,216 workgroups"),
        ("lite", ONE_KERNEL, "2560x2560x8", "2561x2560x8", "1,600 tiles"),
        ("classic", {}, f"1x1x{2**25 - 1}", f"1x1x{2**25}", "offsets in B"),
        ("classic", {"BufferLoad": False}, f"{2**25 - 1}x1x1", f"{2**25}x1x1", "offsets in D"),
    ],
)
def test_predicate_passes_over_a_solution_and_says_why(dialect, parameters, passes, fails, cause):
    free = solution(BufferLoad=False, BufferStore=False, StreamK=3)
    rows = [[[8, 8, 1, 8], [0, 2.0]], [[8, 8, 1, 8], [1, 1.0]]]
    document = logic([solution(**parameters), free], rows, "Euclidean", dialect=dialect)
    assert document.select(Shape.parse(passes)).solution == 0
    pick = document.select(Shape.parse(fails))
    assert pick.solution == 1
    assert cause in pick.explanation.sections["Passed over"][0].text


def test_a_device_decides_the_chiplet_predicate():
    chiplets = solution(WorkGroupMappingXCC=8, WorkGroupMappingXCCGroup=-1)
    document, shape = logic([chiplets], [[[64, 64, 1, 64], [0, 0.0]]]), Shape(64, 64, 64)
    assert "choose a device" in str(document.explain(shape))
    assert "1 workgroup on 304 CUs" in str(document.explain(shape, device="mi300x"))
    assert document.select(shape, device="MI300A") is None
    with pytest.raises(InputError, match="this file is for gfx942"):
        document.select(shape, device="MI100")


def test_explanation_tells_of_folding_rounding_and_the_runner_up():
    rows = [[[512, 128, 1, 64], [0, 0.0]], [[512, 128, 1, 1024], [1, 0.0]]]
    text = str(logic([solution(), solution(MacroTile0=128)], rows).explain(Shape(100, 96, 100, 4)))
    for words in (
        "folded into M: 100 × 4 = 400",
        "M 400 rounds up to 512",
        "K 100 goes to 64",
        "fill 59%",
        "#1 128×64",
    ):
        assert words in text


def test_range_tries_only_the_first_row_in_sorted_order():
    rows = [[[1, 64, 1, -1, 1, 1, 1, -1], [0, 0.0]], [[-1, 32, 1, -1, 1, 1, 1, -1], [1, 0.0]]]
    document = logic([solution(), solution(AssertFree0ElementMultiple=2)], rows, "Range")
    assert document.select_many(m=[32, 31, 33, 65], n=9, k=9).tolist() == [1, -1, 0, -1]


def test_decision_trees_are_tried_in_order_and_then_the_fallback():
    def tree(solution, feature, threshold):
        node = {"featureIdx": feature, "threshold": threshold, "nextIdxLTE": -2, "nextIdxGT": -1}
        return {"solution": solution, "tree": [node]}

    region = {
        "region": [{"index": 3, "type": "SizeInRange", "value": {"min": 8, "max": 64}}],
        "features": [{"type": "FreeSizeA"}, {"type": "Tile1Granularity", "value": 1 / 64}],
        "trees": [tree(0, 0, 100.5), tree(1, 1, 0.75)],
        "fallback": 2,
    }
    data = {"ArchitectureName": "gfx90a", "ProblemType": logic_data([], [])[4], "LibraryType": "DecisionTree"}
    document = parse(dumped(data | {"Solutions": [solution() for _ in range(3)], "Library": [region]}))
    assert document.select_many(m=[100, 101, 101, 100], n=[64, 96, 97, 64], k=[8, 8, 63, 64]).tolist() == [0, 1, 2, -1]
    assert "fallback runs" in str(document.explain(Shape(101, 64, 8)))


@pytest.mark.parametrize(("kind", "words"), [("FreeSize", "does not decide"), ("Ratio", "not computed")])
def test_undecided_types_list_candidates_and_never_guess(kind, words):
    document = logic([solution(AssertFree0ElementMultiple=2), solution()], [[[3, 3, 1, 3], [1, 0.0]]], kind)
    explanation = document.explain(Shape(3, 3, 3))
    assert document.select(Shape(3, 3, 3)) is None
    assert words in explanation.headline
    assert [each.kernel for each in explanation.sections["Usable candidates"]] == [1]


def test_select_many_broadcasts_and_refuses_bad_sizes():
    document = logic([solution()], [[[64, 64, 1, 64], [0, 0.0]]])
    assert document.select_many(m=[[1], [2]], n=[1, 2, 3], k=4).shape == (2, 3)
    assert document.select_many(m=[], n=1, k=1).shape == (0,)
    for bad in (0, 1.5, 2**32):
        with pytest.raises(InputError, match="N must be a whole number"):
            document.select_many(m=1, n=[1, bad], k=1)
