import itertools
import json
import lzma
import random

import pytest

from gemmscope.engine import InputError
from gemmscope.engine.diff.document import compare
from gemmscope.engine.diff.logic import compared_selectors
from gemmscope.engine.domain.shape import Shape, Sizes
from gemmscope.engine.logic.merge import Merge
from gemmscope.engine.readers import parse
from support import SHARED, dumped, logic, logic_data, needs_shared, run, solution

ROWS = [[[m, 64, 1, 64], [0, 1.0]] for m in (8, 16)]


def kernel(**parameters):
    return solution(WorkGroup=[16, 4, 1], **parameters)


@pytest.mark.parametrize(("ours", "theirs"), [({}, {"DirectToVgprA": True}), ({"DirectToVgprA": True}, {})])
def test_a_parameter_that_only_one_file_uses_is_a_conflict(ours, theirs):
    base, result = logic([kernel(**ours)], ROWS), logic([kernel(**theirs)], ROWS)
    merge = Merge(base, result)
    assert ([each.state for each in merge.arrivals], merge.unchanged_count) == (["conflict"] * 2, 0)
    merged, shape = merge.edit().after, Shape(8, 64, 64)
    assert merged.select(shape).parameters.get("DirectToVgprA") == theirs.get("DirectToVgprA")
    assert compare(base, merged).files[0].counts["sizes_reassigned"] == 2
    before, after = compared_selectors(base, merge.edit(drop_unused=True).after)
    assert after.differs_from(before, Sizes.of(shape)).all()


@needs_shared
def test_the_reported_result_is_eight_conflicts(capsys):
    files = [SHARED / "corpus" / "reports" / f"logic-merge-{name}.yaml" for name in ("base", "result")]
    found = json.loads(run(capsys, "merge", *files, "--json")[1])
    assert ([each["state"] for each in found["sizes"]], found["unchanged_count"]) == (["conflict"] * 8, 0)
    status, out, _ = run(capsys, "diff", *files)
    assert (status, "parameter added DirectToVgprA: absent → true (in 2 solutions)" in out) == (1, True)


@pytest.mark.parametrize("counts", [(304, 80), (None, 80), (80, None)])
def test_a_result_for_another_cu_count_is_refused(counts):
    base, result = (logic([kernel()], ROWS, architecture={"Architecture": "gfx942", "CUCount": n}) for n in counts)
    with pytest.raises(InputError, match="CU count"):
        Merge(base, result)
    assert Merge(result, result).unchanged_count == 2


def assert_merging_again_changes_nothing(base, result, **options):
    once = Merge(base, result).edit(**options).after
    again = Merge(once, result)
    assert again.arrivals == []
    assert again.edit(**options).after.to_bytes() == once.to_bytes()


def random_file(draw, kinds, dialect):
    def some(names):
        return {name: draw.choice([0, 1, False, 1.0]) for name in names if draw.random() < 0.7}

    names = draw.sample("ABCD", draw.randint(0, 3))
    solutions = [kernel(**some(names)) for _ in range(draw.randint(1, 3))]
    rows = [
        [[draw.choice([8, 16, 32]), 64, draw.choice([1, 2]), 64], [draw.randrange(len(solutions)), draw.randrange(3)]]
        for _ in range(draw.randint(0, 6))
    ]
    defaults = [some(draw.sample("ABCD", 2))] if dialect == "lite" and draw.random() < 0.5 else []
    return parse(dumped(logic_data(solutions, rows, draw.choice(kinds), dialect=dialect) + defaults))


@pytest.mark.parametrize("seed", range(4))
def test_merging_twice_equals_merging_once(seed):
    draw = random.Random(seed)
    for _ in range(60):
        dialect = draw.choice(["lite", "classic"])
        base, result = (random_file(draw, ["Equality", "GridBased", "Euclidean"], dialect) for _ in range(2))
        assert_merging_again_changes_nothing(base, result, drop_unused=draw.random() < 0.5)


@needs_shared
@pytest.mark.parametrize(
    "pattern", ["*gfx942-eq.aquavanjaram_Cijk_Alik_Bljk_BBS_BH_Bias*", "*gfx1201-grid*", "*grid.aqua*_Alik_Bjlk_BBS*"]
)
def test_merging_real_files_twice_equals_merging_once(pattern):
    files = [parse(lzma.decompress(path.read_bytes())) for path in (SHARED / "corpus" / "logic").glob(pattern)]
    assert len(files) == 2
    for base, result in itertools.permutations(files):
        assert_merging_again_changes_nothing(base, result)
