import json
import lzma
import random

import numpy as np
import pytest

from gemmscope.engine import InputError, load
from gemmscope.engine.domain.release import GENERATIONS
from gemmscope.engine.logic.fixes import FIXES, fix
from gemmscope.engine.readers import parse
from support import SHARED, dumped, logic, logic_data, needs_shared, run, solution

ONE, TWO = solution(WorkGroup=[16, 4, 1]), solution(WorkGroup=[8, 8, 1])
FIRST = [[64, 64, 1, 64], [0, 2.0]]
COUNTED = {
    "repeated_key_rows": "repeated-key",
    "unused_solutions": "unused-solution",
    "rows_out_of_range": "no-such-solution",
    "solution_index_mismatches": "solution-index",
}


@needs_shared
def test_check_gives_the_corpus_counts(tmp_path, capsys):
    folder, path = SHARED / "corpus" / "logic", tmp_path / "logic.yaml"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        path.write_bytes(lzma.decompress((folder / name).read_bytes()))
        codes = [problem.code for problem in load(path).problems()]
        found = {key: codes.count(code) for key, code in COUNTED.items()}
        assert found == {key: expected.get(key) or 0 for key in COUNTED}, name


@pytest.mark.parametrize(
    ("solutions", "rows", "severity", "code", "line", "words"),
    [
        ([ONE], [FIRST, [[8, 8, 1, 8], [3, 0.0]]], "error", "no-such-solution", "[8, 8, 1, 8]", "solution 3"),
        ([ONE], [FIRST, [[8, 8, 1, 8], [-1, 0.0]]], "error", "no-such-solution", "[8, 8, 1, 8]", "solution -1"),
        ([ONE, TWO], [FIRST, [[64, 64, 1, 64], [1, 3.0]]],
         "warning", "repeated-key", "  - - [64", "row 1, with solution 1, wins"),
        ([ONE], [FIRST, [[64, 64, 1, 64], [0, 1.0]]],
         "note", "repeated-key", "  - - [64", "row 0, with solution 0, wins"),
        ([ONE, TWO], [FIRST, [[64, 64, 1, 64, 9, 9, 9, 9], [1, 1.0]]],
         "warning", "colliding-rows", "9, 9]", "row 0, with"),
        ([ONE, solution(DepthU=8, L=[1])], [FIRST], "note", "unused-solution", "DepthU: 8", "solution 1"),
        ([ONE | {"SolutionIndex": 4}], [FIRST], "warning", "solution-index", "- - DepthU", "SolutionIndex 4"),
        ([ONE | {"SourceSwap": 1}], [FIRST], "note", "wrong-type", "SourceSwap: 1", "true or false"),
        ([ONE | {"GlobalReadPerMfma": 1}], [FIRST], "note", "wrong-type", "GlobalReadPerMfma: 1", "with a point"),
        ([ONE], [FIRST, [[8, 8, 1, 8], [0, float("inf")]]], "warning", "infinite-score", "[8, 8, 1, 8]", "row 1"),
        ([ONE | {"AssertFree0ElementMultiple": 16}], [FIRST, [[8, 8, 1, 8], [0, 0.0]]],
         "warning", "row-fails-predicate", "[8, 8, 1, 8]", "multiple of 16"),
        ([ONE, solution(WorkGroup=[16, 4, 1], SolutionNameMin="x")], [FIRST, [[8, 8, 1, 8], [1, 0.0]]],
         "note", "duplicate-solution", "  - DepthU", "parameters of solution 0"),
    ],
)  # fmt: skip
def test_each_finding_leads_to_its_line(solutions, rows, severity, code, line, words):
    document = logic(solutions, rows, "Equality")
    (problem,) = document.problems()
    assert (problem.severity, problem.code) == (severity, code)
    assert words in problem.message
    assert line in document.lines.text(problem.line - 1, 100)


@pytest.mark.parametrize("kind", ["Equality", "GridBased", "Euclidean"])
def test_the_row_that_is_said_to_win_is_picked(kind):
    document = logic([ONE, TWO], [FIRST, [[64, 64, 1, 64], [1, 1.0]]], kind)
    (problem,) = document.problems()
    pick = document.select(document.row(0)[1])
    assert f"row {pick.row}, with solution {pick.solution}, wins" in problem.message


@pytest.mark.parametrize(("kind", "codes"), [("Equality", []), ("Euclidean", ["colliding-rows"])])
def test_batches_collide_only_where_selection_drops_them(kind, codes):
    document = logic([ONE, TWO], [FIRST, [[64, 64, 2, 64], [1, 1.0]]], kind)
    assert [problem.code for problem in document.problems()] == codes


@pytest.mark.parametrize(
    ("folder", "count"),
    [("gfx942_80cu/Equality", 0), ("gfx942/GridBased", 1), ("104CU", 1), ("gfx942_20cu/Origami", 2)],
)
def test_a_file_must_agree_with_its_folder(tmp_path, folder, count):
    (path := tmp_path / folder / "a.yaml").parent.mkdir(parents=True)
    architecture = {"Architecture": "gfx942", "CUCount": 80}
    path.write_bytes(dumped(logic_data([ONE], [FIRST], "Equality", architecture=architecture)))
    assert [problem.code for problem in load(path).problems()] == ["folder-mismatch"] * count


def test_the_command_groups_findings_and_fails_only_on_faults(tmp_path, capsys):
    (path := tmp_path / "a.yaml").write_bytes(logic([ONE], [[[8, 8, 1, 8], [0, 0.0]] for _ in range(500)]).to_bytes())
    status, out, _ = run(capsys, "check", path)
    assert (status, len(out.splitlines()) < 30) == (0, True)
    assert "499 problems" in out
    path.write_bytes(logic([ONE], [FIRST, [[8, 8, 1, 8], [1, 0.0]]]).to_bytes())
    status, out, _ = run(capsys, "check", path, "--json")
    assert (status, '"no-such-solution": 1' in out) == (1, True)


def untidy(draw, kind, dialect):
    solutions = [
        solution(
            WorkGroup=[draw.choice([8, 16]), 4, 1],
            AssertFree0ElementMultiple=draw.choice([1, 1, 2]),
            SolutionIndex=draw.randrange(6),
            SourceSwap=draw.choice([0, False]),
            CodeObjectVersion=draw.choice([4, "4"]),
        )
        for _ in range(6)
    ]
    rows = [
        [[draw.choice([4, 8]), 4, draw.choice([1, 1, 1, 2]), 4], [draw.randrange(1, 5), draw.choice([0.0, 0.0, 2.0])]]
        for _ in range(12)
    ]
    return logic(solutions, rows, kind, dialect=dialect)


def picks(document):
    m, n, batch = np.meshgrid(np.arange(1, 11), [3, 4], [1, 2])
    kernels = [document.solutions.parameters(each) | {"SolutionIndex": 0} for each in range(len(document.solutions))]
    found = (document.select_many(m=m, n=n, k=4, batch=batch, generation=each).ravel() for each in GENERATIONS)
    return [[*kernels, None][position] for positions in found for position in positions]


@pytest.mark.parametrize("code", FIXES)
@pytest.mark.parametrize(("kind", "dialect"), [("Equality", "lite"), ("GridBased", "lite"), ("Euclidean", "classic")])
def test_a_fix_leaves_every_pick_as_it_is(code, kind, dialect):
    draw, counts = random.Random(0), np.zeros(2, int)
    for _ in range(12):
        before = untidy(draw, kind, dialect)
        after = fix(before, code).after
        assert picks(after) == picks(before)
        counts += [sum(problem.code == code for problem in each.problems()) for each in (before, after)]
    # Repeats with another solution are a choice for a person to make.
    assert counts[1] < counts[0] if code == "repeated-key" else counts[1] == 0


def test_types_are_corrected_in_the_problem_type_and_the_defaults():
    defaults = {"DirectToLds": False, "GlobalReadPerMfma": 1, "Tile": [1]}
    data = [*logic_data([ONE], [FIRST], problem={"TransposeA": 0, "BiasDataTypeList": [0]}), defaults]
    document = parse(dumped(data))
    lines = [document.lines.text(problem.line - 1, 100).strip("- ") for problem in document.problems()]
    assert lines == ["TransposeA: 0", "DirectToLds: false", "GlobalReadPerMfma: 1"]
    edit = fix(document, "wrong-type")
    added = [line.strip("+- ") for line in edit.preview().splitlines() if line.startswith("+")]
    assert added == ["TransposeA: false", "DirectToLds: 0", "GlobalReadPerMfma: 1.0"]
    assert not edit.after.problems()


def test_solutions_are_not_renumbered_under_a_row_that_names_none():
    with pytest.raises(InputError, match="names no solution"):
        fix(logic([ONE, TWO], [[[8, 8, 1, 8], [2, 0.0]], FIRST]), "unused-solution")
