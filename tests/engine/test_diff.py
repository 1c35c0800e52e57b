import json
import lzma
import os
import shlex
import shutil
import subprocess

import pytest

from gemmscope.engine import load
from gemmscope.engine.diff.document import compare
from gemmscope.engine.readers import parse
from support import COMMAND, SHARED, TREE_SAMPLE, dumped, logic, logic_data, mlgo, needs_shared, run, solution

BIASED = "eq.aquavanjaram_Cijk_Alik_Bljk_BBS_BH_Bias"


def rows(**positions):
    return [[[int(name[1:]), 64, 1, 64], [position, 1.0]] for name, position in positions.items()]


SOLUTIONS = [solution(DepthU=16), solution(DepthU=32)]
OLD = logic_data(SOLUTIONS, rows(m8=0, m16=0, m32=1), "Equality")
NEW = logic_data(SOLUTIONS, rows(m8=0, m16=1, m64=1), "Equality")


def written(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data if isinstance(data, bytes) else dumped(data))
    return path


def corpus(start, path):
    (found,) = (SHARED / "corpus" / "logic").glob(f"{start}*")
    return written(path, lzma.decompress(found.read_bytes()))


def changes(comparison):
    return [(change.kind, str(change)) for file in comparison.files for change in file.changes]


@needs_shared
@pytest.mark.parametrize(
    ("name", "counts"), [(f"gfx942-{BIASED}", [222, 7, 103, 1]), ("gfx1201-grid", [23, 0, 1454, 0])]
)
def test_real_releases(tmp_path, name, counts):
    old, new = (load(corpus(f"{each}.{name}", tmp_path / each)) for each in ("hipblaslt", "hipblaslt642"))
    (file,) = compare(old, new).files
    names = ["solutions_matched", "sizes_reassigned", "sizes_added", "sizes_removed"]
    assert [file.counts[name] for name in names] == counts


@needs_shared
def test_one_file_in_both_layouts_is_no_difference(tmp_path):
    old = corpus("hipblaslt642.gfx942-grid.aquavanjaram_Cijk_Alik_Bjlk_BBS", tmp_path / "list")
    assert changes(compare(load(old), load(corpus("written.dict-grid", tmp_path / "mapping")))) == []


@needs_shared
def test_three_real_retunes_never_reach_callers_without_bias(tmp_path):
    old = corpus(f"hipblaslt.gfx942-{BIASED}", tmp_path / "old.yaml")
    new = corpus(f"hipblaslt642.gfx942-{BIASED}", tmp_path / "new" / "biased.yaml")
    corpus("hipblaslt642.gfx942-eq.aquavanjaram_Cijk_Alik_Bljk_BBS_BH_UserArgs", tmp_path / "new" / "plain.yaml")
    retunes = [words for kind, words in changes(compare(load(old), load(new))) if kind == "size reassigned"]
    assert (
        sum("SHADOWED: plain.yaml (Equality) answers first for callers without bias" in words for words in retunes) == 3
    )


def test_diff_and_merge_flag_a_size_that_another_file_answers_first(tmp_path, capsys):
    def biased(path, table):
        return written(
            path, logic_data([ours | {"L": [1]} for ours in SOLUTIONS], table, "Equality", problem={"UseBias": 1})
        )

    written(tmp_path / "library" / "plain.yaml", logic_data(SOLUTIONS, rows(m8=0), "Equality"))
    own = biased(tmp_path / "library" / "biased.yaml", rows(m8=0, m16=0))
    other = biased(tmp_path / "other.yaml", rows(m8=1, m16=1))
    for arguments in (["diff", other, own], ["merge", own, other]):
        (line,) = [line for line in run(capsys, *arguments)[1].splitlines() if "SHADOWED: plain.yaml" in line]
        assert " 8x64x64" in line


def test_names_numbers_and_defaults_are_no_difference():
    old = [each | {"SolutionIndex": at, "SolutionNameMin": "a"} for at, each in enumerate(SOLUTIONS)]
    new = {
        "ArchitectureName": "gfx942",
        "ProblemType": OLD[4],
        "DefaultSolution": SOLUTIONS[1],
        "Solutions": [{"SolutionIndex": 0, "SolutionNameMin": "b"}, {"DepthU": 16, "ProblemType": {"A": 1}}],
        "ExactLogic": rows(m32=0, m16=1, m8=1),
        "LibraryType": "Equality",
    }
    assert not compare(logic(old, OLD[7], "Equality"), parse(dumped(new))).differs


def test_solutions_that_differ_in_a_key_of_one_file_are_paired_and_said_to_differ():
    found = compare(
        logic([each | {"Retired": at} for at, each in enumerate(SOLUTIONS)], OLD[7], "Equality"), parse(dumped(OLD))
    )
    assert changes(found) == [("parameter removed", "Retired: 0 and 1 → absent (in 2 solutions)")]
    assert found.files[0].headline == "2 solutions matched, 2 solutions matched but different"


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (False, [("type changed", "SourceSwap: 0 → false (in 1 solution)")]),
        (1, [(kind, "SourceSwap 0 → 1") for kind in ("size reassigned", "solution changed")]),
    ],
)
def test_a_change_of_type_is_not_a_change_of_value(value, expected):
    found = changes(compare(*(logic([solution(SourceSwap=each)], rows(m8=0)) for each in (0, value))))
    assert [kind for kind, _ in found] == [kind for kind, _ in expected]
    assert all(part in words for (_, words), (_, part) in zip(found, expected, strict=True))


TABLES = {
    "Equality": rows(m8=0),
    "GridBased": rows(m8=0, m16=5),
    "Euclidean": [],
    "FreeSize": None,
    "Range": [[[1, 8, 1, 8, 1, 1, 1, -1], [0, 0.0]]],
}


@pytest.mark.parametrize("old", TABLES)
def test_files_of_any_two_library_types_compare(old):
    for new in TABLES:
        pair = (logic(SOLUTIONS * (kind != "Euclidean"), TABLES[kind], kind) for kind in (old, new))
        assert changes(compare(*pair))[:1] == [("header changed", f"library type: {old} → {new}")] * (old != new)


def test_text_markdown_and_json_say_the_same(tmp_path, capsys):
    pair = written(tmp_path / "old.yaml", OLD), written(tmp_path / "new.yaml", NEW)
    status, out, _ = run(capsys, "diff", *pair, "--json")
    found = [(each["kind"], each["subject"]) for each in json.loads(out)["files"][0]["changes"]]
    assert status == 1
    assert found == [("size removed", "32x64x64"), ("size reassigned", "16x64x64"), ("size added", "64x64x64")]
    text, markdown = (run(capsys, "diff", *pair, *options)[1] for options in ([], ["--markdown"]))
    for kind, size in found:
        assert f"{kind} {size}" in text
        assert f"| ` {size} ` |" in markdown.partition(f"<summary>{kind} (1)")[2].partition("</details>")[0]
    assert "DepthU 16 → 32" in text
    status, out, _ = run(capsys, "diff", pair[0], pair[0])
    assert (status, "No difference" in out) == (0, True)
    assert run(capsys, "diff", pair[0], TREE_SAMPLE)[0] == 2


def test_markdown_has_one_section_for_each_kind_of_change():
    def side(depths, switch):
        solutions = [solution(DepthU=1, SourceSwap=switch), *(solution(DepthU=depth) for depth in depths)]
        return logic(solutions, rows(m8=2), problem={"UseBeta": switch})

    markdown = compare(side([2, 3], 1), side([4, 5, 6], True)).markdown()
    assert "<summary>solution added (2)" in markdown
    assert "<summary>type changed (2)" in markdown


def test_json_holds_every_changed_parameter_and_the_note_the_telling_ones():
    names = [f"P{number}" for number in range(7)]
    old = logic([solution(**dict.fromkeys(names, 0)), solution(Added=1)], rows(m8=0))
    new = logic([solution(Added=1, **dict.fromkeys(names, 1)), solution(Added=1)], rows(m8=0))
    change = compare(old, new).summary()["files"][0]["changes"][0]
    assert change["note"].startswith("P0 0 → 1")
    assert change["note"].endswith("P5 0 → 1, 2 more parameters")
    assert change["parameters"] == {name: {"before": "0", "after": "1"} for name in names} | {
        "Added": {"before": "absent", "after": "1"}
    }


def test_decision_trees_differ_by_the_kernels_that_they_name():
    def forest(solutions, position, threshold=8.0):
        node = {"featureIdx": 0, "threshold": threshold, "nextIdxLTE": -2, "nextIdxGT": -1}
        region = {"region": [], "features": [{"type": "FreeSizeA"}], "trees": [{"solution": position, "tree": [node]}]}
        data = {"ArchitectureName": "gfx90a", "ProblemType": OLD[4], "LibraryType": "DecisionTree"}
        return parse(dumped(data | {"Solutions": solutions, "Library": [region]}))

    old = forest(SOLUTIONS, 0)
    assert compare(old, forest(SOLUTIONS[::-1], 0)).differs
    assert compare(old, forest(SOLUTIONS, 0, 9.0)).differs
    assert not compare(old, forest(SOLUTIONS[::-1], 1)).differs


def test_workload_rows_whose_kernel_changes_are_listed(tmp_path, capsys):
    pair = written(tmp_path / "old.yaml", OLD), written(tmp_path / "new.yaml", NEW)
    log = written(tmp_path / "shapes.csv", b"M,N,K\n8,64,64\n16,64,64\n")
    (file,) = json.loads(run(capsys, "diff", *pair, "--workload", log, "--json")[1])["files"]
    assert [each["subject"] for each in file["changes"] if each["kind"] == "workload row affected"] == ["16x64x64"]


def test_folders_pair_their_files_and_survive_a_broken_one(tmp_path):
    def on(architecture):
        return logic_data(SOLUTIONS, rows(m8=0), architecture=architecture)

    sides = {
        "old": {"a": OLD, "same": on("gfx908"), "before": on("gfx90a"), "gone": on("gfx900"), "bad": on("gfx950")},
        "new": {"a": NEW, "same": on("gfx908"), "moved": on("gfx90a"), "come": on("gfx906"), "bad": dumped(OLD)[:-60]},
    }
    for side, files in sides.items():
        for name, data in files.items():
            written(tmp_path / side / f"{name}.yaml", data)
    found = compare(load(tmp_path / "old"), load(tmp_path / "new"))
    assert {file.name: file.changes[0].kind for file in found.files} == {
        "a.yaml": "size removed",
        "bad.yaml": "unreadable",
        "come.yaml": "file added",
        "gone.yaml": "file removed",
    }


def test_trees_differ_by_their_answers_not_their_shape():
    def tree(test, first, second):
        leaves = (f"l, {at}, gemm-type, {each}" for at, each in enumerate((first, second), 1))
        return parse(mlgo([f"b, 0, var, m, {test[0]}, num, {test[1]}, 1, 2", *leaves]))

    old = tree(("<=", "8."), "native", "reshaped")
    assert not compare(old, tree((">", "8."), "reshaped", "native")).differs
    ((kind, words),) = changes(compare(old, tree(("<=", "16."), "native", "reshaped")))
    assert (kind, words.lower()) == ("answer changed", "9 ≤ m ≤ 16: reshaped → native")


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_git_can_use_it_as_an_external_diff(tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_EXTERNAL_DIFF": shlex.join([*COMMAND, "diff"])}

    def git(*arguments):
        options = {"cwd": tmp_path, "env": environment, "capture_output": True, "encoding": "utf-8", "timeout": 60}
        return subprocess.run(["git", *arguments], check=True, **options).stdout

    git("init")
    for name, data in {"a b.yaml": OLD, "gone.yaml": NEW, "notes.txt": b"one\n"}.items():
        written(tmp_path / name, data)
    git("add", ".")
    written(tmp_path / "a b.yaml", NEW)
    written(tmp_path / "notes.txt", b"two\n")
    (tmp_path / "gone.yaml").unlink()
    out = git("diff")
    for words in ("a b.yaml: 2 solutions matched, 1 size reassigned", "gone.yaml: file removed", "-one\n+two"):
        assert words in out
